#include <fmt/format.h>

#include <algorithm>

#include "periapse/text.hpp"
#include "ui/panels.hpp"

namespace periapse::viewer::ui {
namespace {

constexpr std::size_t vessels_listed = 500;

/// A menu item whose words may be a user's, which ImGui would cut at "##".
bool named_item(int id, std::string_view words, bool is_selected = false) {
  ImGui::PushID(id);
  const bool is_chosen = ImGui::Selectable("##item", is_selected);
  ImGui::PopID();
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x);
  text(words);
  return is_chosen;
}

std::optional<BodyId> choose_body(const char* title, const System& system) {
  if (!ImGui::BeginMenu(title)) return std::nullopt;
  std::optional<BodyId> chosen;
  for (const Body& body : system.bodies()) {
    if (named_item(static_cast<int>(body.id.value), printable(body.name))) chosen = body.id;
  }
  ImGui::EndMenu();
  return chosen;
}

std::optional<VesselId> choose_vessel(const char* title, const PlaySession& session) {
  const World& world = session.world();
  ImGui::SetNextWindowSizeConstraints({}, {480, ImGui::GetIO().DisplaySize.y - 2 * bar_height});
  if (!ImGui::BeginMenu(title, world.vessel_count() > 0)) return std::nullopt;
  std::optional<VesselId> chosen;
  for (std::size_t i = 0; i < std::min(world.vessel_count(), vessels_listed); ++i) {
    const VesselStatus vessel = world.vessel(VesselId::at(i));
    if (vessel.is_gone()) continue;
    const std::string words =
        fmt::format("{}  ({})", printable(vessel.name), name_of(world, vessel.body));
    if (named_item(static_cast<int>(i), words, vessel.id == session.active())) chosen = vessel.id;
  }
  ImGui::EndMenu();
  return chosen;
}

void draw_ports(PlaySession& session) {
  const Craft* craft = session.world().vessel(session.active()).craft;
  if (!ImGui::BeginMenu("Undock", !craft->docked.empty())) return;
  for (const Part& part : craft->parts) {
    const bool is_mated = part.type->has<DockingPort>() && part.parent &&
                          craft->parts[*part.parent].type->has<DockingPort>();
    if (is_mated && named_item(static_cast<int>(part.id.value),
                               fmt::format("{} #{}", printable(part.type->title), part.id.value)))
      session.order(Decouple{session.active(), part.id});
  }
  ImGui::EndMenu();
}

void draw_world_menu(Viewer& viewer) {
  PlaySession& session = viewer.session;
  const System& system = session.world().system();
  if (ImGui::MenuItem("Map", "M", viewer.view() == View::map)) viewer.switch_view();
  if (const auto vessel = choose_vessel("Fly", session)) viewer.fly(*vessel);
  if (const auto body = choose_body("Focus", system)) viewer.look_at(*body);
  if (const auto body = choose_body("Target a body", system)) session.set_target(*body);
  if (const auto vessel = choose_vessel("Target a vessel", session)) session.set_target(*vessel);
  if (ImGui::MenuItem("Clear the target", nullptr, false, session.target() != Subject()))
    session.set_target({});
  ImGui::Separator();
  if (viewer.models().find(session.active()) != nullptr) draw_ports(session);
  if (ImGui::MenuItem("Quicksave", "F5"))
    session.quicksave(viewer.quicksave_path, viewer.forces_quicksave);
  if (ImGui::MenuItem("Quickload", "F9")) viewer.quickload();
}

void draw_steps(PlaySession& session, const Wishes& wishes) {
  const double altitude = wishes.altitude * 1000;
  const auto offer = [&](const char* title, const MissionStep& step, bool is_possible = true) {
    if (ImGui::MenuItem(title, nullptr, false, is_possible)) session.engage_pilot(Mission{{step}});
  };
  if (ImGui::MenuItem("Ascend to that orbit")) {
    session.engage_pilot(plan_mission(
        session.world(), session.active(),
        {.orbit = altitude,
         .inclination = wishes.inclination != 0 ? std::optional(to_radians(wishes.inclination))
                                                : std::nullopt}));
  }
  offer("Move the apoapsis there", {StepKind::apoapsis, {}, altitude});
  offer("Move the periapsis there", {StepKind::periapsis, {}, altitude});
  if (const auto body = choose_body("Transfer to that periapsis at", session.world().system()))
    session.engage_pilot(Mission{{{StepKind::transfer, *body, altitude}}});
  ImGui::Separator();
  offer("Circularise", {StepKind::circularise});
  offer("Burn the nodes", {StepKind::nodes}, !session.trajectory().nodes.empty());
  offer("Land", {StepKind::land});
  offer("Take off and cruise", {.kind = StepKind::cruise, .duration = 600});
  const auto* target = std::get_if<VesselId>(&session.target());
  const VesselId other = target != nullptr ? *target : VesselId{};
  offer("Rendezvous with the target", {.kind = StepKind::rendezvous, .target = other},
        target != nullptr);
  offer("Dock with the target", {.kind = StepKind::dock, .target = other}, target != nullptr);
}

void draw_pilot_menu(PlaySession& session, Wishes& wishes) {
  ImGui::PushItemWidth(90);
  ImGui::InputDouble("Altitude, km", &wishes.altitude, 0, 0, "%.1f");
  ImGui::InputDouble("Inclination, degrees", &wishes.inclination, 0, 0, "%.1f");
  ImGui::PopItemWidth();
  wishes.altitude = wishes.altitude > 0 ? std::min(wishes.altitude, 1e9) : 0;
  draw_steps(session, wishes);
  if (const auto body = choose_body("Fly all the way, and land on", session.world().system()))
    session.engage_pilot(
        plan_mission(session.world(), session.active(), {.to = *body, .land = true}));
  ImGui::Separator();
  if (ImGui::MenuItem("Take the controls", nullptr, false, session.flying_pilot() != nullptr))
    session.take_controls();
}

void draw_clock(Viewer& viewer) {
  PlaySession& session = viewer.session;
  const std::string date = format_date(session.world().time(), session.world().system().calendar());
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - 410));
  if (ImGui::MenuItem("Next event")) session.warp_to_next_event();
  if (ImGui::MenuItem("«")) session.shift_warp(-1);
  const float left = ImGui::GetCursorPosX();
  const std::string rate = session.is_paused ? "paused" : format_whole(session.warp().rate) + "×";
  ImGui::SetCursorPosX(left + (80 - size_of(rate, Type::body).x) / 2);
  text(rate, viewer.is_over_budget()
                 ? danger
                 : (session.warp().rate > 1 || session.is_paused ? caution : bright));
  ImGui::SetCursorPosX(left + 88);
  if (ImGui::MenuItem("»")) session.shift_warp(1);
  ImGui::SetCursorPosX(ImGui::GetWindowWidth() - size_of(date, Type::body).x - 14);
  text(date);
}

}  // namespace

void draw_menu_bar(Viewer& viewer, Wishes& wishes) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, (bar_height - ImGui::GetFontSize()) / 2});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  const bool is_open = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar(2);
  if (!is_open) return;
  text("PERIAPSE  ", accent);
  if (ImGui::BeginMenu("World")) {
    draw_world_menu(viewer);
    ImGui::EndMenu();
  }
  PlaySession& session = viewer.session;
  if (ImGui::BeginMenu("Autopilot",
                       viewer.models().find(session.active()) != nullptr && !session.replay())) {
    draw_pilot_menu(session, wishes);
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("Overlays")) {
    for (const OverlayName& overlay : overlay_names)
      ImGui::MenuItem(overlay.title, nullptr, &(viewer.overlays.*overlay.is_on));
    ImGui::EndMenu();
  }
  if (ImGui::MenuItem("Keys (F1)")) viewer.overlays.keys = !viewer.overlays.keys;
  draw_clock(viewer);
  ImGui::EndMainMenuBar();
}

}  // namespace periapse::viewer::ui
