#include "scene/vessels.hpp"

#include <algorithm>

#include "scene/sky.hpp"

namespace periapse::viewer {
namespace {

constexpr double least_vessel_size = 0.4;  // px of radius
constexpr double plume_allowance = 40;     // m that a plume or a canopy may add to a vessel's reach
constexpr double glowing_from = 750;       // K
constexpr int cord_count = 12;

const DragCube* deployed_cube(const PartType& type) {
  const auto found = std::ranges::find(type.cubes, 1.0, &DragCube::deployment);
  return found == type.cubes.end() ? nullptr : &*found;
}

Colour flame_colour(const Engine& engine) {
  const auto burns = [&](std::string_view resource) {
    return std::ranges::count(engine.propellants, resource, &Propellant::resource) > 0;
  };
  if (burns("XenonGas")) return {90, 150, 255};
  if (engine.kind == EngineKind::air_breathing) return {150, 140, 255};
  return engine.kind == EngineKind::solid ? Colour{255, 178, 92} : Colour{255, 142, 72};
}

Vec3 middle_of_canopies(const Craft& craft) {
  Vec3 sum;
  double count = 0;
  for (const Part& part : craft.parts) {
    if (!part.type->has<Parachute>() || part.deployment() == 0) continue;
    sum += part.pose.position;
    ++count;
  }
  return sum / count;
}

class VesselPainter {
 public:
  VesselPainter(Scene& scene, const World& world, const StockMeshes& stock, VesselId id,
                const Pose& pose, std::span<const Ink> inks)
      : scene_(scene),
        stock_(stock),
        vessel_(world.vessel(id)),
        body_(world.system()[vessel_.body]),
        pose_(pose),
        inks_(inks),
        airspeed_(vessel_.state.velocity -
                  body_.surface_state(vessel_.surface, world.time()).velocity) {}

  void paint(const VesselModel& model) {
    const std::vector<Part>& parts = vessel_.craft->parts;
    for (PartIndex i = 0; i < parts.size(); ++i) {
      const Part& part = parts[i];
      // A strut's own shape is only the box round one that was drawn out in the game.
      if (!part.type->has<Link>()) add_shapes(i, *model.parts[i]);
      if (part.engine_state().ignited && part.engine_state().spool > 0) add_plume(part);
      if (part.deployment() > 0) add_deployed(i);
    }
    for (const Fitting& fitting : model.fittings)
      add(fitting.part, fitting.surface, pose_of(parts[fitting.part]) * fitting.pose,
          fitting.scale);
  }

 private:
  [[nodiscard]] Pose pose_of(const Part& part) const { return pose_ * part.pose; }

  void add(PartIndex index, const Surface& surface, const Pose& pose, Vec3 scale = {1, 1, 1}) {
    Look look = surface.look;
    if (const double heat = (vessel_.craft->parts[index].temperature - glowing_from) / 1200;
        heat > 0) {
      look.ink.colour = blend(look.ink.colour, {255, 96, 30}, 2 * heat);
      look.glow = std::min(1.0, look.glow + heat);
    }
    if (index < inks_.size()) look = {inks_[index], Finish::flat};
    // Parts that overlap often share a surface, which would flicker if none stood a little proud.
    scene_.add(surface.mesh, pose, look, scale * (1 + 0.003 * (index % 3)),
               look.ink.alpha == 255 ? Layer::solid : Layer::glass);
  }

  void add_shapes(PartIndex index, const PartModel& model) {
    const Part& part = vessel_.craft->parts[index];
    struct Cursor {
      PartIndex part;
      const Surface* surface;
    } cursor{index, model.surfaces.data()};
    // Two captures fit in a std::function with no allocation.
    const auto visit = [this, &cursor](const Component& component, const Pose& pose) {
      if (component.role == Role::solid) add(cursor.part, *cursor.surface, pose);
      ++cursor.surface;
    };
    for_each_shape(model.type->shapes, part.articulation(), visit, pose_of(part));
  }

  void add_plume(const Part& part) {
    const Engine& engine = part.engine();
    double mouth = std::sqrt(engine.thrust) / 1000;
    for_each_shape(part.type->shapes, {}, [&](const Component& component, const Pose& /*pose*/) {
      const auto* cone = std::get_if<Cone>(&component.shape);
      if (component.role == Role::exhaust && cone != nullptr) mouth = cone->top_radius;
    });
    const double setting = part.engine_state().spool * part.engine_state().thrust_limit;
    const double pressure = body_.atmosphere.air_at(vessel_.surface.altitude).pressure;
    const double thinness = 1 - std::min(1.0, std::sqrt(pressure / standard_pressure));
    const double span = mouth * (5 + 15 * setting);
    const Gimbal::State gimbal = part.state<Gimbal>();
    const Rotation swing =
        Rotation::about(Vec3{gimbal.pitch, gimbal.yaw, 0} * part.type->figures<Gimbal>().range);
    const Pose nozzle =
        pose_of(part) *
        Pose{engine.position, swing * Rotation::between({0, 0, 1}, engine.direction)};
    const Ink ink = Ink{flame_colour(engine)}.faded(0.5 + 0.5 * std::min(setting, 1.0));
    const Ink core = {blend(ink.colour, {255, 246, 228}, 0.7), ink.alpha};
    scene_.add(stock_.plume, nozzle, {ink, Finish::flat, thinness}, {mouth, mouth, span},
               Layer::flame);
    scene_.add(stock_.plume, nozzle, {core, Finish::flat, thinness / 4},
               {0.7 * mouth, 0.7 * mouth, 0.5 * span}, Layer::flame);

    const Vec3 heart = nozzle * Vec3{0, 0, -2.5 * mouth};
    const double power = 25 * mouth * mouth * setting;
    Light& light = scene_.light;
    if (length(heart) > 3 * light.shadow_radius || !(power > 0)) return;
    light.flame_power += power;
    light.flame_position += (heart - light.flame_position) * (power / light.flame_power);
  }

