#include "pilot/landing_site.hpp"

#include <algorithm>

namespace periapse {
namespace {

constexpr double level_grade = 0.04;   // about 2 degrees; no better place is looked for
constexpr double survey_interval = 2;    // s
constexpr double choosing_time = 50;   // s of braking left, from which a detour costs little
constexpr double choosing_height = 1500;  // m, when sinking
constexpr double last_chance = 25;     // m; lower than this it goes on as it is

}  // namespace

std::optional<Vec3> LandingSite::offset(const Cockpit& cockpit, const Lookout& lookout) const {
  if (place == Vec3{}) return std::nullopt;
  return cockpit.level(lookout.from_fixed(place) - cockpit.vessel.state.position);
}

void LandingSite::look(const Cockpit& cockpit, const Lookout& lookout, Vec3 stop,
                       const Lookout::Reach& reach) {
  next_look = cockpit.now + survey_interval;
  const Vec3 position = cockpit.vessel.state.position + stop;
  if (lookout.steepness(position) < level_grade) return;
  place = lookout.to_fixed(normalized(lookout.find_level_ground(position, reach)) * cockpit.radius);
}

/// It can go further by braking less hard, and a little aside, but it cannot stop short.
std::optional<Vec3> LandingSite::while_braking(const Cockpit& cockpit, const Lookout& lookout,
                                               double time_left) {
  const Vec3 stop = cockpit.level(cockpit.gauges.surface_velocity) * (time_left / 2);
  if (const auto ahead = offset(cockpit, lookout); ahead && dot(*ahead, stop) < 0.8 * dot(stop, stop))
    place = {};
  if (place == Vec3{} && time_left > 8 && time_left < choosing_time && cockpit.now >= next_look)
    look(cockpit, lookout, stop * 1.05, {stop * 0.25, stop * 0.25, cross(cockpit.up, stop) * 0.12});
  return offset(cockpit, lookout);
}

std::optional<Vec3> LandingSite::while_sinking(const Cockpit& cockpit, const Lookout& lookout,
                                               double rate) {
  const double height = cockpit.gauges.height;
  if (height > choosing_height) return offset(cockpit, lookout);
  if (cockpit.now < next_look) return offset(cockpit, lookout);
  const Vec3 stop = cockpit.level(cockpit.gauges.surface_velocity) / rate;
  if (const auto ahead = offset(cockpit, lookout)) {
    // A site is given up once it is out of reach, or where it would stop is as good.
    const bool is_as_good = lookout.steepness(cockpit.vessel.state.position + stop) <
                            std::max(level_grade, lookout.steepness(lookout.from_fixed(place)));
    if (is_as_good || length(*ahead - stop) > height + last_chance) place = {};
    next_look = cockpit.now + survey_interval;
  }
  if (place == Vec3{} && height > last_chance) {
    const Vec3 east = any_perpendicular(cockpit.up) * (0.35 * height);
    look(cockpit, lookout, stop, {{}, east, cross(cockpit.up, east)});
  }
  return offset(cockpit, lookout);
}

}  // namespace periapse
