// Chooses a view: the one that shows the subject largest and most open, from its sunny side.
#include <algorithm>
#include <span>

#include "charts/globe.hpp"
#include "charts/map_scene.hpp"
#include "lines/arc_span.hpp"

namespace periapse {
namespace {

/// What must be in the picture.
struct Subject {
  std::vector<Vec3> points;
  Vec3 facing{0, 0, 1};  // the direction from which it is best seen
  bool is_flat = true;   // and equally well from behind

  void add_sphere(Vec3 centre, double radius) {
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
      points.insert(points.end(), {centre + axis * radius, centre - axis * radius});
    }
  }

  void add_arc(const ConicArc& arc) {
    const ConicCurve curve(arc, ArcSpan(arc));
    for (int i = 0; i <= 48; ++i) points.push_back(curve.point(i / 48.0));
  }
};

/// In m from the body that it goes round, at most.
double farthest_on(const Patch& patch) {
  const Conic& conic = patch.orbit.conic;
  if (patch.apoapsis_time() || patch.ending == PatchEnd::horizon) return conic.apoapsis();
  return std::max(length(conic.state_at(patch.start).position),
                  length(conic.state_at(patch.end).position));
}

/// A plan arrives at the first encounter after its last node. What follows that is framed only as
/// long as it stays near, since a flyby may throw a vessel ten times as far as it came.
std::span<const MapPatch> patches_to_frame(const MapScene& scene) {
  constexpr double widest_sequel = 1.5;  // of the reach of the route
  const std::span<const MapPatch> patches = scene.patches;
  auto nodes =
      std::ranges::count_if(patches, [](const MapPatch& drawn) { return drawn.node.has_value(); });
  bool has_arrived = false;
  double reach = 0;
  for (std::size_t i = 0; i < patches.size(); ++i) {
    const Patch& patch = patches[i].patch;
    if (patches[i].node) --nodes;
    if (patch.orbit.body != scene.frame) continue;
    if (has_arrived && farthest_on(patch) > widest_sequel * reach) return patches.first(i);
    if (!has_arrived) reach = std::max(reach, farthest_on(patch));
    has_arrived =
        has_arrived || (nodes == 0 && patch.planned && patch.ending == PatchEnd::soi_entry);
  }
  return patches;
}

void add_trajectory(Subject& subject, const MapScene& scene) {
  const System& system = scene.world.system();
  double longest = 0;
  for (const MapPatch& drawn : patches_to_frame(scene)) {
    if (!system.is_within(drawn.patch.orbit.body, scene.frame)) continue;
    ConicArc arc = drawn.arc();
    // Nothing ends an escape from the root; its start says all.
    const double radius = length(arc.conic.state_at(arc.start).position);
    if (drawn.patch.ending == PatchEnd::horizon && arc.conic.apoapsis() > 1e3 * radius) {
      arc.end = std::min(arc.end,
                         arc.conic.next_passage(arc.conic.time_to_radius(2 * radius), arc.start));
    }
    subject.add_arc(arc);
    if (drawn.is_ghost) subject.add_sphere(drawn.centre, system[drawn.patch.orbit.body].soi_radius);
    const double span = std::min(arc.end - arc.start, arc.conic.period());
    if (span > longest) subject.facing = arc.conic.normal();
    longest = std::max(longest, span);
  }
}

Subject subject_of(const MapScene& scene, const MapOptions& options) {
  const System& system = scene.world.system();
  const Body& body = system[scene.frame];
  const Vec3 centre = scene.centre_of(body.id);
  Subject subject;
  const bool vessel_is_here =
      scene.vessel && system.is_within(scene.world.vessel(scene.vessel).body, body.id);
  const bool body_in_focus = std::holds_alternative<BodyId>(options.focus);
  if (!body_in_focus || body.parent) add_trajectory(subject, scene);
  // A vessel that stays near one spot is seen from above that spot.
  const bool local = std::ranges::all_of(
      subject.points, [&](Vec3 point) { return length(point - subject.points[0]) < body.radius; });
  if (local && vessel_is_here && !body_in_focus) {
    subject.facing = normalized(scene.world.vessel(scene.vessel).state.position);
    subject.is_flat = false;
  } else if (subject.points.empty() || (body_in_focus && vessel_is_here)) {
    for (const BodyId moon : body.children)
      subject.add_arc({system[moon].orbit, centre, scene.world.time()});
  }
  subject.add_sphere(centre, body.radius * (subject.points.empty() ? 1.6 : 1.3));
  return subject;
}

struct MapView {
  Vec3 target;
  double distance = 0;
};

/// The nearest camera along `back` that holds the subject, leaving room for the title and the key.
MapView fit(const Subject& subject, Vec3 back, const Camera& camera, bool may_recentre) {
  const Vec3 right = any_perpendicular(back);
  const Vec3 up = cross(back, right);
  const double tangent = std::tan(camera.vertical_fov / 2);
  MapView view;
  for (int round = 0;; ++round) {
    view.distance = 0;
    for (const Vec3 point : subject.points) {
      const Vec3 offset = point - view.target;
      const double across = std::abs(dot(offset, right)) * camera.height / (0.8 * camera.width);
      view.distance =
          std::max(view.distance,
                   dot(offset, back) + std::max(across, std::abs(dot(offset, up)) / 0.8) / tangent);
    }
    if (!may_recentre || round == 4) return view;
    Vec3 shift;
    for (const Vec3 axis : {right, up}) {
      const auto apparent = [&](Vec3 point) {
        return dot(point - view.target, axis) /
               (1 - dot(point - view.target, back) / view.distance);
      };
      const auto [least, most] = std::ranges::minmax(subject.points, {}, apparent);
      shift += axis * ((apparent(least) + apparent(most)) / 2);
    }
    view.target += shift;
  }
}

/// Whether the subject runs through the key, in the bottom left corner.
bool crosses_key(const Subject& subject, const MapScene& scene, const Camera& camera) {
  const Frustum frustum(camera, 0);
  const double top = camera.height - 30 - 22 * static_cast<double>(scene.patches.size());
  return std::ranges::any_of(subject.points, [&](Vec3 point) {
    const ScreenPoint pixel = project(frustum.position(point));
    return pixel.x < 400 && pixel.y > top;
  });
}

bool hides_vessel(const MapScene& scene, Vec3 eye) {
  if (!scene.vessel) return false;
  const VesselStatus vessel = scene.world.vessel(scene.vessel);
  const Globe globe{
      {scene.world, vessel.body, scene.world.time()}, scene.centre_of(vessel.body) - eye, {}, 0};
  return globe.hides(scene.position_of(vessel) - eye);
}

}  // namespace

