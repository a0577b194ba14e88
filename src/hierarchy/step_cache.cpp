// The names of a step's fields are part of the stored format.
#include "hierarchy/step_cache.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hierarchy/resumable.hpp"
#include "split/split_graph.hpp"
#include "strata/core/error.hpp"

namespace strata {
namespace {

using Numbers = std::vector<double>;

std::size_t as_count(double number) {
  return number >= 0 && number < 0x1p32 ? static_cast<std::size_t>(number) : 0;
}

Numbers cells_of(const Matrix<double>& matrix) {
  return {matrix.cells().begin(), matrix.cells().end()};
}

// Of the n-th level or motif of a step, from 1.
std::string nth(std::string_view field, std::size_t n) {
  return fmt::format("{} {}", field, n);
}

// A stored step, each of whose getters throws if the field does not fit.
class Fields {
 public:
  Fields(Step step, std::string name) : step_(std::move(step)), name_(std::move(name)) {}

  void require(bool fits) const {
    if (!fits) throw InputError("the stored step '" + name_ + "' does not fit the graph");
  }

  [[nodiscard]] int method() const { return step_.method; }

  [[nodiscard]] bool has_partition(const std::string& field) const {
    return step_.partitions.contains(field);
  }

  Partition take_partition(const std::string& field, std::size_t items) {
    require(has_partition(field));
    Partition part = std::move(step_.partitions[field]);
    require(part.labels.size() == items && part.count <= items &&
            std::ranges::all_of(part.labels, [&](Label label) { return label < part.count; }));
    return part;
  }

  // A list that was left out is empty.
  const Numbers& list(const std::string& field, std::optional<std::size_t> size = {}) {
    const Numbers& numbers = step_.numbers[field];
    require(numbers.size() == size.value_or(numbers.size()));
    return numbers;
  }

  std::optional<double> number(const std::string& field) {
    return list(field).empty() ? std::nullopt : std::optional(list(field, 1).front());
  }

  Matrix<double> square(const std::string& field, std::size_t size) {
    const Numbers& cells = list(field, size * size);
    return {size, size, {cells.begin(), cells.end()}};
  }

  Tier tier(std::size_t level, std::size_t items) {
    const auto method = proposer_named(step_.words[nth("method", level)]);
    const auto evidence = evidence_named(step_.words[nth("evidence", level)]);
    require(method && evidence);
    return {take_partition(nth("blocks", level), items),
            {method.value_or(Proposer::none), evidence.value_or(Evidence::none)}};
  }

  MotifModel model(std::size_t motif, std::size_t members) {
    const Numbers& rho = list(nth("rho", motif));
    MotifModel model{square(nth("B", motif), rho.size()), rho, list(nth("densities", motif))};
    if (!list(nth("rho spread", motif)).empty()) {
      model.rho_spread = list(nth("rho spread", motif), rho.size());
      model.b_spread = square(nth("B spread", motif), rho.size());
    }
    for (std::size_t member = 1; member <= members; ++member) {
      auto& blocks = model.blocks_of_children.emplace_back();
      for (const double block : list(nth(nth("children", motif), member)))
        blocks.push_back(as_count(block) < rho.size() ? static_cast<Label>(as_count(block)) : unassigned);
    }
    return model;
  }

