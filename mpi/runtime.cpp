#include "runtime.hpp"

#include <algorithm>
#include <cctype>

#include "petsc.hpp"

namespace strata::mpi {
namespace {

bool is_solver_option(std::string_view word) {
  const std::size_t prefix_end = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1);
  return word.starts_with('-') && prefix_end > 2 && prefix_end < word.size() && word[prefix_end] == '_';
}

// A negative number is one too.
bool is_value(std::string_view word) {
  return !word.starts_with('-') ||
         (word.size() > 1 && std::isdigit(static_cast<unsigned char>(word[1])) != 0);
}

}  // namespace

std::vector<std::string> take_solver_options(std::vector<std::string>& arguments) {
  std::vector<std::string> ours;
  std::vector<std::string> theirs;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const bool follows_option = i > 0 && is_solver_option(arguments[i - 1]) && is_value(arguments[i]);
    (follows_option || is_solver_option(arguments[i]) ? theirs : ours).push_back(arguments[i]);
  }
  arguments = std::move(ours);
  return theirs;
}

void start_mpi() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
}

void start_solver(const std::vector<std::string>& options) {
  int threading = 0;
  MPI_Query_thread(&threading);
  if (threading < MPI_THREAD_SERIALIZED)
    throw RunError("this MPI cannot be called from several threads in turn");

  // PETSc keeps these until its end.
  static std::vector<std::string> words;
  static std::vector<char*> pointers;
  words = {"strata-mpi", "-no_signal_handler"};
  words.insert(words.end(), options.begin(), options.end());
  pointers.assign(words.size() + 1, nullptr);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  auto count = static_cast<int>(words.size());
  char** first = pointers.data();
  check(PetscPushErrorHandler(PetscReturnErrorHandler, nullptr));
  check(SlepcInitialize(&count, &first, nullptr, nullptr));
  PETSC_STDOUT = stderr;
}

std::vector<std::string> unused_solver_options() {
  PetscInt count = 0;
  char** names = nullptr;
  char** values = nullptr;
  check(PetscOptionsLeftGet(nullptr, &count, &names, &values));
  std::vector<std::string> unused(names, names + count);
  check(PetscOptionsLeftRestore(nullptr, &count, &names, &values));
  // These are read only at the end.
  std::erase_if(unused, [](const std::string& name) {
    return name.starts_with("log_") || name.starts_with("options_") || name.starts_with("memory_");
  });
  return unused;
}

void end_mpi() {
  if (SlepcInitializeCalled == PETSC_TRUE) SlepcFinalize();
  MPI_Finalize();
}

void abort_job(int status) {
  MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

}  // namespace strata::mpi
