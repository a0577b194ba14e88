// Whether rows that came from outside keep the promises of `Graph`.
#pragma once

#include <optional>
#include <string_view>

#include "strata/graph/graph.hpp"

namespace strata {

/// What is wrong, or nothing. The arrays must have the sizes that suit each other; nothing outside them is
/// read. That every arc has its reverse is checked by a hash. O(n + m) time, in one pass.
std::optional<std::string_view> find_fault(const Graph& graph, const Context& context);

}  // namespace strata
