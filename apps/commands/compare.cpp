#include "compare/compare.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/figure_output.hpp"
#include "cli/flag_names.hpp"
#include "commands/commands.hpp"
#include "core/time_left.hpp"
#include "draw/scoreboard.hpp"
#include "io/tables/features.hpp"
#include "io/tables/label_writers.hpp"
#include "io/tables/numeric_tables.hpp"
#include "io/text/tsv.hpp"

namespace strata::app {
namespace {

constexpr double mebibyte = 1 << 20;

double rounded(double value, double steps) {
  return std::round(value * steps) / steps;
}

void add_cells(Tsv& table, const MethodResult& result) {
  if (result.seconds) {
    table.cell(rounded(*result.seconds, 1000))
        .cell(rounded(static_cast<double>(result.peak_memory) / mebibyte, 10));
  } else {
    table.cell("NA").cell("NA");
  }
  table.cell(result.clusters.count)
      .cell(result.depth)
      .cell(result.modularity)
      .cell(result.description_length);
  if (const auto& score = result.with_truth) table.cell(score->nmi).cell(score->ami).cell(score->ari);
  if (const auto& null = result.significance) {
    table.cell(null->rewirings).cell(null->modularity).cell(null->p_value);
  } else {
    table.cell(0).cell("NA").cell("NA");
  }
}

// Writes each row as soon as it is known. A file is replaced by the whole table so far, so it is never cut
// off.
class GrowingTable {
 public:
  GrowingTable(std::string path, bool with_truth, const Run& run) : path_(std::move(path)), run_(run) {
    if (with_truth) headings_.insert(headings_.end(), {"nmi", "ami", "ari"});
    headings_.insert(headings_.end(), {"rewirings", "rewired_modularity", "p_value"});
    table_.cell("method").cells(headings_).row("skipped");
    // A pipe is opened once, because its reader would take the first close for the end.
    if (is_written_in_place(path_)) stream_.emplace(path_, unstoppable());
  }

  void add(const MethodOutcome& outcome) {
    table_.cell(outcome.method);
    outcome.result ? add_cells(table_, *outcome.result)
                   : void(table_.cells(std::vector<std::string_view>(headings_.size(), "NA")));
    table_.row(outcome.result ? "NA" : with_flag_names(outcome.skipped));
    run_.before_output();
    if (stream_) {
      stream_->write(std::exchange(table_, {}).text());
    } else {
      write_output(path_, [&](Output& output) { output.write(table_.text()); }, unstoppable());
    }
  }

  void finish() {
    if (stream_) stream_->finish();
  }

 private:
  // A row that is known is written, even after an interrupt.
  const Context& unstoppable() {
    context_.cancelled = nullptr;
    return context_;
  }

