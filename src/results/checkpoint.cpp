#include "results/checkpoint.hpp"

#include <mutex>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "hierarchy/resumable.hpp"
#include "io/stream/staging.hpp"
#include "results/json.hpp"
#include "results/step_file.hpp"
#include "split/split_graph.hpp"
#include "system/descriptor.hpp"
#include "system/disk.hpp"

namespace strata {
namespace {

namespace fs = std::filesystem;
using Depths = std::map<std::string, std::size_t>;  // By cluster, `top` among them.

constexpr std::size_t unlimited = 1'000'000'000;

// Nothing while another process has it. A holder may remove the file, so the lock counts only on the file
// that is still there. On a file system without locks, runs must take turns by themselves.
std::optional<Descriptor> try_lock(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (!file.is_open()) throw_cannot_write(path.string());
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  struct stat opened{};
  struct stat named{};
  if (fstat(file.get(), &opened) != 0 || stat(path.c_str(), &named) != 0 || opened.st_ino != named.st_ino)
    return std::nullopt;
  return file;
}

std::string depth_text(std::size_t depth) {
  return depth == unlimited ? "not given" : std::to_string(depth);
}

}  // namespace

struct Checkpoint::State {
  State(fs::path where, RunIdentity run, std::string cluster, std::size_t depth, const Context& given)
      : folder(std::move(where)),
        identity(std::move(run)),
        root(std::move(cluster)),
        depths{{root, depth}},
        context(given) {}

  fs::path folder;
  RunIdentity identity;
  std::string root;  // The cluster that this run digs into.
  Depths depths;
  const Context& context;

  int method = method_version;  // That of the earliest steps.
  std::map<std::string, std::string> frames{};
  std::vector<fs::path> made_folders{};  // The innermost first.
  Descriptor file{};
  Descriptor folder_lock{};
  bool holds_work = false;
  std::string pending{};  // Frames that are not in the file yet.
  mutable std::mutex mutex{};

  [[nodiscard]] fs::path path() const {
    return folder / (root == "top" ? "checkpoint.bin" : fmt::format("checkpoint-{}.bin", root));
  }

  [[nodiscard]] Json heading() const {
    return {{"graph", identity.graph}, {"options", identity.options}, {"depths", depths}, {"method", method}};
  }

  // Under the first method, the least size was 20 unless given, and the default recipe took a dimension and a
  // clustering method. A command that began a run then must still go on with it.
  void adopt_first_defaults(const Json& stored) {
    const auto adopt = [&](const std::string& key, std::string_view now, const std::string& before) {
      const auto given = identity.options.find(key);
      if (given != identity.options.end() && given->second == now &&
          stored.at("options").value(key, "") == before)
        given->second = before;
    };
    adopt(step_key("min_size"), "not given", "20");
    adopt(step_key("preset"), "spectral", "default");
  }

  // Returns the stored depths.
  [[nodiscard]] Depths check(const Json& stored, bool same_depth) const {
    const auto refuse = [&](std::string_view cause) {
      throw InputError(fmt::format("cannot go on from the run in {}: {}", folder.string(), cause));
    };
    const auto compare = [&](std::string_view key, std::string_view before, std::string_view now) {
      if (before != now) refuse(fmt::format("{} was {}, and is now {}", key, before, now));
    };
    if (stored.at("graph") != identity.graph) refuse("it was made from another graph");
    for (const auto& [key, value] : identity.options)
      compare(key, stored.at("options").value(key, value), value);
    auto before = stored.at("depths").get<Depths>();
    if (same_depth) compare(step_key("depth"), depth_text(before[root]), depth_text(depths.at(root)));
    return before;
  }

  // Says whether it held anything new.
  bool take(StepFile& stored, bool same_depth) {
    const Depths before = depths;
    if (stored.heading && stored.heading->value("method", method) < method) {
      method = stored.heading->at("method");
      adopt_first_defaults(*stored.heading);
      context.note(
          "the finished steps are those of an earlier method; they are kept, and the rest use today's");
    }
    for (const auto& [cluster, depth] : check(stored.heading.value_or(Json()), same_depth))
      depths[cluster] = std::max(depths[cluster], depth);
    frames.merge(stored.frames);
    return depths != before;
  }

  bool take_result(bool same_depth) {
    StepFile stored = read_step_file(folder / steps_name);
    if (!stored.heading && root != "top")
      throw InputError(fmt::format("{} holds no earlier result to dig into", folder.string()));
    if (!stored.whole) throw InputError(fmt::format("{} is corrupt", (folder / steps_name).string()));
    return stored.heading && take(stored, same_depth);
  }

  void append(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
      if (count < 0 && errno != EINTR) throw_cannot_write(path().string());
      bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
  }

