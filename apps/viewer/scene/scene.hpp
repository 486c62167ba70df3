// All that one frame shows, as plain data. The eye is subtracted in doubles before anything becomes
// a float, so nothing near it jitters, wherever in the system it is.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "periapse/world.hpp"
#include "scene/colours.hpp"
#include "scene/lens.hpp"

namespace periapse::viewer {

inline std::array<float, 3> to_floats(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// The pattern that part.glsl draws on a surface.
enum class Finish : std::uint8_t { paint, tank, metal, cells, canopy, cabin, flat, rough };

enum class Layer : std::uint8_t { solid, glass, flame };

struct Look {
  Ink ink;
  Finish finish = Finish::paint;
  double glow = 0;    // from 0 to 1; for a flame, the thinness of the air
  double radius = 0;  // m, of a round shape; these two fit the pattern to it
  double height = 0;
};

/// One copy of a mesh, as the shaders read it.
struct Instance {
  std::array<float, 3> position;  // from the eye
  std::array<float, 4> rotation;
  std::array<float, 3> scale;
  Ink ink;
  std::array<float, 4> look;  // the finish, the glow, the radius and the height
};

/// One draw call.
struct Batch {
  Mesh mesh;
  Layer layer{};
  std::vector<Instance> instances = {};
};

/// A line on the screen, or with no length, a dot. Whatever is nearer hides it.
struct Stroke {
  LineVertex from;
  LineVertex to;
  Ink ink;
  float width;  // px
};

struct Globe {
  const Body* body = nullptr;
  Vec3 centre;    // from the focus
  Rotation turn;  // from the axes that turn with it
  Vec3 sun;       // unit; zero for the star itself
  bool is_giant = false;
  bool is_meshed = false;  // or else it is traced as a sphere
  double lowest = 0;       // m; the bounds of its surface, which is the sea where there is one
  double highest = 0;

  [[nodiscard]] bool is_star() const { return sun == Vec3{}; }
};

/// At the focus. Colours are linear.
struct Light {
  Vec3 sun;  // unit, toward it
  Vec3 sunlight;
  Vec3 zenith;
  Vec3 skylight;
  Vec3 groundlight;
  Vec3 flame_position;  // from the focus
  double flame_power = 0;
  double shadow_radius = 0;  // m round the focus, within which things cast shadows
};

struct Scene {
  Observer focus;
  Lens lens;
  double clock = 0;  // s, for what flickers
  Light light;
  std::vector<Globe> globes;  // furthest first
  std::vector<Batch> batches;
  std::vector<Stroke> stars;
  std::vector<Stroke> strokes;

  /// Drops what it held, and so lets go of its meshes.
  void begin(const Observer& own_focus, const Lens& own_lens);

  /// Poses and positions are from the focus.
  void add(const Mesh& mesh, const Pose& pose, const Look& look, Vec3 scale = {1, 1, 1},
           Layer layer = Layer::solid);
  void add_line(Vec3 from, Vec3 to, Ink ink, double width, bool is_on_top = false);
  void add_dot(Vec3 position, Ink ink, double width, bool is_on_top = false);

  /// Whether a body lies between it and the eye.
  [[nodiscard]] bool is_eclipsed(Vec3 position) const;

 private:
  std::map<std::pair<const TriangleMesh*, Layer>, std::size_t> places_;  // in `batches`
};

}  // namespace periapse::viewer
