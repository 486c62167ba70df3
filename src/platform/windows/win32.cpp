#include "platform/windows/win32.hpp"

#include <algorithm>
#include <array>

namespace periapse::platform::win32 {
namespace {

/// The standard library's own category gives its messages in the user's code page.
class Category final : public std::error_category {
 public:
  [[nodiscard]] const char* name() const noexcept override { return "Windows"; }

  [[nodiscard]] std::string message(int code) const override {
    if (code == ERROR_SHARING_VIOLATION) return "another program has it open";
    if (code == ERROR_INVALID_NAME) return "Windows does not allow a file to have that name";
    if (code == ERROR_BAD_EXE_FORMAT) return "it is not a Windows program";
    std::array<wchar_t, 512> text{};
    constexpr DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    FormatMessageW(flags, nullptr, static_cast<DWORD>(code), 0, text.data(),
                   static_cast<DWORD>(text.size()), nullptr);
    const std::string words = narrow(text.data());
    if (words.empty()) return "Windows error " + std::to_string(code);
    return words.substr(0, words.find_last_not_of(". ") + 1);
  }
};

}  // namespace

std::wstring widen(std::string_view utf8) {
  // No character has more UTF-16 units than bytes.
  std::wstring text(utf8.size(), L'\0');
  const int size = static_cast<int>(utf8.size());
  text.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size)));
  return text;
}

std::string narrow(std::wstring_view utf16) {
  constexpr int most_bytes = 3;  // for one unit
  std::string text(most_bytes * utf16.size(), '\0');
  const int size = static_cast<int>(utf16.size());
  text.resize(static_cast<std::size_t>(WideCharToMultiByte(
      CP_UTF8, 0, utf16.data(), size, text.data(), most_bytes * size, nullptr, nullptr)));
  return text;
}

std::error_code error(DWORD code) {
  static const Category category;
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
      return make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
      return make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL:
      return make_error_code(std::errc::no_space_on_device);
    default:
      return {static_cast<int>(code), category};
  }
}

std::wstring variable(const wchar_t* name) {
  return text_from(
      [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(name, text, size); });
}

Handle open(const wchar_t* path, DWORD access, DWORD disposition) {
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  // Without this flag a folder cannot be opened.
  const DWORD flags = disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : 0;
  HANDLE file = CreateFileW(path, access, sharing, nullptr, disposition, flags, nullptr);
  return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

std::error_code write_all(HANDLE file, std::string_view bytes) {
  constexpr std::size_t largest_write = 1U << 24U;  // bytes; a network drive may refuse much more
  while (!bytes.empty()) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), largest_write));
    DWORD written = 0;
    if (WriteFile(file, bytes.data(), size, &written, nullptr) == FALSE) return error();
    bytes.remove_prefix(written);
  }
  return {};
}

}  // namespace periapse::platform::win32
