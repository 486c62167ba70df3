// Parts that move other parts, and what plays them. docs/robotics.md has the model.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/key_curve.hpp"
#include "periapse/module.hpp"
#include "periapse/resources.hpp"
#include "periapse/rotation.hpp"

namespace [[gnu::visibility("default")]] periapse {

enum class ServoKind : std::uint8_t { hinge, rotation, piston, rotor };

/// The servo's end of a joint with a part on the skin of its moving half.
inline constexpr std::string_view head_node = "head";

/// A motor between a part's base and its head, which turns about the part's origin or slides.
/// The base has the nodes "bottom" and "surface", and the head has all the others.
///
/// Positions are in degrees, or for a piston in metres, since users set them in every interface.
struct Servo {
  static constexpr std::string_view kind_name = "servo";
  struct State {
    double position = 0;
    double velocity = 0;  // a second
    double target = 0;
    double low = 0;  // it stops at these two, within the limits of its type
    double high = 0;
    double speed = 0;        // a second, at which it goes to its target
    double rpm = 0;          // that a rotor seeks
    double motor_size = 1;   // of `output`, as it was built
    double motor_limit = 1;  // of that
    double brake = 1;        // of `brake_torque`, while the vessel's brakes are on
    double effort = 0;       // of `output`, that it asked for in the last step
    double supply = 0;       // the share of its inputs that it last had
    double ground_load = 0;  // N m or N, in the last step
    bool is_engaged = true;  // with its motor off, it swings freely
    bool is_locked = false;
    bool is_reversed = false;  // a rotor turns the other way
    bool is_inverted = false;  // its axis is the opposite of its type's
    bool is_stalled = false;
    bool is_steady = false;    // a rotor that could spin on for ever as it is
    bool is_mirrored = false;  // the game's switch, one of two that make a rotor's `is_reversed`

    [[nodiscard]] bool is_free() const { return !is_engaged || motor_size * motor_limit == 0; }
  };
  ServoKind kind = ServoKind::hinge;
  Vec3 axis{1, 0, 0};
  double low = -90;
  double high = 90;
  double rest = 0;                   // the position in which its nodes and shapes are given
  double top_speed = 180;            // a second; for a rotor, in rpm
  double output = 0;                 // N m, or for a piston N
  double brake_torque = 0;           // N m
  std::vector<ResourceRate> inputs;  // at full output
  bool needs_oxygen = false;
  std::vector<std::string>
      head_colliders;  // by which the game's files say that a part is on its head

  /// The radians or metres in one unit of position.
  [[nodiscard]] double unit() const { return kind == ServoKind::piston ? 1 : to_radians(1); }
};

/// Plays the tracks of its part that follow the sequence.
struct Sequencer {
  static constexpr std::string_view kind_name = "sequencer";
  struct State {
    double position = 0;  // s
    double length = 5;    // s
    double speed = 1;
    double applied = 0;  // the position that its tracks were last set for
    bool is_on = true;
    bool is_playing = false;
    bool is_reversed = false;
    bool repeats = false;
    bool bounces = false;     // turns round at each end
    bool rewinds = false;     // when it has played once
    bool is_waiting = false;  // as it came from a save: it plays on only when its vessel is flown
  };
};

/// Sets a field of a module, by a curve of a sequence's time or of one of the controls. One with an
/// `action` has no field or curve, and performs that as its sequence plays past each of `times`.
struct FieldTrack {
  enum class Source : std::uint8_t {
    sequence,
    throttle,
    pitch,
    yaw,
    roll,
    right,
    down,
    forward,
    wheel_steering,
    wheel_throttle,
    custom_1,
    custom_2,
    custom_3,
    custom_4,
  };
  Source source = Source::sequence;
  std::uint32_t part = 0;  // a place in `Craft::parts`
  ModuleIndex module = 0;
  std::string field;
  KeyCurve curve;
  std::string action = {};
  std::vector<double> times = {};  // s
};

}  // namespace periapse
