// Balancing an aircraft by its fuel, as Concorde did.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse::aeroplane {

/// Pumps fuel from the rearmost tanks to the foremost, until the centre of mass has moved
/// `distance` m toward the nose, or no more can be moved. Returns the kg that it pumps.
double pump_fuel_forward(Cockpit& cockpit, double distance);

}  // namespace periapse::aeroplane
