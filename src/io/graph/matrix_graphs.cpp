// Adjacency matrices: a square table, NumPy's array, and SciPy's sparse .npz. A cell that is not 0 is an arc
// from its row to its column.
#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "io/graph/edge_collector.hpp"
#include "io/graph/graph_formats.hpp"
#include "io/graph/graph_rules.hpp"
#include "io/tables/npy.hpp"
#include "io/tables/numeric_tables.hpp"
#include "io/text/fields.hpp"
#include "io/text/name_index.hpp"

namespace strata {
namespace {

// Gathers the cells of a matrix whose nodes count from 0.
class MatrixCells {
 public:
  MatrixCells(std::string file, const GraphOptions& options, const Context& context)
      : file_(std::move(file)), options_(options), context_(context), collector_(context) {}

  void add(Node row, Node column, double value) {
    if (value == 0) return;
    if (options_.weighted) {
      if (const auto fault = weight_fault(value, fmt::to_string(value))) throw_at_line(file_, 0, *fault);
    }
    has_weights_ = has_weights_ || value != 1;
    edges_.add({row, column}, value, options_.weighted, counts_);
    if (edges_.batch.edges.size() >= nodes_per_task) collector_.add(edges_);
  }

  NamedGraph finish(Node nodes) && {
    collector_.add(edges_);
    require_edges(counts_, file_);
    check_declared_nodes(nodes, counts_.rows, file_, context_);
    collector_.keep_nodes(0, nodes - 1, options_.weighted);
    const Direction direction = options_.directed ? Direction::directed : Direction::undirected;
    NamedGraph read = std::move(collector_).finish(direction, Reverses::may_mirror, counts_);
    const bool symmetric = !options_.directed && counts_.rows - counts_.loops == 2 * read.graph.size();
    if (symmetric) read.counts.rows -= read.graph.size();
    settle(read, symmetric ? Direction::undirected : Direction::directed, has_weights_, options_, file_,
           context_);
    return read;
  }

 private:
  std::string file_;
  const GraphOptions& options_;
  const Context& context_;
  EdgeCollector collector_;
  TokenEdges edges_;
  ReadCounts counts_;
  bool has_weights_ = false;
};

// Whether the sampled rows could begin a square of numbers from this column on. If it must be `typical`, its
// diagonal is 0 or all its cells are 0 or 1.
bool begins_square(const Dialect& dialect, std::size_t first_column, bool typical) {
  const auto& rows = dialect.first_rows;
  const std::size_t side = dialect.width - std::min(dialect.width, first_column);
  if (side < 3 || rows.empty() || (dialect.has_more_rows ? rows.size() > side : rows.size() != side))
    return false;
  bool hollow = true;
  bool binary = true;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    if (rows[r].fields.size() != dialect.width) return false;
    for (std::size_t c = 0; c < side; ++c) {
      const auto cell = dialect.number(rows[r].fields[first_column + c]);
      if (!cell) return false;
      hollow = hollow && (r != c || *cell == 0);
      binary = binary && (*cell == 0 || *cell == 1);
    }
  }
  return hollow || binary || !typical;
}

// The arrays that scipy.sparse.save_npz stores, by their names.
class SparseArrays {
 public:
  SparseArrays(ByteSource& source, const Context& context) {
    source.for_each_member([&](std::string_view member) {
      file_ = source.name();
      if (!source.starts_with(npy_magic)) fail();
      arrays_.insert_or_assign(std::string(member.substr(0, member.rfind('.'))), read_array(source, context));
    });
  }

  [[nodiscard]] const NumpyArray& operator[](const std::string& name) const {
    if (!arrays_.contains(name)) fail();
    return arrays_.at(name);
  }

  // Item `place` of an array of indices, which must be at most `most`.
  [[nodiscard]] std::size_t index(const NumpyArray& array, std::size_t place, std::size_t most) const {
    const double value = place < array.cells.size() ? array.cells[place] : -1;
    if (value < 0 || value > static_cast<double>(most) || value != std::floor(value))
      throw InputError(file_ + ": the sparse matrix is corrupt: an index is missing or out of range");
    return static_cast<std::size_t>(value);
  }

 private:
  [[noreturn]] void fail() const {
    throw InputError(
        file_ +
        ": this is not a sparse matrix; save one with scipy.sparse.save_npz, or an array with numpy.save");
  }

