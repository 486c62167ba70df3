// A* search (Hart, Nilsson and Raphael, IEEE Transactions on Systems Science and Cybernetics 4,
// 1968) on a ladder of grids. The coarsest spans the whole way, and each finer one only the start
// of the one above, so the work for each metre does not grow with the length of the drive.
#include "pilot/rover/route.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "periapse/units.hpp"

namespace periapse::rover {
namespace {

constexpr double finest_cell = 5;  // m
constexpr double cell_ratio = 5;
constexpr double widest_span = 120;  // cells of the coarsest grid, from the start to the goal
constexpr double lead_cells = 12;    // of a grid, to which the next finer one leads
constexpr double widest_gap = 25;    // m short of a barred goal, that count as there
constexpr int most_expansions = 30'000;
constexpr double expansion_work = 5;
constexpr double greed = 1.5;  // weights the distance to go: far less work, for a little more way

using Cell = std::pair<int, int>;

class GridSearch {
 public:
  GridSearch(const Country& country, double cell) : country_(country), cell_(cell) {}

  /// To within `radius` of `goal`, or else as near as it can get.
  Task<Track> find(Vec3 start, Vec3 goal, double radius) {
    using Open = std::pair<double, Cell>;
    std::priority_queue<Open, std::vector<Open>, std::greater<>> open;
    const Cell first{std::lround(start.x / cell_), std::lround(start.y / cell_)};
    site_at(first).cost = 0;
    escape_grade_ = 1.2 * site_at(first).grade;
    open.emplace(0, first);
    Cell nearest = first;
    const auto gap = [&](Cell cell) { return length(point_of(cell) - goal); };
    for (int count = 0; count < most_expansions && !open.empty() && gap(nearest) > radius;) {
      const Cell cell = open.top().second;
      open.pop();
      Site& site = site_at(cell);
      if (std::exchange(site.is_closed, true)) continue;
      if (gap(cell) < gap(nearest)) nearest = cell;
      for (int i = 0; i < 9; ++i) {
        const Cell next{cell.first + i % 3 - 1, cell.second + i / 3 - 1};
        Site& other = site_at(next);
        const double cost =
            other.is_closed ? infinity : site.cost + cost_of(cell, site, next, other);
        if (!(cost < other.cost)) continue;
        other.cost = cost;
        other.previous = cell;
        open.emplace(cost + greed * gap(next), next);
      }
      ++count;
      co_await Work(expansion_work);
    }
    has_arrived_ = gap(nearest) <= radius;
    note_barrier(nearest, goal);
    Track track;
    for (Cell cell = nearest; cell != first; cell = site_at(cell).previous)
      track.push_back(point_of(cell));
    track.push_back(start);
    std::ranges::reverse(track);
    co_return track;
  }

  [[nodiscard]] bool has_arrived() const { return has_arrived_; }
  /// What lies between the end of the last track and its goal.
  [[nodiscard]] const std::string& barrier() const { return barrier_; }

 private:
  struct Site {
    double height = 0;
    double grade = 0;
    double intrusion = 0;  // m into the nearest obstacle
    double cost = infinity;
    Cell previous = {};
    bool is_closed = false;
  };

  [[nodiscard]] Vec3 point_of(Cell cell) const {
    return {cell.first * cell_, cell.second * cell_, 0};
  }
  [[nodiscard]] bool is_wet(const Site& site) const {
    return country_.has_sea && site.height < 0.5;
  }

  Site& site_at(Cell cell) {
    const auto [found, is_new] = sites_.try_emplace(cell);
    Site& site = found->second;
    if (!is_new) return site;
    const Elevation ground = country_.ground->at(country_.map.direction_of(point_of(cell)));
    site.height = ground.height;
    site.grade = length(ground.gradient) / (country_.map.radius + ground.height);
    if (cell_ > finest_cell) return site;
    for (const Obstacle& obstacle : country_.obstacles)
      site.intrusion =
          std::max(site.intrusion, obstacle.radius - length(obstacle.point - point_of(cell)));
    return site;
  }

  /// A place that is barred may still be left, by any way that makes it no worse.
  [[nodiscard]] double cost_of(Cell from, const Site& here, Cell to, const Site& there) const {
    const double distance = length(point_of(to) - point_of(from));
    const double rise = std::abs(there.height - here.height) / distance;
    const double limit = country_.steepest_grade;
    // One steep sample of a coarse cell does not prove that there is no way through it.
    const double proven = cell_ > finest_cell * cell_ratio ? rise : std::max(rise, there.grade);
    if ((is_wet(there) && !(is_wet(here) && there.height > here.height)) ||
        there.intrusion > here.intrusion ||
        proven > (here.grade > limit ? std::max(here.grade, escape_grade_) : limit))
      return infinity;
    const double strain = std::max(rise, there.grade) / limit;
    return distance * (1 + 8 * strain * strain * strain + there.intrusion);
  }

