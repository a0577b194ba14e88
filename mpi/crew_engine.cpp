#include "crew_engine.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "eigensolver.hpp"

namespace strata::mpi {
namespace {

bool share_storage(const Graph& a, const Graph& b) {
  return a.order() == b.order() && a.out().targets.data() == b.out().targets.data() &&
         a.out().weights.data() == b.out().weights.data();
}

class CrewPoints final : public PointSet {
 public:
  CrewPoints(Crew& crew, Handle handle, std::size_t rows, std::size_t columns)
      : crew_(crew), handle_(handle), rows_(rows), columns_(columns) {}
  ~CrewPoints() override { crew_.drop(handle_); }
  CrewPoints(const CrewPoints&) = delete;
  CrewPoints& operator=(const CrewPoints&) = delete;

  [[nodiscard]] std::size_t rows() const override { return rows_; }
  [[nodiscard]] std::size_t columns() const override { return columns_; }

  [[nodiscard]] Points select(std::span<const Node> rows) const override {
    return crew_.call<&Rank::select>(handle_, std::vector(rows.begin(), rows.end()));
  }

  [[nodiscard]] Assignment nearest(const Points& centres, const Context& /*context*/) const override {
    return crew_.call<&Rank::nearest>(handle_, centres);
  }

  [[nodiscard]] Partition likeliest(const Mixture& mixture, const Context& /*context*/) const override {
    return crew_.call<&Rank::likeliest>(handle_, mixture);
  }

 private:
  Crew& crew_;
  Handle handle_;
  std::size_t rows_;
  std::size_t columns_;
};

class CrewEmbedding final : public EmbeddedGraph {
 public:
  CrewEmbedding(Crew& crew, const Graph& graph, Spectrum found)
      : EmbeddedGraph(std::move(found)),
        crew_(crew),
        handle_(crew.new_handle()),
        rows_(graph.order()),
        halves_(graph.directed() ? 2 : 1) {
    crew_.call<&Rank::keep_embedding>(handle_, spectrum().dimension);
  }
  ~CrewEmbedding() override { crew_.drop(handle_); }
  CrewEmbedding(const CrewEmbedding&) = delete;
  CrewEmbedding& operator=(const CrewEmbedding&) = delete;

  [[nodiscard]] std::unique_ptr<PointSet> on_sphere(std::size_t parts,
                                                    const Context& /*context*/) const override {
    const Handle points = crew_.new_handle();
    crew_.call<&Rank::project>(handle_, points, parts);
    return std::make_unique<CrewPoints>(crew_, points, rows_, halves_ * spectrum().dimension);
  }

 private:
  Crew& crew_;
  Handle handle_;
  std::size_t rows_;
  std::size_t halves_;
};

}  // namespace

NamedGraph CrewEngine::open(const std::string& path, const GraphOptions& options, const Context& context) {
  const MappedGraph mapped = map_graph(path, options, context);
  // The others may have started in another folder, and have other descriptors.
  mapped.verify(crew_.call<&Rank::open>(AtRoot{&mapped}, std::filesystem::canonical(path).string()));
  file_ = mapped.content.graph;
  return mapped.content;
}

void CrewEngine::hold(const Graph& graph) const {
  if (held_ && share_storage(*held_, graph)) return;
  held_ = graph;
  if (share_storage(graph, file_)) {
    crew_.call<&Rank::hold_file>();
  } else {
    crew_.call<&Rank::hold_sent>(AtRoot{&graph}, graph.order(), graph.directed());
  }
}

// Refused here, the job ends with one message.
void CrewEngine::hold_for_solver(const Graph& graph, std::size_t count, const Context& context) const {
  const std::vector<Node> bounds = bounds_by_arcs(graph, crew_.size());
  double most = 0;
  for (int rank = 0; rank < crew_.size(); ++rank) {
    const GraphPart part = graph_part(graph, bounds[rank], bounds[rank + 1]);
    const auto halves = static_cast<double>(part.halves.size());
    double entries = 0;
    for (const SparseRows& rows : part.halves)
      entries += static_cast<double>(rows.offsets[rows.rows()] - rows.offsets[0]);
    most = std::max(most, solver_memory(halves * graph.order(), halves * part.rows(), entries, count));
  }
  context.require_memory(most, fmt::format("the eigensolver, on each of {} ranks,", crew_.size()));
  hold(graph);
}

Spectrum CrewEngine::solve(const Graph& graph, const EmbedOptions& options, const Context& context) const {
  const auto solve_window = [&](const EigenOptions& window) {
    hold_for_solver(graph, window.count, context);
    return crew_.call<&Rank::solve>(options.matrix, window);
  };
  const auto choose = [&](std::span<const double> values) {
    return choose_dimension(graph, values, options.certainty, context, value_solver());
  };
  return find_spectrum(graph, options, solve_window, choose, context);
}

std::vector<OutputJob> CrewEngine::points_outputs(const std::string& path, std::size_t dimension,
                                                  bool in_double) const {
  held_.reset();
  std::vector<OutputJob> jobs;
  for (std::string& file : crew_.call<&Rank::keep_result>(path, dimension, in_double)) {
    const auto write = [this, index = jobs.size()](Output& output) {
      if (!output.shared_file().empty()) {
        crew_.call<&Rank::write_parts>(index, output.shared_file());
        return;
      }
      for (int from = 0; from < crew_.size(); ++from)
        output.write(crew_.call<&Rank::fetch_part>(index, from));
    };
    jobs.push_back({std::move(file), write});
  }
  return jobs;
}

ValueSolver CrewEngine::value_solver() const {
  return [this](const ScaledAdjacency& matrix, const EigenOptions& options, double enough,
                const Context& context) {
    if (!distributes(matrix.graph)) return leading_values(matrix, options, enough, context);
    hold_for_solver(matrix.graph, options.count, context);
    return crew_.call<&Rank::values>(AtRoot{&matrix.scale}, options, enough);
  };
}

std::unique_ptr<EmbeddedGraph> CrewEngine::embed(const Graph& graph, const EmbedOptions& options,
                                                 const Context& context) const {
  if (!distributes(graph)) return Engine::embed(graph, options, context);
  return std::make_unique<CrewEmbedding>(crew_, graph, solve(graph, options, context));
}

Partition CrewEngine::refine(const Graph& graph, Partition blocks, const RefineOptions& options,
                             const Context& context) const {
  if (!distributes(graph)) return Engine::refine(graph, std::move(blocks), options, context);
  hold(graph);
  return crew_.call<&Rank::refine>(AtRoot{&blocks}, mean_weight(graph), options);
}

void CrewEngine::deal(const Graph& graph, const Partition& clusters, std::span<const Branch> branches,
                      const DetectOptions& options, const Context& /*context*/, Journal& journal,
                      bool resumed) const {
  if (!share_storage(graph, file_)) throw OptionError("only the subtrees of the opened graph can be dealt");
  held_.reset();
  crew_.call<&Rank::dig>(AtRoot{&clusters}, AtRoot{&std::as_const(branches)}, AtRoot{&journal}, options,
                         resumed);
}

}  // namespace strata::mpi
