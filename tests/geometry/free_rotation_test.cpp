#include "geometry/free_rotation.hpp"

#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

Vec3 momentum_of(const Mat3& inertia, const Turning& turning) {
  return turning.attitude * (inertia * (turning.attitude.inverse() * turning.spin));
}

double angle_between(const Rotation& a, const Rotation& b) {
  return length((a * b.inverse()).turn());
}

/// Fourth-order Runge-Kutta on the quaternion, with the momentum fixed in space.
Turning integrate_turning(const Mat3& inertia, const Turning& start, double seconds) {
  constexpr int steps = 4000;
  const Vec3 momentum = momentum_of(inertia, start);
  const auto spin = [&](const Rotation& q) {
    return q.normalized() * inertia.solve(q.normalized().inverse() * momentum);
  };
  const auto rate = [&](const Rotation& q) { return Rotation{spin(q) / 2, 0} * q; };
  const auto plus = [](const Rotation& q, const Rotation& change, double scale) {
    return Rotation{q.vector + change.vector * scale, q.scalar + change.scalar * scale};
  };
  const double h = seconds / steps;
  Rotation q = start.attitude;
  for (int i = 0; i < steps; ++i) {
    const Rotation k1 = rate(q);
    const Rotation k2 = rate(plus(q, k1, h / 2));
    const Rotation k3 = rate(plus(q, k2, h / 2));
    const Rotation k4 = rate(plus(q, k3, h));
    q = plus(q, plus(plus(k1, k4, 1), plus(k2, k3, 1), 2), h / 6).normalized();
  }
  return {q, spin(q)};
}

void expect_conserved(const Mat3& inertia, const Turning& start, const Turning& later) {
  const Vec3 before = momentum_of(inertia, start);
  const Vec3 after = momentum_of(inertia, later);
  EXPECT_LE(length(after - before), 1e-11 * length(before));
  EXPECT_NEAR(dot(after, later.spin) / dot(before, start.spin), 1, 1e-11);
}

/// `spin` is in the principal axes, which `frame` turns into the body's.
void expect_true_motion(Vec3 moments, Vec3 spin, const Rotation& frame, const Rotation& attitude) {
  SCOPED_TRACE(::testing::Message() << "moments " << moments << ", spin " << spin);
  const Mat3 inertia = frame.matrix() * Mat3::diagonal(moments) * frame.matrix().transposed();
  const Turning start{attitude, attitude * (frame * spin)};
  const FreeRotation motion(inertia, start);
  for (const double angle : {-0.5, 8.0}) {
    const double seconds = angle / length(spin);
    const Turning truth = integrate_turning(inertia, start, seconds);
    EXPECT_LT(angle_between(motion.after(seconds).attitude, truth.attitude), 1e-8);
    EXPECT_LT(length(motion.after(seconds).spin - truth.spin), 1e-8 * length(spin));
  }
  expect_conserved(inertia, start, motion.after(1e13));
}

void expect_true_in_any_frame(Vec3 moments, Vec3 spin, Random& random) {
  expect_true_motion(moments, spin, {}, {});
  const Rotation frame = random_rotation(random);
  expect_true_motion(moments, spin, frame, random_rotation(random));
}

TEST(FreeRotation, AgreesWithIntegration) {
  Random random(1);
  for (int i = 0; i < 60; ++i) {
    const Vec3 squares{random.log_uniform(1, 100), random.log_uniform(1, 100),
                       random.log_uniform(1, 100)};
    const Vec3 moments{squares.y + squares.z, squares.z + squares.x, squares.x + squares.y};
    const Vec3 axis = random.direction();
    expect_true_in_any_frame(moments, axis * random.log_uniform(1e-3, 10), random);
  }
}

TEST(FreeRotation, HoldsForSymmetricAndNearlySymmetricBodies) {
  Random random(2);
  for (const double gap : {0.0, 1e-15, 1e-12, 1e-8, 1e-4}) {
    for (const double third : {0.05, 1 + 2 * gap, 1.9}) {
      for (const double axial : {0.0, 1e-9, 0.7}) {
        expect_true_in_any_frame({1, 1 + gap, third}, {0.6, -0.8, axial}, random);
      }
    }
  }
}

