// The page holds its data in packets, from which its script draws everything. They get their room in the
// order of their worth to a reader, and one that does not fit is made again with fewer items.
#include "strata/report/report.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "core/checks.hpp"
#include "core/parallel.hpp"
#include "draw/text.hpp"
#include "io/stream/file_names.hpp"
#include "io/text/fields.hpp"
#include "page_sources.hpp"
#include "report/page_data.hpp"
#include "results/sketch_parts.hpp"

namespace strata {
namespace {

// `data/com-dblp.txt.gz` is `com-dblp`, and `cora/edges.txt` is `cora`.
std::string graph_title(const std::string& file) {
  std::filesystem::path path(file);
  if (!compression_of(file).empty()) path.replace_extension();
  if (file.empty() || file == "-" || file.starts_with("/dev/")) return "Communities";
  const std::string folder = path.parent_path().filename().string();
  const bool says_nothing = is_one_of(lowered(path.stem().string()),
                                      {"edges", "edgelist", "edge_list", "links", "graph", "network"});
  return says_nothing && !folder.empty() && !folder.starts_with('.') ? folder : path.stem().string();
}

std::string element_of(std::string_view id, const Packet& packet) {
  return fmt::format("<script type=\"application/octet-stream\" id=\"{}-data\">{}</script>\n", id,
                     packet.encoded());
}

// One or more packets, of as many items as fit.
struct Part {
  std::size_t items;
  std::function<std::string(std::size_t)> make;
  std::string text{};

  // Takes up to a share of the room. Says whether that cost any items.
  bool fit(std::size_t& room, double share) {
    const double allowed = share * static_cast<double>(room);
    const std::size_t before = items;
    if (text.empty()) text = make(items);
    while (static_cast<double>(text.size()) > allowed && items > 0) {
      items = static_cast<std::size_t>(static_cast<double>(items) * 0.93 * allowed /
                                       static_cast<double>(text.size()));
      text = make(items);
    }
    room -= std::min(room, text.size());
    return items < before;
  }
};

// The places of so many of the sketch's nodes.
std::vector<Node> listed_nodes(const Hierarchy& hierarchy, const GraphSketch& sketch, std::size_t most) {
  if (most >= sketch.nodes.size())
    return Partition::singletons(static_cast<Label>(sketch.nodes.size())).labels;
  Partition leaves{{}, static_cast<Label>(hierarchy.clusters.size())};
  std::vector<double> strengths;
  auto weight = sketch.weights.begin();
  for (const Node node : sketch.nodes) {
    const Label leaf = leaves.labels.emplace_back(hierarchy.leaves.labels[node]);
    const auto first = weight;
    if (!sketch.weights.empty()) weight += static_cast<std::ptrdiff_t>(hierarchy.clusters[leaf].level + 1);
    strengths.push_back(std::accumulate(first, weight, 0.0));
  }
  std::vector<Node> listed =
      strongest_by_leaf(hierarchy, leaves, most, [&](Node place) { return strengths[place]; });
  std::ranges::sort(listed);
  return listed;
}

std::string data_elements(const ReportedRun& run, const GraphSketch& sketch, std::size_t room,
                          const Context& context) {
  constexpr std::size_t most_merges = 5000;
  constexpr std::size_t least_cluster_bytes = 4;
  const Hierarchy& hierarchy = run.hierarchy;
  std::string script;
  for (const std::string_view part : page_scripts) script += part;
  std::string text = element_of("script", Packet(script)) + element_of("facts", facts_packet(run));
  room -= std::min(room, text.size());

  std::optional<ShownClusters> shown;
  std::optional<TreeTop> top;
  Part clusters{std::min(hierarchy.clusters.size(), room / least_cluster_bytes), [&](std::size_t most) {
                  return element_of("clusters", clusters_packet(run, shown.emplace(hierarchy, most)));
                }};
  Part tree{std::min(most_merges, hierarchy.joins.size()),
            [&](std::size_t most) { return element_of("tree", tree_packet(top.emplace(hierarchy, most))); }};
  Part comparisons{hierarchy.comparisons.size(), [&](std::size_t most) {
                     return element_of("comparisons", comparisons_packet(hierarchy, most, context.serial()));
                   }};
  Part nodes{sketch.nodes.size(), [&](std::size_t most) {
               const std::vector<Node> listed = listed_nodes(hierarchy, sketch, most);
               return element_of("names", names_packet(run, sketch, listed)) +
                      element_of("nodes", nodes_packet(run, sketch, listed, shown.value(), top.value()));
             }};
  Part links{sketch.links.size(), [&](std::size_t most) {
               return element_of("links", links_packet(run, sketch, shown.value(), most));
             }};
  Part edges{sketch.has_edges ? sketch.nodes.size() : 0,
             [&](std::size_t most) { return element_of("edges", edges_packet(sketch, most)); }};
  // Most fit at the first try, so those run side by side. The later parts refer to the earlier ones.
  const auto try_all = [&](const std::array<Part*, 3>& parts) {
    parallel_for(context, parts.size(),
                 [&](std::size_t i) { parts.at(i)->text = parts.at(i)->make(parts.at(i)->items); });
  };
  try_all({&clusters, &tree, &comparisons});
  clusters.fit(room, 0.3);
  tree.fit(room, 0.1);
  comparisons.fit(room, 0.2);
  try_all({&nodes, &links, &edges});
  if (nodes.fit(room, 0.85)) edges = {0, edges.make};
  links.fit(room, edges.items > 0 ? 0.65 : 0.97);
  edges.fit(room, 1);
  for (const Part* part : {&clusters, &tree, &comparisons, &nodes, &links, &edges}) text += part->text;
  return text;
}

// In one pass, so that no text that was put in is ever taken for a `{{name}}`.
std::string filled_page(const std::map<std::string_view, std::string_view>& parts) {
  std::string page;
  std::string_view rest = page_html;
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    page.append(rest.substr(0, open)).append(parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace

std::string report_html(const ReportedRun& run, const ReportOptions& options, const Context& context) {
  const Hierarchy& hierarchy = run.hierarchy;
  validate(hierarchy);
  require_size(run.nodes.size(), hierarchy.leaves.labels.size(), "ReportedRun::nodes",
               "node of the hierarchy");
  if (run.stability.reruns > 0)
    require_size(run.stability.clusters.size(), hierarchy.clusters.size(), "ReportedRun::stability",
                 "cluster");
  const bool sketched = run.sketch != nullptr && run.sketch->link_level > 0;
  GraphSketch names_only;
  if (sketched) {
    validate(*run.sketch, hierarchy);
  } else {
    const Partition leaves{hierarchy.leaves.labels, static_cast<Label>(hierarchy.clusters.size())};
    names_only.nodes = strongest_by_leaf(hierarchy, leaves, options.most_bytes / 2, [](Node) { return 0; });
  }

  const std::string title = draw::escaped(
      draw::fitted(options.title.empty() ? graph_title(run.facts.file) : options.title, 1, 200));
  const std::size_t frame = page_html.size() + page_style.size() + 2 * title.size();
  const std::string data = data_elements(run, sketched ? *run.sketch : names_only,
                                         options.most_bytes - std::min(options.most_bytes, frame), context);
  return filled_page({{"title", title}, {"style", page_style}, {"data", data}});
}

}  // namespace strata
