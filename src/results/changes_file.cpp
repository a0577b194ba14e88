#include "results/changes_file.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text/tsv.hpp"

namespace strata {

void write_changes(Output& output, const Hierarchy& hierarchy, const Context& context) {
  std::string header(changes_headings);
  std::ranges::replace(header, ' ', '\t');
  output.write(header + "\n");
  // The rows of the clusters that exist are in the hierarchy's order.
  std::vector<const Cluster*> clusters;
  clusters.reserve(hierarchy.changes.size());
  for (std::size_t next = 0; const ClusterChange& row : hierarchy.changes)
    clusters.push_back(row.now > 0 ? &hierarchy.clusters.at(next++) : nullptr);
  write_rows(output, clusters.size(), context, [&](std::size_t i, Tsv& tsv) {
    const ClusterChange& row = hierarchy.changes[i];
    tsv.cell(row.name)
        .cell(row.level)
        .cell(change_name(row.change))
        .cell(row.before)
        .cell(row.now)
        .cell(row.shared);
    tsv.cell(row.others.empty() ? "NA" : fmt::to_string(fmt::join(row.others, ",")));
    clusters[i] == nullptr ? tsv.row("NA", "NA") : tsv.row(clusters[i]->drift, clusters[i]->last_number);
  });
}

}  // namespace strata
