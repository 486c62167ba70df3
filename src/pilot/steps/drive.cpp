// On wheels, to a place.
#include "pilot/rover/drive.hpp"

#include "pilot/step.hpp"

namespace periapse {

StepType drive_step() { return make_step({"drive", {"at"}, {"speed"}}, rover::drive); }

}  // namespace periapse
