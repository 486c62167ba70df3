#include "wire/table.hpp"

#include <fmt/format.h>

namespace periapse::krpc {
namespace {

constexpr std::string_view remembered_note = "Remembered, and has no effect.";

std::string write_number(const Type& type, double number) {
  using enum Type::Code;
  if (type.code == real) return write_real(number);
  if (type.code == single) return write_single(number);
  if (type.code == int32 || type.code == enumeration) return write_signed(static_cast<int>(number));
  return write_unsigned(static_cast<std::uint64_t>(number));
}

/// Zero for a property of a service.
std::uint64_t holder_of(const Call& call) {
  const Declaration& owner = *call.procedure.owner;
  if (owner.name.empty()) return 0;
  const std::uint64_t id = read_unsigned(call.arguments[0]);
  static_cast<void>(call.objects.key_of(owner, id));
  return id;
}

}  // namespace

std::string Call::recipe() const {
  std::string text = procedure.name;
  for (const std::string& argument : arguments) append_item(text, argument);
  return text;
}

std::string write_literal(const Type& type, const Literal& literal) {
  if (const auto* number = std::get_if<double>(&literal)) return write_number(type, *number);
  if (const auto* text = std::get_if<std::string_view>(&literal)) return write_text(*text);
  const auto* numbers = std::get_if<std::vector<double>>(&literal);
  if (numbers == nullptr) return std::string(null_value);
  // A colour has an alpha in one dialect only, so there may be a number to spare.
  std::string items;
  for (std::size_t i = 0; i < std::min(numbers->size(), type.items.size()); ++i)
    append_item(items, write_number(type.items[i], (*numbers)[i]));
  return items;
}

Procedure& Table::add(Procedure procedure) {
  Procedure& added = procedures_.emplace_back(std::move(procedure));
  by_name_.emplace(added.name, &added);
  return added;
}

const Procedure* Table::find(std::string_view service, const std::string& name,
                             Dialect dialect) const {
  for (auto [place, end] = by_name_.equal_range(name); place != end; ++place) {
    const Procedure* procedure = place->second;
    if (procedure->owner->service == service && procedure->is_in(dialect)) return procedure;
  }
  return nullptr;
}

Procedure& Members::add(Form form, std::string_view name, std::vector<Parameter> parameters,
                        Binding binding) {
  constexpr std::array<std::string_view, 4> prefixes = {"get_", "set_", "", "static_"};
  const bool is_of_class = !owner_.name.empty();
  if (is_of_class && form != Form::function) parameters.insert(parameters.begin(), "this");
  if (parameters.size() != binding.parameters.size())
    throw std::logic_error(fmt::format("{} does not name each of its parameters", name));
  for (std::size_t i = 0; i < parameters.size(); ++i) parameters[i].type = binding.parameters[i];
  return table_.add({&owner_,
                     fmt::format("{}{}{}{}", owner_.name, is_of_class ? "_" : "",
                                 prefixes.at(static_cast<std::size_t>(form)), name),
                     std::move(parameters), binding.result, std::move(binding.run)});
}

void Members::add_remembered(std::string_view name, Typing type, const Literal& initial) {
  // A null type is that of the owner.
  std::vector<Typing> parameters;
  if (!owner_.name.empty()) parameters.emplace_back();
  const auto recall = [=](Call& call) {
    const std::string* value = call.objects.recall(holder_of(call), name);
    const Type declared = type(call.dialect);
    std::string bytes = value != nullptr ? *value : write_literal(declared, initial);
    call.result_is_null = declared.is_nullable && bytes == null_value;
    return bytes;
  };
  add(Form::getter, name, {}, {parameters, type, recall}).note(remembered_note);
  parameters.push_back(type);
  const auto remember = [=](Call& call) {
    check_value(call.objects, type(call.dialect), call.arguments.back());
    call.objects.remember(holder_of(call), name, call.arguments.back());
    return std::string();
  };
  add(Form::setter, name, {"value"}, {parameters, &Wire<void>::type, remember});
}

}  // namespace periapse::krpc
