// Every change to a world, other than the passing of time, is one of these plain values.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "periapse/controls.hpp"
#include "periapse/craft.hpp"
#include "periapse/trajectory.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// At rest, turning with the body.
struct Resting {
  SurfacePoint point;
  bool splashed = false;
  /// Of the ground under it, in the craft's frame. With none, ground that must be moved is level.
  Vec3 ground_normal = {};
};

/// A state at the world's present time, an orbit, or a place on the ground.
using Placement = std::variant<State, Conic, Resting>;

/// The placement is that of the centre of mass. The world gives the parts their ids, and levels
/// the ground under a craft that is put to rest where the ground does not meet it.
struct AddVessel {
  std::string name;
  BodyId body;
  Placement placement;
  std::shared_ptr<const Craft> craft = {};  // none for a bare object
  Rotation attitude = {};  // from the craft's frame to the body's non-rotating axes
  Vec3 spin = {};          // rad/s, in those axes
};

/// Moves a vessel at once. A wreck cannot be moved.
struct PlaceVessel {
  VesselId vessel;
  BodyId body;
  Placement placement;
};

/// Takes a vessel out of the world. It stays in the list, as `destroyed` and with no parts.
struct RemoveVessel {
  VesselId vessel;
};

struct RenameVessel {
  VesselId vessel;
  std::string name;
};

/// Replaces a vessel's plan. Nodes are only predicted: it takes a pilot to fly them.
struct SetNodes {
  VesselId vessel;
  std::vector<Node> nodes;  // in any order
};

/// Fires the next stage. What it cuts loose becomes new vessels.
struct FireStage {
  VesselId vessel;
};

/// Fires one decoupler or clamp, or undocks one port.
struct Decouple {
  VesselId vessel;
  PartId part;
  std::optional<double> impulse = {};  // N s, in place of the part's own push
};

/// Joins two vessels as they lie, by matching ports within a metre of each other; ports that meet
/// gently do so by themselves. The other one is `docked` until it comes free, and then has its id
/// again.
struct Dock {
  VesselId vessel;
  PartId port;
  VesselId other;
  PartId other_port;
};

/// Replaces them all. They stay as they are until the next such command.
struct SetControls {
  VesselId vessel;
  Controls controls;
};

/// What is not set stays as it is.
struct SetEngine {
  VesselId vessel;
  PartId part;
  std::optional<bool> ignited = {};
  std::optional<double> thrust_limit = {};  // from 0 to 1
  std::optional<std::size_t> mode = {};
};

/// What is not set stays as it is.
struct SetPart {
  VesselId vessel;
  PartId part;
  std::optional<std::string> tag = {};
  std::optional<Authority> steering = {};
  std::optional<Authority> thrusters = {};
};

/// Makes a part's axes the vessel's. In a split, its side stays the same vessel.
struct ControlFrom {
  VesselId vessel;
  PartId part;
};

/// Nothing draws on a locked tank.
struct LockTank {
  VesselId vessel;
  PartId part;
  std::string resource;
  bool locked = true;
};

/// Moves a door, leg, panel or airbrake; arms or cuts a parachute; or sheds a fairing's shell. A
/// shielded part cannot deploy.
struct Deploy {
  VesselId vessel;
  PartId part;
  bool deployed = true;
};

/// Performs the parts' actions in a group. "gear", "solar", "bays" and "brakes" also move every
/// retracting wheel or leg, panel, door or airbrake, and "light" switches the lights.
struct TriggerGroup {
  VesselId vessel;
  std::string group;
  std::optional<bool> active = {};  // for those five; by default out, unless all are out already
};

/// Between two parts of a vessel, at once: as much as the one has and the other has room for.
struct TransferResource {
  VesselId vessel;
  PartId from;
  PartId to;
  std::string resource;
  double amount = infinity;  // units
};

/// For a host's own systems: adds to a vessel's tanks, or with a negative amount takes from them,
/// as far as they allow.
struct AddResource {
  VesselId vessel;
  std::string resource;
  double amount = 0;  // units
};

/// Ties two vessels by a line that pulls when it is taut, and has no mass and no stretch.
struct Tow {
  VesselId vessel;
  PartId part;
  VesselId other;
  PartId other_part;
  std::optional<double> length = {};  // m; by default just taut
};

/// Unties the lines at one part, or with none, all of the vessel's.
struct CastOff {
  VesselId vessel;
  PartId part = {};
};

/// Sets a field in a part's modules of one kind, such as "is_on" of "light". A flag is 0 or 1.
struct SetField {
  VesselId vessel;
  PartId part;
  std::string module;
  std::string field;
  double value = 0;
  std::optional<std::size_t> instance =
      {};  // among the part's modules of that kind; by default all
};

/// Performs an action of a part's modules of one kind, such as "toggle" of "light".
struct PerformAction {
  VesselId vessel;
  PartId part;
  std::string module;
  std::string action;
  std::optional<std::size_t> instance = {};
};

/// Moves one of the crew to a free seat in another part of the vessel.
struct TransferCrew {
  VesselId vessel;
  std::string name;
  PartId to;
};

/// A push from outside, which acts until the next such command and keeps the vessel in flight. Both
/// vectors are in the craft's frame, and so turn with it.
struct SetLoad {
  VesselId vessel;
  Vec3 force = {};   // N, at the centre of mass
  Vec3 torque = {};  // N m
};

/// Replaces the tracks that a part plays.
struct SetTracks {
  VesselId vessel;
  PartId part;
  std::vector<FieldTrack> tracks;
};

/// Turns a vessel at once about its centre of mass. One that was at rest is let fall from there.
struct OrientVessel {
  VesselId vessel;
  Rotation attitude;  // from the craft's frame to the body's non-rotating axes
  Vec3 spin = {};     // rad/s, in those axes
};

/// The game's cheats, which hold for every vessel.
struct Cheats {
  bool infinite_propellant = false;   // engines and RCS that have any draw none
  bool infinite_electricity = false;  // batteries fill, and stay full
  bool no_crash_damage = false;
  bool no_heat_damage = false;

  friend bool operator==(const Cheats&, const Cheats&) = default;
};

/// Replaces them all. It returns no vessel.
struct SetCheats {
  Cheats cheats;
};

/// Later releases may add kinds.
using Command =
    std::variant<AddVessel, PlaceVessel, SetNodes, FireStage, Decouple, Dock, SetControls,
                 SetEngine, Deploy, TriggerGroup, TransferResource, AddResource, Tow, CastOff,
                 RemoveVessel, RenameVessel, SetPart, ControlFrom, LockTank, SetField,
                 PerformAction, TransferCrew, SetLoad, SetTracks, OrientVessel, SetCheats>;

struct TimedCommand {
  Time time;
  Command command;
};

}  // namespace periapse
