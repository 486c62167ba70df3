#pragma once

#include <LinearMath/btVector3.h>

#include "periapse/math.hpp"

namespace periapse {

inline btVector3 to_bullet(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
inline Vec3 from_bullet(const btVector3& vector) { return {vector.x(), vector.y(), vector.z()}; }

}  // namespace periapse
