#include <fmt/format.h>

#include "cli/figure_output.hpp"
#include "commands/commands.hpp"
#include "draw/network.hpp"
#include "io/tables/attributes.hpp"
#include "io/text/tsv.hpp"
#include "strata/community/leiden.hpp"

namespace strata::app {
namespace {

constexpr std::size_t most_communities = 200;

std::vector<std::string> shown_names(const draw::ShownValues& values, const NamedCover& named) {
  const char* const extra = values.left_out > 0 ? "other or none" : "no value";
  std::vector<std::string> names;
  names.reserve(values.originals.size());
  for (const Label value : values.originals)
    names.emplace_back(value == unassigned ? extra : named.names[value]);
  return names;
}

NamedCover own_clusters(const NamedGraph& input, const Run& run) {
  NamedCover named{{}, input.names, {}, Cover::of(leiden(input.graph, {.seed = run.seed}, run.context))};
  for (Label cluster = 1; cluster <= named.cover.count; ++cluster)
    named.names.push_back(std::to_string(cluster));
  return named;
}

class Draw final : public Command {
  About declare(Flags& flags) override {
    flags.input(
        "--labels", labels_,
        "Labels, soft memberships, SNAP communities or a table of attributes (default: Leiden's clusters)");
    flags.count("--level", attributes_.level, 1, "The column of labels (default: the first)")
        .excludes({"--columns", "--shares"});
    flags.custom("--columns", "NAME,...", "The columns of attributes, by their headings",
                 [this](const std::string& value) { attributes_.columns = split_list(value); });
    flags
        .custom("--split", "CHAR", "What parts several values in one cell",
                [this](const std::string& value) { attributes_.separator = parse_delimiter(value); })
        .excludes({"--shares"});
    flags.toggle("--shares", attributes_.weights,
                 "Each column is a value, and holds the nodes' weights in it");
    for (const char* name : {"--level", "--columns", "--split", "--shares"})
      flags.named(name).needs("--labels");
    flags.real("--min-share", values_.least_share, 0, 1,
               "Drop a node's weights under this part of its heaviest");
    flags.toggle("--names", drawing_.name_nodes, "Write the nodes' names where there is room")
        .excludes({"--communities"});
    flags.count("--max-nodes", most_nodes_, 1, "Of a larger graph, draw the graph of communities")
        .excludes({"--communities"});
    flags.count("--max-edges", drawing_.most_edges, 0, "Of more edges, draw a random sample")
        .excludes({"--communities"});
    flags.toggle("--communities", communities_, "Draw the graph of communities, whatever the size");
    flags.output("--coordinates", coordinates_, "Also write where each node, or community, lies");
    figure_.declare(flags);
    graph_.columns_flag = "--edge-columns";
    graph_.declare(flags);
    return {"draw", "Draw a graph by its nodes' values, with pies for nodes of several",
            "strata draw data/karate.txt --labels data/karate.truth.tsv --names -o karate.svg"};
  }

  void execute(const Run& run) override {
    figure_.check();
    attributes_.node_names = run.node_names;
    const NamedGraph input = graph_.read(run);
    const NamedCover named = labels_.empty() ? own_clusters(input, run) : given_values(input, run);
    if (!communities_ && input.graph.order() > most_nodes_) {
      run.context.note(
          fmt::format("{} nodes are more than --max-nodes ({}), so this is the graph of communities",
                      input.graph.order(), most_nodes_));
      communities_ = true;
    }
    if (communities_)
      values_ = {values_.least_share, most_communities, std::numeric_limits<std::size_t>::max(), false};
    run.context.require_memory(static_cast<double>(32 * named.cover.shares.size() + 8 * named.cover.items),
                               "the drawing");
    const draw::ShownValues values = draw::choose_values(named.cover, values_);
    if (values.left_out > 0) {
      run.context.note(fmt::format("only the largest {} of {} values are shown", values_.most_values,
                                   values_.most_values + values.left_out));
    }
    const auto names = shown_names(values, named);
    communities_ ? draw_communities(input.graph, values, names, run) : draw_nodes(input, values, names, run);
  }

  [[nodiscard]] NamedCover given_values(const NamedGraph& input, const Run& run) const {
    const NamedCover given = read_attributes(labels_, attributes_, run.context);
    if (given.cover.shares.empty()) throw InputError(fmt::format("{}: no node has a value", given.file));
    return given.on_nodes(input.names, "the graph", run.context);
  }

  void draw_nodes(const NamedGraph& input, const draw::ShownValues& values,
                  std::span<const std::string> names, const Run& run) {
    const auto edges = std::min<std::uint64_t>(input.graph.size(), drawing_.most_edges);
    run.context.require_memory(
        draw::bytes_per_mark * static_cast<double>(2 * values.cover.shares.size() + edges), "the drawing");
    const draw::AttributeLayout layout =
        draw::lay_out_attributes(input.graph, values.cover, run.seed, run.context);
    const auto write_places = [&](Output& output) {
      output.write("node\tx\ty\n");
      write_rows(output, layout.nodes.size(), run.context, [&](std::size_t node, Tsv& tsv) {
        tsv.row(input.names[node], layout.nodes[node].x, layout.nodes[node].y);
      });
    };
    drawing_.seed = run.seed;
    const auto name = [&](Node node) { return input.names[node]; };
    figure_.write(draw::network_plot(input.graph, values, names, layout, name, drawing_),
                  {{coordinates_, write_places}}, run);
  }

  void draw_communities(const Graph& graph, const draw::ShownValues& values,
                        std::span<const std::string> names, const Run& run) const {
    const draw::GroupDiscs discs = draw::place_groups(graph, values.cover, run.seed, run.context);
    Tsv places;
    places.row("cluster", "x", "y", "size");
    for (std::size_t i = 0; i < names.size(); ++i)
      places.row(names[i], discs.centres[i].x, discs.centres[i].y, discs.sizes[i]);
    figure_.write(draw::community_plot(values, names, discs, graph.weighted()),
                  {text_output(coordinates_, places.text())}, run);
  }

  GraphInput graph_;
  std::string labels_;
  AttributeOptions attributes_;
  draw::ValueOptions values_;
  draw::NetworkOptions drawing_;
  std::size_t most_nodes_ = 20'000;
  bool communities_ = false;
  std::string coordinates_;
  FigureOutput figure_;
};

}  // namespace

std::unique_ptr<Command> make_draw() {
  return std::make_unique<Draw>();
}

}  // namespace strata::app
