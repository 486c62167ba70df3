#include "display.hpp"
#include "encounter/meetings.hpp"
#include "input.hpp"
#include "render/offscreen.hpp"
#include "viewer/stage.hpp"

namespace periapse::viewer {
namespace {

constexpr std::string_view parked = R"(
[[vessel]]
craft = "ferry"
orbit = { altitude = "2000km" }
)";

std::size_t instance_count(const Scene& scene, Layer layer) {
  std::size_t count = 0;
  for (const Batch& batch : scene.batches)
    count += batch.layer == layer ? batch.instances.size() : 0;
  return count;
}

/// A guest whose part types no other vessel has, so that its meshes have no excuse to stay.
AddVessel stranger(Craft craft, const VesselStatus& host) {
  for (Part& part : craft.parts) part.type = std::make_shared<const PartType>(*part.type);
  return {"guest", host.body, host.state + State{host.attitude * Vec3{0, 0, 1.5}, {}},
          std::make_shared<const Craft>(std::move(craft)), host.attitude};
}

TEST(Meshes, NoneOutlivesItsVesselThroughAThousandStagingsAndDockings) {
  Craft guest_craft = testing::craft_from(
      R"(part = [{ id = "core", type = "crate" }, { type = "collar", below = "core", node = "bottom" },
      { id = "strap", type = "strap", on = "core", stage = 0 }, { type = "ball", on = "strap" }])" +
      testing::meeting_parts + testing::plain_parts);
  guest_craft.parts[0].dry_mass = 1e5;  // so that its centre is in line with its port
  Scenario scenario{World(testing::kerbol())};
  const VesselId host = scenario.active =
      testing::add_craft(scenario.world, testing::module_of(1e6), State{{5e6, 0, 0}, {0, 840, 0}});
  Viewer viewer(PlaySession(std::move(scenario)));
  const World& world = viewer.session.world();
  const OffscreenContext context;
  const gl::Target target({64, 64}, 0);
  Renderer renderer;
  const auto act = [&](const Command& command) {
    viewer.session.order(command);
    viewer.step(0, target.size());
    return viewer.models().vessels().size();
  };
  const auto drawn_meshes = [&] {
    renderer.draw(viewer.scene(), viewer.ground(), target.framebuffer());
    return renderer.mesh_count();
  };
  viewer.step(0, target.size());
  const std::size_t own_meshes = drawn_meshes();

  for (int round = 0; round < 1000; ++round) {
    const VesselId guest = VesselId::at(world.vessel_count());
    ASSERT_EQ(act(stranger(guest_craft, world.vessel(host))), 2);
    const std::weak_ptr<const TriangleMesh> mesh =
        viewer.models().find(guest)->parts[0]->surfaces[0].mesh;
    const PartId port = testing::part_id(world, host, 1);
    ASSERT_EQ(act(Dock{host, port, guest, testing::part_id(world, guest, 1)}), 1);
    ASSERT_EQ(viewer.models().find(host)->parts.size(), 7);
    ASSERT_EQ(act(Decouple{host, port, 0}), 2);
    ASSERT_EQ(act(FireStage{guest}), 3);
    ASSERT_TRUE(round % 50 != 0 || drawn_meshes() > own_meshes);
    const State underground{{1000, 0, 0}, {0, 1, 0}};
    ASSERT_EQ(act(PlaceVessel{VesselId::at(guest.index() + 1), world.system().home(), underground}),
              2);
    ASSERT_FALSE(mesh.expired());
    ASSERT_EQ(act(PlaceVessel{guest, world.system().home(), underground}), 1);
    ASSERT_TRUE(mesh.expired());
  }
  EXPECT_EQ(viewer.models().part_type_count(), 2);
  EXPECT_EQ(drawn_meshes(), own_meshes);
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST(Meshes, PartsOfOneTypeShareOneAndAreDrawnTogether) {
  Scenario scenario{testing::deep_space()};
  const Craft module = testing::module_of(1000);
  for (int i = 0; i < 10; ++i)
    scenario.active =
        testing::add_craft(scenario.world, module, testing::adrift + State{{0, 2.0 * i, 0}, {}});
  Viewer viewer(PlaySession(std::move(scenario)));
  viewer.rig().place({0, 1, 100});
  viewer.step(0, screen);
  ASSERT_EQ(viewer.scene().batches.size(), 2);
  EXPECT_EQ(viewer.scene().batches[0].instances.size(), 10);
  EXPECT_EQ(viewer.scene().batches[1].instances.size(), 20);
}

