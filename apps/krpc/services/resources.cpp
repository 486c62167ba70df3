// Resources and Resource.
#include <algorithm>

#include "periapse/text.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto flow_modes = in_space_center("ResourceFlowMode", "Vessel Stage Adjacent None");
enum class FlowMode : std::uint8_t { vessel, stage, adjacent, none };
const Declaration& declaration_of(FlowMode /*any*/) { return flow_modes; }

FlowMode mode_of(Flow flow) {
  constexpr std::array by_ours = {FlowMode::none, FlowMode::adjacent, FlowMode::stage,
                                  FlowMode::vessel};
  return by_ours.at(static_cast<std::size_t>(flow));
}

struct TankView : PartView {
  using Key = TankKey;
  TankView(Call& call, TankKey key) : PartView(call, key.part), tank(part.tanks.at(key.index)) {}

  const Tank& tank;
};

struct ResourcesView {
  using Key = ResourcesKey;
  struct Entry {
    TankKey key;
    const Tank* tank;
  };

  ResourcesView(Call& call, ResourcesKey key)
      : vessel(call, key.part ? call.game.readings.locate(key.part).vessel : key.vessel) {
    const std::vector<Part>& parts = vessel.parts().parts;
    const bool is_by_stage =
        key.first_stage != ResourcesKey::lowest_stage || key.last_stage != Craft::stage_limit;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const int stage =
          is_by_stage ? call.game.readings.drop_stages(vessel.id)[i] : key.first_stage;
      if (stage < key.first_stage || stage > key.last_stage ||
          (key.part && parts[i].id != key.part))
        continue;
      for (std::uint32_t index = 0; const Tank& tank : parts[i].tanks)
        tanks.push_back({{parts[i].id, index++}, &tank});
    }
  }

  VesselView vessel;
  std::vector<Entry> tanks;
};

using RemoteResources = Remote<classes::resources, ResourcesView>;
using RemoteTank = Remote<classes::tank, TankView>;
using ThisResources = const RemoteResources&;

/// With no name, all of them.
std::vector<RemoteTank::Ref> tanks_of(ThisResources it, const std::optional<std::string>& name) {
  std::vector<RemoteTank::Ref> tanks;
  for (const auto& [key, tank] : it.tanks) {
    if (!name || tank->resource == name) tanks.push_back({key});
  }
  return tanks;
}

const ResourceType& resource_named(const Game& game, const std::string& name) {
  const ResourceType* type = game.saves.catalogue().find_resource(name);
  if (type == nullptr) refuse_argument("there is no resource named " + printable(name));
  return *type;
}

void serve_sets(Members& resources) {
  resources.get("All", [](ThisResources it) { return tanks_of(it, {}); });
  resources.method("WithResource", {"name"},
                   [](ThisResources it, const std::string& name) { return tanks_of(it, name); });
  resources.method("HasResource", {"name"}, [](ThisResources it, const std::string& name) {
    return !tanks_of(it, name).empty();
  });
  resources.get("Names", [](ThisResources it) {
    std::vector<std::string> names;
    for (const auto& [key, tank] : it.tanks) {
      if (std::ranges::count(names, tank->resource) == 0) names.push_back(tank->resource);
    }
    return names;
  });
  resources.method<Float>("Amount", {"name"}, [](ThisResources it, const std::string& name) {
    double sum = 0;
    for (const auto& [key, tank] : it.tanks) sum += tank->resource == name ? tank->amount : 0;
    return sum;
  });
  resources.method<Float>("Max", {"name"}, [](ThisResources it, const std::string& name) {
    double sum = 0;
    for (const auto& [key, tank] : it.tanks) sum += tank->resource == name ? tank->capacity : 0;
    return sum;
  });
  resources.get("Enabled", [](ThisResources it) {
    return std::ranges::none_of(
        it.tanks, [](const ResourcesView::Entry& entry) { return entry.tank->locked; });
  });
  resources.set("Enabled", [](ThisResources it, bool is_enabled) {
    std::vector<LockTank> commands;
    commands.reserve(it.tanks.size());
    for (const auto& [key, tank] : it.tanks)
      commands.push_back({it.vessel.id, key.part, tank->resource, !is_enabled});
    for (const LockTank& command : commands) it.vessel.game.order(command);
  });
  resources.function<Float>("Density", {"name"}, [](Game& game, const std::string& name) {
    return resource_named(game, name).unit_mass;
  });
  resources.function("FlowMode", {"name"}, [](Game& game, const std::string& name) {
    return mode_of(resource_named(game, name).flow);
  });
}

void serve_tanks(Members& tank) {
  using Its = const RemoteTank&;
  tank.get("Name", [](Its it) { return it.tank.resource; });
  tank.get("Part", [](Its it) { return PartRef{it.part.id}; });
  tank.get<Float>("Amount", [](Its it) { return it.tank.amount; });
  tank.get<Float>("Max", [](Its it) { return it.tank.capacity; });
  tank.get<Float>("Density", [](Its it) { return it.tank.unit_mass; });
  tank.get("FlowMode", [](Its it) { return mode_of(it.tank.flow); });
  tank.get("Enabled", [](Its it) { return !it.tank.locked; });
  tank.set("Enabled", [](Its it, bool is_enabled) {
    it.game.order(LockTank{it.vessel.id, it.part.id, it.tank.resource, !is_enabled});
  });
}

}  // namespace

void serve_resources(Table& table) {
  Members vessel(table, classes::vessel);
  vessel.get("Resources", [](const RemoteVessel& it) { return ResourcesRef{{it.id}}; });
  vessel.method(
      "ResourcesInDecoupleStage", {"stage", {"cumulative", 1.0}},
      [](const RemoteVessel& it, int stage, bool is_cumulative) {
        return ResourcesRef{{it.id, {}, stage, is_cumulative ? Craft::stage_limit : stage}};
      });
  Members(table, classes::part).get("Resources", [](PartRef it) {
    return ResourcesRef{{{}, it.key}};
  });
  Members resources(table, classes::resources);
  serve_sets(resources);
  Members tank(table, classes::tank);
  serve_tanks(tank);
}

}  // namespace periapse::krpc
