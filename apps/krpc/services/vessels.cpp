// Vessel: what it is, and where.
#include <algorithm>

#include "game/roster.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

using Kind = FrameKey::Kind;
using ThisVessel = const RemoteVessel&;
using In = const RemoteFrame&;

constexpr auto situation_names = in_space_center(
    "VesselSituation", "PreLaunch Orbiting SubOrbital Escaping Flying Landed Splashed Docked");
enum class VesselSituation : std::uint8_t {
  pre_launch,
  orbiting,
  sub_orbital,
  escaping,
  flying,
  landed,
  splashed
};
const Declaration& declaration_of(VesselSituation /*any*/) { return situation_names; }

constexpr auto type_names = in_space_center(
    "VesselType",
    "Base Debris Lander Plane Probe Relay Rover Ship Station SpaceObject Unknown EVA Flag "
    "DeployedScienceController DeployedSciencePart DroppedPart DeployedGroundPart");
enum class VesselType : std::uint8_t {
  base = 0,
  debris = 1,
  lander = 2,
  probe = 4,
  relay = 5,
  ship = 7,
  space_object = 9,
  eva = 11,
  flag = 12
};
const Declaration& declaration_of(VesselType /*any*/) { return type_names; }

struct Role {
  VesselType type;
  std::string_view name;
};

/// In rising rank: a vessel is of the highest that any of its parts has.
constexpr auto roles = std::to_array<Role>({{VesselType::debris, "Debris"},
                                            {VesselType::probe, "Probe"},
                                            {VesselType::relay, "Relay"},
                                            {VesselType::lander, "Lander"},
                                            {VesselType::ship, "Ship"}});

/// Relays and landers are known by the game's own naming.
VesselType type_given_by(const PartType& part) {
  if (part.name.starts_with("RelayAntenna") || part.name.starts_with("HighGainAntenna5"))
    return VesselType::relay;
  if (!part.has<CommandModule>()) return VesselType::debris;
  if (part.name.find("anderCabin") != std::string::npos) return VesselType::lander;
  return part.crew > 0 ? VesselType::ship : VesselType::probe;
}

Role role_of(const Craft& craft) {
  if (std::ranges::none_of(craft.parts,
                           [](const Part& it) { return it.type->has<CommandModule>(); }))
    return roles.front();
  const auto* highest = roles.begin();
  for (const Part& part : craft.parts)
    highest = std::max(highest, std::ranges::find(roles, type_given_by(*part.type), &Role::type));
  return *highest;
}

/// Asteroids, comets, kerbals and flags are each one part, known by the game's own naming.
std::optional<VesselType> type_when_alone(const Craft& craft) {
  if (craft.parts.size() != 1) return std::nullopt;
  const std::string& name = craft.parts.front().type->name;
  if (name.starts_with("Potato")) return VesselType::space_object;
  if (name.starts_with("kerbalEVA")) return VesselType::eva;
  if (name == "flag") return VesselType::flag;
  return std::nullopt;
}

/// The engine calls all that is cut loose debris; the game, only what cannot be flown.
void name_by_role(Game& game, VesselId id) {
  const VesselStatus vessel = game.world().vessel(id);
  const std::string_view debris = roles.front().name;
  if (vessel.craft == nullptr || !vessel.name.ends_with(debris)) return;
  const std::string_view role = role_of(*vessel.craft).name;
  const std::string stem(vessel.name.substr(0, vessel.name.size() - debris.size()));
  if (role != debris) game.offer(RenameVessel{id, stem + std::string(role)});
}

VesselSituation situation_of(ThisVessel it) {
  constexpr std::array by_ours = {VesselSituation::orbiting,    VesselSituation::escaping,
                                  VesselSituation::sub_orbital, VesselSituation::flying,
                                  VesselSituation::landed,      VesselSituation::splashed};
  const bool waits = it.situation == Situation::landed && !it.kept().launch_time;
  return waits ? VesselSituation::pre_launch : by_ours.at(static_cast<std::size_t>(it.situation));
}

VesselType type_of(Call& call, ThisVessel it) {
  if (const std::string* chosen = call.objects.recall(read_unsigned(call.arguments[0]), "Type"))
    return Wire<VesselType>::read(call, *chosen);
  if (it.craft == nullptr) return VesselType::space_object;
  return type_when_alone(*it.craft).value_or(role_of(*it.craft).type);
}

bool is_recoverable(ThisVessel it) { return !it.conic && it.body == it.game.system().home(); }

/// In m from the active vessel, beyond which the game stops its physics and then unloads it.
std::pair<double, double> ranges_of(ThisVessel it) {
  std::pair<double, double> ranges{350, 2500};
  if (it.situation == Situation::flying) ranges = {25'000, 22'500};
  if (it.situation == Situation::sub_orbital) ranges = {10'000, 15'000};
  const double own = it.kept().physics_range;
  return own > 0 ? std::pair(own, std::max(own, ranges.second)) : ranges;
}

