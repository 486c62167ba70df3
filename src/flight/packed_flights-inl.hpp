// What a step reads and writes of several flights, with one in each lane. The members have the
// names of those that they stand for, so the formulas take either.
#if defined(PERIAPSE_FLIGHT_PACKED_FLIGHTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_FLIGHT_PACKED_FLIGHTS_INL
#undef PERIAPSE_FLIGHT_PACKED_FLIGHTS_INL
#else
#define PERIAPSE_FLIGHT_PACKED_FLIGHTS_INL
#endif

#include "core/pack-inl.hpp"
#include "flight/flight.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

HWY_INLINE Vec3 lane_of(const PackVec& v, std::size_t lane) {
  return {v.x.at(lane), v.y.at(lane), v.z.at(lane)};
}
HWY_INLINE void set_lane(PackVec& v, std::size_t lane, Vec3 value) {
  v.x.set(lane, value.x);
  v.y.set(lane, value.y);
  v.z.set(lane, value.z);
}

/// Copies values into one lane, or with `is_reading` false, back out of it.
template <bool is_reading>
struct LaneCopier {
  std::size_t lane;

  HWY_INLINE void operator()(Pack& pack, auto& value) const {
    if constexpr (is_reading) {
      pack.set(lane, value);
    } else {
      value = pack.at(lane);
    }
  }
  HWY_INLINE void operator()(PackVec& pack, auto& value) const { each(pack, value); }
  HWY_INLINE void operator()(PackMatrix& pack, auto& value) const { each(pack, value); }
  HWY_INLINE void operator()(PackRotation& pack, auto& value) const {
    (*this)(pack.vector, value.vector);
    (*this)(pack.scalar, value.scalar);
  }
  template <class Item>
  HWY_INLINE void operator()(std::array<Item, 2>& packs, auto& values) const {
    (*this)(packs[0], values[0]);
    (*this)(packs[1], values[1]);
  }

 private:
  HWY_INLINE void each(auto& pack, auto& value) const {
    (*this)(pack.x, value.x);
    (*this)(pack.y, value.y);
    (*this)(pack.z, value.z);
  }
};

struct PackLoad {
  PackVec force, torque;
};

struct PackFlightState {
  struct {
    PackVec position, velocity;
  } state;
  PackRotation attitude;
  PackVec spin, acceleration, authority, disturbance, flap_input;
  Pack thrust, density;
  struct {
    Pack wanted, made, share;
  } power;
  struct {
    struct {
      PackVec rotation, direction, roof, trim, assist;
      Pack wheel_throttle, wheel_steering;
      Pack::Mask is_brisk;
      Hold hold;
    } controls;
    PackRotation held;
    PackVec force, torque;
    Pack delta_v_spent;
  } helm;
};

struct PackJet {
  Pack setting, supply, exhaust_speed, flow_multiplier, spool, spool_up, spool_down;
  Pack least_flow, most_flow, charge_output, charge_per_kilogram, flow;
  PackVec direction, arm, leverage, force;
  std::array<PackVec, 2> swings, mixes;
  std::array<Pack, 2> strokes;
  std::size_t consumer;
};

struct PackNozzle {
  Pack available, translation, full_from, full_flow, thrust;
  PackVec direction, arm, mix, leverage;
  std::size_t consumer;
};

class PackedFlights {
 public:
  /// Its propulsion must have met the air. Every lane must be read, from flights that are alike.
  void read(std::size_t lane, Flight& from) {
    const LaneCopier<true> copy{lane};
    const Propulsion& propulsion = from.propulsion();
    jet_count_ = propulsion.jets().size();
    nozzle_count_ = propulsion.open_nozzles().size();
    consumer_count_ = from.state().burned.size();
    engine_count = propulsion.engine_count();
    copy_state(copy, from.state());
    copy(unsettled, propulsion.accounts().unsettled);
    copy(budgets, propulsion.accounts().budgets);
    copy(flight.power.share, from.state().power.share);
    read_helm(copy, from.state().helm);
    read_plant(copy, from);
    read_actuators(copy, propulsion);
  }

  /// What `Propulsion::meet` sets by the air.
  HWY_INLINE void read_exhausts(std::size_t lane, const Propulsion& from) {
    for (std::size_t i = 0; i < jet_count_; ++i) {
      jets_[i].exhaust_speed.set(lane, from.jets()[i].exhaust_speed);
      jets_[i].flow_multiplier.set(lane, from.jets()[i].flow_multiplier);
    }
    for (std::size_t i = 0; i < nozzle_count_; ++i)
      nozzles_[i].available.set(lane, from.open_nozzles()[i].available);
  }

  void write(std::size_t lane, Flight& to) {
    const LaneCopier<false> copy{lane};
    Propulsion& propulsion = to.propulsion();
    copy_state(copy, to.stepped_state());
    copy(flight.authority, to.stepped_state().authority);
    copy(flight.thrust, to.stepped_state().thrust);
    copy(unsettled, propulsion.accounts().unsettled);
    for (std::size_t i = 0; i < jet_count_; ++i) {
      Propulsion::Jet& jet = propulsion.jets()[i];
      copy(jets_[i].spool, jet.state->spool);
      copy(jets_[i].flow, jet.flow);
      copy(jets_[i].force, jet.force);
      copy(jets_[i].strokes, jet.strokes);
      jet.show_strokes();
    }
    for (std::size_t i = 0; i < nozzle_count_; ++i)
      copy(nozzles_[i].thrust, propulsion.open_nozzles()[i].thrust);
  }

