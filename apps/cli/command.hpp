// What a subcommand is: flags that fill its settings, and a job. Only `command_line.cpp` knows the parser.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/run.hpp"
#include "io/stream/file_names.hpp"

namespace strata::app {

struct Flag {
  std::string names;       ///< `-o,--output`, or a positional's `GRAPH`.
  std::string value_name;  ///< Empty for a switch.
  std::string help;
  std::function<void(const std::string&)> take;  ///< Throws `OptionError` on a bad value.
  std::string group;
  bool is_required = false;
  std::vector<std::string> needed{};
  std::vector<std::string> excluded{};
  std::vector<std::string> choices{};  ///< For completion.

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }

  Flag& required();
  /// For a flag that has no effect without another, or none beside it.
  Flag& needs(std::string other);
  Flag& excludes(std::vector<std::string> others);
  /// For a flag whose being given matters, even with its default value.
  Flag& also_sets(bool& given);
};

/// Of a flag that is a whole number.
struct Bounds {
  constexpr Bounds(std::uint64_t low, std::uint64_t high = 1'000'000'000) : least(low), most(high) {}

  std::uint64_t least;
  std::uint64_t most;
};

// Past these, the work grows beyond any use.
inline constexpr Bounds dimension_bounds{1, 1000};
inline constexpr Bounds cluster_bounds{1, 10'000};
inline constexpr Bounds search_bounds{2, 1500};  ///< The largest k, where every smaller one is tried too.
inline constexpr Bounds rerun_bounds{1, 10'000};

/// Decimal only, so `010` is ten, and `-1` and `nan` are errors.
std::uint64_t parse_count(const std::string& text, Bounds bounds);
double parse_real(const std::string& text, double least, double most);
/// Bytes, with an optional K, M, G or T.
std::uint64_t parse_size(const std::string& text);
std::vector<std::string> split_list(const std::string& text);

class Flags {
 public:
  /// The heading in the help for the flags that follow.
  void group(std::string heading) { group_ = std::move(heading); }

  Flag& custom(std::string names, std::string value_name, std::string help,
               std::function<void(const std::string&)> take);
  Flag& toggle(std::string names, bool& target, std::string help);
  Flag& text(std::string names, std::string value_name, std::string& target, std::string help);
  /// A file to read; `-` is standard input, which only one of them may take.
  Flag& input(std::string names, std::string& target, std::string help);
  /// Several, parted by commas.
  Flag& inputs(std::string names, std::vector<std::string>& targets, std::string help);
  /// A file to write, which is checked before the work starts. It may have these `extensions`, or one that
  /// promises nothing. Without any, a `check` must look at its name.
  Flag& output(std::string names, std::string& target, std::string help,
               std::string_view extensions = table_extensions);
  /// `-o`, with standard output as its default.
  Flag& main_output(std::string& target, std::string_view extensions = table_extensions);
  /// `-o` and `--json`, which a name that ends in `.json` implies.
  void table_or_json_output(std::string& target, bool& json);

  /// Runs once every flag has its value, and before the work starts.
  void check(std::function<void()> run) { checks_.push_back(std::move(run)); }

  /// The help shows the value that `target` holds now as the default.
  Flag& count(std::string names, std::size_t& target, Bounds bounds, const std::string& help);
  Flag& count(std::string names, std::optional<std::size_t>& target, Bounds bounds, std::string help);
  Flag& real(std::string names, double& target, double least, double most, const std::string& help);

  /// One of some words, whose place among them goes to `take`. The help is as it is given.
  Flag& word(std::string names, const std::vector<std::string>& words, std::string help,
             std::function<void(std::size_t)> take);

  /// The help lists the choices, and calls the first the default if `target` holds it now.
  template <class T>
  Flag& choice(std::string names, T& target, std::vector<std::pair<std::string, T>> choices,
               const std::string& help) {
    std::vector<std::string> words(choices.size());
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = choices[i].first;
    const bool has_default = !choices.empty() && target == choices.front().second;
    return word(std::move(names), words, choice_help(help, words, has_default),
                [&target, choices](std::size_t i) { target = choices[i].second; });
  }

  /// The command reads a graph or labels, which may be in a file whose nodes have several names.
  bool reads_nodes = false;

  [[nodiscard]] const std::vector<Flag>& all() const { return flags_; }
  /// It must be there.
  Flag& named(std::string_view names);

  /// Throws if the files that were named cannot work.
  void check_files() const;

 private:
  static std::string choice_help(const std::string& help, const std::vector<std::string>& words,
                                 bool has_default);

  std::vector<Flag> flags_;
  std::vector<const std::string*> inputs_;
  std::vector<const std::string*> outputs_;
  std::vector<std::function<void()>> checks_;
  std::string group_ = "Options";
};

class Command {
 public:
  struct About {
    std::string name;
    std::string summary;
    std::string example;
  };

  Command() = default;
  virtual ~Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;

  virtual About declare(Flags& flags) = 0;
  virtual void execute(const Run& run) = 0;
};

}  // namespace strata::app
