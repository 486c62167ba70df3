// Draws stars, planets, their air, and the ground.
#pragma once

#include "render/gl.hpp"
#include "render/ground_pass.hpp"
#include "scene/ground.hpp"

namespace periapse::viewer {

class BodyPass {
 public:
  void draw(const Scene& scene, const Ground& ground);

 private:
  void draw_globe(const Scene& scene, const Globe& globe);

  gl::Program globe_program_{"noise", "air", "surface", "globe"};
  gl::VertexArray nothing_;
  GroundPass ground_;
};

}  // namespace periapse::viewer
