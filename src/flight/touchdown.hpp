// What the ground and the sea do to a vessel in one step.
#pragma once

#include "flight/contact_solver.hpp"
#include "flight/drives.hpp"
#include "flight/flight_state.hpp"
#include "flight/floats.hpp"
#include "flight/footprint.hpp"
#include "flight/ground_probe.hpp"
#include "flight/ground_solver.hpp"

namespace periapse {

/// A vessel as the ground sees it. Vectors are in the craft's frame, from its centre of mass.
struct Arrival {
  const FlightState& flight;
  const MassProperties& mass;
  const Body& body;
  const Relief& relief;
  Pose pose;              // from the craft's frame to the body-fixed one
  Velocities velocities;  // over the ground, with this step's forces
  double steering = 0;    // of the wheels, from -1 to 1
  double duration = 0;
  double reach = 0;                // m from the centre of mass
  const Drives* drives = nullptr;  // while a servo moves
  bool is_unbreakable = false;

  /// The speed in m/s at which a part may hit something.
  [[nodiscard]] double tolerance_of(PartIndex part) const;
  /// Of a point of a part, within the craft.
  [[nodiscard]] Vec3 surface_velocity(PartIndex part, Vec3 arm) const {
    return drives != nullptr
               ? drives->twists()[drives->linkage().body_of(part)].at(arm + mass.centre)
               : Vec3{};
  }
};

struct Reaction {
  Touch touch = Touch::nothing;
  Velocities velocities;
  bool is_wrecked = false;  // the whole vessel; single parts go in the list that is given
};

class Touchdown {
 public:
  explicit Touchdown(const Craft& craft);

  Reaction react(const Arrival& arrival, std::vector<PartIndex>& broken);

  /// Where the ground bore it in that step, if a servo was moving.
  [[nodiscard]] std::span<const Drives::Support> supports() const { return supports_; }

 private:
  /// The ground near one part, as a plane.
  struct Slope {
    Vec3 normal;
    Vec3 origin;
    double height;  // m, of `origin` above it
  };

  /// Whether a hit at this speed leaves nothing of the vessel.
  [[nodiscard]] bool is_wrecked_by(const Arrival& arrival, double speed) const;
  /// Each returns the crash tolerance of the part if it breaks, and otherwise 0.
  double meet_hull(const Arrival& arrival, const Footprint::Patch& patch, const Slope& slope);
  double meet_wheel(const Arrival& arrival, const Footprint::Patch& patch, const Slope& slope);
  /// Keeps the deepest of the hull's contacts, and those that span the widest base.
  void thin_out(Vec3 normal);
  void react_to_ground(const Arrival& arrival, Reaction& reaction, std::vector<PartIndex>& broken);
  void react_to_sea(const Arrival& arrival, Reaction& reaction,
                    std::vector<PartIndex>& broken) const;

  Footprint footprint_;
  GroundProbe probe_;  // with a slot for each patch, and a last for the centre of mass
  std::vector<Float> floats_;
  double toughest_ = 0;  // m/s; the best crash tolerance of any part
  std::vector<Contact> hull_contacts_;
  std::vector<Contact> contacts_;
  std::vector<Drives::Support> supports_;
  double hardest_hit_ = 0;  // m/s, in the present step
};

}  // namespace periapse
