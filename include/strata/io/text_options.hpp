// What a user can tell a reader of delimited text, where its own judgement is wrong.
#pragma once

#include <optional>

namespace strata {

struct TextOptions {
  std::optional<char> delimiter{};  ///< A space stands for any run of spaces and tabs.
  std::optional<bool> header{};
};

}  // namespace strata
