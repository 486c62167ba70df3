#include "planning/route.hpp"

#include <algorithm>

namespace periapse {
namespace {

/// Whether an arc dips below `floor` on its way.
bool dips_below(double floor, double mu, const State& start, double duration) {
  const auto conic = Conic::from_state(mu, start);
  if (!conic) return true;
  return conic->periapsis() < std::min(floor, 0.999 * length(start.position)) &&
         conic->next_passage(0, Time()) < Time(duration);
}

/// An open track has no period; the time to cross its own distance stands in.
double time_scale(const Conic& track, Time time) {
  const State state = track.state_at(time);
  return std::min(track.period(), 100 * length(state.position) / length(state.velocity));
}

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

}  // namespace

double Terminal::delta_v(Vec3 relative) const {
  if (body == nullptr) return length(relative);
  const double circular_square = body->mu / orbit_radius;
  // The speed is given at the edge of the sphere of influence, not at infinity.
  const double excess_square = dot(relative, relative) - 2 * body->mu / body->soi_radius;
  const double speed_square = excess_square + 2 * circular_square;
  double alignment = 1;  // the cosine of the turn out of the orbit's plane
  if (orbit_pole) {
    const double eccentricity = 1 + std::max(excess_square / circular_square, 1e-9);
    const double climb = dot(normalized(relative), *orbit_pole);
    alignment =
        std::sqrt(std::max(0.0, 1 - climb * climb / (1 - 1 / (eccentricity * eccentricity))));
  }
  return std::sqrt(std::max(0.0, speed_square + circular_square -
                                     2 * alignment * std::sqrt(speed_square * circular_square)));
}

std::optional<RouteSolution> Route::solve(Schedule schedule) const {
  const auto [wait, flight] = schedule;
  if (!(wait >= 0 && wait <= latest_departure && flight > 0)) return std::nullopt;
  const Time departure = earliest + wait;
  const State start = from.track.state_at(departure);
  const State finish = to.track.state_at(departure + flight);
  std::optional<RouteSolution> best;
  for (const LambertSolution& arc :
       solve_lambert({centre.mu, start.position, finish.position, flight, from.track.normal(),
                      false, most_revolutions})) {
    const Vec3 leaving = arc.departure_velocity - start.velocity;
    const Vec3 arriving = arc.arrival_velocity - finish.velocity;
    const RouteSolution candidate{{departure, departure + flight, from.delta_v(leaving),
                                   to.delta_v(arriving), length(leaving), length(arriving)},
                                  arc};
    if ((!best || candidate.cost() < best->cost()) &&
        !dips_below(centre.radius + clearance, centre.mu, {start.position, arc.departure_velocity},
                    flight)) {
      best = candidate;
    }
  }
  return best;
}

double Route::cost(Schedule schedule) const {
  const auto solution = solve(schedule);
  return solution ? solution->cost() : infinity;
}

double Route::typical_flight() const {
  const auto size = [&](const Conic& track) {
    return track.apoapsis() < centre.soi_radius ? track.semi_major_axis()
                                                : length(track.state_at(earliest).position);
  };
  const double axis = (size(from.track) + size(to.track)) / 2;
  return pi * axis * std::sqrt(axis / centre.mu);
}

double Route::synodic_period() const {
  const double one = time_scale(from.track, earliest);
  const double other = time_scale(to.track, earliest);
  return std::min(1 / std::abs(1 / one - 1 / other), 10 * std::max(one, other));
}

Schedule Route::polish(Schedule start) const {
  const double step = std::min({time_scale(from.track, earliest), time_scale(to.track, earliest),
                                2 * latest_departure}) /
                      50;
  const auto objective = [this](Schedule schedule) { return cost(schedule); };
  // A simplex can collapse in a narrow valley; a fresh one goes on from there.
  for (int round = 0; round < 3; ++round) start = find_minimum(objective, start, {step, step});
  return start;
}

std::vector<Schedule> Route::search(double span) const {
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
  }
  std::ranges::sort(found);
  found.resize(std::min<std::size_t>(found.size(), 8));
  for (auto& [price, schedule] : found) {
    schedule = polish(schedule);
    // Of routes that cost the same to a thousandth, the earliest is best.
    price = cost(schedule) * (1 + 1e-3 * schedule[0] / span);
  }
  std::ranges::sort(found);
  std::vector<Schedule> schedules;
  schedules.reserve(found.size());
  for (const auto& [price, schedule] : found) schedules.push_back(schedule);
  return schedules;
}

std::vector<Schedule> Route::search_soonest(double least, double most) const {
  constexpr double tolerance = 1.03;
  std::vector<Schedule> best = search(std::max(least, most));
  double span = least;
  while (!best.empty() && span < best[0][0]) {
    std::vector<Schedule> sooner = search(span);
    if (!sooner.empty() && cost(sooner[0]) <= tolerance * cost(best[0])) return sooner;
    span *= 3;
  }
  return best;
}

}  // namespace periapse
