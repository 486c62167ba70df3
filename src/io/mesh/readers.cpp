#include "io/mesh/readers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "io/text_file.hpp"

namespace periapse {

void check_mesh_size(std::size_t triangles, std::size_t vertices, const std::string& path) {
  constexpr std::size_t triangle_limit = 2'000'000;
  constexpr std::size_t vertex_limit = 20'000'000;  // about 1 GB, with their normals
  if (triangles > triangle_limit)
    refuse(fmt::format("a mesh has at most {} triangles", triangle_limit), path);
  if (vertices > vertex_limit)
    refuse(fmt::format("a mesh has at most {} vertices", vertex_limit), path);
}

void refuse_mesh(const std::string& cause, const std::string& path, int line) {
  refuse("cannot read the mesh: " + cause, path, line);
}

MeshText::MeshText(std::string file) : path(std::move(file)) {
  // A glTF file may hold all its data on one line.
  TextFile lines(path, mesh_size_limit, mesh_size_limit);
  text.reserve(checked_file_size(path, mesh_size_limit) + 1);
  while (lines.append_lines(text)) continue;
  if (trim(text).empty()) refuse_mesh("the file is empty", path);
}

void MeshText::refuse_at(std::string_view place, const std::string& cause) const {
  const char* const last = &text.back();
  const auto lines_before = std::count(text.data(), std::min(place.data(), last), '\n');
  refuse_mesh(cause, path, static_cast<int>(lines_before) + 1);
}

Numeral MeshText::take_numeral(std::string_view& words) const {
  const std::string_view word = take_mesh_word(words);
  if (word.empty()) refuse_at(word, "a number is missing");
  std::string numeral(word);
  std::ranges::replace(numeral, ',', '.');
  const auto value = parse_number(numeral);
  if (!value) refuse_at(word, quote(word) + " is not a number");
  return {std::move(numeral), static_cast<float>(*value)};
}

std::string_view take_mesh_word(std::string_view& words) {
  const auto is_gap = [&](std::size_t i) {
    return is_space(words[i]) || (words[i] == '\\' && words.substr(i).starts_with("\\\n"));
  };
  std::size_t start = 0;
  while (start < words.size() && is_gap(start)) ++start;
  std::size_t end = start;
  while (end < words.size() && !is_gap(end)) ++end;
  const std::string_view word = words.substr(start, end - start);
  words.remove_prefix(end);
  return word;
}

}  // namespace periapse
