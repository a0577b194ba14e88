#include <filesystem>

#include "inputs.hpp"

namespace strata::app {
namespace {

class Convert final : public Command {
  About declare(Flags& flags) override {
    flags.main_output(output_).help += "; .sgraph for the binary form";
    graph_.declare(flags);
    return {"convert", "Write a graph in binary, which opens at once, or as a clean edge list",
            "strata convert data/karate.txt -o karate.sgraph"};
  }

  void execute(const Run& run) override {
    // An edge takes 8 bytes, and may be listed twice.
    if (output_.ends_with(".sgraph") && !std::filesystem::is_other(output_))
      graph_.options.on_size = [&](double /*nodes*/, double rows) {
        Output(output_, run.context).require_space(4 * rows);
      };
    const NamedGraph input = graph_.read(run);
    write_graph(output_, input.graph, input.names, LoneNodes::as_loops, run);
  }

  GraphInput graph_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_convert() {
  return std::make_unique<Convert>();
}

}  // namespace strata::app
