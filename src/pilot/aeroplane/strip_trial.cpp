#include "pilot/aeroplane/strip_trial.hpp"

#include <cstddef>

#include "celestial/spin.hpp"

namespace periapse::aeroplane {
namespace {

/// In m: how far from its mark it stops, and more for each part that it loses.
Task<double> cost_of_landing(const Rehearsal& start, LandingFlight flight, StripChoice choice) {
  constexpr double longest_trial = 1200;  // s
  constexpr double part_cost = 2000;
  const Script script = [&](Cockpit& cockpit) {
    follow_choice(cockpit, flight, choice);
    return flight.fly(cockpit);
  };
  const Rehearsal flown = co_await rehearse(start, script, longest_trial);
  if (!flown.has_succeeded() || !flight.strip) co_return infinity;
  const VesselStatus vessel = flown.vessel();
  const Vec3 position =
      to_body_fixed(flown.world.system()[vessel.body], flown.world.time()) * vessel.state.position;
  co_return length(flight.strip->map.point_of(position) - Vec3{flight.strip->mark, 0, 0}) +
      part_cost* flight.parts_lost(*vessel.craft);
}

}  // namespace

Task<StripChoice> try_strips(Rehearsal start, LandingFlight flight, std::vector<Strip> others,
                             Time time) {
  constexpr double good_enough = 300;  // m
  StripChoice best{time, {}};
  double least = co_await cost_of_landing(start, flight, best);
  for (std::size_t i = 0; i < others.size() && least > good_enough; ++i) {
    const StripChoice choice{time, others[i]};
    if (const double cost = co_await cost_of_landing(start, flight, choice); cost < least) {
      least = cost;
      best = choice;
    }
  }
  co_return best;
}

void follow_choice(const Cockpit& cockpit, LandingFlight& flight, StripChoice& choice) {
  constexpr double lowest_turn = 150;  // m; any lower, it is committed
  if (!choice.strip || cockpit.now < choice.time) return;
  if (cockpit.gauges.height > lowest_turn && !flight.has_diverted)
    flight.take(cockpit, *choice.strip);
  choice.strip.reset();
}

}  // namespace periapse::aeroplane
