// The distances among some items, a row at a time, whether they are computed from points or were given.
#pragma once

#include <memory>
#include <span>

#include "strata/core/partition.hpp"
#include "strata/metric/space.hpp"

namespace strata {

class Distances {
 public:
  Distances() = default;
  virtual ~Distances() = default;
  Distances(const Distances&) = delete;
  Distances& operator=(const Distances&) = delete;

  [[nodiscard]] virtual std::size_t size() const = 0;

  /// The distances from one item to the first `row.size()`. Long rows are shared among the threads.
  virtual void fill_row(Node from, std::span<double> row, const Context& context) const = 0;

  /// The same from several items, on the calling thread, each into a row of `length` cells.
  virtual void fill_rows(std::span<const Node> from, std::size_t length, std::span<double> rows) const;

  /// The distances among `items`, which are numbered from 0 in that order.
  [[nodiscard]] virtual std::unique_ptr<Distances> among(std::span<const Node> items) const = 0;
};

/// The items that a row has distances to.
enum class RowExtent : std::uint8_t { all, earlier };

/// `for_each_row` visits the rows of each run of so many in order, on one thread.
inline constexpr std::size_t rows_per_task = 64;

/// Calls `visit(i, row)` with the distances from `items[i]`, which must rise; or from item i, if none are
/// named. It is parallel, and several times as fast as `fill_row` where the points do not fit in the cache.
void for_each_row(const Distances& distances, std::span<const Node> items, RowExtent extent,
                  const Context& context,
                  const std::function<void(std::size_t, std::span<const double>)>& visit);

/// Holds a copy of the points, and no distance.
std::unique_ptr<Distances> point_distances(const Space& space);

/// Computes every distance now, and holds them in 4 n^2 bytes.
std::unique_ptr<Distances> stored_distances(const Distances& distances, const Context& context);

/// The matrix must be symmetric, with cells from 0 to `largest_coordinate`.
std::unique_ptr<Distances> matrix_distances(Matrix<double> matrix);

}  // namespace strata
