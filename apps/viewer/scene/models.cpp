#include "scene/models.hpp"

#include <algorithm>

#include "play/subject.hpp"

namespace periapse::viewer {
namespace {

constexpr std::uint32_t segments = 48;
constexpr Colour shell_colour{232, 233, 236};
constexpr Colour shroud_colour{92, 96, 106};

/// A sheet round z. `profile` gives its radius and height, as x and z, from 0 to 1.
template <class Profile>
Mesh spin_sheet(std::uint32_t rings, const Profile& profile) {
  TriangleMesh mesh;
  for (std::uint32_t ring = 0; ring <= rings; ++ring) {
    const double along = static_cast<double>(ring) / rings;
    const Vec3 tangent = profile(along + 1e-3) - profile(along - 1e-3);
    for (std::uint32_t i = 0; i < segments; ++i) {
      const Rotation turn = Rotation::about({0, 0, 2 * pi * i / segments});
      mesh.vertices.push_back(turn * profile(along));
      mesh.normals.push_back(turn * normalized({-tangent.z, 0, tangent.x}));
      if (ring == rings) continue;
      const std::uint32_t here = ring * segments + i;
      const std::uint32_t next = ring * segments + (i + 1) % segments;
      mesh.triangles.push_back({here, here + segments, next});
      mesh.triangles.push_back({next, here + segments, next + segments});
    }
  }
  return std::make_shared<const TriangleMesh>(std::move(mesh));
}

Mesh faceted(TriangleMesh mesh) {
  mesh.normals.clear();
  return std::make_shared<const TriangleMesh>(std::move(mesh));
}

/// A part type may hold a mesh for ever. This handle has a count of its own, by which the renderer
/// knows when the viewer has done with it.
Mesh counted_apart(const Mesh& mesh) { return {std::make_shared<Mesh>(mesh), mesh.get()}; }

Finish finish_of(const PartType& type, const Component& component) {
  const bool is_pale = component.colour.red > 190 && component.colour.blue > 190;
  if (type.has<Generator>() && type.figures<Generator>().is_solar) return Finish::cells;
  if (type.has<CommandModule>() && type.crew > 0) return Finish::cabin;
  if (is_pale && !type.tanks.empty() && !type.has<Bay>()) return Finish::tank;
  return is_pale || type.has<HeatShield>() || type.has<Parachute>() ? Finish::paint : Finish::metal;
}

Look look_of(const PartType& type, const Component& component) {
  Look look{{component.colour}, finish_of(type, component), component.luminosity};
  if (const auto* cylinder = std::get_if<Cylinder>(&component.shape)) {
    look.radius = cylinder->radius;
    look.height = cylinder->height;
  } else if (const auto* cone = std::get_if<Cone>(&component.shape)) {
    look.radius = std::max(cone->bottom_radius, cone->top_radius);
    look.height = cone->height;
  } else if (!std::holds_alternative<Sphere>(component.shape)) {
    const Component alone{component.shape};
    look.height = bounds_of({&alone, 1}).size().z;
  }
  return look;
}

void add_shell(VesselModel& model, const Part& part, PartIndex index) {
  const double floor = part.type->figures<Fairing>().base_height;
  for (std::size_t i = 1; i < part.shell.size(); ++i) {
    const FairingSection low = part.shell[i - 1];
    const FairingSection high = part.shell[i];
    const Cone cone{low.radius, high.radius, high.height - low.height};
    if (!(cone.height > 0)) continue;
    model.fittings.push_back({index,
                              {{0, 0, floor + low.height + cone.height / 2}},
                              {triangulate(cone, segments),
                               {{shell_colour}, Finish::paint, 0, low.radius, cone.height}}});
  }
}

/// The file says only which part it leads to, so it ends on the nearest side of that.
void add_link(VesselModel& model, const Craft& craft, PartIndex index, PartIndex other,
              const Mesh& rod) {
  const Part& part = craft.parts[index];
  const Pose far_part = part.pose.inverse() * craft.parts[other].pose;
  const Bounds& box = model.parts[other]->bounds;
  const Vec3 start = far_part.inverse().position - box.centre();
  const Vec3 half = box.size() * 0.35;
  const Vec3 end = far_part * (box.centre() + Vec3{std::clamp(start.x, -half.x, half.x),
                                                   std::clamp(start.y, -half.y, half.y),
                                                   std::clamp(start.z, -half.z, half.z)});
  const Colour colour = part.pipes_fuel ? Colour{222, 176, 60} : Colour{170, 174, 182};
  model.fittings.push_back(
      {index, pose_between({}, end), {rod, {{colour}, Finish::metal}}, {0.04, 0.04, length(end)}});
}

/// Round an engine that has a part below it, as wide as that part.
void add_shroud(VesselModel& model, const Craft& craft, PartIndex engine, PartIndex below,
                const Mesh& rod) {
  const Part& part = craft.parts[engine];
  const AttachNode* top = part.type->node("top", part.variant);
  const AttachNode* bottom = part.type->node("bottom", part.variant);
  if (!part.type->has<Engine>() || top == nullptr || bottom == nullptr) return;
  const double radius = 0.495 * model.parts[below]->bounds.size().x;
  const double height = length(top->position - bottom->position);
  if (radius < 0.4 * model.parts[engine]->bounds.size().x || !part.tanks.empty()) return;
  model.fittings.push_back({engine,
                            pose_between(bottom->position, top->position),
                            {rod, {{shroud_colour}, Finish::metal, 0, radius, height}},
                            {radius, radius, height}});
}

void add_fittings(VesselModel& model, const Craft& craft, const Mesh& rod) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    add_shell(model, part, i);
    if (part.type->has<Link>() && part.linked_to) add_link(model, craft, i, *part.linked_to, rod);
    if (part.parent && part.parent_node == "bottom") add_shroud(model, craft, *part.parent, i, rod);
    if (part.parent && part.node == "bottom") add_shroud(model, craft, i, *part.parent, rod);
  }
}

