#include "pilot/aeroplane/landing_flight.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "celestial/spin.hpp"
#include "pilot/aeroplane/fuel_trim.hpp"
#include "pilot/burn.hpp"
#include "pilot/staging.hpp"

namespace periapse::aeroplane {
namespace {

constexpr double forecast_interval = 4;       // s
constexpr double longest_landing = 6 * 3600;  // s in the air

class LandingTick {
 public:
  LandingTick(Cockpit& cockpit, LandingFlight& flight)
      : cockpit_(cockpit),
        flight_(flight),
        aircraft_(flight.autopilot.aircraft),
        body_(cockpit.body),
        speed_(length(cockpit.gauges.surface_velocity)) {}

  Progress fly() {
    if (flight_.phase == LandingFlight::coasting) return coast();
    if (flight_.phase == LandingFlight::balancing) return begin_entry();
    if (flight_.phase == LandingFlight::stopping) return stop();
    if (cockpit_.now - flight_.since > longest_landing)
      return Progress::failed("it does not come down");
    if (flight_.strip_search.is_running()) {
      if (cockpit_.pilot.is_rehearsing) return Progress::failed("its strip is out of reach");
      if (const std::optional<Strip> strip = flight_.strip_search.poll())
        flight_.take(cockpit_, *strip);
    }
    return flight_.phase == LandingFlight::entering ? enter() : approach();
  }

 private:
  [[nodiscard]] double energy() const { return energy_height(body_, cockpit_.altitude(), speed_); }

  [[nodiscard]] State state() const {
    return fixed_state(body_, cockpit_.vessel.state, cockpit_.now);
  }

  /// In m, by Breguet's equation, with the drag of its glide path.
  [[nodiscard]] double powered_range() const {
    if (has_propeller(cockpit_.craft())) return infinity;
    const GlidePath glide(aircraft_, body_, 0);
    const GlidePoint cruise = glide.where(&GlidePoint::altitude, glide.top().altitude / 3);
    const double ratio = cruise.distance / std::max(cruise.energy - glide.touchdown().energy, 1.0);
    const double delta_v = breathes_air(cockpit_.craft(), body_)
                               ? jet_delta_v(cockpit_.craft())
                               : rocket_delta_v(cockpit_.craft()) / 2;
    return 0.7 * cruise.speed * ratio * delta_v / gravity_of(cockpit_);
  }

  void divert(std::vector<Vec3> places, double reach) {
    if (flight_.strip) {
      cockpit_.remark("cannot reach its strip, and looks for level ground");
      flight_.has_diverted = true;
    }
    flight_.strip.reset();
    flight_.strip_search.start(
        cockpit_,
        StripSurvey::search(flight_.strip_survey(cockpit_.world, body_), std::move(places), reach));
  }

  Progress coast() {
    if (cockpit_.memory.burn) return fly_burn(cockpit_);
    const Time entry = cockpit_.is_grounded()
                           ? cockpit_.now
                           : entry_time(body_, cockpit_.orbit().conic, cockpit_.now);
    if (flight_.purpose == DescentPlan::to_park || entry == Time::never()) {
      flight_.phase = LandingFlight::needs_plan;
      return {};
    }
    // What it drops needs time to drift clear. It wakes on the way, in case a moon bends its path.
    const double wait = entry - cockpit_.now - cockpit_.turn_time() - 60;
    if (wait > 1) return Progress::after(std::min(wait, 1800 + wait / 20));
    cockpit_.controls = {.rcs = !cockpit_.can_turn()};
    if (flight_.purpose == DescentPlan::to_land && flight_.shed_stage < Craft::stage_limit) {
      shed_from(cockpit_, std::exchange(flight_.shed_stage, Craft::stage_limit));
      return Progress::after(cockpit_.gauges.air.density > 0 ? 0.5 : 30);
    }
    stow(cockpit_);
    cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "gear", false});
    constexpr double least_stance = 0.1;  // m that its centre of mass should lead its main wheels
    const Aircraft aircraft = survey_aircraft(cockpit_.craft());
    const double shift =
        std::max(aircraft.polar.instability, aircraft.tail_heaviness + least_stance);
    if (const double pumped = pump_fuel_forward(cockpit_, shift); pumped > 0)
      cockpit_.remark(fmt::format("pumps {} forward, for balance", format_mass(pumped)));
    flight_.phase = LandingFlight::balancing;
    return Progress::after(0);
  }

