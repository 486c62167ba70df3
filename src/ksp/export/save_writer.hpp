// A scenario as a save for the game.
//
// Each writer in this folder compares the world with the one that was loaded, and touches only the
// keys of what differs. So whatever a run has left alone, or we do not model, keeps its bytes.
#pragma once

#include <string>

#include "core/refusal.hpp"
#include "periapse/load.hpp"

namespace periapse::ksp {

/// The bytes of the file. The scenario's input must be a save.
std::string write_save(const Scenario& scenario, Warnings& warnings);

}  // namespace periapse::ksp
