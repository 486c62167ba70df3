#include "scenario/tables/object_table.hpp"

#include <fmt/format.h>

#include <array>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "io/csv_reader.hpp"

namespace periapse {
namespace {

constexpr std::array<CsvColumn, 8> object_columns = {{{"name"},
                                                      {"body"},
                                                      {"x", "m"},
                                                      {"y", "m"},
                                                      {"z", "m"},
                                                      {"vx", "m/s"},
                                                      {"vy", "m/s"},
                                                      {"vz", "m/s"}}};
constexpr std::array<CsvColumn, 8> propagation_columns = {{{"mu", "m3/s2"},
                                                           {"x", "m"},
                                                           {"y", "m"},
                                                           {"z", "m"},
                                                           {"vx", "m/s"},
                                                           {"vy", "m/s"},
                                                           {"vz", "m/s"},
                                                           {"dt", "s"}}};

/// From the six columns that start at `x`.
State state_in(const CsvReader& row, std::size_t x) {
  return {{row.number(x), row.number(x + 1), row.number(x + 2)},
          {row.number(x + 3), row.number(x + 4), row.number(x + 5)}};
}

}  // namespace

void read_object_table(const std::string& path, World& world) {
  CsvReader row(path, object_columns);
  while (row.next_row()) {
    const State state = state_in(row, 2);
    const BodyId body = value_or_refuse(world.system().find(row.text(1)), path, row.line());
    const auto added = world.apply(AddVessel{std::string(row.text(0)), body, state});
    if (!added) refuse(quote(row.text(0)) + ": " + added.error().message, path, row.line());
  }
  if (world.vessel_count() == 0) refuse("the table has no rows", path, row.line());
}

ConicBatch read_propagation_table(const std::string& path) {
  CsvReader row(path, propagation_columns);
  ConicBatch conics;
  while (row.next_row()) {
    if (conics.size() == CsvReader::row_limit) {
      refuse(fmt::format("a table has at most {} rows", CsvReader::row_limit), path, row.line());
    }
    const auto conic = Conic::from_state(row.number(0), state_in(row, 1), Time(-row.number(7)));
    conics.push_back(value_or_refuse(conic, path, row.line()));
  }
  if (conics.size() == 0) refuse("the table has no rows", path, row.line());
  return conics;
}

}  // namespace periapse
