// Under the planted-partition model that fits the earlier blocks, the log likelihood is a multiple of the
// modularity at one resolution (Newman, "Equivalence between modularity optimization and maximum likelihood
// methods for community detection", 2016). A node moves only if that is decisive, so that noise moves few.
// Blocks that have changed much may then part or merge, while the steady ones stay whole and apart.
#include "split/revision.hpp"

#include <cmath>

#include "community/local_moving.hpp"
#include "core/partitions.hpp"
#include "graph/two_sides.hpp"
#include "split/judge.hpp"

namespace strata {
namespace {

// How many times as densely as by chance the nodes link inside their blocks, and between them.
struct Rates {
  double inside;
  double between;

  [[nodiscard]] double nats_per_edge() const { return std::log(inside / between); }
  [[nodiscard]] double resolution() const { return (inside - between) / nats_per_edge(); }
};

Rates rates_of(std::span<const Group> groups) {
  const Group all = total_of(groups);
  const double share = all.inner / all.edges;
  const double by_chance = share - modularity(groups);
  return {share / by_chance, (1 - share) / (1 - by_chance)};
}

// For each block, whether most of its nodes come from one that has changed no more than this.
std::vector<bool> steady_blocks(const Partition& blocks, const EarlierSplit& earlier, Wear most) {
  std::vector<std::int64_t> leads(blocks.count, 0);
  for (std::size_t node = 0; node < blocks.labels.size(); ++node) {
    const Label before = earlier.blocks.labels[node];
    leads[blocks.labels[node]] += before != unassigned && earlier.wear[before] <= most ? 1 : -1;
  }
  std::vector<bool> steady(blocks.count);
  for (Label block = 0; block < blocks.count; ++block) steady[block] = leads[block] > 0;
  return steady;
}

// Leiden within each block that is not steady.
Partition part_stale(const Network& network, const Partition& blocks, const std::vector<bool>& steady,
                     double resolution, Random& random, const Context& context) {
  if (std::ranges::count(steady, false) == 0) return blocks;
  Partition units = blocks;
  for (Label& label : units.labels) label = steady[label] ? label : units.count++;
  units = ordered_by_size(std::move(units));
  const Partition owners = clusters_of_parts(units, blocks);
  const Network inner = without_cut_edges(contract(network, units, context), owners, context);
  return ordered_by_size(
      composed(std::move(units), leiden_iteration(inner, owners, resolution, random, context)));
}

// Leiden among the blocks, which are by falling size. Of several steady ones that it would merge, the largest
// takes the others' company.
Partition merge_stale(const Network& network, Partition blocks, const std::vector<bool>& steady,
                      double resolution, Random& random, const Context& context) {
  if (std::ranges::count(steady, false) == 0) return blocks;
  Partition merges = leiden_iteration(contract(network, blocks, context), Partition::singletons(blocks.count),
                                      resolution, random, context);
  std::vector<bool> taken(merges.count, false);
  for (Label block = 0; block < blocks.count; ++block) {
    if (!steady[block]) continue;
    if (Label& cluster = merges.labels[block]; taken[cluster]) {
      cluster = merges.count++;
    } else {
      taken[cluster] = true;
    }
  }
  return composed(std::move(blocks), merges);
}

// A piece that broke off belongs to a finer level if it is smaller than every earlier block, and than a
// twentieth of a node's average one.
std::size_t least_block_size(const Partition& earlier) {
  const auto sizes = earlier.sizes();
  double nodes = 0;
  double squares = 0;
  for (const std::size_t size : sizes) {
    nodes += static_cast<double>(size);
    squares += std::pow(size, 2);
  }
  return std::max<std::size_t>(
      2, std::min(std::ranges::min(sizes) / 2, static_cast<std::size_t>(squares / nodes / 20)));
}

}  // namespace

std::optional<Split> revise_split(const Graph& given, const EarlierSplit& earlier,
                                  const SplitOptions& options, Seed seed, const Context& context) {
  if (earlier.is_unchanged)
    return Split{ordered_by_size(earlier.blocks), {Proposer::earlier, earlier.evidence}};
  Graph graph = with_log_weights(given, context);
  if (options.bipartite) graph = between_sides(graph, context).value_or(graph);
  Partition start = earlier.blocks;
  for (Label& label : start.labels) label = label == unassigned ? start.count++ : label;
  start = ordered_by_size(std::move(start));
  if (start.count < 2) return std::nullopt;
  std::vector<Group> groups = sum_groups(graph, start, context);
  const Rates rates = rates_of(groups);
  if (!(rates.inside > rates.between)) return std::nullopt;

  const Network network = network_of(graph, context);
  const double bar = options.search.decisive_nats;
  // Once most of the graph has changed much, the earlier places of its nodes count for nothing.
  const bool steady = steady_blocks(Partition::whole(graph.order()), earlier, Wear::steady).front();
  const double toll = steady ? bar * dispersion(groups, graph.direction()) / rates.nats_per_edge() : 0;
  Random random(seed);
  Partition blocks = ordered_by_size(move_nodes(network, start, rates.resolution(), random, context, toll));
  // A coarse level is the best at no one resolution, so a block parts only if it would at a much lower one.
  for (const auto& [most, share] : {std::pair(Wear::drifted, 0.5), {Wear::steady, 0.25}})
    blocks = part_stale(network, blocks, steady_blocks(blocks, earlier, most), share * rates.resolution(),
                        random, context);
  blocks = merge_stale(network, blocks, steady_blocks(blocks, earlier, Wear::steady), rates.resolution(),
                       random, context);
  blocks = absorb_small_pieces(network, blocks, least_block_size(earlier.blocks), context);
  if (blocks.count < 2) return std::nullopt;

  if (blocks != start) groups = sum_groups(graph, blocks, context);
  const bool decisive = nats_saved(groups, dispersion(groups, graph.direction())) > bar;
  if (earlier.must_be_decisive && !decisive) return std::nullopt;
  return Split{std::move(blocks), {Proposer::earlier, decisive ? Evidence::significant : earlier.evidence}};
}

}  // namespace strata
