// Dendrograms in files: our table, JSON, SciPy's linkage matrix, and (for writing) Newick.
#pragma once

#include <string>
#include <vector>

#include "strata/core/dendrogram.hpp"
#include "strata/io/node_names.hpp"
#include "strata/io/output.hpp"
#include "strata/io/text_options.hpp"

namespace strata {

struct NamedTree {
  Dendrogram tree;
  NodeNames leaves;
};

enum class TreeFormat : std::uint8_t { table, newick, json, scipy };

/// By the extension before any `.gz` or `.zst`: `.nwk`, `.newick`, `.json` or `.npy`, and otherwise a table.
TreeFormat tree_format_of(std::string_view path);

/// Reads any format but Newick, by its content, and puts the merges in the order of their heights. Throws
/// `InputError`, with the place, unless the rows make a forest.
NamedTree read_tree(const std::string& path, const TextOptions& options, const Context& context);

/// The jobs that write a tree to `path`; they refer to the arguments. SciPy's matrix is a table, or for
/// `.npy` an array with the leaves' names in `path.ids`. It and Newick hold a forest as `as_one_tree` joins
/// it.
std::vector<OutputJob> tree_outputs(const std::string& path, TreeFormat format, const NamedTree& named,
                                    const Context& context);

}  // namespace strata
