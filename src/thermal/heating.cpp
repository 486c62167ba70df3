#include "thermal/heating.hpp"

#include <algorithm>

#include "aero/part_cube.hpp"
#include "core/elementary.hpp"
#include "thermal/skin.hpp"

namespace periapse {
namespace {

constexpr double ablator_specific_heat = 400;  // J/(kg K)
constexpr double leak_share = 0.01;            // of the wetted area, heated wherever it faces
constexpr double cone_share = 0.3;             // of the flux, within the leading part's shock cone
constexpr double direction_steps = 12;         // shadows are cast again for each such step

/// factor base^exponent. The game's own exponents need no logarithm.
double power_law(double factor, double base, double exponent) {
  if (exponent == 0) return factor;
  if (exponent == 1) return factor * base;
  if (exponent == 3) return factor * base * base * base;
  const double root = std::sqrt(base);
  if (exponent == 0.5) return factor * root;
  if (exponent == 0.75) return factor * root * std::sqrt(root);
  return base > 0 ? factor * elementary::pow(base, exponent) : 0;
}

/// From 0 where the blend starts to 1 where it ends.
double hypersonic_share(const Convection& law, double mach) {
  if (mach <= law.blend_start) return 0;
  if (mach >= law.blend_end) return 1;
  const double share = (mach - law.blend_start) / (law.blend_end - law.blend_start);
  return power_law(1, share, law.blend_power);
}

/// W/(m2 K). The slow law's power of the density is taken out of both, since they usually share it.
double convection(const Convection& law, const Air& air, double speed, double mach) {
  const double slow = law.factor * (law.base + power_law(1, speed, law.speed_power));
  const double hypersonic =
      power_law(power_law(law.hypersonic_factor / 1e7, speed, law.hypersonic_speed_power),
                air.density, law.hypersonic_density_power - law.density_power);
  return power_law(std::lerp(slow, hypersonic, hypersonic_share(law, mach)), air.density,
                   law.density_power);
}

double leading_area(const FaceValues& faces, Vec3 direction) {
  return std::abs(direction.x) * faces[direction.x > 0 ? 0 : 1] +
         std::abs(direction.y) * faces[direction.y > 0 ? 2 : 3] +
         std::abs(direction.z) * faces[direction.z > 0 ? 4 : 5];
}

/// The share of a disc that another hides, taken as linear between touching and concentric.
double hidden_share(double radius, double other_radius, double apart) {
  const double smaller = std::min(radius, other_radius);
  const double overlap = std::min(1.0, (radius + other_radius - apart) / (2 * smaller));
  return overlap * (smaller * smaller) / (radius * radius);
}

struct Ablation {
  Tank* tank = nullptr;
  double rate = 0;   // units/s
  double power = 0;  // W
  double slope = 0;  // W/K
};

Ablation ablation_of(Part& part) {
  const auto& shield = part.type->figures<HeatShield>();
  if (!part.type->has<HeatShield>() || part.temperature <= shield.threshold) return {};
  const auto tank = std::ranges::find(part.tanks, shield.resource, &Tank::resource);
  if (tank == part.tanks.end()) return {};
  const double exponent = shield.loss_exponent / part.temperature;
  const double rate = shield.loss_constant * elementary::exp(exponent) * tank->amount;
  const double power = rate * tank->unit_mass * ablator_specific_heat * shield.pyrolysis_factor;
  return {&*tank, rate, power, std::max(0.0, -power * exponent / part.temperature)};
}

}  // namespace

double shock_temperature(const Convection& law, double speed, double mach) {
  return std::lerp(law.shock_factor * speed,
                   power_law(law.hypersonic_shock_factor, speed, law.hypersonic_shock_power) / 2,
                   hypersonic_share(law, mach));
}

Heating::Heating(const Craft& craft, const Surfaces& surfaces, const std::vector<bool>& shielded) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (shielded[i]) continue;
    const Part& part = craft.parts[i];
    // An open canopy tears by a rule of its own; what is heated here is its housing.
    const DragCube cube =
        part.type->has<Parachute>() ? cube_at(part, 0, false) : surfaces.exposed[i];
    const double wetted = wetted_area(cube.area);
    parts_.push_back(
        {i, cube.centre, cube.area, cube.outline, wetted,
         part.type->emissivity * stefan_boltzmann * wetted,
         skin_capacity(*part.type,
                       cube_at(part, part.type->has<Parachute>() ? 0 : part.deployment(), false),
                       cube),
         part.type->maximum_temperature, part.type->has<HeatShield>()});
  }
  discs_.resize(parts_.size());
}

