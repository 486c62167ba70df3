// What a .mu file holds, less its materials and lights. Everything is in the game's own axes.
#pragma once

#include <string>
#include <vector>

#include "periapse/geometry.hpp"
#include "periapse/key_curve.hpp"

namespace periapse::ksp {

/// Any linear map, and then a shift.
struct Affine {
  Mat3 linear = Mat3::diagonal({1, 1, 1});
  Vec3 shift = {};
};

constexpr Vec3 operator*(const Affine& map, Vec3 point) { return map.linear * point + map.shift; }
constexpr Affine operator*(const Affine& a, const Affine& b) {
  return {a.linear * b.linear, a * b.shift};
}

/// An object's place in its parent: scaled, then turned, then moved.
struct Transform {
  Vec3 position = {};
  Rotation rotation = {};  // as stored or as animated, so not quite unit
  Vec3 scale{1, 1, 1};
};

struct Skin {
  struct Influence {
    std::uint32_t bone = 0;
    float weight = 0;
  };

  std::vector<std::array<Influence, 4>> influences;  // for each vertex
  std::vector<Affine> bind_poses;                    // for each bone
  std::vector<std::size_t> bones;                    // objects
};

struct ModelMesh {
  TriangleMesh surface;
  Bounds box;  // of the vertices; for a skinned mesh, whatever its author stored
  Skin skin;   // a rigid mesh has no bones
};

struct Collider {
  TriangleMesh surface;
  bool is_trigger = false;
};

struct ModelObject {
  std::string name;
  std::size_t parent = 0;  // the root is its own
  Transform transform = {};
  std::string tag = {};
  int layer = 0;
  ModelMesh mesh = {};
  bool is_rendered = false;
  std::vector<Collider> colliders = {};
};

/// Moves one number of one object's transform.
struct Track {
  enum class Property : std::uint8_t { position, rotation, euler_angles, scale };

  std::size_t object = 0;
  Property property = Property::position;
  std::size_t axis = 0;  // x, y, z, w
  KeyCurve curve;        // of seconds; a slope that is not finite makes a step
};

struct Clip {
  std::string name;
  double duration = 0;  // s
  std::vector<Track> tracks = {};
};

struct Model {
  std::vector<ModelObject> objects;  // parents come before their children
  std::vector<Clip> clips;
};

}  // namespace periapse::ksp
