#include "ksp/kopernicus_body.hpp"

#include <algorithm>

#include "celestial/influence.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "ksp/kopernicus_air.hpp"
#include "ksp/kopernicus_ground.hpp"

namespace periapse::ksp {
namespace {

constexpr double game_gravitational_constant = 6.67408e-11;

const BodyDefinition* find_body(const SystemDefinition& system, std::string_view name) {
  const auto found = std::ranges::find_if(system.bodies, [&](const BodyDefinition& body) {
    return !name.empty() && (body.name == name || body.identifier == name);
  });
  return found == system.bodies.end() ? nullptr : &*found;
}

BodyDefinition template_of(const ConfigNode& node, const SystemDefinition& stock) {
  const ConfigNode* model = node.child("Template");
  if (model == nullptr) return {};
  const ConfigValue& name = model->get("name");
  const BodyDefinition* found = find_body(stock, name.text);
  if (found == nullptr) {
    name.origin.refuse(quote(name.text) + " is not a stock body" +
                       suggest_among(name.text, stock.bodies, &BodyDefinition::name));
  }
  BodyDefinition body = *found;
  if (model->flag("removeAtmosphere", false)) body.atmosphere = {};
  return body;
}

/// Of the three ways to give gravity, the most direct wins. A resized template keeps its weight.
void read_properties(const ConfigNode& node, BodyDefinition& body) {
  const double radius = node.number("radius", body.radius);
  if (body.radius > 0) body.mu *= (radius / body.radius) * (radius / body.radius);
  body.radius = radius;
  if (node.find("gravParameter") != nullptr) {
    body.mu = node.get("gravParameter").number();
  } else if (node.find("mass") != nullptr) {
    body.mu = node.get("mass").number() * game_gravitational_constant;
  } else if (node.find("geeASL") != nullptr) {
    body.mu = node.get("geeASL").number() * standard_gravity * radius * radius;
  }
  const bool rotates = node.flag("rotates", true);
  body.rotation_period = rotates ? node.number("rotationPeriod", body.rotation_period) : 0;
  body.tidally_locked = rotates && node.flag("tidallyLocked", body.tidally_locked);
  body.initial_rotation =
      to_radians(node.number("initialRotation", to_degrees(body.initial_rotation)));
  if (node.text("sphereOfInfluence") != "Infinity") {
    body.soi_radius = node.number("sphereOfInfluence", 0);
  }
}

/// "0.5, 0.2, 1, 1" or "RGBA(128, 51, 255, 255)". A colour is never worth a refusal.
Colour read_colour(std::string_view text, Colour fallback) {
  const bool bytes = text.starts_with("RGB");
  const auto pieces = split(text.substr(bytes ? text.find('(') + 1 : 0), ", )");
  if (pieces.size() < 3 || !parse_number(pieces[0])) return fallback;
  const auto channel = [&](std::size_t i) {
    const double value = parse_number(pieces[i]).value_or(0) * (bytes ? 1 : 255);
    return static_cast<std::uint8_t>(value > 0 ? std::min(std::round(value), 255.0) : 0);
  };
  return {channel(0), channel(1), channel(2)};
}

void read_orbit(const ConfigNode& node, double system_epoch, BodyDefinition& body) {
  const auto angle = [&](std::string_view key, double fallback) {
    return node.find(key) != nullptr ? to_radians(node.get(key).number()) : fallback;
  };
  Elements& orbit = body.orbit;
  body.parent = node.text("referenceBody", body.parent);
  orbit.semi_major_axis = node.number("semiMajorAxis", orbit.semi_major_axis);
  orbit.eccentricity = node.number("eccentricity", orbit.eccentricity);
  orbit.inclination = angle("inclination", orbit.inclination);
  orbit.longitude_of_ascending_node =
      angle("longitudeOfAscendingNode", orbit.longitude_of_ascending_node);
  orbit.argument_of_periapsis = angle("argumentOfPeriapsis", orbit.argument_of_periapsis);
  orbit.mean_anomaly =
      node.number("meanAnomalyAtEpoch", angle("meanAnomalyAtEpochD", orbit.mean_anomaly));
  body.epoch = node.number("epoch", body.epoch) + system_epoch;
  body.orbital_period = node.number("period", 0);
  body.colour = read_colour(node.text("color"), body.colour);
}

/// A stock body that no pack has moved or reweighed keeps the game's own figure to the last digit.
double default_soi(const BodyDefinition& body, const BodyDefinition& parent,
                   const SystemDefinition& stock) {
  const double radius = laplace_radius(body.orbit.semi_major_axis, body.mu, parent.mu);
  const BodyDefinition* original = find_body(stock, body.name);
  const bool unchanged = original != nullptr && std::abs(radius / original->soi_radius - 1) < 1e-13;
  return unchanged ? original->soi_radius : radius;
}

/// `finalizeOrbit` asks for a true two-body period and a floor under the sphere of influence. We
/// use that floor too for any body that would stick out of its own sphere.
void settle_orbit(BodyDefinition& body, const BodyDefinition& parent, const ConfigNode& node,
                  const SystemDefinition& stock) {
  const bool finalize = node.flag("finalizeOrbit", false);
  const double axis = body.orbit.semi_major_axis;
  if (finalize && body.orbital_period == 0) {
    body.orbital_period = 2 * pi * axis * std::sqrt(axis / (parent.mu + body.mu));
  }
  if (body.soi_radius != 0) return;
  body.soi_radius = default_soi(body, parent, stock);
  const double top = body.top_of_air();
  if (finalize || body.soi_radius <= top) {
    body.soi_radius = std::max({body.soi_radius, 2 * body.radius, body.radius + 40e3, top});
  }
}

}  // namespace

BodyDefinition read_kopernicus_body(const ConfigNode& node, const SystemDefinition& stock,
                                    double system_epoch) {
  BodyDefinition body = template_of(node, stock);
  body.name = node.get("name").text;
  const BodyDefinition* namesake = find_body(stock, body.name);
  body.identifier = node.text("identifier", namesake != nullptr ? namesake->identifier : "");
  // Kopernicus renumbers bodies as it loads, and names them in saves instead.
  body.save_index = namesake != nullptr ? namesake->save_index : -1;
  body.soi_radius = 0;
  const Error place = node.origin.error({});
  body.file = place.file;
  body.line = place.line;
  if (const ConfigNode* properties = node.child("Properties")) read_properties(*properties, body);
  if (const ConfigNode* air = node.child("Atmosphere")) read_kopernicus_air(*air, body);
  read_kopernicus_ground(node, stock, body);
  if (const ConfigNode* orbit = node.child("Orbit")) read_orbit(*orbit, system_epoch, body);
  return body;
}

void settle_kopernicus_orbits(SystemDefinition& system, std::span<const ConfigNode* const> nodes,
                              const SystemDefinition& stock) {
  for (BodyDefinition& body : system.bodies) {
    const BodyDefinition* parent = find_body(system, body.parent);
    const auto node = std::find_if(nodes.rbegin(), nodes.rend(), [&](const ConfigNode* candidate) {
      return candidate->text("name") == body.name;
    });
    if (parent != nullptr) settle_orbit(body, *parent, **node, stock);
  }
}

}  // namespace periapse::ksp
