#include "strata/community/refine.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/dense.hpp"
#include "core/tally.hpp"
#include "strata/core/parallel.hpp"

namespace strata {
namespace {

// Cell (t, r) is the log of the chance that an arc of block r ends in block t. A tenth of an edge in every
// cell keeps one stray edge from ruling a block out.
Matrix<double> log_rates(const Matrix<double>& weights, double edge) {
  const std::size_t k = weights.rows();
  const double prior = edge / 10;
  Matrix<double> rates(k, k);
  for (std::size_t r = 0; r < k; ++r) {
    const auto row = weights.row(r);
    const double total = std::accumulate(row.begin(), row.end(), prior * static_cast<double>(k));
    for (std::size_t t = 0; t < k; ++t) rates(t, r) = std::log((std::max(0.0, row[t]) + prior) / total);
  }
  return rates;
}

class Sweeper {
 public:
  Sweeper(const Graph& graph, Partition& blocks)
      : graph_(graph), blocks_(blocks), edge_(mean_weight(graph)), weights_(block_weights(graph, blocks)) {}

  // Nodes decide a batch at a time, in parallel, from the labels as they stood before the batch. If all
  // decided at once, neighbours would swap blocks for ever.
  std::size_t sweep(const Context& context) {
    constexpr std::size_t batches = 64;
    constexpr std::size_t nodes_per_task = 256;
    out_rates_ = log_rates(weights_, edge_);
    if (graph_.directed()) in_rates_ = log_rates(transposed(weights_), edge_);
    sizes_ = blocks_.sizes();

    std::size_t moves = 0;
    const std::size_t batch = ceil_div(graph_.order(), batches);
    std::vector<Label> choices(batch);
    for (std::size_t first = 0; first < graph_.order(); first += batch) {
      const std::size_t count = std::min(batch, graph_.order() - first);
      parallel_ranges(context, count, nodes_per_task, [&](std::size_t begin, std::size_t end) {
        Tally neighbours(blocks_.count);
        std::vector<double> scores(blocks_.count);
        for (std::size_t i = begin; i < end; ++i)
          choices[i] = likeliest(static_cast<Node>(first + i), neighbours, scores);
      });
      for (std::size_t i = 0; i < count; ++i) moves += move(static_cast<Node>(first + i), choices[i]) ? 1 : 0;
    }
    return moves;
  }

 private:
  Label likeliest(Node node, Tally& neighbours, std::vector<double>& scores) const {
    std::ranges::fill(scores, 0.0);
    const auto add_arcs = [&](const SparseRows& rows, const Matrix<double>& rates) {
      rows.for_each_arc(node,
                        [&](Node other, double weight) { neighbours.add(blocks_.labels[other], weight); });
      for (const Label block : neighbours.touched()) {
        const double weight = neighbours[block];
        for (std::size_t r = 0; r < scores.size(); ++r) scores[r] += weight * rates(block, r);
      }
      neighbours.clear();
    };
    add_arcs(graph_.out(), out_rates_);
    if (graph_.directed()) add_arcs(graph_.in(), in_rates_);

    Label best = blocks_.labels[node];
    for (Label r = 0; r < scores.size(); ++r) {
      if (scores[r] > scores[best] && sizes_[r] > 0) best = r;
    }
    return best;
  }

  // The last node of a block stays, so that a number of blocks that the user fixed is kept.
  bool move(Node node, Label to) {
    const Label from = blocks_.labels[node];
    if (from == to || sizes_[from] == 1) return false;
    graph_.out().for_each_arc(node, [&](Node other, double weight) {
      weights_(from, blocks_.labels[other]) -= weight;
      weights_(to, blocks_.labels[other]) += weight;
    });
    graph_.in().for_each_arc(node, [&](Node other, double weight) {
      weights_(blocks_.labels[other], from) -= weight;
      weights_(blocks_.labels[other], to) += weight;
    });
    --sizes_[from];
    ++sizes_[to];
    blocks_.labels[node] = to;
    return true;
  }

  const Graph& graph_;
  Partition& blocks_;
  double edge_;
  Matrix<double> weights_;
  Matrix<double> out_rates_;
  Matrix<double> in_rates_;
  std::vector<std::size_t> sizes_;
};

}  // namespace

Matrix<double> block_weights(const Graph& graph, const Partition& blocks) {
  Matrix<double> weights(blocks.count, blocks.count);
  for (Node node = 0; node < graph.order(); ++node) {
    const auto row = weights.row(blocks.labels[node]);
    graph.out().for_each_arc(node, [&](Node other, double weight) { row[blocks.labels[other]] += weight; });
  }
  return weights;
}

Partition refine_blocks(const Graph& graph, Partition blocks, std::size_t sweeps, const Context& context) {
  if (sweeps > 0 && blocks.count > 1) {
    Sweeper sweeper(graph, blocks);
    for (std::size_t sweep = 0; sweep < sweeps && sweeper.sweep(context) > 0;) ++sweep;
  }
  return ordered_by_size(std::move(blocks));
}

}  // namespace strata
