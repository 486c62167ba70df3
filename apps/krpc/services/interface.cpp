// The UI and Drawing services, whose objects remember their properties and draw nothing.
#include "services/classes.hpp"
#include "services/colours.hpp"

namespace periapse::krpc {
namespace {

constexpr std::string_view unseen = "It remembers its properties, and draws nothing.";
constexpr Declaration ui{"UI", "", "Nothing is shown, so nothing is ever clicked or typed."};
constexpr Declaration canvas_class{"UI", "Canvas", unseen};
constexpr Declaration panel_class{"UI", "Panel", unseen};
constexpr Declaration button_class{"UI", "Button", unseen};
constexpr Declaration field_class{"UI", "InputField", unseen};
constexpr Declaration label_class{"UI", "Text", unseen};
constexpr Declaration rectangle_class{"UI", "RectTransform", unseen};
constexpr Declaration drawing{"Drawing", "", "Nothing is drawn."};
constexpr Declaration line_class{"Drawing", "Line", unseen};
constexpr Declaration polygon_class{"Drawing", "Polygon", unseen};
constexpr Declaration sign_class{"Drawing", "Text", unseen};

constexpr Declaration font_styles{"UI", "FontStyle", "Normal Bold Italic BoldAndItalic"};
constexpr Declaration positions{"UI", "MessagePosition", "BottomCenter TopCenter TopLeft TopRight"};
constexpr Declaration alignments{"UI", "TextAlignment", "Left Right Center"};
constexpr Declaration anchors{"UI", "TextAnchor",
                              "LowerCenter LowerLeft LowerRight MiddleCenter MiddleLeft "
                              "MiddleRight UpperCenter UpperLeft UpperRight"};
enum class FontStyle : std::uint8_t {};
enum class MessagePosition : std::uint8_t {};
enum class Alignment : std::uint8_t {};
enum class Anchor : std::uint8_t {};
const Declaration& declaration_of(FontStyle /*any*/) { return font_styles; }
const Declaration& declaration_of(MessagePosition /*any*/) { return positions; }
const Declaration& declaration_of(Alignment /*any*/) { return alignments; }
const Declaration& declaration_of(Anchor /*any*/) { return anchors; }

/// A thing's rectangle and its label have its number. The stock canvas has 0.
template <const Declaration& Class>
using Thing = Ref<Class, std::uint32_t>;

using Properties = std::initializer_list<std::pair<std::string_view, std::string>>;

template <const Declaration& Class>
void remember(Call& call, Thing<Class> thing, Properties properties) {
  const std::uint64_t id = read_unsigned(Wire<Thing<Class>>::write(call, thing));
  for (const auto& [name, value] : properties) call.objects.remember(id, name, value);
}

/// The call's last argument tells whether it is visible.
template <const Declaration& Class>
Thing<Class> create(Call& call, Properties properties = {}) {
  const Thing<Class> thing{call.objects.keep({}) + 1};
  remember(call, thing, properties);
  if (!call.arguments.empty()) remember(call, thing, {{"Visible", call.arguments.back()}});
  return thing;
}

template <const Declaration& Class>
Members serve_thing(Table& table) {
  Members members(table, Class);
  members.remembered<bool>("Visible", 1.0);
  members.method("Remove", {}, [](Call& call, Thing<Class> /*thing*/) {
    call.objects.forget(read_unsigned(call.arguments[0]));
  });
  return members;
}

template <const Declaration& Class>
Members serve_widget(Table& table) {
  Members members = serve_thing<Class>(table);
  members.get("RectTransform", [](Thing<Class> it) { return Thing<rectangle_class>{it.key}; });
  return members;
}

template <const Declaration& Class>
void serve_container(Table& table) {
  using It = Thing<Class>;
  const Parameter visible("visible", 1.0);
  Members members = serve_widget<Class>(table);
  members.method("AddPanel", {visible},
                 [](Call& call, It /*it*/, bool /*visible*/) { return create<panel_class>(call); });
  members.method("AddInputField", {visible},
                 [](Call& call, It /*it*/, bool /*visible*/) { return create<field_class>(call); });
  members.method("AddText", {"content", visible},
                 [](Call& call, It /*it*/, const std::string& content, bool /*visible*/) {
                   return create<label_class>(call, {{"Content", write_text(content)}});
                 });
  members.method("AddButton", {"content", visible},
                 [](Call& call, It /*it*/, const std::string& content, bool /*visible*/) {
                   const auto button = create<button_class>(call);
                   remember(call, Thing<label_class>{button.key},
                            {{"Content", write_text(content)}});
                   return button;
                 });
}

void serve_lettering(Members& members) {
  members.remembered<std::string>("Content", std::string_view());
  members.remembered<std::string>("Font", std::string_view("Arial"));
  members.remembered<int>("Size", 14.0);
  members.remembered<FontStyle>("Style", 0.0);
  members.remembered<Float>("LineSpacing", 1.0);
}

void serve_rectangles(Table& table) {
  Members rectangle(table, rectangle_class);
  for (const char* name : {"Position", "LowerLeft", "UpperRight"})
    rectangle.remembered<Pair>(name, std::vector<double>{0, 0});
  for (const char* name : {"AnchorMin", "AnchorMax", "Pivot"})
    rectangle.remembered<Pair>(name, std::vector<double>{0.5, 0.5});
  // Scripts take the stock canvas's size for the screen's.
  rectangle.remembered<Pair>("Size", std::vector<double>{1920, 1080});
  rectangle.remembered<Triple>("LocalPosition", std::vector<double>{0, 0, 0});
  rectangle.remembered<Triple>("Scale", std::vector<double>{1, 1, 1});
  rectangle.remembered<Rotation>("Rotation", std::vector<double>{0, 0, 0, 1});
  rectangle.set("Anchor", [](Call& call, Thing<rectangle_class> it, Pair /*anchor*/) {
    remember(call, it, {{"AnchorMin", call.arguments[1]}, {"AnchorMax", call.arguments[1]}});
  });
}

void serve_ui(Table& table) {
  Members service(table, ui);
  service.get("StockCanvas", [] { return Thing<canvas_class>{}; });
  service.method("AddCanvas", {}, [](Call& call) { return create<canvas_class>(call); });
  service.method("Clear", {{"clientOnly", 0.0}}, [](bool /*client_only*/) {});
  service.method("Message",
                 {"content",
                  {"duration", 1.0},
                  {"position", 1.0},
                  {"color", std::vector<double>{1, 0.92, 0.016, 1}},
                  {"size", 20.0}},
                 [](const std::string& /*content*/, Float /*duration*/,
                    MessagePosition /*position*/, Rgba /*colour*/, Float /*size*/) {});
  serve_container<canvas_class>(table);
  serve_container<panel_class>(table);
  Members button = serve_widget<button_class>(table);
  button.remembered<bool>("Clicked", 0.0);
  button.get("Text", [](Thing<button_class> it) { return Thing<label_class>{it.key}; });
  Members field = serve_widget<field_class>(table);
  field.remembered<std::string>("Value", std::string_view());
  field.remembered<bool>("Changed", 0.0);
  field.get("Text", [](Thing<field_class> it) { return Thing<label_class>{it.key}; });
  Members label = serve_widget<label_class>(table);
  serve_lettering(label);
  label.remembered<Anchor>("Alignment", 7.0);
  label.remembered<Rgba>("Color", white());
  serve_rectangles(table);
}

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

}  // namespace

void serve_interface(Table& table) {
  serve_ui(table);
  serve_drawing(table);
}

}  // namespace periapse::krpc
