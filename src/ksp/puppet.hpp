#pragma once

#include <memory>
#include <string_view>

#include "ksp/model.hpp"

namespace periapse::ksp {

/// What a puppet looks like in one pose, in our axes.
struct Figure {
  std::vector<Component> shapes;     // what the air sees
  Bounds box;                        // round each mesh's own box, as the game frames its views
  std::vector<Component> colliders;  // solids and triggers
};

/// A part's models, to be posed. Copies share their meshes.
class Puppet {
 public:
  explicit Puppet(double scale) : scale_(scale) {}

  /// `root` replaces the transform of the model's root, which answers to `alias` too.
  void add(std::shared_ptr<const Model> model, std::string alias, const Transform& root);

  // Each says whether it found what is named.

  /// Switches every object of this name, and with it all that it carries.
  bool show(std::string_view name, bool shown);
  /// Turns the first object of this name about one of its own axes, by the length of `turn`.
  bool turn(std::string_view name, Vec3 turn);
  /// Holds the first clip of this name at a share of its duration.
  bool play(std::string_view name, double progress);

  [[nodiscard]] Figure figure() const;
  /// The objects, vertices and triangles that a figure may take.
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  struct Instance {
    std::shared_ptr<const Model> model;
    std::string alias;
    std::vector<Transform> transforms;  // for each object
    std::vector<bool> shown;

    [[nodiscard]] bool is_named(std::size_t object, std::string_view name) const {
      return model->objects[object].name == name || (object == 0 && alias == name);
    }
  };

  void add_to_figure(const Instance& instance, Figure& figure) const;

  double scale_;
  std::vector<Instance> instances_;
  std::size_t size_ = 0;
};

/// The game's Euler angles: degrees about z, then x, then y.
Rotation from_euler_angles(Vec3 degrees);

}  // namespace periapse::ksp
