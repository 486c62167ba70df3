#include "charts/map_scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lines/frustum.hpp"

namespace periapse {
namespace {

constexpr std::size_t patches_after_the_last_node = 5;

/// The highest body about which something is yet to happen: a burn or an encounter.
BodyId natural_frame(const World& world, VesselId vessel, const Trajectory& trajectory) {
  const System& system = world.system();
  if (!vessel) return system.root();
  BodyId frame = world.vessel(vessel).body;
  for (const Patch& patch : trajectory.patches) {
    const bool eventful = patch.ending != PatchEnd::horizon && patch.ending != PatchEnd::soi_exit;
    // Where a plan first leads is its point too, as when it returns from a moon.
    const bool first_stop =
        patch.planned && patch.ending == PatchEnd::horizon && system[patch.orbit.body].parent;
    if ((eventful || first_stop) && system.is_within(frame, patch.orbit.body))
      frame = patch.orbit.body;
  }
  return frame;
}

/// Whether `patch` is the rest of an encounter, after a burn within it.
bool ends_flyby(const MapPatch& before, const Patch& patch) {
  return before.carried && before.node && patch.ending != PatchEnd::horizon;
}

/// Patches about a body above the frame are left out: from here they are lines to nowhere.
std::vector<MapPatch> place_patches(const MapScene& scene, const Trajectory& trajectory) {
  const System& system = scene.world.system();
  std::vector<Vec3> centres = scene.centres;
  std::vector<MapPatch> placed;
  auto node = trajectory.nodes.begin();
  std::size_t number = 0;
  for (std::size_t i = 0; i < trajectory.patches.size(); ++i) {
    const Patch& patch = trajectory.patches[i];
    const Body& body = system[patch.orbit.body];
    const bool holds_frame = system.is_within(scene.frame, body.id);
    Vec3& centre = centres[body.id.index()];
    std::optional<CarriedPath> carried;
    if (!placed.empty() && ends_flyby(placed.back(), patch))
      carried.emplace(patch, body, centres[body.parent.index()]);
    // A departure for another body is drawn where its own body will be when it leaves.
    if (i > 0 && patch.ending == PatchEnd::soi_exit && !holds_frame && !placed.back().is_ghost &&
        trajectory.patches[i - 1].ending == PatchEnd::node) {
      centre = centres[body.parent.index()] + body.orbit.state_at(patch.end).position;
      placed.back().node_position = centre + patch.orbit.conic.state_at(patch.start).position;
    }
    if (i > 0 && trajectory.patches[i - 1].ending == PatchEnd::soi_entry && !holds_frame) {
      const Time meeting = patch.ending == PatchEnd::soi_exit
                               ? patch.periapsis_time().value_or(patch.end)
                               : patch.end;
      centre = centres[body.parent.index()] + body.orbit.state_at(meeting).position;
      if (patch.ending != PatchEnd::horizon)
        carried.emplace(patch, body, centres[body.parent.index()]);
    }
    MapPatch drawn{.patch = patch,
                   .centre = centre,
                   .is_ghost = centre != scene.centre_of(body.id),
                   .number = number,
                   .carried = carried};
    if (patch.ending == PatchEnd::node) drawn.node = *node++;
    if (!drawn.ends_in_trim()) ++number;
    if (i + 1 < trajectory.patches.size()) drawn.next_body = trajectory.patches[i + 1].orbit.body;
    if (i == 0 || !holds_frame || body.id == scene.frame) placed.push_back(drawn);
  }
  return placed;
}

template <class Shape>
struct Lines {
  std::vector<Shape> shapes;
  std::vector<MapTrack> tracks;

  void add(const Shape& shape, const MapTrack& track) {
    shapes.push_back(shape);
    tracks.push_back(track);
  }

