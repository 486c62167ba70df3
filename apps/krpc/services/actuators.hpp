// What RCS and the other actuators have in common.
#pragma once

#include "services/fittings.hpp"

namespace periapse::krpc {

template <class Self, class Which>
void serve_axes(Members& members) {
  serve_switch<Self, Which, &Authority::pitches>(members, "PitchEnabled");
  serve_switch<Self, Which, &Authority::yaws>(members, "YawEnabled");
  serve_switch<Self, Which, &Authority::rolls>(members, "RollEnabled");
}

}  // namespace periapse::krpc
