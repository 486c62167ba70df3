// Two-body motion.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "periapse/executor.hpp"
#include "periapse/math.hpp"
#include "periapse/result.hpp"
#include "periapse/time.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Classical elements; angles in radians. Where an angle has no meaning it is zero: the node of an
/// equatorial orbit, and the argument of periapsis of a circular one.
struct Elements {
  double semi_major_axis = 0;  // m; negative for a hyperbola, infinite for a parabola
  double eccentricity = 0;
  double inclination = 0;
  double longitude_of_ascending_node = 0;
  double argument_of_periapsis = 0;
  double mean_anomaly = 0;  // E - e sin E; e sinh H - H; for a parabola, D + D^3/3
  /// From the centre, in m. If given it outranks `eccentricity`, which near 1 has too few digits
  /// left to fix it. A parabola needs it.
  std::optional<double> periapsis = {};
};

namespace detail {

/// The ten numbers that the kernel reads. With V = 1 - cos E and S = sin E (cosh H - 1 and sinh H
/// on a hyperbola), the position is major * (gap - V) + minor * S.
struct ConicTerms {
  Time periapsis_time;
  double period = 2 * pi;  // 2 pi over the mean motion, s; negative marks a hyperbola
  double gap = 1;          // |1 - e|, to full relative precision
  Vec3 major{1, 0, 0};     // toward periapsis, of length |a|
  Vec3 minor{0, 1, 0};     // along the velocity at periapsis, of length |b|
};

/// Sixteen conics, term by term.
struct alignas(64) ConicBlock {
  static constexpr std::size_t width = 16;
  static constexpr std::size_t terms = sizeof(ConicTerms) / sizeof(double);
  std::array<std::array<double, width>, terms> columns;
};

}  // namespace detail

/// A Kepler orbit of any shape, with its timing: an immutable function from time to state.
///
/// A parabola is held as a hyperbola so large that no double can tell the two apart, and a radial
/// path as a conic of no width, so that no caller needs a special case.
class Conic {
 public:
  Conic() = default;
  explicit Conic(const detail::ConicTerms& terms) : terms_(terms) {}

  /// `mu` is the central body's gravitational parameter, in m3/s2.
  static Result<Conic> from_state(double mu, const State& state, Time epoch = {});
  static Result<Conic> from_elements(double mu, const Elements& elements, Time epoch = {});

  [[nodiscard]] State state_at(Time time) const;
  [[nodiscard]] Elements elements_at(Time time) const;

  [[nodiscard]] bool is_closed() const { return terms_.period > 0; }
  [[nodiscard]] double mu() const;
  [[nodiscard]] double eccentricity() const;
  [[nodiscard]] double semi_major_axis() const;  // m; negative if open
  [[nodiscard]] double periapsis() const;        // m from the centre
  [[nodiscard]] double apoapsis() const;         // m from the centre; infinite if open
  [[nodiscard]] double period() const;           // s; infinite if open
  [[nodiscard]] Vec3 normal() const;             // unit, along the angular momentum

  /// Negative before periapsis; on a closed orbit, within half a period of zero.
  [[nodiscard]] double time_since_periapsis(Time time) const;
  /// The time from periapsis out to `radius`: 0 below periapsis, half a period above apoapsis.
  [[nodiscard]] double time_to_radius(double radius) const;
  /// The first instant after `time` that lies `offset` seconds past a periapsis, or never.
  [[nodiscard]] Time next_passage(double offset, Time time) const;

  /// For the engine's own use; not covered by the compatibility promise.
  [[nodiscard]] const detail::ConicTerms& terms() const { return terms_; }

 private:
  detail::ConicTerms terms_;
};

/// Many conics, laid out for SIMD. Its states have the same bits as `Conic::state_at`.
class ConicBatch {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Conic operator[](std::size_t index) const;

  void push_back(const Conic& conic);
  /// Different threads may set different indices at once.
  void set(std::size_t index, const Conic& conic);

  /// Writes the first `states.size()` states, or all of them if there are fewer.
  void states_at(Time time, std::span<State> states, Executor* executor = nullptr) const;

 private:
  std::vector<detail::ConicBlock> blocks_;
  std::size_t size_ = 0;
};

}  // namespace periapse