  Result<Done> trace(const Camera& camera, const LineOptions& options, Executor* executor,
                     const MapScene::RunVisitor& visit) const {
    Tessellator tessellator;
    auto drawn = tessellator.draw(camera, shapes, options, executor);
    for (const LineRun& run : tessellator.runs())
      visit(tracks[run.curve], tessellator.vertices(run));
    return drawn;
  }
};

std::optional<Error> check(const World& world, const MapOptions& options) {
  const auto* const body = std::get_if<BodyId>(&options.focus);
  const auto* const vessel = std::get_if<VesselId>(&options.focus);
  if (body != nullptr && !world.system().contains(*body)) return Error{"there is no such body"};
  if ((vessel != nullptr && !world.contains(*vessel)) ||
      (options.vessel && !world.contains(options.vessel))) {
    return Error{"there is no such vessel"};
  }
  if (std::min(options.width, options.height) < 16 ||
      std::max(options.width, options.height) > MapOptions::size_limit) {
    return Error{fmt::format("a map is from 16 to {} pixels each way", MapOptions::size_limit)};
  }
  return Frustum::check(
      {.eye = options.eye.value_or(Vec3{1, 0, 0}), .vertical_fov = options.vertical_fov});
}

}  // namespace

Result<MapScene> MapScene::create(const World& world, const MapOptions& options) {
  if (auto error = check(world, options)) return *error;
  const auto* const focus_body = std::get_if<BodyId>(&options.focus);
  const auto* const focus_vessel = std::get_if<VesselId>(&options.focus);
  MapScene scene{world, focus_vessel != nullptr ? *focus_vessel : options.vessel};

  Trajectory trajectory;
  if (scene.vessel) {
    const auto nodes = world.nodes(scene.vessel);
    trajectory = world.predict(
        scene.vessel, {.patches = 3 * nodes.size() + patches_after_the_last_node, .revolutions = 1},
        nodes);
  }
  Vec3 origin;
  if (focus_vessel != nullptr) {
    scene.frame = world.vessel(scene.vessel).body;
    origin = world.vessel(scene.vessel).state.position;
  } else {
    scene.frame =
        focus_body != nullptr ? *focus_body : natural_frame(world, scene.vessel, trajectory);
  }
  for (const Body& body : world.system().bodies()) {
    scene.centres.push_back(
        world.system().relative_state(body.id, scene.frame, world.time()).position - origin);
  }
  scene.patches = place_patches(scene, trajectory);
  scene.camera = {.eye = options.eye.value_or(Vec3{}),
                  .vertical_fov = options.vertical_fov,
                  .width = options.width,
                  .height = options.height};
  if (!options.eye) frame_automatically(scene, options);
  return scene;
}

Vec3 MapScene::position_of(const VesselStatus& status) const {
  return centre_of(status.body) + status.state.position;
}

double MapScene::pixels(double metres, Vec3 position) const {
  return metres / length(position - camera.eye) * camera.height /
         (2 * std::tan(camera.vertical_fov / 2));
}

Result<Done> MapScene::trace(const LineOptions& options, std::size_t most_vessels,
                             Executor* executor, const RunVisitor& visit) const {
  Lines<ConicArc> conics;
  Lines<const Curve*> curves;
  const auto track = [&](auto owner, const Orbit& orbit, Vec3 centre,
                         const MapPatch* patch = nullptr) {
    const double reach = std::min(orbit.conic.apoapsis(), world.system()[orbit.body].soi_radius);
    return MapTrack{owner, orbit.body, reach, centre, patch};
  };
  for (const Body& body : world.system().bodies()) {
    if (!body.parent) continue;
    const Vec3 centre = centre_of(body.parent);
    conics.add({body.orbit, centre, world.time()},
               track(body.id, {body.parent, body.orbit}, centre));
  }
  for (std::size_t index = 0; index < std::min(world.vessel_count(), most_vessels); ++index) {
    const VesselId id = VesselId::at(index);
    if (id == vessel) continue;
    for (const Patch& patch : world.predict(id, {.patches = 1, .revolutions = 1}).patches) {
      const Vec3 centre = centre_of(patch.orbit.body);
      conics.add({patch.orbit.conic, centre, patch.start, patch.end},
                 track(id, patch.orbit, centre));
    }
  }
  for (const MapPatch& drawn : patches) {
    const MapTrack own = track(vessel, drawn.patch.orbit, drawn.centre, &drawn);
    if (drawn.carried) {
      curves.add(&*drawn.carried, own);
    } else {
      conics.add(drawn.arc(), own);
    }
  }
  const auto traced = conics.trace(camera, options, executor, visit);
  return traced ? curves.trace(camera, options, executor, visit) : traced;
}

Result<std::vector<MapLine>> map_lines(const World& world, const MapOptions& options,
                                       Executor* executor) {
  const auto scene = MapScene::create(world, options);
  if (!scene) return scene.error();
  std::vector<MapLine> lines;
  const auto add_line = [&](const MapTrack& track, std::span<const LineVertex> points) {
    const auto* const body = std::get_if<BodyId>(&track.owner);
    lines.push_back({body != nullptr
                         ? world.system()[*body].name
                         : std::string(world.vessel(std::get<VesselId>(track.owner)).name),
                     track.body,
                     {points.begin(), points.end()}});
  };
  const auto traced =
      scene->trace({options.method, options.tolerance}, world.vessel_count(), executor, add_line);
  if (!traced) return traced.error();
  return lines;
}

}  // namespace periapse
