#include "split/fixed_count.hpp"

#include <cmath>

#include "community/local_moving.hpp"
#include "community/paris.hpp"
#include "core/parallel.hpp"
#include "core/partitions.hpp"
#include "split/judge.hpp"

namespace strata {
namespace {

Partition merged_down(const Network& network, Partition clusters, Label count, const Context& context) {
  if (clusters.count == count) return clusters;
  std::vector<Join> joins =
      paris_joins(contract(network, clusters, context), Partition::whole(clusters.count), 1, context);
  std::ranges::stable_sort(joins, std::greater{}, &Join::height);
  joins.resize(clusters.count - count);
  const Partition merges = clusters_of_joins(clusters.count, joins);
  return composed(std::move(clusters), merges);
}

}  // namespace

Candidate sweep_to_count(const Network& network, Label count, Random& random, const Context& context) {
  constexpr int tries = 10;
  Progress progress(context, "sweeping", tries);
  Candidate best;
  const auto offer = [&](Partition blocks, double resolution) {
    if (const double nats = nats_saved(network.graph, blocks, context);
        nats > best.nats || best.blocks.count == 0)
      best = {std::move(blocks), resolution, nats};
  };

  // The resolution is doubled or halved until the count is passed, and then the steps shorten.
  double resolution = 1;
  double factor = 2;
  std::optional<bool> was_enough;
  for (int turn = 0; turn < tries; ++turn) {
    Partition clusters = Partition::singletons(network.order());
    for (int iteration = 0; iteration < 2; ++iteration)
      clusters = leiden_iteration(network, std::move(clusters), resolution, random, context);
    const bool enough = clusters.count >= count;
    const double shortfall = static_cast<double>(count) / clusters.count;
    if (enough) offer(merged_down(network, std::move(clusters), count, context), resolution);
    if (was_enough && enough != *was_enough) factor = std::max(1.1, std::sqrt(factor));
    was_enough = enough;
    resolution *= enough ? 1 / factor : std::max(factor, shortfall);
    progress.advance();
  }
  if (best.blocks.count == 0)
    offer(merged_down(network, Partition::singletons(network.order()), count, context), resolution);
  return best;
}

}  // namespace strata
