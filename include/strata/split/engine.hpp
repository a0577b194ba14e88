// The stages of the spectral split that cost the most. `Engine` runs them in this process; one derived from
// it can run them in others, while all the rules that choose among their results stay here.
#pragma once

#include "strata/cluster/point_set.hpp"
#include "strata/community/refine.hpp"
#include "strata/spectral/embed.hpp"

namespace strata {

/// An embedding, wherever its points lie.
class EmbeddedGraph {
 public:
  explicit EmbeddedGraph(Spectrum spectrum) : spectrum_(std::move(spectrum)) {}
  virtual ~EmbeddedGraph() = default;
  EmbeddedGraph(const EmbeddedGraph&) = delete;
  EmbeddedGraph& operator=(const EmbeddedGraph&) = delete;

  [[nodiscard]] const Spectrum& spectrum() const { return spectrum_; }

  /// The points, with each of their equal `parts` scaled to length 1.
  [[nodiscard]] virtual std::unique_ptr<PointSet> on_sphere(std::size_t parts,
                                                            const Context& context) const = 0;

 private:
  Spectrum spectrum_;
};

std::unique_ptr<EmbeddedGraph> held_here(Embedding<float> embedding);

class Engine {
 public:
  Engine() = default;
  virtual ~Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Whether the graph is spread over several processes. Only the spectral split can then use them.
  [[nodiscard]] virtual bool distributes(const Graph& /*graph*/) const { return false; }

  [[nodiscard]] virtual ValueSolver value_solver() const { return leading_values; }

  [[nodiscard]] virtual std::unique_ptr<EmbeddedGraph> embed(const Graph& graph, const EmbedOptions& options,
                                                             const Context& context) const {
    return held_here(strata::embed(graph, options, context));
  }

  [[nodiscard]] virtual Partition refine(const Graph& graph, Partition blocks, const RefineOptions& options,
                                         const Context& context) const {
    return refine_blocks(graph, std::move(blocks), options, context);
  }
};

}  // namespace strata
