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
  kind.fields = {
      state_field<&Intake::State::is_open>({"is_open", Stale::nothing, "intakeEnabled"})};
  kind.actions = {
      {"toggle", "is_open", {}, {"ToggleAction"}}, {"open", "is_open", 1}, {"close", "is_open", 0}};
  return kind;
}

}  // namespace periapse
