// ReactionWheel and Intake.
#include <algorithm>

#include "services/fittings.hpp"

namespace periapse::krpc {
namespace {

constexpr auto reaction_wheel_class =
    in_space_center("ReactionWheel", "It runs on the vessel's charge.");
constexpr auto intake_class = in_space_center("Intake", "All of a vessel's jets share it.");

void serve_reaction_wheels(Table& table) {
  using Self = Remote<reaction_wheel_class, PartView>;
  static constexpr auto torque_of = [](const Self& it) {
    return it.type.figures<ReactionWheel>().torque;
  };
  Members wheel = serve_fitting<reaction_wheel_class, has<ReactionWheel>>(table, "ReactionWheel",
                                                                          "ReactionWheels");
  serve_flag<Self>(wheel, "Active", {"reaction_wheel", "is_on"});
  serve_number<Self>(wheel, "AuthorityLimiter", {"reaction_wheel", "limit"});
  wheel.get("Broken", [](const Self& /*it*/) { return false; });
  wheel.get("MaxTorque", [](const Self& it) { return both_ways(torque_of(it)); });
  wheel.get("AvailableTorque", [](const Self& it) {
    return both_ways(torque_of(it) * it.part.state<ReactionWheel>().share());
  });
}

void serve_intakes(Table& table) {
  using Self = Remote<intake_class, PartView>;
  Members intake = serve_fitting<intake_class, has<Intake>>(table, "Intake", "Intakes");
  serve_flag<Self>(intake, "Open", {"intake", "is_open"});
  intake.get<Float>("Area", [](const Self& it) { return it.type.figures<Intake>().area; });
  intake.get<Float>("Speed", [](const Self& it) {
    return it.part.state<Intake>().is_open ? it.type.figures<Intake>().speed : 0;
  });
  intake.get<Float>("Flow", [](const Self& it) {
    return std::ranges::find(it.vessel.actuators().intakes, it.index, &IntakeReading::part)->flow;
  });
}

}  // namespace

void serve_actuators(Table& table) {
  serve_reaction_wheels(table);
  serve_intakes(table);
}

}  // namespace periapse::krpc
