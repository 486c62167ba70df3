// The solid in most of these files is the tetrahedron with legs of 1, 2 and 3 m along the axes.
#include <fmt/format.h>

#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

constexpr std::string_view tetrahedron_obj =
    "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
constexpr std::array<std::array<float, 3>, 4> tetrahedron_corners = {
    {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
constexpr std::array<std::uint8_t, 12> tetrahedron_indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

template <class Value>
std::string raw_bytes(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string widened(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

using MeshEdits = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string with_edits(std::string_view original, MeshEdits edits) {
  std::string text(original);
  for (const auto& [from, to] : edits) text.replace(text.find(from), from.size(), to);
  return text;
}

Mesh mesh_from(const std::string& name, std::string_view content) {
  return must(load_mesh(write_file(name, content)));
}

std::string mesh_error(const std::string& name, std::string_view content) {
  return error_of(load_mesh(write_file(name, content)));
}

/// With legs a, b and c the volume is abc / 6, and the inertia's trace 3 V (a2 + b2 + c2) / 40.
void expect_tetrahedron(const std::string& name, std::string_view content,
                        Vec3 centre = {0.25, 0.5, 0.75}) {
  SCOPED_TRACE(name);
  const MassProperties body = mass_properties(mesh_from(name, content));
  EXPECT_NEAR(body.mass, 1, 1e-6);
  EXPECT_LT(length(body.centre - centre), 1e-6);
  EXPECT_NEAR(body.inertia.trace(), 3.0 * 14 / 40, 1e-5);
}

TEST(MeshObj, EverySpellingGivesTheSameSolid) {
  expect_tetrahedron("t.obj", tetrahedron_obj);
  expect_tetrahedron("bom.OBJ", "\xef\xbb\xbf" + std::string(tetrahedron_obj));
  expect_tetrahedron("wide.obj", widened(tetrahedron_obj));
  expect_tetrahedron("rich.obj",
                     "mtllib gone.mtl\no part\nf 1 3 2\n# C:\\\nv 0 0 0 1 0.5 0 # red\nv 1 0 0 1\n"
                     "  v 0 +2,0 0\r\nv 0 0 \\\n.3e1\nvt 0 0\ng side\nusemtl steel\ns 1\n"
                     "f -4/1 -3/1 -1/1\nf 1 4\\\n 3\nl 1 2 3\np 4\nf 2 3 4\nv 9 9 9");
}

TEST(MeshObj, NormalsAreKeptIfEveryCornerHasOne) {
  const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 4\nf 1//1 2//1 3//-1\n";
  EXPECT_THAT(mesh_from("n.obj", obj)->normals, ::testing::Contains(Vec3{0, 0.6, 0.8}).Times(3));
  EXPECT_TRUE(mesh_from("n.obj", obj + "f 1 3 2")->normals.empty());
  EXPECT_TRUE(mesh_from("n.obj", with_edits(obj, {{"0 3 4", "-1.#IND00 0 0"}}))->normals.empty());
}

/// A triangle outside the outline would add to the unsigned area.
void expect_polygon_area(const std::vector<Vec3>& outline, std::size_t start, double area) {
  std::string obj;
  std::string face = "f";
  for (std::size_t i = 0; i < outline.size(); ++i) {
    obj += fmt::format("v {} 7 {}\n", outline[i].x, outline[i].y);
    face += fmt::format(" {}", (start + i) % outline.size() + 1);
  }
  const Mesh mesh = mesh_from("polygon.obj", obj + face);
  double sum = 0;
  for (const auto [a, b, c] : mesh->triangles) {
    const std::vector<Vec3>& v = mesh->vertices;
    sum += length(cross(v[b] - v[a], v[c] - v[a])) / 2;
  }
  EXPECT_NEAR(sum, area, 1e-5) << face;
}

TEST(MeshObj, ConcaveFacesKeepTheirOutline) {
  const std::vector<Vec3> dart = {{0, 0}, {9, 1}, {0, 2}, {6, 1}};
  const std::vector<Vec3> ell = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  const std::vector<Vec3> frame = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                                   {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
  for (std::size_t start = 0; start < frame.size(); ++start) {
    expect_polygon_area(dart, start, 3);
    expect_polygon_area(ell, start, 3);
    expect_polygon_area(frame, start, 8);
  }
  std::vector<Vec3> star;
  star.reserve(300);
  for (int i = 0; i < 300; ++i)
    star.push_back(Vec3{std::cos(i * pi / 150), std::sin(i * pi / 150)} * (1 + i % 2));
  expect_polygon_area(star, 0, 300 * std::sin(pi / 150));
}

TEST(MeshObj, FaultsNameTheirLine) {
  const auto error = [](MeshEdits edits) {
    return mesh_error("bad.obj", with_edits(tetrahedron_obj, edits));
  };
  EXPECT_THAT(error({{"0 2 0", "0 2x 0"}}), AllOf(HasSubstr("bad.obj:3:"), HasSubstr("2x")));
  EXPECT_THAT(error({{"0 2 0", "0 2"}}), AllOf(HasSubstr(":3:"), HasSubstr("is missing")));
  EXPECT_THAT(error({{"0 2 0", "0 nan 0"}}), HasSubstr("not finite"));
  for (const char* face : {"f 1 2 5", "f 1 2 0", "f 1 2 -5", "f 1 2 4x", "f 1 2 4294967300"})
    EXPECT_THAT(error({{"f 1 2 4", face}}), HasSubstr("bad.obj:6:")) << face;
  EXPECT_THAT(mesh_error("wire.obj", "v 0 0 0\nv 1 0 0\nl 1 2"), HasSubstr("no triangles"));
  EXPECT_THAT(mesh_error("empty.obj", "\n"), HasSubstr("empty"));
}

std::string tetrahedron_text_stl() {
  std::string stl = "solid one facet\n";
  for (std::size_t i = 0; i < tetrahedron_indices.size(); ++i) {
    const auto [x, y, z] = tetrahedron_corners[tetrahedron_indices[i]];
    if (i == 6) stl += "endsolid\nsolid the rest\n";
    if (i % 3 == 0) stl += "facet normal 0 0 0\nouter loop\n";
    stl += fmt::format("vertex {} {} {:e}\n", x, y, z);
    if (i % 3 == 2) stl += "endloop\nendfacet\n";
  }
  return stl + "endsolid the rest\n";
}

std::string tetrahedron_binary_stl(std::string header) {
  header.resize(80, ' ');
  std::string stl = header + raw_bytes(std::uint32_t{4});
  for (std::size_t i = 0; i < tetrahedron_indices.size(); ++i) {
    if (i % 3 == 0) stl.append(12, '\0');
    stl += raw_bytes(tetrahedron_corners[tetrahedron_indices[i]]);
    if (i % 3 == 2) stl.append(2, '\0');
  }
  return stl;
}

TEST(MeshStl, TextAndBinaryGiveTheSameSolid) {
  expect_tetrahedron("text.stl", tetrahedron_text_stl());
  expect_tetrahedron("wide.stl", widened("\n" + tetrahedron_text_stl()));
  expect_tetrahedron("spaced.stl",
                     with_edits(tetrahedron_text_stl(), {{"endsolid the", "end solid the"}}));
  expect_tetrahedron("binary.stl", tetrahedron_binary_stl(""));
  expect_tetrahedron("solid.stl", tetrahedron_binary_stl("solid t"));
}

TEST(MeshStl, DamageIsRefused) {
  const std::string text = tetrahedron_text_stl();
  const auto error = [](std::string_view stl) { return mesh_error("bad.stl", stl); };
  EXPECT_THAT(error("not a mesh"), HasSubstr("bad.stl: cannot read the mesh"));
  EXPECT_THAT(error(with_edits(text, {{"vertex 0 2", "vertex 0 z"}})), HasSubstr("bad.stl:5:"));
  EXPECT_THAT(error(with_edits(text, {{"vertex", "vortex"}})), HasSubstr("fewer than three"));
  EXPECT_THAT(error(with_edits(text, {{"endloop", "vertex 1 1 1"}})), HasSubstr("bad.stl:7:"));
  EXPECT_THAT(error(text.substr(0, text.rfind("facet normal"))), HasSubstr("cut short"));
  EXPECT_THAT(error(tetrahedron_binary_stl("solid").substr(0, 234)), HasSubstr("take 284 bytes"));
}

constexpr std::string_view tetrahedron_gltf = R"({"asset":{"version":"2.0"},
  "scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
  "meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
  "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
               {"bufferView":1,"componentType":5121,"count":12,"type":"SCALAR"}],
  "bufferViews":[{"buffer":0,"byteLength":48},{"buffer":0,"byteOffset":48,"byteLength":12}],
  "buffers":[{"uri":"t.bin","byteLength":60}]})";

std::string tetrahedron_buffer() {
  return raw_bytes(tetrahedron_corners) + raw_bytes(tetrahedron_indices);
}

/// Writes the buffer, and returns the edited JSON.
std::string gltf_with(MeshEdits edits, const std::string& buffer = tetrahedron_buffer()) {
  write_file("t.bin", buffer);
  return with_edits(tetrahedron_gltf, edits);
}

std::string tetrahedron_glb(std::uint32_t version, std::string json) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(json.size());
  const bool is_old = version == 1;
  return "glTF" + raw_bytes(std::array{version, size + (is_old ? 80 : 88), size}) +
         (is_old ? std::string(4, '\0') : "JSON") + json +
         (is_old ? "" : raw_bytes(std::uint32_t{60}) + "BIN" + '\0') + tetrahedron_buffer();
}

TEST(MeshGltf, ABufferMayBeBesideEmbeddedOrInAGlb) {
  expect_tetrahedron("t.gltf", gltf_with({}));
  expect_tetrahedron("wide.gltf", widened(gltf_with({})));
  write_file("a b+c.bin", tetrahedron_buffer() + "padding");
  expect_tetrahedron("escaped.gltf", gltf_with({{"t.bin", "a%20b+c.bin"}}));
  expect_tetrahedron(
      "embedded.gltf",
      gltf_with(
          {{"t.bin",
            "data:application/gltf-buffer;base64,"
            "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAEBAAAIBAAEDAAMCAQID"}}));
  expect_tetrahedron("t.glb", tetrahedron_glb(2, gltf_with({{R"("uri":"t.bin",)", ""}})));
}

TEST(MeshGltf, VersionOneNamesItsObjects) {
  const std::string gltf = R"({"asset":{"version":"1.0"},"scene":"s","scenes":{"s":{"nodes":["n"]}},
    "nodes":{"n":{"meshes":["m"]}},
    "meshes":{"m":{"primitives":[{"attributes":{"POSITION":"p"},"indices":"i"}]}},
    "accessors":{
      "i":{"bufferView":"v","byteOffset":48,"componentType":5121,"count":12,"type":"SCALAR"},
      "p":{"bufferView":"v","byteStride":12,"componentType":5126,"count":4,"type":"VEC3"}},
    "bufferViews":{"v":{"buffer":"binary_glTF","byteLength":60}},
    "buffers":{"binary_glTF":{"uri":"data:,"}}})";
  expect_tetrahedron("old.glb", tetrahedron_glb(1, gltf));
  write_file("t.bin", tetrahedron_buffer());
  expect_tetrahedron(
      "old.gltf",
      with_edits(gltf, {{"binary_glTF", "b"}, {"binary_glTF", "b"}, {"data:,", "t.bin"}}));
}

