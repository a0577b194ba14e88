// From the program's arguments to a command that is ready to run.
#pragma once

#include "command.hpp"

namespace strata::app {

/// Fills `run` and the command's settings. Returns null after printing help or the version; throws
/// `OptionError` on bad usage.
std::unique_ptr<Command> parse_command_line(int argc, const char* const* argv, Run& run);

}  // namespace strata::app
