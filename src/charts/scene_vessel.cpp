#include "charts/scene_vessel.hpp"

#include <cmath>

#include "periapse/observation.hpp"

namespace periapse {
namespace {

constexpr int sprite_oversampling = 2;

Pixel clamped_to(const Box& box, Pixel point) {
  return {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y)};
}

/// A flame that swells a little and then tapers. Seen end on, it keeps the width of its mouth.
void draw_flame(Canvas& canvas, const Box& box, Pixel mouth, Pixel tip, double radius,
                Paint paint) {
  constexpr int stations = 10;
  const Vec3 along = normalized({tip.x - mouth.x, tip.y - mouth.y, 0}, {0, 1, 0});
  Canvas::Path outline{{}, {.fill = paint}, true};
  for (int i = -stations; i < stations; ++i) {
    const double share = 1 - std::abs(i + 0.5) / (stations - 0.5);
    const double width = std::copysign(radius, i) * (1 + 3 * share) * (1 - share);
    outline.points.push_back(
        clamped_to(box, lerp(mouth, tip, share) + Pixel{-along.y * width, along.x * width}));
  }
  canvas.add(std::move(outline));
}

}  // namespace

VesselStatus status_in_scene(const World& world, VesselId id) {
  VesselStatus vessel = world.vessel(id);
  if (!vessel.is_gone()) return vessel;
  const Vec3 then = vessel.state.position;
  const Vec3 now = world.system()[vessel.body].surface_state(vessel.surface, world.time()).position;
  const Rotation turn =
      Rotation::about({0, 0, std::atan2(now.y, now.x) - std::atan2(then.y, then.x)});
  vessel.state = {now, turn * vessel.state.velocity};
  vessel.attitude = turn * vessel.attitude;
  return vessel;
}

SceneVessel::SceneVessel(const World& world, VesselId id, const Observer& observer) {
  const VesselStatus vessel = status_in_scene(world, id);
  position_ = world.system().relative_state(vessel.body, observer.body, world.time()).position +
              vessel.state.position - observer.position;
  if (vessel.craft == nullptr || vessel.craft->parts.empty()) return;
  pose_ = {position_ - vessel.attitude * mass_properties(*vessel.craft).centre, vessel.attitude};
  is_wreck_ = vessel.is_gone();
  CraftModel model(*vessel.craft, vessel.craft->parts.size() > 200 ? 8 : 16);
  pieces_ = std::move(model.pieces);
  pieces_.insert(pieces_.end(), model.shells.begin(), model.shells.end());
  for (const CraftModel::Piece& piece : pieces_) {
    const Pose pose = pose_ * piece.pose;
    for (const Vec3 vertex : piece.mesh->vertices)
      reach_ = std::max(reach_, length(pose * vertex - position_));
  }
  if (world.is_stepping(id)) find_jets(world, vessel);
}

void SceneVessel::find_jets(const World& world, const VesselStatus& vessel) {
  const ActuatorReadings readings = read_actuators(world, vessel.id);
  const Craft& craft = *vessel.craft;
  for (const EngineReading& reading : readings.engines) {
    if (!(reading.thrust > 0 && reading.full_thrust > 0)) continue;
    const Part& part = craft.parts[reading.part];
    const Engine& engine = part.engine();
    const auto gimbal = part.state<Gimbal>();
    const Rotation swing =
        Rotation::about(Vec3{gimbal.pitch, gimbal.yaw, 0} * part.type->figures<Gimbal>().range);
    const Pose pose = pose_ * part.pose;
    const double radius = std::sqrt(engine.thrust) / 900;
    const double span = radius * (3 + 15 * std::min(1.0, reading.thrust / reading.full_thrust));
    jets_.push_back({pose * engine.position,
                     pose.rotation * swing * engine.direction * -span,
                     radius,
                     {255, 150, 60}});
  }
  const Rotation from_axes = vessel.attitude * craft.parts[craft.control].pose.rotation;
  for (const NozzleReading& nozzle : readings.nozzles) {
    if (!(nozzle.thrust > 0.05 * nozzle.full_thrust && nozzle.full_thrust > 0)) continue;
    const double span = 0.4 + 1.4 * nozzle.thrust / nozzle.full_thrust;
    jets_.push_back({position_ + from_axes * nozzle.arm,
                     from_axes * nozzle.direction * -span,
                     0.09,
                     {190, 220, 255}});
  }
}

