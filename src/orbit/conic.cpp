// What a conic can be asked.
#include "periapse/conic.hpp"

#include "orbit/anomaly.hpp"
#include "orbit/kepler-inl.hpp"

namespace periapse {
namespace {

namespace kepler = HWY_NAMESPACE;

kepler::Elapsed<double> elapsed_since_periapsis(const detail::ConicTerms& terms, Time time) {
  return kepler::elapsed_since(terms.periapsis_time.seconds(), terms.periapsis_time.residue(),
                               time);
}

/// `start` plus whole periods, with the same exact products as the solver's reduction.
Time after_turns(Time start, double turns, double period) {
  const double head = kepler::keep_bits(period, ~std::uint64_t{0} << 27U);
  return start + turns * head + turns * (period - head);
}

kepler::PlaneState<double> solve(const detail::ConicTerms& terms, Time time) {
  const auto elapsed = elapsed_since_periapsis(terms, time);
  return terms.period > 0 ? kepler::solve_ellipse(elapsed, terms.period, terms.gap)
                          : kepler::solve_hyperbola(elapsed, terms.period, terms.gap);
}

}  // namespace

Anomaly anomaly_at_time(const Conic& conic, Time time) {
  const auto plane = solve(conic.terms(), time);
  const double sine_square = (conic.terms().gap - plane.major) / 2;
  // The larger of the pair comes from the versine, and the smaller, precisely, from the sine.
  if (conic.is_closed() && sine_square > 0.5) {
    const double sine = std::copysign(std::sqrt(sine_square), plane.minor);
    return {sine, plane.minor / (2 * sine)};
  }
  const double cosine = std::sqrt(1 - curvature(conic) * sine_square);
  return {plane.minor / (2 * cosine), cosine};
}

State Conic::state_at(Time time) const {
  const auto plane = solve(terms_, time);
  return {terms_.major * plane.major + terms_.minor * plane.minor,
          terms_.minor * plane.minor_rate - terms_.major * plane.major_fall};
}

double Conic::mu() const {
  const double size = length(terms_.major);
  const double speed = 2 * pi / terms_.period * size;
  return speed * speed * size;
}

double Conic::eccentricity() const { return 1 - curvature(*this) * terms_.gap; }

double Conic::semi_major_axis() const { return curvature(*this) * length(terms_.major); }

double Conic::periapsis() const { return length(terms_.major) * terms_.gap; }

double Conic::apoapsis() const {
  return is_closed() ? length(terms_.major) * (2 - terms_.gap) : infinity;
}

double Conic::period() const { return is_closed() ? terms_.period : infinity; }

Vec3 Conic::normal() const { return normalized(cross(terms_.major, terms_.minor), {0, 0, 1}); }

double Conic::time_since_periapsis(Time time) const {
  const auto [high, low] = elapsed_since_periapsis(terms_, time);
  return low + (is_closed() ? kepler::within_period(high, period(), 1 / period()) : high);
}

double Conic::time_to_radius(double radius) const {
  if (radius >= apoapsis()) return period() / 2;
  return time_from_periapsis(*this, anomaly_at_radius(*this, radius));
}

Time Conic::next_passage(double offset, Time time) const {
  const Time first = terms_.periapsis_time + offset;
  if (!is_closed()) return first > time ? first : Time::never();
  // The nearest passage is the answer or the one before it. A passage's time depends only on its
  // number, so asking again from the answer always gives the one after.
  const double turns = std::round((time - first) / period());
  const Time nearest = after_turns(first, turns, period());
  return nearest > time ? nearest : after_turns(first, turns + 1, period());
}

}  // namespace periapse
