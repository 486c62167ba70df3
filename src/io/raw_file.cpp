#include "io/raw_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "platform/paths.hpp"

namespace periapse {

std::string extension_of(const std::string& path) {
  return to_lower(platform::to_utf8(platform::to_path(path).extension()));
}

std::string stem_of(const std::string& path) {
  return platform::to_utf8(platform::to_path(path).stem());
}

std::string file_name_of(const std::string& path) {
  return platform::to_utf8(platform::to_path(path).filename());
}

std::string absolute_path(const std::string& path) {
  return platform::to_utf8(platform::absolute(platform::to_path(path)));
}

void check_file_size(std::uintmax_t size, std::size_t size_limit, const std::string& path) {
  if (size > size_limit)
    refuse(fmt::format("the file is larger than the limit of {} MiB", size_limit / mebibyte), path);
}

std::size_t checked_file_size(const std::string& path, std::size_t size_limit) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(platform::to_path(path), error);
  if (error) refuse("cannot open it: " + error.message(), path);
  check_file_size(size, size_limit, path);
  return static_cast<std::size_t>(size);
}

std::string read_bytes(const std::string& path, std::size_t size_limit) {
  std::string bytes(checked_file_size(path, size_limit), '\0');
  if (!std::ifstream(platform::to_path(path), std::ios::binary)
           .read(bytes.data(), std::ssize(bytes)))
    refuse("cannot read it", path);
  return bytes;
}

}  // namespace periapse
