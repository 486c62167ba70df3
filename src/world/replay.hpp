#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "periapse/commands.hpp"

namespace periapse {

/// The commands of a recording that are still to be carried out. A controller could not give them,
/// because they may lie off the grid. Copies share the list.
class Replay {
 public:
  Replay() = default;
  /// `commands` are in order of time.
  Replay(std::vector<TimedCommand> commands, Time end)
      : all_(std::make_shared<const std::vector<TimedCommand>>(std::move(commands))),
        rest_(*all_),
        end_(end) {}

  [[nodiscard]] Time next_time() const { return rest_.empty() ? Time::never() : rest_[0].time; }
  /// There must be one.
  const Command& take() {
    const Command& next = rest_[0].command;
    rest_ = rest_.subspan(1);
    return next;
  }

  [[nodiscard]] std::span<const TimedCommand> rest() const { return rest_; }
  /// None in a world that came from no recording.
  [[nodiscard]] std::optional<Time> end() const { return end_; }

 private:
  std::shared_ptr<const std::vector<TimedCommand>> all_;
  std::span<const TimedCommand> rest_;
  std::optional<Time> end_;
};

}  // namespace periapse
