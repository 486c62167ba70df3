#include <fmt/format.h>

#include <algorithm>

#include "ui/panels.hpp"
#include "ui/symbols.hpp"

namespace periapse::viewer::ui {
namespace {

constexpr float full_radius = 74;  // px
constexpr float small_radius = 46;
constexpr Colour sky{58, 140, 214};
constexpr Colour soil{176, 108, 52};

/// The sphere of directions, as seen along the vessel's nose.
class Ball {
 public:
  Ball(ImDrawList& list, ImVec2 centre, float radius, const Instruments& gauges, Vec3 up)
      : list_(list),
        centre_(centre),
        radius_(radius),
        to_view_(Mat3{cross(gauges.nose, gauges.roof), -gauges.roof, gauges.nose}.transposed()),
        up_(up),
        east_(any_perpendicular(up)) {}

  void draw() const {
    draw_halves();
    for (int pitch = -60; pitch <= 60; pitch += 30)
      draw_arc([&](double share) { return direction(360 * share, pitch); },
               pitch == 0 ? 0.95 : 0.35);
    for (int heading = 0; heading < 360; heading += 45) {
      draw_arc([&](double share) { return direction(heading, 170 * share - 85); },
               heading == 0 ? 0.8 : 0.3);
      draw_labels(heading);
    }
    for (int ring = 0; ring < 14; ++ring) {
      const auto inset = static_cast<float>(ring);
      list_.AddCircle(centre_, radius_ * (1 - 1.5F * inset / full_radius),
                      packed({0, 0, 0}, 0.42 * std::pow(1 - inset / 14, 2.5)), 64, 2);
    }
  }

  /// Draws the symbol of a direction, and that of its opposite.
  void mark(Vec3 way, Symbol symbol) const {
    for (const double sign : {1.0, -1.0}) {
      const Vec3 seen = to_view_ * normalized(way * sign);
      if (seen.z > 0.25 && (sign > 0 || symbol != Symbol::node))
        draw_symbol(list_, place_of(seen), symbol, sign, 4 * (seen.z - 0.25));
    }
  }

 private:
  [[nodiscard]] Vec3 direction(double heading, double pitch) const {
    const Vec3 level =
        cross(up_, east_) * std::cos(to_radians(heading)) + east_ * std::sin(to_radians(heading));
    return to_view_ * (level * std::cos(to_radians(pitch)) + up_ * std::sin(to_radians(pitch)));
  }

  [[nodiscard]] ImVec2 place_of(Vec3 seen) const {
    return centre_ + point(seen.x, seen.y) * radius_;
  }

  /// The half that holds the middle is convex, so it is laid over a disc of the other.
  void draw_halves() const {
    constexpr int steps = 32;
    const Vec3 zenith = to_view_ * up_;
    const Vec3 pole = zenith.z >= 0 ? zenith : -zenith;
    const Vec3 outward = normalized({pole.x, pole.y, 0}, {1, 0, 0});
    const Vec3 along = cross({0, 0, 1}, outward);
    const auto rim = [&](int step, double bulge) {
      const double angle = pi * step / steps;
      return along * std::cos(angle) + outward * (bulge * std::sin(angle));
    };
    list_.AddCircleFilled(centre_, radius_, packed(zenith.z >= 0 ? soil : sky), 64);
    for (int step = 0; step < steps; ++step) list_.PathLineTo(place_of(-rim(step, -1)));
    for (int step = 0; step < steps; ++step) list_.PathLineTo(place_of(rim(step, -pole.z)));
    list_.PathFillConvex(packed(zenith.z >= 0 ? sky : soil));
  }

  template <class Path>
  void draw_arc(const Path& path, double opacity) const {
    constexpr int steps = 72;
    for (int step = 0; step <= steps; ++step) {
      const Vec3 seen = path(static_cast<double>(step) / steps);
      if (seen.z > 0) list_.PathLineTo(place_of(seen));
      if (seen.z <= 0 || step == steps) list_.PathStroke(packed(bright, opacity), 0, 1.1F);
    }
  }

