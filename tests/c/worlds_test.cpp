#include <fmt/format.h>

#include <filesystem>

#include "c/calls.hpp"
#include "c/host_executor.hpp"
#include "support/allocations.hpp"
#include "support/thread_executor.hpp"

namespace periapse::testing {
namespace {

TEST(CWorlds, TheIdOfADestroyedWorldIsNeverTakenForALaterOne) {
  const OwnedWorld first("traffic");
  const PeriapseVesselId vessel = first.vessel("Station");
  succeed(periapse_world_destroy(first.id));
  const OwnedWorld second("traffic");
  ASSERT_EQ(second.id.slot, first.id.slot);
  EXPECT_FALSE(periapse_world_is_valid(first.id));
  EXPECT_TRUE(periapse_world_is_valid(second.id));
  PeriapseVesselStatus status{};
  EXPECT_THAT(periapse_vessel_status(vessel, &status),
              fails_with(PERIAPSE_INVALID_ID, "destroyed"));
  EXPECT_THAT(periapse_world_destroy(first.id), fails_with(PERIAPSE_INVALID_ID, "destroyed"));
  EXPECT_EQ(second.status().vessel_count, 7U);
}

TEST(CWorlds, TheGroundIsChosenAtCreationAndReadAtAPlace) {
  // It rises by 1,000 m from the equator to 45 degrees north.
  std::string scan = "Row,Column,Lat,Long,Height\n";
  for (int cell = 0; cell < 8; ++cell) {
    const int row = cell / 2;
    scan += fmt::format("{},{},{},{},{}\n", row, cell % 2, 45 * row - 90, 180 * (cell % 2) - 180,
                        1000 * row);
  }
  const std::string folder =
      std::filesystem::path(write_file("c-maps/Mun_elevation_2x4_data.csv", scan)).parent_path();
  const auto create = periapse_world_create_with_terrain;
  for (const char* source : {"traffic", static_cast<const char*>(nullptr)}) {
    const PeriapseWorldDefinition definition = definition_of(source);
    const OwnedWorld mapped(get<PeriapseWorldId>(create, &definition, folder.c_str()));
    const auto ground = get<PeriapseGround>(periapse_body_ground_at, mapped.body("Mun"), pi / 8, 0);
    const double slope = std::atan(1000 / (pi / 4) / (200e3 + 2500));
    EXPECT_NEAR(ground.height, 2500, 1e-6);
    EXPECT_NEAR(ground.slope, slope, 1e-9);
    EXPECT_NEAR(ground.normal.z, std::sin(pi / 8 - slope), 1e-9);
    EXPECT_STRNE(ground.biome, "");

    const OwnedWorld smooth(get<PeriapseWorldId>(create, &definition, "smooth"));
    const auto level = get<PeriapseGround>(periapse_body_ground_at, smooth.body("Mun"), pi / 8, 0);
    EXPECT_EQ(level.height, 0);
    EXPECT_STREQ(level.biome, "");

    PeriapseWorldId none{};
    EXPECT_THAT(create(&definition, "nowhere", &none), fails_with(PERIAPSE_BAD_FILE, "nowhere"));
  }
}

TEST(CWorlds, NullUnknownAndForeignIdsAreErrors) {
  const OwnedWorld world("lander");
  const OwnedWorld other("lander");
  const PeriapseVesselId lander = world.status().active;
  const auto invalid = [](const char* text) { return fails_with(PERIAPSE_INVALID_ID, text); };
  EXPECT_THAT(periapse_world_advance({}, 1, nullptr), invalid("null"));
  EXPECT_THAT(periapse_world_advance({4'000'000'000, 1}, 1, nullptr), invalid("never was"));
  EXPECT_THAT(periapse_vessel_fire_stage({}), invalid("null"));
  EXPECT_THAT(periapse_vessel_fire_stage({world.id, 0}), invalid("null"));
  EXPECT_THAT(periapse_vessel_fire_stage({world.id, 2}), invalid("no vessel 2"));
  EXPECT_THAT(periapse_vessel_decouple(lander, {world.id, 999}), invalid("no part 999"));
  EXPECT_THAT(periapse_vessel_decouple(lander, {other.id, 1}), invalid("part is of another"));
  const PeriapseState state{{7e5, 0, 0}, {0, 2246, 0}};
  EXPECT_THAT(periapse_vessel_place(lander, other.body("Mun"), &state), invalid("another world"));
  EXPECT_THAT(periapse_vessel_place(lander, {world.id, 99}, &state), invalid("no body 99"));
  EXPECT_EQ(world.snapshot(), other.snapshot());
}

TEST(CWorlds, ARefusalNamesItsFileAndLine) {
  const std::string path = write_file("bad.toml", "[[vessel]]\nname = 'A'\nbody = 'Munn'\n");
  const PeriapseWorldDefinition definition = definition_of(path.c_str());
  PeriapseWorldId id{};
  EXPECT_THAT(periapse_world_create(&definition, &id), fails_with(PERIAPSE_BAD_FILE, ".toml:3: "));
  EXPECT_EQ(periapse_last_error().file, path);
  EXPECT_EQ(periapse_last_error().line, 3);
  EXPECT_EQ(id.slot, 0U);
}

TEST(CWorlds, BadArgumentsAreErrors) {
  const auto invalid = [](const char* text) { return fails_with(PERIAPSE_INVALID_ARGUMENT, text); };
  const PeriapseWorldDefinition zeroed{};
  PeriapseWorldId id{};
  EXPECT_THAT(periapse_world_create(&zeroed, &id), invalid("periapse_default_world_definition"));
  EXPECT_THAT(periapse_world_create(nullptr, &id), invalid("definition is null"));

  const OwnedWorld world("traffic");
  std::size_t count = 0;
  PeriapseVesselId vessel{};
  EXPECT_THAT(periapse_world_status(world.id, nullptr), invalid("status is null"));
  EXPECT_THAT(periapse_world_states(world.id, nullptr, 1, &count), invalid("buffer is null"));
  EXPECT_THAT(periapse_world_states(world.id, nullptr, 0, nullptr), invalid("count is null"));
  EXPECT_THAT(periapse_world_find_vessel(world.id, nullptr, &vessel), invalid("name is null"));
  for (const double bad : {-1.0, infinity, std::nan("")}) {
    EXPECT_THAT(periapse_world_advance(world.id, bad, nullptr), invalid("duration"));
    const PeriapseFrameRequest request{1, bad, 1};
    EXPECT_THAT(periapse_world_frame(world.id, &request, nullptr), invalid("warp"));
  }
  EXPECT_THAT(periapse_world_advance_to(world.id, std::nan(""), nullptr), invalid("time"));
  EXPECT_THAT(periapse_world_find_vessel(world.id, "Statoin", &vessel),
              fails_with(PERIAPSE_NOT_FOUND, "Statoin"));
  EXPECT_EQ(world.status().time, 0);
}

TEST(CWorlds, TheDefinitionChoosesTheSystemTheStepAndTheParts) {
  const std::string parts = write_file("c-parts.toml", plain_parts);
  const std::string craft = write_file("c-block.toml", "part = [{ type = 'pod' }]");
  PeriapseWorldDefinition definition = periapse_default_world_definition();
  definition.system = "sol";
  definition.game = parts.c_str();
  definition.steps_per_second = 100;
  const OwnedWorld world(definition);
  EXPECT_EQ(world.status().home.value, world.body("earth").value);
  EXPECT_EQ(world.status().step, 0.01);
  EXPECT_EQ(world.status().active.value, 0U);

  PeriapseVesselDefinition block = periapse_default_vessel_definition();
  block.craft = craft.c_str();
  EXPECT_EQ(parts_of(world.add(block)).at(0).mass, 1000);
  EXPECT_EQ(world.status().active.value, 1U);
}

TEST(CWorlds, WarningsAreKept) {
  const std::string craft =
      write_file("c-odd.craft",
                 "ship = Odd\nversion = 1.12.0\ntype = VAB\nPART\n{\npart = oddity_1\n"
                 "pos = 0,0,0\nrot = 0,0,0,1\n}\n");
  const OwnedWorld world(craft.c_str());
  const auto before = get_all<PeriapseError>(periapse_world_warnings, world.id);
  ASSERT_EQ(before.size(), 1U);
  EXPECT_EQ(status_of(world.add(in_orbit(craft.c_str()))).part_count, 1U);
  EXPECT_EQ(get_all<PeriapseError>(periapse_world_warnings, world.id).size(), 2U);
  EXPECT_THAT(before[0].message, HasSubstr("oddity"));
}

TEST(CWorlds, EventsAndStatesAreThoseOfCpp) {
  World twin = must(load_scenario("traffic")).world;
  const std::span<const Event> expected = twin.advance(2e6);
  const OwnedWorld world("traffic");
  EXPECT_EQ(world.status().duration, must(load_scenario("traffic")).duration);
  const auto frame = get<PeriapseFrame>(periapse_world_advance_to, world.id, 2e6);
  EXPECT_EQ(frame.advanced, 2e6);
  ASSERT_EQ(frame.event_count, expected.size());
  ASSERT_GT(frame.event_count, 4U);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const PeriapseEvent& event = frame.events[i];
    EXPECT_EQ(event.time, expected[i].time.seconds());
    EXPECT_EQ(periapse_event_kind_name(event.kind), to_string(expected[i].kind));
    EXPECT_EQ(event.body.value, expected[i].body.value);
    EXPECT_EQ(status_of(event.vessel).name, twin.vessel(expected[i].vessel).name);
    EXPECT_EQ(event.other.world.slot, 0U);
  }
  const auto states = get_all<PeriapseState>(periapse_world_states, world.id);
  ASSERT_EQ(states.size(), twin.vessel_count());
  for (std::size_t i = 0; i < states.size(); ++i)
    EXPECT_EQ(std::bit_cast<State>(states[i]), twin.vessel(VesselId::at(i)).state);
  EXPECT_STREQ(periapse_event_kind_name(-1), "unknown");
  EXPECT_STREQ(periapse_situation_name(256), "unknown");
}

TEST(CWorlds, TheHeaderHasEveryKindOfEventAndSituation) {
  EXPECT_THROW(to_string(std::bit_cast<EventKind>(std::uint8_t{PERIAPSE_EVENT_CREW_DIED + 1})),
               std::out_of_range);
  EXPECT_THROW(to_string(std::bit_cast<Situation>(std::uint8_t{PERIAPSE_SITUATION_DOCKED + 1})),
               std::out_of_range);
}

TEST(CWorlds, AShortBufferIsFilledAndNoMore) {
  const OwnedWorld world("traffic");
  std::array<PeriapseState, 4> states{};
  std::size_t count = 0;
  succeed(periapse_world_states(world.id, states.data(), 3, &count));
  EXPECT_EQ(count, 7U);
  EXPECT_GT(length(vec(states[2].position)), 6e5);
  EXPECT_EQ(vec(states[3].position), Vec3{});
}

TEST(CWorlds, AFrameOverItsBudgetSkipsNothing) {
  const OwnedWorld whole("mun-mission");
  whole.advance(20);
  const OwnedWorld world("mun-mission");
  const PeriapseFrameRequest request{.elapsed = 0.2, .warp = 100, .budget = 0};
  const auto frame = get<PeriapseFrame>(periapse_world_frame, world.id, &request);
  EXPECT_TRUE(frame.is_over_budget);
  EXPECT_EQ(frame.advanced, world.status().time);
  succeed(periapse_world_advance_to(world.id, 20, nullptr));
  EXPECT_EQ(world.snapshot(), whole.snapshot());
}

TEST(CWorlds, ASteadyFrameAllocatesNothing) {
  if (!counts_allocations()) GTEST_SKIP() << "a sanitizer has its own allocator";
  const OwnedWorld world("traffic");
  PeriapseFrameRequest request = periapse_default_frame_request();
  request.elapsed = 1.0 / 60;
  std::array<PeriapseState, 7> states{};
  std::size_t count = 0;
  const auto play = [&] {
    EXPECT_GT(get<PeriapseFrame>(periapse_world_frame, world.id, &request).advanced, 0);
    succeed(periapse_world_states(world.id, states.data(), states.size(), &count));
  };
  play();
  const std::size_t before = allocation_count();
  for (int frame = 0; frame < 100; ++frame) play();
  EXPECT_EQ(allocation_count(), before);
}

TEST(CWorlds, APlayersSaveIsReplacedOnlyByForce) {
  const OwnedWorld world("ferry");
  const std::string path = write_file("persistent.sfs", "GAME\n{\n}\n");
  EXPECT_THAT(periapse_world_save_snapshot(world.id, path.c_str()),
              fails_with(PERIAPSE_BAD_FILE, "this is a KSP save"));
  succeed(periapse_world_force_save_snapshot(world.id, path.c_str()));
  EXPECT_EQ(OwnedWorld(path.c_str()).snapshot(), world.snapshot());
}

TEST(CWorlds, CopiesAndSnapshotsGoOnAsTheOriginalDoes) {
  const OwnedWorld world("mun-mission");
  world.advance(15.01);
  const OwnedWorld copy(get<PeriapseWorldId>(periapse_world_copy, world.id));
  const std::string path = write_file("c.snap", "");
  succeed(periapse_world_save_snapshot(world.id, path.c_str()));
  const OwnedWorld from_file(path.c_str());
  const std::vector<std::uint8_t> bytes = world.snapshot();
  PeriapseWorldDefinition definition = periapse_default_world_definition();
  definition.snapshot = bytes.data();
  definition.snapshot_size = bytes.size();
  const OwnedWorld from_bytes(definition);

  world.advance(15);
  for (const OwnedWorld* twin : {&copy, &from_file, &from_bytes}) {
    EXPECT_EQ(twin->status().time, 15.01);
    twin->advance(15);
    EXPECT_EQ(twin->snapshot(), world.snapshot());
  }

  definition.snapshot_size /= 2;
  PeriapseWorldId id{};
  EXPECT_EQ(periapse_world_create(&definition, &id), PERIAPSE_BAD_FILE);
  EXPECT_THAT(periapse_world_save_snapshot(world.id, (path + "/below").c_str()),
              fails_with(PERIAPSE_BAD_FILE, "cannot write"));
}

std::string swarm_file() {
  return write_file("c-swarm.toml",
                    "[[swarm]]\nname = 'Debris'\ncount = 40000\nlowest_altitude = '150km'\n"
                    "highest_altitude = '3000km'\n");
}

PeriapseWorldDefinition on_executor(const std::string& source, const PeriapseExecutor& executor) {
  PeriapseWorldDefinition definition = definition_of(source.c_str());
  definition.executor = executor;
  return definition;
}

/// Its context counts the jobs.
void run_on_threads(void* context, std::size_t count, PeriapseJob* job, void* job_context) {
  *static_cast<std::size_t*>(context) += count;
  ThreadExecutor(3).run(count, [&](std::size_t index) { job(job_context, index); });
}

TEST(Threads, TheHostsExecutorInCGivesTheSameBits) {
  const std::string source = swarm_file();
  std::size_t jobs = 0;
  const OwnedWorld hosted(on_executor(source, {run_on_threads, &jobs}));
  const OwnedWorld serial(source.c_str());
  hosted.advance(600);
  serial.advance(600);
  EXPECT_TRUE(std::ranges::equal(get_all<PeriapseState>(periapse_world_states, hosted.id),
                                 get_all<PeriapseState>(periapse_world_states, serial.id), {},
                                 std::bit_cast<State, PeriapseState>,
                                 std::bit_cast<State, PeriapseState>));
  EXPECT_GT(jobs, 1U);
}

TEST(Threads, AJobsExceptionGoesRoundTheHostsExecutor) {
  std::size_t jobs = 0;
  c::HostExecutor executor({run_on_threads, &jobs});
  EXPECT_THROW(executor.run(9, [](std::size_t) { throw std::bad_alloc(); }), std::bad_alloc);
}

TEST(CWorlds, NoExceptionLeavesACall) {
  std::exception_ptr trouble;
  const auto run = [](void* context, std::size_t count, PeriapseJob* job, void* job_context) {
    const std::exception_ptr& failure = *static_cast<std::exception_ptr*>(context);
    if (failure) std::rethrow_exception(failure);
    for (std::size_t i = 0; i < count; ++i) job(job_context, i);
  };
  const OwnedWorld world(on_executor(swarm_file(), {run, &trouble}));
  std::vector<PeriapseState> states(world.status().vessel_count);
  const auto result_of = [&](const auto& exception) {
    trouble = std::make_exception_ptr(exception);
    std::size_t count = 0;
    return periapse_world_states(world.id, states.data(), states.size(), &count);
  };
  EXPECT_THAT(result_of(std::bad_alloc()), fails_with(PERIAPSE_OUT_OF_MEMORY, "memory"));
  EXPECT_THAT(result_of(std::logic_error("oops")), fails_with(PERIAPSE_INTERNAL_ERROR, "oops"));
  EXPECT_THAT(result_of(42), fails_with(PERIAPSE_INTERNAL_ERROR, "unknown"));
}

TEST(Threads, WorldsInCComeAndGoOnManyThreadsEachWithItsOwnError) {
  const OwnedWorld original("traffic");
  const OwnedWorld expected("traffic");
  expected.advance(1e5);
  const Vec3 position = vec(status_of(expected.vessel("Mun flyby")).state.position);
  ThreadExecutor(4).run(64, [&](std::size_t index) {
    const OwnedWorld copy(get<PeriapseWorldId>(periapse_world_copy, original.id));
    const auto value = static_cast<std::uint32_t>(100 + index);
    const PeriapseResult result = periapse_vessel_fire_stage({copy.id, value});
    copy.advance(1e5);
    EXPECT_EQ(vec(status_of(copy.vessel("Mun flyby")).state.position), position);
    EXPECT_THAT(result, fails_with(PERIAPSE_INVALID_ID, std::to_string(value)));
  });
}

}  // namespace
}  // namespace periapse::testing
