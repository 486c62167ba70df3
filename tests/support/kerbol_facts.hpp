#pragma once

#include "support/fixtures.hpp"

namespace periapse::testing {

/// Compares with the game's own figures, to a relative `tolerance`. Needs the corpus.
inline void expect_kerbol_facts(const System& system, double tolerance) {
  const auto rows = read_rows(corpus_path("truth/kerbol-facts.tsv"), '\t');
  ASSERT_EQ(system.bodies().size(), 17U);
  ASSERT_EQ(rows.size(), 17U);
  for (const Row& row : rows) {
    const Body& body = system[must(system.find(row.at("name")))];
    const BodyDefinition& source = system.definition().bodies[body.id.index()];
    const auto expect = [&](double value, const char* column, double unit = 1, double slack = 0) {
      const double truth = number(row, column) * unit;
      EXPECT_NEAR(value, truth, (tolerance + slack) * truth) << body.name << ' ' << column;
    };
    EXPECT_EQ(source.save_index, number(row, "index"));
    expect(body.mu, "mu_m3s2");
    expect(body.radius, "radius_m");
    expect(body.rotation_period, "rotation_period_s", 1, source.tidally_locked ? 1e-14 : 0);
    expect(body.initial_rotation, "initial_rotation_deg", pi / 180);
    expect(body.atmosphere.depth, "atmosphere_depth_m");
    if (!body.parent) continue;
    EXPECT_EQ(system[body.parent].name, row.at("parent"));
    expect(body.soi_radius, "soi_m");
    expect(body.orbit.period(), "period_s", 1, 1e-14);
    expect(source.orbit.semi_major_axis, "sma_m");
    expect(source.orbit.eccentricity, "ecc");
    expect(source.orbit.inclination, "inc_deg", pi / 180);
    expect(source.orbit.longitude_of_ascending_node, "lan_deg", pi / 180);
    expect(source.orbit.argument_of_periapsis, "argp_deg", pi / 180);
    expect(source.orbit.mean_anomaly, "m0_rad");
  }
}

}  // namespace periapse::testing
