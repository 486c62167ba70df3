#include "support/orbits.hpp"

namespace periapse::testing {
namespace {

Result<Scenario> load_csv(std::string_view text) {
  return load_scenario(write_file("objects.csv", text));
}

TEST(Csv, EveryWayOfSavingATableGivesTheSameObject) {
  const std::vector<std::string> forms = {
      "name,body,x,y,z,vx,vy,vz\nCafé,Mun,700000.5,0,0,0,-1234.5,0",
      "\xef\xbb\xbfName,BODY,X,Y,Z,VX,VY,VZ\r\nCafé,MUN,7.000005E+5,0,0,+0,-1234.5,0\r\n",
      "name,body,x,y,z,vx,vy,vz\rCafé,mun,700000.5,0,0,0,-1234.5,0\r",
      "sep=;\nMy fleet;;\n\nname;body;x;y;z;vx;vy;vz\n;;;\nCafé;Mun;700.000,5;0;0;0;-1234,5;0;\n\n",
      "name\tbody\tx (m)\ty [m]\tz\tvx (m/s)\tvy\tvz\nCafé\tMun\t700 "
      "000,5\t0\t0\t0\t\u22121234,5\t0\n",
      "note,vz,vy,vx,z,y,x,body,name\n# a remark\n\"a,\"\"b\"\"\nc\", 0, "
      "\"-1,234.5\",0,0,0,700000.5, Mun ,\"Café\"\n",
      "name,body,x,y,z,vx,vy,vz\n,,m,m,[m],m/s,m/s,m/s\nCafé,Mun,700000.5,0,0,0,-1234.5,0"};
  for (const std::string& form : forms) {
    SCOPED_TRACE(form);
    const Scenario scenario = must(load_csv(form));
    ASSERT_EQ(scenario.world.vessel_count(), 1U);
    const VesselStatus vessel = scenario.world.vessel(ship);
    EXPECT_EQ(vessel.name, "Café");
    EXPECT_EQ(vessel.body, body_named("Mun").id);
    EXPECT_NEAR(vessel.state.position.x, 700000.5, 1e-8);
    EXPECT_NEAR(vessel.state.velocity.y, -1234.5, 1e-10);
  }
}

TEST(Csv, FaultsNameTheLineAndTheCause) {
  const std::map<std::string, std::string> cases = {
      {"a,Kerbn,7e5,0,0,0,1,0", R"(objects.csv:3: unknown body "Kerbn"; did you mean "Kerbin"?)"},
      {"a,Mun,far,0,0,0,1,0", "objects.csv:3: x is \"far\""},
      {"a,Mun,nan,0,0,0,1,0", "not a finite number"},
      {"a,Mun,7e5,0,0,0,1", "no value for vz"},
      {"a,Mun,7e5,0,0,0,2246,5,0", "9 fields"},
      {"a,Mun,\"700,000\",0,0,0,1,0", "decimals or thousands"},
      {"\"a,Mun,7e5,0,0,0,1,0", "never closed"},
      {"a,Mun,0,0,0,0,1,0", "distance from the centre"},
      {"", "no rows"}};
  for (const auto& [row, message] : cases) {
    EXPECT_THAT(error_of(load_csv("name,body,x,y,z,vx,vy,vz\n\n" + row)), HasSubstr(message));
  }
  EXPECT_THAT(error_of(load_csv("name,body,x,y,z,vx,vy\n")),
              HasSubstr(":1: the header has no column vz"));
  EXPECT_THAT(error_of(load_csv("name,body,x (km),y,z,vx,vy,vz\n")), HasSubstr("must be in m"));
  EXPECT_THAT(error_of(load_csv("name,body,x,x,y,z,vx,vy,vz\n")), HasSubstr("two columns"));
  EXPECT_THAT(error_of(load_csv(std::string("PK\3\4\0\0", 6))), HasSubstr("save it as CSV"));
  EXPECT_THAT(error_of(load_csv(std::string("abc\0", 4))), HasSubstr("not a text file"));
  EXPECT_THAT(error_of(load_csv("name,Bdoy,x,y,z,vx,vy,vz\n")),
              HasSubstr(R"("Bdoy"; did you mean "body"?)"));
  EXPECT_THAT(error_of(load_csv(std::string(20'000, ','))), HasSubstr("at most 20000 columns"));
  EXPECT_THAT(error_of(load_scenario(write_file("part.cfg", "PART {}"))),
              HasSubstr("no save, craft"));
  EXPECT_THAT(error_of(load_csv("")), HasSubstr("no header"));
}

TEST(Csv, APointBeforeThreeDigitsIsNotGuessed) {
  const std::string header = "name;body;x;y;z;vx;vy;vz\n";
  const std::string rock = "Rock;Kerbin;700.000;0;0;0;2.300;0\n";
  EXPECT_THAT(error_of(load_csv(header + rock)),
              HasSubstr(R"(:2: x is "700.000", whose point could mark decimals or thousands)"));
  const auto x_beside = [&](const std::string& row) {
    return must(load_csv(header + rock + row)).world.vessel(ship).state.position.x;
  };
  EXPECT_NEAR(x_beside("Stone;Mun;300000,5;0;0;0;400;0"), 700'000, 1e-6);
  EXPECT_NEAR(x_beside("Stone;Mun;300000.5;0;0;0;400;0"), 700, 1e-6);
}

TEST(Csv, LinesAreCountedRightAcrossBlocks) {
  std::string text = "name,body,x,y,z,vx,vy,vz\r\n";
  for (int i = 0; i < 60'000; ++i) text += "a,Mun,700000,0,0,0,1,0\r\n";
  EXPECT_EQ(must(load_csv(text)).world.vessel_count(), 60'000U);
  EXPECT_THAT(error_of(load_csv(text + "a,b")), HasSubstr("objects.csv:60002:"));
}

TEST(Csv, TheExactLetterCaseWinsWhereBothAreThere) {
  const auto path =
      write_file("cases.csv", "X,mu,x,y,z,vx,vy,vz,dt\n9,1,1,0,0,0,1,0,3.141592653589793\n");
  EXPECT_NEAR(must(load_propagation_table(path))[0].state_at(Time()).position.x, -1, 1e-15);
}

}  // namespace
}  // namespace periapse::testing
