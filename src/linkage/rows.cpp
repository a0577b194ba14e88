// Linkage by the Lance-Williams updates, without ever walking down a column of the matrix.
//
// A merge changes two cells in every row, and would miss the cache at each. So it is only logged, and a row
// catches up with the log when it is next searched; its own cells are all that this takes. A leaf has no row
// until then, so at most half of the square is ever held, and on most data far less.
#include <algorithm>
#include <deque>
#include <utility>

#include "linkage/agglomerate.hpp"
#include "linkage/methods.hpp"
#include "metric/double_tiles.hpp"

namespace strata {
namespace {

// A leaf that was searched is mostly merged soon after, so the rows of the latest are kept.
constexpr std::size_t kept_leaf_rows = 32;

std::size_t most_rows(std::size_t items) {
  return std::min(items, items / 2 + kept_leaf_rows);
}

struct Step {
  Node kept;
  Node gone;
  double share;  // Of `gone` in the merged cluster.
  double size;
  double distance;
};

// The distance from a merged cluster to one of `size` points, which was `x` from the kept half and `y` from
// the other.
template <Linkage Method>
double updated(const Step& step, double x, double y, double size) {
  if constexpr (Method == Linkage::single) return std::min(x, y);
  if constexpr (Method == Linkage::complete) return std::max(x, y);
  const double mean = x + step.share * (y - x);
  if constexpr (Method == Linkage::ward)
    return (step.size * mean + size * (x + y - step.distance)) / (step.size + size);
  if constexpr (can_invert(Method)) return mean - step.share * (1 - step.share) * step.distance;
  return mean;
}

template <Linkage Method>
class Rows final : public OpenClusters {
 public:
  Rows(const Distances& distances, std::vector<double> sizes, const Context& context)
      : distances_(distances), context_(context), sizes_(std::move(sizes)), rows_(sizes_.size()) {}

  NearCluster nearest(Node cluster) override {
    const std::span<const double> row = current_row(cluster);
    const std::size_t position = position_of_least(row);
    return {static_cast<Node>(position), row[position]};
  }

  void merge(Node kept, Node gone, double distance) override {
    const std::span<double> row = current_row(kept);
    std::erase(leaves_with_rows_, kept);
    const std::span<const double> other = current_row(gone);
    std::erase(leaves_with_rows_, gone);

    const double size = sizes_[kept] + sizes_[gone];
    const bool halves = Method == Linkage::weighted || Method == Linkage::median;
    const Step step{kept, gone, halves ? 0.5 : sizes_[gone] / size, size, distance};
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = updated<Method>(step, row[i], other[i], sizes_[i]);
    row[kept] = row[gone] = none;
    sizes_[kept] = size;
    log_.push_back(step);
    rows_[kept].steps_seen = log_.size();
    release(gone);
  }

 private:
  // Marks a row's own cluster and those that are gone. It survives every update, and no search finds it.
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  struct Row {
    std::span<double> cells;
    std::size_t steps_seen = 0;
  };

  std::span<double> current_row(Node cluster) {
    if (rows_[cluster].cells.empty()) fill_leaf_row(cluster);
    const std::span<double> row = rows_[cluster].cells;
    const double size = sizes_[cluster];
    for (const Step& step : std::span(log_).subspan(std::exchange(rows_[cluster].steps_seen, log_.size()))) {
      row[step.kept] = updated<Method>(step, row[step.kept], row[step.gone], size);
      row[step.gone] = none;
    }
    return row;
  }

  void fill_leaf_row(Node leaf) {
    if (leaves_with_rows_.size() + 1 == kept_leaf_rows) {
      release(leaves_with_rows_.front());
      leaves_with_rows_.pop_front();
    }
    leaves_with_rows_.push_back(leaf);
    if (spare_.empty()) add_spare_rows();
    const std::span<double> row = rows_[leaf].cells = spare_.back();
    spare_.pop_back();
    distances_.fill_row(leaf, row, context_);
    if constexpr (uses_centres(Method)) {
      for (double& distance : row) distance *= distance;
    }
    row[leaf] = none;
  }

  void add_spare_rows() {
    constexpr std::size_t cells_at_once = 2 << 20;
    const std::size_t width = sizes_.size();
    const std::size_t count = std::min(cells_at_once / width + 1, most_rows(width));
    const std::span<double> cells = blocks_.emplace_back(context_.buffer<double>(count * width));
    for (std::size_t i = count; i-- > 0;) spare_.push_back(cells.subspan(i * width, width));
  }

  void release(Node cluster) { spare_.push_back(std::exchange(rows_[cluster], {}).cells); }

  const Distances& distances_;
  const Context& context_;
  std::vector<double> sizes_;
  std::vector<Row> rows_;
  std::deque<Buffer<double>> blocks_;  // Of rows. Those beyond the budget lie on disk.
  std::vector<std::span<double>> spare_;
  std::deque<Node> leaves_with_rows_;
  std::vector<Step> log_;
};

template <Linkage Method>
std::vector<Join> link(const Distances& distances, std::vector<double> sizes, const Context& context) {
  Rows<Method> rows(distances, std::move(sizes), context);
  return agglomerate(rows, distances, Method, context);
}

}  // namespace

double memory_for_rows(std::size_t items) {
  return 8.0 * static_cast<double>(most_rows(items)) * static_cast<double>(items);
}

std::vector<Join> link_by_rows(const Distances& distances, std::vector<double> sizes, Linkage method,
                               const Context& context) {
  constexpr std::array methods{link<Linkage::average>,  link<Linkage::single>, link<Linkage::complete>,
                               link<Linkage::weighted>, link<Linkage::ward>,   link<Linkage::centroid>,
                               link<Linkage::median>};
  return methods.at(static_cast<std::size_t>(method))(distances, std::move(sizes), context);
}

}  // namespace strata
