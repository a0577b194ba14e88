// The folder that `detect` fills.
#pragma once

#include "results/checkpoint.hpp"
#include "results/result_folder.hpp"
#include "strata/hierarchy/detect.hpp"
#include "strata/io/graph_file.hpp"
#include "strata/results/sketch.hpp"

namespace strata {

/// What `run.json` records beside the hierarchy's own stages.
struct RunRecord {
  DetectOptions options;
  std::vector<std::string> command{};
  std::string input{};
  std::optional<StageUsage> reading{};
  Stability stability{};              ///< Of no reruns, unless it was asked for.
  std::optional<std::string> init{};  ///< The fingerprint of the result that the run began from.
};

/// What a later run must share with this one, if it is to use its steps.
RunIdentity identity_of(const NamedGraph& input, const RunRecord& run, const Context& context);

std::string fingerprint(const EarlierResult& earlier, const Context& context);

/// The tables that a result is sure to have.
std::set<std::string> detect_result_files(bool with_stability);

/// Adds the tables to the folder, lets `add_pictures` add its files, and commits it. The `checkpoint` and
/// `add_pictures` may be null.
void write_detect_result(ResultFolder& folder, const NamedGraph& input, const Hierarchy& hierarchy,
                         const RunRecord& run, const Checkpoint* checkpoint,
                         const std::function<void(const GraphSketch&)>& add_pictures, const Context& context);

}  // namespace strata
