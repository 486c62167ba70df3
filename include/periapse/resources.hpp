// What makes and uses resources, crew included. docs/resources.md has the model.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/key_curve.hpp"

namespace [[gnu::visibility("default")]] periapse {

inline constexpr std::string_view electric_charge = "ElectricCharge";

struct ResourceRate {
  std::string resource;
  double rate = 0;         // units/s
  bool overflows = false;  // an output that is let go when its tanks are full, and stops nothing
};

/// Turns inputs into outputs in fixed proportion: a refinery, a fuel cell or a greenhouse.
struct Converter {
  static constexpr std::string_view kind_name = "converter";
  struct State {
    bool is_on = false;
    double level = 0;   // the share of its pace that its inputs and its tanks allow
    double output = 0;  // the share of its outputs' rates that it gives, all things considered
  };
  std::string name;
  std::vector<ResourceRate> inputs;
  std::vector<ResourceRate> outputs;
  double fill = 1;  // the share of its outputs' tanks at which it stops

  /// Its pace with no engineer aboard. One adds `skill_bonus`, and as much again for each star.
  double unskilled_pace = 1;
  double skill_bonus = 0;

  double heat = 0;           // W that radiators must take, for its full pace
  double most_cooling = 0;   // W that its part can be rid of; 0 for no limit
  KeyCurve pace_by_cooling;  // by the share of `heat` that is taken; by default that share

  // These two are only for readings: a core is taken to warm up at once.
  double core_temperature = 0;  // K at which it works best
  KeyCurve pace_by_temperature;
};

/// A converter whose outputs are multiplied by the abundance of ore where it digs.
struct Drill : Converter {
  static constexpr std::string_view kind_name = "drill";
  bool mines_asteroids = false;  // those that are part of its vessel, and not the ground
  double least_abundance = 0;
  double reach = 1;  // m beyond its part
};

/// Cools converters, drills and hot parts.
struct Radiator {
  static constexpr std::string_view kind_name = "radiator";
  struct State {
    bool is_on = true;
  };
  double cooling = 0;      // W
  double charge_rate = 0;  // units/s
  bool is_local = false;   // it reaches only its parent, and that part's neighbours
};

/// Its ore is part of its dry mass, until a drill takes it.
struct Asteroid {
  static constexpr std::string_view kind_name = "asteroid";
  struct State {
    double ore = 0;  // kg
    double abundance = 0;
  };
  double ore_share = 0.85;  // of the mass of one that has not been mined
  double abundance = 0.875;
};

enum class CrewRole : std::uint8_t { pilot, engineer, scientist, tourist };

/// The enumerator's own name.
std::string_view to_string(CrewRole role);

struct CrewMember {
  std::string name;  // if empty, the world gives one, such as "Pilot 1"
  CrewRole role = CrewRole::pilot;
  int stars = 5;
  double mass = 94;  // kg, with a suit and what that carries
  bool is_alive = true;
};

/// One thing that a crew cannot live without.
struct Need {
  std::string name;
  std::vector<ResourceRate> inputs;
  std::vector<ResourceRate> outputs;  // they all overflow
  double endurance = 0;               // s that they live with none of it
  bool is_per_cabin = false;          // the rates are for each part with crew, and not each member
};

struct LifeSupport {
  std::vector<Need> needs;
  double stores = 0;  // s for which a cabin with no tanks of its own is supplied, for each seat
};

/// All of a vessel's tanks of one resource.
struct ResourceTotal {
  std::string resource;
  double amount = 0;  // units
  double capacity = 0;
};

}  // namespace periapse
