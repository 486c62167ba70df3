#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include <csignal>
#include <cstring>
#include <filesystem>

#include "modules/kind.hpp"
#include "records/container.hpp"
#include "records/runs.hpp"
#include "records/snapshot.hpp"
#include "support/traffic.hpp"

namespace periapse::testing {
namespace {

std::string refusal_of(std::string_view bytes) {
  return error_of(load_scenario(write_file("broken.snap", bytes)));
}

std::ptrdiff_t files_beside(const std::filesystem::path& path) {
  return std::ranges::count_if(std::filesystem::directory_iterator(path.parent_path()),
                               [&](const auto& entry) { return entry.path() != path; });
}

/// With a flight, debris, a vessel on rails with an alarm, a wreck and a plan.
Scenario busy_scenario() {
  Trial run = scripted_ascent();
  run.go_to(Time(9.111));
  World& world = run.scenario.world;
  const auto pod = std::make_shared<const Craft>(craft_from("part = [{ type = 'mk1pod_v2' }]"));
  const BodyId home = kerbol()->home();
  const VesselId id = must(world.apply(AddVessel{"Pod", home, State{{7e5, 0, 0}, {0, 9, 0}}, pod}));
  must(world.apply(SetNodes{id, {{Time(100), 1}}}));
  must(world.apply(AddVessel{"Wreck", home, State{{5e5, 0, 0}, {0, 9, 0}}}));
  world.advance(0.001);
  return run.scenario;
}

/// Counts its ticks, one a second.
struct Counter final : Controller {
  std::string marks;

