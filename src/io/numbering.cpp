#include "io/numbering.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <unordered_map>

#include "strata/core/error.hpp"
#include "strata/core/parallel.hpp"

namespace strata {
namespace {

template <class Visit>
void for_each_token(ParsedBlock& block, Visit visit) {
  for (Edge& edge : block.batch.edges) {
    visit(edge.source);
    visit(edge.target);
  }
}

// The integer ids that occur, and the rank of each: from a bit for every integer where that takes no more
// memory than the edges do, and else by binary search.
class IntegerRanks {
 public:
  IntegerRanks(std::span<ParsedBlock> blocks, const Context& context) {
    std::size_t edges = 0;
    Node largest = 0;
    for (const ParsedBlock& block : blocks) {
      edges += block.batch.edges.size();
      largest = std::max(largest, block.largest_integer);
    }
    if (largest / 32 <= edges) {
      mark(blocks, largest, context);
    } else {
      sort(blocks);
    }
  }

  [[nodiscard]] const std::vector<Node>& ids() const { return ids_; }

  Node operator()(Node id) const {
    if (bits_.empty()) return static_cast<Node>(std::ranges::lower_bound(ids_, id) - ids_.begin());
    if (ids_.back() + 1 == ids_.size() + ids_.front()) return id - ids_.front();  // No gaps.
    return before_[id / 64] + std::popcount(bits_[id / 64] & (bit(id) - 1));
  }

 private:
  static std::uint64_t bit(Node id) { return std::uint64_t{1} << (id % 64); }

  void mark(std::span<ParsedBlock> blocks, Node largest, const Context& context) {
    bits_.resize(largest / 64 + 1, 0);
    parallel_for(context, blocks.size(), [&](std::size_t i) {
      for_each_token(blocks[i], [&](Node token) {
        if (token >= first_name_token) return;
        const std::atomic_ref word(bits_[token / 64]);
        if ((word.load(std::memory_order_relaxed) & bit(token)) == 0)
          word.fetch_or(bit(token), std::memory_order_relaxed);
      });
    });
    for (Node word = 0; word < bits_.size(); ++word) {
      before_.push_back(static_cast<Node>(ids_.size()));
      for (std::uint64_t rest = bits_[word]; rest != 0; rest &= rest - 1)
        ids_.push_back(64 * word + std::countr_zero(rest));
    }
  }

  void sort(std::span<ParsedBlock> blocks) {
    for (ParsedBlock& block : blocks) {
      for_each_token(block, [&](Node token) {
        if (token < first_name_token) ids_.push_back(token);
      });
    }
    std::ranges::sort(ids_);
    ids_.erase(std::ranges::unique(ids_).begin(), ids_.end());
  }

  std::vector<Node> ids_;
  std::vector<std::uint64_t> bits_;
  std::vector<Node> before_;
};

}  // namespace

NodeNames number_nodes(std::span<ParsedBlock> blocks, const Context& context) {
  const IntegerRanks ranks(blocks, context);
  NodeNames names;
  for (const Node id : ranks.ids()) names.push_back(std::to_string(id));

  std::unordered_map<std::string_view, Node> places;
  std::vector<std::vector<Node>> places_by_block(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    context.check_cancelled();
    for (std::size_t local = 0; local < blocks[i].names.size(); ++local) {
      const auto [entry, is_new] =
          places.try_emplace(blocks[i].names[local], static_cast<Node>(names.size()));
      if (is_new) names.push_back(entry->first);
      places_by_block[i].push_back(entry->second);
    }
    if (names.size() >= first_name_token) throw InputError("a graph has at most 2,147,483,647 nodes");
  }

  std::vector<Node> node_at_place;  // Stays empty if the integers, which are in order, are all there is.
  if (!places.empty()) {
    const auto order = names.canonical_order();
    node_at_place.resize(order.size());
    for (Node node = 0; node < order.size(); ++node) node_at_place[order[node]] = node;
    names = names.select(order);
  }
  parallel_for(context, blocks.size(), [&](std::size_t i) {
    for_each_token(blocks[i], [&](Node& token) {
      const Node place =
          token < first_name_token ? ranks(token) : places_by_block[i][token - first_name_token];
      token = node_at_place.empty() ? place : node_at_place[place];
    });
  });
  return names;
}

}  // namespace strata
