#include "core/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#include "core/signal_pause.hpp"
#include "periapse/files.hpp"

namespace periapse {
namespace {

namespace fs = std::filesystem;

/// Returns an errno value or 0.
int write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written >= 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    if (written < 0 && errno != EINTR) return errno;
  }
  return 0;
}

/// Likewise, and closes the file.
int write_and_close(int file, std::string_view bytes) {
  int error = write_all(file, bytes);
  if (error == 0 && fsync(file) != 0) error = errno;
  if (close(file) != 0 && error == 0) error = errno;
  return error;
}

}  // namespace

Result<Done> save_file(const std::string& path, std::string_view bytes) {
  const auto failure = [&](int error) {
    return Error{"cannot write it: " + std::generic_category().message(error), path};
  };
  // Write through a link rather than over it, and never over a device or a folder.
  std::error_code ignored;
  const fs::file_status existing = fs::status(path, ignored);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    return Error{"cannot write it: something other than a file has that name", path};
  }
  const fs::path target = fs::exists(existing) ? fs::canonical(path, ignored) : fs::path(path);

  const SignalPause pause;
  fs::path temporary;
  int file = -1;
  for (int attempt = 0; file < 0; ++attempt) {
    temporary = target.parent_path() / fmt::format(".periapse-{}-{}.tmp", getpid(), attempt);
    file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno != EEXIST) return failure(errno);
  }
  if (fs::exists(existing)) fs::permissions(temporary, existing.permissions(), ignored);
  int error = write_and_close(file, bytes);
  if (error == 0 && rename(temporary.c_str(), target.c_str()) != 0) error = errno;
  if (error == 0) return Done{};
  fs::remove(temporary, ignored);
  return failure(error);
}

int append_atomically(int file, std::string_view bytes) {
  const SignalPause pause;
  const off_t end = lseek(file, 0, SEEK_END);
  const int error = end < 0 ? errno : write_all(file, bytes);
  return error == 0 || ftruncate(file, end) == 0 ? error : errno;
}

}  // namespace periapse
