#include "render/renderer.hpp"

#include <cstddef>

#include "render/uniforms.hpp"

namespace periapse::viewer {
namespace {

constexpr int shadow_size = 2048;  // px

struct MeshVertex {
  std::array<float, 3> position;
  std::array<float, 3> normal;
};

}  // namespace

Renderer::MeshBuffers::MeshBuffers(const TriangleMesh& mesh) {
  std::vector<MeshVertex> all(mesh.vertices.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = {to_floats(mesh.vertices[i]),
              to_floats(mesh.normals.empty() ? Vec3{} : mesh.normals[i])};
  glBindVertexArray(array);
  gl::upload(GL_ELEMENT_ARRAY_BUFFER, triangles, mesh.triangles, GL_STATIC_DRAW);
  gl::upload(GL_ARRAY_BUFFER, vertices, all, GL_STATIC_DRAW);
  gl::describe(0, sizeof(MeshVertex),
               {{3, offsetof(MeshVertex, position)}, {3, offsetof(MeshVertex, normal)}});
  glBindBuffer(GL_ARRAY_BUFFER, instances);
  gl::describe(2, sizeof(Instance),
               {{3, offsetof(Instance, position)},
                {4, offsetof(Instance, rotation)},
                {3, offsetof(Instance, scale)},
                {4, offsetof(Instance, ink), GL_UNSIGNED_BYTE},
                {4, offsetof(Instance, look)}},
               true);
}

Renderer::Renderer() {
  glBindVertexArray(stroke_array_);
  glBindBuffer(GL_ARRAY_BUFFER, strokes_);
  gl::describe(0, sizeof(Stroke),
               {{3, offsetof(Stroke, from)},
                {3, offsetof(Stroke, to)},
                {4, offsetof(Stroke, ink), GL_UNSIGNED_BYTE},
                {1, offsetof(Stroke, width)}},
               true);

  glBindTexture(GL_TEXTURE_2D, shadow_map_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, shadow_size, shadow_size, 0,
               GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow_map_, 0);
  constexpr GLenum no_colour = GL_NONE;
  glDrawBuffers(1, &no_colour);
  glReadBuffer(GL_NONE);
}

void Renderer::draw(const Scene& scene, const Ground& ground, GLuint framebuffer, int samples) {
  std::erase_if(meshes_, [](const auto& entry) { return entry.first.expired(); });
  const Size size = scene.lens.size();
  if (!canvas_ || canvas_->size() != size || canvas_->samples() != samples)
    canvas_.emplace(size, samples);
  const gl::Target& canvas = *canvas_;
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  if (scene.light.shadow_radius > 0) draw_shadows(scene);

  glBindFramebuffer(GL_FRAMEBUFFER, canvas.framebuffer());
  glViewport(0, 0, size.width, size.height);
  glClearColor(0.008F, 0.01F, 0.02F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBindTexture(GL_TEXTURE_2D, shadow_map_);
  glDepthMask(GL_FALSE);
  draw_strokes(scene, scene.stars);
  glDepthMask(GL_TRUE);
  bodies_.draw(scene, ground);
  use_with_light(part_program_, scene);
  draw_layer(scene, Layer::solid);
  glDepthMask(GL_FALSE);
  draw_layer(scene, Layer::glass);
  use_with_camera(flame_program_, scene);
  flame_program_.set("clock", scene.clock);
  draw_layer(scene, Layer::flame);
  draw_strokes(scene, scene.strokes);

  canvas.copy_to(framebuffer, size);
}

void Renderer::draw_shadows(const Scene& scene) {
  glBindFramebuffer(GL_FRAMEBUFFER, shadow_framebuffer_);
  glViewport(0, 0, shadow_size, shadow_size);
  glClear(GL_DEPTH_BUFFER_BIT);
  use_with_light(shadow_program_, scene);
  draw_layer(scene, Layer::solid);
}

void Renderer::draw_layer(const Scene& scene, Layer layer) {
  for (const Batch& batch : scene.batches) {
    if (batch.layer != layer) continue;
    const MeshBuffers& buffers = meshes_.try_emplace(batch.mesh, *batch.mesh).first->second;
    glBindVertexArray(buffers.array);
    gl::upload(GL_ARRAY_BUFFER, buffers.instances, batch.instances, GL_STREAM_DRAW);
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * batch.mesh->triangles.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.instances.size()));
  }
}

void Renderer::draw_strokes(const Scene& scene, std::span<const Stroke> strokes) {
  use_with_camera(stroke_program_, scene);
  glBindVertexArray(stroke_array_);
  gl::upload(GL_ARRAY_BUFFER, strokes_, strokes, GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(strokes.size()));
}

}  // namespace periapse::viewer
