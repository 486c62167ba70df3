#include "rails/approach.hpp"

#include <algorithm>

#include "celestial/influence.hpp"
#include "rails/closing.hpp"

namespace periapse {
namespace {

/// A bound on the rate at which the distance between two closed orbits changes, where that is at
/// least `distance`. It is all but zero for two that go round together.
///
/// With u measured from their common node, the cosine of the angle between them is
/// cos2(i/2) cos(u1 - u2) + sin2(i/2) cos(u1 + u2).
double greatest_range_rate(const Conic& one, const Conic& other, double distance) {
  struct Rates {
    double radial, slowest, fastest;  // m/s, and rad/s
  };
  const auto rates_of = [](const Conic& conic) {
    const double low = conic.periapsis();
    const double high = conic.apoapsis();
    const double momentum = std::sqrt(conic.mu() * low * (1 + conic.eccentricity()));
    return Rates{conic.mu() * conic.eccentricity() / momentum, momentum / (high * high),
                 momentum / (low * low)};
  };
  if (!one.is_closed() || !other.is_closed() || one.periapsis() == 0) return infinity;
  const Rates a = rates_of(one);
  const Rates b = rates_of(other);
  const Vec3 tilt = one.normal() - other.normal();
  constexpr double rounding = 1e-14;
  const double turning = std::max(a.fastest - b.slowest, b.fastest - a.slowest) +
                         (dot(tilt, tilt) / 4 + rounding) * (a.fastest + b.fastest);
  return a.radial + b.radial + one.apoapsis() * other.apoapsis() * turning / distance;
}

}  // namespace

std::optional<Approach> Approach::begin(const Conic& path, const Body& parent, const Body& child,
                                        Time from) {
  // Padded far beyond rounding, since a window's edge is ill-conditioned near an apsis.
  const double apoapsis = child.orbit.apoapsis();
  const double reach = child.soi_radius + 1e-7 * apoapsis + 1;
  const double inner = child.orbit.periapsis() - reach;
  const double outer = apoapsis + reach;
  if (path.apoapsis() < inner || path.periapsis() > outer) return std::nullopt;

  const Anomaly low = anomaly_at_radius(path, inner);
  const Anomaly high = anomaly_at_radius(path, outer);
  Approach approach;
  approach.legs_ = legs_within_reach(path, low, high, child.orbit, reach);
  if (!approach.legs_.inbound && !approach.legs_.outbound) return std::nullopt;

  // Below the parent's ground the patch has ended anyway.
  const double lowest = std::max({path.periapsis(), inner, parent.radius});
  const double child_lowest = child.orbit.periapsis();
  approach.acceleration_ =
      path.mu() / (lowest * lowest) + child.orbit.mu() / (child_lowest * child_lowest);
  approach.range_rate_ = greatest_range_rate(path, child.orbit, child.soi_radius);
  approach.child_ = &child;
  approach.margin_ = soi_margin(child);
  approach.near_ = time_from_periapsis(path, low);
  approach.far_ = time_from_periapsis(path, high);
  approach.open_window(path, from);
  if (approach.clear_until_ == Time::never()) return std::nullopt;
  return approach;
}

void Approach::open_window(const Conic& path, Time time) {
  const Time inbound = legs_.inbound ? path.next_passage(-near_, time) : Time::never();
  const Time outbound = legs_.outbound ? path.next_passage(far_, time) : Time::never();
  window_end_ = std::min(inbound, outbound);
  if (window_end_ == Time::never()) {
    clear_until_ = window_end_;
    return;
  }
  // If the next start comes after that end, the window is open already.
  const double offset = inbound < outbound ? -far_ : near_;
  const Time start = path.next_passage(offset, time);
  clear_until_ = start <= window_end_ ? start : time;
}

void Approach::step(const Conic& path) {
  const State relative = path.state_at(clear_until_) - child_->orbit.state_at(clear_until_);
  const double distance = length(relative.position);
  const double gap = distance - child_->soi_radius;
  has_arrived_ = gap <= margin_;
  if (gap <= 0) return;
  const double range_rate = dot(relative.position, relative.velocity) / distance;
  // On arrival, one more step toward the sphere squares the remaining error.
  if (has_arrived_ && range_rate >= 0) return;
  clear_until_ =
      clear_until_ + std::max(time_to_close(gap, -range_rate, acceleration_), gap / range_rate_);
  if (!has_arrived_ && clear_until_ >= window_end_) open_window(path, window_end_);
}

}  // namespace periapse
