// The figures and the state of those kinds of module that the physics reads. Units are SI, and axes
// the part's own, with z toward its nose. Resources are counted in the game's units.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/key_curve.hpp"
#include "periapse/math.hpp"
#include "periapse/physics.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Which tanks a consumer can draw on.
enum class Flow : std::uint8_t {
  none,       // its own part's
  crossfeed,  // those it reaches through joints and fuel lines, by priority
  staged,     // all the vessel's, by priority
  vessel,     // all the vessel's, evenly
};

struct Propellant {
  std::string resource;
  double ratio = 1;               // by units
  bool counts_for_isp = true;     // false for a jet's air
  std::optional<Flow> flow = {};  // outranks the resource's own
};

/// How far an actuator answers the controls.
struct Authority {
  bool is_on = true;
  double limit = 1;  // of its range, torque or thrust: from 0 to 1
  bool pitches = true;
  bool yaws = true;
  bool rolls = true;

  [[nodiscard]] constexpr double share() const { return is_on ? limit : 0; }
  /// 1 for each of pitch, yaw and roll that it answers, and otherwise 0.
  [[nodiscard]] constexpr Vec3 axes() const {
    return {pitches ? 1.0 : 0.0, yaws ? 1.0 : 0.0, rolls ? 1.0 : 0.0};
  }

  friend bool operator==(const Authority&, const Authority&) = default;
};

struct CommandModule {
  static constexpr std::string_view kind_name = "command";
  int minimum_crew = 0;
  double charge_rate = 0;  // units/s
};

enum class EngineKind : std::uint8_t { liquid, solid, air_breathing };

struct Engine {
  static constexpr std::string_view kind_name = "engine";
  struct State {
    bool ignited = false;
    bool is_standby = false;  // another engine of its part is the present mode
    double thrust_limit = 1;
    double spool = 0;               // the throttle setting that it has reached
    bool switches_itself = false;   // to its other mode, when only that can burn
    bool has_own_throttle = false;  // and ignores the vessel's
    double own_throttle = 0;

    [[nodiscard]] bool is_lit() const { return ignited && !is_standby; }
  };

  EngineKind kind = EngineKind::liquid;  // a solid one cannot be throttled or stopped
  double thrust = 0;                     // N, at full flow and the vacuum Isp
  double minimum_thrust = 0;             // N
  KeyCurve isp;                          // s, by pressure in standard atmospheres
  std::vector<Propellant> propellants;
  Vec3 position;
  Vec3 direction{0, 0, 1};   // of the thrust
  KeyCurve flow_by_mach;     // multiplies the flow
  KeyCurve flow_by_density;  // likewise, by density over 1.225 kg/m3
  double flow_cap = 0;       // the multiplier above which growth is damped; 0 for none
  double flow_cap_sharpness = 2;
  double spool_up = 0;  // 1/s; 0 answers at once
  double spool_down = 0;
  double charge_output = 0;  // units/s from its alternator at full thrust
  std::string mode;          // its name, if it is one of a part's modes
  bool can_switch_itself = false;
  KeyCurve flow_by_propellant;  // multiplies the flow, by the share that is left in its own part
  bool has_reverser = false;    // which turns its thrust round while its part is deployed
  double heat = 0;              // W into its part, for each N of thrust
};

struct Intake {
  static constexpr std::string_view kind_name = "intake";
  struct State {
    bool is_open = true;
  };
  double area = 0;   // the game's own figure, which is not quite m2
  double speed = 0;  // m/s of suction
  KeyCurve by_mach;
};

struct Gimbal {
  static constexpr std::string_view kind_name = "gimbal";
  struct State : Authority {
    double pitch = 0;      // of its range, about the part's x
    double yaw = 0;        // about its y
    bool is_held = false;  // it stays where those two are set, whatever the controls
  };

  double range = 0;  // rad
};

struct Rcs {
  static constexpr std::string_view kind_name = "rcs";
  struct State : Authority {
    bool pushes_sideways = true;
    bool pushes_vertically = true;
    bool pushes_forward = true;
    bool follows_throttle = false;  // the main throttle pushes forward with it too
    bool is_always_full = false;    // a nozzle that is a fifth open opens fully
    bool is_held = false;           // it answers the six inputs below, and not the controls
    double pitch = 0;
    double yaw = 0;
    double roll = 0;
    double right = 0;
    double down = 0;
    double forward = 0;
  };

