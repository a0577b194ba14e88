// Where a result is written before it takes its place.
#pragma once

#include <filesystem>
#include <string_view>

namespace strata {

/// A hidden name in `folder` that no other run will choose.
std::filesystem::path staging_path(const std::filesystem::path& folder);

/// An absolute path without links, so that a rename replaces a link's target and not the link.
std::filesystem::path resolved(const std::filesystem::path& path);

/// Throws `RunError` if the disk of `folder` has less free.
void require_free_space(const std::filesystem::path& folder, double bytes, std::string_view purpose);

/// Throws `RunError` with the cause that `errno` holds.
[[noreturn]] void throw_cannot_write(std::string_view name);

}  // namespace strata
