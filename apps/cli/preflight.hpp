#pragma once

#include "periapse/session.hpp"
#include "serve.hpp"

namespace periapse::cli {

/// Does what a player would before starting a script. Throws `Refusal`.
void prepare_flight(Session& session, const ServingFlags& flags);

}  // namespace periapse::cli
