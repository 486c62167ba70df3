#include "aero/airframe.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace periapse {
namespace {

// Six powers for each part would cost more than all the rest. The exponent moves slowly, so the
// drag areas are kept for the two rungs of a fixed ladder on either side of it, and interpolated.
// That errs by under 1e-4 of a face's area, and makes the result no function of what came before.
constexpr double rungs_per_unit = 32;

}  // namespace

Airframe::Airframe(const Craft& craft, const std::vector<bool>& shielded,
                   const std::vector<bool>& carried)
    : physics_(craft.physics),
      body_curves_(find_lift_curves(*physics_, "BodyLift")),
      surfaces_(craft, shielded, carried) {
  std::vector<Hull>& hulls = surfaces_.hulls;
  const auto canopies =
      std::ranges::stable_partition(hulls, [](const Hull& hull) { return !hull.trails; });
  fixed_hulls_ = hulls.size() - canopies.size();

  hull_blocks_.resize(chunk_count(fixed_hulls_, block_width));
  for (std::size_t i = 0; i < fixed_hulls_; ++i) {
    HullBlock& block = hull_blocks_[i / block_width];
    const std::size_t lane = i % block_width;
    set_lane(block.centre_of_pressure, lane, hulls[i].centre_of_pressure);
    set_lane(block.centre_of_lift, lane, hulls[i].centre_of_lift);
    set_lane(block.axes[0], lane, hulls[i].axes.x);
    set_lane(block.axes[1], lane, hulls[i].axes.y);
    set_lane(block.axes[2], lane, hulls[i].axes.z);
    for (std::size_t face = 0; face < 6; ++face)
      block.lift_area[face][lane] = hulls[i].lift_area[face];
  }
  if (body_curves_ != nullptr) body_lift_ = CubicSum(body_curves_->lift);
  for (const Panel& panel : surfaces_.panels) add_panel(panel);
}

void Airframe::add_panel(const Panel& panel) {
  const LiftCurves* curves = panel.curves.get();
  const auto index = static_cast<std::size_t>(
      std::ranges::find(groups_, curves, &PanelGroup::curves) - groups_.begin());
  if (index == groups_.size())
    groups_.push_back({curves, CubicSum(curves->lift), CubicSum(curves->drag)});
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
  const bool climbs = rung == rung_ + 1;
  const bool descends = rung == rung_ - 1;
  for (std::size_t i = 0; i < fixed_hulls_; ++i) {
    const Hull& hull = surfaces_.hulls[i];
    HullBlock& block = hull_blocks_[i / block_width];
    const std::size_t lane = i % block_width;
    FaceValues low = climbs ? FaceValues{} : hull.drag_areas(rung / rungs_per_unit);
    FaceValues high = descends ? FaceValues{} : hull.drag_areas((rung + 1) / rungs_per_unit);
    for (std::size_t face = 0; face < 6; ++face) {
      if (climbs) low[face] = block.next_drag_area[face][lane];
      if (descends) high[face] = block.drag_area[face][lane];
      block.drag_area[face][lane] = low[face];
      block.next_drag_area[face][lane] = high[face];
    }
  }
  rung_ = rung;
}

Load Airframe::load(const Airflow& flow, Vec3 centre) {
  const FlowTerms terms(*physics_, body_curves_, flow);
  const double rung = std::floor(terms.power * rungs_per_unit);
  if (rung != rung_) tabulate_drag(rung);
  const double half_density = flow.density / 2;
  const Motion motion{flow.velocity - cross(flow.spin, centre), flow.spin};
  Load sum =
      sum_hulls(hull_blocks_, fixed_hulls_, motion,
                {half_density * terms.tip, half_density * terms.surface, half_density * terms.tail,
                 half_density * terms.body_lift, terms.power * rungs_per_unit - rung},
                body_lift_);
  for (const Hull& canopy : std::span(surfaces_.hulls).subspan(fixed_hulls_)) {
    const Vec3 velocity = motion.velocity + cross(motion.spin, canopy.centre_of_pressure);
    const Vec3 drag =
        force_on(canopy, canopy.drag_areas(terms.power), terms, nullptr, velocity, flow.density)
            .drag;
    sum += {drag, cross(canopy.centre_of_pressure, drag)};
  }
  for (const PanelGroup& group : groups_) {
    const LiftCurves& curves = *group.curves;
    sum += sum_panels(group.blocks, group.count, motion,
                      {half_density * curves.lift_by_mach(flow.mach),
                       half_density * curves.drag_by_mach(flow.mach)},
                      group.lift, group.drag);
  }
  sum.torque += surfaces_.damping * flow.spin * (half_density * dot(flow.velocity, flow.velocity)) -
                cross(centre, sum.force);
  return sum;
}

}  // namespace periapse
