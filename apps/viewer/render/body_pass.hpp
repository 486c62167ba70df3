// Draws stars, planets, their air, and the ground.
#pragma once

#include "render/gl.hpp"
#include "scene/ground.hpp"

namespace periapse::viewer {

class BodyPass {
 public:
  BodyPass();

  void draw(const Scene& scene, const Ground& ground);

 private:
  void draw_globe(const Scene& scene, const Globe& globe, bool is_solid);
  void draw_ground(const Scene& scene, const Globe& globe, const Ground& ground);
  void bind_heights(const Body& body);

  gl::Program globe_program_{"noise", "air", "surface", "globe"};
  gl::Program ground_program_{"light", "noise", "air", "surface", "ground"};
  gl::VertexArray nothing_;
  gl::VertexArray ground_array_;
  gl::Buffer ground_vertices_;
  gl::Buffer ground_triangles_;
  GLsizei ground_index_count_ = 0;
  std::uint64_t ground_revision_ = 0;
  std::map<std::weak_ptr<const HeightMap>, gl::Texture, std::owner_less<>> height_maps_;
};

}  // namespace periapse::viewer
