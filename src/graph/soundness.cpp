#include "strata/graph/soundness.hpp"

#include <algorithm>
#include <bit>

#include "strata/core/parallel.hpp"

namespace strata {
namespace {

constexpr std::uint64_t scrambled(std::uint64_t x) {
  x = (x + 1) * 0x9e3779b97f4a7c15;
  return (x ^ (x >> 31)) | 1;
}

// Sums over the arcs that do not depend on their order.
struct Survey {
  std::atomic<std::uint64_t> forward = 0;
  std::atomic<std::uint64_t> backward = 0;  // What `forward` would be were every arc reversed.
  std::atomic<bool> bad_target = false;
  std::atomic<bool> bad_weight = false;

  void add(const SparseRows& rows, Node begin, Node end) {
    constexpr double heaviest = 1e120;
    std::uint64_t there = 0;
    std::uint64_t back = 0;
    for (Node node = begin; node < end; ++node) {
      std::uint64_t plain = 0;
      std::uint64_t hashed = 0;
      std::uint64_t least = 0;
      bool sound = true;
      rows.for_each_arc(node, [&](Node target, double weight) {
        const std::uint64_t factor = scrambled(std::bit_cast<std::uint64_t>(weight));
        plain += factor * target;
        hashed += factor * scrambled(target);
        sound = sound && target >= least && target != node;
        least = target + std::uint64_t{1};
      });
      if (!sound || least > rows.rows()) bad_target = true;
      there += node * hashed;
      back += scrambled(node) * plain;
    }
    forward += there;
    backward += back;
    if (rows.weights.empty()) return;
    if (!std::all_of(rows.weights.begin() + rows.offsets[begin], rows.weights.begin() + rows.offsets[end],
                     [](double weight) { return weight > 0 && weight <= heaviest; }))
      bad_weight = true;
  }
};

}  // namespace

std::optional<std::string_view> find_fault(const Graph& graph, const Context& context) {
  std::array<Survey, 2> surveys;
  const std::size_t sides = graph.directed() ? 2 : 1;
  Progress progress(context, "checking", sides * graph.order());
  for (std::size_t side = 0; side < sides; ++side) {
    const SparseRows& rows = side == 0 ? graph.out() : graph.in();
    if (rows.offsets[0] != 0 || rows.offsets[rows.rows()] != rows.targets.size() ||
        !std::ranges::is_sorted(rows.offsets))
      return "the rows do not follow one another";
    parallel_ranges(context, rows.rows(), nodes_per_task, [&](Node begin, Node end) {
      surveys[side].add(rows, begin, end);
      progress.advance(end - begin);
    });
    if (surveys[side].bad_target) return "a neighbour is out of range or out of order";
    if (surveys[side].bad_weight) return "a weight is out of range";
  }
  if (surveys[0].forward != surveys[sides - 1].backward) return "an edge is listed at only one of its ends";
  return std::nullopt;
}

}  // namespace strata
