// Newton's method on the change of the body's velocities, with a line search.
//
// Each impulse is a weight times the speed that its row lacks, clamped to its bounds. So once it is
// known which contacts press and which of them slide, the balance of momentum is one 6 by 6 linear
// system. If its solution has the same contacts pressing and sliding, it is exact.
#include "flight/ground_solver.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "platform/per_thread.hpp"

namespace periapse {
namespace {

// A rigid row is taken as a stiff one, so that rows which say the same thing share their load, and
// feet that are not quite level do not fight. This is its weight, in masses of the body.
constexpr double rigid_weight = 100;
constexpr int most_newton_steps = 16;

using Vec6 = std::array<double, 6>;  // linear, and then angular

double dot6(const Vec6& a, const Vec6& b) {
  return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

[[gnu::always_inline]] inline void add_scaled(Vec6& sum, const Vec6& term, double scale) {
  sum = {sum[0] + term[0] * scale, sum[1] + term[1] * scale, sum[2] + term[2] * scale,
         sum[3] + term[3] * scale, sum[4] + term[4] * scale, sum[5] + term[5] * scale};
}

/// An LU factorisation, with threshold pivoting, since sliding makes the matrix unsymmetric.
class System6 {
 public:
  explicit System6(const std::array<Vec6, 6>& rows) : rows_(rows) {
#pragma GCC unroll 6
    for (std::size_t k = 0; k < 6; ++k) eliminate(k);
  }

  [[nodiscard]] Vec6 solve(const Vec6& given) const {
    Vec6 result{};
#pragma GCC unroll 6
    for (std::size_t k = 0; k < 6; ++k) {
      result[k] = given[order_[k]];
#pragma GCC unroll 6
      for (std::size_t j = 0; j < k; ++j) result[k] -= rows_[k][j] * result[j];
    }
#pragma GCC unroll 6
    for (std::size_t back = 0; back < 6; ++back) {
      const std::size_t k = 5 - back;
#pragma GCC unroll 6
      for (std::size_t j = 5; j > k; --j) result[k] -= rows_[k][j] * result[j];
      result[k] *= rows_[k][k];
    }
    return result;
  }

 private:
  /// Leaves the multipliers below the diagonal, and the pivot's reciprocal on it.
  [[gnu::always_inline]] void eliminate(std::size_t k) {
    for (std::size_t i = k + 1; i < 6; ++i) {
      if (std::abs(rows_[i][k]) <= 8 * std::abs(rows_[k][k])) continue;
      std::swap(rows_[i], rows_[k]);
      std::swap(order_[i], order_[k]);
    }
    rows_[k][k] = 1 / rows_[k][k];
#pragma GCC unroll 6
    for (std::size_t i = k + 1; i < 6; ++i) {
      const double factor = rows_[i][k] *= rows_[k][k];
#pragma GCC unroll 6
      for (std::size_t j = k + 1; j < 6; ++j) rows_[i][j] -= factor * rows_[k][j];
    }
  }

  std::array<Vec6, 6> rows_;
  std::array<std::size_t, 6> order_{0, 1, 2, 3, 4, 5};
};

/// One direction at a contact.
struct ContactRow {
  Vec6 jacobian{};
  double lack = 0;  // m/s: the speed that it wants, less the one that it has at the present iterate
  double gain = 0;  // m/s that the whole Newton step adds to its speed
  double slide = 0;  // of a tangent: 0 if it sticks, or else the sign of its impulse

  [[nodiscard]] double lack_at(double share) const { return lack - share * gain; }
};

/// A contact, as rows.
struct Foothold {
  ContactRow normal;
  std::array<ContactRow, 2> directions;
  std::size_t direction_count = 0;
  double weight = 0;  // kg, of the normal
  double friction = 0;
  bool is_rigid = false;
  bool presses = false;

  [[nodiscard]] std::span<ContactRow> tangents() { return {directions.data(), direction_count}; }
  [[nodiscard]] std::span<const ContactRow> tangents() const {
    return {directions.data(), direction_count};
  }
  /// Where an impulse along its normal acts, with the friction that slides under it.
  [[nodiscard]] Vec6 push() const {
    Vec6 sum = normal.jacobian;
    for (const ContactRow& tangent : tangents()) {
      if (tangent.slide != 0) add_scaled(sum, tangent.jacobian, tangent.slide * friction);
    }
    return sum;
  }
};

double slide_for(double impulse, double bound) {
  return std::abs(impulse) <= bound ? 0 : std::copysign(1.0, impulse);
}

class GroundProblem {
 public:
  /// `points` is only memory to use.
  GroundProblem(std::span<const Contact> contacts, const ContactBody& body, double duration,
                std::vector<Foothold>& points)
      : body_(body), stiff_(rigid_weight * body.mass), points_(points) {
    points_.resize(contacts.size());
    for (std::size_t i = 0; i < contacts.size(); ++i) set_point(points_[i], contacts[i], duration);
  }

  /// The change of the velocities.
  std::optional<Vec6> solve() {
    if (!guess()) return Vec6{};
    std::optional<System6> system;
    bool is_tightened = false;
    for (int i = 0; i < most_newton_steps; ++i) {
      if (!system) system.emplace(matrix());
      const Vec6 step = system->solve(imbalance());
      if (!std::isfinite(dot6(step, step))) break;
      const bool is_exact = aim(step);
      // The first step only finds a place to start from, since a guess chose its equations.
      move(step, is_exact || i == 0 ? 1 : search_line(step));
      if (!is_exact) {
        classify();
        system.reset();
      } else if (std::exchange(is_tightened, true)) {
        return change_;
      } else {
        tighten();
      }
    }
    return std::nullopt;
  }

 private:
  void set_point(Foothold& point, const Contact& contact, double duration) const {
    const Vec3 velocity =
        body_.velocities.linear + cross(body_.velocities.angular, contact.position);
    const auto row = [&](Vec3 axis, double wanted) {
      const Vec3 moment = cross(contact.position, axis);
      return ContactRow{{axis.x, axis.y, axis.z, moment.x, moment.y, moment.z},
                        wanted - dot(velocity, axis)};
    };
    // A spring and its damper are implicit: impulse = -duration (k (gap + v duration) + c v).
    point.is_rigid = !(contact.stiffness > 0);
    const double resistance = contact.stiffness * duration + contact.damping;
    const double recovery =
        point.is_rigid ? depth_recovery : contact.stiffness * duration / resistance;
    const double opening = point.is_rigid ? dot(contact.surface_velocity, contact.normal) : 0;
    const double closing = (contact.gap > 0 ? contact.gap : contact.gap * recovery) / duration;
    point.normal = row(contact.normal, -closing - opening);
    point.weight = point.is_rigid ? stiff_ : resistance * duration;
    point.friction = contact.friction;
    point.direction_count = 0;
    if (!(contact.friction > 0)) return;
    const auto add_tangent = [&](Vec3 axis) {
      point.directions[point.direction_count++] =
          row(axis, contact.drive_speed - dot(contact.surface_velocity, axis));
    };
    if (contact.track != Vec3{}) return add_tangent(contact.track);
    const Vec3 slip = slip_direction(contact.normal, velocity + contact.surface_velocity);
    add_tangent(slip);
    add_tangent(cross(contact.normal, slip));
  }

  /// Each point that would sink in is taken to press, and to stop an equal share of the mass.
  /// Returns whether there is any.
  bool guess() {
    double count = 0;
    for (Foothold& point : points_) {
      point.presses = point.normal.lack > 0;
      count += point.presses ? 1 : 0;
    }
    const double share = body_.mass / std::max(count, 1.0);
    for (Foothold& point : points_) {
      if (!point.presses) continue;
      const double bound =
          point.friction * point.normal.lack * point.weight / (point.weight + share);
      for (ContactRow& tangent : point.tangents()) tangent.slide = slide_for(tangent.lack, bound);
    }
    return count > 0;
  }

  /// Notes which points press and slide at the present iterate.
  void classify() {
    for (Foothold& point : points_) {
      point.presses = point.normal.lack > 0;
      const double bound = point.friction * point.weight * point.normal.lack;
      for (ContactRow& tangent : point.tangents())
        tangent.slide = slide_for(stiff_ * tangent.lack, bound);
    }
  }

  [[nodiscard]] Vec6 momentum_of(const Vec6& change) const {
    const Vec3 angular = body_.inertia * Vec3{change[3], change[4], change[5]};
    const double mass = body_.mass;
    return {mass * change[0], mass * change[1], mass * change[2], angular.x, angular.y, angular.z};
  }

  /// The derivative of the body's momentum less the impulses, by rows.
  [[nodiscard]] std::array<Vec6, 6> matrix() const {
    const auto& [x, y, z] = body_.inertia;
    std::array<Vec6, 6> rows{{{body_.mass},
                              {0, body_.mass},
                              {0, 0, body_.mass},
                              {0, 0, 0, x.x, y.x, z.x},
                              {0, 0, 0, x.y, y.y, z.y},
                              {0, 0, 0, x.z, y.z, z.z}}};
    const auto add = [&](const Vec6 push, double weight, const Vec6 jacobian) {
#pragma GCC unroll 6
      for (std::size_t i = 0; i < 6; ++i) add_scaled(rows[i], jacobian, push[i] * weight);
    };
    for (const Foothold& point : points_) {
      if (!point.presses) continue;
      add(point.push(), point.weight, point.normal.jacobian);
      for (const ContactRow& tangent : point.tangents()) {
        if (tangent.slide == 0) add(tangent.jacobian, stiff_, tangent.jacobian);
      }
    }
    return rows;
  }

  /// The impulses less the body's momentum, with the points pressing and sliding as they are taken
  /// to.
  [[nodiscard]] Vec6 imbalance() const {
    Vec6 sum{};
    add_scaled(sum, momentum_of(change_), -1);
    for (const Foothold& point : points_) {
      if (!point.presses) continue;
      add_scaled(sum, point.push(), point.weight * point.normal.lack);
      for (const ContactRow& tangent : point.tangents()) {
        if (tangent.slide == 0) add_scaled(sum, tangent.jacobian, stiff_ * tangent.lack);
      }
    }
    return sum;
  }

  /// One round of the method of multipliers: each rigid row asks for as much more as its impulse
  /// made it give way. It then gives way by at most 1e-4 of what it stops, and not 1e-2.
  void tighten() {
    for (Foothold& point : points_) {
      if (!point.presses) continue;
      const double most = point.friction * point.weight * point.normal.lack / stiff_;
      for (ContactRow& tangent : point.tangents())
        tangent.lack += std::min(std::max(tangent.lack, -most), most);
      if (point.is_rigid) point.normal.lack *= 2;
    }
  }

  /// Gives each row its gain. Returns whether the whole step leaves the points as they were taken.
  bool aim(const Vec6& step) {
    bool is_same = true;
    for (Foothold& point : points_) {
      point.normal.gain = dot6(point.normal.jacobian, step);
      const double load = point.weight * point.normal.lack_at(1);
      is_same = is_same && point.presses == (load > 0);
      for (ContactRow& tangent : point.tangents()) {
        tangent.gain = dot6(tangent.jacobian, step);
        is_same = is_same &&
                  (!point.presses ||
                   tangent.slide == slide_for(stiff_ * tangent.lack_at(1), point.friction * load));
      }
    }
    return is_same;
  }

  /// The share of the step at which no momentum is out of balance along it, by false position.
  [[nodiscard]] double search_line(const Vec6& step) const {
    const Vec6 momentum = momentum_of(step);
    const double start = dot6(momentum, change_);
    const double slope = dot6(momentum, step);
    const auto excess_at = [&](double share) {
      double excess = start + slope * share;
      for (const Foothold& point : points_) {
        const double load = point.weight * point.normal.lack_at(share);
        if (load <= 0) continue;
        excess -= point.normal.gain * load;
        const double bound = point.friction * load;
        for (const ContactRow& tangent : point.tangents())
          excess -=
              tangent.gain * std::min(std::max(stiff_ * tangent.lack_at(share), -bound), bound);
      }
      return excess;
    };
    std::array<double, 2> ends{0, 1};
    std::array<double, 2> excesses{excess_at(0), excess_at(1)};
    if (!(excesses[0] < 0 && excesses[1] > 0)) return 1;
    const double tolerance = -0.1 * excesses[0];
    double share = 1;
    for (int i = 0; i < 12; ++i) {
      share = std::lerp(ends[0], ends[1], excesses[0] / (excesses[0] - excesses[1]));
      const double excess = excess_at(share);
      if (std::abs(excess) < tolerance) break;
      const std::size_t side = excess > 0 ? 1 : 0;
      ends[side] = share;
      excesses[side] = excess;
      if (i > 0) excesses[1 - side] /= 2;  // or one end would never move
    }
    return share;
  }

  void move(const Vec6& step, double share) {
    add_scaled(change_, step, share);
    for (Foothold& point : points_) {
      point.normal.lack = point.normal.lack_at(share);
      for (ContactRow& tangent : point.tangents()) tangent.lack = tangent.lack_at(share);
    }
  }

  const ContactBody& body_;
  double stiff_;  // kg: the weight of a rigid row
  std::vector<Foothold>& points_;
  Vec6 change_{};
};

}  // namespace

bool solve_ground_contacts(std::span<const Contact> contacts, ContactBody& body, double duration) {
  auto& memory = platform::per_thread<std::vector<Foothold>>();
  const std::optional<Vec6> change = GroundProblem(contacts, body, duration, memory).solve();
  if (!change) return false;
  const auto [x, y, z, about_x, about_y, about_z] = *change;
  body.velocities.linear += {x, y, z};
  body.velocities.angular += {about_x, about_y, about_z};
  return true;
}

}  // namespace periapse
