// Exported maps: an image of heights, a config, or a scan and the filling of its gaps.
#include "celestial/ground/relief.hpp"
#include "harness.hpp"
#include "scenario/maps/gap_filling.hpp"
#include "scenario/maps/kittopia.hpp"
#include "scenario/maps/png_check.hpp"
#include "scenario/maps/scansat.hpp"
#include "scenario/maps/sea_floor.hpp"

namespace periapse::fuzzing {

std::vector<std::string> seeds() {
  using namespace std::string_literals;
  return {"P5 3 2 255\n\x00\x10\x00\xff\x00\x00"s,
          "Row,Column,Lat,Long,Height\n0,0,-90,-180,12.5\n2,5,0,45,-300\n",
          "Body\n{\nBiomes\n{\nValue\n{\nname = Sea\ncolor = RGBA(0, 0, 255, 255)\n}\n}\n"
          "PQS\n{\nmapMaxHeight = 900\n}\n}\n",
          "Mun_elevation-grey_720x360_Polar_data.csv"};
}

void fuzz(std::string_view input) {
  constexpr double radius = 2e5;  // m
  const std::string path = as_file(input);
  if (input.starts_with("\x89PNG")) {
    check_map_png(path);
  } else if (input.starts_with("P5")) {
    HeightMap map = read_kittopia_heights(path, 1000);
    sink_sea_floor(map, radius);
  } else if (input.starts_with("Row")) {
    HeightMap map = read_scan(path, {"Mun", 8, 4}, radius);
    fill_gaps(map, *stock().system->reliefs().back().model());
  } else if (!ScanName::parse(std::string(input))) {
    read_kittopia_config(path, "Mun");
  }
}

}  // namespace periapse::fuzzing
