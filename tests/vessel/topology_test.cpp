#include "vessel/topology.hpp"

#include <algorithm>

#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

/// Summed part by part about the origin, with no use of a whole craft's inertia.
struct Totals {
  double mass = 0;
  Vec3 momentum;
  Vec3 angular_momentum;
  std::vector<std::uint32_t> ids;

  explicit Totals(const std::vector<RigidCraft>& bodies) {
    for (const RigidCraft& body : bodies) {
      const Vec3 centre = mass_properties(body.craft).centre;
      for (const Part& part : body.craft.parts) {
        const MassProperties unit = part.type->unit_mass_properties.placed(
            Pose{{}, body.attitude} * Pose{-centre} * part.pose);
        const Vec3 velocity = body.state.velocity + cross(body.spin, unit.centre);
        mass += part.mass();
        momentum += velocity * part.mass();
        angular_momentum +=
            cross(body.state.position + unit.centre, velocity) * part.mass() +
            unit.inertia * body.spin * std::max(part.mass(), part.type->least_inertial_mass);
        ids.push_back(part.id.value);
      }
    }
    std::ranges::sort(ids);
  }
};

PartAddress any_part(const std::vector<RigidCraft>& bodies, Random& random) {
  const std::size_t craft = random.below(bodies.size());
  return {craft, static_cast<PartIndex>(random.below(bodies[craft].craft.parts.size()))};
}

TEST(Topology, AnySplitOrJoinConservesMassAndBothMomenta) {
  Random random(1);
  const Craft design = craft_at("two-stage");
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<RigidCraft> bodies;
    for (std::size_t made = 0; bodies.size() < 3;) {
      bodies.push_back({{},
                        design,
                        {random.direction() * 20, random.direction() * 3},
                        random_rotation(random),
                        random.direction()});
      for (Part& part : bodies.back().craft.parts) part.id = PartId::at(made++);
    }
    const Totals before(bodies);
    for (int step = 0; step < 8; ++step) {
      std::vector<Weld> welds(random.below(3));
      std::vector<Cut> cuts(random.below(3));
      for (Weld& weld : welds) weld = {any_part(bodies, random), any_part(bodies, random)};
      for (Cut& cut : cuts) cut = {any_part(bodies, random), random.uniform(0, 100)};
      bodies = regroup(bodies, welds, cuts);
      for (const RigidCraft& body : bodies) ASSERT_FALSE(find_fault(body.craft));
      const Totals after(bodies);
      ASSERT_EQ(after.ids, before.ids);
      ASSERT_NEAR(after.mass, before.mass, 1e-9);
      ASSERT_LT(length(after.momentum - before.momentum), 1e-7);
      ASSERT_LT(length(after.angular_momentum - before.angular_momentum), 1e-5);
    }
  }
}

TEST(Topology, ADecouplersImpulseIsSharedByMass) {
  const Craft craft = craft_from(
      "part = [{ type = 'pod' }, { type = 'ring', stage = 0 }, { type = 'tank', resources.fuel = "
      "3000 }]\n" +
      plain_parts);
  const std::vector<Cut> cuts = cuts_by(craft, {false, true, false});
  const auto pieces = regroup({{{}, craft, {}, {}, {}}}, {}, cuts);
  ASSERT_EQ(pieces.size(), 2U);
  EXPECT_LT(length(pieces[0].state.velocity - Vec3{0, 0, 0.5}), 1e-15);
  EXPECT_LT(length(pieces[1].state.velocity - Vec3{0, 0, -0.125}), 1e-15);
  EXPECT_LT(length(pieces[1].spin), 1e-15);

  const std::vector<RigidCraft> spinning = {{{}, craft, {}, {}, {0.3, -0.2, 1}}};
  EXPECT_LT(length(Totals(regroup(spinning, {}, cuts)).angular_momentum -
                   Totals(spinning).angular_momentum),
            1e-10);
}

}  // namespace
}  // namespace periapse::testing
