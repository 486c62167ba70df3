#include "viewer.hpp"

#include <algorithm>
#include <numeric>

#include "scene/scenery.hpp"
#include "scene/sky.hpp"

namespace periapse::viewer {
namespace {

constexpr double outlook_period = 0.2;  // s

}  // namespace

Viewer::Viewer(PlaySession own) : session(std::move(own)) {
  follow_world();
  const World& world = session.world();
  if (models_.find(session.active()) == nullptr) view_ = View::map;
  map_focus_ = session.active() ? world.vessel(session.active()).body : world.system().home();
  flight_rig_.place({to_radians(25), to_radians(8), flight_distance()});
  map_rig_.place({to_radians(-60), to_radians(32), map_distance()});
}

void Viewer::step(double elapsed, Size size, double budget) {
  if (seek) session.skip_to(*seek);
  seek.reset();
  const Frame frame = session.advance(elapsed, budget);
  is_over_budget_ = frame.is_over_budget;
  timing.rails = frame.times.rails;
  timing.flight = frame.times.flight;
  timing.encounters = frame.times.encounters;
  timing.controllers = std::reduce(frame.times.controllers.begin(), frame.times.controllers.end());

  Stopwatch stopwatch;
  follow_world();
  refresh_outlook(elapsed);
  rig().ease(elapsed);
  compose(size);
  timing.scene = stopwatch.lap();
  if (view_ == View::map) {
    map_.compose(scene_, session, {method, overlays.vertices, outlook_.approach});
  } else {
    map_.compose_nearby(scene_, session);
  }
  nodes.lay_out(scene_, session, map_.legs());
  timing.orbits = stopwatch.lap();
}

void Viewer::lay_ground(double budget) {
  Stopwatch stopwatch;
  ground_.follow(session.world(), scene_, session.executor(), budget);
  timing.ground = stopwatch.lap();
}

void Viewer::follow_world() {
  const World& world = session.world();
  if (!world.changes().empty()) outlook_age_ = infinity;
  if (std::exchange(generation_, session.generation()) == session.generation())
    return models_.follow(world);
  models_.rebuild(world);
  outlook_age_ = infinity;
  const auto* vessel = std::get_if<VesselId>(&map_focus_);
  const auto* body = std::get_if<BodyId>(&map_focus_);
  if (!session.active() || (vessel != nullptr && !world.contains(*vessel)) ||
      (body != nullptr && !world.system().contains(*body)))
    map_focus_ = world.system().home();
  set_view(view_);
}

void Viewer::refresh_outlook(double elapsed) {
  outlook_age_ += elapsed;
  if (outlook_age_ < outlook_period) return;
  outlook_age_ = 0;
  outlook_ = outlook_of(session);
}

void Viewer::compose(Size size) {
  const World& world = session.world();
  const Subject subject = focus();
  const auto* vessel = std::get_if<VesselId>(&subject);
  const Observer observer = observer_at(world, subject);
  const Vec3 up = view_ == View::map ? Vec3{0, 0, 1} : normalized(observer.position, {0, 0, 1});
  scene_.begin(observer, rig().lens(world, observer, up, size));
  scene_.clock = std::fmod(world.time().seconds(), 1000);
  add_sky(scene_, world);
  add_scenery(scene_, world, models_.stock());
  if (const VesselModel* model = vessel != nullptr ? models_.find(*vessel) : nullptr) {
    const double reach = length(world.pose(*vessel, observer) * model->middle) + model->radius;
    scene_.light.shadow_radius =
        std::max(1.3 * reach, std::min(length(scene_.lens.camera.eye), 30.0));
  }
  findings_ = add_overlays(scene_, world, models_, session.active(), overlays);
  add_vessels(scene_, world, models_, findings_.repaint);
}

void Viewer::set_view(View view) { view_ = session.active() ? view : View::map; }

Subject Viewer::focus() const {
  return view_ == View::flight || map_focus_ == Subject() ? session.active() : map_focus_;
}

void Viewer::look_at(const Subject& subject) {
  set_view(View::map);
  const World& world = session.world();
  const Observer home{world.system().home()};
  map_rig_.glide_from(position_of(world, focus(), home) - position_of(world, subject, home));
  map_focus_ = subject == Subject(session.active()) ? Subject() : subject;
  map_rig_.zoom_to(map_distance());
}

void Viewer::fly(VesselId id) {
  session.switch_to(id);
  nodes.select(std::nullopt);
  outlook_age_ = infinity;
  flight_rig_.zoom_to(flight_distance());
  if (view_ == View::map) look_at(id);
}

void Viewer::quickload() {
  session.quickload(quicksave_path);
  // The last scene points into the world that has gone, and the next key may look at it.
  step(0, scene_.lens.size());
}

void Viewer::zoom(double factor) {
  const Subject subject = focus();
  const auto* body = std::get_if<BodyId>(&subject);
  const double floor = body != nullptr ? session.world().system()[*body].radius : 0;
  const double above = std::max(rig().stance().distance - floor, 1e-3 * floor);
  rig().zoom_to(floor + above * factor);
}

double Viewer::flight_distance() const {
  const VesselModel* model = models_.find(session.active());
  return model != nullptr ? 4.5 * model->radius + 1 : 30;
}

/// Far enough to take in the active vessel's path there, or else the body's moons.
double Viewer::map_distance() const {
  const World& world = session.world();
  const Subject subject = map_focus_ == Subject() ? session.active() : map_focus_;
  if (const auto* vessel = std::get_if<VesselId>(&subject))
    return 3 * length(world.vessel(*vessel).state.position);
  const Body& body = world.system()[std::get<BodyId>(subject)];
  double reach = 0;
  for (const Patch& patch : session.trajectory().patches) {
    if (patch.orbit.body == body.id)
      reach = std::max(reach, std::min({patch.orbit.conic.apoapsis(), body.soi_radius, 1e11}));
  }
  if (reach == 0 && !body.parent) {
    for (const BodyId child : body.children)
      reach = std::max(reach, world.system()[child].orbit.periapsis());
  }
  return std::max(2.8 * reach, 4.5 * body.radius);
}

}  // namespace periapse::viewer
