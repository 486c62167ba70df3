#include "scene/leg.hpp"

#include <algorithm>

#include "play/subject.hpp"

namespace periapse::viewer {
namespace {

/// In s: about a degree of the way round, so that a quick periapsis is not stepped over.
double stride_at(const Patch& patch, Time time) {
  const State state = patch.orbit.conic.state_at(time);
  const double span = std::min(patch.end - patch.start, patch.orbit.conic.period());
  return std::clamp(0.02 * length(state.position) / length(state.velocity), span / 20'000,
                    span / 50);
}

LegPoint nearest_on(const Scene& scene, const Leg& leg, Pixel pixel) {
  const Patch& patch = leg.patch();
  const Time end = patch.start + std::min(patch.end - patch.start, patch.orbit.conic.period());
  LegPoint best;
  const auto consider = [&](Time time) {
    const Vec3 position = leg.position_at(time);
    const auto place = scene.lens.project(position);
    if (place && distance(*place, pixel) < best.miss && !scene.is_eclipsed(position))
      best = {0, time, distance(*place, pixel)};
  };
  for (Time time = patch.start; time < end; time = time + stride_at(patch, time)) consider(time);
  if (best.miss == infinity) return best;
  double stride = stride_at(patch, best.time);
  for (int round = 0; round < 24; ++round, stride /= 2) {
    const Time middle = best.time;
    consider(std::max(middle - stride, patch.start));
    consider(std::min(middle + stride, end));
  }
  return best;
}

}  // namespace

Vec3 Leg::centre_at(Time time) const {
  return is_carried() ? centre_ + carrier_->orbit.state_at(time).position : centre_;
}

Vec3 Leg::position_at(Time time) const {
  return centre_at(time) + patch_.orbit.conic.state_at(time).position;
}

Vec3 Leg::point(double parameter) const { return position_at(time_at(parameter)); }

double Leg::stray(double from, double to) const {
  const Conic& conic = patch_.orbit.conic;
  const Time start = time_at(from);
  const Time end = time_at(to);
  const double lowest =
      conic.next_passage(0, start) < end
          ? conic.periapsis()
          : std::min(length(conic.state_at(start).position), length(conic.state_at(end).position));
  double pull = conic.mu() / (lowest * lowest);
  if (is_carried()) pull += carrier_->orbit.mu() / std::pow(carrier_->orbit.periapsis(), 2);
  return pull * (end - start) * (end - start) / 8;
}

std::vector<Leg> place_legs(const World& world, const Trajectory& trajectory,
                            const Observer& focus) {
  const System& system = world.system();
  std::vector<Leg> legs;
  legs.reserve(trajectory.patches.size());
  for (const Patch& patch : trajectory.patches) {
    const Body& body = system[patch.orbit.body];
    const bool is_here = system.is_within(trajectory.patches[0].orbit.body, body.id) ||
                         system.is_within(focus.body, body.id);
    if (is_here) {
      legs.emplace_back(patch, position_of(world, body.id, focus), nullptr);
    } else if (legs.back().patch().orbit.body == body.id) {
      // After a burn there, it stays where the body was at the burn.
      legs.emplace_back(patch, legs.back().centre_at(patch.start), nullptr);
    } else {
      legs.emplace_back(patch, position_of(world, body.parent, focus), &body);
    }
  }
  return legs;
}

LegPoint nearest_point(const Scene& scene, std::span<const Leg> legs, Pixel pixel) {
  LegPoint best;
  for (std::size_t i = 0; i < legs.size(); ++i) {
    const LegPoint own = nearest_on(scene, legs[i], pixel);
    if (own.miss < best.miss) best = {i, own.time, own.miss};
  }
  return best;
}

}  // namespace periapse::viewer
