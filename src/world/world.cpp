#include "periapse/world.hpp"

#include <algorithm>
#include <array>

#include "periapse/aerodynamics.hpp"
#include "rails/prediction.hpp"
#include "world/world_state.hpp"

namespace periapse {
namespace {

Situation situation_on_rails(const Body& body, const Conic& conic, const State& state) {
  const double floor = body.radius + body.atmosphere.depth;
  if (body.atmosphere.depth > 0 && length(state.position) < floor) return Situation::flying;
  const bool leaves = !conic.is_closed() || conic.apoapsis() > body.soi_radius;
  const bool falling = dot(state.position, state.velocity) < 0;
  if (conic.periapsis() < floor && (falling || !leaves)) return Situation::sub_orbital;
  return leaves ? Situation::escaping : Situation::orbiting;
}

VesselStatus status_of_centre(const WorldState& world, VesselId id) {
  const std::string_view name = world.names[id];
  if (const Ground::Site* site = world.ground.find(id)) {
    const State state = site->state(Spin((*world.system)[site->body], world.time));
    return {id, name, site->body, site->situation, state, site->point, std::nullopt};
  }
  const Orbit orbit = world.rails.orbit(id);
  const Body& body = (*world.system)[orbit.body];
  const State state = orbit.conic.state_at(world.time);
  return {.id = id,
          .name = name,
          .body = body.id,
          .situation = situation_on_rails(body, orbit.conic, state),
          .state = state,
          .surface = body.surface_point(state.position, world.time),
          .conic = orbit.conic};
}

}  // namespace

VesselStatus status_of(const WorldState& world, VesselId id) {
  VesselStatus status = status_of_centre(world, id);
  if (const auto found = world.assemblies.find(id); found != world.assemblies.end()) {
    const Assembly& assembly = found->second;
    const Rotation turn =
        assembly.turn_until(status.situation == Situation::destroyed ? assembly.epoch : world.time);
    status.craft = assembly.craft.get();
    status.attitude = turn * assembly.attitude;
    status.spin = turn * assembly.spin;
  }
  return status;
}

std::string_view to_string(Situation situation) {
  constexpr std::array<std::string_view, 8> names = {
      "orbiting", "escaping", "sub_orbital", "flying", "landed", "splashed", "destroyed", "docked"};
  return names.at(static_cast<std::size_t>(situation));
}

World::World(std::shared_ptr<const System> system, Time start, std::shared_ptr<Executor> executor)
    : state_(std::make_unique<WorldState>()) {
  state_->system = std::move(system);
  state_->executor = std::move(executor);
  state_->time = start;
}

World::World(const World& other) : state_(std::make_unique<WorldState>(*other.state_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) { return *this = World(other); }
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<VesselId> World::apply(const Command& command) { return apply_command(*state_, command); }

std::span<const Event> World::advance_to(Time target) {
  WorldState& world = *state_;
  if (target > world.time) world.time = std::min(target, Time(Time::limit));
  world.events.clear();
  world.events.swap(world.pending_events);
  world.changes.clear();
  world.changes.swap(world.pending_changes);
  world.rails.advance_to(system(), world.time, world.executor.get(), world.events);
  for (const Event& event : world.events) {
    if (event.kind != EventKind::impact) continue;
    const State last = world.rails.orbit(event.vessel).conic.state_at(event.time);
    world.ground.freeze(event.vessel, system()[event.body], last, event.time, Situation::destroyed);
    world.changes.push_back({event.vessel, ChangeKind::removed});
  }
  return world.events;
}

Time World::time() const { return state_->time; }

const System& World::system() const { return *state_->system; }

std::size_t World::vessel_count() const { return state_->names.size(); }

Result<VesselId> World::find(std::string_view name) const { return state_->names.find(name); }

VesselStatus World::vessel(VesselId id) const { return status_of(*state_, id); }

std::vector<bool> World::shielded_parts(VesselId id) const {
  const VesselStatus status = vessel(id);
  return status.craft != nullptr ? periapse::shielded_parts(*status.craft) : std::vector<bool>();
}

std::span<const Change> World::changes() const { return state_->changes; }

std::span<const Node> World::nodes(VesselId id) const {
  const auto plan = state_->plans.find(id);
  if (plan == state_->plans.end()) return {};
  return {std::ranges::lower_bound(plan->second, time(), {}, &Node::time), plan->second.end()};
}

Trajectory World::predict(VesselId id, const Horizon& horizon, std::span<const Node> nodes) const {
  if (state_->ground.find(id) != nullptr) return {};
  const Rails& rails = state_->rails;
  Trajectory trajectory =
      predict_from(system(), rails.orbit(id), time(), rails.forecast(id), horizon, nodes);
  for (Event& event : trajectory.events) event.vessel = id;
  return trajectory;
}

void World::states(std::span<State> states) const {
  Executor* const executor = state_->executor.get();
  state_->rails.conics().states_at(time(), states, executor);
  state_->ground.write_states(system(), time(), states, executor);
}

}  // namespace periapse
