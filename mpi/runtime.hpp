// The start and the end of MPI and SLEPc, and the options that are theirs.
#pragma once

#include <string>
#include <vector>

namespace strata::mpi {

/// Takes SLEPc's options out of the arguments. They have one dash and an underscore, as in `-eps_ncv 200`.
std::vector<std::string> take_solver_options(std::vector<std::string>& arguments);

void start_mpi();

/// After `start_mpi`, on every rank. Whatever SLEPc prints goes to standard error.
void start_solver(const std::vector<std::string>& options);

/// Those that SLEPc has not looked at.
std::vector<std::string> unused_solver_options();

void end_mpi();

/// Ends every rank.
[[noreturn]] void abort_job(int status);

}  // namespace strata::mpi
