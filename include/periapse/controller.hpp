#pragma once

#include <memory>
#include <string>
#include <vector>

#include "periapse/commands.hpp"

namespace [[gnu::visibility("default")]] periapse {

class World;

using ControllerId = Id<struct ControllerTag>;

/// Something that acts in step with a world, such as a pilot. It reads the world and queues
/// commands, and nothing else, so a log of those replays a run without it.
class Controller {
 public:
  virtual ~Controller() = default;

  /// Called at a point of the flight grid, as time is about to leave it. The commands are then
  /// applied in order. Returns when it next wants to be called,
  /// which is rounded up to a later grid point; or never.
  virtual Time tick(const World& world, std::vector<Command>& commands) = 0;

  /// Called for each of its commands that the world refuses, before the next is applied.
  virtual void refused(const World& /*world*/, const Command& /*command*/, const Error& /*cause*/) {
  }

  /// If so, it is also ticked before every step in which anything flies. This must never change.
  [[nodiscard]] virtual bool follows_flight() const { return false; }

  /// For a copy of the world.
  [[nodiscard]] virtual std::unique_ptr<Controller> clone() const = 0;

  /// For a snapshot: a name by which a loader knows how to restore it, and all of its state.
  [[nodiscard]] virtual std::string kind() const = 0;
  [[nodiscard]] virtual std::string save() const = 0;
};

/// A host's slow system, such as life support. Each flying vessel gets its turn once a period, in a
/// phase that depends only on its id and the absolute step, so that the work is spread evenly. The
/// others are not ticked: keep the time of each vessel's last turn, and settle the gap in one go.
class VesselSystem : public Controller {
 public:
  /// In s; it is rounded to whole steps.
  [[nodiscard]] virtual double period() const = 0;
  virtual void tick_vessel(const World& world, VesselId vessel, std::vector<Command>& commands) = 0;

  Time tick(const World& world, std::vector<Command>& commands) final;
  [[nodiscard]] bool follows_flight() const final { return true; }
};

}  // namespace periapse
