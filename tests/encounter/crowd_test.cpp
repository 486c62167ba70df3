// The sieve, the horizon and the quick proof of separation only ever rule pairs out. Each is put
// beside a search that rules out nothing.
#include "encounter/meetings.hpp"
#include "encounter/separation.hpp"
#include "rails/sieve.hpp"
#include "support/shells.hpp"
#include "world/world_state.hpp"

namespace periapse::testing {
namespace {

std::vector<std::uint32_t> sieve_finds(const Sieve& sieve, const Sieve::Member& member) {
  std::vector<std::uint32_t> tags;
  sieve.find(member, sieve.size(), tags);
  return tags;
}

TEST(Sieve, KeepsEveryPairThatIsBuiltToMeet) {
  Random random(5);
  for (int trial = 0; trial < 20000; ++trial) {
    const double distance = random.log_uniform(1, 1e5);
    const Time time(random.log_uniform(100, 1e9));
    const Vec3 up = random.direction();
    const double radius = random.uniform(7e5, 3e6);
    const Vec3 circling = normalized(cross(up, random.direction())) * std::sqrt(kerbin_mu / radius);
    const State first{up * radius, (random.chance(0.02) ? up * 100 : circling) +
                                       random.direction() * random.log_uniform(1e-6, 3000)};
    const double turn =
        random.chance(0.5) ? random.uniform(0, 2 * pi) : (random.chance(0.5) ? 0 : pi);
    const State second{first.position + random.direction() * (0.999 * distance),
                       Rotation::about(up * turn) * first.velocity +
                           random.direction() * random.log_uniform(1e-6, 3000)};
    const double span = random.log_uniform(1, 1e8);
    Sieve sieve(time - span * (random.chance(0.5) ? 1 : random.uniform()), span);
    const auto member_of = [&](const State& state, double share) {
      return sieve.member(Path(must(Conic::from_state(kerbin_mu, state, time))), share * distance,
                          7);
    };
    sieve.add(member_of(first, 0.3));
    ASSERT_EQ(sieve_finds(sieve, member_of(second, 0.7)), std::vector<std::uint32_t>{7}) << trial;
  }
}

TEST(Sieve, BlocksLoseNoPairAndFewOfAShellAreLeft) {
  const Sieve empty(Time(), 3600);
  std::vector<Sieve::Member> members;
  for (const Elements& orbit : random_shell(500)) {
    members.push_back(empty.member(Path(must(Conic::from_elements(kerbin_mu, orbit))), 2000,
                                   static_cast<std::uint32_t>(members.size())));
  }
  Sieve::arrange(members);
  Sieve whole = empty;
  for (const Sieve::Member& member : members) whole.add(member);
  std::vector<std::vector<std::uint32_t>> one_by_one(members.size());
  for (const Sieve::Member& member : members) {
    Sieve single = empty;
    single.add(member);
    for (const Sieve::Member& other : members) {
      if (!sieve_finds(single, other).empty()) one_by_one.at(other.tag).push_back(member.tag);
    }
  }
  std::size_t left = 0;
  for (const Sieve::Member& member : members) {
    ASSERT_EQ(sieve_finds(whole, member), one_by_one[member.tag]);
    ASSERT_EQ(std::ranges::count(one_by_one[member.tag], member.tag), 1);
    left += one_by_one[member.tag].size() - 1;
  }
  EXPECT_GT(left, 100U);
  EXPECT_LT(left, members.size() * members.size() / 50);
}

TEST(Conjunction, FindsTheMeetingOfNeighboursOnLikeEllipses) {
  Random random(6);
  for (int trial = 0; trial < 10000; ++trial) {
    const double distance = random.log_uniform(1, 1e4);
    const Time time(random.log_uniform(100, 1e6));
    const double eccentricity = random.uniform(0, 0.95);
    const Path a(must(Conic::from_elements(kerbin_mu, random.orbit(7e5, eccentricity), time)));
    const State offset{random.direction() * (0.999 * distance),
                       random.direction() * random.log_uniform(1e-3, 300)};
    const Path b(must(Conic::from_state(kerbin_mu, a.conic.state_at(time) + offset, time)));
    const Time from = time - random.log_uniform(1e-3, 1e7);
    const auto conjunction = Conjunction::between(a, b, distance, from);
    if (!conjunction) FAIL() << trial;
    ASSERT_LE(conjunction->clear_until(a, b, from) - time, 1e-6) << trial;
  }
}

TEST(Separation, IsProvedOfMostPiecesThatAreApartAndOfNoOthers) {
  Random random(8);
  const auto size = [&] { return random.log_uniform(0.1, 3); };
  int apart = 0;
  int proved = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::vector<Piece> pieces;
    for (int i = 0; i < 2; ++i) {
      const std::array<Shape, 3> shapes = {Cone{size(), size(), size()},
                                           Slab{{size(), size(), size()}}, Sphere{size()}};
      add_pieces(pieces, 0, shapes[random.below(3)], {}, false);
    }
    const auto pose = [&] {
      return Pose{random.direction() * random.uniform(0, 2),
                  Rotation::about(random.direction() * 2)};
    };
    const PlacedPiece a{pieces[0], pose()};
    const PlacedPiece b{pieces[1], pose()};
    const Vec3 travel = random.direction() * random.log_uniform(1e-3, 2);
    double least = infinity;
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      const auto gap = gap_between(a, {b.piece, Pose{travel * share} * b.pose});
      least = std::min(least, gap ? gap->distance : 0);
    }
    const bool is_proved = are_cores_apart(a, b, a.piece.margin + b.piece.margin + 0.02, travel);
    ASSERT_TRUE(!is_proved || least > 0.02) << trial;
    apart += least > 0.02 ? 1 : 0;
    proved += is_proved ? 1 : 0;
  }
  EXPECT_GT(apart, 1000);
  EXPECT_GT(proved, 0.97 * apart);
}

