// All that one kind of step declares. Each kind is a file in steps/.
#pragma once

#include <functional>

#include "pilot/cockpit.hpp"
#include "schema/reader.hpp"
#include "schema/writer.hpp"

namespace periapse {

struct StepType {
  std::string_view name;
  /// The members of `MissionStep` that it must be given, and the others that it reads.
  std::vector<std::string_view> required = {};
  std::vector<std::string_view> optional = {};
  /// Whether it plans from the vessel's orbit, which holds only while that coasts.
  bool needs_coasting = true;

  /// Called once a tick, until it is done.
  std::function<Progress(Cockpit&, const MissionStep&, std::any&)> fly = {};
  void (*read)(schema::Reader&, std::any&) = nullptr;
  void (*write)(schema::Writer&, std::any&) = nullptr;
};

void persist(auto& field, AscentProfile& it) {
  for (const ProfileKey& key : profile_keys()) field(key.name, it.*key.member);
}

struct NoMemory {};
void persist(auto& /*field*/, NoMemory& /*it*/) {}

/// A step's own memory starts afresh when the step does.
template <class Memory>
Memory& memory_in(std::any& slot) {
  return slot.has_value() ? std::any_cast<Memory&>(slot) : slot.emplace<Memory>();
}

/// `Memory` has a `persist`. Stored phases are numbers, so a step's list of them may only grow.
template <class Memory>
StepType make_step(StepType type, Progress (*fly)(Cockpit&, const MissionStep&, Memory&)) {
  type.fly = [fly](Cockpit& cockpit, const MissionStep& step, std::any& slot) {
    return fly(cockpit, step, memory_in<Memory>(slot));
  };
  type.read = [](schema::Reader& field, std::any& slot) {
    persist(field, memory_in<Memory>(slot));
  };
  type.write = [](schema::Writer& field, std::any& slot) {
    persist(field, memory_in<Memory>(slot));
  };
  return type;
}

StepType ascend_step();
StepType transfer_step();
StepType circularise_step();
StepType apoapsis_step();
StepType periapsis_step();
StepType nodes_step();
StepType land_step();
StepType cruise_step();
StepType wait_step();
StepType stage_step();
StepType trigger_step();
StepType rendezvous_step();
StepType dock_step();
StepType aerobrake_step();
StepType drive_step();

const StepType& type_of(StepKind kind);

inline Progress refuse_on_the_ground() {
  return Progress::failed("it is on the ground, and must ascend first");
}

}  // namespace periapse