  double thrust = 0;  // N, for each nozzle
  KeyCurve isp;
  std::vector<Propellant> propellants;
  std::vector<Vec3> directions;  // of each nozzle's thrust

  // Each of these counts only if it has an entry for every nozzle.
  std::vector<Vec3> positions = {};         // by default, the part's origin
  std::vector<std::string> fitted_to = {};  // the variants that have it, with spaces between

  [[nodiscard]] Vec3 position_of(std::size_t nozzle) const {
    return positions.size() == directions.size() ? positions[nozzle] : Vec3{};
  }
};

struct ReactionWheel {
  static constexpr std::string_view kind_name = "reaction_wheel";
  using State = Authority;

  Vec3 torque;             // N m, about each axis
  double charge_rate = 0;  // units/s
};

struct Decoupler {
  static constexpr std::string_view kind_name = "decoupler";
  struct State {
    double force = 1;  // of `impulse`
  };
  std::string node = "top";  // that it lets go of; "surface" for a radial one
  bool separator = false;    // lets go of every stack node
  double impulse = 0;        // N s
};

/// The node under an engine plate, which takes any number of parts.
inline constexpr std::string_view engine_node = "engine";

/// Holds a vessel to the ground, and lets go of everything when staged.
struct Clamp {
  static constexpr std::string_view kind_name = "clamp";
};

struct DockingPort {
  static constexpr std::string_view kind_name = "docking_port";
  static constexpr double magnet_range = 0.5;  // m between the faces
  struct State {
    bool is_parting = false;  // it is still by the port that it has left, and will not capture
    double magnet = 1;        // of `pull`
  };

  std::string size;  // only equal sizes mate; empty for a claw, which holds any part
  std::string node;  // the stack node at its face, if it has one
  Vec3 position;
  Vec3 direction{0, 0, 1};
  double capture_range = 0.06;  // m
  double pull = 2000;           // N and N m, of its magnet
};

struct Parachute {
  static constexpr std::string_view kind_name = "parachute";
  /// The share of its greatest temperature below which it is safe to open.
  static constexpr double safe_heat = 0.6;
  struct State {
    double deployment = 0;  // 0.5 when it is half open
    bool is_armed = false;
    bool is_spent = false;        // cut or torn
    double opening_pressure = 0;  // these two start as its type's
    double opening_altitude = 0;
    double spread = 7;  // degrees by which canopies in symmetry lean apart
    double daring = 0;  // it opens when that is safe at 0, risky at 1, and at once at 2
  };

  double opening_pressure = 0;   // Pa at which it half opens
  double opening_altitude = 0;   // m above the ground at which it opens fully
  double half_opening_rate = 1;  // 1/s
  double opening_rate = 1;
  double maximum_temperature = 650;  // K
  double opening_length = 1;         // the full opening takes this over `opening_rate`
  double opening_power = 1;          // its drag follows its progress to this power
  bool is_side_on = false;           // the wind meets its cube's sides, and not its -z face
};

/// A wing, or with a range, a control surface.
struct Wing {
  static constexpr std::string_view kind_name = "wing";
  struct State : Authority {
    double deploy_angle = 0;  // degrees at which it stands while its part is deployed
    bool is_inverted = false;
    double overtravel = 1;            // its stroke, in ranges: from 1 to 1.5
    double deflection = 0;            // of its stroke, by the controls
    bool is_deploy_reversed = false;  // the player's switch, one of those that make `is_inverted`
  };

  double lift = 0;  // the game's coefficient, roughly a third of the area in m2
  Vec3 normal{0, 1, 0};
  std::string curves = "Default";  // a set of `Physics::lifting_surfaces`
  bool has_drag = true;            // of its own, in place of the part's cube
  bool one_sided = false;
  bool perpendicular_only = false;
  std::string covered_by_node;  // it makes no lift while something is on this node
  double range = 0;             // rad
  double moving_share = 0;      // of its area
  double rate = 0;              // rad/s

  // For a propeller's blade.
  LiftCurves own_curves;  // they outrank `curves`, if they have any lift
  Vec3 velocity_offset;   // on a servo, it meets the air as the point this far from it would
};

/// A wheel, or the foot of a leg. It pushes along +z.
struct Wheel {
  static constexpr std::string_view kind_name = "wheel";
  /// The numbers multiply the type's figures.
  struct State {
    double friction = 1;
    double spring = 1;
    double damper = 1;
    double brake = 1;
    double steering = 1;
    double motor = 1;
    bool steers = true;
    bool is_steering_inverted = false;
    bool is_driven = true;
    bool is_motor_inverted = false;
    bool is_damaged = false;  // it neither steers nor rolls

