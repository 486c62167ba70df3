#include "export/saves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "core/text.hpp"
#include "io/game_units.hpp"

namespace periapse::testing {
namespace {

using ksp::ConfigNode;

/// From a shorthand in which a semicolon or a brace ends a line.
std::string laid_out(std::string_view shorthand) {
  std::string text;
  std::size_t depth = 0;
  const auto add_line = [&](std::string_view line) {
    if (!line.empty()) text.append(depth, '\t').append(line).append("\r\n");
  };
  while (!shorthand.empty()) {
    const std::size_t end = shorthand.find_first_of(";{}");
    add_line(trim(shorthand.substr(0, end)));
    if (shorthand[end] == '}') --depth;
    if (shorthand[end] != ';') add_line(shorthand.substr(end, 1));
    if (shorthand[end] == '{') ++depth;
    shorthand.remove_prefix(end + 1);
  }
  return text;
}

std::string part_text(std::string_view name, int uid, int parent, std::string_view position,
                      std::string_view rest, std::string_view rotation = "0,0,0,1") {
  return fmt::format(
      "PART {{ name = {0}; cid = 9{1}; uid = {1}; mid = 7; persistentId = 5{1}; launchID = 1;"
      "parent = {2}; position = {3}; rotation = {4}; temp = 280.50; tempExt = 281.50; state = 0;"
      "attached = True; {5} }}",
      name, uid, parent, position, rotation, rest);
}

std::string vessel_text(std::string_view name, int number, std::string_view place,
                        std::string_view orbit, std::string_view content) {
  return fmt::format(
      "VESSEL {{ pid = {1:032x}; persistentId = 4{1}; name = {0}; type = Lander; {2};"
      "skipGroundPositioning = True; met = 900.0; lct = 100.0; lastUT = 1000.0; root = 0; lat = "
      "1.0;"
      "lon = -384.0; alt = 2500.0; hgt = 1.0; nrm = 0,1,0; rot = 0,0,0,1; CoM = 0,0,0; stg = 2;"
      "ref = {1}0; ctrl = True; ORBIT {{ {3}; INC = 0; LPE = 0; LAN = 0; EPH = 1000.0 }} {4}"
      "ACTIONGROUPS {{ Gear = False, 0; SAS = False, 0; Custom01 = True, 5.0; Custom02 = False, 0 "
      "}}"
      "CTRLSTATE {{ mainThrottle = 0 }} VESSELMODULES {{ ModData {{ odd = a = b }} }} }}",
      name, number, place, orbit, content);
}

constexpr std::string_view in_orbit =
    "sit = ORBITING; landed = False; landedAt =; splashed = False";
constexpr std::string_view port_module =
    "MODULE { name = ModuleDockingNode; crossfeed = True; state = Ready; dockUId = 0 }";
constexpr std::string_view tank_content =
    "RESOURCE { name = LiquidFuel; amount = 180.0; maxAmount = 180; flowState = True }"
    "RESOURCE { name = Oxidizer; amount = 220.0; maxAmount = 220; flowState = True }";

std::string lander_parts() {
  const auto panel = [](int uid, std::string_view position, int counterpart) {
    return part_text("solarPanels2", uid, 3, position,
                     fmt::format("sym = {}; srfN = srfAttach, 3,skin; MODULE {{ name = "
                                 "ModuleDeployableSolarPanel; deployState = RETRACTED }}",
                                 counterpart));
  };
  return part_text("mk1pod.v2", 10, 0, "0,0,0", "attN = top, 1; attN = bottom, 2; crew = Ann") +
         part_text("dockingPort2", 11, 0, "0,0.7,0",
                   fmt::format("attN = top, -1; attN = bottom, 0; {}", port_module)) +
         part_text("Decoupler.1", 12, 0, "0,-0.5,0",
                   "istg = 0; sqor = 0; attN = top, 0; attN = bottom, 3;"
                   "MODULE { name = ModuleDecouple; isDecoupled = False }") +
         part_text("fuelTank", 13, 2, "0,-1.5,0",
                   fmt::format("attN = top, 2; attN = bottom, 4; {}", tank_content)) +
         part_text(
             "liquidEngine", 14, 3, "0,-3.25,0",
             "istg = 1; sqor = 1; attN = top, 3; attN = bottom, -1; MODULE { name = "
             "ModuleEngines; staged = False; EngineIgnited = False; thrustPercentage = 100 }") +
         panel(15, "0.65,-1.5,0", 6) + panel(16, "-0.65,-1.5,0", 5) +
         part_text("strutConnector", 17, 3, "0,-1,0.65",
                   "srfN = srfAttach, 3; PARTDATA { tgt = 910 }");
}

std::string depot_parts() {
  return part_text("probeCoreOcto.v2", 20, 0, "0,0,0", "attN = bottom, 1") +
         part_text("fuelTank", 21, 0, "0,-1.2,0",
                   fmt::format("attN = top, 0; attN = bottom, 2; {}", tank_content)) +
         part_text("dockingPort2", 22, 1, "0,-2.2,0",
                   fmt::format("attN = top, -1; attN = bottom, 1; {}", port_module), "1,0,0,0");
}

std::string target_text(int number) {
  return fmt::format("TARGET {{ type = Vessel; vesselID = 00000000-0000-0000-0000-{:012x} }}",
                     number);
}

const ConfigNode& named(const std::vector<const ConfigNode*>& nodes, std::string_view name) {
  const auto found =
      std::ranges::find(nodes, name, [](const ConfigNode* node) { return node->text("name"); });
  if (found == nodes.end()) throw std::out_of_range("there is no " + std::string(name));
  return **found;
}

int place_in(std::string_view joint) {
  const std::string_view rest = joint.substr(joint.find(',') + 1);
  return static_cast<int>(parse_number(trim(rest.substr(0, rest.find(',')))).value_or(-1));
}

using Parts = std::vector<const ConfigNode*>;

/// Each docked port names a neighbour, which names it, and the root of its own side.
void expect_paired_ports(const Parts& parts, std::size_t place) {
  const ConfigNode* port = ksp::find_module(*parts[place], {"ModuleDockingNode"});
  if (port == nullptr || !port->text("state").starts_with("Docked (dock")) return;
  const auto partner = std::ranges::find(parts, port->text("dockUId"),
                                         [](const ConfigNode* part) { return part->text("uid"); });
  ASSERT_NE(partner, parts.end());
  const ConfigNode& other = module_in(**partner, "ModuleDockingNode");
  EXPECT_EQ(other.text("dockUId"), parts[place]->text("uid"));
  EXPECT_THAT(other.text("state"),
              AllOf(HasSubstr("Docked (dock"), ::testing::Ne(port->text("state"))));
  EXPECT_TRUE(parts[place]->integer("parent", 0) == partner - parts.begin() ||
              (*partner)->integer("parent", 0) == static_cast<int>(place));
  ASSERT_NE(port->child("DOCKEDVESSEL"), nullptr);
  EXPECT_NE(port->child("DOCKEDVESSEL")->text("rootUId"), "");
}

void expect_sound_tree(const ConfigNode& vessel) {
  const Parts parts = vessel.children_named("PART");
  ASSERT_FALSE(parts.empty());
  EXPECT_EQ(vessel.text("root"), "0");
  EXPECT_EQ(parts[0]->text("position"), "0,0,0");
  EXPECT_NEAR(parts[0]->get("rotation").numbers(4)[3], 1, 1e-5);
  const auto parent_of = [&](int i) {
    return parts.at(static_cast<std::size_t>(i))->integer("parent", -1);
  };
  int stray_joints = 0;
  for (int i = 0; const ConfigNode* part : parts) {
    SCOPED_TRACE(i);
    EXPECT_THAT(parent_of(i), AllOf(::testing::Ge(0), ::testing::Lt(std::max(i, 1))));
    for (const std::string_view joint : texts_of(*part, "attN")) {
      const int other = place_in(joint);
      if (other == -1 || other == parent_of(i) || parent_of(other) == i) continue;
      ++stray_joints;
    }
    EXPECT_LT(place_in(part->text("srfN", ", -1")), std::ssize(parts));
    for (const ksp::ConfigValue* other : part->find_all("sym"))
      EXPECT_EQ(parts.at(static_cast<std::size_t>(other->integer()))->text("name"),
                part->text("name"));
    expect_paired_ports(parts, static_cast<std::size_t>(i++));
  }
  // One large vessel among the real saves has one.
  EXPECT_LE(stray_joints, parts.size() > 50 ? 1 : 0);
}

/// In the body's non-rotating axes, from the vessel's centre.
Pose outer_pose(const VesselStatus& vessel, Vec3 centre, const Part& part) {
  return Pose{vessel.attitude * -centre, vessel.attitude} * part.pose;
}

void expect_same_modules(const Part& ours, const Part& theirs) {
  // The game has no key for these.
  std::set<std::string_view> unsaved = {"is_sending", "is_grouped"};
  if (ours.type->has<Radiator>() && ours.type->has<Mechanism>()) unsaved.insert("is_on");
  if (ours.type->has<Wing>() && ours.type->figures<Wing>().range == 0)
    unsaved.insert({"pitches", "yaws", "rolls"});
  if (ours.type->name.find("HeatShield") != std::string::npos) unsaved.insert("crossfeed");
  // A servo that is on its way is saved where it is.
  if (ours.state<Servo>().position != ours.state<Servo>().target) unsaved.insert("target");
  for (ModuleIndex i = 0; i < ours.modules.size(); ++i) {
    const ModuleKind& kind = *ours.type->modules[i].kind;
    for (const ModuleField& field : kind.fields) {
      if (field.access != ModuleField::Access::setting || unsaved.contains(field.name)) continue;
      EXPECT_NEAR(field.get(theirs, i), field.get(ours, i), 1e-6) << kind.name << ' ' << field.name;
    }
  }
}

void expect_same_part(const Part& ours, const Part& theirs) {
  EXPECT_NEAR(theirs.mass(), ours.mass(), 1e-6);
  EXPECT_EQ(theirs.stage, ours.stage);
  EXPECT_EQ(theirs.linked_to.has_value(), ours.linked_to.has_value());
  for (const Tank& tank : ours.tanks) {
    const auto same = std::ranges::find(theirs.tanks, tank.resource, &Tank::resource);
    ASSERT_NE(same, theirs.tanks.end());
    EXPECT_EQ(std::pair(same->amount, same->locked), std::pair(tank.amount, tank.locked));
  }
  expect_same_modules(ours, theirs);
}

/// Unlike the centre of mass, it does not depend on which part bears a physicsless one.
Vec3 middle_of(const Craft& craft) {
  MassProperties total;
  for (const Part& part : craft.parts) total += mass_properties(part);
  return total.centre;
}

/// The parts may be in another order and in other axes, so each is found by where it is.
void expect_same_parts(const World& before, const World& after, const VesselStatus& ours,
                       const VesselStatus& theirs) {
  const auto craft = before.present_craft(ours.id);
  const auto reopened = after.present_craft(theirs.id);
  ASSERT_EQ(reopened->parts.size(), craft->parts.size());
  // What is left of a docked vessel that was cut in two has no name here, but gets one in a save.
  const auto names_in = [](const Craft& whole) {
    std::vector<std::string> names(whole.docked.size());
    std::ranges::transform(whole.docked, names.begin(), &DockedVessel::name);
    return names;
  };
  EXPECT_THAT(names_in(*reopened), ::testing::IsSupersetOf(names_in(*craft)));
  const int highest = std::ranges::max(craft->parts, {}, &Part::stage).stage;
  EXPECT_EQ(reopened->stages_left, std::min(craft->stages_left, highest + 1));
  const Vec3 centre = middle_of(*craft);
  const Vec3 their_centre = middle_of(*reopened);
  for (const Part& part : craft->parts) {
    SCOPED_TRACE(part.type->name);
    const Pose pose = outer_pose(ours, centre, part);
    const auto miss = [&](const Part& other) {
      if (other.type->name != part.type->name) return infinity;
      const Pose own = outer_pose(theirs, their_centre, other);
      return length(own.position - pose.position) +
             length((own.rotation * pose.rotation.inverse()).turn());
    };
    const Part& same = *std::ranges::min_element(reopened->parts, {}, miss);
    ASSERT_LT(miss(same), 1e-4);
    expect_same_part(part, same);
  }
}

void expect_same_vessel(const World& before, const World& after, const VesselStatus& ours,
                        const VesselStatus& theirs) {
  SCOPED_TRACE(ours.name);
  EXPECT_EQ(theirs.name, ours.name);
  EXPECT_EQ(theirs.body, ours.body);
  EXPECT_EQ(theirs.situation, ours.situation);
  // The time has 16 digits, so the last of a late one is worth a millimetre.
  EXPECT_LT(length(theirs.state.position - ours.state.position),
            2e-3 + 1e-13 * length(ours.state.position));
  if (ours.conic) {
    EXPECT_LT(length(theirs.state.velocity - ours.state.velocity), 1e-5);
  }
  EXPECT_TRUE(std::ranges::equal(
      before.nodes(ours.id), after.nodes(theirs.id), [](const Node& a, const Node& b) {
        return a.time.seconds() == b.time.seconds() && a.prograde == b.prograde &&
               a.normal == b.normal && a.radial == b.radial;
      }));
  expect_same_parts(before, after, ours, theirs);
}

}  // namespace

std::string small_save() {
  const auto probe = [](int uid) { return part_text("probeCoreOcto.v2", uid, 0, "0,0,0", ""); };
  constexpr std::string_view low = "SMA = 800000.0; ECC = 0; MNA = 0; REF = 1";
  std::string depot = vessel_text("Depot", 2, in_orbit, low, depot_parts());
  // It is 3.76 m north of the lander.
  depot.replace(depot.find("MNA = 0;"), 8,
                "MNA = 1.5707963267948966; INC = 0.000269; LPE = 0; LAN = -90;");
  return laid_out(
      "GAME { version = 1.12.5; launchID = 8; PARAMETERS { DIFFICULTY { MissingCrewsRespawn = "
      "False } }"
      "FLIGHTSTATE { UT = 1000.0; activeVessel = 1;" +
      vessel_text("Far", 6, in_orbit, "SMA = 1E+07; ECC = 0; MNA = 0; REF = 99", probe(60)) +
      vessel_text("Lander", 1, in_orbit, low, lander_parts() + target_text(2)) + depot +
      vessel_text("Doomed", 3, in_orbit, "SMA = 150000; ECC = 0.8; MNA = 3; REF = 2",
                  part_text("mk1pod.v2", 30, 0, "0,0,0", "crew = Bo")) +
      vessel_text("Base", 4, "sit = LANDED; landed = True; landedAt = Camp; splashed = False",
                  "SMA = NaN; ECC = 1; MNA = 0; REF = 3", probe(40) + target_text(3)) +
      vessel_text("Voyager", 5, in_orbit, "SMA = -500000; ECC = 2; MNA = 0; REF = 2",
                  probe(50) + "FLIGHTPLAN { MANEUVER { UT = 500.0; dV = 0,0,1 } "
                              "MANEUVER { UT = 90000.0; dV = 1,2,3.0 } }") +
      "} ROSTER { KERBAL { name = Ann; type = Crew; state = Assigned; ToD = 0; idx = 0 }"
      "KERBAL { name = Bo; type = Crew; state = Assigned; ToD = 0; idx = 0 }"
      "KERBAL { name = Cy; type = Applicant; state = Available; ToD = 0; idx = -1 }"
      "KERBAL { name = Di; type = Crew; state = Available; ToD = 0; idx = -1 } } }");
}

std::string small_craft() {
  return laid_out(fmt::format(
      "ship = Hopper; type = VAB; PART {{ part = fuelTank_2; persistentId = 513; pos = 0,8.5,0;"
      "rot = 0,0,0,1; attN = top,mk1pod.v2_1_0|1|0; {} }} PART {{ part = mk1pod.v2_1; pos = 0,10,0;"
      "rot = 0,0,0,1; link = fuelTank_2; attN = bottom,fuelTank_2_0|-0.4|0; attN = "
      "top,Null_0_0|1|0 }}",
      tank_content));
}

Scenario open_save(const std::string& text) {
  return must(load_scenario(write_file("input.sfs", text)));
}

std::string bytes_in(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

std::string exported(const Scenario& scenario) {
  const std::string path = write_file("export.sfs", "");
  must(export_save(scenario, path));
  return bytes_in(path);
}

SaveText::SaveText(std::string text) : file_(ksp::ConfigFile::parse(std::move(text), "export")) {}

std::vector<std::string_view> SaveText::names() const {
  std::vector<std::string_view> names;
  for (const ConfigNode* node : flight().children_named("VESSEL"))
    names.push_back(node->text("name"));
  return names;
}

const ConfigNode& SaveText::vessel(std::string_view name) const {
  return named(flight().children_named("VESSEL"), name);
}

const ConfigNode& SaveText::part(std::string_view vessel_name, std::size_t place) const {
  return *vessel(vessel_name).children_named("PART").at(place);
}

const ConfigNode& SaveText::kerbal(std::string_view name) const {
  return named(game().child("ROSTER")->children_named("KERBAL"), name);
}

const ConfigNode& module_in(const ConfigNode& part, std::string_view name) {
  return named(part.children_named("MODULE"), name);
}

std::vector<std::string_view> texts_of(const ConfigNode& node, std::string_view key) {
  std::vector<std::string_view> texts;
  for (const ksp::ConfigValue* value : node.find_all(key)) texts.push_back(value->text);
  return texts;
}

void expect_as_the_game_writes(const SaveText& save) {
  const auto vessels = save.flight().children_named("VESSEL");
  EXPECT_LT(save.flight().integer("activeVessel", 0), std::ssize(vessels));
  std::set<std::string_view> pids;
  std::set<std::string_view> seated;
  for (const ConfigNode* vessel : vessels) {
    SCOPED_TRACE(vessel->text("name"));
    EXPECT_EQ(vessel->text("pid").size(), 32U);
    // In real saves, some flags share theirs.
    EXPECT_TRUE(pids.insert(vessel->text("pid")).second || vessel->text("type") == "Flag");
    expect_sound_tree(*vessel);
    for (const ConfigNode* part : vessel->children_named("PART")) {
      for (const std::string_view name : texts_of(*part, "crew")) {
        EXPECT_TRUE(seated.insert(name).second) << name;
        EXPECT_EQ(save.kerbal(name).text("state"), "Assigned") << name;
      }
    }
  }
}

SaveText expect_reopens(const Scenario& scenario) {
  const std::string text = exported(scenario);
  SaveText save(text);
  expect_as_the_game_writes(save);
  const World& before = scenario.world;
  const World after = open_save(text).world;
  EXPECT_EQ(after.time().seconds(), before.time().seconds());
  std::size_t count = 0;
  for (std::size_t i = 0; i < before.vessel_count(); ++i) {
    const VesselStatus vessel = before.vessel(VesselId::at(i));
    if (vessel.is_gone() || ++count > after.vessel_count()) continue;
    expect_same_vessel(before, after, vessel, after.vessel(VesselId::at(count - 1)));
  }
  EXPECT_EQ(after.vessel_count(), count);
  return save;
}

}  // namespace periapse::testing
