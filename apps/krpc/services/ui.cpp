// The UI service, whose objects remember their properties and draw nothing.
#include "services/colours.hpp"
#include "services/things.hpp"

namespace periapse::krpc {
namespace {

constexpr Declaration ui{"UI", "", "Nothing is shown, so nothing is ever clicked or typed."};
constexpr Declaration canvas_class{"UI", "Canvas", unseen};
constexpr Declaration panel_class{"UI", "Panel", unseen};
constexpr Declaration button_class{"UI", "Button", unseen};
constexpr Declaration field_class{"UI", "InputField", unseen};
constexpr Declaration label_class{"UI", "Text", unseen};
constexpr Declaration rectangle_class{"UI", "RectTransform", unseen};
constexpr Declaration slider_class{"UI", "Slider", unseen};
constexpr Declaration toggle_class{"UI", "Toggle", unseen};
constexpr Declaration dropdown_class{"UI", "Dropdown", unseen};
constexpr Declaration scroll_class{"UI", "ScrollView", unseen};
constexpr Declaration layout_class{"UI", "Layout", unseen};
constexpr Declaration element_class{"UI", "LayoutElement", unseen};
constexpr Declaration fitter_class{"UI", "SizeFitter", unseen};
constexpr Declaration padding{"UI", "Padding", "Left Right Top Bottom"};
constexpr Declaration positions{"UI", "MessagePosition", "BottomCenter TopCenter TopLeft TopRight"};
constexpr Declaration fits{"UI", "ContentSizeFit", "Unconstrained MinSize PreferredSize"};
constexpr Declaration constraints{"UI", "GridConstraint",
                                  "Flexible FixedColumnCount FixedRowCount"};
constexpr Declaration panel_styles{"UI", "PanelStyle", "Window Box None"};
enum class Fit : std::uint8_t {};
enum class Constraint : std::uint8_t {};
enum class PanelStyle : std::uint8_t {};
enum class MessagePosition : std::uint8_t {};
const Declaration& declaration_of(Fit /*any*/) { return fits; }
const Declaration& declaration_of(Constraint /*any*/) { return constraints; }
const Declaration& declaration_of(PanelStyle /*any*/) { return panel_styles; }
const Declaration& declaration_of(MessagePosition /*any*/) { return positions; }

template <const Declaration& Class>
Members serve_widget(Table& table) {
  Members members = serve_thing<Class>(table);
  members.get("RectTransform", [](Thing<Class> it) { return Thing<rectangle_class>{it.key}; });
  members.get("LayoutElement", [](Thing<Class> it) { return Thing<element_class>{it.key}; });
  return members;
}

/// A widget that a player could work.
template <const Declaration& Class>
Members serve_input(Table& table) {
  Members members = serve_widget<Class>(table);
  members.remembered<Rgba>("Color", white());
  members.remembered<bool>("Interactable", 1.0);
  members.remembered<std::string>("Tooltip", std::string_view());
  if (&Class != &button_class) members.remembered<bool>("Changed", 0.0);
  return members;
}

template <const Declaration& Class, const Declaration& Container>
Thing<Class> add_labelled(Call& call, Thing<Container> /*it*/, const std::string& content,
                          bool /*visible*/) {
  const auto thing = create<Class>(call);
  remember(call, Thing<label_class>{thing.key}, {{"Content", write_text(content)}});
  return thing;
}

template <const Declaration& Class, const Declaration& Container>
Thing<Class> add_plain(Call& call, Thing<Container> /*it*/, bool /*visible*/) {
  return create<Class>(call);
}

template <const Declaration& Class>
Members serve_container(Table& table) {
  using It = Thing<Class>;
  const Parameter visible("visible", 1.0);
  Members members = serve_widget<Class>(table);
  members.method("AddPanel", {visible}, &add_plain<panel_class, Class>);
  members.method("AddInputField", {visible}, &add_plain<field_class, Class>);
  members.method("AddDropdown", {visible}, &add_plain<dropdown_class, Class>);
  members.method("AddScrollView", {visible}, &add_plain<scroll_class, Class>);
  members.method("AddSlider", {{"vertical", 0.0}, visible},
                 [](Call& call, It /*it*/, bool /*vertical*/, bool /*visible*/) {
                   return create<slider_class>(call);
                 });
  members.method("AddText", {"content", visible},
                 [](Call& call, It /*it*/, const std::string& content, bool /*visible*/) {
                   return create<label_class>(call, {{"Content", write_text(content)}});
                 });
  members.method("AddButton", {"content", visible}, &add_labelled<button_class, Class>);
  members.method("AddToggle", {"content", visible}, &add_labelled<toggle_class, Class>);
  return members;
}

void serve_panels(Table& table) {
  using It = Thing<panel_class>;
  Members panel = serve_container<panel_class>(table);
  panel.remembered<Rgba>("Color", white());
  panel.remembered<bool>("Draggable", 0.0);
  panel.remembered<PanelStyle>("Style", 0.0);
  panel.method("BringToFront", {}, [](It /*it*/) {});
  panel.get("SizeFitter", [](It it) { return Thing<fitter_class>{it.key}; });
  for (const char* name : {"AddGridLayout", "AddHorizontalLayout", "AddVerticalLayout"})
    panel.method(name, {}, [](It it) { return Thing<layout_class>{it.key}; });
}

void serve_layouts(Table& table) {
  Members layout(table, layout_class);
  layout.remembered<Pair>("CellSize", std::vector<double>{100, 100});
  layout.remembered<Anchor>("ChildAlignment", 7.0);
  layout.remembered<Constraint>("Constraint", 0.0);
  layout.remembered<int>("ConstraintCount", 2.0);
  layout.remembered<Record<padding, int, int, int, int>>("Padding", std::vector<double>(4));
  layout.remembered<Float>("Spacing", 0.0);
  Members element(table, element_class);
  for (const char* name : {"MinSize", "PreferredSize", "FlexibleSize"})
    element.remembered<Pair>(name, std::vector<double>{-1, -1});
  element.remembered<bool>("IgnoreLayout", 0.0);
  Members fitter(table, fitter_class);
  for (const char* name : {"HorizontalFit", "VerticalFit"}) fitter.remembered<Fit>(name, 0.0);
  Members scroll = serve_widget<scroll_class>(table);
  for (const char* name : {"Horizontal", "Vertical"}) scroll.remembered<bool>(name, 1.0);
  scroll.get("Content", [](Thing<scroll_class> it) { return Thing<panel_class>{it.key}; });
}

void serve_inputs(Table& table) {
  Members button = serve_input<button_class>(table);
  button.remembered<bool>("Clicked", 0.0);
  button.get("Pressed", [](Thing<button_class> /*it*/) { return false; });
  button.get("Text", [](Thing<button_class> it) { return Thing<label_class>{it.key}; });
  Members field = serve_input<field_class>(table);
  field.remembered<std::string>("Value", std::string_view());
  field.remembered<bool>("ReadOnly", 0.0);
  field.get("Text", [](Thing<field_class> it) { return Thing<label_class>{it.key}; });
  Members slider = serve_input<slider_class>(table);
  for (const char* name : {"Value", "Min"}) slider.remembered<Float>(name, 0.0);
  slider.remembered<Float>("Max", 1.0);
  Members toggle = serve_input<toggle_class>(table);
  toggle.remembered<bool>("Checked", 0.0);
  toggle.get("Text", [](Thing<toggle_class> it) { return Thing<label_class>{it.key}; });
  Members dropdown = serve_input<dropdown_class>(table);
  dropdown.remembered<std::vector<std::string>>("Options", std::vector<double>{});
  dropdown.remembered<int>("SelectedIndex", 0.0);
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

}  // namespace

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
  serve_panels(table);
  serve_layouts(table);
  serve_inputs(table);
  Members label = serve_widget<label_class>(table);
  serve_lettering(label);
  label.remembered<Anchor>("Alignment", 7.0);
  label.remembered<bool>("WordWrap", 1.0);
  label.remembered<Rgba>("Color", white());
  serve_rectangles(table);
}

}  // namespace periapse::krpc
