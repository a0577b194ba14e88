// A binary file of a result: a line with its kind and version, a CRC-32 of the rest, and its body.
#pragma once

#include "io/stream/output.hpp"

namespace strata {

void write_sealed(Output& output, std::string_view first_line, std::span<const std::byte> body,
                  const Context& context);

/// The body. Throws `InputError` if the first line is another, or the checksum fails.
std::string read_sealed(const std::string& path, std::string_view first_line, const Context& context);

}  // namespace strata
