#include "strata/report/report.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "cli/inputs.hpp"
#include "commands/commands.hpp"
#include "results/stored_result.hpp"

namespace strata::app {
namespace {

class Report final : public Command {
  About declare(Flags& flags) override {
    flags.text("DIR", "DIR", folder_, "A folder that `detect` has filled").required();
    flags.output("-o,--output", output_, "Where the page goes (default: DIR/report.html)", "html htm");
    flags.text("--title", "TEXT", options_.title, "The page's heading (default: the graph's name)");
    flags.custom("--max-size", "SIZE", "Leave out what matters least beyond this size (default: under 5 MB)",
                 [this](const std::string& value) {
                   options_.most_bytes = parse_size(value);
                   if (options_.most_bytes < 64 << 10) throw OptionError("a page needs 64K at least");
                 });
    return {"report", "Rebuild the HTML report of a result",
            "strata detect data/motifs.tsv -o out --quiet; strata report out --title 'Three motifs'"};
  }

  void execute(const Run& run) override {
    const StoredResult result = read_detect_result(folder_, Members::sketched, run.context);
    if (output_.empty()) {
      output_ = std::filesystem::path(folder_) / report_name;
      if (std::ranges::count(result.files, report_name) == 0)
        throw RunError(fmt::format("{} is not among the files of this result; give -o FILE", output_));
    }
    const ReportedRun reported{result.hierarchy, result.nodes, result.stability, result.facts,
                               &result.sketch};
    write_results({text_output(output_, report_html(reported, options_, run.context))}, run);
  }

  std::string folder_;
  std::string output_;
  ReportOptions options_;
};

}  // namespace

std::unique_ptr<Command> make_report() {
  return std::make_unique<Report>();
}

}  // namespace strata::app
