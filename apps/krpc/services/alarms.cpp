// AlarmManager and Alarm.
#include "game/alarms.hpp"

#include "game/nodes.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {

// These are found by their arguments' namespace.
const Declaration& declaration_of(Alarm::Kind /*any*/) {
  static constexpr auto kinds = in_space_center(
      "AlarmType", "Raw Apoapsis Periapsis Maneuver SOIChange TransferWindow Unknown");
  return kinds;
}

const Declaration& declaration_of(Alarm::WarpAction /*any*/) {
  static constexpr auto actions = in_space_center("AlarmWarpAction", "NoChange StopWarp PauseGame");
  return actions;
}

namespace {

constexpr auto clock_class =
    in_space_center("AlarmManager", "It has only the alarms that clients add.");
constexpr auto alarm_class =
    in_space_center("Alarm", "It stops a warp or pauses the game, and outlasts a load.");

struct AlarmView {
  using Key = std::uint32_t;
  AlarmView(Call& call, Key number) : game(call.game), serial(number), own(find(game, number)) {}

  static Alarm& find(Game& game, Key number) {
    const auto found = game.state.alarms.find(number);
    if (found == game.state.alarms.end()) refuse_destroyed("the alarm has been removed");
    return found->second;
  }

  Game& game;
  Key serial;
  Alarm& own;
};

using RemoteAlarm = Remote<alarm_class, AlarmView>;
using ThisAlarm = const RemoteAlarm&;
using ClockRef = Ref<clock_class, std::uint8_t>;
using Text = const std::string&;

RemoteAlarm::Ref add_alarm(Game& game, Alarm alarm) {
  constexpr std::size_t alarm_limit = 1000;
  if (game.state.alarms.size() >= alarm_limit) refuse_operation("there are too many alarms");
  if (std::abs(alarm.offset) > Time::limit) refuse_argument("the offset is too great");
  check_length(alarm.title);
  check_length(alarm.description);
  follow_event(game, alarm);
  const std::uint32_t serial = game.next_serial();
  game.state.alarms[serial] = std::move(alarm);
  return {serial};
}

template <Alarm::Kind Kind>
RemoteAlarm::Ref add_orbit_alarm(const RemoteVessel& vessel, double offset, Text title,
                                 Text description) {
  return add_alarm(vessel.game, {Kind, title, description, {}, offset, vessel.id});
}

/// With `allows_for_burn`, it also rings earlier by half of the burn at the present thrust.
RemoteAlarm::Ref add_node_alarm(const RemoteVessel& vessel, Ref<classes::node, NodeKey> node,
                                double offset, bool allows_for_burn, Text title, Text description) {
  const double thrust = length(vessel.instruments().available_thrust);
  if (allows_for_burn && thrust > 0)
    offset += find_node(vessel.game, node.key).node.delta_v() * vessel.mass() / thrust / 2;
  return add_alarm(
      vessel.game,
      {Alarm::Kind::node, title, description, {}, offset, node.key.vessel, node.key.serial});
}

std::vector<RemoteAlarm::Ref> alarms_where(const Game& game,
                                           const std::function<bool(const Alarm&)>& is_wanted) {
  std::vector<RemoteAlarm::Ref> alarms;
  for (const auto& [serial, alarm] : game.state.alarms) {
    if (is_wanted(alarm)) alarms.push_back({serial});
  }
  return alarms;
}

void serve_clock(Members& clock) {
  const Parameter offset("offset", 60.0);
  const Parameter description("description", std::string_view());
  const auto title = [](std::string_view usual) { return Parameter("title", usual); };
  clock.get("Alarms", [](Game& game, ClockRef /*clock*/) {
    return alarms_where(game, [](const Alarm&) { return true; });
  });
  clock.method("AlarmsWithType", {"type"}, [](Game& game, ClockRef /*clock*/, Alarm::Kind kind) {
    return alarms_where(game, [&](const Alarm& alarm) { return alarm.kind == kind; });
  });
  clock.method("AlarmWithName", {"name"}, [](Game& game, ClockRef /*clock*/, Text name) {
    const auto found = alarms_where(game, [&](const Alarm& alarm) { return alarm.title == name; });
    return found.empty() ? std::nullopt : std::optional(found[0]);
  });
  clock.function("AddAlarm", {"time", title("Alarm"), description},
                 [](Game& game, Time wait, Text name, Text notes) {
                   return add_alarm(game,
                                    {Alarm::Kind::raw, name, notes, game.now() + wait.seconds()});
                 });
  clock.function("AddVesselAlarm", {"time", "vessel", title("Vessel Alarm"), description},
                 [](Game& game, Time wait, VesselRef vessel, Text name, Text notes) {
                   return add_alarm(game, {Alarm::Kind::raw, name, notes,
                                           game.now() + wait.seconds(), 0, vessel.key});
                 });
  clock.function("AddApoapsisAlarm", {"vessel", offset, title("Apoapsis Alarm"), description},
                 &add_orbit_alarm<Alarm::Kind::apoapsis>);
  clock.function("AddPeriapsisAlarm", {"vessel", offset, title("Periapsis Alarm"), description},
                 &add_orbit_alarm<Alarm::Kind::periapsis>);
  clock.function("AddSOIAlarm", {"vessel", offset, title("SOI Change Alarm"), description},
                 &add_orbit_alarm<Alarm::Kind::soi_change>);
  clock.function(
      "AddManeuverNodeAlarm",
      {"vessel", "node", offset, {"addBurnTime", 1.0}, title("Maneuver Node Alarm"), description},
      &add_node_alarm);
}

}  // namespace

