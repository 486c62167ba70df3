#include "charts/map_markers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "charts/theme.hpp"

namespace periapse {
namespace {

using Kind = MapMarker::Kind;

void add_ending(std::vector<MapMarker>& markers, const MapScene& scene, const MapPatch& drawn) {
  const System& system = scene.world.system();
  const Patch& patch = drawn.patch;
  const std::string& here = system[patch.orbit.body].name;
  const auto add = [&](Kind kind, const std::string& what, Colour colour) {
    const std::string wait = format_duration(patch.end - scene.world.time(), system.calendar());
    markers.push_back({kind, drawn.node_position.value_or(drawn.position_at(patch.end)),
                       fmt::format("{} in {}", what, wait), colour, &drawn});
  };
  const Colour next = theme::series_colour(drawn.number + 1);
  if (drawn.ends_in_trim()) {
    add(Kind::node, "Trim", theme::series_colour(drawn.number));
  } else if (drawn.node) {
    add(Kind::node, fmt::format("Δv {:.0f} m/s", drawn.node->delta_v()), next);
  }
  if (patch.ending == PatchEnd::impact) add(Kind::impact, here + " impact", theme::warning);
  if (patch.ending == PatchEnd::soi_exit)
    add(Kind::crossing, here + " escape", theme::series_colour(drawn.number));
  if (patch.ending == PatchEnd::soi_entry) {
    add(Kind::crossing,
        (drawn.next_body ? system[drawn.next_body].name + " encounter" : "Encounter"), next);
  }
}

void add_apsides(std::vector<MapMarker>& markers, const MapScene& scene, const MapPatch& drawn) {
  const Conic& conic = drawn.patch.orbit.conic;
  if (conic.eccentricity() < 1e-5) return;
  const Body& body = scene.world.system()[drawn.patch.orbit.body];
  const auto add = [&](Kind kind, const char* name, std::optional<Time> time, double radius) {
    if (!time) return;
    const std::string text = fmt::format("{}{} {}", body.id == scene.frame ? "" : body.name + " ",
                                         name, format_length(radius - body.radius));
    // A trim at an apsis leaves it on the patches of both sides.
    const auto is_same = [&](const MapMarker& other) {
      return other.patch->number == drawn.number && other.text == text;
    };
    if (std::ranges::none_of(markers, is_same))
      markers.push_back(
          {kind, drawn.position_at(*time), text, theme::series_colour(drawn.number), &drawn});
  };
  add(Kind::periapsis, "Pe", drawn.patch.periapsis_time(), conic.periapsis());
  add(Kind::apoapsis, "Ap", drawn.patch.apoapsis_time(), conic.apoapsis());
}

}  // namespace

void MapMarker::draw(Canvas& canvas, Pixel at) const {
  const Style outline{solid(colour), 1.8, solid(theme::background)};
  if (kind == Kind::node || kind == Kind::crossing)
    canvas.add(Canvas::Circle{at, kind == Kind::node ? 6.0 : 4.0, outline});
  if (kind == Kind::node) canvas.add(Canvas::Circle{at, 2.4, {.fill = solid(colour)}});
  if (kind == Kind::impact) {
    for (const double side : {-5.0, 5.0})
      canvas.line(at + Pixel{-5, side}, at + Pixel{5, -side}, {solid(colour), 2.4});
  }
  if (kind == Kind::periapsis || kind == Kind::apoapsis) {
    const double tip = kind == Kind::periapsis ? 6.5 : -6.5;
    canvas.add(
        Canvas::Path{{at + Pixel{0, tip}, at + Pixel{6, -0.6 * tip}, at + Pixel{-6, -0.6 * tip}},
                     {solid(theme::background), 1, solid(colour)},
                     true});
  }
}

std::vector<MapMarker> markers_of(const MapScene& scene) {
  std::vector<MapMarker> markers;
  for (const MapPatch& drawn : scene.patches) {
    add_ending(markers, scene, drawn);
    add_apsides(markers, scene, drawn);
  }
  std::ranges::stable_sort(markers, {}, &MapMarker::kind);
  return markers;
}

std::string caption_of(const System& system, const Patch& patch) {
  const Body& body = system[patch.orbit.body];
  const Conic& conic = patch.orbit.conic;
  const std::string low = format_length(conic.periapsis() - body.radius);
  if (patch.ending == PatchEnd::impact) return "Falls to " + body.name;
  if (conic.apoapsis() < body.soi_radius) {
    return fmt::format("{} orbit, {} by {}", body.name, low,
                       format_length(conic.apoapsis() - body.radius));
  }
  const State first = conic.state_at(patch.start);
  const bool passes =
      dot(first.position, first.velocity) < 0 && length(first.position) > 1.1 * conic.periapsis();
  return passes ? fmt::format("{} flyby, periapsis {}", body.name, low) : "Leaves " + body.name;
}

}  // namespace periapse