 private:
  Step step_;
  std::string name_;
};

std::optional<Fields> find(const Journal* journal, const std::string& name) {
  auto step = journal != nullptr ? journal->find(name) : std::nullopt;
  return step ? std::optional(Fields(*std::move(step), name)) : std::nullopt;
}

void put_tier(Step& step, std::size_t level, const Partition& blocks, const Verdict& verdict) {
  step.partitions[nth("blocks", level)] = blocks;
  step.words[nth("method", level)] = proposer_name(verdict.method);
  step.words[nth("evidence", level)] = evidence_name(verdict.evidence);
}

}  // namespace

std::optional<Split> StepCache::recall_split(const Cluster& cluster) const {
  auto fields = find(journal_, "split " + cluster.name);
  if (!fields) return std::nullopt;
  auto [blocks, verdict] = fields->tier(1, cluster.summary.lcc_order);
  Split split{std::move(blocks), verdict};
  split.blocks_wait = fields->method() > 1;
  for (std::size_t level = 2; fields->has_partition(nth("blocks", level)); ++level)
    split.finer.push_back(fields->tier(level, cluster.summary.lcc_order));

  SplitRecord& record = split.record;
  record.dimension = as_count(fields->number("dimension").value_or(0));
  record.values = fields->list("values");
  record.residuals = fields->list("residuals", record.values.size());
  const Numbers& ks = fields->list("ks");
  const Numbers& widths = fields->list("widths", ks.size());
  for (std::size_t i = 0; i < ks.size(); ++i) record.tried.push_back({as_count(ks[i]), widths[i]});
  record.silhouette = fields->number("silhouette");
  record.nats = fields->number("nats");
  return split;
}

void StepCache::keep_split(const Cluster& cluster, const Split& split) const {
  if (journal_ == nullptr) return;
  Step step{method_version};
  put_tier(step, 1, split.blocks, split.verdict);
  for (std::size_t i = 0; i < split.finer.size(); ++i)
    put_tier(step, i + 2, split.finer[i].blocks, split.finer[i].verdict);

  const SplitRecord& record = split.record;
  if (record.dimension > 0) step.numbers["dimension"] = {static_cast<double>(record.dimension)};
  if (!record.values.empty())
    step.numbers.insert({{"values", record.values}, {"residuals", record.residuals}});
  for (const SilhouetteScore& score : record.tried) {
    step.numbers["ks"].push_back(static_cast<double>(score.k));
    step.numbers["widths"].push_back(score.width);
  }
  if (record.silhouette) step.numbers["silhouette"] = {*record.silhouette};
  if (record.nats) step.numbers["nats"] = {*record.nats};
  journal_->add("split " + cluster.name, step);
}

bool StepCache::recall_comparison(const Cluster& parent, bool with_p_values, Comparison& comparison) const {
  auto fields = find(journal_, "compare " + parent.name);
  const std::size_t members = comparison.members.size();
  if (!fields || (with_p_values && members > 0 && fields->list("p-values").empty())) return false;
  if (with_p_values) comparison.p_values = fields->square("p-values", members);
  comparison.dissimilarity = {fields->square("matrix", members), as_count(fields->list("dimension", 1)[0]),
                              fields->list("bandwidth", 1)[0], fields->list("noise")};
  comparison.motifs = {{{members, {}}, fields->take_partition("motifs", members)}, {}};
  // A stored partition has every item assigned, so those in no motif are its last cluster.
  if (Partition& motifs = comparison.motifs.groups.motifs; fields->number("has unjudged") && motifs.count > 0)
    std::ranges::replace(motifs.labels, --motifs.count, unassigned);
  Dendrogram& tree = comparison.motifs.groups.tree;
  const Numbers& merges = fields->list("merges");
  for (std::size_t i = 0; i + 4 <= merges.size(); i += 4) {
    const Merge merge{as_count(merges[i]), as_count(merges[i + 1]), merges[i + 2], as_count(merges[i + 3])};
    fields->require(std::max(merge.left, merge.right) < members + tree.merges.size());
    tree.merges.push_back(merge);
  }
  const auto sizes = comparison.motifs.groups.motifs.sizes();
  for (std::size_t motif = 1; motif <= comparison.motifs.groups.motifs.count; ++motif) {
    comparison.motifs.models.push_back(fields->model(motif, sizes[motif - 1]));
  }
  return true;
}

void StepCache::keep_comparison(const Cluster& parent, const Comparison& comparison) const {
  if (journal_ == nullptr) return;
  const Dissimilarity& found = comparison.dissimilarity;
  Step step{method_version,
            {{"motifs", comparison.motifs.groups.motifs}},
            {{"dimension", {static_cast<double>(found.dimension)}},
             {"bandwidth", {found.bandwidth}},
             {"matrix", cells_of(found.matrix)}}};
  if (!found.noise.empty()) step.numbers["noise"] = found.noise;
  if (comparison.p_values.rows() > 0) step.numbers["p-values"] = cells_of(comparison.p_values);
  if (Partition& motifs = step.partitions["motifs"]; std::ranges::count(motifs.labels, unassigned) > 0) {
    std::ranges::replace(motifs.labels, unassigned, motifs.count++);
    step.numbers["has unjudged"] = {1};
  }
  Numbers& merges = step.numbers["merges"];
  for (const Merge& merge : comparison.motifs.groups.tree.merges) {
    merges.insert(merges.end(), {static_cast<double>(merge.left), static_cast<double>(merge.right),
                                 merge.height, static_cast<double>(merge.size)});
  }
  for (std::size_t motif = 1; const MotifModel& model : comparison.motifs.models) {
    step.numbers[nth("B", motif)] = cells_of(model.b);
    step.numbers[nth("rho", motif)] = model.rho;
    step.numbers[nth("densities", motif)] = model.densities;
    if (!model.rho_spread.empty()) {
      step.numbers[nth("B spread", motif)] = cells_of(model.b_spread);
      step.numbers[nth("rho spread", motif)] = model.rho_spread;
    }
    for (std::size_t member = 1; const auto& blocks : model.blocks_of_children)
      step.numbers[nth(nth("children", motif), member++)].assign(blocks.begin(), blocks.end());
    ++motif;
  }
  journal_->add("compare " + parent.name, step);
}

std::vector<double> StepCache::matches(std::string_view kind, std::size_t rerun, std::size_t count,
                                       const std::function<std::vector<double>()>& run) const {
  if (auto fields = find(journal_, nth(kind, rerun))) return fields->list("matches", count);
  Numbers found = run();
  if (journal_ != nullptr) journal_->add(nth(kind, rerun), {method_version, {}, {{"matches", found}}});
  return found;
}

}  // namespace strata
