// A folder that `detect` has filled, read back.
#pragma once

#include "strata/results/result.hpp"

namespace strata {

enum class Members : std::uint8_t {
  skipped,
  read,
  sketched,  ///< With the sketch of the graph too.
};

/// As `load_hierarchy`, without the motifs' trees. The nodes, and the hierarchy's `leaves` and `joins`, are
/// read only on request; they take 28 bytes and the id for each node.
StoredResult read_detect_result(const std::string& folder, Members members, const Context& context);

}  // namespace strata
