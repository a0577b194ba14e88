// A trait is telling by the G-test on its table of two by two: inside or outside, with it or without.
#include <algorithm>
#include <cmath>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "graph/link_table.hpp"
#include "strata/score/describe.hpp"

namespace strata {
namespace {

// The nats that it takes to say which `some` of `all` nodes have a trait.
double choice_entropy(double some, double all) {
  const auto term = [&](double count) { return count > 0 ? count * std::log(all / count) : 0; };
  return term(some) + term(all - some);
}

}  // namespace

std::vector<std::vector<TellingTrait>> telling_traits(const Traits& traits, const Partition& clusters,
                                                      std::size_t most, const Context& context) {
  const SparseRows& rows = traits.held.rows;
  validate(traits.held);
  require_partition(clusters, rows.rows(), "clusters");
  require_size(traits.names.size(), traits.held.count, "Traits::names", "trait");
  require_size(traits.attributes.size(), traits.held.count, "Traits::attributes", "trait");
  std::vector<double> holders(traits.held.count, 0);
  for (const Node trait : rows.targets) ++holders[trait];
  // Odds of twenty to one, for all the traits that could have been telling.
  const double least_nats =
      3 + std::log1p(std::ranges::count_if(holders, [](double count) { return count > 1; }));
  const double nodes = rows.rows();

  const Grouping grouping(clusters);
  std::vector<std::vector<TellingTrait>> telling(clusters.count);
  parallel_ranges(context, clusters.count, clusters.count / 64 + 1, [&](Label begin, Label end) {
    LinkTable counts;
    for (Label cluster = begin; cluster < end; ++cluster) {
      const auto members = grouping.members(cluster);
      std::size_t held = 0;
      for (const Node member : members) held += rows.degree(member);
      counts.prepare(std::min(held, holders.size()));
      for (const Node member : members) {
        for (const Node trait : rows.neighbours(member)) counts.add(trait, 1);
      }
      const auto size = static_cast<double>(members.size());
      std::vector<TellingTrait>& own = telling[cluster];
      counts.drain([&](Node trait, double inside) {
        const double outside = holders[trait] - inside;
        if (inside < 2 || inside * (nodes - size) <= outside * size) return;
        const double nats = choice_entropy(holders[trait], nodes) - choice_entropy(inside, size) -
                            choice_entropy(outside, nodes - size);
        if (nats > least_nats)
          own.push_back(
              {trait, static_cast<std::uint64_t>(inside), inside / size, outside / (nodes - size), nats});
      });
      std::ranges::sort(own, {}, [](const TellingTrait& one) { return std::pair(-one.nats, one.trait); });
      own.resize(std::min(own.size(), most));
    }
  });
  return telling;
}

std::vector<TellingTrait> label_traits(const Traits& traits, std::span<const TellingTrait> telling) {
  constexpr std::size_t most_traits = 3;
  constexpr double least_share = 0.25;
  for (const TellingTrait& best : telling) {
    std::vector<TellingTrait> chosen;
    double share = 0;
    for (const TellingTrait& one : telling) {
      if (traits.attributes.at(one.trait) != traits.attributes.at(best.trait) ||
          chosen.size() == most_traits || (!chosen.empty() && 3 * one.nats < chosen.front().nats))
        continue;
      chosen.push_back(one);
      share += one.share;
    }
    if (share >= least_share) return chosen;
  }
  return {};
}

std::string label_text(const Traits& traits, std::span<const TellingTrait> chosen) {
  std::string text;
  for (const TellingTrait& one : chosen)
    text.append(text.empty() ? "" : ", ").append(traits.names.at(one.trait));
  return text;
}

}  // namespace strata
