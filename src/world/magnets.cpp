#include "world/magnets.hpp"

#include <algorithm>

#include "vessel/part_queries.hpp"

namespace periapse {
namespace {

constexpr double least_facing = 0.7;   // the cosine of the angle within which a magnet acts
constexpr double drawing_speed = 0.2;  // m/s
constexpr double aligning_rate = 1;    // 1/s

Vec3 limited(Vec3 vector, double most) {
  return length(vector) > most ? normalized(vector) * most : vector;
}

Vec3 velocity_of(const ContactBody& body, Vec3 point) {
  return body.velocities.linear + cross(body.velocities.angular, point - body.centre);
}

void push(ContactBody& body, Vec3 point, Vec3 impulse, Vec3 couple) {
  body.velocities.linear += impulse / body.mass;
  body.velocities.angular += body.inertia.solve(cross(point - body.centre, impulse) + couple);
}

/// The change in a point's speed along `direction`, for a unit impulse along that.
double mobility_of(const ContactBody& body, Vec3 point, Vec3 direction) {
  const Vec3 lever = cross(point - body.centre, direction);
  return 1 / body.mass + dot(lever, body.inertia.solve(lever));
}

/// A magnet only pulls, so it does not slow what comes on faster than it would draw.
void draw_together(ContactBody& first, ContactBody& second, Vec3 here, Vec3 there, double most) {
  const Vec3 point = (here + there) / 2;
  const Vec3 toward = normalized(there - here);
  const Vec3 velocity = velocity_of(first, point) - velocity_of(second, point);
  const Vec3 lack = toward * std::max(drawing_speed, dot(velocity, toward)) - velocity;
  const Vec3 direction = normalized(lack);
  const Vec3 impulse = limited(
      lack / (mobility_of(first, point, direction) + mobility_of(second, point, direction)), most);
  push(first, point, impulse, {});
  push(second, point, -impulse, {});
}

/// `facing` is the first port's direction, and `opposite` what the second would have it be.
void bring_into_line(ContactBody& first, ContactBody& second, Vec3 facing, Vec3 opposite,
                     double most) {
  const Vec3 spin = first.velocities.angular - second.velocities.angular;
  const Vec3 lack = cross(facing, opposite) * aligning_rate - (spin - facing * dot(spin, facing));
  const Vec3 axis = normalized(lack);
  if (axis == Vec3{}) return;
  const Vec3 couple =
      limited(lack / dot(axis, first.inertia.solve(axis) + second.inertia.solve(axis)), most);
  push(first, first.centre, {}, couple);
  push(second, second.centre, {}, -couple);
}

}  // namespace

void attract(const Mover& a, ContactBody& first, const Mover& b, ContactBody& second,
             double duration) {
  for (const PortFace& ours : a.exterior->ports) {
    for (const PortFace& theirs : b.exterior->ports) {
      const Part& one = a.craft->parts[ours.part];
      const Part& other = b.craft->parts[theirs.part];
      const Vec3 here = a.pose_at(0) * ours.position;
      const Vec3 there = b.pose_at(0) * theirs.position;
      const Vec3 facing = a.attitude * ours.direction;
      const Vec3 opposite = b.attitude * -theirs.direction;
      if (length(there - here) > DockingPort::magnet_range ||
          dot(facing, opposite) < least_facing || port_of(one).size != port_of(other).size ||
          is_parting(one) || is_parting(other))
        continue;
      const auto pull_of = [](const Part& part) {
        return port_of(part).pull * part.state<DockingPort>().magnet;
      };
      const double most = (pull_of(one) + pull_of(other)) / 2 * duration;
      bring_into_line(first, second, facing, opposite, most);
      draw_together(first, second, here, there, most);
    }
  }
}

}  // namespace periapse
