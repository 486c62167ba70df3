// The one rule for outputs.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "periapse/files.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"
#include "records/file_kind.hpp"

namespace periapse {
namespace {

namespace fs = std::filesystem;

/// By any path, symbolic link or hard link. On Windows, `equivalent` tells drive letters apart.
bool is_among(const std::string& path, const std::vector<std::string>& files) {
  return std::ranges::any_of(files, [&](const std::string& file) {
    std::error_code error;
    const fs::path one = platform::to_path(path);
    const fs::path other = platform::to_path(file);
    return fs::equivalent(one, other, error) || platform::is_same_place(one, other);
  });
}

/// What an existing file is, if that is a reason to keep it.
std::optional<std::string> reason_to_keep(const std::string& path, OutputKind kind,
                                          const std::vector<std::string>& inputs) {
  std::error_code error;
  const bool is_empty = fs::is_empty(platform::to_path(path), error) && !error;
  const FileKind found = is_empty ? FileKind{"an empty file", kind} : identify_file(path);
  const bool is_continued = kind == OutputKind::snapshot && found.output == kind && !is_empty;
  if (!is_continued && is_among(path, inputs)) return fmt::format("{}, and an input", found.name);
  if (found.output != kind) return fmt::format("{}, not {}", found.name, file_kind(kind).name);
  if (kind == OutputKind::game_save && !is_empty) return std::string(found.name);
  if (platform::is_read_only(platform::to_path(path)))
    return fmt::format("{}, and read-only", found.name);
  return std::nullopt;
}

}  // namespace

Result<Done> check_output(const std::string& path, OutputKind kind,
                          const std::vector<std::string>& inputs, bool force) {
  if (path.empty()) return Error{"an output file needs a name"};
  std::error_code missing;
  const fs::file_status existing = fs::status(platform::to_path(path), missing);
  if (fs::exists(existing) && !fs::is_regular_file(existing))
    return Error{"cannot write it: something other than a file has that name", path};
  // A journal is added to in place, and has a lock of its own.
  if (kind != OutputKind::journal && platform::is_held_open(platform::to_path(path)))
    return Error{"cannot write it: another program has it open", path};
  if (fs::exists(existing) && !force) {
    if (const auto reason = reason_to_keep(path, kind, inputs))
      return Error{fmt::format("this is {}; only force (--force) replaces it", *reason), path};
  }
  if (const std::error_code error = platform::check_creatable(platform::to_path(path)))
    return Error{"cannot write it: " + error.message(), path};
  return Done{};
}

Result<Done> save_file(const std::string& path, std::string_view bytes, OutputKind kind,
                       const std::vector<std::string>& inputs, bool force) {
  if (auto checked = check_output(path, kind, inputs, force); !checked) return checked;
  // Write through a link rather than over it.
  const fs::path linked = platform::resolved(platform::to_path(path));
  if (const std::error_code error = platform::replace_file(linked, bytes))
    return Error{"cannot write it: " + error.message(), path};
  return Done{};
}

}  // namespace periapse
