// Parses one block of an edge list's lines, apart from all the others.
#pragma once

#include <optional>

#include "io/layout.hpp"
#include "strata/graph/build.hpp"
#include "strata/io/node_names.hpp"

namespace strata {

/// Until nodes are numbered, an edge's ends are tokens. A token below this is an id that is that integer,
/// written plainly; the rest count from it into the names of their block.
inline constexpr Node first_name_token = Node{1} << 31;

struct EdgeColumns {
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight;

  [[nodiscard]] std::size_t needed() const { return 1 + std::max({source, target, weight.value_or(0)}); }
};

struct ParsedBlock {
  EdgeBatch batch;  ///< An edge of weight 0 is a loop on each of its ends, which keeps the nodes.
  NodeNames names;
  Node largest_integer = 0;
  std::size_t lines = 0;  ///< Up to and including a faulty one.
  std::uint64_t rows = 0;
  std::uint64_t loops = 0;
  std::uint64_t zero_weights = 0;
  bool extra_columns = false;
  std::optional<std::string> fault;
};

/// `text` must end in a line feed. Stops at the first line that cannot be read.
ParsedBlock parse_edges(std::string_view text, const Layout& layout, const EdgeColumns& columns);

}  // namespace strata
