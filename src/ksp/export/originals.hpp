// The text that each vessel and each part of a world came from.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "io/config_draft.hpp"
#include "ksp/provenance.hpp"

namespace periapse::ksp {

/// One of the two vessels that a port or a claw has joined.
struct DockingRecord {
  const Draft* vessel = nullptr;         // its DOCKEDVESSEL
  std::array<std::string_view, 2> ends;  // the `uid` on each side of the joint
};

/// A vessel as it was when it entered the world, from the save or by a launch.
struct Original {
  Draft header;              // its VESSEL, whose PARTs are emptied
  std::vector<Draft> parts;  // in the order of `craft`
  const Craft* craft = nullptr;
  const Launch* launch = nullptr;  // null for one from the save
  std::vector<bool> shielded = {};
  std::vector<DockingRecord> dockings = {};
};

struct OriginalPart {
  const Original* vessel = nullptr;
  PartIndex index = 0;

  [[nodiscard]] const Draft& node() const { return vessel->parts[index]; }
  [[nodiscard]] const Part& part() const { return vessel->craft->parts[index]; }
  /// Whether a joint held the two together.
  [[nodiscard]] bool touches(const OriginalPart& other) const {
    return vessel == other.vessel && (part().parent == other.index || other.part().parent == index);
  }
};

class Originals {
 public:
  /// `vessel` is a VESSEL, and `craft` and `launch` must outlive this.
  void add(VesselId id, Draft vessel, const Craft* craft, const Launch* launch = nullptr);

  /// Null for a vessel that has split from another, or that no file of the game's describes.
  [[nodiscard]] const Original* find(VesselId id) const;
  [[nodiscard]] std::optional<OriginalPart> find(PartId id) const;

 private:
  std::map<VesselId, Original> vessels_;
  std::map<PartId, const Original*> by_first_part_;  // a vessel's parts are numbered in a row
};

}  // namespace periapse::ksp
