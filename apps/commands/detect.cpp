#include <fmt/format.h>

#include "cli/trait_inputs.hpp"
#include "commands/commands.hpp"
#include "commands/detect_overview.hpp"
#include "hierarchy/memory_plan.hpp"
#include "hierarchy/resumable.hpp"
#include "hierarchy/stage_clock.hpp"
#include "report/pictures.hpp"
#include "results/changes_file.hpp"
#include "results/stored_result.hpp"

namespace strata::app {
namespace {

std::string cluster_name(const std::string& text) {
  if (text.size() < 2 || text[0] != 'c' || text.find_first_not_of("0123456789.", 1) != std::string::npos)
    throw OptionError("'" + text + "' is not the name of a cluster, such as c3 or c3.7");
  return text;
}

std::vector<std::pair<std::string, Recipe>> presets() {
  std::vector<std::pair<std::string, Recipe>> named;
  for (const Recipe recipe : {Recipe::standard, Recipe::spectral, Recipe::published})
    named.emplace_back(recipe_name(recipe), recipe);
  return named;
}

std::vector<Node> match_earlier(const NodeNames& nodes, const NodeNames& earlier, std::string_view folder,
                                const Context& context) {
  std::vector<Node> places = nodes.positions_in(earlier);
  const std::size_t shared = places.size() - std::ranges::count(places, unassigned);
  if (shared == 0)
    throw InputError(fmt::format("{}: none of its nodes, such as '{}', is in the graph", folder, earlier[0]));
  context.note(fmt::format("since {}, {} nodes are new, and {} have gone", folder, nodes.size() - shared,
                           earlier.size() - shared));
  return places;
}

class Detect final : public Command {
  About declare(Flags& flags) override {
    flags.text("-o,--output", "DIR", folder_, "The folder to fill; an earlier result in it is replaced")
        .required();
    flags.choice("--preset", given_.recipe, presets(), "The recipe");
    flags.count("--depth", given_.depth, 1,
                "The most levels (default: until nothing is left to find; friendster: 2)");
    flags.count("--dim", given_.dimension, dimension_bounds,
                "The dimension of the first embedding (default: its elbow); implies --preset spectral");
    flags.count("--k", given_.k, cluster_bounds,
                "The clusters of the largest component at level 1 (default: chosen)");
    declare_cluster_method(flags, given_.method);
    flags.named("--method").also_sets(method_given_).help += "; implies --preset spectral";
    flags.count("--min-size", given_.min_size, 2,
                "Smaller clusters are neither split nor compared (default: 6 to be split, 20 to be compared; "
                "presets: 20)");
    flags.count("--max-size", given_.max_size, 2, "Split larger leaves, whatever the evidence and the depth");
    flags.count("--compare-depth", given_.compare_depth, 0,
                "The levels at which sibling clusters are compared");
    flags.count("--compare-dim", given_.compare_dimension, dimension_bounds,
                "The dimensions compared (default: 16; friendster: the largest elbow)");
    flags.count("--max-compared", given_.max_compared, 2, "Compare only this many siblings, the largest");
    flags.toggle("--p-values", given_.p_values,
                 "Also write how likely each difference between siblings is by chance");
    flags.count("--stability", reruns_, rerun_bounds,
                "Rerun this many times on 90% of the edges, to see which clusters and motifs come back");
    traits_.declare(flags);
    flags
        .text("--init", "DIR", init_,
              "Start from this result for an earlier graph, and keep its clusters' names")
        .excludes({"--only"});
    flags.toggle("--resume", resume_, "Go on from the last finished step of a run in DIR that was cut off");
    flags
        .custom("--only", "CLUSTER",
                "Dig further into one cluster of the result in DIR; such jobs can run at once",
                [this](const std::string& value) { only_ = cluster_name(value); })
        .excludes({"--stability"});
    graph_.declare(flags);
    return {"detect", "Find the hierarchy of communities, and which are built alike",
            "strata detect data/motifs.tsv -o out"};
  }