  /// The stock canopies and solar wings have no shapes, but their drag cubes give their sizes.
  void add_deployed(PartIndex index) {
    const PartType& type = *vessel_.craft->parts[index].type;
    const DragCube* cube = deployed_cube(type);
    if (has_joint(type.shapes, Channel::deployment)) return;
    if (type.has<Parachute>()) add_canopy(index, cube != nullptr ? cube->size : Vec3{8, 8, 16});
    if (type.has<Generator>() && type.figures<Generator>().is_solar && cube != nullptr)
      add_wing(index, *cube);
  }

  void add_canopy(PartIndex index, Vec3 size) {
    const Part& part = vessel_.craft->parts[index];
    const double streaming = std::min(1.0, 2 * part.deployment());
    const double fullness = std::max(0.0, 2 * part.deployment() - 1);
    const double span = std::max({size.x, size.y, size.z}) * streaming;
    const double radius = std::min({size.x, size.y, size.z}) / 2 * std::lerp(0.1, 1.0, fullness);
    const double height = std::lerp(0.3 * span, 0.75 * radius, fullness);
    const Vec3 anchor = pose_of(part).position;
    // Each leans away from the others, so that a cluster spreads.
    const Vec3 behind = normalized(-airspeed_, normalized(vessel_.state.position));
    const Vec3 arm = anchor - pose_ * middle_of_canopies(*vessel_.craft);
    const Vec3 aside = arm - behind * dot(arm, behind);
    const Vec3 axis = normalized(behind + aside * (1.5 * radius / span / (length(aside) + 0.05)));
    const Pose rim{anchor + axis * (span - height), Rotation::between({0, 0, 1}, axis)};
    add(index, {stock_.canopy, {{{236, 104, 44}}, Finish::canopy}}, rim, {radius, radius, height});
    const double width = std::min(1.0, scene_.lens.pixels(0.03, anchor));
    for (int i = 0; i < cord_count; ++i) {
      const double angle = 2 * pi * i / cord_count;
      scene_.add_line(anchor, rim * (Vec3{std::cos(angle), std::sin(angle), 0} * radius),
                      {{215, 212, 205}, 220}, width);
    }
  }

  void add_wing(PartIndex index, const DragCube& cube) {
    const Part& part = vessel_.craft->parts[index];
    constexpr double thickness = 0.03;
    Vec3 size = cube.size * part.deployment();
    (size.y < size.z ? size.y : size.z) = thickness;
    add(index, {stock_.block, {{{44, 68, 132}}, Finish::cells}},
        pose_of(part) * Pose{cube.centre * part.deployment()}, size);
  }

  Scene& scene_;
  const StockMeshes& stock_;
  VesselStatus vessel_;
  const Body& body_;
  Pose pose_;
  std::span<const Ink> inks_;
  Vec3 airspeed_;
};

void add_tether(Scene& scene, const World& world, const Tether& tether) {
  std::array<Vec3, 2> ends;
  for (std::size_t i = 0; i < 2; ++i) {
    const Craft* craft = world.vessel(tether.vessels.at(i)).craft;
    if (craft == nullptr) return;
    const auto part = std::ranges::find(craft->parts, tether.parts.at(i), &Part::id);
    if (part == craft->parts.end()) return;
    ends.at(i) = world.pose(tether.vessels.at(i), scene.focus) * part->pose.position;
  }
  scene.add_line(ends[0], ends[1], {{226, 200, 120}}, 1.5);
}

}  // namespace

void add_vessels(Scene& scene, const World& world, const Models& models, const Repaint& repaint) {
  for (const auto& [id, model] : models.vessels()) {
    const Pose pose = world.pose(id, scene.focus);
    const Vec3 middle = pose * model.middle;
    if (scene.lens.pixels(model.radius, middle) < least_vessel_size ||
        !scene.lens.may_see(middle, model.radius + plume_allowance))
      continue;
    const auto inks = id == repaint.vessel ? repaint.inks : std::span<const Ink>();
    VesselPainter(scene, world, models.stock(), id, pose, inks).paint(model);
  }
  for (const Tether& tether : world.tethers()) add_tether(scene, world, tether);
}

}  // namespace periapse::viewer
