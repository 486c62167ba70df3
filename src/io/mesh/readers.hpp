// The reader of each mesh format, and what they share.
#pragma once

#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "io/raw_file.hpp"
#include "periapse/geometry.hpp"

namespace periapse {

/// A reader gives every vertex a normal: of any length, and zero where the file has none.
TriangleMesh read_gltf(const std::string& path);
TriangleMesh read_obj(const std::string& path);
TriangleMesh read_stl(const std::string& path);

inline constexpr std::size_t mesh_size_limit = 256 * mebibyte;

/// Refuses a mesh beyond the limits. Readers call this before they allocate.
void check_mesh_size(std::size_t triangles, std::size_t vertices, const std::string& path);

[[noreturn]] void refuse_mesh(const std::string& cause, const std::string& path, int line = 0);

/// The caller checks that the value lies within `bytes`.
template <class Value>
Value little_endian_at(std::string_view bytes, std::size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  Value value{};
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

struct Numeral {
  std::string text;  // with a decimal point, where some exporters follow the locale
  float value;
};

/// A mesh file as UTF-8 whose lines end in a line feed.
struct MeshText {
  explicit MeshText(std::string file);

  /// Names the line on which `place`, a view into `text`, starts.
  [[noreturn]] void refuse_at(std::string_view place, const std::string& cause) const;
  /// Removes a number from the front of `words`, a view into `text`.
  Numeral take_numeral(std::string_view& words) const;

  std::string path;
  std::string text;
};

/// Removes and returns the first word, which is empty if there is none. A backslash at the end of
/// a line counts as a space.
std::string_view take_mesh_word(std::string_view& words);

}  // namespace periapse
