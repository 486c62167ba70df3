// The clock of a sequence. vessel/tracks.cpp sets the fields that follow it.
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
  if (clock.is_playing &&
      (clock.is_reversed ? clock.position <= 0 : clock.position >= clock.length))
    clock.position = clock.is_reversed ? clock.length : 0;
}

bool is_running(const Part& part, ModuleIndex place) {
  const Clock& clock = part.state<Sequencer>(place);
  return clock.is_on && clock.is_playing && clock.speed > 0;
}

void play(Part& part, ModuleIndex place, SlowStep& now) {
  Clock& clock = part.state<Sequencer>(place);
  const double left = clock.is_reversed ? clock.position : clock.length - clock.position;
  const double travel = clock.speed * now.duration;
  double played = clock.length - left + travel;
  if (travel >= left) {
    clock.is_playing = clock.repeats || clock.bounces;
    clock.is_reversed = clock.is_reversed != clock.bounces;
    const double stop = clock.rewinds ? 0 : clock.length;
    played = clock.is_playing ? std::fmod(travel - left, clock.length) : stop;
  }
  clock.position =
      std::clamp(clock.is_reversed ? clock.length - played : played, 0.0, clock.length);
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
      ranged(-1, longest_sequence,
             state_field<&Clock::applied>({.name = "applied", .access = Access::hidden}))};
  kind.actions = {{"toggle", "is_playing", {}, {"TogglePlayAction"}},
                  {"play", "is_playing", 1, {"PlaySequenceAction"}, "Play"},
                  {"stop", "is_playing", 0, {"StopSequenceAction"}, "Pause"},
                  {"turn_round", "is_reversed", {}, {"ToggleDirectionAction"}},
                  {"forward", "is_reversed", 0, {"SequenceForwardAction"}},
                  {"reverse", "is_reversed", 1, {"SequenceReverseAction"}},
                  {"toggle_repeats", "repeats", {}, {"ToggleLoopModeAction"}},
                  {"toggle_on", "is_on", {}, {"ToggleControllerEnabledAction"}},
                  {"turn_on", "is_on", 1, {"ToggleControllerEnabledOn"}},
                  {"turn_off", "is_on", 0, {"ToggleControllerEnabledOff"}}};
  kind.main_action = "toggle";
  kind.read_saved = read_saved_sequence;
  kind.needs_step = is_running;
  kind.is_busy = [](const Part& part, ModuleIndex place) {
    const Clock& clock = part.state<Sequencer>(place);
    return !part.tracks.empty() &&
           (is_running(part, place) || (clock.is_on && clock.position != clock.applied));
  };
  kind.step = play;
  return kind;
}

}  // namespace periapse
