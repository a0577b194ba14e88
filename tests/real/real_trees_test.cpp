// Dendrograms of the public graphs in the folder that STRATA_GRAPHS names.
#include <cstdlib>

#include "support/check.hpp"
#include "support/workspace.hpp"

namespace strata::test {

TEST_CASE("trees of real graphs reach their known modularity", "[real]") {
  if (std::getenv("STRATA_GRAPHS") == nullptr) return;
  using Case = std::tuple<std::string, std::string, double>;
  const auto [command, graph, least] =
      GENERATE(Case{"girvan-newman", "football", 0.5996}, Case{"girvan-newman", "dolphins", 0.5193},
               Case{"girvan-newman --approximate", "cora", 0.78}, Case{"greedy", "cora-full", 0.68});
  CAPTURE(command, graph);
  const std::string levels = Workspace().output("strata " + command + " \"$STRATA_GRAPHS\"/" + graph +
                                                "/edges.txt --modularity - -o /dev/null");
  CHECK(std::ranges::max(numbers(levels, "modularity")) > least);
}

}  // namespace strata::test
