#include "support/check.hpp"

#include <hwy/targets.h>

namespace strata::test {

void with_each_instruction_set(const std::function<void()>& body) {
  const std::int64_t supported = hwy::SupportedTargets();
  for (std::int64_t rest = supported; rest != 0; rest &= rest - 1) {  // The best set has the lowest bit.
    CAPTURE(hwy::TargetName(rest & -rest));
    hwy::SetSupportedTargetsForTest(rest);
    body();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace strata::test
