#include "commands/detect_overview.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "draw/text.hpp"
#include "split/split_graph.hpp"

namespace strata::app {
namespace {

using draw::counted;

// Components of a few nodes are clusters too, but they would swamp the counts of the communities.
std::vector<bool> in_small_components(const Hierarchy& hierarchy) {
  std::vector<bool> small(hierarchy.clusters.size(), false);
  if (hierarchy.clusters.front().summary.lcc_order < least_embedded_size) return small;
  for (std::size_t i = 1; i < small.size(); ++i) {
    const Cluster& cluster = hierarchy.clusters[i];
    const bool is_component =
        cluster.conductance.value_or(0) == 0 && cluster.summary.order < least_embedded_size;
    small[i] = cluster.level == 1 ? is_component || cluster.stop == Stop::left_over : small[cluster.parent];
  }
  return small;
}

std::string level_table(const Hierarchy& hierarchy, const std::vector<bool>& small) {
  constexpr std::size_t most_rows = 8;
  std::string text = "level  clusters   largest  median  modularity\n";
  for (std::size_t level = 1; level <= std::min(most_rows, hierarchy.depth()); ++level) {
    std::vector<std::uint64_t> sizes;
    for (std::size_t i = 1; i < small.size(); ++i) {
      const Cluster& cluster = hierarchy.clusters[i];
      if (!small[i] && (cluster.level == level || (cluster.level < level && cluster.children == 0)))
        sizes.push_back(cluster.summary.order);
    }
    if (sizes.empty()) break;
    std::ranges::sort(sizes, std::greater{});
    const LevelSummary& summary = hierarchy.levels[level - 1];
    text += fmt::format("{:>5}  {:>8}  {:>8}  {:>6}  {:>10.3f}{}\n", level, sizes.size(), sizes.front(),
                        sizes[sizes.size() / 2], summary.modularity,
                        summary.recommended && hierarchy.clusters.front().blocks > 1 ? "  recommended" : "");
  }
  if (hierarchy.depth() > most_rows) text += fmt::format("  and {} more\n", hierarchy.depth() - most_rows);
  return text;
}

std::string small_component_line(const Hierarchy& hierarchy, const std::vector<bool>& small) {
  std::uint64_t components = 0;
  std::uint64_t nodes = 0;
  std::uint64_t left_over = 0;
  for (std::size_t i = 1; i <= hierarchy.clusters.front().children; ++i) {
    if (!small[i]) continue;
    const Cluster& cluster = hierarchy.clusters[i];
    (cluster.stop == Stop::left_over ? left_over : nodes) += cluster.summary.order;
    components += cluster.stop == Stop::left_over ? 0 : 1;
  }
  std::vector<std::string> parts;
  if (components > 0)
    parts.push_back(
        fmt::format("{} with {}", counted(components, "small component"), counted(nodes, "node")));
  if (left_over > 0) parts.push_back(fmt::format("{} left over in c0", counted(left_over, "node")));
  return parts.empty() ? "" : fmt::format("Not counted above: {}.\n", fmt::join(parts, ", and "));
}

std::string cluster_table(const Hierarchy& hierarchy, const Stability& stability) {
  constexpr std::size_t most_rows = 10;
  const Cluster& top = hierarchy.clusters.front();
  const bool rerun = stability.reruns > 0;
  const std::size_t end = top.first_child + std::min(most_rows, top.children);
  const auto caption = [&](std::size_t i) { return draw::fitted(hierarchy.clusters[i].caption(), 1, 20); };
  std::size_t width = 7;
  for (std::size_t i = top.first_child; i < end; ++i)
    width = std::max(width, fmt::formatted_size("{}", caption(i)));
  std::string text = fmt::format("{:<{}}     nodes      edges  {}motif  inside\n", "cluster", width,
                                 rerun ? "recovered  " : "");
  for (std::size_t i = top.first_child; i < end; ++i) {
    const Cluster& cluster = hierarchy.clusters[i];
    const Cluster& last = hierarchy.clusters[hierarchy.last_alias(i)];
    const std::string later = last.level > 1 ? fmt::format(" at level {}", last.level + 1) : "";
    text += fmt::format("{:<{}}  {:>8}  {:>9}  {}{:<5}  {}\n", caption(i), width, cluster.summary.order,
                        cluster.summary.size,
                        rerun ? fmt::format("{:>8.0f}%  ", 100 * stability.clusters[i].recovered) : "",
                        cluster.motif ? hierarchy.motif_name(0, *cluster.motif) : "-",
                        last.children > 0 ? fmt::format("{}{} ({})", counted(last.children, "cluster"), later,
                                                        evidence_name(last.verdict.evidence))
                                          : fmt::format("leaf ({})", stop_name(last.stop)));
  }
  if (top.children > most_rows) text += fmt::format("  and {} more\n", top.children - most_rows);
  return text;
}

std::string change_line(const Hierarchy& hierarchy) {
  if (hierarchy.changes.empty()) return "";
  std::map<Change, std::size_t> counts;
  for (const ClusterChange& row : hierarchy.changes) {
    if (row.level == 1) ++counts[row.change];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [change, count] : counts)
    parts.push_back(fmt::format("{} {}", count, change_name(change)));
  return fmt::format("Names at level 1: {}. changes.tsv has every level.\n", fmt::join(parts, ", "));
}

std::string leaf_line(const Hierarchy& hierarchy) {
  std::map<Stop, std::size_t> counts;
  for (const Cluster& cluster : hierarchy.clusters) {
    if (cluster.stop != Stop::none) ++counts[cluster.stop];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [stop, count] : counts) parts.push_back(fmt::format("{} {}", count, stop_name(stop)));
  return fmt::format("Leaves: {}.\n", fmt::join(parts, ", "));
}

}  // namespace

std::string detect_overview(const Graph& graph, const Hierarchy& hierarchy, const Stability& stability,
                            std::string_view folder) {
  const std::vector<bool> small = in_small_components(hierarchy);
  const bool whole = std::count(small.begin() + 1, small.end(), false) < 2;
  return fmt::format(
      "{} and {}{}: {}.\n\n{}\n{}\n{}The result is in {}: open report.html, or start with membership.tsv and "
      "clusters.tsv.\n",
      counted(graph.order(), "node"), counted(graph.size(), graph.directed() ? "arc" : "edge"),
      hierarchy.bipartite ? " between two sides" : "",
      whole ? "no communities" : counted(hierarchy.depth(), "level") + " of communities",
      level_table(hierarchy, small) + small_component_line(hierarchy, small),
      cluster_table(hierarchy, stability), leaf_line(hierarchy) + change_line(hierarchy), folder);
}

}  // namespace strata::app
