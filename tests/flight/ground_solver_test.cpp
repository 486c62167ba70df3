// The direct solver against closed forms and Bullet's iterations; and the samples that feed it.
#include "flight/ground_solver.hpp"

#include "flight/ground_probe.hpp"
#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

constexpr double contact_step = 0.02;

ContactBody tonne_at(Vec3 linear, Vec3 angular = {}) {
  return {1000, Mat3::diagonal({900, 1100, 600}), {}, {linear, angular}};
}

Velocities after_contact(const std::vector<Contact>& contacts, ContactBody body) {
  EXPECT_TRUE(solve_ground_contacts(contacts, body, contact_step));
  return body.velocities;
}

TEST(GroundSolver, ABlowOnOneCornerFollowsTheImpulseEquation) {
  const Velocities end = after_contact({{{1, 0, -1}, {0, 0, 1}}}, tonne_at({0, 0, -2}));
  const double impulse = 2 / (1.0 / 1000 + 1.0 / 1100);
  EXPECT_NEAR(end.linear.z, -2 + impulse / 1000, 1e-4);
  EXPECT_NEAR(end.angular.y, -impulse / 1100, 1e-4);
}

TEST(GroundSolver, ASpringIsTakenImplicitlyAndNeverPulls) {
  const Contact spring{
      .position = {0, 0, -1}, .normal = {0, 0, 1}, .gap = -0.1, .stiffness = 4e4, .damping = 5e3};
  const double speed = after_contact({spring}, tonne_at({0, 0, -1})).linear.z;
  EXPECT_NEAR(1000 * (speed + 1) / contact_step, -4e4 * (speed * contact_step - 0.1) - 5e3 * speed,
              1e-6);
  EXPECT_EQ(after_contact({spring}, tonne_at({0, 0, 3})).linear.z, 3);
}

TEST(GroundSolver, FrictionHoldsUpToItsConeAndThenSlides) {
  std::vector<Contact> feet;
  for (const Vec3 foot : {Vec3{1, 1, -0.3}, {-1, 1, -0.3}, {1, -1, -0.3}, {-1, -1, -0.3}})
    feet.push_back({foot, {0, 0, 1}, 0, 0.7});
  EXPECT_LT(length(after_contact(feet, tonne_at({0.12, 0.05, -0.2})).linear), 1e-5);
  const Vec3 sliding = after_contact(feet, tonne_at({0.6, 0.8, -0.2})).linear;
  EXPECT_LT(length(sliding - Vec3{0.6, 0.8, 0} * (1 - 0.7 * 0.2)), 1e-3);
}

TEST(GroundSolver, AgreesWithBulletOnUnevenGround) {
  Random random(11);
  int agreed = 0;
  constexpr int cases = 1000;
  for (int i = 0; i < cases; ++i) {
    std::vector<Contact> feet(static_cast<std::size_t>(1 + i % 6));
    for (Contact& foot : feet) {
      foot = {.position = {random.uniform(-2, 2), random.uniform(-2, 2), random.uniform(-1, -0.9)},
              .normal = normalized(Vec3{0, 0, 1} + random.direction() * 0.05),
              .gap = random.uniform(-0.02, 0),
              .friction = random.uniform(0, 0.8),
              .stiffness = i % 4 == 0 ? 0 : 1e4,
              .damping = 3e3};
    }
    ContactBody ours = tonne_at(random.direction() * random.uniform(0, 1) + Vec3{0, 0, -1},
                                random.direction() * 0.2);
    ContactBody theirs = ours;
    solve_contacts(feet, {&theirs, 1}, contact_step);
    if (!solve_ground_contacts(feet, ours, contact_step)) continue;
    const double difference = length(ours.velocities.linear - theirs.velocities.linear) +
                              length(ours.velocities.angular - theirs.velocities.angular);
    agreed += difference < 0.01 ? 1 : 0;
  }
  // With friction an answer need not be unique, and Bullet stops before it has converged.
  EXPECT_GT(agreed, 0.9 * cases);
}

TEST(GroundProbe, IsCloseToTheGroundAndOwesNothingToWhatItWasAskedBefore) {
  const System& system = *rugged_kerbol();
  const Body& mun = system[must(system.find("Mun"))];
  const Relief& relief = system.reliefs()[mun.id.index()];
  const Relief smooth(body_named("Mun"));
  Random random(12);
  GroundProbe used(1);
  Vec3 up;
  for (int i = 0; i < 500; ++i) {
    up = i % 20 == 0 ? random.direction() : normalized(up * mun.radius + random.direction() * 0.05);
    const Vec3 point = up * (mun.radius + relief.at(up).height);
    if (i % 7 == 0) {
      used.aim(mun, smooth);
      EXPECT_EQ(used.tangent_under(point, 0).height, 0);
    }
    GroundProbe fresh(1);
    fresh.aim(mun, relief);
    used.aim(mun, relief);
    const GroundProbe::Tangent tangent = used.tangent_under(point, 0);
    EXPECT_EQ(tangent.point, fresh.tangent_under(point, 0).point);
    EXPECT_NEAR(dot(point - tangent.point, tangent.normal), 0, 2e-3);
    EXPECT_EQ(used.ceiling(point, 3), fresh.ceiling(point, 3));
    EXPECT_GE(used.ceiling(point, 3), relief.at(point + random.direction() * 3).height);
  }
}

}  // namespace
}  // namespace periapse::testing
