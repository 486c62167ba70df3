// The clock of a sequence, and its actions. vessel/tracks.cpp sets the fields that follow it.
#include <algorithm>
#include <cmath>

#include "modules/shared.hpp"

namespace periapse {
namespace {

using Clock = Sequencer::State;
constexpr double longest_sequence = 1e9;  // s

/// One that has played to its end starts again from the other.
void set_playing(Part& part, ModuleIndex place, double value) {
  Clock& clock = part.state<Sequencer>(place);
  clock.is_playing = value > 0;
  clock.is_waiting = false;
  if (clock.is_playing &&
      (clock.is_reversed ? clock.position <= 0 : clock.position >= clock.length))
    clock.position = clock.is_reversed ? clock.length : 0;
}

bool is_running(const Part& part, ModuleIndex place) {
  const Clock& clock = part.state<Sequencer>(place);
  return clock.is_on && clock.is_playing && clock.speed > 0;
}

void perform_cue(const FieldTrack& track, SlowStep& now) {
  Part& part = now.craft.parts[track.part];
  const Behaviour& kind = behaviour_of(part, track.module);
  const ModuleAction& action = *kind.find_action(track.action);
  const ModuleField& field = *kind.find_field(action.field);
  const double value = value_of(action, part, track.module);
  if (field.refusal != nullptr && field.refusal(part, track.module, value, false) != nullptr)
    return;
  field.set(part, track.module, value);
  now.stale.add(field.stale);
}

/// Performs the actions that lie from `first` to short of `last`, in seconds of play from the end
/// at which `clock` starts.
void play_cues(const Part& owner, const Clock& clock, double first, double last, SlowStep& now) {
  for (const FieldTrack& track : owner.tracks) {
    for (const double time : track.times) {
      const double played = clock.is_reversed ? clock.length - time : time;
      if (!track.action.empty() && played >= first && played < last) perform_cue(track, now);
    }
  }
}

/// The actions come last, since one may work this clock.
void play(Part& part, ModuleIndex place, SlowStep& now) {
  Clock& clock = part.state<Sequencer>(place);
  clock.is_waiting = false;
  const Clock before = clock;
  const double start = clock.is_reversed ? clock.length - clock.position : clock.position;
  const double reach = start + clock.speed * now.duration;
  const bool ends = reach >= clock.length;
  double played = reach;
  if (ends) {
    clock.is_playing = clock.repeats || clock.bounces;
    clock.is_reversed = clock.is_reversed != clock.bounces;
    const double stop = clock.rewinds ? 0 : clock.length;
    played = clock.is_playing ? std::fmod(reach - clock.length, clock.length) : stop;
  }
  clock.position =
      std::clamp(clock.is_reversed ? clock.length - played : played, 0.0, clock.length);
  const Clock after = clock;
  // One that turns round performs an action at that end as it leaves.
  const double end = before.bounces ? before.length : std::nextafter(before.length, infinity);
  play_cues(part, before, start, ends ? end : reach, now);
  if (ends && after.is_playing) play_cues(part, after, 0, played, now);
}

void read_saved_sequence(Config module, Part& part, ModuleIndex place) {
  Clock& clock = part.state<Sequencer>(place);
  const std::string_view loop = module.text("sequenceLoopMode");
  clock.position = clock.applied =
      std::clamp(module.number("sequencePosition", 0), 0.0, clock.length);
  clock.is_reversed = module.text("sequenceDirection") == "Reverse";
  clock.repeats = loop == "Repeat";
  clock.bounces = loop == "PingPong";
  clock.rewinds = loop == "OnceRestart";
  clock.is_waiting = clock.is_playing;
}

ksp::SavedKeys write_saved_sequence(Config /*module*/, const Part& part, ModuleIndex place) {
  const Clock& clock = part.state<Sequencer>(place);
  const char* loop = clock.rewinds ? "OnceRestart" : "Once";
  if (clock.repeats || clock.bounces) loop = clock.bounces ? "PingPong" : "Repeat";
  return {{"sequenceDirection", clock.is_reversed ? "Reverse" : "Forward"},
          {"sequenceLoopMode", loop}};
}

/// The game's four modes, in its order: once, and then each of our three flags alone.
ModuleField loop_field() {
  return {.name = "loop",
          .access = Access::hidden,
          .is_flag = false,
          .get =
              [](const Part& part, ModuleIndex place) {
                const Clock& clock = part.state<Sequencer>(place);
                if (clock.repeats || clock.bounces) return clock.bounces ? 2.0 : 1.0;
                return clock.rewinds ? 3.0 : 0.0;
              },
          .set =
              [](Part& part, ModuleIndex place, double mode) {
                Clock& clock = part.state<Sequencer>(place);
                clock.repeats = mode == 1;
                clock.bounces = mode == 2;
                clock.rewinds = mode == 3;
              },
          .most = 3};
}

}  // namespace

template <>
Behaviour declare<Sequencer>() {
  Behaviour kind = make_kind<Sequencer>();
  kind.game_modules = {"ModuleRoboticController"};
  kind.fields = {
      ranged(0.01, longest_sequence,
             state_field<&Clock::length>({"length", Stale::nothing, "sequenceLength"})),
      ranged(0, longest_sequence,
             state_field<&Clock::position>({"position", Stale::nothing, "sequencePosition"})),
      ranged(0, 100,
             state_field<&Clock::speed>({"speed", Stale::motion, "sequencePlaySpeed", 100})),
      state_field<&Clock::is_on>({"is_on", Stale::motion, "controllerEnabled"}),
      state_field<&Clock::is_playing>({.name = "is_playing",
                                       .stale = Stale::motion,
                                       .game_name = "sequenceIsPlaying",
                                       .set = set_playing}),
      state_field<&Clock::is_reversed>({"is_reversed"}),
      state_field<&Clock::repeats>({"repeats"}),
      state_field<&Clock::bounces>({"bounces"}),
      state_field<&Clock::rewinds>({"rewinds"}),
      loop_field(),
      state_field<&Clock::is_waiting>({.name = "is_waiting", .access = Access::hidden}),
      ranged(-1, longest_sequence,
             state_field<&Clock::applied>({.name = "applied", .access = Access::hidden}))};
  kind.actions = {{"toggle", "is_playing", {}, {"TogglePlayAction"}},
                  {"play", "is_playing", 1, {"PlaySequenceAction"}},
                  {"stop", "is_playing", 0, {"StopSequenceAction"}},
                  {"turn_round", "is_reversed", {}, {"ToggleDirectionAction"}},
                  {"forward", "is_reversed", 0, {"SequenceForwardAction"}},
                  {"reverse", "is_reversed", 1, {"SequenceReverseAction"}},
                  {"toggle_repeats", "repeats", {}, {"ToggleLoopModeAction"}},
                  {"loop_once", "loop", 0, {"SequenceLoopOnceAction"}},
                  {"loop_repeat", "loop", 1, {"SequenceLoopRepeatAction"}},
                  {"loop_bounce", "loop", 2, {"SequenceLoopPingPongAction"}},
                  {"loop_rewind", "loop", 3, {"SequenceLoopOnceRestartAction"}},
                  {"toggle_on", "is_on", {}, {"ToggleControllerEnabledAction"}},
                  {"turn_on", "is_on", 1, {"ToggleControllerEnabledOn"}},
                  {"turn_off", "is_on", 0, {"ToggleControllerEnabledOff"}},
                  {"freeze", "speed", 0, {"SequencePlaySpeedZeroAction"}},
                  {"full_speed", "speed", 1, {"SequencePlaySpeedFullAction"}}};
  kind.main_action = "toggle";
  kind.read_saved = read_saved_sequence;
  kind.write_saved = write_saved_sequence;
  kind.needs_step = is_running;
  kind.is_busy = [](const Part& part, ModuleIndex place) {
    const Clock& clock = part.state<Sequencer>(place);
    return !part.tracks.empty() && !clock.is_waiting &&
           (is_running(part, place) || (clock.is_on && clock.position != clock.applied));
  };
  kind.step = play;
  return kind;
}

}  // namespace periapse
