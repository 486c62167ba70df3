// When two things that coast about one body can next come near each other.
#pragma once

#include <optional>
#include <vector>

#include "periapse/conic.hpp"
#include "rails/closing.hpp"

namespace periapse {

/// A conic, with what screening reads of it.
struct Path {
  Conic conic;
  double periapsis = 0;  // m from the centre
  double apoapsis = 0;
  double semi_latus_rectum = 0;
  Vec3 normal;
  Vec3 eccentricity;  // toward the periapsis

  Path() = default;
  explicit Path(const Conic& own);
};

/// Hoots, Crawford and Roehrich's three filters (Celestial Mechanics 33, 1984): the bands of
/// radius, the least distance between the two fixed curves, and then the timing.
class Conjunction {
 public:
  /// None if they can be shown never to come within `distance` after `from`.
  static std::optional<Conjunction> between(const Path& a, const Path& b, double distance,
                                            Time from);

  /// They are not within the distance from `from` until this. It does a bounded amount of work, and
  /// returns `from` only if they are about that near now. It stops once it is past `enough`.
  [[nodiscard]] Time clear_until(const Path& a, const Path& b, Time from,
                                 Time enough = Time::never()) const;

 private:
  /// Seconds after the periapsis.
  struct Stretch {
    double start = 0;
    double duration = 0;
  };

  /// Both must be on their stretch at once.
  struct Window {
    Stretch ours;
    Stretch theirs;
  };

  [[nodiscard]] Time next_window(const Path& a, const Path& b, Time from) const;

  double distance_ = 0;
  std::vector<Window> windows_;  // none if any time will do
};

}  // namespace periapse
