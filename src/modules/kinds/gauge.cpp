// A thermometer, a barometer, an accelerometer or a gravimeter.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {

namespace {

constexpr Words<4> gauge_quantities = {"temperature", "pressure", "acceleration", "gravity"};
constexpr double greatest_reading = 1e15;

std::size_t place_among(const Words<4>& words, std::string_view word) {
  return static_cast<std::size_t>(std::ranges::find(words, word) - words.begin());
}

std::optional<Gauge> read_gauge(Config module, Config /*part*/) {
  const std::size_t place = place_among({"TEMP", "PRES", "ACC", "GRAV"}, module.text("sensorType"));
  if (place == gauge_quantities.size()) return std::nullopt;
  return Gauge{std::string(gauge_quantities.at(place))};
}

void take_reading(Part& part, ModuleIndex place, SlowStep& now) {
  const std::array values = {part.internal_temperature, now.pressure, now.felt_acceleration,
                             now.gravity};
  const double value =
      values.at(place_among(gauge_quantities, part.type->at<Gauge>(place).quantity));
  part.state<Gauge>(place).value = std::min(value, greatest_reading);
}

}  // namespace

template <>
Behaviour declare<Gauge>() {
  Behaviour kind = make_kind<Gauge>(
      [](Gauge& it) { return FigureList{{"quantity", &it.quantity}}; }, read_gauge);
  kind.game_modules = {"ModuleEnviroSensor"};
  kind.fields = {
      state_field<&Gauge::State::is_on>(
          {.name = "is_on",
           .stale = Stale::motion,
           .game_name = "sensorActive",
           .set = [](Part& part, ModuleIndex place,
                     double value) { part.state<Gauge>(place) = {value > 0}; }}),
      ranged(0, greatest_reading,
             state_field<&Gauge::State::value>({.name = "value", .access = Access::reading}))};
  kind.actions = switch_actions("is_on", "ToggleAction");
  kind.main_action = "toggle";
  kind.fault = [](const PartType& type, ModuleIndex place) {
    return place_among(gauge_quantities, type.at<Gauge>(place).quantity) == gauge_quantities.size()
               ? "a gauge's quantity is temperature, pressure, acceleration or gravity"
               : nullptr;
  };
  kind.needs_step = [](const Part& part, ModuleIndex place) {
    return part.state<Gauge>(place).is_on;
  };
  kind.step = take_reading;
  kind.is_stepped_when_read = true;
  return kind;
}

}  // namespace periapse
