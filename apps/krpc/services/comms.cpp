// Antenna, Comms, CommLink and CommNode; and what controls a vessel.
#include <algorithm>

#include "game/comm_net.hpp"
#include "services/folding.hpp"

namespace periapse::krpc {

/// It is found by its argument's namespace.
const Declaration& declaration_of(ControlSource /*any*/) {
  static constexpr auto sources = in_space_center("ControlSource", "Kerbal Probe None");
  return sources;
}

namespace {

constexpr auto antenna_class = in_space_center("Antenna", "There is never any science to send.");
constexpr auto antenna_states = in_space_center("AntennaState", deploying);
constexpr auto comms_class =
    in_space_center("Comms",
                    "The game's CommNet at its normal settings, with the best stations all round "
                    "the home world. No control waits for it.");
constexpr auto link_class = in_space_center("CommLink", "One hop of a vessel's present path.");
constexpr auto node_class = in_space_center("CommNode", "A vessel, or home.");
constexpr auto node_record =
    in_space_center("CommNode", "Name IsHome IsControlPoint IsVessel Vessel");

constexpr auto link_types = in_space_center("CommLinkType", "Home Control Relay");
enum class LinkType : std::uint8_t { home = 0, relay = 2 };
const Declaration& declaration_of(LinkType /*any*/) { return link_types; }

constexpr auto control_states = in_space_center("ControlState", "Full Partial None");
enum class ControlState : std::uint8_t { full, partial, none };
const Declaration& declaration_of(ControlState /*any*/) { return control_states; }

bool can_send_science(const Part& part) {
  return has_working_antenna(part) && !part.type->figures<Antenna>().is_internal;
}

void serve_antennas(Table& table) {
  using It = const Remote<antenna_class, PartView>&;
  static constexpr auto own = [](It it) { return it.type.figures<Antenna>(); };
  Members antenna = serve_folding<antenna_class, antenna_states, has<Antenna>>(table, "Antennas");
  antenna.get("Power", [](It it) { return own(it).power; });
  antenna.get("Combinable", [](It it) { return own(it).combining_power > 0; });
  antenna.get("CombinableExponent", [](It it) { return own(it).combining_power; });
  antenna.get<Float>("PacketInterval", [](It it) { return own(it).packet_interval; });
  antenna.get<Float>("PacketSize", [](It it) { return own(it).packet_size; });
  antenna.get("PacketResourceCost", [](It it) {
    constexpr double places = 1e6;  // the rate is kept to fewer digits than a double has
    return std::round(own(it).charge_rate * own(it).packet_interval * places) / places;
  });
  antenna.get("CanTransmit",
              [](It it) { return !own(it).is_internal && !it.part.state<Appendage>().is_broken; });
  antenna.remembered<bool>("AllowPartial", 0.0);
  for (const char* name : {"Transmit", "Cancel"}) antenna.method(name, {}, [](It /*it*/) {});
}

std::vector<CommLink> path_of(const VesselView& vessel) {
  return control_source(vessel.parts()) == ControlSource::none
             ? std::vector<CommLink>()
             : control_path(vessel.game, vessel.id);
}

/// Without a pilot, it takes a link to home to do more than switch the throttle.
ControlState control_state(const RemoteControl& it) {
  if (control_source(it.parts()) == ControlSource::none) return ControlState::none;
  const bool has_pilot = std::ranges::any_of(it.parts().parts, [](const Part& part) {
    return std::ranges::count(part.crew, CrewRole::pilot, &CrewMember::role) > 0;
  });
  return has_pilot || !path_of(it).empty() ? ControlState::full : ControlState::partial;
}

struct LinkKey {
  VesselId vessel;
  std::uint32_t hop = 0;
};

struct LinkView : CommLink {
  using Key = LinkKey;
  LinkView(Call& call, LinkKey key) {
    const std::vector<CommLink> path = path_of({call, key.vessel});
    if (key.hop >= path.size()) refuse_destroyed("the link has been lost");
    static_cast<CommLink&>(*this) = path[key.hop];
  }
};

using RemoteLink = Remote<link_class, LinkView>;
using CommNodeRef = Ref<node_class, VesselId>;

std::string node_name(Game& game, CommNodeRef node) {
  return node.key ? std::string(game.readings.vessel(node.key).name)
                  : game.system()[game.system().home()].name + ": KSC";
}

template <VesselId CommLink::* End>
void serve_end(Members& link, std::string_view name) {
  link.get(name, [](const RemoteLink& it) { return CommNodeRef{it.*End}; })
      .only(Dialect::protocol_0);
  link.get(name,
           [](Game& game, const RemoteLink& it) {
             const VesselId id = it.*End;
             return Record<node_record, std::string, bool, bool, bool, Nullable<VesselRef>>{
                 {node_name(game, {id}),
                  !id,
                  !id,
                  static_cast<bool>(id),
                  {id ? std::optional(VesselRef{id}) : std::nullopt}}};
           })
      .only(Dialect::protocol_1);
}

void serve_links(Table& table) {
  Members link(table, link_class);
  link.get("Type", [](const RemoteLink& it) { return it.to ? LinkType::relay : LinkType::home; });
  link.get("SignalStrength", [](const RemoteLink& it) { return it.strength; });
  serve_end<&CommLink::from>(link, "Start");
  serve_end<&CommLink::to>(link, "End");
  Members node(table, node_class);
  node.get("Name", &node_name).only(Dialect::protocol_0);
  for (const char* name : {"IsHome", "IsControlPoint"})
    node.get(name, [](CommNodeRef it) { return !it.key; }).only(Dialect::protocol_0);
  node.get("IsVessel", [](CommNodeRef it) { return static_cast<bool>(it.key); })
      .only(Dialect::protocol_0);
  node.get("Vessel",
           [](CommNodeRef it) {
             if (!it.key) refuse_operation("the node is no vessel");
             return VesselRef{it.key};
           })
      .only(Dialect::protocol_0);
}

}  // namespace

void serve_comms(Table& table) {
  using RemoteComms = Remote<comms_class, VesselView>;
  using It = const RemoteComms&;
  serve_antennas(table);
  serve_links(table);
  Members control(table, classes::control);
  control.get("State", &control_state);
  control.get("Source", [](const RemoteControl& it) { return control_source(it.parts()); });
  Members(table, classes::vessel).get("Comms", [](const RemoteVessel& it) {
    return RemoteComms::Ref{it.id};
  });
  Members comms(table, comms_class);
  comms.get("CanCommunicate", [](It it) { return !path_of(it).empty(); });
  comms.get("CanTransmitScience", [](It it) {
    return !path_of(it).empty() && std::ranges::any_of(it.parts().parts, can_send_science);
  });
  comms.get("Power", [](It it) { return combined_power(it.parts()); });
  comms.get("SignalDelay", [](It /*it*/) { return 0.0; });
  comms.get("SignalStrength", [](It it) {
    const std::vector<CommLink> path = path_of(it);
    double signal = path.empty() ? 0 : 1;
    for (const CommLink& link : path) signal *= link.strength;
    return signal;
  });
  comms.get("ControlPath", [](It it) {
    std::vector<RemoteLink::Ref> links(path_of(it).size());
    for (std::uint32_t i = 0; i < links.size(); ++i) links[i] = {{it.id, i}};
    return links;
  });
}

}  // namespace periapse::krpc
