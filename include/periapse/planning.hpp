// From a goal to manoeuvre nodes.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "periapse/executor.hpp"
#include "periapse/trajectory.hpp"

namespace [[gnu::visibility("default")]] periapse {

enum class Apsis : std::uint8_t { periapsis, apoapsis };

/// Where a route leads, and by what way.
struct RouteGoal {
  static constexpr std::size_t via_limit = 6;

  BodyId target;
  double periapsis_altitude = 0;  // m
  /// In rad, or the nearest that the direction of approach allows. By default the vessel goes round
  /// the way that the target turns, where that costs little.
  std::optional<double> inclination = {};
  std::vector<BodyId> via = {};      // gravity assists, in order
  bool assists = false;              // search for the cheapest chain of them, in place of `via`
  bool is_flyby = false;             // no capture follows, so the speed of arrival costs nothing
  bool has_mid_course_burns = true;  // where they save fuel
};

struct RoutePlan {
  /// The periapsis at a body on the way, or at the target.
  struct Pass {
    BodyId body;
    Time time;
    double altitude = 0;  // m
    double speed = 0;     // m/s
  };

  Orbit start;
  std::vector<Node> nodes;  // the departure, and the burns on the way
  std::vector<Pass> assists;
  Pass arrival;
  double delta_v_arrival = 0;  // m/s, into a circular orbit
};

/// Plans from one orbit, no earlier than `now`. Every answer has been checked against the patched
/// prediction, and a goal that cannot be met is an error that says why. Altitudes are in metres
/// above the body's radius. The system must outlive the planner.
class Planner {
 public:
  using Plan = Result<std::vector<Node>>;

  Planner(const System& system, const Orbit& orbit, Time now);
  /// Starts from the last node of a trajectory, or from its start if it has none.
  static Result<Planner> after(const System& system, const Trajectory& trajectory);

  /// At the next such apsis, which may lie in a later sphere of influence.
  [[nodiscard]] Plan circularise(Apsis where) const;
  /// Burns at the opposite apsis, or at once if the orbit will not get there.
  [[nodiscard]] Plan change_apsis(Apsis which, double altitude) const;
  /// Turns into the plane of `target`, at the cheaper crossing, keeping the orbit's shape.
  [[nodiscard]] Plan match_planes(const Orbit& target) const;
  /// One node to meet `target`, which goes round the same body, and one to match its velocity.
  [[nodiscard]] Plan intercept(const Orbit& target) const;
  /// With one burn: to a moon of the present body, or to another body of its parent.
  [[nodiscard]] Plan transfer(BodyId target, double periapsis_altitude) const;
  /// Out of the present sphere of influence, down to a periapsis above the parent.
  [[nodiscard]] Plan return_to_parent(double periapsis_altitude) const;
  /// To any body, with no stop on the way; see docs/routes.md.
  [[nodiscard]] Result<RoutePlan> route(const RouteGoal& goal) const;

 private:
  const System* system_;
  Orbit orbit_;
  Time now_;
};

/// 30 km above a body's air, or a tenth of its radius up if it has none; in m.
double low_orbit_altitude(const Body& body);
/// In m: a periapsis from which a body's air will take a vessel down. The body must have air.
double entry_altitude(const Body& body);
/// In m/s: the burn that lifts the periapsis from `entry_altitude` into a circular orbit, once the
/// air has brought the apoapsis down to `altitude`.
double delta_v_after_aerobraking(const Body& body, double altitude);

struct TransferQuery {
  BodyId from;
  BodyId to;        // shares a parent with `from`, or is its parent or moon
  Time after = {};  // the earliest departure
  /// Of the circular orbits at either end, in m; low orbits by default.
  std::optional<double> departure_altitude = {};
  std::optional<double> arrival_altitude = {};
};

struct Transfer {
  Time departure;
  Time arrival;
  double delta_v_departure = 0;   // m/s, from a circular orbit in the right plane
  double delta_v_arrival = 0;     // m/s, into a circular orbit
  double departure_speed = 0;     // m/s relative to the body left, at the edge of its sphere
  double arrival_speed = 0;       // m/s, likewise
  double delta_v_mid_course = 0;  // m/s, of a change of plane on the way

  [[nodiscard]] double delta_v() const {
    return delta_v_departure + delta_v_mid_course + delta_v_arrival;
  }
};

/// Direct transfers over one synodic period of departures.
struct TransferWindow {
  TransferQuery query;  // with both altitudes filled in
  Transfer best;
  double departure_span = 0;   // s after `query.after` that were searched
  double shortest_flight = 0;  // s; likewise
  double longest_flight = 0;
  /// The cost of both burns, in m/s, for any wait within the span and any time of flight; infinite
  /// where there is no way. The system must outlive it.
  std::function<double(double wait, double flight)> delta_v;
  /// The best with a mid-course change of plane, if that saves 1% or more.
  std::optional<Transfer> broken_plane = {};
};

Result<TransferWindow> find_transfer_window(const System& system, const TransferQuery& query,
                                            Executor* executor = nullptr);

/// How a route ends, and so what its `delta_v_arrival` is.
enum class RouteEnd : std::uint8_t {
  capture,    // by a burn into a circular orbit
  aerobrake,  // at `entry_altitude`, and then by `delta_v_after_aerobraking` into that orbit
  flyby,      // with no burn
};

/// A route between any two bodies, from a circular orbit in the plane of the first one's own.
Result<RoutePlan> find_route(const System& system, const TransferQuery& query,
                             const std::vector<BodyId>& via = {}, bool assists = false,
                             RouteEnd arrival = RouteEnd::capture);

}  // namespace periapse
