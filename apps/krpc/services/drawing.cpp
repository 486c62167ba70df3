// The Drawing service, whose objects remember their properties and draw nothing.
#include "services/colours.hpp"
#include "services/things.hpp"

namespace periapse::krpc {
namespace {

constexpr Declaration drawing{"Drawing", "", "Nothing is drawn."};
constexpr Declaration line_class{"Drawing", "Line", unseen};
constexpr Declaration polygon_class{"Drawing", "Polygon", unseen};
constexpr Declaration sign_class{"Drawing", "Text", unseen};

template <const Declaration& Class>
Members serve_figure(Table& table) {
  Members members = serve_thing<Class>(table);
  members.remembered<Rgb>("Color", white());
  members.remembered<std::string>("Material", std::string_view());
  members.remembered<std::optional<FrameRef>>("ReferenceFrame", nullptr);
  return members;
}

Thing<line_class> add_line(Call& call, Vec3 start, Vec3 end, FrameRef frame, bool /*visible*/) {
  return create<line_class>(call, {{"Start", Wire<Vec3>::write(call, start)},
                                   {"End", Wire<Vec3>::write(call, end)},
                                   {"ReferenceFrame", Wire<FrameRef>::write(call, frame)}});
}

}  // namespace

void serve_drawing(Table& table) {
  const Parameter visible("visible", 1.0);
  const std::vector<double> origin{0, 0, 0};
  Members service(table, drawing);
  service.method("Clear", {{"clientOnly", 0.0}}, [](bool /*client_only*/) {});
  service.method("AddLine", {"start", "end", in_frame, visible}, &add_line);
  service.method("AddDirection", {"direction", in_frame, {"length", 10.0}, visible},
                 [](Call& call, Vec3 direction, FrameRef frame, Float size, bool is_visible) {
                   return add_line(call, {}, direction * size.value, frame, is_visible);
                 });
  service.method(
      "AddDirectionFromCom", {"direction", in_frame, {"length", 10.0}, visible},
      [](Call& call, Vec3 direction, const RemoteFrame& frame, Float size, bool is_visible) {
        const Vec3 start = frame.position_of(VesselView(call, call.game.active()).centre());
        return add_line(call, start, start + direction * size.value, {frame.key}, is_visible);
      });
  service.method(
      "AddPolygon", {"vertices", in_frame, visible},
      [](Call& call, const std::vector<Vec3>& /*vertices*/, FrameRef /*frame*/, bool /*visible*/) {
        return create<polygon_class>(
            call, {{"Vertices", call.arguments[0]}, {"ReferenceFrame", call.arguments[1]}});
      });
  service.method("AddText", {"text", in_frame, "position", "rotation", visible},
                 [](Call& call, const std::string& /*text*/, FrameRef /*frame*/, Vec3 /*position*/,
                    Rotation /*rotation*/, bool /*visible*/) {
                   const auto given = call.arguments;
                   return create<sign_class>(call, {{"Content", given[0]},
                                                    {"ReferenceFrame", given[1]},
                                                    {"Position", given[2]},
                                                    {"Rotation", given[3]}});
                 });
  Members line = serve_figure<line_class>(table);
  for (const char* name : {"Start", "End"}) line.remembered<Vec3>(name, origin);
  line.remembered<Float>("Thickness", 0.1);
  Members polygon = serve_figure<polygon_class>(table);
  polygon.remembered<std::vector<Vec3>>("Vertices", std::vector<double>{});
  polygon.remembered<Float>("Thickness", 0.1);
  Members sign = serve_figure<sign_class>(table);
  serve_lettering(sign);
  sign.remembered<Vec3>("Position", origin);
  sign.remembered<Rotation>("Rotation", std::vector<double>{0, 0, 0, 1});
  sign.remembered<Float>("CharacterSize", 1.0);
  sign.remembered<Alignment>("Alignment", 0.0);
  sign.remembered<Anchor>("Anchor", 7.0);
}

}  // namespace periapse::krpc
