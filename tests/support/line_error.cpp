#include "support/line_error.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace periapse::testing {
namespace {

class Judge {
 public:
  Judge(const Camera& camera, const ConicArc& arc) : camera_(camera), arc_(arc) {
    forward_ = normalized(camera.target - camera.eye);
    right_ = normalized(cross(forward_, camera.up));
    focal_length_ = camera.height / 2.0 / std::tan(camera.vertical_fov / 2);
    const double duration = arc.end == Time::never() ? infinity : arc.end - arc.start;
    const double span = std::min(duration, arc.conic.period());
    for (int i = 0; i < 16; ++i)
      refine(sample(arc.start + span * i / 16), sample(arc.start + span * (i + 1) / 16), 0);
  }

  /// `runs` are all the polylines drawn for the arc.
  [[nodiscard]] LineError judge(const std::vector<std::span<const LineVertex>>& runs) const {
    LineError error;
    std::vector<Segment> drawn;
    for (const auto& run : runs) {
      for (std::size_t i = 1; i < run.size(); ++i)
        drawn.push_back({{run[i - 1].x, run[i - 1].y}, {run[i].x, run[i].y}});
    }
    error.segments = drawn.size();
    std::size_t hint = 0;
    for (const Vec3 point : visible_) raise(error.curve_to_line, point, drawn, hint);
    hint = 0;
    for (const auto& [from, to] : drawn) {
      for (const Vec3 point : {from, (from + to) / 2, to})
        raise(error.line_to_curve, point, reference_, hint);
    }
    return error;
  }

 private:
  struct Segment {
    Vec3 from;
    Vec3 to;

    [[nodiscard]] double distance(Vec3 point) const {
      const Vec3 along = to - from;
      const double share = dot(along, along) > 0 ? dot(point - from, along) / dot(along, along) : 0;
      return length(from + along * std::clamp(share, 0.0, 1.0) - point);
    }
  };

  struct Sample {
    Time time;
    Vec3 offset;  // from the eye
    Vec3 pixel;
    double depth;
  };

  [[nodiscard]] Sample sample(Time time) const {
    const Vec3 offset = (arc_.centre - camera_.eye) + arc_.conic.state_at(time).position;
    const double depth = dot(offset, forward_);
    return {time,
            offset,
            {camera_.width / 2.0 + focal_length_ * dot(offset, right_) / depth,
             camera_.height / 2.0 - focal_length_ * dot(offset, cross(right_, forward_)) / depth},
            depth};
  }

  /// The distance inside each plane of the frustum, in m.
  [[nodiscard]] std::array<double, 5> clearances(const Sample& at) const {
    const auto side = [&](Vec3 axis, double half) {
      return dot(at.offset, normalized(forward_ * half + axis * focal_length_));
    };
    const Vec3 up = cross(right_, forward_);
    return {side(right_, camera_.width / 2.0), side(-right_, camera_.width / 2.0),
            side(up, camera_.height / 2.0), side(-up, camera_.height / 2.0),
            at.depth - camera_.near_plane};
  }

  void refine(const Sample& a, const Sample& b, int depth) {
    const Sample middle = sample(a.time + (b.time - a.time) / 2);
    const double chord = length(middle.offset - a.offset) + length(b.offset - middle.offset);
    const double bulge =
        depth < 3 ? chord : std::min(chord, 8 * length(middle.offset - (a.offset + b.offset) / 2));
    const auto of_a = clearances(a);
    const auto of_b = clearances(b);
    for (std::size_t i = 0; i < 5; ++i) {
      if (std::max(of_a[i], of_b[i]) < -bulge) return;
    }
    const double nearest = std::max(std::min(a.depth, b.depth) - bulge, camera_.near_plane);
    const bool flat = bulge / 8 * 2 * focal_length_ / nearest < line_error_resolution;
    const bool ahead = std::min(a.depth, b.depth) > camera_.near_plane / 2;
    if (depth < 70 && !(flat && ahead && length(a.pixel - b.pixel) < 50)) {
      refine(a, middle, depth + 1);
      refine(middle, b, depth + 1);
      return;
    }
    reference_.push_back({a.pixel, b.pixel});
    for (const Sample& end : {a, b}) {
      if (std::ranges::min(clearances(end)) > 1e-6 * end.depth + 1e-4)
        visible_.push_back(end.pixel);
    }
  }

  /// Raises `worst` to the distance from `point` to `segments`, searching outward from `hint`.
  static void raise(double& worst, Vec3 point, const std::vector<Segment>& segments,
                    std::size_t& hint) {
    double least = infinity;
    for (std::size_t i = 0, start = hint; i < segments.size() && least > worst; ++i) {
      const std::size_t index = (start + i) % segments.size();
      const double distance = segments[index].distance(point);
      if (distance < least) hint = index;
      least = std::min(least, distance);
    }
    worst = std::max(worst, least);
  }

  Camera camera_;
  ConicArc arc_;
  Vec3 forward_;
  Vec3 right_;
  double focal_length_;
  std::vector<Segment> reference_;
  std::vector<Vec3> visible_;
};

}  // namespace

LineError measure_line_error(const Camera& camera, const ConicArc& arc, const Tessellator& lines,
                             std::size_t curve) {
  std::vector<std::span<const LineVertex>> runs;
  for (const LineRun& run : lines.runs()) {
    if (run.curve == curve) runs.push_back(lines.vertices(run));
  }
  return Judge(camera, arc).judge(runs);
}

}  // namespace periapse::testing
