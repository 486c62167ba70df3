#include "scene/node_editor.hpp"

#include <algorithm>

namespace periapse::viewer {
namespace {

constexpr double handle_distance = 44;  // px
constexpr double reach_of_grab = 11;

/// In m/s: fine for a short pull, and enough for a transfer with a long one.
double speed_of_pull(double pixels) { return 0.2 * pixels + 1e-4 * pixels * pixels * pixels; }

/// The leg that ends at a node.
const Leg* leg_before(std::span<const Leg> legs, std::size_t node) {
  for (const Leg& leg : legs) {
    if (leg.patch().ending == PatchEnd::node && node-- == 0) return &leg;
  }
  return nullptr;
}

/// In rad: which way a direction from a point runs on the screen, turned as far as it must be for
/// its handles to clear those that are `taken`.
double bearing(const Lens& lens, Vec3 position, Vec3 direction, std::span<const double> taken) {
  constexpr double least_angle = 0.6;
  const Pixel from = lens.project(position).value_or(Pixel{});
  const Pixel to = lens.project(position + direction / lens.pixels(1, position)).value_or(from);
  double angle = std::atan2(to.y - from.y, to.x - from.x);
  const auto is_too_near = [&](double other) {
    return std::abs(std::remainder(angle - other, pi)) < least_angle;
  };
  while (std::ranges::any_of(taken, is_too_near)) angle += 0.05;
  return angle;
}

std::vector<Node> plan_of(const PlaySession& session) {
  const auto nodes = session.world().nodes(session.active());
  return {nodes.begin(), nodes.end()};
}

}  // namespace

void NodeEditor::lay_out(const Scene& scene, const PlaySession& session,
                         std::span<const Leg> legs) {
  grips_.clear();
  if (selected_ >= session.world().nodes(session.active()).size()) {
    selected_.reset();
    held_.reset();
  }
  for (std::size_t node = 0; node < session.trajectory().nodes.size(); ++node) {
    const Leg* leg = leg_before(legs, node);
    if (leg == nullptr) break;
    const Time time = leg->patch().end;
    const Vec3 position = leg->position_at(time);
    const auto pixel = scene.lens.project(position);
    if (!pixel) continue;
    grips_.push_back({node, *pixel});
    if (selected_ != node) continue;
    std::vector<double> angles;
    for (const Axis& axis : axes) {
      Node unit{time};
      unit.*axis.component = 1;
      const Vec3 direction = unit.change(leg->patch().orbit.conic.state_at(time));
      angles.push_back(bearing(scene.lens, position, direction, angles));
      for (const double sign : {1.0, -1.0}) {
        const Pixel outward{sign * std::cos(angles.back()), sign * std::sin(angles.back())};
        const Pixel place{pixel->x + outward.x * handle_distance,
                          pixel->y + outward.y * handle_distance};
        grips_.push_back({node, place, &axis, sign, outward});
      }
    }
  }
}

bool NodeEditor::grab(const PlaySession& session, Pixel pixel) {
  const auto miss = [&](const Grip& grip) { return distance(grip.pixel, pixel); };
  const auto grip = std::ranges::min_element(grips_, {}, miss);
  const auto nodes = session.world().nodes(session.active());
  if (grip == grips_.end() || miss(*grip) > reach_of_grab || grip->node >= nodes.size())
    return false;
  selected_ = grip->node;
  held_ = {*grip, pixel, nodes[grip->node]};
  return true;
}

void NodeEditor::drag(const Scene& scene, PlaySession& session, std::span<const Leg> legs,
                      Pixel pixel) const {
  if (!held_) return;
  const Grip& grip = held_->grip;
  Node node = held_->node;
  if (grip.axis != nullptr) {
    const double pull =
        (pixel.x - held_->from.x) * grip.outward.x + (pixel.y - held_->from.y) * grip.outward.y;
    node.*grip.axis->component += grip.sign * speed_of_pull(pull);
  } else if (const Leg* before = leg_before(legs, grip.node);
             before != nullptr && distance(pixel, held_->from) > 2) {
    // The orbit as it would go on with no burn, as far as the next node, within the same lap.
    Patch coast = before->patch();
    const double period = coast.orbit.conic.period();
    const std::vector<Node> plan = plan_of(session);
    if (period < infinity) coast.start = std::max(coast.start, coast.end - period / 2);
    coast.end =
        period < infinity ? coast.start + period : coast.end + (coast.end - coast.start + 600);
    if (grip.node + 1 < plan.size())
      coast.end = std::min(coast.end, plan[grip.node + 1].time - 1.0);
    const Leg path(coast, before->centre_at(before->patch().end), nullptr);
    const LegPoint point = nearest_point(scene, {&path, 1}, pixel);
    if (point.miss < infinity) node.time = std::max(point.time, before->patch().start + 1.0);
  }
  replace(session, node);
}

void NodeEditor::add(PlaySession& session, Time time) {
  std::vector<Node> plan = plan_of(session);
  const auto place = plan.insert(std::ranges::upper_bound(plan, time, {}, &Node::time), Node{time});
  selected_ = static_cast<std::size_t>(place - plan.begin());
  session.order(SetNodes{session.active(), std::move(plan)});
}

void NodeEditor::replace(PlaySession& session, const std::optional<Node>& node) const {
  std::vector<Node> plan = plan_of(session);
  if (!selected_ || *selected_ >= plan.size() || node == plan[*selected_]) return;
  if (node) plan[*selected_] = *node;
  if (!node) plan.erase(plan.begin() + static_cast<std::ptrdiff_t>(*selected_));
  session.order(SetNodes{session.active(), std::move(plan)});
}

}  // namespace periapse::viewer
