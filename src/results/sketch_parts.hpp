// What the sketch of a graph shares with the report that shows it, and its file.
#pragma once

#include <functional>

#include "io/stream/output.hpp"
#include "strata/results/sketch.hpp"

namespace strata {

inline constexpr std::string_view sketch_name = "sketch.bin";

/// About `most` of the items, shared among their leaves by size: in each, those of the highest `strength`.
/// They come leaf by leaf, depth first, and rising within a leaf.
std::vector<Node> strongest_by_leaf(const Hierarchy& hierarchy, const Partition& leaves, std::size_t most,
                                    const std::function<double(Node)>& strength);

/// Keeps so many, in any order.
void keep_heaviest(std::vector<SketchLink>& links, std::size_t most);

/// Throws `InputError` unless it fits the hierarchy.
void validate(const GraphSketch& sketch, const Hierarchy& hierarchy);

void write_sketch(Output& output, const GraphSketch& sketch, const Context& context);
GraphSketch read_sketch(const std::string& path, const Context& context);

}  // namespace strata
