#include "pilot/lookout.hpp"

#include <algorithm>

#include "celestial/spin.hpp"
#include "flight/footprint.hpp"
#include "world/visitors.hpp"

namespace periapse {
namespace {

constexpr double cliff = 1;  // as a grade

}  // namespace

Lookout::Lookout(const Cockpit& cockpit)
    : cockpit_(cockpit),
      ground_(cockpit.world.ground(cockpit.body.id)),
      to_fixed_(to_body_fixed(cockpit.body, cockpit.now)) {}

double Lookout::surface_under(Vec3 position) const {
  const double height = ground_->at(to_fixed(normalized(position))).height;
  return cockpit_.body.terrain.has_ocean ? std::max(height, 0.0) : height;
}

Vec3 Lookout::normal_under(Vec3 position) const {
  return from_fixed(
      cockpit_.world.ground_toward(cockpit_.body.id, to_fixed(normalized(position))).normal);
}

/// To be at a height h in a time t takes an acceleration of 2 (h - h0 - v t) / t². The samples
/// sweep over the ground from tick to tick, so a narrow ridge is seen before it is near.
double Lookout::lift_to_clear(Vec3 level_acceleration, double duration) const {
  constexpr int samples = 12;
  constexpr double most_margin = 150;   // m over the surface
  constexpr double margin_grade = 0.1;  // nearer than that allows, so that it can leave the ground
  const Vec3 drift = cockpit_.level(cockpit_.gauges.surface_velocity);
  const double gravity = cockpit_.net_gravity();
  const double peak = std::max(ground_->highest(), 0.0) + most_margin;
  double lift = -infinity;
  for (int sample = 1; sample <= samples; ++sample) {
    const double time = duration * sample / samples;
    const double falling =
        cockpit_.altitude() + (cockpit_.climb_rate() - gravity * time / 2) * time;
    if (falling > peak) continue;
    const Vec3 travel = (drift + level_acceleration * (time / 2)) * time;
    const double wanted = surface_under(cockpit_.vessel.state.position + travel) +
                          std::min(most_margin, margin_grade * length(travel));
    lift = std::max(lift, 2 * (wanted - falling) / (time * time));
  }
  return lift;
}

double Lookout::grade_at(Vec3 position) const {
  const Body& body = cockpit_.body;
  const Elevation ground = ground_->at(to_fixed(normalized(position)));
  if (body.terrain.has_ocean && ground.height < 0) return cliff;
  return length(ground.gradient) / (body.radius + ground.height);
}

/// Each keeps to its own cell of a Voronoi diagram, less a margin. The cell is convex, so the way
/// to any place in it is clear too.
void Lookout::note_vessels(Vec3 stop) {
  constexpr double berth = 8;  // m
  constexpr double sight = 10e3;
  const double room = berth + reach_of(cockpit_.craft(), mass_properties(cockpit_.craft()).centre);
  for (const Visitor& other :
       visitors_of(WorldAccess::state(cockpit_.world), cockpit_.body, cockpit_.vessel.id)) {
    const Vec3 offset = (normalized(from_fixed(other.position)) - normalized(stop)) * length(stop);
    if (length(offset) > sight) continue;
    const Vec3 toward = normalized(offset, any_perpendicular(cockpit_.up));
    fences_.push_back({toward, dot(stop, toward) + (length(offset) - room - other.reach) / 2});
  }
}

double Lookout::steepness(Vec3 position) const {
  const auto shuts_out = [&](const Fence& fence) {
    return dot(position, fence.normal) > fence.distance;
  };
  if (std::ranges::any_of(fences_, shuts_out)) return cliff;
  constexpr double landing_error = 6;  // m
  const Vec3 east = any_perpendicular(normalized(position)) * landing_error;
  const Vec3 north = cross(normalized(position), east);
  return std::max({grade_at(position), grade_at(position + east), grade_at(position - east),
                   grade_at(position + north), grade_at(position - north)});
}

/// Vogel's spiral spreads the candidates evenly, and a second one fills the gaps round the best.
Vec3 Lookout::find_level_ground(Vec3 position, const Reach& reach) const {
  constexpr double golden_angle = 2.399963229728653;
  constexpr double distance_cost = 0.02;  // of grade, at a half axis from the position
  Vec3 best;
  double least = steepness(position);
  const auto search = [&](Vec3 centre, double size, int candidates) {
    for (int i = 0; i < candidates; ++i) {
      const auto [sin, cos] = elementary::sin_cos(golden_angle * i);
      const Vec3 offset = centre + (reach.along * cos + reach.across * sin) *
                                       (size * std::sqrt((i + 0.5) / candidates));
      const double detour =
          distance_cost * length({dot(offset, reach.along) / dot(reach.along, reach.along),
                                  dot(offset, reach.across) / dot(reach.across, reach.across), 0});
      if (detour >= least || detour + grade_at(position + offset) >= least) continue;
      if (const double cost = detour + steepness(position + offset); cost < least) {
        least = cost;
        best = offset;
      }
    }
  };
  search(reach.centre, 1, 400);
  search(best, 0.07, 60);
  return position + best;
}

}  // namespace periapse
