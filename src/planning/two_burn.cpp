#include "planning/two_burn.hpp"

#include <algorithm>

#include "periapse/lambert.hpp"

namespace periapse::routing {
namespace {

/// A fast vessel and a slow target need departures at each phase of a few of its revolutions.
std::vector<double> departures_over(double span, double revolution) {
  constexpr int phases = 24;
  const double turns = std::ceil(span / revolution);
  const int groups = static_cast<int>(std::clamp(turns, 4.0, 24.0));
  const double stride = span / groups;
  std::vector<double> departures;
  for (int group = 0; group < groups; ++group) {
    for (int phase = 0; phase < phases; ++phase) {
      departures.push_back(group * stride + std::min(stride, revolution) * phase / phases);
    }
  }
  return departures;
}

struct BrokenPlane {
  LambertSolution arc;
  double delta_v = 0;  // m/s, of the turn
};

/// A broken-plane transfer stays in the plane of `problem.pole`, and then turns about its radius.
/// At an angle D before the arrival, that costs h tan(latitude) / (r sin D), which is least where
/// cos D = -e cos(the true anomaly of the arrival).
std::optional<BrokenPlane> break_plane(LambertProblem problem) {
  const Vec3 pole = problem.pole;
  const Vec3 start = normalized(problem.from);
  const double rise = dot(normalized(problem.to), pole);
  if (std::abs(rise) < 1e-4) return std::nullopt;
  const Vec3 level = normalized(cross(pole, cross(problem.to, pole)));
  problem.to = level * length(problem.to);
  problem.most_revolutions = 0;
  const auto arcs = solve_lambert(problem);
  if (arcs.empty()) return std::nullopt;
  const Vec3 momentum = cross(problem.from, arcs[0].departure_velocity);
  const Vec3 eccentricity = cross(arcs[0].departure_velocity, momentum) / problem.mu - start;
  const double cosine = -dot(eccentricity, level);
  const bool starts_later = dot(cross(start, level), pole) > 0 && dot(start, level) > cosine;
  if (std::abs(cosine) >= 1 || starts_later) return std::nullopt;

  const double sine = std::sqrt(1 - cosine * cosine);
  const Vec3 hinge = level * cosine - cross(pole, level) * sine;
  const Vec3 across = cross(pole, hinge);
  const Vec3 turn = normalized(across * sine + pole * rise) - across;
  const double speed = problem.mu * (1 + dot(eccentricity, hinge)) / length(momentum);
  const Vec3 arrival = arcs[0].arrival_velocity;
  return BrokenPlane{{arcs[0].departure_velocity, arrival + turn * dot(arrival, across)},
                     speed * length(turn)};
}

/// Of one call of `solve`.
double work_of(const TwoBurnSearch& search) {
  return 1 + search.most_revolutions + (search.may_break_plane ? 0.8 : 0);
}

}  // namespace

std::optional<TransferArc> TwoBurnSearch::solve(Schedule schedule) const {
  const double wait = schedule[0];
  const double flight = schedule[1];
  if (!(wait >= 0 && wait <= latest_departure && flight > 0)) return std::nullopt;
  const Time departure = earliest + wait;
  const State start = from.track.state_at(departure);
  const State finish = to.track.state_at(departure + flight);
  std::optional<TransferArc> best;
  const auto consider = [&](const LambertSolution& arc, double mid_course) {
    const Vec3 leaving = arc.departure_velocity - start.velocity;
    const Vec3 arriving = arc.arrival_velocity - finish.velocity;
    const Transfer transfer{departure,
                            departure + flight,
                            from.delta_v(leaving),
                            to.delta_v(arriving),
                            length(leaving),
                            length(arriving),
                            mid_course};
    if ((!best || transfer.delta_v() < best->transfer.delta_v()) &&
        !dips_below(centre, clearance, {start.position, arc.departure_velocity}, flight)) {
      best = {transfer, leaving, arriving};
    }
  };
  const LambertProblem problem{centre.mu,           start.position, finish.position, flight,
                               from.track.normal(), false,          most_revolutions};
  for (const LambertSolution& arc : solve_lambert(problem)) consider(arc, 0);
  if (const auto broken = may_break_plane ? break_plane(problem) : std::nullopt)
    consider(broken->arc, broken->delta_v);
  return best;
}

double TwoBurnSearch::cost(Schedule schedule) const {
  const auto arc = solve(schedule);
  return arc ? arc->transfer.delta_v() : infinity;
}

double TwoBurnSearch::typical_flight() const {
  const auto size = [&](const Conic& track) {
    return track.apoapsis() < centre.soi_radius ? track.semi_major_axis()
                                                : length(track.state_at(earliest).position);
  };
  return hohmann_time(centre.mu, size(from.track), size(to.track));
}

double TwoBurnSearch::synodic_period() const {
  const double one = time_scale(from.track, earliest);
  const double other = time_scale(to.track, earliest);
  return std::min(1 / std::abs(1 / one - 1 / other), 10 * std::max(one, other));
}

Task<Schedule> TwoBurnSearch::polish(Schedule start) const {
  const double step = std::min({time_scale(from.track, earliest), time_scale(to.track, earliest),
                                2 * latest_departure}) /
                      50;
  // A simplex can collapse in a narrow valley; a fresh one goes on from there.
  for (int round = 0; round < 3; ++round) {
    double work = 0;
    const auto objective = [&](Schedule schedule) {
      work += work_of(*this);
      return cost(schedule);
    };
    start = find_minimum(objective, start, {step, step});
    co_await Work(work);
  }
  co_return start;
}

Task<std::vector<Schedule>> TwoBurnSearch::search(double span) const {
  using Priced = std::pair<double, Schedule>;
  const int flights = 12 * (2 + most_revolutions);
  const double longest = (1.8 + 2 * most_revolutions) * typical_flight();
  std::vector<Priced> found;
  for (const double wait : departures_over(std::min(span, latest_departure), from.track.period())) {
    Priced cheapest{infinity, {}};
    for (int i = 1; i <= flights; ++i) {
      // Squared, so that the short flights of a vessel already on its way are tried too.
      const Schedule schedule{wait, longest * (i * i) / (flights * flights)};
      cheapest = std::min(cheapest, {cost(schedule), schedule});
    }
    if (cheapest.first < infinity) found.push_back(cheapest);
    co_await Work(flights * work_of(*this));
  }
  std::ranges::sort(found);
  found.resize(std::min<std::size_t>(found.size(), 8));
  for (Priced& priced : found) {
    priced.second = co_await polish(priced.second);
    // Of arcs that cost the same to a thousandth, the earliest is best.
    priced.first = cost(priced.second) * (1 + 1e-3 * priced.second[0] / span);
  }
  std::ranges::sort(found);
  std::vector<Schedule> schedules(found.size());
  std::ranges::transform(found, schedules.begin(), &Priced::second);
  co_return schedules;
}

Task<std::vector<Schedule>> TwoBurnSearch::search_soonest(double least, double most,
                                                          double tolerance) const {
  std::vector<Schedule> best = co_await search(std::max(least, most));
  double span = least;
  while (!best.empty() && span < best[0][0]) {
    std::vector<Schedule> sooner = co_await search(span);
    if (!sooner.empty() && cost(sooner[0]) <= tolerance * cost(best[0])) co_return sooner;
    span *= 3;
  }
  co_return best;
}

}  // namespace periapse::routing
