// An autopilot that flies missions. It knows a vessel only by its parts and its instruments.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "periapse/world.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// docs/missions.md tells which fields each kind reads. Later releases may add kinds.
enum class StepKind : std::uint8_t {
  ascend,       // from the ground to a circular orbit
  transfer,     // to a periapsis at a moon, a planet or the parent
  circularise,  // at the next periapsis, or after a transfer, at that of the arrival
  apoapsis,     // one burn that moves it
  periapsis,
  nodes,   // burns the vessel's manoeuvre nodes
  land,    // under parachutes where it can, and otherwise on its engines
  cruise,  // takes off as an aeroplane, and holds level flight
  wait,
  stage,
  trigger,     // an action group
  rendezvous,  // to rest beside the target
  dock,        // by RCS, from nearby; the pilot then flies the two as one
  aerobrake,   // through the air, as often as it takes, to a circular orbit
  drive,       // on wheels, to a place
};

/// Where to land, or to drive to.
struct Place {
  enum class Kind : std::uint8_t { anywhere, point, vessel, pad, runway };

  Kind kind = Kind::anywhere;
  double latitude = 0;  // rad, of a point
  double longitude = 0;
  VesselId vessel = {};  // on the ground; the pilot stops beside it

  explicit operator bool() const { return kind != Kind::anywhere; }
};

/// From "LAT,LON" in degrees, a vessel's name, "pad" or "runway".
Result<Place> parse_place(const World& world, std::string_view text);

/// The shape of a rocket's climb. The pilot chooses whatever is not set; see docs/ascent.md.
struct AscentProfile {
  std::optional<double> turn_speed = {};        // m/s at which it starts to lean
  std::optional<double> turn_end = {};          // m of altitude by which it may be level
  std::optional<double> turn_shape = {};        // the turn's exponent; a lower one leans sooner
  std::optional<double> max_pressure = {};      // Pa of dynamic pressure
  std::optional<double> max_acceleration = {};  // m/s2
  std::optional<double> max_attack = {};        // rad off the airflow, at 10 kPa
  std::optional<double> time_to_apoapsis = {};  // s; a weak stage is pitched up to keep this

  friend bool operator==(const AscentProfile&, const AscentProfile&) = default;
};

/// One member of an `AscentProfile`, as files call it.
struct ProfileKey {
  enum class Unit : std::uint8_t { si, length, degrees };

  std::string_view name;
  std::optional<double> AscentProfile::* member = nullptr;
  double least = 0;  // in SI units, as the member is
  double most = 0;
  Unit unit = Unit::si;
};

std::span<const ProfileKey> profile_keys();

struct MissionStep {
  StepKind kind{};
  BodyId body = {};
  std::optional<double> altitude = {};     // m; each kind has its own default
  std::optional<double> inclination = {};  // rad; by default, whatever due east gives
  double heading = pi / 2;                 // rad, from north toward east
  std::optional<double> speed = {};        // m/s
  double duration = 0;                     // s
  std::string group = {};
  VesselId target = {};
  Place at = {};
  std::vector<BodyId> via = {};  // gravity assists, in order
  bool assists = false;          // search for a chain of them
  AscentProfile profile = {};
  bool optimise = false;  // search for the cheapest profile
  bool flyby = false;     // a transfer passes its body, and ends past the periapsis
};

/// As a mission's file calls them, in the order of `StepKind`.
std::span<const std::string_view> step_names();

struct StepFault {
  std::string_view parameter;
  std::string cause;
};

/// What is missing from a step, or out of range.
std::optional<StepFault> find_fault(const MissionStep& step);

/// What must be so when the steps are done. What is not set is not checked.
struct Goal {
  BodyId body = {};
  std::vector<Situation> situations = {};       // any one of them
  std::optional<double> lowest_periapsis = {};  // m of altitude
  std::optional<double> highest_apoapsis = {};
  std::vector<PartId> intact = {};  // still aboard
};

struct Mission {
  std::vector<MissionStep> steps;
  Goal goal = {};
  double time_limit = infinity;  // s
};

/// A trip, as the flags of `periapse fly` give it.
struct Itinerary {
  std::optional<double> orbit = {};        // m of altitude, for the first orbit; low by default
  std::optional<double> inclination = {};  // rad
  BodyId to = {};
  bool land = false;
  bool returns = false;          // to the ground of the body where it starts
  VesselId dock = {};            // in orbit, after the first orbit and in place of a destination
  Place at = {};                 // of the last landing
  Place drive = {};              // in place of a flight, or after its landing
  std::vector<BodyId> via = {};  // gravity assists on the way out, in order
  bool assists = false;          // search for a chain of them
  bool flyby = false;            // pass the destination, and enter no orbit there
  bool aerobrake = false;        // let air do the braking into orbit, where there is any
  bool optimise = false;         // search for the cheapest ascent
};

/// The steps and the goal of that trip, from wherever the vessel is now.
Result<Mission> plan_mission(const World& world, VesselId vessel, const Itinerary& itinerary);

/// How a mission ended.
struct Verdict {
  bool success = false;
  std::string reason = {};  // of a failure
};

struct PilotState;

/// Give it to `World::add_controller`, and read it back with `World::controller`.
class Pilot final : public Controller {
 public:
  static constexpr std::string_view kind_name = "periapse.pilot";

  enum class Status : std::uint8_t { flying, succeeded, failed };

  struct Remark {
    Time time;
    std::string text;
  };

  Pilot(VesselId vessel, Mission mission);
  ~Pilot() override;

  /// From what `save` gave.
  static Result<std::unique_ptr<Pilot>> restore(std::string_view bytes);

  [[nodiscard]] VesselId vessel() const;
  [[nodiscard]] const Mission& mission() const;
  [[nodiscard]] Status status() const;
  /// None while it flies. Every interface reports this one.
  [[nodiscard]] std::optional<Verdict> verdict() const;
  /// What it has done, in words. If it has failed, the last one says why.
  [[nodiscard]] std::span<const Remark> remarks() const;

  Time tick(const World& world, std::vector<Command>& commands) override;
  void refused(const World& world, const Command& command, const Error& cause) override;
  [[nodiscard]] std::unique_ptr<Controller> clone() const override;
  [[nodiscard]] std::string kind() const override { return std::string(kind_name); }
  [[nodiscard]] std::string save() const override;

 private:
  explicit Pilot(const PilotState& state);

  std::unique_ptr<PilotState> state_;
};

}  // namespace periapse
