// strata-mpi: `embed` and `detect` across the ranks of an MPI job. Only the root parses, prints and commits,
// so bad input gives one error.
#include <thread>

#include <fmt/core.h>

#include "command_line.hpp"
#include "crew_engine.hpp"
#include "embed.hpp"
#include "process.hpp"
#include "runtime.hpp"

namespace strata::mpi {
namespace {

class Embed final : public app::Command {
 public:
  explicit Embed(const CrewEngine& engine) : engine_(engine) {}

  About declare(app::Flags& flags) override {
    settings_.declare(flags);
    return {"embed", "Give each node a point, by adjacency spectral embedding"};
  }

  void execute(const app::Run& run) override {
    settings_.options.seed = run.seed;
    const NamedGraph input = settings_.graph.read(run);
    const Spectrum spectrum = engine_.solve(input.graph, settings_.options, run.context);
    const bool in_double = settings_.options.tolerance < least_float_tolerance;
    settings_.write(spectrum, engine_.points_outputs(settings_.output, spectrum.dimension, in_double), run);
  }

 private:
  const CrewEngine& engine_;
  app::EmbedSettings settings_;
};

// A command of `strata`, with the help that fits here.
class Launched final : public app::Command {
 public:
  Launched(std::unique_ptr<Command> command, std::string arguments)
      : command_(std::move(command)), arguments_(std::move(arguments)) {}

  About declare(app::Flags& flags) override {
    About about = command_->declare(flags);
    flags.named("GRAPH").help = "A binary graph, from `strata convert`, that every host can read";
    about.example = fmt::format("mpirun -n 4 strata-mpi {} g.sgraph {}", about.name, arguments_);
    return about;
  }

  void execute(const app::Run& run) override { command_->execute(run); }

 private:
  std::unique_ptr<Command> command_;
  std::string arguments_;
};

// The ranks of a host share its processors and its memory.
Context rank_context(const World& world, const std::atomic<bool>& cancelled) {
  const int sharing = world.ranks_per_host();
  const auto processors = static_cast<int>(std::thread::hardware_concurrency());
  std::array<std::uint64_t, 2> least{
      static_cast<std::uint64_t>(std::clamp(processors / sharing, 1, available_threads())),
      available_memory() / sharing};
  world.combine(least, MPI_MIN);
  return {.threads = static_cast<int>(least[0]), .memory_budget = least[1], .cancelled = &cancelled};
}

void lead(Crew& crew, std::vector<std::string> arguments, const Context& context, app::Console& console) {
  CrewEngine engine(crew);
  const app::Program program{
      "strata-mpi",
      "Embeds a graph, or finds its communities, across the ranks of an MPI job. SLEPc's options pass "
      "through.",
      "mpirun -n 4 strata-mpi detect g.sgraph -o out",
      {[] { return std::make_unique<Launched>(app::make_detect(), "-o out"); },
       [&] { return std::make_unique<Launched>(std::make_unique<Embed>(engine), "--dim 50 -o x.npy"); }}};
  app::Run run{.context = context, .engine = &engine};
  run.read_graph = [&](const std::string& path, const GraphOptions& options, const Context& reading) {
    crew.call<&Rank::configure>(AtRoot{&reading}, reading.threads, reading.memory_budget,
                                run.temporary_folder);
    return engine.open(path, options, reading);
  };
  const auto command = parse_command_line(program, std::move(arguments), run);
  if (!command) return;
  execute(*command, run, console);
  for (const std::string& name : unused_solver_options())
    run.context.note(fmt::format("SLEPc did not use -{}", name));
}

// Ranks often fail together. The lowest speaks first, and its abort ends the others before they do.
void await_turn(const World& world, const std::atomic<bool>& cancelled) {
  using namespace std::chrono_literals;
  const auto turn = std::chrono::steady_clock::now() + 1s + 4000ms * world.rank() / world.size();
  while (!cancelled && std::chrono::steady_clock::now() < turn) std::this_thread::sleep_for(10ms);
}

int run_rank(std::vector<std::string> arguments, const std::atomic<bool>& cancelled) {
  const World world(cancelled);
  const Context context = rank_context(world, cancelled);
  app::Console console;
  Crew crew(world, context);
  bool started = false;
  try {
    start_solver(take_solver_options(arguments));
    started = true;
    world.is_root() ? lead(crew, std::move(arguments), context, console) : crew.follow();
    if (world.is_root()) crew.dismiss();
    return app::Status::done;
  } catch (const std::exception& error) {
    const app::Failure failure = app::failure_of(error);
    if (world.is_root()) {
      console.error(failure.message);
    } else if (await_turn(world, cancelled); !cancelled) {
      console.error(fmt::format("rank {}: {}", world.rank(), failure.message));
    }
    crew.abandon();
    if (!world.is_root() || !started || crew.is_in_job() || cancelled) abort_job(failure.status);
    crew.dismiss();
    return failure.status;
  }
}

}  // namespace
}  // namespace strata::mpi

// NOLINTNEXTLINE(bugprone-exception-escape): only if the error itself cannot be printed.
int main(int argc, char** argv) {
  strata::mpi::start_mpi();
  const int status = strata::mpi::run_rank({argv, argv + argc}, strata::app::handle_signals());
  strata::mpi::end_mpi();
  return status;
}