TEST(FreeRotation, HoldsOnAndNearEachPrincipalAxis) {
  Random random(3);
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, -1, 0}, Vec3{0, 0, -1}}) {
    for (const double offset : {0.0, 1e-200, 1e-14, 1e-10, 1e-6, 1e-2}) {
      expect_true_in_any_frame({2, 3, 4}, axis + random.direction() * offset, random);
    }
  }
}

TEST(FreeRotation, HoldsOnAndNearTheSeparatrix) {
  Random random(4);
  for (const double offset : {0.0, 1e-15, -1e-15, 1e-9, -1e-9}) {
    for (const double middle : {0.0, 1.0, -1e4}) {
      expect_true_in_any_frame({3, 4, 6}, {2, middle, 1 + offset}, random);
    }
  }
}

TEST(FreeRotation, ATumblingNeedleStartsWithoutAJump) {
  for (const double gap : {1e-12, 1e-10, 1e-8, 1e-6}) {
    const Vec3 spin{0.6, 0.8, 1e-7};
    const FreeRotation motion(Mat3::diagonal({1 + gap, 1, 2e-6}), {{}, spin});
    EXPECT_LT(angle_between(motion.after(1e-5).attitude, Rotation::about(spin * 1e-5)), 1e-8);
  }
}

TEST(FreeRotation, HoldsAtAnyScale) {
  Random random(5);
  expect_true_in_any_frame(Vec3{2, 3, 4} * 1e15, Vec3{1, 2, 3} * 1e-40, random);
  expect_true_in_any_frame(Vec3{2, 3, 4} * 1e-15, Vec3{1, 2, 3} * 1e6, random);
}

TEST(FreeRotation, ASpinAboutTheMiddleAxisFlipsRepeatedly) {
  const Mat3 inertia = Mat3::diagonal({1000, 2000, 3000});
  const Turning start{{}, {0.01, 1, 0.01}};
  const FreeRotation motion(inertia, start);
  Turning truth = start;
  int flips = 0;
  for (int seconds = 10; seconds <= 600; seconds += 10) {
    const Turning later = motion.after(seconds);
    const double before = truth.attitude.matrix().y.y;
    truth = integrate_turning(inertia, truth, 10);
    flips += before * later.attitude.matrix().y.y < 0 ? 1 : 0;
    EXPECT_LT(angle_between(later.attitude, truth.attitude), 1e-6);
    expect_conserved(inertia, start, later);
  }
  // Flips come every 2 K / 0.577 = 19.5 s, where K = ln(4 / k') and k' = 0.01414.
  EXPECT_NEAR(flips, 600 / 19.5, 1);
}

TEST(FreeRotation, StartsWithTheSameBits) {
  Random random(6);
  const Turning start{random_rotation(random), random.direction()};
  const Mat3 inertia = Mat3::diagonal({2, 3, 4});
  EXPECT_EQ(FreeRotation(inertia, start).after(0).spin, start.spin);
  for (const Turning& same : {FreeRotation(inertia, start).after(0),
                              FreeRotation(inertia, {start.attitude, {}}).after(1e13)}) {
    EXPECT_EQ(same.attitude.vector, start.attitude.vector);
    EXPECT_EQ(same.attitude.scalar, start.attitude.scalar);
  }
}

TEST(FreeRotation, ASingularBodyTurnsSteadily) {
  const Vec3 spin{0.1, 0.2, 0.3};
  for (const Vec3 moments : {Vec3{}, Vec3{5, 5, 0}, Vec3{0, 1, 0}}) {
    const Turning later = FreeRotation(Mat3::diagonal(moments), {{}, spin}).after(2);
    EXPECT_EQ(later.spin, spin);
    EXPECT_LT(length(later.attitude.turn() - spin * 2), 1e-15);
  }
}

}  // namespace
}  // namespace periapse::testing
