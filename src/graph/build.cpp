// A counting sort by source, then a sort and a merge within each row. Each thread owns a range of rows and
// reads every edge, so there are no atomics, and input that came sorted stays sorted.
#include "strata/graph/build.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "strata/core/parallel.hpp"

namespace strata {
namespace {

constexpr std::size_t rows_per_task = 2048;
constexpr int most_owners = 8;  // Past this, reading every edge once an owner costs more than it saves.

struct Arcs {
  bool forward;
  bool reverse;
};

// Calls `visit(row, target, weight)` on every arc, from the thread that owns its row. A reversed arc carries
// a negative weight until its row is merged.
template <class Visit>
void visit_by_owner(Node order, std::span<const EdgeBatch> batches, Arcs arcs, const Context& context,
                    Visit visit) {
  const std::size_t owners = std::clamp(context.threads, 1, most_owners);
  parallel_ranges(context, order, ceil_div(order, owners) + 1, [&](std::size_t begin, std::size_t end) {
    const auto owns = [=](Node node) { return node - begin < end - begin; };
    for (const EdgeBatch& batch : batches) {
      context.check_cancelled();
      for (std::size_t i = 0; i < batch.edges.size(); ++i) {
        const auto [source, target] = batch.edges[i];
        if (source == target) continue;
        const double weight = batch.weights.empty() ? 1 : batch.weights[i];
        if (arcs.forward && owns(source)) visit(source, target, weight);
        if (arcs.reverse && owns(target)) visit(target, source, -weight);
      }
    }
  });
}

std::size_t merge_row(std::span<Node> targets) {
  if (!std::ranges::is_sorted(targets)) std::ranges::sort(targets);
  return targets.size() - std::ranges::unique(targets).size();
}

std::size_t merge_weighted_row(std::span<Node> targets, std::span<double> weights) {
  std::vector<std::tuple<Node, double, bool>> arcs;
  arcs.reserve(targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i)
    arcs.emplace_back(targets[i], std::abs(weights[i]), weights[i] < 0);
  std::ranges::sort(arcs);  // By weight too, so that sums do not depend on the order of the lines.

  std::size_t kept = 0;
  for (std::size_t first = 0, end = 0; first < arcs.size(); first = end) {
    const auto [target, weight, reversed] = arcs[first];
    double sum = 0;
    for (; end < arcs.size() && std::get<0>(arcs[end]) == target; ++end) sum += std::get<1>(arcs[end]);
    const bool mirrored = end - first == 2 && arcs[first + 1] == std::tuple(target, weight, !reversed);
    targets[kept] = target;
    weights[kept++] = mirrored ? weight : sum;
  }
  return kept;
}

SparseRows merge_rows(SparseRows rows, const Context& context) {
  const bool weighted = !rows.weights.empty();
  SparseRows merged{.offsets = Buffer<ArcIndex>(rows.offsets.size(), 0)};
  parallel_ranges(context, rows.rows(), rows_per_task, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) {
      const auto targets = std::span(rows.targets).subspan(rows.offsets[node], rows.degree(node));
      merged.offsets[node + 1] =
          weighted ? merge_weighted_row(targets,
                                        std::span(rows.weights).subspan(rows.offsets[node], targets.size()))
                   : merge_row(targets);
    }
  });
  std::partial_sum(merged.offsets.begin(), merged.offsets.end(), merged.offsets.begin());
  if (merged.offsets.back() == rows.offsets.back()) return rows;

  merged.targets.resize(merged.offsets.back());
  merged.weights.resize(weighted ? merged.offsets.back() : 0);
  parallel_ranges(context, rows.rows(), rows_per_task, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) {
      const ArcIndex from = rows.offsets[node];
      const ArcIndex to = merged.offsets[node];
      std::copy_n(rows.targets.data() + from, merged.degree(node), merged.targets.data() + to);
      if (weighted) std::copy_n(rows.weights.data() + from, merged.degree(node), merged.weights.data() + to);
    }
  });
  return merged;
}

SparseRows build_rows(Node order, std::span<const EdgeBatch> batches, Arcs arcs, const Context& context) {
  const bool weighted =
      std::ranges::any_of(batches, [](const EdgeBatch& batch) { return !batch.weights.empty(); });
  SparseRows rows{.offsets = Buffer<ArcIndex>(order + std::size_t{1}, 0)};
  visit_by_owner(order, batches, arcs, context, [&](Node row, Node, double) { ++rows.offsets[row + 1]; });
  std::partial_sum(rows.offsets.begin(), rows.offsets.end(), rows.offsets.begin());

  rows.targets.resize(rows.offsets.back());
  rows.weights.resize(weighted ? rows.offsets.back() : 0);
  Buffer<ArcIndex> next = rows.offsets;
  visit_by_owner(order, batches, arcs, context, [&](Node row, Node target, double weight) {
    const ArcIndex arc = next[row]++;
    rows.targets[arc] = target;
    if (weighted) rows.weights[arc] = weight;
  });
  return merge_rows(std::move(rows), context);
}

}  // namespace

Graph build_graph(Node order, std::span<const EdgeBatch> batches, Direction direction,
                  const Context& context) {
  if (direction == Direction::undirected) {
    return Graph(build_rows(order, batches, {.forward = true, .reverse = true}, context));
  }
  return {build_rows(order, batches, {.forward = true, .reverse = false}, context),
          build_rows(order, batches, {.forward = false, .reverse = true}, context)};
}

}  // namespace strata
