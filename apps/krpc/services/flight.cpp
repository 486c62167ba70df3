// Flight.
#include "services/flight.hpp"

#include <algorithm>

#include "periapse/portable_math.hpp"

namespace periapse::krpc {
namespace {

constexpr double sea_level_density = 1.225;  // kg/m3

double mach_in(const Air& air, Vec3 airspeed) {
  return air.density > 0 ? length(airspeed) / air.speed_of_sound : 0;
}

/// All vectors are in the non-rotating axes.
struct AirLoad {
  Vec3 drag;
  Vec3 lift;
  Vec3 torque;
};

AirLoad load_on(ThisFlight it, const Air& air, Vec3 airspeed, const Rotation& attitude, Vec3 spin) {
  if (air.density == 0 || it.craft == nullptr) return {};
  const Rotation back = attitude.inverse();
  const DragReport report = it.game.readings.wind_tunnel(it.id).measure(
      {back * airspeed, air.density, mach_in(air, airspeed), back * spin});
  return {attitude * report.drag, attitude * report.lift, attitude * report.torque};
}

AirLoad load_on(ThisFlight it) {
  return load_on(it, it.air(), it.airspeed(), it.attitude, it.spin - spin_of(it.home()));
}

/// The position, velocity, rotation and spin are in the flight's frame.
AirLoad simulate(ThisFlight it, const Body& body, const State& state,
                 const std::optional<Rotation>& rotation, Vec3 spin,
                 std::optional<Time> time = {}) {
  const ReferenceFrame frame = it.in();
  const State there = state_about(it.game, body.id, frame.locate(state.position, state.velocity));
  const Rotation attitude =
      rotation ? frame.axes * *rotation * it.axes().inverse() * it.attitude : it.attitude;
  return load_on(it, air_at(it.game, body.id, there.position, time), surface_velocity(body, there),
                 attitude, frame.spin + frame.axes * spin - spin_of(body));
}

Vec3 drag_of(ThisFlight it) { return it.in().direction_of(load_on(it).drag); }

/// Across the flow, toward the roof.
Vec3 lift_of(ThisFlight it) {
  const Vec3 way = normalized(cross(it.axes() * Vec3{1, 0, 0}, it.airspeed()));
  return it.in().direction_of(way * dot(load_on(it).lift, way));
}

Vec3 force_of(ThisFlight it) {
  const AirLoad load = load_on(it);
  return it.in().direction_of(load.drag + load.lift);
}

double terminal_velocity(ThisFlight it) {
  // A vessel that stands still is taken to fall as it lies.
  const Vec3 airspeed = length(it.airspeed()) > 1 ? it.airspeed() : normalized(it.gravity());
  const double drag = length(load_on(it, it.air(), airspeed, it.attitude, {}).drag);
  return drag > 0 ? length(airspeed) * std::sqrt(it.mass() * length(it.gravity()) / drag)
                  : infinity;
}

double flow_angle(ThisFlight it, Vec3 axis) {
  return to_degrees(portable::asin(dot(it.axes() * axis, normalized(it.airspeed()))));
}

template <Vec3 (*Force)(ThisFlight)>
void serve_air_force(Members& members, std::string_view force, std::string_view acceleration) {
  members.get(force, Force).note("With the control surfaces at rest.");
  members.get(acceleration, [](ThisFlight it) { return Force(it) / it.mass(); });
}

void serve_forces(Members& flight) {
  serve_air_force<force_of>(flight, "AerodynamicForce", "AerodynamicAcceleration");
  serve_air_force<drag_of>(flight, "Drag", "DragAcceleration");
  serve_air_force<lift_of>(flight, "Lift", "LiftAcceleration");
  flight.get("SideForce", [](ThisFlight it) { return force_of(it) - drag_of(it) - lift_of(it); });
  flight.get("AerodynamicTorque",
             [](ThisFlight it) { return Axial{it.in().direction_of(load_on(it).torque)}; });
  flight.get<Float>("TerminalVelocity", &terminal_velocity);
}

void serve_simulations(Members& flight) {
  flight.method("SimulateAerodynamicForceAt",
                {"body", "position", "velocity", {"rotation", nullptr}},
                [](ThisFlight it, const RemoteBody& at, Vec3 position, Vec3 velocity,
                   std::optional<Rotation> rotation) {
                  const AirLoad load = simulate(it, at.body, {position, velocity}, rotation, {});
                  return it.in().direction_of(load.drag + load.lift);
                });
  flight.method("SimulateAerodynamicTorqueAt",
                {"body", "position", "velocity", "rotation", "angularVelocity"},
                [](ThisFlight it, const RemoteBody& at, Vec3 position, Vec3 velocity,
                   Rotation rotation, Axial spin) {
                  return Axial{it.in().direction_of(
                      simulate(it, at.body, {position, velocity}, rotation, spin.vector).torque)};
                });
  flight.method("SimulateAerodynamicWrenchAt",
                {"body", "position", "velocity", "rotation", "angularVelocity", "ut"},
                [](ThisFlight it, const RemoteBody& at, Vec3 position, Vec3 velocity,
                   Rotation rotation, Axial spin, Time time) {
                  const AirLoad load =
                      simulate(it, at.body, {position, velocity}, rotation, spin.vector, time);
                  return Wrench{{it.in().direction_of(load.drag + load.lift),
                                 Axial{it.in().direction_of(load.torque)}}};
                });
}

void serve_airflow(Members& flight) {
  flight.get<Float>("AtmosphereDensity", [](ThisFlight it) { return it.air().density; });
  flight.get<Float>("StaticPressure", [](ThisFlight it) { return it.air().pressure; });
  flight.get<Float>("StaticPressureAtMSL",
                    [](ThisFlight it) { return it.home().atmosphere.air_at(0).pressure; });
  flight.get<Float>("DynamicPressure", [](ThisFlight it) { return it.dynamic_pressure(); });
  flight.get<Float>("SpeedOfSound", [](ThisFlight it) { return it.air().speed_of_sound; });
  flight.get<Float>("Mach", [](ThisFlight it) { return mach_in(it.air(), it.airspeed()); });
  flight.get<Float>("TrueAirSpeed", [](ThisFlight it) { return length(it.airspeed()); });
  flight.get<Float>("EquivalentAirSpeed", [](ThisFlight it) {
    return length(it.airspeed()) * std::sqrt(it.air().density / sea_level_density);
  });
  flight.get<Float>("StaticAirTemperature", [](ThisFlight it) { return it.air().temperature; })
      .note("Zero in a vacuum.");
  flight
      .get<Float>("TotalAirTemperature",
                  [](ThisFlight it) {
                    const double mach = mach_in(it.air(), it.airspeed());
                    return it.air().temperature *
                           (1 + (it.home().atmosphere.adiabatic_index - 1) / 2 * mach * mach);
                  })
      .note("That of an ideal gas brought to rest.");
  flight.get<Float>("AngleOfAttack", [](ThisFlight it) { return flow_angle(it, {0, 1, 0}); });
  flight.get<Float>("SideslipAngle", [](ThisFlight it) { return flow_angle(it, {1, 0, 0}); });
}

void serve_attitude(Members& flight) {
  flight.get("Rotation", [](ThisFlight it) { return it.in().rotation_of(it.axes()); });
  flight.get("Direction",
             [](ThisFlight it) { return it.in().direction_of(it.axes() * Vec3{0, 0, 1}); });
  flight.get<Float>("Pitch", [](ThisFlight it) { return to_degrees(it.bearing().pitch); });
  flight.get<Float>("Heading", [](ThisFlight it) { return to_degrees(it.bearing().heading); });
  flight.get<Float>("Roll", [](ThisFlight it) { return to_degrees(it.bearing().roll); });
  flight.get("Prograde", [](ThisFlight it) { return it.orbital().z; });
  flight.get("Retrograde", [](ThisFlight it) { return -it.orbital().z; });
  flight.get("Normal", [](ThisFlight it) { return it.orbital().y; });
  flight.get("AntiNormal", [](ThisFlight it) { return -it.orbital().y; });
  flight.get("Radial", [](ThisFlight it) { return -it.orbital().x; });
  flight.get("AntiRadial", [](ThisFlight it) { return it.orbital().x; });
  flight.get("SurfacePrograde",
             [](ThisFlight it) { return it.in().direction_of(normalized(it.airspeed())); });
  flight.get("SurfaceRetrograde",
             [](ThisFlight it) { return it.in().direction_of(-normalized(it.airspeed())); });
}

}  // namespace

void serve_flight(Table& table) {
  Members(table, classes::vessel)
      .method("Flight", {{in_frame, nullptr}},
              [](const RemoteVessel& vessel, std::optional<FrameRef> frame) {
                const FrameKey own{FrameKey::Kind::vessel_surface, vessel.id.value};
                return RemoteFlight::Ref{{vessel.id, frame ? frame->key : own}};
              });
  Members flight(table, flight_class);
  flight.get("MeanAltitude", [](ThisFlight it) { return it.surface.altitude; });
  flight.get("BedrockAltitude", [](ThisFlight it) { return it.surface.altitude - it.elevation(); });
  flight.get("SurfaceAltitude", [](ThisFlight it) {
    return it.surface.altitude - it.game.world().surface_height(it.body, it.surface);
  });
  flight.get("Elevation", [](ThisFlight it) { return it.elevation(); });
  flight.get("SurfaceNormal", [](Call& call, ThisFlight it) {
    return it.in().direction_of(surface_normal({call, it.body}, it.surface));
  });
  flight.get("Latitude", [](ThisFlight it) { return to_degrees(it.surface.latitude); });
  flight.get("Longitude", [](ThisFlight it) { return to_degrees(it.surface.longitude); });
  flight.get("CenterOfMass", [](ThisFlight it) { return it.in().position_of(it.centre()); });
  flight.get("Velocity", [](ThisFlight it) { return it.velocity(); });
  flight.get("Speed", [](ThisFlight it) { return length(it.velocity()); });
  flight.get("VerticalSpeed", [](ThisFlight it) { return dot(it.velocity(), it.up()); });
  flight.get("HorizontalSpeed",
             [](ThisFlight it) { return length(cross(it.velocity(), it.up())); });
  flight.get<Float>("GForce", [](ThisFlight it) {
    return length(it.instruments().felt_acceleration) / standard_gravity;
  });
  flight
      .get("Acceleration",
           [](ThisFlight it) {
             return it.in().direction_of(it.instruments().felt_acceleration + it.gravity());
           })
      .note("That about its body, along the frame's axes.");
  serve_attitude(flight);
  serve_airflow(flight);
  serve_forces(flight);
  serve_simulations(flight);
}

}  // namespace periapse::krpc
