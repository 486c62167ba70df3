// The best time to travel between two bodies.
#include <fmt/format.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "periapse/lambert.hpp"
#include "periapse/rotation.hpp"
#include "planning/outset.hpp"
#include "planning/two_burn.hpp"

namespace periapse {
namespace {

using routing::Schedule;
using routing::Terminal;
using routing::TwoBurnSearch;

// The grid that is searched: departures across, and times of flight down.
constexpr int columns = 180;
constexpr int rows = 120;

/// `typical` is the time of flight of half an ellipse, in s.
void set_flight_range(TransferWindow& window, double typical) {
  window.shortest_flight = 0.35 * typical;
  window.longest_flight = 5 * window.shortest_flight;
}

/// A low orbit about the centre can be entered at any phase and in any plane, so the transfer to or
/// from a moon is half an ellipse, and only the moon's place at the far end is left to choose.
Transfer half_ellipse(const Body& centre, double radius, const Terminal& moon, Time there,
                      bool outward) {
  const State far = moon.track.state_at(there);
  const double distance = length(far.position);
  const double axis = (radius + distance) / 2;
  const double flight = pi * axis * std::sqrt(axis / centre.mu);
  const double speed = std::sqrt(centre.mu * distance / (radius * axis));
  const double low_burn = speed - std::sqrt(centre.mu / radius);
  const Vec3 relative =
      normalized(cross(moon.track.normal(), far.position)) * (speed * radius / distance) -
      far.velocity;
  if (outward)
    return {there - flight, there, low_burn, moon.delta_v(relative), speed, length(relative)};
  return {there, there + flight, moon.delta_v(relative), low_burn, length(relative), speed};
}

/// The plot lets the flight be slower or faster than half an ellipse, at the best phase for each.
double least_cost_at_any_phase(const Body& centre, double radius, const Terminal& moon, Time there,
                               double flight, bool outward) {
  const State far = moon.track.state_at(there);
  const Vec3 pole = moon.track.normal();
  const auto cost = [&](double angle) {
    const Vec3 near =
        Rotation::about(pole * (outward ? -angle : angle)) * normalized(far.position) * radius;
    const auto arcs = solve_lambert(
        {centre.mu, outward ? near : far.position, outward ? far.position : near, flight, pole});
    if (arcs.empty()) return infinity;
    const Vec3 low = outward ? arcs[0].departure_velocity : arcs[0].arrival_velocity;
    const Vec3 high = outward ? arcs[0].arrival_velocity : arcs[0].departure_velocity;
    return length(low - normalized(cross(pole, near)) * std::sqrt(centre.mu / radius)) +
           moon.delta_v(high - far.velocity);
  };
  return cost(find_minimum(cost, 0.5 * pi, 1.3 * pi, 3e-3));
}

/// Between a body and its moon, over one revolution of the moon.
void fill_local_window(TransferWindow& window, const Body& centre, double radius,
                       const Terminal& moon, bool outward) {
  const Time earliest = window.query.after;
  const auto transfer_at = [&](double wait) {
    Transfer transfer = half_ellipse(centre, radius, moon, earliest + wait, outward);
    for (int round = 0; outward && round < 40; ++round) {
      transfer =
          half_ellipse(centre, radius, moon,
                       transfer.arrival + 0.5 * ((earliest + wait) - transfer.departure), true);
    }
    transfer.departure = std::max(transfer.departure, earliest);
    return transfer;
  };
  // Of departures that cost the same, the earliest is best.
  const auto cost = [&](double wait) {
    const Transfer transfer = transfer_at(wait);
    return transfer.delta_v() + 1e-3 * wait / moon.track.period();
  };
  window.best = transfer_at(scan_for_minimum(cost, moon.track.period() / columns, columns, 1e-3));
  window.departure_span = moon.track.period();
  set_flight_range(window, window.best.arrival - window.best.departure);
  window.delta_v = [&centre, radius, moon, earliest, outward](double wait, double flight) {
    return least_cost_at_any_phase(centre, radius, moon, earliest + wait + (outward ? flight : 0),
                                   flight, outward);
  };
}

Schedule schedule_at(const TransferWindow& window, std::size_t cell) {
  const auto share = [](std::size_t index, std::size_t count) {
    return static_cast<double>(index) / static_cast<double>(count - 1);
  };
  return {window.departure_span * share(cell % columns, columns),
          window.shortest_flight +
              (window.longest_flight - window.shortest_flight) * share(cell / columns, rows)};
}

std::optional<Transfer> best_in(const TransferWindow& window, const TwoBurnSearch& search,
                                Executor* executor) {
  std::vector<double> costs(std::size_t{columns} * rows);
  for_each_chunk(executor, costs.size(), columns, [&](std::size_t first, std::size_t last) {
    for (std::size_t cell = first; cell < last; ++cell)
      costs[cell] = search.cost(schedule_at(window, cell));
  });
  const auto cheapest = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
  const auto best = search.solve(search.polish(schedule_at(window, cheapest)).finish());
  return best ? std::optional(best->transfer) : std::nullopt;
}

/// Between two bodies of one parent, over their synodic period. Returns false if there is no way.
bool fill_sibling_window(TransferWindow& window, TwoBurnSearch search, Executor* executor) {
  window.departure_span = search.latest_departure = search.synodic_period();
  set_flight_range(window, search.typical_flight());
  window.delta_v = [search](double wait, double flight) { return search.cost({wait, flight}); };
  const auto best = best_in(window, search, executor);
  if (!best) return false;
  window.best = *best;
  search.may_break_plane = true;
  const auto broken = best_in(window, search, executor);
  if (broken && broken->delta_v() < 0.99 * best->delta_v()) window.broken_plane = broken;
  return true;
}

std::optional<Error> check_ends(const System& system, const TransferQuery& query) {
  if (!system.contains(query.from) || !system.contains(query.to))
    return Error{"there is no such body"};
  if (!(std::abs(query.after.seconds()) <= Time::limit)) return Error{"the time is out of range"};
  if (auto error = check_orbit_altitude(system[query.from], query.departure_altitude.value_or(0)))
    return error;
  return check_orbit_altitude(system[query.to], query.arrival_altitude.value_or(0));
}

/// A low orbit, raised where mountains reach it.
double clear_low_altitude(const System& system, const Body& body) {
  constexpr double room = 2000;  // m
  return std::max(low_orbit_altitude(body), clear_radius(system, body) - body.radius + room);
}

constexpr const char* same_bodies = "a transfer needs two different bodies";

std::optional<Error> check_window(const Body& from, const Body& to) {
  if (from.id == to.id) return Error{same_bodies};
  if (from.parent == to.parent || from.parent == to.id || to.parent == from.id) return std::nullopt;
  return Error{
      fmt::format("{} and {} do not go round the same body, nor one round the other; "
                  "plan a route, or each leg by itself",
                  from.name, to.name)};
}

}  // namespace

double low_orbit_altitude(const Body& body) {
  const double usual = body.atmosphere.depth > 0 ? body.atmosphere.depth + 30e3 : body.radius / 10;
  return std::min(usual, (body.atmosphere.depth + body.soi_radius - body.radius) / 2);
}

double entry_altitude(const Body& body) {
  // Where the air is as thick as Kerbin's at 30 km, and for a slower orbit, presses as hard; or
  // else half as thick as at the ground.
  constexpr double density = 0.006;            // kg/m3
  constexpr double dynamic_pressure = 17'658;  // Pa
  const double wanted = std::min(std::max(density, 2 * dynamic_pressure * body.radius / body.mu),
                                 body.atmosphere.air_at(0).density / 2);
  double low = 0;
  double high = body.atmosphere.depth;
  for (int round = 0; round < 20; ++round) {
    const double middle = (low + high) / 2;
    (body.atmosphere.air_at(middle).density > wanted ? low : high) = middle;
  }
  return low;
}

double delta_v_after_aerobraking(const Body& body, double altitude) {
  const double low = body.radius + entry_altitude(body);
  const double high = body.radius + altitude;
  return std::sqrt(body.mu / high) * (1 - std::sqrt(2 * low / (low + high)));
}

Result<TransferWindow> find_transfer_window(const System& system, const TransferQuery& query,
                                            Executor* executor) {
  if (auto error = check_ends(system, query)) return *error;
  const Body& from = system[query.from];
  const Body& to = system[query.to];
  if (auto error = check_window(from, to)) return *error;
  const double from_altitude = query.departure_altitude.value_or(low_orbit_altitude(from));
  const double to_altitude = query.arrival_altitude.value_or(low_orbit_altitude(to));
  const Terminal start = Terminal::at_body(from, from_altitude);
  const Terminal finish = Terminal::at_body(to, to_altitude);
  TransferWindow window{.query = {from.id, to.id, query.after, from_altitude, to_altitude},
                        .best = {},
                        .delta_v = {}};
  if (to.parent == from.id) {
    fill_local_window(window, from, from.radius + from_altitude, finish, true);
  } else if (from.parent == to.id) {
    fill_local_window(window, to, to.radius + to_altitude, start, false);
  } else if (!fill_sibling_window(window, {system[from.parent], start, finish, query.after},
                                  executor)) {
    return Error{fmt::format("found no way from {} to {}", from.name, to.name)};
  }
  return window;
}

Result<RoutePlan> find_route(const System& system, const TransferQuery& query,
                             const std::vector<BodyId>& via, bool assists, RouteEnd arrival) {
  if (auto error = check_ends(system, query)) return *error;
  if (query.from == query.to && via.empty()) return Error{same_bodies};
  const Body& from = system[query.from];
  const double radius =
      from.radius + query.departure_altitude.value_or(clear_low_altitude(system, from));
  const State own = from.orbit.state_at(query.after);
  const Vec3 up = normalized(own.position);
  const auto parking = Conic::from_state(
      from.mu, {up * radius, cross(from.orbit.normal(), up) * std::sqrt(from.mu / radius)},
      query.after);
  if (!parking) return parking.error();
  const Body& to = system[query.to];
  const bool uses_air = arrival == RouteEnd::aerobrake;
  const double altitude = query.arrival_altitude.value_or(clear_low_altitude(system, to));
  if (uses_air && to.atmosphere.depth == 0) return Error{to.name + " has no air to brake in"};
  if (uses_air && altitude <= to.atmosphere.depth)
    return Error{"the orbit after aerobraking must lie above the air of " + to.name};
  Result<RoutePlan> plan =
      Planner(system, {from.id, *parking}, query.after)
          .route({.target = to.id,
                  .periapsis_altitude = uses_air ? entry_altitude(to) : altitude,
                  .via = via,
                  .assists = assists,
                  .is_flyby = arrival == RouteEnd::flyby});
  if (plan && arrival != RouteEnd::capture)
    plan->delta_v_arrival = uses_air ? delta_v_after_aerobraking(to, altitude) : 0;
  return plan;
}

}  // namespace periapse
