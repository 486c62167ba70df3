#include "flight/contact_solver.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <memory>
#include <mutex>
#include <vector>

#include "flight/bullet_vectors.hpp"
#include "platform/per_thread.hpp"

namespace periapse {
namespace {

constexpr int iterations = 50;  // with 10, a lone cylinder creeps

std::unique_ptr<btRigidBody> make_body(double mass) {
  // Bullet numbers its bodies from a plain global.
  static std::mutex constructing;
  const std::scoped_lock lock(constructing);
  return std::make_unique<btRigidBody>(mass, nullptr, nullptr, btVector3(mass, mass, mass));
}

/// Memory that each thread uses again.
struct Workspace {
  std::unique_ptr<btRigidBody> ground = make_body(0);
  std::vector<std::unique_ptr<btRigidBody>> bodies;
  std::vector<btCollisionObject*> objects;
  btSequentialImpulseConstraintSolver solver;
  std::vector<btPersistentManifold> manifolds;
  std::vector<btPersistentManifold*> pointers;
};

Vec3 relative_velocity_at(const Contact& contact, std::span<const ContactBody> bodies) {
  const auto velocity_of = [&](const ContactBody& body) {
    return body.velocities.linear + cross(body.velocities.angular, contact.position - body.centre);
  };
  return velocity_of(bodies[contact.body]) + contact.surface_velocity -
         (contact.other ? velocity_of(bodies[*contact.other]) : Vec3{});
}

/// Bullet has no surface velocity along a normal. It lets a gap close within the step, and pushes
/// out a fifth of a depth, so the gap is changed to one that asks for the same of the bodies.
double effective_gap(const Contact& contact, double duration) {
  const double opening = dot(contact.surface_velocity, contact.normal) * duration;
  if (opening == 0 || contact.stiffness > 0) return contact.gap;
  const double closing = (contact.gap > 0 ? contact.gap : contact.gap * depth_recovery) + opening;
  return closing > 0 ? closing : closing / depth_recovery;
}

/// Bullet bounds each of its two rows of friction alone, which makes a box of Coulomb's cone. The
/// two agree along a row, so the first is laid along the slip.
btManifoldPoint point_of(const Contact& contact, std::span<const ContactBody> bodies,
                         double duration) {
  const btVector3 position = to_bullet(contact.position);
  btManifoldPoint point(position, position, to_bullet(contact.normal),
                        effective_gap(contact, duration));
  point.m_positionWorldOnA = point.m_positionWorldOnB = position;
  point.m_combinedFriction = contact.friction;
  point.m_contactPointFlags = BT_CONTACT_FLAG_LATERAL_FRICTION_INITIALIZED;
  if (contact.stiffness > 0) {
    point.m_contactPointFlags |= BT_CONTACT_FLAG_CONTACT_STIFFNESS_DAMPING;
    point.m_combinedContactStiffness1 = contact.stiffness;
    point.m_combinedContactDamping1 = contact.damping;
  }
  // Bullet gives every point two rows of friction, so a track takes both at half strength.
  const bool has_track = contact.track != Vec3{};
  const Vec3 first = has_track
                         ? contact.track
                         : slip_direction(contact.normal, relative_velocity_at(contact, bodies));
  point.m_lateralFrictionDir1 = to_bullet(first);
  point.m_lateralFrictionDir2 = to_bullet(has_track ? first : cross(contact.normal, first));
  point.m_contactMotion1 = contact.drive_speed - dot(contact.surface_velocity, first);
  point.m_contactMotion2 =
      contact.drive_speed - dot(contact.surface_velocity, from_bullet(point.m_lateralFrictionDir2));
  if (has_track) point.m_combinedFriction /= 2;
  return point;
}

void prepare_body(btRigidBody& body, const ContactBody& source) {
  const Mat3& inertia = source.inertia;
  btMatrix3x3 moments(to_bullet(inertia.x), to_bullet(inertia.y), to_bullet(inertia.z));
  btMatrix3x3 axes;
  moments.diagonalize(axes, 1e-14, 32);
  body.setMassProps(source.mass, {moments[0][0], moments[1][1], moments[2][2]});
  body.setCenterOfMassTransform(btTransform(axes, to_bullet(source.centre)));
  body.setLinearVelocity(to_bullet(source.velocities.linear));
  body.setAngularVelocity(to_bullet(source.velocities.angular));
  body.setFlags(0);  // the gyroscopic torque is the caller's
}

void add_manifolds(Workspace& space, std::span<const Contact> contacts,
                   std::span<const ContactBody> bodies, double duration) {
  space.manifolds.clear();
  for (const Contact& contact : contacts) {
    const btRigidBody* first = space.bodies[contact.body].get();
    const btRigidBody* second = (contact.other ? space.bodies[*contact.other] : space.ground).get();
    const btPersistentManifold* last = space.manifolds.empty() ? nullptr : &space.manifolds.back();
    if (last == nullptr || last->getNumContacts() == MANIFOLD_CACHE_SIZE ||
        last->getBody0() != first || last->getBody1() != second)
      space.manifolds.emplace_back(first, second, 0, infinity, infinity);
    space.manifolds.back().addManifoldPoint(point_of(contact, bodies, duration), true);
  }
  space.pointers.clear();
  for (btPersistentManifold& manifold : space.manifolds) space.pointers.push_back(&manifold);
}

}  // namespace

void solve_contacts(std::span<const Contact> contacts, std::span<ContactBody> bodies,
                    double duration) {
  auto& space = platform::per_thread<Workspace>();
  while (space.bodies.size() < bodies.size())
    space.objects.push_back(space.bodies.emplace_back(make_body(1)).get());
  for (std::size_t i = 0; i < bodies.size(); ++i) prepare_body(*space.bodies[i], bodies[i]);
  add_manifolds(space, contacts, bodies, duration);

  btContactSolverInfo settings;
  settings.m_timeStep = duration;
  settings.m_numIterations = iterations;
  settings.m_leastSquaresResidualThreshold = 1e-14;
  settings.m_erp2 = depth_recovery;
  settings.m_splitImpulse = 0;
  settings.m_solverMode =
      SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
  space.solver.solveGroup(space.objects.data(), static_cast<int>(bodies.size()),
                          space.pointers.data(), static_cast<int>(space.pointers.size()), nullptr,
                          0, settings, nullptr, nullptr);
  for (std::size_t i = 0; i < bodies.size(); ++i)
    bodies[i].velocities = {from_bullet(space.bodies[i]->getLinearVelocity()),
                            from_bullet(space.bodies[i]->getAngularVelocity())};
}

}  // namespace periapse
