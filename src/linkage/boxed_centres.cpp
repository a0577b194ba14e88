// Ward, centroid and median linkage in few dimensions. The centres lie in a k-d tree, whose boxes follow each
// merge. It is built again whenever half of them have gone.
#include <algorithm>
#include <memory>
#include <utility>

#include "linkage/agglomerate.hpp"
#include "linkage/methods.hpp"
#include "metric/box_tree.hpp"

namespace strata {
namespace {

class BoxedCentres final : public OpenClusters {
 public:
  BoxedCentres(const Matrix<double>& points, Linkage method, const Context& context)
      : method_(method),
        context_(context),
        centres_(points),
        sizes_(points.rows(), 1),
        cluster_at_(Partition::singletons(static_cast<Label>(points.rows())).labels),
        slot_of_(points.rows()),
        open_(points.rows()) {
    // Means of points far from the origin would lose the digits in which they differ.
    for (std::size_t row = 0; row < points.rows(); ++row)
      std::ranges::transform(points.row(row), points.row(0), centres_.row(row).begin(), std::minus{});
    rebuild();
  }

  [[nodiscard]] bool searches_quickly() const override { return true; }

  NearCluster nearest(Node cluster) override {
    const Node own = slot_of_[cluster];
    const auto centre = centres_.row(own);
    const auto cost = [&](double squared, double size) {
      return method_ == Linkage::ward ? squared / (0.5 / sizes_[own] + 0.5 / size) : squared;
    };
    NearCluster best;
    const auto scan = [&](std::size_t leaf) {
      for (std::size_t slot = tree_->ranges[leaf].begin; slot < tree_->ranges[leaf].end; ++slot) {
        if (slot == own || sizes_[slot] == 0) continue;
        const double distance =
            cost(distance_between(Norm::squared_l2, centre, centres_.row(slot)), sizes_[slot]);
        if (distance < best.distance) best = {cluster_at_[slot], distance};
      }
    };
    tree_->search(
        [&](std::size_t vertex) {
          return cost(tree_->gap(Norm::squared_l2, centre, vertex), least_sizes_[vertex]);
        },
        best.distance, scan);
    return best;
  }

  void merge(Node kept, Node gone, double /*distance*/) override {
    // The larger one's slot stays in use, because its centre moves less.
    Node slot = slot_of_[kept];
    Node freed = slot_of_[gone];
    if (sizes_[slot] < sizes_[freed]) std::swap(slot, freed);
    sizes_[slot] += sizes_[freed];
    const double share = method_ == Linkage::median ? 0.5 : sizes_[freed] / sizes_[slot];
    for (std::size_t c = 0; c < centres_.columns(); ++c)
      centres_(slot, c) += share * (centres_(freed, c) - centres_(slot, c));
    sizes_[freed] = 0;
    cluster_at_[slot] = kept;
    slot_of_[kept] = slot;
    if (2 * --open_ <= sizes_.size()) {
      rebuild();
      return;
    }
    for (const Node changed : {slot, freed}) {
      for (std::size_t vertex = leaf_of_[changed]; vertex > 0; vertex /= 2) refit(vertex);
    }
  }

 private:
  // The slots come to be in the tree's order.
  void rebuild() {
    std::vector<Node> slots;
    for (Node slot = 0; slot < sizes_.size(); ++slot) {
      if (sizes_[slot] > 0) slots.push_back(slot);
    }
    centres_ = centres_.select_rows(slots);
    tree_ = std::make_unique<BoxTree>(centres_, 8, context_);
    centres_ = centres_.select_rows(tree_->order);
    const std::vector<double> sizes = std::exchange(sizes_, {});
    const std::vector<Node> clusters = std::exchange(cluster_at_, {});
    for (const Node row : tree_->order) {
      slot_of_[clusters[slots[row]]] = static_cast<Node>(sizes_.size());
      sizes_.push_back(sizes[slots[row]]);
      cluster_at_.push_back(clusters[slots[row]]);
    }
    leaf_of_.clear();
    for (std::size_t leaf = tree_->leaves(); leaf < tree_->ranges.size(); ++leaf)
      leaf_of_.resize(tree_->ranges[leaf].end, static_cast<Node>(leaf));
    least_sizes_.resize(tree_->ranges.size());
    for (std::size_t vertex = tree_->ranges.size(); vertex-- > 1;) refit(vertex);
  }

  void refit(std::size_t vertex) {
    if (vertex < tree_->leaves()) {
      tree_->fit_to_children(vertex);
      least_sizes_[vertex] = std::min(least_sizes_[2 * vertex], least_sizes_[2 * vertex + 1]);
      return;
    }
    in_use_.clear();
    least_sizes_[vertex] = static_cast<double>(slot_of_.size());
    for (auto slot = static_cast<Node>(tree_->ranges[vertex].begin); slot < tree_->ranges[vertex].end;
         ++slot) {
      if (sizes_[slot] == 0) continue;
      in_use_.push_back(slot);
      least_sizes_[vertex] = std::min(least_sizes_[vertex], sizes_[slot]);
    }
    tree_->fit_leaf(vertex, centres_, in_use_);
  }

  Linkage method_;
  const Context& context_;
  Matrix<double> centres_;     // These three are by slot.
  std::vector<double> sizes_;  // 0 once a slot is free.
  std::vector<Node> cluster_at_;
  std::vector<Node> slot_of_;
  std::size_t open_;
  std::unique_ptr<BoxTree> tree_;
  std::vector<Node> leaf_of_;
  std::vector<double> least_sizes_;  // Under each vertex.
  std::vector<Node> in_use_;
};

}  // namespace

std::vector<Join> link_by_boxed_centres(const Space& space, Linkage method, const Context& context) {
  BoxedCentres centres(space.points, method, context);
  return agglomerate(centres, *point_distances(space), method, context);
}

}  // namespace strata
