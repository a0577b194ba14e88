#include "strata/spectral/embed.hpp"

#include <fmt/core.h>

#include "inputs.hpp"
#include "strata/io/numeric_tables.hpp"

namespace strata::app {
namespace {

class Embed final : public Command {
  About declare(Flags& flags) override {
    flags.custom("--dim", "N|auto", "The dimensions; auto takes the elbow of 50 (default: auto)",
                 [this](const std::string& value) {
                   if (value != "auto") options_.dimension = parse_count(value, 1);
                 });
    flags.choice("--matrix", options_.matrix,
                 {{"adjacency", GraphMatrix::adjacency}, {"regularized", GraphMatrix::regularized}},
                 "The matrix to embed");
    flags.real("--tol", options_.tolerance, 1e-12, 0.5, "The bound on each pair's relative residual");
    flags.output("--values", values_, "Also write the eigenvalues and their residuals");
    flags.main_output(output_).help += "; .npy for NumPy";
    graph_.declare(flags);
    return {"embed",
            "Give each node a point, by adjacency spectral embedding (144 bytes of memory a node, at least)",
            "strata embed data/karate.txt --dim 2 --values values.tsv"};
  }

  void execute(const Run& run) override {
    options_.seed = run.seed;
    const NamedGraph input = graph_.read(run);
    if (options_.tolerance < least_float_tolerance) {
      write(input, embed<double>(input.graph, options_, run.context), run);
    } else {
      write(input, embed<float>(input.graph, options_, run.context), run);
    }
  }

  template <class Real>
  void write(const NamedGraph& input, const Embedding<Real>& embedding, const Run& run) const {
    const auto values = std::span(embedding.values).first(embedding.dimension);
    const auto residuals = std::span(embedding.residuals).first(embedding.dimension);
    run.context.note(fmt::format(
        "{} dimensions{}; the largest residual is {:.1e}", embedding.dimension,
        options_.dimension ? "" : fmt::format(", by the elbow of {} values", embedding.values.size()),
        std::ranges::max(residuals)));
    auto jobs = points_outputs(output_, input.names, embedding.points, run.context);
    jobs.push_back({values_, [&](Output& output) { write_values(output, values, residuals); }});
    write_results(jobs, run);
  }

  GraphInput graph_;
  EmbedOptions options_;
  std::string values_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_embed() {
  return std::make_unique<Embed>();
}

}  // namespace strata::app