  std::string file_;
  std::map<std::string, NumpyArray> arrays_;
};

}  // namespace

bool is_adjacency_matrix(const Dialect& dialect, const TextOptions& options, std::string_view file) {
  const std::size_t names = dialect.margin;
  std::set<std::string> headings;
  for (std::size_t place = names + 1; place < dialect.header.size(); ++place)
    headings.insert(lowered(dialect.header[place]));
  const ColumnSample first = dialect.column(names);
  const auto named = std::ranges::count_if(
      first.values, [&](std::string_view name) { return headings.contains(lowered(name)); });
  if (first.is_text() && first.is_distinct() && named > 1 && 2 * named > std::ssize(first.values) &&
      dialect.column(names + 1).numbers > 0)
    return true;
  // pandas heads an edge list with numbers too, so those alone do not show that the rows are named alike.
  if (named == std::ssize(first.values) && begins_square(dialect, names + 1, dialect.width - names == 4))
    return true;
  if (options.header.has_value() ||
      !(begins_square(dialect, names, true) || begins_square(dialect, names + 1, true)))
    return false;
  throw InputError(fmt::format(
      "{}: this looks like an adjacency matrix without names; say matrix or edges with GraphOptions::format",
      file));
}

NamedGraph read_adjacency_matrix(ByteSource& source, const GraphOptions& options, const Context& context) {
  const NamedRows matrix = read_matrix(source, options.text, context);
  const auto order = matrix.names.canonical_order();
  const auto nodes = ranks_of(order);
  MatrixCells cells(source.name(), options, context);
  for (std::size_t row = 0; row < nodes.size(); ++row) {
    for (std::size_t column = 0; column < nodes.size(); ++column)
      cells.add(nodes[row], nodes[column], matrix.numbers(row, column));
  }
  NamedGraph read = std::move(cells).finish(static_cast<Node>(nodes.size()));
  read.names = matrix.names.select(order).shared();
  return read;
}

NamedGraph read_npz(ByteSource& source, const GraphOptions& options, const Context& context) {
  if (!source.is_member()) throw InputError(source.name() + ": this is not a zip archive, as a .npz file is");
  const SparseArrays arrays(source, context);
  const std::string& file = source.name();
  const std::string& form = arrays["format"].text;
  if (!is_among(form, "csr csc coo") || arrays["shape"].cells.size() != 2)
    throw InputError(
        fmt::format("{}: only a matrix in CSR, CSC or COO form is read; save its .tocsr()", file));
  const auto side = [&](std::size_t axis) {
    return declared_count(arrays.index(arrays["shape"], axis, 1ULL << 53), file);
  };
  const Node rows = side(0);
  const Node columns = side(1);
  if (rows == 0 || columns == 0) require_edges({}, file);
  const Node shift = rows == columns ? 0 : rows;
  const auto& values = arrays["data"].cells;
  MatrixCells cells(file, options, context);
  const auto add = [&](std::size_t row, std::size_t column, std::size_t entry) {
    cells.add(static_cast<Node>(row), static_cast<Node>(column) + shift, values[entry]);
  };
  if (form == "coo") {
    const NumpyArray& down = arrays["row"];
    const NumpyArray& across = arrays["col"];
    for (std::size_t entry = 0; entry < values.size(); ++entry)
      add(arrays.index(down, entry, rows - 1), arrays.index(across, entry, columns - 1), entry);
  } else {
    const NumpyArray& starts = arrays["indptr"];
    const NumpyArray& indices = arrays["indices"];
    const bool by_rows = form == "csr";
    for (std::size_t line = 0; line < (by_rows ? rows : columns); ++line) {
      const std::size_t end = arrays.index(starts, line + 1, values.size());
      for (std::size_t entry = arrays.index(starts, line, end); entry < end; ++entry) {
        const std::size_t other = arrays.index(indices, entry, (by_rows ? columns : rows) - 1);
        by_rows ? add(line, other, entry) : add(other, line, entry);
      }
    }
  }
  if (shift > 0) note_sides(shift, file, context);
  NamedGraph read = std::move(cells).finish(shift + columns);
  read.two_kinds = shift > 0;
  return read;
}

}  // namespace strata
