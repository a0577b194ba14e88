#include "results/stored_result.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/tables/numeric_tables.hpp"
#include "io/text/table_reader.hpp"
#include "results/changes_file.hpp"
#include "results/json.hpp"
#include "results/motifs_file.hpp"
#include "results/result_folder.hpp"
#include "results/sketch_parts.hpp"
#include "results/tree_file.hpp"

namespace strata {
namespace {

namespace fs = std::filesystem;

const TextOptions our_dialect{'\t', true};

std::uint64_t count_at(const TableReader& row, std::size_t column) {
  const std::string_view text = row.field(column);
  const auto count = parse_whole(text);
  if (!count && text != "NA") row.fail(fmt::format("{} is not a count", excerpt(text)));
  return count.value_or(0);
}

// The value of an enum, up to `last`, that has the field's text for its name.
template <class Enum>
Enum word_at(const TableReader& row, std::size_t column, std::string_view (*name_of)(Enum), Enum last,
             std::string_view kind) {
  for (auto value = 0; value <= static_cast<int>(last); ++value) {
    if (row.field(column) == name_of(static_cast<Enum>(value))) return static_cast<Enum>(value);
  }
  row.fail(fmt::format("{} is not {}", excerpt(row.field(column)), kind));
}

std::optional<double> optional_number(const TableReader& row, std::size_t column) {
  return row.field(column) == "NA" ? std::nullopt : std::optional(row.number(column));
}

std::optional<std::size_t> optional_count(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<std::size_t>());
}

class ResultReader {
 public:
  ResultReader(const std::string& folder, const Context& context)
      : folder_(folder), context_(context.silent()) {}

  StoredResult read(Members members) && {
    if (!fs::is_regular_file(folder_ / manifest_name))
      throw InputError(
          fmt::format("{} is not a result of strata detect: it has no {}", folder_.string(), manifest_name));
    read_json(manifest_name, [this](const Json& json) { take_manifest(json); });
    std::string headings =
        "cluster parent level subg.order subg.size lcc.order lcc.size dim k silhouette motif stop";
    if (format_ > 1) headings += " method evidence nats conductance";
    read_table("clusters.tsv", headings, [this](const TableReader& row) { take_cluster(row); });
    if (clusters().size() < 2)
      throw InputError(fmt::format("{}: there are no clusters", path("clusters.tsv")));
    if (format_ > 1) {
      read_table("levels.tsv", "level clusters modularity nats recommended", [this](const TableReader& row) {
        result_.hierarchy.levels.push_back(
            {count_at(row, 1), row.number(2), row.number(3), count_at(row, 4) == 1});
      });
    }
    read_table("spectra.tsv", "cluster index value residual", [this](const TableReader& row) {
      SplitRecord& record = clusters()[cluster_at(row, 0)].record;
      record.values.push_back(row.number(2));
      record.residuals.push_back(row.number(3));
    });
    read_table("silhouettes.tsv", "cluster k silhouette", [this](const TableReader& row) {
      clusters()[cluster_at(row, 0)].record.tried.push_back({count_at(row, 1), row.number(2)});
    });
    read_json("motifs.json", [this](const Json& json) {
      for (const Json& comparison : json.at("comparisons")) take_comparison(comparison);
    });
    if (result_.stability.reruns > 0) {
      result_.stability.clusters.resize(clusters().size());
      read_table("stability.tsv", "cluster recovered jaccard", [this](const TableReader& row) {
        result_.stability.clusters[cluster_at(row, 0)] = {row.number(1), row.number(2)};
      });
    }
    if (std::ranges::count(result_.files, changes_name) > 0)
      read_table(changes_name, changes_headings, [this](const TableReader& row) { take_change(row); });
    if (members != Members::skipped) read_members();
    if (members == Members::sketched && std::ranges::count(result_.files, sketch_name) > 0) {
      result_.sketch = read_sketch(path(sketch_name), context_);
      validate(result_.sketch, result_.hierarchy);
    }
    return std::move(result_);
  }

 private:
  std::vector<Cluster>& clusters() { return result_.hierarchy.clusters; }
  [[nodiscard]] std::string path(std::string_view name) const { return (folder_ / name).string(); }

  void read_json(std::string_view name, const std::function<void(const Json&)>& take) const {
    ByteSource source(path(name), context_);
    const std::string text = read_whole(source, 10, context_);
    try {
      take(Json::parse(text));
    } catch (const Json::exception& error) {
      throw InputError(fmt::format("{}: {}", source.name(), cause_of(error)));
    } catch (const std::invalid_argument& error) {
      throw InputError(fmt::format("{}: {}", source.name(), error.what()));
    }
  }

