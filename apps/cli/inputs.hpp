// The flags and the reading that commands share.
#pragma once

#include "cli/command.hpp"
#include "io/stream/output.hpp"
#include "strata/cluster/cluster_points.hpp"
#include "strata/io/graph_file.hpp"
#include "strata/io/labels.hpp"

namespace strata::app {

/// `tab`, `space`, `comma`, `semicolon`, or one mark of punctuation.
char parse_delimiter(const std::string& text);

/// `-o`, whose name gives the format, unless one was `chosen`.
void declare_graph_output(Flags& flags, std::string& path,
                          const std::optional<GraphFormat>* chosen = nullptr);

/// `--delimiter`, `--header` and `--no-header`, for a command's main input.
void declare_text_flags(Flags& flags, TextOptions& options);

void declare_cluster_method(Flags& flags, ClusterMethod& method);

struct GraphInput {
  std::string path;
  GraphOptions options;
  std::string columns_flag = "--columns";  ///< Another, for a command that has its own use for that one.

  /// As the command's main input.
  void declare(Flags& flags);
  /// As `--graph`, which may be left out.
  void declare_optional(Flags& flags, std::string help);

  /// Only `--directed`, `--weighted` and the like.
  void declare_reading(Flags& flags, const std::function<void(Flag&)>& adjust);
  /// Of those, only the ones that find the ends in a table.
  void declare_columns(Flags& flags, const std::function<void(Flag&)>& adjust);

  [[nodiscard]] NamedGraph read(const Run& run) const;

  /// Whether the flags or the file say that the graph has two sides; nothing if neither does.
  [[nodiscard]] std::optional<bool> has_two_sides(const NamedGraph& input) const {
    return options.bipartite || !input.two_kinds ? options.bipartite : true;
  }
};

/// Every level of a file of labels, over the graph's nodes.
LabelTable labels_on(const NamedGraph& graph, const std::string& path, const Run& run,
                     const TextOptions& options = {});

struct LabelsInput {
  std::string path{};
  std::optional<std::size_t> level{};
  bool keep_missing = false;  ///< As in `TextOptions`.

  Flag& declare(Flags& flags);

  /// The labels over the graph's nodes. Without `--level` that is the first level that has all the `wanted`
  /// clusters.
  [[nodiscard]] Labelling read(const NamedGraph& graph, const NodeNames& wanted, const Run& run) const;
};

/// In the format that the name asks for.
void write_subgraph(const std::string& path, const NamedGraph& input, const Partition& clusters,
                    Label cluster, const Run& run);

void write_results(const std::vector<OutputJob>& jobs, const Run& run);

/// A job that writes `text`.
OutputJob text_output(std::string path, std::string text);

}  // namespace strata::app
