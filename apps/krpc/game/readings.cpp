#include "game/readings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "periapse/text.hpp"
#include "wire/types.hpp"

namespace periapse::krpc {
namespace {

template <class Value>
const Value& once(std::optional<Value>& slot, const auto& read) {
  return slot ? *slot : slot.emplace(read());
}

bool has_live_parts(const VesselStatus& vessel) {
  return vessel.craft != nullptr && vessel.situation != Situation::destroyed;
}

}  // namespace

void Readings::invalidate(bool parts_too) {
  entries_.clear();
  if (parts_too) lasting_.clear();
}

Readings::Entry& Readings::entry(VesselId id) {
  const auto found = entries_.find(id);
  return found != entries_.end() ? found->second
                                 : entries_.emplace(id, Entry{world_.vessel(id)}).first->second;
}

const VesselStatus* Readings::find_vessel(VesselId id) {
  if (!world_.contains(id)) return nullptr;
  const VesselStatus& status = entry(id).status;
  if (!status.is_gone()) return &status;
  const VesselId carrier = world_.carrier(id);
  return carrier == id ? nullptr : find_vessel(carrier);
}

const VesselStatus& Readings::vessel(VesselId id) {
  if (const VesselStatus* status = find_vessel(id)) return *status;
  if (!world_.contains(id)) refuse_destroyed("there is no such vessel");
  refuse_destroyed(fmt::format("the vessel {} was destroyed", printable(world_.vessel(id).name)));
}

void Readings::index_parts() {
  places_.clear();
  for (std::size_t i = 0; i < world_.vessel_count(); ++i) {
    const VesselStatus status = world_.vessel(VesselId::at(i));
    if (!has_live_parts(status)) continue;
    for (PartIndex index = 0; const Part& part : status.craft->parts)
      places_[part.id.value] = {status.id, index++};
  }
}

std::optional<PartPlace> Readings::find_part(PartId id) {
  const auto holds = [&](PartPlace place) {
    if (!world_.contains(place.vessel)) return false;
    const VesselStatus& status = entry(place.vessel).status;
    return has_live_parts(status) && place.index < status.craft->parts.size() &&
           status.craft->parts[place.index].id == id;
  };
  if (!holds(places_[id.value])) index_parts();
  return holds(places_[id.value]) ? std::optional(places_[id.value]) : std::nullopt;
}

PartPlace Readings::locate(PartId id) {
  if (const auto place = find_part(id)) return *place;
  refuse_destroyed("the part was destroyed");
}

const std::shared_ptr<const Craft>& Readings::idle_craft(VesselId id) {
  Entry& own = entry(id);
  if (!own.idle_craft && !world_.is_stepping(own.status.id))
    own.idle_craft = world_.present_craft(own.status.id);
  return own.idle_craft;
}

const Instruments& Readings::instruments(VesselId id) {
  return once(entry(id).instruments, [&] { return world_.instruments(id); });
}

const ActuatorReadings& Readings::actuators(VesselId id) {
  Entry& own = entry(id);
  Lasting& lasting = lasting_[id];
  const std::tuple present{own.status.craft, mass(id).mass, world_.controls(id)};
  if (lasting.idle == present) return lasting.actuators;
  if (instruments(id).is_stepping)
    return once(own.actuators, [&] { return read_actuators(world_, id); });
  lasting.idle = present;
  return lasting.actuators = read_actuators(world_, id);
}

const MassProperties& Readings::mass(VesselId id) {
  Entry& own = entry(id);
  return once(own.mass, [&] { return mass_properties(*own.status.craft); });
}

const std::vector<int>& Readings::drop_stages(VesselId id) {
  Entry& own = entry(id);
  return once(own.drop_stages, [&] { return periapse::drop_stages(*own.status.craft); });
}

const std::vector<StageReport>& Readings::stages(VesselId id) {
  Entry& own = entry(id);
  return once(own.stages, [&] { return analyse_stages(*own.status.craft); });
}

const std::vector<HeatReading>& Readings::heat(VesselId id) {
  return once(entry(id).heat, [&] { return read_heat(world_, id); });
}

const std::vector<BuoyancyReading>& Readings::buoyancy(VesselId id) {
  return once(entry(id).buoyancy, [&] { return read_buoyancy(world_, id); });
}

const WindTunnel& Readings::wind_tunnel(VesselId id) {
  const Craft& craft = *entry(id).status.craft;
  double stance = 0;  // a sum that changes when any part moves
  for (const Part& part : craft.parts) {
    const Servo::State servo = part.state<Servo>();
    stance += part.deployment() + part.state<Wing>().deploy_angle + servo.position + servo.velocity;
  }
  Lasting& lasting = lasting_[id];
  if (std::exchange(lasting.stance, stance) != stance) lasting.tunnel.reset();
  return once(lasting.tunnel, [&] { return WindTunnel(craft); });
}

}  // namespace periapse::krpc
