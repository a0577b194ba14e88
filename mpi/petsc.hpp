// PETSc's errors as exceptions, and its objects as owners.
#pragma once

#include <utility>

#include <slepceps.h>

#include "strata/core/error.hpp"

namespace strata::mpi {

static_assert(sizeof(PetscInt) == 8 && std::is_same_v<PetscScalar, double>,
              "PETSc must have 64-bit indices and real numbers in double");

inline void check(PetscErrorCode code) {
  if (code == 0) return;
  const char* kind = nullptr;
  char* cause = nullptr;
  PetscErrorMessage(code, &kind, &cause);
  throw RunError(std::string("SLEPc: ") + (*cause == '\0' && kind != nullptr ? kind : cause));
}

template <class Handle, PetscErrorCode (*destroy)(Handle*)>
class Owned {
 public:
  Owned() = default;
  ~Owned() { destroy(&handle_); }
  Owned(Owned&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }

  operator Handle() const { return handle_; }
  /// For the call that creates it.
  Handle* place() { return &handle_; }

 private:
  Handle handle_ = nullptr;
};

using Vector = Owned<Vec, VecDestroy>;

}  // namespace strata::mpi
