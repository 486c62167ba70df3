#include "platform/paths.hpp"

#include "platform/windows/win32.hpp"

namespace periapse::platform {
namespace {

namespace fs = std::filesystem;

/// Where an existing file really is, in its own letter case. Empty if that cannot be learnt.
fs::path final_path(const fs::path& path) {
  const win32::Handle file = win32::open(path.c_str(), 0);
  if (!file) return {};
  const std::wstring name = win32::text_from([&](wchar_t* text, DWORD size) {
    return GetFinalPathNameByHandleW(file.get(), text, size, VOLUME_NAME_DOS);
  });
  // The C runtime would take the question mark for a wildcard.
  constexpr std::wstring_view remote = LR"(\\?\UNC\)";
  constexpr std::wstring_view local = LR"(\\?\)";
  if (name.starts_with(remote)) return LR"(\\)" + name.substr(remote.size());
  return name.starts_with(local) ? name.substr(local.size()) : name;
}

}  // namespace

fs::path to_path(std::string_view utf8) { return win32::widen(utf8); }

std::string to_utf8(const fs::path& path) { return win32::narrow(path.native()); }

fs::path absolute(const fs::path& path) {
  const std::wstring whole = win32::text_from([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(path.c_str(), size, text, nullptr);
  });
  return whole.empty() ? path : fs::path(whole);
}

fs::path normalised(const fs::path& path) { return platform::absolute(path); }

fs::path resolved(const fs::path& path) {
  const fs::path whole = platform::absolute(path);
  if (fs::path file = final_path(whole); !file.empty()) return file;
  const fs::path folder = final_path(whole.parent_path());
  return folder.empty() ? whole : folder / whole.filename();
}

bool is_same_place(const fs::path& a, const fs::path& b) {
  constexpr BOOL ignore_case = TRUE;
  return CompareStringOrdinal(resolved(a).c_str(), -1, resolved(b).c_str(), -1, ignore_case) ==
         CSTR_EQUAL;
}

}  // namespace periapse::platform
