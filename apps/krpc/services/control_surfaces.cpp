// ControlSurface.
#include "services/control_surfaces.hpp"

#include <algorithm>

#include "services/fittings.hpp"

namespace periapse::krpc {
namespace {

constexpr auto surface_class = in_space_center("ControlSurface", "A flap, a fin or an airbrake.");

using RemoteSurface = Remote<surface_class, PartView>;
using ThisSurface = const RemoteSurface&;

ActuatorOverride* deflection_override(ThisSurface it) {
  return find_override(it.game, it.part.id, Wing::kind_name);
}

/// As in the game, the surface is taken off the controls and moved by its angle of deployment.
void override_deflection(ThisSurface it, bool is_on) {
  if (!is_on) return end_override(it.game, it.part.id, Wing::kind_name);
  std::vector<SetField> settings = {{{}, {}, "mechanism", "goal", 1}};
  for (const char* field : {"pitches", "yaws", "rolls", "deploy_angle"})
    settings.push_back({{}, {}, "wing", field, 0});
  begin_override(it.game, it.vessel.client, it.part, Wing::kind_name, settings);
}

/// While it is overridden, that is the angle which it will get back.
double* kept_deploy_angle(ThisSurface it) {
  ActuatorOverride* own = deflection_override(it);
  return own != nullptr ? &own->undo.back().value : nullptr;
}

void serve_deflection(Members& surface) {
  surface.get("DeflectionOverride",
              [](ThisSurface it) { return deflection_override(it) != nullptr; });
  surface.set("DeflectionOverride", &override_deflection);
  surface.get<Float>("Deflection", [](ThisSurface it) {
    return deflection_override(it) != nullptr ? deflection_override(it)->demand.x : 0;
  });
  surface.set("Deflection", [](ThisSurface it, Float share) {
    ActuatorOverride* own = deflection_override(it);
    if (own == nullptr) return;
    const double bounded = std::clamp(share.value, -1.0, 1.0);
    write_field(it, "wing", "deploy_angle", bounded * deploy_limit(it.type));
    own->demand.x = bounded;
  });
  surface.get<Float>("DeployAngle", [](ThisSurface it) {
    return kept_deploy_angle(it) != nullptr ? *kept_deploy_angle(it)
                                            : it.part.state<Wing>().deploy_angle;
  });
  surface.set("DeployAngle", [](ThisSurface it, Float angle) {
    const double bounded = std::clamp(angle.value, -deploy_limit(it.type), deploy_limit(it.type));
    if (kept_deploy_angle(it) == nullptr) return write_field(it, "wing", "deploy_angle", bounded);
    *kept_deploy_angle(it) = bounded;
  });
  surface.get<Float>("MaxDeployAngle", [](ThisSurface it) { return deploy_limit(it.type); });
  surface.get<Float>("MinDeployAngle", [](ThisSurface it) { return -deploy_limit(it.type); });
}

}  // namespace

double authority_limiter(const PartView& it) {
  const Wing::State state = it.part.state<Wing>();
  return 100 * state.limit * state.overtravel;
}

void set_authority_limiter(const PartView& it, double percent) {
  for (const char* field : {"limit", "overtravel"})
    write_field(it, "wing", field, std::abs(percent) / 100);
}

double deploy_limit(const PartType& type) { return 1.5 * to_degrees(type.figures<Wing>().range); }

void serve_control_surfaces(Table& table) {
  Members surface =
      serve_fitting<surface_class, has_flap>(table, "ControlSurface", "ControlSurfaces");
  serve_axes<RemoteSurface>(surface, "wing");
  serve_flag<RemoteSurface>(surface, "Inverted", {"wing", "is_deploy_reversed"});
  surface.get<Float>("AuthorityLimiter", [](ThisSurface it) { return authority_limiter(it); });
  surface.set("AuthorityLimiter",
              [](ThisSurface it, Float percent) { set_authority_limiter(it, percent); });
  surface.get("Deployed", [](ThisSurface it) { return is_out(it.part); });
  surface.set("Deployed", [](ThisSurface it, bool deployed) { deploy(it, deployed); });
  surface.get<Float>("SurfaceArea",
                     [](ThisSurface it) { return it.type.figures<Wing>().moving_share; });
  surface.get("AvailableTorque", [](ThisSurface it) {
    const std::vector<FlapReading>& flaps = it.vessel.actuators().flaps;
    const auto own = std::ranges::find(flaps, it.index, &FlapReading::part);
    return both_ways(own == flaps.end() ? Vec3{} : own->torque);
  });
  serve_deflection(surface);
}

}  // namespace periapse::krpc
