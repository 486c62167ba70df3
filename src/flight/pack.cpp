// `Flight::integrate` for several flights at once. Their states are copied into lanes, stay there
// for a whole leg, and are copied back only if every step was one that the lanes can take. The air
// is felt by each flight in turn, since that fills the lanes with its parts.
#include "flight/pack.hpp"

#include "celestial/spin.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flight/pack.cpp"
#include <hwy/foreach_target.h>  // must precede every header that includes highway.h

#include <hwy/highway.h>

#include "flight/actuators-inl.hpp"
#include "flight/attitude_control-inl.hpp"
#include "flight/packed_flights-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {
namespace {

/// Calls `visit` with each lane whose bit is set.
template <class Visit>
HWY_INLINE void for_each_lane(unsigned lanes, const Visit& visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

class PackStepper {
 public:
  explicit PackStepper(std::span<const PackMember> members)
      : members_(members),
        duration_(members[0].job->around->grid.step()),
        going_((1U << members.size()) - 1) {
    // A spare lane repeats the last member, so that it holds no slow numbers.
    for (std::size_t lane = 0; lane < Pack::width; ++lane)
      join(lane, members[std::min(lane, members.size() - 1)]);
    in_air_ &= going_;
    it_.flight.helm.controls.is_brisk = it_.briskness > 0;
  }

  void fly() {
    const int steps = members_[0].leg.steps;
    for (int step = 1; step <= steps && going_ != 0; ++step) {
      require(!(stiffness_of(it_.flight, it_.plant, planet_.day_rate) * duration_ > 1));
      integrate();
      // It would ask for the rails.
      if (step < steps) require(it_.flight.density + it_.flight.thrust + keeps_flying_ > 0);
    }
    for_each_lane(going_, [&](std::size_t lane) HWY_ATTR {
      FlightJob& job = *members_[lane].job;
      it_.write(lane, *job.flight);
      job.flight->finish_leg(*job.around, job.tick, members_[lane].leg);
      job.steps = steps;
      job.was_packed = true;
    });
  }

 private:
  void join(std::size_t lane, const PackMember& member) {
    Flight& flight = *member.job->flight;
    const Body& body = member.job->around->system[flight.state().body];
    flight.propulsion().meet({});
    it_.read(lane, flight);
    planet_.mu.set(lane, body.mu);
    planet_.day_rate.set(lane, angular_velocity(body).z);
    speed_limit_.set(lane, member.leg.speed_limit);
    keeps_flying_.set(lane, flight.state().helm.controls.keep_flying ? 1 : 0);
    if (member.leg.is_in_air) in_air_ |= 1U << lane;
  }

  HWY_INLINE void require(const Pack::Mask& condition) { going_ &= lane_bits(condition); }

  /// Returns the authority of the control surfaces.
  PackVec meet_air(const Midstep<Pack>& middle) {
    PackVec authority{0.0, 0.0, 0.0};
    it_.flight.density = 0.0;
    if (in_air_ == 0) return authority;
    const PackVec airspeed = middle.airspeed(it_.flight, planet_.day_rate, duration_);
    const PackVec spin = middle.air_spin(it_.flight, planet_.day_rate);
    for_each_lane(in_air_ & going_, [&](std::size_t lane) HWY_ATTR {
      Flight& flight = *members_[lane].job->flight;
      const Body& body = members_[lane].job->around->system[flight.state().body];
      const Vec3 velocity = lane_of(airspeed, lane);
      const Ambient ambient = flight.read_air(body, middle.radius.at(lane) - body.radius, velocity);
      flight.propulsion().meet(ambient);
      it_.read_exhausts(lane, flight.propulsion());
      it_.flight.density.set(lane, ambient.air.density);
      if (ambient.air.density == 0) return;
      winds_[lane] = flight.meet_wind(ambient, velocity, lane_of(spin, lane));
      set_lane(authority, lane, winds_[lane].authority);
    });
    return authority;
  }

  void feel_air(const PackVec& input, PackLoad& load, PackVec& commanded) {
    const unsigned lanes = in_air_ & going_ & lane_bits(it_.flight.density > 0);
    for_each_lane(lanes, [&](std::size_t lane) HWY_ATTR {
      Vec3 flap_input = lane_of(it_.flight.flap_input, lane);
      Vec3 torque = lane_of(commanded, lane);
      const Load air = members_[lane].job->flight->feel_wind(winds_[lane], lane_of(input, lane),
                                                             flap_input, torque, duration_);
      set_lane(it_.flight.flap_input, lane, flap_input);
      set_lane(commanded, lane, torque);
      set_lane(load.force, lane, lane_of(load.force, lane) + air.force);
      set_lane(load.torque, lane, lane_of(load.torque, lane) + air.torque);
    });
  }

  /// As `Propulsion::burn`, while no tank can run dry.
  PackLoad burn(const PackVec& input) {
    const std::span burned = it_.burned();
    std::array<Pack, Propulsion::most_packed_consumers> memory;
    const std::span draws(memory.data(), burned.size());
    for (Pack& draw : draws) draw = 0.0;
    for (PackJet& jet : it_.jets()) {
      draws[jet.consumer] = jet.flow * duration_;
      swing_gimbal<Pack>(jet, input);
    }
    for (PackNozzle& nozzle : it_.nozzles())
      draws[nozzle.consumer] = draws[nozzle.consumer] + open_nozzle<Pack>(nozzle, input, duration_);
    it_.unsettled = total_burned<Pack>(burned, draws, it_.engine_count);
    require(!(it_.unsettled[0] > it_.budgets[0] || it_.unsettled[1] > it_.budgets[1]));
    for (std::size_t i = 0; i < burned.size(); ++i) burned[i] = burned[i] + draws[i];
    PackLoad load{{0.0, 0.0, 0.0}, {0.0, 0.0, 0.0}};
    add_thrust<Pack>(it_.flight, it_.jets(), it_.nozzles(), load);
    return load;
  }

  [[nodiscard]] HWY_INLINE Pack mass() const {
    return it_.settled_mass - (it_.unsettled[0] + it_.unsettled[1]);
  }

  void integrate() {
    PackFlightState& flight = it_.flight;
    const PackVec spin_before = flight.spin;
    const Pack mass_before = mass();
    const Midstep<Pack> middle(flight, duration_);
    const PackVec flaps = meet_air(middle);

    for (PackJet& jet : it_.jets()) set_flow(jet, jet.spool, flight.power, duration_);
    const PackVec wheels = it_.wheel_torque * flight.power.share;
    const PackVec prompt = wheels + authority_of<Pack>(it_.jets(), it_.nozzles());
    flight.authority = prompt + flaps;
    const PackVec input = choose_inputs(flight, it_.plant, planet_, prompt, duration_).rotation;
    PackLoad load = burn(input);
    add_wheels(flight, it_.plant, wheels, it_.wheel_rate, input, load, duration_);
    PackVec commanded = times(prompt, input);
    if (in_air_ != 0) feel_air(input, load, commanded);

    const Pack inverse_mass = spend_mass(flight, mass_before, mass(), duration_);
    kick(flight, middle, planet_.mu, load.force * inverse_mass, duration_);
    rotate<Pack>(flight, it_.plant, load.torque, duration_);
    observe<Pack>(flight, it_.plant, spin_before, commanded, duration_);
    const PackVec velocity =
        less_ground(flight.state.velocity, flight.state.position, planet_.day_rate);
    require(dot(velocity, velocity) < speed_limit_ * speed_limit_ &&
            sum_of_sizes(flight.state.velocity) + sum_of_sizes(flight.spin) < impossible_speed);
  }

  PackedFlights it_;
  Planet<Pack> planet_;
  Pack speed_limit_;
  Pack keeps_flying_;  // 1 or 0
  std::array<Flight::Wind, Pack::width> winds_;
  std::span<const PackMember> members_;
  double duration_;
  unsigned going_;  // a bit for each lane, as in the next
  unsigned in_air_ = 0;
};

}  // namespace

void pack_pass(const PackMember* members, std::size_t count) {
  for (std::size_t first = 0; first < count; first += Pack::width) {
    // A last one or two are left to go alone.
    if (count - first > Pack::width / 4)
      PackStepper({members + first, std::min(Pack::width, count - first)}).fly();
  }
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace periapse {

HWY_EXPORT(pack_pass);

void step_in_packs(std::span<const PackMember> members) {
  HWY_DYNAMIC_DISPATCH(pack_pass)(members.data(), members.size());
}

}  // namespace periapse
#endif
