#include <fmt/format.h>

#include <algorithm>

#include "periapse/text.hpp"
#include "scene/sky.hpp"
#include "ui/panels.hpp"

namespace periapse::viewer::ui {
namespace {

constexpr std::size_t stages_shown = 7;
constexpr std::size_t entries_shown = 4;

void draw_apsides(const PlaySession& session, const VesselStatus& vessel, const Conic& conic) {
  const World& world = session.world();
  const Body& body = world.system()[vessel.body];
  const auto apsis = [&](const char* name, double radius, double offset) {
    const Time time = conic.next_passage(offset, world.time());
    const bool crashes_first =
        conic.periapsis() < body.radius && conic.next_passage(0, world.time()) <= time;
    const bool is_reached = time != Time::never() && !crashes_first;
    text(name, dim);
    ImGui::SameLine(84);
    text(format_length(radius - body.radius), is_reached ? bright : dim);
    if (is_reached) text_right(duration_text(world, time - world.time()), dim);
  };
  if (conic.apoapsis() < body.soi_radius) apsis("Apoapsis", conic.apoapsis(), conic.period() / 2);
  apsis("Periapsis", conic.periapsis(), 0);
  text("Inclination", dim);
  ImGui::SameLine(84);
  text(fmt::format("{:.1f}°", to_degrees(conic.elements_at(world.time()).inclination)));
}

void draw_target(const Viewer& viewer) {
  const PlaySession& session = viewer.session;
  const World& world = session.world();
  ImGui::Separator();
  text(name_of(world, session.target()), target_colour);
  text_right(format_length(
      length(position_of(world, session.target(), world.observer_at(session.active())))));
  if (const auto& approach = viewer.outlook().approach) {
    row("Closest", fmt::format("{} in {}", format_length(approach->distance),
                               duration_text(world, std::max(0.0, approach->time - world.time()))));
  }
}

void draw_situation(const World& world, const VesselStatus& vessel, Type type) {
  std::string situation(to_string(vessel.situation));
  std::ranges::replace(situation, '_', '-');
  text(fmt::format("{}, {}", name_of(world, vessel.body), situation),
       vessel.situation == Situation::destroyed ? danger : accent, type);
}

/// Returns its height.
float draw_orbit(const Viewer& viewer, const VesselStatus& vessel) {
  const PlaySession& session = viewer.session;
  const World& world = session.world();
  const Panel panel("orbit", {0, 0}, column_width);
  text(printable(vessel.name), bright, Type::heading);
  draw_situation(world, vessel, Type::body);
  if (session.flying_pilot() != nullptr) text_right("autopilot", good);
  ImGui::Separator();
  if (vessel.conic) {
    draw_apsides(session, vessel, *vessel.conic);
  } else {
    row("Latitude", fmt::format("{:.3f}°", to_degrees(vessel.surface.latitude)));
    row("Longitude", fmt::format("{:.3f}°", to_degrees(vessel.surface.longitude)));
  }
  if (const auto& nodes = session.trajectory().nodes; !nodes.empty()) {
    row("Next burn",
        fmt::format("{:.0f} m/s in {}", nodes[0].delta_v(),
                    duration_text(world, nodes[0].time - world.time())),
        caution);
  }
  if (session.target() != Subject()) draw_target(viewer);
  return ImGui::GetWindowHeight();
}

/// Near the ground, the altitude that is shown is the height above it.
bool is_low(const VesselStatus& vessel, const Instruments& gauges) {
  return vessel.craft != nullptr && gauges.height < 2000;
}

std::string altitude_text(const VesselStatus& vessel, const Instruments& gauges) {
  const double altitude = is_low(vessel, gauges) ? gauges.height : vessel.surface.altitude;
  return altitude < 1e6 ? format_whole(altitude) + " m" : format_length(altitude);
}

void draw_altitude(const VesselStatus& vessel, const Instruments& gauges) {
  const Panel panel("altitude", {0.5F, 0}, 250);
  const double climb = dot(vessel.state.velocity, normalized(vessel.state.position));
  text_centred(altitude_text(vessel, gauges), bright, Type::figure);
  text(is_low(vessel, gauges) ? "above the ground" : "above sea level", dim, Type::small);
  text_right(fmt::format("{:+.1f} m/s", std::abs(climb) < 0.05 ? 0.0 : climb), bright, Type::small);
  if (gauges.dynamic_pressure < 10) return;
  text(fmt::format("Mach {:.2f}", gauges.mach), dim, Type::small);
  text_right(fmt::format("{:.1f} kPa", gauges.dynamic_pressure / 1000), dim, Type::small);
}

/// For a stage that gives no delta-v.
std::string purpose_of(const Craft& craft, int stage) {
  std::string purpose = "empty";
  for (const Part& part : craft.parts) {
    if (part.stage != stage) continue;
    if (part.type->has<Parachute>()) return "parachutes";
    purpose = part.type->has<Fairing>() ? "fairing"
                                        : (!part.type->has<Engine>() ? "separation" : "engines");
  }
  return purpose;
}

/// The present stage is rated in the present air, and the later ones in a vacuum.
double delta_v_of(const Outlook& outlook, std::size_t stage, const Instruments& gauges) {
  const double air = std::min(1.0, gauges.air.pressure / standard_pressure);
  return std::lerp(outlook.stages[stage].vacuum.delta_v, outlook.stages[stage].sea_level.delta_v,
                   stage == 0 ? air : 0);
}

std::string total_delta_v_text(const Outlook& outlook, const Instruments& gauges) {
  double total = 0;
  for (std::size_t i = 0; i < outlook.stages.size(); ++i) total += delta_v_of(outlook, i, gauges);
  return fmt::format("Δv {} m/s", format_whole(total));
}

void draw_stages(const Outlook& outlook, const Craft& craft, const Instruments& gauges) {
  const Panel panel("stages", {1, 1}, column_width);
  // As in the game, the next to fire is at the bottom.
  for (std::size_t i = std::min(outlook.stages.size(), stages_shown); i-- > 0;) {
    const StageReport& report = outlook.stages[i];
    const bool is_lit = report.stage >= craft.stages_left;
    const double delta_v = delta_v_of(outlook, i, gauges);
    text(fmt::format("{}", report.stage), is_lit ? caution : accent);
    ImGui::SameLine(36);
    text(delta_v < 0.5 ? purpose_of(craft, report.stage) : format_whole(delta_v) + " m/s",
         delta_v < 0.5 ? dim : bright);
    if (delta_v < 0.5) continue;
    text_right(format_duration(std::round(burn_time_of(report)), {}), dim);
    gauge(outlook.fuel[i], is_lit ? caution : good);
  }
  if (!outlook.stages.empty()) ImGui::Separator();
  text(total_delta_v_text(outlook, gauges));
  text_right(format_mass(gauges.mass), dim);
}

void draw_entry(const Journal::Entry& entry) {
  constexpr std::array colours = {bright, good, danger};
  ImGui::PushTextWrapPos();
  text(entry.text, colours.at(static_cast<std::size_t>(entry.tone)), Type::small);
  ImGui::PopTextWrapPos();
}

/// It shows more under the mouse.
void draw_journal(const PlaySession& session, float top) {
  std::vector<const Journal::Entry*> entries;
  for (const Journal::Entry& entry : session.journal().entries()) {
    if (entry.time <= session.world().time()) entries.push_back(&entry);
  }
  if (entries.empty()) return;
  const Panel panel("journal", {0, 0}, column_width, {0, top});
  const std::size_t count =
      std::min(entries.size(), ImGui::IsWindowHovered() ? 4 * entries_shown : entries_shown);
  for (std::size_t i = entries.size() - count; i < entries.size(); ++i) {
    const std::string date = format_date(entries[i]->time, session.world().system().calendar());
    text(date.substr(date.rfind(' ') + 1), dim, Type::small);
    ImGui::SameLine();
    draw_entry(*entries[i]);
  }
}

void draw_replay(Viewer& viewer, const PlaySession::Span& span) {
  const World& world = viewer.session.world();
  const Panel panel("replay", {0.5F, 1},
                    std::max(column_width, ImGui::GetIO().DisplaySize.x - 600));
  const double start = 0;
  const double end = span.end - span.start;
  double now = world.time() - span.start;
  text("Replay", accent);
  text_right(duration_text(world, now) + " of " + duration_text(world, end), dim);
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &now, &start, &end, "",
                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat))
    viewer.seek = span.start + now;
}

