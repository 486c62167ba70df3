// A craft as rigid bodies that its servos join. Everything is in the craft's frame, which stays
// fixed to the body of the controlling part.
#pragma once

#include <span>
#include <vector>

#include "periapse/craft.hpp"

namespace periapse {

/// The motion of a rigid body.
struct Twist {
  Vec3 angular;
  Vec3 linear;  // of its point that is at the origin

  [[nodiscard]] Vec3 at(Vec3 point) const { return linear + cross(angular, point); }
  friend Twist operator+(const Twist& a, const Twist& b) {
    return {a.angular + b.angular, a.linear + b.linear};
  }
  friend Twist operator*(const Twist& a, double scale) {
    return {a.angular * scale, a.linear * scale};
  }
};

/// Body 0 has the controlling part, and servo k carries body k + 1, which follows its parent. A
/// servo's own mass is all in its base. It must be made anew when the craft's joints change.
class Linkage {
 public:
  struct Link {
    PartIndex part = 0;  // the servo
    std::size_t parent = 0;
    double sense = 1;  // -1 if its head is toward the controlling part, so that its base moves
    bool is_braced = false;  // a strut spans it
  };

  explicit Linkage(const Craft& craft);

  [[nodiscard]] std::span<const Link> links() const { return links_; }
  [[nodiscard]] std::size_t body_of(PartIndex part) const { return bodies_[part]; }

  /// The motion that one rad/s or m/s of a servo gives its body.
  [[nodiscard]] Twist axis(const Craft& craft, std::size_t link) const;

  /// By body, at the servos' present velocities.
  [[nodiscard]] std::vector<Twist> twists(const Craft& craft) const;

  /// Moves the parts' poses by a step of each servo, in rad or m.
  void move(Craft& craft, std::span<const double> steps) const;

 private:
  void brace(std::size_t body, std::size_t other);

  std::vector<Link> links_;
  std::vector<std::size_t> bodies_;  // by part
};

/// For each part, its motion within the craft; empty if no servo is moving.
std::vector<Twist> part_twists(const Craft& craft);

/// The angular momentum of that motion, about the craft's centre of mass.
Vec3 internal_momentum(const Craft& craft);

}  // namespace periapse
