#include "results/sealed_file.hpp"

#include <fmt/format.h>

#include "io/stream/byte_source.hpp"
#include "io/stream/checksum.hpp"
#include "io/stream/packing.hpp"

namespace strata {

void write_sealed(Output& output, std::string_view first_line, std::span<const std::byte> body,
                  const Context& context) {
  output.write(fmt::format("{}\n{}", first_line, Packer().put(checksum(body, context)).bytes));
  output.write({reinterpret_cast<const char*>(body.data()), body.size()});
}

std::string read_sealed(const std::string& path, std::string_view first_line, const Context& context) {
  ByteSource source(path, context);
  std::string text = read_whole(source, 3, context);
  if (!text.starts_with(fmt::format("{}\n", first_line)))
    throw InputError(fmt::format("{}: this version of strata reads only '{}' there", path, first_line));
  Unpacker rest(std::string_view(text).substr(first_line.size() + 1), path + ": it is cut short, or corrupt");
  const auto sum = rest.next<std::uint32_t>();
  text.erase(0, text.size() - rest.left());
  rest.require(sum == checksum(std::as_bytes(std::span(text)), context));
  return text;
}

}  // namespace strata
