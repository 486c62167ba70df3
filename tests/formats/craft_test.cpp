#include <fstream>
#include <sstream>

#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

TEST(CraftFile, StacksAndRingsPutPartsWhereTheyBelong) {
  const Craft craft = craft_from(
      R"(part = [{ id = "tank", type = "tank" }, { type = "block", on = "ring", height = 0.25 },
    { id = "ring", type = "block", on = "tank", symmetry = 4, angle = 90 }, { type = "pod", above = "tank" }])" +
      plain_parts);
  ASSERT_EQ(craft.parts.size(), 10U);
  EXPECT_LT(length(craft.parts[1].pose.position - Vec3{0, 2, 0.25}), 1e-12);
  EXPECT_LT(length(craft.parts[6].pose.position - Vec3{-1, 0, 0}), 1e-12);
  EXPECT_LT(length(craft.parts[9].pose.position - Vec3{0, 0, 1}), 1e-12);
  EXPECT_EQ(craft.parts[2].parent, 6U);
  EXPECT_EQ(craft.parts[1].symmetry_group, craft.parts[4].symmetry_group);
  EXPECT_NE(craft.parts[1].symmetry_group, craft.parts[5].symmetry_group);
  EXPECT_EQ(craft.control, 9U);
}

TEST(CraftFile, FaultsNameTheFileLineAndPart) {
  const auto error = [](const std::string& parts) {
    return error_of(load_scenario(
        write_file("bad.toml", "[[part]]\nid = 'pod'\ntype = 'mk1pod_v2'\n" + parts)));
  };
  EXPECT_THAT(error("[[part]]\nid = 'a'\ntype = 'fuelTank'\nbelow = 'b'\n[[part]]\nid = 'b'\ntype "
                    "= 'fuelTank'"),
              HasSubstr(R"(bad.toml:4: part "a": it is its own ancestor)"));
  EXPECT_THAT(
      error("[[part]]\ntype = 'fuelTank'\nbelow = 'pad'"),
      HasSubstr(
          R"(bad.toml:6: part "fuelTank": below names "pad", but that part is missing; did you mean "pod"?)"));
  EXPECT_THAT(error("stage = 'first'"),
              HasSubstr(R"(bad.toml:4: part "pod": "stage" must be a finite number)"));
  EXPECT_THAT(error("resources.MonoPropellant = -1"),
              HasSubstr(R"(bad.toml:1: part "pod": it holds -1)"));
  EXPECT_THAT(error("[[part]]\ntype = 'fuelTnak'"), HasSubstr(R"(did you mean "fuelTank"?)"));
  EXPECT_THAT(error("[[part]]\ntype = 'fuelTank'\n[[part]]\ntype = 'fuelTank'\nbelow = 'pod'"),
              HasSubstr("node is taken"));
  EXPECT_THAT(error("[[part_type]]\nname = 'x'\nshapes = [{ sphere.radius = -1 }]"),
              HasSubstr(R"(bad.toml:4: part "x")"));
  EXPECT_THAT(error("[[part_type]]\nname = 'x'\nrcs.propellants = [{ resource = 'Oxidiser' }]"),
              HasSubstr(R"(did you mean "Oxidizer"?)"));
  EXPECT_THAT(error("[[part_type]]\nname = 'x'\nheat_shield.resource = 'Ablater'"),
              HasSubstr(R"(did you mean "Ablator"?)"));
}

TEST(CraftFile, AMisspeltActionGroupGetsASuggestion) {
  const auto craft = [](const std::string& group) {
    return load_scenario(
        write_file("pod.toml", "[[part]]\ntype = 'mk1pod_v2'\naction_groups = ['" + group + "']"));
  };
  const auto mission = [](const std::string& group) {
    return load_scenario(write_file(
        "trip.toml",
        "vessel = [{ craft = 'two-stage' }]\nmission.steps = [{ do = 'trigger', group = '" + group +
            "' }]"));
  };
  const Scenario pod = must(craft("Custom01"));
  EXPECT_EQ(pod.world.vessel(pod.active).craft->parts[0].actions.at(0).group, "custom01");
  EXPECT_THAT(error_of(craft("abrot")), HasSubstr("pod.toml:3"));
  EXPECT_THAT(error_of(craft("abrot")), HasSubstr(R"(did you mean "abort"?)"));
  EXPECT_TRUE(must(mission("Gear")).pilot);
  EXPECT_THAT(error_of(mission("gaer")), HasSubstr(R"(did you mean "gear"?)"));
}