  Time tick(const World& world, std::vector<Command>& /*commands*/) override {
    marks += '\xff';
    return world.time() + 1;
  }
  [[nodiscard]] std::unique_ptr<Controller> clone() const override {
    return std::make_unique<Counter>(*this);
  }
  [[nodiscard]] std::string kind() const override { return "counter"; }
  [[nodiscard]] std::string save() const override { return marks; }
};

TEST(SnapshotFile, OpensUnderAnyNameWithoutItsSources) {
  const std::string mesh = write_file("gone/wedge.obj",
                                      "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                                      "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  const Scenario scenario = must(load_scenario(write_file(
      "gone/craft.toml",
      "part = [{ type = 'wedge' }]\n"
      "[[part_type]]\nname = 'wedge'\nmass = 50\nshapes = [{ mesh.file = 'wedge.obj' }]")));
  const std::string path = write_file("snapshot.toml", "");
  must(save_snapshot(scenario, path));
  std::filesystem::remove_all(std::filesystem::path(mesh).parent_path());

  const Scenario opened = must(load_scenario(path, {.system = kerbol()}));
  const PartType& before = *scenario.world.vessel(scenario.active).craft->parts[0].type;
  const PartType& after = *opened.world.vessel(opened.active).craft->parts[0].type;
  EXPECT_EQ(std::get<Mesh>(after.shapes[0].shape)->triangles.size(), 4U);
  EXPECT_EQ(std::get<Mesh>(after.shapes[0].shape)->normals,
            std::get<Mesh>(before.shapes[0].shape)->normals);
  EXPECT_EQ(after.baked_cubes.at(0).area, before.baked_cubes.at(0).area);
  EXPECT_THAT(opened.warnings.at(0).message, HasSubstr("its own system"));
}

TEST(SnapshotFile, HoldsEachPartTypeOnce) {
  const Scenario opened = reopened(must(load_scenario("two-stage")));
  const std::vector<Part>& parts = opened.world.vessel(opened.active).craft->parts;
  EXPECT_EQ(parts[6].type, parts[7].type);
}

TEST(SnapshotFile, AHostRestoresItsOwnControllers) {
  Scenario scenario{World(kerbol())};
  scenario.world.remove_controller(scenario.world.add_controller(std::make_unique<Counter>()));
  const ControllerId id = scenario.world.add_controller(std::make_unique<Counter>());
  scenario.world.advance(2.5);
  EXPECT_THAT(error_of(load_record_bytes(must(snapshot_bytes(scenario)))), HasSubstr("counter"));

  const auto factory = [](std::string_view /*kind*/, std::string_view bytes) {
    auto counter = std::make_unique<Counter>();
    counter->marks = bytes;
    return Result<std::unique_ptr<Controller>>(std::move(counter));
  };
  World world = reopened(scenario, {.controllers = factory}).world;
  EXPECT_EQ(world.controller(ControllerId::at(0)), nullptr);
  EXPECT_EQ(world.next_tick(id), Time(3));
  world.advance(1);
  EXPECT_EQ(world.controller(id)->save(), "\xff\xff\xff\xff");
}

TEST(SnapshotFile, DamageIsRefusedByName) {
  const std::string bytes = must(snapshot_bytes({World(kerbol())}));
  for (const std::size_t size : {std::size_t{5}, std::size_t{24}, bytes.size() - 1})
    EXPECT_THAT(refusal_of(bytes.substr(0, size)),
                AllOf(HasSubstr("broken.snap"), HasSubstr("truncated")));
  EXPECT_THAT(refusal_of(bytes + '\n'), HasSubstr("longer"));
  std::string changed = bytes;
  changed.back() ^= 1;
  EXPECT_THAT(refusal_of(changed), HasSubstr("checksum"));
  changed[12] = 9;
  EXPECT_THAT(refusal_of(changed), HasSubstr("format 9, from a newer release"));
  for (std::size_t i = 0; i < 64; ++i) {
    changed = bytes;
    changed[i] ^= 1;
    EXPECT_FALSE(load_record_bytes(changed)) << i;
  }
  EXPECT_THAT(error_of(load_record("nowhere.snap")), HasSubstr("nowhere.snap"));
}

TEST(SnapshotFile, ImpossibleContentsAreRefused) {
  using Edit = void (*)(Snapshot&);
  const std::vector<std::pair<std::string, Edit>> cases = {
      {"vessel is missing", [](Snapshot& it) { it.active = {99}; }},
      {"vessel is missing", [](Snapshot& it) { it.plans[0].vessel = {}; }},
      {"body is missing", [](Snapshot& it) { it.flights[0].body = {99}; }},
      {"body is missing", [](Snapshot& it) { it.tracks.bodies[3] = {}; }},
      {"parent is missing", [](Snapshot& it) { it.flights[0].craft.parts[1].parent = 99; }},
      {"no craft", [](Snapshot& it) { it.assemblies[0].value.craft = nullptr; }},
      {"stowed", [](Snapshot& it) { it.flights[0].stowed.resize(99); }},
      {"two places", [](Snapshot& it) { it.sites[0].vessel = it.flights[0].id; }},
      {"cannot fly", [](Snapshot& it) { it.alarms[0].vessel = it.sites[0].vessel; }},
      {"one for each", [](Snapshot& it) { it.tracks.conics.pop_back(); }},
      {"orbit is impossible", [](Snapshot& it) { it.tracks.conics[3] = {}; }},
      {"another time", [](Snapshot& it) { it.fleet_tick = 0; }},
      {"time is impossible", [](Snapshot& it) { it.time = Time::never(); }},
      {"state is impossible", [](Snapshot& it) { it.flights[0].attitude.scalar = 9; }},
      {"state is impossible", [](Snapshot& it) { it.flights[0].spin.x = 1e18; }},
      {"state is impossible", [](Snapshot& it) { it.flights[0].power.made = infinity; }},
      {"controls", [](Snapshot& it) { it.assemblies[0].value.helm.controls.rotation.x = 9; }},
      {"inertia",
       [](Snapshot& it) {
         PartType type = *it.flights[0].craft.parts[0].type;
         type.unit_mass_properties.inertia.y.y = -1e18;
         it.flights[0].craft.parts[0].type = std::make_shared<const PartType>(type);
       }},
      {"steps a second", [](Snapshot& it) { it.steps_per_second = 0; }},
      {"pilot is missing", [](Snapshot& it) { it.pilot = {1}; }},
      {"radius", [](Snapshot& it) { it.system.bodies[1].radius = -1; }},
      {"not finite",
       [](Snapshot& it) {
         PartType type = *it.flights[0].craft.parts[0].type;
         type.unit_mass_properties.inertia.z.y = infinity;
         it.flights[0].craft.parts[0].type = std::make_shared<const PartType>(type);
       }},
      {"not finite",
       [](Snapshot& it) {
         PartType type = *it.flights[0].craft.parts[0].type;
         type.modules = {{find_kind("reaction_wheel"), ReactionWheel{{std::nan(""), 0, 0}}}};
         it.flights[0].craft.parts[0].modules.resize(1);
         it.flights[0].craft.parts[0].type = std::make_shared<const PartType>(type);
       }},
      {"bad triangle", [](Snapshot& it) {
         PartType type = *it.flights[0].craft.parts[0].type;
         type.shapes = {{std::make_shared<const TriangleMesh>(TriangleMesh{{}, {{0, 1, 2}}})}};
         it.flights[0].craft.parts[0].type = std::make_shared<const PartType>(type);
       }}};
  const Snapshot sound = capture(busy_scenario());
  for (const auto& [cause, edit] : cases) {
    Snapshot snapshot = sound;
    edit(snapshot);
    EXPECT_THAT(refusal_of(must(seal(encode(snapshot)))), HasSubstr(cause));
  }
  Snapshot untyped = sound;
  untyped.flights[0].craft.parts[1].type = nullptr;
  EXPECT_THROW(encode(untyped), Refusal);
}

TEST(SnapshotFile, ADocumentWithStrayBytesIsRefusedOrRuns) {
  const std::string sound = encode(capture(busy_scenario()));
  Random random(5);
  int opened = 0;
  for (int i = 0; i < 60; ++i) {
    std::string document = sound;
    document[random.below(document.size())] = static_cast<char>(random.below(256));
    auto scenario = load_record_bytes(must(seal(document)));
    if (!scenario) {
      EXPECT_THAT(scenario.error().message, HasSubstr("the snapshot cannot be opened: "));
      continue;
    }
    ++opened;
    const Time end = scenario->world.time() + 0.2;
    scenario->world.advance_to(end);
    EXPECT_EQ(reopened(*scenario).world.time(), end);
  }
  EXPECT_THAT(opened, AllOf(::testing::Gt(0), ::testing::Lt(60)));
}

/// As the zstd command writes it from a pipe, in the header that docs/records.md lays out.
TEST(SnapshotFile, ItsFrameNeedNotStateItsSize) {
  const std::string sealed = must(snapshot_bytes({make_traffic(3)}));
  const std::string document = must(unseal(sealed));
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_contentSizeFlag, 0);
  std::string frame(ZSTD_compressBound(document.size()), '\0');
  frame.resize(
      ZSTD_compress2(context.get(), frame.data(), frame.size(), document.data(), document.size()));
  ASSERT_EQ(ZSTD_getFrameContentSize(frame.data(), frame.size()), ZSTD_CONTENTSIZE_UNKNOWN);
  const std::array size_and_checksum = {
      static_cast<std::uint32_t>(frame.size()),
      static_cast<std::uint32_t>(
          crc32_z(0, reinterpret_cast<const Bytef*>(frame.data()), frame.size()))};
  std::string header = sealed.substr(0, 24);
  std::memcpy(&header[16], size_and_checksum.data(), sizeof size_and_checksum);
  EXPECT_EQ(must(load_record_bytes(header + frame)).world.vessel_count(), 3U);
}

TEST(SnapshotFile, ADeathInMidWriteLeavesTheOldOneWholeAndAlone) {
  const std::filesystem::path path = write_file("killed/world.snap", "");
  must(save_snapshot({make_traffic(3)}, path));
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    // The system ends a process that writes past its limit, and the library leaves it to.
    const rlimit none{0, 0};
    const rlimit little{1000, 1000};
    setrlimit(RLIMIT_CORE, &none);
    setrlimit(RLIMIT_FSIZE, &little);
    static_cast<void>(std::signal(SIGXFSZ, SIG_DFL));
    static_cast<void>(save_snapshot({make_traffic(500)}, path));
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
  EXPECT_EQ(must(load_scenario(path)).world.vessel_count(), 3U);
  EXPECT_EQ(files_beside(path), 0);
}

TEST(SnapshotFile, AReplacedFileKeepsItsPermissionsAndItsLinks) {
  namespace fs = std::filesystem;
  constexpr fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  const fs::path path = write_file("kept/world.snap", "");
  const fs::path link = path.parent_path() / "link.snap";
  fs::permissions(path, private_file);
  fs::create_symlink(path, link);
  must(save_snapshot({make_traffic(3)}, link));
  EXPECT_EQ(must(load_scenario(path)).world.vessel_count(), 3U);
  EXPECT_EQ(fs::status(path).permissions(), private_file);
  EXPECT_EQ(files_beside(path), 1);
}

}  // namespace
}  // namespace periapse::testing