TEST(MeshGltf, WhatIsNotGeometryIsIgnored) {
  const std::string rest = R"({"images":[{"uri":"gone.png"},{"uri":"data:image/webp;base64,AA=="}],
    "extras":)" + std::string(100'000, '[') +
                           std::string(100'000, ']') + ',';
  expect_tetrahedron("textured.gltf", gltf_with({{"{", rest}}));
  expect_tetrahedron("spare.gltf", gltf_with({{"60}", R"(60},{"uri":"gone.bin"})"}}));
  expect_tetrahedron("scenes.gltf",
                     gltf_with({{R"("scenes":[)", R"("scene":1,"scenes":[{"nodes":[]},)"}}));
}

TEST(MeshGltf, NodesPlaceTheirMeshes) {
  // A quarter turn about z, and then a shift along x.
  constexpr std::string_view tree = R"({"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1],"children":[1]},
    {"mesh":0,"rotation":[0,0,0.70710678,0.70710678],"translation":[0,0,0.005]})";
  expect_tetrahedron("tree.gltf", gltf_with({{R"({"mesh":0})", tree}}), {4.5, 0.25, 0.755});
  const std::string twice =
      gltf_with({{R"({"mesh":0})", R"({"mesh":0,"children":[1]},{"mesh":0,"scale":[1,2,3]})"}});
  EXPECT_NEAR(mass_properties(mesh_from("twice.gltf", twice)).mass, 1 + 6, 1e-6);
}

