// The report and the figures that `detect` adds to its folder.
#pragma once

#include "results/detect_result.hpp"

namespace strata {

/// Those that a result is sure to have.
std::set<std::string> picture_files();

/// However many clusters there are, the files are few and bounded in size. Takes one pass over the graph.
void add_pictures(ResultFolder& folder, const NamedGraph& input, const Hierarchy& hierarchy,
                  const GraphSketch& sketch, const RunRecord& run, const Context& context);

}  // namespace strata
