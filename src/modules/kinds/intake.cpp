// An air intake, which all of a vessel's jets share.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList intake_figures(Intake& it) {
  return {{"area", &it.area}, {"speed", &it.speed}, {"by_mach", &it.by_mach}};
}

std::optional<Intake> read_intake(Config module, Config /*part*/) {
  return Intake{module.number("area", 0), module.number("intakeSpeed", 0),
                ksp::read_curve(module, "machCurve")};
}

}  // namespace

template <>
Behaviour declare<Intake>() {
  Behaviour kind = make_kind<Intake>(intake_figures, read_intake);
  kind.game_modules = {"ModuleResourceIntake"};
  return kind;
}

}  // namespace periapse
