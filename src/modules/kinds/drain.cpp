// A valve that lets resources overboard, with a little thrust.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {

struct Drain {
  static constexpr std::string_view kind_name = "drain";
  struct State {
    bool is_open = false;
    bool drains_vessel = false;  // and not only its parent
    double rate = 0.1;           // of each tank's capacity, a second
  };
  double isp = 5;  // s
};

namespace {

/// Returns the kg that it lets out. Only what has mass and can flow does.
double drain_tanks(Part& part, double share) {
  double mass = 0;
  for (Tank& tank : part.tanks) {
    if (tank.locked || tank.flow == Flow::none || tank.unit_mass == 0) continue;
    const double amount = std::min(tank.amount, share * tank.capacity);
    tank.amount -= amount;
    mass += amount * tank.unit_mass;
  }
  return mass;
}

/// It shuts itself when nothing is left, so that its vessel can coast again.
void vent(Part& valve, ModuleIndex place, SlowStep& now) {
  Drain::State& state = valve.state<Drain>(place);
  double mass = 0;
  for (PartIndex i = 0; i < now.craft.parts.size(); ++i) {
    if (state.drains_vessel || i == valve.parent)
      mass += drain_tanks(now.craft.parts[i], state.rate * now.duration);
  }
  state.is_open = mass > 0;
  const AttachNode* mount = valve.type->node(surface_node);
  const Vec3 inward = valve.pose.rotation * (mount != nullptr ? mount->direction : Vec3{0, 0, 1});
  now.impulse = inward * (mass * standard_gravity * valve.type->at<Drain>(place).isp);
  now.stale.add(Stale::tanks);
}

}  // namespace

template <>
Behaviour declare<Drain>() {
  Behaviour kind =
      make_kind<Drain>([](Drain& it) { return FigureList{{"isp", &it.isp, Rule::not_negative}}; });
  kind.game_modules = {"ModuleResourceDrain"};
  kind.fields = {
      state_field<&Drain::State::is_open>({"is_open", Stale::motion, "isDraining"}),
      state_field<&Drain::State::drains_vessel>({"drains_vessel", Stale::nothing, "flowMode"}),
      state_field<&Drain::State::rate>({"rate", Stale::nothing, "drainRate", 100})};
  kind.actions = {{"toggle", "is_open", {}, {"ToggleResourceDrainAction"}},
                  {"open", "is_open", 1, {"StartResourceDrainAction"}},
                  {"close", "is_open", 0, {"StopResourceDrainAction"}},
                  {"toggle_reach", "drains_vessel", {}, {"ToggleResourceDrainFlowAction"}}};
  kind.main_action = "toggle";
  kind.needs_step = kind.is_busy = [](const Part& part, ModuleIndex place) {
    return part.state<Drain>(place).is_open;
  };
  kind.step = vent;
  return kind;
}

}  // namespace periapse
