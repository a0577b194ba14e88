// A workspace whose scripts can start jobs of `strata-mpi` on this host, over loopback.
#pragma once

#include "support/workspace.hpp"

namespace strata::test {

/// The command that starts it on so many ranks, with a space at its end.
inline std::string on_ranks(int count) {
  return "timeout 300 env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun --oversubscribe "
         "--bind-to none --mca pml ob1 --mca btl self,tcp --mca btl_tcp_if_include lo --mca "
         "oob_tcp_if_include lo "
         "--mca mpi_yield_when_idle 1 -n " +
         std::to_string(count) + " strata-mpi ";
}

}  // namespace strata::test
