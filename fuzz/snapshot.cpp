// A snapshot's document, as it is behind the checksum, through to a few steps of its world.
#include "records/snapshot.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "core/refusal.hpp"
#include "harness.hpp"
#include "scenario/tables/scenario_file.hpp"
#include "scenario/tables/system_file.hpp"

namespace periapse::fuzzing {
namespace {

// Small, so that most mutations fall on the vessels.
constexpr std::string_view small_system = R"(home = "Rock"
[[body]]
name = "Star"
mass = 2e28
radius = "200Mm"
[[body]]
name = "Rock"
parent = "Star"
surface_gravity = 9.8
radius = "500km"
rotation_period = 30000
atmosphere = { depth = "50km", pressure = [[0, 1e5], [5e4, 0]] }
terrain.height_map = [[0, 120], [-300, 0]]
orbit.semi_major_axis = "10Gm"
)";

constexpr std::string_view bare_objects = R"(vessel = [
  { name = "A", orbit.altitude = "90km", node = [{ after = 20, prograde = 5 }] },
  { name = "B", surface = { latitude = 2, longitude = 3 } },
  { name = "C", position = [4e5, 0, 0], velocity = [0, 9, 0] },
])";

constexpr std::string_view ascent = R"(vessel = [{ craft = "lander" }]
mission.steps = [{ do = "ascend", altitude = "80km" }])";

constexpr std::string_view neighbours = R"(vessel = [
  { craft = "lander", orbit.altitude = "90km", keep_flying = true },
  { craft = "lander", orbit = { altitude = "90km", mean_anomaly = 0.001 } },
  { craft = "lander", surface = { latitude = 2, longitude = 3 } },
])";

Scenario under_way(std::string_view text) {
  LoadOptions options = stock();
  options.system = value_or_refuse(
      System::create(read_system_file(TomlTable::parse(small_system, "system"))), {});
  Scenario scenario = read_scenario_file(TomlTable::parse(text, "scenario"), options);
  scenario.world.advance(1.01);
  return scenario;
}

Snapshot recording_of(const Scenario& start) {
  World end = start.world;
  end.record_commands();
  static_cast<void>(end.apply(SetControls{start.active, {.throttle = 1}}));
  static_cast<void>(end.apply(FireStage{start.active}));
  end.advance(0.05);
  return capture_recording(start, end);
}

std::optional<Scenario> open(std::string_view document) {
  try {
    return restore(decode(document), {});
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

/// Overwrites the first of CBOR's doubles from a random place on. False if there is none.
bool put_extreme_number(std::span<std::uint8_t> document, std::minstd_rand& random) {
  constexpr std::uint8_t mark = 0xfb;
  constexpr std::array extremes = {
      0.0, -1.0, 1e-300, 1e9, -1e18, 1e300, infinity, std::numeric_limits<double>::quiet_NaN()};
  const auto rest = document.subspan(random() % (document.size() + 1));
  const auto found = std::ranges::find(rest, mark);
  if (rest.end() - found <= 8) return false;
  const auto bytes =
      std::bit_cast<std::array<std::uint8_t, 8>>(extremes[random() % extremes.size()]);
  std::ranges::reverse_copy(bytes, found + 1);
  return true;
}

}  // namespace

std::vector<std::string> seeds() {
  return {encode(capture(under_way(bare_objects))), encode(capture(under_way(ascent))),
          encode(recording_of(under_way(neighbours)))};
}

void fuzz(std::string_view input) {
  if (auto scenario = open(input)) scenario->world.advance(0.1);
}

}  // namespace periapse::fuzzing

// NOLINTBEGIN(readability-identifier-naming)

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

/// Most of libFuzzer's own mutations break the CBOR, and so never reach the world.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size,
                                               std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 2 == 0 && periapse::fuzzing::put_extreme_number({bytes, size}, random))
    return size;
  return LLVMFuzzerMutate(bytes, size, room);
}

// NOLINTEND(readability-identifier-naming)
