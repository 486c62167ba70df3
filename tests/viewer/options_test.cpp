#include "options.hpp"

#include "viewer/stage.hpp"

namespace periapse::viewer {
namespace {

std::string refusal_of(const Options& options) {
  try {
    open_viewer(options);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

TEST(ViewerOptions, AMisspeltChoiceGetsASuggestionAndAStrangeOneTheList) {
  Options options;
  options.input = "two-stage";
  options.overlays = {"Drag", "sheilded"};
  EXPECT_THAT(refusal_of(options), HasSubstr(R"(did you mean "shielded"?)"));
  options.overlays = {"Drag"};
  options.view = "fligth";
  EXPECT_THAT(refusal_of(options), HasSubstr(R"(did you mean "flight"?)"));
  options.view = "MAP";
  options.method = "best";
  EXPECT_EQ(refusal_of(options), R"(--method: "best" is not one of exact, area, uniform)");
  options.method = "area";
  const Viewer viewer = open_viewer(options);
  EXPECT_TRUE(viewer.overlays.drag);
  EXPECT_EQ(viewer.view(), View::map);
  EXPECT_EQ(viewer.method, LineMethod::area);
}

TEST(ViewerOptions, TheTerrainCanBeSmooth) {
  Options options;
  options.input = "two-stage";
  const auto sea_floor = [&] {
    const Viewer viewer = open_viewer(options);
    const World& world = viewer.session.world();
    return world.ground(world.system().home())->lowest();
  };
  EXPECT_LT(sea_floor(), -1000);
  options.terrain = "smooth";
  EXPECT_EQ(sea_floor(), 0);
}

}  // namespace

}  // namespace periapse::viewer
