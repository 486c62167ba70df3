#include "encounter/sweep.hpp"

#include "encounter/separation.hpp"

namespace periapse {
namespace {

constexpr double touching = 1e-5;  // m
constexpr double nearness = 0.02;  // m within which a pair is offered to the solver
constexpr int most_advances = 64;
constexpr int step_slices = 8;

/// Walks both trees at once, and calls `leaves` on each pair of pieces whose spheres pass
/// `is_near`.
template <class Near, class Leaves>
void descend(const Exterior& a, std::uint32_t i, const Exterior& b, std::uint32_t j,
             const Near& is_near, const Leaves& leaves) {
  const Exterior::Node& ours = a.tree[i];
  const Exterior::Node& theirs = b.tree[j];
  if (!is_near(ours, theirs)) return;
  if (ours.second == 0 && theirs.second == 0)
    return leaves(a.pieces[ours.piece], b.pieces[theirs.piece]);
  if (theirs.second == 0 || (ours.second != 0 && ours.radius > theirs.radius)) {
    descend(a, i + 1, b, j, is_near, leaves);
    descend(a, ours.second, b, j, is_near, leaves);
  } else {
    descend(a, i, b, j + 1, is_near, leaves);
    descend(a, i, b, theirs.second, is_near, leaves);
  }
}

/// How fast spin can move anything within a piece along a unit `direction`.
double swing_of(const Mover& mover, const Piece& piece, Vec3 direction) {
  return length(cross(mover.spin, direction)) *
         (length(piece.pose.position - mover.centre) + piece.radius);
}

/// How one craft moves between two times in another's frame, where the spin that they share
/// cancels. Each point keeps near the chord from its start to its end.
struct Passage {
  Pose start;
  Pose end;
  double turn;     // m by which two points' chords differ, for each m between them
  double bow = 0;  // m that a point can be from its chord

  /// A point is at A^-1 (x + v t + B r), for the two attitudes. With W the sum of their spins,
  /// which `cayley` changes at a rate under W^3 t, its acceleration is at most
  /// W^2 (1 + W t) |x + v t + B r| + 2 W |v|. Over a time h, a curve is within a h^2 / 8 of its
  /// chord.
  Passage(const Mover& a, const Mover& b, double from, double to)
      : start(a.pose_at(from).inverse() * b.pose_at(from)),
        end(a.pose_at(to).inverse() * b.pose_at(to)),
        turn(2 * length((start.rotation.inverse() * end.rotation).vector)) {
    const Exterior::Node& whole = b.exterior->tree[0];
    const State apart = b.state - a.state;
    const double speed = length(apart.velocity);
    const double furthest =
        length(apart.position) + speed * to + length(whole.centre - b.centre) + whole.radius;
    const double spin = length(a.spin) + length(b.spin);
    bow = spin * (spin * (1 + spin * to) * furthest + 2 * speed) * (to - from) * (to - from) / 8;
  }

