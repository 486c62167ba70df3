// Paints a map, back to front.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "charts/globe.hpp"
#include "charts/labels.hpp"
#include "charts/map_markers.hpp"
#include "charts/theme.hpp"

namespace periapse {
namespace {

constexpr std::size_t map_most_vessels = 2000;
constexpr double least_dot = 3.5;  // px: a body is never drawn smaller
constexpr double least_orbit = 9;  // px: what is nearer than this to its body is lost in it

class MapPainter {
 public:
  MapPainter(const MapScene& scene, const MapOptions& options, Canvas& canvas)
      : scene_(scene),
        system_(scene.world.system()),
        options_(options),
        frustum_(scene.camera, 0),
        canvas_(canvas),
        layout_(canvas) {}

  Result<Done> paint(Executor* executor) {
    paint_bodies(executor);
    if (auto drawn = paint_orbits(executor); !drawn) return drawn;
    paint_spheres_of_influence();
    paint_ghosts();
    paint_chosen_vessel();
    mark_bodies();
    mark_other_vessels();
    paint_furniture();
    for (const Label& label : labels_) layout_.place(label);
    return Done{};
  }

 private:
  /// None if it is off the screen or behind a body other than `own`.
  [[nodiscard]] std::optional<Pixel> locate(Vec3 position, const Body* own = nullptr) const {
    const ClipPoint point = frustum_.position(position);
    const auto hides = [&](const Globe& globe) {
      return &globe.ground.body() != own && globe.hides(position - frustum_.eye());
    };
    if (!frustum_.contains(point) || std::ranges::any_of(globes_, hides)) return std::nullopt;
    return Pixel{project(point).x, project(point).y};
  }

  void paint_bodies(Executor* executor) {
    for (const Body& body : system_.bodies()) {
      const Vec3 centre = scene_.centre_of(body.id);
      const Globe globe{{scene_.world, body.id, scene_.world.time()},
                        centre - frustum_.eye(),
                        normalized(scene_.centre_of(system_.root()) - centre),
                        scene_.pixels(body.radius, centre)};
      if (globe.pixel_radius > least_dot) globes_.push_back(globe);
    }
    std::ranges::sort(globes_, std::greater(),
                      [](const Globe& globe) { return length(globe.centre); });
    for (const Globe& globe : globes_) {
      if (auto image = paint_globe(globe, frustum_, canvas_.width, canvas_.height, executor))
        canvas_.add(std::move(*image));
    }
  }

  [[nodiscard]] Style style_of(const MapTrack& track) const {
    if (track.patch != nullptr) {
      return {solid(theme::series_colour(track.patch->number)),
              2.2,
              {},
              track.patch->patch.planned ? 6.0 : 0.0};
    }
    if (const auto* body = std::get_if<BodyId>(&track.owner))
      return {{system_[*body].colour, 0.55}, 1.3};
    return {{theme::muted, scene_.world.vessel_count() > 60 ? 0.2 : 0.32}, 1};
  }

  /// So far beyond the scale of the view that it would only be clutter.
  [[nodiscard]] bool is_remote(double metres) const {
    return metres > 100 * length(scene_.camera.target - frustum_.eye());
  }

  [[nodiscard]] bool is_worth_drawing(const MapTrack& track) const {
    const auto* body = std::get_if<BodyId>(&track.owner);
    if (track.patch != nullptr || (body != nullptr && *body == scene_.frame)) return true;
    return scene_.pixels(track.reach, track.centre) > least_dot &&
           (track.body == scene_.frame || !is_remote(track.reach));
  }

  Result<Done> paint_orbits(Executor* executor) {
    const LineOptions lines{.method = options_.method,
                            .tolerance = options_.tolerance,
                            .margin = 2,
                            .depth_tolerance = 2e-4};
    return scene_.trace(lines, map_most_vessels, executor, [&](const MapTrack& track, auto run) {
      if (!is_worth_drawing(track)) return;
      for (auto& part : unhidden_parts(run, globes_, frustum_)) {
        if (track.patch != nullptr) layout_.avoid(part);
        canvas_.add(Canvas::Path{std::move(part), style_of(track)});
      }
    });
  }

