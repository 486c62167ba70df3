// STL, binary or text: a list of facets, each a normal and three vertices.
#include <fmt/format.h>

#include "io/mesh/readers.hpp"

namespace periapse {
namespace {

constexpr std::size_t stl_header_size = 84;  // 80 free bytes, and the count of facets
constexpr std::size_t stl_facet_size = 50;   // 12 floats, and 2 free bytes

void add_facet(TriangleMesh& mesh, Vec3 normal, const std::array<Vec3, 3>& corners) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.triangles.push_back({first, first + 1, first + 2});
  for (const Vec3 corner : corners) {
    mesh.vertices.push_back(corner);
    mesh.normals.push_back(normal);
  }
}

/// None for text. A binary file may start with "solid" too, so its count tells them apart.
std::optional<std::uint32_t> binary_facet_count(std::string_view bytes) {
  if (bytes.size() < stl_header_size) return std::nullopt;
  const auto count = little_endian_at<std::uint32_t>(bytes, stl_header_size - 4);
  // Even as UTF-16, letters read as a larger count than this. A file that is cut short does not.
  constexpr std::uint32_t least_in_text = 0x90000;
  const bool fits = bytes.size() == stl_header_size + std::uint64_t{stl_facet_size} * count;
  return fits || count < least_in_text ? std::optional(count) : std::nullopt;
}

TriangleMesh read_binary_stl(std::string_view bytes, std::size_t count, const std::string& path) {
  check_mesh_size(count, 0, path);
  if (const std::size_t size = stl_header_size + stl_facet_size * count; size != bytes.size()) {
    refuse_mesh(
        fmt::format("{} facets take {} bytes, but the file has {}", count, size, bytes.size()),
        path);
  }
  TriangleMesh mesh;
  for (std::size_t offset = stl_header_size; offset < bytes.size(); offset += stl_facet_size) {
    const auto floats = little_endian_at<std::array<float, 12>>(bytes, offset);
    const auto vector = [&](std::size_t i) {
      return Vec3{floats[i], floats[i + 1], floats[i + 2]};
    };
    add_facet(mesh, vector(0), {vector(3), vector(6), vector(9)});
  }
  return mesh;
}

/// Removes words up to and including the next that matters. Exporters vary the rest, such as
/// "outer loop", and add their own.
std::string_view take_stl_keyword(std::string_view& words) {
  for (;;) {
    std::string_view word = take_mesh_word(words);
    if (word == "end" && words.starts_with(" solid")) word = "endsolid";
    if (word == "solid" || word == "endsolid")
      words.remove_prefix(words.find('\n'));  // the name, which may be any words
    if (word.empty() || word == "solid" || word == "facet" || word == "vertex" ||
        word == "endsolid")
      return word;
  }
}

Vec3 take_vector(const MeshText& file, std::string_view& words) {
  const auto take = [&] { return file.take_numeral(words).value; };
  return {take(), take(), take()};  // braces keep the order
}

void take_facet(const MeshText& file, std::string_view& words, TriangleMesh& mesh) {
  Vec3 normal;
  if (std::string_view rest = words; take_mesh_word(rest) == "normal") {
    normal = take_vector(file, rest);
    words = rest;
  }
  std::array<Vec3, 3> corners;
  for (Vec3& corner : corners) {
    if (const std::string_view word = take_stl_keyword(words); word != "vertex")
      file.refuse_at(word, "a facet has fewer than three vertices");
    corner = take_vector(file, words);
  }
  add_facet(mesh, normal, corners);
}

std::size_t count_text_facets(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find("facet", at)) != std::string_view::npos; ++at)
    count += text.substr(0, at).ends_with("end") ? 1U : 0U;
  return count;
}

TriangleMesh read_text_stl(const MeshText& file) {
  std::string_view words = file.text;
  if (!take_mesh_word(words).starts_with("solid"))
    refuse_mesh("this is neither a whole binary STL nor text that starts with 'solid'", file.path);
  words.remove_prefix(words.find('\n'));
  check_mesh_size(count_text_facets(words), 0, file.path);  // much quicker than reading them

  TriangleMesh mesh;
  bool is_ended = false;
  for (std::string_view word; !(word = take_stl_keyword(words)).empty();) {
    if (word == "vertex") file.refuse_at(word, "this vertex is not one of a facet's three");
    if (word == "facet") take_facet(file, words, mesh);
    check_mesh_size(mesh.triangles.size(), 0, file.path);
    is_ended = word == "endsolid";
  }
  if (!is_ended) file.refuse_at(words, "'endsolid' is missing, so the file may be cut short");
  return mesh;
}

}  // namespace

TriangleMesh read_stl(const std::string& path) {
  if (const std::string bytes = read_bytes(path, mesh_size_limit);
      const auto count = binary_facet_count(bytes))
    return read_binary_stl(bytes, *count, path);
  return read_text_stl(MeshText(path));
}

}  // namespace periapse
