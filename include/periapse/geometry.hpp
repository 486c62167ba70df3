// An object is a tree of components. The tree is plain data: mass, rays and drawing are all free
// functions that visit it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "periapse/colour.hpp"
#include "periapse/rotation.hpp"

namespace [[gnu::visibility("default")]] periapse {

// Shapes are centred on their origin, with any axis along z. Sizes are in metres.

struct Cylinder {
  double radius = 0;
  double height = 0;
  double inner_radius = 0;  // above 0 it is a tube
};

/// A cone or a frustum.
struct Cone {
  double bottom_radius = 0;
  double top_radius = 0;
  double height = 0;
};

struct Slab {
  Vec3 size;
};

struct Sphere {
  double radius = 0;
};

struct TriangleMesh {
  std::vector<Vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;  // anticlockwise from outside
  std::vector<Vec3> normals = {};                       // one for each vertex, or none for facets
};

/// Never null, and shared by the copies of a tree.
using Mesh = std::shared_ptr<const TriangleMesh>;

/// With no shape, a component only groups its children.
using Shape = std::variant<std::monostate, Cylinder, Cone, Slab, Sphere, Mesh>;

enum class Role : std::uint8_t {
  solid,    // has mass, is seen, and stops things
  trigger,  // stops only the rays that ask for it, as the cap on a bay's open end does
  sensor,   // a region that reports what enters it
  exhaust,  // the region of an engine's plume
};

/// What a joint can follow.
enum class Channel : std::uint8_t { deployment, pitch, yaw, servo };

/// The value of each channel: deployment runs from 0 to 1, and pitch and yaw from -1 to 1.
struct Articulation {
  double deployment = 0;
  double pitch = 0;
  double yaw = 0;
  double servo = 0;  // rad or m from its rest
};

/// Moves a component in its own frame, in proportion to a channel.
struct Joint {
  Channel channel = Channel::deployment;
  Vec3 turn = {};   // at 1: about this axis, by its length in radians
  Vec3 slide = {};  // at 1, in m
};

struct Component {
  Shape shape = {};
  Pose pose = {};  // in its parent
  Colour colour = {};
  double luminosity = 0;  // from 0, lit only from outside, to 1, glowing
  Role role = Role::solid;
  std::optional<Joint> joint = {};
  std::vector<Component> children = {};
};

using ComponentVisitor = std::function<void(const Component&, const Pose&)>;

/// Visits each component that has a shape, with its pose in the frame that `origin` leads to.
void for_each_shape(std::span<const Component> tree, const Articulation& articulation,
                    const ComponentVisitor& visit, const Pose& origin = {});

/// Whether any component follows this channel.
bool has_joint(std::span<const Component> tree, Channel channel);

struct MassProperties {
  double mass = 0;  // kg
  Vec3 centre;      // m
  Mat3 inertia;     // kg m2, about the centre

  /// The same body, in the frame that `pose` leads to.
  [[nodiscard]] MassProperties placed(const Pose& pose) const;
  /// Joins another body to this one.
  MassProperties& operator+=(const MassProperties& other);
};

/// At 1 kg/m3, so the mass is the volume. A mesh must be closed to have one.
MassProperties mass_properties(const Shape& shape);
/// Of the solid components; where they overlap, both count.
MassProperties mass_properties(std::span<const Component> tree,
                               const Articulation& articulation = {});

/// A box along the axes; empty by default.
struct Bounds {
  Vec3 low{infinity, infinity, infinity};
  Vec3 high{-infinity, -infinity, -infinity};

  void include(Vec3 point);
  [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  [[nodiscard]] Vec3 centre() const { return is_empty() ? Vec3{} : (low + high) / 2; }
  [[nodiscard]] Vec3 size() const { return is_empty() ? Vec3{} : high - low; }
};

/// The tightest box round the solid components, in the frame that `origin` leads to.
Bounds bounds_of(std::span<const Component> tree, const Articulation& articulation = {},
                 const Pose& origin = {});

struct Ray {
  Vec3 origin;
  Vec3 direction;  // unit
};

struct RayHit {
  double distance = 0;
  const Component* component = nullptr;
};

/// The first surface that the ray crosses, from either side, among the components with these roles.
std::optional<RayHit> cast_ray(std::span<const Component> tree, const Ray& ray,
                               const Articulation& articulation = {},
                               std::initializer_list<Role> roles = {Role::solid});

/// With smooth normals, and this many segments round a circle. Null for no shape.
Mesh triangulate(const Shape& shape, std::uint32_t segments = 32);

}  // namespace periapse