void serve_alarms(Table& table) {
  Members(table, classes::space_center).get("AlarmManager", [] { return ClockRef{}; });
  Members clock(table, clock_class);
  serve_clock(clock);
  Members alarm(table, alarm_class);
  alarm.get("ID", [](ThisAlarm it) { return it.serial; });
  alarm.get("Type", [](ThisAlarm it) { return it.own.kind; }).only(Dialect::protocol_1);
  serve_member<RemoteAlarm, &Alarm::title>(alarm, "Title");
  serve_member<RemoteAlarm, &Alarm::description>(alarm, "Description");
  serve_member<RemoteAlarm, &Alarm::warp_action>(alarm, "WarpAction");
  alarm.get("Time", [](ThisAlarm it) { return it.own.time(); });
  alarm.set("Time", [](ThisAlarm it, Time time) {
    if (it.own.kind != Alarm::Kind::raw) refuse_operation("the alarm follows its event");
    it.own.event = time + it.own.offset;
    it.own.has_rung = false;
  });
  alarm.get("TimeUntil",
            [](ThisAlarm it) { return it.own.time().seconds() - it.game.now().seconds(); });
  alarm.get("EventOffset", [](ThisAlarm it) { return it.own.offset; });
  alarm.set("EventOffset", [](ThisAlarm it, Time offset) { it.own.offset = offset.seconds(); });
  alarm.get("Vessel", [](ThisAlarm it) {
    return it.own.vessel ? std::optional(VesselRef{it.own.vessel}) : std::nullopt;
  });
  alarm.get("Node", [](ThisAlarm it) {
    if (it.own.kind != Alarm::Kind::node) refuse_operation("the alarm is not for a node");
    return Ref<classes::node, NodeKey>{{it.own.vessel, it.own.node}};
  });
  for (const char* name : {"OriginBody", "DestinationBody"}) {
    alarm.get(name, [](ThisAlarm /*it*/) -> BodyRef {
      refuse_operation("the alarm is not for a transfer window");
    });
  }
  for (const char* name : {"Triggered", "Actioned"})
    alarm.get(name, [](ThisAlarm it) { return it.own.has_rung; });
  alarm.method("Remove", {}, [](ThisAlarm it) { it.game.state.alarms.erase(it.serial); });
}

}  // namespace periapse::krpc
