// Tasks for reinforcement learning. docs/learning.md gives each one's actions, observations and
// score.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "periapse/load.hpp"

namespace periapse::learning {

inline constexpr float observation_limit = 10;

/// How an episode stands. A reward is the change in the score.
struct Standing {
  double score = 0;
  bool is_over = false;
  bool is_won = false;

  /// Ends it with the prize for success or the penalty for failure.
  static Standing ended(double score, bool is_won) {
    return {score + (is_won ? 100 : -20), true, is_won};
  }
};

struct TaskShape {
  std::size_t draws = 0;
  std::size_t actions = 0;
  std::size_t observations = 0;
  double interval = 0;    // s for which an action holds
  double time_limit = 0;  // s
};

/// One world, and the rules of the game that is played in it.
class Task {
 public:
  explicit Task(World start) : start_(std::move(start)), world_(start_) {}
  virtual ~Task() = default;

  [[nodiscard]] virtual std::unique_ptr<Task> clone() const = 0;
  [[nodiscard]] virtual TaskShape shape() const = 0;

  /// Starts an episode. The draws, from -1 to 1, are all of its chance.
  virtual void begin(std::span<const double> draws) = 0;
  /// Flies for one interval. Each number is from -1 to 1.
  virtual void act(std::span<const double> action) = 0;
  /// Called once after each of those.
  virtual Standing observe(std::span<float> observation) = 0;

  /// The agent flies its first vessel.
  [[nodiscard]] const World& world() const { return world_; }

 protected:
  static constexpr VesselId agent = VesselId::at(0);

  void restart() { world_ = start_; }
  /// Our commands are valid, so one is refused only if its vessel is lost, which ends the episode.
  void command(const Command& order) { static_cast<void>(world_.apply(order)); }
  std::span<const Event> advance() { return world_.advance(shape().interval); }

 private:
  World start_;
  World world_;
};

/// Fills an observation in order, and keeps it within its limits.
class Writer {
 public:
  explicit Writer(std::span<float> observation) : rest_(observation) {}

  Writer& operator<<(double number) {
    rest_.front() = std::clamp(static_cast<float>(number), -observation_limit, observation_limit);
    rest_ = rest_.subspan(1);
    return *this;
  }
  Writer& operator<<(Vec3 vector) { return *this << vector.x << vector.y << vector.z; }

 private:
  std::span<float> rest_;
};

inline Vec3 vector_at(std::span<const double> numbers, std::size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

/// The columns are a vessel's right, belly and nose.
inline Mat3 axes_of(const Instruments& instruments) {
  return {cross(instruments.nose, instruments.roof), -instruments.roof, instruments.nose};
}

using SystemPointer = std::shared_ptr<const System>;

/// An empty world, and a built-in craft to fly in it.
struct Hangar {
  Hangar(const SystemPointer& system, const std::string& name)
      : world(system), craft(*(*load_scenario(name)).world.vessel(VesselId::at(0)).craft) {}

  World world;
  Craft craft;
};

/// `system` is Kerbol, on any ground.
std::unique_ptr<Task> make_ascent(const SystemPointer& system);
std::unique_ptr<Task> make_landing(const SystemPointer& system);
std::unique_ptr<Task> make_docking(const SystemPointer& system);
std::unique_ptr<Task> make_pursuit(const SystemPointer& system);
std::unique_ptr<Task> make_evasion(const SystemPointer& system);

}  // namespace periapse::learning
