#pragma once

#include <cstddef>

namespace periapse::testing {

/// False under a sanitizer, which has its own `operator new`.
bool counts_allocations();
/// On this thread, so far.
std::size_t allocation_count();
std::size_t allocated_bytes();

}  // namespace periapse::testing
