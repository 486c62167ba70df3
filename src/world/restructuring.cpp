#include "world/restructuring.hpp"

#include <algorithm>

#include "vessel/joints.hpp"
#include "vessel/topology.hpp"
#include "world/placement.hpp"

namespace periapse {
namespace {

constexpr double docking_reach = 1;  // m between the faces of two ports

Result<RigidCraft> take(const WorldState& world, VesselId id) {
  if (auto error = check_alive(world, id)) return *error;
  const VesselStatus status = status_of(world, id);
  if (status.craft == nullptr) return Error{"the vessel has no parts"};
  return RigidCraft{id, *status.craft, status.state, status.attitude, status.spin};
}

Result<PartIndex> find_part(const Craft& craft, PartId id) {
  const auto found = std::ranges::find(craft.parts, id, &Part::id);
  if (found == craft.parts.end()) return Error{"the vessel has no such part"};
  return static_cast<PartIndex>(found - craft.parts.begin());
}

/// Puts the pieces where `origin` was: on their own orbits, or at rest if it was.
Result<VesselId> settle(WorldState& world, VesselId origin, std::vector<RigidCraft> pieces,
                        EventKind kind) {
  if (auto error = check_room(world, pieces.size() - 1)) return *error;
  const VesselStatus before = status_of(world, origin);
  std::vector<Destination> destinations;
  for (const RigidCraft& piece : pieces) {
    const Resting resting{
        (*world.system)[before.body].surface_point(piece.state.position, world.time),
        before.situation == Situation::splashed};
    const auto destination =
        resolve(world, before.body, before.conic ? Placement(piece.state) : resting);
    if (!destination) return destination.error();
    destinations.push_back(*destination);
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    RigidCraft& piece = pieces[i];
    if (piece.id) world.names.rename(piece.id, piece.craft.name);
    const VesselId id = piece.id ? piece.id : create_vessel(world, piece.craft.name);
    move_vessel(world, id, before.body, destinations[i]);
    set_assembly(world, id, std::make_shared<const Craft>(std::move(piece.craft)), piece.attitude,
                 piece.spin);
    world.pending_changes.push_back({id, id == origin ? ChangeKind::reshaped : ChangeKind::added});
  }
  world.pending_events.push_back({world.time, kind, origin, before.body});
  return origin;
}

/// The joint by which a port holds another vessel, when its face is no stack node.
std::optional<Cut> docked_joint(const Craft& craft, PartIndex port) {
  if (!craft.parts[port].type->docking_port) return std::nullopt;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const bool own_end_is_bare = i == port ? part.parent && part.node.empty()
                                           : part.parent == port && part.parent_node.empty();
    if (own_end_is_bare && part.node != surface_node && part.parent_node != surface_node)
      return Cut{{0, i}};
  }
  return std::nullopt;
}

Vec3 face_of(const RigidCraft& body, PartIndex index) {
  const Part& part = body.craft.parts[index];
  const Vec3 face = part.pose * part.type->docking_port.value_or(DockingPort{}).position;
  return body.attitude * (face - mass_properties(body.craft).centre);
}

std::optional<Error> check_mating(const RigidCraft& host, PartIndex ours, const RigidCraft& guest,
                                  PartIndex theirs) {
  const auto& port = host.craft.parts[ours].type->docking_port;
  const PartType& other = *guest.craft.parts[theirs].type;
  if (!port) return Error{"the part is no docking port"};
  const bool is_claw = port->size.empty();
  if (!is_claw && (!other.docking_port || other.docking_port->size != port->size))
    return Error{"the ports do not match"};
  const Vec3 gap =
      (guest.state.position - host.state.position) + face_of(guest, theirs) - face_of(host, ours);
  if (length(gap) > docking_reach + (is_claw ? length(bounds_of(other.shapes).size()) : 0)) {
    return Error{"the ports are " + format_length(length(gap)) + " apart"};
  }
  if (host.craft.parts.size() + guest.craft.parts.size() > Craft::part_limit)
    return Error{"there would be too many parts"};
  return std::nullopt;
}

}  // namespace

Result<VesselId> execute(WorldState& world, const FireStage& command) {
  auto body = take(world, command.vessel);
  if (!body) return body.error();
  Craft& craft = body->craft;
  if (craft.stages_left <= 0) return Error{"no stage is left"};
  --craft.stages_left;
  const Vec3 centre = mass_properties(craft).centre;
  std::vector<bool> fired(craft.parts.size());
  for (std::size_t i = 0; i < fired.size(); ++i) {
    fired[i] = craft.parts[i].stage == craft.stages_left;
    if (fired[i]) activate(craft.parts[i]);
  }
  // A shell that is shed takes its own momentum with it.
  const Vec3 shift = body->attitude * (mass_properties(craft).centre - centre);
  body->state = body->state + State{shift, cross(body->spin, shift)};
  const std::vector<Cut> cuts = cuts_by(craft, fired);
  return settle(world, command.vessel, regroup({*std::move(body)}, {}, cuts), EventKind::staged);
}

Result<VesselId> execute(WorldState& world, const Decouple& command) {
  auto body = take(world, command.vessel);
  const auto part = body ? find_part(body->craft, command.part) : body.error();
  if (!part) return part.error();
  std::vector<bool> fired(body->craft.parts.size());
  fired[*part] = true;
  std::vector<Cut> cuts = cuts_by(body->craft, fired);
  if (const auto joint = docked_joint(body->craft, *part); joint && cuts.empty())
    cuts.push_back(*joint);
  if (cuts.empty()) return Error{"the part holds nothing that it can let go of"};
  return settle(world, command.vessel, regroup({*std::move(body)}, {}, cuts), EventKind::decoupled);
}

Result<VesselId> execute(WorldState& world, const Dock& command) {
  auto host = take(world, command.vessel);
  auto guest = take(world, command.other);
  const auto ours = host ? find_part(host->craft, command.port) : host.error();
  const auto theirs = guest ? find_part(guest->craft, command.other_port) : guest.error();
  if (!ours || !theirs) return ours ? theirs.error() : ours.error();
  const VesselStatus other = status_of(world, command.other);
  if (command.vessel == command.other || other.body != status_of(world, command.vessel).body) {
    return Error{"docking takes two vessels at the same body"};
  }
  if (auto error = check_mating(*host, *ours, *guest, *theirs)) return *error;
  const Weld weld{{0, *ours}, {1, *theirs}};
  auto result =
      settle(world, command.vessel, regroup({*std::move(host), *std::move(guest)}, {&weld, 1}, {}),
             EventKind::docked);
  if (!result) return result;
  world.rails.take_off(command.other);
  world.ground.freeze(command.other, (*world.system)[other.body], other.state, world.time,
                      Situation::docked);
  world.assemblies.erase(command.other);
  world.pending_changes.push_back({command.other, ChangeKind::removed});
  return result;
}

}  // namespace periapse
