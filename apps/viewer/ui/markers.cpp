#include <algorithm>
#include <ranges>
#include <set>

#include "input.hpp"
#include "ui/panels.hpp"
#include "ui/symbols.hpp"

namespace periapse::viewer::ui {
namespace {

constexpr double smallest_disc = 4;  // px of radius; a body that is smaller gets a dot

ImVec2 place_of(const Viewer& viewer, Pixel pixel) {
  return point(pixel.x, pixel.y) * (1 / pixels_per_point(viewer));
}

/// Gives each label the first side of its marker that is free, or leaves it out.
class Labels {
 public:
  void add(ImDrawList& list, const Marker& marker, ImVec2 place, float radius) {
    const ImVec2 size = size_of(marker.label, Type::small);
    const float gap = 9 + radius;
    if (gap > 150) return;
    for (const ImVec2 shift : {ImVec2(-size.x / 2, -gap - size.y),
                               {-size.x / 2, gap},
                               {gap, -size.y / 2},
                               {-gap - size.x, -size.y / 2}}) {
      const ImVec2 low = place + shift;
      const Box box{low - ImVec2(3, 1), low + size + ImVec2(3, 1)};
      if (std::ranges::any_of(taken_, [&](const Box& other) { return box.meets(other); })) continue;
      taken_.push_back(box);
      list.AddRectFilled(box.low, box.high, packed(backing, 0.6), 3);
      return draw_text(list, low, marker.label, packed(blend(marker.colour, bright, 0.35)),
                       Type::small, {});
    }
  }

  /// Returns whether the place was free.
  bool reserve(ImVec2 place, float radius) {
    const Box box{place - ImVec2(radius, radius), place + ImVec2(radius, radius)};
    const bool is_free =
        std::ranges::none_of(taken_, [&](const Box& other) { return box.meets(other); });
    taken_.push_back(box);
    return is_free;
  }

 private:
  struct Box {
    ImVec2 low;
    ImVec2 high;

    [[nodiscard]] bool meets(const Box& other) const {
      return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
             other.low.y < high.y;
    }
  };

  std::vector<Box> taken_;
};

void draw_icon(ImDrawList& list, const Marker& marker, ImVec2 place) {
  const ImU32 ink = packed(marker.colour);
  const float size = marker.colour == vessel_colour ? 3 : 5;
  switch (marker.kind) {
    case Marker::Kind::body:
      if (marker.radius < smallest_disc) list.AddCircleFilled(place, smallest_disc, ink);
      return;
    case Marker::Kind::vessel:
      list.AddNgonFilled(place, size + 1.5F, packed(backing, 0.8), 4);
      return list.AddNgonFilled(place, size, ink, 4);
    case Marker::Kind::apsis:
      return list.AddTriangleFilled(place, place + ImVec2(-4.5F, -8), place + ImVec2(4.5F, -8),
                                    ink);
    case Marker::Kind::passage:
      return list.AddCircle(place, 4.5F, ink, 0, 1.5F);
  }
}

void draw_grips(ImDrawList& list, const Viewer& viewer, Labels& labels) {
  const NodeEditor& editor = viewer.nodes;
  ImVec2 hub;
  for (const NodeEditor::Grip& grip : editor.grips()) {
    const ImVec2 place = place_of(viewer, grip.pixel);
    labels.reserve(place, 10);
    if (grip.axis == nullptr) {
      hub = place;
      list.AddCircleFilled(place, 7, packed(backing, 0.7));
      list.AddCircle(place, 7, packed(editor.selected() == grip.node ? bright : node_colour), 0, 2);
      continue;
    }
    const ImVec2 outward = point(grip.outward.x, grip.outward.y);
    list.AddLine(hub + outward * 9, place - outward * 11, packed(grip.axis->colour, 0.7), 1.5F);
    list.AddCircleFilled(place, 11, packed(backing, 0.7));
    draw_symbol(list, place, static_cast<Symbol>(grip.axis - NodeEditor::axes.data()), grip.sign);
  }
}

void draw_hover(ImDrawList& list, const Viewer& viewer) {
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantCaptureMouse || !ImGui::IsMousePosValid() || viewer.nodes.is_dragging()) return;
  const ImVec2 mouse = io.MousePos * pixels_per_point(viewer);
  const World& world = viewer.session.world();
  const Subject subject = viewer.map().pick(viewer.scene(), {mouse.x, mouse.y});
  const auto along = point_under(viewer, {mouse.x, mouse.y});
  std::string words = subject == Subject() ? "" : name_of(world, subject);
  if (along && !std::holds_alternative<VesselId>(subject)) {
    const Vec3 position = viewer.map().legs()[along->leg].position_at(along->time);
    list.AddCircleFilled(place_of(viewer, viewer.scene().lens.project(position).value_or(Pixel{})),
                         4, packed(bright));
    words = "in " + duration_text(world, along->time - world.time());
  }
  draw_text(list, io.MousePos + ImVec2(14, 14), words, packed(bright), Type::small, {});
}

}  // namespace

void draw_markers(const Viewer& viewer) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  Labels labels;
  const auto markers = viewer.map().markers();
  for (const Marker& marker : std::views::reverse(markers))
    draw_icon(list, marker, place_of(viewer, marker.pixel));
  draw_grips(list, viewer, labels);
  std::set<std::string_view> named;  // a swarm of one name gets it once
  for (const Marker& marker : markers) {
    const ImVec2 place = place_of(viewer, marker.pixel);
    const bool is_free = labels.reserve(place, 4);
    if (marker.colour != vessel_colour || (is_free && named.insert(marker.label).second))
      labels.add(list, marker, place, static_cast<float>(marker.radius) / pixels_per_point(viewer));
  }
  draw_hover(list, viewer);
}

}  // namespace periapse::viewer::ui