  // Ours may have a header and no rows.
  void read_table(std::string_view name, std::string_view first_headings,
                  const std::function<void(const TableReader&)>& take) const {
    ByteSource source(path(name), context_);
    const std::string start = source.peek(4096);
    if (!start.empty() && start.find_first_of("\r\n") != std::string::npos &&
        start.find_first_not_of("\r\n", start.find_first_of("\r\n")) == std::string::npos)
      return;
    TableReader reader(source, Shape::table, our_dialect, context_);
    const auto expected = std::ranges::count(first_headings, ' ') + 1;
    if (std::ssize(reader.header()) < expected ||
        fmt::format("{}", fmt::join(reader.header().first(expected), " ")) != first_headings)
      throw InputError(
          fmt::format("{}: expected the columns {}, with tabs between", source.name(), first_headings));
    while (reader.next()) take(reader);
  }

  std::size_t cluster_at(const TableReader& row, std::size_t column) const {
    const auto found = numbers_.find(std::string(row.field(column)));
    if (found == numbers_.end())
      row.fail(fmt::format("{} is not a known cluster", excerpt(row.field(column))));
    return found->second;
  }

  std::size_t cluster_named(const std::string& name) const {
    const auto found = numbers_.find(name);
    if (found == numbers_.end()) throw std::invalid_argument(excerpt(name) + " is not a known cluster");
    return found->second;
  }

  void take_manifest(const Json& json) {
    if (!json.is_object() || json.value("program", "") != "strata")
      throw std::invalid_argument("it was not written by strata");
    format_ = json.at("format");
    if (format_ < 1 || format_ > result_format_version)
      throw std::invalid_argument("it has another format than this version of strata reads");
    if (json.at("complete") != true)
      throw std::invalid_argument("the run was cut off; finish it with detect Start::resume");
    const Json& options = json.at("options");
    result_.facts = {json.at("version"),
                     options.at("preset"),
                     json.at("seed"),
                     json.at("graph").at("directed"),
                     json.at("graph").at("weighted"),
                     optional_count(options.at("dim")),
                     optional_count(options.at("k")),
                     options.at("min_size"),
                     options.at("compare_depth"),
                     optional_count(options.value("max_size", Json())),
                     json.at("graph").value("file", "")};
    result_.hierarchy.bipartite = json.at("graph").value("bipartite", false);
    result_.stability.reruns = options.at("stability");
    json.at("files").get_to(result_.files);
  }

  void take_cluster(const TableReader& row) {
    const std::size_t number = clusters().size();
    Cluster cluster{.name = std::string(row.id()),
                    .parent = number == 0 ? 0 : cluster_at(row, 1),
                    .summary = {count_at(row, 3), count_at(row, 4), count_at(row, 5), count_at(row, 6)},
                    .stop = word_at(row, 11, stop_name, Stop::max_size, "a reason to stop"),
                    .blocks = count_at(row, 8),
                    .record = {.dimension = count_at(row, 7)}};
    cluster.record.silhouette = optional_number(row, 9);
    if (format_ > 1) {
      cluster.verdict = {word_at(row, 12, proposer_name, Proposer::size, "a method"),
                         word_at(row, 13, evidence_name, Evidence::significant, "a kind of evidence")};
      cluster.nats = optional_number(row, 14);
      cluster.conductance = optional_number(row, 15);
      if (row.columns() > 17 && row.field(17) != "NA") cluster.label = row.field(17);
    }
    if (!numbers_.emplace(cluster.name, number).second) row.fail(excerpt(cluster.name) + " is listed twice");
    if (number > 0) {
      if (cluster.parent < clusters().back().parent)
        row.fail("the clusters are not in the order of their parents");
      Cluster& parent = clusters()[cluster.parent];
      if (cluster.summary.order > parent.summary.order)
        row.fail("the cluster has more nodes than its parent");
      if (parent.children++ == 0) parent.first_child = number;
      cluster.level = parent.level + 1;
    }
    clusters().push_back(std::move(cluster));
  }

