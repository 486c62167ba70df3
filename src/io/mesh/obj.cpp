// Wavefront OBJ. tinyobjloader reads a bad number as 0 and knows no continued lines, so the
// statements are checked first. Its triangles of a concave face stray outside, so they are not
// used.
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

#include "core/text.hpp"
#include "io/mesh/polygon.hpp"
#include "io/mesh/readers.hpp"

namespace periapse {
namespace {

/// Removes and returns a line, with those that backslashes join to it, less its comment.
std::string_view take_statement(std::string_view& text) {
  std::size_t end = text.find('\n');
  const std::size_t comment = text.substr(0, end).find('#');
  while (comment > end && end + 1 < text.size() && text.substr(0, end).ends_with('\\'))
    end = text.find('\n', end + 1);
  const std::string_view statement = text.substr(0, end);
  text.remove_prefix(end + 1);
  return statement.substr(0, statement.find('#'));
}

/// Whether this can be "v", "v/vt", "v//vn" or "v/vt/vn", with numbers that fit an int.
bool is_corner(std::string_view word) {
  int digits = 0;
  return std::ranges::all_of(word, [&](char c) {
    digits = is_digit(c) ? digits + 1 : 0;
    return c == '/' || c == '-' || c == '+' || (digits > 0 && digits <= 9);
  });
}

class ObjReader {
 public:
  explicit ObjReader(const std::string& path) : file_(path) {}

  TriangleMesh read() {
    parse(checked_statements());
    TriangleMesh mesh;
    std::int64_t budget = 1'000'000'000;  // a few seconds
    for (const Face& face : faces_) {
      const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
      for (const tinyobj::index_t& corner : std::span(corners_).subspan(first, face.corner_count))
        add_corner(mesh, corner, face);
      if (!triangulate_polygon(mesh, first, budget))
        file_.refuse_at(face.place, "the faces have too many corners; export triangles");
    }
    return mesh;
  }

 private:
  struct Face {
    std::string_view place;
    std::size_t corner_count;
    int positions_before;  // a negative index counts back from here
    int normals_before;
  };

  /// The vertices, normals and faces, one to a line.
  std::string checked_statements() {
    std::string statements;
    Face face{};
    std::size_t triangles = 0;
    std::size_t corners = 0;
    for (std::string_view text = file_.text; !text.empty();) {
      std::string_view words = take_statement(text);
      const std::string_view keyword = take_mesh_word(words);
      if (keyword != "v" && keyword != "vn" && keyword != "f") continue;
      statements += keyword;
      if (keyword == "f") {
        face.place = keyword;
        face.corner_count = copy_corners(words, statements);
        if (face.corner_count > 0) faces_.push_back(face);
        triangles += std::max<std::size_t>(face.corner_count, 2) - 2;
        check_mesh_size(triangles, corners += face.corner_count, file_.path);
      } else {
        copy_coordinates(words, statements, keyword == "v");
        ++(keyword == "v" ? face.positions_before : face.normals_before);
      }
      statements += '\n';
    }
    return statements;
  }

  /// A weight or a colour may follow them. Exporters write NaN for the normal of a flat triangle.
  void copy_coordinates(std::string_view words, std::string& statements, bool is_position) const {
    if (!is_position && words.ends_with("1.") && *(words.data() + words.size()) == '#')
      words = "0 0 0";  // Windows spells it 1.#IND
    for (int axis = 0; axis < 3; ++axis) {
      const Numeral numeral = file_.take_numeral(words);
      if (is_position && !std::isfinite(numeral.value))
        file_.refuse_at(words, "a vertex is not finite");
      (statements += ' ') += numeral.text;
    }
  }

  std::size_t copy_corners(std::string_view words, std::string& statements) const {
    std::size_t count = 0;
    for (std::string_view word; !(word = take_mesh_word(words)).empty(); ++count) {
      if (!is_corner(word)) file_.refuse_at(word, quote(word) + " is not a vertex's number");
      (statements += ' ') += word;
    }
    return count;
  }

  void parse(std::string statements) {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* reader, float x, float y, float z, float /*weight*/) {
      static_cast<ObjReader*>(reader)->positions_.push_back({x, y, z});
    };
    callbacks.normal_cb = [](void* reader, float x, float y, float z) {
      static_cast<ObjReader*>(reader)->normals_.push_back({x, y, z});
    };
    callbacks.index_cb = [](void* reader, tinyobj::index_t* first, int count) {
      std::copy_n(first, count, std::back_inserter(static_cast<ObjReader*>(reader)->corners_));
    };
    std::istringstream stream(std::move(statements));
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
  }

  /// Indices are looked up last, since a face may come before its vertices.
  void add_corner(TriangleMesh& mesh, const tinyobj::index_t& corner, const Face& face) const {
    const auto find = [](const std::vector<Vec3>& list, int index, int before) {
      const auto at = static_cast<std::size_t>(index < 0 ? before + index : index - 1);
      return at < list.size() ? &list[at] : nullptr;
    };
    const Vec3* position = find(positions_, corner.vertex_index, face.positions_before);
    const Vec3* normal = find(normals_, corner.normal_index, face.normals_before);
    if (position == nullptr)
      file_.refuse_at(face.place, "there is no vertex " + std::to_string(corner.vertex_index));
    mesh.vertices.push_back(*position);
    mesh.normals.push_back(normal != nullptr ? *normal : Vec3{});
  }

  MeshText file_;
  std::vector<Face> faces_;
  std::vector<Vec3> positions_;
  std::vector<Vec3> normals_;
  std::vector<tinyobj::index_t> corners_;
};

}  // namespace

TriangleMesh read_obj(const std::string& path) { return ObjReader(path).read(); }

}  // namespace periapse
