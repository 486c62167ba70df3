#include "formats/mesh_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/text.hpp"
#include "formats/refusal.hpp"
#include "formats/text_file.hpp"

namespace periapse {
namespace {

constexpr std::size_t size_limit = 256 * mebibyte;
constexpr std::size_t triangle_limit = 2'000'000;

/// None for an STL of text. A binary one may start with "solid" too, so its count tells them apart.
std::optional<std::size_t> binary_stl_triangles(const std::string& path, std::size_t size) {
  constexpr std::size_t count_offset = 80;
  constexpr std::size_t triangle_size = 50;
  std::array<char, count_offset + sizeof(std::uint32_t)> header{};
  if (!std::ifstream(path, std::ios::binary).read(header.data(), header.size())) return {};
  std::uint32_t count = 0;
  std::memcpy(&count, &header[count_offset], sizeof count);
  // Even as UTF-16, letters read as a larger count than this. A file that is cut short does not.
  constexpr std::uint32_t least_in_text = 0x90000;
  const bool is_binary = size == header.size() + triangle_size * count || count < least_in_text;
  return is_binary ? std::optional(count) : std::nullopt;
}

/// Of a line of an OBJ or an STL.
std::size_t triangles_in(std::string_view line) {
  if (line.starts_with("endfacet")) return 1;
  if (line.size() < 2 || line[0] != 'f' || !is_space(line[1])) return 0;
  std::size_t corners = 0;
  for (std::size_t i = 2; i < line.size(); ++i)
    corners += is_space(line[i - 1]) && (is_digit(line[i]) || line[i] == '-') ? 1U : 0U;
  return std::max<std::size_t>(corners, 2) - 2;
}

std::string read_counting_triangles(const std::string& path) {
  // A glTF file may hold all its data on one line.
  TextFile file(path, size_limit, size_limit);
  std::string text;
  std::size_t triangles = 0;
  for (std::size_t start = 0; file.append_lines(text);) {
    for (std::size_t end = 0; start < text.size(); start = end + 1) {
      end = text.find('\n', start);
      triangles += triangles_in(trim(std::string_view(text).substr(start, end - start)));
    }
    check_triangle_count(triangles, path);
  }
  text.erase(0, text.find_first_not_of(" \t\n"));
  if (text.empty()) refuse("cannot read the mesh: the file is empty", path);
  return text;
}

}  // namespace

void check_triangle_count(std::size_t count, const std::string& path) {
  if (count > triangle_limit)
    refuse(fmt::format("a mesh has at most {} triangles", triangle_limit), path);
}

std::optional<std::string> read_mesh_text(const std::string& path) {
  const std::size_t size = checked_file_size(path, size_limit);
  const std::string kind = extension_of(path);
  if (kind == ".glb") return std::nullopt;
  if (kind != ".gltf" && kind != ".obj" && kind != ".stl")
    refuse("a mesh must be .gltf, .glb, .obj or .stl", path);
  const auto triangles = kind == ".stl" ? binary_stl_triangles(path, size) : std::nullopt;
  if (!triangles) return read_counting_triangles(path);
  check_triangle_count(*triangles, path);
  return std::nullopt;
}

}  // namespace periapse