constexpr Screen::Limits all_pairs{.few = 1'000'000, .spare_looks = 1'000'000};
constexpr Screen::Limits cramped{
    .few = 2, .looks_per_vessel = 0, .spare_looks = 8, .first_span = 500, .least_span = 5};

/// Balls so large that a few hundred of them collide within hours.
Craft boulder(double radius, const std::string& more = "") {
  return lone("boulder", "[[part_type]]\nname = 'boulder'\nbase = 'ball'\n" + more +
                             "\nshapes = [{ sphere.radius = " + std::to_string(radius) + " }]");
}

World crowd_of(std::span<const Elements> orbits, const Craft& craft) {
  World world(must(load_system()));
  for (const Elements& orbit : orbits)
    add_craft(world, craft, must(Conic::from_elements(kerbin_mu, orbit)));
  return world;
}

struct Screened {
  std::vector<Event> events;
  std::string snapshot;
  std::size_t most_looks = 0;
};

/// After each advance, a few vessels are put back where others started.
Screened screen_with(const World& start, const Screen::Limits& limits, double duration) {
  constexpr std::size_t advances = 8;
  World world = start;
  WorldState& state = WorldAccess::state(world);
  state.watch = Watch(limits);
  for (const auto& [id, assembly] : state.assemblies) state.watch.note(id);
  Screened result;
  for (std::size_t i = 0; i < advances; ++i) {
    const auto events = world.advance(duration / advances);
    result.events.insert(result.events.end(), events.begin(), events.end());
    result.most_looks = std::max(result.most_looks, state.watch.screen().look_count());
    for (std::size_t index = 5 * i; index < 5 * i + 5; ++index) {
      const VesselStatus model = start.vessel(VesselId::at(index + 1));
      if (!world.vessel(VesselId::at(index)).is_gone())
        must(world.apply(PlaceVessel{VesselId::at(index), model.body, model.state}));
    }
  }
  result.snapshot = must(snapshot_bytes(Scenario{world}));
  return result;
}

void expect_as_with_all_pairs(const World& start, double duration, EventKind kind) {
  const Screened expected = screen_with(start, all_pairs, duration);
  EXPECT_GE(count_of(expected.events, kind), 4);
  for (const Screen::Limits& limits : {Screen::Limits{}, cramped}) {
    const Screened found = screen_with(start, limits, duration);
    EXPECT_TRUE(found.events == expected.events);
    EXPECT_TRUE(found.snapshot == expected.snapshot);
  }
}

template <class Draw>
std::vector<Elements> draw_orbits(std::size_t count, const Draw& draw) {
  Random random(3);
  std::vector<Elements> orbits(count);
  std::ranges::generate(orbits, [&] { return draw(random); });
  return orbits;
}

TEST(Crowd, AShellHasTheEventsOfAllPairs) {
  expect_as_with_all_pairs(crowd_of(random_shell(250), boulder(200)), 100'000,
                           EventKind::collision);
}

TEST(Crowd, AWalkerShellHasTheEventsOfAllPairs) {
  expect_as_with_all_pairs(crowd_of(walker_shell(10, 12, 2), boulder(2)), 20'000,
                           EventKind::collision);
}

TEST(Crowd, CrossingEllipsesHaveTheEventsOfAllPairs) {
  const auto orbits = draw_orbits(200, [](Random& random) {
    const double eccentricity = random.uniform(0, 0.6);
    return random.orbit(random.uniform(7e5, 9e5), eccentricity);
  });
  expect_as_with_all_pairs(crowd_of(orbits, boulder(400)), 600'000, EventKind::collision);
}

TEST(Crowd, ARingThatRunsBothWaysHasTheEventsOfAllPairs) {
  const auto orbits = draw_orbits(100, [](Random& random) {
    const double eccentricity = random.uniform(0, 0.01);
    Elements orbit = random.orbit(random.uniform(8e5, 8.1e5), eccentricity, 1e-4);
    if (random.chance(0.3)) orbit.inclination = pi - orbit.inclination;
    return orbit;
  });
  expect_as_with_all_pairs(crowd_of(orbits, boulder(10)), 20'000, EventKind::collision);
}

TEST(Crowd, SensorsAloftAndOnTheGroundSeeWhatTheyDoWithAllPairs) {
  World world =
      crowd_of(random_shell(100), boulder(1, "sensor = { range = 2e4, is_active = true }"));
  add_craft(world, boulder(1, "sensor = { range = 6e5, is_active = true }"),
            Resting{{0.3, 1, 5000}});
  expect_as_with_all_pairs(world, 8000, EventKind::region_exit);
}

TEST(Crowd, TheHorizonKeepsTheLooksWithinTheirLimit) {
  const World world = crowd_of(random_shell(200), boulder(0.5, "sensor = { range = 500 }"));
  Screen::Limits limits{.looks_per_vessel = 1, .spare_looks = 0, .first_span = 1e9};
  EXPECT_LE(screen_with(world, limits, 1e6).most_looks, 200U + 1);
  limits.spare_looks = 1'000'000;
  EXPECT_GT(screen_with(world, limits, 1e6).most_looks, 2000U);
}

}  // namespace
}  // namespace periapse::testing
