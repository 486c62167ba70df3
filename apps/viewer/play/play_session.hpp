// A session with a player at it: the keys' orders, the journal, quicksaves and replay.
#pragma once

#include <array>
#include <functional>

#include "periapse/session.hpp"
#include "play/flight_log.hpp"
#include "play/journal.hpp"
#include "play/subject.hpp"

namespace periapse::viewer {

/// What the player's hands hold down. Each runs from -1 to 1.
struct Stick {
  Vec3 rotation = {};
  Vec3 translation = {};
  double throttle_change = 0;
  bool brakes = false;

  friend bool operator==(const Stick&, const Stick&) = default;
};

/// Orders wait for the next `advance`, so what is read from the world stays valid for a frame.
class PlaySession : public Session {
 public:
  static constexpr std::array<double, 11> warps = {1, 2, 4, 10, 50, 100, 1e3, 1e4, 1e5, 1e6, 1e7};

  struct Span {
    Time start;
    Time end;
  };

  /// What another's clock has done to the world in one frame.
  struct Passage {
    std::vector<Event> events = {};
    bool has_changes = false;  // to the set of vessels, in any of its advances
  };
  using Clock = std::function<Passage()>;

  explicit PlaySession(Scenario start, std::shared_ptr<Executor> executor = nullptr);

  /// Carries out the orders, and then one frame of `elapsed` seconds of wall time.
  Frame advance(double elapsed, double budget = infinity);
  /// From now on it is `clock` that advances the world.
  void hand_over(Clock clock) { clock_ = std::move(clock); }
  /// At once, however long it takes. Only a replay can go back.
  void skip_to(Time time);

  [[nodiscard]] Executor* executor() const { return executor_.get(); }
  [[nodiscard]] const Journal& journal() const { return journal_; }
  void alarm(std::string_view text);
  /// It changes when `World::changes` no longer tells all that has happened since the last frame.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

  /// Makes it the active vessel, and lets go of the stick.
  void switch_to(VesselId id);
  /// The active vessel's future, through its nodes.
  [[nodiscard]] const Trajectory& trajectory() const { return trajectory_; }

  /// A refusal goes to the journal.
  void order(Command command);
  /// The active vessel's, with the orders that are waiting.
  [[nodiscard]] Controls controls() const;
  /// Takes over from its pilot.
  void set_controls(Controls controls);
  /// With no mode, SAS is off.
  void choose_sas(std::optional<SasMode> mode);
  void hold_stick(const Stick& stick, double elapsed);

  /// The one that is flying the active vessel, or null.
  [[nodiscard]] const Pilot* flying_pilot() const;
  void engage_pilot(const Result<Mission>& mission);
  void take_controls();

  void set_warp(double rate);
  /// By this many places in `warps`.
  void shift_warp(int steps);
  /// It slows as it nears `time`, and arrives exactly.
  void warp_to(Time time);
  /// To just before a burn, an encounter, the air or the ground; failing those, to an apsis.
  void warp_to_next_event();

  /// The warp follows the pilot, so that a mission takes seconds: it skips the coasts, and slows
  /// near the ground. That lasts until the pilot stops or the player sets a warp.
  void warp_with_pilot();

  /// From now on the active vessel's flight is logged. The log starts again with another vessel,
  /// and when time goes back.
  void keep_log();
  /// Null unless one is kept.
  [[nodiscard]] const FlightLog* log() const { return log_ ? &*log_ : nullptr; }

  void quicksave(const std::string& path, bool force = false);
  void quickload(const std::string& path);

  /// None unless the world is a recording's.
  [[nodiscard]] std::optional<Span> replay() const;

 private:
  void begin();
  void take_stock(std::span<const Event> events);
  void note_remarks();
  void match_pilot();
  [[nodiscard]] Frame advance_world(double duration, double budget);
  void rewind_to(Time time);
  [[nodiscard]] Frame follow_clock();
  [[nodiscard]] ControllerId flying_seat() const;
  [[nodiscard]] Time next_hazard() const;
  [[nodiscard]] Time next_event() const;
  [[nodiscard]] Time next_keyframe() const;

  std::shared_ptr<Executor> executor_;
  Journal journal_;
  Clock clock_;
  std::uint64_t generation_ = 0;
  Trajectory trajectory_;
  std::optional<FlightLog> log_;
  bool warps_with_pilot_ = false;

  std::vector<Command> orders_;
  Stick stick_;
  ControllerId heard_pilot_;  // whose remarks are being copied to the journal, and how many were
  std::size_t remarks_heard_ = 0;

  std::vector<Scenario> keyframes_;  // of a replay, in order of time, as far as it has been seen
};

}  // namespace periapse::viewer
