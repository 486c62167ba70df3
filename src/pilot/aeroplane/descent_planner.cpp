#include "pilot/aeroplane/descent_planner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <variant>
#include <vector>

#include "celestial/spin.hpp"
#include "periapse/planning.hpp"

namespace periapse::aeroplane {
namespace {

constexpr double forecast_work = 300;
constexpr double safe_entry_heat = 0.93;
constexpr double longest_entry = 3000;  // s of a rehearsal

/// From the most drag to the least. What cannot hold a high angle must brake by banking.
constexpr std::array<EntryStyle, 4> entry_styles = {
    {{}, {to_radians(35), 1.5}, {to_radians(18), 1.5}, {to_radians(8), 1.5}}};

/// The level burn that puts the periapsis at `radius`. With the climb rate w kept, energy gives the
/// angular momentum h: h² (1 / p² - 1 / r²) = w² + 2 mu (1 / p - 1 / r).
Vec3 burn_for_periapsis(const Body& body, const State& state, double radius) {
  const double distance = length(state.position);
  const Vec3 up = state.position / distance;
  const double climb = dot(state.velocity, up);
  const Vec3 level = state.velocity - up * climb;
  const double periapsis = std::min(radius, distance - 1);
  const double momentum = std::sqrt((climb * climb + 2 * body.mu * (1 / periapsis - 1 / distance)) /
                                    (1 / (periapsis * periapsis) - 1 / (distance * distance)));
  return normalized(level) * (momentum / distance) - level;
}

/// A rehearsal need not follow a great tank as it drifts clear, which costs more than all the rest.
void remove_what_is_shed(Cockpit& cockpit) {
  const auto pieces = std::ranges::count_if(cockpit.commands, [](const Command& command) {
    return std::holds_alternative<Decouple>(command);
  });
  for (std::size_t i = 0; i < static_cast<std::size_t>(pieces); ++i)
    cockpit.commands.emplace_back(RemoveVessel{VesselId::at(cockpit.world.vessel_count() + i)});
}

class DescentPlanner {
 public:
  DescentPlanner(const Rehearsal& start, const LandingFlight& flight, const DescentRequest& request)
      : start_(start),
        flight_(flight),
        request_(request),
        orbit_(request.orbit),
        body_(start.world.system()[start.vessel().body]),
        air_time_(entry_time(body_, orbit_, start.world.time())),
        apoapsis_time_(orbit_.is_closed()
                           ? orbit_.next_passage(orbit_.period() / 2, request.earliest)
                           : Time::never()) {}

  Task<DescentPlan> plan() {
    if (orbit_.apoapsis() > highest_entry_apoapsis(body_)) co_return co_await plan_pass();
    if (air_time_ != Time::never() && apoapsis_time_ < air_time_) {
      const DescentPlan parking = burn_at(
          apoapsis_time_, body_.top_of_air() + body_.atmosphere.depth / 20, DescentPlan::to_park);
      if (length(parking.change) < std::min(request_.delta_v / 3, 200.0)) co_return parking;
    }
    co_return co_await plan_entry();
  }

 private:
  struct Landing {
    State entry;  // body-fixed, at the top of the air
    Forecast forecast;
  };

  [[nodiscard]] DescentPlan burn_at(Time time, double periapsis,
                                    DescentPlan::Purpose purpose) const {
    return {purpose,
            time,
            burn_for_periapsis(body_, orbit_.state_at(time), periapsis),
            {},
            flight_.strip};
  }

  [[nodiscard]] Landing landing_after(const DescentPlan& plan) const {
    const State state = orbit_.state_at(plan.time) + State{{}, plan.change};
    const auto path = Conic::from_state(body_.mu, state, plan.time);
    const Time time = path ? entry_time(body_, *path, plan.time) : Time::never();
    if (time == Time::never()) return {state, {infinity, {}, infinity}};
    Entry entry = flight_.entry;
    entry.style = plan.style;
    const State fixed = fixed_state(body_, path->state_at(time), time);
    return {fixed, entry.forecast(body_, flight_.autopilot.aircraft, fixed, plan.style.braking)};
  }

  /// The lower, the better; under `safe_entry_heat` is good enough.
  [[nodiscard]] Task<double> risk_of(DescentPlan plan) const {
    if (!request_.may_rehearse) co_return 0;
    LandingFlight flight = flight_;
    bool has_begun = false;
    double spent_in_space = 0;  // m/s
    const Script script = [&](Cockpit& cockpit) {
      if (!std::exchange(has_begun, true)) return flight.adopt(cockpit, plan);
      if (flight.phase == LandingFlight::coasting) spent_in_space = cockpit.gauges.delta_v_spent;
      if (flight.phase == LandingFlight::needs_plan || cockpit.body.id != body_.id)
        return Progress::done({});
      const Progress progress = flight.fly(cockpit);
      remove_what_is_shed(cockpit);
      return progress;
    };
    const Rehearsal flown = co_await rehearse(start_, script, longest_entry);
    const VesselStatus vessel = flown.vessel();
    if (!flown.has_succeeded()) co_return flown.peak_heat + (vessel.is_gone() ? 3 : 2);
    if (vessel.conic) co_return flown.peak_heat;
    const Vec3 position = to_body_fixed(body_, flown.world.time()) * vessel.state.position;
    if (!flight.strip || distance_off_runway(flight.strip->map.point_of(position)) > 0)
      co_return flown.peak_heat + 1;
    // One that needed its engines to get there had nothing in hand.
    const bool has_glided = flown.gauges().delta_v_spent - spent_in_space < 100;
    co_return has_glided ? flown.peak_heat : std::max(flown.peak_heat, safe_entry_heat + 0.01);
  }

