// SpaceCenter: saving, loading and launching.
#include "game/roster.hpp"
#include "game/sites.hpp"
#include "periapse/export.hpp"
#include "periapse/text.hpp"
#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr double pad_reach = 200;  // m within which a vessel is in the way of a launch

constexpr auto site_class = in_space_center("LaunchSite", "");
constexpr auto site_record = in_space_center("LaunchSite", "Name Body EditorFacility");
constexpr auto facilities = in_space_center("EditorFacility", "None VAB SPH");
enum class Facility : std::uint8_t { none, vab, sph };
const Declaration& declaration_of(Facility /*any*/) { return facilities; }

using Crew = std::optional<std::vector<std::string>>;

/// The game's 0.5 and 0.6 swap the places of a flag and a list, so either may be either.
template <class Declared>
struct Swappable {
  bool is_set = false;  // it is the flag, and true
  Crew crew = {};
};

void clear_site(Game& game, const AddVessel& arrival, bool recovers) {
  const auto& site = std::get<Resting>(arrival.placement);
  const Vec3 place = game.system()[arrival.body].surface_state(site.point, game.now()).position;
  for (const Neighbour& neighbour : game.world().neighbours({arrival.body, place}, pad_reach)) {
    const VesselStatus* vessel = game.readings.find_vessel(neighbour.vessel);
    if (vessel == nullptr) continue;
    if (!recovers) refuse_operation("a vessel is in the way");
    if (vessel->craft != nullptr) note_crew(game, *vessel->craft, false);
    game.offer(RemoveVessel{neighbour.vessel});
  }
}

/// With no site, to the pad or the runway, whichever the craft was built for.
void launch(Call& call, const std::string& building, const std::string& name, bool recovers,
            const std::string& site = {}, const Crew& crew = {}) {
  Game& game = call.game;
  const Scenario alone = game.saves.load_craft(building, name, game.world());
  const VesselStatus vessel = alone.world.vessel(alone.active);
  if (vessel.craft == nullptr || vessel.conic) refuse_argument(printable(name) + " is no craft");
  const Body& body = game.system()[vessel.body];
  const double turn = body.rotation_at(game.now()) - body.rotation_at(alone.world.time());
  const auto craft = std::make_shared<Craft>(*vessel.craft);
  AddVessel arrival{std::string(vessel.name), vessel.body, Resting{vessel.surface}, craft,
                    Rotation::about({0, 0, turn}) * vessel.attitude};
  move_to_site(game.world(), site,
               vessel.surface.altitude - alone.world.ground_height(vessel.body, vessel.surface),
               arrival);
  if (crew) check_crew(game, *craft, *crew);
  clear_site(game, arrival, recovers);
  seat_kerbals(game, *craft, crew);
  const VesselId added = game.order(arrival);
  note_launch(game.session.scenario, added, *vessel.craft, alone.provenance);
  game.activate(added);
  game.mark_launch();
  wait_a_tick(call);
}

void save(Game& game, const std::string& name) { game.saves.save(name, game.moment().scenario); }

void load(Call& call, const std::string& name) {
  call.game.load(call.game.saves.load(name, call.game.world()));
  wait_a_tick(call);
}

template <class First, class Second>
void launch_at_site(Call& call, const std::string& building, const std::string& name,
                    const std::string& site, const Swappable<First>& first,
                    const Swappable<Second>& second, const std::string& /*flag*/) {
  launch(call, building, name, first.is_set || second.is_set, site,
         first.crew ? first.crew : second.crew);
}

Facility facility_of(const LaunchSite& site) {
  return site.is_for_aircraft ? Facility::sph : Facility::vab;
}

/// Each is an object in protocol 0, and a record in protocol 1.
void serve_launch_sites(Table& table, Members& center) {
  using SiteRef = Ref<site_class, std::uint32_t>;
  static constexpr auto site_of = [](Game& game, SiteRef it) {
    return launch_sites(game.system()).at(it.key);
  };
  center
      .get("LaunchSites",
           [](Game& game) {
             std::vector<SiteRef> sites(launch_sites(game.system()).size());
             for (std::uint32_t i = 0; i < sites.size(); ++i) sites[i] = {i};
             return sites;
           })
      .only(Dialect::protocol_0);
  center
      .get("LaunchSites",
           [](Game& game) {
             std::vector<Record<site_record, std::string, BodyRef, Facility>> sites;
             for (const LaunchSite& site : launch_sites(game.system()))
               sites.push_back(
                   {{std::string(site.name), {game.system().home()}, facility_of(site)}});
             return sites;
           })
      .only(Dialect::protocol_1);
  Members site(table, site_class);
  site.get("Name", [](Game& game, SiteRef it) { return std::string(site_of(game, it).name); })
      .only(Dialect::protocol_0);
  site.get("Body", [](Game& game, SiteRef /*site*/) { return BodyRef{game.system().home()}; })
      .only(Dialect::protocol_0);
  site.get("EditorFacility", [](Game& game, SiteRef it) { return facility_of(site_of(game, it)); })
      .only(Dialect::protocol_0);
}

}  // namespace

template <class Declared>
struct Wire<Swappable<Declared>> {
  static Type type(Dialect dialect) { return Wire<Declared>::type(dialect); }
  static Swappable<Declared> read(Call& call, std::string_view bytes) {
    // Until 0.7, an empty list asks for the usual crew.
    if (bytes.size() == 1 || (bytes.empty() && call.dialect == Dialect::protocol_0))
      return {bytes == write_unsigned(1)};
    return {false, Wire<Crew>::read(call, bytes)};
  }
};

void serve_saves(Table& table) {
  constexpr std::string_view launch_note = "The flag is ignored.";
  const Parameter recover("recover", 1.0);
  const Parameter crew("crew", nullptr);
  const Parameter flag("flagUrl", std::string_view());
  Members center(table, classes::space_center);
  serve_launch_sites(table, center);
  center.method("Save", {"name"}, &save).note("Writes a snapshot, without SAS or the autopilot.");
  center.method("Load", {"name"}, &load);
  center.method("Quicksave", {}, [](Game& game) { save(game, "quicksave"); });
  center.method("Quickload", {}, [](Call& call) { load(call, "quicksave"); });
  center.get("CanSave", [] { return true; });
  center.method("CanRevertToLaunch", {}, [] { return true; });
  center
      .method("RevertToLaunch", {},
              [](Call& call) {
                call.game.revert();
                wait_a_tick(call);
              })
      .note("To the last launch or load, or else to the start.");
  center.method(
      "LaunchableVessels", {"craftDirectory"},
      [](Game& game, const std::string& building) { return game.saves.craft_names(building); });
  center.method("LaunchVesselFromVAB", {"name", recover},
                [](Call& call, const std::string& name, bool recovers) {
                  launch(call, "VAB", name, recovers);
                });
  center.method("LaunchVesselFromSPH", {"name", recover},
                [](Call& call, const std::string& name, bool recovers) {
                  launch(call, "SPH", name, recovers);
                });
  center
      .method("LaunchVessel", {"craftDirectory", "name", "launchSite", recover, crew, flag},
              &launch_at_site<bool, Crew>)
      .only(Dialect::protocol_0)
      .note(launch_note);
  center
      .method("LaunchVessel", {"craftDirectory", "name", "launchSite", crew, recover, flag},
              &launch_at_site<Crew, bool>)
      .only(Dialect::protocol_1)
      .note(launch_note);
}

}  // namespace periapse::krpc