  Progress begin_entry() {
    aircraft_ = survey_aircraft(cockpit_.craft());
    const double elevation = flight_.strip ? flight_.strip->elevation : 0;
    flight_.entry.lead_to(GlidePath(aircraft_, body_, elevation), body_);
    if (cockpit_.gauges.air.density == 0)
      cockpit_.remark(fmt::format("turns to meet the air, at {:.0f} m/s", speed_));
    flight_.since = cockpit_.now;
    flight_.phase = LandingFlight::entering;
    return Progress::after(0);
  }

  void guide_entry() {
    Entry& entry = flight_.entry;
    entry.next_forecast = cockpit_.now + forecast_interval;
    if (flight_.purpose == DescentPlan::to_brake &&
        entry.aim_for_orbit(cockpit_, aircraft_, braked_apoapsis(body_)))
      return;
    flight_.purpose = DescentPlan::to_land;
    if (flight_.strip_search.is_running()) return;
    if (flight_.strip) {
      // It gives up only once it is too slow to skip, and has had time to learn its drag.
      const double miss = entry.aim_at(cockpit_, aircraft_, *flight_.strip);
      const bool is_committed = cockpit_.net_gravity() > gravity_of(cockpit_) / 2;
      if (!is_committed || miss < 3 * entry.end_range || flight_.has_diverted ||
          miss < powered_range())
        return;
    }
    std::vector<Vec3> places;
    for (const double braking : {1.0, 0.8, 1.3, 0.6, 1.5, 0.4}) {
      const Forecast forecast = entry.forecast(body_, aircraft_, state(), braking);
      if (forecast.range < infinity) places.push_back(forecast.landing);
    }
    if (!places.empty()) divert(std::move(places), entry.end_range);
  }

  Progress enter() {
    const bool is_low = cockpit_.gauges.height < 2000 && cockpit_.gauges.mach < 2;
    if (energy() <= flight_.entry.end_energy || is_low || cockpit_.is_grounded()) {
      flight_.phase = LandingFlight::approaching;
      flight_.next_review = cockpit_.now;
      if (flight_.strip) flight_.take(cockpit_, *flight_.strip);
      cockpit_.remark(fmt::format("begins its approach, from {:.0f} m/s at {}", speed_,
                                  format_length(cockpit_.altitude())));
      return Progress::after(0);
    }
    const bool is_above_air = cockpit_.radius > body_.top_of_air();
    if (is_above_air && cockpit_.climb_rate() > 0 &&
        entry_time(body_, cockpit_.orbit().conic, cockpit_.now) > cockpit_.now + 300) {
      cockpit_.remark("leaves the air again, on " + describe_orbit(cockpit_));
      flight_.phase = LandingFlight::needs_plan;
      return {};
    }
    if (cockpit_.now >= flight_.entry.next_forecast) guide_entry();
    flight_.entry.steer(cockpit_, flight_.autopilot);
    return Progress::after(control_interval);
  }

  /// At its best it glides about a third further than on its path.
  void review_reach() {
    flight_.next_review = cockpit_.now + 15;
    const GlidePath glide(aircraft_, body_, cockpit_.altitude() - cockpit_.gauges.height);
    const double range = glide.where(&GlidePoint::energy, energy()).distance;
    const State now = state();
    if (flight_.strip) {
      const double lack = length(flight_.strip->map.point_of(now.position)) - 1.4 * range;
      const bool presses_on =
          flight_.is_bound && breathes_air(cockpit_.craft(), body_) && cockpit_.acceleration() > 0;
      if (lack < glide.final_length() || presses_on || lack < powered_range()) return;
    }
    const double reach = std::max(range / 2, std::min(powered_range() / 4, 50e3));
    const Vec3 up = normalized(now.position);
    const Vec3 ahead = normalized(cross(cross(up, now.velocity), up));
    divert({elevated(up, ahead, range / 4 / body_.radius)}, reach);
  }

