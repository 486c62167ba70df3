#include "formats/object_table.hpp"

#include <fmt/core.h>

#include <array>

#include "core/text.hpp"
#include "formats/csv_reader.hpp"
#include "formats/refusal.hpp"

namespace periapse {
namespace {

/// The six columns of a state, then the two others that a table has.
constexpr std::array<CsvColumn, 8> state_and(CsvColumn first, CsvColumn second) {
  return {{{"x", "m"},
           {"y", "m"},
           {"z", "m"},
           {"vx", "m/s"},
           {"vy", "m/s"},
           {"vz", "m/s"},
           first,
           second}};
}

State state_in(const CsvReader& row) {
  return {{row.number(0), row.number(1), row.number(2)},
          {row.number(3), row.number(4), row.number(5)}};
}

}  // namespace

void read_object_table(const std::string& path, World& world) {
  static constexpr auto columns = state_and({"name"}, {"body"});
  CsvReader row(path, columns);
  while (row.next_row()) {
    const State state = state_in(row);
    const BodyId body = value_or_refuse(world.system().find(row.text(7)), path, row.line());
    const auto added = world.apply(AddVessel{std::string(row.text(6)), body, state});
    if (!added) refuse(quote(row.text(6)) + ": " + added.error().message, path, row.line());
  }
  if (world.vessel_count() == 0) refuse("the table has no rows", path, row.line());
}

ConicBatch read_propagation_table(const std::string& path) {
  static constexpr auto columns = state_and({"mu", "m3/s2"}, {"dt", "s"});
  CsvReader row(path, columns);
  ConicBatch conics;
  while (row.next_row()) {
    if (conics.size() == World::vessel_limit) {
      refuse(fmt::format("a table has at most {} rows", World::vessel_limit), path, row.line());
    }
    const auto conic = Conic::from_state(row.number(6), state_in(row), Time(-row.number(7)));
    conics.push_back(value_or_refuse(conic, path, row.line()));
  }
  if (conics.size() == 0) refuse("the table has no rows", path, row.line());
  return conics;
}

}  // namespace periapse
