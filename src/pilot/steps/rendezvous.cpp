// To rest beside another vessel, by legs: each is a departure, corrections, and a burn that matches
// velocities. Every leg is aimed to one side of the target, so that a failed burn misses it.
#include <fmt/format.h>

#include <algorithm>

#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/homing.hpp"
#include "pilot/node_fields.hpp"
#include "pilot/planning_job.hpp"
#include "pilot/step.hpp"
#include "pilot/target.hpp"
#include "planning/intercept.hpp"
#include "rails/prediction.hpp"

namespace periapse {
namespace {

enum RendezvousPhase : std::uint8_t { planning, awaiting_approach, matching_speed };

constexpr int most_legs = 12;
constexpr double clear_space = 40;                  // m between the two, at the stand-off point
constexpr double resting_speed = 0.2;               // m/s
constexpr double least_approach_correction = 0.05;  // m/s
constexpr double time_price = 0.005;                // m/s that a second of a hop is worth
constexpr double cheap_hop = 25;    // m/s; no slower way is sought for one below this
constexpr double hop_range = 0.05;  // of the distance from the body's centre

/// A leg of less than half a revolution that leaves at once.
struct Hop {
  Time arrival;
  double price = infinity;  // m/s, with that of its time
};

double delta_v_of(const Planner::Plan& plan) {
  if (!plan) return infinity;
  double total = 0;
  for (const Node& node : *plan) total += node.delta_v();
  return total;
}

/// The first part of a leg of any length.
struct LongLeg {
  std::vector<Node> nodes = {};  // an intercept, or just a turn into the target's plane
  double cost = infinity;        // m/s, with the intercept after a turn
  std::string failure = {};
};

void persist(auto& field, LongLeg& it) {
  field("nodes", it.nodes);
  field("cost", it.cost);
  field("failure", it.failure);
}

/// The cheaper of an intercept, and a turn into the target's plane followed by one.
Task<LongLeg> plan_long_leg(Outset outset, Orbit target) {
  const Planner::Plan direct = co_await routing::plan_intercept(outset, target);
  const LongLeg leg =
      direct ? LongLeg{*direct, delta_v_of(direct)} : LongLeg{.failure = direct.error().message};
  const Planner::Plan turn = Planner(outset.system, outset.orbit, outset.now).match_planes(target);
  const double turning = delta_v_of(turn);
  // The search is not worth making where it could save too little.
  if (!turn || turning < 5 || leg.cost < 1.05 * turning) co_return leg;
  const auto turned = orbit_after(outset.system, outset.orbit, turn->front());
  const Outset later{outset.system, turned.value_or(outset.orbit), turn->front().time};
  const Planner::Plan rest = co_await routing::plan_intercept(later, target);
  if (turning + delta_v_of(rest) >= leg.cost) co_return leg;
  co_return LongLeg{*turn, turning + delta_v_of(rest)};
}

struct RendezvousMemory {
  int phase = planning;
  int legs = 0;
  Time arrival;          // of the present leg
  double next_look = 0;  // s before that, at which the next correction is due
  Vec3 offset;           // m from the target, in non-rotating axes, at which the leg aims
  PlanningJob<LongLeg> job;
};

void persist(auto& field, RendezvousMemory& it) {
  field("phase", it.phase);
  field("attempts", it.legs);
  field("mark", it.arrival);
  field("reference", it.next_look);
  field("offset", it.offset);
  field.added("job", it.job);
}

class Rendezvous {
 public:
  Rendezvous(Cockpit& cockpit, RendezvousMemory& memory, const VesselStatus& target)
      : cockpit_(cockpit),
        memory_(memory),
        target_(target),
        path_(cockpit.orbit().conic),
        track_(target.conic.value_or(Conic{})),
        apart_(cockpit.vessel.state - target.state) {}

