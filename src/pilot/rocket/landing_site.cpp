#include "pilot/rocket/landing_site.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "pilot/staging.hpp"

namespace periapse {
namespace {

constexpr double level_grade = 0.04;      // about 2 degrees; no better place is looked for
constexpr double survey_interval = 2;     // s
constexpr double choosing_time = 50;      // s of braking left, from which a detour costs little
constexpr double choosing_height = 4000;  // m, when sinking
constexpr double last_chance = 25;        // m; lower than this it looks no further
constexpr double hover_speed = 5;         // m/s; sinking more slowly than this is hovering

/// In s. A hover costs as much delta-v as gravity takes.
double affordable_hover(const Cockpit& cockpit, bool is_marked) {
  constexpr double longest = 400;                    // s
  const double most_delta_v = is_marked ? 400 : 80;  // m/s
  const double gravity = cockpit.body.mu / (cockpit.radius * cockpit.radius);
  const double speed = length(cockpit.gauges.surface_velocity);
  double spare =
      -1.5 * std::sqrt(speed * speed + 2 * gravity * std::max(cockpit.gauges.height, 0.0));
  spare += delta_v_left(cockpit.craft());
  return std::min(std::clamp(spare / 3, 0.0, most_delta_v) / gravity, longest);
}

}  // namespace

std::optional<Vec3> LandingSite::offset(const Cockpit& cockpit, const Lookout& lookout) const {
  if (place == Vec3{}) return std::nullopt;
  const Vec3 site = lookout.from_fixed(place);
  return normalized(cockpit.level(site)) *
         (cockpit.radius * elementary::angle_between(cockpit.up, site));
}

void LandingSite::look(const Cockpit& cockpit, const Lookout& lookout, Vec3 stop,
                       const Lookout::Reach& reach) {
  next_look = cockpit.now + survey_interval;
  const Vec3 position = cockpit.vessel.state.position + stop;
  if (lookout.steepness(position) < level_grade) return;
  place = lookout.to_fixed(normalized(lookout.find_level_ground(position, reach)) * cockpit.radius);
}

/// It can go further by braking less hard, and a little aside, but it cannot stop short.
std::optional<Vec3> LandingSite::while_braking(const Cockpit& cockpit, double time_left) {
  Lookout lookout(cockpit);
  if (is_marked || hover_left == 0) return offset(cockpit, lookout);
  const Vec3 stop = cockpit.level(cockpit.gauges.surface_velocity) * (time_left / 2);
  if (const auto ahead = offset(cockpit, lookout);
      ahead && dot(*ahead, stop) < 0.8 * dot(stop, stop))
    place = {};
  if (place == Vec3{} && time_left > 8 && time_left < choosing_time && cockpit.now >= next_look) {
    lookout.note_vessels(cockpit.vessel.state.position + stop);
    look(cockpit, lookout, stop * 1.05, {stop * 0.25, stop * 0.25, cross(cockpit.up, stop) * 0.12});
  }
  return offset(cockpit, lookout);
}

std::optional<Vec3> LandingSite::while_sinking(const Cockpit& cockpit, double rate) {
  Lookout lookout(cockpit);
  const double height = cockpit.gauges.height;
  if (height > choosing_height || (hover_left != infinity && cockpit.now < next_look))
    return offset(cockpit, lookout);
  next_look = cockpit.now + survey_interval;
  if (hover_left == infinity) hover_left = affordable_hover(cockpit, is_marked);
  if (cockpit.climb_rate() > -hover_speed) hover_left -= survey_interval;
  is_marked = is_marked && hover_left > 0;
  if (is_marked) return offset(cockpit, lookout);

  // Half of the hover that is left goes on starting and stopping, and the rest on settling.
  const double start = std::max(hover_left, 0.0) / 4;
  const double range = 0.2 * height + hover_grade * cockpit.net_gravity() * start * start;
  const Vec3 stop = cockpit.level(cockpit.gauges.surface_velocity) / rate;
  lookout.note_vessels(cockpit.vessel.state.position + stop);
  if (const auto ahead = offset(cockpit, lookout)) {
    // A site is given up once it is out of reach, or where it would stop is as good.
    const bool is_as_good =
        lookout.steepness(cockpit.vessel.state.position + stop) <=
        std::max(level_grade, lookout.steepness(cockpit.vessel.state.position + *ahead));
    if (is_as_good || hover_left <= 0 || length(*ahead - stop) > 3 * range + 10) place = {};
  }
  if (place == Vec3{} && hover_left > 0 && height > last_chance) {
    const Vec3 east = any_perpendicular(cockpit.up) * range;
    look(cockpit, lookout, stop, {{}, east, cross(cockpit.up, east)});
  }
  return offset(cockpit, lookout);
}

}  // namespace periapse
