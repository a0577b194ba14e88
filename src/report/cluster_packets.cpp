// The packets about the run and its clusters.
#include <algorithm>
#include <numeric>
#include <ranges>

#include <fmt/format.h>

#include "core/partitions.hpp"
#include "draw/branches.hpp"
#include "draw/colours.hpp"
#include "hierarchy/tree.hpp"
#include "report/page_data.hpp"
#include "results/json.hpp"
#include "results/level_counts.hpp"
#include "results/motifs_file.hpp"
#include "strata/linkage/linkage.hpp"

namespace strata {
namespace {

std::vector<std::string> colour_list(std::size_t count,
                                     const std::function<draw::Colour(std::size_t)>& colour) {
  std::vector<std::string> colours(count);
  for (std::size_t i = 0; i < count; ++i) colours[i] = fmt::format("#{:06x}", colour(i).rgb);
  return colours;
}

// The nodes of its child 0.
std::uint64_t left_over_in(const Cluster& cluster, const Hierarchy& hierarchy) {
  if (cluster.children == 0) return 0;
  const Cluster& last = hierarchy.clusters[cluster.first_child + cluster.children - 1];
  return last.name == "c0" || last.name.ends_with(".0") ? last.summary.order : 0;
}

void put_motif(Packet& packet, const Hierarchy& hierarchy, const Comparison& comparison, Label motif,
               const MotifSummary& summary) {
  const MotifModel& model = comparison.motifs.models[motif];
  const auto put_real = [&](double value) { packet.real(value); };
  packet.text(description_of(model));
  packet.text(hierarchy.clusters[comparison.members.at(summary.typical)].name);
  packet.real(summary.support);
  packet.list(model.rho, put_real);
  packet.list(model.b.cells(), put_real);
  packet.list(model.b_spread.cells(), put_real);
  packet.list(children_by_block(hierarchy, comparison, motif), [&](const auto& names) {
    packet.list(names, [&](const std::string& name) { packet.text(name); });
  });
}

void put_comparison(Packet& packet, const Hierarchy& hierarchy, const Comparison& comparison,
                    const Context& context) {
  const Matrix<double>& matrix = comparison.dissimilarity.matrix;
  const Partition& motifs = comparison.motifs.groups.motifs;
  const std::size_t rows = matrix.rows();
  const std::vector<std::size_t> order =
      rows > 1 ? draw::outline_of(average_linkage(matrix, context), rows, 0).tips
               : std::vector<std::size_t>(rows, 0);
  packet.text(hierarchy.clusters[comparison.parent].name);
  packet.list(order, [&](std::size_t row) { packet.text(hierarchy.clusters[comparison.members[row]].name); });
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < row; ++column) packet.real(matrix(order[row], order[column]));
  }
  const auto summaries = rows > 0 ? summarise_motifs(matrix, motifs) : std::vector<MotifSummary>();
  const std::size_t count = std::min(summaries.size(), comparison.motifs.models.size());
  packet.count(count);
  for (Label motif = 0; motif < count; ++motif)
    put_motif(packet, hierarchy, comparison, motif, summaries[motif]);
}

}  // namespace

ShownClusters::ShownClusters(const Hierarchy& hierarchy, std::size_t most)
    : indices(hierarchy.clusters.size()), places(indices.size(), unassigned) {
  std::iota(indices.begin(), indices.end(), 0);
  if (most < indices.size()) {
    const std::size_t favoured = std::min<std::size_t>(hierarchy.clusters.front().children, 200);
    most = std::max<std::size_t>(most, 1);
    std::ranges::nth_element(
        indices, indices.begin() + static_cast<std::ptrdiff_t>(most), {}, [&](std::size_t i) {
          return std::tuple(i > favoured, -static_cast<double>(hierarchy.clusters[i].summary.order), i);
        });
    indices.resize(most);
    std::ranges::sort(indices);
  }
  for (Label place = 0; place < indices.size(); ++place) places[indices[place]] = place;
  for (std::size_t i = 1; i < places.size(); ++i) {
    if (places[i] == unassigned) places[i] = places[hierarchy.clusters[i].parent];
  }
}

TreeTop::TreeTop(const Hierarchy& hierarchy, std::size_t most_merges)
    : tips(Partition::whole(hierarchy.leaves.labels.size())) {
  const std::vector<Join>& joins = hierarchy.joins;
  const std::size_t count = std::min(most_merges, joins.size());
  tree.leaves = 1;
  if (count == 0) return;
  // Of equally high joins, the later lies above.
  const auto rank = [&](std::size_t i) { return std::pair(joins[i].height, i); };
  std::vector<std::size_t> highest(count);
  std::ranges::partial_sort_copy(std::views::iota(std::size_t{0}, joins.size()), highest, std::greater{},
                                 rank, rank);
  tips = clusters_of_joins(tips.labels.size(), joins,
                           [&](std::size_t i) { return rank(i) < rank(highest.back()); });
  std::vector<Join> top;
  for (const std::size_t i : std::views::reverse(highest))
    top.push_back({tips.labels[joins[i].a], tips.labels[joins[i].b], joins[i].height});
  tree = tree_of_joins(tips.count, top);
}

