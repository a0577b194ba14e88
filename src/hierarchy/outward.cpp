#include "strata/hierarchy/outward.hpp"

#include <numeric>

#include "strata/community/refine.hpp"
#include "strata/graph/build.hpp"

namespace strata {
namespace {

bool is_outward(const Matrix<double>& weights, Label block) {
  double out = 0;
  double in = 0;
  for (Label other = 0; other < weights.rows(); ++other) {
    out += weights(block, other);
    in += weights(other, block);
  }
  return weights(block, block) * std::accumulate(weights.cells().begin(), weights.cells().end(), 0.0) <=
         out * in;
}

// Arcs from the members, who come first, to a further node for each neighbour (and each direction).
Graph neighbourhood_of(const Graph& graph, std::span<const Node> members, const Context& context) {
  auto order = static_cast<Node>(members.size());
  EdgeStore store(context);
  const auto add_arcs = [&](const SparseRows& rows) {
    std::vector<Node> places(graph.order(), unassigned);
    for (Node member = 0; member < members.size(); ++member) {
      rows.for_each_arc(members[member], [&](Node other, double weight) {
        if (places[other] == unassigned) places[other] = order++;
        store.append(std::array{Edge{member, places[other]}}, {&weight, graph.weighted() ? 1U : 0U});
      });
    }
  };
  add_arcs(graph.out());
  if (graph.directed()) add_arcs(graph.in());
  return build_graph(order, std::move(store), Direction::directed, context.silent());
}

Partition split_by_neighbours(const Graph& around, std::size_t members, const SplitOptions& options,
                              Seed seed, const Context& context) {
  if (count_signals(around, 2, Certainty::tested, context) < 2) return {};
  EmbedOptions settings = rough_embedding(std::nullopt, seed);
  settings.window = 16;
  const Embedding<float> embedding = embed(around, settings, context);
  Points points(members, embedding.dimension);
  for (std::size_t i = 0; i < members; ++i)
    std::ranges::copy(embedding.points.row(i).first(embedding.dimension), points.row(i).begin());
  const Partition parts =
      cluster_points(project_on_sphere(points),
                     {.method = options.method, .max_k = max_k_on_sphere(points.columns()), .seed = seed},
                     context)
          .clusters;
  return parts.count > 1 && !is_peeling(parts, options.min_size) ? parts : Partition{};
}

}  // namespace

std::vector<Partition> split_outward_blocks(const Graph& graph, const Partition& blocks,
                                            const SplitOptions& options, Seed seed, const Context& context) {
  std::vector<Partition> splits(blocks.count);
  if (blocks.count < 2) return splits;
  const Graph tempered = temper_weights(graph, context);
  const Matrix<double> weights = block_weights(tempered, blocks, context);
  const Grouping grouping(blocks);
  for (Label block = 0; block < blocks.count; ++block) {
    const auto members = grouping.members(block);
    if (members.size() < options.min_size || !is_outward(weights, block)) continue;
    splits[block] = split_by_neighbours(neighbourhood_of(tempered, members, context), members.size(), options,
                                        seed, context);
  }
  return splits;
}

}  // namespace strata
