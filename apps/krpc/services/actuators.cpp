// ReactionWheel, ControlSurface and Intake.
#include "services/actuators.hpp"

namespace periapse::krpc {
namespace {

constexpr auto reaction_wheel_class =
    in_space_center("ReactionWheel", "It runs on the vessel's charge.");
constexpr auto surface_class = in_space_center("ControlSurface", "A flap, a fin or an airbrake.");
constexpr auto intake_class = in_space_center("Intake", "It is always open.");

void serve_wheels(Table& table) {
  using Self = Remote<reaction_wheel_class, PartView>;
  static constexpr auto torque_of = [](const Self& it) {
    return it.type.figures<ReactionWheel>().torque;
  };
  Members wheel = serve_fitting<reaction_wheel_class, has<ReactionWheel>>(table, "ReactionWheel",
                                                                          "ReactionWheels");
  serve_switch<Self, ReactionWheel, &Authority::is_on>(wheel, "Active");
  serve_limit<Self, ReactionWheel>(wheel, "AuthorityLimiter");
  wheel.get("Broken", [](const Self& /*it*/) { return false; });
  wheel.get("MaxTorque", [](const Self& it) { return both_ways(torque_of(it)); });
  wheel.get("AvailableTorque", [](const Self& it) {
    return both_ways(torque_of(it) * it.part.state<ReactionWheel>().share());
  });
}

void serve_control_surfaces(Table& table) {
  using Self = Remote<surface_class, PartView>;
  Members surface =
      serve_fitting<surface_class, has_flap>(table, "ControlSurface", "ControlSurfaces");
  serve_axes<Self, Wing>(surface);
  serve_limit<Self, Wing>(surface, "AuthorityLimiter");
  surface.get("Deployed", [](const Self& it) { return is_out(it.part); });
  surface.set("Deployed", [](const Self& it, bool deployed) { deploy(it, deployed); });
}

void serve_intakes(Table& table) {
  using Self = Remote<intake_class, PartView>;
  Members intake = serve_fitting<intake_class, has<Intake>>(table, "Intake", "Intakes");
  intake.get("Open", [](const Self& /*it*/) { return true; });
  intake.get<Float>("Area", [](const Self& it) { return it.type.figures<Intake>().area; });
}

}  // namespace

void serve_actuators(Table& table) {
  serve_wheels(table);
  serve_control_surfaces(table);
  serve_intakes(table);
}

}  // namespace periapse::krpc
