// The table, as GetServices tells it to a client that builds its API from the reply.
#include <fmt/format.h>

#include <list>
#include <ranges>
#include <set>

#include "wire/codec.hpp"
#include "wire/schema.hpp"

namespace periapse::krpc {
namespace {

/// Clients parse it as XML, so no text of ours may hold < or &.
std::string help_of(std::string_view text) {
  return text.empty() ? "" : fmt::format("<doc><summary>{}</summary></doc>", text);
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (const auto word : std::views::split(text, ' ')) words.emplace_back(word.begin(), word.end());
  return words;
}

std::string write_class(std::string_view name, std::string_view help) {
  schema::Writer<schema::Class> message;
  message.set(schema::Class::name, name);
  message.set(schema::Class::help, help_of(help));
  return std::move(message.bytes);
}

std::string write_enumeration(const Declaration& declaration) {
  schema::Writer<schema::Enumeration> message;
  message.set(schema::Enumeration::name, declaration.name);
  for (std::uint64_t number = 0; const std::string& word : words_of(declaration.text)) {
    schema::Writer<schema::Enumerator> value;
    value.set(schema::Enumerator::name, word);
    value.set(schema::Enumerator::number, number++);
    message.add(schema::Enumeration::values, value.bytes);
  }
  return std::move(message.bytes);
}

/// A message's fields may come in any order, so each service grows as its procedures are added, and
/// as types of its own are first mentioned.
class Description {
 public:
  explicit Description(Dialect dialect) : dialect_(dialect) {
    for (const char* name : {"ArgumentException", "InvalidOperationException"})
      service_named("KRPC").add(schema::Service::exceptions, write_class(name, ""));
    if (!is_old())
      service_named("KRPC").add(schema::Service::exceptions,
                                write_class("ObjectDestroyedException", ""));
  }

  void add(const Procedure& procedure) {
    const Declaration& owner = *procedure.owner;
    Service& service = service_named(owner.service);
    if (!owner.name.empty()) {
      declare({Type::Code::object, &owner});
    } else if (declared_.insert(&owner).second) {
      service.set(schema::Service::help, help_of(owner.text));
    }
    service.add(schema::Service::procedures, write_procedure(procedure));
  }

  [[nodiscard]] std::string bytes() const {
    schema::Writer<schema::Services> message;
    for (const auto& [name, service] : services_)
      message.add(schema::Services::services, service.bytes);
    return std::move(message.bytes);
  }

 private:
  using Service = schema::Writer<schema::Service>;

  [[nodiscard]] bool is_old() const { return dialect_ == Dialect::protocol_0; }

  Service& service_named(std::string_view name) {
    for (auto& [known, service] : services_) {
      if (known == name) return service;
    }
    Service& service = services_.emplace_back(name, Service()).second;
    service.set(schema::Service::name, name);
    return service;
  }

  std::string write_procedure(const Procedure& procedure) {
    using Field = schema::Procedure;
    schema::Writer<Field> message;
    message.set(Field::name, procedure.name);
    for (const Parameter& parameter : procedure.parameters) {
      const Type type = parameter.type != nullptr ? parameter.type(dialect_)
                                                  : Type{Type::Code::object, procedure.owner};
      message.add(Field::parameters, write_parameter(parameter, type));
    }
    const Type result = procedure.result(dialect_);
    message.add(Field::result, write_type(result));
    message.set(Field::result_is_nullable, result.is_nullable && is_old());
    message.set(Field::help, help_of(procedure.help));
    return std::move(message.bytes);
  }

  std::string write_parameter(const Parameter& parameter, const Type& type) {
    using Field = schema::Parameter;
    schema::Writer<Field> message;
    message.set(Field::name, parameter.name);
    message.add(Field::type, write_type(type));
    message.set(Field::is_nullable, type.is_nullable && is_old());
    if (parameter.usual) {
      const bool is_null = !is_old() && std::holds_alternative<std::nullptr_t>(*parameter.usual);
      message.set(Field::has_default, !is_old());
      message.set(Field::default_is_null, is_null);
      if (!is_null) message.set(Field::default_value, write_literal(type, *parameter.usual));
    }
    return std::move(message.bytes);
  }

  std::string write_type(const Type& type) {
    using Field = schema::Type;
    schema::Writer<Field> message;
    message.set(Field::code, static_cast<std::uint64_t>(type.code));
    if (type.declaration == nullptr) {
      for (const Type& item : type.items) message.add(Field::items, write_type(item));
    } else {
      message.set(Field::service, type.declaration->service);
      message.set(Field::name, type.declaration->name);
      declare(type);
    }
    message.set(Field::is_nullable, type.is_nullable && !is_old());
    return std::move(message.bytes);
  }

  std::string write_record(const Type& type) {
    schema::Writer<schema::Record> message;
    message.set(schema::Record::name, type.declaration->name);
    for (std::size_t i = 0; const std::string& word : words_of(type.declaration->text)) {
      schema::Writer<schema::RecordField> field;
      field.set(schema::RecordField::name, word);
      field.add(schema::RecordField::type, write_type(type.items[i++]));
      message.add(schema::Record::fields, field.bytes);
    }
    return std::move(message.bytes);
  }

  void declare(const Type& type) {
    if (!declared_.insert(type.declaration).second) return;
    const Declaration& declaration = *type.declaration;
    Service& service = service_named(declaration.service);
    if (type.code == Type::Code::object) {
      service.add(schema::Service::classes, write_class(declaration.name, declaration.text));
    } else if (type.code == Type::Code::enumeration) {
      service.add(schema::Service::enumerations, write_enumeration(declaration));
    } else {
      service.add(schema::Service::records, write_record(type));
    }
  }

  Dialect dialect_;
  std::list<std::pair<std::string_view, Service>> services_;  // by name; references stay valid
  std::set<const Declaration*> declared_;
};

}  // namespace

std::string describe_services(const Table& table, Dialect dialect) {
  Description description(dialect);
  for (const Procedure& procedure : table.procedures()) {
    if (procedure.is_in(dialect)) description.add(procedure);
  }
  return description.bytes();
}

}  // namespace periapse::krpc
