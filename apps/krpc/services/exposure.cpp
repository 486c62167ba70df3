// Part and Flight: heat, and the sea.
#include "services/flight.hpp"

namespace periapse::krpc {
namespace {

using OnPart = const RemotePart&;
using InFrame = const RemoteFrame&;

void serve_heat(Members& part) {
  const auto serve = [&](std::string_view name, double HeatReading::* figure,
                         std::string_view unit) {
    part.get<Float>(name,
                    [figure](OnPart it) {
                      return it.game.readings.heat(it.vessel.id)[it.index].*figure / 1e6;
                    })
        .note(unit);
  };
  constexpr std::string_view capacity = "In MJ/K, as kRPC's own server gives it.";
  constexpr std::string_view flow = "In MW, as kRPC's own server gives it.";
  serve("ThermalMass", &HeatReading::capacity, capacity);
  serve("ThermalSkinMass", &HeatReading::skin_capacity, capacity);
  serve("ThermalResourceMass", &HeatReading::stores_capacity, capacity);
  serve("ThermalConductionFlux", &HeatReading::conduction, flow);
  serve("ThermalConvectionFlux", &HeatReading::convection, flow);
  serve("ThermalRadiationFlux", &HeatReading::radiation, flow);
  serve("ThermalInternalFlux", &HeatReading::internal, flow);
  serve("ThermalSkinToInternalFlux", &HeatReading::skin_to_inside, flow);
}

const std::vector<BuoyancyReading>& floats_of(const VesselView& vessel) {
  vessel.require_parts();
  return vessel.game.readings.buoyancy(vessel.id);
}

const BuoyancyReading& float_of(OnPart it) { return floats_of(it.vessel)[it.index]; }

/// In N for each m3 that is displaced, in the non-rotating axes.
Vec3 upthrust(const VesselView& vessel) {
  return gravity_at(vessel.home(), vessel.state.position) * -vessel.home().terrain.sea_density;
}

double water_pressure(const VesselView& vessel, bool is_wet) {
  return is_wet ? vessel.home().terrain.sea_density * dot(vessel.airspeed(), vessel.airspeed()) / 2
                : 0;
}

/// `side` is 1 for its lowest point, and -1 for its highest.
double depth_of(OnPart it, double side) {
  return it.vessel.home().terrain.has_ocean ? float_of(it).depth + side * float_of(it).height / 2
                                            : 0;
}

void serve_floating_part(Members& part) {
  part.get("Splashed", [](OnPart it) { return float_of(it).submerged > 0; });
  part.get("SubmergedPortion", [](OnPart it) { return float_of(it).submerged; });
  part.get("Displacement", [](OnPart it) { return float_of(it).volume; });
  part.get("DisplacedVolume",
           [](OnPart it) { return float_of(it).volume * float_of(it).submerged; });
  part.get("Depth", [](OnPart it) { return depth_of(it, 0); });
  part.get("MaxDepth", [](OnPart it) { return depth_of(it, 1); });
  part.get("MinDepth", [](OnPart it) { return depth_of(it, -1); });
  part.get("BuoyancyMultiplier", [](PartRef /*part*/) { return Float(1); })
      .note("Its displacement allows for it.");
  part.get<Float>("SubmergedDynamicPressure",
                  [](OnPart it) { return water_pressure(it.vessel, float_of(it).submerged > 0); });
  part.method("BuoyantForce", {in_frame}, [](OnPart it, InFrame frame) {
    return frame.direction_of(upthrust(it.vessel) * (float_of(it).volume * float_of(it).submerged));
  });
  part.method("BuoyantForceAt", {"density", "gravity"},
              [](OnPart it, double density, double gravity) {
                return density * gravity * float_of(it).volume;
              });
  for (const char* name : {"CenterOfBuoyancy", "CenterOfDisplacement"}) {
    part.method(name, {in_frame}, [](OnPart it, InFrame frame) {
      return frame.position_of(locate_in(it.game, it.vessel, float_of(it).centre));
    });
  }
}

struct Displacement {
  double volume = 0;  // m3
  Vec3 centre;        // in the craft's frame
};

Displacement displacement_of(ThisFlight it, bool is_all_under) {
  Displacement all;
  for (const BuoyancyReading& piece : floats_of(it)) {
    const double volume = piece.volume * (is_all_under ? 1 : piece.submerged);
    all = {all.volume + volume, all.centre + piece.centre * volume};
  }
  return {all.volume, all.volume > 0 ? all.centre / all.volume : Vec3{}};
}

template <bool IsAllUnder>
std::optional<Vec3> centre_of_buoyancy(ThisFlight it) {
  const auto [volume, centre] = displacement_of(it, IsAllUnder);
  return volume > 0 ? std::optional(it.in().position_of(locate_in(it.game, it, centre)))
                    : std::nullopt;
}

Vec3 buoyant_force(ThisFlight it) {
  return it.in().direction_of(upthrust(it) * displacement_of(it, false).volume);
}

Axial buoyant_torque(ThisFlight it, const Displacement& displaced, Vec3 force_per_volume) {
  const Vec3 arm = it.attitude * (displaced.centre - it.mass_properties().centre);
  return {it.in().direction_of(cross(arm, force_per_volume * displaced.volume))};
}

void serve_floating_vessel(Members& flight) {
  flight.get("Depth",
             [](ThisFlight it) { return it.home().terrain.has_ocean ? -it.surface.altitude : 0; });
  flight.get("Displacement", [](ThisFlight it) { return displacement_of(it, true).volume; });
  flight.get("DisplacedVolume", [](ThisFlight it) { return displacement_of(it, false).volume; });
  flight.get("SubmergedPortion", [](ThisFlight it) {
    const double volume = displacement_of(it, false).volume;
    return volume > 0 ? volume / displacement_of(it, true).volume : 0;
  });
  flight.get<Float>("SubmergedDynamicPressure", [](ThisFlight it) {
    return water_pressure(it, displacement_of(it, false).volume > 0);
  });
  flight.get("CenterOfBuoyancy", &centre_of_buoyancy<false>);
  flight.get("FullySubmergedCenterOfBuoyancy", &centre_of_buoyancy<true>);
  flight.get("BuoyantForce", &buoyant_force);
  flight.get("BuoyantAcceleration", [](ThisFlight it) { return buoyant_force(it) / it.mass(); });
  flight.get("BuoyantTorque", [](ThisFlight it) {
    return buoyant_torque(it, displacement_of(it, false), upthrust(it));
  });
  flight.method("BuoyantForceAt", {"density", "gravity"},
                [](ThisFlight it, double density, double gravity) {
                  return density * gravity * displacement_of(it, true).volume;
                });
  flight.method("BuoyantTorqueAt", {"density", "gravity"},
                [](ThisFlight it, double density, double gravity) {
                  return buoyant_torque(it, displacement_of(it, true),
                                        normalized(it.state.position) * (density * gravity));
                });
}

}  // namespace

void serve_exposure(Table& table) {
  Members part(table, classes::part);
  serve_heat(part);
  serve_floating_part(part);
  Members flight(table, flight_class);
  serve_floating_vessel(flight);
  Members(table, classes::space_center)
      .get("BuoyancyScalar", [] { return 1.0; })
      .note("A sea lifts by Archimedes' principle alone.");
}

}  // namespace periapse::krpc
