// Telemetry as columns, and those as CSV.
#include <fmt/format.h>

#include <array>
#include <iterator>
#include <utility>

#include "periapse/files.hpp"
#include "periapse/telemetry.hpp"
#include "scenario/text_cell.hpp"

namespace periapse {
namespace {

auto numbers_of(const Telemetry::Sample& sample) {
  const auto [position, velocity] = sample.state;
  return std::to_array<std::pair<std::string_view, std::optional<double>>>({
      {"time", sample.time.seconds()},
      {"altitude", sample.surface.altitude},
      {"height", sample.height},
      {"latitude", to_degrees(sample.surface.latitude)},
      {"longitude", to_degrees(sample.surface.longitude)},
      {"x", position.x},
      {"y", position.y},
      {"z", position.z},
      {"vx", velocity.x},
      {"vy", velocity.y},
      {"vz", velocity.z},
      {"speed", length(velocity)},
      {"surface_speed", sample.surface_speed},
      {"vertical_speed", sample.vertical_speed},
      {"apoapsis", sample.apoapsis},
      {"periapsis", sample.periapsis},
      {"mach", sample.mach},
      {"dynamic_pressure", sample.dynamic_pressure},
      {"mass", sample.mass},
      {"thrust", sample.thrust},
      {"throttle", sample.throttle},
      {"heat", sample.heat},
      {"charge", sample.charge},
      {"delta_v_spent", sample.delta_v_spent},
      {"stages_left", sample.stages_left},
  });
}

}  // namespace

std::vector<Telemetry::Column> Telemetry::columns() const {
  std::vector<Column> table;
  for (const auto& [name, number] : numbers_of(samples_.front())) table.push_back({name, {}});
  for (const Sample& sample : samples_) {
    for (auto column = table.begin(); const auto& [name, number] : numbers_of(sample)) {
      // Adding 0 turns -0 into 0.
      (column++)->numbers.push_back(number.value_or(std::numeric_limits<double>::quiet_NaN()) +
                                    0.0);
    }
  }
  return table;
}

std::string Telemetry::csv(const System& system) const {
  const std::vector<Column> table = columns();
  const auto figures = std::span(table).subspan(1);
  std::string text = "time,body,situation";
  const auto end = std::back_inserter(text);
  for (const Column& column : figures) fmt::format_to(end, ",{}", column.name);
  for (std::size_t row = 0; row < samples_.size(); ++row) {
    const Sample& sample = samples_[row];
    fmt::format_to(end, "\n{},{},{}", sample.time.seconds(), text_cell(system[sample.body].name),
                   to_string(sample.situation));
    for (const Column& column : figures) {
      text += ',';
      if (!std::isnan(column.numbers[row])) fmt::format_to(end, "{}", column.numbers[row]);
    }
  }
  return text + '\n';
}

Result<Done> Telemetry::save(const System& system, const std::string& path, bool force) const {
  return save_file(path, csv(system), OutputKind::telemetry, system.inputs(), force);
}

}  // namespace periapse
