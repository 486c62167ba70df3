// From afar a body is a sphere, which a shader traces. From nearby it is this mesh of the world's
// own ground: rings round the point under the eye, ever wider, to beyond the horizon.
#pragma once

#include "scene/scene.hpp"

namespace periapse::viewer {

struct Ground {
  static constexpr std::uint32_t rings = 110;
  static constexpr std::uint32_t spokes = 128;

  /// In the axes that turn with the body.
  struct Vertex {
    std::array<float, 3> position;  // from `anchor`
    std::array<float, 3> normal;
    float height;  // m; of the sea bed, under a sea
  };

  BodyId body;                   // null while the eye is too high to need it
  Vec3 anchor;                   // from the body's centre
  double eye_height = 0;         // m, when it was laid
  std::vector<Vertex> vertices;  // ring by ring
  std::uint64_t revision = 0;

  /// Lays it anew if the eye has moved far enough to tell.
  void follow(const World& world, const Scene& scene);

  static std::vector<std::array<std::uint32_t, 3>> triangles();
};

/// In m: the ground, or the sea over it, below a position from the body's centre.
double surface_height(const World& world, const Body& body, Vec3 position);

}  // namespace periapse::viewer
