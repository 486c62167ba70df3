#include "autopilot/diagnostic_log.hpp"

#include <fmt/format.h>

#include <string_view>

namespace periapse::krpc {

void DiagnosticLog::add(double time, const Bearing& aim, const Sensed& sensed,
                        const LawMemory& memory, Vec3 input) {
  const Vec3 error = swing_and_twist(sensed.offset) * to_degrees(1);
  std::string header = "t,eff_tgt.pitch,eff_tgt.heading,eff_tgt.roll,err";
  std::string row =
      fmt::format("{:.3f},{:.2f},{:.2f},{:.2f},{:.3f}", time, to_degrees(aim.pitch),
                  to_degrees(aim.heading), to_degrees(aim.roll), length(lateral(error)));
  const auto add_columns = [&](std::string_view name, Vec3 value) {
    header += fmt::format(",{0}.p,{0}.r,{0}.y", name);
    row += fmt::format(",{:.4f},{:.4f},{:.4f}", value.x, value.z, value.y);
  };
  // Errors and spins are in axes that do not roll, and an error is from the aim to the vessel.
  const Rotation unrolled = Rotation::about({0, 0, memory.roll});
  add_columns("ang_err", unrolled * -(sensed.holds_roll ? error : lateral(error)));
  add_columns("omega_ri", unrolled * sensed.spin);
  add_columns("alpha", sensed.agility);
  add_columns("kp", memory.loop.proportional_gain);
  add_columns("ki", memory.loop.integral_gain);
  add_columns("pid_i", unrolled * memory.loop.integral);
  add_columns("tgt_omega_ri", unrolled * memory.wanted_spin);
  add_columns("ff_ri", unrolled * memory.feedforward);
  add_columns("ctrl", input);
  if (rows == 0) text = header + '\n';
  text += row + '\n';
  is_on = ++rows < row_limit;
}

}  // namespace periapse::krpc
