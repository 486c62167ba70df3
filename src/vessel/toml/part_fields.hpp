// The keys of our catalogue format. Each `describe` lists a type's fields once, for both the reader
// and the writer, so a new field is one line here.
#pragma once

#include <array>
#include <string_view>

#include "periapse/parts.hpp"

namespace periapse {

/// Radians in memory, degrees in the file.
template <class Value>
struct Degrees {
  Value& radians;
};

template <class Value>
Degrees<Value> degrees(Value& radians) {
  return {radians};
}

template <std::size_t count>
using Words = std::array<std::string_view, count>;

constexpr Words<4> words_for(Flow /*any*/) { return {"none", "crossfeed", "staged", "vessel"}; }
constexpr Words<3> words_for(EngineKind /*any*/) { return {"liquid", "solid", "air_breathing"}; }
constexpr Words<4> words_for(Role /*any*/) { return {"solid", "trigger", "sensor", "exhaust"}; }
constexpr Words<3> words_for(Channel /*any*/) { return {"deployment", "pitch", "yaw"}; }

void describe(auto& field, Cylinder& it) {
  field("radius", it.radius);
  field("height", it.height);
  field("inner_radius", it.inner_radius);
}
void describe(auto& field, Cone& it) {
  field("bottom_radius", it.bottom_radius);
  field("top_radius", it.top_radius);
  field("height", it.height);
}
void describe(auto& field, Slab& it) { field("size", it.size); }
void describe(auto& field, Sphere& it) { field("radius", it.radius); }
void describe(auto& field, Joint& it) {
  field("channel", it.channel);
  field("turn", degrees(it.turn));
  field("slide", it.slide);
}

void describe(auto& field, Component& it) {
  field.shape(it.shape);
  field("position", it.pose.position);
  field("rotation", degrees(it.pose.rotation));
  field("colour", it.colour);
  field("luminosity", it.luminosity);
  field("role", it.role);
  field("joint", it.joint);
  field("children", it.children);
}

void describe(auto& field, ResourceType& it) {
  field("name", it.name);
  field("unit_mass", it.unit_mass);
  field("flow", it.flow);
}
void describe(auto& field, Tank& it) {
  field("resource", it.resource);
  field("amount", it.amount);
  field("capacity", it.capacity);
}
void describe(auto& field, AttachNode& it) {
  field("name", it.name);
  field("position", it.position);
  field("direction", it.direction);
  field("size", it.size);
}
void describe(auto& field, PartVariant& it) {
  field("name", it.name);
  field("extra_mass", it.extra_mass);
  field("nodes", it.nodes);
}

void describe(auto& field, DragCube& it) {
  field("name", it.name);
  field("area", it.area);
  field("coefficient", it.coefficient);
  field("depth", it.depth);
  field("centre", it.centre);
  field("size", it.size);
  field("outline", it.outline);
  field("deployment", it.deployment);
  field("shrouded", it.shrouded);
}

void describe(auto& field, Propellant& it) {
  field("resource", it.resource);
  field("ratio", it.ratio);
  field("counts_for_isp", it.counts_for_isp);
  field("flow", it.flow);
}
void describe(auto& field, CommandModule& it) {
  field("minimum_crew", it.minimum_crew);
  field("charge_rate", it.charge_rate);
}

void describe(auto& field, Engine& it) {
  field("kind", it.kind);
  field("thrust", it.thrust);
  field("minimum_thrust", it.minimum_thrust);
  field("isp", it.isp);
  field("propellants", it.propellants);
  field("position", it.position);
  field("direction", it.direction);
  field("flow_by_mach", it.flow_by_mach);
  field("flow_by_density", it.flow_by_density);
  field("flow_cap", it.flow_cap);
  field("flow_cap_sharpness", it.flow_cap_sharpness);
  field("spool_up", it.spool_up);
  field("spool_down", it.spool_down);
  field("charge_output", it.charge_output);
}

void describe(auto& field, Intake& it) {
  field("area", it.area);
  field("speed", it.speed);
  field("by_mach", it.by_mach);
}
void describe(auto& field, Gimbal& it) { field("range", degrees(it.range)); }
void describe(auto& field, Rcs& it) {
  field("thrust", it.thrust);
  field("isp", it.isp);
  field("propellants", it.propellants);
  field("directions", it.directions);
}
void describe(auto& field, ReactionWheel& it) {
  field("torque", it.torque);
  field("charge_rate", it.charge_rate);
}
void describe(auto& field, Decoupler& it) {
  field("node", it.node);
  field("separator", it.separator);
  field("impulse", it.impulse);
}
void describe(auto& /*field*/, Clamp& /*it*/) {}

void describe(auto& field, DockingPort& it) {
  field("size", it.size);
  field("node", it.node);
  field("position", it.position);
  field("direction", it.direction);
  field("capture_range", it.capture_range);
}

void describe(auto& field, Parachute& it) {
  field("opening_pressure", it.opening_pressure);
  field("opening_altitude", it.opening_altitude);
  field("half_opening_rate", it.half_opening_rate);
  field("opening_rate", it.opening_rate);
  field("maximum_temperature", it.maximum_temperature);
}

void describe(auto& field, Wing& it) {
  field("lift", it.lift);
  field("normal", it.normal);
  field("curves", it.curves);
  field("has_drag", it.has_drag);
  field("one_sided", it.one_sided);
  field("perpendicular_only", it.perpendicular_only);
  field("covered_by_node", it.covered_by_node);
  field("range", degrees(it.range));
  field("moving_share", it.moving_share);
  field("rate", degrees(it.rate));
}

void describe(auto& field, Wheel& it) {
  field("is_leg", it.is_leg);
  field("retracts", it.retracts);
  field("contact", it.contact);
  field("radius", it.radius);
  field("travel", it.travel);
  field("spring_ratio", it.spring_ratio);
  field("damper_ratio", it.damper_ratio);
  field("steering_range", degrees(it.steering_range));
  field("brake_torque", it.brake_torque);
  field("motor_torque", it.motor_torque);
  field("top_speed", it.top_speed);
}

void describe(auto& field, Bay& it) {
  field("centre", it.centre);
  field("radius", it.radius);
  field("length", it.length);
  field("lookup_radius", it.lookup_radius);
  field("open_ends", it.open_ends);
  field("shut_at_clip_end", it.shut_at_clip_end);
}

void describe(auto& field, Fairing& it) {
  field("base_radius", it.base_radius);
  field("base_height", it.base_height);
  field("shell_density", it.shell_density);
}

void describe(auto& field, HeatShield& it) {
  field("resource", it.resource);
  field("threshold", it.threshold);
  field("loss_constant", it.loss_constant);
  field("loss_exponent", it.loss_exponent);
  field("pyrolysis_factor", it.pyrolysis_factor);
}

void describe(auto& field, Generator& it) {
  field("charge_output", it.charge_output);
  field("is_solar", it.is_solar);
  field("retracts", it.retracts);
}
void describe(auto& field, Link& it) { field("carries_fuel", it.carries_fuel); }
void describe(auto& field, Sensor& it) {
  field("is_active", it.is_active);
  field("range", it.range);
}

void describe(auto& field, PartType& it) {
  field("name", it.name);
  field("title", it.title);
  field("category", it.category);
  field("retired", it.retired);
  field("mass", it.mass);
  field("centre_of_mass", it.centre_of_mass);
  field("crossfeed", it.crossfeed);
  field("crew", it.crew);
  field("crash_tolerance", it.crash_tolerance);
  field("maximum_temperature", it.maximum_temperature);
  field("emissivity", it.emissivity);
  field("skin_heat_capacity", it.skin_heat_capacity);
  field("has_cube_drag", it.has_cube_drag);
  field("centre_of_pressure", it.centre_of_pressure);
  field("centre_of_lift", it.centre_of_lift);
  field("angular_drag", it.angular_drag);
  field("body_lift", it.body_lift);
  field("body_lift_yields_to", it.body_lift_yields_to);
  field("tanks", it.tanks);
  field("engines", it.engines);
  field("engines_are_modes", it.engines_are_modes);
  field("command", it.command);
  field("intake", it.intake);
  field("gimbal", it.gimbal);
  field("rcs", it.rcs);
  field("reaction_wheel", it.reaction_wheel);
  field("decoupler", it.decoupler);
  field("clamp", it.clamp);
  field("docking_port", it.docking_port);
  field("parachute", it.parachute);
  field("wing", it.wing);
  field("wheel", it.wheel);
  field("bay", it.bay);
  field("fairing", it.fairing);
  field("heat_shield", it.heat_shield);
  field("generator", it.generator);
  field("link", it.link);
  field("sensor", it.sensor);
  field("nodes", it.nodes);
  field("variants", it.variants);
  field("shapes", it.shapes);
  field("cubes", it.cubes);
}

void describe(auto& field, LiftCurves& it) {
  field("name", it.name);
  field("lift", it.lift);
  field("lift_by_mach", it.lift_by_mach);
  field("drag", it.drag);
  field("drag_by_mach", it.drag_by_mach);
}

void describe(auto& field, Physics& it) {
  field("drag_multiplier", it.drag_multiplier);
  field("drag_cube_multiplier", it.drag_cube_multiplier);
  field("angular_drag_multiplier", it.angular_drag_multiplier);
  field("lift_multiplier", it.lift_multiplier);
  field("lift_drag_multiplier", it.lift_drag_multiplier);
  field("body_lift_multiplier", it.body_lift_multiplier);
  field("drag_tip", it.drag_tip);
  field("drag_surface", it.drag_surface);
  field("drag_tail", it.drag_tail);
  field("drag_by_mach", it.drag_by_mach);
  field("drag_coefficient_power", it.drag_coefficient_power);
  field("drag_coefficient", it.drag_coefficient);
  field("drag_by_reynolds", it.drag_by_reynolds);
  field("lifting_surfaces", it.lifting_surfaces);
}

/// The key of each alternative of `Shape`.
inline constexpr Words<6> shape_keys = {"", "cylinder", "cone", "slab", "sphere", "mesh"};

}  // namespace periapse
