#include "platform/files.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "platform/draft.hpp"
#include "platform/last_error.hpp"
#include "platform/paths.hpp"
#include "platform/windows/win32.hpp"

namespace periapse::platform {
namespace {

namespace fs = std::filesystem;

HANDLE handle_of(std::FILE* file) { return win32::handle_of(_fileno(file)); }

/// Not NUL or COM1, which are devices in every folder, nor "a:b", which is a hidden stream of "a".
bool is_allowed_name(const fs::path& whole) {
  const std::wstring name = whole.filename();
  const auto is_banned = [](wchar_t c) {
    return c < L' ' || std::wstring_view(LR"(<>:"|?*)").find(c) != std::wstring_view::npos;
  };
  return !whole.native().starts_with(LR"(\\.\)") && std::ranges::none_of(name, is_banned);
}

/// Who may use a file, as a security descriptor. Empty if there is no such file.
std::vector<std::byte> permissions_of(const fs::path& file) {
  DWORD size = 0;
  GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> bytes(size);
  if (GetFileSecurityW(file.c_str(), DACL_SECURITY_INFORMATION, bytes.data(), size, &size) == FALSE)
    bytes.clear();
  return bytes;
}

bool is_open_now(const fs::path& file) {
  HANDLE alone = CreateFileW(file.c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  if (alone == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(alone);
  return false;
}

/// Whether `attempt` succeeds within a second. Virus scanners and indexers open every new file
/// briefly.
template <class Attempt>
bool retry(const Attempt& attempt) {
  constexpr DWORD longest_pause = 512;  // ms
  for (DWORD pause = 1; !attempt(); pause *= 2) {
    if (pause > longest_pause) return false;
    Sleep(pause);
  }
  return true;
}

/// The next content of a file, which takes its place once it is whole. Until then it is marked for
/// deletion, so that the system removes it however this process ends.
class Draft {
 public:
  explicit Draft(const fs::path& target) : target_(platform::absolute(target)) {}

  std::error_code create() {
    if (!is_allowed_name(target_)) return win32::error(ERROR_INVALID_NAME);
    const std::wstring stem = L".periapse-" + std::to_wstring(GetCurrentProcessId()) + L'-' +
                              std::to_wstring(GetCurrentThreadId()) + L'-';
    for (int attempt = 0;; ++attempt) {
      const fs::path name = target_.parent_path() / (stem + std::to_wstring(attempt) + L".tmp");
      file_ = win32::open(name.c_str(), GENERIC_WRITE | DELETE, CREATE_NEW);
      if (file_) return set_doomed(true);
      if (GetLastError() != ERROR_FILE_EXISTS) return win32::error();
    }
  }

  std::error_code fill(std::string_view bytes) {
    if (const std::error_code error = win32::write_all(file_.get(), bytes)) return error;
    return win32::error_unless(FlushFileBuffers(file_.get()));
  }

  std::error_code publish() {
    std::error_code error;
    retry([&] {
      error = is_open_now(target_) ? win32::error(ERROR_SHARING_VIOLATION) : replace_target();
      return !error;
    });
    return error;
  }

 private:
  std::error_code set_doomed(bool is_doomed) {
    FILE_DISPOSITION_INFO fate{static_cast<BOOLEAN>(is_doomed)};
    return win32::error_unless(
        SetFileInformationByHandle(file_.get(), FileDispositionInfo, &fate, sizeof fate));
  }

  std::error_code rename() {
    const std::wstring& name = target_.native();
    const std::size_t name_size = name.size() * sizeof(wchar_t);
    std::vector<std::byte> bytes(sizeof(FILE_RENAME_INFO) + name_size);
    auto* request = reinterpret_cast<FILE_RENAME_INFO*>(bytes.data());
    request->ReplaceIfExists = TRUE;
    request->FileNameLength = static_cast<DWORD>(name_size);
    std::ranges::copy(std::as_bytes(std::span(name)), &bytes[offsetof(FILE_RENAME_INFO, FileName)]);
    if (const std::error_code error = set_doomed(false)) return error;
    const std::error_code error = win32::error_unless(SetFileInformationByHandle(
        file_.get(), FileRenameInfo, request, static_cast<DWORD>(bytes.size())));
    if (error) std::ignore = set_doomed(true);
    return error;
  }

  std::error_code replace_target() {
    // Windows replaces no file that is marked read-only.
    const DWORD attributes = GetFileAttributesW(target_.c_str());
    const bool is_marked =
        attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0;
    if (is_marked) SetFileAttributesW(target_.c_str(), FILE_ATTRIBUTE_NORMAL);
    std::vector<std::byte> permissions = permissions_of(target_);
    const std::error_code error = rename();
    if (!error && !permissions.empty())
      SetFileSecurityW(target_.c_str(), DACL_SECURITY_INFORMATION, permissions.data());
    if (is_marked) SetFileAttributesW(target_.c_str(), attributes);
    return error;
  }

  fs::path target_;
  win32::Handle file_;
};

}  // namespace

std::error_code replace_file(const fs::path& target, std::string_view bytes) {
  return replace_through<Draft>(target, bytes);
}

// Access lists, shares and guarded folders all have a say, so the only sure way is to try.
std::error_code check_creatable(const fs::path& path) { return Draft(resolved(path)).create(); }

bool is_held_open(const fs::path& file) {
  return !retry([&] { return !is_open_now(file); });
}

bool is_read_only(const fs::path& file) {
  const DWORD attributes = GetFileAttributesW(file.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return false;
  return (attributes & FILE_ATTRIBUTE_READONLY) != 0 ||
         (!win32::open(file.c_str(), FILE_WRITE_DATA) && GetLastError() == ERROR_ACCESS_DENIED);
}

std::error_code open_log(const fs::path& path, File& log) {
  // Unlike one from `fopen`, this handle lets the file be removed while it is open.
  win32::Handle file = win32::open(path.c_str(), GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
  if (!file) return win32::error();
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file.get()), _O_BINARY);
  if (descriptor < 0) return last_error();
  std::ignore = file.release();  // the descriptor owns it now
  log.reset(_fdopen(descriptor, "r+b"));
  const std::error_code error = error_unless(log != nullptr);
  if (error) _close(descriptor);
  return error;
}

bool try_lock(std::FILE* file) {
  // Windows keeps even readers from locked bytes, so this locks one that no file reaches.
  OVERLAPPED place{};
  place.OffsetHigh = 1U << 30U;
  constexpr DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
  return LockFileEx(handle_of(file), flags, 0, 1, 0, &place) != FALSE ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

std::error_code truncate(std::FILE* file, std::int64_t size) {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = size;
  return win32::error_unless(
      SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end));
}

std::error_code append_whole(std::FILE* file, std::string_view bytes) {
  // Seeking through the stream also drops what it has read ahead.
  if (_fseeki64(file, 0, SEEK_END) != 0) return last_error();
  const std::int64_t end = _ftelli64(file);
  const std::error_code error = win32::write_all(handle_of(file), bytes);
  if (error) std::ignore = truncate(file, end);
  return error;
}

void close_on_exec(int descriptor) {
  SetHandleInformation(LongToHandle(descriptor), HANDLE_FLAG_INHERIT, 0);
}

}  // namespace periapse::platform
