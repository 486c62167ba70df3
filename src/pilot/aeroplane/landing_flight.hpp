// An aircraft's way from space, or from the air, to a stop on its strip, by a given plan.
#pragma once

#include <optional>

#include "pilot/aeroplane/approach.hpp"
#include "pilot/aeroplane/entry.hpp"
#include "pilot/aeroplane/powerplant.hpp"
#include "pilot/planning_job.hpp"

namespace periapse::aeroplane {

/// What a coasting aircraft does next.
struct DescentPlan {
  enum Purpose : std::uint8_t { to_land, to_brake, to_park };

  int purpose = to_land;
  Time time = {};    // of its burn
  Vec3 change = {};  // m/s; zero for no burn
  EntryStyle style = {};
  std::optional<Strip> strip;
};

struct LandingFlight {
  enum Phase : std::uint8_t { needs_plan, coasting, balancing, entering, approaching, stopping };

  int phase = needs_plan;
  int purpose = DescentPlan::to_land;
  int shed_stage = Craft::stage_limit;  // it drops the stages down to this one before the air
  Autopilot autopilot;
  Powerplant powerplant;
  std::optional<Strip> strip;  // none while it has nowhere to go
  PlanningJob<Strip> strip_search;
  bool is_bound = false;  // to that strip, by its step; otherwise it may choose another
  bool has_diverted = false;
  Entry entry;
  Approach approach;
  Time next_review;     // of whether its strip is in reach
  Time since;           // when it left space, or once it is down, when it stopped
  int parts_aloft = 0;  // that it had before it met the ground

  Progress adopt(Cockpit& cockpit, const DescentPlan& plan);
  void take(const Cockpit& cockpit, const Strip& chosen);
  /// Flies one tick, unless it needs a plan. It is done when it is at rest, wherever that is.
  Progress fly(Cockpit& cockpit);

  /// Since it met the ground.
  [[nodiscard]] int parts_lost(const Craft& craft) const;
  [[nodiscard]] StripSurvey strip_survey(const World& world, const Body& body) const;
};

/// When a path next comes down into the air: now if it is there, or else perhaps never.
Time entry_time(const Body& body, const Conic& conic, Time now);

void persist(auto& field, DescentPlan& it) {
  field("purpose", it.purpose);
  field("time", it.time);
  field("change", it.change);
  field("style", it.style);
  field("strip", it.strip);
}

void persist(auto& field, LandingFlight& it) {
  field("phase", it.phase);
  field("purpose", it.purpose);
  field("shed_stage", it.shed_stage);
  field("autopilot", it.autopilot);
  field("powerplant", it.powerplant);
  field("strip", it.strip);
  field("strip_search", it.strip_search);
  field("is_bound", it.is_bound);
  field("has_diverted", it.has_diverted);
  field("entry", it.entry);
  field("approach", it.approach);
  field("next_review", it.next_review);
  field("since", it.since);
  field.added("parts_aloft", it.parts_aloft);
}

}  // namespace periapse::aeroplane
