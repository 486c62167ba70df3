// The way back to the game. See docs/export.md.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "periapse/load.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Writes a scenario that was loaded from a KSP save as a save again: the input's own text, with
/// what has changed since. The file is written as `save_file` does, and only `force` replaces a
/// save.
Result<Done> export_save(const Scenario& scenario, const std::string& path, bool force = false,
                         std::vector<Error>* warnings = nullptr);

/// Refuses what `export_save` would for its input or its path, so that no run is spent first.
Result<Done> check_export(const Scenario& scenario, const std::string& path, bool force = false);

/// Tells the export that `added`, which has just been added, is a copy of `model`: a craft, with
/// its parts' ids, from a scenario of that provenance. Without this, an export leaves the vessel
/// out.
void note_launch(Scenario& scenario, VesselId added, const Craft& model,
                 const std::shared_ptr<const Provenance>& provenance);

}  // namespace periapse
