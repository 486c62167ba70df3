#include "platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <string>

#include "platform/draft.hpp"
#include "platform/last_error.hpp"
#include "platform/paths.hpp"

namespace periapse::platform {
namespace {

namespace fs = std::filesystem;

constexpr mode_t usual_mode = 0666;  // less the process's umask

fs::path folder_of(const fs::path& path) { return path.parent_path() / "."; }

std::error_code write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written >= 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    if (written < 0 && errno != EINTR) return last_error();
  }
  return {};
}

/// The next content of a file, which takes its place once it is whole. Where the system allows, a
/// draft has no name while it is written, so that a process that dies leaves nothing behind.
class Draft {
 public:
  explicit Draft(fs::path target) : target_(std::move(target)) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (file_ >= 0) close(file_);
    if (!name_.empty()) unlink(name_.c_str());
  }

  std::error_code create() {
#ifdef O_TMPFILE
    if (access(open_files, X_OK) == 0)
      file_ = open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, usual_mode);
    if (file_ >= 0) return {};
#endif
    return take_hidden_name([&](const fs::path& name) {
      file_ = open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, usual_mode);
      return file_ >= 0;
    });
  }

  std::error_code fill(std::string_view bytes) {
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(file_, old.st_mode & 07777U);
    if (const std::error_code error = write_all(file_, bytes)) return error;
    return error_unless(fsync(file_) == 0);
  }

  std::error_code publish() {
    if (name_.empty()) {
      if (link_as(target_)) return {};
      // A link cannot replace a file, so that takes a name of its own for an instant.
      if (const auto error = take_hidden_name([&](const fs::path& name) { return link_as(name); }))
        return error;
    }
    if (rename(name_.c_str(), target_.c_str()) != 0) return last_error();
    name_.clear();
    return {};
  }

 private:
  static constexpr const char* open_files = "/proc/self/fd/";

  [[nodiscard]] bool link_as(const fs::path& name) const {
    const std::string self = open_files + std::to_string(file_);
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  }

  /// Offers names beside the target to `take`, until one is free.
  template <class Take>
  std::error_code take_hidden_name(const Take& take) {
    const std::string stem = ".periapse-" + std::to_string(getpid()) + '-';
    for (int attempt = 0;; ++attempt) {
      fs::path name = folder_of(target_) / (stem + std::to_string(attempt) + ".tmp");
      if (take(name)) {
        name_ = std::move(name);
        return {};
      }
      if (errno != EEXIST) return last_error();
    }
  }

  fs::path target_;
  fs::path name_;  // empty while it has none
  int file_ = -1;
};

}  // namespace

std::error_code replace_file(const fs::path& target, std::string_view bytes) {
  return replace_through<Draft>(target, bytes);
}

std::error_code check_creatable(const fs::path& path) {
  return error_unless(access(folder_of(resolved(path)).c_str(), W_OK) == 0);
}

bool is_held_open(const fs::path& /*file*/) { return false; }

bool is_read_only(const fs::path& file) {
  constexpr mode_t write_bits = S_IWUSR | S_IWGRP | S_IWOTH;
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return false;
  return (status.st_mode & write_bits) == 0 || access(file.c_str(), W_OK) != 0;
}

std::error_code open_log(const fs::path& path, File& log) {
  log.reset(std::fopen(path.c_str(), "a+be"));
  return error_unless(log != nullptr);
}

bool try_lock(std::FILE* file) {
  return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::error_code truncate(std::FILE* file, std::int64_t size) {
  return error_unless(ftruncate(fileno(file), size) == 0);
}

std::error_code append_whole(std::FILE* file, std::string_view bytes) {
  const off_t end = lseek(fileno(file), 0, SEEK_END);
  if (end < 0) return last_error();
  const std::error_code error = write_all(fileno(file), bytes);
  return !error || ftruncate(fileno(file), end) == 0 ? error : last_error();
}

void close_on_exec(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

}  // namespace periapse::platform
