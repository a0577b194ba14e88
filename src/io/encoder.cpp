#include "io/encoder.hpp"

#define ZLIB_CONST
#include <string>

#include <zlib.h>
#include <zstd.h>

#include "strata/core/error.hpp"

namespace strata {
namespace {

constexpr std::size_t buffer_size = 1 << 17;

class PlainEncoder final : public Encoder {
  void encode(std::string_view bytes, bool /*last*/, const Sink& sink) override { sink(bytes); }
};

class GzipEncoder final : public Encoder {
 public:
  GzipEncoder() {
    constexpr int level = 3;  // On edge lists, higher levels take far longer and save little.
    constexpr int memory_level = 8;
    if (deflateInit2(&state_, level, Z_DEFLATED, 16 + MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc();
  }
  ~GzipEncoder() override { deflateEnd(&state_); }
  GzipEncoder(const GzipEncoder&) = delete;
  GzipEncoder& operator=(const GzipEncoder&) = delete;

 private:
  void encode(std::string_view bytes, bool last, const Sink& sink) override {
    state_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    state_.avail_in = static_cast<uInt>(bytes.size());
    for (bool more = true; more; more = state_.avail_out == 0) {
      state_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
      state_.avail_out = buffer_size;
      if (deflate(&state_, last ? Z_FINISH : Z_NO_FLUSH) == Z_STREAM_ERROR)
        throw RunError("gzip compression failed");
      sink({buffer_.data(), buffer_size - state_.avail_out});
    }
  }

  z_stream state_{};
  std::string buffer_ = std::string(buffer_size, '\0');
};

class ZstdEncoder final : public Encoder {
 public:
  ZstdEncoder() {
    if (!state_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(state_.get(), ZSTD_c_checksumFlag, 1);
  }

 private:
  void encode(std::string_view bytes, bool last, const Sink& sink) override {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    for (bool more = true; more;) {
      ZSTD_outBuffer out{buffer_.data(), buffer_size, 0};
      const std::size_t unflushed =
          ZSTD_compressStream2(state_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(unflushed) != 0)
        throw RunError(std::string("zstd compression failed: ") + ZSTD_getErrorName(unflushed));
      sink({buffer_.data(), out.pos});
      more = last ? unflushed != 0 : in.pos < in.size;
    }
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> state_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::string buffer_ = std::string(buffer_size, '\0');
};

}  // namespace

std::unique_ptr<Encoder> make_encoder(std::string_view path) {
  if (path.ends_with(".gz")) return std::make_unique<GzipEncoder>();
  if (path.ends_with(".zst")) return std::make_unique<ZstdEncoder>();
  return std::make_unique<PlainEncoder>();
}

}  // namespace strata
