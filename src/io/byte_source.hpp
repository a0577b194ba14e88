// The bytes of a file or of standard input, decompressed if they begin like gzip or zstd.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "strata/core/context.hpp"

namespace strata {

class ByteSource {
 public:
  /// `-` is standard input.
  ByteSource(const std::string& path, const Context& context);
  ~ByteSource();
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;

  /// The name to use in messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Fills `buffer` unless the data ends first, and returns the bytes read. A cut or corrupt archive throws.
  std::size_t read(std::span<char> buffer);

  /// Whether the unread data begins with `prefix`.
  bool starts_with(std::string_view prefix);

  class Stream;

 private:
  std::string name_;
  std::unique_ptr<Stream> stream_;
};

}  // namespace strata
