// Each command's options, as typed, and its entry point. A command throws `Refusal` or is done;
// one that flies returns false if its mission failed.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace periapse::cli {

struct CommonOptions {
  std::string input;
  std::optional<std::string> system;
  std::optional<std::string> terrain;
  std::optional<std::string> game;
  std::optional<std::string> output;
  int threads = 0;
  bool json = false;
  bool force = false;
  std::optional<bool> life_support;
};

/// What `run` and `fly` share.
struct VoyageOptions {
  std::optional<std::string> vessel;
  std::optional<std::string> step;
  std::optional<std::string> save;
  std::optional<std::string> telemetry;
  std::optional<std::string> record;
  std::optional<std::string> game_save;
  std::optional<std::string> losses;
};

struct FlyOptions {
  std::optional<std::string> orbit;
  std::optional<double> inclination;
  std::optional<std::string> to;
  std::optional<std::string> dock;
  bool land = false;
  bool returns = false;
  std::optional<std::string> at;
  std::optional<std::string> drive;
  std::vector<std::string> via;
  bool assists = false;
  bool flyby = false;
  bool aerobrake = false;
  bool optimise = false;
  std::optional<std::string> limit;
};

/// What to plan for one vessel.
struct PlanOptions {
  std::optional<std::string> vessel;
  bool ignore_nodes = false;
  std::vector<std::string> nodes;
  std::optional<std::string> match_planes;
  std::optional<std::string> apoapsis;
  std::optional<std::string> to;
  std::vector<std::string> via;
  bool assists = false;
  bool flyby = false;
  bool aerobrake = false;
  std::optional<std::string> periapsis;
  std::optional<std::string> circularise;
  std::optional<std::string> intercept;
};

struct PredictOptions {
  std::optional<std::string> duration;
  std::optional<std::string> target;
};

struct TransferOptions {
  std::string from;
  std::string to;
  std::string after = "0";
  std::optional<std::string> departure_altitude;
  std::optional<std::string> arrival_altitude;
  std::vector<std::string> via;
  bool assists = false;
  bool flyby = false;
  bool aerobrake = false;
};

struct MapFlags {
  std::optional<std::string> focus;
  std::optional<std::string> eye;
  std::optional<double> fov;
  std::optional<std::string> size;
  std::optional<double> tolerance;
  std::string method = "exact";
};

struct GroundOptions {
  std::string body;
  std::vector<std::string> places;
  std::optional<std::string> table;
};

struct DragOptions {
  double speed = 0;
  std::string altitude = "0";
  double angle_of_attack = 0;  // degrees
  std::optional<double> density;
  std::optional<double> mach;
  std::optional<std::string> body;
  std::optional<std::string> vessel;
};

struct PartsOptions {
  std::vector<std::string> words;
  std::optional<std::string> export_to;
};

struct BakingOptions {
  int resolution = 256;
  std::optional<std::string> part;
  std::optional<std::string> cube;
  std::optional<std::string> export_to;
};

bool run_command(const CommonOptions& common, const VoyageOptions& options,
                 const std::optional<std::string>& duration);
bool fly_command(const CommonOptions& common, const VoyageOptions& options, const FlyOptions& trip);
void propagate_command(const CommonOptions& common);
void predict_command(const CommonOptions& common, const PlanOptions& plan,
                     const PredictOptions& options);
void transfer_command(const CommonOptions& common, const TransferOptions& options);
void map_command(const CommonOptions& common, PlanOptions plan, const MapFlags& flags);
void ground_command(const CommonOptions& common, const GroundOptions& options);
void inspect_command(const CommonOptions& common, const std::optional<std::string>& name);
void drag_command(const CommonOptions& common, const DragOptions& options);
void parts_command(const CommonOptions& common, const PartsOptions& options);
void bake_command(const CommonOptions& common, const BakingOptions& options);
void bodies_command(const CommonOptions& common);

}  // namespace periapse::cli
