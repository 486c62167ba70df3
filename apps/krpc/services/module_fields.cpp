// The fields of a Module, and PartField.
#include <fmt/format.h>

#include <algorithm>

#include "periapse/text.hpp"
#include "services/fittings.hpp"
#include "services/modules.hpp"

namespace periapse::krpc {
namespace {

constexpr auto part_field_class = in_space_center("PartField", "");
constexpr auto field_types =
    in_space_center("FieldType", "Boolean Integer Float Double String Unknown");
enum class FieldType : std::uint8_t { boolean, integer, single, text = 4 };
const Declaration& declaration_of(FieldType /*any*/) { return field_types; }

using OfModule = const RemoteModule&;
using FieldName = const std::string&;

/// The field of our module that it shows; null if there is none.
const ModuleField* own_field(OfModule it, const MenuField& entry) {
  if (entry.read != nullptr || it.kind == nullptr) return nullptr;
  const ModuleField* field = it.kind->find_field(entry.own.empty() ? entry.id : entry.own);
  return field != nullptr && field->access != ModuleField::Access::hidden ? field : nullptr;
}

std::vector<MenuField> fields_in(OfModule it) {
  std::vector<MenuField> fields = it.menu.fields;
  std::erase_if(fields, [&](const MenuField& entry) {
    return entry.read == nullptr && own_field(it, entry) == nullptr;
  });
  return fields;
}

std::optional<MenuField> find_field(OfModule it, std::string_view name) {
  for (const MenuField& entry : fields_in(it)) {
    if (!name.empty() && (entry.title == name || entry.id == name)) return entry;
  }
  const ModuleField* ours = own_field(it, {name});
  if (ours == nullptr) return std::nullopt;
  return MenuField{name == ours->game_name ? ours->game_name : ours->name};
}

/// One field of one module. What has no effect here is remembered under the module's id.
class FieldView {
 public:
  FieldView(Call& call, OfModule module, std::string_view name)
      : objects_(call.objects), module_(module) {
    const auto found = find_field(module, name);
    if (!found) refuse_operation("the module has no field " + printable(name));
    entry = *found;
    own_ = own_field(module, entry);
    holder_ = read_unsigned(Wire<RemoteModule::Ref>::write(call, {module.key}));
  }

  [[nodiscard]] FieldValue value() const {
    if (own_ == nullptr)
      return is_remembered() && earlier() ? like(entry.read(module_), *earlier())
                                          : entry.read(module_);
    const double number = own_->get(module_.part, module_.place) * scale();
    return own_->is_flag ? FieldValue((number > 0) != entry.is_opposite) : number;
  }

  [[nodiscard]] std::string text() const {
    const FieldValue own = value();
    if (const auto* words = std::get_if<std::string>(&own)) return *words;
    if (const auto* flag = std::get_if<bool>(&own)) return *flag ? "True" : "False";
    return fmt::format("{:.7g}", number_in(own));
  }

  void set(double number) const {
    if (std::holds_alternative<std::string>(value()) ||
        (own_ != nullptr && own_->access != ModuleField::Access::setting))
      refuse_operation(printable(entry.id) + " can only be read");
    if (is_remembered() || !earlier())
      objects_.remember(holder_, entry.id,
                        write_real(is_remembered() ? number : number_in(value())));
    if (entry.write != nullptr) entry.write(module_, number);
    if (own_ == nullptr) return;
    const double flag = (number != 0) != entry.is_opposite ? 1 : 0;
    write_field(module_, module_.kind->name, own_->name, own_->is_flag ? flag : number / scale(),
                module_.instance());
  }

  void set_text(FieldName text) const {
    if (entry.id == "nameTag") {
      module_.game.order(SetPart{module_.vessel.id, module_.part.id, text});
      return;
    }
    const std::string word = to_lower(text);
    const auto number = parse_number(word == "true" ? "1" : (word == "false" ? "0" : word));
    if (!number) refuse_argument(printable(text) + " is no number or flag");
    set(*number);
  }

  /// To what it was before any client set it.
  void reset() const {
    if (const auto number = earlier())
      set(is_remembered() ? number_in(entry.read(module_)) : *number);
  }

  MenuField entry;

 private:
  static double number_in(const FieldValue& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
    return std::holds_alternative<int>(value) ? std::get<int>(value) : std::get<double>(value);
  }

  static FieldValue like(const FieldValue& example, double number) {
    if (!std::holds_alternative<int>(example)) return number;
    return static_cast<int>(std::isfinite(number) ? std::clamp(number, -1e9, 1e9) : 0);
  }

