#include "results/motifs_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "io/text/fields.hpp"
#include "results/json.hpp"
#include "results/result_folder.hpp"

namespace strata {
namespace {

OrderedJson rows_of(const Matrix<double>& matrix) {
  OrderedJson rows = OrderedJson::array();
  for (std::size_t r = 0; r < matrix.rows(); ++r)
    rows.push_back(std::vector(matrix.row(r).begin(), matrix.row(r).end()));
  return rows;
}

Matrix<double> square_of(const Json& json, std::size_t side) {
  const auto rows = json.get<std::vector<std::vector<double>>>();
  const auto fits = [&](const auto& list) { return list.size() == side; };
  if (rows.empty() || !fits(rows) || !std::ranges::all_of(rows, fits))
    throw std::invalid_argument("a motif's B does not fit its rho");
  Matrix<double> matrix(side, side);
  for (std::size_t r = 0; r < side; ++r) std::ranges::copy(rows[r], matrix.row(r).begin());
  return matrix;
}

void add_model(const MotifModel& model, OrderedJson& entry) {
  entry["description"] = description_of(model);
  entry["B"] = rows_of(model.b);
  entry["rho"] = model.rho;
  entry["densities"] = model.densities;
  if (model.rho_spread.empty()) return;
  entry["B_spread"] = rows_of(model.b_spread);
  entry["rho_spread"] = model.rho_spread;
}

// The `motifs`, and the clusters that are `unjudged`, with the `noise` of each.
void add_motifs(const NodeNames& clusters, const Dissimilarity& dissimilarities,
                const MotifAnalysis& analysis, const std::function<std::string(Label)>& name,
                OrderedJson& json) {
  const Partition& motifs = analysis.groups.motifs;
  const auto summaries = summarise_motifs(dissimilarities.matrix, motifs);
  const Grouping grouping(motifs);
  json["motifs"] = OrderedJson::array();
  json["unjudged"] = OrderedJson::array();
  for (Label motif = 0; motif < motifs.count; ++motif) {
    OrderedJson& entry = json["motifs"].emplace_back(OrderedJson{{"name", name(motif)}});
    for (const Node member : grouping.members(motif)) entry["members"].push_back(clusters[member]);
    entry["typical"] = clusters[summaries[motif].typical];
    entry["support"] = or_null(summaries[motif].support);
    if (!analysis.models.empty()) add_model(analysis.models[motif], entry);
  }
  for (std::size_t row = 0; row < clusters.size(); ++row) {
    if (motifs.labels[row] == unassigned) json["unjudged"].push_back(clusters[row]);
  }
  if (!dissimilarities.noise.empty()) json["noise"] = dissimilarities.noise;
}

}  // namespace

NodeNames member_names(const Hierarchy& hierarchy, const Comparison& comparison) {
  NodeNames names;
  for (const std::size_t member : comparison.members) names.push_back(hierarchy.clusters[member].name);
  return names;
}

std::vector<std::vector<std::string>> children_by_block(const Hierarchy& hierarchy,
                                                        const Comparison& comparison, Label motif) {
  const MotifModel& model = comparison.motifs.models.at(motif);
  std::vector<std::vector<std::string>> names(model.rho.size());
  auto blocks = model.blocks_of_children.begin();
  for (std::size_t row = 0; row < comparison.members.size() && blocks != model.blocks_of_children.end();
       ++row) {
    if (comparison.motifs.groups.motifs.labels[row] != motif) continue;
    const Cluster& member = hierarchy.clusters[hierarchy.last_alias(comparison.members[row])];
    for (std::size_t child = 0; child < std::min(member.children, blocks->size()); ++child) {
      if ((*blocks)[child] < names.size())
        names[(*blocks)[child]].push_back(hierarchy.clusters[member.first_child + child].name);
    }
    ++blocks;
  }
  return names;
}

std::string motifs_json(const Hierarchy& hierarchy, const Stability& stability) {
  OrderedJson comparisons = OrderedJson::array();
  for (const Comparison& comparison : hierarchy.comparisons) {
    OrderedJson json{{"parent", hierarchy.clusters[comparison.parent].name},
                     {"dimension", comparison.dissimilarity.dimension},
                     {"bandwidth", comparison.dissimilarity.bandwidth}};
    const auto name = [&](Label motif) { return hierarchy.motif_name(comparison.parent, motif); };
    add_motifs(member_names(hierarchy, comparison), comparison.dissimilarity, comparison.motifs, name, json);
    for (Label motif = 0; motif < comparison.motifs.models.size(); ++motif) {
      OrderedJson& entry = json["motifs"][motif];
      entry["children"] = children_by_block(hierarchy, comparison, motif);
      if (comparisons.size() >= stability.motifs.size() || stability.motifs[comparisons.size()].empty())
        continue;
      const auto [recovered, jaccard] = stability.motifs[comparisons.size()][motif];
      entry["recovered"] = recovered;
      entry["jaccard"] = jaccard;
    }
    comparisons.push_back(std::move(json));
  }
  return json_text({{"format", result_format_version}, {"comparisons", comparisons}}, 2) + "\n";
}

std::string motifs_json(const NodeNames& clusters, const Dissimilarity& dissimilarities,
                        const MotifAnalysis& analysis) {
  OrderedJson json{{"format", result_format_version}};
  add_motifs(
      clusters, dissimilarities, analysis, [](Label motif) { return fmt::format("m{}", motif + 1); }, json);
  return json_text(json, 2) + "\n";
}

MotifModel model_of(const Json& motif, const std::function<std::size_t(const std::string&)>& place_of) {
  MotifModel model{
      {}, motif.at("rho").get<std::vector<double>>(), motif.value("densities", std::vector<double>())};
  model.b = square_of(motif.at("B"), model.rho.size());
  if (motif.contains("B_spread")) {
    model.b_spread = square_of(motif.at("B_spread"), model.rho.size());
    motif.at("rho_spread").get_to(model.rho_spread);
    if (model.rho_spread.size() != model.rho.size())
      throw std::invalid_argument("a motif's spread does not fit its rho");
  }
  // A child's name begins with its member's.
  const auto children = motif.value("children", std::vector<std::vector<std::string>>());
  for (const std::string& member : motif.at("members").get<std::vector<std::string>>()) {
    auto& blocks = model.blocks_of_children.emplace_back();
    for (Label block = 0; block < std::min(children.size(), model.rho.size()); ++block) {
      for (const std::string& child : children[block]) {
        if (!child.starts_with(member + ".")) continue;
        const std::size_t place = place_of(child);
        blocks.resize(std::max(blocks.size(), place + 1), unassigned);
        blocks[place] = block;
      }
    }
  }
  return model;
}

}  // namespace strata
