// The dendrogram in a result folder. docs/formats.md gives its bytes.
#pragma once

#include "io/stream/output.hpp"
#include "strata/core/dendrogram.hpp"

namespace strata {

inline constexpr std::string_view tree_name = "tree.bin";

void write_joins(Output& output, std::span<const Join> joins, const Context& context);

/// Throws `InputError` unless the file is whole, and is of so many nodes.
std::vector<Join> read_joins(const std::string& path, std::size_t nodes, const Context& context);

}  // namespace strata