  void take_change(const TableReader& row) {
    ClusterChange change{
        std::string(row.id()), count_at(row, 1), word_at(row, 2, change_name, Change::lost, "a change"),
        count_at(row, 3),      count_at(row, 4), count_at(row, 5)};
    for (const auto name : std::views::split(row.field(6), ','))
      change.others.emplace_back(name.begin(), name.end());
    std::erase(change.others, "NA");
    if (change.now > 0) {
      Cluster& cluster = clusters()[cluster_at(row, 0)];
      cluster.drift = row.number(7);
      cluster.last_number = count_at(row, 8);
    }
    result_.hierarchy.changes.push_back(std::move(change));
  }

  void take_comparison(const Json& json) {
    Comparison& comparison =
        result_.hierarchy.comparisons.emplace_back(Comparison{cluster_named(json.at("parent")), {}});
    comparison.dissimilarity.dimension = json.at("dimension");
    if (json.at("bandwidth").is_number()) comparison.dissimilarity.bandwidth = json.at("bandwidth");
    comparison.dissimilarity.noise = json.value("noise", std::vector<double>());
    const auto unjudged = json.value("unjudged", std::vector<std::string>());
    std::size_t members = unjudged.size();
    std::vector<ClusterStability> stability;
    for (const Json& motif : json.at("motifs")) {
      for (const Json& member : motif.at("members")) {
        clusters()[cluster_named(member)].motif = comparison.motifs.models.size();
        ++members;
      }
      if (motif.at("members").empty()) throw std::invalid_argument("a motif has no members");
      comparison.motifs.models.push_back(model_of(motif, [this](const std::string& name) {
        const std::size_t child = cluster_named(name);
        return child == 0 ? 0 : child - clusters()[clusters()[child].parent].first_child;
      }));
      if (motif.contains("recovered")) stability.push_back({motif.at("recovered"), motif.at("jaccard")});
    }
    if (result_.stability.reruns > 0) {
      // Format 1 did not rerun the motifs.
      if (stability.size() != comparison.motifs.models.size()) stability.clear();
      result_.stability.motifs.push_back(std::move(stability));
    }
    if (members == 0) return;

    const std::string& parent = clusters()[comparison.parent].name;
    if (parent.find('/') != std::string::npos)
      throw std::invalid_argument(excerpt(parent) + " cannot name a file");
    const std::string file = path(fmt::format("dissimilarity/{}.tsv", parent));
    NamedRows matrix = read_dissimilarities(file, our_dialect, context_);
    Partition& motifs = comparison.motifs.groups.motifs;
    motifs.count = static_cast<Label>(comparison.motifs.models.size());
    for (std::size_t row = 0; row < matrix.names.size(); ++row) {
      const Cluster& member =
          clusters()[comparison.members.emplace_back(cluster_named(std::string(matrix.names[row])))];
      const bool placed =
          member.motif ? *member.motif < motifs.count : std::ranges::count(unjudged, member.name) > 0;
      if (members != matrix.names.size() || !placed)
        throw std::invalid_argument("its motifs do not have the clusters of " + file);
      motifs.labels.push_back(static_cast<Label>(member.motif.value_or(unassigned)));
    }
    comparison.dissimilarity.matrix = std::move(matrix.numbers);
    if (const std::string tests = fmt::format("p-values/{}.tsv", parent);
        std::ranges::count(result_.files, tests) > 0)
      comparison.p_values = read_matrix(path(tests), our_dialect, context_).numbers;
  }

  void read_members() {
    const std::uint64_t order = clusters().front().summary.order;
    context_.require_memory(64 * static_cast<double>(order), "reading the members");
    Partition& leaves = result_.hierarchy.leaves;
    leaves.count = static_cast<Label>(clusters().size());
    read_table("membership.tsv", "node level1", [&](const TableReader& row) {
      result_.nodes.push_back(row.id());
      leaves.labels.push_back(static_cast<Label>(cluster_at(row, row.columns() - 1)));
    });
    if (leaves.labels.size() != order) {
      throw InputError(fmt::format("{}: there are {} nodes, and clusters.tsv has {}", path("membership.tsv"),
                                   leaves.labels.size(), order));
    }
    if (std::ranges::count(result_.files, tree_name) > 0)
      result_.hierarchy.joins = read_joins(path(tree_name), order, context_);
    validate(result_.hierarchy);
  }

  fs::path folder_;
  Context context_;
  int format_ = 0;
  StoredResult result_;
  std::unordered_map<std::string, std::size_t> numbers_;
};

}  // namespace

StoredResult read_detect_result(const std::string& folder, Members members, const Context& context) {
  return ResultReader(folder, context).read(members);
}

}  // namespace strata