std::string apsides_text(const Body& body, const Conic& conic) {
  std::string low = "Pe " + format_length(conic.periapsis() - body.radius);
  if (conic.apoapsis() >= body.soi_radius) return low;
  return fmt::format("Ap {}   {}", format_length(conic.apoapsis() - body.radius), low);
}

void draw_strip(const Viewer& viewer, const VesselStatus& vessel, const Instruments& gauges) {
  const World& world = viewer.session.world();
  const Outlook& outlook = viewer.outlook();
  // There is no menu bar above it.
  const Panel panel("strip", {0, 0}, std::min(ImGui::GetIO().DisplaySize.x - 2 * margin, 400.0F),
                    {0, -bar_height});
  text(altitude_text(vessel, gauges), bright, Type::heading);
  if (!outlook.stages.empty())
    text_right(total_delta_v_text(outlook, gauges), bright, Type::heading);
  draw_situation(world, vessel, Type::small);
  if (vessel.conic)
    text_right(apsides_text(world.system()[vessel.body], *vessel.conic), dim, Type::small);
  if (!outlook.stages.empty() && burn_time_of(outlook.stages[0]) > 0)
    gauge(outlook.fuel[0], caution);
}

void draw_last_entry(const PlaySession& session) {
  constexpr float navball_width = 136;
  if (session.journal().entries().empty()) return;
  const float room = ImGui::GetIO().DisplaySize.x - 2 * margin - navball_width;
  const Panel panel("last entry", {1, 1}, std::min(room, column_width));
  draw_entry(session.journal().entries().back());
}

}  // namespace

void draw_compact_readouts(Viewer& viewer) {
  const PlaySession& session = viewer.session;
  draw_last_entry(session);
  if (!session.active()) return;
  const VesselStatus vessel = session.world().vessel(session.active());
  const Instruments gauges = session.world().instruments(vessel.id);
  draw_strip(viewer, vessel, gauges);
  if (vessel.craft != nullptr && !vessel.is_gone()) draw_navball(viewer, vessel, gauges);
}

void draw_readouts(Viewer& viewer) {
  const PlaySession& session = viewer.session;
  if (const auto span = session.replay()) draw_replay(viewer, *span);
  if (!session.active()) return draw_journal(session, 0);
  const VesselStatus vessel = session.world().vessel(session.active());
  draw_journal(session, draw_orbit(viewer, vessel) + 6);
  if (vessel.is_gone()) return;
  const Instruments gauges = session.world().instruments(vessel.id);
  if (viewer.view() == View::flight) draw_altitude(vessel, gauges);
  if (vessel.craft == nullptr) return;
  draw_stages(viewer.outlook(), *vessel.craft, gauges);
  draw_navball(viewer, vessel, gauges);
}

}  // namespace periapse::viewer::ui
