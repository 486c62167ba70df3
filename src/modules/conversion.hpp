// What converters and drills have in common.
#pragma once

#include "modules/kind.hpp"

namespace periapse {

FigureList converter_figures(Converter& it);

/// From a MODULE with INPUT_RESOURCE and OUTPUT_RESOURCE nodes, and the core heat of its PART.
Converter read_conversion(Config module, Config part);

/// Adds the fields, the actions and the hooks that both kinds have.
void add_conversion(Behaviour& kind);

/// Null if the figures can be flown.
const char* fault_in_conversion(const Converter& converter);

/// At the pace that its crew and its cooling allow.
Recipe recipe_of(const Converter& converter, const Workplace& workplace);

}  // namespace periapse
