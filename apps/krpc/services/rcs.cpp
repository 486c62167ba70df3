// RCS.
#include "services/rcs.hpp"

#include <algorithm>

#include "services/engines.hpp"

namespace periapse::krpc {
namespace {

constexpr auto rcs_class =
    in_space_center("RCS", "A block of thrusters. Thrusts are those of one nozzle.");

Rcs rcs_of(const Part& part) { return part.type->figures<Rcs>(); }

double isp_of(const VesselView& vessel, const Part& part) {
  return rcs_of(part).isp(vessel.air().pressure / standard_pressure);
}

double full_rcs_thrust(const VesselView& vessel, const Part& part) {
  return rcs_of(part).thrust * isp_of(vessel, part) / rcs_of(part).isp(0);
}

bool has_rcs_fuel(const VesselView& vessel, PartIndex index) {
  return std::ranges::count(vessel.actuators().fuelled_thrusters, index) > 0;
}

/// Each side of the box grows by the part of `push` that points its way.
void widen(Bounds& reach, Vec3 push) {
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    // It must be named: GCC applies `.*` to a copy of a conditional's result.
    Vec3& side = push.*axis > 0 ? reach.high : reach.low;
    side.*axis += push.*axis;
  }
}

using RemoteRcs = Remote<rcs_class, PartView>;
using ThisRcs = const RemoteRcs&;

/// Of one block, with each nozzle at the thrust that `thrust_of` gives it.
Wrench wrench_of(ThisRcs it, const std::function<double(const NozzleReading&)>& thrust_of) {
  Vec3 force;
  Vec3 torque;
  for (const NozzleReading& nozzle : it.vessel.actuators().nozzles) {
    if (nozzle.part != it.index) continue;
    force += nozzle.direction * thrust_of(nozzle);
    torque += cross(nozzle.arm, nozzle.direction) * thrust_of(nozzle);
  }
  return {{force, {torque}}};
}

/// From the game's right, up and forward.
Vec3 translation_from(const Triple& demand) { return as_input({demand[0], -demand[1], demand[2]}); }

constexpr std::array turning_inputs = {"pitch", "yaw", "roll"};
constexpr std::array pushing_inputs = {"right", "down", "forward"};

void demand(ThisRcs it, const std::array<const char*, 3>& fields, Vec3 input) {
  if (!it.part.state<Rcs>().is_held) return;
  write_field(it, "rcs", fields[0], input.x);
  write_field(it, "rcs", fields[1], input.y);
  write_field(it, "rcs", fields[2], input.z);
}

void override_inputs(ThisRcs it, bool is_on) {
  if (!is_on) {
    end_override(it.game, it.part.id, Rcs::kind_name);
    return write_field(it, "rcs", "is_held", 0);  // as a loaded game may have it
  }
  std::vector<SetField> settings = {{{}, {}, "rcs", "is_held", 1}};
  for (const auto& fields : {turning_inputs, pushing_inputs}) {
    for (const char* field : fields) settings.push_back({{}, {}, "rcs", field, 0});
  }
  begin_override(it.game, it.vessel.client, it.part, Rcs::kind_name, settings);
}

void serve_inputs(Members& rcs) {
  rcs.get("InputOverride", [](ThisRcs it) { return it.part.state<Rcs>().is_held; });
  rcs.set("InputOverride", &override_inputs);
  rcs.get("RotationOverride", [](ThisRcs it) {
    const Rcs::State own = it.part.state<Rcs>();
    return Vec3{own.pitch, own.yaw, own.roll};
  });
  rcs.set("RotationOverride", [](ThisRcs it, Vec3 input) { demand(it, turning_inputs, input); });
  rcs.get("TranslationOverride", [](ThisRcs it) {
    const Rcs::State own = it.part.state<Rcs>();
    return Triple{own.right, 0 - own.down, own.forward};
  });
  rcs.set("TranslationOverride",
          [](ThisRcs it, Triple input) { demand(it, pushing_inputs, translation_from(input)); });
  rcs.get("Force",
          [](ThisRcs it) { return std::get<0>(wrench_of(it, &NozzleReading::thrust).fields); });
  rcs.get("Torque",
          [](ThisRcs it) { return std::get<1>(wrench_of(it, &NozzleReading::thrust).fields); });
  rcs.method("OverrideWrench", {"rotation", "translation"},
             [](ThisRcs it, Vec3 rotation, Triple translation) {
               const Rcs::State own = it.part.state<Rcs>();
               const auto [right, down, forward] = translation_from(translation);
               const Vec3 push{own.pushes_sideways ? right : 0, own.pushes_vertically ? down : 0,
                               own.pushes_forward ? forward : 0};
               return wrench_of(it, [&](const NozzleReading& nozzle) {
                 const double level =
                     dot(as_input(rotation), nozzle.mix) + dot(push, nozzle.direction);
                 return nozzle.full_thrust * std::clamp(level, 0.0, 1.0);
               });
             });
}

}  // namespace

