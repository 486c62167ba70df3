// The table of live worlds. It is the one thing that the process shares, since nothing less can
// tell that an id has outlived its world.
#pragma once

#include "c/hosted_world.hpp"

namespace periapse::c {

/// Gives the world its id.
PeriapseWorldId enrol(HostedWorld world);
/// Destroys it.
void strike_off(PeriapseWorldId id);
bool is_enrolled(PeriapseWorldId id);
HostedWorld& look_up(PeriapseWorldId id);

/// The body of an entry point: runs `work(host)`, guarded.
template <class Work>
PeriapseResult with_world(PeriapseWorldId world, const Work& work) noexcept {
  return guarded([&] { work(look_up(world)); });
}

/// Likewise for a vessel or a body: `work(host, its C++ id)`.
template <class CId, class Work>
PeriapseResult with_member(CId member, const Work& work) noexcept {
  return with_world(member.world, [&](HostedWorld& host) { work(host, host.unwrap(member)); });
}

}  // namespace periapse::c
