// The order of a step's lists is part of the stored format.
#include "hierarchy/steps.hpp"

#include <algorithm>

#include "strata/core/error.hpp"

namespace strata {
namespace {

using Numbers = std::vector<double>;

void require(bool fits, const std::string& name) {
  if (!fits) throw InputError("the stored step '" + name + "' does not fit the graph");
}

std::size_t as_count(double number) {
  return number >= 0 && number < 0x1p32 ? static_cast<std::size_t>(number) : 0;
}

Numbers cells_of(const Matrix<double>& matrix) {
  return {matrix.cells().begin(), matrix.cells().end()};
}

Matrix<double> square(const Numbers& cells, std::size_t size, const std::string& name) {
  require(cells.size() == size * size, name);
  return {size, size, {cells.begin(), cells.end()}};
}

}  // namespace

std::optional<Split> Steps::recall_split(const Cluster& cluster) const {
  const std::string name = "split " + cluster.name;
  auto step = find(name);
  if (!step) return std::nullopt;
  const auto& lists = step->numbers;
  require(step->partitions.size() == 1 && step->partitions[0].labels.size() == cluster.summary.lcc_order &&
              lists.size() == 6 && lists[0].size() == 2 && lists[1].size() == lists[2].size() &&
              lists[3].size() == lists[4].size(),
          name);
  Split split{std::move(step->partitions[0]), {as_count(lists[0][0]), lists[1], lists[2]}};
  for (std::size_t i = 0; i < lists[3].size(); ++i)
    split.record.tried.push_back({as_count(lists[3][i]), lists[4][i]});
  if (!lists[5].empty()) split.record.silhouette = lists[5][0];
  if (lists[0][1] >= 0) split.record.has_signal = lists[0][1] > 0;
  return split;
}

void Steps::keep_split(const Cluster& cluster, const Split& split) const {
  const SplitRecord& record = split.record;
  Numbers ks;
  Numbers widths;
  for (const SilhouetteScore& score : record.tried) {
    ks.push_back(static_cast<double>(score.k));
    widths.push_back(score.width);
  }
  const Numbers facts{static_cast<double>(record.dimension),
                      record.has_signal ? static_cast<double>(*record.has_signal) : -1};
  add("split " + cluster.name, {{split.blocks},
                                {facts, record.values, record.residuals, ks, widths,
                                 Numbers(record.silhouette ? 1 : 0, record.silhouette.value_or(0))}});
}

std::optional<std::vector<Partition>> Steps::recall_outward(const Cluster& cluster,
                                                            const Partition& blocks) const {
  const std::string name = "outward " + cluster.name;
  auto step = find(name);
  if (!step) return std::nullopt;
  const auto fits = [](const Partition& part, std::size_t size) {
    return part.count == 0 || part.labels.size() == size;
  };
  require(std::ranges::equal(step->partitions, blocks.sizes(), fits), name);
  return std::move(step->partitions);
}

void Steps::keep_outward(const Cluster& cluster, const std::vector<Partition>& outward) const {
  add("outward " + cluster.name, {outward, {}});
}

bool Steps::recall_comparison(const Cluster& parent, Comparison& comparison) const {
  const std::string name = "compare " + parent.name;
  const auto step = find(name);
  if (!step) return false;
  const auto& lists = step->numbers;
  const std::size_t members = comparison.members.size();
  require(step->partitions.size() == 1 && step->partitions[0].labels.size() == members &&
              lists.size() == 3 + 3 * std::size_t{step->partitions[0].count} && lists[0].size() == 2,
          name);
  comparison.dissimilarity = {square(lists[1], members, name), as_count(lists[0][0]), lists[0][1]};
  comparison.motifs = {{{members, {}}, step->partitions[0]}, {}};
  Dendrogram& tree = comparison.motifs.groups.tree;
  for (std::size_t i = 0; i + 4 <= lists[2].size(); i += 4) {
    const Merge merge{as_count(lists[2][i]), as_count(lists[2][i + 1]), lists[2][i + 2],
                      as_count(lists[2][i + 3])};
    require(std::max(merge.left, merge.right) < members + tree.merges.size(), name);
    tree.merges.push_back(merge);
  }
  for (std::size_t i = 3; i < lists.size(); i += 3)
    comparison.motifs.models.push_back(
        {square(lists[i], lists[i + 1].size(), name), lists[i + 1], lists[i + 2]});
  return true;
}

void Steps::keep_comparison(const Cluster& parent, const Comparison& comparison) const {
  const Dissimilarity& found = comparison.dissimilarity;
  Numbers merges;
  for (const Merge& merge : comparison.motifs.groups.tree.merges) {
    merges.insert(merges.end(), {static_cast<double>(merge.left), static_cast<double>(merge.right),
                                 merge.height, static_cast<double>(merge.size)});
  }
  Step step{{comparison.motifs.groups.motifs},
            {{static_cast<double>(found.dimension), found.bandwidth}, cells_of(found.matrix), merges}};
  for (const MotifModel& model : comparison.motifs.models)
    step.numbers.insert(step.numbers.end(), {cells_of(model.b), model.rho, model.densities});
  add("compare " + parent.name, step);
}

std::optional<std::vector<double>> Steps::recall_rerun(std::size_t rerun, std::size_t clusters) const {
  const std::string name = "rerun " + std::to_string(rerun);
  const auto step = find(name);
  if (!step) return std::nullopt;
  require(step->numbers.size() == 1 && step->numbers[0].size() == clusters, name);
  return step->numbers[0];
}

void Steps::keep_rerun(std::size_t rerun, const std::vector<double>& matches) const {
  add("rerun " + std::to_string(rerun), {{}, {matches}});
}

std::optional<Step> Steps::find(const std::string& name) const {
  auto step = journal_ != nullptr ? journal_->find(name) : std::nullopt;
  if (!step) return step;
  for (const Partition& part : step->partitions) {
    require(part.count <= part.labels.size() &&
                std::ranges::all_of(part.labels, [&](Label label) { return label < part.count; }),
            name);
  }
  return step;
}

void Steps::add(const std::string& name, const Step& step) const {
  if (journal_ != nullptr) journal_->add(name, step);
}

}  // namespace strata