Packet facts_packet(const ReportedRun& run) {
  constexpr std::size_t most_levels = 100;
  const RunFacts& facts = run.facts;
  const Hierarchy& hierarchy = run.hierarchy;
  const LevelCounts counts = count_levels(hierarchy, most_levels);
  OrderedJson levels = OrderedJson::array();
  for (const LevelCount& count : counts.levels) {
    OrderedJson row{{"level", levels.size() + 1},
                    {"clusters", count.clusters},
                    {"largest", count.largest},
                    {"median", count.median}};
    if (levels.size() < hierarchy.levels.size()) {
      const LevelSummary& summary = hierarchy.levels[levels.size()];
      row.update({{"all", summary.clusters},
                  {"modularity", summary.modularity},
                  {"nats", summary.nats},
                  {"recommended", summary.recommended}});
    }
    levels.push_back(std::move(row));
  }
  const OrderedJson json{{"version", facts.version},
                         {"preset", facts.preset},
                         {"seed", std::to_string(facts.seed)},
                         {"directed", facts.directed},
                         {"weighted", facts.weighted},
                         {"bipartite", hierarchy.bipartite},
                         {"fixedDimension", facts.dimension.has_value()},
                         {"fixedK", or_null(facts.k)},
                         {"minSize", facts.min_size},
                         {"maxSize", or_null(facts.max_size)},
                         {"compareDepth", facts.compare_depth},
                         {"reruns", run.stability.reruns},
                         {"fromEarlier", !hierarchy.changes.empty()},
                         {"clusterCount", hierarchy.clusters.size() - 1},
                         {"depth", hierarchy.depth()},
                         {"levels", levels},
                         {"hasCommunities", counts.has_communities},
                         {"smallComponents", counts.small_components},
                         {"nodesInThose", counts.nodes_in_those},
                         {"leftOver", counts.left_over},
                         {"hasTree", !hierarchy.joins.empty()},
                         {"mostDrawn", most_drawn_members},
                         {"weightUnit", run.sketch == nullptr ? 1 : run.sketch->weight_unit},
                         {"palette", colour_list(draw::category_count, draw::category_colour)},
                         {"ramp", colour_list(33, [](std::size_t i) {
                            return draw::ramp_colour(static_cast<double>(i) / 32);
                          })}};
  Packet packet;
  packet.text(json_text(json, -1));
  return packet;
}

Packet clusters_packet(const ReportedRun& run, const ShownClusters& shown) {
  const Hierarchy& hierarchy = run.hierarchy;
  Packet packet;
  packet.count(shown.indices.size());
  const auto column = [&](auto put) {
    for (const std::size_t index : shown.indices) put(hierarchy.clusters[index]);
  };
  const auto counts = [&](auto value) { column([&](const Cluster& one) { packet.count(value(one)); }); };
  const auto reals = [&](auto value) { column([&](const Cluster& one) { packet.real(value(one)); }); };
  const auto texts = [&](auto value) { column([&](const Cluster& one) { packet.text(value(one)); }); };

  // A name is mostly its parent's and a little more.
  counts([&](const Cluster& one) { return shown.places[one.parent]; });
  texts([&](const Cluster& one) {
    const std::string& above = hierarchy.clusters[one.parent].name;
    return one.name.starts_with(above + ".") ? std::string_view(one.name).substr(above.size()) : one.name;
  });
  texts([](const Cluster& one) { return std::string_view(one.label).substr(0, 300); });
  texts([](const Cluster& one) { return stop_name(one.stop); });
  texts([](const Cluster& one) { return proposer_name(one.verdict.method); });
  texts([](const Cluster& one) { return evidence_name(one.verdict.evidence); });
  counts([](const Cluster& one) { return one.summary.order; });
  counts([](const Cluster& one) { return one.summary.size; });
  counts([](const Cluster& one) {
    return one.summary.order - std::min(one.summary.order, one.summary.lcc_order);
  });
  counts([](const Cluster& one) { return one.children; });
  counts([](const Cluster& one) { return one.blocks; });
  counts([&](const Cluster& one) { return left_over_in(one, hierarchy); });
  counts([](const Cluster& one) { return one.motif ? *one.motif + 1 : 0; });
  counts([](const Cluster& one) { return one.record.dimension; });
  reals([](const Cluster& one) { return one.conductance; });
  reals([](const Cluster& one) { return one.nats; });
  reals([](const Cluster& one) { return one.record.silhouette; });
  reals([&](const Cluster& one) {
    const std::size_t index = &one - hierarchy.clusters.data();
    return run.stability.reruns > 0 && index > 0 ? std::optional(run.stability.clusters[index].recovered)
                                                 : std::nullopt;
  });
  column([&](const Cluster& one) {
    // Far down there are very many spectra, and little to see long after the elbow.
    const auto& values = one.record.values;
    const std::size_t most =
        one.level < 3 ? values.size() : std::max<std::size_t>(20, 2 * one.record.dimension);
    packet.list(std::span(values).first(std::min(values.size(), most)),
                [&](double value) { packet.real(value); });
  });
  column([&](const Cluster& one) {
    packet.list(one.record.tried, [&](const SilhouetteScore& score) {
      packet.count(score.k);
      packet.real(score.width);
    });
  });
  return packet;
}

Packet comparisons_packet(const Hierarchy& hierarchy, std::size_t most, const Context& context) {
  Packet packet;
  packet.list(std::span(hierarchy.comparisons).first(most),
              [&](const Comparison& comparison) { put_comparison(packet, hierarchy, comparison, context); });
  return packet;
}

Packet tree_packet(const TreeTop& top) {
  Packet packet;
  packet.list(top.tips.sizes(), [&](std::size_t size) { packet.count(size); });
  // Of equally large clusters, a cut numbers first the one with the lowest node.
  std::vector<Node> lowest(top.tips.count);
  for (auto node = static_cast<Node>(top.tips.labels.size()); node-- > 0;)
    lowest[top.tips.labels[node]] = node;
  for (const Node node : lowest) packet.count(node);
  packet.list(top.tree.merges, [&](const Merge& merge) {
    packet.count(merge.left);
    packet.count(merge.right);
    packet.count(std::llround(merge.height * height_steps));
  });
  return packet;
}

}  // namespace strata
