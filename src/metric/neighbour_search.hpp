// The two searches for neighbours, and what they share.
#pragma once

#include <algorithm>

#include "core/parallel.hpp"
#include "metric/box_tree.hpp"

namespace strata {

/// Puts a neighbour in its place in a sorted row, unless it is there already or is too far. Says whether it
/// did.
inline bool offer_neighbour(std::span<Neighbour> row, const Neighbour& offered) {
  if (!(offered < row.back())) return false;
  const auto place = std::ranges::lower_bound(row, offered);
  if (*place == offered) return false;
  std::move_backward(place, row.end() - 1, row.end());
  *place = offered;
  return true;
}

/// Both improve rows that begin infinitely far. They take squares for `Norm::l2`, and so never get that.
void search_kd_tree(const Matrix<double>& points, Norm norm, Matrix<Neighbour>& nearest,
                    const Context& context);
void descend_neighbours(const Matrix<double>& points, Norm norm, Seed seed, Matrix<Neighbour>& nearest,
                        const Context& context);

}  // namespace strata
