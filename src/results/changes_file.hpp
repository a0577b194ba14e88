// `changes.tsv`: what became of each cluster since the result that a run began from.
#pragma once

#include "io/stream/output.hpp"
#include "strata/hierarchy/hierarchy.hpp"

namespace strata {

inline constexpr std::string_view changes_name = "changes.tsv";
inline constexpr std::string_view changes_headings =
    "cluster level change before now shared others drift last_number";

void write_changes(Output& output, const Hierarchy& hierarchy, const Context& context);

}  // namespace strata
