#include "cli/inputs.hpp"

#include <map>

#include <fmt/format.h>

#include "cli/flag_names.hpp"
#include "io/graph/graph_writer.hpp"
#include "io/stream/output.hpp"
#include "strata/graph/components.hpp"

namespace strata::app {
namespace {

std::optional<std::string_view> first_missing(const Labelling& labelling, const NodeNames& wanted) {
  const auto positions = labelling.positions_of(wanted);
  const auto missing = std::ranges::find(positions, unassigned);
  return missing == positions.end() ? std::nullopt : std::optional(wanted[missing - positions.begin()]);
}

}  // namespace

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

void declare_graph_output(Flags& flags, std::string& path, const std::optional<GraphFormat>* chosen) {
  flags.main_output(path, "").help += "; .sgraph, .graphml, .gml, or else an edge list";
  flags.check([&path, chosen] {
    if (chosen == nullptr || !*chosen || (*chosen == GraphFormat::edge_list && extension_of(path) == "csv")) {
      written_format(path);
    } else {
      require_neutral_name(path);
    }
  });
}

void declare_text_flags(Flags& flags, TextOptions& options) {
  flags.group("Reading");
  flags.custom("--delimiter", "CHAR",
               "Of the main input: tab, space, comma, semicolon or a character (default: detected)",
               [&](const std::string& value) { options.delimiter = parse_delimiter(value); });
  flags.custom("--header", "", "Its first row is a header (default: detected)",
               [&](const std::string&) { options.header = true; });
  flags
      .custom("--no-header", "", "Its first row is data", [&](const std::string&) { options.header = false; })
      .excludes({"--header"});
}

void declare_cluster_method(Flags& flags, ClusterMethod& method) {
  flags.choice("--method", method, {{"kmeans", ClusterMethod::kmeans}, {"gmm", ClusterMethod::gmm}},
               "How points are clustered");
}

void GraphInput::declare(Flags& flags) {
  flags.input("GRAPH", path, "An edge list, .sgraph, GraphML or another format; - is standard input")
      .required();
  declare_text_flags(flags, options.text);
  declare_reading(flags, [](Flag&) {});
}

void GraphInput::declare_optional(Flags& flags, std::string help) {
  flags.input("--graph", path, std::move(help));
  declare_reading(flags, [](Flag& flag) { flag.needs("--graph"); });
}

void GraphInput::declare_reading(Flags& flags, const std::function<void(Flag&)>& adjust) {
  flags.reads_nodes = true;
  flags.group("Reading");
  adjust(flags.toggle("--directed", options.directed, "Edges run from source to target"));
  adjust(flags.toggle("--weighted", options.weighted,
                      "Edges have strengths: in an edge list, the third column"));
  adjust(flags.text("--weight-name", "NAME", options.weight_name, "The column or attribute that holds them")
             .needs("--weighted"));
  adjust(flags.toggle("--partial", options.partial, "Accept fewer edges than a header promises"));
  declare_columns(flags, adjust);
  adjust(flags.choice<std::optional<GraphFormat>>("--graph-format", options.format,
                                                  {{"edges", GraphFormat::edge_list},
                                                   {"adjlist", GraphFormat::adjacency_list},
                                                   {"metis", GraphFormat::metis},
                                                   {"matrix", GraphFormat::adjacency_matrix}},
                                                  "For rows of numbers that could be several things"));
}

void GraphInput::declare_columns(Flags& flags, const std::function<void(Flag&)>& adjust) {
  adjust(flags.custom(
      columns_flag, "A,B[,W]", "The source, the target and perhaps the weight, by heading or by number",
      [this](const std::string& list) {
        options.columns = split_list(list);
        if (options.columns.size() < 2 || options.columns.size() > 3 ||
            std::ranges::count(options.columns, "") > 0)
          throw OptionError(fmt::format("'{}' is not two or three columns, such as from,to or 2,3,5", list));
        options.weighted = options.weighted || options.columns.size() == 3;
      }));
  flags.check([this] {
    if (options.columns.size() == 3 && !options.weight_name.empty())
      throw OptionError("--weight-name cannot be used with a third column in " + columns_flag);
  });
  adjust(flags.custom(
      "--bipartite", "",
      "There are two kinds of node; in an edge list they are named HEADING:id (default: detected)",
      [this](const std::string&) { options.bipartite = true; }));
  adjust(flags
             .custom("--no-bipartite", "", "They are one kind",
                     [this](const std::string&) { options.bipartite = false; })
             .excludes({"--bipartite"}));
}

NamedGraph GraphInput::read(const Run& run) const {
  GraphOptions named = options;
  named.text = run.naming(options.text);
  try {
    return run.read_graph(path, named, run.context);
  } catch (const InputError& error) {
    throw InputError(with_name(error.what(), "GraphOptions::columns", columns_flag));
  }
}

LabelTable labels_on(const NamedGraph& graph, const std::string& path, const Run& run,
                     const TextOptions& options) {
  return read_labels(path, run.naming(options), run.context).on_nodes(graph.names, "the graph", run.context);
}

Flag& LabelsInput::declare(Flags& flags) {
  flags.count("--level", level, 1, "The level of a membership table (default: the first that fits)")
      .needs("--labels");
  return flags.input("--labels", path, "A table of labels or memberships, or a folder from `detect`");
}

Labelling LabelsInput::read(const NamedGraph& graph, const NodeNames& wanted, const Run& run) const {
  const LabelTable table = labels_on(graph, path, run, {.keep_missing = keep_missing});
  for (std::size_t number = level.value_or(1); number <= level.value_or(table.levels.size()); ++number) {
    if (!first_missing(table.level(number), wanted)) return table.level(number);
  }
  throw InputError(fmt::format("{}: there is no cluster '{}'{}", table.file,
                               first_missing(table.level(level.value_or(1)), wanted).value_or(""),
                               level ? fmt::format(" at level {}", *level) : ""));
}

void write_subgraph(const std::string& path, const NamedGraph& input, const Partition& clusters,
                    Label cluster, const Run& run) {
  const Grouping grouping(clusters);
  const auto members = grouping.members(cluster);
  NamedGraph part{induced_subgraphs(input.graph, clusters, std::span(&cluster, 1), run.context).front(),
                  input.names.select(members)};
  for (const Labelling& whole : input.attributes) {
    auto& labels = part.attributes.emplace_back(whole).clusters.labels;
    labels.clear();
    for (const Node node : members) labels.push_back(whole.clusters.labels[node]);
  }
  const GraphFormat format = written_format(path);
  write_results(
      {{path, [&](Output& output) { write_graph(output, format, part, LoneNodes::left_out, run.context); }}},
      run);
}

void write_results(const std::vector<OutputJob>& jobs, const Run& run) {
  run.before_output();
  write_outputs(jobs, run.context);
}

OutputJob text_output(std::string path, std::string text) {
  return {std::move(path), [text = std::move(text)](Output& output) { output.write(text); }};
}

}  // namespace strata::app
