// Let two orbits meet within D, at radii ra and rb, in the directions ua and ub. Then
// D^2 >= (ra - rb)^2 + ra rb |ua - ub|^2. With ia and ib the inverse periapses, that bounds
//
//   the chord |ua - ub| by X = D sqrt(ia ib),   and |1/ra - 1/rb| by D ia ib.
//
// Phase. Give each orbit the frame whose x is its direction and whose z is its normal, and let
// (x, y, z, w) be the quaternion from one frame to the other. The chord is 2 sqrt(y^2 + z^2), so a
// meeting needs |z| <= X / 2. Moving the two along their orbits by the angles A and B turns (w, z)
// by (B - A) / 2, which changes z by no more than that. From the mean directions at the middle of a
// span T, |B - A| is at most |na - nb| T / 2, for the mean motions, plus the two equations of the
// centre. So at the middle a meeting needs
//
//   |z| <= (|na - nb| T / 2 + Ca + Cb + X) / 2.
//
// The equation of the centre C is at most e from the mean anomaly to the eccentric one, and
// 2 asin(e / (1 + sqrt(1 - e^2))) from there to the true one. Now z is the dot product of one
// quaternion with a unit vector made from the other. So one test does for a whole block, with the
// distance to its furthest quaternion added to the margin.
//
// Radii. On a conic 1/r = q + k.u, with q = 1/p and k the eccentricity vector over p. Let c be the
// cross product of the normals, and s = |c|. As ua is within X of the other plane, the sine of its
// angle from the nearer node, +c/s or -c/s, is at most X / s, and its distance at most
// sqrt(2) X / s. Write ka.ua - kb.ub = (ka - kb).ua + kb.(ua - ub), put that node for ua, and
// multiply by s. Since sqrt(2) + 1 < 2.5, a meeting needs
//
//   | |qa - qb| s - |(ka - kb).c| | <= D ia ib s + 2.5 X (|ka| + |kb|).
//
// Nothing is divided, so like planes are no special case.
//
// Rounding. The test of radii is in doubles, whose errors are a few parts in 1e16 of q, and it
// allows 1e-12. The test of phase is in floats, with a unit u of 6e-8. It can reject only while
// both sides are under 1, so each is out by under 8 u, beside u times each n T / 4. Each of the two
// orbits allows 16 u, and 4 u times its own n T / 4.
#include "rails/sieve.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/elementary.hpp"
#include "periapse/rotation.hpp"
#include "rails/sieve_kernel.hpp"

