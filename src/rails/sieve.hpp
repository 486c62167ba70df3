// Which of many orbits about one body could meet within a span of time. It stores nothing for a
// pair. sieve.cpp proves its margins.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rails/conjunction.hpp"

namespace periapse {

/// What the test of phase reads of one orbit, of several side by side, or of a ball round a block.
template <class Real>
struct SievePhase {
  std::array<Real, 4> frame;  // the quaternion of its mean direction and its normal, at mid-span
  Real drift;                 // half its mean motion over half the span, rad
  Real play;                  // half of the most that it strays from its mean direction, rad
  Real radius;                // m
  Real root_inverse;          // of its periapsis
};

/// What the test of radii reads.
template <class Real>
struct SieveShape {
  std::array<Real, 3> normal;
  std::array<Real, 3> wave;  // the eccentricity vector over the semi-latus rectum
  Real amplitude;            // the length of that
  Real mean;                 // the inverse of the semi-latus rectum
  Real radius;
  Real root_inverse;
  Real low;  // m; its periapsis less its radius
  Real high;
};

class Sieve {
 public:
  static constexpr std::size_t block_size = 16;
  using Column = std::array<double, block_size>;
  using PhaseColumns = SievePhase<std::array<float, block_size>>;

  /// One orbit, ready for a sieve of the same span.
  struct Member {
    SievePhase<float> phase;
    SieveShape<double> shape;
    std::uint32_t tag;
  };

  struct Block {
    PhaseColumns phase;
    SieveShape<Column> shape;
    std::array<std::uint32_t, block_size> tags;
  };

  /// For meetings from `start` until `duration` seconds after it.
  Sieve(Time start, double duration) : middle_(start + duration / 2), half_span_(duration / 2) {}

  /// Two members meet when they are within the sum of their radii, which are in m and positive.
  [[nodiscard]] Member member(const Path& path, double radius, std::uint32_t tag) const;

  /// Puts members in the order in which adding them lets `find` pass over the most blocks.
  static void arrange(std::span<Member> members);

  void reserve(std::size_t count) { blocks_.reserve(count / block_size + 1); }
  void add(const Member& member);
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Replaces `tags` with those of the first `count` members that it cannot prove miss `member`.
  void find(const Member& member, std::size_t count, std::vector<std::uint32_t>& tags) const;

 private:
  Time middle_;
  double half_span_;
  std::size_t size_ = 0;
  std::vector<Block> blocks_;
  std::vector<PhaseColumns> balls_;  // one lane for each block
};

}  // namespace periapse
