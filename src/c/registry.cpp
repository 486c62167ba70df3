#include "c/registry.hpp"

#include <limits>
#include <mutex>
#include <shared_mutex>

namespace periapse::c {
namespace {

struct Slot {
  std::unique_ptr<HostedWorld> world;
  std::uint32_t generation = 0;  // of its present or last world

  /// One whose generations have run out is retired.
  [[nodiscard]] bool is_free() const {
    return !world && generation < std::numeric_limits<std::uint32_t>::max();
  }
};

struct Registry {
  std::shared_mutex mutex;  // guards the table, and not the worlds in it
  std::vector<Slot> slots;
  std::size_t first_free = 0;  // none before it is free

  [[nodiscard]] Slot* find(PeriapseWorldId id) {
    if (id.slot == 0 || id.slot > slots.size()) return nullptr;
    Slot& slot = slots[id.slot - 1];
    return slot.world && slot.generation == id.generation ? &slot : nullptr;
  }

  [[nodiscard]] Slot& at(PeriapseWorldId id) {
    if (Slot* const slot = find(id)) return *slot;
    fail(PERIAPSE_INVALID_ID,
         {id.slot == 0 ? "the id is null" : "the id's world has been destroyed, or never was"});
  }
};

/// Never destroyed, so that a host may end its worlds from its own static destructors.
Registry& registry() {
  union Immortal {
    Registry value;
    Immortal() : value() {}
    ~Immortal() {}
  };
  static Immortal immortal;
  return immortal.value;
}

}  // namespace

PeriapseWorldId enrol(HostedWorld world) {
  auto owned = std::make_unique<HostedWorld>(std::move(world));
  auto& [mutex, slots, first_free] = registry();
  const std::unique_lock lock(mutex);
  while (first_free < slots.size() && !slots[first_free].is_free()) ++first_free;
  if (first_free == slots.size()) slots.emplace_back();
  Slot& slot = slots[first_free];
  owned->id = {static_cast<std::uint32_t>(first_free + 1), ++slot.generation};
  slot.world = std::move(owned);
  return slot.world->id;
}

void strike_off(PeriapseWorldId id) {
  std::unique_ptr<HostedWorld> doomed;  // outlives the lock, because a large world is slow to free
  Registry& table = registry();
  const std::unique_lock lock(table.mutex);
  doomed = std::move(table.at(id).world);
  table.first_free = std::min<std::size_t>(table.first_free, id.slot - 1);
}

bool is_enrolled(PeriapseWorldId id) {
  const std::shared_lock lock(registry().mutex);
  return registry().find(id) != nullptr;
}

HostedWorld& look_up(PeriapseWorldId id) {
  const std::shared_lock lock(registry().mutex);
  return *registry().at(id).world;
}

}  // namespace periapse::c
