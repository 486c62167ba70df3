#include "scene/sky.hpp"

#include <algorithm>
#include <random>

#include "play/subject.hpp"
#include "scene/ground.hpp"

namespace periapse::viewer {
namespace {

/// Nothing is left black, so that a vessel can be flown by night.
constexpr Vec3 starlight{0.06, 0.068, 0.09};

struct Star {
  Vec3 direction;
  Ink ink;
  float width;
};

/// The faint ones crowd toward a galaxy's plane.
std::vector<Star> make_stars() {
  constexpr int count = 16'000;
  std::mt19937 random(1);
  const auto uniform = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
  const Rotation tilt = Rotation::about({1.0, 0.3, 0});
  std::vector<Star> stars;
  stars.reserve(count);
  for (int i = 0; i < count; ++i) {
    const bool is_in_band = i % 5 < 3;
    const double scatter = 2 * uniform() - 1;
    const double z = is_in_band ? 0.3 * scatter * uniform() : scatter;
    const double longitude = 2 * pi * uniform();
    const double across = std::sqrt(1 - z * z);
    const double brightness = std::pow(uniform(), is_in_band ? 24 : 7);
    const Colour colour = blend({170, 196, 255}, {255, 226, 190}, uniform());
    stars.push_back({tilt * Vec3{across * std::cos(longitude), across * std::sin(longitude), z},
                     Ink{colour}.faded(0.16 + 0.8 * brightness),
                     static_cast<float>(1.2 + 0.9 * brightness)});
  }
  return stars;
}

void add_stars(Scene& scene, double visibility) {
  static const std::vector<Star> stars = make_stars();
  Lens lens = scene.lens;
  lens.camera.eye = {};
  lens.camera.near_plane = 0.01;
  for (const Star& star : stars) {
    const auto pixel = lens.project(star.direction);
    if (!pixel || !lens.shows(*pixel)) continue;
    const LineVertex vertex{static_cast<float>(pixel->x), static_cast<float>(pixel->y), 1};
    scene.stars.push_back({vertex, vertex, star.ink.faded(visibility), star.width});
  }
}

double ramp(double value, double from, double to) {
  return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

/// At a position from the centre of the body. The horizon is level with the ground below it.
Light light_at(const World& world, const Body& body, Vec3 position, Vec3 sun) {
  const Vec3 up = normalized(position, {0, 0, 1});
  const double floor = body.radius + surface_height(world, body, position);
  const double radius = std::max(length(position), floor);
  const double dip = std::acos(floor / radius);
  const double elevation = std::asin(std::clamp(dot(up, sun), -1.0, 1.0));
  const double density =
      body.atmosphere.depth > 0 ? std::exp((body.radius - radius) / haze_height(body)) : 0;
  const Vec3 haze = haze_of(body) * density;
  const Vec3 depth = haze * (-0.35 / (0.08 + std::max(0.0, std::sin(elevation))));
  const double daylight = ramp(elevation, -0.12, 0.3);
  const double ground_share = 1 - std::sin(dip);
  const Vec3 ground = to_linear(blend(body.colour, {150, 150, 130}, 0.5 + 0.5 * density));

  return {.sun = sun,
          .sunlight = Vec3{std::exp(depth.x), std::exp(depth.y), std::exp(depth.z)} *
                      ramp(elevation + dip, -0.01, 0.01),
          .zenith = up,
          .skylight = starlight + (haze * 0.5 + Vec3{1, 1, 1} * (0.25 * length(haze))) * daylight,
          .groundlight = starlight + ground * (0.55 * ground_share * ramp(elevation, -0.1, 1)),
          .flame_position = {}};
}

/// `centre` and `star` are from the focus.
Globe globe_of(const World& world, const Body& body, const Lens& lens, Vec3 centre, Vec3 star) {
  constexpr double least_meshed_radius = 2;  // px
  const System& system = world.system();
  // A lone body is no star: it is lit from a fixed side.
  Globe globe{&body, centre, Rotation::about({0, 0, body.rotation_at(world.time())}),
              system.bodies().size() == 1 ? Vec3{1, 0, 0} : normalized(star - centre)};
  const auto ground = world.ground(body.id);
  const double sea = body.terrain.has_ocean ? 0 : -infinity;
  globe.lowest = std::max(ground->lowest(), sea);
  globe.highest = std::max(ground->highest(), sea);
  const bool is_huge = body.atmosphere.depth > 0 && body.radius > 3 * system[system.home()].radius;
  globe.is_giant = !body.terrain.is_solid || (is_huge && globe.lowest == globe.highest);
  globe.is_meshed = !globe.is_star() && !globe.is_giant &&
                    lens.pixels(body.radius + globe.highest, centre) > least_meshed_radius;
  return globe;
}

}  // namespace

Vec3 haze_of(const Body& body) {
  if (body.atmosphere.depth <= 0) return {};
  const Vec3 tint = to_linear(body.colour);
  const double thickness = std::sqrt(body.atmosphere.air_at(0).pressure / standard_pressure);
  const auto share = [&](double channel) {
    return 0.09 + 0.91 * std::pow(channel / std::max({tint.x, tint.y, tint.z, 1e-3}), 1.5);
  };
  return Vec3{share(tint.x), share(tint.y), share(tint.z)} *
         (0.3 * std::clamp(thickness, 0.35, 1.6));
}

void add_sky(Scene& scene, const World& world) {
  const System& system = world.system();
  const Vec3 star = position_of(world, system.root(), scene.focus);
  for (const Body& body : system.bodies()) {
    const Vec3 centre = position_of(world, body.id, scene.focus);
    if (body.parent && scene.lens.pixels(body.radius, centre) < 0.3) continue;
    scene.globes.push_back(globe_of(world, body, scene.lens, centre, star));
  }
  std::ranges::sort(scene.globes, std::greater(), [&](const Globe& globe) {
    return length(globe.centre - scene.lens.camera.eye) - globe.body->radius;
  });

  const Body& body = system[scene.focus.body];
  const Vec3 sun = system.bodies().size() == 1 ? Vec3{1, 0, 0} : normalized(star, {1, 0, 0});
  scene.light = light_at(world, body, scene.focus.position, sun);
  const Light at_eye = light_at(world, body, scene.focus.position + scene.lens.camera.eye, sun);
  const double visibility = 1 - ramp(length(at_eye.skylight - starlight), 0.0005, 0.01);
  if (visibility > 0) add_stars(scene, visibility);
}

}  // namespace periapse::viewer
