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
  std::uint64_t promised_nodes = 0;
  std::size_t lines = 0;  // In blocks that held nothing else.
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

std::optional<std::uint64_t> number_after(std::string_view line, std::string_view word) {
  const std::size_t at = line.find(word);
  if (at == std::string_view::npos) return std::nullopt;
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t", at + word.size())));
  std::uint64_t number = 0;
  return std::from_chars(line.begin(), line.end(), number).ec == std::errc() ? std::optional(number)
                                                                             : std::nullopt;
}

// Leaves in `block` the first lines that hold more than comments.
Preamble read_preamble(TextBlocks& text, std::string& block, std::string_view file) {
  Preamble preamble;
  for (std::size_t number = 0; text.next(block); preamble.lines = number) {
    for (std::string_view rest = block; !rest.empty();) {
      const std::string_view line = take_line(rest);
      refuse_other_formats(line, file, ++number);
      if (!is_comment(line) && line.find_first_not_of(" \t") != std::string_view::npos) return preamble;
      if (line.find("Nodes:") >= line.find("Edges:")) continue;
      if (const auto rows = number_after(line, "Edges:")) {
        preamble.promised_rows = rows;
        preamble.promised_nodes = number_after(line, "Nodes:").value_or(0);
      }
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

// It errs low, so that no file is refused that would have fitted. Ids grow along a sorted file, so its lines
// are taken to be twice as long as the longest number so far; and a file can hold fewer rows than its header
// promises.
double expected_rows(const ByteSource& source, std::string_view first, double promised) {
  std::size_t lines = 1;
  std::size_t longest = 0;
  std::size_t digits = 0;
  const std::string_view sample = first.substr(0, 1 << 16);
  for (const char c : sample) {
    lines += c == '\n' ? 1 : 0;
    digits = c >= '0' && c <= '9' ? digits + 1 : 0;
    longest = std::max(longest, digits);
  }
  const double by_size =
      source.expected_size() / static_cast<double>(std::max(sample.size() / lines + 1, 2 * longest + 2));
  if (promised == 0) return by_size;
  return by_size > 0 ? std::min(promised, 2 * by_size) : promised;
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
  const auto trusted = [&](std::uint64_t count) { return options.partial ? 0 : static_cast<double>(count); };
  const double expected = expected_rows(source, first, trusted(preamble.promised_rows.value_or(0)));
  // A header may count nodes that no line names.
  if (options.on_size) options.on_size(std::min(trusted(preamble.promised_nodes), expected), expected);
  collector.expect(expected, options.weighted);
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
