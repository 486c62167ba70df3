#include <fmt/format.h>

#include "input.hpp"
#include "json.hpp"
#include "outputs.hpp"
#include "periapse/charts.hpp"
#include "periapse/text.hpp"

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
  const auto executor = make_executor(common.threads);
  const TransferWindow window = must(find_transfer_window(*system, query, executor.get()));
  if (common.output)
    must(draw_porkchop(*system, window, executor.get()).save(*common.output, common.force));
  if (!common.json) {
    print_window(*system, window);
    return;
  }
  Json::print([&](Json& json) {
    json.field("departure", window.best.departure);
    json.field("arrival", window.best.arrival);
    json.field("delta_v_departure", window.best.delta_v_departure);
    json.field("delta_v_arrival", window.best.delta_v_arrival);
    json.field("departure_speed", window.best.departure_speed);
    json.field("arrival_speed", window.best.arrival_speed);
    json.field("departure_altitude", window.query.departure_altitude.value_or(0));
    json.field("arrival_altitude", window.query.arrival_altitude.value_or(0));
  });
}

}  // namespace periapse::cli
