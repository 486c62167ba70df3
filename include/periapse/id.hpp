#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace [[gnu::visibility("default")]] periapse {

/// A typed handle. Zero is null, and an id is never given out twice, so none can go stale.
template <class Tag>
struct Id {
  std::uint32_t value = 0;

  /// The id of the item at `index` in the order of creation.
  static constexpr Id at(std::size_t index) { return {static_cast<std::uint32_t>(index + 1)}; }
  [[nodiscard]] constexpr std::size_t index() const { return std::size_t{value} - 1; }

  constexpr explicit operator bool() const { return value != 0; }
  friend constexpr std::strong_ordering operator<=>(const Id&, const Id&) = default;
};

using BodyId = Id<struct BodyTag>;
using PartId = Id<struct PartTag>;
using VesselId = Id<struct VesselTag>;

}  // namespace periapse
