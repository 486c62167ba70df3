#include "status.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "cli/json.hpp"
#include "periapse/text.hpp"

namespace periapse::web {
namespace {

using cli::Json;

constexpr std::size_t vessels_listed = 1000;

std::vector<VesselStatus> listed_vessels(const Session& session) {
  std::vector<VesselStatus> vessels;
  for (std::size_t i = 0; i < std::min(session.world().vessel_count(), vessels_listed); ++i) {
    const VesselStatus vessel = session.world().vessel(VesselId::at(i));
    if (!vessel.is_gone()) vessels.push_back(vessel);
  }
  return vessels;
}

template <class Module>
bool carries(const VesselStatus& vessel) {
  return vessel.craft != nullptr && std::ranges::any_of(vessel.craft->parts, [](const Part& part) {
           return part.type->has<Module>();
         });
}

void write_summary(Json& json, const World& world, const VesselStatus& vessel) {
  json.field("id", vessel.id.value);
  json.field("name", printable(vessel.name));
  json.field("body", printable(world.system()[vessel.body].name));
  json.field("situation", to_string(vessel.situation));
  json.field("parts",
             vessel.craft != nullptr && !vessel.is_gone() ? vessel.craft->parts.size() : 0);
  json.field("hasPort", carries<DockingPort>(vessel));
}

void write_active(Json& json, viewer::PlaySession& session) {
  const World& world = session.world();
  const VesselStatus vessel = world.vessel(session.active());
  write_summary(json, world, vessel);
  json.field("hasEngine", carries<Engine>(vessel));
  json.field("hasWheels", carries<Wheel>(vessel));
  const double height = std::max(vessel.surface.altitude, 0.0);
  const double radius = world.system()[vessel.body].radius;
  json.field("horizonDip", std::acos(radius / (radius + height)));  // rad
  json.field("throttle", session.controls().throttle);
  json.field("rcs", session.controls().rcs);
  const Sas sas = session.sas(vessel.id);
  json.field("sas", sas.is_on ? static_cast<int>(sas.mode) : -1);
  json.field("deltaVSpent", world.instruments(vessel.id).delta_v_spent);
}

void write_pilot(Json& json, const Session& session, const Pilot& pilot) {
  const World& world = session.world();
  const auto remarks = pilot.remarks();
  json.array("remarks", remarks.last(std::min<std::size_t>(remarks.size(), 2)),
             [&](const Pilot::Remark& remark) { json.value(printable(remark.text)); });
  if (const auto verdict = pilot.verdict()) {
    json.field("success", verdict->success);
    json.field("reason", printable(verdict->reason));
  } else {
    json.field("coast", world.next_tick(session.pilot_seat(session.active())) - world.time());
  }
}

}  // namespace

std::string contents_of(const viewer::Viewer& viewer) {
  const Session& session = viewer.session;
  const World& world = session.world();
  return Json::text([&](Json& json) {
    json.array("warnings", session.scenario.warnings,
               [&](const Error& warning) { json.value(warning.describe()); });
    json.objects("vessels", listed_vessels(session),
                 [&](const VesselStatus& vessel) { write_summary(json, world, vessel); });
    json.array("bodies", world.system().bodies(), [&](const Body& body) {
      if (body.parent) json.value(body.name);
    });
  });
}

std::string status_of(viewer::Viewer& viewer) {
  viewer::PlaySession& session = viewer.session;
  return Json::text([&](Json& json) {
    json.field("isMap", viewer.view() == viewer::View::map);
    json.field("isPaused", session.is_paused);
    json.field("isGroundComplete", viewer.ground().is_complete());
    json.field("isRecording", session.replay().has_value());
    json.field("warp", session.warp().rate);
    if (!session.active()) return;
    json.key("vessel");
    json.object([&] { write_active(json, session); });
    if (const Pilot* pilot = session.pilot(session.active())) {
      json.key("pilot");
      json.object([&] { write_pilot(json, session, *pilot); });
    }
  });
}

}  // namespace periapse::web
