#include "strata/hierarchy/outward.hpp"

#include <numeric>
#include <unordered_map>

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
  EdgeBatch batch;
  const auto add_arcs = [&](const SparseRows& rows) {
    std::unordered_map<Node, Node> places;
    for (Node member = 0; member < members.size(); ++member) {
      rows.for_each_arc(members[member], [&](Node other, double weight) {
        const auto [place, is_new] = places.try_emplace(other, order);
        if (is_new) ++order;
        batch.edges.push_back({member, place->second});
        if (graph.weighted()) batch.weights.push_back(weight);
      });
    }
  };
  add_arcs(graph.out());
  if (graph.directed()) add_arcs(graph.in());
  return build_graph(order, batch, Direction::directed, context);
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
  const Graph tempered = temper_weights(graph);
  const Matrix<double> weights = block_weights(tempered, blocks);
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
