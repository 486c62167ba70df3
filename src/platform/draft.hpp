// The steps of replacing a file whole, which each system takes with a `Draft` of its own.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace periapse::platform {

/// A draft that is not published must remove itself.
template <class Draft>
std::error_code replace_through(const std::filesystem::path& target, std::string_view bytes) {
  Draft draft(target);
  if (const std::error_code error = draft.create()) return error;
  if (const std::error_code error = draft.fill(bytes)) return error;
  return draft.publish();
}

}  // namespace periapse::platform