  void execute(const Run& run) override {
    if (folder_ == "-")
      throw OptionError("--output: the result is a folder, and cannot go to standard output");
    if (given_.compare_depth == 0 &&
        (given_.compare_dimension || given_.p_values || given_.max_compared != DetectOptions().max_compared))
      throw OptionError("--compare-dim, --max-compared and --p-values have no effect at --compare-depth 0");
    std::set<std::string> files = detect_result_files(reruns_.has_value());
    files.merge(picture_files());
    if (!init_.empty()) files.emplace(changes_name);
    ResultFolder folder(folder_, files, run.context);
    for (const std::string& path : {graph_.path, traits_.attributes, traits_.features}) {
      if (!path.empty()) folder.spare(path);
    }
    StageClock clock;
    graph_.options.on_size = [&](double nodes, double /*rows*/) {
      const Direction direction = graph_.options.directed ? Direction::directed : Direction::undirected;
      if (only_.empty() && !resume_)
        run.context.require_memory(detection_memory(nodes, direction), "detection");
    };
    const NamedGraph input = graph_.read(run);
    RunRecord record{options(run.seed), run.arguments, graph_.path};
    record.options.bipartite = graph_.has_two_sides(input);
    record.stability.reruns = reruns_.value_or(0);
    const Traits traits = traits_.read(input, run);
    const StoredResult stored =
        init_.empty() ? StoredResult() : read_detect_result(init_, Members::read, run.context);
    const std::vector<Node> earlier_nodes =
        init_.empty() ? std::vector<Node>() : match_earlier(input.names, stored.nodes, init_, run.context);
    const EarlierResult earlier{stored.hierarchy, earlier_nodes};
    if (!init_.empty()) record.init = fingerprint(earlier, run.context);
    Checkpoint checkpoint(folder_, identity_of(input, record, run.context), record.options.depth, only_,
                          resume_ ? Start::resume : Start::afresh, run.context);
    record.reading = clock.lap("reading");
    if (!only_.empty()) folder.keep_in_place();
    Hierarchy hierarchy =
        find_hierarchy(input.graph, record, checkpoint, init_.empty() ? nullptr : &earlier, run);
    label_clusters(hierarchy, traits, run.context);
    run.before_output();
    write_detect_result(
        folder, input, hierarchy, record, &checkpoint,
        [&](const GraphSketch& sketch) {
          add_pictures(folder, input, hierarchy, sketch, record, run.context);
        },
        run.context);
    if (run.quiet) return;
    write_results({text_output("-", detect_overview(input.graph, hierarchy, record.stability, folder_))},
                  run);
  }

  Hierarchy find_hierarchy(const Graph& graph, RunRecord& record, Checkpoint& checkpoint,
                           const EarlierResult* earlier, const Run& run) const {
    const Context& context = run.context;
    checkpoint.adjust(record.options);
    Hierarchy hierarchy = detect_with(graph, record.options, {&checkpoint, run.executor, earlier}, context);
    if (!only_.empty()) {
      if (checkpoint.join_other_runs()) {
        checkpoint.adjust(record.options);
        auto stages = std::move(hierarchy.stages);
        hierarchy = detect_with(graph, record.options, {&checkpoint}, context);
        hierarchy.stages = std::move(stages);
      }
      const Cluster& root = *std::ranges::find(hierarchy.clusters, only_, &Cluster::name);
      if (root.stop != Stop::none)
        context.note(fmt::format("{} stays a leaf: {}", only_, stop_name(root.stop)));
    }
    if (reruns_) {
      StageClock clock;
      record.stability = measure_stability(graph, hierarchy, *reruns_, record.options, &checkpoint, context);
      hierarchy.stages.push_back(clock.lap("stability"));
    }
    return hierarchy;
  }

  [[nodiscard]] DetectOptions options(Seed seed) const {
    DetectOptions options = given_;
    if (options.recipe == Recipe::published && !options.depth) options.depth = friendster_options().depth;
    if (options.recipe == Recipe::standard && (options.dimension || method_given_))
      options.recipe = Recipe::spectral;
    options.seed = seed;
    return options;
  }

  GraphInput graph_;
  TraitInput traits_;
  std::string folder_;
  std::string init_;
  DetectOptions given_;
  bool method_given_ = false;
  std::optional<std::size_t> reruns_;
  bool resume_ = false;
  std::string only_;
};

}  // namespace

std::unique_ptr<Command> make_detect() {
  return std::make_unique<Detect>();
}

}  // namespace strata::app
