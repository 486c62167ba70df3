#include "charts/globe.hpp"

#include <algorithm>
#include <utility>

#include "charts/theme.hpp"

namespace periapse {
namespace {

double smoothstep(double low, double high, double value) {
  const double share = std::clamp((value - low) / (high - low), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

/// How far the glow of the air, or of a star, reaches above the ground.
double glow_depth(const Globe& globe) {
  return globe.body->parent ? globe.body->atmosphere.depth : 0.5 * globe.body->radius;
}

std::uint32_t shade(const Globe& globe, Vec3 ray, double focal_length) {
  const double radius = globe.body->radius;
  const double range = dot(globe.centre, ray);
  if (range <= 0) return 0;
  const Vec3 nearest = ray * range - globe.centre;
  const double miss = length(nearest);
  const double cover = std::clamp(0.5 + (radius - miss) * focal_length / range, 0.0, 1.0);
  const Vec3 normal =
      normalized(nearest - ray * std::sqrt(std::max(0.0, radius * radius - miss * miss)));
  const double facing = -dot(normal, ray);
  const bool star = !globe.body->parent;
  const double sun = star ? 1 : dot(normal, globe.sunward);
  const double day = smoothstep(-0.12, 0.3, sun);
  const double light =
      star ? 0.85 + 0.35 * facing : 0.13 + 0.07 * facing + day * (0.36 + 0.48 * std::max(sun, 0.0));

  // The air is thickest along the limb, from either side of it.
  const double depth = glow_depth(globe);
  const double thickness = miss < radius ? std::pow(1 - facing, 3)
                                         : std::pow(1 - smoothstep(0, depth, miss - radius), 2);
  const double haze = depth > 0 ? thickness * (0.16 + 0.5 * day) : 0;
  const Vec3 air = channels(mix(globe.body->colour, theme::bright, star ? 0 : 0.4));
  return pack_pixel(air * haze + channels(globe.body->colour) * (light * cover * (1 - haze)),
                    haze + cover * (1 - haze));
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

bool Globe::hides(Vec3 point) const {
  // A hair inside, so that what stands on the ground is seen.
  const double radius = 0.999 * body->radius;
  if (dot(centre, centre) < radius * radius) return false;
  const Vec3 nearest =
      point * std::clamp(dot(centre, point) / dot(point, point), 0.0, 1.0) - centre;
  return dot(nearest, nearest) < radius * radius;
}

std::optional<Canvas::Image> paint_globe(const Globe& globe, const Frustum& frustum, int width,
                                         int height) {
  const double outer = globe.body->radius + glow_depth(globe);
  const ClipPoint centre = frustum.position(frustum.eye() + globe.centre);
  if (length(globe.centre) <= globe.body->radius || frustum.excludes(centre, centre, outer))
    return std::nullopt;
  const auto [low, high] = screen_bounds(globe.centre, outer, frustum);
  const auto within = [](double value, int most) {
    return static_cast<int>(std::clamp<double>(value, 0, most));
  };
  Canvas::Image image{within(low.x - 1, width), within(low.y - 1, height), 0, 0, {}};
  image.width = within(high.x + 2, width) - image.left;
  image.height = within(high.y + 2, height) - image.top;
  if (image.width <= 0 || image.height <= 0) return std::nullopt;
  for (int y = image.top; y < image.top + image.height; ++y) {
    for (int x = image.left; x < image.left + image.width; ++x) {
      image.pixels.push_back(
          shade(globe, normalized(frustum.ray(x + 0.5, y + 0.5)), frustum.focal_length()));
    }
  }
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
