#include "scenario/tables/scenario_file.hpp"

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "scenario/tables/mission_file.hpp"
#include "scenario/tables/swarm_table.hpp"
#include "scenario/tables/vessel_table.hpp"

namespace periapse {
namespace {

constexpr int scenario_format = 1;

double read_time(const TomlTable& root, TomlTable::Key key, const Calendar& calendar) {
  const double seconds = root.duration(key, calendar, 0);
  if (seconds < 0 || seconds > Time::limit) {
    root.refuse_at(key, quote(key) + " must be from 0 to 1e13 s");
  }
  return seconds;
}

/// A file with no vessels may be one of our other kinds, or a craft with a slip in its `part`.
void check_kind(const TomlTable& root) {
  if (root.has("vessel") || root.has("swarm")) return;
  if (root.is_list("body")) root.refuse_at("body", "this is a system; give it as --system");
  if (root.has("parts")) root.refuse_at("parts", R"(unknown key "parts"; did you mean "part"?)");
  if (root.has("part_type"))
    root.refuse_at("part_type", "this is a catalogue, with no [[part]]; give it as --game");
}

/// For the `mission` of the scenario or of a vessel.
void seat_pilot(const TomlTable& owner, VesselId vessel, Scenario& scenario) {
  if (!owner.has("mission")) return;
  const bool is_active = vessel == scenario.active;
  if (is_active && scenario.pilot) owner.refuse_at("mission", "the active vessel has two missions");
  World& world = scenario.world;
  const ControllerId pilot = world.add_controller(
      std::make_unique<Pilot>(vessel, read_mission(owner.table("mission"), world, vessel)));
  if (is_active) scenario.pilot = pilot;
}

}  // namespace

Scenario read_scenario_file(const TomlTable& root, const LoadOptions& options,
                            const Designs& designs) {
  root.check_format(scenario_format);
  check_kind(root);
  root.allow({"format", "system", "start", "duration", "active", "vessel", "swarm", "mission",
              "sweep", "life_support", "terrain"});
  const Calendar& calendar = options.system->calendar();
  Scenario scenario{World(options.system, Time(read_time(root, "start", calendar)),
                          options.executor, options.steps_per_second)};
  if (root.has("duration")) scenario.duration = read_time(root, "duration", calendar);
  std::optional<bool> life_support = options.life_support;
  if (!life_support && root.has("life_support")) life_support = root.flag("life_support", false);
  VesselReader reader(*options.catalogue, designs, scenario, life_support);
  reader.check(root.tables("vessel"));
  std::vector<std::pair<TomlTable, VesselId>> vessels;
  for (const TomlTable& table : root.tables("vessel")) {
    for (const VesselId id : reader.add(table)) vessels.emplace_back(table, id);
  }
  add_swarms(root.tables("swarm"), scenario.world);
  if (scenario.world.vessel_count() == 0) root.refuse_at({}, "the scenario has no [[vessel]]");
  scenario.active = root.has("active") ? value_or_refuse(scenario.world.find(root.text("active")),
                                                         root.file(), root.line("active"))
                                       : VesselId::at(0);
  seat_pilot(root, scenario.active, scenario);
  for (const auto& [table, id] : vessels) seat_pilot(table, id, scenario);
  return scenario;
}

}  // namespace periapse