  Progress approach() {
    if (breathes_air(cockpit_.craft(), body_) && cockpit_.gauges.air.density > 0.1)
      flight_.powerplant.run(cockpit_, Regime::economy);
    const bool is_aloft = !cockpit_.is_grounded() && !flight_.approach.has_touched;
    if (is_aloft && cockpit_.gauges.height > 30)
      flight_.parts_aloft = static_cast<int>(cockpit_.craft().parts.size());
    if (is_aloft && cockpit_.now >= flight_.next_review && !flight_.strip_search.is_running() &&
        (!flight_.strip || cockpit_.gauges.height > 200))
      review_reach();
    if (!flight_.strip && !cockpit_.is_grounded()) {
      flight_.autopilot.follow(cockpit_, {.climb_rate = -speed_ / 10});
    } else if (!flight_.strip || flight_.approach.fly(cockpit_, flight_.autopilot)) {
      flight_.phase = LandingFlight::stopping;
      flight_.since = cockpit_.now;
    }
    return Progress::after(control_interval);
  }

  Progress stop() {
    cockpit_.controls = {.brakes = true};
    if (cockpit_.vessel.situation == Situation::landed &&
        dot(cockpit_.gauges.roof, cockpit_.up) < 0.7)
      return Progress::failed("it has overturned on " + body_.name);
    if (!cockpit_.gauges.is_stepping) return Progress::done({});
    // A propeller may turn for ever.
    if (cockpit_.now - flight_.since < 70) return Progress::after(0.5);
    return speed_ < 0.3 ? Progress::done({}) : Progress::failed("it does not come to rest");
  }

  Cockpit& cockpit_;
  LandingFlight& flight_;
  Aircraft& aircraft_;
  const Body& body_;
  double speed_;  // m/s through the air
};

}  // namespace

Progress LandingFlight::adopt(Cockpit& cockpit, const DescentPlan& plan) {
  phase = coasting;
  purpose = plan.purpose;
  strip = plan.strip;
  entry.style = plan.style;
  entry.braking = plan.style.braking;
  if (plan.change == Vec3{} || cockpit.is_grounded()) return Progress::after(0);
  if (cockpit.acceleration() == 0) powerplant.run(cockpit, Regime::rockets);
  const Node node =
      Node::from_change(plan.time, cockpit.orbit().conic.state_at(plan.time), plan.change);
  return begin_burn(cockpit, std::vector{node},
                    purpose == DescentPlan::to_land    ? "the descent"
                    : purpose == DescentPlan::to_brake ? "a pass through the air"
                                                       : "an orbit clear of the air");
}

void LandingFlight::take(const Cockpit& cockpit, const Strip& chosen) {
  strip = chosen;
  entry.lead_to(GlidePath(autopilot.aircraft, cockpit.body, chosen.elevation), cockpit.body);
  if (phase == approaching) approach.begin(cockpit, autopilot.aircraft, chosen);
}

int LandingFlight::parts_lost(const Craft& craft) const {
  return std::max(parts_aloft - static_cast<int>(craft.parts.size()), 0);
}

Progress LandingFlight::fly(Cockpit& cockpit) { return LandingTick(cockpit, *this).fly(); }

StripSurvey LandingFlight::strip_survey(const World& world, const Body& body) const {
  constexpr double floating_time = 4;  // s for which it may float past its aim
  const double speed = std::min(touchdown_speed(autopilot.aircraft, body, 0), 250.0);
  const double braking = braking_of(autopilot.aircraft, body.mu / (body.radius * body.radius));
  return {body, world.ground(body.id),
          std::min(speed * (floating_time + 0.7 * speed / braking), 4000.0)};
}

Time entry_time(const Body& body, const Conic& conic, Time now) {
  if (length(conic.state_at(now).position) <= body.top_of_air()) return now;
  if (conic.periapsis() >= body.top_of_air()) return Time::never();
  return conic.next_passage(-conic.time_to_radius(body.top_of_air()), now);
}

}  // namespace periapse::aeroplane
