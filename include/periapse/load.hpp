// Files in, ready objects out.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/console.hpp"
#include "periapse/pilot.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// `source` is a built-in name ("kerbol", "sol"), a TOML file, or a Kopernicus config or folder.
Result<std::shared_ptr<const System>> load_system(const std::string& source = "kerbol",
                                                  std::vector<Error>* warnings = nullptr);

/// The same bodies with other ground. `source` is "smooth" for spheres, or a folder of exported
/// maps; a body that the folder lacks keeps its own. See docs/ground.md.
Result<std::shared_ptr<const System>> load_terrain(const System& system, const std::string& source,
                                                   std::vector<Error>* warnings = nullptr);

/// The built-in stock parts. Those of `source` go over them: a KSP install, its GameData or
/// ModuleManager cache, or a catalogue of ours in TOML.
Result<std::shared_ptr<const Catalogue>> load_catalogue(const std::string& source = {},
                                                        std::vector<Error>* warnings = nullptr);
/// Writes the named parts, with all the resources and the physics, as TOML.
Result<Done> save_catalogue(const Catalogue& catalogue, std::span<const std::string_view> names,
                            const std::string& path, bool force = false);

/// A glTF, OBJ or STL file, in its own axes and units.
Result<Mesh> load_mesh(const std::string& path);

struct LoadOptions {
  std::shared_ptr<const System> system = {};  // outranks a scenario's own; Kerbol if neither is set
  std::shared_ptr<Executor> executor = {};
  std::shared_ptr<const Catalogue> catalogue = {};  // the built-in one if not set
  int steps_per_second = 50;                        // of flight

  /// Outranks a scenario's own. By default only a craft of ours that names its crew has it.
  std::optional<bool> life_support = {};
  std::string terrain = {};  // a source for `load_terrain`, which outranks a scenario's own
};

/// What a save's player has earned. Nothing here changes it.
struct Career {
  double science = 0;
  std::optional<double> funds = {};  // this and the next are none in a game of science alone
  std::optional<double> reputation = {};
};

/// The game's own text for a world's vessels and parts, which `export_save` writes anew.
struct Provenance;

struct Scenario {
  World world;
  VesselId active = {};                  // null only in a world with no vessels
  std::optional<double> duration = {};   // s; how long the input asks to be run
  std::vector<Error> warnings = {};      // what was skipped or assumed
  bool has_game_axes = false;            // the input is a KSP file, whose y and z are our z and y
  ControllerId pilot = {};               // the `Pilot` of its mission, if it has one
  std::vector<std::string> inputs = {};  // its own file and its system's images, for `check_output`
  Console console = {};
  std::shared_ptr<const Provenance> provenance = {};  // null unless the input is a KSP file
  std::optional<Career> career = {};                  // none in a sandbox, and in a snapshot
};

/// Null if it has no mission, or that pilot has been removed.
inline const Pilot* pilot_of(const Scenario& scenario) {
  return dynamic_cast<const Pilot*>(scenario.world.controller(scenario.pilot));
}

/// `source` is a KSP save or craft, a TOML scenario or craft, a CSV table of objects, or a built-in
/// name. A craft is set on the pad or the runway.
Result<Scenario> load_scenario(const std::string& source, const LoadOptions& options = {});

/// The scenarios and the craft.
std::vector<std::string_view> built_in_scenarios();

/// Reads a CSV table with the columns mu, x, y, z, vx, vy, vz and dt. Each row's conic passes
/// through its state at time -dt, so the states at time zero are the propagated ones.
Result<ConicBatch> load_propagation_table(const std::string& path);

}  // namespace periapse
