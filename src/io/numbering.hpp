// From the tokens of parsed blocks to nodes in the canonical order.
#pragma once

#include <span>

#include "io/edge_parser.hpp"

namespace strata {

/// Rewrites every token as its node, and returns the nodes' names.
NodeNames number_nodes(std::span<ParsedBlock> blocks, const Context& context);

}  // namespace strata
