#include "inputs.hpp"

namespace strata::app {
namespace {

class Convert final : public Command {
  About declare(Flags& flags) override {
    flags.main_output(output_);
    graph_.declare(flags);
    return {"convert", "Write a graph in another format", "strata convert data/karate.txt -o karate.tsv.gz"};
  }

  void execute(const Run& run) override {
    const NamedGraph input = graph_.read(run);
    write_results(
        {{output_, [&](Output& output) { write_edge_list(output, input.graph, input.names, run.context); }}},
        run);
  }

  GraphInput graph_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_convert() {
  return std::make_unique<Convert>();
}

}  // namespace strata::app
