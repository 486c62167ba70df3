// What UI and Drawing share: objects that remember their properties and draw nothing.
#pragma once

#include "services/classes.hpp"

namespace periapse::krpc {

inline constexpr std::string_view unseen = "It remembers its properties, and draws nothing.";

inline constexpr Declaration font_styles{"UI", "FontStyle", "Normal Bold Italic BoldAndItalic"};
inline constexpr Declaration alignments{"UI", "TextAlignment", "Left Right Center"};
inline constexpr Declaration anchors{"UI", "TextAnchor",
                                     "LowerCenter LowerLeft LowerRight MiddleCenter MiddleLeft "
                                     "MiddleRight UpperCenter UpperLeft UpperRight"};

enum class FontStyle : std::uint8_t {};
enum class Alignment : std::uint8_t {};
enum class Anchor : std::uint8_t {};
inline const Declaration& declaration_of(FontStyle /*any*/) { return font_styles; }
inline const Declaration& declaration_of(Alignment /*any*/) { return alignments; }
inline const Declaration& declaration_of(Anchor /*any*/) { return anchors; }

/// A thing's rectangle, label and layout have its number. The stock canvas has 0.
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

inline void serve_lettering(Members& members) {
  members.remembered<std::string>("Content", std::string_view());
  members.remembered<std::string>("Font", std::string_view("Arial"));
  members.remembered<int>("Size", 14.0);
  members.remembered<FontStyle>("Style", 0.0);
  members.remembered<Float>("LineSpacing", 1.0);
}

}  // namespace periapse::krpc
