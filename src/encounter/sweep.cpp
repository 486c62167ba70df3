#include "encounter/sweep.hpp"

#include "encounter/separation.hpp"

namespace periapse {
namespace {

constexpr double touching = 1e-5;  // m
constexpr double nearness = 0.02;  // m within which a pair is offered to the solver
constexpr int most_advances = 64;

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

/// How fast spin can move anything within a sphere of a craft.
class Swing {
 public:
  explicit Swing(const Mover& mover) : rate_(length(mover.spin)), centre_(mover.centre) {}

  double operator()(Vec3 centre, double radius) const {
    return rate_ * (length(centre - centre_) + radius);
  }

 private:
  double rate_;
  Vec3 centre_;
};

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
                               const Piece& second, double swing, double duration) {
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
    const double fastest = dot(b.state.velocity - a.state.velocity, gap->normal) + swing;
    if (fastest <= 0 || advance == most_advances) break;
    time += gap->distance / fastest;
  }
  return near;
}

}  // namespace

void sweep(const Mover& a, const Mover& b, double duration, std::vector<Hit>& hits) {
  if (a.exterior->tree.empty() || b.exterior->tree.empty()) return;
  const std::size_t known = hits.size();
  // In the first one's frame as it lies at the start.
  const Pose other = a.pose_at(0).inverse() * b.pose_at(0);
  const Vec3 velocity = a.attitude.inverse() * (b.state.velocity - a.state.velocity);
  const Swing our_swing(a);
  const Swing their_swing(b);
  const auto is_near = [&](const Exterior::Node& ours, const Exterior::Node& theirs) {
    const double swing = our_swing(ours.centre, 0) + their_swing(theirs.centre, 0);
    return nearest_pass(other * theirs.centre - ours.centre, velocity, duration) <
           ours.radius + theirs.radius + swing * duration + nearness;
  };
  descend(*a.exterior, 0, *b.exterior, 0, is_near, [&](const Piece& first, const Piece& second) {
    const double swing = our_swing(first.pose.position, first.radius) +
                         their_swing(second.pose.position, second.radius);
    if (are_cores_apart({first, first.pose}, {second, other * second.pose},
                        first.margin + second.margin + nearness + swing * duration,
                        velocity * duration))
      return;
    if (const auto hit = first_touch(a, first, b, second, swing, duration)) hits.push_back(*hit);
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
