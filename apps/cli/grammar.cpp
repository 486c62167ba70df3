// Only this file sees CLI11, which is slow to compile.
#include "grammar.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <utility>

#include "input.hpp"
#include "passes.hpp"
#include "periapse/text.hpp"
#include "serve.hpp"
#include "sweep.hpp"

namespace periapse::cli {
namespace {

constexpr const char* units_help =
    "Durations are written 90, 90s, 15m, 6h, 30d or 2y. Days and years are those of the home\n"
    "world's calendar (Kerbin: 6 h and 426 d). Lengths are written 80000 or 80km.\n"
    "Exit status: 0 done, 1 the mission or the script failed, 2 bad input.";

template <class Value>
CLI::Option* add_value(CLI::App* command, const std::string& flag, const std::string& placeholder,
                       Value& value, const std::string& purpose) {
  return command->add_option(flag, value, purpose)->option_text(placeholder);
}

/// Takes one of `choices` in any letter case, and leaves it in lower case.
CLI::Validator one_of(const std::vector<std::string_view>& choices) {
  const auto choose = [choices](std::string& word) {
    const std::string given = std::exchange(word, CLI::detail::to_lower(word));
    if (std::ranges::count(choices, word) > 0) return std::string();
    return fmt::format(R"("{}" is not one of {}{})", printable(given), fmt::join(choices, ", "),
                       suggest(word, choices));
  };
  return {choose, ""};
}

void add_vessel(CLI::App* command, std::optional<std::string>& name) {
  add_value(command, "--vessel", "NAME", name, "A name or #id (default: the active vessel)");
}

/// Every command and flag, and the values that parsing leaves. Each command runs as its callback.
struct Grammar {
  CLI::App app{"Periapse: a headless, deterministic spaceflight engine.", "periapse"};
  CommonOptions common;
  VoyageOptions voyage;
  std::optional<std::string> run_duration;
  FlyOptions fly;
  SweepFlags sweep;
  PlanOptions plan;
  PredictOptions predict;
  PassFlags passes;
  TransferOptions transfer;
  MapFlags map;
  GroundOptions ground;
  DragOptions drag;
  PartsOptions parts;
  BakingOptions baking;
  ServingFlags serving;
  ScriptFlags script;
  std::vector<std::string> command_line;  // empty in a script's own process, which only parses
  bool has_failed = false;

  Grammar() {
    app.allow_windows_style_options(false);  // a path may start with a slash
    app.footer(units_help);
    app.set_version_flag("--version", "periapse " PERIAPSE_VERSION);
    app.require_subcommand(0, 1);
    add_fly();
    // It is here for the help alone: the viewer reads its own arguments.
    app.add_subcommand("view", "Fly in a window, or draw a picture with no display");
    add_run();
    add_sweep();
#ifdef PERIAPSE_SERVER
    add_script();
    add_serve();
#endif
    add_predict();
    add_passes();
    add_map();
    add_transfer();
    add_ground();
    add_inspect();
    add_drag();
    add_parts();
    add_bake();
    add_propagate();
    add_system(add_command("bodies", "List the bodies of a system"))->callback([this] {
      bodies_command(common);
    });
  }

  CLI::App* add_command(const std::string& name, const std::string& purpose) {
    CLI::App* command = app.add_subcommand(name, purpose);
    command->add_flag("--json", common.json, "Print one JSON document, in SI units");
    add_value(command, "--threads", "N", common.threads,
              "Use at most N threads (default: all cores)")
        ->check(CLI::Range(0, 4096));
    return command;
  }

  CLI::App* add_system(CLI::App* command) {
    add_value(command, "--system", "PATH", common.system,
              "kerbol (default), sol, a TOML file, or Kopernicus configs");
    add_value(command, "--terrain", "DIR", common.terrain,
              "A folder of exported maps, smooth for spheres, or default")
        ->check([](const std::string& source) {
          return source.empty() ? "name a folder of maps, smooth or default" : "";
        });
    return command;
  }

  CLI::App* add_game(CLI::App* command) {
    add_value(command, "--game", "DIR", common.game,
              "Take parts from this KSP folder or exported catalogue");
    return command;
  }

  void add_force(CLI::App* command) {
    command->add_flag("--force", common.force,
                      "Replace a file that is of another kind, an input, or read-only");
  }

