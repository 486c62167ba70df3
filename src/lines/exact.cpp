// A conic arc is exactly a rational quadratic Bezier curve, and perspective keeps it one. So it is
// clipped by solving quadratics, and split on the screen until a proved bound holds.
// docs/lines.md has the proof.
#include "lines/exact.hpp"

#include <algorithm>
#include <utility>

namespace periapse {
namespace {

/// A quadratic in Bernstein form, of numbers or of points.
template <class Value>
struct Quadratic {
  Value start;
  Value control;
  Value end;

  /// With u = v, the value there; otherwise the control point of the part from u to v.
  [[nodiscard]] Value blossom(double u, double v) const {
    return start * ((1 - u) * (1 - v)) + control * (u * (1 - v) + v * (1 - u)) + end * (u * v);
  }
};

class Splitter {
 public:
  // The small allowance is for rounding the vertices to floats.
  Splitter(const LineOptions& options, Pen& pen)
      : tolerance_(options.tolerance * 0.998),
        depth_tolerance_(options.depth_tolerance),
        pen_(pen) {}

  void draw(const Quadratic<ClipPoint>& curve) {
    const ScreenArc arc = to_screen(project(curve.start), curve, project(curve.end));
    if (!(curve.start.depth > 0 && curve.end.depth > 0 && arc.weight > -1)) {
      pen_.lift();  // rounding has put the camera on the curve itself
      return;
    }
    pen_.put_down(arc.start);
    follow(arc, 0);
  }

 private:
  static constexpr int depth_limit = 48;
  static constexpr int most_pieces = 8;

  /// A curve on the screen, scaled so that both ends have weight 1.
  struct ScreenArc {
    ScreenPoint start;
    ScreenPoint control;  // times `weight`, so that it stays finite as that passes zero
    ScreenPoint end;
    double weight;
  };

  static ScreenArc to_screen(ScreenPoint start, const Quadratic<ClipPoint>& curve,
                             ScreenPoint end) {
    const ClipPoint control = curve.control * (1 / std::sqrt(curve.start.depth * curve.end.depth));
    return {start, {control.x, control.y, control.weight}, end, control.depth};
  }

  /// The square of the error bound over the tolerance. The curve is within w / (1 + w) of the
  /// control point's distance from the chord.
  [[nodiscard, gnu::always_inline]] double excess(const ScreenArc& arc) const {
    if (arc.weight <= 0) return infinity;
    const ScreenPoint start = arc.start * arc.weight;
    const ScreenPoint end = arc.end * arc.weight;
    const double allowed = tolerance_ * (1 + arc.weight);
    const double across = square_distance(arc.control, start, end) * (1 / (allowed * allowed));
    if (depth_tolerance_ == infinity) return across;
    const double deep = (2 * arc.control.z - start.z - end.z) /
                        (depth_tolerance_ * (1 + arc.weight) * (arc.start.z + arc.end.z));
    return std::max(across, deep * deep);
  }

  /// A test with no root or division, which passes nearly every short piece that `excess` would.
  /// For w / (1 + w) it has (3 + w^2) / 8, which is never less, and touches it at w = 1.
  [[nodiscard, gnu::always_inline]] bool is_plainly_flat(ScreenPoint from,
                                                         const Quadratic<ClipPoint>& piece,
                                                         ScreenPoint to) const {
    const double weight = piece.control.depth;
    const double ends = piece.start.depth * piece.end.depth;  // w^2 is weight^2 over this
    const Vec3 chord{to.x - from.x, to.y - from.y, 0};
    const Vec3 offset{piece.control.x - from.x * weight, piece.control.y - from.y * weight, 0};
    const double chord_square = chord.x * chord.x + chord.y * chord.y;
    const double along = chord.x * offset.x + chord.y * offset.y;
    const double error = (chord.x * offset.y - chord.y * offset.x) * (3 * ends + weight * weight);
    const double allowed = 8 * tolerance_ * ends * weight;
    return error * error <= allowed * allowed * chord_square && along > 0 &&
           along < chord_square * weight && depth_tolerance_ == infinity;
  }

  [[gnu::always_inline]] void follow(const ScreenArc& arc, int depth) {
    const double square = excess(arc);
    if (square > 1 && depth < depth_limit) {
      split(arc, square, depth + 1);
    } else {
      pen_.line_to(arc.end);
    }
  }

  /// The error falls with the square of the number of pieces, so a short arc is cut into just
  /// enough of them; halving alone would waste a third. A long one bends unevenly, and is halved.
  void split(const ScreenArc& arc, double excess_square, int depth) {
    const double needed = 1.02 * std::sqrt(std::sqrt(excess_square));
    const int pieces = needed < most_pieces ? static_cast<int>(needed) + 1 : 2;
    const auto lift = [](ScreenPoint point, double weight) {
      return ClipPoint{point.x, point.y, weight, point.z};
    };
    // In powers of t, the curve is start + 2 t slope + t^2 bend.
    const ClipPoint start = lift(arc.start, 1);
    const ClipPoint slope = lift(arc.control - arc.start, arc.weight - 1);
    const ClipPoint bend = lift(arc.end - arc.control * 2 + arc.start, 2 - 2 * arc.weight);
    const double step = 1.0 / pieces;

    Quadratic<ClipPoint> piece{{}, {}, start};
    ScreenPoint from = arc.start;
    for (int i = 0; i < pieces; ++i) {
      const ClipPoint advance = (slope + bend * (i * step)) * step;
      const ClipPoint control = piece.end + advance;
      piece = {piece.end, control, control + advance + bend * (step * step)};
      const ScreenPoint to = i + 1 < pieces ? project(piece.end) : arc.end;
      if (is_plainly_flat(from, piece, to)) {
        pen_.line_to(to);
      } else {
        follow(to_screen(from, piece, to), depth);
      }
      from = to;
    }
  }

