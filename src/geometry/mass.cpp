// Volume, centroid and inertia, at unit density.
#include "periapse/geometry.hpp"

namespace periapse {
namespace {

/// The inertia of a body whose second moments, the integral of r r', are `spread`.
Mat3 inertia_from(const Mat3& spread) {
  return Mat3::diagonal(Vec3{1, 1, 1} * spread.trace()) - spread;
}

MassProperties of_shape(std::monostate /*none*/) { return {}; }

MassProperties of_shape(const Cylinder& cylinder) {
  const double outer = cylinder.radius * cylinder.radius;
  const double inner = cylinder.inner_radius * cylinder.inner_radius;
  const double volume = pi * (outer - inner) * cylinder.height;
  const double across = (outer + inner) / 4;
  return {volume,
          {},
          inertia_from(Mat3::diagonal({across, across, cylinder.height * cylinder.height / 12}) *
                       volume)};
}

MassProperties of_shape(const Cone& cone) {
  // With the radius middle + taper u for u from -1/2 to 1/2, these are means over u.
  const double middle = (cone.bottom_radius + cone.top_radius) / 2;
  const double taper = cone.top_radius - cone.bottom_radius;
  const double middle_square = middle * middle;
  const double taper_square = taper * taper;
  const double square = middle_square + taper_square / 12;
  if (square == 0) return {};
  const double centre = middle * taper / 6 / square;
  const double along = (middle_square / 12 + taper_square / 80) / square - centre * centre;
  const double across = (middle_square * middle_square + middle_square * taper_square / 2 +
                         taper_square * taper_square / 80) /
                        (4 * square);
  const double volume = pi * square * cone.height;
  return {
      volume,
      {0, 0, centre * cone.height},
      inertia_from(Mat3::diagonal({across, across, along * cone.height * cone.height}) * volume)};
}

MassProperties of_shape(const Slab& slab) {
  const auto [x, y, z] = slab.size;
  return {x * y * z, {}, inertia_from(Mat3::diagonal({x * x, y * y, z * z}) * (x * y * z / 12))};
}

MassProperties of_shape(const Sphere& sphere) {
  const double square = sphere.radius * sphere.radius;
  const double volume = 4 * pi / 3 * square * sphere.radius;
  return {volume, {}, Mat3::diagonal(Vec3{1, 1, 1} * (0.4 * volume * square))};
}

/// A sum of signed tetrahedra, from a vertex of the mesh so that a far origin costs no precision.
MassProperties of_shape(const Mesh& mesh) {
  if (mesh->triangles.empty()) return {};
  const Vec3 apex = mesh->vertices[0];
  double volume = 0;
  Vec3 moment;
  Mat3 spread;
  for (const auto& [i, j, k] : mesh->triangles) {
    const Vec3 a = mesh->vertices[i] - apex;
    const Vec3 b = mesh->vertices[j] - apex;
    const Vec3 c = mesh->vertices[k] - apex;
    const Vec3 sum = a + b + c;
    const double piece = dot(a, cross(b, c)) / 6;
    volume += piece;
    moment += sum * (piece / 4);
    spread = spread +
             (Mat3::outer(a, a) + Mat3::outer(b, b) + Mat3::outer(c, c) + Mat3::outer(sum, sum)) *
                 (piece / 20);
  }
  if (volume == 0) return {};
  const Vec3 centre = moment / volume;
  // A mesh that is wound inside out is the same solid.
  return {std::abs(volume), apex + centre,
          inertia_from((spread - Mat3::outer(centre, centre) * volume) * (volume < 0 ? -1 : 1))};
}

}  // namespace

MassProperties MassProperties::placed(const Pose& pose) const {
  const Mat3 axes = pose.rotation.matrix();
  return {mass, pose * centre, axes * inertia * axes.transposed()};
}

MassProperties& MassProperties::operator+=(const MassProperties& other) {
  if (other.mass == 0) return *this;
  const Vec3 apart = other.centre - centre;
  const double share = other.mass / (mass + other.mass);
  inertia = inertia + other.inertia + inertia_from(Mat3::outer(apart, apart) * (mass * share));
  centre += apart * share;
  mass += other.mass;
  return *this;
}

MassProperties mass_properties(const Shape& shape) {
  return std::visit([](const auto& kind) { return of_shape(kind); }, shape);
}

MassProperties mass_properties(std::span<const Component> tree, const Articulation& articulation) {
  MassProperties total;
  for_each_shape(tree, articulation, [&](const Component& component, const Pose& pose) {
    if (component.role == Role::solid) total += mass_properties(component.shape).placed(pose);
  });
  return total;
}

}  // namespace periapse
