#include "world/restructuring.hpp"

#include <algorithm>
#include <set>

#include "vessel/joints.hpp"
#include "vessel/part_queries.hpp"
#include "world/checks.hpp"
#include "world/custody.hpp"

namespace periapse {
namespace {

constexpr double tender_time = 3;  // s after a split, in which its pieces push but do not break

/// A piece that is another vessel starts with its controls at rest, so that no input of the one
/// reaches the other.
FlightState state_of(RigidCraft piece, const FlightState& origin) {
  FlightState vessel{piece.id, origin.body, {}, {}, {}, {}, {}};
  if (piece.id == origin.id) vessel = origin;
  vessel.craft = std::move(piece.craft);
  vessel.state = piece.state;
  vessel.attitude = piece.attitude;
  vessel.spin = piece.attitude.inverse() * piece.spin;
  vessel.is_anchored = origin.is_anchored && has_clamp(vessel.craft);
  vessel.helm.has_flown = origin.helm.has_flown;
  vessel.helm.drag_owed = origin.helm.drag_owed;
  vessel.acceleration = origin.acceleration;
  vessel.touch = origin.touch;
  vessel.aloft_time = origin.aloft_time;
  vessel.helm.tender_until = origin.helm.tender_until;
  vessel.burned.clear();
  if (vessel.craft.parts.size() != vessel.stowed.size()) vessel.stowed.clear();
  return vessel;
}

/// A tether goes with its part.
void retie(WorldState& world, const RigidCraft& piece) {
  for (Tether& tether : world.tethers) {
    for (std::size_t end = 0; end < 2; ++end) {
      if (find_part(piece.craft, tether.parts[end])) tether.vessels[end] = piece.id;
    }
  }
}

/// If the controlling part is lost, another command part takes over; in debris, any part.
void pass_control(Craft& craft, const std::vector<bool>& is_lost) {
  if (!is_lost[craft.control]) return;
  const bool needs_command = craft.parts[craft.control].type->has<CommandModule>();
  for (const auto [part, from] : walk(craft, craft.control)) {
    if (is_lost[part] || (needs_command && !craft.parts[part].type->has<CommandModule>())) continue;
    craft.control = part;
    return;
  }
}

/// The joint by which a port holds another vessel, when its face is no stack node.
std::optional<Cut> docked_joint(const Craft& craft, PartIndex port) {
  if (!craft.parts[port].type->has<DockingPort>()) return std::nullopt;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const bool own_end_is_bare = i == port ? part.parent && part.node.empty()
                                           : part.parent == port && part.parent_node.empty();
    if (own_end_is_bare && part.node != surface_node && part.parent_node != surface_node)
      return Cut{{0, i}, undocking_impulse};
  }
  return std::nullopt;
}

/// Ports that let go must leave each other's range before they capture again.
void prepare_to_part(FlightState& vessel, std::span<const Cut> cuts, Time time) {
  if (cuts.empty()) return;
  vessel.helm.tender_until = time + tender_time;
  for (const Cut& cut : cuts) {
    Part& child = vessel.craft.parts[cut.child.part];
    for (Part* end : {&child, &vessel.craft.parts[child.parent.value_or(cut.child.part)]})
      end->set(DockingPort::kind_name, "is_parting", 1);
  }
}

std::ptrdiff_t shell_count(const Craft& craft) {
  return std::ranges::count_if(craft.parts, [](const Part& part) { return !part.shell.empty(); });
}

}  // namespace

std::vector<Cut> cuts_on_release(const Craft& craft, const std::vector<bool>& fired) {
  std::vector<Cut> cuts = cuts_by(craft, fired);
  const std::size_t by_nodes = cuts.size();
  for (PartIndex i = 0; i < fired.size(); ++i) {
    const auto joint = fired[i] ? docked_joint(craft, i) : std::nullopt;
    const auto is_cut = [&](const Cut& cut) { return cut.child.part == joint->child.part; };
    if (joint && by_nodes == 0 && std::ranges::none_of(cuts, is_cut)) cuts.push_back(*joint);
  }
  return cuts;
}

RigidCraft rigid_of(const FlightState& vessel) {
  return {vessel.id, vessel.craft, vessel.state, vessel.attitude, vessel.attitude * vessel.spin};
}

std::optional<Error> hand_over(WorldState& world, const FlightState& origin,
                               std::vector<RigidCraft> pieces) {
  if (auto error = check_room(world, pieces.size())) return error;
  const bool flies = world.fleet.find(origin.id) != nullptr;
  const bool rests = !flies && origin.touch != Touch::nothing;
  std::vector<Destination> destinations;
  for (const RigidCraft& piece : flies ? std::span<RigidCraft>() : pieces) {
    const Resting resting{
        (*world.system)[origin.body].surface_point(piece.state.position, world.time),
        origin.touch == Touch::water};
    const auto destination = resolve(world, origin.body, rests ? resting : Placement(piece.state));
    if (!destination) return destination.error();
    destinations.push_back(*destination);
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    RigidCraft& piece = pieces[i];
    if (piece.id) world.names.rename(piece.id, piece.craft.name);
    const VesselId id = piece.id = piece.id ? piece.id : create_vessel(world, piece.craft.name);
    if (id != origin.id) world.pending_changes.push_back({id, ChangeKind::added});
    retie(world, piece);
    if (flies) {
      launch(world, state_of(std::move(piece), origin));
    } else {
      park(world, state_of(std::move(piece), origin), destinations[i]);
      if (rests) call_to_flight(world, id);
    }
  }
  return std::nullopt;
}

