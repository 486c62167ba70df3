#include "world/fleet.hpp"

#include <algorithm>
#include <utility>

namespace periapse {
namespace {

auto place_of(const std::vector<std::unique_ptr<Flight>>& flights, VesselId id) {
  return std::ranges::lower_bound(flights, id, {},
                                  [](const auto& flight) { return flight->state().id; });
}

}  // namespace

Fleet::Fleet(const Fleet& other) : tick(other.tick) {
  flights_.reserve(other.flights_.size());
  for (const auto& flight : other.flights_) flights_.push_back(std::make_unique<Flight>(*flight));
}

Flight& Fleet::put(FlightState state) {
  remove(state.id);
  const auto place = place_of(flights_, state.id);
  return **flights_.insert(place, std::make_unique<Flight>(std::move(state)));
}

void Fleet::remove(VesselId id) {
  if (find(id) != nullptr) flights_.erase(place_of(flights_, id));
}

const Flight* Fleet::find(VesselId id) const {
  const auto place = place_of(flights_, id);
  return place != flights_.end() && (*place)->state().id == id ? place->get() : nullptr;
}

Flight* Fleet::find(VesselId id) { return const_cast<Flight*>(std::as_const(*this).find(id)); }

void Fleet::stow(Flight& guest) const {
  const FlightState& state = guest.state();
  std::vector<bool> covered;
  for (const Flight* host : hosts_) {
    const Pose pose = host->pose();
    const double reach = host->shielding().reach() + guest.reach();
    if (host == &guest || host->state().body != state.body ||
        length(state.state.position - pose.position) > reach) {
      continue;
    }
    cover_guest(host->state().craft, host->shielding(), pose, state.craft, guest.pose(), covered);
  }
  if (std::ranges::count(covered, true) == 0) covered.clear();
  guest.set_stowed(std::move(covered));
}

void Fleet::list_jobs(const Surroundings& around, int most_steps, std::vector<FlightJob>& jobs) {
  hosts_.clear();
  for (const auto& flight : flights_) {
    if (flight->shielding().reach() > 0) hosts_.push_back(flight.get());
  }
  for (const auto& flight : flights_) {
    // After each of its slow steps, and when it is new.
    const FlightState& state = flight->state();
    if (state.slow_time == 0 && (!hosts_.empty() || !state.stowed.empty())) stow(*flight);
    jobs.push_back({flight.get(), &around, tick, most_steps});
  }
}

}  // namespace periapse