TEST(Scene, ThePlumeFollowsTheThrottle) {
  Viewer viewer{PlaySession(scenario_from(parked))};
  viewer.session.order(FireStage{viewer.session.active()});
  const auto plume_length = [&](double throttle) {
    viewer.session.set_controls({.throttle = throttle});
    viewer.step(0.2, screen);
    float longest = 0;
    for (const Batch& batch : viewer.scene().batches)
      longest = batch.layer == Layer::flame ? batch.instances[0].scale[2] : longest;
    return longest;
  };
  const float full = plume_length(1);
  const float low = plume_length(0.2);
  EXPECT_GT(low, 0);
  EXPECT_GT(full, 2 * low);
  EXPECT_EQ(plume_length(0), 0);
}

TEST(Scene, AStagesGaugeFallsWithItsTank) {
  Viewer viewer{PlaySession(scenario_from(parked))};
  viewer.step(0, screen);
  const double burn_time = viewer.outlook().stages.at(0).vacuum.burn_time;
  EXPECT_EQ(viewer.outlook().fuel.at(0), 1);
  viewer.session.order(FireStage{viewer.session.active()});
  viewer.session.set_controls({.throttle = 1});
  viewer.step(burn_time / 4, screen);
  EXPECT_NEAR(viewer.outlook().fuel.at(0), 0.75, 0.01);
}

TEST(Scene, OverlaysShowWhatTheEngineFinds) {
  Viewer viewer(PlaySession(must(load_scenario("two-stage"))));
  viewer.overlays.regions = viewer.overlays.drag = viewer.overlays.faces = true;
  viewer.step(0, screen);
  EXPECT_GT(viewer.findings().contacts, 2);
  EXPECT_TRUE(viewer.findings().worst.empty());
  viewer.session.set_controls({.throttle = 1});
  viewer.session.order(FireStage{viewer.session.active()});
  viewer.step(10, screen);
  EXPECT_EQ(viewer.findings().contacts, 0);
  ASSERT_FALSE(viewer.findings().worst.empty());
  EXPECT_GT(viewer.findings().total_drag, viewer.findings().worst[0].force);
  EXPECT_GT(instance_count(viewer.scene(), Layer::glass), 20);
}

TEST(Scene, AVesselLooksTheSameAtAnyDistanceFromTheSunAndAnyDate) {
  const OffscreenContext context;
  const gl::Target target({160, 120}, 0);
  Renderer renderer;
  const auto picture = [&](double distance, double date) {
    Scenario scenario{World(testing::kerbol(), Time(date))};
    scenario.active = must(scenario.world.apply(
        AddVessel{"ship", testing::kerbol()->root(), State{{distance, 0, 0}, {0, 100, 0}},
                  std::make_shared<const Craft>(testing::craft_at("mun-rocket"))}));
    Viewer viewer(PlaySession(std::move(scenario)));
    viewer.look_at(viewer.session.active());
    viewer.rig().place({to_radians(200), 1, 12});
    viewer.step(0, target.size());
    renderer.draw(viewer.scene(), viewer.ground(), target.framebuffer());
    return read_pixels(target);
  };
  const auto near = picture(1e11, 0);
  const auto far = picture(1e13, 1e11);
  std::size_t lit = 0;
  std::size_t different = 0;
  for (std::size_t i = 0; i < near.size(); ++i) {
    lit += near[i] > 40 ? 1U : 0U;
    different += std::abs(near[i] - far[i]) > 40 ? 1U : 0U;
  }
  EXPECT_GT(lit, 3000);
  EXPECT_LT(different, lit / 5);
}

TEST(Scene, TheEyeStaysAboveTheGround) {
  Viewer viewer(PlaySession(must(load_scenario("two-stage"))));
  viewer.rig().place({0, -1.2, 50});
  viewer.step(0, screen);
  const Scene& scene = viewer.scene();
  EXPECT_NEAR(length(scene.focus.position + scene.lens.camera.eye), 600e3 + 72.6, 1e-3);
}

/// The map of a parked vessel, and a hand on the mouse.
struct Desk {
  Viewer viewer{PlaySession(scenario_from(parked))};
  Mouse mouse;

