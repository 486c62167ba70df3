#include "arena.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "periapse/together.hpp"
#include "platform/per_thread.hpp"

namespace periapse::learning {
namespace {

constexpr std::size_t worlds_per_job = 8;
constexpr double longest_kept_flying = 1;  // s; for longer actions, the rails are worth the trip

void clip(std::span<double> actions) {
  for (double& number : actions) number = std::min(std::max(number, -1.0), 1.0);
}

void start_vessel(const Setting& setting, Episode& episode, VesselId vessel,
                  const Mapping<Dispersion>& mapping, std::span<const double> draws) {
  if (mapping.size() == 0) return;
  Dispersion dispersion;
  mapping.apply(draws, dispersion);
  Sensors sensors(setting, episode, vessel);
  disperse(episode.world, sensors.own.id, sensors.axes(), dispersion);
}

}  // namespace

Arena::Arena(Task task, World start, std::size_t count, std::shared_ptr<Executor> executor)
    : task_(std::move(task)),
      start_(std::move(start)),
      episodes_(count, {start_}),
      is_new_(count),
      executor_(std::move(executor)) {}

void Arena::begin(std::size_t index, std::span<const double> draws, std::optional<World> world) {
  const Setting& setting = task_.setting;
  Episode episode{world ? *std::move(world) : start_};
  start_vessel(setting, episode, setting.agent, task_.starts, draws);
  start_vessel(setting, episode, setting.target, task_.target_starts,
               draws.subspan(task_.starts.size()));
  Sensors sensors(setting, episode, setting.agent);
  const Vec3 offset = sensors.relative().position;
  episode.progress = {.start_time = episode.world.time().seconds(),
                      .start_mass = task_.needs_mass ? sensors.instruments().mass : 0,
                      .closest = length(offset),
                      .offset = offset};
  episodes_[index] = std::move(episode);
  is_new_[index] = 1;
}

void Arena::command(World& world, const Bearing& vessel, const Mapping<Orders>& mapping,
                    std::span<const double> action) const {
  Command order = SetControls{vessel.id, world.controls(vessel.id)};
  Orders orders{vessel.axes, std::get<SetControls>(order).controls};
  orders.controls.keep_flying =
      task_.setting.interval <= longest_kept_flying && !vessel.is_touching;
  mapping.apply(action, orders);
  prepare(world, vessel.id, orders);
  static_cast<void>(world.apply(order));
}

void Arena::take_in(Episode& episode, std::span<const Event> events) const {
  Progress& progress = episode.progress;
  const VesselId agent = task_.setting.agent;
  for (const Event& event : events) {
    if (event.vessel != agent && event.other != agent) continue;
    progress.has_docked |= event.kind == EventKind::docked;
    progress.has_collided |= event.kind == EventKind::collision || event.kind == EventKind::smashed;
    progress.is_damaged |= event.vessel == agent && (event.kind == EventKind::part_broken ||
                                                     event.kind == EventKind::part_burned);
  }
  if (!task_.needs_closest) return;
  // Over so short a time, the relative path is taken to be straight.
  const Vec3 from =
      std::exchange(progress.offset, Sensors(task_.setting, episode, agent).relative().position);
  const Vec3 travel = progress.offset - from;
  const double along = -dot(from, travel) / std::max(dot(travel, travel), 1e-12);
  progress.closest =
      std::min(progress.closest, length(from + travel * std::clamp(along, 0.0, 1.0)));
}

/// By one action. A long one is cut into pieces if the closest distance must be followed.
void Arena::advance(std::span<Episode* const> episodes) const {
  constexpr double most_pieces = 10'000;
  const double interval = task_.setting.interval;
  const int pieces =
      task_.needs_closest ? static_cast<int>(std::min(std::ceil(interval), most_pieces)) : 1;
  std::array<Time, worlds_per_job> starts;
  std::ranges::transform(episodes, starts.begin(), [](Episode* it) { return it->world.time(); });
  std::array<Advance, worlds_per_job> advances;
  for (int piece = 1; piece <= pieces; ++piece) {
    const double elapsed = interval * (static_cast<double>(piece) / pieces);
    for (std::size_t i = 0; i < episodes.size(); ++i)
      advances[i] = {&episodes[i]->world, starts[i] + elapsed};
    advance_together(std::span(advances).first(episodes.size()));
    for (std::size_t i = 0; i < episodes.size(); ++i) take_in(*episodes[i], advances[i].events);
  }
}

void Arena::step_some(std::size_t first, std::size_t last, std::span<const double> actions,
                      std::span<const double> target_actions, const Sheet& sheet) {
  const Setting& setting = task_.setting;
  std::array<Episode*, worlds_per_job> going{};
  std::size_t count = 0;
  for (std::size_t index = first; index < last; ++index) {
    if (std::exchange(is_new_[index], 0) != 0) continue;
    Episode& episode = episodes_[index];
    if (!episode.last) episode.last = Sensors(setting, episode, setting.agent).bearing();
    const Bearing& agent = *episode.last;
    if (task_.last_stage) stage_if_spent(episode.world, agent.id, *task_.last_stage);
    command(episode.world, agent, task_.actions, actions.subspan(index * task_.actions.size()));
    if (const std::size_t width = task_.target_actions.size(); width > 0) {
      command(episode.world, Sensors(setting, episode, setting.target).bearing(),
              task_.target_actions, target_actions.subspan(index * width));
    }
    going[count++] = &episode;
  }
  advance(std::span(going).first(count));
  read_some(first, last, sheet);
}

void Arena::step(std::span<double> actions, std::span<double> target_actions, const Sheet& sheet) {
  clip(actions);
  clip(target_actions);
  const std::size_t width = task_.actions.size();
  const std::span rows = sheet.values.subspan((task_.row_count + 1) * size());
  for (std::size_t column = 0; column < width; ++column) {
    for (std::size_t index = 0; index < is_new_.size(); ++index)
      rows[column * size() + index] = is_new_[index] == 0 ? actions[index * width + column] : 0;
  }
  // The worlds together are larger than the cache, so each step begins with those that came last.
  is_backward_ = !is_backward_;
  const std::size_t jobs = (size() + worlds_per_job - 1) / worlds_per_job;
  const auto job = [&](std::size_t number) {
    const std::size_t first = (is_backward_ ? jobs - 1 - number : number) * worlds_per_job;
    step_some(first, std::min(size(), first + worlds_per_job), actions, target_actions, sheet);
  };
  executor_->run(jobs, std::cref(job));
  weigh_up(0, size(), sheet);
}

void Arena::settle(std::span<const bool> chosen, double duration, const Sheet& sheet) {
  constexpr double stride = 0.1;  // s
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < size(); ++index) {
    if (chosen[index]) indices.push_back(index);
  }
  executor_->run(indices.size(), [&](std::size_t job) {
    Episode& episode = episodes_[indices[job]];
    World& world = episode.world;
    const VesselId id = world.carrier(task_.setting.agent);
    static_cast<void>(world.apply(SetControls{id, {.brakes = world.controls(id).brakes}}));
    static_cast<void>(world.apply(SetLoad{id}));
    const Time end = world.time() + duration;
    const auto moves = [&] {
      const Glance own = glance_at(world, id);
      return own.is_stepping || !(own.is_touching || own.is_destroyed);
    };
    while (end - world.time() > 1e-9 && moves())
      take_in(episode, world.advance_to(std::min(end, world.time() + stride)));
    read_some(indices[job], indices[job] + 1, sheet);
    weigh_up(indices[job], indices[job] + 1, sheet);
  });
}

