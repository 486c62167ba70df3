#include <algorithm>
#include <numeric>

#include "scenario/sweeps.hpp"

namespace periapse::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::Pointwise;

std::string refusal_of(std::initializer_list<std::string_view> parameters,
                       std::optional<std::size_t> samples = {}) {
  return error_of(sweep_of(coasting_probe, varying(parameters, samples)));
}

/// Kolmogorov's statistic, times the root of the count. It passes 1.95 once in a thousand trials.
double distance_from(std::vector<double> values, const std::function<double(double)>& share_below) {
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  double worst = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double gap = share_below(values[i]) - static_cast<double>(i) / count;
    worst = std::max({worst, gap, 1 / count - gap});
  }
  return worst * std::sqrt(count);
}

TEST(SweepParameters, AGridHasEveryCombinationWithTheLastChangingFastest) {
  const SweepTable table =
      flown(must(sweep_of(coasting_probe, varying({"vessel.0.orbit.altitude=100km,0.2Mm",
                                                   "Vessel.0.Orbit.Inclination=0..60:3"}))));
  const std::vector<double> altitudes = {1e5, 1e5, 1e5, 2e5, 2e5, 2e5};
  const std::vector<double> inclinations = {0, 30, 60, 0, 30, 60};
  EXPECT_EQ(numbers_in(table, "vessel.0.orbit.altitude"), altitudes);
  EXPECT_EQ(numbers_in(table, "vessel.0.orbit.inclination"), inclinations);
  EXPECT_THAT(numbers_in(table, "apoapsis"), Pointwise(DoubleNear(1e-6), altitudes));
  EXPECT_THAT(numbers_in(table, "inclination"), Pointwise(DoubleNear(1e-9), inclinations));
  for (std::size_t row = 0; row < altitudes.size(); ++row) {
    const double turn = 600 * std::sqrt(kerbin_mu / std::pow(600e3 + altitudes[row], 3));
    EXPECT_NEAR(numbers_in(table, "latitude")[row],
                to_degrees(std::asin(std::sin(to_radians(inclinations[row])) * std::sin(turn))),
                1e-6);
  }
}

TEST(SweepParameters, AUnitIsReadAsItsKeyReadsIt) {
  const SweepTable table = flown(
      must(sweep_of(coasting_probe, varying({"duration=15m", "vessel.0.orbit.altitude=90000m"}))));
  EXPECT_THAT(numbers_in(table, "time"), ElementsAre(900));
  EXPECT_EQ(must(table.find("duration"))->unit, "s");
  EXPECT_THAT(numbers_in(table, "vessel.0.orbit.altitude"), ElementsAre(90e3));
}