  Desk() {
    viewer.set_view(View::map);
    viewer.rig().place({0, 1.4, 4e7});
    viewer.step(0, screen);
  }

  void send(const Mouse::Reading& reading) {
    mouse.update(viewer, reading);
    viewer.step(0, screen);
  }

  void drag(Pixel from, Pixel to) {
    send({from, true});
    send({to, true});
    send({to});
  }

  [[nodiscard]] Pixel pixel_of(Vec3 position) const {
    return viewer.scene().lens.project(position).value_or(Pixel{});
  }
  [[nodiscard]] Pixel pixel_at(double time) const {
    return pixel_of(viewer.map().legs()[0].position_at(Time(time)));
  }
  [[nodiscard]] std::span<const Node> nodes() const {
    return viewer.session.world().nodes(viewer.session.active());
  }
};

TEST(Map, AClickAddsANodeAndDraggingMovesThePrediction) {
  Desk desk;
  desk.drag(desk.pixel_at(4000), desk.pixel_at(4000));
  ASSERT_EQ(desk.nodes().size(), 1);
  EXPECT_NEAR(desk.nodes()[0].time.seconds(), 4000, 0.1);

  const NodeEditor::Grip handle = desk.viewer.nodes.grips()[1];
  desk.drag(handle.pixel,
            {handle.pixel.x + 100 * handle.outward.x, handle.pixel.y + 100 * handle.outward.y});
  EXPECT_NEAR(desk.nodes()[0].prograde, 120, 1e-6);
  EXPECT_EQ(desk.nodes()[0].radial, 0);
  EXPECT_GT(desk.viewer.map().legs()[1].patch().orbit.conic.apoapsis(), 4e6);

  desk.drag(desk.pixel_at(4000), desk.pixel_at(6500));
  EXPECT_NEAR(desk.nodes()[0].time.seconds(), 6500, 0.1);
  EXPECT_NEAR(desk.nodes()[0].prograde, 120, 1e-6);
}

TEST(Map, ANodesHandlesStayApartFromAnySide) {
  Desk desk;
  desk.viewer.nodes.add(desk.viewer.session, Time(100));
  for (int degrees = 0; degrees < 180; degrees += 15) {
    desk.viewer.rig().place({to_radians(degrees), 0, 4e7});
    desk.viewer.step(0, screen);
    const auto grips = desk.viewer.nodes.grips();
    ASSERT_EQ(grips.size(), 7);
    for (std::size_t i = 0; i < grips.size(); ++i) {
      for (const auto& other : grips.first(i)) EXPECT_GT(distance(grips[i].pixel, other.pixel), 22);
    }
  }
}

TEST(Map, AClickTargetsADoubleClickFocusesAndADragOnlyTurns) {
  Desk desk;
  const Subject mun = testing::body_named("Mun").id;
  const auto mun_pixel = [&] {
    return desk.pixel_of(position_of(desk.viewer.session.world(), mun, desk.viewer.scene().focus));
  };
  desk.drag(mun_pixel(), {mun_pixel().x + 20, mun_pixel().y});
  EXPECT_EQ(desk.viewer.session.target(), Subject());
  EXPECT_GT(desk.viewer.rig().stance().heading, 0.1);
  desk.drag(mun_pixel(), mun_pixel());
  EXPECT_EQ(desk.viewer.session.target(), mun);
  desk.send({.pixel = mun_pixel(), .left = true, .is_double_click = true});
  desk.send({mun_pixel()});
  EXPECT_EQ(desk.viewer.focus(), mun);
  EXPECT_EQ(desk.viewer.session.target(), mun);
  EXPECT_TRUE(desk.nodes().empty());
}

TEST(Map, AFlybyJoinsTheLegsEitherSideOfIt) {
  Viewer viewer(PlaySession(must(load_scenario("traffic"))));
  viewer.step(0, screen);
  const auto legs = viewer.map().legs();
  ASSERT_GE(legs.size(), 3);
  EXPECT_TRUE(legs[1].is_carried());
  EXPECT_LT(length(legs[0].point(1) - legs[1].point(0)), 1);
  EXPECT_LT(length(legs[1].point(1) - legs[2].point(0)), 1);
}

}  // namespace
}  // namespace periapse::viewer
