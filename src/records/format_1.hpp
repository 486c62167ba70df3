// What format 1 stored otherwise: for opening its files, and for the digests of sweep journals.
#pragma once

#include "flight/flight_state.hpp"

namespace periapse {

/// A part had one of each of these, which its modules shared.
struct FlatModules {
  bool ignited = false;
  std::size_t engine_mode = 0;
  double thrust_limit = 1;
  Authority steering;
  Authority thrusters;
  double spool = 0;
  double deployment = 0;
  std::optional<double> deploying_to;
  bool spent = false;
};

void persist(auto& field, FlatModules& it) {
  field("ignited", it.ignited);
  field("engine_mode", it.engine_mode);
  field("thrust_limit", it.thrust_limit);
  field("steering", it.steering);
  field("thrusters", it.thrusters);
  field("spool", it.spool);
  field("deployment", it.deployment);
  field("deploying_to", it.deploying_to);
  field("spent", it.spent);
}

/// Gives a stock type the kinds and the figures that format 1 had no place for, such as its antenna
/// and its lights.
void add_later_modules(PartType& type);

FlatModules flatten_modules(const Part& part);
/// It also resolves the part's actions, which had only the game's names.
void restore_modules(const FlatModules& flat, Part& part);

/// `FlightState::burned` had no entry for an engine that was not lit.
void restore_burned(FlightState& flight);

}  // namespace periapse
