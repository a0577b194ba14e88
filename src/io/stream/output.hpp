// Results that appear whole or not at all.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "strata/core/context.hpp"
#include "strata/core/error.hpp"

namespace strata {

/// The reader of a pipe has gone, as `head` does.
struct ClosedPipe : Error {
  ClosedPipe() : Error("the pipe was closed") {}
};

enum class Sync : std::uint8_t { done, begun };

/// A file that is written beside its place and renamed into it by `commit`; without that, it is removed.
/// Standard output (`-`), pipes and devices are written in place. The name picks the encoder.
/// Every failure throws `RunError`.
class Output {
 public:
  Output(const std::string& path, const Context& context);
  /// Gathers the bytes in `text`, as a file of this name would hold them.
  Output(std::string* text, const Context& context, std::string_view name = "");
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  /// Throws now if a plain file of this size would not fit on its disk.
  void require_space(double bytes) const;

  void write(std::string_view bytes);

  /// The file that is being written aside, for `write_part`. Empty if it is encoded or written in place.
  [[nodiscard]] std::string shared_file() const;

  /// Gets every byte to the disk. With `Sync::begun` they are only on their way, and `sync_file` must follow.
  void finish(Sync sync = Sync::done);

  /// After `finish`.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether the path is standard output, a pipe or a device, which cannot be replaced.
bool is_written_in_place(const std::string& path);

/// Waits until a file is on the disk. `name` is for messages.
void sync_file(const std::string& path, std::string_view name);

/// Puts bytes at their place in an output's `shared_file`, from any process, and gets them to the disk.
/// `name` is for messages.
void write_part(const std::string& file, std::uint64_t offset, std::string_view bytes, std::string_view name);

struct OutputJob {
  std::string path;  ///< Empty for a result that was not asked for.
  std::function<void(Output&)> write;
};

/// Writes all the results before it commits any. A closed pipe ends its own result quietly.
void write_outputs(std::span<const OutputJob> jobs, const Context& context);

/// The same for one result.
void write_output(const std::string& path, const std::function<void(Output&)>& write, const Context& context);

/// Whether writing `output` would harm the file that `input` is read from, under whatever name.
bool is_same_file(const std::string& output, const std::string& input);

/// Throws now if one of the paths plainly cannot be written later, is among the `inputs`, or is there twice.
void check_outputs(std::span<const std::string> paths, std::span<const std::string> inputs);

}  // namespace strata
