// The C API with its pointers tucked away, so that tests read as values.
#pragma once

#include <bit>
#include <stdexcept>

#include "periapse/periapse.h"
#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {

inline void succeed(PeriapseResult result) {
  if (result != PERIAPSE_OK) throw std::runtime_error(periapse_last_error().message);
}

/// What a call writes to its last argument.
template <class Value, class Call, class... Arguments>
Value get(const Call& call, const Arguments&... arguments) {
  Value value{};
  succeed(call(arguments..., &value));
  return value;
}

/// All that a call has for its buffer.
template <class Item, class Call, class... Arguments>
std::vector<Item> get_all(const Call& call, const Arguments&... arguments) {
  std::size_t count = 0;
  succeed(call(arguments..., nullptr, 0, &count));
  std::vector<Item> items(count);
  succeed(call(arguments..., items.data(), items.size(), &count));
  return items;
}

MATCHER_P2(fails_with, code, text, "") {
  const std::string message = periapse_last_error().message;
  *result_listener << "with the message: " << message;
  return arg == code && message.find(text) != std::string::npos;
}

inline PeriapseWorldDefinition definition_of(const char* source) {
  PeriapseWorldDefinition definition = periapse_default_world_definition();
  definition.source = source;
  return definition;
}

class OwnedWorld {
 public:
  explicit OwnedWorld(PeriapseWorldId adopted) : id(adopted) {}
  explicit OwnedWorld(const PeriapseWorldDefinition& definition)
      : id(get<PeriapseWorldId>(periapse_world_create, &definition)) {}
  explicit OwnedWorld(const char* source = nullptr) : OwnedWorld(definition_of(source)) {}
  OwnedWorld(const OwnedWorld&) = delete;
  OwnedWorld& operator=(const OwnedWorld&) = delete;
  ~OwnedWorld() { periapse_world_destroy(id); }

  [[nodiscard]] PeriapseWorldStatus status() const {
    return get<PeriapseWorldStatus>(periapse_world_status, id);
  }
  [[nodiscard]] PeriapseVesselId vessel(const char* name) const {
    return get<PeriapseVesselId>(periapse_world_find_vessel, id, name);
  }
  [[nodiscard]] PeriapseBodyId body(const char* name) const {
    return get<PeriapseBodyId>(periapse_world_find_body, id, name);
  }
  [[nodiscard]] PeriapseVesselId add(const PeriapseVesselDefinition& definition) const {
    return get<PeriapseVesselId>(periapse_world_add_vessel, id, &definition);
  }
  [[nodiscard]] PeriapseFrame frame_after(double duration) const {
    return get<PeriapseFrame>(periapse_world_advance, id, duration);
  }
  void advance(double duration) const { succeed(periapse_world_advance(id, duration, nullptr)); }
  [[nodiscard]] std::vector<std::uint8_t> snapshot() const {
    return get_all<std::uint8_t>(periapse_world_snapshot_bytes, id);
  }

  PeriapseWorldId id;
};

inline PeriapseVesselStatus status_of(PeriapseVesselId vessel) {
  return get<PeriapseVesselStatus>(periapse_vessel_status, vessel);
}

inline std::vector<PeriapsePart> parts_of(PeriapseVesselId vessel) {
  return get_all<PeriapsePart>(periapse_vessel_parts, vessel);
}

inline PeriapsePart first_part(PeriapseVesselId vessel, std::string_view type) {
  for (const PeriapsePart& part : parts_of(vessel)) {
    if (part.name == type) return part;
  }
  throw std::runtime_error("the vessel has no " + std::string(type));
}

inline Vec3 vec(PeriapseVec3 v) { return {v.x, v.y, v.z}; }

/// In a low orbit of Kerbin, `north` m from the others.
inline PeriapseVesselDefinition in_orbit(const char* craft, double north = 0) {
  PeriapseVesselDefinition definition = periapse_default_vessel_definition();
  definition.craft = craft;
  definition.placement = PERIAPSE_PLACEMENT_STATE;
  definition.state = {{7e5, 0, north}, {0, 2246, 0}};
  return definition;
}

/// A snapshot is all of a world, so equal ones show that two ways of getting there are the same.
inline bool is_same(const OwnedWorld& world, const Scenario& twin) {
  const std::vector<std::uint8_t> bytes = world.snapshot();
  return std::string(bytes.begin(), bytes.end()) == must(snapshot_bytes(twin));
}

}  // namespace periapse::testing
