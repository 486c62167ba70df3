#include "ksp/puppet.hpp"

#include <algorithm>
#include <map>

namespace periapse::ksp {
namespace {

constexpr int transparent_layer = 1;  // flags and flares: they widen the box, but are not drawn

/// Exchanges y and z, which takes the game's axes to ours.
constexpr Mat3 game_axes = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};

double sample(const KeyCurve& curve, double time) {
  const auto right = std::ranges::upper_bound(curve.keys, time, {}, &KeyCurve::Key::x);
  const bool is_step = right != curve.keys.begin() && right != curve.keys.end() &&
                       !std::isfinite(std::prev(right)->slope_out + right->slope_in);
  return is_step ? std::prev(right)->y : curve(time);
}

double& component(Vec3& vector, std::size_t axis) {
  return *std::array{&vector.x, &vector.y, &vector.z}.at(axis);
}

void apply(const Clip& clip, double time, std::span<Transform> transforms) {
  std::map<std::size_t, Vec3> angles;
  for (const Track& track : clip.tracks) {
    Transform& target = transforms[track.object];
    const double value = sample(track.curve, time);
    switch (track.property) {
      using enum Track::Property;
      case position:
        component(target.position, track.axis) = value;
        break;
      case scale:
        component(target.scale, track.axis) = value;
        break;
      case euler_angles:
        component(angles[track.object], track.axis) = value;
        break;
      case rotation:
        (track.axis == 3 ? target.rotation.scalar : component(target.rotation.vector, track.axis)) =
            value;
        break;
    }
  }
  for (const auto& [object, degrees] : angles)
    transforms[object].rotation = from_euler_angles(degrees);
}

Affine affine_of(const Transform& transform) {
  const Rotation& stored = transform.rotation;
  const bool is_zero = stored.vector == Vec3{} && stored.scalar == 0;
  const Rotation rotation = is_zero ? Rotation{} : stored.normalized();
  return {rotation.matrix() * Mat3::diagonal(transform.scale), transform.position};
}

bool mirrors(const Mat3& m) { return dot(m.x, cross(m.y, m.z)) < 0; }

/// The inverse transpose but for its size, so that it exists for a flattening map too.
Mat3 map_of_normals(const Mat3& m) {
  return Mat3{cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)} * (mirrors(m) ? -1 : 1);
}

/// `map_of` gives each vertex's map. `mirrored` turns the triangles right side out again.
template <class MapOf>
Mesh mapped(TriangleMesh mesh, bool mirrored, const MapOf& map_of) {
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const Affine map = map_of(i);
    mesh.vertices[i] = map * mesh.vertices[i];
    if (!mesh.normals.empty())
      mesh.normals[i] = normalized(map_of_normals(map.linear) * mesh.normals[i]);
  }
  if (mirrored) {
    for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  }
  return std::make_shared<const TriangleMesh>(std::move(mesh));
}

Mesh rigid(const TriangleMesh& mesh, const Affine& place) {
  return mapped(mesh, mirrors(place.linear), [&](std::size_t) { return place; });
}

Mesh skinned(const ModelMesh& mesh, const Affine& place, std::span<const Affine> places) {
  const Skin& skin = mesh.skin;
  return mapped(mesh.surface, mirrors(place.linear), [&](std::size_t vertex) {
    Affine blend{Mat3{}};
    for (const auto [bone, weight] : skin.influences[vertex]) {
      if (weight == 0) continue;
      const Affine map = places[skin.bones[bone]] * skin.bind_poses[bone];
      blend = {blend.linear + map.linear * weight, blend.shift + map.shift * weight};
    }
    return blend;
  });
}

void include_box(Bounds& bounds, const Bounds& box, const Affine& place) {
  for (const double x : {box.low.x, box.high.x}) {
    for (const double y : {box.low.y, box.high.y}) {
      for (const double z : {box.low.z, box.high.z}) bounds.include(place * Vec3{x, y, z});
    }
  }
}

bool is_framed(const ModelObject& object) {
  return object.is_rendered && !object.mesh.surface.vertices.empty() && object.tag != "Drag_Hidden";
}

}  // namespace

Rotation from_euler_angles(Vec3 degrees) {
  const Vec3 angles = degrees * to_radians(1);
  return Rotation::about({0, angles.y, 0}) * Rotation::about({angles.x, 0, 0}) *
         Rotation::about({0, 0, angles.z});
}

void Puppet::add(std::shared_ptr<const Model> model, std::string alias, const Transform& root) {
  Instance& instance =
      instances_.emplace_back(Instance{std::move(model), std::move(alias), {}, {}});
  const auto size_of = [](const TriangleMesh& mesh) {
    return mesh.vertices.size() + mesh.triangles.size();
  };
  for (const ModelObject& object : instance.model->objects) {
    instance.transforms.push_back(object.transform);
    instance.shown.push_back(object.tag != "Icon_Only");
    size_ += 1 + size_of(object.mesh.surface);
    for (const Collider& collider : object.colliders) size_ += size_of(collider.surface);
  }
  instance.transforms.front() = root;
}

bool Puppet::show(std::string_view name, bool shown) {
  bool found = false;
  for (Instance& instance : instances_) {
    for (std::size_t i = 0; i < instance.shown.size(); ++i) {
      if (!instance.is_named(i, name)) continue;
      instance.shown[i] = shown;
      found = true;
    }
  }
  return found;
}

bool Puppet::turn(std::string_view name, Vec3 turn) {
  for (Instance& instance : instances_) {
    for (std::size_t i = 0; i < instance.transforms.size(); ++i) {
      if (!instance.is_named(i, name)) continue;
      Rotation& rotation = instance.transforms[i].rotation;
      rotation = rotation * Rotation::about(turn);
      return true;
    }
  }
  return false;
}

bool Puppet::play(std::string_view name, double progress) {
  for (Instance& instance : instances_) {
    const auto clip = std::ranges::find(instance.model->clips, name, &Clip::name);
    if (clip == instance.model->clips.end()) continue;
    apply(*clip, progress * clip->duration, instance.transforms);
    return true;
  }
  return false;
}

Figure Puppet::figure() const {
  Figure figure;
  for (const Instance& instance : instances_) add_to_figure(instance, figure);
  return figure;
}

void Puppet::add_to_figure(const Instance& instance, Figure& figure) const {
  const std::vector<ModelObject>& objects = instance.model->objects;
  // The root is its own parent, so it starts from the part's frame.
  std::vector<Affine> places(objects.size(), Affine{game_axes * scale_});
  std::vector<bool> shown = instance.shown;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    places[i] = places[objects[i].parent] * affine_of(instance.transforms[i]);
    shown[i] = shown[i] && shown[objects[i].parent];
  }
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (!shown[i]) continue;
    for (const Collider& collider : objects[i].colliders) {
      figure.colliders.push_back({.shape = rigid(collider.surface, places[i]),
                                  .role = collider.is_trigger ? Role::trigger : Role::solid});
    }
    if (!is_framed(objects[i])) continue;
    const ModelMesh& mesh = objects[i].mesh;
    include_box(figure.box, mesh.box, places[i]);
    if (objects[i].layer == transparent_layer) continue;
    figure.shapes.push_back({mesh.skin.bones.empty() ? rigid(mesh.surface, places[i])
                                                     : skinned(mesh, places[i], places)});
  }
}

}  // namespace periapse::ksp