/// As in the game, kRPC counts the nozzles of all of a block's variants, fitted or not.
ThrusterReach thruster_reach(const VesselView& vessel, std::optional<PartIndex> only) {
  ThrusterReach reach;
  std::optional<PartIndex> last;
  for (const NozzleReading& nozzle : vessel.actuators().nozzles) {
    if (only.value_or(nozzle.part) != nozzle.part || last == nozzle.part) continue;
    last = nozzle.part;
    const Part& part = vessel.parts().parts[nozzle.part];
    const auto& block = part.type->figures<Rcs>();
    const Rotation to_axes = vessel.to_axes() * part.pose.rotation;
    for (std::size_t i = 0; i < block.directions.size(); ++i) {
      const Vec3 force = to_axes * normalized(block.directions[i]) * nozzle.full_thrust;
      const Vec3 arm =
          nozzle.arm + to_axes * (block.position_of(i) - block.position_of(nozzle.number));
      const Vec3 torque = cross(force, arm);  // the game's hand
      const Vec3 answers = part.state<Rcs>().axes();
      widen(reach.force, force);
      widen(reach.torque, {torque.x * answers.x, torque.y * answers.y, torque.z * answers.z});
    }
  }
  return reach;
}

void serve_rcs(Table& table) {
  using It = ThisRcs;
  Members rcs = serve_fitting<rcs_class, has<Rcs>>(table, "RCS", "RCS");
  rcs.get("Active", [](It it) { return it.vessel.controls().rcs && it.part.state<Rcs>().is_on; });
  serve_flag<RemoteRcs>(rcs, "Enabled", {"rcs", "is_on"});
  serve_axes<RemoteRcs>(rcs, "rcs");
  serve_flag<RemoteRcs>(rcs, "RightEnabled", {"rcs", "pushes_sideways"});
  serve_flag<RemoteRcs>(rcs, "UpEnabled", {"rcs", "pushes_vertically"});
  serve_flag<RemoteRcs>(rcs, "ForwardEnabled", {"rcs", "pushes_forward"});
  serve_number<RemoteRcs>(rcs, "ThrustLimit", {"rcs", "limit"});
  serve_inputs(rcs);
  rcs.get("HasFuel", [](It it) { return has_rcs_fuel(it.vessel, it.index); });
  rcs.get<Float>("MaxThrust", [](It it) { return full_rcs_thrust(it.vessel, it.part); });
  rcs.get<Float>("MaxVacuumThrust", [](It it) { return rcs_of(it.part).thrust; });
  rcs.get<Float>("AvailableThrust", [](It it) {
    return has_rcs_fuel(it.vessel, it.index)
               ? full_rcs_thrust(it.vessel, it.part) * it.part.state<Rcs>().limit
               : 0;
  });
  rcs.get<Float>("SpecificImpulse", [](It it) { return isp_of(it.vessel, it.part); });
  rcs.get<Float>("VacuumSpecificImpulse", [](It it) { return rcs_of(it.part).isp(0); });
  rcs.get<Float>("KerbinSeaLevelSpecificImpulse", [](It it) { return rcs_of(it.part).isp(1); });
  rcs.get("Propellants", [](It it) { return names_of(rcs_of(it.part).propellants); });
  rcs.get("PropellantRatios", [](It it) { return ratios_of(rcs_of(it.part).propellants); });
  rcs.get("Thrusters", [](It it) {
    return details_of<RemoteThruster::Ref>(it.part, it.type.places<Engine>().size(),
                                           rcs_of(it.part).directions.size());
  });
  rcs.get("AvailableForce",
          [](It it) { return range_of(thruster_reach(it.vessel, it.index).force); });
  rcs.get("AvailableTorque",
          [](It it) { return range_of(thruster_reach(it.vessel, it.index).torque); });
}

}  // namespace periapse::krpc
