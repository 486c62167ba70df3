// Checks a system's definition, and compiles it.
#include <fmt/format.h>

#include <algorithm>

#include "celestial/air_profile.hpp"
#include "celestial/calendar.hpp"
#include "celestial/ground/relief.hpp"
#include "celestial/ground/terrain_check.hpp"
#include "celestial/influence.hpp"
#include "core/text.hpp"
#include "periapse/system.hpp"

namespace periapse {
namespace {

Error fault(const BodyDefinition& body, std::string_view cause) {
  return {fmt::format("body {}: {}", quote(body.name), cause), body.file, body.line};
}

bool is_between(double value, double least, double most) { return value >= least && value <= most; }

/// What is wrong with a body's own figures; empty if nothing is.
std::string check_figures(const BodyDefinition& body) {
  if (body.name.empty()) return "it has no name";
  if (!is_between(body.mu, 1e-6, 1e30)) return "its mu must be from 1e-6 to 1e30 m3/s2";
  if (!is_between(body.radius, 1e-2, 1e15)) return "its radius must be from 0.01 to 1e15 m";
  if (std::string cause = check_air(body.atmosphere); !cause.empty()) return cause;
  if (std::string cause = check_terrain(body.terrain, body.radius); !cause.empty()) return cause;
  if (!std::isfinite(body.initial_rotation)) return "its initial rotation must be finite";
  if (body.rotation_period != 0 && !is_between(std::abs(body.rotation_period), 1e-3, 1e20)) {
    return "its rotation period must be 0, or from 0.001 to 1e20 s";
  }
  if (body.parent.empty()) return {};
  if (!is_between(body.orbit.semi_major_axis, 1, 1e20) || !(body.orbit.eccentricity < 1)) {
    return "its orbit must be an ellipse, with a semi-major axis from 1 to 1e20 m";
  }
  if (!(body.orbital_period >= 0)) return "its orbital period is negative";
  return {};
}

/// As yet with no place in the tree.
Body body_of(const BodyDefinition& definition, BodyId id) {
  Body body;
  static_cast<BodyProperties&>(body) = definition;
  complete_air(body.atmosphere);
  body.id = id;
  return body;
}

/// Sets what depends on the parent: the orbit, the sphere of influence and a locked rotation.
std::optional<Error> attach(Body& body, const BodyDefinition& definition, Body& parent) {
  const double axis = definition.orbit.semi_major_axis;
  double mu = parent.mu;
  if (definition.orbital_period > 0) {
    const double speed = 2 * pi * axis / definition.orbital_period;
    mu = speed * speed * axis;
  }
  const auto orbit = Conic::from_elements(mu, definition.orbit, Time(definition.epoch));
  if (!orbit) return fault(definition, "in its orbit, " + orbit.error().message);
  body.orbit = *orbit;
  body.parent = parent.id;
  parent.children.push_back(body.id);
  if (definition.tidally_locked) body.rotation_period = body.orbit.period();
  if (body.soi_radius == 0) body.soi_radius = laplace_radius(axis, body.mu, parent.mu);
  if (!is_between(body.soi_radius, body.top_of_air(), 1e20)) {
    return fault(definition, fmt::format("its sphere of influence ({}) must be finite and hold its "
                                         "ground and air; give a soi_radius",
                                         format_length(body.soi_radius)));
  }
  parent.nearest_sphere = std::min(parent.nearest_sphere, body.orbit.periapsis() - body.soi_radius);
  if (body.orbit.periapsis() <= parent.radius) {
    return fault(definition, "its orbit passes through " + quote(parent.name));
  }
  return std::nullopt;
}

std::optional<Error> check_tree(const System& system) {
  constexpr int depth_limit = 32;
  for (const Body& body : system.bodies()) {
    const BodyDefinition& definition = system.definition().bodies[body.id.index()];
    if (*system.find(body.name) != body.id) return fault(definition, "a later body has its name");
    BodyId above = body.id;
    for (int depth = 0; above && depth < depth_limit; ++depth) above = system[above].parent;
    if (above) return fault(definition, "its parents form a loop, or nest more than 32 deep");
    if (!body.parent && body.id != system.root()) {
      return fault(definition, "it has no parent, but a system has only one root");
    }
  }
  return std::nullopt;
}

Calendar calendar_of(const System& system, const Body& home) {
  const Body* planet = &home;
  while (planet->parent && planet->parent != system.root()) planet = &system[planet->parent];
  if (!planet->parent) return {};
  return whole_calendar(solar_day(home.rotation_period, planet->orbit.period()),
                        planet->orbit.period());
}

}  // namespace

Result<std::shared_ptr<const System>> System::create(SystemDefinition definition) {
  if (definition.bodies.empty() || definition.bodies.size() > body_limit) {
    return Error{fmt::format("a system has from 1 to {} bodies", body_limit)};
  }
  System system;
  system.definition_ = std::move(definition);
  const std::vector<BodyDefinition>& definitions = system.definition_.bodies;
  system.bodies_.reserve(definitions.size());
  for (const BodyDefinition& source : definitions) {
    if (const std::string cause = check_figures(source); !cause.empty())
      return fault(source, cause);
    const BodyId id = BodyId::at(system.bodies_.size());
    system.bodies_.push_back(body_of(source, id));
    // A name outranks another body's identifier or alias.
    system.by_name_[to_lower(source.name)] = id;
    if (!source.identifier.empty()) system.by_name_.emplace(to_lower(source.identifier), id);
    for (const std::string& alias : source.aliases) system.by_name_.emplace(to_lower(alias), id);
  }
  for (Body& body : system.bodies_) {
    const BodyDefinition& source = definitions[body.id.index()];
    if (source.parent.empty()) {
      body.soi_radius = infinity;
      if (!system.root_) system.root_ = body.id;
      continue;
    }
    const auto parent = system.find(source.parent);
    if (!parent) return fault(source, "its parent is an " + parent.error().message);
    if (auto error = attach(body, source, system.bodies_[parent->index()])) return *error;
  }
  if (auto error = check_tree(system)) return *error;

  system.reliefs_ =
      std::make_shared<const std::vector<Relief>>(system.bodies_.begin(), system.bodies_.end());

  const std::string& home_name = system.definition_.home;
  const auto home = home_name.empty() ? system.root_ : system.find(home_name);
  if (!home) return Error{"the home world is an " + home.error().message};
  system.home_ = *home;
  system.calendar_ = system.definition_.calendar.value_or(calendar_of(system, system[*home]));
  if (!is_between(system.calendar_.day, 1, 1e12) || system.calendar_.days_per_year < 1) {
    return Error{"a calendar needs a day of 1 to 1e12 s and a year of at least one day"};
  }
  return std::make_shared<const System>(std::move(system));
}

}  // namespace periapse
