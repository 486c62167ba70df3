// The stored keys of a session.
#pragma once

#include "periapse/console.hpp"
#include "records/command_fields.hpp"

namespace periapse {

constexpr Words<3> words_for(const Target& /*any*/) { return {"nothing", "body", "vessel"}; }

constexpr Words<10> words_for(SasMode /*any*/) {
  return {"stability",   "node",   "prograde",    "retrograde", "normal",
          "anti_normal", "radial", "anti_radial", "target",     "anti_target"};
}

constexpr Words<3> words_for(SpeedMode /*any*/) { return {"orbit", "surface", "target"}; }

constexpr Words<3> words_for(Warp::Mode /*any*/) { return {"free", "physics", "rails"}; }

void persist(auto& field, Sas& it) {
  field("is_on", it.is_on);
  field("mode", it.mode);
  field("speed_mode", it.speed_mode);
}

void persist(auto& field, Steering& it) {
  field("hold", it.hold);
  field("direction", it.direction);
  field("roof", it.roof);
  field("keep_flying", it.keep_flying);
  field.added("assist", it.assist);
}

void persist(auto& field, PlannedNode& it) {
  field("serial", it.serial);
  field("node", it.node);
  field("body", it.before.body);
  field("before", it.before.conic);
  field("after", it.after);
}

void persist(auto& field, Dashboard& it) {
  field("vessel", it.vessel);
  field("sas", it.sas);
  field("is_high", it.is_high);
  field("is_steered", it.is_steered);
  field("steering", it.steering);
  field("nodes", it.nodes);
}

void persist(auto& field, Warp& it) {
  field("rate", it.rate);
  field("mode", it.mode);
  field("until", it.until);
}

void persist(auto& field, Console& it) {
  field("target", it.target);
  field("target_port", it.target_port);
  field("warp", it.warp);
  field("dashboards", it.dashboards);
  field("nodes_made", it.nodes_made);
}

}  // namespace periapse
