#include "compare/methods.hpp"

#include <algorithm>

#include "metric/points.hpp"
#include "strata/community/girvan_newman.hpp"
#include "strata/community/greedy.hpp"
#include "strata/community/leiden.hpp"
#include "strata/hierarchy/detect.hpp"
#include "strata/linkage/cut.hpp"
#include "strata/linkage/linkage.hpp"
#include "strata/metric/distances.hpp"
#include "strata/models/fit.hpp"
#include "strata/score/tree_scores.hpp"
#include "strata/spectral/embed.hpp"

namespace strata {
namespace {

Found best_cut(const Dendrogram& tree, const LevelScores& scores) {
  const std::size_t level = best_level(tree, scores);
  std::vector<std::size_t> splits_below(tree.leaves + tree.merges.size(), 0);
  for (std::size_t i = level; i < tree.merges.size(); ++i) {
    splits_below[tree.leaves + i] =
        1 + std::max(splits_below[tree.merges[i].left], splits_below[tree.merges[i].right]);
  }
  return {cut_after(tree, level), std::max<std::size_t>(1, std::ranges::max(splits_below))};
}

Found cut_by_modularity(const Dendrogram& tree, const Graph& graph) {
  const std::vector<double> scores = level_modularities(tree, graph);
  return best_cut(tree, {scores.begin(), scores.end()});
}

Found by_pipeline(const Graph& graph, Recipe recipe, Seed seed, const Context& context) {
  const Hierarchy hierarchy =
      detect(graph, {.compare_depth = 0, .recipe = recipe, .seed = seed, .dendrogram = false}, context);
  Partition clusters = hierarchy.level_labels(hierarchy.recommended_level());
  for (Label& label : clusters.labels) {
    if (hierarchy.clusters[label].stop == Stop::left_over) label = unassigned;
  }
  return {std::move(clusters), hierarchy.depth()};
}

// Ward's linkage needs no matrix of distances. On the sphere, a point no longer shows its degree.
Found by_linkage(const Graph& graph, Seed seed, const Context& context) {
  if (graph.order() < 3) throw InputError("a silhouette needs three nodes or more");
  const Matrix<float> points =
      embed(graph, {.matrix = GraphMatrix::regularized, .seed = seed}, context).points;
  const Space space{project_on_sphere(points, context).cast<double>()};
  const Dendrogram tree = link_points(space, {.method = Linkage::ward}, context);
  return best_cut(tree, level_silhouettes(tree, *point_distances(space), {.seed = seed}, context));
}

Found by_model(const std::string& name, const Graph& graph, const CompareOptions& options,
               const Context& context) {
  FitOptions fitting{.model = name, .seed = options.seed};
  if (model_traits(name).has(Ability::content)) fitting.features = options.features;
  Estimate best = fit_model(graph, fitting, context).best;
  const auto divides = [](const Partition& level) { return level.count > 1; };
  return {std::move(best.labels),
          1 + static_cast<std::size_t>(std::ranges::count_if(best.levels_above, divides))};
}

}  // namespace

std::vector<std::string> method_names() {
  std::vector<std::string> names{"detect", "leiden", "spectral", "linkage", "girvan-newman", "greedy"};
  std::ranges::move(model_names(), std::back_inserter(names));
  return names;
}

Found run_method(const std::string& name, const Graph& graph, const CompareOptions& options,
                 const Context& context) {
  if (name == "detect") return by_pipeline(graph, Recipe::standard, options.seed, context);
  if (name == "leiden") return {leiden(graph, {.seed = options.seed}, context)};
  if (name == "spectral") return by_pipeline(graph, Recipe::spectral, options.seed, context);
  if (name == "linkage") return by_linkage(graph, options.seed, context);
  if (name == "girvan-newman") return cut_by_modularity(girvan_newman(graph, {}, context).tree, graph);
  if (name == "greedy") return cut_by_modularity(greedy_modularity(graph, context), graph);
  return by_model(name, graph, options, context);
}

}  // namespace strata
