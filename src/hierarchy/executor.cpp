#include "hierarchy/executor.hpp"

#include <utility>

#include "hierarchy/memory_plan.hpp"
#include "hierarchy/recursion.hpp"
#include "strata/graph/components.hpp"

namespace strata {

std::vector<Branch> open_branches(const Level& level, const Hierarchy& hierarchy) {
  std::vector<Branch> branches;
  for (Label label = 0; label < level.nodes.count; ++label) {
    const Cluster& one = hierarchy.clusters[level.first + label];
    const ClusterWork& work = level.work[label];
    if (one.stop == Stop::none || (work.compared && one.stop != Stop::no_structure && !work.inherits())) {
      branches.push_back({label, one.name, work.seed, one.stop, work.compared, work.inherited,
                          one.summary.size + one.summary.order});
    }
  }
  return branches;
}

void detect_branches(const Graph& graph, const Partition& clusters, std::span<const Branch> branches,
                     const DetectOptions& options, const Context& context, Journal& journal) {
  if (branches.empty()) return;
  Hierarchy hierarchy{.clusters = {{.name = "top"}}};
  Level level{.number = 1, .first = 1};
  std::vector<Label> branch_of(clusters.count, unassigned);
  for (const Branch& branch : branches) {
    branch_of[branch.cluster] = level.nodes.count++;
    hierarchy.clusters.push_back({.name = branch.name, .level = 1, .stop = branch.stop});
    level.work.push_back({branch.seed, branch.inherited, branch.compared});
  }
  Partition wanted{std::vector<Label>(graph.order(), unassigned), 1};
  for (Node node = 0; node < graph.order(); ++node) {
    if (clusters.labels[node] == unassigned || branch_of[clusters.labels[node]] == unassigned) continue;
    wanted.labels[node] = 0;
    level.nodes.labels.push_back(branch_of[clusters.labels[node]]);
  }
  const Graph own =
      induced_subgraphs(graph, std::exchange(wanted, {}), std::array<Label, 1>{0}, context).front();
  hierarchy.leaves = Partition::whole(own.order());
  recurse({own, options, reserve_for_labels(own, context), StepCache(&journal), graph.size()},
          std::move(level), hierarchy);
}

}  // namespace strata
