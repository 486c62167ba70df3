// Draws a scene with OpenGL 3.3 or WebGL 2.
#pragma once

#include "render/body_pass.hpp"

namespace periapse::viewer {

class Renderer {
 public:
  static constexpr int full_samples = 4;  // to a pixel

  Renderer();

  /// Leaves `framebuffer` bound, with the picture in it.
  void draw(const Scene& scene, const Ground& ground, GLuint framebuffer,
            int samples = full_samples);

  /// How many meshes it holds buffers for. Those go when the mesh does.
  [[nodiscard]] std::size_t mesh_count() const { return meshes_.size(); }

 private:
  struct MeshBuffers {
    gl::VertexArray array;
    gl::Buffer vertices;
    gl::Buffer triangles;
    gl::Buffer instances;

    explicit MeshBuffers(const TriangleMesh& mesh);
  };

  void draw_shadows(const Scene& scene);
  void draw_layer(const Scene& scene, Layer layer);
  void draw_strokes(const Scene& scene, std::span<const Stroke> strokes);

  gl::Program part_program_{"instance", "light", "part"};
  gl::Program shadow_program_{"instance", "light", "shadow"};
  gl::Program flame_program_{"instance", "flame"};
  gl::Program stroke_program_{"stroke"};
  BodyPass bodies_;
  std::map<std::weak_ptr<const TriangleMesh>, MeshBuffers, std::owner_less<>> meshes_;
  gl::VertexArray stroke_array_;
  gl::Buffer strokes_;
  gl::Texture shadow_map_;
  gl::Framebuffer shadow_framebuffer_;
  std::optional<gl::Target> canvas_;
};

}  // namespace periapse::viewer
