#include "charts/scene_backdrop.hpp"

#include <cmath>
#include <random>

#include "charts/ground_colours.hpp"
#include "charts/theme.hpp"

namespace periapse {
namespace {

/// The same in every picture.
void scatter_stars(Canvas& canvas) {
  std::minstd_rand random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  const auto share = [&] { return static_cast<double>(random() % 4096) / 4096; };
  for (int i = 0; i < 70; ++i) {
    const Pixel at{std::floor(share() * canvas.width), std::floor(share() * canvas.height)};
    canvas.box(at, at + Pixel{1, 1}, {.fill = {theme::bright, 0.15 + 0.5 * share()}});
  }
}

}  // namespace

SceneBackdrop::SceneBackdrop(const World& world, const VesselStatus& vessel, const SceneView& view)
    : ground_(world, vessel.body, world.time()),
      view_(view),
      position_(vessel.state.position),
      place_(vessel.surface) {
  const double radius = length(position_);
  const double aside =
      std::max(view.origin.x - view.box.low.x, view.box.high.x - view.origin.x) / view.scale;
  const double bottom = radius - (view.box.high.y - view.origin.y + 2) / view.scale;
  const double top = radius + (view.origin.y - view.box.low.y + 2) / view.scale;
  half_angle_ = bottom > 0 ? std::atan2(1.02 * aside, bottom) : pi;
  // The margin keeps the chords of the lowest arc out of view.
  lowest_ = std::max(0.0, bottom - view.diagonal() / 20) - ground_.body().radius;
  highest_ = std::hypot(top, aside) - ground_.body().radius;
}

Colour SceneBackdrop::sky_colour(double altitude) const {
  const Body& body = ground_.body();
  if (!(altitude < body.atmosphere.depth)) return theme::background;
  const Colour lowest =
      body.atmosphere.has_oxygen ? Colour{92, 150, 214} : mix(body.colour, {150, 150, 170}, 0.4);
  const double share = std::min(1.0, 1 - altitude / body.atmosphere.depth);
  return mix(theme::background, lowest, 0.05 + 0.95 * share * share * share);
}

Vec3 SceneBackdrop::vertical_at(double angle) const {
  return view_.turn.inverse() * Vec3{std::sin(angle), std::cos(angle), 0};
}

Pixel SceneBackdrop::pixel_at(Vec3 vertical, double altitude) const {
  return view_.pixel(vertical * (ground_.body().radius + altitude) - position_);
}

Pixel SceneBackdrop::surface_toward(Vec3 point) const {
  const Vec3 seen = view_.turn * (position_ + point);
  const Vec3 vertical = vertical_at(std::atan2(seen.x, seen.y));
  return pixel_at(vertical, ground_.radius_at(vertical) - ground_.body().radius);
}

std::vector<Pixel> SceneBackdrop::arc_at(double altitude) const {
  // A chord strays from its arc by radius angle^2 / 8, which is kept to a quarter of a pixel.
  const double radius = std::max(0.0, (ground_.body().radius + altitude) * view_.scale);
  const int half = 1 + static_cast<int>(std::min(half_angle_ * std::sqrt(radius / 2), 200.0));
  std::vector<Pixel> arc;
  for (int i = -half; i <= half; ++i)
    arc.push_back(pixel_at(vertical_at(half_angle_ * i / half), altitude));
  return arc;
}

void SceneBackdrop::fill_between(Canvas& canvas, std::vector<Pixel> top, double floor,
                                 Colour colour) const {
  const std::vector<Pixel> bottom = arc_at(floor);
  top.insert(top.end(), bottom.rbegin(), bottom.rend());
  canvas.add(Canvas::Path{std::move(top), {.fill = solid(colour)}, true});
}

void SceneBackdrop::draw_sky(Canvas& canvas) const {
  scatter_stars(canvas);
  const Body& body = ground_.body();
  const double top = std::min(body.atmosphere.depth, highest_ + view_.diagonal() / 20);
  const double bottom = std::max(lowest_, std::min(0.0, ground_.least_radius() - body.radius));
  if (body.atmosphere.depth <= 0 || top <= bottom) return;
  const int bands = 1 + static_cast<int>(std::min((top - bottom) * view_.scale / 2,
                                                  128 * (top - bottom) / body.atmosphere.depth));
  const double depth = (top - bottom) / bands;
  // Each band reaches under the next, so that no seam shows.
  for (int i = 0; i < bands; ++i) {
    const double altitude = top - i * depth;
    fill_between(canvas, arc_at(altitude), std::max(lowest_, altitude - depth - 2 / view_.scale),
                 sky_colour(altitude - depth / 2));
  }
}

/// Ticks at round distances of longitude, which show motion over even a smooth sphere.
void SceneBackdrop::draw_meridians(Canvas& canvas, Colour colour) const {
  const Body& body = ground_.body();
  const double step = theme::round_step(view_.diagonal() / 8) / body.radius;
  const Vec3 east = any_perpendicular(normalized(position_));
  if (half_angle_ > 1 || (view_.turn * east).x * std::cos(place_.latitude) < 0.3) return;
  const double first = std::round(place_.longitude / step);
  for (int i = -40; i <= 40; ++i) {
    const double angle =
        ((first + i) * step - place_.longitude) * std::cos(place_.latitude) * (view_.turn * east).x;
    if (std::abs(angle) > half_angle_) continue;
    const Vec3 vertical = vertical_at(angle);
    const double height = ground_.at(vertical).height;
    canvas.line(pixel_at(vertical, height - 2 / view_.scale),
                pixel_at(vertical, height - 9 / view_.scale), {solid(colour), 1.2});
  }
}

void SceneBackdrop::draw_ground(Canvas& canvas) const {
  const Body& body = ground_.body();
  if (lowest_ > ground_.most_radius() - body.radius) return;
  const GroundColours colours(body, ground_.model());
  if (body.terrain.has_ocean && lowest_ < 0)
    fill_between(canvas, arc_at(0), lowest_, mix(colours.water(200), {10, 36, 96}, 0.65));
  const int half = canvas.width / 6 + 32;
  std::vector<Pixel> profile;
  for (int i = -half; i <= half; ++i) {
    const Vec3 vertical = vertical_at(half_angle_ * i / half);
    const double height = ground_.at(vertical).height;
    profile.push_back(pixel_at(vertical, std::clamp(height, lowest_, highest_ + view_.diagonal())));
  }
  const Colour land =
      body.terrain.has_ocean ? mix(colours.plain(), {90, 130, 70}, 0.6) : colours.plain();
  fill_between(canvas, profile, lowest_, mix(land, theme::background, 0.45));
  canvas.add(Canvas::Path{std::move(profile), {solid(mix(land, theme::bright, 0.2)), 1.5}});
  draw_meridians(canvas, mix(land, theme::background, 0.15));
}

}  // namespace periapse