  Progress fly() {
    if (cockpit_.memory.burn && memory_.phase == matching_speed) {
      // The target's velocity is read afresh, so there is no gain to count.
      Burn& burn = *cockpit_.memory.burn;
      burn.change = -apart_.velocity;
      burn.last_body = {};
      burn.energy.reset();
    }
    if (cockpit_.memory.burn) return fly_burn(cockpit_);
    if (memory_.job.is_running()) return hear();
    return memory_.phase == awaiting_approach ? coast() : plan_leg();
  }

 private:
  [[nodiscard]] double stand_off() const {
    return clear_space + 2 * (reach_of(cockpit_.vessel) + reach_of(target_));
  }

  [[nodiscard]] Time soonest_burn() const { return cockpit_.now + cockpit_.turn_time(); }

  /// The burn that matches velocities.
  [[nodiscard]] Vec3 shortfall(const Conic& path, Time time) const {
    return track_.state_at(time).velocity - path.state_at(time).velocity;
  }

  [[nodiscard]] Planner::Plan burn_at(Time time, Vec3 change) const {
    return std::vector{Node::from_change(time, path_.state_at(time), change)};
  }

  [[nodiscard]] bool dips(const Conic& path, Time arrival) const {
    const Body& body = cockpit_.body;
    const double floor = clear_altitude(cockpit_.world, body.id);
    return path.periapsis() < std::min(body.radius + floor, track_.periapsis()) &&
           path.next_passage(0, cockpit_.now) < arrival;
  }

  /// Across the line of approach, and in the orbit's plane: what rests to one side of that plane
  /// swings through the target a quarter of a revolution later.
  [[nodiscard]] Vec3 offset_for(const Conic& path, Time arrival) const {
    const Vec3 up = normalized(track_.state_at(arrival).position);
    const Vec3 side = normalized(cross(track_.normal(), shortfall(path, arrival)), up);
    return side * std::copysign(stand_off(), dot(side, up));
  }

  [[nodiscard]] std::optional<Homing> aim(const Conic& path, Time time, Time arrival,
                                          Vec3 offset = {}) const {
    return home_in(path, time, track_.state_at(arrival).position + offset, arrival);
  }

  [[nodiscard]] Hop best_hop() const {
    Hop best;
    if (length(apart_.position) > hop_range * cockpit_.radius) return best;
    const double longest = 2.5 * cockpit_.radius / length(cockpit_.vessel.state.velocity);
    const double pace = burn_duration(cockpit_, 1);  // s for each m/s
    double flight = 3 * cockpit_.turn_time();
    do {
      flight *= 1.3;
      const Time arrival = soonest_burn() + flight;
      const auto homing = aim(path_, soonest_burn(), arrival);
      if (!homing || dips(homing->path, arrival)) continue;
      const double delta_v = length(homing->change) + length(shortfall(homing->path, arrival));
      const double price = delta_v + time_price * flight;
      if (price < best.price && pace * delta_v < flight / 2) best = {arrival, price};
    } while (flight < longest);
    return best;
  }

  /// `rough` is the path after a burn at `departure` that leads straight to the target.
  Progress depart(const Conic& rough, Time departure, Time arrival, const std::string& purpose) {
    memory_.offset = offset_for(rough, arrival);
    memory_.arrival = arrival;
    memory_.next_look = infinity;
    memory_.phase = awaiting_approach;
    const Conic path =
        aim(rough, departure, arrival, memory_.offset).value_or(Homing{{}, rough}).path;
    const Vec3 change = path.state_at(departure).velocity - path_.state_at(departure).velocity;
    return begin_burn(cockpit_, burn_at(departure, change), purpose);
  }

  Progress take_hop(const Hop& hop) {
    const Conic rough = aim(path_, soonest_burn(), hop.arrival).value_or(Homing{{}, path_}).path;
    return depart(rough, soonest_burn(), hop.arrival,
                  fmt::format("the approach to {}", target_.name));
  }