  [[nodiscard]] bool is_remembered() const { return own_ == nullptr && entry.write == nullptr; }
  [[nodiscard]] double scale() const { return entry.id == own_->name ? 1 : own_->game_scale; }
  /// The last value of one that is remembered, and otherwise the first.
  [[nodiscard]] std::optional<double> earlier() const {
    const std::string* bytes = objects_.recall(holder_, entry.id);
    return bytes != nullptr ? std::optional(read_real(*bytes)) : std::nullopt;
  }

  Objects& objects_;
  OfModule module_;
  const ModuleField* own_ = nullptr;
  std::uint64_t holder_ = 0;
};

template <std::string_view MenuField::* Name>
std::map<std::string, std::string> visible_fields(Call& call, OfModule it) {
  std::map<std::string, std::string> values;
  for (const MenuField& entry : fields_in(it)) {
    if (!entry.title.empty())
      values[std::string(entry.*Name)] = FieldView(call, it, entry.id).text();
  }
  return values;
}

template <class Value>
void set_named(Call& call, OfModule it, FieldName name, Value value) {
  FieldView(call, it, name).set(static_cast<double>(value));
}

/// kRPC has each of these twice: by name, and by id.
void serve_named_fields(Members& module, const char* key, const std::string& has,
                        const std::string& by) {
  module.method("HasField" + has, {key},
                [](OfModule it, FieldName name) { return find_field(it, name).has_value(); });
  module.method("GetField" + by, {key}, [](Call& call, OfModule it, FieldName name) {
    return FieldView(call, it, name).text();
  });
  module.method("ResetField" + by, {key},
                [](Call& call, OfModule it, FieldName name) { FieldView(call, it, name).reset(); });
  module.method("SetFieldBool" + by, {key, "value"}, &set_named<bool>);
  module.method("SetFieldInt" + by, {key, "value"}, &set_named<int>);
  module.method("SetFieldFloat" + by, {key, "value"}, &set_named<Float>);
  module.method("SetFieldString" + by, {key, "value"},
                [](Call& call, OfModule it, FieldName name, FieldName text) {
                  FieldView(call, it, name).set_text(text);
                });
}

struct FieldKey {
  ModuleKey module;
  std::uint32_t index = 0;  // in `fields_in`
};

struct PartFieldView {
  using Key = FieldKey;
  PartFieldView(Call& own_call, FieldKey key)
      : call(own_call), module(call, key.module), id(fields_in(module).at(key.index).id) {}

  [[nodiscard]] FieldView field() const { return {call, module, id}; }

  Call& call;
  RemoteModule module;
  std::string_view id;
};

using RemoteField = Remote<part_field_class, PartFieldView>;
using ThisField = const RemoteField&;

template <class Value, class Sent = Value>
void serve_typed_value(Members& field, std::string_view name) {
  field.get<Sent>(name, [](ThisField it) {
    const FieldValue value = it.field().value();
    if (!std::holds_alternative<Value>(value)) refuse_operation("the field has another type");
    return std::get<Value>(value);
  });
  field.set(name, [](ThisField it, Sent value) { it.field().set(static_cast<double>(value)); });
}

void serve_field_objects(Table& table, Members& module) {
  module.get("FieldList", [](OfModule it) {
    std::vector<RemoteField::Ref> all(fields_in(it).size());
    for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = {{it.key, i}};
    return all;
  });
  Members field(table, part_field_class);
  field.get("Module", [](ThisField it) { return RemoteModule::Ref{it.module.key}; });
  field.get("Name", [](ThisField it) { return std::string(it.id); });
  field.get("GuiName", [](ThisField it) { return std::string(it.field().entry.title); });
  field.get("Visible", [](ThisField it) { return !it.field().entry.title.empty(); });
  field.get("Type", [](ThisField it) {
    constexpr std::array types = {FieldType::boolean, FieldType::integer, FieldType::single,
                                  FieldType::text};
    return types.at(it.field().value().index());
  });
  field.get("Value", [](ThisField it) { return it.field().text(); });
  field.set("Value", [](ThisField it, FieldName text) { it.field().set_text(text); });
  serve_typed_value<bool>(field, "BoolValue");
  serve_typed_value<int>(field, "IntValue");
  serve_typed_value<double, Float>(field, "FloatValue");
  serve_typed_value<double>(field, "DoubleValue");
  field.method("Reset", {}, [](ThisField it) { it.field().reset(); });
}

}  // namespace

void serve_module_fields(Table& table) {
  Members module(table, module_class);
  module.get("Fields", &visible_fields<&MenuField::title>);
  module.get("FieldsById", &visible_fields<&MenuField::id>);
  serve_named_fields(module, "name", "", "");
  serve_named_fields(module, "id", "WithId", "ById");
  serve_field_objects(table, module);
}

}  // namespace periapse::krpc
