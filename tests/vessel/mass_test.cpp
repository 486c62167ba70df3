// Where a craft's mass acts, and which nozzles its variants have.
#include <gtest/gtest.h>

#include "periapse/observation.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

/// A cube of a tonne, with a chain of two weights of 100 kg on its nose.
Craft weighted_block(bool is_physicsless) {
  return craft_from(plain_parts + "[[part_type]]\nname = 'weight'\nbase = 'block'\nmass = 100\n" +
                    (is_physicsless ? "is_physicsless = true\n" : "") +
                    "[[part]]\ntype = 'block'\n[[part]]\ntype = 'weight'\n"
                    "[[part]]\ntype = 'weight'\n");
}

TEST(Mass, APhysicslessPartIsAPointAtTheCentreOfItsBearer) {
  const Craft craft = weighted_block(true);
  const MassProperties body = mass_properties(craft);
  EXPECT_DOUBLE_EQ(body.mass, 1200);
  EXPECT_NEAR(length(body.centre - craft.parts[0].pose.position), 0, 1e-12);
  EXPECT_NEAR(body.inertia.x.x, 1000.0 / 6, 1e-9);

  const Craft plain = weighted_block(false);
  EXPECT_NEAR(length(mass_properties(plain).centre - plain.parts[0].pose.position),
              (100 * 1 + 100 * 2) / 1200.0, 1e-12);
}

TEST(Mass, AFlightTurnsAsItsBearersAloneWould) {
  World world = deep_space();
  const VesselId id = add_craft(world, weighted_block(true), adrift);
  must(world.apply(SetLoad{id, {}, {10, 0, 0}}));
  world.advance(1);
  EXPECT_NEAR(length(world.vessel(id).spin), 10 / (1000.0 / 6), 1e-9);
}

TEST(Thrusters, AVariantHasAsManyNozzlesAsItsNameSays) {
  for (const auto& [variant, horns] :
       {std::pair{"Angled", 4}, {"5Horn", 5}, {"4Horn", 4}, {"3Horn", 3}, {"2Horn", 2}}) {
    World world = deep_space();
    const Craft craft =
        craft_from(std::string("part = [{ type = 'RCSBlock.v2', variant = '") + variant + "' }]");
    const VesselId id = add_craft(world, craft, adrift);
    EXPECT_EQ(std::ssize(read_actuators(world, id).nozzles), horns) << variant;
  }
}

}  // namespace
}  // namespace periapse::testing
