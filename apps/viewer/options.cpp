#include "options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "periapse/files.hpp"
#include "periapse/refusal.hpp"
#include "periapse/text.hpp"

namespace periapse::viewer {
namespace {

constexpr int smallest_side = 64;  // px
constexpr int largest_side = 8192;

struct ViewName {
  const char* name;
  View view;
};

constexpr std::array<ViewName, 2> view_names = {{{"flight", View::flight}, {"map", View::map}}};

/// Returns whether all of the text is one finite number.
bool parse(std::string_view text, double& number) {
  number = parse_number(text).value_or(infinity);
  return std::isfinite(number);
}

bool parse(std::string_view text, int& number) {
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  return error == std::errc() && end == last;
}

/// Takes the text up to a separator off the front.
std::string_view take(std::string_view& text, std::string_view separators) {
  const std::string_view piece = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

/// The one of `choices` whose `name` is `given`, in any letter case.
template <class Choice, std::size_t Count>
Choice choose(std::string_view flag, const std::string& given,
              const std::array<Choice, Count>& choices) {
  const std::string word = to_lower(given);
  std::vector<std::string_view> names;
  names.reserve(Count);
  for (const Choice& choice : choices) {
    if (word == choice.name) return choice;
    names.emplace_back(choice.name);
  }
  const std::string hint = suggest(word, names);
  throw Refusal(
      {fmt::format(R"({}: "{}" is not one of {}{})", flag, given, fmt::join(names, ", "), hint)});
}

void check_outputs(const Options& options, const std::vector<std::string>& inputs) {
  if (options.quicksave)
    must(check_output(*options.quicksave, OutputKind::snapshot, inputs, options.force));
  if (!options.screenshot) return;
  if (!to_lower(*options.screenshot).ends_with(".png"))
    throw Refusal({"a screenshot's name must end in .png", *options.screenshot});
  must(check_output(*options.screenshot, OutputKind::picture, inputs, options.force));
}

PlaySession open_session(const Options& options) {
  std::vector<Error> warnings;
  const LoadOptions loading{
      .system = options.system ? must(load_system(*options.system, &warnings)) : nullptr,
      .executor = make_executor(options.threads),
      .catalogue = must(load_catalogue(options.game.value_or(""), &warnings)),
      .terrain = options.terrain};
  Scenario scenario = must(load_scenario(options.input, loading));
  check_outputs(options, scenario.inputs);
  warnings.insert(warnings.end(), scenario.warnings.begin(), scenario.warnings.end());
  for (const Error& warning : warnings) fmt::print(stderr, "warning: {}\n", warning.describe());

  PlaySession session(std::move(scenario), loading.executor);
  if (options.time) {
    const World& world = session.world();
    const Time time =
        world.time() + must(parse_duration(*options.time, world.system().calendar()), "--time");
    if (time > Time(Time::limit))
      throw Refusal({fmt::format("--time: that is past the limit of {:g} s", Time::limit)});
    session.skip_to(time);
  }
  if (options.vessel) session.switch_to(must(session.world().find(*options.vessel), "--vessel"));
  return session;
}

/// A body's name outranks a vessel's.
Subject find_subject(const World& world, const std::string& name, std::string_view flag) {
  const auto body = world.system().find(name);
  const auto vessel = world.find(name);
  if (body || (!vessel && body.error().message.ends_with('?'))) return must(body, flag);
  return must(vessel, flag);
}

Rig::Stance stance_of(std::string_view text, Rig::Stance stance) {
  if (!parse(take(text, ","), stance.heading) || !parse(take(text, ","), stance.pitch))
    throw Refusal(
        {"--camera: give a heading and a pitch in degrees, and perhaps a distance: 90,20,5km"});
  if (!text.empty()) stance.distance = must(parse_length(text), "--camera");
  if (!(stance.distance > 0)) throw Refusal({"--camera: the distance must be positive"});
  return {to_radians(stance.heading), to_radians(stance.pitch), stance.distance};
}

void aim(Viewer& viewer, const Options& options, std::optional<View> view) {
  const World& world = viewer.session.world();
  if (options.target) viewer.session.set_target(find_subject(world, *options.target, "--target"));
  if (view) viewer.set_view(*view);
  if (options.focus) {
    const Subject subject = find_subject(world, *options.focus, "--focus");
    const auto* vessel = std::get_if<VesselId>(&subject);
    if (vessel == nullptr && view == View::flight)
      throw Refusal({"--focus: the flight view looks only at a vessel"});
    if (vessel != nullptr && viewer.view() == View::flight) {
      viewer.fly(*vessel);
    } else {
      viewer.look_at(subject);
    }
  }
  const Rig::Stance stance = viewer.rig().stance();
  viewer.rig().place(options.camera ? stance_of(*options.camera, stance) : stance);
}

}  // namespace

Size size_of(const Options& options) {
  Size size;
  std::string_view text = options.size;
  if (!parse(take(text, "xX"), size.width) || !parse(text, size.height) ||
      std::min(size.width, size.height) < smallest_side ||
      std::max(size.width, size.height) > largest_side)
    throw Refusal({fmt::format("--size: give it as 1280x720, from {} to {} each way", smallest_side,
                               largest_side)});
  return size;
}

Viewer open_viewer(const Options& options) {
  // Before the loading, which may be long.
  std::optional<View> view;
  if (options.view) view = choose("--view", *options.view, view_names).view;
  const LineMethod method = choose("--method", options.method, method_names).method;
  Overlays overlays{.keys = !options.screenshot && options.profile == 0};
  for (const std::string& name : options.overlays)
    overlays.*choose("--overlay", name, overlay_names).is_on = true;

  Viewer viewer(open_session(options));
  aim(viewer, options, view);
  viewer.overlays = overlays;
  viewer.method = method;
  viewer.shows_panels = !options.is_bare;
  viewer.nodes.select(0);
  viewer.quicksave_path = options.quicksave.value_or("quicksave.snap");
  viewer.forces_quicksave = options.force;
  return viewer;
}

}  // namespace periapse::viewer
