// Reads every file that a sweep will need, and refuses what no case of it could fly.
#include <fmt/format.h>

#include <algorithm>

#include "periapse/maps.hpp"
#include "pilot/altitudes.hpp"
#include "records/container.hpp"
#include "scenario/sources.hpp"
#include "scenario/sweep/dimensions.hpp"
#include "scenario/sweep/trip.hpp"
#include "scenario/tables/launch.hpp"
#include "scenario/terrain_source.hpp"

namespace periapse {
namespace {

constexpr std::size_t default_samples = 100;

void check_size(const DeclaredSweep& sweep, std::size_t samples) {
  auto count = static_cast<double>(samples);
  for (const DeclaredParameter& parameter : sweep.parameters) {
    if (parameter.spread == SweepParameter::Spread::list)
      count *= static_cast<double>(parameter.values.size());
    if (parameter.spread == SweepParameter::Spread::range)
      count *= static_cast<double>(parameter.count);
  }
  if (count <= Sweep::case_limit) return;
  refuse(fmt::format("that makes {} cases, and a sweep has at most {}",
                     count < 1e15 ? format_whole(count) : fmt::format("{:.2g}", count),
                     format_whole(Sweep::case_limit)),
         {});
}

class Loader {
 public:
  Loader(const std::string& source, const SweepOptions& options, Warnings& warnings)
      : options_(options),
        catalogue_(options.catalogue ? options.catalogue : value_or_refuse(load_catalogue(), {})),
        warnings_(warnings),
        plan_{source, {}} {
    take_terrain();
  }

  SweepPlan load() {
    open_source();
    const TomlTable root = edited_source(plan_);
    const DeclaredSweep sweep = declare_sweep(root, options_);
    plan_.seed = sweep.seed;
    plan_.samples = count_samples(sweep);
    check_size(sweep, plan_.samples);
    gather(root);
    for (const DeclaredParameter& parameter : sweep.parameters) gather_choices(parameter);
    plan_.dimensions = find_dimensions(plan_, sweep.parameters);
    check_ending();
    return std::move(plan_);
  }

 private:
  /// Takes a `terrain_parameter` out of the options.
  void take_terrain() {
    std::erase_if(options_.parameters, [&](const SweepParameter& parameter) {
      const bool is_fixed = parameter.path == "terrain" && parameter.values.size() == 1;
      if (is_fixed) terrain_ = parameter.values[0];
      return is_fixed;
    });
  }

  void open_source() {
    const std::string source = plan_.file;
    std::optional<TomlTable> root = built_in({"scenarios", "craft"}, source);
    const std::string kind = root ? ".toml" : (is_record_file(source) ? "" : kind_of(source));
    if (kind != ".toml" && kind != ".craft")
      refuse("a sweep takes a TOML scenario or a craft, whose values it can change", source);
    if (!root && kind == ".toml") root = TomlTable::read(source);
    if (root && !root->has("part")) {
      if (!options_.to.empty() || options_.land || options_.returns)
        refuse("a trip is for a craft alone; a scenario has its own mission", source);
      plan_.source = root->source();
      return;
    }
    stage_craft(root ? read_design(*root, *catalogue_, warnings_)
                     : read_design(source, *catalogue_, warnings_));
  }

  void stage_craft(Design design) {
    plan_.source = write_launch();
    plan_.designs.emplace(swept_craft, std::move(design));
    const TomlTable root = edited_source(plan_);
    gather(root);
    const Scenario scenario = read_case(plan_, root);
    const System& system = scenario.world.system();
    Itinerary trip{.land = options_.land, .returns = options_.returns};
    // A sweep's landing follows an ascent, though `fly --land` leaves a landed craft where it is.
    if (trip.land) trip.orbit = parking_altitude(scenario.world, system.home());
    if (!options_.to.empty()) trip.to = value_or_refuse(system.find(options_.to), {});
    plan_.source += write_mission(
        value_or_refuse(plan_mission(scenario.world, scenario.active, trip), plan_.file), system);
  }

  [[nodiscard]] std::size_t count_samples(const DeclaredSweep& sweep) const {
    const auto is_drawn = [](const DeclaredParameter& parameter) {
      return parameter.spread == SweepParameter::Spread::uniform ||
             parameter.spread == SweepParameter::Spread::normal;
    };
    if (std::ranges::any_of(sweep.parameters, is_drawn))
      return sweep.samples.value_or(default_samples);
    if (sweep.samples > 1U)
      warnings_.push_back({"no parameter is random, so each point of the grid is flown once"});
    return 1;
  }

  std::shared_ptr<const System> open_system(const TomlTable& root) {
    auto system = options_.system ? options_.system : system_for(root, warnings_);
    const std::string terrain = terrain_.empty() ? terrain_source_of(root) : terrain_;
    return terrain.empty() ? system : read_terrain_source(*system, terrain, {}, warnings_);
  }

  /// The system and the craft that it names.
  void gather(const TomlTable& root) {
    if (const std::string key = system_key(root); !plan_.systems.contains(key))
      plan_.systems[key] = open_system(root);
    for (const TomlTable& vessel : root.tables("vessel")) {
      if (!vessel.has("craft") || plan_.designs.contains(vessel.text("craft"))) continue;
      plan_.designs.emplace(vessel.text("craft"), design_of(vessel, *catalogue_, warnings_));
    }
  }

  /// For a parameter that chooses among systems, terrains or craft.
  void gather_choices(const DeclaredParameter& parameter) {
    if (parameter.path != "system" && parameter.path != "terrain" &&
        !parameter.path.ends_with(".craft"))
      return;
    if (parameter.path == "terrain" && !terrain_.empty())
      parameter.refuse_because("the terrain that is given outranks it");
    if (parameter.path == "system" && options_.system)
      parameter.refuse_because("the system that is given outranks it");
    for (const std::string& value : parameter.values) {
      const TomlTable::Edit edit{parameter.path, value};
      const auto gathered = catch_refusal([&] {
        gather(edited_source(plan_, {&edit, 1}));
        return Done{};
      });
      if (!gathered) parameter.refuse_because(gathered.error().describe());
    }
  }

  void check_ending() const {
    const auto first =
        catch_refusal([&] { return read_case(plan_, edited_source(plan_, case_edits(plan_, 0))); });
    if (first && !first->pilot && !first->duration)
      refuse("its cases would never end: give the scenario a mission or a duration", plan_.file);
  }

  SweepOptions options_;
  std::string terrain_;  // outranks the scenario's own
  std::shared_ptr<const Catalogue> catalogue_;
  Warnings& warnings_;
  SweepPlan plan_;
};

}  // namespace

Result<Sweep> Sweep::load(const std::string& source, const SweepOptions& options,
                          std::vector<Error>* warnings) {
  return catch_refusal(warnings, [&](Warnings& found) {
    Loader loader(source, options, found);
    return Sweep(std::make_shared<const SweepPlan>(loader.load()));
  });
}

SweepParameter terrain_parameter(const std::string& source) {
  return {.path = "terrain", .values = {source}};
}

std::vector<std::string> Sweep::inputs() const { return inputs_of(*plan_); }

}  // namespace periapse
