// CrewMember, and the crew of vessels and parts.
#include <algorithm>

#include "game/roster.hpp"
#include "periapse/text.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto crew_class = in_space_center(
    "CrewMember",
    "The roster holds those aboard, the game's first four, and those that are created.");

constexpr auto crew_types = in_space_center("CrewMemberType", "Applicant Crew Tourist Unowned");
enum class CrewType : std::uint8_t { applicant, crew, tourist };
const Declaration& declaration_of(CrewType /*any*/) { return crew_types; }

constexpr auto genders = in_space_center("CrewMemberGender", "Male Female");
enum class Gender : std::uint8_t { male, female };
const Declaration& declaration_of(Gender /*any*/) { return genders; }

constexpr auto roster_statuses = in_space_center("RosterStatus", "Available Assigned Dead Missing");
enum class RosterStatus : std::uint8_t { available, assigned, dead, missing };
const Declaration& declaration_of(RosterStatus /*any*/) { return roster_statuses; }

constexpr auto suit_types = in_space_center("SuitType", "Default Vintage Future Slim");
enum class SuitType : std::uint8_t {};
const Declaration& declaration_of(SuitType /*any*/) { return suit_types; }

constexpr std::array<std::string_view, 4> traits = {"Pilot", "Engineer", "Scientist", "Tourist"};

struct CrewKey {
  std::uint32_t name = 0;      // the number that it is kept by
  std::uint32_t namesake = 0;  // its place among `seats_of` that name
};

struct CrewView {
  using Key = CrewKey;
  CrewView(Call& call, CrewKey key)
      : game(call.game), name(call.objects.kept<std::string>(key.name)) {
    const std::vector<Seat> seats = seats_of(game.world(), name);
    const auto listed = game.state.roster.find(name);
    if (listed != game.state.roster.end()) kerbal = listed->second;
    if (key.namesake < seats.size()) {
      seat = seats[key.namesake];
      kerbal.role = seat->member.role;
    } else if (listed == game.state.roster.end()) {
      refuse_destroyed(printable(name) + " is not in this game");
    }
  }

  Game& game;
  std::string name;
  Kerbal kerbal;
  std::optional<Seat> seat;
};

using RemoteKerbal = Remote<crew_class, CrewView>;
using ThisKerbal = const RemoteKerbal&;

RemoteKerbal::Ref kerbal_named(Game& game, const std::string& name, std::ptrdiff_t namesake = 0) {
  return {{game.objects.keep(name, "Kerbal " + name), static_cast<std::uint32_t>(namesake)}};
}

/// They are put on the roster, so that it can tell of them if their vessel is lost.
std::vector<RemoteKerbal::Ref> crew_in(const VesselView& vessel, std::span<const Part> parts) {
  note_crew(vessel.game, vessel.parts(), true);
  std::vector<RemoteKerbal::Ref> crew;
  for (const Part& part : parts) {
    for (const CrewMember& member : part.crew) {
      if (!member.is_alive) continue;
      const std::vector<Seat> seats = seats_of(vessel.game.world(), member.name);
      crew.push_back(kerbal_named(vessel.game, member.name,
                                  std::ranges::find(seats, part.id, &Seat::part) - seats.begin()));
    }
  }
  return crew;
}

RosterStatus roster_status(ThisKerbal it) {
  if (it.seat) return it.seat->member.is_alive ? RosterStatus::assigned : RosterStatus::dead;
  return it.kerbal.is_away ? RosterStatus::missing : RosterStatus::available;
}

bool is_known(Game& game, const std::string& name) {
  return game.state.roster.contains(name) || !seats_of(game.world(), name).empty();
}

void create_kerbal(Game& game, const std::string& name, const std::string& job, bool is_male) {
  constexpr std::size_t roster_limit = 10'000;
  const auto trait = std::ranges::find(traits, job);
  if (trait == traits.end()) refuse_argument("a job is Pilot, Engineer, Scientist or Tourist");
  if (name.empty() || name.size() > World::name_limit || is_known(game, name))
    refuse_argument("a kerbal needs a short name that no other has");
  if (game.state.roster.size() >= roster_limit) refuse_operation("the roster is full");
  enrol(game, name, static_cast<CrewRole>(trait - traits.begin())).is_male = is_male;
}

void serve_kerbals(Members& kerbal) {
  kerbal.get("Name", [](ThisKerbal it) { return it.name; });
  kerbal.get("Trait", [](ThisKerbal it) {
    return std::string(traits.at(static_cast<std::size_t>(it.kerbal.role)));
  });
  kerbal.get("Type", [](ThisKerbal it) {
    return it.kerbal.role == CrewRole::tourist ? CrewType::tourist : CrewType::crew;
  });
  kerbal
      .get("Gender",
           [](ThisKerbal it) { return it.kerbal.is_male ? Gender::male : Gender::female; })
      .note("That of a save's own kerbals is not read.");
  kerbal.get("RosterStatus", &roster_status);
  kerbal.get("OnMission", [](ThisKerbal it) { return it.seat.has_value(); });
  kerbal.get("Part", [](ThisKerbal it) {
    return it.seat ? std::optional(PartRef{it.seat->part}) : std::nullopt;
  });
  for (const char* name : {"Courage", "Stupidity"}) kerbal.remembered<Float>(name, 0.5);
  for (const char* name : {"Badass", "Veteran"}) kerbal.remembered<bool>(name, 0.0);
  kerbal.remembered<Float>("Experience", 0.0);
  kerbal.remembered<SuitType>("SuitType", 0.0);
}

}  // namespace

void serve_crew(Table& table) {
  Members kerbal(table, crew_class);
  serve_kerbals(kerbal);
  Members center(table, classes::space_center);
  center.method("CreateKerbal", {"name", "job", "male"}, &create_kerbal);
  center.method("GetKerbal", {"name"}, [](Game& game, const std::string& name) {
    return is_known(game, name) ? std::optional(kerbal_named(game, name)) : std::nullopt;
  });
  center.method("TransferCrew", {"crewMember", "targetPart"},
                [](Call& call, ThisKerbal it, const RemotePart& to) {
                  if (!it.seat || it.seat->vessel != to.vessel.id)
                    refuse_operation("the kerbal is not aboard that part's vessel");
                  it.game.order(TransferCrew{to.vessel.id, it.name, to.part.id});
                  wait_a_tick(call);
                });
  Members vessel(table, classes::vessel);
  vessel.get("Crew", [](const RemoteVessel& it) { return crew_in(it, it.parts().parts); });
  vessel.get("CrewCount", [](const RemoteVessel& it) {
    std::ptrdiff_t count = 0;
    for (const Part& part : it.parts().parts)
      count += std::ranges::count(part.crew, true, &CrewMember::is_alive);
    return static_cast<int>(count);
  });
  vessel.get("CrewCapacity", [](const RemoteVessel& it) {
    int seats = 0;
    for (const Part& part : it.parts().parts) seats += part.type->crew;
    return seats;
  });
  Members part(table, classes::part);
  part.get("Crew", [](const RemotePart& it) { return crew_in(it.vessel, {&it.part, 1}); });
  part.get("CrewCapacity", [](const RemotePart& it) { return it.type.crew; });
  part.get("AvailableSeats", [](const RemotePart& it) {
    return static_cast<std::uint32_t>(
        std::max<std::ptrdiff_t>(0, it.type.crew - std::ssize(it.part.crew)));
  });
}

}  // namespace periapse::krpc
