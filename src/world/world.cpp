#include "periapse/world.hpp"

#include <algorithm>
#include <array>

#include "celestial/ground/biomes.hpp"
#include "celestial/ground/first_contact.hpp"
#include "celestial/ore.hpp"
#include "rails/prediction.hpp"
#include "world/idle_time.hpp"
#include "world/scheduler.hpp"

namespace periapse {
namespace {

/// Never the present if the target is later, so that a loop that waits for the target ends.
[[gnu::flatten]] Time goal_for(const WorldState& world, Time target) {
  if (!(target > world.time)) return world.time;
  const Time bounded = std::min(target, Time(Time::limit));
  const Time snapped = world.grid.snap(bounded);
  return snapped > world.time ? snapped : std::max(bounded, world.time);
}

std::span<const Event> publish(WorldState& world) {
  world.events.clear();
  world.events.swap(world.pending_events);
  world.changes.clear();
  world.changes.swap(world.pending_changes);
  return world.events;
}

}  // namespace

std::string_view to_string(Situation situation) {
  constexpr std::array<std::string_view, 8> names = {
      "orbiting", "escaping", "sub_orbital", "flying", "landed", "splashed", "destroyed", "docked"};
  return names.at(static_cast<std::size_t>(situation));
}

World::World(std::shared_ptr<const System> system, Time start, std::shared_ptr<Executor> executor,
             int steps_per_second)
    : state_(std::make_unique<WorldState>()) {
  state_->system = std::move(system);
  state_->executor = std::move(executor);
  state_->grid = {std::clamp(steps_per_second, 10, 10'000)};
  state_->time = std::abs(start.seconds()) <= Time::limit ? state_->grid.snap(start) : start;
  state_->reliefs = state_->system->reliefs();
}

World::World(const World& other) : state_(std::make_unique<WorldState>(*other.state_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) { return *this = World(other); }
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<VesselId> World::apply(const Command& command) { return apply_command(*state_, command); }

std::span<const Event> World::advance_to(Time target) {
  run_until(*this, goal_for(*state_, target), nullptr);
  return publish(*state_);
}

void advance_together(std::span<Advance> advances) {
  for (Advance& advance : advances)
    advance.target = goal_for(WorldAccess::state(*advance.world), advance.target);
  run_together(advances);
  for (Advance& advance : advances) advance.events = publish(WorldAccess::state(*advance.world));
}

Frame World::frame(const FrameRequest& request) {
  // One stretch of rails could be any amount of work, so a frame is cut up to look at the clock.
  constexpr int slices = 8;
  WorldState& world = *state_;
  const Time start = world.time;
  const Time goal = goal_for(world, start + std::min(request.elapsed * request.warp, Time::limit));
  world.controller_times.assign(world.seats.size(), 0);
  Stopwatch stopwatch(request.budget);
  for (int slice = request.budget < infinity ? 1 : slices; slice <= slices; ++slice) {
    run_until(*this,
              slice == slices
                  ? goal
                  : std::min(goal, goal_for(world, start + (goal - start) * slice / slices)),
              &stopwatch);
    if (stopwatch.is_spent()) break;
  }
  stopwatch.times.controllers = world.controller_times;
  return {world.time - start, world.time < goal, publish(world), stopwatch.times};
}

std::span<const Tether> World::tethers() const { return state_->tethers; }

Cheats World::cheats() const { return state_->cheats; }

Time World::time() const { return state_->time; }

double World::step() const { return state_->grid.step(); }

const System& World::system() const { return *state_->system; }

std::size_t World::vessel_count() const { return state_->names.size(); }

Result<VesselId> World::find(std::string_view name) const { return state_->names.find(name); }

std::span<const Change> World::changes() const { return state_->changes; }

double World::ground_height(BodyId body, const SurfacePoint& point) const {
  return state_->reliefs[body.index()].at(to_body_fixed(system()[body], point).position).height;
}

double World::surface_height(BodyId body, const SurfacePoint& point) const {
  const double ground = ground_height(body, point);
  return system()[body].terrain.has_ocean ? std::max(ground, 0.0) : ground;
}

GroundPoint World::ground_at(BodyId body, const SurfacePoint& point) const {
  return ground_toward(body, direction_of(point.latitude, point.longitude));
}

GroundPoint World::ground_toward(BodyId body, Vec3 up) const {
  return survey(system()[body], state_->reliefs[body.index()], up);
}

std::shared_ptr<const GroundModel> World::ground(BodyId body) const {
  return state_->reliefs[body.index()].model();
}

std::optional<double> World::distance_to_ground(BodyId body, const Ray& ray) const {
  const Rotation to_fixed = to_body_fixed(system()[body], time());
  return cast_at_ground(system()[body], state_->reliefs[body.index()], to_fixed * ray.origin,
                        to_fixed * normalized(ray.direction));
}

double World::ore_abundance(BodyId body, const SurfacePoint& point) const {
  return periapse::ore_abundance(system()[body], state_->reliefs[body.index()],
                                 to_body_fixed(system()[body], point).position);
}

bool World::is_stepping(VesselId id) const { return state_->fleet.find(id) != nullptr; }

double World::highest_ground(BodyId body) const { return state_->reliefs[body.index()].highest(); }

std::span<const Node> World::nodes(VesselId id) const {
  const auto plan = state_->plans.find(id);
  if (plan == state_->plans.end()) return {};
  return {std::ranges::lower_bound(plan->second, time(), {}, &Node::time), plan->second.end()};
}

Trajectory World::predict(VesselId id, const Horizon& horizon, std::span<const Node> nodes) const {
  const VesselStatus status = vessel(id);
  Trajectory trajectory;
  if (status.conic) {
    const Forecast forecast =
        state_->fleet.find(id) != nullptr ? Forecast{time()} : state_->rails.forecast(id);
    trajectory = predict_from(system(), state_->reliefs, {status.body, *status.conic}, time(),
                              forecast, horizon, nodes);
  }
  for (Event& event : trajectory.events) event.vessel = id;
  if (horizon.has_shortages && horizon.until < Time(Time::limit))
    foresee_shortages(*state_, id, horizon.until, trajectory);
  return trajectory;
}

ControllerId World::add_controller(std::unique_ptr<Controller> controller) {
  const Time wake = controller ? state_->grid.round_up(time()) : Time::never();
  state_->seats.emplace_back(std::move(controller), wake);
  return ControllerId::at(state_->seats.size() - 1);
}

void World::remove_controller(ControllerId id) {
  if (id.index() < controller_count()) state_->seats[id.index()] = {nullptr, Time::never()};
}

std::size_t World::controller_count() const { return state_->seats.size(); }

const Controller* World::controller(ControllerId id) const {
  return id.index() < controller_count() ? state_->seats[id.index()].controller.get() : nullptr;
}

Time World::next_tick(ControllerId id) const {
  return id.index() < controller_count() ? state_->seats[id.index()].wake : Time::never();
}

Time VesselSystem::tick(const World& world, std::vector<Command>& commands) {
  const WorldState& state = WorldAccess::state(world);
  const Tick tick = state.grid.next(state.time);
  const auto steps =
      static_cast<Tick>(std::clamp(std::round(period() * state.grid.steps_per_second), 1.0, 1e15));
  for (const auto& flight : state.fleet.flights()) {
    const VesselId id = flight->state().id;
    if ((tick + id.value) % steps == 0) tick_vessel(world, id, commands);
  }
  return Time::never();
}

void World::record_commands() {
  state_->is_recording = true;
  state_->log.clear();
}

std::span<const TimedCommand> World::command_log() const { return state_->log; }

}  // namespace periapse
