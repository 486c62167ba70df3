#include "ksp/kopernicus/body.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "celestial/air_profile.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "ksp/kopernicus/air.hpp"
#include "ksp/kopernicus/ground.hpp"

namespace periapse::ksp {
namespace {

constexpr double game_gravitational_constant = 6.67408e-11;
constexpr double kerbin_solar_day = 21600;  // s

void read_template(const ConfigNode& model, const SystemDefinition& stock, PackBody& body) {
  const ConfigValue& name = model.get("name");
  const BodyDefinition* found = find_stock_body(stock, name.text);
  if (found == nullptr) {
    name.origin.refuse(quote(name.text) + " is not a stock body" +
                       suggest_among(name.text, stock.bodies, &BodyDefinition::name));
  }
  static_cast<BodyDefinition&>(body) = *found;
  body.is_star = found->parent.empty();
  body.has_solar_day = found->name == stock.home;
  if (body.has_solar_day) body.rotation_period = kerbin_solar_day;
  if (model.flag("removeAtmosphere", false)) body.atmosphere = {};
}

/// Of the three ways to give gravity, the most direct wins. A resized template keeps its weight.
void read_properties(const ConfigNode& node, PackBody& body) {
  const double radius = node.number("radius", body.radius);
  check_range(node, "radius", 1e-2, 1e15);
  if (body.radius > 0) body.mu *= (radius / body.radius) * (radius / body.radius);
  body.radius = radius;
  if (node.find("gravParameter") != nullptr) {
    check_range(node, "gravParameter", 1e-6, 1e30);
    body.mu = node.get("gravParameter").number();
  } else if (node.find("mass") != nullptr) {
    check_range(node, "mass", 2e4, 1e40);
    body.mu = node.get("mass").number() * game_gravitational_constant;
  } else if (node.find("geeASL") != nullptr) {
    check_range(node, "geeASL", 1e-30, 1e30);
    body.mu = node.get("geeASL").number() * standard_gravity * radius * radius;
  }
  const bool rotates = node.flag("rotates", true);
  body.rotation_period = rotates ? node.number("rotationPeriod", body.rotation_period) : 0;
  body.tidally_locked = rotates && node.flag("tidallyLocked", body.tidally_locked);
  body.has_solar_day = node.flag("solarRotationPeriod", body.has_solar_day);
  body.initial_rotation =
      to_radians(node.number("initialRotation", to_degrees(body.initial_rotation)));
  body.is_star = node.flag("isStar", body.is_star);
  if (node.text("sphereOfInfluence") != "Infinity") {
    body.soi_radius = node.number("sphereOfInfluence", 0);
  }
}

/// Patches add their lines at the end of a node.
const Origin& latest_line(const ConfigNode& node) {
  if (!node.children.empty()) return node.children.back().origin;
  return node.values.empty() ? node.origin : node.values.back().origin;
}

}  // namespace

void check_range(const ConfigNode& node, std::string_view key, double least, double most) {
  const double figure = node.number(key, least);
  if (figure < least || figure > most)
    node.get(key).origin.refuse(
        fmt::format("{} is {}, but must be from {} to {}", key, figure, least, most));
}

const BodyDefinition* find_stock_body(const SystemDefinition& stock, std::string_view name) {
  const auto found = std::ranges::find_if(stock.bodies, [&](const BodyDefinition& body) {
    return !name.empty() && (body.name == name || body.identifier == name);
  });
  return found == stock.bodies.end() ? nullptr : &*found;
}

PackBody read_kopernicus_body(const ConfigNode& node, const SystemDefinition& stock) {
  PackBody body;
  body.node = &node;
  if (const ConfigNode* model = node.child("Template")) read_template(*model, stock, body);
  body.name = node.get("name").text;
  const BodyDefinition* namesake = find_stock_body(stock, body.name);
  body.identifier = node.text("identifier", namesake != nullptr ? namesake->identifier : "");
  // Kopernicus renumbers bodies as it loads, and names them in saves instead.
  body.save_index = namesake != nullptr ? namesake->save_index : -1;
  body.soi_radius = 0;
  const Error place = node.origin.error({});
  body.file = place.file;
  body.line = place.line;
  if (const ConfigNode* properties = node.child("Properties")) read_properties(*properties, body);
  if (const ConfigNode* air = node.child("Atmosphere")) {
    read_kopernicus_air(*air, body);
    if (const std::string cause = check_air(body.atmosphere); !cause.empty())
      latest_line(*air).refuse(fmt::format("body {}: {}", quote(body.name), cause));
  }
  read_kopernicus_ground(node, stock, body);
  return body;
}

}  // namespace periapse::ksp