TEST(CraftFile, SymmetryCannotMakeTooManyParts) {
  const std::string ring = "type = 'block', symmetry = 1000 }";
  EXPECT_THAT(error_of(load_scenario(write_file(
                  "many.toml", "part = [{ id = 'a', type = 'pod' }, { id = 'b', on = 'a', " + ring +
                                   ", { on = 'b', " + ring + "]\n" + plain_parts))),
              HasSubstr("at most 100000 parts"));
}

TEST(CraftFile, ARocketStandsOnThePadAndAnAircraftFacesEast) {
  for (const bool aircraft : {false, true}) {
    const Scenario scenario = must(load_scenario(
        write_file("one.toml", std::string("aircraft = ") + (aircraft ? "true" : "false") +
                                   "\npart = [{ type = 'pod' }]\n" + plain_parts)));
    const VesselStatus vessel = scenario.world.vessel(scenario.active);
    const Rotation attitude = vessel.attitude * vessel.craft->parts[0].pose.rotation;
    const Vec3 up = normalized(vessel.state.position);
    EXPECT_EQ(vessel.situation, Situation::landed);
    EXPECT_NEAR(vessel.surface.altitude, aircraft ? 69.5 : 72.5, 1e-9);
    EXPECT_LT(
        length(attitude * Vec3{0, 0, 1} - (aircraft ? normalized(vessel.state.velocity) : up)),
        1e-12);
    EXPECT_NEAR(dot(attitude * Vec3{0, 1, 0}, up), aircraft ? -1 : 0, 1e-12);
  }
}

constexpr std::string_view tetrahedron_obj =
    "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

TEST(MeshFile, ObjStlAndGltfGiveTheSameSolid) {
  std::string stl = "solid t\n";
  for (const char* face :
       {"0 0 0,0 2 0,1 0 0", "0 0 0,1 0 0,0 0 3", "0 0 0,0 0 3,0 2 0", "1 0 0,0 2 0,0 0 3"}) {
    stl += "facet normal 0 0 0\nouter loop\n";
    std::istringstream corners(face);
    for (std::string corner; std::getline(corners, corner, ',');) stl += "vertex " + corner + "\n";
    stl += "endloop\nendfacet\n";
  }
  // A unit tetrahedron, which its node stretches.
  const std::array<float, 36> corners = {0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,
                                         0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
  write_file("t.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  const std::string gltf =
      R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0,"scale":[1,2,3]}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"buffers":[{"uri":"t.bin","byteLength":144}],
    "bufferViews":[{"buffer":0,"byteLength":144}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":12,"type":"VEC3","min":[0,0,0],"max":[1,1,1]}]})";
  for (const std::string& path :
       {write_file("t.obj", tetrahedron_obj),
        write_file("bom.OBJ", "\xef\xbb\xbf" + std::string(tetrahedron_obj)),
        write_file("t.stl", stl + "endsolid t\n"), write_file("t.gltf", gltf),
        write_file("wide.stl", as_utf16("\n" + stl + "endsolid t\n")),
        write_file("wide.gltf", as_utf16(gltf))}) {
    const MassProperties body = mass_properties(must(load_mesh(path)));
    EXPECT_NEAR(body.mass, 1, 1e-6) << path;
    EXPECT_LT(length(body.centre - Vec3{0.25, 0.5, 0.75}), 1e-6) << path;
  }
  EXPECT_THAT(error_of(load_mesh(write_file("bad.stl", "not a mesh"))),
              HasSubstr("bad.stl: cannot read the mesh"));
}

TEST(MeshFile, ABinaryStlMayStartAsTextDoes) {
  const std::array<float, 12> facet = {0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0};
  std::string stl = "solid";
  stl.resize(80, ' ');
  stl.append("\1\0\0\0", 4).append(reinterpret_cast<const char*>(facet.data()), sizeof facet);
  EXPECT_EQ(must(load_mesh(write_file("one.stl", stl + "  ")))->triangles.size(), 1U);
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

std::string text_of(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

TEST(Catalogue, EveryStockPartLoadsAndAnExportReadsBackTheSame) {
  const auto names = stock_parts().names();
  EXPECT_EQ(names.size(), 391U);
  for (const std::string_view name : names)
    EXPECT_GT(stock_parts().find(name)->unit_mass_properties.inertia.trace(), 0) << name;
  const std::string first = write_file("first.toml", "");
  const std::string second = write_file("second.toml", "");
  must(save_catalogue(stock_parts(), names, first));
  must(save_catalogue(*must(load_catalogue(first)), names, second));
  EXPECT_GT(text_of(first).size(), 100'000U);
  EXPECT_TRUE(text_of(first) == text_of(second));
}

}  // namespace
}  // namespace periapse::testing