  std::string path_;
  const Run& run_;
  Context context_ = run_.context;
  std::vector<std::string_view> headings_{"seconds", "peak_mib",   "communities",
                                          "depth",   "modularity", "description_length"};
  Tsv table_;
  std::optional<Output> stream_;
};

// A row for each column of each file, named by the file, and by the column too if it has several.
std::vector<GivenLabels> given_labels(std::span<const std::string> paths, const NamedGraph& input,
                                      const Run& run) {
  std::vector<GivenLabels> given;
  const std::vector<std::string> methods = method_names();
  for (const std::string& path : paths) {
    LabelTable table = labels_on(input, path, run);
    for (Labelling& level : table.levels) {
      std::string name = table.levels.size() > 1 ? path + ":" + level.title : path;
      if (std::ranges::count(methods, name) > 0) name.insert(0, "./");
      given.push_back({std::move(name), std::move(level.clusters)});
    }
  }
  return given;
}

// A column for each method that has a result. Clusters count from 1.
LabelTable labels_of(const MethodComparison& comparison, const NodeNames& nodes) {
  LabelTable table{{}, nodes, {}};
  for (const auto& [method, result, skipped] : comparison.outcomes) {
    if (!result) continue;
    Labelling& level = table.levels.emplace_back(Labelling{method, result->clusters, {}});
    for (Label label = 1; label <= level.clusters.count; ++label)
      level.names.push_back(std::to_string(label));
  }
  return table;
}

draw::Figure figure_of(const MethodComparison& comparison) {
  draw::Measure truth{"AMI with truth", 2};
  draw::Measure modularity{"Modularity", 2};
  draw::Measure saved{"Nats saved"};
  draw::Measure communities{.title = "Communities", .logarithmic = true};
  draw::Measure seconds{.title = "Seconds", .decimals = 3, .logarithmic = true};
  draw::Measure memory{"Peak MiB"};
  std::vector<std::string> names;
  std::vector<std::string> skipped;
  for (const auto& [method, result, reason] : comparison.outcomes) {
    (result ? names : skipped).push_back(method);
    if (!result) continue;
    if (result->with_truth) truth.values.push_back(result->with_truth->ami);
    modularity.values.push_back(result->modularity);
    modularity.marks.push_back(result->significance ? std::optional(result->significance->modularity)
                                                    : std::nullopt);
    saved.values.push_back(comparison.undivided_length - result->description_length);
    communities.values.push_back(result->clusters.count);
    constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
    seconds.values.push_back(result->seconds.value_or(unknown));
    memory.values.push_back(result->seconds ? static_cast<double>(result->peak_memory) / mebibyte : unknown);
  }
  std::vector measures{truth, modularity, saved, communities, seconds, memory};
  std::erase_if(measures, [](const draw::Measure& measure) { return measure.values.empty(); });
  draw::Figure figure = draw::scoreboard(names, comparison.agreement, "AMI with each other", measures);
  if (!names.empty()) {
    figure.add_caption(
        "A tick marks the modularity that the method finds in rewired graphs. Nats are saved against the "
        "description length of one cluster. Communities and seconds are on logarithmic scales.");
  }
  if (!skipped.empty()) figure.add_caption(fmt::format("Skipped: {}.", fmt::join(skipped, ", ")));
  return figure;
}

class Compare final : public Command {
  About declare(Flags& flags) override {
    flags.input("--truth", truth_.path, "True labels: each method's NMI, AMI and ARI");
    flags.count("--level", truth_.level, 1, "The level of --truth (default: 1)").needs("--truth");
    flags
        .custom("--methods", "NAME,...", fmt::format("Only these, of: {}", fmt::join(options_.methods, ", ")),
                [this](const std::string& value) {
                  options_.methods = split_list(value);
                  check_method_names(options_.methods);
                })
        .choices = options_.methods;
    flags.inputs("--labels", given_,
                 "Other tools' labels, as further rows: one for each column of each file");
    flags.custom(
        "--time-limit", "X",
        "The seconds for each method and its reruns (default: they share 50, and more above 10,000 edges)",
        [this](const std::string& value) { options_.time_limit = parse_real(value, 0.001, 1e9); });
    flags.count("--rewirings", options_.rewirings, {0, rerun_bounds.most},
                "The most reruns on rewired graphs, for the p-value");
    flags.input("--features", features_, "The nodes' content, without which ppsb-dc is skipped");
    flags.group("Writing");
    flags.main_output(output_);
    flags.output("--agreement", agreement_, "The matrix of the methods' AMI with each other");
    flags.output("--memberships", memberships_, "Each node's cluster by each method");
    figure_.declare_optional(flags, "--figure", "The table and the matrix as a .svg, .png or .pdf file");
    graph_.declare(flags);
    return {
        "compare", "Run the methods side by side: their cost, their scores, and how far they agree",
        "strata compare data/karate.txt --truth data/karate.truth.tsv --methods detect,greedy,sbm --figure "
        "methods.svg"};
  }

  void execute(const Run& run) override {
    figure_.check();
    if (!features_.empty() && std::ranges::count(options_.methods, "ppsb-dc") == 0)
      throw OptionError("--features has no effect without the method ppsb-dc");
    const NamedGraph input = graph_.read(run);
    options_.seed = run.seed;
    if (!truth_.path.empty()) options_.truth = truth_.read(input, {}, run).clusters;
    if (!features_.empty())
      options_.features = read_features(features_, run.context).on_nodes(input.names, run.context);
    options_.given = given_labels(given_, input, run);
    run.context.note(fmt::format(
        "{} up to {}; see --time-limit and --methods",
        options_.time_limit ? "each method has" : "the methods share",
        duration_text(options_.time_limit.value_or(shared_seconds(input.graph, options_.methods.size())))));
    GrowingTable table(output_, options_.truth.has_value(), run);
    options_.on_outcome = [&](const MethodOutcome& outcome) {
      try {
        table.add(outcome);
      } catch (const ClosedPipe&) {
        // Without a reader, only the other outputs are worth going on for.
        if (agreement_.empty() && memberships_.empty() && !figure_.is_wanted()) throw;
      }
    };
    MethodComparison comparison;
    try {
      comparison = compare_methods(input.graph, options_, run.context);
    } catch (const ClosedPipe&) {
      return;
    }
    table.finish();

    NodeNames methods;
    for (const MethodOutcome& outcome : comparison.outcomes) {
      if (outcome.result) methods.push_back(outcome.method);
    }
    figure_.write(
        figure_.is_wanted() ? figure_of(comparison) : draw::Figure(),
        {{agreement_, [&](Output& output) { write_matrix(output, methods, comparison.agreement, "method"); }},
         {memberships_,
          [&](Output& output) {
            write_label_table(output, labels_of(comparison, input.names), run.context);
          }}},
        run);
  }

  GraphInput graph_;
  LabelsInput truth_;
  CompareOptions options_;
  std::vector<std::string> given_;
  std::string features_;
  std::string output_;
  std::string agreement_;
  std::string memberships_;
  FigureOutput figure_;
};

}  // namespace

std::unique_ptr<Command> make_compare() {
  return std::make_unique<Compare>();
}

}  // namespace strata::app
