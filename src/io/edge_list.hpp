// Edge lists: SNAP's, and those that people save from spreadsheets and scripts.
#pragma once

#include "io/byte_source.hpp"
#include "strata/io/graph_file.hpp"

namespace strata {

/// One thread at a time reads while the others parse.
NamedGraph read_edge_list(ByteSource& source, const GraphOptions& options, const Context& context);

}  // namespace strata
