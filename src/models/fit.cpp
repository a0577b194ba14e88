#include "strata/models/fit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "models/chains.hpp"
#include "models/counts.hpp"
#include "strata/core/error.hpp"
#include "strata/graph/subgraph.hpp"

namespace strata {
namespace {

void check_graph(const ModelTraits& traits, const Graph& graph) {
  if (graph.size() == 0) throw InputError("the graph has no edge to fit a model to");
  if (graph.directed() && !traits.has(Ability::directions))
    throw InputError(fmt::format("the model {} is for undirected graphs; leave out --directed", traits.name));
  if (traits.has(Ability::real_weights)) return;
  if (graph.weighted() && !traits.has(Ability::whole_weights))
    throw InputError(fmt::format("the model {} takes no weights; leave out --weighted", traits.name));
  require_whole_weights(graph, traits.name);
}

// The nodes that have an edge are in cluster 0.
Partition linked_nodes(const Graph& graph) {
  Partition linked = Partition::whole(graph.order());
  for (Node node = 0; node < graph.order(); ++node) {
    if (graph.out().degree(node) + graph.in().degree(node) == 0) linked.labels[node] = unassigned;
  }
  return linked;
}

Partition on_nodes(const Partition& start, std::span<const Node> nodes) {
  Partition kept{{}, start.count + 1};
  for (const Node node : nodes) kept.labels.push_back(std::min(start.labels.at(node), start.count));
  return ordered_by_size(std::move(kept));
}

// Clusters that are no node's first come last.
void order_clusters(Estimate& estimate) {
  const Label count = estimate.labels.count;
  const Partition ordered = ordered_by_size(estimate.labels);
  std::vector<Label> rank(count, unassigned);
  for (Node node = 0; node < ordered.labels.size(); ++node)
    rank[estimate.labels.labels[node]] = ordered.labels[node];
  Label next = ordered.count;
  for (Label& place : rank) place = place == unassigned ? next++ : place;

  estimate.labels.labels = ordered.labels;
  for (Label& label : estimate.edge_labels) label = rank[label];
  for (Share& share : estimate.soft.shares) share.cluster = rank[share.cluster];
  estimate.soft.sort();
  for (BlockEntry& entry : estimate.blocks) entry = {rank[entry.from], rank[entry.to], entry.weight};
  std::ranges::sort(estimate.blocks, {}, [](const BlockEntry& e) { return std::pair(e.from, e.to); });
  if (estimate.levels_above.empty()) return;
  auto& parents = estimate.levels_above.front().labels;
  const std::vector<Label> before = parents;
  for (Label cluster = 0; cluster < count; ++cluster) parents[rank[cluster]] = before[cluster];
}

void restore_nodes(Estimate& estimate, std::span<const Node> nodes, Node order) {
  std::vector<Label> labels(order, unassigned);
  for (std::size_t i = 0; i < nodes.size(); ++i) labels[nodes[i]] = estimate.labels.labels[i];
  estimate.labels.labels = std::move(labels);
  estimate.soft.items = order;
  estimate.soft.count = estimate.labels.count;
  for (Share& share : estimate.soft.shares) share.item = nodes[share.item];
}

}  // namespace

void check_options(const FitOptions& options) {
  const ModelTraits& traits = model_traits(options.model);
  traits.require(options.start.has_value(), Ability::given_start, "--init");
  traits.require(options.samples > 0, Ability::samples, "--samples");
  traits.require(options.loose, Ability::loose_prior, "--loose");
  if (options.k == 0 || options.chains == 0 || options.iterations == 0)
    throw OptionError("the numbers of clusters, chains and iterations must be 1 or more");
}

std::optional<bool> chains_agree(std::span<const ChainRecord> chains) {
  if (chains.size() < 2) return {};
  return std::ranges::all_of(chains, [](const ChainRecord& chain) { return chain.agreement >= 0.9; });
}

ModelFit fit_model(const Graph& graph, const FitOptions& options, const Context& context) {
  const Model& model = find_model(options.model);
  check_options(options);
  check_graph(model.traits, graph);

  const Partition linked = linked_nodes(graph);
  const Grouping grouping(linked);
  const auto nodes = grouping.members(0);
  if (options.k > nodes.size()) {
    throw InputError(
        fmt::format("{} nodes with edges cannot make {} clusters", nodes.size(), options.k.value_or(0)));
  }
  const Graph kept = nodes.size() == graph.order()
                         ? graph
                         : induced_subgraphs(graph, linked, std::vector<Label>{0}, context).front();
  FitOptions settled = options;
  if (options.start) settled.start = on_nodes(*options.start, nodes);

  ModelFit fit = run_chains(model, {kept, settled}, context);
  order_clusters(fit.best);
  if (fit.best.blocks.empty()) fit.best.blocks = block_entries(kept, fit.best.labels);
  restore_nodes(fit.best, nodes, graph.order());
  return fit;
}

}  // namespace strata