void frame_automatically(MapScene& scene, const MapOptions& options) {
  const Subject subject = subject_of(scene, options);
  const Vec3 sunward =
      normalized(scene.centre_of(scene.world.system().root()) - scene.centre_of(scene.frame));
  const bool may_recentre = std::holds_alternative<std::monostate>(options.focus);
  double best = -infinity;
  for (const double elevation : {42.0, 20.0, -25.0, -60.0}) {
    for (int bearing = 0; bearing < 360; bearing += 10) {
      const double level = std::cos(to_radians(elevation));
      const Vec3 back{level * std::cos(to_radians(bearing)), level * std::sin(to_radians(bearing)),
                      std::sin(to_radians(elevation))};
      const MapView view = fit(subject, back, scene.camera, may_recentre);
      const double facing = dot(back, subject.facing);
      const double openness = subject.is_flat ? std::min(std::abs(facing), 0.66) : facing;
      Camera camera = scene.camera;
      camera.target = view.target;
      camera.eye = view.target + back * view.distance;
      double score = openness * (1 + 0.15 * dot(back, sunward)) / std::sqrt(view.distance);
      if (elevation < 0) score *= 0.6;
      if (hides_vessel(scene, camera.eye)) score *= 0.2;
      if (crosses_key(subject, scene, camera)) score *= 0.8;
      if (score > best) scene.camera = camera;
      best = std::max(best, score);
    }
  }
}

}  // namespace periapse
