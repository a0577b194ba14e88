#pragma once

#include <cstdint>
#include <span>

#include "strata/core/context.hpp"

namespace strata {

/// The CRC-32 of zlib and gzip, taken in parallel.
std::uint32_t checksum(std::span<const std::byte> bytes, const Context& context);

}  // namespace strata
