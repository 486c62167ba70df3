#include "scenario/tables/spacing.hpp"

#include "core/overloaded.hpp"
#include "encounter/sweep.hpp"
#include "flight/footprint.hpp"

namespace periapse {
namespace {

constexpr double parting_gap = 10;             // m between the bounds of two that are set apart
constexpr Vec3 sorting_axis{0.48, 0.6, 0.64};  // no plane of orbits is likely to lie across it

State state_of(const Placement& placement, const Body& body, Time now) {
  return std::visit(
      Overloaded{[](const State& state) { return state; },
                 [&](const Conic& conic) { return conic.state_at(now); },
                 [&](const Resting& resting) { return body.surface_state(resting.point, now); }},
      placement);
}

/// Turns the whole placement about the body's centre, which keeps an orbit's size and period. The
/// angle is that of `distance` at the periapsis, so that the gap is never less.
void move_ahead(AddVessel& command, const Body& body, Time now, double distance) {
  const State state = state_of(command.placement, body, now);
  const auto conic = Conic::from_state(body.mu, state, now);
  const double radius = std::max(conic ? conic->periapsis() : 0, body.radius);
  const Vec3 axis = normalized(cross(state.position, state.velocity),
                               any_perpendicular(normalized(state.position)));
  const Rotation turn = Rotation::about(axis * (distance / radius));
  command.attitude = turn * command.attitude;
  if (auto* resting = std::get_if<Resting>(&command.placement)) {
    resting->point = body.surface_point(turn * state.position, now);
  } else {
    command.placement = State{turn * state.position, turn * state.velocity};
  }
}

}  // namespace

Spacing::Place* Spacing::find_obstacle(BodyId body, const Place& place) {
  const auto mover_at = [&](const Place& own, const Exterior& exterior) {
    return Mover{own.craft.get(),
                 &exterior,
                 mass_properties(*own.craft).centre,
                 own.reach,
                 {own.position - place.position, {}},
                 own.attitude,
                 {}};
  };
  const double along = dot(place.position, sorting_axis);
  const double range = place.reach + greatest_reach_;
  const auto last = places_.upper_bound({body, along + range});
  for (auto near = places_.lower_bound({body, along - range}); near != last; ++near) {
    Place& other = near->second;
    if (length(other.position - place.position) > place.reach + other.reach) continue;
    const Exterior ours(*place.craft);
    const Exterior theirs(*other.craft);
    if (!sunken_parts(mover_at(place, ours), mover_at(other, theirs)).empty()) return &other;
  }
  return nullptr;
}

std::optional<Spacing::Move> Spacing::make_room(AddVessel& command, const World& world) {
  if (!command.craft) return std::nullopt;
  const Body& body = world.system()[command.body];
  Place place{.id = VesselId::at(world.vessel_count()),
              .craft = command.craft,
              .position = state_of(command.placement, body, world.time()).position,
              .attitude = command.attitude,
              .reach = reach_of(*command.craft, mass_properties(*command.craft).centre)};
  // The world refuses what has no place.
  if (!is_finite(place.position) || place.position == Vec3{}) return std::nullopt;
  std::optional<Move> move;
  while (Place* obstacle = find_obstacle(body.id, place)) {
    const double distance = obstacle->reach + obstacle->taken + parting_gap + place.reach;
    obstacle->taken += parting_gap + 2 * place.reach;
    move_ahead(command, body, world.time(), distance);
    place.position = state_of(command.placement, body, world.time()).position;
    place.attitude = command.attitude;
    if (!move) move = {obstacle->id};
    move->distance += distance;
    if (move->distance > body.radius) break;  // a whole circle of them
  }
  greatest_reach_ = std::max(greatest_reach_, place.reach);
  places_.emplace(std::pair(body.id, dot(place.position, sorting_axis)), place);
  return move;
}

}  // namespace periapse
