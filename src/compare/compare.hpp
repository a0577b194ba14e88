// The methods side by side on one graph, each with its default settings and within a limit on time.
//
// Guimera, Sales-Pardo and Amaral, "Modularity from fluctuations in random graphs and complex networks",
// 2004.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "strata/core/matrix.hpp"
#include "strata/models/prediction.hpp"
#include "strata/score/agreement.hpp"

namespace strata {

/// `detect`, `leiden`, `spectral`, `linkage`, `girvan-newman`, `greedy`, and then the models.
std::vector<std::string> method_names();

/// Throws `OptionError` unless each is one of those, and none is repeated.
void check_method_names(std::span<const std::string> names);

/// The clusters that some other tool found.
struct GivenLabels {
  std::string name;
  Partition clusters;
};

struct MethodOutcome;

struct CompareOptions {
  std::vector<std::string> methods = method_names();
  /// In seconds, for a method and its reruns together. By default the methods share `shared_seconds`.
  std::optional<double> time_limit{};
  std::size_t rewirings = 19;  ///< The most reruns on rewired graphs.
  std::optional<Partition> truth{};
  Features features{};  ///< For the model that needs them.
  Seed seed = default_seed;
  std::vector<GivenLabels> given{};                        ///< They are scored first.
  std::function<void(const MethodOutcome&)> on_outcome{};  ///< Called as soon as each is known.
};

/// 50 seconds up to 10,000 edges, and more in proportion, up to a minute for each method.
double shared_seconds(const Graph& graph, std::size_t methods);

/// What the same method makes of random graphs with the same degrees.
struct Significance {
  std::size_t rewirings = 0;
  double modularity = 0;  ///< Their mean.
  /// The share of all the runs, this one too, whose modularity is at least as far from 0.
  double p_value = 1;
};

struct MethodResult {
  /// The recommended level of `detect`, the finest of a nested model, or the best cut of a tree. The nodes
  /// that a method leaves out count as one more cluster in every score.
  Partition clusters;
  std::size_t depth = 1;  ///< The levels of a hierarchy; of a tree, the most splits above a cluster.
  std::optional<double> seconds{};  ///< Absent for labels that were given.
  std::uint64_t peak_memory = 0;    ///< Of the process while it ran, in bytes.
  double modularity = 0;
  double description_length = 0;
  std::optional<Agreement> with_truth{};
  std::optional<Significance> significance{};  ///< Absent if the time allowed no rerun.
};

struct MethodOutcome {
  std::string method;
  std::optional<MethodResult> result{};
  std::string skipped{};  ///< Why there is no result.
};

struct MethodComparison {
  std::vector<MethodOutcome> outcomes;
  /// The adjusted mutual information of each two methods that have a result, in their order.
  Matrix<double> agreement;
  double undivided_length = 0;  ///< The description length of the graph as one cluster.
};

/// The methods run in turn. One that cannot take the graph, or passes the time limit or the memory budget, is
/// stopped and skipped. Only the times, the memory, and what the limits cut off, vary between runs.
MethodComparison compare_methods(const Graph& graph, const CompareOptions& options, const Context& context);

}  // namespace strata
