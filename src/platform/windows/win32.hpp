// windows.h, and what every file of this folder needs with it.
#pragma once

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <io.h>
#include <windows.h>

#include <bit>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>

namespace periapse::platform::win32 {

struct Close {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using Handle = std::unique_ptr<void, Close>;

std::wstring widen(std::string_view utf8);
std::string narrow(std::wstring_view utf16);

/// Its message is UTF-8, and where POSIX has the same error, in the words that POSIX has.
std::error_code error(DWORD code = GetLastError());
inline std::error_code error_unless(BOOL succeeded) {
  return succeeded != FALSE ? std::error_code() : error();
}

/// The text from a function that takes a buffer and its size, and returns at least that size if
/// the buffer is too small. Empty if the function fails.
template <class Fill>
std::wstring text_from(const Fill& fill) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const DWORD size = fill(text.data(), static_cast<DWORD>(text.size()));
    if (size < text.size()) return text.substr(0, size);
  }
}

/// Of the environment. Empty if it is not set.
std::wstring variable(const wchar_t* name);

/// Opens a file or a folder, and leaves others free to read, write or remove it. Null on failure.
Handle open(const wchar_t* path, DWORD access, DWORD disposition = OPEN_EXISTING);

std::error_code write_all(HANDLE file, std::string_view bytes);
/// For where a failure could be told to nobody.
inline void try_write(HANDLE file, std::string_view bytes) { std::ignore = write_all(file, bytes); }

/// Of a descriptor of our own C runtime.
inline HANDLE handle_of(int descriptor) {
  return std::bit_cast<HANDLE>(_get_osfhandle(descriptor));
}

}  // namespace periapse::platform::win32
