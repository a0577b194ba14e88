#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/inputs.hpp"
#include "commands/commands.hpp"
#include "graph/two_sides.hpp"
#include "io/text/tsv.hpp"
#include "strata/graph/components.hpp"

namespace strata::app {
namespace {

using Facts = std::vector<std::pair<std::string_view, std::string>>;

Facts facts_of(const NamedGraph& input, const Context& context) {
  const Graph& graph = input.graph;
  const ClusterComponents parts = graph_components(graph, context);
  std::size_t isolated = 0;
  std::size_t largest_degree = 0;
  for (Node node = 0; node < graph.order(); ++node) {
    const std::size_t degree = graph.degree(node);
    isolated += degree == 0 ? 1 : 0;
    largest_degree = std::max(largest_degree, degree);
  }
  Facts facts;
  const auto add = [&](std::string_view key, auto value) { facts.emplace_back(key, fmt::to_string(value)); };
  add("nodes", graph.order());
  add("edges", graph.size());
  add("directed", graph.directed());
  add("weighted", graph.weighted());
  add("components", parts.components.count);
  add("lcc_nodes", parts.summaries[0].lcc_order);
  add("lcc_edges", parts.summaries[0].lcc_size);
  add("isolated_nodes", isolated);
  add("mean_degree", 2 * static_cast<double>(graph.size()) / graph.order());
  add("max_degree", largest_degree);
  add("loops_dropped", input.counts.loops);
  add("repeats_merged", input.counts.repeats);
  add("bipartite", graph.size() > 0 && two_sides(graph));
  return facts;
}

class Info final : public Command {
  About declare(Flags& flags) override {
    flags.table_or_json_output(output_, json_);
    graph_.declare(flags);
    return {"info", "Count a graph's nodes, edges and components", "strata info data/karate.txt --json"};
  }

  void execute(const Run& run) override {
    Tsv table;
    table.row("key", "value");
    std::vector<std::string> members;
    for (const auto& [key, value] : facts_of(graph_.read(run), run.context)) {
      table.row(key, value);
      members.push_back(fmt::format("  \"{}\": {}", key, value));
    }
    write_results(
        {text_output(output_, json_ ? fmt::format("{{\n{}\n}}\n", fmt::join(members, ",\n")) : table.text())},
        run);
  }

  GraphInput graph_;
  std::string output_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_info() {
  return std::make_unique<Info>();
}

}  // namespace strata::app