  CLI::App* add_world_command(const std::string& name, const std::string& purpose,
                              const std::string& input = "INPUT") {
    CLI::App* command = add_game(add_system(add_command(name, purpose)));
    command->add_flag_function(
        "--life-support,!--no-life-support",
        [this](std::int64_t count) { common.life_support = count > 0; },
        "Whether crews need food, water, air and charge");
    command
        ->add_option(
            input, common.input,
            fmt::format(
                "A KSP save or craft, a TOML scenario or craft, a CSV of objects, a snapshot, a "
                "recording, or one of: {}",
                fmt::join(built_in_scenarios(), ", ")))
        ->required();
    return command;
  }

  void add_voyage(CLI::App* command) {
    add_value(command, "--step", "DURATION", voyage.step,
              "The size of each advance; it never changes the result");
    add_voyage_files(command);
  }

  void add_voyage_files(CLI::App* command) {
    add_value(command, "--save", "FILE", voyage.save, "Write a snapshot of the end, to go on from");
    add_value(command, "--record", "FILE", voyage.record, "Write a recording, which run replays");
    add_value(command, "--export", "FILE.sfs", voyage.game_save,
              "Write the end as a save for the game; the input must be one");
    add_value(command, "--telemetry", "FILE.csv", voyage.telemetry, "Write the vessel's telemetry");
    add_value(command, "-o,--output", "FILE", common.output,
              "Draw the vessel's flight report: .svg or .png");
    add_force(command);
  }

  void add_fly() {
    CLI::App* command =
        add_world_command("fly", "Fly a mission: the scenario's own, or by default a low orbit");
    add_value(command, "--orbit", "ALTITUDE", fly.orbit, "Of the first orbit (default: low)");
    add_value(command, "--inclination", "DEGREES", fly.inclination, "Of that orbit (default: 0)");
    CLI::Option* to = add_value(command, "--to", "BODY", fly.to, "Go on to orbit a moon or planet");
    command->add_flag("--land", fly.land, "Land there; without --to, on the present body");
    command->add_flag("--return", fly.returns, "Come back from there, and land")->needs(to);
    add_value(command, "--at", "PLACE", fly.at,
              "Of the last landing: LAT,LON in degrees, a vessel's name, pad or runway");
    add_value(command, "--drive", "PLACE", fly.drive, "Drive there, after any landing");
    add_assists(command, fly, to);
    command->add_flag("--flyby", fly.flyby, "Pass that body, and enter no orbit there")
        ->needs(to)
        ->excludes("--land");
    command->add_flag("--aerobrake", fly.aerobrake, "Let the air do the braking into orbit");
    command->add_flag("--optimise,--optimize", fly.optimise, "Search for the cheapest ascent");
    add_value(command, "--losses", "FILE", voyage.losses,
              "Plot the ascent's losses to gravity, air and steering, as .png or .svg");
    add_value(command, "--dock", "NAME", fly.dock, "Meet that vessel in orbit, and dock with it")
        ->excludes("--inclination", "--to", "--land", "--drive");
    add_vessel(command, voyage.vessel);
    add_value(command, "--limit", "DURATION", fly.limit, "Fail if it has not ended by then");
    add_voyage(command);
    command->callback([this] { has_failed = !fly_command(common, voyage, fly); });
  }

  void add_run() {
    CLI::App* command = add_world_command("run", "Advance every vessel and report what happens");
    add_value(command, "--for", "DURATION", run_duration,
              "How long (default: the scenario's duration, or its mission's)");
    add_value(command, "--vessel", "NAME", voyage.vessel,
              "Whose telemetry and report (default: the active vessel)");
    add_voyage(command);
    command->callback([this] { has_failed = !run_command(common, voyage, run_duration); });
  }

