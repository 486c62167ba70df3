// Moves an apsis, or makes a circle.
#include "pilot/route/reshaping.hpp"
#include "pilot/step.hpp"

namespace periapse {

StepType circularise_step() { return make_step({"circularise"}, reshape_orbit); }

StepType apoapsis_step() { return make_step({"apoapsis", {"altitude"}}, reshape_orbit); }

StepType periapsis_step() { return make_step({"periapsis", {"altitude"}}, reshape_orbit); }

}  // namespace periapse