TEST(MeshGltf, AMirroredNodeIsNotInsideOut) {
  const std::string gltf = gltf_with({{R"("mesh":0)", R"("mesh":0,"scale":[-1,1,1])"}});
  expect_tetrahedron("mirror.gltf", gltf, {-0.25, 0.5, 0.75});
  const Mesh mesh = mesh_from("mirror.gltf", gltf);
  const auto [a, b, c] = mesh->triangles[0];  // the base, which faces down
  EXPECT_LT(cross(mesh->vertices[b] - mesh->vertices[a], mesh->vertices[c] - mesh->vertices[a]).z,
            0);
}

template <class Index>
std::string gltf_indexed(std::initializer_list<Index> indices, int type, int mode) {
  std::string buffer = raw_bytes(tetrahedron_corners);
  for (const Index index : indices) buffer += raw_bytes(index);
  return gltf_with({{R"(5121,"count":12)", fmt::format(R"({},"count":{})", type, indices.size())},
                    {R"("byteLength":12)", fmt::format(R"("byteLength":{})", buffer.size() - 48)},
                    {R"("indices":1)", fmt::format(R"("indices":1,"mode":{})", mode)}},
                   buffer);
}

TEST(MeshGltf, StripsAndFansBecomeTriangles) {
  expect_tetrahedron("strip.gltf", gltf_indexed<std::uint16_t>({0, 2, 1, 3, 0, 2}, 5123, 5));
  using Triangle = std::array<std::uint32_t, 3>;
  EXPECT_THAT(mesh_from("fan.gltf", gltf_indexed<std::uint32_t>({3, 0, 1, 2}, 5125, 6))->triangles,
              ElementsAre(Triangle{3, 0, 1}, Triangle{3, 1, 2}));
  EXPECT_THAT(mesh_from("plain.gltf", gltf_with({{R"("indices":1)", R"("mode":5)"}}))->triangles,
              ElementsAre(Triangle{0, 1, 2}, Triangle{2, 1, 3}));
}

