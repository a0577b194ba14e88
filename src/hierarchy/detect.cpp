#include "strata/hierarchy/detect.hpp"

#include <fmt/format.h>

#include "core/checks.hpp"
#include "core/journal.hpp"
#include "graph/two_sides.hpp"
#include "hierarchy/executor.hpp"
#include "hierarchy/lineage.hpp"
#include "hierarchy/measures.hpp"
#include "hierarchy/memory_plan.hpp"
#include "hierarchy/recursion.hpp"
#include "hierarchy/resumable.hpp"
#include "hierarchy/size_cap.hpp"
#include "hierarchy/stage_clock.hpp"
#include "hierarchy/tree.hpp"
#include "split/split_graph.hpp"
#include "strata/core/error.hpp"

namespace strata {
namespace {

void check_detect_options(const DetectOptions& options) {
  require_at_least(options.depth, 1, "DetectOptions::depth");
  require_at_least(options.dimension, 1, "DetectOptions::dimension");
  require_at_least(options.k, 1, "DetectOptions::k");
  require_at_least(options.min_size, 2, "DetectOptions::min_size");
  require_at_least(options.max_size, 2, "DetectOptions::max_size");
  require_at_least(options.compare_dimension, 1, "DetectOptions::compare_dimension");
  require_at_least(options.max_compared, 2, "DetectOptions::max_compared");
  // Outside these ranges the search would not end, or would have nothing to choose from.
  const SearchConstants& search = options.search;
  require_between(search.resolution_step, 1.01, 1e6, "SearchConstants::resolution_step");
  require_between(search.first_size, 1, 1e18, "SearchConstants::first_size");
  require_at_least(search.least_tries, 1, "SearchConstants::least_tries");
  require_at_least(search.most_tries, search.least_tries, "SearchConstants::most_tries");
  require_at_least(search.most_levels, 1, "SearchConstants::most_levels");
  require_at_least(search.window, 2, "SearchConstants::window");
  require_at_least(search.rough_window, 2, "SearchConstants::rough_window");
  require_at_least(search.rewirings, 2, "SearchConstants::rewirings");
}

void check_earlier(const EarlierResult& earlier, const Graph& graph) {
  validate(earlier.hierarchy);
  require_partition({{earlier.nodes.begin(), earlier.nodes.end()},
                     static_cast<Label>(earlier.hierarchy.leaves.labels.size())},
                    graph.order(), "EarlierResult::nodes");
}

}  // namespace

std::size_t least_split_size(const DetectOptions& options) {
  constexpr std::size_t two_triangles = 6;
  return options.min_size.value_or(options.recipe == Recipe::standard ? two_triangles : least_embedded_size);
}

Hierarchy detect(const Graph& graph, const DetectOptions& options, const Context& context) {
  return detect_with(graph, options, {}, context);
}

Hierarchy detect_again(const Graph& graph, const EarlierResult& earlier, const DetectOptions& options,
                       const Context& context) {
  return detect_with(graph, options, {.earlier = &earlier}, context);
}

Hierarchy detect_with(const Graph& graph, const DetectOptions& given, const DetectAids& aids,
                      const Context& context) {
  Journal* const journal = aids.journal;
  // The other processes do not have the earlier result.
  const Executor* const executor = aids.earlier == nullptr ? aids.executor : nullptr;
  check_detect_options(given);
  if (aids.earlier != nullptr) check_earlier(*aids.earlier, graph);
  if (executor != nullptr && journal == nullptr) throw OptionError("a shared executor needs a journal");
  if (graph.size() == 0) throw InputError("the graph has no edges");

  // The spectral recipes have no null model to change.
  const bool searches = given.recipe == Recipe::standard && !given.dimension;
  const auto arcs = between_sides_if(graph, searches ? given.bipartite : false, context);
  const Graph& judged = arcs ? *arcs : graph;
  DetectOptions options = given;
  options.bipartite = arcs.has_value();

  const bool resumed = journal != nullptr && !journal->empty();
  Recursion run{graph,        options, reserve_for_labels(graph, context), StepCache(journal),
                graph.size(), executor};
  if (executor == nullptr && !resumed) require_room(graph, options, run.context);
  if (executor != nullptr) {
    // The levels below then find all their steps in the journal.
    run.distribute = [&](const Level& level, const Hierarchy& hierarchy) {
      const std::vector<Branch> branches = open_branches(level, hierarchy);
      if (!branches.empty())
        executor->run_branches(graph, level.nodes, branches, options, run.context, *journal, resumed);
      return !branches.empty();
    };
  }
  Hierarchy found{.clusters = {{.name = "top"}},
                  .leaves = Partition::whole(graph.order()),
                  .bipartite = arcs.has_value()};
  std::optional<WarmStart> warm;
  if (aids.earlier != nullptr && searches) {
    StageClock clock;
    run.warm = &warm.emplace(graph, *aids.earlier, options.search, run.context);
    found.stages.push_back(clock.lap("changes"));
  }
  recurse(run, {.nodes = found.leaves, .work = {{options.seed}}}, found);
  StageClock clock;
  if (options.max_size) cap_leaves(judged, *options.max_size, found, run.context);
  if (aids.earlier != nullptr) inherit_names(found, *aids.earlier);
  for (const auto& [name, depth] : options.deeper) {
    if (std::ranges::find(found.clusters, name, &Cluster::name) == found.clusters.end())
      throw InputError(fmt::format("there is no cluster '{}' to dig into", name));
  }
  measure_levels(judged, found, options, run.context);
  found.stages.push_back(clock.lap("measuring"));
  if (options.dendrogram) {
    found.joins = join_by_resolution(judged, found, run.context);
    found.stages.push_back(clock.lap("dendrogram"));
  }
  return found;
}

}  // namespace strata