void Arena::read(const Sheet& sheet) {
  std::ranges::fill(is_new_, 0);
  std::ranges::fill(sheet.values.subspan((task_.row_count + 1) * size()), 0);
  executor_->run(size(), [&](std::size_t index) { read_some(index, index + 1, sheet); });
  weigh_up(0, size(), sheet);
}

void Arena::read_some(std::size_t first, std::size_t last, const Sheet& sheet) {
  auto& vessels = platform::per_thread<std::vector<Sensors>>();  // kept for its capacity
  vessels.clear();
  for (std::size_t index = first; index < last; ++index)
    vessels.emplace_back(task_.setting, episodes_[index], task_.setting.agent);
  for (std::size_t index = first; Sensors & vessel : vessels)
    episodes_[index++].last = vessel.bearing();
  const std::size_t stride = size();
  for (const auto& [reading, row] : task_.rows)
    reading->read(vessels, &sheet.values[row * stride + first], stride);
  std::ranges::transform(
      vessels, &sheet.flags[(task_.row_count + 1) * size() + first],
      [&](const Sensors& it) { return it.time() > task_.setting.time_limit - 1e-9; });
}

/// Works out the flags, the scores, the limits and the observations from the readings.
void Arena::weigh_up(std::size_t first, std::size_t last, const Sheet& sheet) const {
  const std::size_t count = last - first;
  const auto row = [&](std::size_t number) { return &sheet.values[number * size() + first]; };
  for (const auto& [reading, number] : task_.rows) {
    if (reading->kind != Reading::Kind::flag) continue;
    std::transform(row(number), row(number) + count, &sheet.flags[number * size() + first],
                   [](double value) { return value != 0; });
  }
  double* score = row(task_.row_count);
  std::fill_n(score, count, 0);
  for (const auto [number, weight, unused] : task_.score) {
    const double* values = row(number);
    for (std::size_t i = 0; i < count; ++i) score[i] += weight * values[i];
  }
  bool* is_past = &sheet.flags[task_.row_count * size() + first];
  std::fill_n(is_past, count, false);
  for (const auto [number, low, high] : task_.limits) {
    const double* values = row(number);
    for (std::size_t i = 0; i < count; ++i) {
      if (values[i] < low || values[i] > high) is_past[i] = true;
    }
  }
  const std::size_t width = task_.observations.size();
  for (std::size_t column = 0; column < width; ++column) {
    const double* values = row(task_.observations[column].row);
    const double scale = 1 / task_.observations[column].first;
    float* seen = &sheet.observations[first * width + column];
    for (std::size_t i = 0; i < count; ++i) {
      constexpr double limit = observation_limit;
      seen[i * width] = static_cast<float>(std::min(std::max(values[i] * scale, -limit), limit));
    }
  }
}

}  // namespace periapse::learning
