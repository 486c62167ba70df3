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

std::string text_of(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

TEST(Catalogue, EveryStockPartLoadsAndAnExportReadsBackTheSame) {
  const auto names = stock_parts().names();
  EXPECT_EQ(names.size(), 516U);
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
