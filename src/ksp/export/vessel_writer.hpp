#pragma once

#include "ksp/export/couplings.hpp"
#include "ksp/export/crew_book.hpp"
#include "ksp/export/fresh_ids.hpp"

namespace periapse::ksp {

/// Makes the VESSEL of each vessel in `end`, from the text of the vessels that its parts began in.
struct VesselWriter {
  const World& start;
  const World& end;
  VesselId first_active;
  VesselId active;
  const Originals& originals;
  const Uids& survivors;
  FreshIds& ids;
  CrewBook& crew;

  /// The vessel, or else each of its parts, must have an original.
  [[nodiscard]] Draft write(VesselId id) const;
};

}  // namespace periapse::ksp
