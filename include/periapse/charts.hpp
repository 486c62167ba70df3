// Pictures without a display. Link Periapse::charts for these.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "periapse/aerodynamics.hpp"
#include "periapse/baking.hpp"
#include "periapse/lines.hpp"
#include "periapse/planning.hpp"
#include "periapse/sweep.hpp"
#include "periapse/telemetry.hpp"
#include "periapse/world.hpp"

namespace [[gnu::visibility("default")]] periapse {

struct Canvas;

struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;  // three bytes for each pixel, row by row from the top
};

class Picture {
 public:
  explicit Picture(std::shared_ptr<const Canvas> canvas, std::vector<std::string> read = {})
      : inputs(std::move(read)), canvas_(std::move(canvas)) {}

  /// Refuses a name that `save` would, so that it can be checked before any work is done.
  static Result<Done> check_path(const std::string& path);

  /// As SVG or PNG, by the extension. Writes the file as `save_file` does.
  Result<Done> save(const std::string& path, bool force = false) const;
  [[nodiscard]] std::string svg() const;
  /// The bytes of the file.
  [[nodiscard]] Result<std::string> png() const;
  /// Those that its PNG holds.
  [[nodiscard]] Result<Bitmap> pixels() const;

  std::vector<std::string> inputs;  // the files behind what it shows, which `save` refuses

 private:
  std::shared_ptr<const Canvas> canvas_;
};

struct MapOptions {
  static constexpr int size_limit = 8192;  // px

  /// The vessel whose whole trajectory is drawn, through its nodes. A vessel in focus outranks it.
  VesselId vessel = {};
  /// What the camera looks at. By default it frames that vessel's trajectory.
  std::variant<std::monostate, BodyId, VesselId> focus = {};
  std::optional<Vec3> eye = {};  // m from the focus; by default, far enough to see it well
  double vertical_fov = to_radians(40);
  int width = 1600;
  int height = 900;
  LineMethod method = LineMethod::exact;
  double tolerance = 0.25;  // px
};

/// One unbroken run of an orbit on the screen, whether or not a planet hides it.
struct MapLine {
  std::string name;  // of the body or vessel
  BodyId body;       // that it goes round
  std::vector<LineVertex> points;
};

Result<std::vector<MapLine>> map_lines(const World& world, const MapOptions& options,
                                       Executor* executor = nullptr);
Result<Picture> draw_map(const World& world, const MapOptions& options,
                         Executor* executor = nullptr);

/// Side and top views, coloured by the stage that drops each part.
Picture draw_craft(const Craft& craft);

/// A steady flow that meets a craft in the plane of its pitch.
struct DragConditions {
  double speed = 0;            // m/s
  double angle_of_attack = 0;  // rad
  double density = 0;          // kg/m3
  double mach = 0;

  [[nodiscard]] double dynamic_pressure() const { return density * speed * speed / 2; }
  [[nodiscard]] Airflow airflow(const Craft& craft) const {
    return {velocity_at_attack(craft, speed, angle_of_attack), density, mach};
  }
};

/// The craft coloured by drag, beside plots against Mach number and angle of attack.
Picture draw_drag(const Craft& craft, const WindTunnel& tunnel, const DragConditions& conditions);

/// Area, slope and depth from six sides, for one of the part's poses.
Picture draw_cube_views(const BakedPart& part, const BakedPose& pose);

/// One page: key figures, plots in which coasts are compressed, and a map of the path. `world` is
/// as the flight left it. Other vessels' events are ignored.
Picture draw_flight_report(const World& world, const Telemetry& telemetry,
                           std::span<const Event> events, const std::optional<Verdict>& verdict);

/// The `ascent_losses` against time, beside the climb. An error if the flight has no ascent.
Result<Picture> draw_losses(const World& world, const Telemetry& telemetry);

Picture draw_porkchop(const System& system, const TransferWindow& window,
                      Executor* executor = nullptr);

/// The share of successes and each named result, against each parameter. By default it picks the
/// results.
Result<Picture> draw_sweep(const SweepTable& table, const std::vector<std::string>& results = {});

}  // namespace periapse
