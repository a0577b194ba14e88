// Matrix Market, KONECT and DIMACS: edge lists whose nodes count from 1, under a header that says how many
// there are. The columns of a rectangular matrix, and the right side of a bipartite network, count on after
// the rows.
//
// Boisvert, Pozo and Remington, "The Matrix Market exchange formats: initial design", 1996.
// Kunegis, "Handbook of network analysis: the KONECT project", 2014.
// DIMACS, "Clique and coloring problems: graph format", 1993.
#include <algorithm>

#include <fmt/format.h>

#include "io/graph/edge_rows.hpp"
#include "io/graph/graph_formats.hpp"
#include "io/graph/graph_rules.hpp"
#include "io/text/row_reader.hpp"

namespace strata {
namespace {

// Tabs and spaces are often mixed in these formats.
Dialect numbered_dialect(ByteSource& source) {
  Dialect dialect = find_dialect(source, Shape::lists, {.header = false});
  if (dialect.delimiter == '\t') dialect = find_dialect(source, Shape::lists, {blanks, false});
  return dialect;
}

struct Banner {
  bool given = false;
  bool dense = false;
  std::size_t values = 1;  // For each entry.
  bool mirrored = false;
  bool skew = false;
};

// Its words are taken in any order, and some files have none.
Banner banner_of(std::span<const std::string> comments, std::string_view file) {
  const auto line = std::ranges::find_if(comments, [](const std::string& comment) {
    return lowered(without_marks(comment)).starts_with("matrixmarket");
  });
  if (line == comments.end()) return {};
  const std::string text = lowered(without_marks(*line));
  const auto words = words_of(text);
  Banner banner{.given = true};
  for (const std::string_view word : std::span(words).subspan(1)) {
    if (word == "array") {
      banner.dense = true;
    } else if (word == "pattern" || word == "complex") {
      banner.values = word == "pattern" ? 0 : 2;
    } else if (is_one_of(word, {"symmetric", "hermitian", "skew-symmetric"})) {
      banner.mirrored = true;
      banner.skew = word == "skew-symmetric";
    } else if (!is_one_of(word, {"matrix", "coordinate", "real", "double", "integer", "unsigned-integer",
                                 "general", "unsymmetric"})) {
      throw InputError(fmt::format("{}: {} in the banner is not a kind of matrix", file, excerpt(word)));
    }
  }
  return banner;
}

// The rows, the columns and, unless the matrix is dense, the entries. They are the first row, which is
// skipped from then on; but the Network Repository has them in the last comment, at times in KONECT's order.
std::vector<std::uint64_t> take_matrix_size(Dialect& dialect, bool dense, std::string_view file) {
  const SampleRow first = dialect.first_rows.empty() ? SampleRow{} : dialect.first_rows.front();
  auto size = counts_in(first.text);
  auto commented = counts_in(dialect.comments.empty() ? "" : without_marks(dialect.comments.back()));
  if (!dense && commented.size() == 3) {
    if (commented[1] == commented[2]) std::ranges::rotate(commented, commented.begin() + 1);
    if (size.size() != 3 || (size[0] != size[1] && commented[0] == commented[1])) return commented;
  }
  if (size.size() != (dense ? 2 : 3) || size[0] == 0 || size[1] == 0) {
    throw_at_line(file, first.line,
                  fmt::format("expected the numbers of rows{}, and found {}",
                              dense ? " and columns" : ", columns and entries", excerpt(first.text)));
  }
  dialect.skipped_lines = first.line;
  return size;
}

double take_value(RowReader& rows, Node row, Node column, bool weighted) {
  if (!rows.next_row()) rows.fail(fmt::format("the file ends before row {} of column {}", row, column));
  if (rows.row().width() != 1)
    rows.fail(fmt::format("expected one number, and found {}", excerpt(rows.text())));
  const std::string_view word = rows.row().fields().front();
  const auto value = parse_number(word);
  if (const auto fault = weight_fault(value, word); fault && (weighted || !value)) rows.fail(*fault);
  return value.value_or(0);
}

// A value a line, down the columns; of a mirrored matrix, only the lower triangle.
ReadCounts collect_dense(RowReader&& rows, const Banner& banner, const Numbering& size, bool weighted,
                         EdgeCollector& collector) {
  ReadCounts counts;
  TokenEdges edges;
  for (Node column = 1; column <= size.targets; ++column) {
    for (Node row = banner.mirrored ? column + (banner.skew ? 1 : 0) : 1; row <= size.sources; ++row) {
      if (const double value = take_value(rows, row, column, weighted); value != 0)
        edges.add({row, column + size.shift}, value, weighted, counts);
    }
    collector.add(edges);
  }
  if (rows.next_row()) rows.fail("there are more values than the matrix has cells");
  return counts;
}

struct KonectHeader {
  std::string kind;
  std::string weights;
  std::vector<std::uint64_t> size;  // The edges, and the nodes on each side.