  void write_all(const std::function<void(std::string_view)>& write) const {
    std::string bytes = step_file_start(heading());
    for (const auto& [name, frame] : frames) {
      bytes += frame;
      if (bytes.size() > 1 << 20) write(std::exchange(bytes, {}));
    }
    write(bytes);
  }

  // In today's format. The old file stays until the new one is whole, and locked.
  void rewrite_file() {
    const fs::path fresh = folder / fmt::format(".strata-partial-{}", path().filename().string());
    auto locked = try_lock(fresh);
    if (!locked || ftruncate(locked->get(), 0) != 0) throw_cannot_write(fresh.string());
    const Descriptor old = std::exchange(file, *std::move(locked));
    write_all([this](std::string_view bytes) { append(bytes); });
    fs::rename(fresh, path());
  }

  void open_file(Start start) {
    for (fs::path missing = resolved(folder); !exists(missing); missing = missing.parent_path())
      made_folders.push_back(missing);
    create_directories(resolved(folder));
    auto locked = try_lock(path());
    if (!locked) throw RunError(fmt::format("another run is writing {}", path().string()));
    StepFile stored = read_step_file(path());
    holds_work = !stored.frames.empty();
    file = *std::move(locked);

    if (root != "top") take_result(false);
    if (start == Start::resume && stored.heading) {
      take(stored, true);
    } else {
      if (start == Start::resume && root == "top") take_result(true);
      if (holds_work)
        context.note("starting afresh; Start::resume would have gone on from the unfinished run");
      holds_work = false;
      stored.sound_bytes = 0;
    }
    if (start == Start::resume) {
      context.note(frames.empty() ? "there is no finished step to resume from"
                                  : fmt::format("resuming after {} finished steps", frames.size()));
    }
    if (stored.migrated && stored.sound_bytes > 0) {
      rewrite_file();
      return;
    }
    if (ftruncate(file.get(), static_cast<off_t>(stored.sound_bytes)) != 0)
      throw_cannot_write(path().string());
    if (stored.sound_bytes == 0) append(step_file_start(heading()));
  }

  ~State() {
    if (folder_lock.is_open()) unlink((folder / ".lock").c_str());
    if (!file.is_open() || holds_work) return;
    unlink(path().c_str());
    for (const fs::path& made : made_folders) rmdir(made.c_str());
  }
};

Checkpoint::Checkpoint(const std::string& folder, RunIdentity identity, std::optional<std::size_t> depth,
                       const std::string& only, Start start, const Context& context)
    : state_(std::make_unique<State>(folder, std::move(identity), only.empty() ? "top" : only,
                                     depth.value_or(unlimited), context)) {
  state_->open_file(start);
}

Checkpoint::~Checkpoint() = default;

bool Checkpoint::empty() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->frames.empty();
}

std::optional<Step> Checkpoint::find(const std::string& name) const {
  const std::scoped_lock lock(state_->mutex);
  const auto found = state_->frames.find(name);
  return found == state_->frames.end() ? std::nullopt : std::optional(step_of(found->second));
}

void Checkpoint::add(const std::string& name, const Step& step) {
  std::string frame = frame_of(name, step);
  const std::scoped_lock lock(state_->mutex);
  // A step of a few nodes takes less time to find again than to write by itself.
  constexpr std::size_t least_alone = 256;
  constexpr std::size_t most_pending = 16 << 10;
  state_->pending += frame;
  if (frame.size() >= least_alone || state_->pending.size() >= most_pending || !state_->holds_work)
    state_->append(std::exchange(state_->pending, {}));
  state_->holds_work = true;
  state_->frames[name] = std::move(frame);
}

std::string Checkpoint::file_name() const {
  return state_->path().filename().string();
}

void Checkpoint::adjust(DetectOptions& options) const {
  if (state_->method < method_version) options.min_size = options.min_size.value_or(least_embedded_size);
  for (const auto& [cluster, depth] : state_->depths) {
    (cluster == "top" ? options.depth : options.deeper[cluster]) =
        depth == unlimited ? std::nullopt : std::optional(depth);
  }
}

bool Checkpoint::join_other_runs() {
  using namespace std::chrono_literals;
  for (; !state_->folder_lock.is_open(); state_->context.check_cancelled()) {
    state_->folder_lock = try_lock(state_->folder / ".lock").value_or(Descriptor());
    if (!state_->folder_lock.is_open()) std::this_thread::sleep_for(50ms);
  }
  return state_->take_result(false);
}

void Checkpoint::write_steps(Output& output) const {
  state_->write_all([&](std::string_view bytes) { output.write(bytes); });
}

}  // namespace strata
