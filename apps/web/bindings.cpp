// All that the page's JavaScript can call.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cfloat>
#include <exception>
#include <new>
#include <string>
#include <type_traits>

#include "cli/commands.hpp"
#include "periapse/charts.hpp"
#include "periapse/records.hpp"
#include "periapse/refusal.hpp"
#include "player.hpp"
#include "status.hpp"

namespace periapse::web {
namespace {

using emscripten::val;
using Text = const std::string&;

/// Returns the work's result, or else an `Error` with the command's words. An exception that left
/// WebAssembly would have no message, and would leak its stack.
template <class Work>
val attempt(const Work& work) {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return val::undefined();
    } else {
      return val(work());
    }
  } catch (const std::bad_alloc&) {
    return val::global("Error").new_(val("there is not enough memory for this"));
  } catch (const std::exception& error) {
    return val::global("Error").new_(std::string(error.what()));
  }
}

// The commands print what `periapse` does. One that draws a picture prints JSON.

cli::CommonOptions options_of(Text input, const std::optional<std::string>& picture) {
  cli::CommonOptions options;
  options.input = input;
  options.output = picture;
  options.json = picture.has_value();
  return options;
}

val inspect(Text input, Text vessel, Text picture) {
  return attempt([&] { cli::inspect_command(options_of(input, picture), vessel); });
}

val drag(Text input, Text vessel, Text picture, double speed, Text altitude, double attack) {
  cli::DragOptions flow;
  flow.speed = speed;
  flow.altitude = altitude;
  flow.angle_of_attack = attack;
  flow.vessel = vessel;
  return attempt([&] { cli::drag_command(options_of(input, picture), flow); });
}

val fly(Text input) {
  return attempt([&] { return cli::fly_command(options_of(input, std::nullopt), {}, {}); });
}

val take_snapshot(Player& player) {
  return attempt([&] {
    const std::string bytes = must(snapshot_bytes(player.viewer().session.scenario));
    return val::global("Uint8Array")
        .new_(emscripten::typed_memory_view(bytes.size(),
                                            reinterpret_cast<const std::uint8_t*>(bytes.data())));
  });
}

/// As SVG.
val draw_report(Player& player) {
  return attempt([&] {
    const viewer::PlaySession& session = player.viewer().session;
    const viewer::FlightLog* log = session.log();
    if (log == nullptr) throw Refusal({"the input has no vessels"});
    Telemetry telemetry = log->telemetry();
    telemetry.observe(session.world());
    const Pilot* pilot = session.pilot(telemetry.vessel());
    return draw_flight_report(session.world(), telemetry, log->events(),
                              pilot != nullptr ? pilot->verdict() : std::nullopt)
        .svg();
  });
}

/// A negative mode turns it off.
void choose_sas(Player& player, int mode) {
  player.viewer().session.choose_sas(mode < 0 ? std::nullopt
                                              : std::optional(static_cast<SasMode>(mode)));
}

void bind_values() {
  emscripten::value_object<Surface>("Surface")
      .field("width", &Surface::width)
      .field("height", &Surface::height)
      .field("pixelRatio", &Surface::pixel_ratio)
      .field("sceneRatio", &Surface::scene_ratio)
      .field("isSmoothed", &Surface::is_smoothed);
  emscripten::value_object<Trip>("Trip")
      .field("body", &Trip::body)
      .field("orbit", &Trip::orbit)
      .field("lands", &Trip::lands)
      .field("returns", &Trip::returns)
      .field("dock", &Trip::dock);
}

// The table reads best with one line for each function.
// clang-format off
void bind_player() {
  emscripten::class_<Player>("Player")
      .constructor<Text>()
      .function("open", +[](Player& p, Text input) { return attempt([&] { p.open(input); }); })
      .function("contents", +[](Player& p) { return contents_of(p.viewer()); })
      .function("status", +[](Player& p) { return status_of(p.viewer()); })
      .function("snapshot", &take_snapshot)
      .function("report", &draw_report)

      .function("startGraphics", +[](Player& p) { return attempt([&] { p.start_graphics(); }); })
      .function("layGround", +[](Player& p, double budget) { return attempt([&] { p.viewer().lay_ground(budget); }); })
      .function("frame", +[](Player& p, double elapsed, Surface surface) { return attempt([&] { p.frame(elapsed, surface); }); })

      .function("key", &Player::key)
      .function("isKeyHeld", &Player::is_key_held)
      .function("releaseKeys", &Player::release_keys)
      .function("type", +[](Player&, Text text) { ImGui::GetIO().AddInputCharactersUTF8(text.c_str()); })
      .function("movePointer", +[](Player&, float x, float y) { ImGui::GetIO().AddMousePosEvent(x, y); })
      .function("removePointer", +[](Player&) { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); })
      .function("press", +[](Player&, int button, bool is_down) { ImGui::GetIO().AddMouseButtonEvent(button, is_down); })
      .function("cancelPress", &Player::cancel_press)
      .function("scroll", +[](Player&, float notches) { ImGui::GetIO().AddMouseWheelEvent(0, notches); })
      .function("zoom", +[](Player& p, double factor) { p.viewer().zoom(factor); })
      .function("tilt", +[](Player& p, double pitch) { p.viewer().rig().turn(0, pitch); })
      .function("showMap", &Player::show_map)

      .function("chooseVessel", +[](Player& p, std::uint32_t id) { return attempt([&] { p.choose_vessel(id); }); })
      .function("fly", +[](Player& p, Trip trip) { return attempt([&] { p.fly(trip); }); })
      .function("canFly", &Player::can_fly)
      .function("cruises", &Player::cruises)
      .function("takeControls", +[](Player& p) { p.viewer().session.take_controls(); })
      .function("setThrottle", &Player::set_throttle)
      .function("chooseSas", &choose_sas);
}
// clang-format on

}  // namespace

EMSCRIPTEN_BINDINGS(periapse) {
  emscripten::function("inspect", &inspect);
  emscripten::function("drag", &drag);
  emscripten::function("fly", &fly);
  bind_values();
  bind_player();
}

}  // namespace periapse::web