void Heating::cast_shadows(const Craft& craft, const Key& key) {
  shadow_key_ = key;
  const Vec3 direction = normalized({key[0], key[1], key[2]});
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    HeatedPart& skin = parts_[i];
    const Pose& pose = craft.parts[skin.part].pose;
    const Vec3 local = pose.rotation.inverse() * direction;
    const Vec3 centre = pose * skin.centre;
    const double depth = -dot(centre, direction);
    discs_[i] = {i, depth, centre + direction * depth,
                 std::sqrt(leading_area(skin.outline, local) / pi + 1e-8)};
    skin.heated = leading_area(skin.exposed, local) + leak_share * skin.wetted;
  }
  if (key[3] == 0) return;
  std::ranges::sort(discs_, {}, [](const Disc& disc) { return std::pair(disc.depth, disc.skin); });
  for (std::size_t i = 1; i < discs_.size(); ++i) {
    const Disc& disc = discs_[i];
    double lit = 1;
    for (std::size_t ahead = i; ahead-- > 0 && lit > 0;) {
      const Disc& other = discs_[ahead];
      const Vec3 apart = disc.across - other.across;
      const double reach = disc.radius + other.radius;
      if (dot(apart, apart) < reach * reach && other.depth < disc.depth - 1e-3)
        lit = std::min(lit, 1 - hidden_share(disc.radius, other.radius, length(apart)));
    }
    HeatedPart& skin = parts_[disc.skin];
    const Disc& leader = discs_[0];
    const bool in_cone = length(disc.across - leader.across) < disc.depth - leader.depth;
    skin.heated =
        std::min(skin.heated, lit * pi * disc.radius * disc.radius + leak_share * skin.wetted) *
        (in_cone ? cone_share : 1);
  }
}

Heating::Stream Heating::meet(const Craft& craft, const Air& air, Vec3 velocity) {
  const double speed = length(velocity);
  const double mach = air.density > 0 ? speed / air.speed_of_sound : 0;
  const Vec3 steps = normalized(velocity, {0, 0, 1}) * direction_steps;
  // Below Mach 1.5 the flux is too small to be worth a shadow, or a direction.
  const Key key = mach > 1.5 ? Key{std::round(steps.x), std::round(steps.y), std::round(steps.z), 1}
                             : Key{0, 0, direction_steps, 0};
  if (key != shadow_key_) cast_shadows(craft, key);
  const Convection& law = craft.physics->convection;
  return {std::max(air.temperature, shock_temperature(law, speed, mach)),
          convection(law, air, speed, mach)};
}

void Heating::read(Craft& craft, const Air& air, Vec3 velocity, double radiant,
                   std::span<HeatReading> readings) {
  const auto [outside, coefficient] = meet(craft, air, velocity);
  for (const HeatedPart& skin : parts_) {
    Part& part = craft.parts[skin.part];
    HeatReading& reading = readings[skin.part];
    reading.convection = coefficient * skin.heated * (outside - part.temperature);
    reading.radiation = skin.radiance * (fourth_power(radiant) - fourth_power(part.temperature));
    reading.internal -= ablation_of(part).power;
  }
}

void Heating::warm(Craft& craft, const Air& air, Vec3 velocity, double radiant, double duration,
                   std::vector<PartIndex>& burned) {
  const auto [outside, coefficient] = meet(craft, air, velocity);
  const double background_glow = fourth_power(radiant);
  for (const HeatedPart& skin : parts_) {
    Part& part = craft.parts[skin.part];
    const double cubed = part.temperature * part.temperature * part.temperature;
    const double conductance = coefficient * skin.heated;
    const Ablation ablation = skin.ablates ? ablation_of(part) : Ablation{};
    const double power = conductance * (outside - part.temperature) - ablation.power -
                         skin.radiance * (cubed * part.temperature - background_glow);
    // One Newton step of backward Euler, which is stable however thin the skin.
    const double slope = conductance + 4 * skin.radiance * cubed + ablation.slope;
    part.temperature += power * duration / (skin.capacity + slope * duration);
    if (ablation.tank != nullptr)
      ablation.tank->amount = std::max(0.0, ablation.tank->amount - ablation.rate * duration);
    if (part.temperature > skin.limit) burned.push_back(skin.part);
  }
}

}  // namespace periapse