  /// A sphere's outline is the circle where the cone of sight touches it.
  void outline(Vec3 centre, double radius, const Style& style) {
    const Vec3 sight = centre - frustum_.eye();
    const double inset = radius * radius / dot(sight, sight);
    if (inset >= 1 || scene_.pixels(radius, centre) < least_orbit) return;
    const Vec3 across = any_perpendicular(normalized(sight)) * (radius * std::sqrt(1 - inset));
    const ConicArc circle{
        Conic({.periapsis_time = {}, .major = across, .minor = cross(normalized(sight), across)}),
        centre - sight * inset, Time()};
    if (!tessellator_.draw(scene_.camera, {&circle, 1})) return;
    for (const LineRun& run : tessellator_.runs()) {
      for (auto& part : unhidden_parts(tessellator_.vertices(run), globes_, frustum_)) {
        canvas_.add(Canvas::Path{std::move(part), style});
      }
    }
  }

  void paint_spheres_of_influence() {
    for (const Body& body : system_.bodies()) {
      if (body.parent)
        outline(scene_.centre_of(body.id), body.soi_radius, {{body.colour, 0.4}, 1, {}, 3});
    }
  }

  /// Each body that is met, faintly, where it will be then.
  void paint_ghosts() {
    for (std::optional<Vec3> last; const MapPatch& drawn : scene_.patches) {
      if (!drawn.is_ghost || std::exchange(last, drawn.centre) == drawn.centre) continue;
      const Body& body = system_[drawn.patch.orbit.body];
      if (const auto at = locate(drawn.centre)) {
        const double radius = std::clamp(scene_.pixels(body.radius, drawn.centre), least_dot, 1e4);
        canvas_.add(Canvas::Circle{*at, radius, {{body.colour, 0.8}, 1, {body.colour, 0.3}}});
      }
    }
  }

  /// Markers that would lie on one another share the first one's symbol, and keep their labels.
  void paint_markers() {
    std::vector<Pixel> drawn;
    for (const MapMarker& marker : markers_of(scene_)) {
      const auto at = locate(marker.position);
      if (!at || !is_worth_marking(marker)) continue;
      const bool crowded = std::ranges::any_of(
          drawn, [&](Pixel other) { return distance(other, *at) < MapMarker::radius; });
      const bool is_apsis = marker.kind >= MapMarker::Kind::periapsis;
      if (crowded && is_apsis && !marker.patch->is_ghost) continue;
      if (!crowded) marker.draw(canvas_, drawn.emplace_back(*at));
      layout_.reserve(Box::around(*at, MapMarker::radius));
      labels_.push_back({*at, MapMarker::radius, marker.text, marker.colour, 14, true});
    }
  }

  void paint_chosen_vessel() {
    if (!scene_.vessel) return;
    const VesselStatus vessel = scene_.world.vessel(scene_.vessel);
    const auto here = locate(scene_.position_of(vessel));
    if (here)
      labels_.push_back(
          {*here, MapMarker::radius, std::string(vessel.name), theme::bright, 16, true});
    paint_markers();
    if (!here) return;
    canvas_.add(Canvas::Path{
        {*here + Pixel{0, -7}, *here + Pixel{7, 0}, *here + Pixel{0, 7}, *here + Pixel{-7, 0}},
        {solid(theme::background), 1.5, solid(theme::bright)},
        true});
    layout_.reserve(Box::around(*here, MapMarker::radius));
  }

  /// Of a patch too small to see, only burns, impacts and the lowest point of a flyby matter.
  [[nodiscard]] bool is_worth_marking(const MapMarker& marker) const {
    const MapPatch& drawn = *marker.patch;
    const double extent =
        std::min(drawn.patch.orbit.conic.apoapsis(), system_[drawn.patch.orbit.body].soi_radius);
    return scene_.pixels(extent, drawn.centre) > 3 * least_orbit ||
           marker.kind <= MapMarker::Kind::impact ||
           (drawn.carried && marker.kind == MapMarker::Kind::periapsis);
  }

  void mark_bodies() {
    for (const Body& body : system_.bodies()) {
      const Vec3 centre = scene_.centre_of(body.id);
      const auto at = locate(centre, &body);
      const bool lost = body.parent && scene_.pixels(body.orbit.apoapsis(), centre) < least_orbit;
      const bool remote =
          body.parent && is_remote(length(centre)) && scene_.pixels(body.radius, centre) < 0.5;
      if (!at || ((lost || remote) && body.id != scene_.frame)) continue;
      const double radius = std::max(scene_.pixels(body.radius, centre), least_dot);
      if (radius == least_dot) {
        canvas_.add(
            Canvas::Circle{*at, body.parent ? radius : 1.6 * radius, {.fill = solid(body.colour)}});
      }
      if (radius < 90) layout_.reserve(Box::around(*at, 0.72 * radius));
      // A large body's name goes on its face.
      labels_.push_back({*at, radius < 90 ? radius + 2 : -4, body.name,
                         mix(body.colour, theme::bright, radius < 90 ? 0.35 : 0.85), 16, true});
    }
  }

