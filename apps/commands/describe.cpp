#include "strata/score/describe.hpp"

#include "cli/trait_inputs.hpp"
#include "commands/commands.hpp"
#include "io/text/tsv.hpp"

namespace strata::app {
namespace {

// As a row of CSV, so that a name may hold a comma.
std::string name_list(std::span<const Node> nodes, const NodeNames& names) {
  std::string list;
  for (const Node node : nodes) {
    const std::string_view name = names[node];
    const std::string_view quote = name.find_first_of(",\"") == std::string_view::npos ? "" : "\"";
    list.append(list.empty() ? "" : ",").append(quote);
    for (const char c : name) list.append(c == '"' ? 2 : 1, c);
    list += quote;
  }
  return nodes.empty() ? "NA" : list;
}

std::string_view role_of(const NodeProfile& node) {
  if (node.is_hub()) return node.is_bridge() ? "hub-bridge" : "hub";
  return node.is_bridge() ? "bridge" : "member";
}

// Writes the tables of one description.
struct DescriptionTables {
  const NamedGraph& input;
  const Labelling& labels;
  const Description& description;
  const Traits& traits;
  const std::vector<std::vector<TellingTrait>>& telling;
  const Context& context;

  [[nodiscard]] std::string_view name(Label cluster) const {
    return cluster == unassigned ? "NA" : std::string_view(labels.names[cluster]);
  }

  void write_clusters(Output& output) const {
    output.write(
        "cluster\tnodes\tedges\tinner\touter\tdensity\tconductance\tcentral\tbridges\tlabel\tshare\telsewhere"
        "\tnats\n");
    write_rows(output, description.clusters.size(), context, [&](std::size_t cluster, Tsv& tsv) {
      const ClusterProfile& one = description.clusters[cluster];
      if (one.nodes == 0) return;
      tsv.cell(labels.names[cluster]).cell(one.nodes).cell(one.edges).cell(one.inner).cell(one.outer);
      tsv.cell(one.density).cell(one.conductance);
      tsv.cell(name_list(one.central, input.names)).cell(name_list(one.bridges, input.names));
      if (const auto chosen = label_traits(traits, telling[cluster]); chosen.empty()) {
        tsv.row("NA", "NA", "NA", "NA");
      } else {
        tsv.row(label_text(traits, chosen), chosen[0].share, chosen[0].elsewhere, chosen[0].nats);
      }
    });
  }

  void write_nodes(Output& output) const {
    output.write("node\tcluster\tdegree\tstrength\tinside\tz\tparticipation\tfirmness\tnearest\trole\n");
    write_rows(output, input.names.size(), context, [&](std::size_t node, Tsv& tsv) {
      const NodeProfile& one = description.nodes[node];
      const Label cluster = labels.clusters.labels[node];
      tsv.cell(input.names[node])
          .cell(name(cluster))
          .cell(input.graph.degree(static_cast<Node>(node)))
          .cell(one.strength);
      if (cluster == unassigned) {
        tsv.row("NA", "NA", one.participation, "NA", name(one.nearest), "NA");
      } else {
        tsv.row(one.inside, one.z, one.participation, one.firmness, name(one.nearest), role_of(one));
      }
    });
  }

  void write_links(Output& output) const {
    const bool weighted = input.graph.weighted();
    output.write(weighted ? "source\ttarget\tedges\tweight\n" : "source\ttarget\tedges\n");
    Tsv tsv;
    const auto write_link = [&](const ClusterLink& link) {
      tsv.first_end(name(link.source)).cell(name(link.target)).cell(link.edges);
      (weighted ? tsv.cell(link.weight) : tsv).end_row();
      if (tsv.text().size() > 1 << 20) output.write(std::exchange(tsv, {}).text());
    };
    for_each_cluster_link(input.graph, labels.clusters, write_link, context);
    output.write(tsv.text());
  }

  void write_values(Output& output) const {
    output.write("cluster\tvalue\tnodes\tshare\telsewhere\tnats\n");
    write_rows(output, telling.size(), context, [&](std::size_t cluster, Tsv& tsv) {
      for (const TellingTrait& one : telling[cluster])
        tsv.row(labels.names[cluster], traits.names[one.trait], one.members, one.share, one.elsewhere,
                one.nats);
    });
  }
};

class Describe final : public Command {
  About declare(Flags& flags) override {
    labels_.declare(flags).required();
    traits_.declare(flags);
    flags.count("--top", options_.most_listed, {1, 1000}, "The central members and the bridges to list");
    flags.group("Writing");
    flags.main_output(output_);
    flags.output("--nodes", nodes_,
                 "A row for each node: how it belongs, and whether it is a hub or a bridge");
    flags.output("--links", links_, "The graph of the clusters, as an edge list");
    flags.output("--values", values_, "Each cluster's ten most telling values or words");
    graph_.declare(flags);
    return {"describe", "Say what each cluster is like: its weights, central members and telling attributes",
            "strata leiden data/karate.txt | strata describe data/karate.txt --labels - --attributes "
            "data/karate.truth.tsv"};
  }

  void execute(const Run& run) override {
    const NamedGraph input = graph_.read(run);
    const Labelling labels = labels_.read(input, {}, run);
    const Traits traits = traits_.read(input, run, labels.title);
    if (!values_.empty() && traits.names.empty())
      throw OptionError("--values has nothing to list without --attributes or --features");
    const Description description = describe(input.graph, labels.clusters, options_, run.context);
    const auto telling = telling_traits(traits, labels.clusters, 10, run.context);
    const DescriptionTables tables{input, labels, description, traits, telling, run.context};
    write_results({{output_, [&](Output& output) { tables.write_clusters(output); }},
                   {nodes_, [&](Output& output) { tables.write_nodes(output); }},
                   {links_, [&](Output& output) { tables.write_links(output); }},
                   {values_, [&](Output& output) { tables.write_values(output); }}},
                  run);
  }

  GraphInput graph_;
  LabelsInput labels_;
  TraitInput traits_;
  DescribeOptions options_;
  std::string output_;
  std::string nodes_;
  std::string links_;
  std::string values_;
};

}  // namespace

std::unique_ptr<Command> make_describe() {
  return std::make_unique<Describe>();
}

}  // namespace strata::app
