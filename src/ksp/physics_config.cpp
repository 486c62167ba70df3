#include "ksp/physics_config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/game_units.hpp"

namespace periapse::ksp {
namespace {

/// Calls `visit` with the key of each figure, the figure, and the most that it may be.
void visit_figures(auto& physics, const auto& visit) {
  constexpr double factor = 1e6;
  constexpr double power = 10;
  visit("dragMultiplier", physics.drag_multiplier, factor);
  visit("dragCubeMultiplier", physics.drag_cube_multiplier, factor);
  visit("angularDragMultiplier", physics.angular_drag_multiplier, factor);
  visit("liftMultiplier", physics.lift_multiplier, factor);
  visit("liftDragMultiplier", physics.lift_drag_multiplier, factor);
  visit("bodyLiftMultiplier", physics.body_lift_multiplier, factor);
  auto& heat = physics.convection;
  visit("newtonianConvectionFactorTotal", heat.factor, factor);
  visit("newtonianConvectionFactorBase", heat.base, factor);
  visit("newtonianVelocityExponent", heat.speed_power, power);
  visit("newtonianDensityExponent", heat.density_power, power);
  visit("newtonianTemperatureFactor", heat.shock_factor, factor);
  visit("machConvectionFactor", heat.hypersonic_factor, factor);
  visit("machConvectionVelocityExponent", heat.hypersonic_speed_power, power);
  visit("machConvectionDensityExponent", heat.hypersonic_density_power, power);
  visit("machTemperatureScalar", heat.hypersonic_shock_factor, factor);
  visit("machTemperatureVelocityExponent", heat.hypersonic_shock_power, power);
  visit("newtonianMachTempLerpStartMach", heat.blend_start, factor);
  visit("newtonianMachTempLerpEndMach", heat.blend_end, factor);
  visit("newtonianMachTempLerpExponent", heat.blend_power, power);
}

void visit_drag_curves(auto& physics, const auto& visit) {
  visit("DRAG_TIP", physics.drag_tip);
  visit("DRAG_SURFACE", physics.drag_surface);
  visit("DRAG_TAIL", physics.drag_tail);
  visit("DRAG_MULTIPLIER", physics.drag_by_mach);
  visit("DRAG_CD_POWER", physics.drag_coefficient_power);
  visit("DRAG_CD", physics.drag_coefficient);
  visit("DRAG_PSEUDOREYNOLDS", physics.drag_by_reynolds);
}

void visit_lift_curves(auto& set, const auto& visit) {
  visit("lift", set.lift);
  visit("liftMach", set.lift_by_mach);
  visit("drag", set.drag);
  visit("dragMach", set.drag_by_mach);
}

/// With their values in KSP 1.12.
constexpr auto fixed_settings =
    std::to_array<std::pair<std::string_view, double>>({{"standardSpecificHeatCapacity", 800},
                                                        {"internalHeatProductionFactor", 0.025},
                                                        {"spaceTemperature", 4},
                                                        {"solarLuminosityAtHome", 1360},
                                                        {"solarInsolationAtHome", 0.15},
                                                        {"radiationFactor", 1},
                                                        {"convectionFactorSplashed", 5000},
                                                        {"fullConvectionAreaMin", 0.2},
                                                        {"fullToCrossSectionLerpStart", 0.8},
                                                        {"fullToCrossSectionLerpEnd", 1.5},
                                                        {"turbulentConvectionStart", 100},
                                                        {"turbulentConvectionEnd", 200},
                                                        {"turbulentConvectionMult", 50},
                                                        {"conductionFactor", 120},
                                                        {"skinSkinConductionFactor", 0.003},
                                                        {"skinInternalConductionFactor", 0.005},
                                                        {"shieldedConductionFactor", 0.01},
                                                        {"analyticLerpRateSkin", 0.003},
                                                        {"analyticLerpRateInternal", 0.001},
                                                        {"buoyancyScalar", 1.2},
                                                        {"buoyancyWaterDragScalar", 4.5},
                                                        {"buoyancyWaterDragScalarEnd", 0.15},
                                                        {"buoyancyWaterLiftScalarEnd", 0.025},
                                                        {"buoyancyWaterAngularDragScalar", 0.001},
                                                        {"buoyancyCrashToleranceMult", 1.2},
                                                        {"jointBreakForceFactor", 50},
                                                        {"jointBreakTorqueFactor", 50},
                                                        {"maxAngularVelocity", 50},
                                                        {"kerbalCrewMass", 0.045},
                                                        {"perSeatReduction", 0.045},
                                                        {"perCommandSeatReduction", 0.094}});

void warn_of_fixed_settings(const ConfigNode& source, Warnings& warnings) {
  for (const auto& [key, usual] : fixed_settings) {
    const ConfigValue* value = source.find(key);
    if (value == nullptr || std::abs(parse_number(value->text).value_or(0) / usual - 1) < 1e-6)
      continue;
    warnings.push_back(value->origin.error(fmt::format(
        "{} = {} is not obeyed: that setting of the physics is not modelled", key, value->text)));
  }
}

}  // namespace

void read_physics(const ConfigNode& source, Physics& physics, Warnings& warnings) {
  visit_figures(physics, [&](std::string_view key, double& figure, double most) {
    figure = source.number(key, figure);
    if (figure < 0 || figure > most)
      source.get(key).origin.refuse(fmt::format("{} must be from 0 to {}", key, most));
  });
  visit_drag_curves(physics, [&](std::string_view key, KeyCurve& curve) {
    if (source.child(key) != nullptr) curve = read_curve(source, key);
  });
  warn_of_fixed_settings(source, warnings);
  const ConfigNode* sets = source.child("LIFTING_SURFACE_CURVES");
  if (sets == nullptr) return;
  for (const ConfigNode& node : sets->children) {
    LiftCurves set;
    set.name = node.text("name");
    visit_lift_curves(
        set, [&](std::string_view key, KeyCurve& curve) { curve = read_curve(node, key); });
    std::erase_if(physics.lifting_surfaces,
                  [&](const LiftCurves& known) { return known.name == set.name; });
    physics.lifting_surfaces.push_back(std::move(set));
  }
}

std::string stock_physics_config() {
  std::string text = "PHYSICSGLOBALS {\n";
  const auto write_figure = [&](std::string_view key, double figure, auto... /*most*/) {
    text += fmt::format("{} = {}\n", key, figure);
  };
  const auto write_curve = [&](std::string_view name, const KeyCurve& curve) {
    text += fmt::format("{} {{\n", name);
    for (const auto& [x, y, slope_in, slope_out] : curve.keys)
      text += fmt::format("key = {} {} {} {}\n", x, y, slope_in, slope_out);
    text += "}\n";
  };
  const Physics& physics = *Physics::stock();
  visit_figures(physics, write_figure);
  for (const auto& [key, usual] : fixed_settings) write_figure(key, usual);
  visit_drag_curves(physics, write_curve);
  text += "LIFTING_SURFACE_CURVES {\n";
  for (const LiftCurves& set : physics.lifting_surfaces) {
    text += fmt::format("LIFTING_SURFACE {{ name = {}\n", set.name);
    visit_lift_curves(set, write_curve);
    text += "}\n";
  }
  return text + "} }";
}

}  // namespace periapse::ksp
