// Jacobi's solution of Euler's equations, as in Landau and Lifshitz, "Mechanics", section 37. Two
// of Euler's angles follow from where the momentum lies in the body, and the third, the precession
// about the momentum, is an elliptic integral of the third kind.
#include "geometry/free_rotation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/elementary.hpp"
#include "core/vectors.hpp"
#include "geometry/elliptic.hpp"

namespace periapse {
namespace {

constexpr Vec3 x_axis{1, 0, 0};
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};

/// From principal axes, in falling order of moment, to the body's frame: Jacobi's eigenvalue
/// method, with each turn taken so as to leave the greater moment first.
Rotation principal_axes(const Mat3& inertia) {
  constexpr int sweeps = 6;  // convergence is quadratic, and four are nearly always enough
  constexpr std::array<std::pair<Vec3, Vec3>, 3> planes = {
      {{x_axis, y_axis}, {x_axis, z_axis}, {y_axis, z_axis}}};
  Rotation axes;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const auto& [first, second] : planes) {
      const Vec3 a = axes * first;
      const Vec3 b = axes * second;
      const double difference = dot(a, inertia * a) - dot(b, inertia * b);
      const double angle = elementary::atan2(2 * dot(a, inertia * b), difference) / 2;
      axes = (axes * Rotation::about(cross(first, second) * angle)).normalized();
    }
  }
  return axes;
}

/// Moments that differ by little more than rounding are made equal, which also keeps their order.
Vec3 principal_moments(const Mat3& inertia, const Rotation& axes) {
  constexpr double resolution = 1e-13;
  const Mat3 frame = axes.matrix();
  Vec3 moments{dot(frame.x, inertia * frame.x), dot(frame.y, inertia * frame.y),
               dot(frame.z, inertia * frame.z)};
  // In a slender body, the precession loses more digits to a slight difference than to ignoring it.
  const double slenderness = moments.y / moments.z;
  if (moments.x - moments.y < resolution * slenderness * moments.y) moments.x = moments.y;
  if (moments.y - moments.z < resolution * moments.y) moments.z = moments.y;
  return moments;
}

/// Whether the spin lies along the momentum, to within rounding.
bool is_steady(const Mat3& inertia, Vec3 spin) {
  const Vec3 axis = normalized(spin);
  const Vec3 momentum = inertia * axis;
  return length(cross(axis, momentum)) <= 2e-15 * length(momentum);
}

/// The momentum circles whichever of the axes x and z has the greater pull; at a tie, on the
/// separatrix, it heads for y.
struct Pulls {
  double x;
  double z;

  Pulls(Vec3 rates, Vec3 direction)
      : x(std::abs(rates.x - rates.y) * direction.x * direction.x),
        z(std::abs(rates.y - rates.z) * direction.z * direction.z) {}
};

}  // namespace

FreeRotation::Polhode::Polhode(Vec3 axis_rates, Vec3 direction)
    : rates(axis_rates), characteristic((rates.x - rates.y) / (rates.y - rates.z)) {
  const double stretch = std::sqrt(1 + characteristic);
  const double across = direction.y / stretch;
  width = std::copysign(length({direction.x, across, 0}), direction.x);
  height = std::copysign(length({direction.z, across * std::sqrt(characteristic), 0}), direction.z);
  frequency = (rates.x - rates.z) * height / stretch;

  // The separatrix has no period, so a neighbour far closer than rounding stands in for it.
  const Pulls pulls(rates, direction);
  const double first_dn = direction.z / height;
  complement = first_dn * std::max(std::sqrt(1 - pulls.x / pulls.z), 1e-12);
  const elliptic::Jacobi quarter{1, 0, complement};
  half_period = 2 * elliptic::argument(quarter);
  half_period_deficit = 2 * elliptic::third_kind_deficit(quarter, characteristic);
  if (width != 0) {
    phase = elliptic::argument({across / width, direction.x / width, first_dn});
  }
}

Turning FreeRotation::Polhode::at(double seconds) const {
  const double u = phase + frequency * seconds;
  const double reduced = std::remainder(u, half_period);
  const double half_periods = std::round((u - reduced) / half_period);
  const elliptic::Jacobi functions = elliptic::jacobi(reduced, complement);
  const double deficit =
      half_periods * half_period_deficit + elliptic::third_kind_deficit(functions, characteristic);
  const double precession = rates.x * seconds - (rates.x - rates.z) / frequency * deficit;

  const double sign = std::fmod(half_periods, 2) == 0 ? 1 : -1;
  const Vec3 across{sign * functions.cn, sign * functions.sn * std::sqrt(1 + characteristic), 0};
  const Vec3 direction = across * width + z_axis * (height * functions.dn);
  const double nutation = elementary::atan2(length(across) * width, direction.z);
  const double roll = elementary::atan2(across.x, across.y);
  const Rotation attitude = Rotation::about(z_axis * precession) *
                            Rotation::about(x_axis * nutation) * Rotation::about(z_axis * roll);
  return {attitude, attitude * times(rates, direction)};
}

FreeRotation::FreeRotation(const Mat3& inertia, const Turning& start) : start_(start) {
  constexpr double slowest = 1e-60;  // rad/s; keeps the squares below from underflowing
  constexpr double thinnest = 1e-9;  // the least moment, as a share of all three
  if (!(length(start.spin) > slowest && inertia.trace() > 0)) return;
  const Mat3 shape = inertia * (1 / inertia.trace());
  const Vec3 spin = start.attitude.inverse() * start.spin;
  if (is_steady(shape, spin)) return;

  Rotation axes = principal_axes(shape);
  const Vec3 moments = principal_moments(shape, axes);
  if (!(moments.z > thinnest)) return;
  const Vec3 momentum = times(moments, axes.inverse() * spin);
  Vec3 direction = normalized(momentum);
  Vec3 rates = Vec3{1 / moments.x, 1 / moments.y, 1 / moments.z} * length(momentum);

  const Pulls pulls(rates, direction);
  if (std::max(pulls.x, pulls.z) < slowest * rates.y) return;
  if (pulls.x > pulls.z) {
    axes = axes * Rotation::about(y_axis * (pi / 2));
    direction = {-direction.z, direction.y, direction.x};
    std::swap(rates.x, rates.z);
  }
  const Polhode& polhode = polhode_.emplace(Polhode(rates, direction));
  body_to_principal_ = axes.inverse();
  momentum_to_inertial_ = start.attitude * axes * polhode.at(0).attitude.inverse();
}

Turning FreeRotation::after(double seconds) const {
  if (seconds == 0 || start_.spin == Vec3{}) return start_;
  if (!polhode_) return {Rotation::about(start_.spin * seconds) * start_.attitude, start_.spin};
  const Turning turning = polhode_->at(seconds);
  return {(momentum_to_inertial_ * turning.attitude * body_to_principal_).normalized(),
          momentum_to_inertial_ * turning.spin};
}

}  // namespace periapse
