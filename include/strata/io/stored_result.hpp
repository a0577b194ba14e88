// A folder that `detect` has filled, read back.
#pragma once

#include "strata/hierarchy/stability.hpp"
#include "strata/io/node_names.hpp"

namespace strata {

/// What a run was asked, as far as that explains its result.
struct RunFacts {
  std::string version;
  std::string preset;
  Seed seed = default_seed;
  bool directed = false;
  bool weighted = false;
  std::optional<std::size_t> dimension{};
  std::optional<std::size_t> k{};
  std::size_t min_size = 0;
  std::size_t compare_depth = 0;
};

struct StoredResult {
  RunFacts facts;
  Hierarchy hierarchy{};  ///< Without its stages, residuals, and the motifs' trees and densities.
  Stability stability{};
  NodeNames nodes{};
  std::vector<std::string> files{};  ///< Those that the manifest claims.
};

enum class Members : std::uint8_t { skipped, read };

/// The nodes and the hierarchy's `leaves` are read only on request; they take 12 bytes and the id for each
/// node. Throws `InputError` if the result is unfinished, of a later format, or its files disagree.
StoredResult read_detect_result(const std::string& folder, Members members, const Context& context);

}  // namespace strata
