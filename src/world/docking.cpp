#include "world/docking.hpp"

#include "vessel/part_queries.hpp"
#include "world/checks.hpp"
#include "world/custody.hpp"
#include "world/restructuring.hpp"

namespace periapse {
namespace {

constexpr double docking_reach = 1;  // m between the faces of two ports

/// About their common centre.
Vec3 angular_momentum_of(std::span<const RigidCraft> pair) {
  const double first = mass_properties(pair[0].craft).mass;
  const double second = mass_properties(pair[1].craft).mass;
  const State apart = pair[1].state - pair[0].state;
  return own_momentum(pair[0]) + own_momentum(pair[1]) +
         cross(apart.position, apart.velocity) *
             (first + second > 0 ? first * second / (first + second) : 0);
}

/// From the centre of mass, in the outer frame's axes.
Vec3 face_of(const RigidCraft& body, PartIndex index) {
  const Part& part = body.craft.parts[index];
  const Vec3 face = part.pose * port_of(part).position;
  return body.attitude * (face - mass_properties(body.craft).centre);
}

/// From the face of the host's port to that of the guest's.
Vec3 face_to_face(const RigidCraft& host, PartIndex ours, const RigidCraft& guest,
                  PartIndex theirs) {
  return (guest.state.position - host.state.position) + face_of(guest, theirs) -
         face_of(host, ours);
}

/// Turns the guest and slides both, so that the faces meet and their common centre stays put.
void align(RigidCraft& host, PartIndex ours, RigidCraft& guest, PartIndex theirs) {
  const auto axis_of = [](const RigidCraft& body, PartIndex index) {
    const Part& part = body.craft.parts[index];
    return body.attitude * part.pose.rotation * port_of(part).direction;
  };
  guest.attitude =
      (Rotation::between(axis_of(guest, theirs), -axis_of(host, ours)) * guest.attitude)
          .normalized();
  const Vec3 gap = face_to_face(host, ours, guest, theirs);
  const double guest_mass = mass_properties(guest.craft).mass;
  const double share =
      guest_mass > 0 ? guest_mass / (guest_mass + mass_properties(host.craft).mass) : 0;
  host.state.position += gap * share;
  guest.state.position -= gap * (1 - share);
}

std::optional<Error> check_mating(const RigidCraft& host, PartIndex ours, const RigidCraft& guest,
                                  PartIndex theirs) {
  const auto& port = host.craft.parts[ours].type->figures<DockingPort>();
  const PartType& other = *guest.craft.parts[theirs].type;
  if (!host.craft.parts[ours].type->has<DockingPort>()) return Error{"the part is no docking port"};
  const bool is_claw = port.size.empty();
  if (!is_claw && (!other.has<DockingPort>() || other.figures<DockingPort>().size != port.size))
    return Error{"the ports do not match"};
  const Vec3 gap = face_to_face(host, ours, guest, theirs);
  if (length(gap) > docking_reach + (is_claw ? length(bounds_of(other.shapes).size()) : 0)) {
    return Error{"the ports are " + format_length(length(gap)) + " apart"};
  }
  if (host.craft.parts.size() + guest.craft.parts.size() > Craft::part_limit)
    return Error{"there would be too many parts"};
  return std::nullopt;
}

}  // namespace

Result<VesselId> execute(WorldState& world, const Dock& command) {
  return dock(world, command, false);
}

Result<VesselId> dock(WorldState& world, const Dock& command, bool aligns) {
  const auto host = check_out(world, command.vessel);
  const auto guest = check_out(world, command.other);
  const auto ours = host ? find_part(host->craft, command.port) : host.error();
  const auto theirs = guest ? find_part(guest->craft, command.other_port) : guest.error();
  if (!ours || !theirs) return ours ? theirs.error() : ours.error();
  if (command.vessel == command.other || host->body != guest->body)
    return Error{"docking takes two vessels at the same body"};
  // One of them may be flying, and so a little ahead.
  const Time time = clock_of(world, command.vessel);
  std::vector<RigidCraft> pair = {rigid_of(*host), rigid_of(*guest)};
  const double lag = time - clock_of(world, command.other);
  const auto path = Conic::from_state((*world.system)[guest->body].mu, guest->state);
  if (lag != 0 && path) pair[1].state = path->state_at(Time(lag));
  if (auto error = check_mating(pair[0], *ours, pair[1], *theirs)) return *error;
  const Vec3 momentum = angular_momentum_of(pair);
  if (aligns) align(pair[0], *ours, pair[1], *theirs);
  const Weld weld{{0, *ours}, {1, *theirs}};
  std::vector<RigidCraft> joined = regroup(std::move(pair), {&weld, 1}, {});
  RigidCraft& whole = joined[0];
  if (aligns) set_momentum(whole, momentum);
  break_convoy(world, command.other);
  if (auto error = hand_over(world, *host, std::move(joined))) return *error;
  world.pending_changes.push_back({command.vessel, ChangeKind::reshaped});
  absorb(world, *guest, time);
  world.report({time, EventKind::docked, command.vessel, host->body, command.other, command.port});
  return command.vessel;
}

}  // namespace periapse
