// The classes of the SpaceCenter service that more than one file needs.
#pragma once

#include "services/services.hpp"
#include "services/views.hpp"

namespace periapse::krpc {

constexpr Declaration in_space_center(std::string_view name, std::string_view text) {
  return {"SpaceCenter", name, text};
}

namespace classes {

inline constexpr auto space_center = in_space_center("", "The world, its clock and its vessels.");
inline constexpr auto frame =
    in_space_center("ReferenceFrame", "An origin and left-handed axes, each of which may move.");
inline constexpr auto body = in_space_center("CelestialBody", "A star, a planet or a moon.");
inline constexpr auto orbit = in_space_center(
    "Orbit", "A conic. That of a node or a later sphere of influence is read as of its beginning.");
inline constexpr auto vessel = in_space_center(
    "Vessel", "One that has docked stands for the vessel that it has become part of.");
inline constexpr auto node = in_space_center("Node", "A planned burn.");
inline constexpr auto resources = in_space_center("Resources", "The tanks of some parts.");
inline constexpr auto part =
    in_space_center("Part", "It keeps its identity from vessel to vessel.");
inline constexpr auto docking_port =
    in_space_center("DockingPort", "It cannot turn what it holds.");

inline constexpr auto tank = in_space_center("Resource", "One tank of one part.");
inline constexpr auto control = in_space_center(
    "Control",
    "Any vessel can be flown, with or without crew or a signal. A stick that is moved outranks SAS "
    "and the autopilot on its axis, and is centred when its client leaves.");

inline constexpr auto wrench = in_space_center("Wrench", "Force Torque");
inline constexpr auto axis_range = in_space_center("AxisRange", "Positive Negative");
inline constexpr auto bounding_box = in_space_center("BoundingBox", "Min Max");

}  // namespace classes

using RemoteFrame = Remote<classes::frame, FrameView>;
using RemoteBody = Remote<classes::body, BodyView>;
using RemoteOrbit = Remote<classes::orbit, PathView>;
using RemoteVessel = Remote<classes::vessel, VesselView>;
using RemotePart = Remote<classes::part, PartView>;
using RemoteControl = Remote<classes::control, VesselView>;
using RemotePort = Remote<classes::docking_port, PartView>;

using FrameRef = RemoteFrame::Ref;
using BodyRef = RemoteBody::Ref;
using OrbitRef = RemoteOrbit::Ref;
using VesselRef = RemoteVessel::Ref;
using PartRef = RemotePart::Ref;

using AxisRange = Record<classes::axis_range, Vec3, Vec3>;
using Wrench = Record<classes::wrench, Vec3, Axial>;
using BoundingBox = Record<classes::bounding_box, Vec3, Vec3>;

inline AxisRange both_ways(Vec3 most) { return {{most, -most}}; }

/// The tanks of one part; or of a vessel's parts, by the stage that drops them.
struct ResourcesKey {
  static constexpr int lowest_stage = -1;

  VesselId vessel = {};
  PartId part = {};
  int first_stage = lowest_stage;
  int last_stage = Craft::stage_limit;
};

struct TankKey {
  PartId part;
  std::uint32_t index = 0;
};

using ResourcesRef = Ref<classes::resources, ResourcesKey>;

/// Refuses a name or the like that is too long to keep.
void check_length(const std::string& text);

inline constexpr const char* in_frame = "referenceFrame";

/// Adds Position, Direction and Rotation to a class whose view `Self` has a frame of this kind.
template <class Self, FrameKey::Kind Kind>
void serve_pose(Members& members) {
  members.method("Position", {in_frame}, [](const Self& it, const RemoteFrame& frame) {
    return frame.position_of(it.frame(Kind).origin);
  });
  members.method("Direction", {in_frame}, [](const Self& it, const RemoteFrame& frame) {
    return frame.direction_of(it.frame(Kind).axes * Vec3{0, 0, 1});
  });
  members.method("Rotation", {in_frame}, [](const Self& it, const RemoteFrame& frame) {
    return frame.rotation_of(it.frame(Kind).axes);
  });
}

/// Adds a property that gives its frame of this kind.
template <class Self, FrameKey::Kind Kind>
void serve_frame(Members& members, std::string_view name) {
  members.get(name, [](const Self& it) { return FrameRef{it.frame(Kind).key}; });
}

/// Adds a property that is a member of what a view has as `own`.
template <class Self, auto Member>
void serve_member(Members& members, std::string_view name) {
  using Value = std::remove_cvref_t<decltype(std::declval<Self>().own.*Member)>;
  members.get(name, [](const Self& it) { return it.own.*Member; });
  members.set(name, [](const Self& it, const Value& value) {
    if constexpr (std::same_as<Value, std::string>) check_length(value);
    it.own.*Member = value;
  });
}

/// The frame that was given, or else the body's non-rotating one.
ReferenceFrame frame_or_body(Game& game, const std::optional<RemoteFrame>& given, BodyId body);
/// In the frame, round these parts of the vessel.
BoundingBox box_round(const VesselView& vessel, std::span<const Part> parts,
                      const ReferenceFrame& frame);

/// Of the ground, or of the sea where that covers it; in the non-rotating axes.
Vec3 surface_normal(const BodyView& body, const SurfacePoint& point);
/// Empty on a body that has no biomes.
std::string biome_name(const World& world, BodyId body, const SurfacePoint& point);

/// The stage that shows a part's icon. A port has one even if no stage fires it.
int stage_of(const VesselView& vessel, PartIndex index);
/// In kg, as the game counts it: a small part's is its parent's, and a clamp's is nobody's.
double counted_mass(const Craft& craft, PartIndex index);
bool is_massless(const Part& part);

/// Row by row, about the game's axes.
std::vector<double> tensor_of(const Mat3& inertia);

/// The vessels that a command makes or sets free.
std::vector<VesselRef> vessels_made_by(Game& game, VesselId vessel, const Command& command);

}  // namespace periapse::krpc
