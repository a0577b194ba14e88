#include "split/outward.hpp"

#include <numeric>

#include "community/network.hpp"
#include "community/refine.hpp"
#include "graph/edge_store.hpp"
#include "spectral/embedding_steps.hpp"
#include "split/judge.hpp"
#include "split/split_graph.hpp"
#include "strata/graph/build.hpp"
#include "strata/graph/components.hpp"
#include "strata/metric/distances.hpp"

namespace strata {
namespace {

// Where the blocks explain most of the variance of the degrees, as cell types do in a connectome, a node's
// degree is evidence of its block, which degree correction throws away.
bool degrees_follow_blocks(const Graph& graph, const Partition& blocks) {
  std::vector<double> sums(blocks.count, 0);
  double squares = 0;
  for (Node node = 0; node < graph.order(); ++node) {
    const auto degree = static_cast<double>(graph.degree(node));
    sums[blocks.labels[node]] += degree;
    squares += degree * degree;
  }
  const auto sizes = blocks.sizes();
  double between = 0;
  for (Label block = 0; block < blocks.count; ++block)
    between += sums[block] * sums[block] / static_cast<double>(sizes[block]);
  const double of_mean = std::pow(std::accumulate(sums.begin(), sums.end(), 0.0), 2) / graph.order();
  return between - of_mean > (squares - of_mean) / 2 + 1e-9 * squares;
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
  if (bethe_hessian_count(around, 2, Certainty::count_only, context) < 2) return {};
  EmbedOptions settings = rough_embedding(std::nullopt, seed);
  settings.window = settings.widest_window = options.search.rough_window;
  const Embedding<float> embedding = embed(around, settings, context);
  Points points(members, embedding.dimension);
  for (std::size_t i = 0; i < members; ++i)
    std::ranges::copy(embedding.points.row(i).first(embedding.dimension), points.row(i).begin());
  return cluster_points(project_on_sphere(points, context),
                        {.method = options.method, .max_k = max_k_on_sphere(points.columns()), .seed = seed},
                        context)
      .clusters;
}

}  // namespace

std::vector<bool> outward_blocks(std::span<const Group> groups) {
  const double total = total_of(groups).edges;
  std::vector<bool> outward(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i)
    outward[i] = groups[i].inner <= groups[i].volume.out / total * groups[i].volume.in;
  return outward;
}

Partition tidy_blocks(const Graph& graph, const Partition& blocks, const Context& context) {
  std::vector<bool> as_they_are = outward_blocks(sum_groups(graph, blocks, context));
  const auto summaries = cluster_components(graph, blocks, context).summaries;
  for (Label block = 0; block < blocks.count; ++block) {
    if (!is_nearly_connected(summaries[block])) as_they_are[block] = true;
  }
  return absorb_strays(network_of(graph, context), blocks, context, as_they_are);
}

std::vector<Partition> outward_levels(const SplitJob& job, Partition blocks, const PairJudge& judge) {
  const auto& [graph, options, seed, context, executor] = job;
  if (options.search.refine_by_degrees && !graph.weighted() && degrees_follow_blocks(graph, blocks))
    blocks = executor.refine(graph, std::move(blocks), {EdgeModel::plain}, context);
  blocks = tidy_blocks(graph, blocks, context);
  if (!options.search.split_outward_blocks) return {blocks};

  const std::vector<bool> outward = outward_blocks(sum_groups(graph, blocks, context));
  const Grouping grouping(blocks);
  Partition finer = blocks;
  std::vector<Label> divided;
  for (Label block = 0; block < blocks.count; ++block) {
    const auto members = grouping.members(block);
    if (members.size() < least_embedded_size || !outward[block]) continue;
    const Partition parts = split_by_neighbours(neighbourhood_of(graph, members, context), members.size(),
                                                options, seed, context);
    if (parts.count < 2) continue;
    for (std::size_t i = 0; i < members.size(); ++i) finer.labels[members[i]] = finer.count + parts.labels[i];
    finer.count += parts.count;
    divided.push_back(block);
  }
  if (divided.empty()) return {blocks};

  // The parts of one block may show only against those of another, so each split is judged among the rest.
  double nats = judge.nats_saved(finer);
  for (const Label block : divided) {
    Partition without = finer;
    for (const Node member : grouping.members(block)) without.labels[member] = block;
    if (const double saved = judge.nats_saved(without); saved + options.search.decisive_nats >= nats) {
      nats = saved;
      finer = std::move(without);
    }
  }
  if (nats <= judge.nats_saved(blocks) + options.search.decisive_nats) return {blocks};
  return {blocks, ordered_by_size(std::move(finer))};
}

}  // namespace strata