TEST(SweepParameters, TextsFlagsAndTheElementsOfListsCanVary) {
  const Sweep sweep = must(sweep_of(R"(duration = 1
[vessel]
name = "Rock"
position = [1e6, 0, 0]
velocity = [0, 1, 0]
[[swarm]]
name = "Dust"
count = 1
lowest_altitude = "100km"
highest_altitude = "200km"
[sweep]
vary = [
  { path = "vessel.name", values = [12, "Stone"] },
  { path = "vessel.0.velocity.1", between = [0.9, 1.1], count = 5 },
  { path = "swarm.0.count", between = [1, 4], count = 3 },
  { path = "vessel.keep_flying", values = [false] },
])"));
  ASSERT_EQ(sweep.size(), 30);
  const World world = must(sweep.scenario(4)).world;
  EXPECT_EQ(world.vessel(VesselId::at(0)).name, "12");
  EXPECT_NEAR(world.vessel(VesselId::at(0)).state.velocity.y, 0.95, 1e-9);
  EXPECT_EQ(world.vessel_count(), 1 + 3);
  const SweepTable table = unflown(sweep);
  EXPECT_EQ(numbers_in(table, "vessel.0.velocity.1")[4], 0.95);
  EXPECT_THAT(texts_in(table, "vessel.keep_flying"), Each("false"));
}

TEST(SweepParameters, DrawsHaveTheirDistributionsAndAreIndependent) {
  const SweepTable table =
      unflown(must(sweep_of(coasting_probe, varying({"vessel.0.orbit.altitude=uniform:100km..300km",
                                                     "vessel.0.orbit.inclination=normal:40,5",
                                                     "vessel.0.orbit.mean_anomaly=normal:0,1",
                                                     "vessel.0.count=uniform:1..3"},
                                                    6000))));
  EXPECT_LT(distance_from(numbers_in(table, "vessel.0.orbit.altitude"),
                          [](double x) { return (x - 100e3) / 200e3; }),
            1.95);
  const std::vector<double> tilts = numbers_in(table, "vessel.0.orbit.inclination");
  EXPECT_LT(distance_from(tilts, [](double x) { return std::erfc((40 - x) / std::sqrt(50)) / 2; }),
            1.95);
  // Each bound is four standard errors.
  const std::vector<double> phases = numbers_in(table, "vessel.0.orbit.mean_anomaly");
  const auto product = [](double phase, double tilt) { return phase * (tilt - 40) / 5 / 6000; };
  EXPECT_NEAR(
      std::inner_product(phases.begin(), phases.end(), tilts.begin(), 0.0, std::plus(), product), 0,
      0.052);
  EXPECT_NEAR(std::inner_product(phases.begin() + 1, phases.end(), phases.begin(), 0.0) / 6000, 0,
              0.052);
  const std::vector<double> counts = numbers_in(table, "vessel.0.count");
  for (const double count : {1, 2, 3})
    EXPECT_NEAR(static_cast<double>(std::ranges::count(counts, count)), 2000, 146);
}

TEST(SweepParameters, ADrawDependsOnTheSeedAndItsIndexAlone) {
  const auto tilts = [](SweepOptions options, std::uint32_t seed) {
    options.seed = seed;
    std::vector<double> values =
        numbers_in(unflown(must(sweep_of(coasting_probe, options))), "vessel.0.orbit.inclination");
    values.resize(4);
    return values;
  };
  constexpr std::string_view tilt = "vessel.0.orbit.inclination=normal:40,5";
  const std::vector<double> expected = tilts(varying({tilt}, 4), 7);
  EXPECT_EQ(tilts(varying({"start=uniform:0..1d", tilt}, 9), 7), expected);
  for (const double other : tilts(varying({tilt}, 4), 8))
    EXPECT_EQ(std::ranges::count(expected, other), 0);
}

TEST(SweepParameters, AnOptionReplacesTheFilesParameterOfItsPath) {
  const Sweep sweep = must(Sweep::load("ascent", varying({"mission.steps.0.altitude=90km"}, 3)));
  EXPECT_THAT(numbers_in(unflown(sweep), "mission.steps.0.altitude"), ElementsAre(9e4, 9e4, 9e4));
}

TEST(SweepParameters, APathThatLeadsNowhereIsRefused) {
  EXPECT_THAT(refusal_of({"vessel.0.orbit.inclinaton=1,2"}),
              HasSubstr(R"(did you mean "inclination"?)"));
  EXPECT_THAT(refusal_of({"start=1", "vesel.0.name=A"}),
              AllOf(HasSubstr(R"(parameter "vesel.0.name")"), HasSubstr(R"(mean "vessel"?)")));
  EXPECT_THAT(refusal_of({"vessel.1.name=A"}), HasSubstr("no index into that list of 1"));
  EXPECT_THAT(refusal_of({"vessel.0.orbit=1"}), HasSubstr("not one value"));
  EXPECT_THAT(refusal_of({"duration.days=1"}), HasSubstr("follows a plain value"));
  EXPECT_THAT(refusal_of({"sweep.seed=1,2"}), HasSubstr("makes no use of it"));
  EXPECT_THAT(refusal_of({"start=1", "START=2"}), HasSubstr("given twice"));
  EXPECT_THAT(refusal_of({"vessel.0.payload=1"}), HasSubstr("for a vessel with a craft"));
}

TEST(SweepParameters, ValuesOfTheWrongKindAreRefused) {
  EXPECT_THAT(refusal_of({"duration=1h,2km"}), HasSubstr(R"("2km" is not a duration)"));
  EXPECT_THAT(refusal_of({"vessel.0.orbit.inclination=1,nan"}), HasSubstr("is not within"));
  EXPECT_THAT(refusal_of({"vessel.0.name=uniform:1..2"}), HasSubstr("it is no number"));
  EXPECT_THAT(refusal_of({"vessel.0.keep_flying=yes"}), HasSubstr("neither true nor false"));
  EXPECT_THAT(refusal_of({"start=uniform:2..1"}), HasSubstr("low end is above"));
  EXPECT_THAT(refusal_of({"start=normal:2,-1"}), HasSubstr("cannot be negative"));
  for (const char* text : {"start", "=1", "start=", "start=1..2", "start=1..2:x", "start=normal:1"})
    EXPECT_THAT(error_of(SweepParameter::parse(text)), HasSubstr("is not a parameter"));
  EXPECT_THAT(must(SweepParameter::parse("vessel.0.craft=../a.toml, b")).values,
              ElementsAre("../a.toml", "b"));
}

TEST(SweepParameters, AFaultInTheFileHasItsLine) {
  const std::string start = std::string(coasting_probe) + "[[sweep.vary]]\npath = \"strat\"\n";
  EXPECT_THAT(error_of(sweep_of(start + "values = [1]")),
              AllOf(HasSubstr("swept.toml:5: "), HasSubstr(R"(did you mean "start"?)")));
  EXPECT_THAT(error_of(sweep_of(start + "unifrom = [1, 2]")),
              AllOf(HasSubstr("swept.toml:7: "), HasSubstr(R"(did you mean "uniform"?)")));
  EXPECT_THAT(error_of(sweep_of(std::string(coasting_probe) + "bdy = 1", varying({"start=1"}))),
              HasSubstr(R"(swept.toml:5: unknown key "bdy")"));
  EXPECT_THAT(error_of(sweep_of(coasting_probe.substr(16), varying({"start=1"}))),
              HasSubstr("a mission or a duration"));
}

TEST(SweepParameters, TheCountIsLimited) {
  EXPECT_EQ(must(sweep_of(coasting_probe, varying({"start=uniform:0..1"}, 1'000'000))).size(),
            Sweep::case_limit);
  EXPECT_THAT(refusal_of({"start=uniform:0..1"}, 1'000'001), HasSubstr("makes 1,000,001 cases"));
  EXPECT_THAT(refusal_of({"start=0..1:65536", "a=0..1:65536", "b=0..1:65536", "c=0..1:65536"}),
              HasSubstr("at most 1,000,000"));
  EXPECT_THAT(refusal_of({"start=0..1:99999999999999999999999"}), HasSubstr("from 2 to 1,000,000"));
  EXPECT_THAT(refusal_of({"start=uniform:0..1"}, 0), HasSubstr("at least 1 sample"));
  EXPECT_THAT(refusal_of({}), HasSubstr("nothing to vary"));
}

}  // namespace
}  // namespace periapse::testing
