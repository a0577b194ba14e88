#include "results/detect_result.hpp"

#include <fmt/format.h>

#include "hierarchy/resumable.hpp"
#include "hierarchy/stage_clock.hpp"
#include "io/stream/checksum.hpp"
#include "io/tables/numeric_tables.hpp"
#include "io/text/tsv.hpp"
#include "results/changes_file.hpp"
#include "results/hierarchy_text.hpp"
#include "results/json.hpp"
#include "results/motifs_file.hpp"
#include "results/sketch_parts.hpp"
#include "results/step_file.hpp"
#include "results/tree_file.hpp"
#include "score/groups.hpp"
#include "strata/core/version.hpp"
#include "strata/io/labels.hpp"

namespace strata {
namespace {

void write_clusters(Output& output, const Hierarchy& hierarchy, Direction direction, const Context& context) {
  output.write(
      "cluster\tparent\tlevel\tsubg.order\tsubg.size\tlcc.order\tlcc."
      "size\tdim\tk\tsilhouette\tmotif\tstop\tmethod\tevidence\tnats\tconductance\tdensity\tlabel\n");
  write_rows(output, hierarchy.clusters.size(), context, [&](std::size_t i, Tsv& tsv) {
    const Cluster& cluster = hierarchy.clusters[i];
    const auto if_any = [](std::size_t value) { return value > 0 ? std::optional(value) : std::nullopt; };
    const ClusterSummary& summary = cluster.summary;
    tsv.row(cluster.name, i == 0 ? "NA" : hierarchy.clusters[cluster.parent].name, cluster.level,
            summary.order, summary.size, summary.lcc_order, summary.lcc_size,
            if_any(cluster.record.dimension), if_any(cluster.blocks), cluster.record.silhouette,
            cluster.motif ? hierarchy.motif_name(cluster.parent, *cluster.motif) : "NA",
            stop_name(cluster.stop), proposer_name(cluster.verdict.method),
            evidence_name(cluster.verdict.evidence), cluster.nats, cluster.conductance,
            density(summary.order, summary.size, direction),
            cluster.label.empty() ? "NA" : std::string_view(cluster.label));
  });
}

std::string level_table(const Hierarchy& hierarchy) {
  Tsv tsv;
  tsv.row("level", "clusters", "modularity", "nats", "recommended");
  for (std::size_t number = 0; const LevelSummary& level : hierarchy.levels)
    tsv.row(++number, level.clusters, level.modularity, level.nats, level.recommended ? 1 : 0);
  return tsv.text();
}

void write_spectra(Output& output, const Hierarchy& hierarchy, const Context& context) {
  output.write("cluster\tindex\tvalue\tresidual\n");
  write_rows(output, hierarchy.clusters.size(), context, [&](std::size_t i, Tsv& tsv) {
    const Cluster& cluster = hierarchy.clusters[i];
    for (std::size_t v = 0; v < cluster.record.values.size(); ++v)
      tsv.row(cluster.name, v + 1, cluster.record.values[v], cluster.record.residuals[v]);
  });
}

void write_silhouettes(Output& output, const Hierarchy& hierarchy, const Context& context) {
  output.write("cluster\tk\tsilhouette\n");
  write_rows(output, hierarchy.clusters.size(), context, [&](std::size_t i, Tsv& tsv) {
    for (const SilhouetteScore& score : hierarchy.clusters[i].record.tried)
      tsv.row(hierarchy.clusters[i].name, score.k, score.width);
  });
}

void write_stability(Output& output, const Hierarchy& hierarchy, const Stability& stability,
                     const Context& context) {
  output.write("cluster\trecovered\tjaccard\n");
  write_rows(output, hierarchy.clusters.size(), context, [&](std::size_t i, Tsv& tsv) {
    if (i > 0)
      tsv.row(hierarchy.clusters[i].name, stability.clusters[i].recovered, stability.clusters[i].jaccard);
  });
}

// Those that decide what a step finds.
OrderedJson deciding_options(const RunRecord& run) {
  const DetectOptions& options = run.options;
  return {{"preset", recipe_name(options.recipe)},
          {"dim", or_null(options.dimension)},
          {"k", or_null(options.k)},
          {"method", options.method == ClusterMethod::gmm ? "gmm" : "kmeans"},
          {"min_size", or_null(options.min_size)},
          {"compare_depth", options.compare_depth},
          {"compare_dim", or_null(options.compare_dimension)},
          {"max_compared", options.max_compared},
          {"max_size", or_null(options.max_size)},
          {"bipartite", or_null(options.bipartite)},
          {"init", or_null(run.init)},
          {"stability", run.stability.reruns}};
}

OrderedJson manifest(const Graph& graph, bool bipartite, const RunRecord& run,
                     std::span<const StageUsage> stages, std::set<std::string> files,
                     const Context& context) {
  OrderedJson options = deciding_options(run);
  options["min_size"] = least_split_size(run.options);
  options["depth"] = or_null(run.options.depth);
  for (const auto& [cluster, depth] : run.options.deeper) options["deeper"][cluster] = or_null(depth);
  options["threads"] = context.threads;
  options["memory"] = context.memory_budget;
  files.emplace(manifest_name);
  OrderedJson json{{"program", "strata"},
                   {"version", version},
                   {"format", result_format_version},
                   {"method", method_version},
                   {"complete", true},
                   {"command", run.command},
                   {"graph",
                    {{"file", run.input},
                     {"nodes", graph.order()},
                     {"edges", graph.size()},
                     {"directed", graph.directed()},
                     {"weighted", graph.weighted()},
                     {"bipartite", bipartite}}},
                   {"options", options},
                   {"seed", run.options.seed}};
  for (const StageUsage& stage : stages) {
    json["stages"].push_back(
        {{"stage", stage.stage}, {"seconds", stage.seconds}, {"peak_memory", stage.peak_memory}});
  }
  json["files"] = files;
  return json;
}

}  // namespace

RunIdentity identity_of(const NamedGraph& input, const RunRecord& run, const Context& context) {
  RunIdentity identity{fingerprint(input, context), {{step_key("seed"), std::to_string(run.options.seed)}}};
  const OrderedJson options = deciding_options(run);
  for (const auto& [name, value] : options.items()) {
    const std::string key = step_key(name);
    identity.options[key] = value.is_string() ? value.get<std::string>() : value.dump();
    if (value.is_null()) identity.options[key] = "not given";
  }
  return identity;
}

std::string fingerprint(const EarlierResult& earlier, const Context& context) {
  return fmt::format("a result with the checksum {:08x}{:08x}",
                     checksum(std::as_bytes(earlier.nodes), context),
                     checksum(std::as_bytes(std::span(earlier.hierarchy.leaves.labels)), context));
}

std::set<std::string> detect_result_files(bool with_stability) {
  std::set<std::string> names{
      "membership.tsv",  "clusters.tsv",          "levels.tsv", "tree.nwk", "spectra.tsv",
      "silhouettes.tsv", "dissimilarity/top.tsv", "motifs.json"};
  names.emplace(manifest_name);
  names.emplace(steps_name);
  names.emplace(tree_name);
  names.emplace(sketch_name);
  if (with_stability) names.emplace("stability.tsv");
  return names;
}

void write_detect_result(ResultFolder& folder, const NamedGraph& input, const Hierarchy& hierarchy,
                         const RunRecord& run, const Checkpoint* checkpoint,
                         const std::function<void(const GraphSketch&)>& add_pictures,
                         const Context& context) {
  StageClock clock;
  if (checkpoint != nullptr) folder.adopt(checkpoint->file_name());
  folder.add("membership.tsv",
             [&](Output& output) { write_membership(output, input.names, hierarchy, context); });
  folder.add("clusters.tsv",
             [&](Output& output) { write_clusters(output, hierarchy, input.graph.direction(), context); });
  folder.add("levels.tsv", [&](Output& output) { output.write(level_table(hierarchy)); });
  folder.add("tree.nwk", [&](Output& output) { output.write(to_newick(hierarchy)); });
  if (!hierarchy.joins.empty())
    folder.add(std::string(tree_name),
               [&](Output& output) { write_joins(output, hierarchy.joins, context); });
  if (!hierarchy.changes.empty())
    folder.add(std::string(changes_name), [&](Output& output) { write_changes(output, hierarchy, context); });
  const GraphSketch sketch = sketch_graph(input.graph, hierarchy, context);
  folder.add(std::string(sketch_name), [&](Output& output) { write_sketch(output, sketch, context); });
  folder.add("spectra.tsv", [&](Output& output) { write_spectra(output, hierarchy, context); });
  folder.add("silhouettes.tsv", [&](Output& output) { write_silhouettes(output, hierarchy, context); });
  if (run.stability.reruns > 0) {
    folder.add("stability.tsv",
               [&](Output& output) { write_stability(output, hierarchy, run.stability, context); });
  }
  folder.add("motifs.json", [&](Output& output) { output.write(motifs_json(hierarchy, run.stability)); });
  for (const Comparison& comparison : hierarchy.comparisons) {
    folder.add(fmt::format("dissimilarity/{}.tsv", hierarchy.clusters[comparison.parent].name),
               [&](Output& output) {
                 write_matrix(output, member_names(hierarchy, comparison), comparison.dissimilarity.matrix);
               });
    if (comparison.p_values.rows() == 0) continue;
    folder.add(fmt::format("p-values/{}.tsv", hierarchy.clusters[comparison.parent].name),
               [&](Output& output) {
                 write_matrix(output, member_names(hierarchy, comparison), comparison.p_values);
               });
  }

  if (checkpoint != nullptr) {
    folder.add(std::string(steps_name), [&](Output& output) { checkpoint->write_steps(output); });
  }

  std::vector<StageUsage> stages;
  if (run.reading) stages.push_back(*run.reading);
  stages.insert(stages.end(), hierarchy.stages.begin(), hierarchy.stages.end());
  stages.push_back(clock.lap("writing"));
  if (add_pictures) {
    add_pictures(sketch);
    stages.push_back(clock.lap("drawing"));
  }
  folder.add(std::string(manifest_name), [&](Output& output) {
    output.write(
        json_text(manifest(input.graph, hierarchy.bipartite, run, stages, folder.files(), context), 2) +
        "\n");
  });
  folder.commit();
}

}  // namespace strata
