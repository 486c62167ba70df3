#include "flight/contact_solver.hpp"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <memory>
#include <mutex>
#include <vector>

namespace periapse {
namespace {

constexpr int iterations = 50;  // with 10, a lone cylinder creeps

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

/// Memory that each thread uses again.
struct Workspace {
  btRigidBody body{1, nullptr, nullptr, {1, 1, 1}};
  btRigidBody ground{0, nullptr, nullptr};
  btSequentialImpulseConstraintSolver solver;
  std::vector<btPersistentManifold> manifolds;
  std::vector<btPersistentManifold*> pointers;
};

Workspace& own_workspace() {
  thread_local const std::unique_ptr<Workspace> workspace = [] {
    // Bullet numbers its bodies from a plain global.
    static std::mutex constructing;
    const std::scoped_lock lock(constructing);
    return std::make_unique<Workspace>();
  }();
  return *workspace;
}

btManifoldPoint point_of(const Contact& contact) {
  const btVector3 position = to_bullet(contact.position);
  btManifoldPoint point(position, position, to_bullet(contact.normal), contact.gap);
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
  const Vec3 first = has_track ? contact.track : any_perpendicular(contact.normal);
  point.m_lateralFrictionDir1 = to_bullet(first);
  point.m_lateralFrictionDir2 = to_bullet(has_track ? first : cross(contact.normal, first));
  point.m_contactMotion1 = point.m_contactMotion2 = contact.drive_speed;
  if (has_track) point.m_combinedFriction /= 2;
  return point;
}

void prepare_body(btRigidBody& body, double mass, const Mat3& inertia,
                  const Velocities& velocities) {
  btMatrix3x3 moments(to_bullet(inertia.x), to_bullet(inertia.y), to_bullet(inertia.z));
  btMatrix3x3 axes;
  moments.diagonalize(axes, 1e-12, 32);
  body.setMassProps(mass, {moments[0][0], moments[1][1], moments[2][2]});
  body.setCenterOfMassTransform(btTransform(axes, {0, 0, 0}));
  body.setLinearVelocity(to_bullet(velocities.linear));
  body.setAngularVelocity(to_bullet(velocities.angular));
  body.setFlags(0);  // the gyroscopic torque is the caller's
}

}  // namespace

bool solve_contacts(std::span<const Contact> contacts, double mass, const Mat3& inertia,
                    double duration, Velocities& velocities) {
  Workspace& space = own_workspace();
  prepare_body(space.body, mass, inertia, velocities);
  space.manifolds.clear();
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (i % MANIFOLD_CACHE_SIZE == 0)
      space.manifolds.emplace_back(&space.body, &space.ground, 0, infinity, infinity);
    space.manifolds.back().addManifoldPoint(point_of(contacts[i]), true);
  }
  space.pointers.clear();
  for (btPersistentManifold& manifold : space.manifolds) space.pointers.push_back(&manifold);

  btContactSolverInfo settings;
  settings.m_timeStep = duration;
  settings.m_numIterations = iterations;
  settings.m_leastSquaresResidualThreshold = 1e-14;
  settings.m_splitImpulse = 0;
  settings.m_solverMode =
      SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
  btCollisionObject* body = &space.body;
  space.solver.solveGroup(&body, 1, space.pointers.data(), static_cast<int>(space.pointers.size()),
                          nullptr, 0, settings, nullptr, nullptr);

  const Velocities solved{from_bullet(space.body.getLinearVelocity()),
                          from_bullet(space.body.getAngularVelocity())};
  const bool pushed = solved.linear != velocities.linear;
  velocities = solved;
  return pushed;
}

}  // namespace periapse
