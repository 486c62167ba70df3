#include "charts/flown_path.hpp"

#include <algorithm>

namespace periapse {
namespace {

using Sample = Telemetry::Sample;
using Motion = FlownPath::Motion;

constexpr int most_points_between = 256;
constexpr double smooth_turn = 0.03;  // rad between points
constexpr double ground_margin = 1;   // m; a vessel at rest does not come lower

Motion motion_of(const Sample& sample) {
  if (sample.thrust > 0) return Motion::burning;
  return sample.situation == Situation::flying ? Motion::in_air : Motion::coasting;
}

bool is_earthbound(const Sample& sample) {
  return !sample.periapsis || sample.situation == Situation::flying;
}

void add_point(FlownPath& path, const System& system, BodyId body, FlownPath::Point point) {
  point.position += system.relative_state(body, path.frame, point.time).position;
  path.points.push_back(point);
}

/// Returns false if the samples are more than a revolution apart. A run of such gaps gets one
/// revolution in all.
bool fill_coast(FlownPath& path, const System& system, const Sample& from, Time until) {
  if (from.is_stepping || !from.periapsis) return true;
  const auto conic = Conic::from_state(system[from.body].mu, from.state, from.time);
  if (!conic) return true;
  const double duration = std::min(until - from.time, conic->period());
  if (duration == conic->period() && path.points.back().motion == Motion::unknown) return false;
  const double turn = duration * length(from.state.velocity) / length(from.state.position);
  const int count = static_cast<int>(std::min<double>(turn / smooth_turn, most_points_between));
  for (int index = 1; index <= count; ++index) {
    const Time time = from.time + duration * index / (count + 1);
    add_point(path, system, from.body, {time, conic->state_at(time).position, Motion::coasting});
  }
  return duration < conic->period();
}

}  // namespace

FlownPath FlownPath::trace(const System& system, Samples samples, BodyId frame) {
  const bool turns_with_body = std::ranges::all_of(samples, is_earthbound);
  FlownPath path{frame, {}};
  const Sample* last = nullptr;
  double least_height = infinity;
  for (const Sample& sample : samples) {
    if (!system.is_within(sample.body, frame)) {
      last = nullptr;
      continue;
    }
    const bool is_joined = last != nullptr && fill_coast(path, system, *last, sample.time);
    const Vec3 position = turns_with_body
                              ? system[sample.body].surface_state(sample.surface, {}).position
                              : sample.state.position;
    add_point(path, system, sample.body,
              {sample.time, position, is_joined ? motion_of(sample) : Motion::unknown});
    last = &sample;
    if (!turns_with_body && sample.body == frame && sample.height < least_height - ground_margin) {
      least_height = sample.height;
      path.ground_time = sample.time;
    }
  }
  return path;
}

Vec3 FlownPath::pole() const {
  Vec3 swept;
  for (std::size_t index = 1; index < points.size(); ++index) {
    if (points[index].motion != Motion::unknown)
      swept += cross(normalized(points[index - 1].position), normalized(points[index].position));
  }
  return normalized(swept, {0, 0, 1});
}

BodyId frame_of(const System& system, Samples samples) {
  BodyId frame = samples.front().body;
  for (const Sample& sample : samples) {
    while (!system.is_within(sample.body, frame)) frame = system[frame].parent;
  }
  return frame;
}

}  // namespace periapse
