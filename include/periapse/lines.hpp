// Curves in, screen-space polylines out. No graphics library is involved.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "periapse/conic.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// A pinhole camera. Keep the origin near it, by giving every position relative to the focus.
struct Camera {
  Vec3 eye;
  Vec3 target = {};
  Vec3 up = {0, 0, 1};  // +y stands in when looking along it
  double vertical_fov = to_radians(45);
  int width = 1920;  // px
  int height = 1080;
  double near_plane = 0.5;  // m
};

/// The part of a conic that is travelled between two times; at most once round. The line has a
/// vertex at `start`, so put the object there.
struct ConicArc {
  Conic conic;
  Vec3 centre;  // of the body
  Time start;
  Time end = Time::never();  // an open conic needs a finite one
};

/// Any parametric curve, over the parameters 0 to 1.
class Curve {
 public:
  virtual ~Curve() = default;

  [[nodiscard]] virtual Vec3 point(double parameter) const = 0;
  /// An upper bound, in m, on how far the curve strays from its chord between two parameters. If
  /// its second derivative is at most A there, A (to - from)^2 / 8 is one.
  [[nodiscard]] virtual double stray(double from, double to) const = 0;
};

enum class LineMethod : std::uint8_t {
  exact,    // never further than the tolerance from the conic, by proof
  area,     // splits the span with the largest screen triangle, down to the tolerance squared
  uniform,  // 180 points, even in eccentric anomaly, whatever the view
};

struct LineOptions {
  LineMethod method = LineMethod::exact;
  double tolerance = 0.25;  // px
  double margin = 0;        // px kept beyond the edges of the screen, for wide lines
  /// For `exact`: also split until depths along a segment are right to this fraction. Edge-on
  /// orbits need that if their lines are to be hidden behind things.
  double depth_tolerance = infinity;
  std::size_t point_budget = 4096;  // for `area`, for each curve
};

struct LineVertex {
  float x;      // px from the left edge
  float y;      // px from the top edge
  float depth;  // m along the line of sight
};

/// One unbroken visible stretch of a curve, in the direction of travel.
struct LineRun {
  std::uint32_t curve;  // its index in the input
  std::uint32_t first;  // in the vertices
  std::uint32_t count;  // at least two
};

/// Holds the lines of its last call, and reuses their memory in the next.
class Tessellator {
 public:
  Tessellator();
  Tessellator(Tessellator&& other) noexcept;
  Tessellator& operator=(Tessellator&& other) noexcept;
  ~Tessellator();

  /// An impossible camera or tolerance is an error, and leaves no lines.
  Result<Done> draw(const Camera& camera, std::span<const ConicArc> arcs,
                    const LineOptions& options = {}, Executor* executor = nullptr);
  /// Always by the `area` method. Curves are read from several threads at once.
  Result<Done> draw(const Camera& camera, std::span<const Curve* const> curves,
                    const LineOptions& options = {}, Executor* executor = nullptr);

  /// In the order of the input.
  [[nodiscard]] std::span<const LineRun> runs() const;
  [[nodiscard]] std::span<const LineVertex> vertices() const;
  [[nodiscard]] std::span<const LineVertex> vertices(const LineRun& run) const {
    return vertices().subspan(run.first, run.count);
  }

 private:
  struct Buffers;
  std::unique_ptr<Buffers> buffers_;
};

}  // namespace periapse
