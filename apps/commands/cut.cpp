#include "strata/linkage/cut.hpp"

#include <fmt/format.h>

#include "cli/tree_inputs.hpp"
#include "commands/commands.hpp"
#include "io/tables/label_writers.hpp"
#include "results/stored_result.hpp"
#include "strata/score/quality.hpp"
#include "strata/score/tree_scores.hpp"

namespace strata::app {
namespace {

enum class Criterion : std::uint8_t { modularity, silhouette, description_length, gap };

constexpr std::array criterion_names{"modularity", "silhouette", "description_length", "gap"};

Flag& declare_counts(Flags& flags, std::string name, std::vector<std::size_t>& counts, std::string help) {
  return flags.custom(std::move(name), "N[,N...]", std::move(help), [&counts](const std::string& list) {
    for (const std::string& item : split_list(list)) counts.push_back(parse_count(item, 1));
  });
}

class Cut final : public Command {
  About declare(Flags& flags) override {
    flags.input("TREE", input_, std::string(tree_help)).required();
    declare_counts(flags, "--k", counts_, "The number of clusters; several make a membership table")
        .excludes({"--height", "--max-size", "--significant", "--best"});
    flags
        .custom("--height", "X[,X...]", "Keep the merges up to this height; likewise",
                [this](const std::string& list) {
                  for (const std::string& item : split_list(list))
                    heights_.push_back(parse_real(item, 0, 1e300));
                })
        .excludes({"--max-size", "--significant", "--best"});
    declare_counts(flags, "--max-size", sizes_, "The largest subtrees of at most so many leaves; likewise")
        .excludes({"--significant", "--best"});
    flags.toggle("--significant", significant_, "Of a result folder, keep only the significant splits")
        .excludes({"--best"});
    flags.choice<std::optional<Criterion>>("--best", best_,
                                           {{"modularity", Criterion::modularity},
                                            {"silhouette", Criterion::silhouette},
                                            {"dl", Criterion::description_length},
                                            {"gap", Criterion::gap}},
                                           "The best cut by a score (dl is description length)");
    flags
        .count("--max-k", max_k_, 2,
               "The most clusters that --best tries (default: all; 50 cuts by silhouette)")
        .needs("--best");
    flags.output("--scores", scores_, "Also write the score of every cut tried").needs("--best");
    distances_.declare_optional(flags, "silhouette", "--best");
    flags.main_output(output_);
    graph_.declare_optional(flags, "The leaves' graph, for modularity and dl");
    declare_text_flags(flags, text_);
    return {"cut", "Cut a dendrogram into clusters: by count, height or size, or where a score is best",
            "strata girvan-newman data/karate.txt | strata cut - --k 2,5"};
  }

  void execute(const Run& run) override {
    check_flags();
    if (significant_) {
      cut_at_evidence(run);
      return;
    }
    const NamedTree input = read_any_tree(input_, text_, run);
    if (best_) {
      cut_at_best(input, *best_, run);
      return;
    }
    const bool by_size = !sizes_.empty();
    const std::vector<std::size_t> bounds = by_size ? sizes_ : chosen_levels(input.tree, run);
    if (bounds.size() == 1) {
      write(input.leaves, (by_size ? cut_by_size : cut_after)(input.tree, bounds[0]), "", run);
      return;
    }
    const std::vector<NamedCut> cuts = (by_size ? nested_cuts_by_size : nested_cuts)(input.tree, bounds);
    const auto name = [&](Node leaf, std::size_t number) -> std::string_view {
      return cuts[number - 1].names[cuts[number - 1].clusters.labels[leaf]];
    };
    write_results(
        {{output_,
          [&](Output& output) { write_membership(output, input.leaves, cuts.size(), name, run.context); }}},
        run);
  }

  [[nodiscard]] std::vector<std::size_t> chosen_levels(const Dendrogram& tree, const Run& run) const {
    std::vector<std::size_t> levels;
    levels.reserve(heights_.size() + counts_.size());
    for (const double height : heights_) levels.push_back(level_at_height(tree, height));
    for (const std::size_t k : counts_) levels.push_back(level_with_clusters(tree, k));
    for (const std::size_t level : levels) {
      if (level == 0 || !is_tied(tree, level)) continue;
      run.context.note(
          fmt::format("the cut at k = {} is tied: it falls among merges of height {}, and is one of several",
                      tree.leaves - level, tree.merges[level].height));
    }
    return levels;
  }