  void take(std::string_view comment) {
    const std::string line = lowered(without_marks(comment));
    const auto words = words_of(line);
    if (kind.empty() && !words.empty() && is_one_of(words[0], {"sym", "asym", "bip"})) {
      kind = words[0];
      weights = words.back();
    } else if (!kind.empty() && size.empty() && words.size() <= 3) {
      size = counts_in(line);
    }
  }
};

// Where the header does not count the first side, the second is held this far from it until that is known.
constexpr Node far = Node{1} << 30;

// Returns the last node of the first side.
Node close_gap(NodeNames& names) {
  std::uint64_t last = 0;
  NodeNames closed;
  for (std::size_t node = 0; node < names.size(); ++node) {
    const std::uint64_t id = parse_whole(names[node]).value_or(0);
    if (id < far) last = id;
    closed.push_back(std::to_string(id < far ? id : id - far + last));
  }
  names = std::move(closed);
  return static_cast<Node>(last);
}

EdgeColumns ends_from(std::size_t first, const GraphOptions& options) {
  return {{first, first + 1, options.weighted ? std::optional(first + 2) : std::nullopt}};
}

}  // namespace

NamedGraph read_matrix_market(ByteSource& source, const GraphOptions& options, const Context& context) {
  const std::string& file = source.name();
  Dialect dialect = numbered_dialect(source);
  const Banner banner = banner_of(dialect.comments, file);
  const auto size = take_matrix_size(dialect, banner.dense, file);
  const auto fail = [&](std::string_view cause) { throw_at_line(file, 0, cause); };
  const bool square = size[0] == size[1];
  if (banner.mirrored && !square) fail("a symmetric matrix must be square");
  if (banner.values != 1 && (options.weighted || banner.dense))
    fail(banner.values == 0 ? "a pattern matrix has no weights" : "complex numbers cannot be weights");

  const Node left = declared_count(size[0], file);
  EdgeColumns columns = ends_from(0, options);
  columns.zero_is_no_edge = banner.values == 1;
  columns.numbering = {1, left, declared_count(size[1], file), square ? 0 : left};
  const Node nodes = columns.numbering.shift + columns.numbering.targets;
  EdgeCollector collector(context);
  const ReadCounts counts =
      banner.dense
          ? collect_dense({source, dialect, context}, banner, columns.numbering, options.weighted, collector)
          : collect_edge_rows(source, dialect, columns, {size[2], nodes}, options, collector, context).counts;
  require_edges(counts, file);
  if (!banner.dense && counts.rows > size[2])
    fail(fmt::format("there are {} entries, and the header declares {}", counts.rows, size[2]));
  check_declared_nodes(nodes, counts.rows, file, context);
  collector.keep_nodes(1, nodes, options.weighted);

  const Direction stated = banner.mirrored ? Direction::undirected : Direction::directed;
  NamedGraph read = std::move(collector).finish(merged_as(stated, options), Reverses::may_mirror, counts);
  read.two_kinds = !square;
  if (!square) note_sides(left, file, context);
  settle(read, stated, banner.given && banner.values == 1, options, file, context);
  return read;
}

NamedGraph read_konect(ByteSource& source, const GraphOptions& options, const Context& context) {
  const std::string& file = source.name();
  const Dialect dialect = numbered_dialect(source);
  KonectHeader header;
  for (const std::string& comment : dialect.comments) header.take(comment);
  const auto& [kind, weights, size] = header;
  const bool two_sides = kind == "bip";
  const bool counted = size.size() == 3;
  const Node left = counted ? declared_count(size[1], file) : most_numbered_nodes;
  const Node right = counted ? declared_count(size[2], file) : most_numbered_nodes;
  const Node nodes = two_sides ? left + right : std::max(left, right);
  EdgeColumns columns = ends_from(0, options);
  columns.weight_is_optional = weights == "positive";
  if (two_sides) columns.numbering = {1, left, right, counted ? left : far};
  if (!two_sides && counted) columns.numbering = {1, most_numbered_nodes, most_numbered_nodes};

  EdgeCollector collector(context);
  const PromisedSize promise{size.empty() ? std::nullopt : std::optional(size[0]), counted ? nodes : 0};
  const BlockSummary rows = collect_edge_rows(source, dialect, columns, promise, options, collector, context);
  if (counted) {
    check_declared_nodes(nodes, rows.counts.rows, file, context);
    collector.keep_nodes(1, nodes, options.weighted);
  }
  const Direction stated = kind == "asym" ? Direction::directed : Direction::undirected;
  NamedGraph read = std::move(collector).finish(
      merged_as(stated, options), kind == "asym" ? Reverses::add : Reverses::may_mirror, rows.counts);
  read.two_kinds = two_sides;
  if (two_sides) note_sides(counted ? left : close_gap(read.names), file, context);
  if (!options.weighted && is_among(weights, "dynamic signed multisigned"))
    context.note(fmt::format("{}: every line counts as an edge, whatever its sign", file));
  settle(read, stated, rows.extra_columns && is_among(weights, "positive posweighted multiposweighted"),
         options, file, context);
  return read;
}

// Below `p KIND NODES EDGES`, a line is `e U V` for an edge, `a U V` for an arc, or in the PACE challenges `U
// V`.
NamedGraph read_dimacs(ByteSource& source, const GraphOptions& options, const Context& context) {
  const std::string& file = source.name();
  Dialect dialect{.width = 4,
                  .comment_marks = "cndvx#%"};  // Those after the first describe nodes and drawings.
  std::vector<std::string_view> problem;
  std::vector<std::string_view> first_edge;
  const std::string sample = sample_lines(source);
  for (std::string_view rest = sample; !rest.empty() && first_edge.empty();) {
    const std::string_view line = take_line(rest);
    dialect.skipped_lines += problem.empty() ? 1 : 0;
    if (!dialect.is_comment(line)) (problem.empty() ? problem : first_edge) = words_of(line);
  }
  if (problem.size() < 4 || problem[0] != "p" || !parse_whole(problem[2]) || !parse_whole(problem[3]))
    throw_at_line(file, dialect.skipped_lines, "expected DIMACS's line `p KIND NODES EDGES`");
  if (problem[1] == "cnf") throw InputError(file + ": this is a formula in DIMACS's form, and not a graph");
  const Node nodes = declared_count(parse_whole(problem[2]).value_or(0), file);
  const std::string_view tag = first_edge.empty() ? "e" : first_edge.front();
  EdgeColumns columns = ends_from(parse_whole(tag) ? 0 : 1, options);
  columns.numbering = {1, nodes, nodes};

  EdgeCollector collector(context);
  const BlockSummary rows = collect_edge_rows(source, dialect, columns, {parse_whole(problem[3]), nodes},
                                              options, collector, context);
  check_declared_nodes(nodes, rows.counts.rows, file, context);
  collector.keep_nodes(1, nodes, options.weighted);
  const Direction stated = tag == "a" ? Direction::directed : Direction::undirected;
  NamedGraph read = std::move(collector).finish(
      merged_as(stated, options), tag == "a" ? Reverses::add : Reverses::may_mirror, rows.counts);
  settle(read, stated, rows.extra_columns, options, file, context);
  return read;
}

}  // namespace strata
