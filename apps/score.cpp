#include <fmt/core.h>

#include "inputs.hpp"
#include "strata/io/tsv.hpp"
#include "strata/score/agreement.hpp"
#include "strata/score/quality.hpp"

namespace strata::app {
namespace {

struct Fit {
  double modularity;
  double conductance;
  double description_length;
};

class Score final : public Command {
  About declare(Flags& flags) override {
    flags.input("LABELS", labels_, "A table of labels or memberships; - is standard input").required();
    flags.input("--truth", truth_, "Other labels: NMI, AMI and ARI against each of their levels");
    flags.count("--level", level_, 1, "Score only this level (default: all)");
    flags.main_output(output_);
    graph_.declare_optional(flags, "The graph: modularity, mean conductance and description length");
    declare_text_flags(flags, text_);
    return {"score", "Score labels against other labels, and on a graph",
            "strata score data/nested.truth.tsv --graph data/nested.tsv"};
  }

  void execute(const Run& run) override {
    if (truth_.empty() && graph_.path.empty())
      throw OptionError("there is nothing to score against; give --truth, --graph or both");
    LabelTable table = read_labels(labels_, text_, run.context);
    if (level_) table.levels = {table.level(*level_)};
    const std::vector<Fit> fits = fits_on_graph(table, run);
    const LabelTable truth =
        truth_.empty() ? LabelTable{}
                       : read_labels(truth_, {}, run.context).on_nodes(table.nodes, table.file, run.context);

    Tsv tsv;
    tsv.cell("level").cell("clusters");
    if (!truth_.empty()) tsv.cells(std::array{"truth", "nodes", "nmi", "ami", "ari"});
    if (!fits.empty()) tsv.cells(std::array{"modularity", "conductance", "description_length"});
    tsv.end_row();
    for (std::size_t l = 0; l < table.levels.size(); ++l) {
      const Labelling& level = table.levels[l];
      for (std::size_t t = 0; t < std::max<std::size_t>(1, truth.levels.size()); ++t) {
        tsv.cell(level.title).cell(level.clusters.count);
        if (!truth_.empty()) add_agreement(tsv, level, truth.levels[t]);
        if (!fits.empty())
          tsv.cell(fits[l].modularity).cell(fits[l].conductance).cell(fits[l].description_length);
        tsv.end_row();
      }
    }
    write_results({text_output(output_, tsv.text())}, run);
  }

  static void add_agreement(Tsv& tsv, const Labelling& level, const Labelling& truth) {
    const Agreement score = agreement(level.clusters, truth.clusters);
    tsv.cell(truth.title).cell(score.items);
    for (const double value : {score.nmi, score.ami, score.ari})
      tsv.cell(score.items > 0 ? std::optional(value) : std::nullopt);
  }

  [[nodiscard]] std::vector<Fit> fits_on_graph(const LabelTable& table, const Run& run) const {
    std::vector<Fit> fits;
    if (graph_.path.empty()) return fits;
    const NamedGraph input = graph_.read(run);
    const Graph& graph = input.graph;
    const LabelTable aligned = table.on_nodes(input.names, "the graph", run.context);
    for (const Labelling& level : aligned.levels) {
      fits.push_back({modularity(graph, level.clusters), mean_conductance(graph, level.clusters),
                      description_length(graph, level.clusters)});
    }
    run.context.note(fmt::format("as one cluster, the description length is {:.1f} nats{}",
                                 description_length(graph, Partition::whole(graph.order())),
                                 graph.weighted() ? "; description lengths ignore the weights" : ""));
    return fits;
  }

  std::string labels_;
  TextOptions text_;
  std::string truth_;
  GraphInput graph_;
  std::optional<std::size_t> level_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_score() {
  return std::make_unique<Score>();
}

}  // namespace strata::app
