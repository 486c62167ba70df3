#include "drag_causes.hpp"

#include <fmt/format.h>

#include <map>

#include "wording.hpp"

namespace periapse::cli {
namespace {

constexpr double least_blunt = 0.85;  // the coefficient from which a face counts as flat

std::string area_text(double area) {
  return area < 0.095 ? fmt::format("{:.1g} m²", area) : fmt::format("{:.1f} m²", area);
}

/// The diameter of a disc of this area, or the standard size that is within 3% of it.
double diameter_of(double area) {
  constexpr double smallest_stack = 0.625;  // m
  const double diameter = std::sqrt(4 * area / pi);
  const double standard = smallest_stack * std::round(diameter / smallest_stack);
  return std::abs(standard - diameter) < 0.03 * diameter ? standard : diameter;
}

/// In the craft's frame.
Vec3 normal_of(const Part& part, std::size_t face) {
  constexpr std::array<Vec3, 3> axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  return part.pose.rotation * axes.at(face / 2) * (face % 2 == 0 ? 1 : -1);
}

std::size_t face_toward(const Part& part, Vec3 direction) {
  std::size_t best = 0;
  for (std::size_t face = 1; face < 6; ++face) {
    if (dot(normal_of(part, face), direction) > dot(normal_of(part, best), direction)) best = face;
  }
  return best;
}

class Explainer {
 public:
  Explainer(const Craft& craft, const DragReport& report)
      : craft_(craft), report_(report), nose_(velocity_at_attack(craft, 1, 0)) {
    for (const auto [part, neighbour, face] : report.open_joints)
      neighbours_[{part, face}] = neighbour;
  }

  /// In N, by cause.
  [[nodiscard]] std::map<std::string, double> causes_in(PartIndex index) const {
    const Part& part = craft_.parts[index];
    const PartDrag& result = report_.parts[index];
    std::map<std::string, double> causes;
    double rest = length(result.drag);
    for (std::size_t face = 0; face < 6; ++face) {
      if (result.face_drag[face] <= 0) continue;
      causes[explain_face(index, face)] += result.face_drag[face];
      rest -= result.face_drag[face];
    }
    if (part.type->has<Parachute>() && part.deployment() > 0) {
      causes[fmt::format("The canopy of {} is open", title_of(part))] = rest;
    } else if (part.type->has<Wing>() && rest > 1e-9 * length(result.drag)) {
      causes[fmt::format("{} drags as a lifting surface", title_of(part))] = rest;
    }
    return causes;
  }

 private:
  [[nodiscard]] std::string explain_face(PartIndex index, std::size_t face) const {
    const Part& part = craft_.parts[index];
    const DragCube& cube = report_.parts[index].exposed;
    const std::string title = title_of(part);
    const std::size_t front = face_toward(part, nose_);
    if (face / 2 != front / 2) return fmt::format("The sides of {} are in the air", title);
    const char* end = face == front ? "front" : "back";
    const std::string area = area_text(cube.area[face]);
    const bool is_flat = cube.coefficient[face] >= least_blunt;
    if (const auto joint = neighbours_.find({index, face}); joint != neighbours_.end()) {
      return fmt::format("{} and leaves {} {} at its {}", explain_joint(index, face, joint->second),
                         area, is_flat ? "open" : "of slope", end);
    }
    return fmt::format("The {} of {} is bare: {}{}", end, title, area, is_flat ? "" : " of slope");
  }

  [[nodiscard]] std::string explain_joint(PartIndex index, std::size_t face,
                                          PartIndex neighbour) const {
    const Part& part = craft_.parts[index];
    const Part& other = craft_.parts[neighbour];
    const std::size_t other_face = face_toward(other, -normal_of(part, face));
    const double ours = diameter_of(report_.parts[index].exposed.outline[face]);
    const double theirs = diameter_of(report_.parts[neighbour].exposed.outline[other_face]);
    if (theirs >= ours)
      return fmt::format("{} meets {}, which is hollow or not of its shape,", title_of(part),
                         title_of(other));
    return fmt::format("{} ({:.3g} m) meets {} ({:.3g} m)", title_of(part), ours, title_of(other),
                       theirs);
  }

  const Craft& craft_;
  const DragReport& report_;
  Vec3 nose_;
  std::map<std::pair<PartIndex, std::size_t>, PartIndex> neighbours_;  // by open face
};

/// Shares in the order in which their keys first come.
template <class Key>
struct Tally {
  std::vector<DragShare> shares;
  std::map<Key, std::size_t> places;

  void add(const Key& key, const std::string& text, double drag) {
    const auto [place, is_new] = places.try_emplace(key, shares.size());
    DragShare& share = is_new ? shares.emplace_back(DragShare{text}) : shares[place->second];
    ++share.count;
    share.drag += drag;
  }
};

}  // namespace

std::vector<DragShare> drag_by_part(const Craft& craft, const DragReport& report) {
  Tally<std::tuple<std::string, std::uint32_t, float>> tally;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const std::uint32_t group = part.symmetry_group;
    const double drag = length(report.parts[i].drag);
    if (drag > 0)
      tally.add({part.type->name, group, group == 0 ? static_cast<float>(drag) : 0}, title_of(part),
                drag);
  }
  return std::move(tally.shares);
}

std::vector<DragShare> drag_by_cause(const Craft& craft, const DragReport& report) {
  const Explainer explainer(craft, report);
  Tally<std::string> tally;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    for (const auto& [cause, drag] : explainer.causes_in(i)) tally.add(cause, cause, drag);
  }
  return std::move(tally.shares);
}

}  // namespace periapse::cli
