// One HTML page for a hierarchy, which needs no other file and no network.
#pragma once

#include "strata/results/result.hpp"

namespace strata {

inline constexpr std::string_view report_name = "report.html";

struct ReportOptions {
  std::string title{};  ///< By default the name of the graph's file.
  /// Beyond it the smallest clusters, the least connected nodes and the lightest links are left out, and the
  /// page says so.
  std::size_t most_bytes = 4'900'000;
};

struct ReportedRun {
  const Hierarchy& hierarchy;
  const NodeNames& nodes;
  const Stability& stability;
  RunFacts facts;
  const GraphSketch* sketch = nullptr;  ///< Without it the page has no networks, links or ranks of members.
};

/// It holds no time or thread count, and of the graph's path only a name. It takes about O(n) time and
/// memory.
std::string report_html(const ReportedRun& run, const ReportOptions& options = {},
                        const Context& context = {});

}  // namespace strata
