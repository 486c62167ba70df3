#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "input.hpp"
#include "json.hpp"
#include "outputs.hpp"
#include "periapse/charts.hpp"
#include "periapse/text.hpp"
#include "planning.hpp"
#include "table.hpp"

namespace periapse::cli {
namespace {

std::optional<double> altitude_of(const std::optional<std::string>& text, std::string_view flag) {
  return text ? std::optional(must(parse_length(*text), flag)) : std::nullopt;
}

void print_window(const System& system, const TransferWindow& window) {
  const Calendar& calendar = system.calendar();
  const Transfer& best = window.best;
  const std::string from = printable(system[window.query.from].name);
  const std::string to = printable(system[window.query.to].name);
  fmt::print("{} to {}: the cheapest departure in the {} from {}\n\n", from, to,
             format_duration(window.departure_span, calendar),
             format_date(window.query.after, calendar));
  fmt::print("  Leave   {}  {:6.0f} m/s from a circular orbit {} above {}\n",
             format_date(best.departure, calendar), best.delta_v_departure,
             format_length(window.query.departure_altitude.value_or(0)), from);
  fmt::print("  Arrive  {}  {:6.0f} m/s into a circular orbit {} above {}\n",
             format_date(best.arrival, calendar), best.delta_v_arrival,
             format_length(window.query.arrival_altitude.value_or(0)), to);
  fmt::print("\n{:.0f} m/s in all, over {}.\n", best.delta_v_departure + best.delta_v_arrival,
             format_duration(best.arrival - best.departure, calendar));
  if (const auto& broken = window.broken_plane) {
    fmt::print("With a change of plane of {:.0f} m/s on the way, {:.0f} m/s in all, leaving {}.\n",
               broken->delta_v_mid_course, broken->delta_v(),
               format_date(broken->departure, calendar));
  }
}

void write_transfer(Json& json, const TransferQuery& query, const Transfer& transfer) {
  json.field("departure", transfer.departure);
  json.field("arrival", transfer.arrival);
  json.field("delta_v_departure", transfer.delta_v_departure);
  json.field("delta_v_mid_course", transfer.delta_v_mid_course);
  json.field("delta_v_arrival", transfer.delta_v_arrival);
  json.field("departure_speed", transfer.departure_speed);
  json.field("arrival_speed", transfer.arrival_speed);
  json.field("departure_altitude", query.departure_altitude.value_or(0));
  json.field("arrival_altitude", query.arrival_altitude.value_or(0));
}

void show_window(const CommonOptions& common, const System& system, const TransferQuery& query) {
  const auto executor = make_executor(common.threads);
  const TransferWindow window = must(find_transfer_window(system, query, executor.get()));
  if (common.output)
    must(draw_porkchop(system, window, executor.get()).save(*common.output, common.force));
  if (!common.json) {
    print_window(system, window);
    return;
  }
  Json::print([&](Json& json) {
    write_transfer(json, window.query, window.best);
    if (!window.broken_plane) return;
    json.key("broken_plane");
    json.object([&] { write_transfer(json, window.query, *window.broken_plane); });
  });
}

/// In m/s: the speed at the edge of a body's sphere, of what has `speed` at `radius`.
double edge_speed(const Body& body, double radius, double speed) {
  return std::sqrt(std::max(0.0, speed * speed - 2 * body.mu * (1 / radius - 1 / body.soi_radius)));
}

Transfer totals_of(const System& system, const RoutePlan& route) {
  const Node& first = route.nodes.front();
  const State before = route.start.conic.state_at(first.time);
  const Body& target = system[route.arrival.body];
  Transfer transfer{
      first.time,
      route.arrival.time,
      first.delta_v(),
      route.delta_v_arrival,
      edge_speed(system[route.start.body], length(before.position),
                 length(before.velocity + first.change(before))),
      edge_speed(target, target.radius + route.arrival.altitude, route.arrival.speed)};
  for (const Node& node : std::span(route.nodes).subspan(1))
    transfer.delta_v_mid_course += node.delta_v();
  return transfer;
}

void print_route(const System& system, const TransferQuery& query, const RoutePlan& route,
                 RouteEnd arrival) {
  const Transfer totals = totals_of(system, route);
  const std::string& from = system[query.from].name;
  const std::string& to = system[query.to].name;
  const auto speed = [](double delta_v) { return fmt::format("{:.0f} m/s", delta_v); };
  std::multimap<Time, std::pair<std::string, std::string>> rows;
  const auto add = [&](Time time, std::string burn, std::string what) {
    rows.emplace(time, std::pair(std::move(burn), std::move(what)));
  };
  add(totals.departure, speed(totals.delta_v_departure),
      fmt::format("Leave a circular orbit {} above {}",
                  format_length(query.departure_altitude.value_or(0)), from));
  const auto add_pass = [&](std::string_view verb, const RoutePlan::Pass& pass) {
    add(pass.time, "",
        fmt::format("{} {} above {}, at {}", verb, format_length(pass.altitude),
                    system[pass.body].name, speed(pass.speed)));
  };
  for (const RoutePlan::Pass& pass : route.assists) add_pass("Pass", pass);
  for (const Node& node : std::span(route.nodes).subspan(1)) {
    if (node.delta_v() >= 0.5) add(node.time, speed(node.delta_v()), "Burn on the way");
  }
  if (arrival != RouteEnd::capture)
    add_pass(arrival == RouteEnd::flyby ? "Pass" : "Brake in the air", route.arrival);
  if (arrival != RouteEnd::flyby) {
    add(totals.arrival, speed(totals.delta_v_arrival),
        fmt::format("{} a circular orbit {} above {}",
                    arrival == RouteEnd::capture ? "Enter" : "Then enter",
                    format_length(query.arrival_altitude.value_or(0)), to));
  }

  fmt::print("{} to {}: the cheapest route that was found, from {}\n\n", printable(from),
             printable(to), format_date(query.after, system.calendar()));
  Table table({"Date", ">Burn", "What"});
  for (const auto& [time, row] : rows)
    table.add({format_date(time, system.calendar()), row.first, row.second});
  table.print();
  const std::string before =
      speed(totals.delta_v() - totals.delta_v_arrival) + " before the capture, and ";
  fmt::print("\n{}{} in all, over {}.\n", arrival == RouteEnd::flyby ? "" : before,
             speed(totals.delta_v()),
             format_duration(totals.arrival - totals.departure, system.calendar()));
}

void write_route(Json& json, const System& system, const TransferQuery& query,
                 const RoutePlan& route) {
  write_transfer(json, query, totals_of(system, route));
  json.field("periapsis_altitude", route.arrival.altitude);
  json.objects("assists", route.assists, [&](const RoutePlan::Pass& pass) {
    json.field("body", system[pass.body].name);
    json.field("time", pass.time);
    json.field("altitude", pass.altitude);
    json.field("speed", pass.speed);
  });
  json.objects("nodes", route.nodes, [&](const Node& node) { write_node(json, node); });
}

/// As `map` draws it for a vessel that is about to leave.
Picture draw_route(std::shared_ptr<const System> system, const RoutePlan& route, RouteEnd arrival) {
  const std::string name = "Route to " + (*system)[route.arrival.body].name;
  World world(std::move(system), route.nodes.front().time - 60);
  const VesselId vessel = must(world.apply(AddVessel{name, route.start.body, route.start.conic}));
  std::vector<Node> nodes = route.nodes;
  if (arrival == RouteEnd::capture) nodes.push_back({route.arrival.time, -route.delta_v_arrival});
  must(world.apply(SetNodes{vessel, nodes}));
  return must(draw_map(world, {.vessel = vessel}));
}

RouteEnd arrival_of(const TransferOptions& options) {
  if (options.flyby) return RouteEnd::flyby;
  return options.aerobrake ? RouteEnd::aerobrake : RouteEnd::capture;
}

void show_route(const CommonOptions& common, const std::shared_ptr<const System>& system,
                TransferQuery query, const TransferOptions& options) {
  const RouteEnd arrival = arrival_of(options);
  if (options.aerobrake && !query.arrival_altitude)
    query.arrival_altitude = low_orbit_altitude((*system)[query.to]);
  const RoutePlan route = must(
      find_route(*system, query, find_assists(*system, options.via), options.assists, arrival));
  query.departure_altitude =
      std::round(route.start.conic.periapsis() - (*system)[query.from].radius);
  if (!options.aerobrake) query.arrival_altitude = std::round(route.arrival.altitude);
  if (common.output) must(draw_route(system, route, arrival).save(*common.output, common.force));
  if (common.json) {
    Json::print([&](Json& json) { write_route(json, *system, query, route); });
  } else {
    print_route(*system, query, route, arrival);
  }
}

}  // namespace

void transfer_command(const CommonOptions& common, const TransferOptions& options) {
  const auto system = with_terrain(open_system(common), common);
  check_picture(common, system->inputs());
  const TransferQuery query{
      must(system->find(options.from)), must(system->find(options.to)),
      Time(must(parse_duration(options.after, system->calendar()), "--after")),
      altitude_of(options.departure_altitude, "--departure-altitude"),
      altitude_of(options.arrival_altitude, "--arrival-altitude")};
  const Body& from = (*system)[query.from];
  const Body& to = (*system)[query.to];
  const bool are_neighbours =
      from.parent == to.parent || from.parent == to.id || to.parent == from.id;
  if (are_neighbours && options.via.empty() && !options.assists &&
      arrival_of(options) == RouteEnd::capture) {
    show_window(common, *system, query);
  } else {
    show_route(common, system, query, options);
  }
}

}  // namespace periapse::cli
