// A wind tunnel for a craft. Vectors are in the craft's frame; docs/aerodynamics.md has the model.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "periapse/craft.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// How a craft moves through the air.
struct Airflow {
  Vec3 velocity;       // m/s, of its centre of mass
  double density = 0;  // kg/m3
  double mach = 0;
  Vec3 spin = {};  // rad/s
};

/// The velocity of a craft whose root part's nose is pitched up from it by `angle_of_attack`.
Vec3 velocity_at_attack(const Craft& craft, double speed, double angle_of_attack);

/// For each part, whether a shut bay or a fairing of the same craft hides it from the air.
std::vector<bool> shielded_parts(const Craft& craft);

struct PartDrag {
  Vec3 drag;  // N, against the part's own motion
  Vec3 lift;  // N, across it
  bool shielded = false;
  DragCube exposed;                   // in the part's axes, less what its neighbours cover
  std::array<double, 6> face_drag{};  // N; the rest of `drag` is that of a wing or a canopy
};

/// A stack joint that leaves some of a face in the air.
struct OpenJoint {
  PartIndex part = 0;
  PartIndex neighbour = 0;
  std::size_t face = 0;  // of `part`, in the order of a cube's
};

struct DragReport {
  Vec3 drag;    // N, against the craft's motion
  Vec3 lift;    // N, across it
  Vec3 torque;  // N m, about the centre of mass
  std::vector<PartDrag> parts;
  std::vector<OpenJoint> open_joints;
};

/// How hard the air turns a craft back when its root part is turned from the flow; in N m/rad.
/// Negative means that it turns further.
struct Stability {
  double pitch = 0;
  double yaw = 0;
};

/// Works out a craft's cubes, occlusion and shielding once, for any number of flows. Control
/// surfaces are held neutral, and the `grounded_parts` are left out.
class WindTunnel {
 public:
  explicit WindTunnel(const Craft& craft) : WindTunnel(craft, shielded_parts(craft)) {}
  /// `World::shielded_parts` also knows of other vessels' bays.
  WindTunnel(const Craft& craft, const std::vector<bool>& shielded);

  [[nodiscard]] DragReport measure(const Airflow& flow) const;
  [[nodiscard]] Stability stability(const Airflow& flow) const;

 private:
  struct Model;
  std::shared_ptr<const Model> model_;
};

/// The box of its drag cube as it is posed, in its own frame. For a part of the game, that is the
/// box round its model.
Bounds box_of(const Part& part);

}  // namespace periapse