  /// Whether the two pieces are proved never to come within `nearness`.
  [[nodiscard]] bool keeps_apart(const Piece& first, const Piece& second) const {
    const Pose pose = start * second.pose;
    return are_cores_apart({first, first.pose}, {second, pose},
                           first.margin + second.margin + bow + turn * second.radius + nearness,
                           end * second.pose.position - pose.position);
  }
};

/// A step in slices, whose chords are close enough for craft that tumble.
std::vector<Passage> slices_of(const Mover& a, const Mover& b, double duration) {
  std::vector<Passage> slices;
  slices.reserve(step_slices);
  for (int i = 0; i < step_slices; ++i)
    slices.emplace_back(a, b, duration * i / step_slices, duration * (i + 1) / step_slices);
  return slices;
}

Hit hit_at(const Mover& a, const PlacedPiece& ours, const Mover& b, const PlacedPiece& theirs,
           const Gap& gap, double time) {
  const Vec3 closing = b.velocity_at(gap.point - b.state.velocity * time) -
                       a.velocity_at(gap.point - a.state.velocity * time);
  Hit hit{time, {ours.piece.part, theirs.piece.part}, gap.normal, dot(closing, gap.normal)};
  hit.gap = gap.distance + std::max(0.0, hit.closing) * time;
  hit.point_count = spread_contact(ours, theirs, gap, hit.points);
  for (Vec3& point : hit.points) point -= a.state.velocity * time;
  return hit;
}

/// Conservative advancement: Mirtich, Impulse-based Dynamic Simulation of Rigid Body Systems, 1996.
std::optional<Hit> first_touch(const Mover& a, const Piece& first, const Mover& b,
                               const Piece& second, double duration) {
  std::optional<Hit> near;
  double time = 0;
  for (int advance = 0; time <= duration; ++advance) {
    const PlacedPiece ours{first, a.pose_at(time) * first.pose};
    const PlacedPiece theirs{second, b.pose_at(time) * second.pose};
    const auto gap = gap_between(ours, theirs);
    if (!gap) break;
    if (gap->distance < touching || (advance == most_advances && gap->distance < nearness)) {
      Hit hit = hit_at(a, ours, b, theirs, *gap, time);
      hit.meets = true;
      return hit;
    }
    if (advance == 0 && gap->distance < nearness) near = hit_at(a, ours, b, theirs, *gap, 0);
    const double fastest = dot(b.state.velocity - a.state.velocity, gap->normal) +
                           swing_of(a, first, gap->normal) + swing_of(b, second, gap->normal);
    if (fastest <= 0 || advance == most_advances) break;
    time += gap->distance / fastest;
  }
  return near;
}

}  // namespace

void sweep(const Mover& a, const Mover& b, double duration, std::vector<Hit>& hits) {
  if (a.exterior->tree.empty() || b.exterior->tree.empty()) return;
  const std::size_t known = hits.size();
  const Passage passage(a, b, 0, duration);
  std::vector<Passage> slices;  // made when they are first needed
  const auto is_near = [&](const Exterior::Node& ours, const Exterior::Node& theirs) {
    const Vec3 start = passage.start * theirs.centre;
    return nearest_pass(start - ours.centre, passage.end * theirs.centre - start, 1) <
           ours.radius + theirs.radius + passage.bow + nearness;
  };
  descend(*a.exterior, 0, *b.exterior, 0, is_near, [&](const Piece& first, const Piece& second) {
    const auto keeps_apart = [&](const Passage& it) { return it.keeps_apart(first, second); };
    if (keeps_apart(passage)) return;
    if (slices.empty()) slices = slices_of(a, b, duration);
    if (std::ranges::all_of(slices, keeps_apart)) return;
    if (const auto hit = first_touch(a, first, b, second, duration)) hits.push_back(*hit);
  });
  std::ranges::stable_sort(std::span(hits).subspan(known), {}, &Hit::time);
}

std::vector<std::array<PartIndex, 2>> sunken_parts(const Mover& a, const Mover& b) {
  std::vector<std::array<PartIndex, 2>> parts;
  if (a.exterior->tree.empty() || b.exterior->tree.empty()) return parts;
  const Pose other = a.pose_at(0).inverse() * b.pose_at(0);
  const auto is_near = [&](const Exterior::Node& ours, const Exterior::Node& theirs) {
    return length(other * theirs.centre - ours.centre) < ours.radius + theirs.radius;
  };
  descend(*a.exterior, 0, *b.exterior, 0, is_near, [&](const Piece& first, const Piece& second) {
    if (is_sunken({first, first.pose}, {second, other * second.pose}))
      parts.push_back({first.part, second.part});
  });
  return parts;
}

double clearance(const Mover& a, const Mover& b, double limit) {
  if (a.exterior->tree.empty() || b.exterior->tree.empty()) return limit;
  const Pose other = a.pose_at(0).inverse() * b.pose_at(0);
  double least = limit;
  const auto is_near = [&](const Exterior::Node& ours, const Exterior::Node& theirs) {
    return least > 0 &&
           length(other * theirs.centre - ours.centre) - ours.radius - theirs.radius < least;
  };
  descend(*a.exterior, 0, *b.exterior, 0, is_near, [&](const Piece& first, const Piece& second) {
    const PlacedPiece ours{first, first.pose};
    const PlacedPiece theirs{second, other * second.pose};
    if (are_cores_apart(ours, theirs, first.margin + second.margin + least)) return;
    const auto gap = gap_between(ours, theirs);
    least = std::clamp(gap ? gap->distance : 0, 0.0, least);
  });
  return least;
}

double greatest_speed(const Mover& a, const Mover& b) {
  // Seen from either one, only the other's spin relative to it moves its surface.
  const double relative_spin = length(a.spin - b.spin);
  return std::min(
      length(a.velocity_at(b.state.position) - b.state.velocity) + relative_spin * b.reach,
      length(b.velocity_at(a.state.position) - a.state.velocity) + relative_spin * a.reach);
}

}  // namespace periapse
