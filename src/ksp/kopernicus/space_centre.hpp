// Where a pack's craft are launched.
#pragma once

#include <span>

#include "io/config_node.hpp"
#include "periapse/system.hpp"

namespace periapse::ksp {

/// Gives `home` its pad and its runway. They have the places that they have on `kerbin`, unless one
/// of `placings` moves them. Each of those is a SpaceCenter or a PQSCity node, or null.
void place_space_centre(BodyDefinition& home, const BodyDefinition& kerbin,
                        std::span<const ConfigNode* const> placings);

/// The PQSCity of the site at which the KSCSwitcher plug-in starts a game; null if it names none.
const ConfigNode* default_launch_site(const ConfigNode& switcher);

/// Obeys the `removeLaunchSites` of a Kopernicus node.
void remove_launch_sites(const ConfigNode& system, Terrain& terrain);

}  // namespace periapse::ksp
