#include "charts/globe.hpp"

#include <algorithm>
#include <utility>

#include "celestial/spin.hpp"
#include "charts/ground_colours.hpp"
#include "charts/theme.hpp"
#include "core/parallel.hpp"

namespace periapse {
namespace {

double smoothstep(double low, double high, double value) {
  const double share = std::clamp((value - low) / (high - low), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

/// How far the glow of the air, or of a star, reaches above the radius.
double glow_depth(const Body& body) {
  return body.parent ? body.atmosphere.depth : 0.5 * body.radius;
}

/// A ray, by where it comes nearest to the body's centre.
struct PassingRay {
  Vec3 direction;
  Vec3 nearest;  // m from the centre
  double range;  // m from the eye to there

  /// Toward the point at which it enters a sphere, or else passes it.
  [[nodiscard]] Vec3 entry(double radius) const {
    const double half_chord = std::sqrt(std::max(0.0, radius * radius - dot(nearest, nearest)));
    return normalized(nearest - direction * std::min(half_chord, range), {0, 0, 1});
  }
};

/// Toward where a ray meets the ground, to within `pixel` m of height. It seeks the sphere that the
/// ray enters at the ground's own height: by fixed-point iteration, or bisection if that strays.
Vec3 meeting_of(const TurnedGround& ground, const PassingRay& ray, double pixel) {
  constexpr int most_steps = 8;
  double low = std::max(ground.least_radius(), length(ray.nearest));
  double high = ground.most_radius();
  double radius = (low + high) / 2;
  for (int step = 0; step < most_steps && high - low > 2 * pixel; ++step) {
    const double found = ground.radius_at(ray.entry(radius));
    if (std::abs(found - radius) < pixel) break;
    (found > radius ? low : high) = radius;
    radius = step == 0 && found > low && found < high ? found : (low + high) / 2;
  }
  return ray.entry(radius);
}

/// Of the ground as a whole over `span` m, which leaves out the detail that a pixel cannot show.
Vec3 broad_normal(const TurnedGround& ground, Vec3 up, double height, double span) {
  const double radius = ground.body().radius;
  // Slopes are doubled, but not those of a small and lumpy body.
  const double exaggeration = ground.most_radius() - ground.least_radius() < radius / 20 ? 2 : 1;
  Vec3 grade;
  for (const Vec3 side : {any_perpendicular(up), cross(up, any_perpendicular(up))})
    grade += side * (ground.radius_at(normalized(up + side * (span / radius))) - radius - height);
  return normalized(up - grade * (exaggeration / span));
}

struct GlobeSurface {
  Vec3 up;
  Vec3 normal;
  Vec3 colour;
};

GlobeSurface surface_of(const TurnedGround& ground, const GroundColours& colours,
                        const PassingRay& ray, double pixel) {
  const Vec3 up = meeting_of(ground, ray, pixel);
  const GroundPoint point = ground.at(up);
  if (colours.is_sea(point)) return {up, up, colours.sea(point)};
  return {up, broad_normal(ground, up, point.height, 1.5 * pixel), colours.land(point)};
}

std::uint32_t shade(const Globe& globe, const GroundColours& colours, Vec3 direction,
                    double focal_length) {
  const Body& body = globe.ground.body();
  const double range = dot(globe.centre, direction);
  if (range <= 0) return 0;
  const PassingRay ray{direction, direction * range - globe.centre, range};
  const double miss = length(ray.nearest);
  const double pixel = range / focal_length;  // m
  const double least = globe.ground.least_radius();
  const bool is_at_limb = miss > least - pixel && miss < globe.ground.most_radius() + pixel;
  const double limb = is_at_limb ? globe.ground.radius_at(ray.entry(0)) : least;
  const double cover = std::clamp(0.5 + (limb - miss) / pixel, 0.0, 1.0);
  const auto [up, normal, colour] = cover > 0 ? surface_of(globe.ground, colours, ray, pixel)
                                              : GlobeSurface{ray.entry(0), {}, {}};
  const double facing = -dot(up, direction);
  const bool star = !body.parent;
  const double day = star ? 1 : smoothstep(-0.12, 0.3, dot(up, globe.sunward));
  const double sun = std::max(dot(normal, globe.sunward), 0.0);
  const double light =
      star ? 0.85 + 0.35 * facing : 0.1 - 0.14 * dot(normal, direction) + day * (0.26 + 0.66 * sun);

  // The air is thickest along the limb, from either side of it.
  const double depth = glow_depth(body);
  const double thickness = miss < body.radius
                               ? std::pow(1 - facing, 3)
                               : std::pow(1 - smoothstep(0, depth, miss - body.radius), 2);
  const double haze = depth > 0 ? thickness * (0.16 + 0.5 * day) : 0;
  const Vec3 air = channels(mix(body.colour, theme::bright, star ? 0 : 0.4));
  return pack_pixel(air * haze + colour * (light * cover * (1 - haze)), haze + cover * (1 - haze));
}

/// The pixels that a sphere can touch: those of its bounding cube, or all if that reaches behind.
Box screen_bounds(Vec3 centre, double radius, const Frustum& frustum) {
  Box bounds{{infinity, infinity}, {-infinity, -infinity}};
  for (unsigned corner = 0; corner < 8; ++corner) {
    const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? radius : -radius; };
    const ClipPoint point = frustum.direction(centre + Vec3{side(1), side(2), side(4)});
    if (point.depth <= 0) return {{-infinity, -infinity}, {infinity, infinity}};
    const ScreenPoint pixel = project(point);
    bounds.include({pixel.x, pixel.y});
  }
  return bounds;
}

}  // namespace

TurnedGround::TurnedGround(const World& world, BodyId body, Time time)
    : world_(&world),
      body_(&world.system()[body]),
      model_(world.ground(body)),
      turn_(to_body_fixed(*body_, time)) {}

GroundPoint TurnedGround::at(Vec3 up) const { return world_->ground_toward(body_->id, turn_ * up); }

double TurnedGround::radius_of(double height) const {
  return body_->radius + (body_->terrain.has_ocean ? std::max(height, 0.0) : height);
}

bool Globe::hides(Vec3 point) const {
  // A hair inside, so that what stands on the ground is seen.
  const auto is_inside = [&](Vec3 position) {
    const double radius = length(position) / 0.999;
    return radius < ground.most_radius() &&
           (radius < ground.least_radius() || radius < ground.radius_at(normalized(position)));
  };
  return is_inside(point * std::clamp(dot(centre, point) / dot(point, point), 0.0, 1.0) - centre) &&
         !is_inside(-centre);
}

std::optional<Canvas::Image> paint_globe(const Globe& globe, const Frustum& frustum, int width,
                                         int height, Executor* executor) {
  const Body& body = globe.ground.body();
  const double outer = std::max(body.radius + glow_depth(body), globe.ground.most_radius());
  const ClipPoint centre = frustum.position(frustum.eye() + globe.centre);
  if (length(globe.centre) <= globe.ground.least_radius() ||
      frustum.excludes(centre, centre, outer))
    return std::nullopt;
  const auto [low, high] = screen_bounds(globe.centre, outer, frustum);
  const auto within = [](double value, int most) {
    return static_cast<int>(std::clamp<double>(value, 0, most));
  };
  Canvas::Image image{within(low.x - 1, width), within(low.y - 1, height), 0, 0, {}};
  image.width = within(high.x + 2, width) - image.left;
  image.height = within(high.y + 2, height) - image.top;
  if (image.width <= 0 || image.height <= 0) return std::nullopt;
  const GroundColours colours(body, globe.ground.model());
  const auto columns = static_cast<std::size_t>(image.width);
  image.pixels.resize(columns * static_cast<std::size_t>(image.height));
  for_each_chunk(executor, image.pixels.size(), columns, [&](std::size_t first, std::size_t) {
    const int y = image.top + static_cast<int>(first / columns);
    for (std::size_t x = 0; x < columns; ++x) {
      const Vec3 ray = frustum.ray(image.left + static_cast<double>(x) + 0.5, y + 0.5);
      image.pixels[first + x] = shade(globe, colours, normalized(ray), frustum.focal_length());
    }
  });
  return image;
}

std::vector<std::vector<Pixel>> unhidden_parts(std::span<const LineVertex> run,
                                               std::span<const Globe> globes,
                                               const Frustum& frustum) {
  const auto is_seen = [&](ScreenPoint point) {
    const Vec3 from_eye = frustum.ray(point.x, point.y) / point.z;
    return std::ranges::none_of(globes, [&](const Globe& globe) { return globe.hides(from_eye); });
  };
  const auto screen = [](const LineVertex& vertex) {
    return ScreenPoint{vertex.x, vertex.y, 1.0 / vertex.depth};
  };
  std::vector<std::vector<Pixel>> parts;
  bool seen = is_seen(screen(run[0]));
  if (seen) parts.push_back({{run[0].x, run[0].y}});
  for (std::size_t i = 1; i < run.size(); ++i) {
    const ScreenPoint from = screen(run[i - 1]);
    const ScreenPoint to = screen(run[i]);
    const int steps =
        globes.empty() ? 1 : static_cast<int>(distance({from.x, from.y}, {to.x, to.y})) + 1;
    for (int step = 1; step <= steps; ++step) {
      const ScreenPoint point = from + (to - from) * (static_cast<double>(step) / steps);
      const bool was_seen = std::exchange(seen, is_seen(point));
      if (seen && !was_seen) parts.emplace_back();
      if (seen != was_seen || (seen && step == steps)) parts.back().push_back({point.x, point.y});
    }
  }
  return parts;
}

}  // namespace periapse
