#include "vessel/topology.hpp"

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "vessel/bearers.hpp"
#include "vessel/joints.hpp"
#include "vessel/linkage.hpp"

namespace periapse {
namespace {

/// Adds angular momentum, given in the outer frame.
void add_spin(RigidCraft& body, const MassProperties& mass, Vec3 momentum) {
  body.spin += body.attitude * mass.inertia.solve(body.attitude.inverse() * momentum);
}

/// Makes the guest's parts a subtree under `host_part`. Returns the index of the first of them.
PartIndex graft(Craft& host, PartIndex host_part, RigidCraft guest, PartIndex guest_part,
                const Pose& into_host) {
  // A vessel with others docked to it is known by its root.
  if (host.docked.empty()) reroot(host, host.control);
  const PartIndex anchor = guest.craft.docked.empty() ? guest.craft.control : root_of(guest.craft);
  reroot(guest.craft, guest_part);
  const auto offset = static_cast<PartIndex>(host.parts.size());
  const std::uint32_t groups =
      std::ranges::max(host.parts, {}, &Part::symmetry_group).symmetry_group;
  for (Part& part : guest.craft.parts) {
    part.pose = into_host * part.pose;
    part.pose.rotation = part.pose.rotation.normalized();
    if (!part.parent) {
      const auto face = [](const Part& end) {
        return end.type->has<DockingPort>() ? end.type->figures<DockingPort>().node : "";
      };
      part.node = face(part);
      part.parent_node = face(host.parts[host_part]);
    }
    part.parent = part.parent ? *part.parent + offset : host_part;
    if (part.linked_to) *part.linked_to += offset;
    for (FieldTrack& track : part.tracks) track.part += offset;
    if (part.symmetry_group != 0) part.symmetry_group += groups;
    host.parts.push_back(std::move(part));
  }
  if (!host.life_support) host.life_support = guest.craft.life_support;
  guest.craft.docked.insert(guest.craft.docked.begin(),
                            {guest.craft.name, anchor, guest.craft.stages_left, guest.id});
  for (DockedVessel& vessel : guest.craft.docked) {
    vessel.control += offset;
    host.docked.push_back(std::move(vessel));
  }
  return offset;
}

/// As `graft`, with the two momenta conserved.
PartIndex absorb(RigidCraft& host, RigidCraft guest, PartIndex host_part, PartIndex guest_part) {
  const MassProperties ours = mass_properties(host.craft);
  const MassProperties theirs = mass_properties(guest.craft);
  // Positions are taken from the host's centre of mass, so that a far origin costs no precision.
  const State apart = guest.state - host.state;
  const Pose into_host = Pose{ours.centre, host.attitude.inverse()} *
                         Pose{apart.position - guest.attitude * theirs.centre, guest.attitude};
  const double share = ours.mass + theirs.mass > 0 ? theirs.mass / (ours.mass + theirs.mass) : 0;
  const Vec3 momentum = own_momentum(host) + own_momentum(guest) +
                        cross(apart.position, apart.velocity) * (ours.mass * share);

  const PartIndex offset = graft(host.craft, host_part, std::move(guest), guest_part, into_host);
  // The parts stay put, even if a physicsless one has a new parent, and so the centre has moved.
  const Vec3 shift = host.attitude * (mass_properties(host.craft).centre - ours.centre);
  host.state = host.state + State{shift, apart.velocity * share};
  set_momentum(host, momentum);
  return offset;
}

/// Which piece each part falls in, and its index there. Piece 0 has the controlling part.
struct Partition {
  std::vector<std::size_t> piece;
  std::vector<PartIndex> index;
  std::size_t count = 1;

  Partition(const Craft& craft, const std::vector<bool>& is_cut)
      : piece(craft.parts.size()), index(craft.parts.size()) {
    for (const TreeVisit visit : walk(craft, craft.control)) {
      if (visit.part != visit.from)
        piece[visit.part] = is_cut[joint_of(craft, visit)] ? count++ : piece[visit.from];
    }
    std::vector<PartIndex> sizes(count);
    for (std::size_t i = 0; i < piece.size(); ++i) index[i] = sizes[piece[i]]++;
  }

