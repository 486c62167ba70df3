#include <fmt/format.h>

#include <iterator>

#include "periapse/passes.hpp"
#include "scenario/text_cell.hpp"

namespace periapse {

std::string pass_table(const World& world, std::span<const Pass> passes) {
  std::string table = "vessel,other,vessel_name,other_name,start,end,time,distance,speed\n";
  for (const auto& [vessels, start, end, closest] : passes) {
    fmt::format_to(std::back_inserter(table), "{},{},{},{},{},{},{},{},{}\n", vessels[0].value,
                   vessels[1].value, text_cell(world.vessel(vessels[0]).name),
                   text_cell(world.vessel(vessels[1]).name), start.seconds(), end.seconds(),
                   closest.time.seconds(), closest.distance, closest.speed);
  }
  return table;
}

}  // namespace periapse
