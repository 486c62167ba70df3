#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "periapse/world.hpp"

namespace periapse::cli {

/// Remembers what wrecked each vessel. A wreck is a vessel that was destroyed, or that lost its
/// last command part to a crash or to heat. One that was recovered is no wreck.
class WreckLog {
 public:
  /// Call it for each world that is loaded. The causes are kept, since a save holds none.
  void begin(const World& world);
  /// Call it after each advance.
  void observe(const World& world, std::span<const Event> events);

  /// A sentence with the vessel's name, the cause and the date; none if it is no wreck.
  [[nodiscard]] std::optional<std::string> explain(const World& world, VesselId id) const;

 private:
  void note_command(const VesselStatus& vessel);

  std::set<VesselId> commanded_;         // those with a command part
  std::map<VesselId, VesselId> struck_;  // what each last collided with
  std::map<VesselId, Event> losses_;     // the event that ended each, or took its last command part
};

}  // namespace periapse::cli
