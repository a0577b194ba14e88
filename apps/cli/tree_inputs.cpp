#include "cli/tree_inputs.hpp"

#include <array>
#include <filesystem>

#include <fmt/format.h>

#include "graph/edge_store.hpp"
#include "io/stream/output.hpp"
#include "io/tables/numeric_tables.hpp"
#include "io/tables/tree_writer.hpp"
#include "io/text/tsv.hpp"
#include "results/result_folder.hpp"
#include "results/stored_result.hpp"
#include "results/tree_file.hpp"
#include "strata/linkage/cut.hpp"
#include "strata/score/tree_scores.hpp"

namespace strata::app {
namespace {

// Its rows could be linked as points, and would give a plausible and wrong tree.
bool is_distance_matrix(const NamedRows& rows) {
  if (rows.headings.size() != rows.names.size() || rows.names.size() < 2) return false;
  NodeNames columns;
  for (const std::string& heading : rows.headings) columns.push_back(heading);
  const std::vector<Node> own = rows.names.positions_in(columns);
  for (std::size_t row = 0; row < own.size(); ++row) {
    if (own[row] == unassigned || rows.numbers(row, own[row]) != 0) return false;
  }
  return true;
}

constexpr auto metric_names =
    std::to_array<std::pair<std::string_view, Metric>>({{"euclidean", Metric::euclidean},
                                                        {"manhattan", Metric::manhattan},
                                                        {"maximum", Metric::maximum},
                                                        {"sqeuclidean", Metric::sqeuclidean},
                                                        {"mahalanobis", Metric::mahalanobis},
                                                        {"cosine", Metric::cosine}});

// A tree cannot hold the matrix, but can say that there was one.
constexpr std::string_view with_given_covariance = "mahalanobis-given";

}  // namespace

void DistanceInput::declare(Flags& flags) {
  flags.input("POINTS", points_, "A table of points, or a .npy array; - is standard input")
      .excludes({"--distances"});
  flags.input("--distances", matrix_, "A square matrix, in place of points");
  declare_metric(flags, "POINTS");
  declare_text_flags(flags, text_);
}

void DistanceInput::declare_optional(Flags& flags, const std::string& purpose, const std::string& needed) {
  flags.input("--points", points_, "The leaves' points, for " + purpose)
      .needs(needed)
      .excludes({"--distances"});
  flags.input("--distances", matrix_, "Their distances, in place of points").needs(needed);
  declare_metric(flags, "--points");
  flags.named("--metric").help += "; a tree that knows its own has that as the default";
  may_inherit_ = true;
}

void DistanceInput::declare_metric(Flags& flags, const std::string& points_flag) {
  flags.choice("--metric", metric_, {metric_names.begin(), metric_names.end()}, "The distance between points")
      .also_sets(metric_given_)
      .needs(points_flag);
  flags.input("--covariance", covariance_, "The matrix for mahalanobis (default: the points' own)");
}

void DistanceInput::check() const {
  if (!covariance_.empty() && metric_ != Metric::mahalanobis &&
      (metric_given_ || !may_inherit_ || !has_points()))
    throw OptionError("--covariance has no effect without --metric mahalanobis");
}

std::string DistanceInput::metric_name() const {
  if (metric_ == Metric::euclidean) return "";
  if (!covariance_.empty()) return std::string(with_given_covariance);
  return std::string(
      std::ranges::find(metric_names, metric_, [](const auto& named) { return named.second; })->first);
}

DistanceInput DistanceInput::with_metric_of(const NamedTree& tree, const Run& run) const {
  DistanceInput input = *this;
  input.may_inherit_ = false;
  if (!has_points()) return input;
  if (tree.metric.empty()) {
    if (!metric_given_) run.context.note("the tree names no other metric, so the distances are Euclidean");
  } else if (metric_given_) {
    if (metric_name() != tree.metric)
      run.context.note(fmt::format("the tree was built with another metric, {}", tree.metric));
  } else {
    const bool needs_covariance = tree.metric == with_given_covariance;
    const auto* own = std::ranges::find(metric_names, needs_covariance ? "mahalanobis" : tree.metric,
                                        [](const auto& named) { return named.first; });
    if (own == metric_names.end())
      throw InputError(fmt::format("the tree's metric, '{}', is not known; give --metric", tree.metric));
    if (needs_covariance && covariance_.empty())
      throw OptionError("the tree was built with --covariance; give that again, or give --metric");
    input.metric_ = own->second;
  }
  input.check();
  return input;
}

std::string DistanceInput::file() const {
  const std::string& path = has_points() ? points_ : matrix_;
  return path == "-" ? "standard input" : path;
}

std::pair<NodeNames, Space> DistanceInput::read_space(const Run& run) const {
  NamedRows rows = read_points(points_, text_, run.context);
  if (is_distance_matrix(rows))
    throw InputError(fmt::format("{}: these are distances, not points; give them as --distances", file()));
  if (rows.names.size() > 2 && rows.names.size() == rows.numbers.columns() && rows.numbers(0, 0) == 0)
    run.context.note(
        fmt::format("{}: took this square table for points; distances need --distances", file()));
  MetricOptions options{metric_};
  if (!covariance_.empty()) options.covariance = read_covariance(covariance_, rows.headings, run.context);
  try {
    Space space = make_space(std::move(rows.numbers), options, run.context);
    return {std::move(rows.names), std::move(space)};
  } catch (const BadPoint& error) {
    throw InputError(fmt::format("{}: the row '{}': {}", file(), rows.names[error.row], error.what()));
  }
}

std::pair<NodeNames, std::unique_ptr<Distances>> DistanceInput::read_distances(const Run& run) const {
  if (has_points()) {
    auto [names, space] = read_space(run);
    return {std::move(names), point_distances(space)};
  }
  NamedRows matrix = read_dissimilarities(matrix_, text_, run.context);
  const std::vector<Node> order = matrix.names.canonical_order();
  return {matrix.names.select(order), matrix_distances(std::move(matrix.numbers))->among(order)};
}

std::unique_ptr<Distances> DistanceInput::among_leaves(const NamedTree& tree, const Run& run) const {
  const NodeNames& leaves = tree.leaves;
  const auto [names, distances] = with_metric_of(tree, run).read_distances(run);
  const std::vector<Node> rows = leaves.positions_in(names);
  if (const auto missing = std::ranges::find(rows, unassigned); missing != rows.end())
    throw InputError(
        fmt::format("{}: there is no row for the leaf '{}'", file(), leaves[missing - rows.begin()]));
  if (names.size() > leaves.size())
    run.context.note(
        fmt::format("{}: {} of its rows are not in the tree", file(), names.size() - leaves.size()));
  return distances->among(rows);
}

std::optional<std::string> result_folder_of(const std::string& path) {
  namespace fs = std::filesystem;
  if (path != "-" && fs::is_directory(path)) return path;
  const fs::path file(path);
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const bool is_its_tree = file.filename() == "tree.nwk" || file.filename() == tree_name;
  return is_its_tree && exists(file) && exists(folder / manifest_name) ? std::optional(folder.string())
                                                                       : std::nullopt;
}

NamedTree read_any_tree(const std::string& path, const TextOptions& options, const Run& run) {
  const auto folder = result_folder_of(path);
  if (!folder) return read_tree(path, options, run.context);
  if (options.delimiter || options.header.has_value())
    throw OptionError("--delimiter, --header and --no-header have no effect on a result folder");
  StoredResult result = read_detect_result(*folder, Members::read, run.context);
  if (result.hierarchy.joins.empty())
    run.context.note(
        fmt::format("{} has only its levels; detect with --resume adds the merges between them", *folder));
  return {result.hierarchy.dendrogram(), std::move(result.nodes)};
}

Graph graph_on_leaves(const GraphInput& input, const NodeNames& leaves, const Run& run) {
  const NamedGraph named = input.read(run);
  const std::vector<Node> leaf_of = named.names.positions_in(leaves);
  if (leaf_of.size() == leaves.size() && std::ranges::is_sorted(leaf_of) && leaf_of.back() != unassigned)
    return named.graph;
  run.context.require_memory(building_bytes(named.graph.weighted()) * static_cast<double>(named.graph.size()),
                             "matching the graph to the tree");
  EdgeBatch batch;
  named.graph.for_each_edge([&](Node source, Node target, double weight) {
    if (leaf_of[source] == unassigned || leaf_of[target] == unassigned) return;
    batch.edges.push_back({leaf_of[source], leaf_of[target]});
    if (named.graph.weighted()) batch.weights.push_back(weight);
  });
  if (batch.edges.empty())
    throw InputError(
        fmt::format("no edge of the graph joins two leaves of the tree, such as '{}'", leaves[0]));
  const std::size_t outside = std::ranges::count(leaf_of, unassigned);
  if (outside > 0)
    run.context.note(fmt::format("{} nodes of the graph are not in the tree, and are left out", outside));
  if (const std::size_t shared = leaf_of.size() - outside; shared < leaves.size())
    run.context.note(fmt::format("{} leaves of the tree are not in the graph", leaves.size() - shared));
  return build_graph(static_cast<Node>(leaves.size()), batch, named.graph.direction(), run.context);
}

void TreeOutput::declare(Flags& flags) {
  flags.main_output(path_, "");
  flags.check([this] {
    const bool is_table = format_ == TreeFormat::table || format_ == TreeFormat::scipy;
    format_ && !(is_table && extension_of(path_) == "csv") ? require_neutral_name(path_)
                                                           : require_fitting_name(path_, tree_extensions);
  });
  flags
      .choice<std::optional<TreeFormat>>("--format", format_,
                                         {{"auto", std::nullopt},
                                          {"table", TreeFormat::table},
                                          {"newick", TreeFormat::newick},
                                          {"json", TreeFormat::json},
                                          {"scipy", TreeFormat::scipy}},
                                         "The tree's format")
      .help += "; auto is a table, except for .nwk, .json and .npy";
}

void TreeOutput::write(const NamedTree& tree, std::vector<OutputJob> others, const Run& run) const {
  std::ranges::move(tree_outputs(path_, format_.value_or(tree_format_of(path_)), tree, run.context),
                    std::back_inserter(others));
  write_results(others, run);
}

void GraphTreeOutput::declare(Flags& flags) {
  flags.output("--modularity", modularity_, "Also write the modularity of every level");
  tree_.declare(flags);
}

void GraphTreeOutput::write(Dendrogram tree, const NamedGraph& input, std::vector<OutputJob> others,
                            const Run& run) const {
  const std::vector<double> modularities = level_modularities(tree, input.graph);
  const LevelScores scores(modularities.begin(), modularities.end());
  const std::size_t best = best_level(tree, scores);
  run.context.note(
      fmt::format("the highest modularity is {:.4f}, at k = {}", modularities[best], tree.leaves - best));
  if (!modularity_.empty())
    others.push_back(text_output(modularity_, level_table(tree, "modularity", scores)));
  tree_.write({std::move(tree), input.names}, std::move(others), run);
}

void Sampling::declare(Flags& flags, std::string help) {
  flags.toggle("--approximate", approximate, std::move(help));
  flags.count("--samples", samples, 1, "The nodes to follow paths from, in each biconnected part")
      .needs("--approximate");
}

std::string level_table(const Dendrogram& tree, std::string_view score,
                        std::span<const std::optional<double>> scores) {
  Tsv table;
  table.row("k", "height", score);
  for (std::size_t level = scores.size(); level-- > 0;) {
    if (scores[level] && !is_tied(tree, level))
      table.row(tree.leaves - level, level == 0 ? 0 : tree.merges[level - 1].height, scores[level]);
  }
  return table.text();
}

}  // namespace strata::app
