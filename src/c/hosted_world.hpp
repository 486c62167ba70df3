#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "c/failure.hpp"
#include "periapse/lines.hpp"
#include "periapse/session.hpp"

namespace periapse::c {

/// A world, with what the C API keeps on its behalf. It translates ids both ways, and fails on any
/// that is not its own.
struct HostedWorld : Session {
  std::shared_ptr<const Catalogue> catalogue;
  std::shared_ptr<Executor> executor;
  std::deque<ErrorText> warnings = {};  // which never moves those that it has handed out

  PeriapseWorldId id = {};
  std::vector<PeriapseEvent> events = {};  // of the last advance
  std::vector<PeriapseChange> changes = {};
  Tessellator tessellator = {};

  void note(std::span<const Error> more_warnings) {
    for (const Error& warning : more_warnings) warnings.push_back(ErrorText::of(warning));
  }

  // A null id becomes all zero.
  [[nodiscard]] PeriapseBodyId wrap(BodyId body) const;
  [[nodiscard]] PeriapseVesselId wrap(VesselId vessel) const;
  [[nodiscard]] PeriapsePartId wrap(PartId part) const;

  [[nodiscard]] BodyId unwrap(PeriapseBodyId body) const;
  [[nodiscard]] VesselId unwrap(PeriapseVesselId vessel) const;
  [[nodiscard]] PartId unwrap(PeriapsePartId part) const;
  [[nodiscard]] Observer unwrap(const PeriapseObserver& observer) const;

  template <class CId>
  [[nodiscard]] auto unwrap_or_null(CId given) const {
    return given.value == 0 ? decltype(unwrap(given)){} : unwrap(given);
  }

  /// One part of a vessel, or with a null id, all of them.
  [[nodiscard]] std::span<const Part> parts_of(VesselId vessel, PeriapsePartId part = {}) const;
};

/// Where the centre of `body` is now, as the observer sees it.
inline Vec3 centre_from(const World& world, const Observer& observer, BodyId body) {
  return world.system().relative_state(body, observer.body, world.time()).position -
         observer.position;
}

}  // namespace periapse::c
