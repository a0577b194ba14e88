#include "commands/detect_overview.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "draw/text.hpp"
#include "results/level_counts.hpp"

namespace strata::app {
namespace {

using draw::counted;

std::string level_table(const Hierarchy& hierarchy, const LevelCounts& counts) {
  std::string text = "level  clusters   largest  median  modularity\n";
  for (std::size_t level = 0; const LevelCount& count : counts.levels) {
    const LevelSummary& summary = hierarchy.levels[level++];
    text += fmt::format("{:>5}  {:>8}  {:>8}  {:>6}  {:>10.3f}{}\n", level, count.clusters, count.largest,
                        count.median, summary.modularity,
                        summary.recommended && hierarchy.clusters.front().blocks > 1 ? "  recommended" : "");
  }
  if (hierarchy.depth() > counts.levels.size())
    text += fmt::format("  and {} more\n", hierarchy.depth() - counts.levels.size());
  return text;
}

std::string small_component_line(const LevelCounts& counts) {
  std::vector<std::string> parts;
  if (counts.small_components > 0)
    parts.push_back(fmt::format("{} with {}", counted(counts.small_components, "small component"),
                                counted(counts.nodes_in_those, "node")));
  if (counts.left_over > 0)
    parts.push_back(fmt::format("{} left over in c0", counted(counts.left_over, "node")));
  return parts.empty() ? "" : fmt::format("Not counted above: {}.\n", fmt::join(parts, ", and "));
}

std::string cluster_table(const Hierarchy& hierarchy, const Stability& stability) {
  constexpr std::size_t most_rows = 10;
  const Cluster& top = hierarchy.clusters.front();
  const bool rerun = stability.reruns > 0;
  const std::size_t end = top.first_child + std::min(most_rows, top.children);
  const auto caption = [&](std::size_t i) {
    return draw::fitted_list(hierarchy.clusters[i].caption(), 1, 20);
  };
  std::size_t width = 7;
  for (std::size_t i = top.first_child; i < end; ++i)
    width = std::max(width, fmt::formatted_size("{}", caption(i)));
  std::string text = fmt::format("{:<{}}     nodes      edges  {}motif  inside\n", "cluster", width,
                                 rerun ? "recovered  " : "");
  for (std::size_t i = top.first_child; i < end; ++i) {
    const Cluster& cluster = hierarchy.clusters[i];
    const Cluster& last = hierarchy.clusters[hierarchy.last_alias(i)];
    const std::string later = last.level > 1 ? fmt::format(" at level {}", last.level + 1) : "";
    text += fmt::format("{:<{}}  {:>8}  {:>9}  {}{:<5}  {}\n", caption(i), width, cluster.summary.order,
                        cluster.summary.size,
                        rerun ? fmt::format("{:>8.0f}%  ", 100 * stability.clusters[i].recovered) : "",
                        cluster.motif ? hierarchy.motif_name(0, *cluster.motif) : "-",
                        last.children > 0 ? fmt::format("{}{} ({})", counted(last.children, "cluster"), later,
                                                        evidence_name(last.verdict.evidence))
                                          : fmt::format("leaf ({})", stop_name(last.stop)));
  }
  if (top.children > most_rows) text += fmt::format("  and {} more\n", top.children - most_rows);
  return text;
}

std::string change_line(const Hierarchy& hierarchy) {
  if (hierarchy.changes.empty()) return "";
  std::map<Change, std::size_t> counts;
  for (const ClusterChange& row : hierarchy.changes) {
    if (row.level == 1) ++counts[row.change];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [change, count] : counts)
    parts.push_back(fmt::format("{} {}", count, change_name(change)));
  return fmt::format("Names at level 1: {}. changes.tsv has every level.\n", fmt::join(parts, ", "));
}

std::string leaf_line(const Hierarchy& hierarchy) {
  std::map<Stop, std::size_t> counts;
  for (const Cluster& cluster : hierarchy.clusters) {
    if (cluster.stop != Stop::none) ++counts[cluster.stop];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [stop, count] : counts) parts.push_back(fmt::format("{} {}", count, stop_name(stop)));
  return fmt::format("Leaves: {}.\n", fmt::join(parts, ", "));
}

}  // namespace

std::string detect_overview(const Graph& graph, const Hierarchy& hierarchy, const Stability& stability,
                            std::string_view folder) {
  constexpr std::size_t most_levels = 8;
  const LevelCounts counts = count_levels(hierarchy, most_levels);
  return fmt::format(
      "{} and {}{}: {}.\n\n{}\n{}\n{}The result is in {}: open report.html, or start with membership.tsv and "
      "clusters.tsv.\n",
      counted(graph.order(), "node"), counted(graph.size(), graph.directed() ? "arc" : "edge"),
      hierarchy.bipartite ? " between two sides" : "",
      counts.has_communities ? counted(hierarchy.depth(), "level") + " of communities" : "no communities",
      level_table(hierarchy, counts) + small_component_line(counts), cluster_table(hierarchy, stability),
      leaf_line(hierarchy) + change_line(hierarchy), folder);
}

}  // namespace strata::app