  void draw_labels(int heading) const {
    constexpr std::array<const char*, 8> points = {"N", "45", "E", "135", "S", "225", "W", "315"};
    const auto label = [&](int pitch, std::string_view words) {
      const Vec3 seen = direction(heading, pitch);
      if (seen.z > 0.45)
        draw_text(list_, place_of(seen), words, packed(bright, 3 * (seen.z - 0.45)));
    };
    label(9, points.at(static_cast<std::size_t>(heading / 45)));
    if (heading % 90 != 0 || radius_ < full_radius) return;
    for (const int pitch : {-60, -30, 30, 60}) label(pitch, fmt::format("{}", std::abs(pitch)));
  }

  ImDrawList& list_;
  ImVec2 centre_;
  float radius_;
  Mat3 to_view_;  // to right, down and ahead
  Vec3 up_;
  Vec3 east_;
};

/// What speeds are measured against, as the game chooses it.
struct Reference {
  const char* name;
  Vec3 velocity;
};

Reference reference_of(PlaySession& session, const VesselStatus& vessel,
                       const Instruments& gauges) {
  if (const auto* id = std::get_if<VesselId>(&session.target())) {
    const VesselStatus target = session.world().vessel(*id);
    if (target.body == vessel.body && length(target.state.position - vessel.state.position) < 50e3)
      return {"TARGET", vessel.state.velocity - target.state.velocity};
  }
  if (session.sas(vessel.id).speed_mode == SpeedMode::surface)
    return {"SURFACE", gauges.surface_velocity};
  return {"ORBIT", vessel.state.velocity};
}

void mark_directions(const Ball& ball, const PlaySession& session, const VesselStatus& vessel,
                     const Reference& reference) {
  if (length(reference.velocity) > 0.05) ball.mark(reference.velocity, Symbol::prograde);
  if (reference.velocity == vessel.state.velocity) {
    const Vec3 normal = cross(vessel.state.position, vessel.state.velocity);
    ball.mark(normal, Symbol::normal);
    ball.mark(cross(vessel.state.velocity, normal), Symbol::radial);
  }
  if (session.target() != Subject())
    ball.mark(position_of(session.world(), session.target(), {vessel.body, vessel.state.position}),
              Symbol::target);
  const Trajectory& path = session.trajectory();
  const auto before = std::ranges::find(path.patches, PatchEnd::node, &Patch::ending);
  if (before != path.patches.end())
    ball.mark(path.nodes[0].change(before->orbit.conic.state_at(before->end)), Symbol::node);
}

/// An arc beside the ball, which fills upward. `side` is -1 for the left.
void draw_arc_gauge(ImDrawList& list, ImVec2 centre, double radius, double side, double share,
                    Colour colour) {
  constexpr double sweep = 0.8;  // rad each way from level
  const auto stroke = [&](double extent, ImU32 ink) {
    for (int step = 0; step <= 24; ++step) {
      const ImVec2 arm = toward(sweep - 2 * sweep * extent * step / 24, radius + 8);
      list.PathLineTo(centre + point(arm.x * side, arm.y));
    }
    list.PathStroke(ink, 0, 5);
  };
  stroke(1, packed(dim, 0.25));
  if (share > 0.005) stroke(std::min(share, 1.0), packed(colour));
}

void draw_plate(ImDrawList& list, ImVec2 middle, ImVec2 size) {
  list.AddRectFilled(middle - size * 0.5F, middle + size * 0.5F, packed(backing, 0.94), 6);
  list.AddRect(middle - size * 0.5F, middle + size * 0.5F, packed(dim, 0.3), 6);
}

void draw_holds(PlaySession& session) {
  struct Choice {
    SasMode mode;
    Symbol symbol;
    double sign;
    bool is_offered = true;
  };
  const bool has_target = session.target() != Subject();
  const std::array<Choice, 9> choices = {
      {{SasMode::prograde, Symbol::prograde, 1},
       {SasMode::retrograde, Symbol::prograde, -1},
       {SasMode::normal, Symbol::normal, 1},
       {SasMode::anti_normal, Symbol::normal, -1},
       {SasMode::radial, Symbol::radial, 1},
       {SasMode::anti_radial, Symbol::radial, -1},
       {SasMode::target, Symbol::target, 1, has_target},
       {SasMode::anti_target, Symbol::target, -1, has_target},
       {SasMode::node, Symbol::node, 1, !session.trajectory().nodes.empty()}}};
  const Sas sas = session.sas(session.active());
  const ImVec2 size{36, 26};
  const Controls before = session.controls();
  Controls controls = before;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {6, 6});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  {
    const Panel panel("holds", {0, 1}, 88, {2 * full_radius + 36, 0});
    if (toggle("SAS", sas.is_on, size))
      session.choose_sas(sas.is_on ? std::nullopt : std::optional(SasMode::stability));
    ImGui::SameLine(0, 4);
    if (toggle("RCS", controls.rcs, size)) controls.rcs = !controls.rcs;
    for (int i = 0; const auto& [mode, symbol, sign, is_offered] : choices) {
      if (!is_offered) continue;
      if (i % 2 == 1) ImGui::SameLine(0, 4);
      ImGui::PushID(i++);
      if (toggle("##hold", sas.is_on && sas.mode == mode, size)) session.choose_sas(mode);
      ImGui::PopID();
      draw_symbol(*ImGui::GetWindowDrawList(), ImGui::GetItemRectMin() + size * 0.5F, symbol, sign,
                  0.85);
    }
  }
  ImGui::PopStyleVar(2);
  if (controls != before) session.set_controls(controls);
}

}  // namespace