namespace periapse {
namespace {

constexpr double least_periapsis = 1e-30;  // m; it keeps a radial path's terms finite

constexpr double float_unit = 0x1p-24;

/// A size past 1e30 lets everything through, as a greater one would.
float to_float(double value) { return static_cast<float>(std::min(value, 1e30)); }

/// In rad. The series of asin has no negative term, so asin b <= b + (pi / 2 - 1) b^3.
double greatest_equation_of_centre(double eccentricity) {
  const double b = eccentricity / (1 + std::sqrt(1 - eccentricity * eccentricity));
  return eccentricity + 2 * b + (pi - 2) * b * b * b;
}

template <class Real, std::size_t Count>
void set_lane(std::array<std::array<Real, Sieve::block_size>, Count>& columns, std::size_t lane,
              const std::array<Real, Count>& values) {
  for (std::size_t i = 0; i < Count; ++i) columns[i][lane] = values[i];
}

void set_lane(Sieve::PhaseColumns& columns, std::size_t lane, const SievePhase<float>& phase) {
  set_lane(columns.frame, lane, phase.frame);
  columns.drift[lane] = phase.drift;
  columns.play[lane] = phase.play;
  columns.radius[lane] = phase.radius;
  columns.root_inverse[lane] = phase.root_inverse;
}

void set_lane(SieveShape<Sieve::Column>& columns, std::size_t lane,
              const SieveShape<double>& shape) {
  set_lane(columns.normal, lane, shape.normal);
  set_lane(columns.wave, lane, shape.wave);
  columns.amplitude[lane] = shape.amplitude;
  columns.mean[lane] = shape.mean;
  columns.radius[lane] = shape.radius;
  columns.root_inverse[lane] = shape.root_inverse;
  columns.low[lane] = shape.low;
  columns.high[lane] = shape.high;
}

/// What is out of phase with this is out of phase with every member of a full block.
SievePhase<float> ball_round(const Sieve::PhaseColumns& block) {
  const auto middle_of = [](const auto& column) {
    const auto [least, most] = std::ranges::minmax(column);
    return (least + most) / 2;
  };
  SievePhase<float> ball{{},
                         middle_of(block.drift),
                         0,
                         std::ranges::max(block.radius),
                         std::ranges::max(block.root_inverse)};
  std::ranges::transform(block.frame, ball.frame.begin(), middle_of);
  for (std::size_t lane = 0; lane < Sieve::block_size; ++lane) {
    double square = 0;
    for (std::size_t i = 0; i < ball.frame.size(); ++i) {
      const double offset = double{block.frame[i][lane]} - ball.frame[i];
      square += offset * offset;
    }
    const double drift = std::abs(double{block.drift[lane]} - ball.drift);
    ball.play = std::max(ball.play, to_float(std::sqrt(square) + drift + block.play[lane]));
  }
  return ball;
}

/// A member's place in the tree, which is cheaper to move than the member.
struct SieveKey {
  std::array<float, 4> frame;
  std::uint32_t index;
};

/// A k-d tree's order: halves the keys across their longest side, between two blocks.
void halve(std::span<SieveKey> keys) {
  if (keys.size() <= Sieve::block_size) return;
  std::array<float, 4> least = keys[0].frame;
  std::array<float, 4> most = least;
  for (const SieveKey& key : keys) {
    for (std::size_t i = 0; i < least.size(); ++i) {
      least[i] = std::min(least[i], key.frame[i]);
      most[i] = std::max(most[i], key.frame[i]);
    }
  }
  std::size_t axis = 0;
  for (std::size_t i = 1; i < least.size(); ++i) {
    if (most[i] - least[i] > most[axis] - least[axis]) axis = i;
  }
  const std::size_t half = (keys.size() / Sieve::block_size + 1) / 2 * Sieve::block_size;
  std::ranges::nth_element(keys, keys.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [axis](const SieveKey& key) { return key.frame[axis]; });
  halve(keys.first(half));
  halve(keys.subspan(half));
}

/// It is in phase with everything, since |z| <= 1.
constexpr SievePhase<float> any_phase{{0, 0, 0, 1}, 0, 2, 0, 0};

}  // namespace

Sieve::Member Sieve::member(const Path& path, double radius, std::uint32_t tag) const {
  SievePhase<float> phase = any_phase;
  const double root_inverse = 1 / std::sqrt(std::max(path.periapsis, least_periapsis));
  phase.radius = to_float(radius);
  phase.root_inverse = to_float(root_inverse);
  if (path.conic.is_closed()) {
    const double rate = 2 * pi / path.conic.period();
    const auto [sin, cos] = elementary::sin_cos(rate * path.conic.time_since_periapsis(middle_));
    const Vec3 apse = normalized(path.conic.terms().major);
    const Vec3 mean = apse * cos + cross(path.normal, apse) * sin;
    const Rotation frame = Rotation::from_axes({mean, cross(path.normal, mean), path.normal});
    // A quaternion and its negative are one rotation, and one of them keeps the blocks small.
    const auto [x, y, z] = frame.vector * std::copysign(1.0, frame.scalar);
    phase.frame = {to_float(x), to_float(y), to_float(z), to_float(std::abs(frame.scalar))};
    const double drift = rate * half_span_ / 2;
    phase.drift = to_float(drift);
    phase.play =
        to_float(greatest_equation_of_centre(std::min(path.conic.eccentricity(), 1.0)) / 2 +
                 float_unit * (16 + 4 * drift));
  }
  const double mean = 1 / std::max(path.semi_latus_rectum, least_periapsis);
  const Vec3 wave = path.eccentricity * mean;
  return {phase,
          {{path.normal.x, path.normal.y, path.normal.z},
           {wave.x, wave.y, wave.z},
           length(wave),
           mean,
           radius,
           root_inverse,
           path.periapsis * (1 - 1e-12) - radius,
           path.apoapsis * (1 + 1e-12) + radius},
          tag};
}

void Sieve::arrange(std::span<Member> members) {
  std::vector<SieveKey> keys(members.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) keys[i] = {members[i].phase.frame, i};
  halve(keys);
  // Follows each cycle of the permutation.
  for (std::uint32_t first = 0; first < keys.size(); ++first) {
    const Member displaced = members[first];
    for (std::uint32_t place = first; keys[place].index != place;) {
      const std::uint32_t source = std::exchange(keys[place].index, place);
      members[place] = source == first ? displaced : members[source];
      place = source;
    }
  }
}

void Sieve::add(const Member& member) {
  const std::size_t lane = size_ % block_size;
  const std::size_t index = size_ / block_size;
  if (size_ % (block_size * block_size) == 0) balls_.emplace_back();
  if (lane == 0) {
    blocks_.emplace_back();
    set_lane(balls_.back(), index % block_size, any_phase);
  }
  Block& block = blocks_.back();
  set_lane(block.phase, lane, member.phase);
  set_lane(block.shape, lane, member.shape);
  block.tags[lane] = member.tag;
  if (++size_ % block_size == 0)
    set_lane(balls_.back(), index % block_size, ball_round(block.phase));
}

void Sieve::find(const Member& member, std::size_t count, std::vector<std::uint32_t>& tags) const {
  tags.clear();
  sift(member, balls_, blocks_, count, tags);
}

}  // namespace periapse
