// ConfigNode text, through to the save, craft, part or planet pack that it holds.
#include "harness.hpp"
#include "ksp/editor_craft.hpp"
#include "ksp/export/save_writer.hpp"
#include "ksp/kopernicus/pack.hpp"
#include "ksp/part_config.hpp"
#include "ksp/save_file.hpp"
#include "scenario/tables/launch.hpp"
#include "scenario/tables/system_file.hpp"

namespace periapse::fuzzing {
namespace {

constexpr const char* save = R"(GAME { FLIGHTSTATE { UT = 50
activeVessel = 1
VESSEL { name = Base
  landed = True
  lat = 10
  lon = -384
  alt = 70
  ORBIT { IDENT = Squad/Mun } }
VESSEL { name = Ferry
  sit = ORBITING
  rot = 0,0,0,1
  root = 0
  stg = 1
  ref = 1
  ORBIT { SMA = 700000
    ECC = 0.01
    INC = 5
    LPE = 0
    LAN = 90
    MNA = 0
    EPH = 50
    REF = 1 }
  FLIGHTPLAN { MANEUVER { UT = 90
    dV = 1,2,3 } }
  PART { name = mk1pod.v2
    uid = 1
    cid = 7
    parent = 0
    mass = 0.8
    attN = top, 1 }
  PART { name = dockingPort2
    uid = 2
    parent = 0
    position = 0,0.8,0
    rotation = 0,0,0,1
    attN = bottom, 0
    MODULE { name = ModuleDockingNode
      state = Docked (docker)
      dockUId = 1
      DOCKEDVESSEL { vesselName = Tug
        rootUId = 2 } } }
  PART { name = fuelLine
    parent = 1
    srfN = srfAttach, 1
    sym = 0
    PARTDATA { tgt = 7 } } } } }
)";

constexpr const char* craft = R"(ship = Hopper
type = SPH
PART { part = fuelTank_2
  pos = 1, 10, 3
  rot = 0.7071068, 0, 0, 0.7071068
  attN = bottom,liquidEngine_1_0|1|0_0|1|0
  link = liquidEngine_1
  link = fairingSize1_3
  modMass = 0.05
  RESOURCE { name = LiquidFuel
    amount = 90
    maxAmount = 180 } }
PART { part = liquidEngine_1
  pos = 1, 8, 3
  rot = 0, 0, 0, 1
  istg = 1
  sqor = 1
  MODULE { name = ModuleEngines
    thrustPercentage = 50
    ACTIONS { Toggle { actionGroup = Light, Custom01 } } } }
PART { part = fairingSize1_3
  pos = 1, 12, 3
  rot = 0, 0, 0, 1
  srfN = srfAttach,fuelTank_2
  MODULE { name = ModuleProceduralFairing
    XSECTION { h = 0
      r = 0.6 }
    XSECTION { h = 2
      r = 0.2 } } }
)";

constexpr const char* part = R"(PART { name = motor
  mass = 0.5
  node_stack_top = 0, 0.8, 0, 0, 1, 0, 1
  DRAG_CUBE { cube = Default, 1,1,1, 1,1,1, 1,1,1, 1,1,1, 1,1,1, 1,1,1, 0,0,0, 1,1,1 }
  MODULE { name = ModuleEngines
    maxThrust = 20
    PROPELLANT { name = LiquidFuel
      ratio = 1 }
    atmosphereCurve { key = 0 300
      key = 1 200 } } }
)";

constexpr const char* planet_pack = R"(@Kopernicus:AFTER[Kopernicus]:NEEDS[Squad|!Other] {
  Body { name = Twin
    Template { name = Duna }
    Properties { radius = 640000 }
    Orbit { referenceBody = Sun
      semiMajorAxis = 3e10 }
    Atmosphere { pressureCurve { key = 0 20
      key = 40000 0 } } }
  @Body[M?n*]:HAS[#name[Mun],@Orbit],0 { @Orbit { %semiMajorAxis = 6e6
    @semiMajorAxis *= 2 } }
  @Body[Kerbin] { cbNameLater = Terra
    PostSpawnOrbit { referenceBody = Jool
      semiMajorAxis = 5e8 }
    SpaceCenter { latitude = 28
      longitude = -80
      reorientFinalAngle = -10 }
    SigmaDimensions { Resize = 2
      atmoTopLayer = 1.2 } }
  !Body[Dres] {} }
Kronometer { useHomeDay = true
  CustomTime { Year { value = 1e7 } } }
)";

void fly_craft(const ksp::ConfigFile& file) {
  Warnings warnings;
  ksp::PartReader reader(*stock().catalogue, warnings);
  World world(stock().system);
  if (world.apply(launch(ksp::read_craft(file, reader), world))) world.advance(0.1);
}

}  // namespace

std::vector<std::string> seeds() { return {save, craft, part, planet_pack}; }

void fuzz(std::string_view input) {
  const std::string path = as_file(input);
  Warnings warnings;
  const auto file = ksp::ConfigFile::read(path, &warnings);
  const ksp::ConfigNode& root = file.root();
  if (root.child("GAME") != nullptr) {
    Scenario scenario = ksp::read_save(path, stock());
    scenario.world.advance(0.1);
    ksp::write_save(scenario, warnings);
  } else if (root.find("ship") != nullptr) {
    fly_craft(file);
  } else if (const ksp::ConfigNode* config = root.child("PART")) {
    ksp::read_part_config(*config, {});
  } else if (input.starts_with("@Kopernicus")) {
    static_cast<void>(System::create(ksp::read_kopernicus(path, stock_system(), warnings)));
  }
}

}  // namespace periapse::fuzzing
