#include "game/orbits.hpp"

#include <fmt/format.h>

#include "game/game.hpp"
#include "game/nodes.hpp"
#include "periapse/portable_math.hpp"

namespace periapse::krpc {
namespace {

constexpr int revolution_limit = 1000;
constexpr double open_orbit_span = 100;  // radians of mean anomaly that stand in for a revolution

Patch first_patch(Game& game, OrbitKey key) {
  using enum OrbitKey::Kind;
  if (key.kind == kept) return game.objects.kept<Patch>(key.subject);
  if (key.kind == vessel)
    return {accept(orbit_of(game.world(), game.readings.vessel({key.subject}))), {}, {}};
  if (key.kind == node) {
    const PlannedNode planned = find_node(game, {{key.subject}, key.detail});
    return {{planned.before.body, planned.after}, planned.node.time, {}};
  }
  const Body& own = game.body({key.subject});
  return {{own.parent, own.orbit}, {}, {}};
}

}  // namespace

Path::Path(Game& owner, OrbitKey orbit_key) : game(owner), key(orbit_key) {
  const Patch first = first_patch(game, key);
  orbit = {game.body(first.orbit.body).id, first.orbit.conic};
  start = key.kind == OrbitKey::Kind::node ? std::max(first.start, game.now()) : game.now();
  for (std::uint32_t i = 0; i < key.patch; ++i) {
    const Trajectory path = onward();
    if (path.patches.size() < 2) refuse_operation("the path no longer leads to that orbit");
    orbit = path.patches[1].orbit;
    start = path.patches[1].start;
  }
}

Trajectory Path::onward() const {
  if (key.kind == OrbitKey::Kind::body || key.kind == OrbitKey::Kind::kept) return {};
  return predict(game.system(), orbit, start, {.patches = 2, .revolutions = 1});
}

const Body& Path::body() const { return game.system()[orbit.body]; }

Elements Path::elements_at(Time time) const {
  if (key.kind != OrbitKey::Kind::body) return orbit.conic.elements_at(time);
  const BodyDefinition& defined = game.system().definition().bodies[BodyId{key.subject}.index()];
  Elements elements = defined.orbit;
  elements.longitude_of_ascending_node = within_a_turn(elements.longitude_of_ascending_node);
  elements.argument_of_periapsis = within_a_turn(elements.argument_of_periapsis);
  elements.mean_anomaly += 2 * pi * (time - Time(defined.epoch)) / orbit.conic.period();
  return elements;
}

double Path::semi_major_axis() const {
  return key.kind == OrbitKey::Kind::body ? elements_at(start).semi_major_axis
                                          : orbit.conic.semi_major_axis();
}

double Path::periapsis() const {
  if (key.kind != OrbitKey::Kind::body) return orbit.conic.periapsis();
  return semi_major_axis() * (1 - elements_at(start).eccentricity);
}

double Path::apoapsis() const {
  if (key.kind == OrbitKey::Kind::body)
    return semi_major_axis() * (1 + elements_at(start).eccentricity);
  const Conic& conic = orbit.conic;
  return conic.is_closed() ? conic.apoapsis() : 2 * conic.semi_major_axis() - conic.periapsis();
}

double Path::semi_latus_rectum() const {
  return orbit.conic.periapsis() * (1 + orbit.conic.eccentricity());
}

double Path::mean_motion() const {
  const double size = std::abs(orbit.conic.semi_major_axis());
  return std::sqrt(orbit.conic.mu() / size) / size;
}

Mat3 Path::axes() const {
  const Elements elements = elements_at(start);
  return (Rotation::about({0, 0, elements.longitude_of_ascending_node}) *
          Rotation::about({elements.inclination, 0, 0}) *
          Rotation::about({0, 0, elements.argument_of_periapsis}))
      .matrix();
}

double Path::true_anomaly_of(Vec3 direction) const {
  const Vec3 within = axes().transposed() * direction;
  return portable::atan2(within.y, within.x);
}

double Path::true_anomaly_at(Time time) const {
  return true_anomaly_of(orbit.conic.state_at(time).position);
}

double Path::eccentric_anomaly_of(double true_anomaly) const {
  const double e = orbit.conic.eccentricity();
  const portable::SinCos half = portable::sin_cos(std::remainder(true_anomaly, 2 * pi) / 2);
  const double rise = std::sqrt(std::abs(1 - e)) * half.sin;
  const double run = std::sqrt(1 + e) * half.cos;
  return 2 * (orbit.conic.is_closed() ? portable::atan2(rise, run) : portable::atanh(rise / run));
}

double Path::eccentric_anomaly_at(Time time) const {
  return eccentric_anomaly_of(true_anomaly_at(time));
}

double Path::mean_anomaly_at(Time time) const {
  const double anomaly = elements_at(time).mean_anomaly;
  return orbit.conic.is_closed() ? std::remainder(anomaly, 2 * pi) : anomaly;
}

double Path::radius_at(double true_anomaly) const {
  return semi_latus_rectum() /
         (1 + orbit.conic.eccentricity() * portable::sin_cos(true_anomaly).cos);
}

double Path::time_of(double true_anomaly) const {
  const double e = orbit.conic.eccentricity();
  const double anomaly = eccentric_anomaly_of(true_anomaly);
  if (!orbit.conic.is_closed()) {
    return start.seconds() +
           (e * portable::sinh(anomaly) - anomaly - mean_anomaly_at(start)) / mean_motion();
  }
  const double to_go = anomaly - e * portable::sin_cos(anomaly).sin - mean_anomaly_at(start);
  return start.seconds() + (to_go < 0 ? to_go + 2 * pi : to_go) / mean_motion();
}

double Path::speed_at_radius(double radius) const {
  return std::sqrt(orbit.conic.mu() * (2 / radius - 1 / orbit.conic.semi_major_axis()));
}

std::optional<Time> Path::soi_change() const {
  const Trajectory path = onward();
  return path.patches.size() < 2 ? std::nullopt : std::optional(path.patches[1].start);
}

std::vector<ClosestApproach> Path::approaches(const Path& other, int count) const {
  if (count > revolution_limit)
    refuse_argument(fmt::format("at most {} orbits can be searched", revolution_limit));
  const double span = (orbit.conic.is_closed() ? 2 * pi : open_orbit_span) / mean_motion();
  std::vector<ClosestApproach> found;
  for (int i = 0; i < count; ++i) {
    const auto stretch = [&](const Orbit& followed) {
      const auto at = [&](int revolutions) {
        return start + std::min(revolutions * span, Time::limit);
      };
      return Trajectory{{{followed, at(i), at(i + 1)}}, {}, {}};
    };
    const auto approach = closest_approach(game.system(), stretch(orbit), stretch(other.orbit));
    if (!approach) refuse_operation("the orbits have no closest approach");
    found.push_back(*approach);
  }
  return found;
}

}  // namespace periapse::krpc
