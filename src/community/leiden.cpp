#include "strata/community/leiden.hpp"

#include <cmath>

#include "community/local_moving.hpp"
#include "strata/core/error.hpp"

namespace strata {

Partition leiden(const Graph& graph, const LeidenOptions& options, const Context& context) {
  if (!std::isfinite(options.resolution) || options.resolution < 0)
    throw OptionError("the resolution must be a finite number, and not negative");
  if (options.iterations == 0) throw OptionError("Leiden needs at least one iteration");
  context.require_memory(leiden_bytes_per_node * graph.order(), "Leiden");
  const Context within = context.reserving(leiden_bytes_per_node * graph.order()).silent();
  const Network network = network_of(graph, within);
  Random random(options.seed);
  Partition clusters = Partition::singletons(graph.order());
  for (std::size_t iteration = 0; iteration < options.iterations; ++iteration) {
    context.progress("Leiden", iteration, options.iterations);
    Partition next = ordered_by_size(leiden_iteration(network, clusters, options.resolution, random, within));
    if (next == clusters) break;
    clusters = std::move(next);
  }
  context.progress("Leiden", 1, 1);
  return clusters;
}

Partition finest_clusters(const Graph& graph, Seed seed, const Context& context) {
  const Network network = network_of(graph, context);
  Random random(seed);
  return connected_pieces(
      network, move_nodes(network, Partition::singletons(graph.order()), 1, random, context), context);
}

}  // namespace strata
