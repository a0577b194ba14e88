// Edge lists as SNAP publishes them, and as people save them.
#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "io/graph/edge_rows.hpp"
#include "io/graph/graph_formats.hpp"
#include "io/graph/graph_writer.hpp"
#include "io/text/fields.hpp"
#include "io/text/tsv.hpp"

namespace strata {
namespace {

std::optional<std::uint64_t> number_after(std::string_view line, std::string_view word) {
  const std::size_t at = line.find(word);
  if (at == std::string_view::npos) return std::nullopt;
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t", at + word.size())));
  std::uint64_t number = 0;
  return std::from_chars(line.begin(), line.end(), number).ec == std::errc() ? std::optional(number)
                                                                             : std::nullopt;
}

// As in SNAP's "# Nodes: 5 Edges: 7".
PromisedSize promise_of(std::span<const std::string> comments) {
  PromisedSize promise;
  for (const std::string& comment : comments) {
    if (comment.find("Nodes:") >= comment.find("Edges:")) continue;
    if (const auto rows = number_after(comment, "Edges:"))
      promise = {rows, number_after(comment, "Nodes:").value_or(0)};
  }
  return promise;
}

void refuse_adjacency_list(const Dialect& dialect, std::string_view file) {
  std::set<std::size_t> widths;
  for (const SampleRow& row : dialect.first_rows) {
    if (std::ranges::all_of(row.fields, is_integer)) widths.insert(row.fields.size());
  }
  if (dialect.header.empty() && widths.size() > 2 && (*widths.rbegin() > 4 || *widths.begin() == 1)) {
    throw InputError(
        fmt::format("{}: the rows have from {} to {} ids, as in a list of neighbours or of communities; an "
                    "edge list has one edge a line, and GraphOptions::format reads adjlist and metis",
                    file, *widths.begin(), *widths.rbegin()));
  }
}

// Whether the first row gives the numbers of nodes and of edges, as contests and many programs have it.
bool begins_with_counts(const SampleRow& first, const NamedGraph& read) {
  constexpr std::uint64_t fewest_edges = 4;  // With fewer, any first edge is likely to fit.
  const std::uint64_t rest = read.counts.rows - 1;
  const auto fits = [&](const std::string& nodes_field, const std::string& edges_field) {
    const std::uint64_t nodes = parse_whole(nodes_field).value_or(0);
    const std::uint64_t edges = parse_whole(edges_field).value_or(0);
    // The count of edges may have passed for one more node, and the nodes may count from 0.
    const bool holds_all = nodes + (edges > nodes ? 1 : 0) + 1 >= read.graph.order();
    return rest >= fewest_edges && holds_all && (edges == rest || (2 * edges == rest && nodes <= rest));
  };
  const auto& fields = first.fields;
  return fields.size() <= 3 && fields.size() > 1 &&
         (fits(fields[0], fields.back()) || fits(fields[0], fields[1]));
}

// Whether the first row is the only edge that touches no other, as a header of unusual words would be.
bool begins_with_lone_pair(const SampleRow& first, const EndColumns& ends, const NamedGraph& read) {
  constexpr std::uint64_t fewest_edges = 6;
  const Graph& graph = read.graph;
  if (graph.size() < fewest_edges || first.fields.size() <= std::max(ends.source, ends.target)) return false;
  const std::string& source = first.fields[ends.source];
  const std::string& target = first.fields[ends.target];
  // Ids with digits are seldom headings, except for the numbers that pandas gives to unnamed columns.
  if ((source + target).find_first_of("0123456789") != std::string::npos && first.text != "0,1") return false;
  std::size_t pairs = 0;
  bool found = false;
  graph.for_each_edge([&](Node u, Node v, double) {
    if (graph.degree(u) + graph.degree(v) > 2) return;
    ++pairs;
    found = found ||
            std::minmax({read.names[u], read.names[v]}) == std::minmax<std::string_view>({source, target});
  });
  return found && pairs == 1;
}

// Only the whole graph can show these.
void refuse_unclear_start(const Dialect& dialect, const EndColumns& ends, const NamedGraph& read,
                          std::string_view file) {
  if (!dialect.header.empty() || dialect.first_rows.empty()) return;
  const SampleRow& first = dialect.first_rows.front();
  const bool counts = begins_with_counts(first, read);
  if (!counts && !begins_with_lone_pair(first, ends, read)) return;
  throw_at_line(file, first.line,
                fmt::format("{} could be {} or an edge; say which with TextOptions::header",
                            excerpt(first.text), counts ? "the numbers of nodes and edges," : "a header"));
}

// A few words among thousands of numbers are more often a footer or a slip than nodes.
std::optional<std::string_view> stray_name(const NodeNames& names) {
  std::vector<std::string_view> words;
  for (std::size_t node = 0; node < names.size() && 10 * words.size() < names.size(); ++node) {
    if (!is_integer(names[node])) words.push_back(names[node]);
  }
  return words.empty() || 10 * words.size() >= names.size() ? std::nullopt : std::optional(words.front());
}

void report(const NamedGraph& read, const Dialect& dialect, const EndColumns& ends, const BlockSummary& rows,
            std::string_view file, const Context& context) {
  const auto note = [&](std::string_view text) { context.note(fmt::format("{}: {}", file, text)); };
  const auto heading = [&](std::size_t place) { return excerpt(dialect.heading(place)); };
  dialect.note_skipped(file, rows.comments, context);
  if (!dialect.header.empty() && (ends.source != 0 || ends.target != 1 || ends.weight.value_or(2) != 2)) {
    note(fmt::format("took {} and {} for the ends{}", heading(ends.source), heading(ends.target),
                     ends.weight ? fmt::format(", and {} for the weight", heading(*ends.weight)) : ""));
  } else if (rows.extra_columns) {
    note(ends.weight
             ? "ignored the columns after the weight"
             : "ignored the third column and any after it; GraphOptions::weighted reads it as a weight");
  }
  if (!ends.source_prefix.empty())
    note(fmt::format("the ends are two kinds of node, called {}ID and {}ID", ends.source_prefix,
                     ends.target_prefix));
  if (const auto name = stray_name(read.names))
    note(fmt::format("most ids are integers, but {} is a node too", excerpt(*name)));
}

}  // namespace

NamedGraph read_edge_list(ByteSource& source, const GraphOptions& options, const Context& context) {
  const std::string& file = source.name();
  const Dialect dialect = find_edge_dialect(source, options);
  if (options.columns.empty() && !options.format) {
    if (is_adjacency_matrix(dialect, options.text, file))
      return read_adjacency_matrix(source, options, context);
    refuse_adjacency_list(dialect, file);
  }
  const EdgeColumns columns{find_ends(dialect, options, file)};
  EdgeCollector collector(context);
  const BlockSummary rows =
      collect_edge_rows(source, dialect, columns, promise_of(dialect.comments), options, collector, context);
  if (collector.unify_whole_numbers())
    context.note(file + ": took ids such as 2.0 for the integers that they are");
  NamedGraph read = std::move(collector).finish(
      options.directed ? Direction::directed : Direction::undirected, Reverses::may_mirror, rows.counts);
  if (read.graph.size() == 0) throw InputError(file + ": there are no edges, only loops");
  if (!options.text.header.has_value()) refuse_unclear_start(dialect, columns, read, file);
  read.counts.count_repeats(read.graph.size());
  read.two_kinds = !columns.source_prefix.empty();
  report(read, dialect, columns, rows, file, context);
  return read;
}

void write_edge_list(Output& output, const NamedGraph& named, LoneNodes lone_nodes, const Context& context) {
  const Graph& graph = named.graph;
  const NodeNames& names = named.names;
  output.write(graph.weighted() ? "source\ttarget\tweight\n" : "source\ttarget\n");
  write_rows(output, graph.order(), context, [&](Node source, Tsv& tsv) {
    const auto write_arc = [&](Node target, double weight) {
      if (!graph.directed() && target < source) return;
      tsv.first_end(names[source]).cell(names[target]);
      if (graph.weighted()) tsv.cell(weight);
      tsv.end_row();
    };
    graph.out().for_each_arc(source, write_arc);
    if (lone_nodes == LoneNodes::as_loops && graph.degree(source) == 0) write_arc(source, 1);
  });
}

}  // namespace strata
