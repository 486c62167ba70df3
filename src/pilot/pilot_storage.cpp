// The stored keys of a pilot. A new field is one line here.
#include "pilot/pilot_state.hpp"
#include "schema/reader.hpp"
#include "schema/writer.hpp"

namespace periapse {

constexpr std::array<std::string_view, 13> words_for(StepKind /*any*/) {
  return {"ascend", "transfer", "circularise", "apoapsis", "periapsis",  "nodes", "land",
          "cruise", "wait",     "stage",       "trigger",  "rendezvous", "dock"};
}

void persist(auto& field, MissionStep& it) {
  field("kind", it.kind);
  field("body", it.body);
  field("altitude", it.altitude);
  field("inclination", it.inclination);
  field("heading", it.heading);
  field("speed", it.speed);
  field("duration", it.duration);
  field("group", it.group);
  field("target", it.target);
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
}

void persist(auto& field, Berth& it) {
  field("port", it.port);
  field("other_port", it.other_port);
  field("nose", it.nose);
  field("roof", it.roof);
}

void persist(auto& field, StepMemory& it) {
  field("phase", it.phase);
  field("attempts", it.attempts);
  field("since", it.since);
  field("mark", it.mark);
  field("reference", it.reference);
  field("trim", it.trim);
  field("burn", it.burn);
  field("offset", it.offset);
  field("berth", it.berth);
  field.added("upright", it.upright);
}

void persist(auto& field, StagingMemory& it) {
  field("earliest", it.earliest);
  field("next_look", it.next_look);
  field("flow", it.flow);
  field("end_mass", it.end_mass);
  field("is_exhausted", it.is_exhausted);
}

void persist(auto& field, PilotState& it) {
  field("vessel", it.vessel);
  field("mission", it.mission);
  field("status", it.status);
  field("remarks", it.remarks);
  field("start", it.start);
  field("step", it.step);
  field("memory", it.memory);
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