  std::span<PackJet> jets() { return {jets_.data(), jet_count_}; }
  std::span<PackNozzle> nozzles() { return {nozzles_.data(), nozzle_count_}; }
  std::span<Pack> burned() { return {burned_.data(), consumer_count_}; }

  PackFlightState flight;
  BasicPlant<Pack, PackVec, PackMatrix> plant;
  PackVec wheel_torque;
  Pack wheel_rate, settled_mass;
  Pack briskness;  // 1 or 0
  std::array<Pack, 2> unsettled, budgets;
  std::size_t engine_count = 0;

 private:
  /// What a step both reads and writes.
  HWY_INLINE void copy_state(const auto& copy, auto& own) {
    copy(flight.state.position, own.state.position);
    copy(flight.state.velocity, own.state.velocity);
    copy(flight.attitude, own.attitude);
    copy(flight.spin, own.spin);
    copy(flight.acceleration, own.acceleration);
    copy(flight.disturbance, own.disturbance);
    copy(flight.flap_input, own.flap_input);
    copy(flight.density, own.density);
    copy(flight.power.wanted, own.power.wanted);
    copy(flight.power.made, own.power.made);
    copy(flight.helm.held, own.helm.held);
    copy(flight.helm.delta_v_spent, own.helm.delta_v_spent);
    for (std::size_t i = 0; i < consumer_count_; ++i) copy(burned_[i], own.burned[i]);
  }

  HWY_INLINE void read_helm(const LaneCopier<true>& copy, const Helm& helm) {
    auto& controls = flight.helm.controls;
    controls.hold = helm.controls.hold;
    copy(controls.rotation, helm.controls.rotation);
    if (controls.hold == Hold::off) {
      copy(controls.trim, helm.controls.trim);
      copy(controls.assist, helm.controls.assist);
    } else {
      copy(controls.direction, helm.controls.direction);
      copy(controls.roof, helm.controls.roof);
    }
    copy(controls.wheel_throttle, helm.controls.wheel_throttle);
    copy(controls.wheel_steering, helm.controls.wheel_steering);
    briskness.set(copy.lane, helm.controls.is_brisk ? 1 : 0);
    copy(flight.helm.force, helm.force);
    copy(flight.helm.torque, helm.torque);
  }

  HWY_INLINE void read_plant(const LaneCopier<true>& copy, const Flight& from) {
    const Plant& own = from.plant();
    copy(plant.to_axes, own.to_axes);
    copy(plant.inertia, own.inertia);
    copy(plant.inverse_inertia, own.inverse_inertia);
    copy(plant.axis_inertia, own.axis_inertia);
    copy(plant.inverse_axis_inertia, own.inverse_axis_inertia);
    copy(plant.mobility, own.mobility);
    copy(plant.turnability, own.turnability);
    copy(settled_mass, from.mass_properties().mass);
    set_lane(wheel_torque, copy.lane, from.power().wheel_torque());
    wheel_rate.set(copy.lane, from.power().wheel_rate());
  }

  HWY_INLINE void read_actuators(const LaneCopier<true>& copy, const Propulsion& from) {
    read_exhausts(copy.lane, from);
    for (std::size_t i = 0; i < jet_count_; ++i) {
      const Propulsion::Jet& own = from.jets()[i];
      PackJet& jet = jets_[i];
      jet.consumer = own.consumer;
      copy(jet.setting, own.setting);
      copy(jet.supply, own.supply);
      copy(jet.spool, own.state->spool);
      copy(jet.spool_up, own.spool_up);
      copy(jet.spool_down, own.spool_down);
      copy(jet.least_flow, own.least_flow);
      copy(jet.most_flow, own.most_flow);
      copy(jet.charge_output, own.charge_output);
      copy(jet.charge_per_kilogram, own.charge_per_kilogram);
      copy(jet.direction, own.direction);
      copy(jet.arm, own.arm);
      copy(jet.leverage, own.leverage);
      copy(jet.swings, own.swings);
      copy(jet.mixes, own.mixes);
    }
    for (std::size_t i = 0; i < nozzle_count_; ++i) {
      const Propulsion::Nozzle& own = from.open_nozzles()[i];
      PackNozzle& nozzle = nozzles_[i];
      nozzle.consumer = own.consumer;
      copy(nozzle.translation, own.translation);
      copy(nozzle.full_from, own.full_from);
      copy(nozzle.full_flow, own.full_flow);
      copy(nozzle.direction, own.direction);
      copy(nozzle.arm, own.arm);
      copy(nozzle.mix, own.mix);
      copy(nozzle.leverage, own.leverage);
    }
  }

  std::size_t jet_count_ = 0;
  std::size_t nozzle_count_ = 0;
  std::size_t consumer_count_ = 0;
  std::array<Pack, Propulsion::most_packed_consumers> burned_;
  std::array<PackJet, Propulsion::most_packed_jets> jets_;
  std::array<PackNozzle, Propulsion::most_packed_nozzles> nozzles_;
};

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
