// The best time to travel between two bodies.
#include <fmt/core.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "planning/aiming.hpp"
#include "planning/route.hpp"

namespace periapse {
namespace {

constexpr std::size_t columns = 180;
constexpr std::size_t rows = 120;

/// About the centre itself, the circular orbit is the track. Its phase at time 0 is arbitrary.
Terminal terminal_at(const Body& body, const Body& centre, double altitude) {
  if (body.id != centre.id) return Terminal::at_body(body, altitude);
  return {*Conic::from_elements(body.mu, {.semi_major_axis = body.radius + altitude})};
}

std::optional<Error> check(const System& system, const TransferQuery& query) {
  const Body& from = system[query.from];
  const Body& to = system[query.to];
  if (from.id == to.id) return Error{"a transfer needs two different bodies"};
  if (from.parent != to.parent && from.parent != to.id && to.parent != from.id) {
    return Error{
        fmt::format("{} and {} do not go round the same body, nor one round the other; "
                    "plan each leg by itself",
                    from.name, to.name)};
  }
  if (!(std::abs(query.earliest.seconds()) <= Time::limit))
    return Error{"the time is out of range"};
  if (auto error = check_altitude(from, query.departure_altitude.value_or(0), 0)) return error;
  return check_altitude(to, query.arrival_altitude.value_or(0), 0);
}

Schedule schedule_at(const TransferWindow& window, std::size_t cell) {
  const auto share = [](std::size_t index, std::size_t count) {
    return static_cast<double>(index) / static_cast<double>(count - 1);
  };
  return {window.departure_span * share(cell % columns, columns),
          window.shortest_flight +
              (window.longest_flight - window.shortest_flight) * share(cell / columns, rows)};
}

}  // namespace

double low_orbit_altitude(const Body& body) {
  const double usual = body.atmosphere.depth > 0 ? body.atmosphere.depth + 30e3 : body.radius / 10;
  return std::min(usual, (body.atmosphere.depth + body.soi_radius - body.radius) / 2);
}

Result<TransferWindow> find_transfer_window(const System& system, const TransferQuery& query,
                                            Executor* executor) {
  if (!system.contains(query.from) || !system.contains(query.to))
    return Error{"there is no such body"};
  if (auto error = check(system, query)) return *error;
  const Body& from = system[query.from];
  const Body& to = system[query.to];
  const Body& centre = system[to.parent == from.id ? from.id : from.parent];
  const double low = query.departure_altitude.value_or(low_orbit_altitude(from));
  const double high = query.arrival_altitude.value_or(low_orbit_altitude(to));
  Route route{centre, terminal_at(from, centre, low), terminal_at(to, centre, high),
              query.earliest};
  route.latest_departure = route.synodic_period();

  TransferWindow window{
      .query = {from.id, to.id, query.earliest, low, high},
      .best = {},
      .departure_span = route.latest_departure,
      .shortest_flight = 0.35 * route.typical_flight(),
      .longest_flight = 1.75 * route.typical_flight(),
      .delta_v = [route](double wait, double flight) { return route.cost({wait, flight}); }};
  // An arrival in a low orbit comes round far faster than the rows could follow.
  if (to.id == centre.id) {
    window.shortest_flight = route.typical_flight() - route.to.track.period();
    window.longest_flight = route.typical_flight() + route.to.track.period();
  }
  std::vector<double> costs(columns * rows);
  for_each_chunk(executor, costs.size(), columns, [&](std::size_t first, std::size_t last) {
    for (std::size_t cell = first; cell < last; ++cell)
      costs[cell] = route.cost(schedule_at(window, cell));
  });
  const auto cheapest = std::ranges::min_element(costs) - costs.begin();
  const auto best =
      route.solve(route.polish(schedule_at(window, static_cast<std::size_t>(cheapest))));
  if (!best) return Error{fmt::format("found no way from {} to {}", from.name, to.name)};
  window.best = best->transfer;
  return window;
}

}  // namespace periapse
