// CelestialBody.

#include <set>
#include <string>

#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

using Kind = FrameKey::Kind;
using ThisBody = const RemoteBody&;
using On = const BodyView&;
using In = const RemoteFrame&;

SurfacePoint point_at(double latitude, double longitude, double altitude = 0) {
  return {to_radians(latitude), to_radians(longitude), altitude};
}

double bedrock_level(On it, double latitude, double longitude) {
  return it.game.world().ground_height(it.body.id, point_at(latitude, longitude));
}

double surface_level(On it, double latitude, double longitude) {
  return it.game.world().surface_height(it.body.id, point_at(latitude, longitude));
}

double sea_level(On /*it*/, double /*latitude*/, double /*longitude*/) { return 0; }

Located place_at(On it, double latitude, double longitude, double altitude) {
  return {it.body.id,
          it.body.surface_state(point_at(latitude, longitude, altitude), it.game.now())};
}

Vec3 from_centre(ThisBody it, Vec3 position, const ReferenceFrame& frame) {
  return state_about(it.game, it.body.id, frame.locate(position)).position;
}

SurfacePoint point_of(ThisBody it, Vec3 position, const ReferenceFrame& frame) {
  return it.body.surface_point(from_centre(it, position, frame), it.game.now());
}

template <double (*Height)(On, double, double)>
Vec3 normal_at(On it, double latitude, double longitude) {
  const double metre = to_degrees(1 / it.body.radius);
  const auto at = [&](double north, double east) {
    const double y = latitude + north * metre;
    const double x = longitude + east * metre;
    return place_at(it, y, x, Height(it, y, x)).state.position;
  };
  return normalized(cross(at(0, 1) - at(0, -1), at(1, 0) - at(-1, 0)), normalized(at(0, 0)));
}

/// For the surface that `Height` gives.
template <double (*Height)(On, double, double)>
void serve_level(Members& members, std::string_view position, std::string_view normal) {
  const std::vector<Parameter> where = {"latitude", "longitude", in_frame};
  members.method(position, where, [](ThisBody it, double latitude, double longitude, In frame) {
    return frame.position_of(place_at(it, latitude, longitude, Height(it, latitude, longitude)));
  });
  members.method(normal, where, [](ThisBody it, double latitude, double longitude, In frame) {
    return frame.direction_of(normal_at<Height>(it, latitude, longitude));
  });
}

FrameRef frame_on_surface(Call& call, ThisBody it, double latitude, double longitude,
                          double height) {
  const double altitude = surface_level(it, latitude, longitude) + height;
  const ReferenceFrame fixed(it.game, {Kind::body, it.body.id.value}, call.dialect);
  const Vec3 position = fixed.position_of(place_at(it, latitude, longitude, altitude));
  return {make_frame(it.game, RelativeFrame{fixed.key, {position, surface_axes(position)}},
                     call.recipe())};
}

void serve_ground(Members& body) {
  body.method("SurfaceHeight", {"latitude", "longitude"},
              [](ThisBody it, double latitude, double longitude) {
                return surface_level(it, latitude, longitude);
              });
  body.method("BedrockHeight", {"latitude", "longitude"},
              [](ThisBody it, double latitude, double longitude) {
                return bedrock_level(it, latitude, longitude);
              });
  serve_level<sea_level>(body, "MSLPosition", "MSLNormal");
  serve_level<surface_level>(body, "SurfacePosition", "SurfaceNormal");
  serve_level<bedrock_level>(body, "BedrockPosition", "BedrockNormal");
  body.method("PositionAtAltitude", {"latitude", "longitude", "altitude", in_frame},
              [](ThisBody it, double latitude, double longitude, double altitude, In frame) {
                return frame.position_of(place_at(it, latitude, longitude, altitude));
              });
  body.method("LatitudeAtPosition", {"position", in_frame}, [](ThisBody it, Vec3 at, In frame) {
    return to_degrees(point_of(it, at, frame).latitude);
  });
  body.method("LongitudeAtPosition", {"position", in_frame}, [](ThisBody it, Vec3 at, In frame) {
    return to_degrees(point_of(it, at, frame).longitude);
  });
  body.method("AltitudeAtPosition", {"position", in_frame},
              [](ThisBody it, Vec3 at, In frame) { return point_of(it, at, frame).altitude; });
  body.method("SurfaceReferenceFrame", {"latitude", "longitude", {"altitude", 0.0}},
              &frame_on_surface);
}

void serve_biomes(Members& body) {
  body.get("Biomes", [](ThisBody it) {
    std::set<std::string> names;
    for (const Biome& biome : it.body.terrain.biomes) names.insert(biome.name);
    return names;
  });
  body.method("BiomeAt", {"latitude", "longitude"},
              [](ThisBody it, double latitude, double longitude) {
                if (!it.body.parent) refuse_operation("a star has no biomes");
                return biome_name(it.game.world(), it.body.id, point_at(latitude, longitude));
              })
      .note("In degrees, as kRPC's manual says; its own server takes them as radians.");
}

