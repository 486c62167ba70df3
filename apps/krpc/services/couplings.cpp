// Decoupler, LaunchClamp and DockingPort.
#include "services/fittings.hpp"

namespace periapse::krpc {
namespace {

constexpr auto decoupler_class = in_space_center("Decoupler", "A decoupler or a separator.");
constexpr auto clamp_class = in_space_center("LaunchClamp", "It holds its vessel to the ground.");

constexpr double rearming_distance = 1;  // m, as the engine has it

constexpr auto port_states =
    in_space_center("DockingPortState", "Ready Docked Docking Undocking Shielded Moving");
enum class PortState : std::uint8_t { ready, docked, docking, undocking, shielded, moving };
const Declaration& declaration_of(PortState /*any*/) { return port_states; }

std::optional<PartRef> part_at(const PartView& it, std::string_view node) {
  const auto index = neighbour_at(it.vessel.parts(), it.index, node);
  return index ? std::optional(PartRef{it.vessel.parts().parts[*index].id}) : std::nullopt;
}

std::optional<PartRef> docked_part(const PartView& it) {
  return part_at(it, it.type.figures<DockingPort>().node);
}

/// Whether a free port of its size faces it, within the reach of their magnets.
bool is_acquiring(const PartView& it) {
  constexpr double vessel_reach = 500;  // m between centres, beyond which no ports meet
  const ReferenceFrame face = it.frame(FrameKey::Kind::docking_port);
  const World& world = it.game.world();
  for (const Neighbour& near : world.neighbours(world.observer_at(it.vessel.id), vessel_reach)) {
    const VesselStatus other = world.vessel(near.vessel);
    if (other.id == it.vessel.id || other.craft == nullptr || other.is_gone()) continue;
    for (const Part& part : other.craft->parts) {
      if (!part.type->has<DockingPort>() || part.state<DockingPort>().is_parting ||
          part.type->figures<DockingPort>().size != it.type.figures<DockingPort>().size)
        continue;
      const ReferenceFrame theirs(it.game, {FrameKey::Kind::docking_port, part.id.value}, {});
      if (length(face.position_of(theirs.origin)) < DockingPort::magnet_range &&
          face.direction_of(theirs.axes * Vec3{0, 0, 1}).z < 0)
        return true;
    }
  }
  return false;
}

void serve_decouplers(Table& table) {
  using It = const Remote<decoupler_class, PartView>&;
  static constexpr auto own = [](It it) { return it.type.figures<Decoupler>(); };
  Members decoupler =
      serve_fitting<decoupler_class, has<Decoupler>>(table, "Decoupler", "Decouplers");
  decoupler.get("AttachedPart", [](It it) { return part_at(it, own(it).node); });
  decoupler.get("Decoupled", [](It it) { return !part_at(it, own(it).node); });
  decoupler.get("Staged", [](It it) { return it.part.stage >= 0; });
  decoupler.get("IsOmniDecoupler", [](It it) { return own(it).separator; });
  decoupler.get<Float>("Impulse", [](It it) { return own(it).impulse; });
  decoupler.method("Decouple", {}, [](Call& call, It it) { return let_go(call, it); });
}

void serve_ports(Table& table) {
  using It = const RemotePort&;
  Members port =
      serve_fitting<classes::docking_port, has<DockingPort>>(table, "DockingPort", "DockingPorts");
  port.get("State", [](It it) {
    if (docked_part(it)) return PortState::docked;
    if (it.part.is_moving()) return PortState::moving;
    if (!is_out(it.part)) return PortState::shielded;
    if (it.part.state<DockingPort>().is_parting) return PortState::undocking;
    return is_acquiring(it) ? PortState::docking : PortState::ready;
  });
  port.get("DockedPart", [](It it) { return docked_part(it); });
  port.method("Undock", {}, [](Call& call, It it) {
    if (!docked_part(it)) refuse_operation("The docking port is not docked");
    return let_go(call, it);
  });
  port.get("CanRotate", [](RemotePort::Ref /*port*/) { return false; });
  port.get<Float>("ReengageDistance", [](RemotePort::Ref /*port*/) { return rearming_distance; });
  port.get("HasShield", [](It it) { return it.type.is_deployable(); });
  port.get("Shielded", [](It it) { return !is_out(it.part); });
  port.set("Shielded", [](It it, bool is_shielded) { deploy(it, !is_shielded); });
  serve_frame<RemotePort, FrameKey::Kind::docking_port>(port, "ReferenceFrame");
  serve_pose<RemotePort, FrameKey::Kind::docking_port>(port);
}

}  // namespace

VesselRef let_go(Call& call, const PartView& it) {
  wait_a_tick(call);
  const PartId own = it.part.id;
  const std::vector<VesselRef> made =
      vessels_made_by(it.game, it.vessel.id, Decouple{it.vessel.id, own});
  // A separator falls away by itself, and what it held is the vessel that is meant.
  const bool is_first_alone = made.size() > 1 && it.game.readings.locate(own).vessel == made[0].key;
  return made.at(is_first_alone ? 1 : 0);
}

void serve_couplings(Table& table) {
  serve_decouplers(table);
  serve_fitting<clamp_class, has<Clamp>>(table, "LaunchClamp", "LaunchClamps")
      .method("Release", {},
              [](Call& call, const Remote<clamp_class, PartView>& it) { let_go(call, it); });
  serve_ports(table);
}

}  // namespace periapse::krpc
