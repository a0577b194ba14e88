// The anchor's clusters merge at falling resolutions, which gives a sequence of nested partitions, called
// rungs here. A rung becomes a level if it saves nats between the levels on both sides of it: on the clusters
// of the one below, and within those of the one above. Judged against the root alone, every rung between two
// true levels would pass.
#include "split/levels.hpp"

#include <algorithm>
#include <cmath>

#include "community/local_moving.hpp"
#include "core/partitions.hpp"
#include "split/judge.hpp"

namespace strata {
namespace {

// The number of equal clusters that would have the same entropy.
double effective_count(std::span<const double> sizes) {
  double total = 0;
  double sum = 0;
  for (const double size : sizes) {
    total += size;
    if (size > 0) sum += size * std::log(size);
  }
  return total / std::exp(sum / total);
}

struct Rung {
  Network network;   // A node for each of its clusters.
  Partition merges;  // Of the clusters of the rung below.
  std::vector<double> sizes;
  std::vector<double> volumes;  // The true volumes. Those in the network are reweighted for merging.
};

// Above this resolution, no two nodes gain by merging.
double highest_resolution(const Network& network) {
  double highest = 0;
  for (Node node = 0; node < network.order(); ++node) {
    network.for_each_link(node, [&](Node other, double weight) {
      highest = std::max(highest, weight / network.expected(network.volumes[node], network.volumes[other]));
    });
  }
  return highest;
}

Network weighed_by_volume_and_cut(Network units, double cut_share) {
  const double cut = total_weight(units.graph) / 2;
  Buffer<Volume> volumes(units.order());
  for (Node unit = 0; unit < units.order(); ++unit) {
    const Volume& own = units.volumes[unit];
    const double mass = cut_share * units.graph.out().strength(unit) +
                        (1 - cut_share) * (own.out + own.in) * (cut / units.total);
    volumes[unit] = {mass / 2, mass / 2};
  }
  return {std::move(units.graph), std::move(volumes), cut};
}

// From the anchor up to the root.
std::vector<Rung> merge_at_falling_resolutions(const Network& network, const Partition& anchor,
                                               const SearchConstants& constants, Random& random,
                                               const Context& context) {
  const Network units = contract(network, anchor, context);
  const auto sizes = anchor.sizes();
  std::vector<Rung> rungs{
      {weighed_by_volume_and_cut(units, constants.cut_weight), {}, {sizes.begin(), sizes.end()}, {}}};
  for (const Volume& volume : units.volumes)
    rungs[0].volumes.push_back((volume.out + volume.in) / units.total);
  double resolution = anchor.count;
  while (rungs.back().network.order() > 1) {
    const Rung& last = rungs.back();
    const Node count = last.network.order();
    Partition merges = Partition::whole(count);
    if (count > 2 && last.network.graph.size() > 0) {
      resolution =
          std::min(resolution, highest_resolution(last.network)) / std::sqrt(constants.resolution_step);
      merges = leiden_iteration(last.network, Partition::singletons(count), resolution, random, context);
      if (merges.count == count && resolution > 0) continue;
      if (merges.count == count) merges = Partition::whole(count);
    }
    const auto summed = [&](std::span<const double> parts) {
      std::vector<double> sums(merges.count, 0);
      for (Label cluster = 0; cluster < count; ++cluster) sums[merges.labels[cluster]] += parts[cluster];
      return sums;
    };
    rungs.push_back(
        {contract(last.network, merges, context), merges, summed(last.sizes), summed(last.volumes)});
  }
  return rungs;
}

// For each cluster of rung `low`, its cluster on rung `high`.
Partition merges_between(std::span<const Rung> rungs, std::size_t low, std::size_t high) {
  Partition merges = Partition::singletons(rungs[low].network.order());
  for (std::size_t rung = low + 1; rung <= high; ++rung)
    merges = composed(std::move(merges), rungs[rung].merges);
  return merges;
}

// Two levels with none between them yet.
struct Gap {
  std::size_t low;
  std::size_t high;
  double ratio;
};

UnitJudge judge_of(const Rung& low, const Partition& parents, double dispersion,
                   const SearchConstants& constants, const Context& context) {
  return {{without_cut_edges(low.network, parents, context).graph, low.volumes, low.sizes},
          parents,
          dispersion,
          constants.least_contrast};
}

// Parts that are nearly disconnected are communities, as components are, however near the next level lies.
// This gives the sparse cut of highest modularity, unless that is the anchor.
std::optional<std::size_t> sparse_rung(std::span<const Rung> rungs, double total,
                                       const SearchConstants& constants) {
  std::optional<std::size_t> best;
  double best_modularity = 0;
  for (std::size_t rung = 0; rung + 1 < rungs.size(); ++rung) {
    double by_chance = 1;
    for (const double volume : rungs[rung].volumes) by_chance -= volume * volume / 4;
    const double cut = total_weight(rungs[rung].network.graph) / 2 / total;
    if (!is_sparse_cut(cut, by_chance, constants) || by_chance - cut <= best_modularity) continue;
    best_modularity = by_chance - cut;
    if (rung > 0 && effective_count(rungs[rung].sizes) >= constants.least_top_count) best = rung;
  }
  return best;
}

std::optional<std::size_t> best_rung_in(const Gap& gap, std::span<const Rung> rungs, double dispersion,
                                        const SearchConstants& constants, const Context& context) {
  const Partition parents = merges_between(rungs, gap.low, gap.high);
  const Rung& low = rungs[gap.low];
  const UnitJudge judge = judge_of(low, parents, dispersion, constants, context);
  const double below = effective_count(low.sizes);
  // Three clusters can only become two, which is a smaller step than any other level may make.
  const double most = std::max(below / constants.level_ratio, std::min(below, 2.0));
  const double least = parents.count == 1 ? constants.least_top_count
                                          : effective_count(rungs[gap.high].sizes) * constants.level_ratio;
  std::optional<std::size_t> best;
  double best_nats = constants.decisive_nats;
  for (std::size_t rung = gap.low + 1; rung < gap.high; ++rung) {
    if (const double count = effective_count(rungs[rung].sizes); count < least || count > most) continue;
    const double nats = judge.nats_saved(merges_between(rungs, gap.low, rung), context);
    if (nats > best_nats) {
      best_nats = nats;
      best = rung;
    }
  }
  return best;
}

// The widest gap is filled first.
std::vector<std::size_t> choose_rungs(std::span<const Rung> rungs, double total, double dispersion,
                                      const SearchConstants& constants, const Context& context) {
  const auto gap = [&](std::size_t low, std::size_t high) {
    return Gap{low, high, effective_count(rungs[low].sizes) / effective_count(rungs[high].sizes)};
  };
  std::vector<std::size_t> chosen;
  std::vector<Gap> gaps{gap(0, rungs.size() - 1)};
  if (const auto rung = constants.sparse_cuts && constants.most_levels > 1
                            ? sparse_rung(rungs, total, constants)
                            : std::nullopt) {
    const UnitJudge judge =
        judge_of(rungs[0], Partition::whole(rungs[0].network.order()), dispersion, constants, context);
    if (judge.nats_saved(merges_between(rungs, 0, *rung), context) > constants.decisive_nats) {
      chosen = {*rung};
      gaps = {gap(0, *rung), gap(*rung, rungs.size() - 1)};
    }
  }
  while (!gaps.empty() && chosen.size() + 1 < constants.most_levels) {
    const auto widest = std::ranges::max_element(gaps, {}, &Gap::ratio);
    const Gap open = *widest;
    gaps.erase(widest);
    if (const auto rung = best_rung_in(open, rungs, dispersion, constants, context)) {
      chosen.push_back(*rung);
      gaps.insert(gaps.end(), {gap(open.low, *rung), gap(*rung, open.high)});
    }
  }
  std::ranges::sort(chosen, std::greater{});
  return chosen;
}

// No one resolution suits communities of very different sizes: where the small ones are apart, the large ones
// are in pieces. This joins clusters of the anchor wherever it then saves more.
//
// Given the rate of the edges between clusters, the saving is a sum over the clusters. So the best cut
// through the ladder is found from the bottom up.
Partition rejoin_pieces(const Network& network, Partition anchor, std::span<const Rung> rungs,
                        const Context& context) {
  std::vector<Group> groups = sum_groups(network.graph, anchor, context);
  const GroupJudge judge(groups, dispersion(groups, network.graph.direction()));
  std::vector<double> best(groups.size());  // For each cluster of a rung, what it or its parts save.
  std::ranges::transform(groups, best.begin(), [&](const Group& group) { return judge.nats_saved(group); });

  Partition places = Partition::singletons(anchor.count);
  Partition joined = places;
  for (const Rung& rung : rungs.subspan(1, rungs.size() - 2)) {
    groups = merged_groups(groups, rung.merges, rung.network.graph);
    std::vector<double> apart(groups.size(), 0);
    for (Label part = 0; part < best.size(); ++part) apart[rung.merges.labels[part]] += best[part];
    best.resize(groups.size());
    for (Label cluster = 0; cluster < groups.size(); ++cluster)
      best[cluster] = std::max(apart[cluster], judge.nats_saved(groups[cluster]));
    places = composed(std::move(places), rung.merges);
    for (Label unit = 0; unit < anchor.count; ++unit) {
      if (const Label place = places.labels[unit]; best[place] > apart[place])
        joined.labels[unit] = joined.count + place;
    }
    joined.count += rung.merges.count;
  }
  return composed(std::move(anchor), ordered_by_size(std::move(joined)));
}

}  // namespace

std::vector<Partition> levels_from(const Network& network, Partition anchor, bool rejoins,
                                   const SearchConstants& constants, Random& random, const Context& context) {
  if (anchor.count < 3) return {anchor};
  std::vector<Rung> rungs = merge_at_falling_resolutions(network, anchor, constants, random, context);
  if (Partition joined = rejoins ? rejoin_pieces(network, anchor, rungs, context) : Partition();
      rejoins && joined.count < anchor.count) {
    anchor = std::move(joined);
    if (anchor.count < 3) return {anchor};
    rungs = merge_at_falling_resolutions(network, anchor, constants, random, context);
  }
  if (!constants.levels_above) return {anchor};
  // Between clusters the edges are sparse, so their dispersion is that of the weights alone.
  double squares = 0;
  for (const double weight : network.graph.out().weights) squares += weight * weight;
  const double dispersion = network.graph.weighted() ? squares / total_weight(network.graph) : 1;
  std::vector<Partition> levels;
  for (const std::size_t rung : choose_rungs(rungs, network.total, dispersion, constants, context))
    levels.push_back(composed(anchor, merges_between(rungs, 0, rung)));
  levels.push_back(std::move(anchor));
  return levels;
}

}  // namespace strata
