// Draws the chunks of a body's ground.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <span>

#include "render/gl.hpp"
#include "scene/ground.hpp"

namespace periapse::viewer {

class GroundPass {
 public:
  GroundPass();

  void draw(const Scene& scene, const Globe& globe, std::span<const Ground::Piece> pieces);
  /// Frees the buffers of the chunks that have gone.
  void sweep();

 private:
  struct ChunkBuffers {
    gl::VertexArray array;
    gl::Buffer vertices;
    gl::Texture relief;
    gl::Texture colours;

    explicit ChunkBuffers(const Chunk& chunk);
  };
  struct Indices {
    gl::Buffer buffer;
    GLsizei count = 0;
  };

  void place(const Body& body, const Chunk& chunk, Vec3 eye) const;
  /// Binds its textures, which it first uploads if need be.
  const ChunkBuffers& bind(const std::shared_ptr<const Chunk>& chunk, int units);
  void draw_piece(const Ground::Piece& piece);

  gl::Program program_{"light", "noise", "air", "surface", "cover", "base", "ground"};
  std::array<Indices, Chunk::meshes> meshes_;
  std::map<std::weak_ptr<const Chunk>, ChunkBuffers, std::owner_less<>> chunks_;
};

}  // namespace periapse::viewer
