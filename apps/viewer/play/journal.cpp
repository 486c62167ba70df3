#include "play/journal.hpp"

#include <fmt/format.h>

#include "periapse/text.hpp"

namespace periapse::viewer {
namespace {

constexpr std::size_t entry_limit = 500;
constexpr std::size_t crowd = 200;  // vessels

struct Wording {
  std::string_view pattern;  // {0} is the body, and {1} the other vessel
  Journal::Tone tone = Journal::Tone::plain;
};

Wording wording_of(EventKind kind) {
  using enum EventKind;
  constexpr Journal::Tone alarm = Journal::Tone::alarm;
  switch (kind) {
    case soi_entry:
      return {"entered the sphere of {0}"};
    case soi_exit:
      return {"left the sphere of {0}"};
    case atmosphere_entry:
      return {"entered the air of {0}"};
    case impact:
      return {"crashed on {0}", alarm};
    case docked:
      return {"docked with {1}"};
    case liftoff:
      return {"lifted off"};
    case landed:
      return {"landed on {0}"};
    case splashed:
      return {"splashed down on {0}"};
    case part_broken:
      return {"broke a part", alarm};
    case part_burned:
      return {"lost a part to heat", alarm};
    case ran_out:
      return {"ran out of a resource", alarm};
    case crew_died:
      return {"lost its crew", alarm};
    case burned_up:
      return {"burned up over {0}", alarm};
    case collision:
      return {"touched {1}"};
    case smashed:
      return {"was smashed", alarm};
    case region_entry:
      return {"sighted {1}"};
    case region_exit:
      return {"lost sight of {1}"};
    default:
      return {to_string(kind)};
  }
}

}  // namespace

void Journal::note(Time time, std::string_view text, Tone tone) {
  if (entries_.size() == entry_limit) entries_.pop_front();
  entries_.push_back({time, printable(text), tone});
}

void Journal::note(const World& world, std::span<const Event> events, VesselId active) {
  const Time since = seen_until_;
  seen_until_ = std::max(since, world.time());
  for (const Event& event : events) {
    if (event.time < since) continue;
    const bool is_ours = event.vessel == active || event.other == active;
    if (!is_ours && world.vessel_count() > crowd) continue;
    const auto [pattern, tone] = wording_of(event.kind);
    const std::string deed =
        fmt::format(fmt::runtime(pattern), event.body ? world.system()[event.body].name : "",
                    event.other ? world.vessel(event.other).name : "");
    note(event.time, fmt::format("{} {}", world.vessel(event.vessel).name, deed),
         is_ours ? tone : Tone::plain);
  }
}

void Journal::forget_after(Time time) {
  seen_until_ = time;
  std::erase_if(entries_, [&](const Entry& entry) { return entry.time > time; });
}

}  // namespace periapse::viewer
