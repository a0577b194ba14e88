#include "community/network.hpp"

#include <algorithm>
#include <numeric>

#include "core/partitions.hpp"
#include "graph/contraction.hpp"
#include "graph/label_passes.hpp"
#include "graph/link_table.hpp"
#include "strata/graph/components.hpp"

namespace strata {
namespace {

constexpr ArcIndex arcs_per_task = 1 << 15;

// Makes rows whose lengths are known only by bounds. Tasks fill runs of rows side by side, each run from its
// bound, and then the gaps are closed. `make_filler()` gives a task its `fill(row, emit)`.
template <class Bound, class MakeFiller>
SparseRows pack_rows(Node rows, bool weighted, Bound bound, MakeFiller make_filler, const Context& context) {
  std::vector<Node> first_rows{0};
  std::vector<ArcIndex> first_arcs{0};
  ArcIndex room = 0;
  for (Node row = 0; row < rows; ++row) {
    room += bound(row);
    if (room < first_arcs.back() + arcs_per_task && row + 1 < rows) continue;
    first_rows.push_back(row + 1);
    first_arcs.push_back(room);
  }
  Buffer<ArcIndex> offsets = context.buffer<ArcIndex>(rows + std::size_t{1});
  Buffer<Node> targets = context.buffer<Node>(room);
  Buffer<double> weights = context.buffer<double>(weighted ? room : 0);
  parallel_for(context, first_rows.size() - 1, [&](std::size_t task) {
    auto fill = make_filler();
    ArcIndex next = first_arcs[task];
    for (Node row = first_rows[task]; row < first_rows[task + 1]; ++row) {
      const ArcIndex begin = next;
      fill(row, [&](Node target, double weight) {
        if (weighted) weights[next] = weight;
        targets[next++] = target;
      });
      offsets[row + 1] = next - begin;
    }
  });
  offsets[0] = 0;
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  for (std::size_t task = 1; task + 1 < first_rows.size(); ++task) {
    const ArcIndex to = offsets[first_rows[task]];
    const ArcIndex count = offsets[first_rows[task + 1]] - to;
    if (to == first_arcs[task]) continue;
    std::copy_n(targets.data() + first_arcs[task], count, targets.data() + to);
    if (weighted) std::copy_n(weights.data() + first_arcs[task], count, weights.data() + to);
  }
  targets.resize(offsets.back());
  weights.resize(weighted ? offsets.back() : 0);
  return {std::move(offsets), std::move(targets), std::move(weights)};
}

SparseRows links_among_few(const Graph& graph, const Partition& clusters, const Context& context) {
  const Matrix<double> sums = block_weights(graph, clusters, context);
  const auto fill = [&](Label r, auto emit) {
    for (Label s = 0; s < clusters.count; ++s) {
      const double weight = (sums(r, s) + sums(s, r)) / graph.arcs_per_edge();
      if (s != r && weight > 0) emit(s, weight);
    }
  };
  return pack_rows(
      clusters.count, true, [&](Label) { return clusters.count; }, [&] { return fill; }, context);
}

SparseRows links_among_many(const Graph& graph, const Partition& clusters, const Context& context) {
  const Contraction contraction(clusters);
  std::vector<Label> bounds(clusters.count, 0);
  for (Node node = 0; node < graph.order(); ++node) {
    Label& bound = bounds[clusters.labels[node]];
    bound = static_cast<Label>(std::min<std::size_t>(clusters.count, bound + graph.degree(node)));
  }
  const auto make_filler = [&] {
    return [&, links = LinkTable()](Label cluster, auto emit) mutable {
      links.prepare(bounds[cluster]);
      const auto emit_other = [&](Label other, double weight) {
        if (other != cluster) emit(other, weight);
      };
      contraction.sum_row(cluster, links, emit_other, graph.out(), graph.directed() ? &graph.in() : nullptr);
    };
  };
  return pack_rows(
      clusters.count, true, [&](Label cluster) { return bounds[cluster]; }, make_filler, context);
}

// Assigns each of the `strays` to the cluster to which it has most weight. Its unassigned neighbours are then
// tried again. A piece that reaches no cluster becomes a new one.
void settle_strays(const Network& network, const Partition& pieces, std::span<const Label> strays,
                   Partition& homes) {
  const Grouping grouping(pieces);
  LinkTable links;
  std::vector<Label> pending;
  const auto settle = [&](Label piece, bool may_found) {
    if (homes.labels[piece] != unassigned) return;
    const std::size_t pending_before = pending.size();
    links.prepare(homes.count);
    for (const Node node : grouping.members(piece)) {
      network.for_each_link(node, [&](Node other, double weight) {
        const Label neighbour = pieces.labels[other];
        if (homes.labels[neighbour] != unassigned) {
          links.add(homes.labels[neighbour], weight);
        } else if (neighbour != piece) {
          pending.push_back(neighbour);
        }
      });
    }
    double most = 0;
    links.drain([&](Label home, double weight) {
      if (weight > most) homes.labels[piece] = home;
      most = std::max(most, weight);
    });
    if (most == 0 && may_found) homes.labels[piece] = homes.count++;
    if (homes.labels[piece] == unassigned) pending.resize(pending_before);
  };
  for (const bool may_found : {false, true}) {
    for (const Label stray : strays) {
      settle(stray, may_found);
      while (!pending.empty()) {
        const Label next = pending.back();
        pending.pop_back();
        settle(next, false);
      }
    }
  }
}

}  // namespace

Network network_of(const Graph& graph, const Context& context) {
  Buffer<Volume> volumes(graph.order());
  parallel_ranges(context, graph.order(), nodes_per_task, [&](Node begin, Node end) {
    for (Node node = begin; node < end; ++node) {
      const double out = graph.out().strength(node) / graph.arcs_per_edge();
      volumes[node] = {out, graph.directed() ? graph.in().strength(node) : out};
    }
  });
  double total = 0;
  for (const Volume& volume : volumes) total += volume.out;
  return {graph, std::move(volumes), total};
}

Network contract(const Network& network, const Partition& clusters, const Context& context) {
  Buffer<Volume> volumes(clusters.count);
  for (Node node = 0; node < network.order(); ++node) volumes[clusters.labels[node]] += network.volumes[node];
  const bool few = suits_dense_contraction(clusters);
  return {Graph::unchecked(few ? links_among_few(network.graph, clusters, context)
                               : links_among_many(network.graph, clusters, context)),
          std::move(volumes), network.total};
}

Network without_cut_edges(const Network& network, const Partition& clusters, const Context& context) {
  const auto inner_rows = [&](const SparseRows& rows) {
    const auto fill = [&](Node node, auto emit) {
      rows.for_each_arc(node, [&, own = clusters.labels[node]](Node other, double weight) {
        if (clusters.labels[other] == own) emit(other, weight);
      });
    };
    return pack_rows(
        rows.rows(), !rows.weights.empty(), [&](Node node) { return rows.degree(node); },
        [&] { return fill; }, context);
  };
  const Graph& graph = network.graph;
  return {graph.directed() ? Graph::unchecked(inner_rows(graph.out()), inner_rows(graph.in()))
                           : Graph::unchecked(inner_rows(graph.out())),
          network.volumes, network.total};
}

Partition connected_pieces(const Network& network, const Partition& clusters, const Context& context) {
  return cluster_components(network.graph, clusters, context.silent()).components;
}

Partition absorb_strays(const Network& network, const Partition& clusters, const Context& context,
                        const std::vector<bool>& as_they_are) {
  const Partition pieces = connected_pieces(network, clusters, context);
  const Partition owners = clusters_of_parts(pieces, clusters);
  const auto sizes = pieces.sizes();
  Partition homes{std::vector<Label>(pieces.count, unassigned), clusters.count};
  std::vector<bool> has_piece(clusters.count, false);
  std::vector<Label> strays;
  for (Label piece = 0; piece < pieces.count; ++piece) {
    const Label owner = owners.labels[piece];
    if ((!as_they_are.empty() && as_they_are[owner]) || (!has_piece[owner] && sizes[piece] > 1)) {
      homes.labels[piece] = owner;
      has_piece[owner] = true;
    } else {
      strays.push_back(piece);
    }
  }
  if (!strays.empty()) settle_strays(network, pieces, strays, homes);
  return ordered_by_size(composed(pieces, homes));
}

Partition absorb_small_pieces(const Network& network, const Partition& clusters, std::size_t least,
                              const Context& context) {
  Partition pieces = connected_pieces(network, clusters, context);
  const auto sizes = pieces.sizes();
  Partition homes{std::vector<Label>(pieces.count, unassigned), 0};
  std::vector<Label> strays;
  for (Label piece = 0; piece < pieces.count; ++piece)
    sizes[piece] < least ? strays.push_back(piece) : void(homes.labels[piece] = homes.count++);
  if (strays.empty()) return pieces;
  settle_strays(network, pieces, strays, homes);
  return ordered_by_size(composed(std::move(pieces), homes));
}

}  // namespace strata
