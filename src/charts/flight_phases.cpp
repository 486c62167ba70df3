#include "charts/flight_phases.hpp"

#include <algorithm>

namespace periapse {
namespace {

constexpr std::size_t most_stretches = 10;
constexpr double shortest_wait = 420;  // s; a shorter one stays within its stretch
constexpr double briefest_width = 60;  // s; a briefer stretch is as wide as one of this length
constexpr double least_burn = 20;      // m/s; a mere trim is left within its coast
constexpr double wait_width = 26;      // px
constexpr double low_height = 2000;    // m, under which a fall is worth watching

/// The indices of a first and a last sample.
struct Stretch {
  std::size_t first;
  std::size_t last;
};

bool is_on_ground(const Telemetry::Sample& sample) { return !sample.periapsis; }

bool is_in_space(const Telemetry::Sample& sample) {
  return !is_on_ground(sample) && sample.situation != Situation::flying;
}

bool is_low(const Telemetry::Sample& sample) {
  return sample.dynamic_pressure > 0 || sample.height < low_height;
}

/// Turning in space is stepped too, but shows on none of the plots.
bool is_eventful(const Telemetry::Sample& sample) {
  return sample.is_stepping && (sample.thrust > 0 || is_low(sample));
}

std::vector<Stretch> find_stretches(Samples samples) {
  const auto is_near = [&](std::size_t early, std::size_t late) {
    return samples[late].time - samples[early].time < shortest_wait;
  };
  const std::size_t end = samples.size() - 1;
  std::vector<Stretch> stretches;
  for (std::size_t index = 0; index <= end; ++index) {
    if (!is_eventful(samples[index])) continue;
    // A sample on each side holds the start and the end of what happens.
    const std::size_t before = index > 0 && is_near(index - 1, index) ? index - 1 : index;
    const std::size_t after = index < end && is_near(index, index + 1) ? index + 1 : index;
    if (stretches.empty() || !is_near(stretches.back().last, before))
      stretches.push_back({is_near(0, before) ? 0 : before, after});
    stretches.back().last = is_near(after, end) ? end : after;
  }
  return stretches;
}

void keep_notable(std::vector<Stretch>& stretches, Samples samples) {
  std::erase_if(stretches, [&](const Stretch& stretch) {
    const Samples own = samples.subspan(stretch.first, stretch.last - stretch.first + 1);
    return own.back().delta_v_spent - own.front().delta_v_spent < least_burn &&
           std::ranges::none_of(own, is_low);
  });
  std::ranges::stable_sort(stretches, std::greater(),
                           [](const Stretch& stretch) { return stretch.last - stretch.first; });
  stretches.resize(std::min(stretches.size(), most_stretches));
  std::ranges::sort(stretches, {}, &Stretch::first);
}

std::vector<Phase> find_phases(Samples samples) {
  std::vector<Stretch> stretches = find_stretches(samples);
  keep_notable(stretches, samples);
  if (stretches.empty()) return {{samples}};
  std::vector<Phase> phases;
  std::size_t reached = 0;
  const auto extend_to = [&](std::size_t last, bool is_idle) {
    if (last > reached) phases.push_back({samples.subspan(reached, last - reached + 1), is_idle});
    reached = last;
  };
  for (const Stretch& stretch : stretches) {
    extend_to(stretch.first, true);
    extend_to(stretch.last, false);
  }
  extend_to(samples.size() - 1, true);
  return phases.empty() ? std::vector<Phase>{{samples}} : phases;
}

double weight_of(const Phase& phase) {
  return phase.is_idle ? 0 : std::sqrt(std::max(phase.duration(), briefest_width));
}

/// `next_body` is the one that the vessel is at when the following phase ends.
const char* name_of(const Phase& phase, BodyId next_body) {
  const Telemetry::Sample& first = phase.samples.front();
  const Telemetry::Sample& last = phase.samples.back();
  if (std::ranges::all_of(phase.samples, is_on_ground)) return phase.is_idle ? "Rest" : "Ground";
  if (phase.is_idle || std::ranges::none_of(phase.samples, is_eventful)) return "Coast";
  if (!is_in_space(first)) return is_on_ground(first) && is_in_space(last) ? "Ascent" : "Flight";
  if (std::ranges::count(phase.samples, Situation::flying, &Telemetry::Sample::situation) > 0)
    return is_in_space(last) ? "Aerobraking" : "Re-entry";
  if (last.situation == Situation::destroyed) return "Descent";
  if (std::ranges::any_of(phase.samples, is_on_ground)) return "Landing";
  if (first.situation == Situation::escaping)
    return last.situation == Situation::escaping ? "Correction" : "Capture";
  return next_body != last.body || last.situation == Situation::escaping ? "Departure" : "Burn";
}

}  // namespace

double telling_speed(const Telemetry::Sample& sample) {
  const bool is_near = sample.surface.altitude < length(sample.state.position) / 2;
  return is_near ? sample.surface_speed : length(sample.state.velocity);
}

std::vector<Phase> lay_out_phases(Samples samples, double left, double right) {
  std::vector<Phase> phases = find_phases(samples);
  double room = right - left;
  double total = 0;
  for (const Phase& phase : phases) {
    room -= phase.is_idle ? wait_width : 0;
    total += weight_of(phase);
  }
  for (Phase& phase : phases) {
    const Phase& next = &phase == &phases.back() ? phase : *std::next(&phase);
    phase.name = name_of(phase, next.samples.back().body);
    phase.left = left;
    left += phase.is_idle ? wait_width : room * weight_of(phase) / total;
    phase.right = left;
  }
  return phases;
}

double pixel_at(std::span<const Phase> phases, Time time) {
  const auto next = std::ranges::upper_bound(phases.subspan(1), time, {}, &Phase::start);
  return std::prev(next)->pixel(time);
}

}  // namespace periapse
