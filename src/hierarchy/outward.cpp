#include "strata/hierarchy/outward.hpp"

#include <numeric>
#include <unordered_map>

#include "strata/community/refine.hpp"
#include "strata/graph/build.hpp"
#include "strata/score/quality.hpp"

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
struct Neighbourhood {
  Graph graph;
  Partition blocks;  // Of the further nodes; the members' labels are yet to be set.
};

Neighbourhood neighbourhood_of(const Graph& graph, const Partition& blocks, std::span<const Node> members,
                               const Context& context) {
  const Label sides = graph.directed() ? 2 : 1;
  Partition labels{std::vector<Label>(members.size()), sides * blocks.count};
  EdgeBatch batch;
  for (Label side = 0; side < sides; ++side) {
    std::unordered_map<Node, Node> places;
    for (Node member = 0; member < members.size(); ++member) {
      (side == 0 ? graph.out() : graph.in()).for_each_arc(members[member], [&](Node other, double weight) {
        const auto [place, is_new] = places.try_emplace(other, static_cast<Node>(labels.labels.size()));
        if (is_new) labels.labels.push_back(side * blocks.count + blocks.labels[other]);
        batch.edges.push_back({member, place->second});
        if (graph.weighted()) batch.weights.push_back(weight);
      });
    }
  }
  return {build_graph(static_cast<Node>(labels.labels.size()), batch, Direction::directed, context),
          std::move(labels)};
}

// A candidate for each number of parts.
std::vector<Partition> splits_by_neighbours(const Neighbourhood& around, std::size_t members,
                                            ClusterMethod method, Seed seed, const Context& context) {
  EmbedOptions settings = rough_embedding(std::nullopt, seed);
  settings.window = 16;
  const Embedding<float> embedding = embed(around.graph, settings, context);
  Points points(members, embedding.dimension);
  for (std::size_t i = 0; i < members; ++i)
    std::ranges::copy(embedding.points.row(i).first(embedding.dimension), points.row(i).begin());
  points = project_on_sphere(points);

  std::vector<Partition> candidates;
  for (std::size_t k = 2; k <= std::min(members, embedding.dimension + 1); ++k) {
    const Partition clusters =
        cluster_points(points, {.method = method, .k = k, .sample_size = 1024, .seed = seed},
                       context.silent())
            .clusters;
    Partition start{around.blocks.labels, around.blocks.count + clusters.count};
    for (std::size_t i = 0; i < members; ++i) start.labels[i] = around.blocks.count + clusters.labels[i];
    Partition refined = refine_blocks(around.graph, std::move(start), {}, context);
    refined.labels.resize(members);
    candidates.push_back(ordered_by_size(std::move(refined)));
  }
  return candidates;
}

}  // namespace

std::vector<Partition> split_outward_blocks(const Graph& original, const Partition& blocks,
                                            const SplitOptions& options, Seed seed, const Context& context) {
  std::vector<Partition> splits(blocks.count);
  if (blocks.count < 2) return splits;
  const Graph graph = temper_weights(original);
  const Matrix<double> weights = block_weights(graph, blocks);
  const Grouping grouping(blocks);
  for (Label block = 0; block < blocks.count; ++block) {
    const auto members = grouping.members(block);
    if (members.size() < options.min_size || !is_outward(weights, block)) continue;
    double shortest = description_length(graph, blocks);
    for (Partition& parts : splits_by_neighbours(neighbourhood_of(graph, blocks, members, context),
                                                 members.size(), options.method, seed, context)) {
      Partition finer{blocks.labels, blocks.count + parts.count};
      for (std::size_t i = 0; i < members.size(); ++i)
        finer.labels[members[i]] = blocks.count + parts.labels[i];
      if (const double length = description_length(graph, finer); parts.count > 1 && length < shortest) {
        shortest = length;
        splits[block] = std::move(parts);
      }
    }
  }
  return splits;
}

}  // namespace strata
