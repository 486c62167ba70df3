// Flies a course: plans it, departs, and solves what is left of it again at each look on the way.
#pragma once

#include "pilot/node_fields.hpp"
#include "pilot/planning_job.hpp"
#include "planning/course.hpp"

namespace periapse {

/// What the planner tells the pilot.
struct Directions {
  std::optional<routing::Course> course = {};
  std::vector<Node> burns = {};  // in order, and however small
  double cost = 0;               // m/s, as the planner counts it
  bool is_new = false;           // rather than a correction of the last course
  std::string failure = {};
};

struct Navigation {
  std::optional<routing::Course> course;
  double cost = 0;
  /// While it waits to depart: the state that the departure's impulse is to give.
  std::optional<State> leaving;
  int courses = 0;  // that it has taken up
  int looks = 0;    // since it last passed a body
  bool has_just_burned = false;
  bool is_settled = false;  // about the target, with no burn left to make
  PlanningJob<Directions> job;
};

/// Flies one tick toward the goal. It never returns `done`.
Progress navigate(Cockpit& cockpit, const RouteGoal& goal, Navigation& memory);

/// Whether nothing is left but the last fall to the target.
bool has_arrived(const Cockpit& cockpit, const RouteGoal& goal, const Navigation& memory);

namespace routing {

void persist(auto& field, Passage& it) {
  field("body", it.body);
  field("time", it.time);
  field("velocity", it.velocity);
  field("periapsis", it.periapsis);
  field("clock", it.clock);
  field("boost", it.boost);
  field("is_descent", it.is_descent);
}

void persist(auto& field, Leg& it) {
  field("passage", it.passage);
  field("first_burn", it.first_burn);
  field("second_burn", it.second_burn);
  field("is_timed", it.is_timed);
}

void persist(auto& field, Course& it) {
  field("trim", it.trim);
  field("departure", it.departure);
  field("legs", it.legs);
}

}  // namespace routing

void persist(auto& field, Directions& it) {
  field("course", it.course);
  field("burns", it.burns);
  field("cost", it.cost);
  field("is_new", it.is_new);
  field("failure", it.failure);
}

void persist(auto& field, Navigation& it) {
  field("course", it.course);
  field("cost", it.cost);
  field("leaving", it.leaving);
  field("courses", it.courses);
  field("looks", it.looks);
  field("has_just_burned", it.has_just_burned);
  field("is_settled", it.is_settled);
  field("job", it.job);
}

}  // namespace periapse
