// Orbits, and the markers on them.
#pragma once

#include "play/play_session.hpp"
#include "scene/leg.hpp"

namespace periapse::viewer {

inline constexpr Colour vessel_colour{168, 180, 198};
inline constexpr Colour target_colour{232, 112, 224};
inline constexpr Colour node_colour{84, 150, 255};

struct Marker {
  enum class Kind : std::uint8_t { body, vessel, apsis, passage };

  Kind kind{};
  Pixel pixel;
  std::string label;
  Colour colour;
  Subject subject = {};
  double radius = 0;  // px that the thing itself takes up
};

struct MethodName {
  const char* name;
  LineMethod method;
};

inline constexpr std::array<MethodName, 3> method_names = {
    {{"exact", LineMethod::exact}, {"area", LineMethod::area}, {"uniform", LineMethod::uniform}}};

struct MapSettings {
  LineMethod method = LineMethod::exact;
  bool shows_vertices = false;
  std::optional<ClosestApproach> approach = {};  // to the target
};

class Map {
 public:
  /// Vertices are coloured by how often an orbit must be halved to get segments as short as theirs.
  static constexpr int deepest_halving = 16;

  /// Draws the orbits, and lists the markers.
  void compose(Scene& scene, const PlaySession& session, const MapSettings& settings);
  /// For the flight view: only the markers of the target and of the vessels that are near.
  void compose_nearby(const Scene& scene, const PlaySession& session);

  /// The most important first.
  [[nodiscard]] std::span<const Marker> markers() const { return markers_; }
  [[nodiscard]] std::span<const Leg> legs() const { return legs_; }
  [[nodiscard]] std::size_t vertex_count() const { return vertex_count_; }
  /// The body or vessel at a pixel, labelled or not.
  [[nodiscard]] Subject pick(const Scene& scene, Pixel pixel) const;

 private:
  struct Pen {
    Ink ink;
    float width = 0;
    double reach = 0;  // m from its body
  };

  void add_bodies(const Scene& scene, const PlaySession& session);
  void add_vessels(Scene& scene, const PlaySession& session);
  void add_vessel(const Scene& scene, const PlaySession& session, const Neighbour& vessel,
                  bool has_orbit);
  void add_legs(const Scene& scene, const PlaySession& session);
  void mark_leg(const Scene& scene, const System& system, const Leg& leg, Colour colour);
  void mark_approach(const Scene& scene, const PlaySession& session,
                     const ClosestApproach& approach);
  void mark(const Scene& scene, Vec3 position, Marker marker);
  void stroke(Scene& scene, std::span<const Pen> pens, bool shows_vertices);

  Tessellator tessellator_;
  std::vector<ConicArc> arcs_;
  std::vector<Pen> arc_pens_;
  std::vector<const Curve*> curves_;
  std::vector<Pen> curve_pens_;
  std::vector<Leg> legs_;
  std::vector<Neighbour> vessels_;
  std::vector<Marker> markers_;
  std::size_t vertex_count_ = 0;
};

}  // namespace periapse::viewer
