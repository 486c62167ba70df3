#include "platform/mapped_file.hpp"

#include "platform/windows/win32.hpp"

namespace periapse::platform {

MappedFile map_file(const std::filesystem::path& path) {
  const win32::Handle file = win32::open(path.c_str(), GENERIC_READ);
  LARGE_INTEGER size{};
  if (!file || GetFileSizeEx(file.get(), &size) == FALSE) return {};
  const win32::Handle mapping(
      CreateFileMappingW(file.get(), nullptr, PAGE_READONLY, 0, 0, nullptr));
  void* const start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0) : nullptr;
  if (start == nullptr) return {};
  return {{static_cast<unsigned char*>(start), UnmapViewOfFile},
          static_cast<std::size_t>(size.QuadPart)};
}

}  // namespace periapse::platform
