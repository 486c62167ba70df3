#include "platform/fonts.hpp"
#include "platform/windows/win32.hpp"

namespace periapse::platform {

std::vector<std::filesystem::path> font_folders() {
  std::vector<std::filesystem::path> folders;
  const auto add_under = [&](const wchar_t* variable, const wchar_t* folder) {
    const std::filesystem::path root = win32::variable(variable);
    if (!root.empty()) folders.push_back(root / folder);
  };
  add_under(L"LOCALAPPDATA", LR"(Microsoft\Windows\Fonts)");
  add_under(L"WINDIR", L"Fonts");
  return folders;
}

}  // namespace periapse::platform
