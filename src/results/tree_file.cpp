#include "results/tree_file.hpp"

#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "hierarchy/tree.hpp"
#include "io/stream/byte_source.hpp"
#include "io/stream/checksum.hpp"

namespace strata {
namespace {

constexpr std::string_view tree_magic = "strata tree 1\n";

struct StoredJoin {
  Node a;
  Node b;
  std::uint32_t steps;
};

}  // namespace

void write_joins(Output& output, std::span<const Join> joins, const Context& context) {
  Buffer<StoredJoin> stored = context.buffer<StoredJoin>(joins.size());
  std::ranges::transform(joins, stored.begin(), [](const Join& join) {
    if (join.height * height_steps >= 0x1p32)
      throw RunError("the hierarchy is too deep for its tree to be stored");
    return StoredJoin{join.a, join.b, static_cast<std::uint32_t>(std::llround(join.height * height_steps))};
  });
  const auto bytes = std::as_bytes(std::span(stored));
  const std::uint32_t sum = checksum(bytes, context);
  output.write(tree_magic);
  output.write({reinterpret_cast<const char*>(&sum), sizeof sum});
  output.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::vector<Join> read_joins(const std::string& path, std::size_t nodes, const Context& context) {
  ByteSource source(path, context);
  const std::string text = read_whole(source, 3, context);
  if (!text.starts_with(tree_magic))
    throw InputError(fmt::format("{}: this is no tree that this version of strata reads", path));
  std::uint32_t sum = 0;
  const auto bytes =
      std::as_bytes(std::span(text)).subspan(std::min(text.size(), tree_magic.size() + sizeof sum));
  if (bytes.size() != (nodes - 1) * sizeof(StoredJoin))
    throw InputError(fmt::format("{}: it is cut short, or is not the tree of these {} nodes", path, nodes));
  std::memcpy(&sum, &text[tree_magic.size()], sizeof sum);
  if (sum != checksum(bytes, context)) throw InputError(fmt::format("{}: it is corrupt", path));
  std::vector<Join> joins(nodes - 1);
  for (std::size_t i = 0; i < joins.size(); ++i) {
    StoredJoin stored{};
    std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
    joins[i] = {stored.a, stored.b, stored.steps / height_steps};
  }
  return joins;
}

}  // namespace strata
