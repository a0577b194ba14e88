// The resolution falls step by step, and each step merges the clusters of the last on their contracted graph.
// So only the first steps see the whole graph. Leiden then improves the step that the judge liked best.
#include "split/sweep.hpp"

#include <cmath>

#include "community/local_moving.hpp"
#include "core/parallel.hpp"
#include "core/partitions.hpp"
#include "core/random.hpp"
#include "split/judge.hpp"

namespace strata {
namespace {

// The modularity of the groups, or nothing unless their cut is sparse.
double sparse_modularity(std::span<const Group> groups, double total, const SearchConstants& constants) {
  const double inner = total_of(groups).inner / total;
  const double gain = modularity(groups);
  // A cut that takes off a few nodes is sparse too, but no sparser than chance would make it.
  return is_sparse_cut(1 - inner, 1 - inner + gain, constants) ? gain : 0;
}

// Modularity expects a node to link to itself. This resolution makes up for that, which decides in a dense
// graph with faint communities.
double neutral_resolution(const Network& network) {
  double self_pairs = 0;
  for (const Volume& volume : network.volumes) self_pairs += network.expected(volume, volume) / 2;
  return 1 / (1 - self_pairs / network.total);
}

Sweep descend_resolutions(const Network& network, const SearchConstants& constants, Random& random,
                          const Context& context) {
  const double step = constants.resolution_step;
  const double neutral = neutral_resolution(network);
  // At resolution r clusters hold up to about 1 / r of the graph. None is smaller than a node's neighbours at
  // first.
  const double degree = 2.0 * static_cast<double>(network.graph.size()) / network.order();
  const double clusters_at_first = std::max(1.0, network.order() / std::max(constants.first_size, degree));
  int power = static_cast<int>(std::log(clusters_at_first) / std::log(step));

  Sweep sweep{{Partition::whole(network.order()), neutral}, {}};
  double best_modularity = 0;
  Network layer = network;
  Partition places = Partition::singletons(network.order());
  std::vector<Group> groups;
  Progress progress(context, "sweeping", network.graph.size());
  for (; layer.order() > 2; --power) {
    const double resolution = neutral * std::pow(step, power);
    if (resolution < constants.sparse_cut) break;  // What is still apart is then a sparse cut.
    const Partition clusters =
        move_nodes(layer, Partition::singletons(layer.order()), resolution, random, context);
    if (clusters.count == layer.order()) continue;
    if (clusters.count == 1) break;
    const std::uint64_t edges = layer.graph.size();
    layer = contract(layer, clusters, context);
    progress.advance(edges - layer.graph.size());
    places = composed(std::move(places), clusters);
    groups = groups.empty() ? sum_groups(network.graph, clusters, context)
                            : merged_groups(groups, clusters, layer.graph);

    const double nats = nats_saved(groups, dispersion(groups, network.graph.direction()));
    // Where no step saves anything, the coarsest merely loses least, so it is a poor one to improve.
    if (nats > sweep.anchor.nats && (power >= 0 || nats > 0 || sweep.anchor.blocks.count == 1))
      sweep.anchor = {places, resolution, nats};
    if (const double gain = sparse_modularity(groups, network.total, constants); gain > best_modularity) {
      best_modularity = gain;
      sweep.sparse_cut = places;
    }
  }
  progress.finish();
  return sweep;
}

Candidate improve(const Network& network, Candidate best, bool is_major, const SearchConstants& constants,
                  Random& random, const Context& context) {
  const auto affordable =
      static_cast<std::size_t>(constants.anchor_edges / static_cast<double>(network.graph.size()));
  std::size_t tries = is_major ? std::clamp<std::size_t>(affordable, 1, constants.most_tries) : 1;
  Progress progress(context, "improving", tries);
  const auto attempt = [&](double resolution) {
    Partition blocks = leiden_iteration(network, best.blocks, resolution, random, context);
    const double nats = nats_saved(network.graph, blocks, context);
    progress.advance();
    return Candidate{std::move(blocks), resolution, nats};
  };
  const double rough = best.nats;
  best = attempt(best.resolution);
  if (is_major && best.nats > constants.rough_gain * rough) tries = std::max(tries, constants.least_tries);
  progress.expect(tries);
  // The resolution rises while the saving grows, then falls likewise, and then the step is shortened.
  double factor = constants.resolution_step;
  for (std::size_t turn = 1; turn < tries; ++turn) {
    Candidate next = attempt(best.resolution * factor);
    if (next.nats > best.nats && next.blocks.count > 1) {
      best = std::move(next);
    } else {
      factor = factor > 1 ? 1 / factor : 1 / std::sqrt(factor);
    }
  }
  return best;
}

}  // namespace

Sweep sweep_resolutions(const Network& network, bool is_major, const SearchConstants& constants,
                        Random& random, const Context& context) {
  Sweep sweep = descend_resolutions(network, constants, random, context);
  if (network.graph.size() <= network.order()) {
    sweep.anchor = {};  // In a tree the judge finds nothing, because a node's one edge saves no more nats
                        // than its label costs.
  } else if (sweep.anchor.blocks.count > 1) {
    sweep.anchor = improve(network, std::move(sweep.anchor), is_major, constants, random, context);
  }
  if (sweep.sparse_cut) sweep.sparse_cut = connected_pieces(network, *sweep.sparse_cut, context);
  return sweep;
}

}  // namespace strata
