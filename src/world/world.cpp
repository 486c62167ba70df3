#include "periapse/world.hpp"

#include <algorithm>
#include <array>

#include "rails/prediction.hpp"
#include "world/scheduler.hpp"

namespace periapse {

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
  state_->time = start;
  for (const Body& body : state_->system->bodies()) state_->reliefs.emplace_back(body);
}

World::World(const World& other) : state_(std::make_unique<WorldState>(*other.state_)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(const World& other) { return *this = World(other); }
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<VesselId> World::apply(const Command& command) { return apply_command(*state_, command); }

std::span<const Event> World::advance_to(Time target) {
  WorldState& world = *state_;
  run_until(*this, target > world.time ? std::min(target, Time(Time::limit)) : world.time);
  world.events.clear();
  world.events.swap(world.pending_events);
  world.changes.clear();
  world.changes.swap(world.pending_changes);
  return world.events;
}

Time World::time() const { return state_->time; }

double World::step() const { return state_->grid.step(); }

const System& World::system() const { return *state_->system; }

std::size_t World::vessel_count() const { return state_->names.size(); }

Result<VesselId> World::find(std::string_view name) const { return state_->names.find(name); }

std::span<const Change> World::changes() const { return state_->changes; }

double World::ground_height(BodyId body, const SurfacePoint& point) const {
  return state_->reliefs[body.index()].at(to_body_fixed(system()[body], point).position).height;
}

double World::highest_ground(BodyId body) const { return state_->reliefs[body.index()].highest(); }

std::span<const Node> World::nodes(VesselId id) const {
  const auto plan = state_->plans.find(id);
  if (plan == state_->plans.end()) return {};
  return {std::ranges::lower_bound(plan->second, time(), {}, &Node::time), plan->second.end()};
}

Trajectory World::predict(VesselId id, const Horizon& horizon, std::span<const Node> nodes) const {
  const VesselStatus status = vessel(id);
  if (!status.conic) return {};
  const Forecast forecast =
      state_->fleet.find(id) != nullptr ? Forecast{time()} : state_->rails.forecast(id);
  Trajectory trajectory =
      predict_from(system(), {status.body, *status.conic}, time(), forecast, horizon, nodes);
  for (Event& event : trajectory.events) event.vessel = id;
  return trajectory;
}

ControllerId World::add_controller(std::unique_ptr<Controller> controller) {
  // A time that is a hair past a grid point has left it.
  const Time first = state_->grid.round_up(time());
  const Time wake = first < time() ? state_->grid.time_of(state_->grid.next(time()) + 1) : first;
  const bool is_real = controller != nullptr;
  state_->seats.emplace_back(std::move(controller), is_real ? wake : Time::never());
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

void World::record_commands() {
  state_->is_recording = true;
  state_->log.clear();
}

std::span<const TimedCommand> World::command_log() const { return state_->log; }

}  // namespace periapse
