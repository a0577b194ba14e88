#include "io/checksum.hpp"

#include <zlib.h>

#include "strata/core/parallel.hpp"

namespace strata {

std::uint32_t checksum(std::span<const std::byte> bytes, const Context& context) {
  constexpr std::size_t piece = 4 << 20;
  std::vector<uLong> sums(ceil_div(bytes.size(), piece));
  Progress progress(context, "checksums", sums.size());
  parallel_ranges(context, bytes.size(), piece, [&](std::size_t begin, std::size_t end) {
    sums[begin / piece] = crc32_z(0, reinterpret_cast<const Bytef*>(&bytes[begin]), end - begin);
    progress.advance();
  });
  uLong sum = 0;
  for (std::size_t i = 0; i < sums.size(); ++i)
    sum = crc32_combine(sum, sums[i], static_cast<z_off_t>(std::min(piece, bytes.size() - i * piece)));
  return static_cast<std::uint32_t>(sum);
}

}  // namespace strata
