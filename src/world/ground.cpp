#include "world/ground.hpp"

#include "core/parallel.hpp"

namespace periapse {

void Ground::put(const Site& site) {
  lift(site.vessel);
  sites_.push_back(site);
  site_numbers_[site.vessel.index()] = static_cast<std::uint32_t>(sites_.size());
}

void Ground::rest(VesselId id, const Body& body, const Resting& resting) {
  SurfacePoint point = resting.point;
  point.longitude = std::remainder(point.longitude, 2 * pi);
  put({id,
       body.id,
       resting.splashed ? Situation::splashed : Situation::landed,
       point,
       {to_body_fixed(body, point).position, {}}});
}

void Ground::freeze(VesselId id, const Body& body, const State& last, Time time,
                    Situation situation) {
  put({id, body.id, situation, body.surface_point(last.position, time), last});
}

void Ground::lift(VesselId id) {
  const std::uint32_t number = site_numbers_[id.index()];
  if (number == 0) return;
  site_numbers_[sites_.back().vessel.index()] = number;
  site_numbers_[id.index()] = 0;
  sites_[number - 1] = sites_.back();
  sites_.pop_back();
}

const Ground::Site* Ground::find(VesselId id) const {
  const std::uint32_t number = site_numbers_[id.index()];
  return number == 0 ? nullptr : &sites_[number - 1];
}

void Ground::write_states(const System& system, Time time, std::span<State> states,
                          Executor* executor) const {
  for_each_chunk(executor, sites_.size(), 4096, [&](std::size_t first, std::size_t last) {
    BodyId spinning = sites_[first].body;
    Spin spin(system[spinning], time);
    for (const Site& site : std::span(sites_).subspan(first, last - first)) {
      if (site.vessel.index() >= states.size()) continue;
      if (site.body != spinning && !site.is_frozen()) {
        spinning = site.body;
        spin = Spin(system[spinning], time);
      }
      states[site.vessel.index()] = site.state(spin);
    }
  });
}

}  // namespace periapse
