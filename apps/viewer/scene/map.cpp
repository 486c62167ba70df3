#include "scene/map.hpp"

#include <algorithm>

#include "periapse/observation.hpp"
#include "periapse/text.hpp"

namespace periapse::viewer {
namespace {

constexpr std::size_t crowd = 300;      // vessels; of more, only those with parts have their orbits
constexpr double least_orbit = 5;       // px of radius
constexpr double reach_of_pick = 9;     // px
constexpr double neighbourhood = 20e3;  // m
constexpr std::array<Colour, 3> coasting_colours = {
    {{88, 214, 255}, {150, 232, 120}, {190, 150, 255}}};
constexpr std::array<Colour, 3> planned_colours = {
    {{255, 184, 76}, {255, 128, 110}, {244, 226, 110}}};

double reach_of(const System& system, const Orbit& orbit) {
  return std::min({orbit.conic.apoapsis(), system[orbit.body].soi_radius, 1e12});
}

/// From 0 for an orbit too small to see, to 1.
double prominence(const Lens& lens, Vec3 centre, double reach) {
  return std::clamp((lens.pixels(reach, centre) - least_orbit) / (3 * least_orbit), 0.0, 1.0);
}

}  // namespace

void Map::compose(Scene& scene, const PlaySession& session, const MapSettings& settings) {
  arcs_.clear();
  arc_pens_.clear();
  curves_.clear();
  curve_pens_.clear();
  markers_.clear();
  vertex_count_ = 0;
  add_bodies(scene, session);
  add_vessels(scene, session);
  add_legs(scene, session);
  if (settings.approach) mark_approach(scene, session, *settings.approach);
  std::ranges::stable_sort(markers_, {}, [&](const Marker& marker) {
    const bool is_ours =
        marker.subject == Subject(session.active()) || marker.subject == session.target();
    return marker.kind == Marker::Kind::body ? 0 : (is_ours ? 1 : 2);
  });

  const LineOptions options{.method = settings.method, .margin = 4, .depth_tolerance = 0.002};
  if (tessellator_.draw(scene.lens.camera, arcs_, options, session.executor()))
    stroke(scene, arc_pens_, settings.shows_vertices);
  if (tessellator_.draw(scene.lens.camera, curves_, options, session.executor()))
    stroke(scene, curve_pens_, settings.shows_vertices);
}

void Map::compose_nearby(const Scene& scene, const PlaySession& session) {
  const World& world = session.world();
  legs_.clear();
  markers_.clear();
  vessels_.clear();
  if (session.target() != Subject()) {
    const Vec3 position = position_of(world, session.target(), scene.focus);
    mark(scene, position,
         {Marker::Kind::vessel,
          {},
          name_of(world, session.target()) + "  " + format_length(length(position)),
          target_colour,
          session.target()});
  }
  if (world.vessel_count() > crowd) return;
  for (const auto& [id, position] : world.neighbours(scene.focus, neighbourhood)) {
    if (length(position) < 100 || Subject(id) == session.target()) continue;
    mark(scene, position,
         {Marker::Kind::vessel, {}, format_length(length(position)), vessel_colour, id});
  }
}

void Map::add_bodies(const Scene& scene, const PlaySession& session) {
  const World& world = session.world();
  for (const Body& body : world.system().bodies()) {
    const Vec3 position = position_of(world, body.id, scene.focus);
    const Colour colour = Subject(body.id) == session.target() ? target_colour : body.colour;
    if (body.parent) {
      const Vec3 centre = position_of(world, body.parent, scene.focus);
      const double reach = reach_of(world.system(), {body.parent, body.orbit});
      const double share = prominence(scene.lens, centre, reach);
      if (share == 0) continue;
      // From deep in a well, the orbits of other planets are only clutter across the sky.
      const bool is_remote = !world.system().is_within(scene.focus.body, body.id) &&
                             reach > 100 * length(scene.lens.camera.eye) &&
                             Subject(body.id) != session.target();
      if (is_remote && body.parent != scene.focus.body) continue;
      arcs_.push_back(
          {body.orbit, centre, world.time(), world.time() + std::min(body.orbit.period(), 1e11)});
      arc_pens_.push_back({Ink{colour}.faded(0.62 * share), 1.5F, reach});
    }
    mark(scene, position,
         {Marker::Kind::body,
          {},
          printable(body.name),
          colour,
          body.id,
          scene.lens.pixels(body.radius, position)});
  }
}

void Map::add_vessels(Scene& scene, const PlaySession& session) {
  const World& world = session.world();
  locate_vessels(world, scene.focus, infinity, vessels_);
  const bool is_crowded = vessels_.size() > crowd;
  const Ink speck = Ink{vessel_colour}.faded(
      std::clamp(3e4 / static_cast<double>(vessels_.size() + 1), 0.3, 0.8));
  for (std::size_t i = 0; i < vessels_.size(); ++i) {
    const Neighbour& vessel = vessels_[i];
    const bool is_ours =
        vessel.vessel == session.active() || Subject(vessel.vessel) == session.target();
    const bool stands_out =
        !is_crowded || is_ours || (i < crowd && world.vessel(vessel.vessel).craft != nullptr);
    if (stands_out) add_vessel(scene, session, vessel, vessel.vessel != session.active());
    if (!stands_out) scene.add_dot(vessel.position, speck, 1.3);
  }
}

void Map::add_vessel(const Scene& scene, const PlaySession& session, const Neighbour& vessel,
                     bool has_orbit) {
  const World& world = session.world();
  const VesselStatus status = world.vessel(vessel.vessel);
  const Vec3 centre = vessel.position - status.state.position;
  const bool is_target = Subject(status.id) == session.target();
  const Colour colour =
      is_target ? target_colour : (has_orbit ? vessel_colour : coasting_colours[0]);
  const double reach = status.conic ? reach_of(world.system(), {status.body, *status.conic})
                                    : length(status.state.position);
  const double share = is_target || !has_orbit ? 1 : prominence(scene.lens, centre, reach);
  if (share == 0) return;
  mark(scene, vessel.position,
       {Marker::Kind::vessel, {}, printable(status.name), colour, status.id});
  if (!has_orbit) return;
  for (const Patch& patch : world.predict(status.id, {.patches = 1, .revolutions = 1}).patches) {
    arcs_.push_back({patch.orbit.conic, centre, patch.start, patch.end});
    arc_pens_.push_back(
        {Ink{colour}.faded(is_target ? 0.9 : 0.36 * share), is_target ? 1.6F : 1.1F, reach});
  }
}

void Map::add_legs(const Scene& scene, const PlaySession& session) {
  const System& system = session.world().system();
  legs_ = place_legs(session.world(), session.trajectory(), scene.focus);
  std::size_t planned = 0;
  for (std::size_t i = 0; i < legs_.size(); ++i) {
    const Leg& leg = legs_[i];
    const Patch& patch = leg.patch();
    const Colour colour =
        patch.planned ? planned_colours.at(planned++ % 3) : coasting_colours.at(i % 3);
    const Pen pen{{colour}, 2, reach_of(system, patch.orbit)};
    if (leg.is_carried()) {
      curves_.push_back(&leg);
      curve_pens_.push_back(pen);
    } else {
      arcs_.push_back({patch.orbit.conic, leg.centre_at(patch.start), patch.start, patch.end});
      arc_pens_.push_back(pen);
    }
    if (scene.lens.pixels(pen.reach, leg.centre_at(patch.start)) > 4 * least_orbit)
      mark_leg(scene, system, leg, colour);
  }
}

void Map::mark_leg(const Scene& scene, const System& system, const Leg& leg, Colour colour) {
  const Patch& patch = leg.patch();
  const Body& body = system[patch.orbit.body];
  const auto mark_apsis = [&](const char* name, std::optional<Time> time, double radius) {
    if (!time) return;
    mark(scene, leg.position_at(*time),
         {Marker::Kind::apsis, {}, name + format_length(radius - body.radius), colour});
  };
  mark_apsis("Pe ", patch.periapsis_time(), patch.orbit.conic.periapsis());
  mark_apsis("Ap ", patch.apoapsis_time(), patch.orbit.conic.apoapsis());
  const auto mark_passage = [&](Time time, const char* what) {
    mark(scene, leg.position_at(time),
         {Marker::Kind::passage, {}, printable(body.name) + what, colour});
  };
  if (leg.is_carried()) mark_passage(patch.start, " encounter");
  if (patch.ending == PatchEnd::soi_exit) mark_passage(patch.end, " escape");
  if (patch.ending == PatchEnd::impact) mark_passage(patch.end, " impact");
}

void Map::mark_approach(const Scene& scene, const PlaySession& session,
                        const ClosestApproach& approach) {
  const auto leg =
      std::ranges::find_if(legs_, [&](const Leg& own) { return own.patch().end >= approach.time; });
  if (leg == legs_.end() || approach.time <= session.world().time()) return;
  mark(scene, leg->position_at(approach.time),
       {Marker::Kind::passage, {}, "Closest " + format_length(approach.distance), target_colour});
}

void Map::mark(const Scene& scene, Vec3 position, Marker marker) {
  const auto pixel = scene.lens.project(position);
  if (!pixel || !scene.lens.shows(*pixel) || scene.is_eclipsed(position)) return;
  marker.pixel = *pixel;
  markers_.push_back(std::move(marker));
}

void Map::stroke(Scene& scene, std::span<const Pen> pens, bool shows_vertices) {
  vertex_count_ += tessellator_.vertices().size();
  for (const LineRun& run : tessellator_.runs()) {
    const Pen& pen = pens[run.curve];
    const auto vertices = tessellator_.vertices(run);
    for (std::size_t i = 1; i < vertices.size(); ++i)
      scene.strokes.push_back({vertices[i - 1], vertices[i], pen.ink, pen.width});
    for (std::size_t i = 0; shows_vertices && i < vertices.size(); ++i) {
      const LineVertex& neighbour = vertices[i == 0 ? 1 : i - 1];
      const double chord =
          length(scene.lens.unproject(vertices[i]) - scene.lens.unproject(neighbour));
      const double halvings = std::round(std::log2(2 * pi * pen.reach / chord));
      scene.strokes.push_back(
          {vertices[i], vertices[i], {spectrum(halvings / deepest_halving)}, 5});
    }
  }
}

Subject Map::pick(const Scene& scene, Pixel pixel) const {
  Subject best;
  double least = reach_of_pick;
  const auto consider = [&](const Subject& subject, double miss) {
    if (subject == Subject() || miss >= least) return;
    best = subject;
    least = miss;
  };
  // Anything on a planet's disc outranks the planet, and a labelled thing outranks a speck.
  for (const Marker& marker : markers_) {
    const double miss = distance(marker.pixel, pixel);
    consider(marker.subject, miss < marker.radius ? std::min(miss, reach_of_pick - 1) : miss);
  }
  if (least < reach_of_pick - 1 || vessels_.size() <= crowd) return best;
  for (const auto& [id, position] : vessels_) {
    const auto place = scene.lens.project(position);
    if (place && distance(*place, pixel) < 3 && !scene.is_eclipsed(position))
      consider(id, distance(*place, pixel));
  }
  return best;
}

}  // namespace periapse::viewer
