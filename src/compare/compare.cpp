#include "compare/compare.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compare/methods.hpp"
#include "compare/watchdog.hpp"
#include "core/checks.hpp"
#include "graph/rewire.hpp"
#include "strata/core/error.hpp"
#include "strata/score/quality.hpp"

namespace strata {
namespace {

// Reruns until there are enough, or the next would not end in time. A rerun that fails ends them too.
std::optional<Significance> rerun_on_rewirings(const std::string& method, const Graph& graph,
                                               const MethodResult& result, const CompareOptions& options,
                                               double time_limit, const Watchdog& watchdog) {
  constexpr double rounding = 1e-9;
  const Context context = watchdog.context().silent();
  std::size_t runs = 0;
  std::size_t as_strong = 0;
  double sum = 0;
  try {
    for (; runs < options.rewirings &&
           watchdog.seconds() * static_cast<double>(runs + 2) < time_limit * static_cast<double>(runs + 1);
         ++runs) {
      const Graph random = rewire(graph, Random::derive(options.seed, runs), context);
      const double score = modularity(random, run_method(method, random, options, context).clusters, context);
      sum += score;
      as_strong += std::abs(score) >= std::abs(result.modularity) - rounding ? 1 : 0;
    }
  } catch (const Error&) {           // NOLINT(bugprone-empty-catch): those that have ended still count.
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
  }
  if (runs == 0) return std::nullopt;
  return Significance{runs, sum / static_cast<double>(runs),
                      static_cast<double>(as_strong + 1) / static_cast<double>(runs + 1)};
}

MethodResult scored(MethodResult result, const Graph& graph, const CompareOptions& options,
                    const Context& context) {
  result.clusters = ordered_by_size(std::move(result.clusters));
  result.modularity = modularity(graph, result.clusters, context);
  result.description_length = description_length(graph, result.clusters, context);
  if (options.truth) result.with_truth = agreement(with_all_assigned(result.clusters), *options.truth);
  return result;
}

struct TimeLimits {
  double method;
  double with_reruns;
};

// A result matters more than its reruns, so it may take three fair shares of what is left, and they only one.
TimeLimits share_of(double seconds_left, std::size_t methods_left) {
  const double fair = std::max(seconds_left, 0.1) / static_cast<double>(methods_left);
  return {std::ceil(10 * fair * std::min(3.0, (static_cast<double>(methods_left) + 1) / 2)) / 10, fair};
}

MethodOutcome try_method(const std::string& method, const Graph& graph, const CompareOptions& options,
                         const TimeLimits& limits, const Context& context) {
  Watchdog watchdog(context, method, limits.method);
  try {
    Found found = run_method(method, graph, options, watchdog.context());
    MethodResult result =
        scored({std::move(found.clusters), found.depth, watchdog.seconds(), watchdog.peak_memory()}, graph,
               options, context);
    result.significance = rerun_on_rewirings(method, graph, result, options, limits.with_reruns, watchdog);
    return {method, std::move(result)};
  } catch (const Cancelled&) {
    return {.method = method, .skipped = watchdog.reason()};
  } catch (const Error& error) {
    return {.method = method, .skipped = error.what()};
  } catch (const std::bad_alloc&) {
    return {.method = method, .skipped = "it ran out of memory"};
  }
}

Matrix<double> mutual_agreement(std::span<const MethodOutcome> outcomes, const Context& context) {
  std::vector<const Partition*> found;
  for (const MethodOutcome& outcome : outcomes) {
    if (outcome.result) found.push_back(&outcome.result->clusters);
  }
  Matrix<double> matrix(found.size(), found.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Partition own = with_all_assigned(*found[i]);
    matrix(i, i) = 1;
    for (std::size_t j = 0; j < i; ++j) {
      context.check_cancelled();
      matrix(i, j) = matrix(j, i) = agreement(own, with_all_assigned(*found[j])).ami;
    }
  }
  return matrix;
}

}  // namespace

void check_method_names(std::span<const std::string> names) {
  const auto known = method_names();
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0)
      throw OptionError(fmt::format("'{}' is not one of {}", name, fmt::join(known, ", ")));
    if (std::ranges::count(names, name) > 1) throw OptionError(fmt::format("{} is named twice", name));
  }
}

double shared_seconds(const Graph& graph, std::size_t methods) {
  return std::max(50.0, std::min(static_cast<double>(graph.size()) / 200, 60 * static_cast<double>(methods)));
}

MethodComparison compare_methods(const Graph& graph, const CompareOptions& options, const Context& context) {
  check_method_names(options.methods);
  if (options.truth) require_partition(*options.truth, graph.order(), "truth");
  MethodComparison comparison;
  comparison.undivided_length = description_length(graph, Partition::whole(graph.order()), context);
  const auto add = [&](MethodOutcome outcome) {
    if (options.on_outcome) options.on_outcome(outcome);
    comparison.outcomes.push_back(std::move(outcome));
  };
  for (const auto& [name, clusters] : options.given) {
    require_partition(clusters, graph.order(), "CompareOptions::given");
    add({name, scored({clusters}, graph, options, context)});
  }
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t left = options.methods.size(); const std::string& method : options.methods) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    const TimeLimits limits =
        options.time_limit ? TimeLimits{*options.time_limit, *options.time_limit}
                           : share_of(shared_seconds(graph, options.methods.size()) - spent.count(), left--);
    MethodOutcome outcome = try_method(method, graph, options, limits, context);
    // An interrupt during the reruns leaves a result.
    if (!outcome.result) context.check_cancelled();
    context.note(outcome.result
                     ? fmt::format("{}: k = {} in {:.3f} s", method, outcome.result->clusters.count,
                                   outcome.result->seconds.value_or(0))
                     : fmt::format("{}: skipped: {}", method, outcome.skipped));
    add(std::move(outcome));
    context.check_cancelled();
  }
  comparison.agreement = mutual_agreement(comparison.outcomes, context);
  return comparison;
}

}  // namespace strata
