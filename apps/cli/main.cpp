// The grammar of the command line. Only this file sees CLI11, which is slow to compile.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "input.hpp"

namespace periapse::cli {
namespace {

constexpr int bad_input_status = 2;

constexpr const char* units_help =
    "Durations are written 90, 90s, 15m, 6h, 30d or 2y. Days and years are those of the home\n"
    "world's calendar (Kerbin: 6 h and 426 d). Lengths are written 80000 or 80km.\n"
    "Exit status: 0 done, 1 the mission failed, 2 bad input.";

struct Grammar {
  CLI::App app{"Periapse: a headless, deterministic spaceflight engine.", "periapse"};
  CommonOptions common;
  RunOptions run;

  Grammar() {
    app.footer(units_help);
    app.set_version_flag("--version", "periapse " PERIAPSE_VERSION);
    app.require_subcommand(0, 1);
    add_run();
    add_propagate();
    add_system(add_command("bodies", "List the bodies of a system"))->callback([this] {
      bodies_command(common);
    });
  }

  CLI::App* add_command(const std::string& name, const std::string& purpose) {
    CLI::App* command = app.add_subcommand(name, purpose);
    command->add_flag("--json", common.json, "Print one JSON document, in SI units");
    command->add_option("--threads", common.threads, "Use at most N threads (default: all cores)")
        ->check(CLI::Range(0, 4096))
        ->option_text("N");
    return command;
  }

  CLI::App* add_system(CLI::App* command) {
    command
        ->add_option("--system", common.system,
                     "kerbol (default), sol, a TOML file, or Kopernicus configs")
        ->option_text("PATH");
    return command;
  }

  CLI::App* add_world_command(const std::string& name, const std::string& purpose) {
    CLI::App* command = add_system(add_command(name, purpose));
    command
        ->add_option("INPUT", common.input,
                     fmt::format("A KSP save, a TOML scenario, a CSV of objects, or one of: {}",
                                 fmt::join(built_in_scenarios(), ", ")))
        ->required();
    return command;
  }

  void add_run() {
    CLI::App* command = add_world_command("run", "Advance every vessel and report what happens");
    command->add_option("--for", run.duration, "How long (default: the scenario's duration)")
        ->option_text("DURATION");
    command->add_option("--step", run.step, "The size of each advance; it never changes the result")
        ->option_text("DURATION");
    command->callback([this] { run_command(common, run); });
  }

  void add_propagate() {
    CLI::App* command = add_command("propagate", "Solve two-body motion for each row of a table");
    command->add_option("FILE", common.input, "CSV with the columns mu,x,y,z,vx,vy,vz,dt")
        ->required();
    command->callback([this] { propagate_command(common); });
  }
};

int fail(std::string_view cause) {
  static_cast<void>(
      std::fprintf(stderr, "error: %.*s\n", static_cast<int>(cause.size()), cause.data()));
  return bad_input_status;
}

int execute(int count, char** arguments) {
  Grammar grammar;
  try {
    grammar.app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return grammar.app.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail(printable(error.what()) + "; --help lists the commands and options");
  }
  if (grammar.app.get_subcommands().empty()) {
    fmt::print(stderr, "{}", grammar.app.help());
    return bad_input_status;
  }
  return std::fflush(stdout) == 0 ? 0 : fail("cannot write the output");
}

}  // namespace
}  // namespace periapse::cli

int main(int count, char** arguments) {
  try {
    return periapse::cli::execute(count, arguments);
  } catch (const std::bad_alloc&) {
    return periapse::cli::fail("there is not enough memory for this");
  } catch (const std::exception& error) {
    return periapse::cli::fail(error.what());
  }
}
