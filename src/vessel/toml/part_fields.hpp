// The keys of our catalogue format. Each `describe` lists a type's fields once, for both the reader
// and the writer, so a new field is one line here.
#pragma once

#include "core/overloaded.hpp"
#include "modules/kind.hpp"

namespace periapse {

constexpr Words<4> words_for(Flow /*any*/) { return {"none", "crossfeed", "staged", "vessel"}; }
constexpr Words<3> words_for(EngineKind /*any*/) { return {"liquid", "solid", "air_breathing"}; }
constexpr Words<4> words_for(Role /*any*/) { return {"solid", "trigger", "sensor", "exhaust"}; }
constexpr Words<4> words_for(Channel /*any*/) { return {"deployment", "pitch", "yaw", "servo"}; }
constexpr Words<4> words_for(ServoKind /*any*/) { return {"hinge", "rotation", "piston", "rotor"}; }
constexpr Words<4> words_for(CrewRole /*any*/) {
  return {"pilot", "engineer", "scientist", "tourist"};
}
constexpr Words<14> words_for(FieldTrack::Source /*any*/) {
  return {"sequence",       "throttle",       "pitch",    "yaw",
          "roll",           "right",          "down",     "forward",
          "wheel_steering", "wheel_throttle", "custom_1", "custom_2",
          "custom_3",       "custom_4"};
}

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
  field.added("specific_heat", it.specific_heat);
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
  field.added("crossfeed", it.crossfeed);
}
void describe(auto& field, PartVariant& it) {
  field("name", it.name);
  field("extra_mass", it.extra_mass);
  field("nodes", it.nodes);
  field.added("inverts_deployment", it.inverts_deployment);
}

void describe(auto& field, MenuLabels& it) {
  field("module", it.module);
  field("start", it.start);
  field("stop", it.stop);
  field("toggle", it.toggle);
  field("title", it.title);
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
void describe(auto& field, ResourceRate& it) {
  field("resource", it.resource);
  field("rate", it.rate);
  field("overflows", it.overflows);
}

void describe(auto& field, Need& it) {
  field("name", it.name);
  field("inputs", it.inputs);
  field("outputs", it.outputs);
  field("endurance", it.endurance);
  field("is_per_cabin", it.is_per_cabin);
}

void describe(auto& field, LifeSupport& it) {
  field("stores", it.stores);
  field("needs", it.needs);
}

void describe(auto& field, ModuleType& it) {
  for (const Figure& figure : behaviour_of(it).list_figures(it)) {
    std::visit(Overloaded{[&](auto* value) {
                            figure.is_added ? field.added(figure.key, *value)
                                            : field(figure.key, *value);
                          },
                          [&](Degrees<double> angle) { field(figure.key, angle); }},
               figure.place);
  }
}

/// A writer's type may be shared between threads, so only a reader puts the modules back.
template <class Field>
void describe_modules(Field& field, PartType& it, const Behaviour& kind) {
  static const Behaviour* const last_of_format_1 = find_kind(Sensor::kind_name);
  Repeated<ModuleType> own{{}, kind.list_key.empty()};
  for (const ModuleIndex i : it.places_of(kind.name)) own.values.push_back(it.modules[i]);
  if (Field::is_reader || !own.values.empty()) own.blank = kind.blank_type;
  if (&kind > last_of_format_1) {
    field.added(kind.key(), own);
  } else {
    field(kind.key(), own);
  }
  if constexpr (Field::is_reader) set_modules(it, kind, std::move(own.values));
}

void describe(auto& field, PartType& it) {
  field("name", it.name);
  field("title", it.title);
  field("category", it.category);
  field("retired", it.retired);
  field("mass", it.mass);
  field.added("least_inertial_mass", it.least_inertial_mass);
  field("centre_of_mass", it.centre_of_mass);
  field("crossfeed", it.crossfeed);
  field("crew", it.crew);
  field("crash_tolerance", it.crash_tolerance);
  field("maximum_temperature", it.maximum_temperature);
  field("emissivity", it.emissivity);
  field("skin_heat_capacity", it.skin_heat_capacity);
  field.added("maximum_internal_temperature", it.maximum_internal_temperature);
  field.added("specific_heat", it.specific_heat);
  field.added("conductivity", it.conductivity);
  field.added("skin_conduction", it.skin_conduction);
  field.added("seat_mass", it.seat_mass);
  field("has_cube_drag", it.has_cube_drag);
  field("centre_of_pressure", it.centre_of_pressure);
  field("centre_of_lift", it.centre_of_lift);
  field("angular_drag", it.angular_drag);
  field("body_lift", it.body_lift);
  field("body_lift_yields_to", it.body_lift_yields_to);
  field("tanks", it.tanks);
  for (const Behaviour& kind : module_kinds()) {
    if (kind.is_implied == nullptr) describe_modules(field, it, kind);
    if (kind.name == Engine::kind_name) field("engines_are_modes", it.engines_are_modes);
  }
  field("nodes", it.nodes);
  field("variants", it.variants);
  field("shapes", it.shapes);
  field("cubes", it.cubes);
  field.added("cost", it.cost);
  field.added("is_physicsless", it.is_physicsless);
  field.added("game_modules", it.game_modules);
  field.added("menu_labels", it.menu_labels);
}

void describe(auto& field, LiftCurves& it) {
  field("name", it.name);
  field("lift", it.lift);
  field("lift_by_mach", it.lift_by_mach);
  field("drag", it.drag);
  field("drag_by_mach", it.drag_by_mach);
}

void describe(auto& field, Convection& it) {
  field("factor", it.factor);
  field("base", it.base);
  field("speed_power", it.speed_power);
  field("density_power", it.density_power);
  field("shock_factor", it.shock_factor);
  field("hypersonic_factor", it.hypersonic_factor);
  field("hypersonic_speed_power", it.hypersonic_speed_power);
  field("hypersonic_density_power", it.hypersonic_density_power);
  field("hypersonic_shock_factor", it.hypersonic_shock_factor);
  field("hypersonic_shock_power", it.hypersonic_shock_power);
  field("blend_start", it.blend_start);
  field("blend_end", it.blend_end);
  field("blend_power", it.blend_power);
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
  field.added("convection", it.convection);
}

/// The key of each alternative of `Shape`.
inline constexpr Words<6> shape_keys = {"", "cylinder", "cone", "slab", "sphere", "mesh"};

}  // namespace periapse
