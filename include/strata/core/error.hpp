// The errors that the library throws. Every message is one line that a user can act on.
#pragma once

#include <stdexcept>

namespace strata {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The data cannot be read, or cannot answer the question.
struct InputError : Error {
  using Error::Error;
};

/// An option is out of range, or contradicts another.
struct OptionError : Error {
  using Error::Error;
};

/// The input was sound but the work failed: no convergence, no memory, no disk.
struct RunError : Error {
  using Error::Error;
};

/// The caller raised `Context::cancelled`.
struct Cancelled : Error {
  Cancelled() : Error("interrupted") {}
};

}  // namespace strata
