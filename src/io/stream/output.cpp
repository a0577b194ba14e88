#include "io/stream/output.hpp"

#include <deque>
#include <set>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include "io/stream/encoder.hpp"
#include "io/stream/file_names.hpp"
#include "io/stream/staging.hpp"
#include "io/stream/waiting.hpp"
#include "system/descriptor.hpp"
#include "system/disk.hpp"

namespace strata {
namespace {

namespace fs = std::filesystem;

void check_writable(const std::string& path) {
  const fs::path target = resolved(path);
  if (fs::is_directory(target) || path.ends_with('/'))
    throw RunError(fmt::format("cannot write {}: it is a folder", path));
  if (access(target.parent_path().c_str(), W_OK) != 0 ||
      (access(target.c_str(), W_OK) != 0 && errno != ENOENT))
    throw_cannot_write(path);
}

}  // namespace

// A name for an open descriptor may lead to a plain file, but that file belongs to whoever opened it.
bool is_written_in_place(const std::string& path) {
  if (path == "-" || path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
      path.starts_with("/proc/"))
    return true;
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

struct Output::State {
  std::string name;
  const Context& context;
  std::unique_ptr<Encoder> encoder;
  Descriptor file{};
  fs::path target{};
  fs::path staging{};  // Empty when writing in place, and once committed.
  std::string* text = nullptr;

  [[nodiscard]] bool is_plain_file() const {
    return !staging.empty() && compression_of(name).empty() && extension_of(name) != "csv";
  }

  void send(std::string_view bytes) const {
    if (text != nullptr) text->append(std::exchange(bytes, {}));
    while (!bytes.empty()) {
      context.check_cancelled();
      const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
      if (count >= 0) {
        bytes.remove_prefix(count);
      } else if (errno == EPIPE) {
        throw ClosedPipe();
      } else if (errno == EINTR || errno == EAGAIN) {
        wait_until_ready(file.get(), POLLOUT, context);
      } else {
        throw_cannot_write(name);
      }
    }
  }

  void encode(std::string_view bytes, bool last) const {
    encoder->encode(bytes, last, [this](std::string_view encoded) { send(encoded); });
  }
};

Output::Output(const std::string& path, const Context& context)
    : state_(std::make_unique<State>(
          State{path == "-" ? "standard output" : path, context, make_encoder(path, context)})) {
  State& state = *state_;
  if (is_written_in_place(path)) {
    state.file =
        Descriptor(path == "-" ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  } else {
    check_writable(path);
    state.target = resolved(path);
    state.staging = staging_path(state.target.parent_path());
    state.file = Descriptor(open(state.staging.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    // A private file stays private.
    if (struct stat old{}; state.file.is_open() && stat(state.target.c_str(), &old) == 0)
      fchmod(state.file.get(), old.st_mode & 0777);
  }
  if (!state.file.is_open()) throw_cannot_write(state.name);
}

Output::Output(std::string* text, const Context& context, std::string_view name)
    : state_(std::make_unique<State>(
          State{.context = context, .encoder = make_encoder(name, context), .text = text})) {}

Output::~Output() {
  if (!state_->staging.empty()) unlink(state_->staging.c_str());
}

void Output::require_space(double bytes) const {
  if (state_->is_plain_file()) require_free_space(state_->target.parent_path(), bytes, state_->name);
}

std::string Output::shared_file() const {
  return state_->is_plain_file() ? state_->staging.string() : "";
}

void Output::write(std::string_view bytes) {
  constexpr std::size_t piece = 4 << 20;  // Between checks for an interrupt.
  for (std::size_t at = 0; at < bytes.size(); at += piece) state_->encode(bytes.substr(at, piece), false);
}

void Output::finish(Sync sync) {
  state_->encode({}, true);
  if (state_->text != nullptr) return;
  if (sync == Sync::begun) sync_file_range(state_->file.get(), 0, 0, SYNC_FILE_RANGE_WRITE);
  if ((!state_->staging.empty() && sync == Sync::done && fsync(state_->file.get()) != 0) ||
      !state_->file.close())
    throw_cannot_write(state_->name);
}

void Output::commit() {
  if (state_->staging.empty()) return;
  if (std::rename(state_->staging.c_str(), state_->target.c_str()) != 0) throw_cannot_write(state_->name);
  state_->staging.clear();
}

void sync_file(const std::string& path, std::string_view name) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open() || fsync(file.get()) != 0) throw_cannot_write(name);
}

void write_part(const std::string& file, std::uint64_t offset, std::string_view bytes,
                std::string_view name) {
  Descriptor part(open(file.c_str(), O_WRONLY | O_CLOEXEC));
  if (!part.is_open()) throw_cannot_write(name);
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        pwrite(part.get(), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0) throw_cannot_write(name);
    done += count;
  }
  if (fsync(part.get()) != 0 || !part.close()) throw_cannot_write(name);
}

void write_outputs(std::span<const OutputJob> jobs, const Context& context) {
  std::deque<Output> outputs;
  for (const OutputJob& job : jobs) {
    if (job.path.empty()) continue;
    Output& output = outputs.emplace_back(job.path, context);
    try {
      job.write(output);
      output.finish();
    } catch (const ClosedPipe&) {
      outputs.pop_back();
    }
  }
  context.check_cancelled();
  for (Output& output : outputs) output.commit();
}

void write_output(const std::string& path, const std::function<void(Output&)>& write,
                  const Context& context) {
  if (path.empty()) throw OptionError("the path of an output is empty");
  const OutputJob job{path, write};
  write_outputs(std::span(&job, 1), context);
}

bool is_same_file(const std::string& output, const std::string& input) {
  const std::string file = input == "-" ? "/dev/stdin" : holding_file(split_column(input).file).value_or("");
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && fs::equivalent(output, file, ignored);
}

void check_outputs(std::span<const std::string> paths, std::span<const std::string> inputs) {
  std::set<fs::path> targets;
  for (const std::string& path : paths) {
    if (path.empty() || path == "/dev/null") continue;
    const bool in_place = is_written_in_place(path);
    if (!targets.insert(in_place ? fs::path(path) : resolved(path)).second) {
      throw OptionError(
          fmt::format("two results cannot both go to {}", path == "-" ? "standard output" : path));
    }
    for (const std::string& input : inputs) {
      if (is_same_file(path == "-" ? "/dev/stdout" : path, input))
        throw OptionError(
            fmt::format("{} is an input too, and the result would replace it", path == "-" ? input : path));
    }
    if (!in_place) check_writable(path);
  }
}

}  // namespace strata
