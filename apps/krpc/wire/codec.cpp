#include "wire/codec.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "krpc.pb.h"
#include "periapse/text.hpp"

namespace periapse::krpc {
namespace {

constexpr std::size_t longest_name = 200;  // bytes, of what an error repeats
constexpr int call_limit = 1000;           // in a request
constexpr int argument_limit = 16;

template <class Message>
std::optional<Message> parse(std::string_view bytes) {
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return std::nullopt;
  return message;
}

bool is_modest(const schema::Call& call) { return call.arguments_size() <= argument_limit; }

Petition petition_of(const schema::Call& call) {
  Petition petition{call.service(), call.procedure(), {}};
  for (const auto& argument : call.arguments()) {
    petition.arguments.emplace_back(argument.position(),
                                    argument.is_null() ? null_value : argument.value());
  }
  return petition;
}

void fill(schema::Outcome& message, const Outcome& outcome, Dialect dialect) {
  if (outcome.fault) {
    schema::Outcome::Failure& failure = *message.mutable_failure();
    failure.set_cause(outcome.value);
    if (outcome.fault == Fault::Kind::not_served) return;
    failure.set_service("KRPC");
    failure.set_exception(outcome.fault == Fault::Kind::argument ? "ArgumentException"
                                                                 : "InvalidOperationException");
  } else if (outcome.is_null && dialect == Dialect::protocol_1) {
    message.set_is_null(true);
  } else {
    message.set_value(outcome.value);
  }
}

std::string snake_case(std::string_view name) {
  const auto is_upper = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
  std::string words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool starts_word =
        i > 0 && is_upper(i) && (!is_upper(i - 1) || (i + 1 < name.size() && !is_upper(i + 1)));
    if (starts_word) words += '_';
    words += is_upper(i) ? static_cast<char>(name[i] - 'A' + 'a') : name[i];
  }
  return words;
}

}  // namespace

std::optional<Greeting> read_greeting(std::string_view frame) {
  const auto message = parse<schema::Greeting>(frame);
  if (!message) return std::nullopt;
  return Greeting{message->socket_kind(), message->client_name(), message->client_identifier(),
                  message->protocol()};
}

std::optional<std::vector<Petition>> read_request(std::string_view frame) {
  const auto message = parse<schema::Request>(frame);
  if (!message || message->calls_size() > call_limit ||
      !std::ranges::all_of(message->calls(), is_modest))
    return std::nullopt;
  std::vector<Petition> petitions;
  for (const schema::Call& call : message->calls()) petitions.push_back(petition_of(call));
  return petitions;
}

std::optional<Petition> read_call(std::string_view bytes) {
  const auto message = parse<schema::Call>(bytes);
  return message && is_modest(*message) ? std::optional(petition_of(*message)) : std::nullopt;
}

Invocation look_up(const Table& table, const Petition& petition, Dialect dialect) {
  const auto name = [&] { return member_name(petition.service, petition.procedure); };
  const Procedure* procedure = table.find(petition.service, petition.procedure, dialect);
  if (procedure == nullptr) {
    throw Fault(Fault::Kind::not_served,
                fmt::format("Periapse does not serve {} ({}.{})", name(),
                            printable(petition.service.substr(0, longest_name)),
                            printable(petition.procedure.substr(0, longest_name))));
  }
  const std::vector<Parameter>& parameters = procedure->parameters;
  Invocation invocation{procedure, std::vector<std::string>(parameters.size())};
  std::vector<bool> is_given(parameters.size());
  for (const auto& [position, value] : petition.arguments) {
    if (position >= parameters.size()) refuse_argument(name() + ": there are too many arguments");
    invocation.arguments[position] = value;
    is_given[position] = true;
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (is_given[i]) continue;
    if (!parameter.usual)
      refuse_argument(fmt::format("{}: {} is missing", name(), snake_case(parameter.name)));
    invocation.arguments[i] = write_literal(parameter.type(dialect), *parameter.usual);
  }
  return invocation;
}

std::string write_welcome(Admission admission, Dialect dialect, const std::string& text) {
  schema::Welcome message;
  message.set_status(static_cast<std::uint32_t>(admission));
  message.set_protocol(static_cast<std::uint32_t>(dialect));
  *(admission == Admission::granted ? message.mutable_client_identifier()
                                    : message.mutable_reason()) = text;
  return message.SerializeAsString();
}

std::string write_response(std::span<const Outcome> outcomes, Dialect dialect) {
  schema::Response message;
  for (const Outcome& outcome : outcomes) fill(*message.add_outcomes(), outcome, dialect);
  return message.SerializeAsString();
}

std::string write_update(std::span<const StreamNews> news, Dialect dialect) {
  schema::Update message;
  for (const auto& [stream, outcome] : news) {
    schema::Update::Entry& entry = *message.add_entries();
    entry.set_stream(stream);
    fill(*entry.mutable_outcome(), outcome, dialect);
  }
  return message.SerializeAsString();
}

std::string write_status(const std::string& version, std::uint64_t calls_made,
                         std::size_t stream_count, Dialect dialect) {
  schema::Status message;
  message.set_version(version);
  message.set_calls_made(calls_made);
  message.set_stream_count(static_cast<std::uint32_t>(stream_count));
  message.set_protocol(static_cast<std::uint32_t>(dialect));
  return message.SerializeAsString();
}

std::string member_name(std::string_view service, std::string_view procedure) {
  procedure = procedure.substr(0, longest_name);
  const std::string_view head = procedure.substr(0, procedure.find('_'));
  const bool is_of_class = head != procedure && head != "get" && head != "set";
  return printable(fmt::format("{}.{}", is_of_class ? head : service.substr(0, longest_name),
                               snake_case(procedure.substr(procedure.rfind('_') + 1))));
}

}  // namespace periapse::krpc
