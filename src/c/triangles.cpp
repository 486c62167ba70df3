// Parts as triangles for a vertex buffer.
#include <algorithm>

#include "c/conversions.hpp"
#include "c/output.hpp"
#include "c/registry.hpp"
#include "geometry/meshing.hpp"

using namespace periapse;
using namespace periapse::c;

namespace {

constexpr Colour shell_colour{225, 225, 225};

struct Piece {
  Mesh mesh;
  Pose pose;  // in the craft's frame
  Colour colour;
  double luminosity = 0;
};

Mesh shell_of(const Part& part, std::uint32_t segments) {
  const double base = part.type->figures<Fairing>().base_height;
  std::vector<ProfilePoint> profile;
  profile.reserve(part.shell.size());
  for (const auto [height, radius] : part.shell) profile.push_back({radius, base + height});
  return revolve(profile, segments);
}

std::vector<Piece> pieces_of(std::span<const Part> parts, std::uint32_t segments) {
  std::vector<Piece> pieces;
  std::map<const Component*, Mesh> meshes;  // parts of one type share them
  const auto add = [&](const Component& component, const Pose& pose) {
    if (component.role != Role::solid) return;
    Mesh& mesh = meshes[&component];
    if (!mesh) mesh = triangulate(component.shape, segments);
    pieces.push_back({mesh, pose, component.colour, component.luminosity});
  };
  for (const Part& part : parts) {
    for_each_shape(part.type->shapes, part.articulation(), add, part.pose);
    if (part.shell.size() > 1)
      pieces.push_back({shell_of(part, segments), part.pose, shell_colour});
  }
  return pieces;
}

/// `index` counts the corners of the piece's triangles.
PeriapseVertex corner_of(const Piece& piece, std::size_t index) {
  const auto& [vertices, triangles, normals] = *piece.mesh;
  const auto [a, b, c] = triangles[index / 3];
  const std::uint32_t vertex = triangles[index / 3][index % 3];
  const Vec3 facing = normals.empty() ? cross(vertices[b] - vertices[a], vertices[c] - vertices[a])
                                      : normals[vertex];
  const Vec3 position = piece.pose * vertices[vertex];
  const Vec3 normal = piece.pose.rotation * normalized(facing, {0, 0, 1});
  const auto narrow = [](double value) { return static_cast<float>(value); };
  return {{narrow(position.x), narrow(position.y), narrow(position.z)},
          {narrow(normal.x), narrow(normal.y), narrow(normal.z)},
          to_c(piece.colour),
          static_cast<std::uint8_t>(std::lround(std::clamp(piece.luminosity, 0.0, 1.0) * 255))};
}

void write_corners(std::span<const Piece> pieces, const Output<PeriapseVertex>& output) {
  std::size_t total = 0;
  for (const Piece& piece : pieces) total += 3 * piece.mesh->triangles.size();
  std::span<PeriapseVertex> room = output.claim(total);
  for (const Piece& piece : pieces) {
    const std::size_t count = std::min(room.size(), 3 * piece.mesh->triangles.size());
    for (std::size_t i = 0; i < count; ++i) room[i] = corner_of(piece, i);
    room = room.subspan(count);
  }
}

}  // namespace

PeriapseResult periapse_vessel_triangulate(PeriapseVesselId vessel, PeriapsePartId part,
                                           uint32_t segments, PeriapseVertex* vertices,
                                           size_t capacity, size_t* count) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const Output output(vertices, capacity, count);
    require_argument(segments >= 3 && segments <= 4096, "a circle has from 3 to 4,096 segments");
    write_corners(pieces_of(host.parts_of(id, part), segments), output);
  });
}
