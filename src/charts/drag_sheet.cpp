// A craft coloured by the drag of each part, beside its drag at other speeds and angles.
#include <fmt/format.h>

#include <algorithm>

#include "charts/axis.hpp"
#include "charts/craft_views.hpp"
#include "charts/plot.hpp"
#include "charts/theme.hpp"
#include "periapse/charts.hpp"

namespace periapse {
namespace {

constexpr int drag_sheet_width = 1600;
constexpr int drag_sheet_height = 960;
constexpr double plots_width = 640;
constexpr int plot_steps = 160;

constexpr Colour drag_colour = theme::series_colour(1);
constexpr Colour lift_colour = theme::series_colour(0);
constexpr Colour shielded_colour{64, 226, 200};

/// Shading changes a part's lightness, so the hue must carry its drag too.
constexpr std::array<Colour, 5> drag_ramp = {
    {{104, 136, 214}, {206, 206, 216}, {255, 218, 96}, {255, 142, 48}, {255, 52, 60}}};

struct ForceUnit {
  const char* name;
  double newtons;

  static ForceUnit fitting(double force) {
    if (force >= 1e6) return {"MN", 1e6};
    return force >= 1e3 ? ForceUnit{"kN", 1e3} : ForceUnit{"N", 1};
  }
};

std::string force_text(double force) {
  const ForceUnit unit = ForceUnit::fitting(std::abs(force) * 1.0005);  // as it will be rounded
  return fmt::format("{:.3g} {}", std::abs(force) < 1e-3 ? 0 : force / unit.newtons, unit.name);
}

/// Turns a plot of newtons into one of a handier unit, which it adds to the title.
Plot in_fitting_unit(Plot plot) {
  double most = 0;
  for (const Plot::Series& series : plot.series) {
    for (const Plot::Point point : series.points) most = std::max(most, std::abs(point.y));
  }
  const ForceUnit unit = ForceUnit::fitting(most / 3);
  for (Plot::Series& series : plot.series) {
    for (Plot::Point& point : series.points) point.y /= unit.newtons;
  }
  for (Plot::Mark& mark : plot.marks) mark.at.y /= unit.newtons;
  plot.title += fmt::format(", {}", unit.name);
  return plot;
}

class Sweeps {
 public:
  Sweeps(const Craft& craft, const WindTunnel& tunnel, const DragConditions& present)
      : craft_(craft), tunnel_(tunnel), present_(present) {}

  [[nodiscard]] DragReport measure(const DragConditions& at) const {
    return tunnel_.measure(at.airflow(craft_));
  }

  [[nodiscard]] Plot drag_by_mach() const {
    const double drag = drag_at(present_);
    return in_fitting_unit({"Drag in this air",
                            "Mach number",
                            {by_mach([&](const DragConditions& at) { return drag_at(at); })},
                            {{{present_.mach, drag}, drag_colour, force_text(drag)}}});
  }

  /// With the square of the speed taken out, only the craft's shape is left.
  [[nodiscard]] Plot area_by_mach() const {
    const auto area_at = [&](const DragConditions& at) {
      return drag_at(at) / at.dynamic_pressure();
    };
    const double area = area_at(present_);
    return {"Drag over dynamic pressure, m²",
            "Mach number",
            {by_mach(area_at)},
            {{{present_.mach, area}, drag_colour, fmt::format("{:.3g} m²", area)}}};
  }

  [[nodiscard]] Plot forces_by_attack() const {
    const double angle = to_degrees(present_.angle_of_attack);
    const double middle = std::abs(angle) < 25 ? 0 : 10 * std::round(angle / 10);
    Plot plot{"Forces at this speed",
              "Angle of attack, degrees",
              {{"Drag", drag_colour}, {"Lift", lift_colour}}};
    for (int step = 0; step <= plot_steps; ++step) {
      const double degrees = middle - 30 + 60.0 * step / plot_steps;
      const auto [drag, lift] = forces_at(to_radians(degrees));
      plot.series[0].points.push_back({degrees, drag});
      plot.series[1].points.push_back({degrees, lift});
    }
    const auto [drag, lift] = forces_at(present_.angle_of_attack);
    plot.marks = {{{angle, drag}, drag_colour, force_text(drag)},
                  {{angle, lift}, lift_colour, force_text(lift)}};
    return in_fitting_unit(std::move(plot));
  }

 private:
  [[nodiscard]] double drag_at(const DragConditions& at) const { return length(measure(at).drag); }

