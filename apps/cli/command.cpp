#include "cli/command.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/stream/output.hpp"
#include "results/detect_result.hpp"

namespace strata::app {
namespace {

template <class Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

std::size_t place_among(const std::string& word, const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end())
    throw OptionError(fmt::format("'{}' is not one of {}", word, fmt::join(words, ", ")));
  return found - words.begin();
}

}  // namespace

Flag& Flag::required() {
  is_required = true;
  return *this;
}

Flag& Flag::also_sets(bool& given) {
  take = [&given, first = std::move(take)](const std::string& value) {
    first(value);
    given = true;
  };
  return *this;
}

Flag& Flag::needs(std::string other) {
  needed.push_back(std::move(other));
  return *this;
}

Flag& Flag::excludes(std::vector<std::string> others) {
  excluded = std::move(others);
  return *this;
}

std::uint64_t parse_count(const std::string& text, Bounds bounds) {
  const auto [least, most] = bounds;
  const auto value = parse_whole_text<std::uint64_t>(text);
  if (value && *value >= least && *value <= most) return *value;
  throw OptionError(fmt::format("'{}' is not a whole number from {} to {}", text, least, most));
}

double parse_real(const std::string& text, double least, double most) {
  const auto value = parse_whole_text<double>(text);
  if (value && *value >= least && *value <= most) return *value;
  throw OptionError(fmt::format("'{}' is not a number from {} to {}", text, least, most));
}

std::uint64_t parse_size(const std::string& text) {
  const std::size_t digits = std::min(text.size(), text.find_first_not_of("0123456789."));
  std::string unit = text.substr(digits);
  std::ranges::transform(unit, unit.begin(),
                         [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  const auto number = parse_whole_text<double>(std::string_view(text).substr(0, digits));
  double bytes = number.value_or(0);
  for (const std::string prefix : {"", "K", "M", "G", "T"}) {
    if ((unit == prefix || unit == prefix + "B" || unit == prefix + "IB") && bytes >= 1 && bytes < 0x1p63)
      return std::llround(bytes);
    bytes *= 1024;
  }
  throw OptionError(fmt::format("'{}' is not a size such as 1536M or 20G", text));
}

std::vector<std::string> split_list(const std::string& text) {
  std::vector<std::string> items(1);
  for (const char c : text) {
    if (c == ',') {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  return items;
}

Flag& Flags::custom(std::string names, std::string value_name, std::string help,
                    std::function<void(const std::string&)> take) {
  return flags_.emplace_back(
      Flag{std::move(names), std::move(value_name), std::move(help), std::move(take), group_});
}

Flag& Flags::toggle(std::string names, bool& target, std::string help) {
  return custom(std::move(names), "", std::move(help), [&](const std::string&) { target = true; });
}

Flag& Flags::text(std::string names, std::string value_name, std::string& target, std::string help) {
  return custom(std::move(names), std::move(value_name), std::move(help), [&](const std::string& value) {
    if (value.empty()) throw OptionError("the value is empty");
    target = value;
  });
}

Flag& Flags::input(std::string names, std::string& target, std::string help) {
  inputs_.push_back(&target);
  return text(std::move(names), "FILE", target, std::move(help));
}

Flag& Flags::inputs(std::string names, std::vector<std::string>& targets, std::string help) {
  return custom(std::move(names), "FILE,...", std::move(help), [this, &targets](const std::string& list) {
    targets = std::filesystem::exists(list) ? std::vector{list} : split_list(list);
    for (const std::string& target : targets) {
      if (target.empty() || std::ranges::count(targets, target) > 1)
        throw OptionError(fmt::format("'{}' is not a list of different files", list));
      inputs_.push_back(&target);
    }
  });
}

Flag& Flags::output(std::string names, std::string& target, std::string help, std::string_view extensions) {
  outputs_.push_back(&target);
  if (!extensions.empty()) check([&target, extensions] { require_fitting_name(target, extensions); });
  return text(std::move(names), "FILE", target, std::move(help));
}

Flag& Flags::main_output(std::string& target, std::string_view extensions) {
  target = "-";
  return output("-o,--output", target, "Where the result goes (default: standard output)", extensions);
}

void Flags::table_or_json_output(std::string& target, bool& json) {
  toggle("--json", json, "Write JSON in place of a table");
  main_output(target, "");
  check([&] {
    json = json || extension_of(target) == "json";
    require_fitting_name(target, json ? "json" : "tsv csv json");
  });
}

Flag& Flags::count(std::string names, std::size_t& target, Bounds bounds, const std::string& help) {
  return custom(std::move(names), "N", fmt::format("{} (default: {})", help, target),
                [&target, bounds](const std::string& value) { target = parse_count(value, bounds); });
}

Flag& Flags::count(std::string names, std::optional<std::size_t>& target, Bounds bounds, std::string help) {
  return custom(std::move(names), "N", std::move(help),
                [&target, bounds](const std::string& value) { target = parse_count(value, bounds); });
}

Flag& Flags::real(std::string names, double& target, double least, double most, const std::string& help) {
  return custom(
      std::move(names), "X", fmt::format("{} (default: {})", help, target),
      [&target, least, most](const std::string& value) { target = parse_real(value, least, most); });
}

Flag& Flags::word(std::string names, const std::vector<std::string>& words, std::string help,
                  std::function<void(std::size_t)> take) {
  Flag& flag =
      custom(std::move(names), "NAME", std::move(help),
             [words, take = std::move(take)](const std::string& value) { take(place_among(value, words)); });
  flag.choices = words;
  return flag;
}

std::string Flags::choice_help(const std::string& help, const std::vector<std::string>& words,
                               bool has_default) {
  return fmt::format("{}: {}{}", help, fmt::join(words, ", "),
                     has_default ? " (default: " + words.front() + ")" : "");
}

Flag& Flags::named(std::string_view names) {
  return *std::ranges::find(flags_, names, &Flag::names);
}

void Flags::check_files() const {
  if (std::ranges::count_if(inputs_, [](const std::string* path) { return *path == "-"; }) > 1) {
    throw OptionError("only one input can be standard input");
  }
  for (const auto& run : checks_) run();
  const auto with_ids = [](std::span<const std::string* const> given) {
    std::vector<std::string> paths;
    for (const std::string* path : given) {
      if (!path->empty()) paths.push_back(*path);
      if (extension_of(*path) == "npy") paths.push_back(*path + ".ids");
    }
    return paths;
  };
  std::vector<std::string> read = with_ids(inputs_);
  for (const std::string* input : inputs_) {
    if (*input == "-" || !std::filesystem::is_directory(*input)) continue;
    for (const std::string& name : detect_result_files(true)) read.push_back(*input + "/" + name);
  }
  check_outputs(with_ids(outputs_), read);
}

}  // namespace strata::app
