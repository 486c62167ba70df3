#include "charts/craft_model.hpp"

#include <map>

#include "geometry/meshing.hpp"

namespace periapse {
namespace {

Mesh shell_mesh(const Part& part, std::uint32_t segments) {
  std::vector<ProfilePoint> profile;
  profile.reserve(part.shell.size());
  for (const auto [height, radius] : part.shell)
    profile.push_back({radius, height + part.type->figures<Fairing>().base_height});
  return revolve(profile, segments);
}

}  // namespace

CraftModel::CraftModel(const Craft& craft, std::uint32_t segments) {
  constexpr Colour shell_colour{232, 232, 228};
  std::map<const Component*, Mesh> meshes;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    if (part.type->has<Link>() && part.linked_to) continue;
    const auto add = [&](const Component& component, const Pose& pose) {
      if (component.role != Role::solid) return;
      Mesh& mesh = meshes[&component];
      if (!mesh) mesh = triangulate(component.shape, segments);
      pieces.push_back({mesh, pose, i, component.colour});
    };
    for_each_shape(part.type->shapes, part.articulation(), add, part.pose);
    if (part.shell.size() > 1)
      shells.push_back({shell_mesh(part, segments), part.pose, i, shell_colour});
  }
  for (const auto* list : {&pieces, &shells}) {
    for (const Piece& piece : *list) {
      for (const Vec3 vertex : piece.mesh->vertices) bounds.include(piece.pose * vertex);
    }
  }
}

}  // namespace periapse
