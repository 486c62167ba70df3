#include "rails/event_search.hpp"

#include <algorithm>
#include <array>
#include <memory_resource>

#include "celestial/influence.hpp"
#include "rails/approach.hpp"
#include "rails/ground_contact.hpp"

namespace periapse {
namespace {

// Few enough that a new object is cheap, and enough to pay for setting up the windows again.
constexpr std::size_t steps_per_search = 12;

Time exit_time(const Conic& path, const Body& body, Time from) {
  if (!body.parent || path.apoapsis() <= exit_radius(body)) return Time::never();
  const double offset = path.time_to_radius(exit_radius(body));
  const bool outside = std::abs(path.time_since_periapsis(from)) >= offset;
  return outside ? from : path.next_passage(offset, from);
}

Time atmosphere_entry_time(const Conic& path, const Body& body, Time from) {
  const double top = body.top_of_air();
  // A circle at the very top is level only to rounding.
  if (body.atmosphere.depth == 0 || path.periapsis() >= top * (1 - 1e-13) ||
      path.apoapsis() <= top) {
    return Time::never();
  }
  return path.next_passage(-path.time_to_radius(top), from);
}

/// The first of the events at the body's own air, ground and sphere of influence.
Forecast next_boundary(const Conic& path, const Body& body, const Relief& relief, Time from) {
  const GroundContact ground = next_ground_contact(path, body, relief, from, 0);
  const std::array<Forecast, 3> candidates = {{
      {atmosphere_entry_time(path, body, from), body.id, EventKind::atmosphere_entry},
      ground.touches ? Forecast{ground.time, body.id, EventKind::impact} : Forecast{ground.time},
      {exit_time(path, body, from), body.id, EventKind::soi_exit},
  }};
  const Forecast& first = *std::ranges::min_element(candidates, {}, &Forecast::time);
  return first.time == Time::never() ? Forecast{} : first;
}

}  // namespace

Forecast search_next_event(const System& system, std::span<const Relief> reliefs,
                           const Orbit& orbit, Time from) {
  const Body& body = system[orbit.body];
  const Forecast boundary = next_boundary(orbit.conic, body, reliefs[body.id.index()], from);

  alignas(Approach) std::array<std::byte, 32 * sizeof(Approach)> buffer;
  std::pmr::monotonic_buffer_resource arena(buffer.data(), buffer.size());
  std::pmr::vector<Approach> approaches(&arena);
  for (const BodyId child : body.children) {
    if (const auto approach = Approach::begin(orbit.conic, body, system[child], from)) {
      approaches.push_back(*approach);
    }
  }
  if (approaches.empty()) return boundary;

  // Always step the search that is furthest behind: the first to arrive is then the first entry.
  for (std::size_t steps = steps_per_search + approaches.size();; --steps) {
    Approach& behind = *std::ranges::min_element(approaches, {}, &Approach::clear_until);
    if (behind.clear_until() >= boundary.time) return boundary;
    if (behind.has_arrived()) return {behind.clear_until(), behind.body(), EventKind::soi_entry};
    if (steps == 0) return {behind.clear_until()};
    behind.step(orbit.conic);
  }
}

Orbit orbit_after(const System& system, const Orbit& orbit, const Forecast& forecast) {
  const bool entering = forecast.kind == EventKind::soi_entry;
  if (!entering && forecast.kind != EventKind::soi_exit) return orbit;
  const Body& crossed = system[forecast.body];
  const Body& body = entering ? crossed : system[crossed.parent];
  const State own = orbit.conic.state_at(forecast.time);
  const State frame = crossed.orbit.state_at(forecast.time);
  const auto conic =
      Conic::from_state(body.mu, entering ? own - frame : own + frame, forecast.time);
  // Only something placed at a body's very centre has no conic. It is underground either way.
  const State buried{{body.radius / 2, 0, 0}, {}};
  return {body.id, conic ? *conic : *Conic::from_state(body.mu, buried, forecast.time)};
}

}  // namespace periapse
