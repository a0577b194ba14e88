// How well two sets of overlapping communities agree. Weights are ignored.
//
// McDaid, Greene and Hurley, "Normalized mutual information to evaluate overlapping community finding
// algorithms", 2011. Collins and Dent, "Omega: a general formulation of the Rand index of cluster recovery
// suitable for non-disjoint solutions", 1988.
#pragma once

#include "strata/core/context.hpp"
#include "strata/core/cover.hpp"

namespace strata {

struct CoverAgreement {
  std::size_t items = 0;  ///< Those in a community of both covers; only they count.
  double nmi = 0;         ///< Over the greater of the two entropies.
  double first_f1 = 0;    ///< The mean, over the first cover's communities, of the F1 of the best match.
  double second_f1 = 0;
  double omega = 0;  ///< How far beyond chance pairs of items share as many communities in both.

  [[nodiscard]] double f1() const { return (first_f1 + second_f1) / 2; }
};

/// Equal covers score 1 on all. Items with the same communities are taken together, so the omega index costs
/// the sum over the communities of the square of their kinds of item. Beyond `most_steps` of that it is
/// estimated from an even sample of the kinds, with a note.
CoverAgreement cover_agreement(const Cover& first, const Cover& second, const Context& context,
                               double most_steps = 4e9);

}  // namespace strata
