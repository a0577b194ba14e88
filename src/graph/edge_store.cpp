// A bucket sort. Arcs are scattered into buckets of consecutive rows, in the array where they will stay. Each
// bucket is then put in order on its own, within the cache. Both steps write in streams, so they work on disk
// as in memory, and input that came sorted stays sorted.
#include "graph/edge_store.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <utility>

#include <hwy/contrib/sort/vqsort.h>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/spill.hpp"
#include "strata/core/matrix.hpp"

namespace strata {
namespace {

struct Arcs {
  bool forward;
  bool reverse;
};

template <class Visit>
void for_each_arc(const EdgeStore::Slab& slab, Arcs arcs, Visit visit) {
  const bool weighted = !slab.weights.empty();
  for (std::size_t i = 0; i < slab.edges.size(); ++i) {
    const auto [source, target] = slab.edges[i];
    if (source == target) continue;
    const double weight = weighted ? slab.weights[i] : 1;
    if (arcs.forward) visit(source, target, weight);
    if (arcs.reverse) visit(target, source, weight);
  }
}

std::size_t merge_row(std::span<Node> targets, const hwy::Sorter& vector_sort) {
  if (std::ranges::adjacent_find(targets, std::greater_equal{}) == targets.end()) return targets.size();
  // For a long row, Highway asks the kernel for a seed. Such a row is often sorted, or two sorted runs.
  const auto second = targets.size() > 128 ? std::ranges::is_sorted_until(targets) : targets.begin();
  if (second != targets.begin() && std::is_sorted(second, targets.end())) {
    std::ranges::inplace_merge(targets, second);
  } else if (targets.size() < 12) {
    std::ranges::sort(targets);
  } else {
    vector_sort(targets.data(), targets.size(), hwy::SortAscending());
  }
  return targets.size() - std::ranges::unique(targets).size();
}

std::size_t merge_weighted_row(std::span<Node> targets, std::span<double> weights) {
  std::vector<std::pair<Node, double>> arcs;
  arcs.reserve(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) arcs.emplace_back(targets[i], weights[i]);
  std::ranges::sort(arcs);  // By weight too, so that sums do not depend on the order of the lines.

  std::size_t kept = 0;
  for (const auto& [target, weight] : arcs) {
    if (kept > 0 && targets[kept - 1] == target) {
      weights[kept - 1] += weight;
    } else {
      targets[kept] = target;
      weights[kept++] = weight;
    }
  }
  return kept;
}

// Whether the weighted arcs are the same multiset as their reverses. Each side's hashes are summed, so the
// order of the lines does not matter, and unequal sides pass with a chance of 2^-64.
bool is_mirrored(std::span<const EdgeStore::Slab> slabs, const Context& context) {
  if (slabs.empty() || slabs.front().weights.empty()) return false;
  std::atomic<std::uint64_t> balance = 0;
  parallel_for(context, slabs.size(), [&](std::size_t s) {
    std::uint64_t sum = 0;
    for_each_arc(slabs[s], {.forward = true, .reverse = false}, [&](Node source, Node target, double weight) {
      const std::uint64_t pair = std::uint64_t{std::min(source, target)} << 32 | std::max(source, target);
      const std::uint64_t hash = Random::derive(pair, std::bit_cast<std::uint64_t>(weight));
      sum += source < target ? hash : -hash;
    });
    balance += sum;
  });
  return balance == 0;
}

class Buckets {
 public:
  Buckets(Node order, std::span<const EdgeStore::Slab> slabs, Arcs arcs, const Context& context)
      : context_(context),
        order_(order),
        // A few hundred streams are as many as the caches serve well, and a row's place must fit 16 bits.
        shift_(std::clamp(static_cast<int>(std::bit_width(order)) - 8, 6, 16)),
        weighted_(!slabs.empty() && !slabs.front().weights.empty()),
        starts_((order >> shift_) + 2, 0) {
    Matrix<ArcIndex> next(slabs.size(), count());
    parallel_for(context, slabs.size(), [&](std::size_t s) {
      ArcIndex* const counts = next.row(s).data();
      for_each_arc(slabs[s], arcs, [=, shift = shift_](Node row, Node, double) { ++counts[row >> shift]; });
    });
    for (std::size_t bucket = 0; bucket < count(); ++bucket) {
      ArcIndex& end = starts_[bucket + 1] = starts_[bucket];
      for (std::size_t s = 0; s < slabs.size(); ++s) end += std::exchange(next(s, bucket), end);
    }
    targets_ = context.buffer<Node>(starts_.back());
    weights_ = context.buffer<double>(weighted_ ? starts_.back() : 0);
    places_ = context.buffer<std::uint16_t>(starts_.back());
    advise(Access::scattered, targets_, weights_, places_);
    Progress progress(context, "grouping the edges", slabs.size());
    parallel_for(context, slabs.size(), [&](std::size_t s) {
      scatter(slabs[s], arcs, next.row(s));
      progress.advance();
    });
    advise(Access::in_order, targets_, weights_, places_);
  }

  SparseRows finish() {
    Buffer<ArcIndex> offsets = context_.buffer<ArcIndex>(order_ + std::size_t{1});
    offsets[0] = 0;
    Progress progress(context_, "sorting the edges", count());
    parallel_for(context_, count(), [&](std::size_t bucket) {
      sort(bucket,
           std::span(offsets).subspan(first_row(bucket) + 1, first_row(bucket + 1) - first_row(bucket)));
      progress.advance();
    });
    discard(places_);
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    if (offsets.back() < starts_.back()) {
      close_gaps(targets_, offsets);
      if (weighted_) close_gaps(weights_, offsets);
    }
    return {std::move(offsets), std::move(targets_), std::move(weights_)};
  }