/// In whole pixels, and within the view.
Box SceneVessel::outline_in(const SceneView& view) const {
  Box box = Box::around(view.pixel(position_), 0);
  for (const CraftModel::Piece& piece : pieces_) {
    const Pose pose = pose_ * piece.pose;
    for (const Vec3 vertex : piece.mesh->vertices) box.include(view.pixel(pose * vertex));
  }
  return {clamped_to(view.box, {std::floor(box.low.x), std::floor(box.low.y)}),
          clamped_to(view.box, {std::ceil(box.high.x), std::ceil(box.high.y)})};
}

/// Of a sample that something covers. Where one part meets another there is a dark line.
Vec3 SceneVessel::colour_at(const Raster& raster, int x, int y) const {
  const Raster::Sample& sample = raster.at(x, y);
  const CraftModel::Piece& piece = pieces_[sample.tag - 1];
  const auto is_other = [&](std::uint32_t tag) {
    return tag != 0 && pieces_[tag - 1].part != piece.part;
  };
  const bool is_seam = is_other(raster.at(std::max(x - 1, 0), y).tag) ||
                       is_other(raster.at(x, std::max(y - 1, 0)).tag);
  // The darkest parts are lifted, or they would be lost against space.
  const Vec3 colour = is_wreck_ ? channels(piece.colour) * 0.25 + Vec3{110, 40, 30}
                                : channels(piece.colour) * 0.82 + Vec3{46, 46, 48};
  return colour * (light_on(sample) * (is_seam ? 0.65 : 1));
}

Canvas::Image SceneVessel::paint(const SceneView& view, const Box& outline) const {
  constexpr int side = sprite_oversampling;
  Canvas::Image image{static_cast<int>(outline.low.x),
                      static_cast<int>(outline.low.y),
                      static_cast<int>(outline.high.x - outline.low.x),
                      static_cast<int>(outline.high.y - outline.low.y),
                      {}};
  Raster raster(image.width * side, image.height * side, view.scale * side);
  const Pixel middle = lerp(outline.low, outline.high, 0.5);
  const Pixel centre = view.pixel(position_);
  const Pose to_raster =
      Pose{Vec3{centre.x - middle.x, middle.y - centre.y, 0} / view.scale, view.turn} *
      Pose{-position_} * pose_;
  for (std::uint32_t tag = 0; const CraftModel::Piece& piece : pieces_)
    raster.draw(*piece.mesh, to_raster * piece.pose, ++tag);
  for (int y = 0; y < image.height * side; y += side) {
    for (int x = 0; x < image.width * side; x += side) {
      Vec3 colour;
      double cover = 0;
      for (int i = 0; i < side * side; ++i) {
        if (raster.at(x + i % side, y + i / side).tag == 0) continue;
        colour += colour_at(raster, x + i % side, y + i / side);
        ++cover;
      }
      image.pixels.push_back(cover > 0 ? pack_pixel(colour / (side * side), cover / (side * side))
                                       : 0);
    }
  }
  return image;
}

void SceneVessel::draw(Canvas& canvas, const SceneView& view) const {
  if (reach_ * view.scale < 0.5) return;
  for (const Jet& jet : jets_) {
    const Pixel mouth = view.pixel(jet.mouth);
    const Pixel tip = view.pixel(jet.mouth + jet.span);
    const double radius = jet.radius * view.scale;
    draw_flame(canvas, view.box, mouth, tip, radius, {jet.colour, 0.75});
    draw_flame(canvas, view.box, mouth, lerp(mouth, tip, 0.55), 0.6 * radius,
               {mix(jet.colour, {255, 250, 225}, 0.8), 0.95});
  }
  const Box outline = outline_in(view);
  if (outline.high.x > outline.low.x && outline.high.y > outline.low.y)
    canvas.add(paint(view, outline));
}

}  // namespace periapse