  // The clusters keep the names that they have in the result.
  void cut_at_evidence(const Run& run) const {
    const auto folder = result_folder_of(input_);
    if (!folder) throw OptionError("--significant needs a folder from detect; other trees hold no evidence");
    const StoredResult result = read_detect_result(*folder, Members::read, run.context);
    const std::vector<Cluster>& clusters = result.hierarchy.clusters;
    if (result.hierarchy.levels.empty())
      throw InputError(fmt::format("{} records no evidence; detect with --resume adds it", *folder));
    Labelling labels{"cluster", result.hierarchy.significant_labels(),
                     std::vector<std::string>(clusters.size())};
    std::ranges::transform(clusters, labels.names.begin(), &Cluster::name);
    const LabelTable table{{}, result.nodes, {std::move(labels)}};
    write_results({{output_, [&](Output& output) { write_label_table(output, table, run.context); }}}, run);
  }

  void check_flags() const {
    if (counts_.empty() && heights_.empty() && sizes_.empty() && !significant_ && !best_)
      throw OptionError("say where to cut, with --k, --height, --max-size, --significant or --best");
    distances_.check();
    const bool on_graph = best_ == Criterion::modularity || best_ == Criterion::description_length;
    if (on_graph == graph_.path.empty()) {
      throw OptionError(on_graph ? "--best modularity and --best dl need --graph"
                                 : "--graph has no effect without --best modularity or --best dl");
    }
    if ((best_ == Criterion::silhouette) != distances_.given()) {
      throw OptionError(distances_.given()
                            ? "--points and --distances have no effect without --best silhouette"
                            : "--best silhouette needs --points or --distances");
    }
    if (best_ == Criterion::description_length && graph_.options.weighted)
      throw OptionError("--weighted has no effect on the description length");
  }

  void cut_at_best(const NamedTree& input, Criterion criterion, const Run& run) const {
    const Dendrogram& tree = input.tree;
    const std::size_t finest = max_k_ ? level_with_clusters(tree, std::min(*max_k_, tree.leaves)) : 0;
    const Graph graph = graph_.path.empty() ? Graph() : graph_on_leaves(graph_, input.leaves, run);
    LevelScores scores = score_levels(input, criterion, graph, run);
    std::fill_n(scores.begin(), finest, std::nullopt);

    const bool shortest = criterion == Criterion::description_length;
    const std::size_t level = best_level(tree, scores, shortest ? Best::lowest : Best::highest);
    Partition clusters = cut_after(tree, level);
    double score = scores[level].value_or(0);
    const std::string name = criterion_names[static_cast<std::size_t>(criterion)];
    // A forest has no level of one cluster, but that must be a possible answer.
    const Partition whole = Partition::whole(tree.leaves);
    if (const double undivided = shortest ? description_length(graph, whole, run.context) : 0;
        shortest && undivided <= score) {
      clusters = whole;
      score = undivided;
    }
    run.context.note(fmt::format("the best cut has k = {}; its {} is {:.6g}", clusters.count,
                                 shortest ? "description length" : name, score));
    write(input.leaves, clusters, scores_.empty() ? "" : level_table(tree, name, scores), run);
  }

  [[nodiscard]] LevelScores score_levels(const NamedTree& input, Criterion criterion, const Graph& graph,
                                         const Run& run) const {
    const Dendrogram& tree = input.tree;
    if (criterion == Criterion::gap) return level_gaps(tree);
    if (criterion == Criterion::silhouette) {
      if (tree.leaves < 3) throw InputError("a silhouette needs three leaves or more");
      const LevelSilhouetteOptions options{.most_clusters = max_k_.value_or(tree.roots() + 49),
                                           .seed = run.seed};
      if (tree.leaves > options.sample_size)
        run.context.note(
            fmt::format("the silhouettes are means over a sample of {} leaves", options.sample_size));
      return level_silhouettes(tree, *distances_.among_leaves(input, run), options, run.context);
    }
    const std::vector<double> scores = criterion == Criterion::modularity
                                           ? level_modularities(tree, graph)
                                           : level_description_lengths(tree, graph, run.context);
    return {scores.begin(), scores.end()};
  }

  void write(const NodeNames& leaves, const Partition& clusters, std::string scores, const Run& run) const {
    write_results({{output_, [&](Output& output) { write_labels(output, leaves, clusters, run.context); }},
                   text_output(scores_, std::move(scores))},
                  run);
  }

  std::string input_;
  TextOptions text_;
  std::vector<std::size_t> counts_;
  std::vector<double> heights_;
  std::vector<std::size_t> sizes_;
  bool significant_ = false;
  std::optional<Criterion> best_;
  std::optional<std::size_t> max_k_;
  DistanceInput distances_;
  GraphInput graph_;
  std::string scores_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_cut() {
  return std::make_unique<Cut>();
}

}  // namespace strata::app
