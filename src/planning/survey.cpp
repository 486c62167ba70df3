#include "planning/survey.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/solve.hpp"
#include "planning/chain.hpp"
#include "planning/refinement.hpp"
#include "planning/two_burn.hpp"

namespace periapse::routing {
namespace {

/// The bodies that a route goes round in turn, each with the assists that it takes there.
struct Levels {
  struct Level {
    BodyId centre;
    std::vector<BodyId> via = {};
  };

  std::vector<Level> all;  // from the vessel's body, up to the highest, and down to the target
  std::size_t top = 0;
  BodyId stray = {};  // the first assist that has no place among them

  Levels(const System& system, BodyId from, const RouteGoal& goal) {
    BodyId highest = common_centre(system, from, goal.target);
    for (const BodyId body : goal.via)
      highest = common_centre(system, highest, system[body].parent);
    for (BodyId body = from; body != highest; body = system[body].parent) all.push_back({body});
    top = all.size();
    for (BodyId body = highest; body; body = child_toward(system, body, goal.target))
      all.push_back({body});
    auto next = goal.via.begin();
    for (Level& level : all) {
      while (next != goal.via.end() && system[*next].parent == level.centre)
        level.via.push_back(*next++);
    }
    if (next != goal.via.end()) stray = *next;
  }
};

/// The vessel, or the child of `centre` that holds it.
Terminal origin_about(const Outset& outset, BodyId centre) {
  const System& system = outset.system;
  const Conic& own = outset.orbit.conic;
  BodyId body = child_toward(system, centre, outset.orbit.body);
  Terminal origin{body ? system[body].orbit : own};
  while (body) {
    const BodyId inner = child_toward(system, body, outset.orbit.body);
    if (origin.wells.empty()) origin.pole = (inner ? system[inner].orbit : own).normal();
    origin.wells.push_back({&system[body], inner ? system[inner].orbit.semi_major_axis()
                                                 : std::max(own.periapsis(), system[body].radius)});
    body = inner;
  }
  return origin;
}

/// The child of `centre` that is the target or holds it; none if the centre is the target.
std::optional<Terminal> destination_about(const RouteQuery& query, BodyId centre) {
  const System& system = query.outset.system;
  BodyId body = child_toward(system, centre, query.goal.target);
  if (!body) return std::nullopt;
  Terminal destination{.track = system[body].orbit, .share = query.capture_share()};
  const double radius = query.target().radius + std::max(query.goal.periapsis_altitude, 0.0);
  while (body) {
    const BodyId inner = child_toward(system, body, query.goal.target);
    if (inner && destination.wells.empty()) destination.pole = system[inner].orbit.normal();
    destination.wells.push_back(
        {&system[body], inner ? system[inner].orbit.semi_major_axis() : radius});
    body = inner;
  }
  return destination;
}

/// The velocities at a moon that fall to a periapsis at `radius`, for a range of rates of descent.
std::vector<Vec3> descents_from(const Body& centre, const State& moon, double radius) {
  const double here = length(moon.position);
  const Vec3 up = moon.position / here;
  const Vec3 level = normalized(moon.velocity - up * dot(moon.velocity, up));
  std::vector<Vec3> velocities;
  for (int i = 0; i < 24 && radius < here; ++i) {
    const double climb = dot(moon.velocity, up) - 0.004 * i * i * length(moon.velocity);
    const double square = (climb * climb + 2 * centre.mu * (1 / radius - 1 / here)) /
                          (here * here / (radius * radius) - 1);
    velocities.push_back(level * std::sqrt(square) + up * climb);
  }
  return velocities;
}

/// A chain about a centre on the way to the target, which lacks only its start.
Chain chain_to_target(const RouteQuery& query, const Levels::Level& level) {
  const Body& centre = query.outset.system[level.centre];
  const double radius = centre.radius + query.goal.periapsis_altitude;
  Chain chain{.system = query.outset.system, .centre = centre, .via = level.via};
  chain.destination = destination_about(query, centre.id);
  chain.exits = [&centre, radius](const State& moon) {
    return descents_from(centre, moon, radius);
  };
  chain.goal_radius = chain.destination ? chain.destination->track.semi_major_axis() : radius;
  return chain;
}

/// Lambert arcs from the chain's origin to its destination. A later window must save 3% on the way
/// to a moon, and 10% between two bodies, where the wait is far longer.
Task<std::vector<Sketch>> sketch_direct(const RouteQuery& query, const Chain& chain) {
  std::vector<Sketch> sketches;
  if (!chain.origin || !chain.destination) co_return sketches;
  TwoBurnSearch search{chain.centre, *chain.origin, *chain.destination, chain.earliest};
  search.may_break_plane = query.goal.has_mid_course_burns;
  const Conic& track = search.to.track;
  const double least = search.synodic_period();
  const bool is_local = search.from.wells.empty();
  // Out of the target's plane, it pays to wait for a meeting near a crossing.
  const bool is_tilted = length(track.normal() - search.from.track.normal()) > 1e-3;
  const double longer = std::max(track.period(), is_local ? 0 : search.from.track.period());
  const double most = is_tilted ? std::min(longer / 2, is_local ? infinity : 3 * least) : 0;
  search.latest_departure = co_await query.outset.time_to_leave(std::max(least, most));
  const std::vector<Schedule> schedules =
      co_await search.search_soonest(least, most, is_local ? 1.03 : 1.1);
  for (const Schedule schedule : schedules) {
    const auto arc = search.solve(schedule);
    if (!arc) continue;
    const Transfer& transfer = arc->transfer;
    const auto is_twin = [&](const Sketch& other) {
      return std::abs(other.departure - transfer.departure) < least / 50;
    };
    if (sketches.size() == 3 || std::ranges::any_of(sketches, is_twin)) continue;
    const Sketch::Encounter arrival{search.to.wells[0].body->id, transfer.arrival, arc->arriving};
    sketches.push_back({transfer.departure, arc->leaving, {arrival}, transfer.delta_v()});
  }
  co_return sketches;
}

/// The orbit whose period measures a chain's waits: the inner end's, or else the first assist's.
const Conic& clock_of(const Chain& chain) {
  std::vector<const Conic*> tracks;
  if (chain.origin && !chain.origin->wells.empty()) tracks.push_back(&chain.origin->track);
  if (chain.destination) tracks.push_back(&chain.destination->track);
  if (tracks.empty()) return chain.system[chain.via.at(0)].orbit;
  return **std::ranges::min_element(tracks, {}, &Conic::period);
}

Task<std::vector<Sketch>> sketch_top(const RouteQuery& query, const Levels::Level& level) {
  Chain chain = chain_to_target(query, level);
  const Terminal origin = origin_about(query.outset, level.centre);
  chain.origin = origin;
  chain.earliest = query.outset.now;
  const bool is_direct = chain.via.empty() && chain.destination;
  std::vector<Sketch> sketches;
  if (is_direct) sketches = co_await sketch_direct(query, chain);
  if (is_direct && !query.goal.assists) co_return sketches;

  // A wait of one period is worth a thousandth of the orbit's speed; for a mere descent, far more.
  const bool only_descends = chain.via.empty() && !query.goal.assists;
  const double period = clock_of(chain).period();
  const double speed = 2 * pi * clock_of(chain).semi_major_axis() / period;
  chain.time_price = (only_descends ? 0.1 : 1e-3) * speed / period;
  chain.span = std::min((only_descends ? 1 : 10) * period, 150 * origin.track.period());
  const double stay = co_await query.outset.time_to_leave(chain.span);
  chain.span = std::min(chain.span, stay);
  if (!is_direct) sketches = co_await sketch_chain(chain);
  if (query.goal.assists) {
    sketches.resize(std::min<std::size_t>(sketches.size(), 1));
    const std::vector<Sketch> chains = co_await search_chains(chain);
    sketches.insert(sketches.end(), chains.begin(), chains.end());
  }
  for (Sketch& sketch : sketches) sketch.time_price = chain.time_price;
  co_return sketches;
}

/// Puts before `outer` the way out of one body's sphere.
Task<std::optional<Sketch>> lead_out(const RouteQuery& query, const Levels::Level& level,
                                     Sketch outer) {
  const System& system = query.outset.system;
  const Body& centre = system[level.centre];
  const Terminal origin = origin_about(query.outset, centre.id);
  Chain chain{.system = system, .centre = centre, .origin = origin, .via = level.via};
  chain.span =
      time_scale(level.via.empty() ? origin.track : system[level.via[0]].orbit, query.outset.now);
  const double stay =
      co_await query.outset.time_to_leave(outer.departure - query.outset.now + chain.span);
  const double wait =
      std::min(outer.departure - query.outset.now - chain.span / 2, stay - chain.span);
  chain.earliest = query.outset.now + std::max(wait, 0.0);
  chain.span = std::min(chain.span, stay);
  const double floor = lowest_flyby(system, centre) - centre.radius;
  // A neighbour may be nearer than the slowest way out; the refinement then finds another geometry.
  const double slowest = 1.3 * least_edge_speed(centre, origin.track.periapsis());
  if (length(outer.leaving) < slowest)
    outer.leaving = normalized(outer.leaving, {1, 0, 0}) * slowest;
  chain.exits = [&](const State& from) {
    const Vec3 velocity =
        escape_velocity(centre, from.position, outer.leaving, cross(from.position, from.velocity));
    // Where the orbit lies below the floor, a burn a little short of the new periapsis will do.
    const bool dips = dot(velocity, from.position) < 0 &&
                      dips_below(centre, floor, {from.position, velocity}, Time::limit);
    return dips ? std::vector<Vec3>{} : std::vector{velocity};
  };
  std::vector<Sketch> inner = co_await sketch_chain(chain);
  if (inner.empty()) co_return std::nullopt;
  outer.departure = inner[0].departure;
  outer.leaving = inner[0].leaving;
  outer.encounters.insert(outer.encounters.begin(), inner[0].encounters.begin(),
                          inner[0].encounters.end());
  co_return outer;
}

/// Puts the way in through one body's sphere in place of the last encounter of `outer`.
Task<std::optional<Sketch>> lead_in(const RouteQuery& query, const Levels::Level& level,
                                    Sketch outer) {
  Chain chain = chain_to_target(query, level);
  if (!chain.destination && level.via.empty()) co_return outer;
  chain.span = level.via.empty() ? clock_of(chain).period()
                                 : 3 * query.outset.system[level.via[0]].orbit.period();
  chain.entry = outer.encounters.back().arriving;
  chain.earliest = outer.encounters.back().time - chain.span / 2;
  std::vector<Sketch> inner = co_await sketch_chain(chain);
  if (inner.empty()) co_return std::nullopt;
  outer.encounters.pop_back();
  outer.encounters.insert(outer.encounters.end(), inner[0].encounters.begin(),
                          inner[0].encounters.end());
  co_return outer;
}

/// Moves a passage from the time of its periapsis to that of its entry.
Passage entering(const System& system, Passage passage) {
  const Body& body = system[passage.body];
  const double least = 1.05 * least_edge_speed(body, passage.periapsis);
  if (length(passage.velocity) < least)
    passage.velocity = normalized(passage.velocity, {1, 0, 0}) * least;
  if (const auto conic = passage.conic(system))
    passage.time = passage.time - conic->time_to_radius(body.soi_radius);
  return passage;
}

Passage flyby_of(const System& system, const Sketch::Encounter& encounter) {
  const Body& body = system[encounter.body];
  const double speed = length(encounter.arriving);
  const double wanted = length(normalized(encounter.leaving) - normalized(encounter.arriving)) / 2;
  const auto surplus = [&](double radius) { return half_turn_sine(body, speed, radius) - wanted; };
  const double low = lowest_flyby(system, body);
  const double high = std::max(low, body.soi_radius / 2);
  Passage passage{body.id, encounter.time, encounter.arriving, surplus(low) <= 0 ? low : high};
  if (surplus(low) > 0 && surplus(high) < 0)
    passage.periapsis = find_root(surplus, low, surplus(low), high, surplus(high), 1);
  passage.set_pole(cross(encounter.arriving, encounter.leaving));
  passage.boost = speed_at(body, length(encounter.leaving), passage.periapsis) -
                  speed_at(body, speed, passage.periapsis);
  return entering(system, passage);
}

/// The descent that is most like `arc`, with the goal's periapsis. What would never come back is
/// taken to fall from rest in height.
Passage descent_like(const RouteQuery& query, Arc arc) {
  const Body& target = query.target();
  const double radius = target.radius + query.goal.periapsis_altitude;
  const State state = arc.orbit.conic.state_at(arc.start);
  if (arc.orbit.conic.apoapsis() >= target.soi_radius && dot(state.position, state.velocity) > 0) {
    const double here = length(state.position);
    const double speed = std::sqrt(2 * target.mu * radius / (here * (here + radius)));
    const Vec3 level = normalized(cross(arc.orbit.conic.normal(), state.position));
    const auto fall = Conic::from_state(target.mu, {state.position, level * speed}, arc.start);
    if (fall) arc.orbit.conic = *fall;
  }
  Passage passage = Passage::along(arc.orbit, arc.start, true);
  passage.periapsis = radius;
  const double square = target.mu * (2 / radius - 1 / arc.orbit.conic.semi_major_axis());
  passage.velocity = normalized(passage.velocity) * std::sqrt(std::max(square, 1.0));
  return passage;
}

std::optional<Course> course_of(const RouteQuery& query, const Sketch& sketch) {
  const System& system = query.outset.system;
  const State before = query.outset.orbit.conic.state_at(sketch.departure);
  Course course{.departure = Node::from_change(sketch.departure, before, sketch.leaving)};
  for (const Sketch::Encounter& encounter : sketch.encounters) {
    if (encounter.leaving != Vec3{}) {
      course.legs.push_back({flyby_of(system, encounter)});
      continue;
    }
    const Body& target = query.target();
    course.legs.push_back({entering(system, {target.id, encounter.time, encounter.arriving,
                                             target.radius + query.goal.periapsis_altitude,
                                             target.rotation_period < 0 ? pi : 0})});
    return course;
  }
  const auto arc = way_out(query, course, query.goal.target);
  if (!arc) return std::nullopt;
  course.legs.push_back({descent_like(query, *arc)});
  return course;
}

}  // namespace

std::optional<Error> check_route(const System& system, BodyId from, const RouteGoal& goal) {
  const auto is_known = [&](BodyId body) { return system.contains(body); };
  if (goal.via.size() > RouteGoal::via_limit)
    return Error{fmt::format("a route has at most {} assists", RouteGoal::via_limit)};
  if (!is_known(goal.target) || !std::ranges::all_of(goal.via, is_known))
    return Error{"there is no such body"};
  if (goal.assists && !goal.via.empty())
    return Error{"name the assists or search for them, and not both"};
  if (!(goal.inclination.value_or(0) >= 0 && goal.inclination.value_or(0) <= pi))
    return Error{"an inclination is from 0 to 180 degrees"};
  for (const BodyId id : goal.via) {
    const Body& body = system[id];
    if (!body.parent) return Error{body.name + " goes round nothing, and can give no assist"};
    if (lowest_flyby(system, body) > body.soi_radius / 2)
      return Error{body.name + "'s sphere of influence is too small for an assist"};
  }
  if (const BodyId stray = Levels(system, from, goal).stray) {
    return Error{fmt::format(
        "{} is not on the way from {} to {}: a moon gives an assist only as the route leaves its "
        "planet at the start, or comes to it at the end",
        system[stray].name, system[from].name, system[goal.target].name)};
  }
  return check_apsis_altitude(system[goal.target], goal.periapsis_altitude);
}

std::optional<Course> present_course(const RouteQuery& query) {
  const Outset& outset = query.outset;
  if (!query.goal.via.empty()) return std::nullopt;
  const Trajectory path =
      predict(outset.system, outset.orbit, outset.now, {.patches = 5, .revolutions = 1});
  const auto arrival = std::ranges::find(path.patches, query.goal.target,
                                         [](const Patch& patch) { return patch.orbit.body; });
  if (arrival == path.patches.end()) return std::nullopt;
  const bool is_descent = outset.system.is_within(outset.orbit.body, query.goal.target);
  Passage passage = is_descent ? descent_like(query, {arrival->orbit, arrival->start, {}})
                               : Passage::along(arrival->orbit, arrival->start, false);
  passage.periapsis = query.target().radius + query.goal.periapsis_altitude;
  Course course{.trim = Node{outset.now}, .legs = {{passage}}};
  // A flyby that it must first get through is the best place to burn.
  const auto lowest = path.patches[0].periapsis_time();
  if (lowest && path.patches[0].ending == PatchEnd::soi_exit && query.goal.has_mid_course_burns)
    course.departure = Node{*lowest};
  return course;
}

Task<std::vector<Candidate>> survey(const RouteQuery& query) {
  const Levels levels(query.outset.system, query.outset.orbit.body, query.goal);
  const std::vector<Sketch> sketches = co_await sketch_top(query, levels.all[levels.top]);
  std::vector<Candidate> candidates;
  for (const Sketch& top : sketches) {
    std::optional<Sketch> sketch = top;
    for (std::size_t i = levels.top; sketch && i-- > 0;)
      sketch = co_await lead_out(query, levels.all[i], *sketch);
    for (std::size_t i = levels.top + 1; sketch && i < levels.all.size(); ++i)
      sketch = co_await lead_in(query, levels.all[i], *sketch);
    if (auto course = sketch ? course_of(query, *sketch) : std::nullopt)
      candidates.push_back({std::move(*course), top.cost, top.time_price});
  }
  co_return candidates;
}

}  // namespace periapse::routing
