#include "passes.hpp"

#include <fmt/format.h>

#include "input.hpp"
#include "json.hpp"
#include "periapse/files.hpp"
#include "periapse/passes.hpp"
#include "periapse/text.hpp"
#include "periapse/units.hpp"
#include "table.hpp"

namespace periapse::cli {
namespace {

void write_passes(const World& world, std::span<const Pass> passes) {
  Json::print([&](Json& json) {
    json.objects("passes", passes, [&](const Pass& pass) {
      json.field("vessel", pass.vessels[0].value);
      json.field("other", pass.vessels[1].value);
      json.field("vessel_name", world.vessel(pass.vessels[0]).name);
      json.field("other_name", world.vessel(pass.vessels[1]).name);
      json.field("start", pass.start);
      json.field("end", pass.end);
      json.field("time", pass.closest.time);
      json.field("distance", pass.closest.distance);
      json.field("speed", pass.closest.speed);
    });
  });
}

void print_passes(const World& world, const PassSearch& search, std::span<const Pass> passes) {
  const Calendar& calendar = world.system().calendar();
  fmt::print("{} {} within {} in {}\n", format_whole(static_cast<double>(passes.size())),
             passes.size() == 1 ? "pass" : "passes", format_length(search.within),
             format_duration(search.duration, calendar));
  if (!passes.empty()) fmt::print("\n");
  Table table({"Start", "Vessel", "Other", ">Lasts", "Closest at", ">Distance", ">Speed"});
  for (const auto& [vessels, start, end, closest] : passes) {
    table.add({format_date(start, calendar), std::string(world.vessel(vessels[0]).name),
               std::string(world.vessel(vessels[1]).name),
               end - start < 60 ? fmt::format("{:.2f}s", end - start)
                                : format_duration(end - start, calendar),
               format_date(closest.time, calendar), format_length(closest.distance),
               fmt::format("{:.1f} m/s", closest.speed)});
  }
  table.print();
}

}  // namespace

void passes_command(const CommonOptions& common, const PassFlags& flags) {
  const double within = must(parse_length(flags.within), "--within");
  const Scenario scenario = open_scenario(common);
  const World& world = scenario.world;
  const PassSearch search{within, duration_of(flags.duration, scenario),
                          flags.vessel ? chosen_vessel(scenario, flags.vessel) : VesselId{}};
  if (common.output) {
    if (!common.output->ends_with(".csv")) throw Refusal({"-o: the table's name must end in .csv"});
    must(check_output(*common.output, OutputKind::pass_table, scenario.inputs, common.force));
  }
  const std::vector<Pass> passes = must(find_passes(world, search));
  if (common.output) {
    must(save_file(*common.output, pass_table(world, passes), OutputKind::pass_table,
                   scenario.inputs, common.force));
  }
  if (common.json) return write_passes(world, passes);
  print_passes(world, search, passes);
  if (common.output) fmt::print("\nWrote {}\n", printable(*common.output));
}

}  // namespace periapse::cli