TEST(MeshGltf, AccessorsMayBeStridedQuantisedOrSparse) {
  std::array<std::int16_t, 24> shorts{};  // 12 bytes a vertex, of which 6 are used
  shorts[6] = shorts[13] = shorts[20] = 32767;
  expect_tetrahedron("quantised.gltf",
                     gltf_with({{"5126", R"(5122,"normalized":true)"},
                                {R"("byteLength":48)", R"("byteLength":48,"byteStride":12)"},
                                {R"("mesh":0)", R"("mesh":0,"scale":[1,2,3])"}},
                               raw_bytes(shorts) + raw_bytes(tetrahedron_indices)));
  // The last three indices are 1, 2 and 3.
  expect_tetrahedron("sparse.gltf", gltf_with({{R"("bufferView":0)", R"("sparse":{"count":3,
    "indices":{"bufferView":1,"byteOffset":9,"componentType":5121},
    "values":{"bufferView":0,"byteOffset":12}})"}}));
}

TEST(MeshGltf, DracoIsDecoded) {
  // The tetrahedron from Draco's encoder, with Edgebreaker and no quantisation.
  const std::string gltf = R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
    "nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,
      "extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}}}]}],
    "accessors":[{"componentType":5126,"count":4,"type":"VEC3"},
                 {"componentType":5121,"count":12,"type":"SCALAR"}],
    "bufferViews":[{"buffer":0,"byteLength":82}],"buffers":[{"uri":"data:;base64,)"
                           "RFJBQ08CAgEBAAAABAQAAwAAAS8BARAB/wAAAQAJAwAAAAAAAAAAAAAA"
                           "AABAQAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAA=="
                           R"("}]})";
  expect_tetrahedron("draco.gltf", gltf);
  EXPECT_THAT(mesh_error("draco.gltf", with_edits(gltf, {{":82", ":40"}})),
              HasSubstr("Draco data is damaged"));
}

