// How near two orbits come: the older members of Orbit, and ClosestApproach.
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto approach_class = in_space_center(
    "ClosestApproach", "The nearest point of two conics in one revolution of the first.");

struct Meeting {
  ClosestApproach approach;
  Orbit own;
  Orbit other;
  OrbitKey own_key;
  OrbitKey other_key;
};

struct MeetingView : Meeting {
  using Key = std::uint32_t;
  MeetingView(Call& call, Key number)
      : Meeting(call.objects.kept<Meeting>(number)), game(call.game) {}

  /// Both are about the first orbit's body, where that is now.
  [[nodiscard]] Located locate(const Orbit& orbit) const {
    return {own.body, orbit.conic.state_at(approach.time) +
                          game.system().relative_state(orbit.body, own.body, approach.time)};
  }

  Game& game;
};

using RemoteMeeting = Remote<approach_class, MeetingView>;
using ThisMeeting = const RemoteMeeting&;
using OnOrbit = const RemoteOrbit&;

std::vector<RemoteMeeting::Ref> meetings_of(OnOrbit own, OnOrbit other, int count) {
  std::vector<RemoteMeeting::Ref> meetings;
  for (const ClosestApproach& approach : own.approaches(other, count))
    meetings.push_back(
        {own.game.objects.keep(Meeting{approach, own.orbit, other.orbit, own.key, other.key})});
  return meetings;
}

/// Adds a position and a velocity: of the target if `Theirs`, less the first's if `Relative`.
template <bool Theirs, bool Relative>
void serve_state(Members& members, std::string_view position, std::string_view velocity) {
  static constexpr auto state_in = [](ThisMeeting it, const std::optional<RemoteFrame>& given) {
    const ReferenceFrame frame = frame_or_body(it.game, given, it.own.body);
    const Located point = it.locate(Theirs ? it.other : it.own);
    if (!Relative) return State{frame.position_of(point), frame.velocity_of(point)};
    const State apart = point.state - it.locate(it.own).state;
    return State{frame.direction_of(apart.position), frame.direction_of(apart.velocity)};
  };
  members.method(position, {{in_frame, nullptr}},
                 [](ThisMeeting it, const std::optional<RemoteFrame>& frame) {
                   return state_in(it, frame).position;
                 });
  members.method(velocity, {{in_frame, nullptr}},
                 [](ThisMeeting it, const std::optional<RemoteFrame>& frame) {
                   return state_in(it, frame).velocity;
                 });
}

template <OrbitKey Meeting::* Whose>
void serve_owner(Members& members, std::string_view vessel, std::string_view body) {
  members.get(vessel, [](ThisMeeting it) {
    const OrbitKey key = it.*Whose;
    return key.kind == OrbitKey::Kind::vessel ? std::optional(VesselRef{{key.subject}})
                                              : std::nullopt;
  });
  members.get(body, [](ThisMeeting it) {
    const OrbitKey key = it.*Whose;
    return key.kind == OrbitKey::Kind::body ? std::optional(BodyRef{{key.subject}}) : std::nullopt;
  });
}

}  // namespace

void serve_approaches(Table& table) {
  Members orbit(table, classes::orbit);
  orbit.method("TimeOfClosestApproach", {"target"},
               [](OnOrbit own, OnOrbit other) { return own.approaches(other, 1)[0].time; });
  orbit.method("DistanceAtClosestApproach", {"target"},
               [](OnOrbit own, OnOrbit other) { return own.approaches(other, 1)[0].distance; });
  orbit.method("ListClosestApproaches", {"target", "orbits"},
               [](OnOrbit own, OnOrbit other, int count) {
                 std::vector<std::vector<double>> columns(2);
                 for (const ClosestApproach& approach : own.approaches(other, count)) {
                   columns[0].push_back(approach.time.seconds());
                   columns[1].push_back(approach.distance);
                 }
                 return columns;
               });
  orbit.method("ClosestApproaches", {"target", "orbits"}, &meetings_of);
  orbit.method("NextClosestApproach", {"target"},
               [](OnOrbit own, OnOrbit other) { return meetings_of(own, other, 1)[0]; });

  Members meeting(table, approach_class);
  meeting.get("UT", [](ThisMeeting it) { return it.approach.time; });
  meeting.get("TimeTo", [](ThisMeeting it) { return it.approach.time - it.game.now(); });
  meeting.get("Distance", [](ThisMeeting it) { return it.approach.distance; });
  meeting.get("RelativeSpeed", [](ThisMeeting it) { return it.approach.speed; });
  serve_owner<&Meeting::own_key>(meeting, "Vessel", "Body");
  serve_owner<&Meeting::other_key>(meeting, "TargetVessel", "TargetBody");
  serve_state<false, false>(meeting, "Position", "Velocity");
  serve_state<true, false>(meeting, "TargetPosition", "TargetVelocity");
  serve_state<true, true>(meeting, "RelativePosition", "RelativeVelocity");
}

}  // namespace periapse::krpc
