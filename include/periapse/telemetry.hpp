// The history of one vessel, for a spreadsheet or a chart.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "periapse/world.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Watches a world without changing it. Advance no further than `next_time`, and then `observe`.
///
/// It asks for a sample each second while the vessel is stepping. While that coasts or rests it
/// asks seldom, but in time for a controller's tick, a new sphere of influence, the air and the
/// ground. The count of samples grows only as the logarithm of a long run's length.
class Telemetry {
 public:
  struct Sample {
    Time time;
    BodyId body;
    Situation situation{};
    State state;  // relative to `body`
    SurfacePoint surface;
    double height = 0;                // m above the ground or the sea
    double surface_speed = 0;         // m/s
    double vertical_speed = 0;        // m/s
    std::optional<double> periapsis;  // m of altitude; absent on the ground
    std::optional<double> apoapsis;   // likewise, and on an open orbit
    double mach = 0;
    double dynamic_pressure = 0;  // Pa
    double mass = 0;              // kg
    double thrust = 0;            // N
    double throttle = 0;
    double heat = 0;           // the greatest of any part's temperature over its limit
    double charge = 0;         // units of ElectricCharge
    double delta_v_spent = 0;  // m/s
    int stages_left = 0;
    bool is_stepping = false;
    std::vector<ResourceTotal> resources = {};
    double thrust_alignment = 1;  // the cosine between the thrust and the motion over the ground
    double drag = 0;              // m/s2 by which the air slows that motion
  };

  struct Column {
    std::string_view name;
    std::vector<double> numbers;  // one for each sample; NaN where it has none
  };

  /// Takes the first sample. `vessel` must be one that the world contains.
  Telemetry(const World& world, VesselId vessel);

  /// A whole second; or never, once the vessel is destroyed.
  [[nodiscard]] Time next_time() const { return next_time_; }
  /// Takes a sample, unless there is one of this moment or the vessel's last has been taken.
  void observe(const World& world);

  [[nodiscard]] VesselId vessel() const { return vessel_; }
  /// In order of time, and never empty.
  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }

  /// The samples' figures, in SI units and degrees. The first is the time.
  [[nodiscard]] std::vector<Column> columns() const;
  /// Those, with the body and the situation after the time. Numbers round-trip.
  [[nodiscard]] std::string csv(const System& system) const;
  /// Writes the CSV as `save_file` does.
  Result<Done> save(const System& system, const std::string& path, bool force = false) const;

 private:
  VesselId vessel_;
  std::vector<Sample> samples_;
  Time idle_since_;  // when the vessel was last seen stepping
  Time next_time_;
};

/// What has become of the delta-v of an ascent so far. All are in m/s, and the last four add up to
/// `spent` but for the error of sampling each second.
struct AscentLosses {
  Time time;
  double spent = 0;
  double speed = 0;  // gained over the ground
  double gravity = 0;
  double air = 0;
  double steering = 0;
};

/// At each sample from the first burn until the engines stop in orbit, or else the last. Empty if
/// nothing was burned short of an orbit.
std::vector<AscentLosses> ascent_losses(const System& system, const Telemetry& telemetry);

}  // namespace periapse
