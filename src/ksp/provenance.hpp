// What a scenario keeps of the game's files, so that it can be exported.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "io/text_file.hpp"
#include "periapse/load.hpp"

namespace periapse {
namespace ksp {

/// A save or a craft file, and what was made of it. The file itself may change or go meanwhile.
struct GameFile {
  ExactText text;
  World world;  // as it was loaded; each vessel's parts are in the file's order
  VesselId active;
  std::vector<std::size_t> places;  // by vessel, among the VESSEL nodes; some are left out

  [[nodiscard]] bool is_save() const { return !places.empty(); }
};

/// A vessel that was added as a copy of one in a file.
struct Launch {
  std::shared_ptr<const GameFile> file;
  VesselId model;  // in the file's world
  VesselId vessel;
  std::shared_ptr<const Craft> craft;  // the model's, with the ids of the copy's parts
  Time time;
};

}  // namespace ksp

struct Provenance {
  std::shared_ptr<const ksp::GameFile> input;
  std::vector<ksp::Launch> launches = {};
};

/// For a scenario that has just been read from `text`. A craft file has no `places`.
inline void keep_provenance(Scenario& scenario, ExactText text,
                            std::vector<std::size_t> places = {}) {
  scenario.provenance =
      std::make_shared<const Provenance>(Provenance{std::make_shared<const ksp::GameFile>(
          ksp::GameFile{std::move(text), scenario.world, scenario.active, std::move(places)})});
}

}  // namespace periapse