double distance_from_active(ThisVessel it) {
  const VesselStatus* active = it.game.readings.find_vessel(it.game.active());
  return active == nullptr ? 0
                           : length(state_about(it.game, active->body, it.centre()).position -
                                    active->state.position);
}

void serve_ranges(Members& vessel) {
  constexpr std::string_view note =
      "As the game would have it, though here any vessel with parts can fly.";
  vessel
      .get("Loaded",
           [](ThisVessel it) {
             return it.craft != nullptr && distance_from_active(it) <= ranges_of(it).second;
           })
      .note(note);
  vessel
      .get("Packed",
           [](ThisVessel it) {
             return it.craft == nullptr ||
                    distance_from_active(it) > std::min(ranges_of(it).first, ranges_of(it).second);
           })
      .note(note);
  vessel.get<Float>("PhysicsRange", [](ThisVessel it) { return ranges_of(it).first; });
  vessel.set("PhysicsRange", [](ThisVessel it, Float range) {
    if (!(range >= 0)) refuse_argument("a range cannot be negative");
    it.kept().physics_range = range;
  });
}

void remove_vessel(ThisVessel it, bool is_recovered) {
  if (it.craft != nullptr) note_crew(it.game, *it.craft, !is_recovered);
  it.game.order(RemoveVessel{it.id});
}

void serve_place(Members& vessel) {
  serve_frame<RemoteVessel, Kind::vessel>(vessel, "ReferenceFrame");
  serve_frame<RemoteVessel, Kind::vessel_orbital>(vessel, "OrbitalReferenceFrame");
  serve_frame<RemoteVessel, Kind::vessel_surface>(vessel, "SurfaceReferenceFrame");
  serve_frame<RemoteVessel, Kind::vessel_surface_velocity>(vessel, "SurfaceVelocityReferenceFrame");
  serve_frame<RemoteVessel, Kind::orbit_speed>(vessel, "OrbitSpeedReferenceFrame");
  serve_frame<RemoteVessel, Kind::surface_speed>(vessel, "SurfaceSpeedReferenceFrame");
  // It can be had before there is a target.
  vessel.get("TargetSpeedReferenceFrame",
             [](ThisVessel it) { return FrameRef{{Kind::target_speed, it.id.value}}; });
  serve_pose<RemoteVessel, Kind::vessel>(vessel);
  vessel.method("Velocity", {in_frame},
                [](ThisVessel it, In frame) { return frame.velocity_of(it.centre()); });
  vessel.method("AngularVelocity", {in_frame},
                [](ThisVessel it, In frame) { return Axial{frame.spin_of(it.spin)}; });
  vessel.method("BoundingBox", {in_frame},
                [](ThisVessel it, In frame) { return box_round(it, it.parts().parts, frame); });
  vessel.get("Orbit",
             [](ThisVessel it) { return OrbitRef{{OrbitKey::Kind::vessel, it.id.value}}; });
}

}  // namespace

std::vector<VesselRef> vessels_made_by(Game& game, VesselId vessel, const Command& command) {
  const std::vector<DockedVessel> guests = game.readings.vessel(vessel).craft->docked;
  const std::size_t count = game.world().vessel_count();
  game.order(command);
  std::vector<VesselRef> made;
  for (const DockedVessel& guest : guests) {
    if (guest.id && game.world().vessel(guest.id).situation != Situation::docked)
      made.push_back({guest.id});
  }
  for (std::size_t i = count; i < game.world().vessel_count(); ++i) {
    name_by_role(game, VesselId::at(i));
    made.push_back({VesselId::at(i)});
  }
  return made;
}

void serve_vessels(Table& table) {
  Members vessel(table, classes::vessel);
  vessel.get("Name", [](ThisVessel it) { return std::string(it.name); });
  vessel.set("Name", [](ThisVessel it, const std::string& name) {
    it.game.order(RenameVessel{it.id, name});
  });
  vessel.get("Type", &type_of).note("By its parts, until it is set.");
  vessel.set("Type", [](Call& call, VesselRef /*vessel*/, VesselType /*type*/) {
    call.objects.remember(read_unsigned(call.arguments[0]), "Type", call.arguments[1]);
  });
  vessel.get("Situation", &situation_of);
  vessel.get("Biome",
             [](ThisVessel it) { return biome_name(it.game.world(), it.body, it.surface); });
  vessel
      .get("MET",
           [](ThisVessel it) {
             return it.game.now() - it.kept().launch_time.value_or(it.game.now());
           })
      .note("For a vessel that was already under way, it counts from the load.");
  serve_ranges(vessel);
  vessel.get("Recoverable", &is_recoverable);
  vessel.method("Recover", {}, [](ThisVessel it) {
    if (!is_recoverable(it)) refuse_operation("the vessel is not on the ground or the sea at home");
    remove_vessel(it, true);
  });
  vessel.method("Terminate", {}, [](ThisVessel it) {
    if (it.id == it.game.active()) refuse_operation("the active vessel cannot be terminated");
    remove_vessel(it, false);
  });
  serve_place(vessel);
}

}  // namespace periapse::krpc
