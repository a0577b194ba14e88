#include "strata/results/result.hpp"

#include "core/checks.hpp"
#include "io/graph/graph_writer.hpp"
#include "results/detect_result.hpp"
#include "results/stored_result.hpp"
#include "strata/linkage/linkage.hpp"

namespace strata {

void save_hierarchy(const std::string& folder, const NamedGraph& input, const Hierarchy& hierarchy,
                    const DetectOptions& options, const Context& context) {
  if (folder.empty()) throw OptionError("`folder` is empty");
  validate(hierarchy);
  require_size(hierarchy.leaves.labels.size(), input.graph.order(), "hierarchy.leaves", "node");
  ResultFolder target(folder, {}, context);
  write_detect_result(target, {input.graph, names_or_numbers(input)}, hierarchy, {options}, nullptr, nullptr,
                      context);
}

StoredResult load_hierarchy(const std::string& folder, const Context& context) {
  StoredResult result = read_detect_result(folder, Members::sketched, context);
  for (Comparison& comparison : result.hierarchy.comparisons)
    comparison.motifs.groups.tree = average_linkage(comparison.dissimilarity.matrix, context);
  return result;
}

}  // namespace strata
