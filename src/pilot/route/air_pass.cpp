#include "pilot/route/air_pass.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "core/solve.hpp"
#include "pilot/burn.hpp"

namespace periapse {
namespace {

constexpr double hottest_pass = 0.85;       // of any part's limit
constexpr double longest_pass = 3000;       // s
constexpr double longest_approach = 12000;  // s off rails, in turns and burns
constexpr double depth_tolerance = 50;      // m
constexpr int most_trial_passes = 8;

struct TrialPass {
  double periapsis = 0;  // m of altitude
  /// How much of what is allowed it used, of heat or of braking: roughly in step with the density
  /// at the periapsis. Infinite if it came to harm.
  double strain = infinity;
  double braking = 0;  // the share of the wanted loss of energy
  double heat = 0;
};

/// In J/kg.
double energy_in(const Conic& conic) { return -conic.mu() / (2 * conic.semi_major_axis()); }

/// The energy that a pass should take, in J/kg. A large loss is aimed short, since an error of a
/// hundredth in it could be all the difference between an orbit and a landing.
double wanted_loss(const Body& body, const Conic& path, double apoapsis) {
  constexpr double small_loss = 0.05;  // of the last orbit's energy
  const double last = body.mu / (path.periapsis() + body.radius + apoapsis);
  const double excess = energy_in(path) + last;
  return excess - std::min(0.1 * excess, small_loss * last);
}

void face_air(Cockpit& cockpit, bool is_nose_first) {
  cockpit.controls = {.rcs = !cockpit.can_turn(),
                      .hold = is_nose_first ? Hold::surface_prograde : Hold::surface_retrograde};
}

/// The burns and turns on the way are flown too, since the pass has only the charge that they
/// leave.
Task<TrialPass> try_pass(Rehearsal rehearsal, const PassQuery& query, double periapsis) {
  TrialPass trial{periapsis};
  const Body& body = rehearsal.world.system()[rehearsal.vessel().body];
  const bool is_nose_first = query.is_nose_first.value_or(false);
  const std::vector<Script> approach = {
      [periapsis, is_nose_first, looks = 0](Cockpit& cockpit) mutable {
        return aim_pass(cockpit, periapsis, is_nose_first, looks);
      },
      [is_nose_first](Cockpit& cockpit) { return meet_air(cockpit, is_nose_first); }};
  for (const Script& script : approach) {
    rehearsal = co_await rehearse(std::move(rehearsal), script, longest_approach);
    if (!rehearsal.has_succeeded() || rehearsal.vessel().body != body.id) co_return trial;
  }
  const std::size_t parts = rehearsal.vessel().craft->parts.size();
  const Conic entry = rehearsal.vessel().conic.value_or(Conic{});
  // A part that is still hot from something else need only get no hotter.
  const double limit = std::max(hottest_pass, rehearsal.gauges().heat + 0.01);
  rehearsal.peak_heat = 0;
  const Script pass = pass_through_air;
  rehearsal = co_await rehearse(std::move(rehearsal), pass, longest_pass);
  const VesselStatus after = rehearsal.vessel();
  if (!rehearsal.has_succeeded() || !after.conic || after.craft->parts.size() < parts)
    co_return trial;
  trial.heat = rehearsal.peak_heat;
  trial.braking =
      (energy_in(entry) - energy_in(*after.conic)) / wanted_loss(body, entry, query.apoapsis);
  const double warmth = trial.heat / limit;
  trial.strain = std::max(trial.braking, warmth * warmth * warmth * warmth);
  co_return trial;
}

/// The altitude at which the air is `factor` times as dense as at `altitude`.
double altitude_denser_by(const Atmosphere& air, double altitude, double factor) {
  const double wanted = factor * air.air_at(altitude).density;
  const auto surplus = [&](double height) { return air.air_at(height).density - wanted; };
  if (surplus(0) <= 0) return 0;
  return find_root(surplus, 0, surplus(0), air.depth, -wanted, 1);
}

/// False position on the logarithm of the strain, which an exponential atmosphere makes straight.
double next_depth(const Atmosphere& air, const TrialPass& safe, const TrialPass& deep) {
  constexpr double aim = 0.97;  // of what is allowed
  const bool knows_safe = safe.strain < infinity;
  const bool knows_deep = deep.strain < infinity;
  double share = 0.5;  // of the way from the safe one
  if (knows_safe && knows_deep) {
    share = elementary::log(aim / safe.strain) / elementary::log(deep.strain / safe.strain);
  } else if (knows_safe || knows_deep) {
    const TrialPass& known = knows_safe ? safe : deep;
    const double guess = altitude_denser_by(air, known.periapsis, aim / known.strain);
    share = (safe.periapsis - guess) / (safe.periapsis - deep.periapsis);
  }
  return std::lerp(safe.periapsis, deep.periapsis,
                   std::clamp(share, 0.02, knows_deep ? 0.98 : 0.6));
}

Task<TrialPass> deepest_safe_pass(const Rehearsal& start, const PassQuery& query) {
  constexpr double near_enough = 0.85;  // of what is allowed
  const Body& body = start.world.system()[start.vessel().body];
  TrialPass safe{body.atmosphere.depth};
  TrialPass deep{query.lowest};
  double depth = start.vessel().conic.value_or(Conic{}).periapsis() - body.radius;
  if (depth <= deep.periapsis || depth >= safe.periapsis)
    depth = std::lerp(safe.periapsis, deep.periapsis, 0.4);
  for (int trials = 0; trials < most_trial_passes; ++trials) {
    const TrialPass trial = co_await try_pass(start, query, depth);
    (trial.strain <= 1 ? safe : deep) = trial;
    if (trial.strain <= 1 && trial.strain > near_enough) break;
    depth = next_depth(body.atmosphere, safe, deep);
  }
  co_return safe;
}

}  // namespace

double time_to_air(const Cockpit& cockpit) {
  const Conic conic = cockpit.orbit().conic;
  const double top = cockpit.body.top_of_air();
  if (cockpit.radius <= top) return 0;
  if (conic.periapsis() >= top) return infinity;
  const Time time = conic.next_passage(-conic.time_to_radius(top), cockpit.now);
  return time == Time::never() ? infinity : time - cockpit.now;
}

Progress aim_pass(Cockpit& cockpit, double periapsis, bool is_nose_first, int& looks) {
  constexpr int last_look = 4;
  if (cockpit.memory.burn) return fly_burn(cockpit);
  const int look = looks++;
  const double wait = time_to_air(cockpit);
  const double spare = wait - 4 * cockpit.turn_time() - 60;
  // A turn that is made early leaves time for the batteries to fill again.
  if (look % 2 == 1 && cockpit.can_turn()) face_air(cockpit, is_nose_first);
  if (look > last_look || spare < 0) return Progress::done({});
  if (look % 2 == 1) return Progress::after(wait < infinity ? 0.8 * spare : 0);
  const double miss = cockpit.orbit().conic.periapsis() - cockpit.body.radius - periapsis;
  if (std::abs(miss) < depth_tolerance) return Progress::after(0);
  const Planner::Plan plan = planner_for(cockpit).change_apsis(Apsis::periapsis, periapsis);
  if (is_below(plan, finest_burn(cockpit))) return Progress::after(0);
  return begin_burn(cockpit, plan, look == 0 ? "a pass through the air" : "a correction");
}

Progress meet_air(Cockpit& cockpit, bool is_nose_first) {
  const double wait = time_to_air(cockpit);
  if (wait == infinity) return Progress::failed("its path does not meet the air");

  const double lead = cockpit.turn_time() + 30;
  if (wait > lead + 1) return Progress::after(wait - lead);
  face_air(cockpit, is_nose_first);
  cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, "solar", false});
  return wait > 0 ? Progress::after(wait + 0.1) : Progress::done({});
}

Progress pass_through_air(const Cockpit& cockpit) {
  if (cockpit.radius > cockpit.body.top_of_air()) return Progress::done({});
  if (cockpit.is_grounded() || cockpit.orbit().conic.apoapsis() < cockpit.body.top_of_air())
    return Progress::failed("the air of " + cockpit.body.name + " has taken it out of orbit");
  return Progress::after(1);
}

Task<PassDepth> choose_depth(Rehearsal start, PassQuery query) {
  // As shares of the braking that is wanted.
  constexpr double least_braking = 0.005;
  constexpr double good_braking = 0.5;
  TrialPass best = co_await deepest_safe_pass(start, query);
  if (!query.is_nose_first.has_value() && best.braking < good_braking) {
    query.is_nose_first = true;
    const TrialPass other = co_await deepest_safe_pass(start, query);
    // Tail first, the engine is ready to help.
    query.is_nose_first = other.braking > 1.5 * best.braking;
    if (query.is_nose_first == true) best = other;
  }
  if (best.braking < least_braking) co_return PassDepth{};
  co_return PassDepth{best.periapsis, query.is_nose_first.value_or(false), best.heat};
}

}  // namespace periapse
