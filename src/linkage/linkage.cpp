#include "strata/linkage/linkage.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/checks.hpp"
#include "linkage/agglomerate.hpp"
#include "linkage/methods.hpp"
#include "metric/box_tree.hpp"
#include "metric/distance_rows.hpp"
#include "system/usage.hpp"

namespace strata {
namespace {

void check_options(const LinkageOptions& options, bool euclidean) {
  if (uses_centres(options.method) && !euclidean) {
    throw OptionError(
        "Ward, centroid and median linkage measure between centres, so the metric must be euclidean or "
        "mahalanobis");
  }
  if (options.micro_clusters && options.method != Linkage::average && options.method != Linkage::complete)
    throw OptionError("only average and complete linkage have an approximate form");
  if (options.micro_clusters == 0) throw OptionError("there must be at least one micro-cluster");
}

Dendrogram finished_tree(std::size_t leaves, std::span<const Join> joins, const LinkageOptions& options) {
  Dendrogram tree = tree_of_joins(leaves, joins);
  if (!can_invert(options.method)) {
    // Only rounding, or a border between the cells of the two-stage form, puts such a merge below its child.
    const std::vector<double> peaks = peak_heights(tree);
    for (std::size_t i = 0; i < peaks.size(); ++i) tree.merges[i].height = peaks[i];
    tree = sorted_by_height(tree);
  }
  if (const auto threshold = options.threshold) {
    tree.merges.erase(
        std::ranges::find_if(tree.merges, [&](const Merge& merge) { return merge.height > *threshold; }),
        tree.merges.end());
  }
  return tree;
}

// Rows are taken as they are needed, and spill. Where they can, only a job is refused that would not fit even
// if it needed as few as the most clustered data does.
void require_room_for_rows(std::size_t items, std::string_view job, const Context& context) {
  constexpr double least_share = 1.0 / 32;
  const double most = memory_for_rows(items);
  if (!context.spill) {
    context.require_memory(most, job);
    return;
  }
  context.silent().require_storage(least_share * most, job);
  if (most > static_cast<double>(context.room()))
    context.note(fmt::format("{} takes at most {}, mostly far less; what passes the budget goes to disk", job,
                             size_text(most)));
}

void require_rows(std::size_t points, const Context& context) {
  try {
    require_room_for_rows(points, fmt::format("the distance matrix of {} points", points), context);
  } catch (const RunError& error) {
    throw RunError(
        fmt::format("{}; single, ward, centroid, median and diana need none, and average and complete have "
                    "LinkageOptions::micro_clusters",
                    error.what()));
  }
}

}  // namespace

void check_linkage(const LinkageOptions& options, Metric metric) {
  check_options(options, metric == Metric::euclidean || metric == Metric::mahalanobis);
}

Dendrogram link_points(const Space& space, const LinkageOptions& options, const Context& context) {
  require_finite(space.points.cells(), "space");
  check_options(options, space.norm == Norm::l2);
  const std::size_t leaves = space.points.rows();
  if (options.micro_clusters && *options.micro_clusters < leaves)
    return finished_tree(leaves, link_in_two_stages(space, options.method, *options.micro_clusters, context),
                         options);
  if (options.method == Linkage::single) return finished_tree(leaves, spanning_tree(space, context), options);
  if (uses_centres(options.method)) {
    const auto link = suits_box_tree(space.points) ? link_by_boxed_centres : link_by_centres;
    return finished_tree(leaves, link(space, options.method, context), options);
  }
  auto distances = point_distances(space);
  if (options.method != Linkage::diana) {
    require_rows(leaves, context);
    // A row of many coordinates is quicker to look up than to compute. The result is the same.
    constexpr std::size_t many = 64;
    if (space.points.columns() >= many &&
        2 * memory_for_rows(leaves) <= static_cast<double>(context.memory_budget))
      distances = stored_distances(*distances, context);
  }
  return link_distances(*distances, {options.method, options.threshold}, context);
}

Dendrogram link_distances(const Distances& distances, const LinkageOptions& options, const Context& context) {
  if (options.micro_clusters) throw OptionError("the approximate form needs points, not their distances");
  const std::size_t leaves = distances.size();
  if (options.method == Linkage::diana)
    return finished_tree(leaves, divisive_analysis(distances, context), options);
  require_room_for_rows(leaves, fmt::format("linkage of {} rows", leaves), context);
  return finished_tree(
      leaves, link_by_rows(distances, std::vector<double>(leaves, 1), options.method, context), options);
}

}  // namespace strata