TEST(MeshGltf, DamageIsRefused) {
  const std::initializer_list<std::array<std::string_view, 3>> faults = {
      {R"("meshes":)", R"("meshes")", "bad.gltf:3:"},
      {R"("mesh":0)", R"("mesh":1)", "there is no mesh 1"},
      {R"("mesh":0)", R"("mesh":0,"children":[0])", "its own ancestor"},
      {R"("mesh":0)", R"("mesh":0,"scale":[1,2])", "must have 3 numbers"},
      {R"("mesh":0)", R"("mesh":0,"scale":2)", "wrong kind of value"},
      {R"("indices":1)", R"("indices":-1)", "wrong kind of value"},
      {R"("indices":1)", R"("indices":0)", "must be SCALAR"},
      {R"("attributes")", R"("atributes")", "'attributes' property is missing"},
      {R"("count":4)", R"("count":3)", "index 3 is out of range"},
      {R"("count":4)", R"("count":5)", "does not fit in buffer view 0"},
      {R"("byteLength":12)", R"("byteLength":13)", "past the end of its buffer"},
      {"t.bin", "gone.bin", "gone.bin"},
  };
  for (const auto& [from, to, message] : faults)
    EXPECT_THAT(mesh_error("bad.gltf", gltf_with({{from, to}})), HasSubstr(std::string(message)));
  EXPECT_THAT(mesh_error("bad.glb", tetrahedron_glb(2, gltf_with({})).substr(0, 99)),
              HasSubstr("cut short"));
}

TEST(MeshFile, TooManyTrianglesAreRefusedUnbuilt) {
  std::string fan = "f";
  for (int corner = 0; corner < 2'000'003; ++corner) fan += " 1";
  EXPECT_THAT(error_of(load_mesh(write_file("fan.obj", fan))), HasSubstr("at most 2000000"));

  // 1,000 nodes share a mesh of 10,000 triangles.
  write_file("zeros.bin", std::string(360'000, '\0'));
  std::string gltf = R"({"asset":{"version":"2.0"},"scene":0,
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
    "buffers":[{"uri":"zeros.bin","byteLength":360000}],"bufferViews":[{"buffer":0,"byteLength":360000}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":30000,"type":"VEC3"}],"nodes":[{"mesh":0})";
  std::string roots = "0";
  for (int node = 1; node < 1000; ++node) {
    gltf += R"(,{"mesh":0})";
    roots += "," + std::to_string(node);
  }
  gltf += R"(],"scenes":[{"nodes":[)" + roots + "]}]}";
  EXPECT_THAT(error_of(load_mesh(write_file("forest.gltf", gltf))), HasSubstr("at most 2000000"));
}

TEST(MeshFile, ACustomPartCanBeAMesh) {
  write_file("t.obj", tetrahedron_obj);
  const Craft craft = craft_from(
      "[[part]]\ntype = 't'\n[[part_type]]\nname = 't'\nmass = 5\nshapes = [{ mesh = { file = "
      "'t.obj', scale = 2 } }]");
  EXPECT_LT(length(mass_properties(craft).centre - Vec3{0.5, 1, 1.5}), 1e-6);
}

}  // namespace
}  // namespace periapse::testing
