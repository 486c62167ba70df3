#include "scene/scenery.hpp"

#include <algorithm>

#include "scene/ground.hpp"
#include "scene/palette.hpp"

namespace periapse::viewer {
namespace {

constexpr double least_size = 0.5;       // px
constexpr double base_in_view = 20'000;  // m
constexpr int stone_cells = 14;          // each way from the eye

/// Numbers from 0 to 1 that depend on a seed alone, by a 64-bit linear congruence.
class Dice {
 public:
  explicit Dice(std::int64_t seed) : state_(static_cast<std::uint64_t>(seed)) { roll(); }

  double roll() {
    state_ = (state_ ^ (state_ >> 29)) * 6364136223846793005U + 1442695040888963407U;
    return static_cast<double>(state_ >> 11) * 0x1p-53;
  }
  double roll(double low, double high) { return std::lerp(low, high, roll()); }

 private:
  std::uint64_t state_;
};

class Landscaper {
 public:
  Landscaper(Scene& scene, const World& world, const StockMeshes& stock)
      : scene_(scene),
        world_(world),
        stock_(stock),
        body_(world.system()[scene.focus.body]),
        turn_(body_.rotation_at(world.time())) {}

  /// One in each cell of a grid of latitude and longitude. They shrink away toward its edge.
  void add_stones(const SurfacePoint& eye, double spacing) {
    const double step = spacing / body_.radius;
    const Colour colour = blend(body_.colour, {92, 90, 88}, 0.6);
    const std::int64_t middle_row = std::llround(eye.latitude / step);
    for (std::int64_t row = middle_row - stone_cells; row <= middle_row + stone_cells; ++row) {
      const double latitude = static_cast<double>(row) * step;
      const double stride = step / std::max(std::cos(latitude), 1e-3);
      const std::int64_t middle = std::llround(eye.longitude / stride);
      for (std::int64_t column = middle - stone_cells; column <= middle + stone_cells; ++column) {
        Dice dice(row * 1'000'000'007 + column);
        Pose pose = stand(latitude + step * dice.roll(),
                          (static_cast<double>(column) + dice.roll()) * stride);
        if (!is_dry(pose)) continue;
        const double range =
            length(pose.position - scene_.lens.camera.eye) / (stone_cells * spacing);
        const double size =
            spacing * 0.035 * std::pow(dice.roll(0.3, 1), 3) * std::min(1.0, 4 * (1 - range));
        pose.rotation = pose.rotation *
                        Rotation::about({dice.roll(0, 0.6), dice.roll(0, 0.6), dice.roll(0, 6)});
        add(stock_.stone, pose, {{colour}, Finish::rough},
            Vec3{1.3, dice.roll(0.7, 1.1), dice.roll(0.5, 0.9)} * size);
      }
    }
  }

  void add_base(const LevelGround& pad) {
    pad_ = &pad;
    if (length(from_pad(0, 0).position - scene_.lens.camera.eye) > base_in_view) return;
    add_buildings();
    add_woods();
  }

 private:
  /// On the ground there, with x east and z up.
  [[nodiscard]] Pose stand(double latitude, double longitude) const {
    const Rotation axes = Rotation::about({0, 0, turn_ + longitude + pi / 2}) *
                          Rotation::about({pi / 2 - latitude, 0, 0});
    const double radius = body_.radius + world_.ground_height(body_.id, {latitude, longitude});
    return {axes * Vec3{0, 0, radius} - scene_.focus.position, axes};
  }

  [[nodiscard]] Pose from_pad(double east, double north) const {
    return stand(pad_->latitude + north / body_.radius,
                 pad_->longitude + east / (body_.radius * std::cos(pad_->latitude)));
  }

  /// Out of the sea, and off the beach.
  [[nodiscard]] bool is_dry(const Pose& foot) const {
    constexpr double beach = 12;  // m of altitude
    return !body_.terrain.has_ocean ||
           length(foot.position + scene_.focus.position) > body_.radius + beach;
  }

  void add(const Mesh& mesh, const Pose& pose, const Look& look, Vec3 size) {
    const double reach = std::max({size.x, size.y, size.z});
    if (scene_.lens.pixels(reach, pose.position) > least_size &&
        scene_.lens.may_see(pose.position, 3 * reach))
      scene_.add(mesh, pose, look, size);
  }

  void add_buildings() {
    constexpr Look wall{{{206, 208, 212}}, Finish::rough};
    constexpr Look trim{{{70, 84, 108}}, Finish::rough};
    const auto put = [&](const Mesh& mesh, Vec3 foot, Vec3 size, const Look& look) {
      add(mesh, from_pad(foot.x, foot.y) * Pose{{0, 0, foot.z + size.z / 2}}, look, size);
    };
    // The assembly hall, at the end of the road that base.glsl paints.
    put(stock_.block, {-845, 0, 0}, {90, 70, 84}, wall);
    put(stock_.block, {-845, 0, 84}, {92, 72, 4}, trim);
    put(stock_.block, {-800, 0, 0}, {2, 26, 72}, trim);
    put(stock_.block, {-850, 70, 0}, {70, 70, 24}, wall);
    put(stock_.block, {-850, -85, 0}, {60, 100, 16}, wall);
    // A water tower and the propellant tanks.
    put(stock_.rod, {-30, 125, 0}, {1.1, 1.1, 22}, wall);
    put(stock_.ball, {-30, 125, 22}, {4.6, 4.6, 3.6}, wall);
    for (const double east : {95.0, 108.0, 121.0}) {
      put(stock_.rod, {east, 100, 0}, {4.5, 4.5, 8}, {wall.ink, Finish::tank, 0, 4.5, 8});
      put(stock_.canopy, {east, 100, 7.25}, {4.5, 4.5, 1.5}, wall);
    }
  }

  void add_woods() {
    constexpr int copses = 70;
    constexpr int trees = 28;
    Dice dice(1);
    for (int copse = 0; copse < copses; ++copse) {
      const double range = 260 + 2200 * std::pow(dice.roll(), 1.5);
      const double bearing = dice.roll(0, 2 * pi);
      for (int tree = 0; tree < trees; ++tree) {
        const double east = range * std::cos(bearing) + dice.roll(-1, 1) * dice.roll(20, 90);
        const double north = range * std::sin(bearing) + dice.roll(-1, 1) * dice.roll(20, 90);
        const double height = dice.roll(6, 13);
        const Colour colour = blend({38, 70, 40}, {74, 104, 48}, dice.roll());
        // The strips of the runway and the road stay clear.
        if (std::abs(north - 510) < 110 || (east < 0 && std::abs(north) < 40)) continue;
        const Pose foot = from_pad(east, north);
        if (!is_dry(foot)) continue;
        add(stock_.tree, foot * Pose{{0, 0, 0.47 * height}}, {{colour}, Finish::rough},
            {0.3 * height, 0.3 * height, height});
      }
    }
  }

  Scene& scene_;
  const World& world_;
  const StockMeshes& stock_;
  const Body& body_;
  double turn_;  // rad
  const LevelGround* pad_ = nullptr;
};

}  // namespace

void add_scenery(Scene& scene, const World& world, const StockMeshes& stock) {
  const Body& body = world.system()[scene.focus.body];
  const auto globe = std::ranges::find(scene.globes, &body, &Globe::body);
  if (globe == scene.globes.end() || globe->is_giant || globe->is_star()) return;
  Landscaper landscaper(scene, world, stock);
  const auto pad = std::ranges::find(body.terrain.level, "pad", &LevelGround::name);
  if (pad != body.terrain.level.end() && body.atmosphere.has_oxygen) landscaper.add_base(*pad);
  if (has_life(body)) return;
  const Vec3 eye = scene.focus.position + scene.lens.camera.eye;
  const SurfacePoint below = body.surface_point(eye, world.time());
  const double height = below.altitude - surface_height(world, body, eye);
  for (const double spacing : {3.0, 11.0, 40.0}) {
    if (height < stone_cells * spacing) landscaper.add_stones(below, spacing);
  }
}

}  // namespace periapse::viewer
