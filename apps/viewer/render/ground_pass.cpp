#include "render/ground_pass.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "render/uniforms.hpp"

namespace periapse::viewer {
namespace {

constexpr double lattice_units = 1 << 24;  // in a body's radius; see noise.glsl
constexpr int own_units = 1;  // the first of two texture units: for the relief, and the colours
constexpr int parent_units = 3;

/// From the body's centre, in its own axes; zero if it has no such site.
Vec3 site_position(const Body& body, std::string_view name) {
  const auto site = std::ranges::find(body.terrain.level, name, &LevelGround::name);
  if (site == body.terrain.level.end()) return {};
  return Vec3{std::cos(site->latitude) * std::cos(site->longitude),
              std::cos(site->latitude) * std::sin(site->longitude), std::sin(site->latitude)} *
         (body.radius + site->altitude);
}

void bind_texture(int unit, const gl::Texture& texture) {
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  glBindTexture(GL_TEXTURE_2D, texture);
}

void upload_texels(const Chunk& chunk, GLint format, GLenum type, const void* texels) {
  // Only a whole face is ever drawn with texels much smaller than pixels.
  const bool has_mipmaps = chunk.tile.level == 0;
  glTexImage2D(GL_TEXTURE_2D, 0, format, Chunk::texels, Chunk::texels, 0, GL_RGBA, type, texels);
  if (has_mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

/// OpenGL ES has no 16-bit fractions. Half floats stand in, signed so that they are finest at the
/// shore.
void upload_relief(const Chunk& chunk) {
#ifdef PERIAPSE_OPENGL_ES
  std::vector<float> values;
  values.reserve(4 * chunk.relief.size());
  for (const auto& texel : chunk.relief) {
    for (const std::uint16_t code : texel)
      values.push_back(static_cast<float>(code - 32'768) / 32'767);
  }
  upload_texels(chunk, GL_RGBA16F, GL_FLOAT, values.data());
#else
  upload_texels(chunk, GL_RGBA16, GL_UNSIGNED_SHORT, chunk.relief.data());
#endif
}

}  // namespace

GroundPass::ChunkBuffers::ChunkBuffers(const Chunk& chunk) {
  glBindVertexArray(array);
  gl::upload(GL_ARRAY_BUFFER, vertices, chunk.vertices, GL_STATIC_DRAW);
  gl::describe(0, sizeof(chunk.vertices[0]), {{3, 0}});
  bind_texture(own_units, relief);
  upload_relief(chunk);
  bind_texture(own_units, colours);
  upload_texels(chunk, GL_RGBA8, GL_UNSIGNED_BYTE, chunk.colours.data());
}

GroundPass::GroundPass() {
  // WebGL takes indices only through their own target, which belongs to a vertex array.
  const gl::VertexArray scratch;
  glBindVertexArray(scratch);
  for (int mesh = 0; Indices & indices : meshes_) {
    const auto triangles = Chunk::triangles(mesh++);
    gl::upload(GL_ELEMENT_ARRAY_BUFFER, indices.buffer, triangles, GL_STATIC_DRAW);
    indices.count = static_cast<GLsizei>(3 * triangles.size());
  }
}

void GroundPass::sweep() {
  std::erase_if(chunks_, [](const auto& entry) { return entry.first.expired(); });
}

void GroundPass::draw(const Scene& scene, const Globe& globe,
                      std::span<const Ground::Piece> pieces) {
  if (pieces.empty()) return;
  const Body& body = *globe.body;
  const Vec3 eye = globe.turn.inverse() * (scene.lens.camera.eye - globe.centre);
  const Vec3 pad = site_position(body, "pad");
  const Vec3 runway = site_position(body, "runway");
  use_with_light(program_, scene);
  set_body(program_, scene, globe);
  program_.set("has_sea", body.terrain.has_ocean && pieces[0].chunk->source->model->lowest() < 0);
  program_.set("has_life", has_life(body));
  program_.set("snow_line", std::max(0.52 * globe.highest, 2500.0));
  program_.set("pad", pad - eye);
  program_.set("runway", runway - eye);
  program_.set("has_pad", pad != Vec3{});
  program_.set("has_runway", runway != Vec3{});
  program_.set("relief", own_units);
  program_.set("colours", own_units + 1);
  program_.set("parent_relief", parent_units);
  program_.set("parent_colours", parent_units + 1);
  glEnable(GL_CULL_FACE);
  glDisable(GL_BLEND);
  for (const Ground::Piece& piece : pieces) {
    place(body, *piece.chunk, eye);
    draw_piece(piece);
  }
  glEnable(GL_BLEND);
  glDisable(GL_CULL_FACE);
  glActiveTexture(GL_TEXTURE0);
}

void GroundPass::place(const Body& body, const Chunk& chunk, Vec3 eye) const {
  const Vec3 units = chunk.origin * (lattice_units / body.radius);
  const Vec3 skewed = units + Vec3{1, 1, 1} * ((units.x + units.y + units.z) / 3);
  const Vec3 whole{std::round(skewed.x), std::round(skewed.y), std::round(skewed.z)};
  program_.set("origin", chunk.origin - eye);
  program_.set_whole("origin_whole", whole);
  program_.set("origin_rest", skewed - whole);
}

const GroundPass::ChunkBuffers& GroundPass::bind(const std::shared_ptr<const Chunk>& chunk,
                                                 int units) {
  const ChunkBuffers& buffers = chunks_.try_emplace(chunk, *chunk).first->second;
  bind_texture(units, buffers.relief);
  bind_texture(units + 1, buffers.colours);
  return buffers;
}

void GroundPass::draw_piece(const Ground::Piece& piece) {
  const Tile& tile = piece.chunk->tile;
  program_.set("quadrant", tile.column % 2 + 2 * (tile.row % 2));
  program_.set("skirt", piece.skirt);
  program_.set("parent_share", piece.parent_share);
  bind(piece.parent_share > 0 ? piece.parent : piece.chunk, parent_units);
  const ChunkBuffers& buffers = bind(piece.chunk, own_units);
  const Indices& indices = meshes_.at(static_cast<std::size_t>(piece.mesh));
  glBindVertexArray(buffers.array);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.buffer);
  glDrawElements(GL_TRIANGLES, indices.count, GL_UNSIGNED_SHORT, nullptr);
}

}  // namespace periapse::viewer
