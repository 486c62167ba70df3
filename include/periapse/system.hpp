// Stars, planets and moons.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/atmosphere.hpp"
#include "periapse/colour.hpp"
#include "periapse/conic.hpp"
#include "periapse/id.hpp"
#include "periapse/terrain.hpp"
#include "periapse/units.hpp"

namespace [[gnu::visibility("default")]] periapse {

class [[gnu::visibility("hidden")]] Relief;

/// A place in the frame that turns with a body.
struct SurfacePoint {
  double latitude = 0;   // rad, north
  double longitude = 0;  // rad, east
  double altitude = 0;   // m above the body's radius
};

/// What a body is, wherever it is. Every body is a sphere that turns about z.
struct BodyProperties {
  std::string name;
  double mu = 0;                // m3/s2
  double radius = 0;            // m
  double soi_radius = 0;        // m; 0 in a definition asks for Laplace's a (mu / parent mu)^0.4
  double rotation_period = 0;   // s, sidereal; negative turns westward and 0 not at all
  double initial_rotation = 0;  // rad from x to zero longitude, at time 0
  Atmosphere atmosphere;
  Terrain terrain;
  Colour colour;

  /// In m from the centre; the radius if there is no air.
  [[nodiscard]] double top_of_air() const { return radius + atmosphere.depth; }
};

struct BodyDefinition : BodyProperties {
  std::string parent;  // empty for the one root
  Elements orbit;
  double epoch = 0;             // s; when `orbit` holds
  double orbital_period = 0;    // s; 0 takes it from the parent's mu alone, as the game does
  bool tidally_locked = false;  // turns once an orbit, whatever `rotation_period` says
  std::string identifier;       // a second name, such as Kopernicus's "Squad/Kerbin"
  int save_index = -1;          // its number in KSP saves; negative for none
  std::string file;             // where it was read, for messages
  int line = 0;
  std::vector<std::string> aliases = {};  // further names, such as the one that the game displays
};

struct SystemDefinition {
  std::string name;
  std::vector<BodyDefinition> bodies;
  std::string home;                  // the body whose day and year make the calendar
  std::optional<Calendar> calendar;  // outranks `home`; with neither, 24 hours and 365 days
};

struct Body : BodyProperties {
  BodyId id;
  BodyId parent;  // null for the root, whose sphere of influence is infinite
  std::vector<BodyId> children;
  Conic orbit;                       // about the parent
  double nearest_sphere = infinity;  // m; no child's sphere of influence comes nearer

  /// The angle from x to zero longitude, in rad.
  [[nodiscard]] double rotation_at(Time time) const;
  [[nodiscard]] SurfacePoint surface_point(Vec3 position, Time time) const;
  /// The state of something that rests at `point`.
  [[nodiscard]] State surface_state(const SurfacePoint& point, Time time) const;
};

/// A conic and the body that it goes round.
struct Orbit {
  BodyId body;
  Conic conic;
};

/// An immutable tree of bodies, shared by any number of worlds.
class System {
 public:
  static constexpr std::size_t body_limit = 10'000;

  static Result<std::shared_ptr<const System>> create(SystemDefinition definition);

  /// In the order of the definition.
  [[nodiscard]] std::span<const Body> bodies() const { return bodies_; }
  [[nodiscard]] const Body& operator[](BodyId id) const { return bodies_[id.index()]; }
  [[nodiscard]] bool contains(BodyId id) const { return id.index() < bodies_.size(); }
  /// By name, identifier or alias, in any letter case. The error suggests the nearest name.
  [[nodiscard]] Result<BodyId> find(std::string_view name) const;

  [[nodiscard]] BodyId root() const { return root_; }
  /// The root, if the definition names no home.
  [[nodiscard]] BodyId home() const { return home_; }
  [[nodiscard]] const Calendar& calendar() const { return calendar_; }
  [[nodiscard]] const SystemDefinition& definition() const { return definition_; }
  /// The files that its maps were read from, for `check_output`.
  [[nodiscard]] std::vector<std::string> inputs() const;
  /// By body. For the engine's own use; `World::ground` is the public way to the ground.
  [[nodiscard]] const std::vector<Relief>& reliefs() const { return *reliefs_; }

  /// The state of `body` relative to `origin`, summed only below their common ancestor.
  [[nodiscard]] State relative_state(BodyId body, BodyId origin, Time time) const;
  /// Whether `body` is `ancestor` or lies below it.
  [[nodiscard]] bool is_within(BodyId body, BodyId ancestor) const;
  /// At `position` from the centre of `body`. The root of the system is its sun.
  [[nodiscard]] Climate climate_at(BodyId body, Vec3 position, Time time) const;

 private:
  System() = default;

  SystemDefinition definition_;
  std::vector<Body> bodies_;
  std::shared_ptr<const std::vector<Relief>> reliefs_;
  std::map<std::string, BodyId> by_name_;  // in lower case
  BodyId root_;
  BodyId home_;
  Calendar calendar_;
};

}  // namespace periapse
