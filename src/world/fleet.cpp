#include "world/fleet.hpp"

#include <algorithm>
#include <utility>

namespace periapse {

Fleet::Fleet(const Fleet& other) : tick(other.tick), ids_(other.ids_) {
  flights_.reserve(other.flights_.size());
  for (const auto& flight : other.flights_) flights_.push_back(std::make_unique<Flight>(*flight));
}

Flight& Fleet::put(FlightState state) {
  const VesselId id = state.id;
  auto flight = std::make_unique<Flight>(std::move(state));
  remove(id);
  const auto place = static_cast<std::ptrdiff_t>(place_of(id));
  ids_.insert(ids_.begin() + place, id);
  return **flights_.insert(flights_.begin() + place, std::move(flight));
}

void Fleet::remove(VesselId id) {
  if (find(id) == nullptr) return;
  const auto place = static_cast<std::ptrdiff_t>(place_of(id));
  ids_.erase(ids_.begin() + place);
  flights_.erase(flights_.begin() + place);
}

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
