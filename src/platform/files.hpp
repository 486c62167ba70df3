// What the standard library cannot do with a file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace periapse::platform {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Writes `target` whole, or leaves it as it was. An existing file keeps its permissions.
std::error_code replace_file(const std::filesystem::path& target, std::string_view bytes);

/// Whether this process may make a file in the folder that holds `path`.
std::error_code check_creatable(const std::filesystem::path& path);

/// Whether another program keeps the file from being replaced, as on Windows any reader does.
bool is_held_open(const std::filesystem::path& file);

/// Whether this process may not write the file, or nobody may. The second holds even for root.
bool is_read_only(const std::filesystem::path& file);

/// Opens a file to be read and appended to, and makes it if need be. It can be removed while open.
std::error_code open_log(const std::filesystem::path& path, File& log);
/// Locks the file until it is closed. False only if another holds the lock: a file system that has
/// no locks lets everyone through.
bool try_lock(std::FILE* file);
std::error_code truncate(std::FILE* file, std::int64_t size);
/// Adds all of `bytes` to the end of the file, or none.
std::error_code append_whole(std::FILE* file, std::string_view bytes);

/// Keeps a pipe's end or a socket from the programs that this process starts.
void close_on_exec(int descriptor);

}  // namespace periapse::platform