  void add_sweep() {
    CLI::App* command = add_game(add_system(
        add_command("sweep", "Fly a scenario over a grid or random dispersions of its values")));
    command
        ->add_option("INPUT", common.input, "A TOML scenario, a craft, or a built-in: try ascent")
        ->required();
    add_value(command, "--vary", "PATH=VALUES", sweep.parameters,
              "A value of the scenario, such as vessel.0.payload, and then A,B,C or\n"
              "FROM..TO:COUNT or uniform:LOW..HIGH or normal:MEAN,DEVIATION")
        ->allow_extra_args(false);
    add_value(command, "--samples", "N", sweep.samples,
              "Draws at each point of the grid (default: the scenario's, or 100)")
        ->check(CLI::Range(1, 1'000'000'000));
    add_value(command, "--seed", "N", sweep.seed, "Of the draws (default: the scenario's, or 0)");
    CLI::Option* to = add_value(command, "--to", "BODY", sweep.to,
                                "For a craft: go on from orbit to a moon or planet");
    command->add_flag("--land", sweep.land, "Land there; without --to, on the home world");
    command->add_flag("--return", sweep.returns, "Come back from there, and land")->needs(to);
    add_sweep_outputs(command);
    command->callback([this] { sweep_command(common, sweep); });
  }

  void add_sweep_outputs(CLI::App* command) {
    add_value(command, "-o,--output", "FILE", sweep.outputs,
              "Write the table (.csv) or draw it (.svg or .png); give it twice for both")
        ->allow_extra_args(false);
    add_value(command, "--plot", "COLUMNS", sweep.plotted, "The results to draw, as in mass,time")
        ->delimiter(',')
        ->allow_extra_args(false);
    add_value(command, "--journal", "FILE", sweep.journal,
              "Resume from this file, and keep it (default: one beside the output)");
    CLI::Option* save = add_value(command, "--save", "FILE", sweep.snapshot,
                                  "With --case: write a snapshot of its start, for run or fly");
    add_value(command, "--case", "N", sweep.saved_case, "Fly nothing, and only save this case")
        ->check(CLI::Range(0, 1'000'000'000))
        ->needs(save)
        ->excludes("--output", "--plot", "--journal");
    save->needs("--case");
    add_force(command);
  }

  void add_output(CLI::App* command) {
    add_value(command, "-o,--output", "FILE", common.output, "Draw a picture: .svg or .png");
    add_force(command);
  }

  template <class Options>
  static void add_assists(CLI::App* command, Options& options, CLI::Option* to) {
    add_value(command, "--via", "BODY", options.via, "A gravity assist on the way; may be repeated")
        ->allow_extra_args(false)
        ->needs(to);
    command
        ->add_flag("--assists", options.assists, "Search for the cheapest chain of gravity assists")
        ->needs(to)
        ->excludes("--via");
  }

  void add_planning(CLI::App* command) {
    add_vessel(command, plan.vessel);
    command->option_defaults()->group("Planning, in this order, after the input's own nodes");
    command->add_flag("--ignore-nodes", plan.ignore_nodes, "Drop the input's own nodes");
    add_value(command, "--node", "WAIT,P[,N[,R]]", plan.nodes,
              "Add a burn: prograde, normal, radial m/s")
        ->allow_extra_args(false);
    add_value(command, "--match-planes", "NAME", plan.match_planes,
              "Turn into a body's or vessel's plane");
    add_value(command, "--apoapsis", "ALTITUDE", plan.apoapsis, "Change the apoapsis");
    CLI::Option* to = add_value(command, "--to", "BODY", plan.to, "A route to any other body");
    add_assists(command, plan, to);
    command->add_flag("--flyby", plan.flyby, "Choose the route as if no capture will follow")
        ->needs(to);
    add_value(command, "--periapsis", "ALTITUDE", plan.periapsis,
              "Change the periapsis, or with --to, arrive at it");
    add_value(command, "--circularise,--circularize", "APSIS", plan.circularise,
              "At the periapsis or apoapsis")
        ->transform(one_of({"periapsis", "apoapsis"}));
    command
        ->add_flag("--aerobrake", plan.aerobrake, "With --to: arrive with the periapsis in the air")
        ->needs(to)
        ->excludes("--flyby", "--periapsis", "--circularise");
    add_value(command, "--intercept", "NAME", plan.intercept,
              "Meet a vessel and match its velocity")
        ->excludes("--aerobrake");
  }

  void add_predict() {
    CLI::App* command =
        add_world_command("predict", "List the conics that lie ahead, and plan burns");
    add_value(command, "--for", "DURATION", predict.duration,
              "How far (default: the scenario's duration, or 1y)");
    add_value(command, "--target", "NAME", predict.target,
              "Find the closest approach to a body or vessel");
    add_planning(command);
    command->callback([this] { predict_command(common, plan, predict); });
  }

  void add_passes() {
    CLI::App* command =
        add_world_command("passes", "List every time that two coasting vessels come near");
    add_value(command, "--within", "LENGTH", passes.within, "Between their centres (required)")
        ->required();
    add_value(command, "--for", "DURATION", passes.duration,
              "How far ahead (default: the scenario's duration)");
    add_value(command, "--vessel", "NAME", passes.vessel, "Only the passes of this one");
    add_value(command, "-o,--output", "FILE.csv", common.output, "Write them as a table");
    add_force(command);
    command->callback([this] { passes_command(common, passes); });
  }

  void add_map() {
    CLI::App* command = add_world_command("map", "Draw the orbits");
    add_output(command);
    add_value(command, "--focus", "NAME", map.focus, "The body or vessel to look at");
    add_value(command, "--eye", "X,Y,Z", map.eye, "The camera's place from the focus, z north");
    add_value(command, "--fov", "DEGREES", map.fov, "The vertical field of view (default: 40)");
    add_value(command, "--size", "WxH", map.size, "In pixels (default: 1600x900)");
    add_value(command, "--tolerance", "PIXELS", map.tolerance,
              "How far a line may stray (default: 0.25)");
    add_value(command, "--method", "NAME", map.method, "exact (default), area or uniform")
        ->transform(one_of({"exact", "area", "uniform"}));
    add_planning(command);
    command->callback([this] { map_command(common, plan, map); });
  }

  void add_transfer() {
    CLI::App* command =
        add_system(add_command("transfer", "Find the best window between two bodies"));
    command->add_option("FROM", transfer.from, "The body to leave")->required();
    CLI::Option* to = command->add_option("TO", transfer.to, "The body to reach")->required();
    add_assists(command, transfer, to);
    command->add_flag("--flyby", transfer.flyby, "Pass that body, and enter no orbit there");
    command->add_flag("--aerobrake", transfer.aerobrake, "Let its air do the braking into orbit")
        ->excludes("--flyby");
    add_value(command, "--after", "DURATION", transfer.after,
              "The earliest departure, counted from time 0");
    add_value(command, "--departure-altitude", "ALTITUDE", transfer.departure_altitude,
              "Of the orbit left (default: low)");
    add_value(command, "--arrival-altitude", "ALTITUDE", transfer.arrival_altitude,
              "Of the orbit entered, or of the flyby (default: low)");
    add_output(command);
    command->callback([this] { transfer_command(common, transfer); });
  }

  void add_ground() {
    CLI::App* command =
        add_system(add_command("ground", "Give a body's heights, slopes and biomes, or map them"));
    command->add_option("BODY", ground.body, "Its name")->required();
    add_value(command, "--at", "LAT,LON", ground.places, "A place, in degrees; may be repeated")
        ->allow_extra_args(false);
    add_value(command, "--points", "FILE.csv", ground.table,
              "More places, from the columns latitude and longitude");
    add_output(command);
    command->callback([this] { ground_command(common, ground); });
  }

  void add_inspect() {
    CLI::App* command = add_world_command("inspect", "Show a craft's parts, masses and delta-v");
    add_vessel(command, plan.vessel);
    add_output(command);
    command->callback([this] { inspect_command(common, plan.vessel); });
  }

  void add_drag() {
    CLI::App* command = add_world_command("drag", "Find what slows a craft in the air");
    add_value(command, "--speed", "M/S", drag.speed, "Through the air (required)")->required();
    add_value(command, "--altitude", "ALTITUDE", drag.altitude, "Above sea level (default: 0)");
    add_value(command, "--aoa", "DEGREES", drag.angle_of_attack,
              "How far the nose is pitched up from the flow (default: 0)");
    add_value(command, "--density", "KG/M3", drag.density, "In place of the atmosphere's");
    add_value(command, "--mach", "NUMBER", drag.mach, "In place of the atmosphere's");
    add_value(command, "--body", "NAME", drag.body, "Whose air it is (default: the home world)");
    add_vessel(command, drag.vessel);
    add_output(command);
    command->callback([this] { drag_command(common, drag); });
  }

  void add_parts() {
    CLI::App* command =
        add_game(add_command("parts", "List, search or export the catalogue of parts"));
    command->add_option("WORDS", parts.words, "Only the parts that match all of these");
    add_value(command, "--export", "FILE.toml", parts.export_to,
              "Write those parts as a catalogue");
    add_force(command);
    command->callback([this] { parts_command(common, parts); });
  }

  void add_bake() {
    CLI::App* command = add_command("bake", "Work out the drag cubes of a part or a mesh");
    command
        ->add_option("FILE", common.input,
                     "A KSP part (.cfg) or model (.mu), a glTF, OBJ or STL mesh, or TOML parts")
        ->required();
    add_value(command, "--game", "DIR", common.game,
              "Seek models in this KSP folder (default: above the file)");
    add_value(command, "--resolution", "N", baking.resolution,
              "Pixels along each side of a view (default: 256, as the game)");
    add_value(command, "--part", "NAME", baking.part, "Only this part of the file");
    add_value(command, "--cube", "NAME", baking.cube, "Only this cube of each part");
    add_value(command, "--export", "FILE.cfg", baking.export_to,
              "Write the cubes as a DRAG_CUBE node");
    add_value(command, "-o,--output", "FILE", common.output,
              "Draw the first cube's six views: .svg or .png");
    add_force(command);
    command->callback([this] { bake_command(common, baking); });
  }

#ifdef PERIAPSE_SERVER
  void add_serving(CLI::App* command) {
    add_value(command, "--vessel", "NAME", voyage.vessel, "The one to make active");
    add_value(command, "--stage", "N", serving.stages, "First fire so many of its stages")
        ->check(CLI::Range(0, 1000));
    add_value(command, "--target", "NAME", serving.target, "A body or a vessel, to be its target");
    add_value(command, "--dock", "NAME", serving.dock,
              "Control it from a port, and target the nearest of that vessel's")
        ->excludes("--target");
    add_value(command, "--limit", "DURATION", serving.limit, "End after this much simulated time");
    add_value(command, "--folder", "DIR", serving.folder,
              "Of saves and craft (default: read beside the input, and save in memory)");
    add_voyage_files(command);
  }

  void add_script() {
    CLI::App* command =
        add_world_command("script", "Fly an unedited kRPC script, in lockstep", "--world");
    command->footer("Then SCRIPT.py, and its own arguments.")->prefix_command();
    command->get_option("--world")->option_text("INPUT");
    add_value(command, "--report", "FILE.json", script.report,
              "Write how it went, as fly --json does");
    add_serving(command);
    add_value(command, "--python", "PROGRAM", script.python,
              "One that has krpc (default: python3; on Windows, python or py)");
    add_value(command, "--call-time", "MS", script.call_time,
              "The simulated time that a call takes (default: 0.2)")
        ->check(CLI::Range(0.001, 1000.0));
    add_value(command, "--patience", "S", script.patience,
              "The wall time that it may compute with no call or wait (default: 60)")
        ->check(CLI::Range(0.1, 1e6));
    command->add_flag("--allow-wreck", script.allows_wreck,
                      "Do not fail if the active vessel ends as a wreck");
    command->callback([this, command] {
      script.command = command->remaining();
      if (!script.command.empty() && script.command[0] == "--")
        script.command.erase(script.command.begin());
      if (!command_line.empty())
        has_failed = !script_command({common, voyage, serving, script}, command_line);
    });
  }

  void add_serve() {
    CLI::App* command = add_world_command("serve", "Serve kRPC clients in real time");
    add_value(command, "--port", "N", serving.port,
              "For calls (default: 50000; 0 for any free one)")
        ->check(CLI::Range(0, 65'534));
    add_value(command, "--stream-port", "N", serving.stream_port, "For streams (default: the next)")
        ->check(CLI::Range(0, 65'535));
    add_value(command, "--address", "IP", serving.address,
              "To listen on (default: 127.0.0.1). Whoever reaches it is in command");
    add_value(command, "--speed", "X", serving.speed,
              "Run this many times as fast as the wall clock")
        ->check(CLI::Range(0.001, 1e6));
    add_value(command, "--c-client", "DIR", serving.c_client,
              "Headers of kRPC's C client, which say what the numbers of its calls mean");
    add_serving(command);
    command->callback([this] { serve_command(common, voyage, serving); });
  }
#endif

  void add_propagate() {
    CLI::App* command = add_command("propagate", "Solve two-body motion for each row of a table");
    command->add_option("FILE", common.input, "CSV with the columns mu,x,y,z,vx,vy,vz,dt")
        ->required();
    command->callback([this] { propagate_command(common); });
  }
};

}  // namespace

#ifdef PERIAPSE_SERVER
ScriptOptions parse_script_options(int count, char** arguments) {
  Grammar grammar;
  grammar.app.parse(count, arguments);
  return {grammar.common, grammar.voyage, grammar.serving, grammar.script};
}
#endif

ExitStatus obey(int count, char** arguments) {
  Grammar grammar;
  grammar.command_line.assign(arguments, arguments + count);
  try {
    grammar.app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    grammar.app.exit(request);
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    throw Refusal({std::string(error.what()) + "; --help lists the commands and options"});
  }
  if (grammar.app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", grammar.app.help());
    return ExitStatus::bad_input;
  }
  return grammar.has_failed ? ExitStatus::failed_mission : ExitStatus::done;
}

}  // namespace periapse::cli
