// WaypointManager and Waypoint.
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto manager_class = in_space_center(
    "WaypointManager", "It has the launch sites, and the waypoints that clients add.");
constexpr auto waypoint_class = in_space_center("Waypoint", "A named place.");

constexpr int blue_seed = 1115;

using ManagerRef = Ref<manager_class, std::uint8_t>;

struct WaypointView {
  using Key = std::uint32_t;
  WaypointView(Call& call, Key number) : game(call.game), serial(number), own(find(game, number)) {}

  static Waypoint& find(Game& game, Key number) {
    const auto found = game.state.waypoints.find(number);
    if (found == game.state.waypoints.end()) refuse_destroyed("the waypoint has been removed");
    return found->second;
  }
  [[nodiscard]] double ground() const { return game.world().ground_height(own.body, own.point); }
  [[nodiscard]] double surface() const { return game.world().surface_height(own.body, own.point); }

  Game& game;
  Key serial;
  Waypoint& own;
};

using RemoteWaypoint = Remote<waypoint_class, WaypointView>;
using ThisWaypoint = const RemoteWaypoint&;

RemoteWaypoint::Ref add_waypoint(Call& call, const RemoteBody& on, const std::string& name,
                                 Pair degrees, std::optional<double> altitude) {
  constexpr std::size_t waypoint_limit = 10'000;
  check_length(name);
  auto& waypoints = call.game.state.waypoints;
  if (waypoints.size() >= waypoint_limit) refuse_operation("there are too many waypoints");
  const std::uint32_t serial = call.game.next_serial();
  waypoints[serial] = {name, on.body.id, {to_radians(degrees[0]), to_radians(degrees[1])}};
  const WaypointView added(call, serial);
  added.own.point.altitude = altitude.value_or(added.surface());
  return {serial};
}

template <double SurfacePoint::* Angle>
void serve_coordinate(Members& members, std::string_view name) {
  members.get(name, [](ThisWaypoint it) { return to_degrees(it.own.point.*Angle); });
  members.set(name,
              [](ThisWaypoint it, double degrees) { it.own.point.*Angle = to_radians(degrees); });
}

}  // namespace

void serve_waypoints(Table& table) {
  Members(table, classes::space_center).get("WaypointManager", [] { return ManagerRef{}; });
  Members manager(table, manager_class);
  manager.get("Waypoints", [](Game& game, ManagerRef /*manager*/) {
    std::vector<RemoteWaypoint::Ref> all;
    all.reserve(game.state.waypoints.size());
    for (const auto& [serial, waypoint] : game.state.waypoints) all.push_back({serial});
    return all;
  });
  manager.method("AddWaypoint", {"latitude", "longitude", "body", "name"},
                 [](Call& call, ManagerRef /*manager*/, double latitude, double longitude,
                    const RemoteBody& body, const std::string& name) {
                   return add_waypoint(call, body, name, {latitude, longitude}, {});
                 });
  manager.method("AddWaypointAtAltitude", {"latitude", "longitude", "altitude", "body", "name"},
                 [](Call& call, ManagerRef /*manager*/, double latitude, double longitude,
                    double altitude, const RemoteBody& body, const std::string& name) {
                   return add_waypoint(call, body, name, {latitude, longitude}, altitude);
                 });
  manager.get("Icons", [](ManagerRef /*manager*/) {
    return std::vector<std::string>{"balloon", "custom",   "default",     "dish",
                                    "eva",     "gravity",  "ksc",         "launchsite",
                                    "marker",  "pressure", "report",      "runway",
                                    "sample",  "seismic",  "thermometer", "vessel"};
  });
  manager.get("Colors", [](ManagerRef /*manager*/) {  // the game draws a colour from a seed
    return std::map<std::string, int>{{"blue", blue_seed}, {"green", 487},  {"lightblue", 651},
                                      {"orange", 16},      {"purple", 665}, {"red", 316},
                                      {"yellow", 23}};
  });
  Members waypoint(table, waypoint_class);
  serve_member<RemoteWaypoint, &Waypoint::name>(waypoint, "Name");
  serve_member<RemoteWaypoint, &Waypoint::icon>(waypoint, "Icon");
  waypoint.set("Body", [](ThisWaypoint it, const RemoteBody& on) { it.own.body = on.body.id; });
  waypoint.get("Body", [](ThisWaypoint it) { return BodyRef{it.own.body}; });
  serve_coordinate<&SurfacePoint::latitude>(waypoint, "Latitude");
  serve_coordinate<&SurfacePoint::longitude>(waypoint, "Longitude");
  waypoint.get("MeanAltitude", [](ThisWaypoint it) { return it.own.point.altitude; });
  waypoint.set("MeanAltitude",
               [](ThisWaypoint it, double altitude) { it.own.point.altitude = altitude; });
  waypoint.get("SurfaceAltitude",
               [](ThisWaypoint it) { return it.own.point.altitude - it.surface(); });
  waypoint.set("SurfaceAltitude", [](ThisWaypoint it, double height) {
    it.own.point.altitude = it.surface() + height;
  });
  waypoint.get("BedrockAltitude",
               [](ThisWaypoint it) { return it.own.point.altitude - it.ground(); });
  waypoint.set("BedrockAltitude", [](ThisWaypoint it, double height) {
    it.own.point.altitude = it.ground() + height;
  });
  waypoint.remembered<int>("Color", double{blue_seed});
  // Only a contract's waypoints differ in these.
  waypoint.get("NearSurface", [](ThisWaypoint /*it*/) { return true; });
  waypoint.get("Index", [](ThisWaypoint /*it*/) { return 0; });
  for (const char* name : {"Grounded", "Clustered", "HasContract"})
    waypoint.get(name, [](ThisWaypoint /*it*/) { return false; });
  waypoint.method("Remove", {}, [](ThisWaypoint it) { it.game.state.waypoints.erase(it.serial); });
}

}  // namespace periapse::krpc
