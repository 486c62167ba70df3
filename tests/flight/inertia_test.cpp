// A part under its `least_inertial_mass` is as hard to turn as if it weighed that.
#include <fmt/format.h>

#include <algorithm>

#include "flight/mass_table.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

TEST(Inertia, ADrainingBallStopsGettingEasierToTurnAtItsLeastInertialMass) {
  for (const double fuel : {0.0, 500.0, 800.0, 1500.0}) {
    const Craft craft = craft_from(fmt::format(R"(part = [{{ type = "ball" }}]
      [[part_type]]
      name = "ball"
      mass = 200
      least_inertial_mass = 1000
      tanks = [{{ resource = "LiquidFuel", amount = {}, capacity = 300 }}]
      shapes = [{{ sphere.radius = 0.5 }}])",
                                               fuel / 5));
    const double moment = 0.4 * 0.25 * std::max(200 + fuel, 1000.0);
    for (const MassProperties& body : {mass_properties(craft), MassTable(craft).total()}) {
      EXPECT_DOUBLE_EQ(body.mass, 200 + fuel);
      EXPECT_LT(distance(body.inertia, Mat3::diagonal({moment, moment, moment})), 1e-9);
    }
  }
}

TEST(Inertia, AFlightsTableAgreesWithTheSumOverPartsHoweverFullItsTanks) {
  Random random(3);
  Craft craft = craft_at("mun-rocket");
  const MassTable table(craft);
  for (int trial = 0; trial < 20; ++trial) {
    for (Part& part : craft.parts) {
      for (Tank& tank : part.tanks) tank.amount = tank.capacity * random.uniform(0, 1);
    }
    const Mat3 sum = mass_properties(craft).inertia;
    EXPECT_LT(distance(table.total().inertia, sum), 1e-12 * sum.trace());
  }
}

TEST(Inertia, TheGamesPartsTurnLikeATonneUnlessTheyArePhysicsless) {
  // An FL-R120 is a cylinder of 0.625 m in radius, and weighs 560 kg.
  EXPECT_NEAR(Part::of(stock_parts().find("RCSFuelTank")).inertia().z.z, 1000 * 0.625 * 0.625 / 2,
              1e-6);
  // No point of a Z-100 of 5 kg is 0.3 m from its centre.
  EXPECT_LT(Part::of(stock_parts().find("batteryPack")).inertia().z.z, 5 * 0.3 * 0.3);
}

}  // namespace
}  // namespace periapse::testing
