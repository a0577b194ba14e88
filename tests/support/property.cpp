#include "support/property.hpp"

#include <cstdlib>

#include <rapidcheck.h>

#include "support/check.hpp"

namespace strata::test {
namespace {

template <class Value, class Holds>
void for_all(const rc::Gen<Value>& values, const Holds& holds) {
  setenv("RC_PARAMS", "seed=1 max_success=40", 0);
  CHECK(rc::check([&] {
    Random random(*rc::gen::noShrink(rc::gen::arbitrary<Seed>()));
    return holds(*values, random);
  }));
}

}  // namespace

void for_all_pairs(unsigned bound, const std::function<bool(const Pairs&, Random&)>& holds) {
  const auto node = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, bound));
  for_all(rc::gen::container<Pairs>(rc::gen::pair(node, node)), holds);
}

void for_all_sizes(std::size_t least, std::size_t most,
                   const std::function<bool(std::size_t, Random&)>& holds) {
  for_all(rc::gen::inRange(least, most + 1), holds);
}

}  // namespace strata::test
