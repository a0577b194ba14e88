// To be parallel and repeatable, the nodes of a batch choose their moves against labels that are frozen. The
// moves are then made in order, each only if it still gains. The batches depend on the graph and the seed
// alone, and stay within a window of consecutive rows, so the rows may lie on disk.
#include "community/local_moving.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "core/partitions.hpp"
#include "graph/label_passes.hpp"
#include "graph/link_table.hpp"

namespace strata {
namespace {

constexpr Label new_cluster = unassigned;

struct Move {
  Label to;
  double extra_links;  // To the new cluster, less those to the old one.
};

class Schedule {
 public:
  Schedule(const Network& network, Random& random)
      : network_(network), places_(std::min(network.order(), most_window)) {
    constexpr std::uint64_t least_shared_edges = 1 << 15;
    constexpr std::size_t batches = 32;  // So only one in 32 of a node's neighbours is in its batch.
    std::iota(places_.begin(), places_.end(), 0);
    random.shuffle(places_);
    batch_ = network.graph.size() < least_shared_edges ? 1 : ceil_div(places_.size(), batches);
    tables_.resize(std::min(most_tasks, batch_));
  }

  // Calls `choose(node, table)` and then `make(node, move)` on each node that `is_due`.
  template <class IsDue, class Choose, class Make>
  void run(IsDue is_due, Choose choose, Make make, const Context& context) {
    for (std::size_t first = 0; first < network_.order(); first += places_.size()) {
      context.check_cancelled();
      for (std::size_t begin = 0; begin < places_.size(); begin += batch_) {
        nodes_.clear();
        for (std::size_t i = begin; i < std::min(begin + batch_, places_.size()); ++i) {
          const std::size_t node = first + places_[i];
          if (node < network_.order() && is_due(node)) nodes_.push_back(node);
        }
        choose_all(choose, context);
        for (std::size_t i = 0; i < nodes_.size(); ++i) make(nodes_[i], moves_[i]);
      }
    }
  }

 private:
  static constexpr Node most_window = 1 << 16;
  static constexpr std::size_t most_tasks = 32;

  template <class Choose>
  void choose_all(Choose choose, const Context& context) {
    const SparseRows& rows = network_.graph.out();
    moves_.resize(nodes_.size());
    const auto choose_range = [&](std::size_t begin, std::size_t end, LinkTable& table) {
      for (std::size_t i = begin; i < end; ++i) {
        if (i + 8 < end) __builtin_prefetch(&rows.offsets[nodes_[i + 8]]);
        if (i + 4 < end) {
          prefetch_row(rows, nodes_[i + 4]);
          __builtin_prefetch(&network_.volumes[nodes_[i + 4]]);
        }
        const Node node = nodes_[i];
        table.prepare(rows.degree(node) + (network_.graph.directed() ? network_.graph.in().degree(node) : 0));
        moves_[i] = choose(node, table);
      }
    };
    constexpr std::size_t least_task_arcs = 4096;
    constexpr std::size_t arcs_per_visit = 8;  // What it costs to reach a node at all.
    const std::size_t arcs = nodes_.size() * (arcs_per_visit + rows.targets.size() / network_.order());
    const std::size_t tasks =
        std::min({tables_.size(), arcs / least_task_arcs, std::size_t{4} * context.threads});
    if (context.threads == 1 || tasks < 2) {
      choose_range(0, nodes_.size(), tables_.front().table);
      return;
    }
    const std::size_t step = ceil_div(nodes_.size(), tasks);
    parallel_ranges(context, nodes_.size(), step, [&](std::size_t begin, std::size_t end) {
      choose_range(begin, end, tables_[begin / step].table);
    });
  }

  struct alignas(128) OwnLine {  // Threads would fight over a cache line that two tables shared.
    LinkTable table;
  };

  const Network& network_;
  std::vector<Node> places_;  // The order within every window.
  std::size_t batch_;
  std::vector<OwnLine> tables_;
  std::vector<Node> nodes_;
  std::vector<Move> moves_;
};

// Clusters, with what a move needs to know of them.
class Clusters {
 public:
  Clusters(const Network& network, Partition start, double resolution, double toll = 0)
      : network_(network),
        rate_(resolution / network.total),
        toll_(toll),
        labels_(std::move(start.labels)),
        volumes_(network.order()),
        sizes_(network.order(), 0) {
    for (Node node = 0; node < network.order(); ++node) {
      volumes_[labels_[node]] += network.volumes[node];
      ++sizes_[labels_[node]];
    }
  }

  [[nodiscard]] Label label(Node node) const { return labels_[node]; }
  [[nodiscard]] Node size(Label cluster) const { return sizes_[cluster]; }

  // The best of the clusters in `links`, which it empties, and of a new one.
  [[nodiscard]] Move best_move(Node node, LinkTable& links) const {
    const Label own = labels_[node];
    const Volume pull = pull_of(node);
    double own_links = 0;
    Move best{new_cluster, 0};
    double best_score = 0;
    links.drain([&](Label cluster, double weight) {
      if (cluster == own) {
        own_links = weight;
      } else if (const double score = weight - penalty(pull, volumes_[cluster]); score > best_score) {
        best_score = score;
        best = {cluster, weight};
      }
    });
    best.extra_links -= own_links;
    return gain(node, best) > 0 ? best : Move{own, 0};
  }

