// The stored keys of a pilot. A new field is one line here.
#include "pilot/step.hpp"

namespace periapse {

std::span<const std::string_view> words_for(StepKind /*any*/) { return step_names(); }

constexpr std::array<std::string_view, 5> words_for(Place::Kind /*any*/) {
  return {"anywhere", "point", "vessel", "pad", "runway"};
}

void persist(auto& field, Place& it) {
  field("kind", it.kind);
  field("latitude", it.latitude);
  field("longitude", it.longitude);
  field("vessel", it.vessel);
}

template <class Field>
void persist(Field& field, MissionStep& it) {
  field("kind", it.kind);
  field("body", it.body);
  field("altitude", it.altitude);
  // Format 1 wrote 0 for none.
  double inclination = it.inclination.value_or(0);
  // NOLINTNEXTLINE(misc-const-correctness): a reader changes it
  bool is_equatorial = it.inclination == 0;
  field("inclination", inclination);
  field.added("is_equatorial", is_equatorial);
  if (Field::is_reader && (inclination != 0 || is_equatorial)) it.inclination = inclination;
  field("heading", it.heading);
  field("speed", it.speed);
  field("duration", it.duration);
  field("group", it.group);
  field("target", it.target);
  field.added("at", it.at);
  field.added("via", it.via);
  field.added("assists", it.assists);
  field.added("profile", it.profile);
  field.added("flyby", it.flyby);
  field.added("optimise", it.optimise);
}

void persist(auto& field, Goal& it) {
  field("body", it.body);
  field("situations", it.situations);
  field("lowest_periapsis", it.lowest_periapsis);
  field("highest_apoapsis", it.highest_apoapsis);
  field("intact", it.intact);
}

void persist(auto& field, Mission& it) {
  field("steps", it.steps);
  field("goal", it.goal);
  field("time_limit", it.time_limit);
}

constexpr std::array<std::string_view, 3> words_for(Pilot::Status /*any*/) {
  return {"flying", "succeeded", "failed"};
}

void persist(auto& field, Pilot::Remark& it) {
  field("time", it.time);
  field("text", it.text);
}

constexpr std::array<std::string_view, 3> words_for(Burn::Steering /*any*/) {
  return {"inertial", "tangential", "fixed_periapsis"};
}

void persist(auto& field, ThrustLine& it) {
  field("axis", it.axis);
  field("most_throttle", it.most_throttle);
}

void persist(auto& field, Burn& it) {
  field("purpose", it.purpose);
  field("body", it.body);
  field("start", it.start);
  field("change", it.change);
  field("aim", it.aim);
  field("energy", it.energy);
  field("last_body", it.last_body);
  field("last", it.last);
  field("last_time", it.last_time);
  field("last_thrust", it.last_thrust);
  field.added("tolerance", it.tolerance);
  field.added("steering", it.steering);
  field.added("line", it.line);
  field.added("next_look", it.next_look);
  field.added("spare", it.spare);
  field.added("coasting", it.coasting);
}

/// A step's own fields lie beside the common ones.
struct StoredMemory {
  const StepType* type;  // null after the last step
  StepMemory memory;
};

template <class Field>
void persist(Field& field, StoredMemory& it) {
  field("since", it.memory.since);
  field("burn", it.memory.burn);
  if (it.type == nullptr) return;
  if constexpr (Field::is_reader) {
    it.type->read(field, it.memory.own);
  } else {
    it.type->write(field, it.memory.own);
  }
}

void persist(auto& field, StagingMemory& it) {
  field("earliest", it.earliest);
  field("next_look", it.next_look);
  field("flow", it.flow);
  field("end_mass", it.end_mass);
  field("is_exhausted", it.is_exhausted);
}

template <class Field>
void persist(Field& field, PilotState& it) {
  field("vessel", it.vessel);
  field("mission", it.mission);
  field("status", it.status);
  field("remarks", it.remarks);
  field("start", it.start);
  field("step", it.step);
  const std::vector<MissionStep>& steps = it.mission.steps;
  // NOLINTNEXTLINE(misc-const-correctness): a reader changes it
  StoredMemory stored{it.step < steps.size() ? &type_of(steps[it.step].kind) : nullptr, it.memory};
  field("memory", stored);
  if constexpr (Field::is_reader) it.memory = std::move(stored.memory);
  field("staging", it.staging);
}

std::string Pilot::save() const { return schema::Writer::document_of(*state_); }

Result<std::unique_ptr<Pilot>> Pilot::restore(std::string_view bytes) {
  try {
    return std::unique_ptr<Pilot>(new Pilot(schema::Reader::content_of<PilotState>(bytes)));
  } catch (const Refusal& refusal) {
    return Error{refusal.error().message};
  }
}

}  // namespace periapse