  /// Drag, and the lift in the plane of pitch, which is positive toward the craft's back.
  [[nodiscard]] std::pair<double, double> forces_at(double angle_of_attack) const {
    DragConditions turned = present_;
    turned.angle_of_attack = angle_of_attack;
    const DragReport report = measure(turned);
    return {length(report.drag),
            dot(report.lift, velocity_at_attack(craft_, 1, angle_of_attack - pi / 2))};
  }

  template <class Value>
  [[nodiscard]] Plot::Series by_mach(const Value& value_at) const {
    constexpr double usual_speed_of_sound = 340;  // m/s, where the conditions imply none
    const double sound = present_.mach > 0 ? present_.speed / present_.mach : usual_speed_of_sound;
    const double fastest = std::ceil(std::max(2.0, 1.3 * present_.mach));
    Plot::Series series{"", drag_colour};
    series.points.reserve(plot_steps + 1);
    for (int step = 0; step <= plot_steps; ++step) {
      DragConditions at = present_;
      at.mach = fastest * step / plot_steps;
      at.speed = at.mach * sound;
      series.points.push_back({at.mach, value_at(at)});
    }
    return series;
  }

  const Craft& craft_;
  const WindTunnel& tunnel_;
  DragConditions present_;
};

/// Colour goes by the square root of drag, so that the lesser parts can be told apart.
void add_drag_key(Canvas& canvas, double worst, std::ptrdiff_t shielded) {
  constexpr int bands = 60;
  constexpr double top = drag_sheet_height - 58;
  const Axis axis{0, 1, plots_width + 50, plots_width + 350};
  for (int band = 0; band < bands; ++band) {
    canvas.box({axis.pixel(1.0 * band / bands), top}, {axis.last_pixel, top + 14},
               {.fill = solid(along(drag_ramp, (band + 0.5) / bands))});
  }
  theme::add_note(canvas, {axis.first_pixel, top - 8}, "Drag of each part");
  for (const double share : {0.0, 0.5, 1.0}) {
    theme::add_note(canvas, {axis.pixel(share), top + 32}, force_text(worst * share * share),
                    Canvas::Align::centre);
  }
  const double left = axis.last_pixel + 56;
  mark_centre_of_mass(canvas, {left + 7, top + 7});
  theme::add_note(canvas, {left + 22, top + 12}, "Centre of mass");
  if (shielded == 0) return;
  canvas.box({left, top + 21}, {left + 14, top + 35}, {.fill = solid(shielded_colour)});
  theme::add_note(canvas, {left + 22, top + 33},
                  fmt::format("{} shielded, seen through", shielded));
}

void add_craft(Canvas& canvas, const Craft& craft, const DragReport& report) {
  double worst = 0;
  std::vector<bool> shielded;
  shielded.reserve(report.parts.size());
  for (const PartDrag& part : report.parts) {
    worst = std::max(worst, length(part.drag));
    shielded.push_back(part.shielded);
  }
  const auto colour_of = [&](PartIndex part) {
    if (shielded[part]) return shielded_colour;
    return along(drag_ramp, worst > 0 ? std::sqrt(length(report.parts[part].drag) / worst) : 0);
  };
  const Box area{{plots_width + 50, 100}, {drag_sheet_width - 40, drag_sheet_height - 90}};
  theme::add_scale_bar(canvas, draw_craft_views(canvas, area, craft, colour_of, shielded));
  add_drag_key(canvas, worst, std::ranges::count(shielded, true));
}

}  // namespace

Picture draw_drag(const Craft& craft, const WindTunnel& tunnel, const DragConditions& conditions) {
  const Sweeps sweeps(craft, tunnel, conditions);
  const DragReport report = sweeps.measure(conditions);
  auto canvas =
      std::make_shared<Canvas>(Canvas{drag_sheet_width, drag_sheet_height, theme::background});
  theme::add_title(
      *canvas, craft.name,
      fmt::format("{} of drag at {:g} m/s  ·  Mach {:.2f}  ·  {:.3g} kg/m³  ·  {:g}° of attack",
                  force_text(length(report.drag)), conditions.speed, conditions.mach,
                  conditions.density, to_degrees(conditions.angle_of_attack)));
  constexpr double plot_height = 286;
  for (double top = 92; const Plot& plot :
                        {sweeps.drag_by_mach(), sweeps.area_by_mach(), sweeps.forces_by_attack()}) {
    draw_plot(*canvas, {{10, top}, {plots_width, top + plot_height}}, plot);
    top += plot_height;
  }
  add_craft(*canvas, craft, report);
  return Picture(std::move(canvas));
}

}  // namespace periapse
