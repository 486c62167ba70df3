// Bytes to text, text to rows, and rows to orbits.
#include "harness.hpp"
#include "scenario/tables/object_table.hpp"

namespace periapse::fuzzing {
namespace {

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xff\xfe";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

}  // namespace

std::vector<std::string> seeds() {
  const std::string objects = "name,body,x,y,z,vx,vy,vz\nRock,Kerbin,7e5,0,0,0,2300.5,0\n";
  return {
      objects, as_utf16(objects),
      "Title\r\n\r\nNAME;Body;x (m);y;z;vx [m/s];vy;vz\r\n\"A\"\"\nB\";mun;300.000,5;0;0;0;4;1\r\n",
      "\xef\xbb\xbf# note\nmu\tx\ty\tz\tvx\tvy\tvz\tdt\n3.5e12\t700,000.0\t0\t0\t0\t4e3\t1\t60\n"};
}

void fuzz(std::string_view input) {
  const std::string path = as_file(input);
  if (input.find("dt") != std::string_view::npos) {
    read_propagation_table(path);
    return;
  }
  World world(stock().system);
  read_object_table(path, world);
  world.advance(60);
}

}  // namespace periapse::fuzzing
