#include "aero/part_cube.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "periapse/aerodynamics.hpp"
#include "vessel/part_queries.hpp"

namespace periapse {
namespace {

// m. The game ends a pointed shell with a small cap; any wider end closes on another part.
constexpr double widest_tip = 0.3;

/// A shroud outranks a variant, and a variant the cubes that belong to none.
int suitability(const DragCube& cube, const Part& part, bool shrouded) {
  if (cube.shrouded) return shrouded ? 3 : 0;
  const std::vector<PartVariant>& variants = part.type->variants;
  const auto owner = std::ranges::find(variants, cube.name, &PartVariant::name);
  if (owner == variants.end()) return 1;
  return static_cast<std::size_t>(owner - variants.begin()) == part.variant ? 2 : 0;
}

void add_weighted(DragCube& sum, const DragCube& cube, double weight) {
  for (std::size_t face = 0; face < 6; ++face) {
    sum.area[face] += weight * cube.area[face];
    sum.coefficient[face] += weight * cube.coefficient[face];
    sum.depth[face] += weight * cube.depth[face];
    sum.outline[face] += weight * std::max(cube.outline[face], cube.area[face]);
  }
  sum.centre += cube.centre * weight;
  sum.size += cube.size * weight;
}

/// Between the nearest poses on either side of `deployment`.
DragCube blend(std::span<const DragCube* const> cubes, double deployment) {
  double below = -infinity;
  double above = infinity;
  for (const DragCube* cube : cubes) {
    if (cube->deployment <= deployment) below = std::max(below, cube->deployment);
    if (cube->deployment > deployment) above = std::min(above, cube->deployment);
  }
  const double progress = below == -infinity ? 1 : (deployment - below) / (above - below);
  DragCube sum;
  for (const auto& [pose, weight] : {std::pair{below, 1 - progress}, {above, progress}}) {
    const auto count = static_cast<double>(std::ranges::count(cubes, pose, &DragCube::deployment));
    for (const DragCube* cube : cubes) {
      if (cube->deployment == pose) add_weighted(sum, *cube, weight / count);
    }
  }
  return sum;
}

struct View {
  double area = 0;
  double facing = 0;  // the integral of the cosine over the area
};

/// A surface of revolution seen from the end at which `sections` starts.
template <class Sections>
View end_view(const Sections& sections, bool is_capped) {
  FairingSection last = *sections.begin();
  double widest = last.radius;
  const double cap = is_capped ? pi * widest * widest : 0;
  View view{cap, cap};
  for (const FairingSection& section : sections) {
    if (section.radius > widest) {
      const double flare = section.radius - last.radius;
      const double ring = pi * (section.radius * section.radius - widest * widest);
      view.area += ring;
      view.facing += ring * flare / length({flare, section.height - last.height, 0});
      widest = section.radius;
    }
    last = section;
  }
  return view;
}

View side_view(std::span<const FairingSection> sections) {
  View view;
  for (std::size_t i = 1; i < sections.size(); ++i) {
    const double rise = std::abs(sections[i].height - sections[i - 1].height);
    const double slant = length({sections[i].radius - sections[i - 1].radius, rise, 0});
    const double band = (sections[i].radius + sections[i - 1].radius) * rise;
    view.area += band;
    if (band > 0) view.facing += band * (pi / 4) * rise / slant;
  }
  return view;
}

/// What baking the base and its shell would give, in closed form.
DragCube with_shell(DragCube base, const Part& part) {
  const double floor = shell_floor(part);
  const double bottom = std::min(base.centre.z - base.size.z / 2, floor);
  std::vector<FairingSection> sections = {{bottom - floor, part.shell.front().radius}};
  sections.insert(sections.end(), part.shell.begin(), part.shell.end());
  const View side = side_view(sections);
  const std::vector<FairingSection> from_nose(sections.rbegin(), sections.rend());
  const std::array views = {side,
                            side,
                            side,
                            side,
                            end_view(from_nose, sections.back().radius <= widest_tip),
                            end_view(sections, true)};
  for (std::size_t face = 0; face < 6; ++face) {
    base.outline[face] = base.area[face] = views[face].area;
    base.coefficient[face] = views[face].area > 0 ? views[face].facing / views[face].area : 0;
  }
  base.outline[4] = base.outline[5];  // an open mouth is a hole
  const double width = 2 * std::ranges::max(sections, {}, &FairingSection::radius).radius;
  const double top = floor + std::ranges::max(sections, {}, &FairingSection::height).height;
  base.centre = {0, 0, (bottom + top) / 2};
  base.size = {width, width, top - bottom};
  return base;
}

}  // namespace

DragCube cube_at(const Part& part, double deployment, bool shrouded) {
  const PartType& type = *part.type;
  std::vector<const DragCube*> best;
  for (int highest = 0; const DragCube& cube : type.cubes.empty() ? type.baked_cubes : type.cubes) {
    const int rank = suitability(cube, part, shrouded);
    if (rank > highest) best.clear();
    highest = std::max(highest, rank);
    if (rank == highest) best.push_back(&cube);
  }
  return blend(best, deployment);
}

DragCube cube_of(const Part& part, bool shrouded) {
  double pose = part.deployment();
  if (pose > 0.5 && pose < 1 && part.type->has<Parachute>())
    pose = (1 + elementary::pow(2 * pose - 1, part.type->figures<Parachute>().opening_power)) / 2;
  const DragCube cube = cube_at(part, pose, shrouded);
  return has_shell(part) ? with_shell(cube, part) : cube;
}

Bounds box_of(const Part& part) {
  const DragCube cube = cube_of(part, false);
  return {cube.centre - cube.size / 2, cube.centre + cube.size / 2};
}

std::vector<DragCube> cubes_of(const Craft& craft) {
  std::vector<bool> shrouded(craft.parts.size());
  for (std::size_t i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    if (part.parent && part.node == "bottom") shrouded[i] = true;
    if (part.parent && part.parent_node == "bottom") shrouded[*part.parent] = true;
  }
  std::vector<DragCube> cubes;
  cubes.reserve(craft.parts.size());
  for (std::size_t i = 0; i < craft.parts.size(); ++i)
    cubes.push_back(cube_of(craft.parts[i], shrouded[i]));
  return cubes;
}

double displacement_of(const DragCube& cube) {
  const auto [x, y, z] = cube.size;
  const double box = x * y * z;
  return box > 0 ? std::min(box, cube.area[0] * cube.area[2] * cube.area[4] / box) : 0;
}

}  // namespace periapse
