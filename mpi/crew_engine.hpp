// The root's side of the stages that the ranks share.
#pragma once

#include "crew.hpp"

namespace strata::mpi {

class CrewEngine final : public SharedEngine {
 public:
  explicit CrewEngine(Crew& crew) : crew_(crew) {}

  /// Each rank maps the binary graph, and checks its own rows.
  NamedGraph open(const std::string& path, const GraphOptions& options, const Context& context);

  /// Leaves the vectors with the ranks.
  [[nodiscard]] Spectrum solve(const Graph& graph, const EmbedOptions& options, const Context& context) const;

  /// The jobs that write the points of the last `solve`.
  [[nodiscard]] std::vector<OutputJob> points_outputs(const std::string& path, std::size_t dimension,
                                                      bool in_double) const;

  // The root takes a small graph by itself.
  [[nodiscard]] bool distributes(const Graph& graph) const override { return graph.order() >= large_order; }
  [[nodiscard]] ValueSolver value_solver() const override;
  [[nodiscard]] std::unique_ptr<EmbeddedGraph> embed(const Graph& graph, const EmbedOptions& options,
                                                     const Context& context) const override;
  [[nodiscard]] Partition refine(const Graph& graph, Partition blocks, const RefineOptions& options,
                                 const Context& context) const override;

  void deal(const Graph& graph, const Partition& clusters, std::span<const Branch> branches,
            const DetectOptions& options, const Context& context, Journal& journal,
            bool resumed) const override;

 private:
  void hold(const Graph& graph) const;
  void hold_for_solver(const Graph& graph, std::size_t count, const Context& context) const;

  Crew& crew_;
  Graph file_;
  mutable std::optional<Graph> held_;  // What the ranks hold, so that it is not sent twice.
};

}  // namespace strata::mpi
