#include "strata/community/leiden.hpp"

#include <fmt/format.h>

#include "cli/inputs.hpp"
#include "commands/commands.hpp"
#include "draw/text.hpp"
#include "graph/two_sides.hpp"
#include "io/tables/label_writers.hpp"
#include "strata/score/quality.hpp"

namespace strata::app {
namespace {

class Leiden final : public Command {
  About declare(Flags& flags) override {
    flags.real("--resolution", options_.resolution, 0, 1e12, "Higher values give smaller communities");
    flags.count("--iterations", options_.iterations, rerun_bounds,
                "At most so many runs, each from the result of the one before");
    flags.main_output(output_);
    graph_.declare(flags);
    return {"leiden", "Find one level of connected communities of high modularity (Leiden)",
            "strata leiden data/karate.txt --resolution 0.5"};
  }

  void execute(const Run& run) override {
    graph_.options.on_size = [&](double nodes, double /*rows*/) {
      run.context.require_memory(leiden_bytes_per_node * nodes, "Leiden");
    };
    const NamedGraph input = graph_.read(run);
    options_.seed = run.seed;
    const auto arcs = between_sides_if(input.graph, graph_.has_two_sides(input), run.context);
    const Graph& graph = arcs ? *arcs : input.graph;
    const Partition clusters = leiden(graph, options_, run.context);
    if (!run.quiet) {
      run.context.note(fmt::format("{}, with a {}modularity of {:.3f}",
                                   draw::counted(clusters.count, "cluster"), arcs ? "bipartite " : "",
                                   modularity(graph, clusters, run.context)));
    }
    write_results(
        {{output_, [&](Output& output) { write_labels(output, input.names, clusters, run.context); }}}, run);
  }

  GraphInput graph_;
  LeidenOptions options_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_leiden() {
  return std::make_unique<Leiden>();
}

}  // namespace strata::app
