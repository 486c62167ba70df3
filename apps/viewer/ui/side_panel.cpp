#include <fmt/format.h>

#include <algorithm>

#include "input.hpp"
#include "ui/panels.hpp"

namespace periapse::viewer::ui {
namespace {

void heading(std::string_view title) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y) ImGui::Separator();
  text(title, accent);
}

void draw_spectrum(std::string_view low, std::string_view high) {
  constexpr int steps = 4;
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x / steps, 6};
  for (int i = 0; i < steps; ++i) {
    const ImU32 left = packed(spectrum(1.0 * i / steps));
    const ImU32 right = packed(spectrum((i + 1.0) / steps));
    const ImVec2 corner = start + point(static_cast<double>(size.x) * i, 0);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(corner, corner + size, left, right, right,
                                                        left);
  }
  ImGui::Dummy(size);
  text(low, dim, Type::small);
  text_right(high, dim, Type::small);
}

std::string force_text(double newtons) {
  return newtons < 1000 ? fmt::format("{:.0f} N", newtons)
                        : fmt::format("{:.1f} kN", newtons / 1000);
}

void draw_node(Viewer& viewer, Node node) {
  PlaySession& session = viewer.session;
  const World& world = session.world();
  heading("Manoeuvre node");
  text_right(fmt::format("{:.1f} m/s", node.delta_v()));
  row("In", duration_text(world, node.time - world.time()));
  bool is_changed = false;
  for (const NodeEditor::Axis& axis : NodeEditor::axes) {
    ImGui::AlignTextToFramePadding();
    text(axis.name, axis.colour);
    ImGui::SameLine(100);
    ImGui::SetNextItemWidth(-1);
    ImGui::PushID(axis.name);
    is_changed = ImGui::DragScalar("##speed", ImGuiDataType_Double, &(node.*axis.component), 0.2F,
                                   nullptr, nullptr, "%.1f m/s") ||
                 is_changed;
    ImGui::PopID();
  }
  if (is_changed) viewer.nodes.replace(session, node);
  if (ImGui::Button("Fly it")) session.engage_pilot(Mission{{{StepKind::nodes}}});
  ImGui::SameLine();
  if (ImGui::Button("Remove")) viewer.nodes.replace(session, std::nullopt);
}

void draw_drag(const Findings& findings) {
  heading("Drag");
  if (findings.worst.empty()) return text("None: no air is flowing past.", dim);
  text_right(force_text(findings.total_drag));
  draw_spectrum("0", force_text(findings.worst[0].force));
  for (const auto& [part, force] : findings.worst) {
    ImGui::PushClipRect(ImGui::GetWindowPos(),
                        ImGui::GetWindowPos() + ImGui::GetWindowSize() - ImVec2(66, 0), true);
    text(part, dim, Type::small);
    ImGui::PopClipRect();
    ImGui::SameLine(ImGui::GetWindowWidth() - 12 - size_of(force_text(force), Type::small).x);
    text(force_text(force), bright, Type::small);
  }
}

void draw_regions(const Findings& findings) {
  heading("Regions and contacts");
  text("sensor", sensor_colour);
  ImGui::SameLine();
  text("exhaust", exhaust_colour);
  ImGui::SameLine();
  text("trigger", trigger_colour);
  row("Contact points", fmt::format("{}", findings.contacts), contact_colour);
}

void draw_tessellation(Viewer& viewer) {
  heading("Tessellation");
  if (viewer.view() != View::map) return text("Open the map to see it.", dim);
  text_right(format_whole(static_cast<double>(viewer.map().vertex_count())) + " vertices");
  for (const auto& [name, method] : method_names) {
    if (toggle(name, viewer.method == method, {70, 0})) viewer.method = method;
    ImGui::SameLine();
  }
  ImGui::NewLine();
  draw_spectrum("depth 0", fmt::format("{} halvings", Map::deepest_halving));
}

void draw_timing(const Viewer& viewer, const Timing& timing) {
  double total = 0;
  for (const TimingName& system : timing_names) total += timing.*system.seconds;
  heading("Frame time");
  text_right(fmt::format("{:.2f} ms", 1000 * total));
  for (const auto& [name, seconds] : timing_names) {
    text(name, dim, Type::small);
    text_right(fmt::format("{:.2f} ms", 1000 * timing.*seconds), bright, Type::small);
    gauge(timing.*seconds / total, accent);
  }
  std::size_t instances = 0;
  for (const Batch& batch : viewer.scene().batches) instances += batch.instances.size();
  text(fmt::format("{} shapes in {} draw calls", instances, viewer.scene().batches.size()), dim,
       Type::small);
}

void draw_keys(const Viewer& viewer) {
  heading("Keys");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 2});
  for (const auto& [keys, purpose, browser_keys] : key_help()) {
    text(viewer.is_in_browser ? browser_keys : keys, bright, Type::small);
    text_right(purpose, dim, Type::small);
  }
  ImGui::PopStyleVar();
}

}  // namespace

void draw_side_panel(Viewer& viewer, const Timing& timing) {
  const Overlays& overlays = viewer.overlays;
  const Findings& findings = viewer.findings();
  const auto nodes = viewer.session.world().nodes(viewer.session.active());
  const std::size_t node = viewer.nodes.selected().value_or(nodes.size());
  const bool has_node = viewer.view() == View::map && node < nodes.size();
  const auto is_on = [&](const OverlayName& overlay) { return overlays.*overlay.is_on; };
  if (!has_node && std::ranges::none_of(overlay_names, is_on)) return;

  const Panel panel("side", {1, 0}, column_width);
  if (has_node) draw_node(viewer, nodes[node]);
  if (overlays.drag) draw_drag(findings);
  if (overlays.faces) {
    heading("Exposed faces");
    text_right(fmt::format("{:.0f}% of the boxes", 100 * findings.exposed_share));
    draw_spectrum("sharp", "blunt");
  }
  if (overlays.shielded) {
    heading("Shielded parts");
    text_right(fmt::format("{}", findings.shielded), shielded_colour);
  }
  if (overlays.regions) draw_regions(findings);
  if (overlays.vertices) draw_tessellation(viewer);
  if (overlays.timing) draw_timing(viewer, timing);
  if (overlays.keys) draw_keys(viewer);
}

}  // namespace periapse::viewer::ui