void serve_air(Members& body) {
  body.get("HasAtmosphere", [](ThisBody it) { return it.body.atmosphere.depth > 0; });
  body.get("AtmosphereDepth", [](ThisBody it) { return it.body.atmosphere.depth; });
  body.get("HasAtmosphericOxygen", [](ThisBody it) { return it.body.atmosphere.has_oxygen; });
  body.method(
          "DensityAt", {"altitude"},
          [](ThisBody it, double altitude) { return it.body.atmosphere.air_at(altitude).density; })
      .note("At the equator, at the day's mean temperature.");
  body.method("PressureAt", {"altitude"}, [](ThisBody it, double altitude) {
    return it.body.atmosphere.air_at(altitude).pressure;
  });
  body.method("AtmosphericDensityAtPosition", {"position", in_frame},
              [](ThisBody it, Vec3 at, In frame) {
                return air_at(it.game, it.body.id, from_centre(it, at, frame)).density;
              });
  body.method("TemperatureAt", {"position", in_frame},
              [](ThisBody it, Vec3 at, In frame) {
                return air_at(it.game, it.body.id, from_centre(it, at, frame)).temperature;
              })
      .note("Zero in a vacuum.");
}

template <Kind Which>
FrameRef frame_of(ThisBody it) {
  return {ReferenceFrame(it.game, {Which, it.body.id.value}, {}).key};
}

void serve_motion(Members& body) {
  body.get("ReferenceFrame", &frame_of<Kind::body>);
  body.get("NonRotatingReferenceFrame", &frame_of<Kind::body_non_rotating>);
  body.get("OrbitalReferenceFrame", &frame_of<Kind::body_orbital>);
  body.get("RotationalPeriod", [](ThisBody it) { return it.body.rotation_period; });
  body.get("RotationalSpeed", [](ThisBody it) { return spin_of(it.body).z; });
  body.get("RotationAngle",
           [](ThisBody it) { return within_a_turn(it.body.rotation_at(it.game.now())); });
  body.get("InitialRotation", [](ThisBody it) { return within_a_turn(it.body.initial_rotation); });
  body.method("Position", {in_frame},
              [](ThisBody it, In frame) { return frame.position_of({it.body.id, {}}); });
  body.method("Velocity", {in_frame},
              [](ThisBody it, In frame) { return frame.velocity_of({it.body.id, {}}); });
  body.method("Direction", {in_frame},
              [](BodyRef /*body*/, In frame) { return frame.direction_of({0, 0, 1}); });
  body.method("Rotation", {in_frame}, [](ThisBody it, In frame) {
    return frame.rotation_of(Rotation::about({0, 0, it.body.rotation_at(it.game.now())}));
  });
  body.method("AngularVelocity", {in_frame},
              [](ThisBody it, In frame) { return Axial{frame.spin_of(spin_of(it.body))}; });
  body.get("Orbit", [](ThisBody it) {
    const OrbitRef orbit{{OrbitKey::Kind::body, it.body.id.value}};
    return it.body.parent ? std::optional(orbit) : std::nullopt;
  });
}

}  // namespace

Vec3 surface_normal(const BodyView& body, const SurfacePoint& point) {
  return normal_at<surface_level>(body, to_degrees(point.latitude), to_degrees(point.longitude));
}

std::string biome_name(const World& world, BodyId body, const SurfacePoint& point) {
  const Biome* biome = world.ground_at(body, point).biome;
  return biome != nullptr ? biome->name : "";
}

void serve_bodies(Table& table) {
  Members body(table, classes::body);
  body.get("Name", [](ThisBody it) { return it.body.name; });
  body.get("Mass", [](ThisBody it) { return it.body.mu / gravitational_constant; });
  body.get("GravitationalParameter", [](ThisBody it) { return it.body.mu; });
  body.get("SurfaceGravity",
           [](ThisBody it) {
             constexpr double one_gee = 9.81;  // m/s2, as the game's server has it
             return it.body.mu / (it.body.radius * it.body.radius) * (one_gee / standard_gravity);
           })
      .note("As in the game, it is 0.034% above the true pull.");
  body.get("OceanDensity",
           [](ThisBody it) { return it.body.terrain.has_ocean ? it.body.terrain.sea_density : 0; });
  body.get("EquatorialRadius", [](ThisBody it) { return it.body.radius; });
  body.get("SphereOfInfluence", [](ThisBody it) { return it.body.soi_radius; });
  body.get("IsStar", [](ThisBody it) { return !it.body.parent; });
  body.get("HasSolidSurface", [](ThisBody it) { return it.body.terrain.is_solid; });
  body.get("HasOcean", [](ThisBody it) { return it.body.terrain.has_ocean; });
  body.get("Satellites", [](ThisBody it) {
    std::vector<BodyRef> satellites;
    satellites.reserve(it.body.children.size());
    for (const BodyId child : it.body.children) satellites.push_back({child});
    return satellites;
  });
  serve_motion(body);
  serve_ground(body);
  serve_biomes(body);
  serve_air(body);
}

}  // namespace periapse::krpc
