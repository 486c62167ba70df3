#include "readings.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

#include "periapse/portable_math.hpp"

namespace periapse::learning {
namespace {

template <class Read>
void read_each(std::span<Sensors> vessels, double* row, std::size_t stride) {
  for (Sensors& it : vessels) {
    if constexpr (std::is_same_v<std::invoke_result_t<Read, Sensors&>, Vec3>) {
      const Vec3 vector = it.in_axes(Read{}(it));
      row[stride] = vector.y;
      row[2 * stride] = vector.z;
      *row++ = vector.x;
    } else {
      *row++ = static_cast<double>(Read{}(it));
    }
  }
}

/// The kind follows from what `read` returns. A vector is turned into the task's axes.
template <class Read>
constexpr Reading reading(std::string_view name, Read /*read*/) {
  using Value = std::invoke_result_t<Read, Sensors&>;
  using enum Reading::Kind;
  return {name,
          std::is_same_v<Value, Vec3> ? vector : (std::is_same_v<Value, bool> ? flag : number),
          read_each<Read>};
}

double degrees_between(Vec3 a, Vec3 b) {
  return to_degrees(portable::atan2(length(cross(a, b)), dot(a, b)));
}

/// Toward its right, belly and nose; zero if it is too slow to have a direction.
Vec3 own_airspeed(Sensors& it) {
  const Vec3 velocity = it.surface_velocity();
  return length(velocity) < 0.1 ? Vec3{} : axes_of(it.own).transposed() * velocity;
}

/// On the ground, it is taken to fall straight to the centre.
double apsis_altitude(Sensors& it, double (Conic::*apsis)() const, double grounded) {
  const auto& conic = it.status().conic;
  return (conic ? ((*conic).*apsis)() : grounded) - it.body().radius;
}

/// Of the face of its first docking port; with none, of its centre of mass.
State port_state(const Glance& vessel) {
  if (vessel.craft == nullptr) return vessel.state;
  for (const Part& part : vessel.craft->parts) {
    if (!part.type->has<DockingPort>()) continue;
    const Vec3 face = part.pose * part.type->figures<DockingPort>().position;
    const Vec3 arm = vessel.attitude * (face - vessel.centre);
    return vessel.state + State{arm, cross(vessel.spin, arm)};
  }
  return vessel.state;
}

State port_gap(Sensors& it) { return port_state(it.own) - port_state(it.target()); }

double ground_distance(Sensors& it) {
  const Vec3 place = it.reference().position;
  const Vec3 across = cross(it.relative().position, place);
  return std::sqrt(dot(across, across) / dot(place, place));
}

using It = Sensors&;

constexpr std::array table = {
    reading("time", [](It it) { return it.time(); }),
    reading("time_left", [](It it) { return it.setting().time_limit - it.time(); }),

    reading("position", [](It it) { return it.own.state.position; }),
    reading("velocity", [](It it) { return it.own.state.velocity; }),
    reading("altitude", [](It it) { return length(it.own.state.position) - it.body().radius; }),
    reading("height", [](It it) { return it.instruments().height; }),
    reading("latitude", [](It it) { return to_degrees(it.status().surface.latitude); }),
    reading("longitude", [](It it) { return to_degrees(it.status().surface.longitude); }),
    reading("surface_velocity", [](It it) { return it.surface_velocity(); }),
    reading("surface_speed", [](It it) { return length(it.surface_velocity()); }),
    reading("vertical_speed",
            [](It it) { return dot(it.own.state.velocity, normalized(it.own.state.position)); }),
    reading("felt_acceleration", [](It it) { return it.instruments().felt_acceleration; }),

    reading(
        "apoapsis",
        [](It it) { return apsis_altitude(it, &Conic::apoapsis, length(it.own.state.position)); }),
    reading("periapsis", [](It it) { return apsis_altitude(it, &Conic::periapsis, 0); }),
    reading("eccentricity",
            [](It it) {
              const auto& conic = it.status().conic;
              return conic ? conic->eccentricity() : 1;
            }),
    reading("inclination",
            [](It it) {
              const auto& [position, velocity] = it.own.state;
              return degrees_between(cross(position, velocity), {0, 0, 1});
            }),

    reading("nose", [](It it) { return it.nose(); }),
    reading("roof", [](It it) { return -axes_of(it.own).y; }),
    reading("spin", [](It it) { return it.own.spin; }),
    reading("swing", [](It it) { return cross(it.own.spin, it.nose()); }),
    reading("angle_of_attack",
            [](It it) {
              const Vec3 wind = own_airspeed(it);
              return to_degrees(portable::atan2(wind.y, wind.z));
            }),
    reading("sideslip",
            [](It it) {
              const Vec3 wind = own_airspeed(it);
              return to_degrees(portable::atan2(wind.x, length({0, wind.y, wind.z})));
            }),

    reading("mass", [](It it) { return it.instruments().mass; }),
    reading("mass_spent", [](It it) { return it.progress().start_mass - it.instruments().mass; }),
    reading("delta_v_spent", [](It it) { return it.own.delta_v_spent; }),
    reading("throttle", [](It it) { return it.world().controls(it.own.id).throttle; }),
    reading("thrust", [](It it) { return it.instruments().thrust; }),
    reading("available_thrust", [](It it) { return length(it.instruments().available_thrust); }),
    reading("stages_left",
            [](It it) { return it.own.craft != nullptr ? it.own.craft->stages_left : 0; }),
    reading("dynamic_pressure", [](It it) { return it.instruments().dynamic_pressure; }),
    reading("mach", [](It it) { return it.instruments().mach; }),
    reading("heat", [](It it) { return it.instruments().heat; }),
    reading("charge", [](It it) { return it.instruments().charge; }),

    reading("offset", [](It it) { return it.relative().position; }),
    reading("relative_velocity", [](It it) { return it.relative().velocity; }),
    reading("distance", [](It it) { return length(it.relative().position); }),
    reading("relative_speed", [](It it) { return length(it.relative().velocity); }),
    reading("ground_distance", [](It it) { return ground_distance(it); }),
    reading("closest_distance", [](It it) { return it.progress().closest; }),
    reading("port_offset", [](It it) { return port_gap(it).position; }),
    reading("port_velocity", [](It it) { return port_gap(it).velocity; }),
    reading("target_nose", [](It it) { return axes_of(it.target()).z; }),

    reading("is_touching", [](It it) { return it.own.is_touching; }),
    reading("is_resting", [](It it) { return it.own.is_touching && !it.own.is_stepping; }),
    reading("is_damaged", [](It it) { return it.progress().is_damaged || it.own.is_destroyed; }),
    reading("is_destroyed", [](It it) { return it.own.is_destroyed; }),
    reading("is_orbiting", [](It it) { return it.status().situation == Situation::orbiting; }),
    reading("is_escaping", [](It it) { return it.status().situation == Situation::escaping; }),
    reading("has_docked", [](It it) { return it.progress().has_docked; }),
    reading("has_collided", [](It it) { return it.progress().has_collided; }),
};

}  // namespace

std::span<const Reading> all_readings() { return table; }

}  // namespace periapse::learning