    // The game's sliders, which set the figures above unless it tunes those by itself.
    bool tunes_friction = true;
    bool tunes_motor = true;
    bool tunes_suspension = true;
    double friction_slider = 1;
    double motor_slider = 1;
    double spring_slider = 1;
    double damper_slider = 1;
  };
  bool is_leg = false;
  bool retracts = false;
  Vec3 contact;       // where it meets the ground, deployed and unloaded
  double radius = 0;  // m
  double travel = 0;  // m of suspension
  double spring_ratio = 0;
  double damper_ratio = 0;
  double steering_range = 0;  // rad
  double brake_torque = 0;    // N m
  double motor_torque = 0;    // N m
  double top_speed = 0;       // m/s
};

/// The hold is a cylinder along z.
struct Bay {
  static constexpr std::string_view kind_name = "bay";
  Vec3 centre;
  double radius = 0;
  double length = 0;
  double lookup_radius = 0;
  std::vector<std::string> open_ends;  // the outer nodes at which another bay continues the hold
  bool shut_at_clip_end = false;       // how to read a save's animation time
};

struct Fairing {
  static constexpr std::string_view kind_name = "fairing";
  double base_radius = 0;
  double base_height = 0;    // where the shell starts, along z
  double shell_density = 0;  // kg/m2
};

struct HeatShield {
  static constexpr std::string_view kind_name = "heat_shield";
  std::string resource;
  double threshold = 0;  // K at which it starts to ablate
  double loss_constant = 0;
  double loss_exponent = 0;
  double pyrolysis_factor = 0;
};

/// A battery needs no module: it is a part that holds ElectricCharge.
struct Generator {
  static constexpr std::string_view kind_name = "generator";
  struct State {
    /// As the game saved a fixed panel, which works either way. Format 1 stores it, and the
    /// digest in a sweep's journal covers it.
    bool is_extended = false;
  };
  double charge_output = 0;  // units/s; for a panel, in full sun at the home world
  bool is_solar = false;
  bool retracts = false;
};

/// Reports the vessels whose centres enter and leave the part's shapes of the role `sensor`.
struct Sensor {
  static constexpr std::string_view kind_name = "sensor";
  bool is_active = true;  // a passive one sees only thrust, and active sensors
  double range = 0;       // m; with no such shapes, it gets a sphere of this radius
};

/// A part that runs from its parent to another part.
struct Link {
  static constexpr std::string_view kind_name = "link";
  bool carries_fuel = false;  // toward the other part; otherwise it is a strut
};

/// Moves a part's doors, leg, panel or airbrake. A type has one if any of those can move.
struct Mechanism {
  static constexpr std::string_view kind_name = "mechanism";
  struct State {
    double deployment = 0;
    double goal = 0;
  };
};

struct Antenna {
  static constexpr std::string_view kind_name = "antenna";
  struct State {
    bool is_sending = false;
  };
  double power = 0;          // m; two antennas reach the geometric mean of their powers
  double charge_rate = 0;    // units/s while it sends
  bool is_internal = false;  // it is built into a pod or a probe core, and sends no science
  bool relays = false;
  double combining_power = 0.75;  // the exponent with which it adds to others; 0 if it does not
  double packet_interval = 1;     // s
  double packet_size = 0;         // Mit
};

/// A panel, an antenna or a radiator that the wind or a knock tears off while it is out.
struct Appendage {
  static constexpr std::string_view kind_name = "appendage";
  struct State {
    bool is_broken = false;
  };
  double wind_limit = 3000;  // Pa of dynamic pressure
  bool is_one_way = false;   // it cannot be stowed again
  double impact_limit = 2;   // m/s
};

/// A lamp, which draws charge and lights nothing.
struct Light {
  static constexpr std::string_view kind_name = "light";
  struct State {
    bool is_on = false;
    bool is_grouped = true;  // with the other lights, unless its file has taken it out
  };

  double charge_rate = 0;  // units/s
};

/// A thermometer, a barometer, an accelerometer or a gravimeter.
struct Gauge {
  static constexpr std::string_view kind_name = "gauge";
  struct State {
    bool is_on = false;
    double value = 0;  // K, Pa or m/s2; 0 while it is off
  };
  std::string quantity = "temperature";
};

}  // namespace periapse
