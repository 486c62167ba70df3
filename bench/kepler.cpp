// One position and velocity from a stored orbit, on one thread.
#include <vector>

#include "measure.hpp"
#include "support/random.hpp"

namespace periapse::bench {
namespace {

constexpr std::size_t orbit_count = 100'000;
constexpr double kerbin_mu = 3.5316e12;

/// 95% ellipses with e up to 0.95 and 5% hyperbolas, each within ten periods of its epoch at time
/// 0.
std::vector<Conic> make_orbits() {
  testing::Random random(1);
  std::vector<Conic> orbits;
  for (std::size_t i = 0; i < orbit_count; ++i) {
    const double e = random.chance(0.05) ? random.uniform(1.05, 5) : random.uniform(0, 0.95);
    const Elements elements = random.orbit(random.log_uniform(7e5, 1e7), e);
    const double period =
        2 * pi * std::sqrt(std::pow(std::abs(elements.semi_major_axis), 3) / kerbin_mu);
    orbits.push_back(
        *Conic::from_elements(kerbin_mu, elements, Time(period * random.uniform(-10, 10))));
  }
  return orbits;
}

/// The baseline gets the same help as the kernel: everything but the anomaly is worked out ahead.
struct TextbookOrbit {
  double eccentricity;
  double mean_motion;
  double periapsis_time;
  Vec3 major;
  Vec3 minor;

  [[nodiscard]] State state_at(double time) const {
    const double mean = mean_motion * (time - periapsis_time);
    return eccentricity < 1 ? on_ellipse(std::remainder(mean, 2 * pi)) : on_hyperbola(mean);
  }

  static constexpr double tolerance = 1e-12;
  static constexpr int iteration_limit = 50;

  [[nodiscard]] State on_ellipse(double mean) const {
    const double e = eccentricity;
    double anomaly = e < 0.8 ? mean : std::copysign(pi, mean);
    for (int i = 0; i < iteration_limit; ++i) {
      const double step = (anomaly - e * std::sin(anomaly) - mean) / (1 - e * std::cos(anomaly));
      anomaly -= step;
      if (std::abs(step) < tolerance) break;
    }
    const double sin = std::sin(anomaly);
    const double cos = std::cos(anomaly);
    return {major * (cos - e) + minor * sin,
            (minor * cos - major * sin) * (mean_motion / (1 - e * cos))};
  }

  [[nodiscard]] State on_hyperbola(double mean) const {
    const double e = eccentricity;
    double anomaly = std::copysign(std::log(2 * std::abs(mean) / e + 1.8), mean);
    for (int i = 0; i < iteration_limit; ++i) {
      const double step = (e * std::sinh(anomaly) - anomaly - mean) / (e * std::cosh(anomaly) - 1);
      anomaly -= step;
      if (std::abs(step) < tolerance) break;
    }
    const double sinh = std::sinh(anomaly);
    const double cosh = std::cosh(anomaly);
    return {major * (e - cosh) + minor * sinh,
            (minor * cosh - major * sinh) * (mean_motion / (e * cosh - 1))};
  }
};

void kepler_batch(benchmark::State& state) {
  ConicBatch batch;
  for (const Conic& conic : make_orbits()) batch.push_back(conic);
  std::vector<State> states(orbit_count);
  measure(state, orbit_count, [&] { batch.states_at(Time(), states); });
}
BENCHMARK(kepler_batch)->Name("kepler/batch")->Unit(benchmark::kMillisecond);

void kepler_newton(benchmark::State& state) {
  const std::vector<Conic> conics = make_orbits();
  std::vector<TextbookOrbit> orbits;
  for (const Conic& conic : conics) {
    const detail::ConicTerms& terms = conic.terms();
    orbits.push_back({conic.eccentricity(), 2 * pi / std::abs(terms.period),
                      terms.periapsis_time.seconds(), terms.major, terms.minor});
  }
  std::vector<State> states(orbit_count);
  measure(state, orbit_count, [&] {
    for (std::size_t i = 0; i < orbit_count; ++i) states[i] = orbits[i].state_at(0);
  });
  for (std::size_t i = 0; i < orbit_count; ++i) {
    const Vec3 position = conics[i].state_at(Time()).position;
    if (length(states[i].position - position) > 1e-10 * length(position)) {
      state.SkipWithError("the baseline and the engine disagree");
    }
  }
}
BENCHMARK(kepler_newton)->Name("kepler/newton")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
