#include "strata/io/graph_file.hpp"

#include <fmt/format.h>

#include "io/graph/binary_graph.hpp"
#include "io/graph/graph_formats.hpp"

namespace strata {
namespace {

void refuse_idle_options(GraphFormat format, const GraphOptions& options, std::string_view file) {
  const auto refuse = [&](bool given, std::string_view option) {
    if (given) throw OptionError(fmt::format("{} has no effect on the format of {}", option, file));
  };
  if (format == GraphFormat::edge_list) return;
  const bool delimited = format == GraphFormat::adjacency_list || format == GraphFormat::adjacency_matrix;
  const bool promises =
      format == GraphFormat::matrix_market || format == GraphFormat::konect || format == GraphFormat::dimacs;
  refuse(options.text.delimiter.has_value() && !delimited, "TextOptions::delimiter");
  refuse(options.text.header.has_value() && !delimited, "TextOptions::header");
  refuse(options.partial && !promises, "GraphOptions::partial");
  refuse(!options.weight_name.empty() && (!declares_nodes(format) || format == GraphFormat::pajek),
         "GraphOptions::weight_name");
  refuse(!options.columns.empty(), "GraphOptions::columns");
}

MappedGraph open_with(ByteSource& source, const GraphOptions& options, const Context& context) {
  MappedGraph mapped = open_binary_graph(source, context);
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: {}", mapped.name, cause));
  };
  if (options.directed && !mapped.content.graph.directed())
    refuse("this binary graph is undirected; convert the edge list again with GraphOptions::directed");
  if (options.weighted && !mapped.content.graph.weighted())
    refuse("this binary graph has no weights; convert the edge list again with GraphOptions::weighted");
  return mapped;
}

NamedGraph read_as(GraphFormat format, ByteSource& source, const GraphOptions& options,
                   const Context& context) {
  if (declares_nodes(format)) return read_declared(source, format, options, context).graph();
  if (format == GraphFormat::edge_list) return read_edge_list(source, options, context);
  if (format == GraphFormat::matrix_market) return read_matrix_market(source, options, context);
  if (format == GraphFormat::konect) return read_konect(source, options, context);
  if (format == GraphFormat::dimacs) return read_dimacs(source, options, context);
  if (format == GraphFormat::metis) return read_metis(source, options, context);
  if (format == GraphFormat::adjacency_list) return read_adjacency_list(source, options, context);
  if (format == GraphFormat::adjacency_matrix) return read_adjacency_matrix(source, options, context);
  if (format == GraphFormat::npz) return read_npz(source, options, context);
  MappedGraph mapped = open_with(source, options, context);
  mapped.verify(std::array{mapped.check(0, mapped.content.graph.order(), context)});
  return std::move(mapped.content);
}

std::string description(const NamedGraph& read) {
  std::string line =
      fmt::format("{} nodes, {} {}{}", read.graph.order(), read.graph.size(),
                  read.graph.weighted() ? "weighted " : "", read.graph.directed() ? "arcs" : "edges");
  if (read.counts.repeats > 0) line += fmt::format("; repeats merged: {}", read.counts.repeats);
  if (read.counts.loops > 0) line += fmt::format("; loops dropped: {}", read.counts.loops);
  if (read.counts.zero_weights > 0)
    line += fmt::format("; edges of weight 0 dropped: {}", read.counts.zero_weights);
  return line;
}

}  // namespace

NamedGraph read_graph(const std::string& path, const GraphOptions& options, const Context& context) {
  ByteSource source(path, context);
  const GraphFormat format = options.format ? *options.format : format_of(source);
  refuse_idle_options(format, options, source.name());
  GraphOptions implied = options;
  implied.weighted = options.weighted || options.columns.size() == 3;
  NamedGraph read = read_as(format, source, implied, context);
  context.note(fmt::format("{}: {}", source.name(), description(read)));
  return read;
}

MappedGraph map_graph(const std::string& path, const GraphOptions& options, const Context& context) {
  const auto refuse = [&] {
    throw InputError(fmt::format(
        "{0}: this needs a binary graph in a plain file; make one with: strata convert {0} -o g.sgraph",
        path));
  };
  if (path == "-") refuse();
  ByteSource source(path, context);
  if (format_of(source) != GraphFormat::binary || source.plain_file() < 0) refuse();
  refuse_idle_options(GraphFormat::binary, options, source.name());
  MappedGraph mapped = open_with(source, options, context);
  context.note(fmt::format("{}: {}", source.name(), description(mapped.content)));
  return mapped;
}

}  // namespace strata