Result<VesselId> rearrange(WorldState& world, FlightState vessel, Vec3 old_centre,
                           std::span<const Cut> cuts, std::optional<EventKind> event) {
  const VesselId id = vessel.id;
  const Event happening{clock_of(world, id), event.value_or(EventKind{}), id, vessel.body};
  const Vec3 shift = mass_properties(vessel.craft).centre - old_centre;
  const bool is_reshaped = event || shell_count(vessel.craft) != shell_count(*craft_of(world, id));
  const std::size_t first_change = world.pending_changes.size();
  prepare_to_part(vessel, cuts, happening.time);
  if (cuts.empty() && shift == Vec3{}) {
    vessel.burned.clear();
    check_in(world, std::move(vessel));
  } else {
    // A shell that is shed takes its own momentum with it.
    shift_centre(vessel, shift);
    if (auto error = hand_over(world, vessel, regroup({rigid_of(vessel)}, {}, cuts))) return *error;
  }
  if (is_reshaped)
    world.pending_changes.insert(
        world.pending_changes.begin() + static_cast<std::ptrdiff_t>(first_change),
        {id, ChangeKind::reshaped});
  if (event) world.report(happening);
  return id;
}

void destroy_parts(WorldState& world, FlightState vessel, const Outcome& outcome) {
  Craft& craft = vessel.craft;
  std::vector<bool> is_lost(craft.parts.size());
  std::set<PartId> lost;
  for (const auto* list : {&outcome.broken, &outcome.burned}) {
    for (const PartIndex part : *list) {
      is_lost[part] = true;
      lost.insert(craft.parts[part].id);
    }
  }
  pass_control(craft, is_lost);
  std::vector<Cut> cuts;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const auto parent = craft.parts[i].parent;
    if (parent && (is_lost[i] || is_lost[*parent])) cuts.push_back({{0, i}});
  }
  const Time time = clock_of(world, vessel.id);
  prepare_to_part(vessel, cuts, time);
  std::vector<RigidCraft> pieces = regroup({rigid_of(vessel)}, {}, cuts);
  const auto gone = std::ranges::stable_partition(
      pieces, [&](const RigidCraft& piece) { return !lost.contains(piece.craft.parts[0].id); });
  std::vector<RigidCraft> wrecks(std::move_iterator(gone.begin()), std::move_iterator(gone.end()));
  pieces.erase(gone.begin(), gone.end());

  const bool by_heat = outcome.broken.empty();
  const EventKind end = by_heat ? EventKind::burned_up
                                : (outcome.has_collided ? EventKind::smashed : EventKind::impact);
  if (hand_over(world, vessel, std::move(pieces)))
    return wreck(world, std::move(vessel), time, end);
  if (!is_lost[craft.control]) {
    world.report(
        {time, by_heat ? EventKind::part_burned : EventKind::part_broken, vessel.id, vessel.body});
    world.pending_changes.push_back({vessel.id, ChangeKind::reshaped});
  }
  for (RigidCraft& piece : wrecks) {
    if (piece.id) wreck(world, state_of(std::move(piece), vessel), time, end);
  }
}

Result<VesselId> execute(WorldState& world, const FireStage& command) {
  auto vessel = check_out(world, command.vessel);
  if (!vessel) return vessel.error();
  Craft& craft = vessel->craft;
  if (craft.stages_left <= 0) return Error{"no stage is left"};
  --craft.stages_left;
  const Vec3 centre = mass_properties(craft).centre;
  std::vector<bool> fired(craft.parts.size());
  for (std::size_t i = 0; i < fired.size(); ++i) {
    if (craft.parts[i].stage != craft.stages_left) continue;
    activate(craft.parts[i]);
    fired[i] = is_staged_to_release(craft.parts[i]);
  }
  const std::vector<Cut> cuts = cuts_by(craft, fired);
  return rearrange(world, *std::move(vessel), centre, cuts, EventKind::staged);
}

Result<VesselId> execute(WorldState& world, const Decouple& command) {
  auto vessel = check_out(world, command.vessel);
  const auto part = vessel ? find_part(vessel->craft, command.part) : vessel.error();
  if (!part) return part.error();
  std::vector<bool> fired(vessel->craft.parts.size());
  fired[*part] = true;
  std::vector<Cut> cuts = cuts_on_release(vessel->craft, fired);
  if (cuts.empty()) return Error{nothing_to_release};
  if (!(command.impulse.value_or(0) >= 0 && command.impulse.value_or(0) <= 1e9))
    return Error{"an impulse must be from 0 to 1e9 N s"};
  for (Cut& cut : cuts) cut.impulse = command.impulse.value_or(cut.impulse);
  const Vec3 centre = mass_properties(vessel->craft).centre;
  return rearrange(world, *std::move(vessel), centre, cuts, EventKind::decoupled);
}

}  // namespace periapse