 private:
  [[nodiscard]] std::size_t count() const { return starts_.size() - 1; }
  [[nodiscard]] std::size_t first_row(std::size_t bucket) const {
    return std::min<std::size_t>(order_, bucket << shift_);
  }

  void scatter(const EdgeStore::Slab& slab, Arcs arcs, std::span<ArcIndex> next) {
    for_each_arc(slab, arcs, [&, shift = shift_, weighted = weighted_](Node row, Node target, double weight) {
      const ArcIndex arc = next[row >> shift]++;
      targets_[arc] = target;
      places_[arc] = static_cast<std::uint16_t>(row & ((1U << shift) - 1));
      if (weighted) weights_[arc] = weight;
    });
  }

  // Leaves the merged rows at the start of the bucket.
  void sort(std::size_t bucket, std::span<ArcIndex> degrees) {
    const ArcIndex begin = starts_[bucket];
    const ArcIndex end = starts_[bucket + 1];
    std::vector<ArcIndex> row_ends(degrees.size(), 0);
    for (ArcIndex arc = begin; arc < end; ++arc) ++row_ends[places_[arc]];
    std::exclusive_scan(row_ends.begin(), row_ends.end(), row_ends.begin(), ArcIndex{0});
    // Only a bucket of hubs is too large for the memory that buffers leave free.
    const bool modest = 64 * (end - begin) * context_.threads <= context_.memory_budget;
    const Context home = modest ? Context{.spill = nullptr} : context_;
    Buffer<Node> targets = home.buffer<Node>(end - begin);
    Buffer<double> weights = home.buffer<double>(weighted_ ? end - begin : 0);
    advise(Access::scattered, targets, weights);
    for (ArcIndex arc = begin; arc < end; ++arc) {
      const ArcIndex to = row_ends[places_[arc]]++;
      targets[to] = targets_[arc];
      if (weighted_) weights[to] = weights_[arc];
    }

    const hwy::Sorter vector_sort;
    for (std::size_t row = 0, from = 0, to = begin; row < degrees.size(); ++row) {
      const auto own = std::span(targets).subspan(from, row_ends[row] - from);
      degrees[row] = weighted_ ? merge_weighted_row(own, std::span(weights).subspan(from, own.size()))
                               : merge_row(own, vector_sort);
      std::copy_n(own.data(), degrees[row], targets_.data() + to);
      if (weighted_) std::copy_n(weights.data() + from, degrees[row], weights_.data() + to);
      from = row_ends[row];
      to += degrees[row];
    }
  }

  template <class T>
  void close_gaps(Buffer<T>& values, std::span<const ArcIndex> offsets) const {
    Buffer<T> closed = context_.buffer<T>(offsets.back());
    parallel_for(context_, count(), [&](std::size_t bucket) {
      const ArcIndex to = offsets[first_row(bucket)];
      std::copy_n(values.data() + starts_[bucket], offsets[first_row(bucket + 1)] - to, closed.data() + to);
    });
    values = std::move(closed);
  }

  const Context& context_;
  Node order_;
  int shift_;
  bool weighted_;
  std::vector<ArcIndex> starts_;
  Buffer<Node> targets_;
  Buffer<double> weights_;
  Buffer<std::uint16_t> places_;  // Of each arc's row, within its bucket.
};

}  // namespace

// The slabs leave most of the memory to the graph that is made of them.
EdgeStore::EdgeStore(const Context& context)
    : context_(context.silent().reserving(static_cast<double>(context.memory_budget) / 2)) {}

void EdgeStore::append(std::span<const Edge> edges, std::span<const double> weights) {
  if (edges.empty()) return;
  if (slabs_.empty() || slabs_.back().edges.capacity() - slabs_.back().edges.size() < edges.size()) {
    const std::size_t capacity = std::max(edges.size(), std::min<std::size_t>(size_ / 4, 8 << 20));
    Slab& slab = slabs_.emplace_back(Slab{context_.buffer<Edge>(0), context_.buffer<double>(0)});
    slab.edges.reserve(capacity);
    if (!weights.empty()) slab.weights.reserve(capacity);
  }
  Slab& slab = slabs_.back();
  slab.edges.insert(slab.edges.end(), edges.begin(), edges.end());
  slab.weights.insert(slab.weights.end(), weights.begin(), weights.end());
  size_ += edges.size();
}

Graph build_graph(Node order, EdgeStore store, Direction direction, const Context& context,
                  Reverses reverses) {
  const Context building = context.reserving(working_bytes_per_node * order);
  const auto last_rows = [&](Arcs arcs) {
    Buckets buckets(order, store.slabs(), arcs, building);
    store = EdgeStore(context);
    return buckets.finish();
  };
  if (direction == Direction::undirected) {
    const bool has_both_arcs = reverses == Reverses::may_mirror && is_mirrored(store.slabs(), context);
    return Graph::unchecked(last_rows({.forward = true, .reverse = !has_both_arcs}));
  }
  SparseRows out = Buckets(order, store.slabs(), {.forward = true, .reverse = false}, building).finish();
  return Graph::unchecked(std::move(out), last_rows({.forward = false, .reverse = true}));
}

}  // namespace strata
