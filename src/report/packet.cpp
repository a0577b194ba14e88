#include "report/packet.hpp"

#include <bit>
#include <cmath>
#include <memory>
#include <vector>

#include <glib.h>
#include <zlib.h>

namespace strata {

// The upper three bytes of a float, rounded.
void Packet::real(std::optional<double> value) {
  constexpr std::uint32_t not_a_number = 0x7fc00000;
  const bool fits = value && std::abs(*value) < 1e38;
  const std::uint32_t bits =
      fits ? std::bit_cast<std::uint32_t>(static_cast<float>(*value)) + 128 : not_a_number;
  for (const int shift : {24, 16, 8}) bytes_ += static_cast<char>(bits >> shift);
}

std::string Packet::encoded() const {
  std::vector<Bytef> deflated(compressBound(bytes_.size()));
  uLongf size = deflated.size();
  if (compress2(deflated.data(), &size, reinterpret_cast<const Bytef*>(bytes_.data()), bytes_.size(),
                Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<gchar, decltype(&g_free)> base64(g_base64_encode(deflated.data(), size), g_free);
  return base64.get();
}

}  // namespace strata
