#include <filesystem>

#include <fmt/format.h>

#include "cli/inputs.hpp"
#include "commands/commands.hpp"
#include "io/text/tsv.hpp"
#include "results/stored_result.hpp"
#include "score/spread.hpp"
#include "strata/graph/components.hpp"

namespace strata::app {
namespace {

constexpr std::array column_names{"subg.order", "subg.size", "lcc.order", "lcc.size"};
constexpr std::array columns{&ClusterSummary::order, &ClusterSummary::size, &ClusterSummary::lcc_order,
                             &ClusterSummary::lcc_size};

Tsv cluster_rows(const Labelling& labels, std::span<const ClusterSummary> summaries) {
  Tsv table;
  table.cell("cluster").cells(column_names).end_row();
  for (Label cluster = 0; cluster < summaries.size(); ++cluster) {
    if (summaries[cluster].order == 0) continue;
    table.cell(labels.names[cluster]);
    for (const auto column : columns) table.cell(summaries[cluster].*column);
    table.end_row();
  }
  return table;
}

Tsv statistic_rows(const Labelling& labels, std::span<const ClusterSummary> summaries) {
  std::vector<Spread> spreads;
  for (const auto column : columns) {
    std::vector<double> values;
    for (Label cluster = 0; cluster < summaries.size(); ++cluster) {
      if (summaries[cluster].order > 0 && !labels.is_left_over(cluster))
        values.push_back(static_cast<double>(summaries[cluster].*column));
    }
    spreads.push_back(spread_of(std::move(values)));
  }
  Tsv table;
  table.cell("statistic").cells(column_names).end_row();
  for (const auto& [name, statistic] : {std::pair{"min", &Spread::minimum},
                                        {"q1", &Spread::lower_quartile},
                                        {"median", &Spread::median},
                                        {"mean", &Spread::mean},
                                        {"q3", &Spread::upper_quartile},
                                        {"max", &Spread::maximum}}) {
    table.cell(name);
    for (const Spread& spread : spreads) table.cell(spread.*statistic);
    table.end_row();
  }
  return table;
}

class Summary final : public Command {
  About declare(Flags& flags) override {
    labels_.declare(flags);
    flags.named("--level").needed.clear();
    flags.toggle("--stats", statistics_, "Write each column's minimum, quartiles, mean and maximum instead");
    flags.main_output(output_);
    graph_.declare(flags);
    flags.named("GRAPH").help += "; or a folder from `detect`, which needs no labels";
    return {"summary", "Count the nodes and edges of each cluster, and of its largest component",
            "strata summary data/nested.tsv --labels data/nested.truth.tsv --level 2"};
  }

  void execute(const Run& run) override {
    const auto [labels, summaries] = std::filesystem::is_directory(graph_.path) ? stored(run) : counted(run);
    write_results(
        {text_output(output_, (statistics_ ? statistic_rows : cluster_rows)(labels, summaries).text())}, run);
  }

  using Summaries = std::pair<Labelling, std::vector<ClusterSummary>>;

  [[nodiscard]] Summaries counted(const Run& run) const {
    if (labels_.path.empty()) throw OptionError("--labels is required");
    const NamedGraph input = graph_.read(run);
    Labelling labels = labels_.read(input, {}, run);
    auto summaries = cluster_components(input.graph, labels.clusters, run.context).summaries;
    return {std::move(labels), std::move(summaries)};
  }

  [[nodiscard]] Summaries stored(const Run& run) const {
    if (!labels_.path.empty())
      throw OptionError("--labels needs a graph, and " + graph_.path + " is a folder");
    const Hierarchy hierarchy = read_detect_result(graph_.path, Members::skipped, run.context).hierarchy;
    const std::size_t level = labels_.level.value_or(1);
    if (level > hierarchy.depth())
      throw InputError(
          fmt::format("{}: there is no level {}; the last is {}", graph_.path, level, hierarchy.depth()));
    std::vector<std::size_t> present = hierarchy.clusters_at(level);
    std::ranges::sort(present, natural_less,
                      [&](std::size_t i) -> std::string_view { return hierarchy.clusters[i].name; });
    Summaries found{{.zero_is_left_over = true}, {}};
    for (const std::size_t i : present) {
      found.first.names.push_back(hierarchy.clusters[i].name);
      found.second.push_back(hierarchy.clusters[i].summary);
    }
    return found;
  }

  GraphInput graph_;
  LabelsInput labels_;
  bool statistics_ = false;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_summary() {
  return std::make_unique<Summary>();
}

}  // namespace strata::app
