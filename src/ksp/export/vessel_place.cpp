#include "ksp/export/vessel_place.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "celestial/spin.hpp"
#include "core/refusal.hpp"
#include "ksp/save_file.hpp"
#include "world/world_state.hpp"

namespace periapse::ksp {
namespace {

constexpr double same_spot = 1;   // m
constexpr double same_site = 50;  // m

/// From the craft's frame to the axes that turn with its body, which are those of `rot`.
Rotation ground_attitude(const World& world, const VesselStatus& vessel) {
  return to_body_fixed(world.system()[vessel.body], world.time()) * vessel.attitude;
}

double distance_between(const Body& body, const SurfacePoint& a, const SurfacePoint& b) {
  return length(body.surface_state(a, {}).position - body.surface_state(b, {}).position);
}

/// Kopernicus's IDENT outranks the number, and is all that we know of a planet pack's own bodies.
void write_body(Draft& orbit, const BodyDefinition& body) {
  if (body.save_index >= 0 || !orbit.has("REF")) orbit.set({"REF", std::max(body.save_index, 0)});
  if (body.save_index < 0 || orbit.has("IDENT"))
    orbit.set({"IDENT", body.identifier.empty() ? body.name : body.identifier});
}

/// As in the game, a vessel on the ground has the orbit that it would fall along.
void write_orbit(Draft& orbit, const World& world, const VesselStatus& vessel) {
  const Time now = world.time();
  // One that is carried along by a neighbour has that one's conic.
  const bool has_own = vessel.conic && vessel.conic->state_at(now) == vessel.state;
  const Conic conic =
      has_own ? *vessel.conic
              : value_or_refuse(
                    Conic::from_state(world.system()[vessel.body].mu, vessel.state, now), {});
  const Elements elements = conic.elements_at(Time(now.seconds()));
  require(std::isfinite(elements.semi_major_axis), "a save cannot hold a parabola");
  // A path that is nearly straight up or down must not round to a parabola.
  const double eccentricity = conic.is_closed()
                                  ? std::min(elements.eccentricity, std::nextafter(1.0, 0.0))
                                  : std::max(elements.eccentricity, std::nextafter(1.0, 2.0));
  orbit.set({{"SMA", elements.semi_major_axis},
             {"ECC", eccentricity},
             {"INC", to_degrees(elements.inclination)},
             {"LPE", to_degrees(elements.argument_of_periapsis)},
             {"LAN", to_degrees(elements.longitude_of_ascending_node)},
             {"MNA", elements.mean_anomaly},
             {"EPH", now.seconds()}});
}

void write_situation(Draft& node, Situation situation) {
  constexpr std::array<std::string_view, 6> names = {"ORBITING", "ESCAPING", "SUB_ORBITAL",
                                                     "FLYING",   "LANDED",   "SPLASHED"};
  node.set({{"sit", names.at(static_cast<std::size_t>(situation))},
            {"landed", situation == Situation::landed},
            {"splashed", situation == Situation::splashed}});
}

/// One that rests with its centre where the save had its root goes back the same way, so that the
/// game finds it moved by no more than it was.
void write_coordinates(Draft& node, const World& world, const VesselStatus& vessel,
                       const Layout* layout) {
  SurfacePoint point = vessel.surface;
  if (layout != nullptr && (vessel.conic || node.has(placed_by_root))) {
    const Vec3 arm = layout->frame.position - mass_properties(layout->craft).centre;
    point = world.system()[vessel.body].surface_point(vessel.state.position + vessel.attitude * arm,
                                                      world.time());
  }
  node.set({{"lat", to_degrees(point.latitude)},
            {"lon", to_degrees(point.longitude)},
            {"alt", point.altitude}});
  if (layout != nullptr)
    node.set({"rot", (ground_attitude(world, vessel) * layout->frame.rotation).normalized()});
}

/// The height above the ground, which is -1 where the game would not measure it, and the ground's
/// normal in the vessel's axes.
void write_footing(Draft& node, const World& world, const VesselStatus& vessel,
                   const Layout* layout) {
  if (vessel.conic && vessel.situation != Situation::flying) return node.update({{"hgt", -1}});
  const Relief& relief = WorldAccess::state(world).reliefs[vessel.body.index()];
  const GroundSample ground =
      relief.at(direction_of(vessel.surface.latitude, vessel.surface.longitude));
  node.update({{"hgt", node.number("alt", 0) - ground.height}});
  if (layout != nullptr)
    node.set({"nrm",
              (ground_attitude(world, vessel) * layout->frame.rotation).inverse() * ground.normal});
}

/// What the file says of the spot where a vessel stood holds only while it is there.
void leave_spot(Draft& node, double distance) {
  // Our ground is not the game's, so the game must set the vessel down on its own.
  if (distance > same_spot) node.update({{"skipGroundPositioning", false}});
  if (distance > same_site) node.update({{"landedAt", ""}, {"displaylandedAt", ""}});
}

/// A `lastUT` of -1 marks a vessel that has never been loaded. No time counts before a launch.
void write_clock(Draft& node, double now) {
  if (node.number("lastUT", -1) >= 0) node.update({{"lastUT", now}});
  if (node.text("sit") == "PRELAUNCH") node.update({{"lct", now}});
  node.update({{"met", now - node.number("lct", now)}});
}

/// How a vessel's place differs from that which its text gives.
struct Displacement {
  bool is_at_same_body = false;
  bool is_on_same_path = false;             // the same orbit, or the same place on the ground
  bool is_turned = true;                    // in the axes that turn with the body
  double distance = infinity;               // m from where it stood to where it stands
  std::optional<Situation> situation = {};  // that it had
};

Displacement displacement_since(const World& start, const World& end, const VesselStatus& now) {
  constexpr double rounding = 1e-6;  // m and rad
  const VesselStatus before = start.vessel(now.id);
  Displacement moved{.is_at_same_body = before.body == now.body, .situation = before.situation};
  if (!moved.is_at_same_body) return moved;
  if (!before.conic && !now.conic)
    moved.distance = distance_between(end.system()[now.body], before.surface, now.surface);
  const bool is_coasting = before.conic && now.conic &&
                           (before.conic->state_at(end.time()) == now.state ||
                            (start.time() == end.time() && before.state == now.state));
  moved.is_on_same_path = is_coasting || moved.distance < rounding;
  const Rotation turn = ground_attitude(end, now) * ground_attitude(start, before).inverse();
  moved.is_turned = length(turn.turn()) > rounding;
  return moved;
}

Displacement displacement_of(const World& start, const World& end, const VesselStatus& now,
                             const Original* own) {
  if (own == nullptr) return {};
  if (own->launch == nullptr) return displacement_since(start, end, now);
  const World& theirs = own->launch->file->world;
  const VesselStatus model = theirs.vessel(own->launch->model);
  const bool may_be_there =
      !model.conic && !now.conic && theirs.system()[model.body].name == end.system()[now.body].name;
  return {.distance = may_be_there
                          ? distance_between(end.system()[now.body], model.surface, now.surface)
                          : infinity};
}

}  // namespace

void write_place(Draft& node, const World& start, const World& end, VesselId id,
                 const Original* own, const Layout* layout) {
  const VesselStatus vessel = end.vessel(id);
  const Displacement moved = displacement_of(start, end, vessel, own);
  const bool is_reshaped = layout != nullptr && !layout->is_as_saved;
  const bool is_later = end.time() != start.time();
  const bool is_elsewhere = !moved.is_on_same_path || is_reshaped;

  if (!moved.is_on_same_path) write_orbit(node.ensure_child("ORBIT"), end, vessel);
  if (!moved.is_at_same_body)
    write_body(node.ensure_child("ORBIT"), end.system().definition().bodies[vessel.body.index()]);
  if (!vessel.conic && layout != nullptr && (is_reshaped || moved.distance > same_site)) {
    node.set({placed_by_root, true});
    node.update({{"skipGroundPositioning", false}});
  }
  if (is_elsewhere || moved.is_turned || (vessel.conic && is_later))
    write_coordinates(node, end, vessel, layout);
  if (is_elsewhere) write_footing(node, end, vessel, layout);
  if (!moved.is_on_same_path) leave_spot(node, moved.distance);

  const bool has_staged =
      layout != nullptr && own != nullptr && layout->craft.stages_left != own->craft->stages_left;
  const bool is_on_pad = node.text("sit") == "PRELAUNCH";
  const bool has_left_pad = is_on_pad && (moved.distance > same_spot || has_staged);
  if (is_on_pad ? has_left_pad : moved.situation != vessel.situation || !moved.is_at_same_body)
    write_situation(node, vessel.situation);
  if (is_later || !moved.situation) write_clock(node, end.time().seconds());
}

}  // namespace periapse::ksp
