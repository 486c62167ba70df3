#include <fmt/format.h>

#include "input.hpp"
#include "json.hpp"
#include "table.hpp"

namespace periapse::cli {

void propagate_command(const CommonOptions& common) {
  const ConicBatch conics = must(load_propagation_table(common.input));
  std::vector<State> states(conics.size());
  conics.states_at(Time(), states, make_executor(common.threads).get());

  if (common.json) {
    Json::print([&](Json& json) {
      json.objects("states", states, [&](const State& state) {
        json.field("position", state.position);
        json.field("velocity", state.velocity);
      });
    });
    return;
  }
  Table table({">Row", ">x (m)", ">y (m)", ">z (m)", ">vx (m/s)", ">vy (m/s)", ">vz (m/s)"});
  for (std::size_t row = 0; const auto& [position, velocity] : states) {
    std::vector<std::string> cells = {std::to_string(++row)};
    for (const double value :
         {position.x, position.y, position.z, velocity.x, velocity.y, velocity.z}) {
      cells.push_back(fmt::format("{:.12g}", value + 0.0));
    }
    table.add(std::move(cells));
  }
  table.print();
}

}  // namespace periapse::cli