  void note_barrier(Cell nearest, Vec3 goal) {
    const Vec3 way = normalized(goal - point_of(nearest));
    const Site& next =
        site_at({nearest.first + std::lround(way.x), nearest.second + std::lround(way.y)});
    barrier_ = is_wet(next) ? "water"
               : next.intrusion > 0
                   ? "another vessel"
                   : fmt::format("slopes of more than {:.0f} degrees",
                                 to_degrees(elementary::atan2(country_.steepest_grade, 1)));
  }

  const Country& country_;
  double cell_;  // m
  std::map<Cell, Site> sites_;
  double escape_grade_ = 0;  // that it may cross, to get off a steep slope where it starts
  bool has_arrived_ = false;
  std::string barrier_;
};

/// In m along the first stretch of a track, which has at least two points.
double way_made(const Track& track, Vec3 point) {
  return dot(point - track[0], normalized(track[1] - track[0]));
}

double cell_of(std::size_t level) {
  double cell = finest_cell;
  for (std::size_t i = 0; i < level; ++i) cell *= cell_ratio;
  return cell;
}

/// For the next finer track: `lead` m along this one, or the place itself if this ends `near` it.
Vec3 goal_along(const Track& track, Vec3 start, double lead, double near) {
  const bool arrives = length_left(track, start) < lead && length(track.back()) <= near;
  return arrives ? Vec3{} : point_along(track, start, lead);
}

}  // namespace

Task<Route> extend_route(Country country, Route route, Vec3 start) {
  if (route.tracks.empty()) {
    route.tracks.resize(1);
    while (widest_span * cell_of(route.tracks.size() - 1) < length(start))
      route.tracks.emplace_back();
  }
  Vec3 goal;
  for (std::size_t level = route.tracks.size(); level-- > 0;) {
    const double cell = cell_of(level);
    Track& track = route.tracks[level];
    trim_track(track, start);
    const double near = level == 0 ? country.arrival_radius : country.arrival_radius + 1.5 * cell;
    const bool is_whole = !track.empty() && length(track.back()) <= near;
    if (level == 0 || (!is_whole && length_left(track, start) < lead_cells * cell)) {
      GridSearch search(country, cell);
      track = co_await search.find(start, goal, goal == Vec3{} ? near : 2 * cell_ratio * cell);
      const bool is_coarsest = level + 1 == route.tracks.size();
      // Short of its goal, a fine track is still worth driving, since the next may see a way round.
      const bool gains = length(track.back() - goal) < length(start - goal) - 4 * cell;
      if (level == 0 && !search.has_arrived() && length(track.back()) <= widest_gap) {
        route.gap = length(track.back());
      } else if (!search.has_arrived() && ((is_coarsest && level > 0) || !gains)) {
        route.obstruction = fmt::format("it finds no way round {} that leads nearer than {}",
                                        search.barrier(), format_length(length(track.back())));
        break;
      }
    }
    goal = goal_along(track, start, lead_cells * cell, near);
  }
  co_return route;
}

void trim_track(Track& track, Vec3 point) {
  if (track.size() < 3) return;
  const auto nearest =
      std::ranges::min_element(track, {}, [&](Vec3 own) { return length(own - point); });
  track.erase(track.begin(), std::clamp(nearest, track.begin() + 1, track.end() - 1) - 1);
  if (track.size() > 2 && way_made(track, point) > length(track[1] - track[0]))
    track.erase(track.begin());
}

Vec3 point_along(const Track& track, Vec3 from, double distance) {
  if (track.size() < 2) return track.empty() ? from : track.back();
  double left = distance + std::max(way_made(track, from), 0.0);
  for (std::size_t i = 1; i < track.size(); ++i) {
    const Vec3 stretch = track[i] - track[i - 1];
    if (left < length(stretch)) return track[i - 1] + normalized(stretch) * left;
    left -= length(stretch);
  }
  return track.back();
}

double length_left(const Track& track, Vec3 from) {
  if (track.size() < 2) return 0;
  double sum = -way_made(track, from);
  for (std::size_t i = 1; i < track.size(); ++i) sum += length(track[i] - track[i - 1]);
  return std::max(sum, 0.0);
}

}  // namespace periapse::rover
