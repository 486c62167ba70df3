// ResourceConverter, ResourceHarvester and ResourceDrain.
#include <fmt/format.h>

#include <algorithm>

#include "services/folding.hpp"
#include "services/menus.hpp"

namespace periapse::krpc {
namespace {

constexpr std::string_view no_warm_up = "Its core is at its best temperature as soon as it runs.";
constexpr auto converter_class = in_space_center("ResourceConverter", no_warm_up);
constexpr auto harvester_class = in_space_center("ResourceHarvester", no_warm_up);
constexpr auto drain_class =
    in_space_center("ResourceDrain", "It drains every resource that can flow.");

constexpr auto converter_states = in_space_center(
    "ResourceConverterState", "Running Idle MissingResource StorageFull Capacity Unknown");
enum class ConverterState : std::uint8_t { running, idle, missing_resource, storage_full };
const Declaration& declaration_of(ConverterState /*any*/) { return converter_states; }

constexpr auto harvester_states =
    in_space_center("ResourceHarvesterState", "Deploying Deployed Retracting Retracted Active");

constexpr auto drain_modes = in_space_center("DrainMode", "Part Vessel");
enum class DrainMode : std::uint8_t { part, vessel };
const Declaration& declaration_of(DrainMode /*any*/) { return drain_modes; }

using RemoteConverter = Remote<converter_class, PartView>;
using ThisConverter = const RemoteConverter&;
using RemoteHarvester = Remote<harvester_class, PartView>;
using ThisHarvester = const RemoteHarvester&;

double core_temperature(const Part& part, const Converter& converter, bool is_running) {
  return std::max(part.internal_temperature, is_running ? converter.core_temperature : 0);
}

ModuleIndex converter_at(ThisConverter it, int index) {
  const auto places = it.type.places<Converter>();
  if (index < 0 || index >= std::ssize(places))
    refuse_argument(fmt::format("there is no converter {}", index));
  return places[index];
}

/// The input that has run out; empty if none has.
std::string missing_input(ThisConverter it, int index) {
  const std::vector<ResourceTotal> totals = resource_totals(it.vessel.parts());
  for (const ResourceRate& input : it.type.at<Converter>(converter_at(it, index)).inputs) {
    const auto total = std::ranges::find(totals, input.resource, &ResourceTotal::resource);
    if (total == totals.end() || total->amount <= 0) return input.resource;
  }
  return {};
}

ConverterState converter_state(ThisConverter it, int index) {
  const Converter::State& state = it.part.state<Converter>(converter_at(it, index));
  if (!state.is_on) return ConverterState::idle;
  if (state.level > 0) return ConverterState::running;
  if (!missing_input(it, index).empty()) return ConverterState::missing_resource;
  const std::vector<ResourceTotal> totals = resource_totals(it.vessel.parts());
  const Converter& converter = it.type.at<Converter>(converter_at(it, index));
  const bool is_full = std::ranges::any_of(converter.outputs, [&](const ResourceRate& output) {
    const auto total = std::ranges::find(totals, output.resource, &ResourceTotal::resource);
    return !output.overflows &&
           (total == totals.end() || total->amount >= converter.fill * total->capacity);
  });
  return is_full ? ConverterState::storage_full : ConverterState::running;
}

std::string converter_status(ThisConverter it, int index) {
  const ConverterState state = converter_state(it, index);
  if (state == ConverterState::missing_resource) return "Missing " + missing_input(it, index);
  if (state == ConverterState::storage_full) return "Storage Full";
  return state == ConverterState::idle ? "Inactive" : "Operational";
}

template <std::vector<ResourceRate> Converter::* Rates>
std::vector<std::string> resources_in(ThisConverter it, int index) {
  std::vector<std::string> names;
  for (const ResourceRate& rate : it.type.at<Converter>(converter_at(it, index)).*Rates)
    names.push_back(rate.resource);
  return names;
}

template <bool IsOn>
void switch_converter(ThisConverter it, int index) {
  write_field(it, "converter", "is_on", IsOn ? 1 : 0,
              converter_at(it, index) - it.type.places<Converter>().front());
}

double converter_core(ThisConverter it) {
  const bool is_running = std::ranges::any_of(it.type.places<Converter>(), [&](ModuleIndex place) {
    return it.part.state<Converter>(place).is_on;
  });
  return core_temperature(it.part, it.type.figures<Converter>(), is_running);
}

void serve_refineries(Table& table) {
  Members converter = serve_fitting<converter_class, has<Converter>>(table, "ResourceConverter",
                                                                     "ResourceConverters");
  converter.get("Count", [](ThisConverter it) {
    return static_cast<int>(it.type.places<Converter>().size());
  });
  converter.method("Name", {"index"}, [](ThisConverter it, int index) {
    const ModuleIndex place = converter_at(it, index);
    const std::string title = labels_of(it.type, menu_index_of(it.type, place)).title;
    return title.empty() ? it.type.at<Converter>(place).name : title;
  });
  converter.method("Active", {"index"}, [](ThisConverter it, int index) {
    return it.part.state<Converter>(converter_at(it, index)).is_on;
  });
  converter.method("Start", {"index"}, &switch_converter<true>);
  converter.method("Stop", {"index"}, &switch_converter<false>);
  converter.method("State", {"index"}, &converter_state);
  converter.method("StatusInfo", {"index"}, &converter_status);
  converter.method("Inputs", {"index"}, &resources_in<&Converter::inputs>);
  converter.method("Outputs", {"index"}, &resources_in<&Converter::outputs>);
  converter.get<Float>("CoreTemperature", &converter_core);
  converter.get<Float>("OptimumCoreTemperature", [](ThisConverter it) {
    return it.type.figures<Converter>().core_temperature;
  });
  converter.get<Float>("ThermalEfficiency", [](ThisConverter it) {
    return it.type.figures<Converter>().pace_by_temperature(converter_core(it));
  });
}

ModuleIndex drill_place(const PartType& type) {
  return type.places<Drill>().front() + static_cast<ModuleIndex>(ground_drill(type).value_or(0));
}

bool is_harvesting(const Part& part) {
  return has_harvester(*part.type) && part.state<Drill>(drill_place(*part.type)).is_on &&
         counts_as_out(part);
}

/// One that is on its way out starts when it gets there, and one that is stowed does not.
void set_harvesting(const PartView& it, bool is_on) {
  if (is_out(it.part) || !is_on)
    write_field(it, "drill", "is_on", is_on ? 1 : 0, ground_drill(it.type));
}

Folding<harvester_states> harvester_state(Call& call, ThisHarvester it) {
  constexpr std::array old_numbers = {1, 3, 0, 2};
  constexpr int active = 4;
  const int state = folding_state(it.part);
  if (call.dialect != Dialect::protocol_0) return {state};
  return {is_harvesting(it.part) ? active : old_numbers.at(static_cast<std::size_t>(state))};
}

void serve_harvesters(Table& table) {
  static constexpr auto drill = [](ThisHarvester it) -> const Drill& {
    return it.type.at<Drill>(drill_place(it.type));
  };
  static constexpr auto core = [](ThisHarvester it) {
    return core_temperature(it.part, drill(it), is_harvesting(it.part));
  };
  Members harvester = serve_fitting<harvester_class, has_harvester>(table, "ResourceHarvester",
                                                                    "ResourceHarvesters");
  harvester.get("State", &harvester_state);
  harvester.get("Deployed", [](ThisHarvester it) { return counts_as_out(it.part); });
  harvester.set("Deployed", [](ThisHarvester it, bool deployed) {
    if (!deployed) set_harvesting(it, false);
    deploy(it, deployed);
  });
  harvester.get("Active", [](ThisHarvester it) { return is_harvesting(it.part); });
  harvester.set("Active", [](ThisHarvester it, bool is_on) { set_harvesting(it, is_on); });
  harvester.get<Float>("ExtractionRate", [](ThisHarvester it) {
    if (!is_harvesting(it.part) || drill(it).outputs.empty()) return 0.0;
    return drill(it).outputs.front().rate * it.part.state<Drill>(drill_place(it.type)).output;
  });
  harvester.get<Float>("CoreTemperature", core);
  harvester.get<Float>("OptimumCoreTemperature",
                       [](ThisHarvester it) { return drill(it).core_temperature; });
  harvester.get<Float>("ThermalEfficiency", [](ThisHarvester it) {
    return is_harvesting(it.part) ? drill(it).pace_by_temperature(core(it)) : 0;
  });
  Members control(table, classes::control);
  control.get("ResourceHarvestersActive", [](const RemoteControl& it) {
    return std::ranges::any_of(it.parts().parts, is_harvesting);
  });
  control.set("ResourceHarvestersActive", [](Call& call, const RemoteControl& it, bool is_on) {
    for (const Part& part : it.parts().parts) {
      if (has_harvester(*part.type)) set_harvesting({call, part.id}, is_on);
    }
  });
}

bool has_drain(const PartType& type) { return !type.places_of("drain").empty(); }

void serve_drains(Table& table) {
  using Self = Remote<drain_class, PartView>;
  static constexpr Setting reach{"drain", "drains_vessel"};
  Members drain = serve_fitting<drain_class, has_drain>(table, "ResourceDrain", "ResourceDrains");
  drain.method("Start", {}, [](const Self& it) { write_field(it, "drain", "is_open", 1); });
  drain.method("Stop", {}, [](const Self& it) { write_field(it, "drain", "is_open", 0); });
  serve_number<Self>(drain, "Rate", {"drain", "rate", 100});
  drain.get("DrainMode", [](const Self& it) {
    return reach.read(it) > 0 ? DrainMode::vessel : DrainMode::part;
  });
  drain.set("DrainMode", [](const Self& it, DrainMode mode) {
    reach.write(it, mode == DrainMode::vessel ? 1 : 0);
  });
  drain.get("AvailableResources", [](const Self& it) {
    std::vector<Ref<classes::tank, TankKey>> tanks;
    if (!it.part.parent) return tanks;
    const Part& host = it.vessel.parts().parts[*it.part.parent];
    for (std::uint32_t i = 0; i < host.tanks.size(); ++i) {
      if (host.tanks[i].flow != Flow::none && host.tanks[i].unit_mass > 0)
        tanks.push_back({{host.id, i}});
    }
    return tanks;
  });
}

}  // namespace

void serve_converters(Table& table) {
  serve_refineries(table);
  serve_harvesters(table);
  serve_drains(table);
}

}  // namespace periapse::krpc