  /// As deep as it takes to brake in one pass, and then shallower until it bears the heat.
  Task<DescentPlan> plan_pass() {
    const Time time = apoapsis_time_ < air_time_ ? apoapsis_time_ : request_.earliest;
    const DescentPlan::Purpose purpose = purpose_of_pass(request_.delta_v);
    DescentPlan best{.purpose = purpose, .strip = flight_.strip};
    if (!(time < air_time_)) co_return best;
    double low = body_.radius;
    double high = body_.top_of_air();
    for (int round = 0; round < 10; ++round) {
      const double middle = (low + high) / 2;
      const Landing landing = landing_after(burn_at(time, middle, purpose));
      (landing.forecast.apoapsis < braked_apoapsis(body_) ? low : high) = middle;
      co_await Work(forecast_work);
    }
    double least = infinity;
    for (int rung = 0; rung < 6 && least > safe_entry_heat; ++rung) {
      const double periapsis = std::lerp(high, body_.top_of_air(), rung / 7.0);
      const DescentPlan plan = burn_at(time, periapsis, purpose);
      const bool escapes = landing_after(plan).forecast.apoapsis > body_.soi_radius;
      if (rung > 0 && escapes) break;
      if (air_time_ != Time::never() && length(plan.change) > request_.delta_v) continue;
      if (const double risk = co_await risk_of(plan); risk < least) {
        least = risk;
        best = plan;
      }
    }
    co_return best;
  }

  Task<DescentPlan> plan_entry() {
    DescentPlan best;
    double least = infinity;
    for (const EntryStyle& style : entry_styles) {
      DescentPlan plan{.style = style, .strip = flight_.strip};
      if (air_time_ == Time::never()) plan = co_await plan_deorbit(style);
      if (const double risk = co_await risk_of(plan); risk < least) {
        least = risk;
        best = plan;
      }
      if (least <= safe_entry_heat) break;
    }
    co_return best;
  }

  [[nodiscard]] DescentPlan deorbit_at(Time time, const EntryStyle& style) const {
    DescentPlan plan = burn_at(time, body_.radius + entry_altitude(body_), DescentPlan::to_land);
    plan.style = style;
    return plan;
  }

  struct Window {
    Time time;
    double across = infinity;  // rad by which the place lies off its track
  };

  /// The first burn that lands it near enough abreast of a place, or else the nearest.
  [[nodiscard]] Task<Window> find_window(Vec3 place, EntryStyle style) const {
    constexpr int samples = 6;  // in a revolution
    constexpr int most_revolutions = 40;
    constexpr double near_enough = 0.09;    // rad
    constexpr double worth_waiting = 0.02;  // rad
    const auto miss_at = [&](Time time) {
      const Landing landing = landing_after(deorbit_at(time, style));
      Miss miss = miss_of(landing.forecast, landing.entry, place);
      miss.along += range_reserve * std::min(landing.forecast.range, pi);
      return miss;
    };
    const double stride = orbit_.period() / samples;
    Window best{request_.earliest};
    double last = 0;
    for (int i = 0; i <= samples * most_revolutions && best.across > near_enough; ++i) {
      Time time = request_.earliest + stride * i;
      const double along = miss_at(time).along;
      co_await Work(forecast_work);
      const double before = std::exchange(last, along);
      if (!(before > 0 && along <= 0 && before - along < pi)) continue;
      // Newton's method, with the slope of the bracket.
      Miss miss{along};
      for (int round = 0; round < 4; ++round) {
        time = std::max(time + miss.along * stride / (before - along), request_.earliest);
        miss = miss_at(time);
        co_await Work(forecast_work);
      }
      if (std::abs(miss.across) < best.across - worth_waiting) best = {time, std::abs(miss.across)};
    }
    co_return best;
  }

  /// With no strip in reach, it takes the best ground under its next revolution.
  Task<DescentPlan> plan_deorbit(EntryStyle style) {
    constexpr double widest_reach = 0.15;  // rad to either side
    constexpr int places = 40;
    std::optional<Strip> strip = flight_.strip;
    Window window;
    if (strip) window = co_await find_window(strip->map.origin, style);
    if (!strip || (window.across > widest_reach && !flight_.is_bound)) {
      std::vector<Vec3> track;
      for (int i = 1; i <= places; ++i) {
        const Time time = request_.earliest + orbit_.period() * i / places;
        track.push_back(landing_after(deorbit_at(time, style)).forecast.landing);
        co_await Work(forecast_work);
      }
      const StripSurvey survey = flight_.strip_survey(start_.world, body_);
      strip = co_await StripSurvey::search(survey, track, 0.04 * body_.radius);
      window = co_await find_window(strip->map.origin, style);
    }
    DescentPlan plan = deorbit_at(window.time, style);
    plan.strip = strip;
    co_return plan;
  }

  const Rehearsal& start_;
  const LandingFlight& flight_;
  const DescentRequest& request_;
  const Conic& orbit_;
  const Body& body_;
  Time air_time_;
  Time apoapsis_time_;
};

}  // namespace

DescentPlan::Purpose purpose_of_pass(double delta_v) {
  constexpr double parking_cost = 450;  // m/s that it should have, to park and to come down again
  return delta_v > parking_cost ? DescentPlan::to_brake : DescentPlan::to_land;
}

Task<DescentPlan> plan_descent(Rehearsal start, LandingFlight flight, DescentRequest request) {
  DescentPlanner planner(start, flight, request);
  co_return co_await planner.plan();
}

}  // namespace periapse::aeroplane