void measure(VesselModel& model, const Craft& craft) {
  Bounds box;
  for (const Part& part : craft.parts) {
    const Bounds own = bounds_of(part.type->shapes, part.articulation(), part.pose);
    box.include(own.is_empty() ? part.pose.position : own.low);
    box.include(own.is_empty() ? part.pose.position : own.high);
    for (const FairingSection& section : part.shell)
      box.include(part.pose * Vec3{0, 0, section.height});
  }
  model.middle = box.centre();
  model.radius = std::max(0.3, length(box.size()) / 2);
}

}  // namespace

Pose pose_between(Vec3 from, Vec3 to) {
  return {(from + to) / 2, Rotation::between({0, 0, 1}, normalized(to - from, {0, 0, 1}))};
}

StockMeshes::StockMeshes()
    : rod(triangulate(Cylinder{1, 1}, segments)),
      block(triangulate(Slab{{1, 1, 1}})),
      ball(triangulate(Sphere{1}, 24)),
      canopy(spin_sheet(10,
                        [](double along) {
                          const double angle = 0.1 + along * (pi / 2 - 0.1);
                          return Vec3{std::sin(angle), 0, std::cos(angle)};
                        })),
      plume(spin_sheet(24, [](double along) { return Vec3{1, 0, -along}; })),
      stone(faceted(*triangulate(Sphere{1}, 5))),
      tree(triangulate(Cone{1, 0, 1}, 7)) {}

void Models::rebuild(const World& world) {
  vessels_.clear();
  for (std::size_t i = 0; i < world.vessel_count(); ++i) refresh(world, VesselId::at(i));
  forget_unused_types();
}

void Models::follow(const World& world) {
  for (const Change& change : world.changes()) {
    vessels_.erase(change.vessel);
    if (change.kind != ChangeKind::removed) refresh(world, change.vessel);
  }
  if (!world.changes().empty()) forget_unused_types();
}

const VesselModel* Models::find(VesselId id) const {
  const auto found = vessels_.find(id);
  return found == vessels_.end() ? nullptr : &found->second;
}

void Models::refresh(const World& world, VesselId id) {
  const VesselStatus vessel = world.vessel(id);
  if (vessel.craft == nullptr || vessel.is_gone()) return;
  VesselModel& model = vessels_[id];
  model.parts.reserve(vessel.craft->parts.size());
  for (const Part& part : vessel.craft->parts) model.parts.push_back(model_of(part.type));
  add_fittings(model, *vessel.craft, stock_.rod);
  measure(model, *vessel.craft);
}

void Models::forget_unused_types() {
  std::erase_if(types_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

std::shared_ptr<const PartModel> Models::model_of(const Catalogue::Entry& type) {
  std::shared_ptr<const PartModel>& known = types_[type.get()];
  if (known) return known;
  PartModel model{type, {}, bounds_of(type->shapes)};
  for_each_shape(type->shapes, {}, [&](const Component& component, const Pose& /*pose*/) {
    model.surfaces.push_back(
        {counted_apart(triangulate(component.shape, segments)), look_of(*type, component)});
  });
  return known = std::make_shared<const PartModel>(std::move(model));
}

}  // namespace periapse::viewer
