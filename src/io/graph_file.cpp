#include "strata/io/graph_file.hpp"

#include <fmt/core.h>

#include "io/binary_graph.hpp"
#include "io/edge_list.hpp"

namespace strata {
namespace {

MappedGraph open_with(ByteSource& source, const GraphOptions& options, const Context& context) {
  if (options.partial || options.text.delimiter || options.text.header) {
    throw OptionError(fmt::format(
        "{} is a binary graph, on which --partial, --delimiter and --header have no effect", source.name()));
  }
  MappedGraph mapped = open_binary_graph(source, context);
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: {}", mapped.name, cause));
  };
  if (options.directed && !mapped.content.graph.directed())
    refuse("this binary graph is undirected; convert the edge list again with --directed");
  if (options.weighted && !mapped.content.graph.weighted())
    refuse("this binary graph has no weights; convert the edge list again with --weighted");
  return mapped;
}

[[noreturn]] void throw_misnamed(const std::string& path) {
  throw InputError(
      fmt::format("{}: it does not begin as a binary graph does; it is corrupt or misnamed", path));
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
  NamedGraph read;
  if (source.starts_with(binary_graph_magic)) {
    MappedGraph mapped = open_with(source, options, context);
    mapped.verify(std::array{mapped.check(0, mapped.content.graph.order(), context)});
    read = std::move(mapped.content);
  } else if (is_binary_graph_name(path)) {
    throw_misnamed(path);
  } else {
    read = read_edge_list(source, options, context);
  }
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
  const bool binary = source.starts_with(binary_graph_magic);
  if (!binary && is_binary_graph_name(path)) throw_misnamed(path);
  if (!binary || source.plain_file() < 0) refuse();
  MappedGraph mapped = open_with(source, options, context);
  context.note(fmt::format("{}: {}", source.name(), description(mapped.content)));
  return mapped;
}

bool is_binary_graph_name(std::string_view path) {
  return path.ends_with(".sgraph") || path.ends_with(".sgraph.gz") || path.ends_with(".sgraph.zst");
}

}  // namespace strata