  double tolerance_;
  double depth_tolerance_;
  Pen& pen_;
};

/// The parameters between 0 and 1 at which a curve crosses planes of the frustum.
struct Cuts {
  std::array<double, 2 * Frustum::plane_count + 1> parameters{};
  std::size_t count = 0;

  void add_roots(const Quadratic<double>& clearance) {
    const auto [a, b, c] = clearance;
    const double discriminant = b * b - a * c;
    if (discriminant <= 0) return;
    // The roots in t / (1 - t) are a / q and q / c, and neither form cancels.
    const double q = -(b + std::copysign(std::sqrt(discriminant), b));
    for (const double root : {a / (a + q), q / (q + c)}) {
      if (root > 0 && root < 1) parameters[count++] = root;
    }
  }
};

void clip_and_draw(const Quadratic<ClipPoint>& curve, const Frustum& frustum, Splitter& splitter,
                   Pen& pen) {
  const Quadratic<Frustum::Clearances> all{frustum.clearances(curve.start),
                                           frustum.clearances(curve.control),
                                           frustum.clearances(curve.end)};
  std::array<Quadratic<double>, Frustum::plane_count> crossed{};
  std::size_t crossed_count = 0;
  for (std::size_t plane = 0; plane < Frustum::plane_count; ++plane) {
    const Quadratic<double> clearance{all.start[plane], all.control[plane], all.end[plane]};
    if (std::max({clearance.start, clearance.control, clearance.end}) < 0) {
      pen.lift();
      return;
    }
    if (std::min({clearance.start, clearance.control, clearance.end}) < 0)
      crossed[crossed_count++] = clearance;
  }
  if (crossed_count == 0) {
    splitter.draw(curve);
    return;
  }

  const auto planes = std::span(crossed).first(crossed_count);
  Cuts cuts;
  for (const Quadratic<double>& clearance : planes) cuts.add_roots(clearance);
  cuts.parameters[cuts.count++] = 1;
  const auto ends = std::span(cuts.parameters).first(cuts.count);
  std::ranges::sort(ends);
  for (double from = 0; const double to : ends) {
    const double middle = (from + to) / 2;
    if (std::ranges::all_of(
            planes, [&](const auto& plane) { return plane.blossom(middle, middle) >= 0; })) {
      splitter.draw({curve.blossom(from, from), curve.blossom(from, to), curve.blossom(to, to)});
    } else {
      pen.lift();
    }
    from = to;
  }
}

/// Calls `visit(from, to)` on pieces whose control points stay near the curve.
template <class Visit>
void for_each_piece(const Conic& conic, Anomaly from, Anomaly to, const Visit& visit) {
  if (conic.is_closed()) {
    // Quarter turns, with a little slack so that rounding leaves no sliver at the end.
    constexpr double root_half = std::numbers::sqrt2 / 2;
    for (int quarter = 0; quarter < 3 && difference(to, from).cosine < root_half - 1e-3;
         ++quarter) {
      const Anomaly next{(from.sine + from.cosine) * root_half,
                         (from.cosine - from.sine) * root_half};
      visit(std::exchange(from, next), next);
    }
    visit(from, to);
  } else if (tangent_meeting(conic, from, to).weight > 2) {
    const Anomaly middle = from.sine * to.sine < 0 ? Anomaly{} : midpoint(conic, from, to);
    for_each_piece(conic, from, middle, visit);
    for_each_piece(conic, middle, to, visit);
  } else {
    visit(from, to);
  }
}

}  // namespace

void draw_exact(const ConicArc& arc, const ArcSpan& span, const Frustum& frustum,
                const LineOptions& options, Pen& pen) {
  const ClipPoint centre = frustum.position(arc.centre);
  const ClipPoint major = frustum.direction(arc.conic.terms().major);
  const ClipPoint minor = frustum.direction(arc.conic.terms().minor);
  const auto place = [&](const WeightedPoint& point) {
    return centre * point.weight + major * point.major + minor * point.minor;
  };
  Splitter splitter(options, pen);
  for_each_piece(arc.conic, span.first, span.last, [&](Anomaly from, Anomaly to) {
    clip_and_draw({place(point_at(arc.conic, from)), place(tangent_meeting(arc.conic, from, to)),
                   place(point_at(arc.conic, to))},
                  frustum, splitter, pen);
  });
}

}  // namespace periapse
