#include "results/tree_file.hpp"

#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "hierarchy/tree.hpp"
#include "results/sealed_file.hpp"

namespace strata {
namespace {

constexpr std::string_view tree_magic = "strata tree 1";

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
  write_sealed(output, tree_magic, std::as_bytes(std::span(stored)), context);
}

std::vector<Join> read_joins(const std::string& path, std::size_t nodes, const Context& context) {
  const std::string bytes = read_sealed(path, tree_magic, context);
  if (bytes.size() != (nodes - 1) * sizeof(StoredJoin))
    throw InputError(fmt::format("{}: it is not the tree of these {} nodes", path, nodes));
  std::vector<Join> joins(nodes - 1);
  for (std::size_t i = 0; i < joins.size(); ++i) {
    StoredJoin stored{};
    std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
    joins[i] = {stored.a, stored.b, stored.steps / height_steps};
  }
  return joins;
}

}  // namespace strata
