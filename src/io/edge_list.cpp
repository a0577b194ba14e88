#include "io/edge_list.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <mutex>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "io/edge_parser.hpp"
#include "io/text_blocks.hpp"
#include "strata/core/error.hpp"
#include "strata/core/parallel.hpp"
#include "strata/io/tsv.hpp"

namespace strata {
namespace {

// What the comments above the data say.
struct Preamble {
  std::optional<std::uint64_t> promised_rows;  // By SNAP's "# Nodes: 5 Edges: 7".
  std::size_t lines = 0;                       // In blocks that held nothing else.
};

void refuse_other_formats(std::string_view line, std::string_view file, std::size_t number) {
  std::string start(line.substr(0, 16));
  std::ranges::transform(start, start.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  const auto refuse = [&](std::string_view format) {
    throw_at_line(file, number, fmt::format("this is {}, and only edge lists can be read", format));
  };
  if (start.starts_with("%%matrixmarket")) refuse("a Matrix Market file");
  if (start.starts_with("*vertices") || start.starts_with("*network")) refuse("a Pajek file");
  if (start.starts_with("<?xml") || start.starts_with("<graphml")) refuse("XML");
  if (start.starts_with("<!doctype") || start.starts_with("<html")) refuse("a web page");
  if (start.starts_with("creator \"") || start == "graph [" || start == "graph") refuse("a GML file");
}

// Leaves in `block` the first lines that hold more than comments.
Preamble read_preamble(TextBlocks& text, std::string& block, std::string_view file) {
  Preamble preamble;
  for (std::size_t number = 0; text.next(block); preamble.lines = number) {
    for (std::string_view rest = block; !rest.empty();) {
      const std::string_view line = take_line(rest);
      refuse_other_formats(line, file, ++number);
      if (!is_comment(line) && line.find_first_not_of(" \t") != std::string_view::npos) return preamble;
      const std::size_t edges = line.find("Edges:");
      if (line.find("Nodes:") >= edges || edges == std::string_view::npos) continue;
      const std::string_view count =
          line.substr(std::min(line.size(), line.find_first_not_of(" \t", edges + 6)));
      if (std::uint64_t rows = 0; std::from_chars(count.begin(), count.end(), rows).ec == std::errc())
        preamble.promised_rows = rows;
    }
  }
  return preamble;
}

EdgeColumns find_columns(const Layout& layout, bool weighted) {
  const bool row_names = layout.header.size() > layout.margin + 2 && layout.header[layout.margin].empty();
  const std::size_t first = layout.margin + (row_names ? 1 : 0);
  EdgeColumns columns{first, first + 1, std::nullopt};
  const auto source =
      layout.column_named({"source", "src", "from", "sourceid", "fromid", "fromnode", "fromnodeid"});
  const auto target = layout.column_named(
      {"target", "dst", "to", "dest", "destination", "targetid", "toid", "tonode", "tonodeid"});
  // With spaces between fields, a header of "From Node To Node" has more words than there are columns.
  const bool aligned = layout.delimiter != blanks || layout.header.size() <= layout.width;
  if (source && target && aligned) columns = {*source, *target, std::nullopt};
  if (weighted) {
    const auto named = aligned ? layout.column_named({"weight", "weights", "strength"}) : std::nullopt;
    columns.weight = named.value_or(std::max(columns.source, columns.target) + 1);
  }
  return columns;
}

void refuse_adjacency_list(const Layout& layout, std::string_view file) {
  std::set<std::size_t> widths;
  for (const auto& row : layout.first_rows) {
    if (row.size() >= 2 && std::ranges::all_of(row, is_integer)) widths.insert(row.size());
  }
  if (layout.header.empty() && widths.size() > 2 && *widths.rbegin() > 4) {
    throw InputError(
        fmt::format("{}: the rows have from {} to {} ids, as in a list of neighbours or of communities; an "
                    "edge list has one edge a line",
                    file, *widths.begin(), *widths.rbegin()));
  }
}

// Threads take turns to read a block, and parse their blocks side by side.
std::deque<BlockSummary> parse_blocks(TextBlocks& text, std::string_view first, const Layout& layout,
                                      const EdgeColumns& columns, EdgeCollector& collector,
                                      const Context& context) {
  std::deque<BlockSummary> summaries;
  std::mutex reading;
  std::mutex collecting;
  std::atomic<bool> stopped = false;
  bool ended = false;
  const auto take = [&](std::string& lines) -> BlockSummary* {
    const std::scoped_lock lock(reading);
    if (stopped || std::exchange(ended, true)) return nullptr;  // It stays set if the read throws.
    if (summaries.empty()) lines = first;
    ended = !summaries.empty() && !text.next(lines);
    return ended ? nullptr : &summaries.emplace_back();
  };
  parallel_for(context, context.threads, [&](std::size_t) {
    std::string lines;
    ParsedBlock block;
    try {
      while (BlockSummary* summary = take(lines)) {
        parse_edges(lines, layout, columns, block);
        *summary = block;
        if (block.fault) stopped = true;
        const std::scoped_lock lock(collecting);
        collector.add(block.batch.edges, block.batch.weights, block.names);
      }
    } catch (...) {
      stopped = true;
      throw;
    }
  });
  return summaries;
}

// Ids grow along a sorted file, so its first lines are its shortest, and the header is the better guide.
double expected_rows(const ByteSource& source, std::string_view first, const Preamble& preamble) {
  const auto lines = static_cast<double>(std::ranges::count(first, '\n'));
  const double by_size = lines * source.expected_size() / static_cast<double>(first.size() + 1);
  const double promised = static_cast<double>(preamble.promised_rows.value_or(0));
  return promised > 0 && (by_size == 0 || promised < by_size) ? promised : by_size;
}

ReadCounts count_rows(const std::deque<BlockSummary>& blocks, std::string_view file, std::size_t lines_before,
                      std::optional<std::uint64_t> promised) {
  ReadCounts counts;
  std::size_t line = lines_before;
  for (const BlockSummary& block : blocks) {
    line += block.lines;
    if (block.fault) throw_at_line(file, line, *block.fault);
    counts.rows += block.rows;
    counts.loops += block.loops;
    counts.zero_weights += block.zero_weights;
  }
  if (promised > counts.rows) {
    throw_at_line(
        file, line,
        fmt::format("the file ends after {} of the {} edges that its header promises; --partial accepts that",
                    counts.rows, promised.value_or(0)));
  }
  if (counts.rows == counts.loops + counts.zero_weights) {
    throw InputError(fmt::format("{}: there are no edges{}", file,
                                 counts.rows == 0 ? "" : ", only loops or weights of 0"));
  }
  return counts;
}

// A few words among thousands of numbers are more often a footer or a slip than nodes.
std::optional<std::string_view> stray_name(const NodeNames& names) {
  std::vector<std::string_view> words;
  for (std::size_t node = 0; node < names.size() && 10 * words.size() < names.size(); ++node) {
    if (!is_integer(names[node])) words.push_back(names[node]);
  }
  return words.empty() || 10 * words.size() >= names.size() ? std::nullopt : std::optional(words.front());
}

void report(const NamedGraph& read, const Layout& layout, bool extra_columns, bool weighted,
            std::string_view file, const Context& context) {
  const auto note = [&](std::string_view text) { context.note(fmt::format("{}: {}", file, text)); };
  for (const std::string& title : layout.titles) note(fmt::format("skipped the title {}", excerpt(title)));
  if (!layout.header.empty() && !layout.header_line.starts_with("source\ttarget")) {
    note(fmt::format("skipped the header {}", excerpt(layout.header_line)));
  }
  if (extra_columns) {
    note(weighted ? "ignored the columns after the weight"
                  : "ignored the third column and any after it; --weighted reads it as a weight");
  }
  if (const auto name = stray_name(read.names))
    note(fmt::format("most ids are integers, but {} is a node too", excerpt(*name)));
}

}  // namespace

NamedGraph read_edge_list(ByteSource& source, const GraphOptions& options, const Context& context) {
  const std::string& file = source.name();
  TextBlocks text(source, options.partial);
  std::string first;
  const Preamble preamble = read_preamble(text, first, file);
  const Layout layout = find_layout(first, file, 2, options.text);
  refuse_adjacency_list(layout, file);
  const EdgeColumns columns = find_columns(layout, options.weighted);
  EdgeCollector collector(context);
  collector.expect(expected_rows(source, first, options.partial ? Preamble() : preamble), options.weighted);
  auto blocks = parse_blocks(text, std::string_view(first).substr(layout.skipped_bytes), layout, columns,
                             collector, context);
  // Where a file was cut, its last line may have lost digits, and would name a wrong node.
  std::uint64_t rows = 0;
  for (const BlockSummary& block : blocks) rows += block.rows;
  if (options.partial && preamble.promised_rows <= rows + 1) {
    ParsedBlock last;
    parse_edges(text.tail() + "\n", layout, columns, last);
    collector.add(last.batch.edges, last.batch.weights, last.names);
    blocks.push_back(last);
  }

  const ReadCounts counts = count_rows(blocks, file, preamble.lines + layout.skipped_lines,
                                       options.partial ? std::nullopt : preamble.promised_rows);
  NamedGraph read =
      std::move(collector).finish(options.directed ? Direction::directed : Direction::undirected);
  read.counts = counts;
  read.counts.repeats = read.counts.rows - read.counts.loops - read.counts.zero_weights - read.graph.size();
  report(read, layout, std::ranges::any_of(blocks, &BlockSummary::extra_columns), options.weighted, file,
         context);
  return read;
}

void write_edge_list(Output& output, const Graph& graph, const NodeNames& names, LoneNodes lone_nodes,
                     const Context& context) {
  output.write(graph.weighted() ? "source\ttarget\tweight\n" : "source\ttarget\n");
  write_rows(output, graph.order(), context, [&](Node source, Tsv& tsv) {
    const auto write_arc = [&](Node target, double weight) {
      if (!graph.directed() && target < source) return;
      // Unquoted, such an id would begin a comment.
      (is_comment(names[source]) ? tsv.quoted(names[source]) : tsv.cell(names[source])).cell(names[target]);
      if (graph.weighted()) tsv.cell(weight);
      tsv.end_row();
    };
    graph.out().for_each_arc(source, write_arc);
    if (lone_nodes == LoneNodes::as_loops && graph.out().degree(source) + graph.in().degree(source) == 0)
      write_arc(source, 1);
  });
}

}  // namespace strata
