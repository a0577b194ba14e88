// Ward, centroid and median linkage without a matrix: a cluster is its centre and its size.
#include <numeric>

#include "core/parallel.hpp"
#include "linkage/agglomerate.hpp"
#include "linkage/methods.hpp"
#include "metric/double_tiles.hpp"

namespace strata {
namespace {

class Centres final : public OpenClusters {
 public:
  Centres(const Matrix<double>& points, Linkage method, const Context& context)
      : method_(method),
        context_(context),
        centres_(points.rows(), points.columns()),
        cluster_at_(points.rows()),
        sizes_(points.rows(), 1),
        half_inverse_sizes_(points.rows(), 0.5),
        row_(points.rows()),
        centre_(points.columns()),
        other_centre_(points.columns()) {
    std::iota(cluster_at_.begin(), cluster_at_.end(), 0);
    slot_of_ = cluster_at_;
    // Means of points far from the origin would lose the digits in which they differ.
    for (std::size_t row = 0; row < points.rows(); ++row) {
      std::ranges::transform(points.row(row), points.row(0), centre_.begin(), std::minus{});
      centres_.set(row, centre_);
    }
  }

  NearCluster nearest(Node cluster) override {
    const std::size_t own = slot_of_[cluster];
    const auto row = std::span(row_).first(centres_.size());
    centres_.get(own, centre_);
    parallel_ranges(
        context_, row.size(), centres_.points_per_task(), [&](std::size_t begin, std::size_t end) {
          const auto part = row.subspan(begin, end - begin);
          measure(centres_, Norm::squared_l2, centre_, begin, part);
          if (method_ == Linkage::ward)
            divide_by_sums(part, half_inverse_sizes_[own], std::span(half_inverse_sizes_).subspan(begin));
        });
    row[own] = std::numeric_limits<double>::infinity();
    const std::size_t slot = position_of_least(row);
    return {cluster_at_[slot], row[slot]};
  }

  void merge(Node kept, Node gone, double /*distance*/) override {
    const Node slot = slot_of_[kept];
    const Node freed = slot_of_[gone];
    sizes_[kept] += sizes_[gone];
    half_inverse_sizes_[slot] = 0.5 / sizes_[kept];
    const double share = method_ == Linkage::median ? 0.5 : sizes_[gone] / sizes_[kept];
    centres_.get(slot, centre_);
    centres_.get(freed, other_centre_);
    for (std::size_t c = 0; c < centre_.size(); ++c) centre_[c] += share * (other_centre_[c] - centre_[c]);
    centres_.set(slot, centre_);

    centres_.remove(freed);
    half_inverse_sizes_[freed] = half_inverse_sizes_[centres_.size()];
    cluster_at_[freed] = cluster_at_[centres_.size()];
    slot_of_[cluster_at_[freed]] = freed;
  }

 private:
  Linkage method_;
  const Context& context_;
  DoubleTiles centres_;  // Of the open clusters, with no gaps.
  std::vector<Node> cluster_at_;
  std::vector<Node> slot_of_;
  std::vector<double> sizes_;               // By cluster.
  std::vector<double> half_inverse_sizes_;  // By slot. Ward divides by the sum of two.
  std::vector<double> row_;
  std::vector<double> centre_;
  std::vector<double> other_centre_;
};

}  // namespace

std::vector<Join> link_by_centres(const Space& space, Linkage method, const Context& context) {
  Centres centres(space.points, method, context);
  return agglomerate(centres, *point_distances(space), method, context);
}

}  // namespace strata
