// Light, Sensor and Experiment.
#include <algorithm>

#include "services/colours.hpp"
#include "services/fittings.hpp"
#include "services/menus.hpp"

namespace periapse::krpc {
namespace {

constexpr auto light_class = in_space_center("Light", "It draws charge, and lights nothing.");
constexpr auto sensor_class = in_space_center("Sensor", "A thermometer, a barometer or the like.");
constexpr auto experiment_class =
    in_space_center("Experiment", "It can be found, but there is no science to do.");

void serve_lights(Table& table) {
  using Self = Remote<light_class, PartView>;
  Members light = serve_fitting<light_class, has<Light>>(table, "Light", "Lights");
  serve_flag<Self>(light, "Active", {"light", "is_on"});
  light.get<Float>("PowerUsage", [](const Self& it) {
    return it.part.state<Light>().is_on ? it.type.figures<Light>().charge_rate : 0;
  });
  light.remembered<LampColour>("Color", white());
  light.remembered<bool>("Blink", 0.0);
  light.remembered<Float>("BlinkRate", 0.5);
}

void serve_sensors(Table& table) {
  using Self = Remote<sensor_class, PartView>;
  Members sensor = serve_fitting<sensor_class, has<Gauge>>(table, "Sensor", "Sensors");
  serve_flag<Self>(sensor, "Active", {"gauge", "is_on"});
  sensor.get("Value", [](const Self& it) { return gauge_text(it); });
}

using ExperimentRef = Ref<experiment_class, ModuleKey>;

std::vector<ExperimentRef> experiments_in(std::span<const Part> parts) {
  std::vector<ExperimentRef> found;
  for (const Part& part : parts) {
    for (std::uint32_t i = 0; i < part.type->game_modules.size(); ++i) {
      if (part.type->game_modules[i] == "ModuleScienceExperiment") found.push_back({{part.id, i}});
    }
  }
  return found;
}

void serve_experiments(Table& table) {
  Members(table, parts_class).get("Experiments", [](const RemoteParts& it) {
    return experiments_in(it.parts().parts);
  });
  Members part(table, classes::part);
  part.get("Experiments", [](const RemotePart& it) { return experiments_in({&it.part, 1}); });
  part.get("Experiment", [](const RemotePart& it) {
    const std::vector<ExperimentRef> all = experiments_in({&it.part, 1});
    if (all.size() > 1) refuse_operation("the part has several experiments");
    return all.empty() ? std::nullopt : std::optional(all[0]);
  });
  Members(table, experiment_class).get("Part", [](ExperimentRef it) {
    return PartRef{it.key.part};
  });
}

}  // namespace

void serve_accessories(Table& table) {
  serve_lights(table);
  serve_sensors(table);
  serve_experiments(table);
}

}  // namespace periapse::krpc
