// Temporary files for the arrays that do not fit the memory budget.
#pragma once

#include <memory>
#include <string>

#include "strata/core/context.hpp"

namespace strata {

/// `$TMPDIR`, or else `/var/tmp`, which unlike `/tmp` is seldom held in memory.
std::string default_temporary_folder();

/// A `Context::spill` that maps files in `folder`. They have no names, so they vanish however the process
/// ends. Whenever the process nears `memory_budget`, a thread hands the pages of mapped files back to the
/// kernel, which keeps them cached if it has the room.
std::shared_ptr<Spill> make_scratch(std::string folder, std::uint64_t memory_budget);

}  // namespace strata
