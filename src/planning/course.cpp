#include "planning/course.hpp"

#include <algorithm>

#include "celestial/influence.hpp"
#include "periapse/lambert.hpp"

namespace periapse::routing {
namespace {

/// Follows a course from the present orbit. Each step returns false if it has no meaning.
class Tracer {
 public:
  explicit Tracer(const RouteQuery& query)
      : query_(query),
        system_(query.outset.system),
        at_{query.outset.orbit, query.outset.now, {}} {}

  Trace trace;

  [[nodiscard]] const Arc& present() const { return at_; }

  bool depart(const Course& course) {
    if (course.trim && !burn(*course.trim, {})) return false;
    if (!course.departure) return true;
    if (course.trim) trace.arcs.push_back({at_.orbit, at_.start, course.departure->time});
    return burn(*course.departure, query_.timer);
  }

  bool fly(const Leg& leg, bool is_last) {
    const Passage& passage = leg.passage;
    const Body& body = system_[passage.body];
    const auto conic = passage.conic(system_);
    if (!conic) return false;
    const Time lowest = passage.time - conic->time_since_periapsis(passage.time);
    const Time end = lowest - conic->time_to_radius(clear_radius(system_, body));
    const Arc inside{{body.id, *conic}, passage.time, end};
    if (passage.is_descent ? !descend(leg, inside) : !cross_to(leg, inside)) return false;

    const double speed = length(conic->state_at(lowest).velocity);
    trace.passes.push_back({body.id, lowest, passage.periapsis - body.radius, speed});
    trace.capture = speed - std::sqrt(body.mu / passage.periapsis);
    at_ = {inside.orbit, lowest, {}};
    has_passed_ = true;
    return is_last || burn({lowest, passage.boost}, {});
  }

  bool climb_to(BodyId centre) {
    while (at_.orbit.body != centre) {
      if (!cross_edge(at_, 1)) return false;
    }
    return true;
  }

 private:
  bool burn(const Node& node, const BurnTimer& timer) {
    const auto end = burn_out(system_[at_.orbit.body].mu, at_.orbit.conic, node, timer);
    if (!end) return false;
    trace.burns.push_back(node);
    at_ = {{at_.orbit.body, end->conic}, end->time, {}};
    return true;
  }

  /// Takes `arc` from its start to its parent's frame, forward or backward in time as `sense` is 1
  /// or -1.
  bool cross_edge(Arc& arc, double sense) {
    const Body& body = system_[arc.orbit.body];
    const Conic& conic = arc.orbit.conic;
    const double edge = sense > 0 ? exit_radius(body) : body.soi_radius;
    if (!body.parent || conic.apoapsis() <= edge) return false;
    const Time time =
        arc.start + (sense * conic.time_to_radius(edge) - conic.time_since_periapsis(arc.start));
    trace.arcs.push_back({arc.orbit, std::min(arc.start, time), std::max(arc.start, time)});
    return join_parent(arc, time);
  }

  bool join_parent(Arc& arc, Time time) const {
    const Body& body = system_[arc.orbit.body];
    const auto outer = Conic::from_state(
        system_[body.parent].mu, arc.orbit.conic.state_at(time) + body.orbit.state_at(time), time);
    if (outer) arc = {{body.parent, *outer}, time, {}};
    return static_cast<bool>(outer);
  }

  bool cross_to(const Leg& leg, const Arc& inside) {
    Arc approach = inside;
    if (!join_parent(approach, inside.start)) return false;
    if (has_passed_ && !cross_edge(at_, 1)) return false;
    const BodyId centre = common_centre(system_, at_.orbit.body, approach.orbit.body);
    while (approach.orbit.body != centre) {
      if (!cross_edge(approach, -1)) return false;
    }
    if (!join(leg, approach.orbit, approach.start)) return false;
    trace.arcs.push_back(inside);
    return true;
  }

  bool descend(const Leg& leg, const Arc& inside) { return join(leg, inside.orbit, inside.end); }

  bool join(const Leg& leg, const Orbit& inbound, Time end) {
    if (!climb_to(inbound.body)) return false;
    const Coast coast{&system_[inbound.body], at_.orbit.conic, inbound.conic, at_.start, end};
    const auto bridge = coast.bridge(leg.first_burn, leg.second_burn);
    if (!bridge) return false;
    trace.coasts.push_back(coast);
    trace.burns.insert(trace.burns.end(), {bridge->first, bridge->second});
    trace.arcs.push_back({at_.orbit, coast.start, bridge->first.time});
    trace.arcs.push_back({{inbound.body, bridge->conic}, bridge->first.time, bridge->second.time});
    trace.arcs.push_back({inbound, bridge->second.time, end});
    return true;
  }

  const RouteQuery& query_;
  const System& system_;
  Arc at_;  // from where it has got to; its end is not yet known
  bool has_passed_ = false;
};

}  // namespace

/// Air takes the speed for nothing, but a slow entry is still the cooler one.
double RouteQuery::capture_share() const {
  if (goal.is_flyby) return 0.02;
  return goal.periapsis_altitude < target().atmosphere.depth ? 0.2 : 1;
}

Course from_flyby(Course course, const Outset& outset) {
  const Passage& flyby = course.legs[0].passage;
  const Time lowest = outset.orbit.conic.next_passage(0, outset.now);
  course.trim = Node{outset.now};
  course.departure.reset();
  if (lowest != Time::never() && outset.orbit.body == flyby.body)
    course.departure = Node{lowest, flyby.boost};
  course.legs.erase(course.legs.begin());
  return course;
}

std::optional<Coast::Bridge> Coast::bridge(Time first, Time second) const {
  const double span = end - start;
  if (!(span > 1)) return std::nullopt;
  first = std::clamp(first, start + 0.05 * span, start + 0.9 * span);
  second = std::clamp(second, first + 0.03 * span, start + 0.97 * span);
  const State from = outbound.state_at(first);
  const State to = inbound.state_at(second);
  const double duration = second - first;
  // Between two places that are nearly in line, a small error could send it the long way round.
  const bool is_short = duration < outbound.period() / 2 && dot(from.position, to.position) > 0;
  const Vec3 pole = is_short ? cross(from.position, to.position) : outbound.normal();
  const auto arcs = solve_lambert({centre->mu, from.position, to.position, duration, pole});
  if (arcs.empty()) return std::nullopt;
  const auto& [leaving, arriving, revolutions] = arcs[0];
  const auto conic = Conic::from_state(centre->mu, {from.position, leaving}, first);
  if (!conic) return std::nullopt;
  return Bridge{Node::from_change(first, from, leaving - from.velocity),
                Node::from_change(second, {to.position, arriving}, to.velocity - arriving), *conic};
}

std::optional<Trace> trace(const RouteQuery& query, const Course& course) {
  Tracer tracer(query);
  if (!tracer.depart(course)) return std::nullopt;
  for (const Leg& leg : course.legs) {
    if (!tracer.fly(leg, &leg == &course.legs.back())) return std::nullopt;
  }
  return std::move(tracer.trace);
}

std::optional<Arc> way_out(const RouteQuery& query, const Course& course, BodyId centre) {
  Tracer tracer(query);
  if (!tracer.depart(course)) return std::nullopt;
  for (const Leg& leg : course.legs) {
    if (!tracer.fly(leg, false)) return std::nullopt;
  }
  return tracer.climb_to(centre) ? std::optional(tracer.present()) : std::nullopt;
}

}  // namespace periapse::routing
