// Telemetry as CSV.
#include <fmt/core.h>

#include <array>
#include <iterator>
#include <utility>

#include "core/atomic_file.hpp"
#include "periapse/telemetry.hpp"
#include "scenario/text_cell.hpp"

namespace periapse {
namespace {

/// The columns that follow the time, the body and the situation.
auto numbers_of(const Telemetry::Sample& sample) {
  const auto [position, velocity] = sample.state;
  return std::to_array<std::pair<std::string_view, std::optional<double>>>({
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

std::string Telemetry::csv(const System& system) const {
  std::string text = "time,body,situation";
  const auto end = std::back_inserter(text);
  for (const auto& column : numbers_of(samples_.front())) fmt::format_to(end, ",{}", column.first);
  for (const Sample& sample : samples_) {
    fmt::format_to(end, "\n{},{},{}", sample.time.seconds(), text_cell(system[sample.body].name),
                   to_string(sample.situation));
    for (const auto& [name, number] : numbers_of(sample)) {
      text += ',';
      if (number) fmt::format_to(end, "{}", *number + 0.0);  // which turns -0 into 0
    }
  }
  return text + '\n';
}

Result<Done> Telemetry::save(const System& system, const std::string& path) const {
  return write_file_atomically(path, csv(system));
}

}  // namespace periapse
