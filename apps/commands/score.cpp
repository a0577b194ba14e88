#include <fmt/format.h>

#include "cli/inputs.hpp"
#include "cli/tree_inputs.hpp"
#include "commands/commands.hpp"
#include "graph/two_sides.hpp"
#include "io/tables/covers.hpp"
#include "io/text/tsv.hpp"
#include "strata/score/agreement.hpp"
#include "strata/score/quality.hpp"
#include "strata/score/tree_scores.hpp"

namespace strata::app {
namespace {

struct Fit {
  double modularity;
  double conductance;
  double description_length;
};

// A cover as one level, in which each node has its heaviest community.
LabelTable as_table(const Groups& groups) {
  const auto* named = std::get_if<NamedCover>(&groups);
  if (named == nullptr) return std::get<LabelTable>(groups);
  return {named->file, named->nodes, {{"cover", named->cover.heaviest(), named->names}}};
}

Cover as_cover(const Groups& groups, std::size_t level) {
  const auto* table = std::get_if<LabelTable>(&groups);
  return table == nullptr ? std::get<NamedCover>(groups).cover
                          : NamedCover::of(*table, table->levels[level]).cover;
}

void add_scores(Tsv& tsv, std::size_t items, std::initializer_list<double> values) {
  tsv.cell(items);
  for (const double value : values) tsv.cell(items > 0 ? std::optional(value) : std::nullopt);
}

void add_scores(Tsv& tsv, const Agreement& score) {
  add_scores(tsv, score.items, {score.nmi, score.ami, score.ari});
}

void add_scores(Tsv& tsv, const CoverAgreement& score) {
  add_scores(tsv, score.items, {score.nmi, score.f1(), score.second_f1, score.first_f1, score.omega});
}

class Score final : public Command {
  About declare(Flags& flags) override {
    flags.input("LABELS", labels_, "Labels, memberships or overlapping communities; - is standard input")
        .excludes({"--tree"});
    flags.input("--truth", truth_, "Other labels: NMI, AMI and ARI against each of their levels")
        .excludes({"--tree"});
    flags.count("--level", level_, 1, "Score only this level (default: all)").excludes({"--tree"});
    flags.toggle("--overlap", overlap_, "Overlapping NMI, F1 and omega, also where no communities overlap")
        .needs("--truth");
    flags.input("--tree", tree_, "Score a dendrogram, or that of a folder from `detect`, in place of labels");
    distances_.declare_optional(flags, "the tree's cophenetic correlation", "--tree");
    flags.main_output(output_);
    graph_.declare_optional(
        flags, "The graph: modularity, mean conductance and description length; or the tree's Dasgupta cost");
    declare_text_flags(flags, text_);
    return {"score", "Score labels against other labels and on a graph, or a dendrogram",
            "strata score data/nested.truth.tsv --graph data/nested.tsv"};
  }

  void execute(const Run& run) override {
    distances_.check();
    if (tree_.empty() && labels_.empty())
      throw OptionError("there is nothing to score; give LABELS or --tree");
    write_results({text_output(output_, tree_.empty() ? label_scores(run) : tree_scores(run))}, run);
  }

  [[nodiscard]] std::string tree_scores(const Run& run) const {
    if (!distances_.given() && graph_.path.empty())
      throw OptionError("there is nothing to score against; give --points, --distances or --graph");
    const NamedTree input = read_any_tree(tree_, text_, run);
    Tsv header;
    Tsv row;
    header.cell("leaves").cell("trees");
    row.cell(input.tree.leaves).cell(input.tree.roots());
    if (distances_.given()) {
      header.cell("cophenetic");
      row.cell(cophenetic_correlation(input.tree, *distances_.among_leaves(input, run), run.context));
    }
    if (!graph_.path.empty()) {
      header.cell("dasgupta");
      row.cell(dasgupta_cost(input.tree, graph_on_leaves(graph_, input.leaves, run)));
    }
    return header.row().text() + row.row().text();
  }

