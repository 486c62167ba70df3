// The Debug service: the game's cheats, for setting a scene.
#include <limits>
#include <set>

#include "periapse/observation.hpp"
#include "periapse/text.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

/// A double that may be NaN.
struct RollOrFree {
  double degrees = 0;
};

}  // namespace

template <>
struct Wire<RollOrFree> : PlainType<Type::Code::real> {
  static RollOrFree read(Call& call, std::string_view bytes) {
    const double value = read_real(bytes);
    return {std::isnan(value) ? value : Wire<double>::read(call, bytes)};
  }
};

namespace {

constexpr Declaration debug_service{
    "Debug", "",
    "Moves, turns and refuels vessels, and sets the game's cheats. Nothing here takes any time."};

using GivenFrame = const std::optional<RemoteFrame>&;
using GivenVessel = const std::optional<RemoteVessel>&;

VesselView given_or_active(Call& call, GivenVessel vessel) {
  return {call, vessel ? vessel->id : call.game.active()};
}

ReferenceFrame given_or_surface(GivenFrame frame, const VesselView& vessel) {
  if (frame) return *frame;
  return vessel.frame(FrameKey::Kind::vessel_surface);
}

ReferenceFrame given_or_ground(GivenFrame frame, const VesselView& vessel) {
  if (frame) return *frame;
  return {vessel.game, {FrameKey::Kind::body, vessel.body.value}, vessel.dialect};
}

Rotation axes_in_degrees(double pitch, double heading, double roll) {
  return axes_at({to_radians(pitch), to_radians(heading), to_radians(roll)});
}

SurfacePoint point_in_degrees(double latitude, double longitude, double altitude) {
  if (std::abs(latitude) > 90) refuse_argument("a latitude is from -90 to 90 degrees");
  return {to_radians(latitude), to_radians(longitude), altitude};
}

/// `axes` are those of its controlling part, and they and `spin` are in the non-rotating axes.
void orient(const VesselView& vessel, const Rotation& axes, Vec3 spin = {}) {
  vessel.game.order(OrientVessel{vessel.id, axes * vessel.to_axes(), spin});
}

std::vector<PartId> clamps_of(const VesselStatus& vessel) {
  std::vector<PartId> clamps;
  if (vessel.craft == nullptr) return clamps;
  for (const Part& part : vessel.craft->parts) {
    if (part.type->has<Clamp>()) clamps.push_back(part.id);
  }
  return clamps;
}

/// They cannot come along, so the game destroys them.
void remove_clamps(Game& game, VesselId id) {
  for (const PartId clamp : clamps_of(game.readings.vessel(id))) {
    for (const VesselRef made : vessels_made_by(game, id, Decouple{id, clamp}))
      game.order(RemoveVessel{made.key});
  }
}

/// Moves the active vessel.
void teleport(Game& game, BodyId body, const Placement& placement) {
  const VesselId id = game.readings.vessel(game.active()).id;
  const auto place_in = [&](World& world) {
    const auto placed = world.apply(PlaceVessel{id, body, placement});
    if (!placed) refuse_argument(placed.error().message);
  };
  if (!clamps_of(game.readings.vessel(id)).empty()) {
    World trial = game.world();  // so that a place that is refused costs no clamps
    place_in(trial);
    remove_clamps(game, id);
  }
  place_in(game.session.world());
  game.readings.invalidate(true);
  VesselState& own = game.state_of(id);
  own.launch_time = own.launch_time.value_or(game.now());
  game.session.follow_height(id);
}

void set_orbit(Game& game, const RemoteBody& about, double axis, double eccentricity,
               double inclination, double node, double periapsis, double anomaly, Time epoch) {
  if (eccentricity == 1) refuse_argument("an eccentricity of 1 has no semi-major axis");
  const Elements elements{
      std::copysign(axis, 1 - eccentricity), eccentricity, inclination, node, periapsis, anomaly};
  const auto conic = Conic::from_elements(about.body.mu, elements, epoch);
  if (!conic) refuse_argument(conic.error().message);
  teleport(game, about.body.id, *conic);
}

void set_circular_orbit(Game& game, const RemoteBody& about, double altitude) {
  if (altitude <= -about.body.radius) refuse_argument("the altitude is below the body's centre");
  set_orbit(game, about, about.body.radius + altitude, 0, 0, 0, 0, 0, game.now());
}

/// Nose up and belly north, on the ground or the sea; or so far above it, to fall from there.
void set_landed(Call& call, const RemoteBody& on, double latitude, double longitude,
                double height) {
  Game& game = call.game;
  const Body& body = on.body;
  if (!body.terrain.is_solid) refuse_argument(printable(body.name) + " has no ground");
  if (height < 0 || height >= body.radius) refuse_argument("the altitude is from 0 to a radius");
  SurfacePoint point = point_in_degrees(latitude, longitude, 0);
  remove_clamps(game, VesselView(call, game.active()).id);

  const VesselView vessel(call, game.active());
  const Rotation surface = surface_axes(body.surface_state(point, game.now()).position);
  const Vec3 up = surface * Vec3{1, 0, 0};
  const Vec3 normal = surface_normal(on, point);
  const Rotation axes = Rotation::between(up, normal) * surface * axes_at({pi / 2, 0, 0});
  const Vec3 down = vessel.to_axes().inverse() * Vec3{0, 0, -1};
  point.altitude = game.world().surface_height(body.id, point);
  const bool floats = body.terrain.has_ocean && game.world().ground_height(body.id, point) < 0;
  point.altitude += height + (floats ? 0 : stance_of(vessel.parts(), down) / dot(up, normal));
  orient(vessel, axes, spin_of(body));
  teleport(game, body.id,
           height > 0 ? Placement(body.surface_state(point, game.now()))
                      : Placement(Resting{point, floats, -down}));
}

void set_flight(Call& call, const RemoteBody& over, double latitude, double longitude,
                double altitude, double speed, double heading, double pitch, double roll,
                double attack) {
  Game& game = call.game;
  VesselView(call, game.active()).require_parts();
  State state =
      over.body.surface_state(point_in_degrees(latitude, longitude, altitude), game.now());
  const Rotation surface = surface_axes(state.position);
  state.velocity += surface * axes_in_degrees(pitch - attack, heading, 0) * Vec3{0, 0, speed};
  teleport(game, over.body.id, state);
  orient({call, game.active()}, surface * axes_in_degrees(pitch, heading, roll),
         spin_of(over.body));
}

void set_position(Call& call, Vec3 position, GivenFrame frame) {
  const VesselView vessel(call, call.game.active());
  const Located place = given_or_ground(frame, vessel).locate(position);
  teleport(call.game, vessel.body,
           State{state_about(call.game, vessel.body, place).position, vessel.state.velocity});
}

void set_velocity(Call& call, Vec3 velocity, GivenFrame given) {
  const VesselView vessel(call, call.game.active());
  const ReferenceFrame frame = given_or_ground(given, vessel);
  const Located moving = frame.locate(frame.position_of(vessel.centre()), velocity);
  teleport(call.game, vessel.body,
           State{vessel.state.position, state_about(call.game, vessel.body, moving).velocity});
}

void serve_teleports(Members& debug) {
  const Parameter frame(in_frame, nullptr);
  debug.method("SetCircularOrbit", {"body", "altitude"}, &set_circular_orbit);
  debug.method("SetOrbit",
               {"body", "semiMajorAxis", "eccentricity", "inclination", "longitudeOfAscendingNode",
                "argumentOfPeriapsis", "meanAnomalyAtEpoch", "epoch"},
               &set_orbit);
  debug.method("SetLanded", {"body", "latitude", "longitude", {"altitude", 0.0}}, &set_landed)
      .note("It stands square to the slope. From an altitude above 0, it falls.");
  debug.method("SetFlight",
               {"body",
                "latitude",
                "longitude",
                "altitude",
                "speed",
                "heading",
                {"pitch", 0.0},
                {"roll", 0.0},
                {"angleOfAttack", 0.0}},
               &set_flight);
  debug.method("SetPosition", {"position", frame}, &set_position);
  debug.method("SetVelocity", {"velocity", frame}, &set_velocity);
}

void set_bearing(Call& call, double pitch, double heading, double roll, GivenFrame frame,
                 GivenVessel given) {
  const VesselView vessel = given_or_active(call, given);
  orient(vessel, given_or_surface(frame, vessel).axes * axes_in_degrees(pitch, heading, roll));
}

void set_nose(Call& call, Vec3 direction, RollOrFree roll, GivenFrame frame, GivenVessel given) {
  if (direction == Vec3{}) refuse_argument("a direction cannot be zero");
  const VesselView vessel = given_or_active(call, given);
  Aim aim{{.roll = to_radians(roll.degrees)}};
  aim.point_along(direction);
  const Rotation axes = aim.holds_roll() ? aim.axes() : Rotation::between({0, 0, 1}, direction);
  orient(vessel, given_or_surface(frame, vessel).axes * axes);
}

void apply_rotation(Call& call, double degrees, Axial axis, GivenVessel given) {
  const VesselView vessel = given_or_active(call, given);
  orient(vessel, vessel.axes() * Rotation::about(normalized(axis.vector) * to_radians(degrees)),
         vessel.spin);
}

void set_spin(Call& call, Axial spin, GivenFrame given_frame, GivenVessel given) {
  const VesselView vessel = given_or_active(call, given);
  const ReferenceFrame frame = given_or_surface(given_frame, vessel);
  orient(vessel, vessel.axes(), frame.spin + frame.axes * spin.vector);
}

void serve_turns(Members& debug) {
  const Parameter frame(in_frame, nullptr);
  const Parameter vessel("vessel", nullptr);
  debug.method("SetPitchHeadingRoll", {"pitch", "heading", "roll", frame, vessel}, &set_bearing);
  debug.method("SetDirection", {"direction", "roll", frame, vessel}, &set_nose);
  debug.method("ApplyRotation", {"angle", "axis", vessel}, &apply_rotation);
  debug.method("SetAngularVelocity", {"angularVelocity", frame, vessel}, &set_spin);
}

/// Those of one resource, or of all. Locked tanks are filled too, and stay locked.
void fill_tanks(const VesselView& vessel, const std::optional<std::string>& only) {
  std::set<std::string> resources;
  std::vector<LockTank> locks;
  for (const Part& part : vessel.parts().parts) {
    for (const Tank& tank : part.tanks) {
      if (tank.amount >= tank.capacity || (only && tank.resource != *only)) continue;
      resources.insert(tank.resource);
      if (tank.locked) locks.push_back({vessel.id, part.id, tank.resource});
    }
  }
  for (const LockTank& lock : locks)
    vessel.game.order(LockTank{lock.vessel, lock.part, lock.resource, false});
  for (const std::string& resource : resources)
    vessel.game.order(AddResource{vessel.id, resource, std::numeric_limits<double>::max()});
  for (const LockTank& lock : locks) vessel.game.order(lock);
}

void serve_filling(Members& debug) {
  const Parameter vessel("vessel", nullptr);
  debug.method("FillAllResources", {vessel}, [](Call& call, GivenVessel given) {
    fill_tanks(given_or_active(call, given), std::nullopt);
  });
  debug.method("FillResources", {"resourceName", vessel},
               [](Call& call, const std::string& resource, GivenVessel given) {
                 fill_tanks(given_or_active(call, given), resource);
               });
}

template <bool Cheats::* Cheat>
Procedure& serve_cheat(Members& debug, std::string_view name) {
  debug.set(name, [](Game& game, bool is_on) {
    Cheats cheats = game.world().cheats();
    cheats.*Cheat = is_on;
    game.order(SetCheats{cheats});
  });
  return debug.get(name, [](Game& game) { return game.world().cheats().*Cheat; });
}

void serve_cheats(Members& debug) {
  serve_cheat<&Cheats::infinite_propellant>(debug, "InfinitePropellant")
      .note("An engine whose tanks are empty stays out.");
  serve_cheat<&Cheats::infinite_electricity>(debug, "InfiniteElectricity")
      .note("Batteries fill, and stay full.");
  serve_cheat<&Cheats::no_crash_damage>(debug, "NoCrashDamage");
  serve_cheat<&Cheats::no_heat_damage>(debug, "IgnoreMaxTemperature");
  for (const char* name :
       {"UnbreakableJoints", "AllowPartClipping", "NonStrictAttachmentOrientation",
        "IgnoreKerbalInventoryLimits", "IgnoreEVAConstructionMassLimit",
        "IgnoreAgencyMindsetOnContracts", "PauseOnVesselUnpack", "BiomesVisible"})
    debug.remembered<bool>(name, 0.0);
  debug.get("GravityMultiplier", [] { return 1.0; }).note("It can only be 1.");
  debug.set("GravityMultiplier", [](double multiplier) {
    if (multiplier != 1) refuse_argument("gravity is that of the system, and cannot be scaled");
  });
}

}  // namespace

void serve_debug(Table& table) {
  Members debug(table, debug_service);
  serve_teleports(debug);
  serve_turns(debug);
  serve_filling(debug);
  serve_cheats(debug);
}

}  // namespace periapse::krpc
