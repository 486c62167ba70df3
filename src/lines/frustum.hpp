#pragma once

#include <algorithm>
#include <array>

#include "periapse/lines.hpp"

namespace periapse {

/// A point in homogeneous screen coordinates, times a weight: the pixel is (x, y) / depth.
struct ClipPoint {
  double x = 0;
  double y = 0;
  double depth = 0;
  double weight = 0;  // 1 for a position, 0 for a direction

  friend ClipPoint operator+(const ClipPoint& a, const ClipPoint& b) {
    return {a.x + b.x, a.y + b.y, a.depth + b.depth, a.weight + b.weight};
  }
  friend ClipPoint operator*(const ClipPoint& a, double scale) {
    return {a.x * scale, a.y * scale, a.depth * scale, a.weight * scale};
  }
};

/// Pixels as x and y, and as z the inverse depth, which is linear across the screen.
using ScreenPoint = Vec3;

inline ScreenPoint project(const ClipPoint& point) {
  const double scale = 1 / point.depth;
  return {point.x * scale, point.y * scale, point.weight * scale};
}

/// The square of the distance in pixels from `point` to the segment between `a` and `b`.
inline double square_distance(ScreenPoint point, ScreenPoint a, ScreenPoint b) {
  const Vec3 chord{b.x - a.x, b.y - a.y, 0};
  const Vec3 offset{point.x - a.x, point.y - a.y, 0};
  const double along = chord.x * offset.x + chord.y * offset.y;
  const double chord_square = chord.x * chord.x + chord.y * chord.y;
  if (along <= 0) return offset.x * offset.x + offset.y * offset.y;
  if (along >= chord_square) return dot(offset - chord, offset - chord);
  const double across = chord.x * offset.y - chord.y * offset.x;
  return across * across / chord_square;
}

/// A camera, ready for use.
class Frustum {
 public:
  static constexpr std::size_t plane_count = 5;
  /// For the left, right, top, bottom and near planes; positive inside.
  using Clearances = std::array<double, plane_count>;

  /// What is wrong with a camera, if anything.
  static std::optional<Error> check(const Camera& camera);

  /// `margin` widens the screen on every side, in px.
  Frustum(const Camera& camera, double margin);

  [[nodiscard]] ClipPoint direction(Vec3 vector) const {
    return {dot(vector, to_x_), dot(vector, to_y_), dot(vector, forward_), 0};
  }

  [[nodiscard]] ClipPoint position(Vec3 point) const {
    ClipPoint result = direction(point - eye_);
    result.weight = 1;
    return result;
  }

  [[nodiscard]] Clearances clearances(const ClipPoint& point) const {
    return {point.x + margin_ * point.depth, right_edge_ * point.depth - point.x,
            point.y + margin_ * point.depth, bottom_edge_ * point.depth - point.y,
            point.depth - near_ * point.weight};
  }

  [[nodiscard]] bool contains(const ClipPoint& point) const {
    const Clearances all = clearances(point);
    return std::min({all[0], all[1], all[2], all[3], all[4]}) > 0;
  }

  /// Whether everything within `radius` metres of the segment between two positions is unseen.
  [[nodiscard]] bool excludes(const ClipPoint& a, const ClipPoint& b, double radius) const;

  /// The offset from the eye of what lies at a pixel, one metre deep.
  [[nodiscard]] Vec3 ray(double x, double y) const;

  [[nodiscard]] Vec3 eye() const { return eye_; }
  [[nodiscard]] double near() const { return near_; }
  [[nodiscard]] double focal_length() const { return focal_length_; }  // px
  /// The most pixels that a metre can span anywhere on the screen, one metre deep.
  [[nodiscard]] double magnification() const { return magnification_; }

 private:
  Vec3 eye_;
  Vec3 forward_;
  Vec3 right_;
  Vec3 down_;
  double focal_length_;
  double middle_x_;
  double middle_y_;
  Vec3 to_x_;
  Vec3 to_y_;
  double margin_;
  double right_edge_;
  double bottom_edge_;
  double near_;
  double magnification_;
  Clearances per_metre_;  // the most that each clearance changes in a metre
};

}  // namespace periapse
