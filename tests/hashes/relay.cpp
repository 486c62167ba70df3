// Flies legs of a relay, so that one platform can take over a flight from another. Each leg is
// three arguments: an input or a snapshot, the seconds to fly it for, and the snapshot to write.
#include <cstdio>
#include <span>

#include "periapse/records.hpp"
#include "periapse/refusal.hpp"
#include "periapse/session.hpp"
#include "platform/process.hpp"

namespace periapse {
namespace {

void fly_leg(const std::string& input, double seconds, const std::string& output) {
  Session session(must(load_scenario(input)));
  // A craft file has no mission of its own.
  if (input.ends_with(".craft")) must(session.fly(session.active(), Itinerary{.orbit = 80'000}));
  session.advance_to(session.world().time() + seconds);
  must(save_snapshot(session.scenario, output));
}

}  // namespace
}  // namespace periapse

int main(int count, char** arguments) {
  arguments = periapse::platform::utf8_arguments(count, arguments);
  int status = 0;
  std::span words(arguments + 1, arguments + count);
  for (; words.size() >= 3; words = words.subspan(3)) {
    try {
      periapse::fly_leg(words[0], std::stod(words[1]), words[2]);
    } catch (const std::exception& error) {
      static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
      status = 1;
    }
  }
  return words.empty() ? status : 2;
}
