#include "strata/hierarchy/detect.hpp"

#include <fmt/core.h>

#include "hierarchy/dealing.hpp"
#include "hierarchy/measures.hpp"
#include "hierarchy/memory_plan.hpp"
#include "hierarchy/recursion.hpp"
#include "strata/core/error.hpp"

namespace strata {

std::size_t least_split_size(const DetectOptions& options) {
  constexpr std::size_t two_triangles = 6;
  return options.min_size.value_or(options.recipe == Recipe::standard ? two_triangles : least_embedded_size);
}

Hierarchy detect(const Graph& graph, const DetectOptions& options, const Context& context, Journal* journal,
                 const SharedEngine* engine) {
  if (engine != nullptr && journal == nullptr) throw OptionError("a shared engine needs a journal");
  if (graph.size() == 0) throw InputError("the graph has no edges");
  if (options.depth == 0U) throw OptionError("the depth must be at least 1");

  const bool resumed = journal != nullptr && !journal->empty();
  Recursion run{graph, options, reserve_for_labels(graph, context), Steps(journal), graph.size(), engine};
  if (engine == nullptr && !resumed) require_room(graph, options, run.context);
  if (engine != nullptr) {
    // The levels below then find all their steps in the journal.
    run.share_out = [&](const Level& level, const Hierarchy& hierarchy) {
      const std::vector<Branch> branches = open_branches(level, hierarchy);
      if (!branches.empty())
        engine->deal(graph, level.nodes, branches, options, run.context, *journal, resumed);
      return !branches.empty();
    };
  }
  Hierarchy found{.clusters = {{.name = "top"}}, .leaves = Partition::whole(graph.order())};
  recurse(run, {.nodes = found.leaves, .work = {{options.seed}}}, found);
  for (const auto& [name, depth] : options.deeper) {
    if (std::ranges::find(found.clusters, name, &Cluster::name) == found.clusters.end())
      throw InputError(fmt::format("there is no cluster '{}' to dig into", name));
  }
  StageClock clock;
  measure_levels(graph, found, options, run.context);
  found.stages.push_back(clock.lap("measuring"));
  return found;
}

}  // namespace strata