  /// The new index of `other`, if it is in the same piece as `part`.
  [[nodiscard]] std::optional<PartIndex> follow(PartIndex part,
                                                std::optional<PartIndex> other) const {
    return other && piece[*other] == piece[part] ? std::optional(index[*other]) : std::nullopt;
  }
};

/// Each piece takes the first identity that lies in it, and keeps the others as docked vessels.
void name_pieces(const RigidCraft& whole, const Partition& partition,
                 std::vector<RigidCraft>& pieces) {
  const Craft& craft = whole.craft;
  std::vector<DockedVessel> identities = craft.docked;
  identities.insert(
      identities.begin(),
      {craft.name, craft.docked.empty() ? craft.control : root_of(craft), craft.stages_left, {}});
  for (DockedVessel identity : identities) {
    const std::size_t piece = partition.piece[identity.control];
    identity.control = partition.index[identity.control];
    pieces[piece].craft.docked.push_back(identity);
  }
  const std::string debris = craft.name.ends_with(" Debris")
                                 ? craft.name
                                 : std::string(truncate(craft.name, 240)) + " Debris";
  for (RigidCraft& piece : pieces) {
    Craft& own = piece.craft;
    DockedVessel identity{debris, default_control(own), craft.stages_left};
    if (&piece == pieces.data()) identity.name = craft.name;
    if (!own.docked.empty()) {
      identity = own.docked.front();
      own.docked.erase(own.docked.begin());
    }
    if (!own.docked.empty()) reroot(own, identity.control);
    piece.id = identity.id;
    own.name = identity.name;
    own.control = identity.control;
    own.stages_left = identity.stages_left;
  }
  pieces[0].id = whole.id;
  pieces[0].craft.control = partition.index[craft.control];
}

/// Where a joint is and which way it pushes the child, in the craft's frame.
Ray push_of(const Craft& craft, PartIndex child) {
  const Part& part = craft.parts[child];
  const Part& parent = craft.parts[part.parent.value_or(child)];
  if (const AttachNode* node = part.type->node(part.node, part.variant)) {
    return {part.pose * node->position, -(part.pose.rotation * node->direction)};
  }
  if (const AttachNode* node = parent.type->node(part.parent_node, parent.variant)) {
    return {parent.pose * node->position, parent.pose.rotation * node->direction};
  }
  return {part.pose.position, normalized(part.pose.position - parent.pose.position)};
}

/// Each piece goes on as it was moving within the whole, and turns with its own controlling part.
void inherit_motion(const RigidCraft& whole, const Partition& partition,
                    std::span<const MassProperties> masses, std::span<RigidCraft> pieces) {
  const MassProperties total = mass_properties(whole.craft);
  const std::vector<Twist> twists = part_twists(whole.craft);
  std::vector<Vec3> momenta(pieces.size());  // that the servos give each, within the whole
  const Bearers bearers(whole.craft);
  Vec3 drift;
  for (PartIndex i = 0; i < twists.size(); ++i) {
    const MassProperties own = bearers.mass_of(i);
    RigidCraft& piece = pieces[partition.piece[i]];
    momenta[partition.piece[i]] += twists[i].at(own.centre) * own.mass;
    drift += twists[i].at(own.centre) * (own.mass / total.mass);
    if (partition.index[i] == piece.craft.control) piece.spin += whole.attitude * twists[i].angular;
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Vec3 arm = whole.attitude * (masses[i].centre - total.centre);
    const Vec3 inner = masses[i].mass > 0 ? momenta[i] / masses[i].mass - drift : Vec3{};
    pieces[i].state = pieces[i].state + State{arm, cross(whole.spin, arm) + whole.attitude * inner};
  }
}

std::vector<RigidCraft> split(const RigidCraft& whole, std::span<const Cut> cuts) {
  const Craft& craft = whole.craft;
  std::vector<bool> is_cut(craft.parts.size());
  for (const Cut& cut : cuts) is_cut[cut.child.part] = true;
  const Partition partition(craft, is_cut);
  std::vector<RigidCraft> pieces(partition.count,
                                 {{}, {}, whole.state, whole.attitude, whole.spin});
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    Part& part = pieces[partition.piece[i]].craft.parts.emplace_back(craft.parts[i]);
    part.parent = partition.follow(i, part.parent);
    part.linked_to = partition.follow(i, part.linked_to);
    if (!part.parent) part.node = part.parent_node = "";
    std::erase_if(part.tracks,
                  [&](const FieldTrack& track) { return !partition.follow(i, track.part); });
    for (FieldTrack& track : part.tracks) track.part = partition.index[track.part];
  }
  name_pieces(whole, partition, pieces);
  for (RigidCraft& piece : pieces) {
    piece.craft.physics = craft.physics;
    piece.craft.groups = craft.groups;
    piece.craft.life_support = craft.life_support;
    piece.craft.deprivation = craft.deprivation;
    piece.craft.exhausted = craft.exhausted;
  }