  // In units of weight. A gain that rounding could have made is none.
  [[nodiscard]] double gain(Node node, const Move& move) const {
    if (move.to == new_cluster ? sizes_[labels_[node]] == 1 : sizes_[move.to] == 0) return 0;
    const Volume& volume = network_.volumes[node];
    Volume change = move.to == new_cluster ? Volume() : volumes_[move.to];
    (change -= volumes_[labels_[node]]) += volume;
    return move.extra_links - penalty(pull_of(node), change) - 1e-12 * (volume.out + volume.in) -
           (toll_ > 0 && sizes_[labels_[node]] > 1 ? toll_ : 0);
  }

  void move(Node node, Label to) {
    if (to == new_cluster) {
      while (sizes_[next_free_] > 0) next_free_ = (next_free_ + 1) % network_.order();
      to = next_free_;
    }
    const Label from = std::exchange(labels_[node], to);
    volumes_[to] += network_.volumes[node];
    ++sizes_[to];
    volumes_[from] -= network_.volumes[node];
    if (--sizes_[from] == 0) volumes_[from] = {};
  }

  Partition release() && {
    Label count = 0;
    for (Node& size : sizes_) size = size > 0 ? count++ : 0;
    for (Label& label : labels_) label = sizes_[label];
    return {std::move(labels_), count};
  }

 private:
  [[nodiscard]] Volume pull_of(Node node) const {
    return {rate_ * network_.volumes[node].out, rate_ * network_.volumes[node].in};
  }
  static double penalty(const Volume& pull, const Volume& cluster) {
    return pull.out * cluster.in + pull.in * cluster.out;
  }

  const Network& network_;
  double rate_;
  double toll_;
  std::vector<Label> labels_;
  Buffer<Volume> volumes_;
  std::vector<Node> sizes_;
  Label next_free_ = 0;
};

}  // namespace

Partition move_nodes(const Network& network, Partition clusters, double resolution, Random& random,
                     const Context& context, double toll) {
  constexpr double least_gain = 1e-3;  // Of modularity, in a round. The next level and iteration go on.
  constexpr int most_rounds = 50;      // Moves that were chosen at once can undo each other for ever.
  if (network.total == 0) return clusters;
  Clusters state(network, std::move(clusters), resolution, toll);
  Schedule schedule(network, random);
  std::vector<std::uint8_t> awake(network.order(), 1);
  const auto choose = [&](Node node, LinkTable& links) {
    network.for_each_link(node, [&](Node other, double weight) { links.add(state.label(other), weight); });
    const Move move = state.best_move(node, links);
    if (move.to == state.label(node)) return move;
    network.for_each_link(node, [&](Node other, double) {
      const std::atomic_ref flag(awake[other]);
      if (flag.load(std::memory_order_relaxed) == 0 && state.label(other) != move.to)
        flag.store(1, std::memory_order_relaxed);
    });
    return move;
  };
  for (int round = 0; round < most_rounds; ++round) {
    double gained = 0;
    const auto make = [&](Node node, const Move& move) {
      if (move.to == state.label(node)) return;
      if (const double gain = state.gain(node, move); gain > 0) {
        state.move(node, move.to);
        gained += gain;
      } else {
        awake[node] = 1;
      }
    };
    schedule.run([&](Node node) { return std::exchange(awake[node], 0) != 0; }, choose, make, context);
    if (gained <= least_gain * network.total) break;
  }
  return std::move(state).release();
}

// Only a node that is alone moves, and only to the piece of a neighbour, so every piece stays connected.
Partition grow_pieces(const Network& network, const Partition& clusters, double resolution, Random& random,
                      const Context& context) {
  Clusters pieces(network, Partition::singletons(network.order()), resolution);
  const auto is_alone = [&](Node node) { return pieces.label(node) == node && pieces.size(node) == 1; };
  const auto choose = [&](Node node, LinkTable& links) {
    network.for_each_link(node, [&, own = clusters.labels[node]](Node other, double weight) {
      if (clusters.labels[other] == own) links.add(pieces.label(other), weight);
    });
    return pieces.best_move(node, links);
  };
  const auto make = [&](Node node, Move move) {
    if (move.to == node || !is_alone(node)) return;
    move.to = pieces.label(move.to);  // The neighbour may have moved in this batch.
    if (pieces.gain(node, move) > 0) pieces.move(node, move.to);
  };
  if (network.total > 0) Schedule(network, random).run(is_alone, choose, make, context);
  return std::move(pieces).release();
}

Partition leiden_iteration(Network network, Partition clusters, double resolution, Random& random,
                           const Context& context) {
  Partition places = Partition::singletons(network.order());  // Of the nodes, in the contracted network.
  while (true) {
    clusters = move_nodes(network, std::move(clusters), resolution, random, context);
    if (clusters.count == network.order()) break;
    const Partition pieces = grow_pieces(network, clusters, resolution, random, context);
    if (pieces.count == network.order()) {
      clusters = connected_pieces(network, clusters, context);
      break;
    }
    clusters = clusters_of_parts(pieces, clusters);
    places = composed(std::move(places), pieces);
    network = contract(network, pieces, context);
  }
  return composed(std::move(places), clusters);
}

Partition finest_clusters(const Graph& graph, Seed seed, const Context& context) {
  const Network network = network_of(graph, context);
  Random random(seed);
  return connected_pieces(
      network, move_nodes(network, Partition::singletons(graph.order()), 1, random, context), context);
}

}  // namespace strata
