#include "aero/airframe.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "core/parallel.hpp"

namespace periapse {
namespace {

// Six powers for each part would cost more than all the rest. The exponent moves slowly, so the
// drag areas are kept for the two rungs of a fixed ladder on either side of it, and interpolated.
// That errs by under 1e-4 of a face's area, and makes the result no function of what came before.
constexpr double rungs_per_unit = 32;
constexpr double highest_rung = 1 << 20;

/// Each lane to a whole power, by repeated squaring.
Column whole_power(Column base, int exponent) {
  Column power;
  power.fill(1);
  for (int rest = std::abs(exponent); rest > 0; rest /= 2) {
    for (std::size_t lane = 0; rest % 2 == 1 && lane < block_width; ++lane)
      power[lane] *= base[lane];
    for (double& value : base) value *= value;
  }
  for (std::size_t lane = 0; exponent < 0 && lane < block_width; ++lane)
    power[lane] = 1 / power[lane];
  return power;
}

}  // namespace

Airframe::Airframe(const Craft& craft, const std::vector<bool>& shielded,
                   const std::vector<bool>& carried)
    : physics_(craft.physics),
      flow_curves_(*physics_, find_lift_curves(*physics_, "BodyLift")),
      surfaces_(craft, shielded, carried) {
  std::vector<Hull>& hulls = surfaces_.hulls;
  const auto canopies =
      std::ranges::stable_partition(hulls, [](const Hull& hull) { return !hull.trails; });
  fixed_hulls_ = hulls.size() - canopies.size();

  hull_blocks_.resize(chunk_count(fixed_hulls_, block_width));
  ladders_.resize(hull_blocks_.size());
  for (DragLadder& ladder : ladders_) {
    for (Column& ratio : ladder.ratio) ratio.fill(1);
  }
  for (std::size_t i = 0; i < fixed_hulls_; ++i) add_hull(i);
  if (const LiftCurves* curves = find_lift_curves(*physics_, "BodyLift"))
    body_lift_ = CubicSpline(curves->lift);
  for (const Panel& panel : surfaces_.panels) add_panel(panel);
}

void Airframe::add_hull(std::size_t index) {
  const Hull& hull = surfaces_.hulls[index];
  HullBlock& block = hull_blocks_[index / block_width];
  DragLadder& ladder = ladders_[index / block_width];
  const std::size_t lane = index % block_width;
  set_lane(block.centre_of_pressure, lane, hull.centre_of_pressure);
  set_lane(block.centre_of_lift, lane, hull.centre_of_lift);
  set_lane(block.axes[0], lane, hull.axes.x);
  set_lane(block.axes[1], lane, hull.axes.y);
  set_lane(block.axes[2], lane, hull.axes.z);
  for (std::size_t face = 0; face < 6; ++face) {
    block.lift_area[face][lane] = hull.lift_area[face];
    const double coefficient = hull.bluntness[face];
    if (!(hull.area[face] > 0 && coefficient > 0)) continue;
    ladder.area[face][lane] = hull.area[face] * std::max(coefficient, 1.0);
    if (coefficient < 1)
      ladder.ratio[face][lane] = elementary::pow(coefficient, 1 / rungs_per_unit);
  }
}

void Airframe::add_panel(const Panel& panel) {
  const LiftCurves* curves = panel.curves.get();
  const auto index = static_cast<std::size_t>(
      std::ranges::find(groups_, curves, &PanelGroup::curves) - groups_.begin());
  if (index == groups_.size())
    groups_.push_back({curves, CubicSpline(curves->lift), CubicSpline(curves->drag),
                       CurveCursor(curves->lift_by_mach), CurveCursor(curves->drag_by_mach)});
  PanelGroup& group = groups_[index];
  if (panel.range > 0) flaps_.push_back(panel_slots_.size());
  const std::size_t lane = panel_slots_.emplace_back(index, group.count++).second % block_width;
  PanelBlock& block = lane == 0 ? group.blocks.emplace_back() : group.blocks.back();
  set_lane(block.position, lane, panel.position);
  set_lane(block.normal, lane, panel.normal);
  block.lift_area[lane] = panel.lift_area;
  block.drag_area[lane] = panel.drag_area;
  block.least_attack[lane] = panel.one_sided ? 0 : -1;
  block.perpendicular[lane] = panel.perpendicular_only ? 1 : 0;
}

void Airframe::deflect(std::size_t panel, double share) {
  const Panel& flap = surfaces_.panels[panel];
  // The half-angle form keeps the normal unit, with a tangent that is good to 0.2% at 40 degrees.
  const double half = share * flap.range / 2;
  const double tangent = half * (1 + half * half / 3);
  const double scale = 1 / (1 + tangent * tangent);
  const auto [group, slot] = panel_slots_[panel];
  set_lane(groups_[group].blocks[slot / block_width].normal, slot % block_width,
           flap.normal * ((1 - tangent * tangent) * scale) + flap.swing * (2 * tangent * scale));
}

void Airframe::tabulate_drag(double rung) {
  const int exponent = std::abs(rung) < highest_rung ? static_cast<int>(rung) : 0;
  for (std::size_t i = 0; i < hull_blocks_.size(); ++i) {
    const auto& [area, ratio] = ladders_[i];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t face = 2 * axis;
      const Column first = whole_power(ratio[face], exponent);
      const Column second = whole_power(ratio[face + 1], exponent);
      OppositeFaces& drag = hull_blocks_[i].drag_area[axis];
      for (std::size_t lane = 0; lane < block_width; ++lane) {
        const double plus = area[face][lane] * first[lane];
        const double minus = area[face + 1][lane] * second[lane];
        const double plus_step = plus * (ratio[face][lane] - 1);
        const double minus_step = minus * (ratio[face + 1][lane] - 1);
        drag.sum[lane] = plus + minus;
        drag.sum_step[lane] = plus_step + minus_step;
        drag.difference[lane] = plus - minus;
        drag.difference_step[lane] = plus_step - minus_step;
      }
    }
  }
  rung_ = rung;
}

Load Airframe::load(const Airflow& flow, Vec3 centre) {
  const FlowTerms terms = flow_curves_.terms_of(flow);
  const double half_density = flow.density / 2;
  for (PanelGroup& group : groups_) {
    group.factors = {half_density * group.lift_by_mach(flow.mach),
                     half_density * group.drag_by_mach(flow.mach)};
  }
  const double level = terms.power * rungs_per_unit;
  if (!(level >= rung_ && level < rung_ + 1)) tabulate_drag(std::floor(level));
  const Motion motion{flow.velocity - cross(flow.spin, centre), flow.spin};
  Load sum = sum_hulls(hull_blocks_, fixed_hulls_, motion,
                       {half_density * terms.tip, half_density * terms.surface,
                        half_density * terms.tail, half_density * terms.body_lift, level - rung_},
                       body_lift_);
  for (const Hull& canopy : std::span(surfaces_.hulls).subspan(fixed_hulls_)) {
    const Vec3 velocity = motion.velocity + cross(motion.spin, canopy.centre_of_pressure);
    const Vec3 drag =
        force_on(canopy, canopy.drag_areas(terms.power), terms, nullptr, velocity, flow.density)
            .drag;
    sum += {drag, cross(canopy.centre_of_pressure, drag)};
  }
  for (const PanelGroup& group : groups_)
    sum += sum_panels(group.blocks, group.count, motion, group.factors, group.lift, group.drag);
  sum.torque += surfaces_.damping * flow.spin * (half_density * dot(flow.velocity, flow.velocity)) -
                cross(centre, sum.force);
  return sum;
}

}  // namespace periapse
