// The table, as GetServices tells it to a client that builds its API from the reply.
#include <fmt/format.h>

#include <ranges>
#include <set>

#include "krpc.pb.h"
#include "wire/codec.hpp"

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

class Description {
 public:
  explicit Description(Dialect dialect) : dialect_(dialect) {
    for (const char* name : {"ArgumentException", "InvalidOperationException"})
      service_named("KRPC").add_exceptions()->set_name(name);
  }

  void add(const Procedure& procedure) {
    const Declaration& owner = *procedure.owner;
    schema::Service& service = service_named(owner.service);
    const Type owner_type{Type::Code::object, &owner};
    if (owner.name.empty()) {
      service.set_help(help_of(owner.text));
    } else {
      declare(owner_type);
    }
    schema::Procedure& message = *service.add_procedures();
    message.set_name(procedure.name);
    message.set_help(help_of(procedure.help));
    for (const Parameter& parameter : procedure.parameters) {
      fill(*message.add_parameters(), parameter,
           parameter.type != nullptr ? parameter.type(dialect_) : owner_type);
    }
    const Type result = procedure.result(dialect_);
    fill(*message.mutable_result(), result);
    message.set_result_is_nullable(result.is_nullable && is_old());
  }

  [[nodiscard]] std::string bytes() const { return services_.SerializeAsString(); }

 private:
  [[nodiscard]] bool is_old() const { return dialect_ == Dialect::protocol_0; }

  schema::Service& service_named(std::string_view name) {
    for (schema::Service& service : *services_.mutable_services()) {
      if (service.name() == name) return service;
    }
    schema::Service& service = *services_.add_services();
    service.set_name(std::string(name));
    return service;
  }

  void fill(schema::Procedure::Parameter& message, const Parameter& parameter, const Type& type) {
    message.set_name(std::string(parameter.name));
    fill(*message.mutable_type(), type);
    message.set_is_nullable(type.is_nullable && is_old());
    if (!parameter.usual) return;
    message.set_has_default(!is_old());
    message.set_default_is_null(!is_old() &&
                                std::holds_alternative<std::nullptr_t>(*parameter.usual));
    if (!message.default_is_null())
      message.set_default_value(write_literal(type, *parameter.usual));
  }

  void fill(schema::Type& message, const Type& type) {
    message.set_code(static_cast<std::uint32_t>(type.code));
    message.set_is_nullable(type.is_nullable && !is_old());
    if (type.declaration == nullptr) {
      for (const Type& item : type.items) fill(*message.add_items(), item);
      return;
    }
    message.set_service(std::string(type.declaration->service));
    message.set_name(std::string(type.declaration->name));
    declare(type);
  }

  void declare(const Type& type) {
    if (!declared_.insert(type.declaration).second) return;
    const auto& [service_name, name, text] = *type.declaration;
    schema::Service& service = service_named(service_name);
    if (type.code == Type::Code::object) {
      schema::Service::Class& message = *service.add_classes();
      message.set_name(std::string(name));
      message.set_help(help_of(text));
    } else if (type.code == Type::Code::enumeration) {
      schema::Service::Enumeration& message = *service.add_enumerations();
      message.set_name(std::string(name));
      for (const std::string& word : words_of(text)) {
        schema::Service::Enumeration::Value& value = *message.add_values();
        value.set_name(word);
        value.set_number(message.values_size() - 1);
      }
    } else {
      schema::Service::Record& message = *service.add_records();
      message.set_name(std::string(name));
      for (std::size_t i = 0; const std::string& word : words_of(text)) {
        schema::Service::Record::Field& field = *message.add_fields();
        field.set_name(word);
        fill(*field.mutable_type(), type.items[i++]);
      }
    }
  }

  Dialect dialect_;
  schema::Services services_;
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