  std::vector<MassProperties> masses;
  masses.reserve(pieces.size());
  for (const RigidCraft& piece : pieces) masses.push_back(mass_properties(piece.craft));
  inherit_motion(whole, partition, masses, pieces);
  for (const auto& [child, impulse] : cuts) {
    const std::array ends = {partition.piece[child.part],
                             partition.piece[craft.parts[child.part].parent.value_or(child.part)]};
    if (masses[ends[0]].mass == 0 || masses[ends[1]].mass == 0) continue;
    const Ray push = push_of(craft, child.part);
    for (double sign = 1; const std::size_t end : ends) {
      const Vec3 kick = push.direction * (std::exchange(sign, -1) * impulse);
      pieces[end].state.velocity += whole.attitude * kick / masses[end].mass;
      add_spin(pieces[end], masses[end],
               whole.attitude * cross(push.origin - masses[end].centre, kick));
    }
  }
  return pieces;
}

}  // namespace

Vec3 own_momentum(const RigidCraft& body) {
  return body.attitude *
         (mass_properties(body.craft).inertia * (body.attitude.inverse() * body.spin) +
          internal_momentum(body.craft));
}

void set_momentum(RigidCraft& body, Vec3 momentum) {
  body.spin = {};
  add_spin(body, mass_properties(body.craft),
           momentum - body.attitude * internal_momentum(body.craft));
}

std::vector<RigidCraft> regroup(std::vector<RigidCraft> crafts, std::span<const Weld> welds,
                                std::span<const Cut> cuts) {
  // Where each craft's first part has got to.
  std::vector<PartAddress> homes(crafts.size());
  for (std::size_t i = 0; i < homes.size(); ++i) homes[i].craft = i;
  const auto now_at = [&](PartAddress part) {
    return PartAddress{homes[part.craft].craft, homes[part.craft].part + part.part};
  };
  // Rerooting a guest hands its joints to other parts, so cuts are kept as their two ends.
  std::vector<PartAddress> far_ends;
  far_ends.reserve(cuts.size());
  for (const auto& [child, impulse] : cuts) {
    far_ends.push_back(
        {child.craft, crafts[child.craft].craft.parts[child.part].parent.value_or(child.part)});
  }
  for (const Weld& weld : welds) {
    const PartAddress host = now_at(weld.host);
    const PartAddress guest = now_at(weld.guest);
    if (host.craft == guest.craft) continue;
    const PartIndex offset =
        absorb(crafts[host.craft], std::move(crafts[guest.craft]), host.part, guest.part);
    for (PartAddress& home : homes) {
      if (home.craft == guest.craft) home = {host.craft, home.part + offset};
    }
  }
  std::vector<RigidCraft> result;
  for (std::size_t i = 0; i < crafts.size(); ++i) {
    if (homes[i].craft != i) continue;
    std::vector<Cut> own;
    for (std::size_t j = 0; j < cuts.size(); ++j) {
      const PartAddress near = now_at(cuts[j].child);
      const PartAddress far = now_at(far_ends[j]);
      if (near.craft != i || near.part == far.part) continue;
      own.push_back(
          {crafts[i].craft.parts[near.part].parent == far.part ? near : far, cuts[j].impulse});
    }
    for (RigidCraft& piece : split(crafts[i], own)) result.push_back(std::move(piece));
  }
  return result;
}

std::vector<Cut> cuts_by(const Craft& craft, const std::vector<bool>& fired) {
  std::vector<Cut> cuts;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    if (!part.parent) continue;
    std::optional<double> impulse;
    for (const auto& [end, node] :
         {std::pair{i, &part.node}, std::pair{*part.parent, &part.parent_node}}) {
      if (!fired[end] || !releases(craft.parts[end], *node)) continue;
      const PartType& type = *craft.parts[end].type;
      impulse = impulse.value_or(0) +
                (type.has<Decoupler>()
                     ? type.figures<Decoupler>().impulse * craft.parts[end].state<Decoupler>().force
                     : (type.has<Clamp>() ? 0 : undocking_impulse));
    }
    if (impulse) cuts.push_back({{0, i}, *impulse});
  }
  return cuts;
}

}  // namespace periapse
