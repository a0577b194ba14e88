// Signals only raise a flag, and every error is caught here and becomes one line and an exit status.
#include <csignal>
#include <new>

#include <unistd.h>

#include "command_line.hpp"
#include "console.hpp"
#include "strata/core/error.hpp"

namespace {

enum Status : std::uint8_t { done = 0, failed = 1, bad_usage = 2, interrupted = 130 };

std::atomic<bool> cancelled = false;

// The one way in which reading a mapped file can fail.
void on_bus_error(int /*signal*/) {
  constexpr std::string_view message =
      "strata: error: a file was cut short or became unreadable while in use\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(failed);
}

void handle_signals() {
  struct sigaction action{};  // Without SA_RESTART, so that a blocked write returns.
  action.sa_handler = [](int) { cancelled = true; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    if (signal != SIGHUP || before.sa_handler != SIG_IGN)
      sigaction(signal, &action, nullptr);  // `nohup` ignores it.
  }
  // A closed pipe and a limit on file size then fail the write, and are cleaned up after.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGBUS, on_bus_error);
}

void run_program(int argc, const char* const* argv, strata::app::Console& console) {
  strata::app::Run run;
  const auto command = parse_command_line(argc, argv, run);
  if (!command) return;
  run.context.cancelled = &cancelled;
  run.context.spill = strata::make_scratch(run.temporary_folder, run.context.memory_budget);
  if (!run.quiet) {
    run.context.on_note = [&](std::string_view text) { console.note(text); };
    run.context.on_progress = [&](std::string_view stage, std::uint64_t count, std::uint64_t total) {
      console.progress(stage, count, total);
    };
  }
  run.before_output = [&] { console.clear(); };
  command->execute(run);
  if (!run.quiet) console.finish();
}

}  // namespace

int main(int argc,
         char** argv) {  // NOLINT(bugprone-exception-escape): only if the error itself cannot be printed.
  handle_signals();
  strata::app::Console console;
  try {
    run_program(argc, argv, console);
    return done;
  } catch (const strata::OptionError& error) {
    console.error(error.what());
    return bad_usage;
  } catch (const std::bad_alloc&) {
    console.error("out of memory");
    return failed;
  } catch (const std::exception& error) {
    console.error(cancelled ? "interrupted" : error.what());
    return cancelled ? interrupted : failed;
  }
}
