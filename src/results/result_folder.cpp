#include "results/result_folder.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/stream/staging.hpp"
#include "results/json.hpp"
#include "system/disk.hpp"

namespace strata {
namespace {

namespace fs = std::filesystem;

bool is_present(const fs::path& path) {
  return fs::exists(fs::symlink_status(path));
}

// A manifest that someone has edited must not lead us out of its folder.
bool lies_inside(const fs::path& folder, const fs::path& name) {
  const fs::path parent = (folder / name).parent_path();
  return name.is_relative() && name.has_filename() && fs::weakly_canonical(parent) == parent;
}

// Removes the files, and the subfolders that this empties.
void remove_files(const fs::path& folder, const std::set<std::string>& names) {
  for (const std::string& name : names) {
    unlink((folder / name).c_str());
    if (fs::path(name).has_parent_path()) rmdir((folder / name).parent_path().c_str());
  }
}

}  // namespace

ResultFolder::ResultFolder(const std::string& path, const std::set<std::string>& names,
                           const Context& context)
    : name_(path), target_(resolved(path)), context_(context) {
  fs::path existing = target_;
  while (!fs::exists(existing)) existing = existing.parent_path();
  if (!fs::is_directory(existing))
    throw RunError(fmt::format("cannot write {}: {} is not a folder", name_, existing.string()));
  if (access(existing.c_str(), W_OK) != 0) throw_cannot_write(name_);
  refuse_foreign(names, earlier_files());
}

ResultFolder::~ResultFolder() {
  std::error_code ignored;
  if (!staging_.empty()) fs::remove_all(staging_, ignored);
}

void ResultFolder::spare(const std::string& input) const {
  for (const std::string& name : earlier_files()) {
    if (is_same_file(target_ / name, input))
      throw OptionError(
          fmt::format("{} is part of the earlier result in {}, which this one would replace", input, name_));
  }
}

void ResultFolder::add(const std::string& name, const std::function<void(Output&)>& write) {
  if (staging_.empty()) {
    const bool beside = !fs::exists(target_) || can_swap(earlier_files());
    staging_ = staging_path(beside ? target_.parent_path() : target_);
    fs::create_directories(staging_);
    if (fs::exists(target_)) fs::permissions(staging_, fs::status(target_).permissions());
  }
  const fs::path path = staging_ / name;
  fs::create_directories(path.parent_path());
  try {
    // The disk works while the next files are made.
    Output output(path.string(), context_);
    write(output);
    output.finish(Sync::begun);
    output.commit();
  } catch (const RunError& error) {  // The user knows the file by its final name.
    std::string message = error.what();
    if (const std::size_t at = message.find(staging_.string()); at != std::string::npos)
      message.replace(at, staging_.string().size(), name_);
    throw RunError(message);
  }
  files_.insert(name);
}

void ResultFolder::commit() {
  for (const std::string& name : files_) {
    sync_file((staging_ / name).string(), (fs::path(name_) / name).string());
    if (fs::is_regular_file(target_ / name))
      fs::permissions(staging_ / name, fs::status(target_ / name).permissions());
  }
  context_.check_cancelled();
  const auto earlier = earlier_files();
  refuse_foreign(files_, earlier);
  if (!fs::exists(target_)) {
    if (std::rename(staging_.c_str(), target_.c_str()) != 0) throw_cannot_write(name_);
    staging_.clear();
  } else if (staging_.parent_path() != target_ && can_swap(earlier) &&
             renameat2(AT_FDCWD, staging_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) == 0) {
    const fs::path old = std::exchange(staging_, {});
    remove_files(old, earlier);
    rmdir(old.c_str());
  } else {
    move_files_in(earlier);
  }
}

std::set<std::string> ResultFolder::earlier_files() const {
  std::set<std::string> files;
  if (!adopted_.empty()) files.insert(adopted_);
  if (!fs::is_regular_file(target_ / manifest_name)) return files;
  std::ifstream stream(target_ / manifest_name);
  Json manifest = Json::parse(stream, nullptr, false);
  if (!manifest.is_object() || manifest["program"] != "strata") return files;
  files.emplace(manifest_name);
  for (const Json& name : manifest["files"]) {
    if (name.is_string() && lies_inside(target_, name.get<std::string>()))
      files.insert(name.get<std::string>());
  }
  return files;
}

void ResultFolder::refuse_foreign(const std::set<std::string>& names,
                                  const std::set<std::string>& earlier) const {
  for (const std::string& name : names) {
    const fs::path path = target_ / name;
    const bool blocked =
        is_present(path.parent_path()) && !fs::is_directory(fs::symlink_status(path.parent_path()));
    if (blocked || fs::is_directory(path) || (is_present(path) && !earlier.contains(name))) {
      throw RunError(fmt::format(
          "{} is in the way and is not from an earlier run of strata; move it, or choose another folder",
          (fs::path(name_) / (blocked ? fs::path(name).parent_path() : fs::path(name))).string()));
    }
  }
}

// A swap makes the folder a new one, so it must hold nothing else, be nobody's working folder that we know
// of, keep its owners, and not be a mount point.
bool ResultFolder::can_swap(const std::set<std::string>& earlier) const {
  if (in_place_) return false;
  struct stat own{};
  struct stat parent{};
  if (stat(target_.c_str(), &own) != 0 || stat(target_.parent_path().c_str(), &parent) != 0) return false;
  if (own.st_dev != parent.st_dev || own.st_uid != geteuid() || own.st_gid != getegid() || earlier.empty())
    return false;
  if (access(target_.parent_path().c_str(), W_OK) != 0 ||
      (fs::current_path() / "").string().starts_with((target_ / "").string()))
    return false;
  return std::ranges::all_of(
      fs::recursive_directory_iterator(target_, fs::directory_options::skip_permission_denied),
      [&](const fs::directory_entry& entry) {
        const std::string name = entry.path().lexically_relative(target_).string();
        const auto next = earlier.lower_bound(name + "/");
        return earlier.contains(name) || (next != earlier.end() && next->starts_with(name + "/"));
      });
}

void ResultFolder::move_files_in(const std::set<std::string>& earlier) {
  std::set<std::string> stale;
  std::ranges::set_difference(earlier, files_, std::inserter(stale, stale.end()));
  std::set<std::string> claimed = files_;
  claimed.insert(stale.begin(), stale.end());
  for (const std::string& name : files_) fs::create_directories((target_ / name).parent_path());

  // After a kill, this tells a reader not to trust the folder, and tells the next run what it may replace.
  const Json interim{
      {"program", "strata"}, {"format", result_format_version}, {"complete", false}, {"files", claimed}};
  write_output((target_ / manifest_name).string(),
               [&](Output& output) { output.write(interim.dump(2) + "\n"); }, context_);
  for (const std::string& name : files_) {
    if (name != manifest_name) fs::rename(staging_ / name, target_ / name);
  }
  remove_files(target_, stale);
  fs::rename(staging_ / manifest_name, target_ / manifest_name);
}

}  // namespace strata
