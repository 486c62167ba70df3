// `periapse view` runs this program, so that `periapse` itself needs no graphics library.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "display.hpp"
#include "options.hpp"
#include "periapse/text.hpp"
#include "platform/process.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "render/offscreen.hpp"
#include "window.hpp"
#ifdef PERIAPSE_SERVER
#include "play/host.hpp"
#endif

namespace periapse::viewer {
namespace {

constexpr int bad_input_status = 2;

constexpr double profiled_frame = 1.0 / 30;  // s

void describe(CLI::App& app, Options& options) {
  const auto add = [&](const char* flag, const char* placeholder, auto& value,
                       const char* purpose) {
    return app.add_option(flag, value, purpose)->option_text(placeholder);
  };
  app.add_option("INPUT", options.input,
                 "A KSP save or craft, a TOML scenario or craft, a CSV of objects, a snapshot, a "
                 "recording, or a built-in name")
      ->required();
  add("--screenshot", "FILE.png", options.screenshot, "Draw one picture, with no display");
  add("--time", "DURATION", options.time, "First advance by this much, flying any mission");
  add("--view", "NAME", options.view, "flight or map");
  add("--vessel", "NAME", options.vessel, "The one to fly (default: the active vessel)");
  add("--focus", "NAME", options.focus, "The body or vessel to look at");
  add("--target", "NAME", options.target, "The body or vessel to aim for");
  add("--camera", "H,P[,D]", options.camera, "Heading and downward pitch in degrees, and distance");
  add("--overlay", "NAMES", options.overlays,
      "drag, faces, shielded, regions, vertices, timing, keys")
      ->delimiter(',')
      ->allow_extra_args(false);
  add("--method", "NAME", options.method, "Of tessellation: exact (default), area or uniform");
  app.add_flag("--bare", options.is_bare, "Hide the panels");
  add("--size", "WxH", options.size, "In pixels (default: 1280x720)");
  add("--quicksave", "FILE", options.quicksave, "For F5 and F9 (default: quicksave.snap)");
  app.add_flag("--force", options.force,
               "Replace a file that is of another kind, an input, or read-only");
#ifdef PERIAPSE_SERVER
  CLI::Option* serve =
      app.add_flag("--serve", options.serves, "Serve kRPC on loopback, and watch a script fly")
          ->excludes("--screenshot");
  add("--port", "N", options.port, "For its calls (default: 50000); streams have the next")
      ->check(CLI::Range(0, 65'534))
      ->needs(serve);
#endif
  add("--profile", "FRAMES", options.profile, "Time frames of 1/30 s, with no display")
      ->check(CLI::Range(1, 1'000'000));
  add("--game", "DIR", options.game, "Take parts from this KSP folder or exported catalogue");
  add("--system", "PATH", options.system,
      "kerbol (default), sol, a TOML file, or Kopernicus configs");
  add("--terrain", "DIR", options.terrain, "Take the ground from exported maps, or \"smooth\"");
  add("--threads", "N", options.threads, "Use at most N threads (default: all cores)")
      ->check(CLI::Range(0, 4096));
}

void profile(Viewer& viewer, Display& display, const gl::Target& target, int count) {
  std::vector<Timing> frames(static_cast<std::size_t>(count));
  for (Timing& frame : frames) {
    display.draw_offscreen(viewer, target, profiled_frame);
    frame = viewer.timing;
    glFinish();
  }
  fmt::print("{} frames on {}\n{:<12}{:>10}{:>10}\n", count,
             reinterpret_cast<const char*>(glGetString(GL_RENDERER)), "ms", "median", "worst");
  for (const TimingName& system : timing_names) {
    std::ranges::sort(frames, {}, system.seconds);
    fmt::print("{:<12}{:>10.2f}{:>10.2f}\n", system.name,
               1000 * frames[frames.size() / 2].*system.seconds,
               1000 * frames.back().*system.seconds);
  }
}

void run_offscreen(Viewer& viewer, Size size, const Options& options) {
  const OffscreenContext context;
  const gl::Target target(size, 0);
  Display display(viewer.session.world());
  display.settle(viewer, size);
  display.draw_offscreen(viewer, target, 0);
  // The timing overlay needs frames to have timed.
  for (int frame = 0; viewer.overlays.timing && frame < 3; ++frame)
    display.draw_offscreen(viewer, target, profiled_frame);
  if (options.profile > 0) profile(viewer, display, target, options.profile);
  if (options.screenshot) save_png(target, *options.screenshot, options.force);
}

#ifdef PERIAPSE_SERVER
krpc::Options serving_of(const Options& options) {
  krpc::Options serving{.port = options.port,
                        .stream_port = options.port == 0 ? 0 : options.port + 1,
                        .input = options.input};
  if (const auto catalogue = load_catalogue(options.game.value_or("")))
    serving.loading.catalogue = *catalogue;
  return serving;
}
#endif

int fail(const std::string& cause, bool is_clicked) {
  platform::print_error(cause.c_str());
  if (is_clicked) platform::hold_window();
  return bad_input_status;
}

int execute(int count, char** arguments, bool is_clicked) {
  CLI::App app("Fly in a window, or draw a picture with no display.", "periapse view");
  Options options;
  app.allow_windows_style_options(false);  // a path may start with a slash
  describe(app, options);
  if (is_clicked) {
    app.get_option("INPUT")->required(false);
    options.input = "mun-mission";
  }
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail(printable(error.what()) + "; --help lists the options", is_clicked);
  }
  const Size size = size_of(options);
  Viewer viewer = open_viewer(options);
#ifdef PERIAPSE_SERVER
  std::optional<Host> host;
  if (options.serves) {
    const krpc::Server& server = host.emplace(viewer.session, serving_of(options)).server();
    fmt::print("Serving on port {} for calls and {} for streams.\n", server.port(),
               server.stream_port());
    static_cast<void>(std::fflush(stdout));
  }
#endif
  if (options.screenshot || options.profile > 0) {
    run_offscreen(viewer, size, options);
  } else {
    run_window(viewer, size);
  }
  return 0;
}

}  // namespace
}  // namespace periapse::viewer

int main(int count, char** arguments) {
  using namespace periapse;
  arguments = platform::utf8_arguments(count, arguments);
  platform::prepare_streams();
  platform::survive_file_size_limit();
  // By a double click, or with a file dropped on it.
  const bool is_clicked = platform::is_started_from_desktop() && count <= 2;
  try {
    return viewer::execute(count, arguments, is_clicked);
  } catch (const std::bad_alloc&) {
    return viewer::fail("there is not enough memory for this", is_clicked);
  } catch (const std::exception& error) {
    return viewer::fail(error.what(), is_clicked);
  }
}
