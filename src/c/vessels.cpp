// What can be read of vessels and their parts.
#include <algorithm>

#include "c/conversions.hpp"
#include "c/output.hpp"
#include "c/registry.hpp"
#include "core/text.hpp"

using namespace periapse;
using namespace periapse::c;

static_assert(is_twin(PERIAPSE_SITUATION_DOCKED, Situation::docked));
static_assert(sizeof(PeriapseVesselStatus::name) == World::name_limit + 1);

namespace {

PeriapseVesselStatus status_to_c(const HostedWorld& host, const VesselStatus& vessel) {
  const Craft* const craft = vessel.craft;
  const bool has_parts = craft != nullptr && !craft->parts.empty();
  PeriapseVesselStatus status{
      .body = host.wrap(vessel.body),
      .situation = static_cast<PeriapseSituation>(vessel.situation),
      .state = to_c(vessel.state),
      .surface = {vessel.surface.latitude, vessel.surface.longitude, vessel.surface.altitude},
      .conic = vessel.conic ? to_c(*vessel.conic, host.world().time()) : PeriapseConic{},
      .attitude = to_c(vessel.attitude),
      .spin = to_c(vessel.spin),
      .part_count = craft != nullptr ? static_cast<std::uint32_t>(craft->parts.size()) : 0,
      .controlling_part = host.wrap(has_parts ? craft->parts[craft->control].id : PartId{}),
      .stages_left = craft != nullptr ? craft->stages_left : 0,
      .name = {}};
  vessel.name.copy(status.name, World::name_limit);
  return status;
}

PeriapseInstruments instruments_to_c(const Instruments& reading) {
  return {.mass = reading.mass,
          .pressure = reading.air.pressure,
          .temperature = reading.air.temperature,
          .density = reading.air.density,
          .speed_of_sound = reading.air.speed_of_sound,
          .mach = reading.mach,
          .dynamic_pressure = reading.dynamic_pressure,
          .surface_velocity = to_c(reading.surface_velocity),
          .felt_acceleration = to_c(reading.felt_acceleration),
          .height = reading.height,
          .nose = to_c(reading.nose),
          .roof = to_c(reading.roof),
          .thrust = reading.thrust,
          .available_thrust = to_c(reading.available_thrust),
          .available_flow = reading.available_flow,
          .agility = to_c(reading.agility),
          .delta_v_spent = reading.delta_v_spent,
          .heat = reading.heat,
          .charge = reading.charge,
          .is_stepping = reading.is_stepping};
}

PeriapseAuthority authority_to_c(const Authority& authority) {
  return {authority.limit, authority.is_on, authority.pitches, authority.yaws, authority.rolls};
}

PeriapsePart part_to_c(const HostedWorld& host, const Part& part, std::span<const Part> all) {
  return {.id = host.wrap(part.id),
          .parent = host.wrap(part.parent ? all[*part.parent].id : PartId{}),
          .name = part.type->name.c_str(),
          .title = part.type->title.c_str(),
          .tag = part.tag.c_str(),
          .pose = to_c(part.pose),
          .dry_mass = part.dry_mass,
          .mass = part.mass(),
          .temperature = part.temperature,
          .deployment = part.deployment(),
          .spool = part.engine_state().spool,
          .thrust_limit = part.engine_state().thrust_limit,
          .steering = authority_to_c(part.steering()),
          .thrusters = authority_to_c(part.state<Rcs>()),
          .engine_mode = static_cast<std::uint32_t>(part.engine_mode()),
          .stage = part.stage,
          .ignited = part.engine_state().ignited};
}

/// The names are string literals, and so end in a zero.
std::vector<PeriapseField> fields_of(const Part& part) {
  std::vector<PeriapseField> fields;
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    const ModuleKind& kind = *part.type->modules[i].kind;
    const auto instance = static_cast<std::int32_t>(i - part.type->places_of(kind.name).front());
    for (const ModuleField& field : kind.fields) {
      if (field.access != ModuleField::Access::hidden)
        fields.push_back({kind.name.data(), field.name.data(), field.get(part, i), instance,
                          field.is_flag, field.access == ModuleField::Access::setting});
    }
  }
  return fields;
}

PeriapseResource total_of(std::span<const Part> parts, std::string_view resource) {
  PeriapseResource total{};
  for (const Part& part : parts) {
    for (const Tank& tank : part.tanks) {
      if (!equal_ignoring_case(tank.resource, resource)) continue;
      total.amount += tank.amount;
      total.capacity += tank.capacity;
    }
  }
  return total;
}

/// As `HostedWorld::parts_of`, with what has become of them on rails or at rest.
struct PresentParts {
  std::shared_ptr<const Craft> craft;
  std::span<const Part> parts;

  PresentParts(const HostedWorld& host, VesselId id, PeriapsePartId part)
      : parts(host.parts_of(id, part)) {
    if (host.world().is_stepping(id) || parts.empty()) return;
    craft = host.world().present_craft(id);
    const auto first = std::ranges::find(craft->parts, parts[0].id, &Part::id);
    parts = std::span(first, parts.size());
  }
};

}  // namespace

PeriapseResult periapse_world_find_vessel(PeriapseWorldId world, const char* name,
                                          PeriapseVesselId* vessel) {
  return with_world(world, [&](const HostedWorld& host) {
    const auto found = host.world().find(required_text(name, "name"));
    required(vessel, "vessel") = host.wrap(value_or_fail(found, PERIAPSE_NOT_FOUND));
  });
}

PeriapseResult periapse_world_states(PeriapseWorldId world, PeriapseState* states, size_t capacity,
                                     size_t* count) {
  // Both are six doubles, so the kernel writes to the caller's memory with no copy.
  static_assert(sizeof(State) == sizeof(PeriapseState) && alignof(State) == alignof(PeriapseState));
  return with_world(world, [&](const HostedWorld& host) {
    const auto room = Output(states, capacity, count).claim(host.world().vessel_count());
    host.world().states({reinterpret_cast<State*>(room.data()), room.size()});
  });
}

PeriapseResult periapse_vessel_status(PeriapseVesselId vessel, PeriapseVesselStatus* status) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    required(status, "status") = status_to_c(host, host.world().vessel(id));
  });
}

PeriapseResult periapse_vessel_instruments(PeriapseVesselId vessel,
                                           PeriapseInstruments* instruments) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    required(instruments, "instruments") = instruments_to_c(host.world().instruments(id));
  });
}

PeriapseResult periapse_vessel_parts(PeriapseVesselId vessel, PeriapsePart* parts, size_t capacity,
                                     size_t* count) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const std::span<const Part> all = host.parts_of(id);
    const Output output(parts, capacity, count);
    output.write(all, [&](const Part& part) { return part_to_c(host, part, all); });
  });
}

PeriapseResult periapse_vessel_resource(PeriapseVesselId vessel, PeriapsePartId part,
                                        const char* name, PeriapseResource* resource) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const std::string resource_name = required_text(name, "name");
    required(resource, "resource") = total_of(PresentParts(host, id, part).parts, resource_name);
  });
}

PeriapseResult periapse_vessel_fields(PeriapseVesselId vessel, PeriapsePartId part,
                                      PeriapseField* fields, size_t capacity, size_t* count) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const Output output(fields, capacity, count);
    static_cast<void>(host.unwrap(part));  // which refuses a null id
    output.write(fields_of(PresentParts(host, id, part).parts[0]), std::identity());
  });
}

const char* periapse_situation_name(PeriapseSituation situation) {
  return name_of<Situation>(situation, PERIAPSE_SITUATION_DOCKED);
}
