// Flies four scenes and compares a hash of each end state with the stored one. The hashes show that
// a change, a compiler or a platform has moved no bit; they do not show that a result is right.
// They cover what the public API reads, so that they outlast a change to the format of snapshots.
#include <fmt/format.h>

#include <bit>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "periapse/load.hpp"
#include "periapse/refusal.hpp"

namespace periapse {
namespace {

/// FNV-1a, over the bytes of 64-bit words from the lowest up.
class StateHash {
 public:
  [[nodiscard]] std::uint64_t value() const { return value_; }

  void add(const Event& event) {
    add(event.time);
    add_words({static_cast<std::uint64_t>(event.kind), event.vessel.value, event.body.value});
  }

  void add(const VesselStatus& vessel) {
    add_words({vessel.body.value, static_cast<std::uint64_t>(vessel.situation)});
    for (const Vec3 v :
         {vessel.state.position, vessel.state.velocity, vessel.attitude.vector, vessel.spin})
      add_numbers({v.x, v.y, v.z});
    if (vessel.craft == nullptr) return;
    for (const Part& part : vessel.craft->parts) {
      add_numbers({part.temperature});
      for (const Tank& tank : part.tanks) add_numbers({tank.amount});
    }
  }

  void add(Time time) { add_numbers({time.seconds(), time.residue()}); }

 private:
  void add_words(std::initializer_list<std::uint64_t> words) {
    for (const std::uint64_t word : words) {
      for (unsigned shift = 0; shift < 64; shift += 8)
        value_ = (value_ ^ ((word >> shift) & 0xffU)) * 0x100000001b3;
    }
  }

  void add_numbers(std::initializer_list<double> numbers) {
    for (const double number : numbers) add_words({std::bit_cast<std::uint64_t>(number)});
  }

  std::uint64_t value_ = 0xcbf29ce484222325;
};

/// Flies a scenario for its duration, or else until its mission has succeeded.
std::uint64_t hash_of(const std::string& input) {
  Scenario scenario = must(load_scenario(input));
  World& world = scenario.world;
  StateHash hash;
  const auto advance_to = [&](Time end) {
    for (const Event& event : world.advance_to(end)) hash.add(event);
  };
  if (scenario.duration) {
    advance_to(world.time() + *scenario.duration);
  } else {
    while (world.next_tick(scenario.pilot) != Time::never())
      advance_to(world.next_tick(scenario.pilot) + world.step());
    const auto& pilot = dynamic_cast<const Pilot&>(*world.controller(scenario.pilot));
    if (pilot.status() != Pilot::Status::succeeded)
      throw std::runtime_error(input + ": " + pilot.remarks().back().text);
  }
  hash.add(world.time());
  for (std::size_t i = 0; i < world.vessel_count(); ++i) hash.add(world.vessel(VesselId::at(i)));
  return hash.value();
}

bool check(const std::string& folder, bool renews) {
  const std::string found =
      fmt::format("mun-mission {:016x}\nrendezvous {:016x}\ncruise {:016x}\nbusy {:016x}\n",
                  hash_of("mun-mission"), hash_of("rendezvous"), hash_of(folder + "/cruise.toml"),
                  hash_of("busy"));
  fmt::print("{}", found);
  const std::string path = folder + "/hashes.txt";
  if (renews) std::ofstream(path) << found;
  std::ifstream file(path);
  const std::string stored(std::istreambuf_iterator<char>(file), {});
  if (stored != found)
    fmt::print("\n{} has:\n{}\nIf results were meant to change, run ./dev hashes.\n", path, stored);
  return stored == found;
}

}  // namespace
}  // namespace periapse

int main(int count, char** arguments) {
  try {
    const bool renews = count == 3 && arguments[2] == std::string_view("--renew");
    if (count != 2 && !renews) throw std::runtime_error("usage: periapse-hashes FOLDER [--renew]");
    return periapse::check(arguments[1], renews) ? 0 : 1;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 2;
  }
}
