#pragma once

#include <map>
#include <tuple>
#include <unordered_map>

#include "periapse/aerodynamics.hpp"
#include "periapse/observation.hpp"

namespace periapse::krpc {

struct PartPlace {
  VesselId vessel;
  PartIndex index = 0;
};

/// What has been read of a world since it last changed, so that many calls and streams share the
/// work. References last until `invalidate`.
class Readings {
 public:
  explicit Readings(const World& world) : world_(world) {}

  /// The world has moved on. If `parts_too`, so may have the parts of a vessel that is not flying.
  void invalidate(bool parts_too);

  /// One that has docked is read as the vessel that it is part of. Throws a `Refusal` if it is
  /// gone.
  const VesselStatus& vessel(VesselId id);
  /// Null in place of that fault.
  const VesselStatus* find_vessel(VesselId id);
  /// Throws a `Refusal` if it is gone.
  PartPlace locate(PartId id);
  std::optional<PartPlace> find_part(PartId id);

  // These take a vessel that has been read above, and has parts.
  const Instruments& instruments(VesselId id);
  /// As `World::present_craft`; null while it is stepping, when its own craft is current.
  const std::shared_ptr<const Craft>& idle_craft(VesselId id);
  const ActuatorReadings& actuators(VesselId id);
  const MassProperties& mass(VesselId id);
  const std::vector<int>& drop_stages(VesselId id);
  const std::vector<StageReport>& stages(VesselId id);
  const std::vector<HeatReading>& heat(VesselId id);
  const std::vector<BuoyancyReading>& buoyancy(VesselId id);
  const WindTunnel& wind_tunnel(VesselId id);

 private:
  struct Entry {
    VesselStatus status;
    std::shared_ptr<const Craft> idle_craft = {};
    std::optional<Instruments> instruments = {};
    std::optional<ActuatorReadings> actuators = {};
    std::optional<MassProperties> mass = {};
    std::optional<std::vector<int>> drop_stages = {};
    std::optional<std::vector<StageReport>> stages = {};
    std::optional<std::vector<HeatReading>> heat = {};
    std::optional<std::vector<BuoyancyReading>> buoyancy = {};
  };

  /// What is costly, and outlasts a tick.
  struct Lasting {
    /// The craft, its mass and its controls when `actuators` were read, as it coasted or rested.
    std::tuple<const Craft*, double, Controls> idle = {};
    ActuatorReadings actuators;
    double stance = 0;  // the sum of the parts', when `tunnel` was built
    std::optional<WindTunnel> tunnel;
  };

  Entry& entry(VesselId id);
  void index_parts();

  const World& world_;
  std::map<VesselId, Entry> entries_;
  std::map<VesselId, Lasting> lasting_;
  std::unordered_map<std::uint32_t, PartPlace> places_;  // as last seen
};

}  // namespace periapse::krpc
