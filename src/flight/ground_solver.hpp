// The contacts of one body with still ground. It is the problem that `solve_contacts` iterates on,
// but in six unknowns, however many contacts there are.
#pragma once

#include <span>

#include "flight/contact_solver.hpp"

namespace periapse {

/// As `solve_contacts`, for a body whose centre is the origin. Returns false, and changes nothing,
/// in the rare case that it finds no answer.
[[nodiscard]] bool solve_ground_contacts(std::span<const Contact> contacts, ContactBody& body,
                                         double duration);

}  // namespace periapse
