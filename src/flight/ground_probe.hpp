// A sample of the ground costs as much as a whole step of flight, and what stands on the ground
// asks for the same ones again and again. So they are taken at the nodes of a fixed lattice, and
// the last is kept. An answer depends on the question alone, and so is no part of a flight's state.
#pragma once

#include <memory>
#include <vector>

#include "celestial/ground/relief.hpp"

namespace periapse {

/// Points and normals are in the body-fixed frame.
class GroundProbe {
 public:
  /// The plane that touches the ground at a node.
  struct Tangent {
    Vec3 point;
    Vec3 normal;
    double height = 0;  // m above the body's radius
  };

  /// It remembers one node in each of its slots.
  explicit GroundProbe(std::size_t slots) : tangents_(slots) {}

  /// Call it before the others, in each step. `relief` must last until the next call.
  void aim(const Body& body, const Relief& relief);
  /// At the node that is nearest below or above `point`, which is within 11 cm.
  const Tangent& tangent_under(Vec3 point, std::size_t slot);
  /// As `Relief::ceiling`.
  double ceiling(Vec3 point, double distance);

 private:
  template <class Value>
  struct Kept {
    Vec3 node;  // no node is the origin, so that means none
    Value value{};
  };

  [[nodiscard]] Vec3 node_near(Vec3 point, double spacing) const;

  const Relief* relief_ = nullptr;
  std::shared_ptr<const GroundModel> model_;  // that the kept samples are of
  double radius_ = 0;
  std::vector<Kept<Tangent>> tangents_;
  Kept<double> ceiling_;
  double ceiling_distance_ = 0;
};

}  // namespace periapse
