#include "ksp/kopernicus/orbit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "celestial/calendar.hpp"
#include "celestial/influence.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"

namespace periapse::ksp {
namespace {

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
      angle("meanAnomalyAtEpochD", node.number("meanAnomalyAtEpoch", orbit.mean_anomaly));
  body.epoch = node.number("epoch", body.epoch) + system_epoch;
  body.orbital_period = std::max(node.number("period", 0), 0.0);
  body.colour = read_colour(node.text("color"), body.colour);
}

/// Blames the line that set the orbit's size or shape, or else the parent's radius.
void check_orbit(const ConfigNode& node, const PackBody& body, const PackBody& parent) {
  check_range(node, "semiMajorAxis", 1, 1e20);
  const Elements& orbit = body.orbit;
  if (const double given = node.number("eccentricity", 0); given < 0 || given >= 1)
    node.get("eccentricity")
        .origin.refuse(fmt::format(
            "body {}: its orbit must be an ellipse, with an eccentricity from 0 to under 1",
            quote(body.name)));
  if (orbit.semi_major_axis == 0 ||
      orbit.semi_major_axis * (1 - orbit.eccentricity) > parent.radius)
    return;
  const ConfigNode* properties = parent.node->child("Properties");
  for (const ConfigValue* cause :
       {node.find("semiMajorAxis"), node.find("eccentricity"),
        properties != nullptr ? properties->find("radius") : nullptr, node.find("referenceBody")}) {
    if (cause != nullptr)
      cause->origin.refuse(fmt::format("body {}: its orbit passes through {}", quote(body.name),
                                       quote(parent.name)));
  }
}

double kepler_period(double semi_major_axis, double mu) {
  return 2 * pi * semi_major_axis * std::sqrt(semi_major_axis / mu);
}

/// A stock body that no pack has changed keeps the game's own figure to the last digit.
void keep_stock_digits(double& figure, double stock_figure) {
  if (std::abs(figure / stock_figure - 1) < 1e-13) figure = stock_figure;
}

class OrbitReader {
 public:
  OrbitReader(std::span<PackBody> bodies, const OrbitRules& rules, const SystemDefinition& stock)
      : bodies_(bodies), rules_(rules), stock_(stock) {
    // A reference goes to the first of these that has it.
    for (const PackBody& body : bodies) by_reference_.emplace(body.node->text("identifier"), &body);
    for (const PackBody& body : bodies) {
      for (const ConfigValue* list : body.node->find_all("implements")) {
        for (const std::string_view name : split(list->text, ", "))
          by_reference_.emplace(name, &body);
      }
    }
    for (const PackBody& body : bodies) by_reference_.emplace(body.name, &body);
    for (const PackBody& body : bodies) by_reference_.emplace(body.identifier, &body);
  }

  /// The game spawns the body on its `Orbit`. Kopernicus then reads `PostSpawnOrbit` over that by
  /// the same steps, so it adds the epoch, and shortens a solar day, a second time.
  void read(PackBody& body) const {
    const ConfigNode* first = body.node->child("Orbit");
    const ConfigNode* second = body.node->child("PostSpawnOrbit");
    const PackBody* parent = place(body, first);
    if (parent != nullptr && body.node->flag("finalizeOrbit", false) && body.orbital_period == 0)
      body.orbital_period = kepler_period(body.orbit.semi_major_axis, parent->mu + body.mu);
    if (parent != nullptr) settle_day(body, *parent);
    if (second != nullptr) parent = place(body, second);
    if (parent == nullptr) return;
    if (const ConfigNode* last = second != nullptr ? second : first)
      check_orbit(*last, body, *parent);
    if (second != nullptr) settle_day(body, *parent);
    settle_sphere(body, *parent, second == nullptr && body.node->flag("finalizeOrbit", false));
    if (const BodyDefinition* original = find_stock_body(stock_, body.name)) {
      keep_stock_digits(body.soi_radius, original->soi_radius);
      keep_stock_digits(body.rotation_period, original->rotation_period);
    }
  }

 private:
  /// Returns the parent; null for the root.
  const PackBody* place(PackBody& body, const ConfigNode* orbit) const {
    if (orbit != nullptr) read_orbit(*orbit, rules_.epoch, body);
    if (body.parent.empty()) return nullptr;
    const auto parent = by_reference_.find(body.parent);
    if (parent == by_reference_.end()) {
      const ConfigValue* given = orbit != nullptr ? orbit->find("referenceBody") : nullptr;
      (given != nullptr ? given->origin : body.node->origin)
          .refuse(fmt::format("body {}: its parent is an unknown body {}{}", quote(body.name),
                              quote(body.parent),
                              suggest_among(body.parent, bodies_, &PackBody::name)));
    }
    body.parent = parent->second->name;
    return parent->second;
  }

  static void settle_day(PackBody& body, const PackBody& parent) {
    if (body.has_solar_day && body.orbit.semi_major_axis > 0)
      body.rotation_period = sidereal_day(body.rotation_period, period_of(body, parent));
  }

  /// `finalizeOrbit` asks for a floor under the sphere of influence. We use that floor too for any
  /// body that would stick out of its own sphere.
  void settle_sphere(PackBody& body, const PackBody& parent, bool is_finalized) const {
    if (body.soi_radius != 0 && !rules_.recomputes_spheres)
      return check_range(*body.node->child("Properties"), "sphereOfInfluence", body.top_of_air(),
                         1e20);
    body.soi_radius = laplace_radius(body.orbit.semi_major_axis, body.mu, parent.mu);
    const double top = body.top_of_air();
    if ((is_finalized && !rules_.recomputes_spheres) || body.soi_radius <= top)
      body.soi_radius = std::max({body.soi_radius, 2 * body.radius, body.radius + 40e3, top});
  }

  std::span<PackBody> bodies_;
  const OrbitRules& rules_;
  const SystemDefinition& stock_;
  std::map<std::string_view, const PackBody*> by_reference_;
};

}  // namespace

double period_of(const BodyDefinition& body, const BodyDefinition& parent) {
  return body.orbital_period > 0 ? body.orbital_period
                                 : kepler_period(body.orbit.semi_major_axis, parent.mu);
}

void read_kopernicus_orbits(std::span<PackBody> bodies, const OrbitRules& rules,
                            const SystemDefinition& stock) {
  // The first body with no orbit is the root, whatever its template goes round.
  const auto has_no_orbit = [](const PackBody& body) {
    return body.node->child("Orbit") == nullptr;
  };
  const auto is_root = [&](const PackBody& body) {
    return has_no_orbit(body) && body.parent.empty();
  };
  const auto root = std::ranges::find_if(bodies, has_no_orbit);
  if (root != bodies.end() && std::ranges::none_of(bodies, is_root)) root->parent.clear();
  const OrbitReader reader(bodies, rules, stock);
  for (PackBody& body : bodies) reader.read(body);
}

}  // namespace periapse::ksp
