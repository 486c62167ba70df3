// The two commands that speak kRPC.
#pragma once

#include "commands.hpp"

namespace periapse::cli {

struct ServingFlags {
  std::string address = "127.0.0.1";
  int port = 50'000;
  std::optional<int> stream_port;
  std::optional<std::string> folder;
  std::optional<std::string> limit;
  std::optional<std::string> c_client;
  double speed = 1;
  int stages = 0;  // these three are what a player would do before starting a script
  std::optional<std::string> target;
  std::optional<std::string> dock;
};

struct ScriptFlags {
  std::vector<std::string> command;  // the script and its arguments
  std::optional<std::string> python;
  std::optional<std::string> report;
  double call_time = 0.2;  // ms
  double patience = 60;    // s
  bool allows_wreck = false;
};

/// All that `periapse script` was told.
struct ScriptOptions {
  CommonOptions common;
  VoyageOptions voyage;
  ServingFlags serving;
  ScriptFlags script;
};

void serve_command(const CommonOptions& common, const VoyageOptions& options,
                   const ServingFlags& flags);
/// Returns false if the script failed.
bool script_command(const ScriptOptions& options, const std::vector<std::string>& command_line);
/// For the script's own process, which is given the command line once that has been checked.
ScriptOptions parse_script_options(int count, char** arguments);

}  // namespace periapse::cli
