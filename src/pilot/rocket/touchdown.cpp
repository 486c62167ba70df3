// The last phase of a landing: coming to rest, and how it stands then.
#include <fmt/format.h>

#include <algorithm>

#include "core/elementary.hpp"
#include "pilot/rocket/canopies.hpp"
#include "pilot/rocket/landing.hpp"
#include "pilot/rocket/sequel.hpp"

namespace periapse {
namespace {

constexpr double steepest_stance = to_radians(45);  // from upright; beyond it, a lander has toppled
constexpr double longest_settling = 600;            // s

Progress judge_stance(const Cockpit& cockpit, Vec3 remembered) {
  const Vec3 upright = remembered != Vec3{} ? remembered : upright_of(cockpit);
  const double tilt = elementary::angle_between(cockpit.vessel.attitude * upright, cockpit.up);
  if (upright == Vec3{} || cockpit.vessel.situation != Situation::landed || tilt <= steepest_stance)
    return Progress::done("is down on " + cockpit.body.name);
  return Progress::failed(fmt::format("it has toppled on {}, and lies {:.0f} degrees off its legs",
                                      cockpit.body.name, to_degrees(tilt)));
}

}  // namespace

Vec3 upright_of(const Cockpit& cockpit) {
  Vec3 sum;
  double count = 0;
  for (const Part& part : cockpit.craft().parts) {
    if (!part.type->figures<Wheel>().is_leg) continue;
    sum += part.pose.rotation * Vec3{0, 0, 1};
    ++count;
  }
  const Vec3 push = normalized(cockpit.gauges.available_thrust, cockpit.gauges.nose);
  const bool are_inverted = dot(cockpit.vessel.attitude * normalized(sum), push) < -0.5;
  return length(sum) > count / 2 && !are_inverted ? normalized(sum) : Vec3{};
}

Progress settle_on_ground(Cockpit& cockpit, LandingMemory& memory) {
  if (memory.phase != settling) memory.touchdown = cockpit.now;
  memory.phase = settling;
  cockpit.controls = {.brakes = true};
  const bool is_moving = cockpit.gauges.is_stepping;
  const bool will_leave = Sequel(cockpit).ascends;
  // Its wheels keep it square to the ground while it rocks, which is long in feeble gravity.
  const double rocking_time = std::min(15 / std::sqrt(std::max(cockpit.net_gravity(), 0.01)), 60.0);
  if (cockpit.vessel.situation != Situation::splashed && is_moving &&
      (memory.upright != Vec3{} || will_leave) && cockpit.now - memory.touchdown < rocking_time)
    cockpit.aim_thrust(Lookout(cockpit).normal_under(cockpit.vessel.state.position));
  if (is_moving && cockpit.now - memory.touchdown < longest_settling) return Progress::after(0.5);
  if (is_moving) return Progress::failed("it does not come to rest");
  if (will_leave) {
    disarm_parachutes(cockpit);
    repack_parachutes(cockpit);
  }
  return judge_stance(cockpit, memory.upright);
}

}  // namespace periapse
