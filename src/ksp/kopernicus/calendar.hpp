#pragma once

#include <optional>
#include <span>

#include "ksp/kopernicus/body.hpp"

namespace periapse::ksp {

/// The calendar that the Kronometer plug-in sets, if `kronometer` is not null. Otherwise it is the
/// home world's solar day, and its year about the nearest star.
std::optional<Calendar> read_pack_calendar(std::span<const PackBody> bodies, const PackBody& home,
                                           const ConfigNode* kronometer, Warnings& warnings);

}  // namespace periapse::ksp
