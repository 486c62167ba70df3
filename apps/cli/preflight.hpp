#pragma once

#include <variant>

#include "periapse/load.hpp"
#include "serve.hpp"

namespace periapse::cli {

/// A part is a docking port.
using Aim = std::variant<BodyId, VesselId, PartId>;

/// Does to the active vessel what a player would before starting a script, and returns its target.
/// Throws `Refusal`.
std::optional<Aim> prepare_flight(Scenario& scenario, const ServingFlags& flags);

}  // namespace periapse::cli