void draw_navball(Viewer& viewer, const VesselStatus& vessel, const Instruments& gauges) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float radius = viewer.has_small_screen ? small_radius : full_radius;
  const ImVec2 centre{margin + radius + 15, screen.y - margin - radius - 18};
  const Vec3 up = normalized(vessel.state.position);
  const Reference reference = reference_of(viewer.session, vessel, gauges);
  list.AddCircleFilled(centre, radius + 15, packed(backing, 0.85), 64);
  list.AddCircle(centre, radius + 15, packed(dim, 0.3), 64);
  const Ball ball(list, centre, radius, gauges, up);
  ball.draw();
  mark_directions(ball, viewer.session, vessel, reference);
  for (const ImVec2 corner : {ImVec2(-24, 0), {-9, 0}, {0, 8}, {9, 0}, {24, 0}})
    list.PathLineTo(centre + corner);
  list.PathStroke(packed(caution), 0, 2.5F);
  list.AddCircleFilled(centre, 2, packed(caution));

  const double throttle = viewer.session.controls().throttle;
  draw_arc_gauge(list, centre, radius, -1, throttle, caution);
  draw_arc_gauge(list, centre, radius, 1, gauges.heat, gauges.heat > 0.7 ? danger : accent);
  const ImVec2 top = centre - ImVec2(0, radius + 20);
  draw_plate(list, top, {124, 38});
  draw_text(list, top - ImVec2(0, 9), reference.name, packed(dim));
  draw_text(list, top + ImVec2(0, 7), fmt::format("{:.1f} m/s", length(reference.velocity)),
            packed(good), Type::heading);
  if (viewer.has_small_screen) return;
  const Vec3 east = any_perpendicular(up);
  const double heading =
      to_degrees(std::atan2(dot(gauges.nose, east), dot(gauges.nose, cross(up, east))));
  const ImVec2 bottom = centre + ImVec2(0, radius + 10);
  draw_plate(list, bottom, {150, 20});
  draw_text(
      list, bottom,
      fmt::format("THR {:.0f}%    HDG {:03}°", 100 * throttle, (std::lround(heading) + 360) % 360),
      packed(bright));
  draw_holds(viewer.session);
}

}  // namespace periapse::viewer::ui
