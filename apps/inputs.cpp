#include "inputs.hpp"

#include <map>

#include <fmt/core.h>

#include "strata/graph/subgraph.hpp"

namespace strata::app {
namespace {

char parse_delimiter(const std::string& text) {
  const std::map<std::string, char> names{
      {"tab", '\t'}, {"\\t", '\t'}, {"space", ' '}, {"comma", ','}, {"semicolon", ';'}};
  if (const auto found = names.find(text); found != names.end()) return found->second;
  if (text.size() != 1 || std::isalnum(static_cast<unsigned char>(text[0])) != 0 ||
      text.find_first_of("\"\r\n") == 0) {
    throw OptionError(
        fmt::format("'{}' is not tab, space, comma, semicolon or one mark of punctuation", text));
  }
  return text[0];
}

void declare_graph_flags(Flags& flags, GraphOptions& options, const char* needed) {
  const auto add = [&](const char* name, bool& target, const char* help) {
    Flag& flag = flags.toggle(name, target, help);
    if (needed != nullptr) flag.needs(needed);
  };
  add("--directed", options.directed, "Edges run from source to target");
  add("--weighted", options.weighted, "The third column is an edge's strength");
  add("--partial", options.partial, "Accept fewer edges than a SNAP header promises");
}

std::optional<std::string_view> first_missing(const Labelling& labelling, const NodeNames& wanted) {
  const auto positions = labelling.positions_of(wanted);
  const auto missing = std::ranges::find(positions, unassigned);
  return missing == positions.end() ? std::nullopt : std::optional(wanted[missing - positions.begin()]);
}

}  // namespace

void declare_text_flags(Flags& flags, TextOptions& options) {
  flags.group("Reading");
  flags.custom("--delimiter", "CHAR", "tab, space, comma, semicolon or a character (default: detected)",
               [&](const std::string& value) { options.delimiter = parse_delimiter(value); });
  flags.custom("--header", "", "The first row is a header (default: detected)",
               [&](const std::string&) { options.header = true; });
  flags
      .custom("--no-header", "", "The first row is data", [&](const std::string&) { options.header = false; })
      .excludes({"--header"});
}

void declare_cluster_method(Flags& flags, ClusterMethod& method) {
  flags.choice("--method", method, {{"kmeans", ClusterMethod::kmeans}, {"gmm", ClusterMethod::gmm}},
               "How points are clustered");
}

void GraphInput::declare(Flags& flags) {
  flags.input("GRAPH", path, "An edge list (plain, gzip or zstd) or a binary graph; - is standard input")
      .required();
  declare_text_flags(flags, options.text);
  declare_graph_flags(flags, options, nullptr);
}

void GraphInput::declare_optional(Flags& flags, std::string help) {
  flags.input("--graph", path, std::move(help));
  flags.group("Reading");
  declare_graph_flags(flags, options, "--graph");
}

Flag& LabelsInput::declare(Flags& flags) {
  flags.count("--level", level, 1, "The level of a membership table (default: the first that fits)")
      .needs("--labels");
  return flags.input("--labels", path, "A table of labels or memberships");
}

Labelling LabelsInput::read(const NamedGraph& graph, const NodeNames& wanted, const Run& run) const {
  const LabelTable table = read_labels(path, {}, run.context).on_nodes(graph.names, "the graph", run.context);
  for (std::size_t number = level.value_or(1); number <= level.value_or(table.levels.size()); ++number) {
    if (!first_missing(table.level(number), wanted)) return table.level(number);
  }
  throw InputError(fmt::format("{}: there is no cluster '{}'{}", table.file,
                               first_missing(table.level(level.value_or(1)), wanted).value_or(""),
                               level ? fmt::format(" at level {}", *level) : ""));
}

void write_graph(const std::string& path, const Graph& graph, const NodeNames& names, LoneNodes lone_nodes,
                 const Run& run) {
  const auto write = [&](Output& output) {
    if (is_binary_graph_name(path)) {
      write_binary_graph(output, graph, names, run.context);
    } else {
      write_edge_list(output, graph, names, lone_nodes, run.context);
    }
  };
  write_results({{path, write}}, run);
}

void write_subgraph(const std::string& path, const NamedGraph& input, const Partition& clusters,
                    Label cluster, const Run& run) {
  const Graph subgraph =
      induced_subgraphs(input.graph, clusters, std::span(&cluster, 1), run.context).front();
  const NodeNames names = input.names.select(Grouping(clusters).members(cluster));
  write_graph(path, subgraph, names, LoneNodes::left_out, run);
}

void write_results(const std::vector<OutputJob>& jobs, const Run& run) {
  run.before_output();
  write_outputs(jobs, run.context);
}

OutputJob text_output(std::string path, std::string text) {
  return {std::move(path), [text = std::move(text)](Output& output) { output.write(text); }};
}

}  // namespace strata::app
