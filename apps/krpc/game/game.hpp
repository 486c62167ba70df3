#pragma once

#include "game/game_state.hpp"
#include "game/readings.hpp"
#include "game/save_folder.hpp"
#include "options.hpp"
#include "wire/objects.hpp"

namespace periapse::krpc {

/// A session, seen as the game that kRPC's scripts expect. Its clock moves in ticks of one flight
/// step, in each of which the world advances by that times the warp.
class Game {
 public:
  static constexpr std::size_t snapshot_limit = 256;

  /// A scenario's pilot is dismissed: the clients fly. Both must outlive this.
  Game(Session& own_session, Listener& listener, const Options& options);

  [[nodiscard]] const World& world() const { return session.world(); }
  [[nodiscard]] const System& system() const { return world().system(); }
  /// Throws a `Refusal` if the present system has none such.
  [[nodiscard]] const Body& body(BodyId id) const;
  [[nodiscard]] Time now() const { return world().time(); }
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
  /// The ticks of a paused world count toward it too.
  [[nodiscard]] bool is_at_limit() const;

  /// Null only in a world with no vessels.
  [[nodiscard]] VesselId active() const { return session.active(); }
  void activate(VesselId id);
  VesselState& state_of(VesselId id);

  /// Throws a `Refusal` if it is refused. Every reading is stale after it.
  VesselId order(const Command& command);
  /// For a command that the game would ignore where it cannot be carried out.
  void offer(const Command& command);
  /// Orders a change to some of a vessel's controls.
  void adjust(VesselId id, const std::function<void(Controls&)>& change);

  void tick();
  /// Takes in what others have done to the world, and reports the commands since the last tick.
  void catch_up();

  /// Centres the sticks that a client has moved, and ends its autopilots and its hold on the tick.
  void release(ClientId client);

  [[nodiscard]] Moment moment() const { return {session.scenario, state}; }
  void restore(const Moment& moment);
  /// As a game that has just been loaded.
  void load(Scenario scenario);
  /// Notes the present as what a revert goes back to.
  void mark_launch() { launch_ = std::make_shared<const Moment>(moment()); }
  void revert() { restore(*launch_); }
  [[nodiscard]] std::uint32_t loads() const { return loads_; }
  /// For a waypoint, a force or the like. None is given out twice, whatever is loaded or restored.
  std::uint32_t next_serial() { return ++serials_; }

  [[nodiscard]] Release release_of(Dialect dialect) const {
    return dialect == Dialect::protocol_0 ? protocol_0_release : Release::v0_7;
  }

  struct TickHold {
    ClientId client = {};
    std::uint64_t until = 0;  // the tick at which it lapses
    std::optional<std::uint64_t> released_at = {};
  };

  Session& session;
  GameState state;
  Readings readings;
  Objects objects;
  SaveFolder saves;
  std::map<std::uint32_t, Moment> snapshots;
  TickHold hold;
  Release protocol_0_release = Release::v0_5;  // 0.5 and 0.6 look alike on the wire

 private:
  void begin();
  void replace(Scenario scenario);
  /// Does what clients have left running. Returns whether that must be done again after one step.
  bool act(bool is_on_rails);
  void advance_to(Time target);
  void skip_toward(Time time);
  void follow(const Event& event);

  Listener& listener_;
  std::shared_ptr<const Moment> launch_;
  std::uint64_t ticks_ = 0;
  std::uint32_t loads_ = 0;
  std::uint32_t serials_ = 0;
  double time_limit_;        // s
  Time began_;               // when the present scenario was taken up
  double flown_before_ = 0;  // s, in those before it
};

}  // namespace periapse::krpc
