// Conics from states and from elements, and elements from conics.
#include <fmt/format.h>

#include <algorithm>

#include "core/elementary.hpp"
#include "periapse/conic.hpp"

namespace periapse {
namespace {

using detail::ConicTerms;
using elementary::sin_cos;

// A parabola gets |a| = 2^100 times its distance, and a radial path this gap. Both are far beyond
// what rounding could show, and keep every power in the solver within the range of a double.
constexpr double parabola_scale = 0x1p100;
constexpr double least_gap = 1e-80;

// Below this, an eccentricity or the sine of an inclination is rounding noise.
constexpr double degenerate = 1e-14;

std::optional<Error> check_range(const char* name, double value, double least, double most) {
  if (value >= least && value <= most) return std::nullopt;
  return Error{fmt::format("{} is {}, but must be from {} to {}", name, value, least, most)};
}

std::optional<Error> check_mu_and_epoch(double mu, Time epoch) {
  if (auto error = check_range("mu", mu, 1e-20, 1e30)) return error;
  return check_range("the time", epoch.seconds(), -1e20, 1e20);
}

/// Everything about a conic but its direction in space, seen from one point on it.
struct Shape {
  double gap = 1;
  double width = 1;     // |b / a|
  double turns = 0;     // mean anomaly over 2 pi, from the nearer apsis
  double apsis = 0;     // that apsis, in turns from periapsis: 0 or +-1/2
  double toward = 1;    // the point's major coordinate, in units of |a|
  double sideways = 0;  // and its minor coordinate, in units of |b|
};

Shape ellipse_shape(double e_cosine, double e_sine, double width) {
  const double eccentricity = std::sqrt(e_cosine * e_cosine + e_sine * e_sine);
  // Each form is exact where the other cancels.
  const double gap = eccentricity < 0.5 ? 1 - eccentricity : width * width / (1 + eccentricity);
  const double side = e_cosine < 0 ? -1 : 1;
  const double apsis = e_cosine < 0 ? 2 - gap : gap;
  const double anomaly = elementary::atan2(side * e_sine, side * e_cosine);
  const double mean = apsis * anomaly + (1 - apsis) * elementary::sine_deficit(anomaly);
  const auto half = sin_cos(anomaly / 2);
  return {.gap = gap,
          .width = width,
          .turns = mean / (2 * pi),
          .apsis = e_cosine < 0 ? (anomaly > 0 ? -0.5 : 0.5) : 0,
          .toward = side * (apsis - 2 * half.sin * half.sin),
          .sideways = side * 2 * half.sin * half.cos};
}

Shape hyperbola_shape(double e_sinh, double width) {
  const double eccentricity = std::sqrt(1 + width * width);
  const double gap = width * width / (1 + eccentricity);
  const double sinh = e_sinh / eccentricity;
  const double anomaly = elementary::asinh(sinh);
  const double excess = std::abs(anomaly) < 1.5 ? elementary::sinh_excess(anomaly) : sinh - anomaly;
  return {.gap = gap,
          .width = width,
          .turns = (gap * anomaly + eccentricity * excess) / (2 * pi),
          .toward = gap - sinh * sinh / (1 + std::sqrt(1 + sinh * sinh)),
          .sideways = sinh};
}

double period_of(double mu, double size) { return 2 * pi * size * std::sqrt(size / mu); }

/// The semi-major axis and the gap that `elements` describe.
Result<std::pair<double, double>> size_and_gap(const Elements& elements) {
  const bool parabola = std::isinf(elements.semi_major_axis);
  const double axis =
      parabola ? -parabola_scale * elements.periapsis.value_or(0) : elements.semi_major_axis;
  if (auto error = check_range("the size of the semi-major axis", std::abs(axis), 1e-40, 1e60)) {
    return *error;
  }
  if (auto error = check_range("the eccentricity", elements.eccentricity, 0, 1e70)) return *error;
  const double periapsis = elements.periapsis.value_or(axis * (1 - elements.eccentricity));
  if (!(periapsis >= 0) || periapsis / axis > 1 || periapsis / axis < -1e70) {
    return Error{fmt::format(
        "a semi-major axis of {} m does not fit an eccentricity of {}: it is positive for an "
        "ellipse and negative for a hyperbola",
        axis, elements.eccentricity)};
  }
  return std::pair{axis, std::max(periapsis / std::abs(axis), least_gap)};
}

}  // namespace

Result<Conic> Conic::from_state(double mu, const State& state, Time epoch) {
  const double radius = length(state.position);
  if (auto error = check_mu_and_epoch(mu, epoch)) return *error;
  if (auto error = check_range("the distance from the centre", radius, 1e-15, 1e25)) return *error;
  if (auto error = check_range("the speed", length(state.velocity), 0, 1e12)) return *error;

  double binding = 2 * mu / radius - dot(state.velocity, state.velocity);  // mu / a
  if (binding == 0) binding = -mu / (radius * parabola_scale);
  const bool closed = binding > 0;
  const double size = mu / std::abs(binding);
  const double action = std::sqrt(mu * size);
  const Vec3 momentum = cross(state.position, state.velocity);
  const double width = std::max(length(momentum) / action, std::sqrt(2 * least_gap));
  const double e_sine = dot(state.position, state.velocity) / action;
  const Shape shape =
      closed ? ellipse_shape(1 - radius / size, e_sine, width) : hyperbola_shape(e_sine, width);

  // Turn the local radial and transverse directions back by the true anomaly. Unlike the
  // eccentricity vector, this stays consistent with the timing however round the orbit is.
  const Vec3 radial = state.position / radius;
  const Vec3 transverse = normalized(cross(momentum, radial), any_perpendicular(radial));
  const Vec3 turn = normalized({shape.toward, shape.width * shape.sideways, 0});
  const double period = period_of(mu, size);
  return Conic(ConicTerms{.periapsis_time = epoch - shape.apsis * period - shape.turns * period,
                          .period = closed ? period : -period,
                          .gap = shape.gap,
                          .major = (radial * turn.x - transverse * turn.y) * size,
                          .minor = (radial * turn.y + transverse * turn.x) * (size * shape.width)});
}

Result<Conic> Conic::from_elements(double mu, const Elements& elements, Time epoch) {
  if (auto error = check_mu_and_epoch(mu, epoch)) return *error;
  const auto shape = size_and_gap(elements);
  if (!shape) return shape.error();
  for (const double angle : {elements.inclination, elements.longitude_of_ascending_node,
                             elements.argument_of_periapsis, elements.mean_anomaly}) {
    if (auto error = check_range("an angle", angle, -1e70, 1e70)) return *error;
  }
  const auto [axis, gap] = *shape;
  const double size = std::abs(axis);
  const double period = period_of(mu, size);
  double mean = axis > 0 ? std::remainder(elements.mean_anomaly, 2 * pi) : elements.mean_anomaly;
  if (std::isinf(elements.semi_major_axis)) mean *= std::sqrt(2 * gap * gap * gap);

  const auto node = sin_cos(elements.longitude_of_ascending_node);
  const auto tilt = sin_cos(elements.inclination);
  const auto argument = sin_cos(elements.argument_of_periapsis);
  const Vec3 to_node{node.cos, node.sin, 0};
  const Vec3 to_summit{-node.sin * tilt.cos, node.cos * tilt.cos, tilt.sin};
  const double width = std::sqrt(gap * (axis > 0 ? 2 - gap : 2 + gap));
  return Conic(
      ConicTerms{.periapsis_time = epoch - mean / (2 * pi) * period,
                 .period = std::copysign(period, axis),
                 .gap = gap,
                 .major = (to_node * argument.cos + to_summit * argument.sin) * size,
                 .minor = (to_summit * argument.cos - to_node * argument.sin) * (size * width)});
}

Elements Conic::elements_at(Time time) const {
  const Vec3 pole = normal();
  const double tilt = length({pole.x, pole.y, 0});
  const Vec3 to_node = tilt < degenerate ? Vec3{1, 0, 0} : Vec3{-pole.y, pole.x, 0} / tilt;
  double argument =
      elementary::atan2(dot(terms_.major, cross(pole, to_node)), dot(terms_.major, to_node));
  double mean = time_since_periapsis(time) / std::abs(terms_.period) * (2 * pi);
  if (eccentricity() < degenerate) {
    mean = std::remainder(mean + argument, 2 * pi);
    argument = 0;
  }
  return {.semi_major_axis = semi_major_axis(),
          .eccentricity = eccentricity(),
          .inclination = elementary::atan2(tilt, pole.z),
          .longitude_of_ascending_node =
              elementary::wrap_positive(elementary::atan2(to_node.y, to_node.x)),
          .argument_of_periapsis = elementary::wrap_positive(argument),
          .mean_anomaly = mean,
          .periapsis = periapsis()};
}

}  // namespace periapse