  [[nodiscard]] std::string label_scores(const Run& run) const {
    if (truth_.empty() && graph_.path.empty())
      throw OptionError("there is nothing to score against; give --truth, --graph or both");
    Groups found = read_groups(labels_, run.naming(text_), run.context);
    LabelTable table = as_table(found);
    if (table.levels.size() > 2 && table.levels[0].title == "left" && table.levels[1].title == "right")
      throw InputError(fmt::format("{}: this is a tree; give it as --tree, or cut it first", table.file));
    if (level_) table.levels = {table.level(*level_)};
    if (std::holds_alternative<LabelTable>(found)) {
      found = table;
    } else if (!graph_.path.empty()) {
      run.context.note("on the graph, each node counts in its heaviest community alone");
    }
    const std::vector<Fit> fits = fits_on_graph(table, run);
    const Groups truth = read_truth(table, run);
    const LabelTable truths = as_table(truth);
    const bool overlap =
        overlap_ || std::holds_alternative<NamedCover>(found) || std::holds_alternative<NamedCover>(truth);

    Tsv tsv;
    tsv.cell("level").cell("clusters");
    if (!truth_.empty()) {
      tsv.cell("truth").cell("nodes").cells(overlap
                                                ? std::vector{"onmi", "f1", "f1.truth", "f1.found", "omega"}
                                                : std::vector{"nmi", "ami", "ari"});
    }
    if (!fits.empty()) tsv.cells(std::array{"modularity", "conductance", "description_length"});
    tsv.end_row();
    for (std::size_t l = 0; l < table.levels.size(); ++l) {
      const Labelling& level = table.levels[l];
      for (std::size_t t = 0; t < std::max<std::size_t>(1, truths.levels.size()); ++t) {
        tsv.cell(level.title).cell(level.clusters.count);
        if (!truth_.empty()) {
          tsv.cell(truths.levels[t].title);
          overlap ? add_scores(tsv, cover_agreement(as_cover(found, l), as_cover(truth, t), {}, run.context))
                  : add_scores(tsv, agreement(level.clusters, truths.levels[t].clusters));
        }
        if (!fits.empty())
          tsv.cell(fits[l].modularity).cell(fits[l].conductance).cell(fits[l].description_length);
        tsv.end_row();
      }
    }
    return tsv.text();
  }

  [[nodiscard]] Groups read_truth(const LabelTable& table, const Run& run) const {
    if (truth_.empty()) return LabelTable{};
    return std::visit(
        [&](const auto& truth) { return Groups(truth.on_nodes(table.nodes, table.file, run.context)); },
        read_groups(truth_, run.naming(), run.context));
  }

  [[nodiscard]] std::vector<Fit> fits_on_graph(const LabelTable& table, const Run& run) const {
    std::vector<Fit> fits;
    if (graph_.path.empty()) return fits;
    const NamedGraph input = graph_.read(run);
    const Graph& graph = input.graph;
    const LabelTable aligned = table.on_nodes(input.names, "the graph", run.context);
    // Only on request, so that one command gives one kind of modularity.
    const auto arcs = between_sides_if(graph, graph_.options.bipartite.value_or(false), run.context);
    for (const Labelling& level : aligned.levels) {
      fits.push_back({modularity(arcs ? *arcs : graph, level.clusters, run.context),
                      mean_conductance(graph, level.clusters, run.context),
                      description_length(graph, level.clusters, run.context)});
    }
    run.context.note(fmt::format("as one cluster, the description length is {:.1f} nats{}",
                                 description_length(graph, Partition::whole(graph.order()), run.context),
                                 graph.weighted() ? "; description lengths ignore the weights" : ""));
    return fits;
  }

  std::string labels_;
  TextOptions text_;
  std::string truth_;
  bool overlap_ = false;
  std::string tree_;
  DistanceInput distances_;
  GraphInput graph_;
  std::optional<std::size_t> level_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_score() {
  return std::make_unique<Score>();
}

}  // namespace strata::app