  void mark_other_vessels() {
    constexpr std::size_t most_names = 14;
    std::vector<Label> names;
    for (std::size_t index = 0; index < std::min(scene_.world.vessel_count(), map_most_vessels);
         ++index) {
      const VesselStatus vessel = scene_.world.vessel(VesselId::at(index));
      const Vec3 position = scene_.position_of(vessel);
      const auto at = locate(position);
      if (!at || vessel.id == scene_.vessel || vessel.situation == Situation::destroyed) continue;
      const double extent = scene_.pixels(length(vessel.state.position), position);
      if (extent < least_orbit || !system_.is_within(vessel.body, scene_.frame)) continue;
      canvas_.add(Canvas::Circle{*at, 2.2, {.fill = {theme::bright, vessel.conic ? 0.75 : 0.5}}});
      if (extent > 60) names.push_back({*at, 2, std::string(vessel.name), theme::muted, 12});
    }
    // The loneliest are named: a name in a crowd could be anyone's.
    const std::vector<Label> all = names;
    std::erase_if(names, [&](const Label& name) {
      return std::ranges::count_if(all, [&](const Label& other) {
               return distance(other.anchor, name.anchor) < 24;
             }) > 1;
    });
    names.resize(std::min(names.size(), most_names));
    labels_.insert(labels_.end(), names.begin(), names.end());
  }

  void paint_furniture() {
    if (canvas_.width < 320 || canvas_.height < 240) return;
    const World& world = scene_.world;
    std::string title = system_[scene_.frame].name;
    std::string subtitle = format_date(world.time(), system_.calendar());
    if (scene_.vessel && !std::holds_alternative<BodyId>(options_.focus)) {
      const VesselStatus vessel = world.vessel(scene_.vessel);
      std::string situation(to_string(vessel.situation));
      std::ranges::replace(situation, '_', '-');
      title = vessel.name;
      subtitle += fmt::format("  ·  {}, {}", system_[vessel.body].name, situation);
    }
    if (world.vessel_count() > map_most_vessels) {
      subtitle +=
          fmt::format("  ·  showing {} of {} vessels", map_most_vessels, world.vessel_count());
    }
    theme::add_title(canvas_, title, subtitle);
    layout_.reserve(
        {{0, 0}, {36 + std::max(text_width(title, 24, true), text_width(subtitle, 15)), 80}});
    theme::add_scale_bar(canvas_, scene_.pixels(1, scene_.camera.target));
    layout_.reserve({{canvas_.width - 256.0, canvas_.height - 56.0}, {infinity, infinity}});
    if (canvas_.width >= 800) paint_key();
  }

  void paint_key() {
    std::vector<MapPatch> listed;
    std::ranges::unique_copy(scene_.patches, std::back_inserter(listed), {}, &MapPatch::number);
    const std::size_t count =
        std::min(listed.size(), static_cast<std::size_t>(canvas_.height / 90));
    double y = canvas_.height - 6 - 22 * static_cast<double>(count);
    for (const MapPatch& drawn : std::span(listed).first(count)) {
      const std::string caption = caption_of(system_, drawn.patch);
      canvas_.line({28, y - 5}, {58, y - 5},
                   style_of({.owner = scene_.vessel, .body = {}, .patch = &drawn}));
      canvas_.add(
          Canvas::Text{.anchor = {68, y}, .text = caption, .colour = theme::muted, .haloed = true});
      layout_.reserve({{0, y - 18}, {76 + text_width(caption, 14), y + 8}});
      y += 22;
    }
  }

  const MapScene& scene_;
  const System& system_;
  const MapOptions& options_;
  Frustum frustum_;
  Canvas& canvas_;
  LabelLayout layout_;
  Tessellator tessellator_;
  std::vector<Globe> globes_;  // those large enough to shade, furthest first
  std::vector<Label> labels_;  // the most important first
};

}  // namespace

Result<Picture> draw_map(const World& world, const MapOptions& options, Executor* executor) {
  const auto scene = MapScene::create(world, options);
  if (!scene) return scene.error();
  auto canvas = std::make_shared<Canvas>(Canvas{options.width, options.height, theme::background});
  if (const auto painted = MapPainter(*scene, options, *canvas).paint(executor); !painted)
    return painted.error();
  return Picture(std::move(canvas), world.system().inputs());
}

}  // namespace periapse