  [[nodiscard]] Conic path_after(const Node& node) const {
    const State before = path_.state_at(node.time);
    const auto path =
        Conic::from_state(path_.mu(), before + State{{}, node.change(before)}, node.time);
    return path ? *path : path_;
  }

  Progress plan_leg() {
    const bool is_near = length(apart_.position) < 3 * stand_off();
    if (is_near && length(apart_.velocity) < resting_speed)
      return Progress::done(fmt::format("is at rest {} from {}",
                                        format_length(length(apart_.position)), target_.name));
    if (memory_.legs++ == most_legs)
      return Progress::failed(fmt::format("it cannot come to rest beside {}", target_.name));
    if (is_near) return brake(soonest_burn());
    memory_.phase = planning;
    const Hop hop = best_hop();
    if (hop.price < cheap_hop) return take_hop(hop);
    const Outset outset{cockpit_.world.system(), cockpit_.orbit(), soonest_burn() + 120};
    memory_.job.start(cockpit_, plan_long_leg(outset, {target_.body, track_}));
    return Progress::after(PlanningJob<LongLeg>::interval);
  }

  Progress hear() {
    const std::optional<LongLeg> leg = memory_.job.poll();
    if (!leg) return Progress::after(PlanningJob<LongLeg>::interval);
    if (const Hop hop = best_hop(); hop.price < leg->cost) return take_hop(hop);
    const std::vector<Node>& nodes = leg->nodes;
    const std::string purpose = fmt::format("the transfer to {}", target_.name);
    if (nodes.empty()) return begin_burn(cockpit_, Error{leg->failure}, purpose);
    if (nodes.size() == 1)
      return begin_burn(cockpit_, nodes, fmt::format("the turn into {}'s plane", target_.name));
    return depart(path_after(nodes.front()), nodes.front().time, nodes.back().time, purpose);
  }

  /// It looks each time that two thirds of what is left have gone by.
  Progress coast() {
    const double left = memory_.arrival - cockpit_.now;
    if (left > memory_.next_look + 1) return Progress::after(left - memory_.next_look);
    const double spare = left - 2 * cockpit_.turn_time() -
                         burn_duration(cockpit_, length(shortfall(path_, memory_.arrival)) / 2);
    if (spare < 20) return brake(memory_.arrival);
    memory_.next_look = left - spare * 2 / 3;
    const auto homing = aim(path_, soonest_burn(), memory_.arrival, memory_.offset);
    if (!homing || dips(homing->path, memory_.arrival)) return plan_leg();
    if (length(homing->change) < least_approach_correction) return Progress::after(0);
    return begin_burn(cockpit_, burn_at(soonest_burn(), homing->change), "a correction");
  }

  Progress brake(Time time) {
    memory_.phase = matching_speed;
    const Time start = std::max(time, cockpit_.now);
    return begin_burn(cockpit_, burn_at(start, shortfall(path_, start)),
                      fmt::format("the stop beside {}", target_.name));
  }

  Cockpit& cockpit_;
  RendezvousMemory& memory_;
  const VesselStatus& target_;
  Conic path_;
  Conic track_;  // the target's
  State apart_;  // from the target
};

Progress rendezvous(Cockpit& cockpit, const MissionStep& step, RendezvousMemory& memory) {
  const VesselId target = cockpit.world.carrier(step.target);
  if (target == cockpit.vessel.id && step.target != target) return Progress::done({});
  if (std::string fault = target_fault(cockpit.world, cockpit.vessel, target); !fault.empty())
    return Progress::failed(std::move(fault));
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  cockpit.controls.rcs = cockpit.controls.rcs || !cockpit.can_turn();
  const VesselStatus other = cockpit.world.vessel(target);
  return Rendezvous(cockpit, memory, other).fly();
}

}  // namespace

StepType rendezvous_step() { return make_step({"rendezvous", {"target"}}, rendezvous); }

}  // namespace periapse
