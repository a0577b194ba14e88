#include "io/staging.hpp"

#include <random>

#include <fmt/core.h>

#include "io/descriptor.hpp"
#include "strata/core/error.hpp"
#include "strata/core/usage.hpp"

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

void require_free_space(const fs::path& folder, double bytes, std::string_view purpose) {
  std::error_code error;
  const auto free = static_cast<double>(fs::space(folder, error).available);
  if (error)
    throw RunError(fmt::format("cannot use {} for {}: {}", folder.string(), purpose, error.message()));
  if (bytes > free) {
    throw RunError(fmt::format("{} of disk is needed for {}, and {} has {} free", size_text(bytes), purpose,
                               folder.string(), size_text(free)));
  }
}

void throw_cannot_write(std::string_view name) {
  throw RunError(fmt::format("cannot write {}: {}", name, last_system_error()));
}

}  // namespace strata
