// Manoeuvre nodes under the mouse.
#pragma once

#include "scene/map.hpp"

namespace periapse::viewer {

class NodeEditor {
 public:
  struct Axis {
    const char* name;
    double Node::* component;
    Colour colour;
  };
  static constexpr std::array<Axis, 3> axes = {{{"Prograde", &Node::prograde, {206, 232, 70}},
                                                {"Normal", &Node::normal, {214, 110, 240}},
                                                {"Radial", &Node::radial, {70, 214, 226}}}};

  /// A node itself, or one of the six handles round the one that is selected.
  struct Grip {
    std::size_t node = 0;
    Pixel pixel;
    const Axis* axis = nullptr;
    double sign = 1;
    Pixel outward = {};  // unit
  };

  /// Call it for each new frame, before the others.
  void lay_out(const Scene& scene, const PlaySession& session, std::span<const Leg> legs);
  [[nodiscard]] std::span<const Grip> grips() const { return grips_; }

  /// Whether there was a grip there to take hold of.
  bool grab(const PlaySession& session, Pixel pixel);
  /// Pulling a handle changes the burn, and pulling the node slides it along its orbit.
  void drag(const Scene& scene, PlaySession& session, std::span<const Leg> legs, Pixel pixel) const;
  void release() { held_.reset(); }
  [[nodiscard]] bool is_dragging() const { return held_.has_value(); }

  /// An index into the active vessel's nodes.
  [[nodiscard]] std::optional<std::size_t> selected() const { return selected_; }
  void select(std::optional<std::size_t> node) { selected_ = node; }
  void add(PlaySession& session, Time time);
  /// Replaces the selected node, or with none, removes it.
  void replace(PlaySession& session, const std::optional<Node>& node) const;

 private:
  struct Held {
    Grip grip;
    Pixel from;
    Node node;
  };

  std::vector<Grip> grips_;
  std::optional<std::size_t> selected_;
  std::optional<Held> held_;
};

}  // namespace periapse::viewer
