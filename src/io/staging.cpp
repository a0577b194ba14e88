#include "io/staging.hpp"

#include <random>

#include <fmt/core.h>

#include "io/descriptor.hpp"
#include "strata/core/error.hpp"

namespace strata {

namespace fs = std::filesystem;

fs::path staging_path(const fs::path& folder) {
  std::random_device entropy;
  return folder / fmt::format(".strata-partial-{:08x}{:08x}", entropy(), entropy());
}

fs::path resolved(const fs::path& path) {
  fs::path result = fs::weakly_canonical(fs::absolute(path));
  if (!result.has_filename()) result = result.parent_path();
  return fs::is_symlink(result) ? resolved(result.parent_path() / fs::read_symlink(result))
                                : result;  // A dangling link.
}

void throw_cannot_write(std::string_view name) {
  throw RunError(fmt::format("cannot write {}: {}", name, last_system_error()));
}

}  // namespace strata
