// A hierarchy in a folder, as `strata detect` writes it. docs/formats.md describes the files.
#pragma once

#include <string>

#include "strata/hierarchy/detect.hpp"
#include "strata/io/graph_file.hpp"
#include "strata/results/sketch.hpp"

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
  std::optional<std::size_t> max_size{};
  std::string file{};  ///< Of the graph, as it was given.
};

struct StoredResult {
  RunFacts facts;
  Hierarchy hierarchy{};  ///< Without its stages.
  Stability stability{};
  NodeNames nodes{};
  std::vector<std::string> files{};  ///< Those that the manifest claims.
  GraphSketch sketch{};              ///< Empty in a result of release 0.1.0.
};

/// Writes the tables of a result, but no pictures, and no steps from which a run could go on. `options` are
/// those that found the hierarchy. Without names, the nodes are numbered from 0. The result appears whole or
/// not at all, and replaces an earlier one; other files in the folder are left alone.
void save_hierarchy(const std::string& folder, const NamedGraph& input, const Hierarchy& hierarchy,
                    const DetectOptions& options = {}, const Context& context = {});

/// Reads what `save_hierarchy` or `strata detect` wrote, in this release or an earlier one. Throws
/// `InputError` if the result is unfinished, of a later format, or its files disagree.
StoredResult load_hierarchy(const std::string& folder, const Context& context = {});

}  // namespace strata
