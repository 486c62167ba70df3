#include "wire/codec.hpp"

#include <fmt/format.h>

#include "periapse/text.hpp"
#include "wire/schema.hpp"

namespace periapse::krpc {
namespace {

constexpr std::size_t call_limit = 1000;  // in a request
constexpr std::size_t argument_limit = 16;

/// Ends a read just as a malformed message does.
struct OverLimit : protozero::exception {};

std::pair<std::uint32_t, std::string_view> parse_argument(std::string_view bytes) {
  using Field = schema::Argument;
  std::uint32_t position = 0;
  std::string_view value;
  bool is_null = false;
  for (protozero::pbf_message<Field> message(bytes); schema::next_field(message);) {
    switch (message.tag_and_type()) {
      case schema::varint(Field::position):
        position = message.get_uint32();
        break;
      case schema::delimited(Field::value):
        value = message.get_view();
        break;
      // `get_bool` reads a byte before it checks that there is one.
      case schema::varint(Field::is_null):
        is_null = message.get_uint64() != 0;
        break;
      default:
        message.skip();
    }
  }
  return {position, is_null ? null_value : value};
}

CallRequest parse_call(std::string_view bytes) {
  using Field = schema::Call;
  CallRequest call;
  for (protozero::pbf_message<Field> message(bytes); schema::next_field(message);) {
    switch (message.tag_and_type()) {
      case schema::delimited(Field::service):
        call.service = message.get_view();
        break;
      case schema::delimited(Field::procedure):
        call.procedure = message.get_view();
        break;
      case schema::varint(Field::service_number):
        call.service_number = message.get_uint32();
        break;
      case schema::varint(Field::procedure_number):
        call.procedure_number = message.get_uint32();
        break;
      case schema::delimited(Field::arguments):
        if (call.arguments.size() == argument_limit) throw OverLimit();
        call.arguments.emplace_back(parse_argument(message.get_view()));
        break;
      default:
        message.skip();
    }
  }
  return call;
}

const char* exception_for(Fault kind, Dialect dialect) {
  if (kind == Fault::argument) return "ArgumentException";
  return kind == Fault::destroyed && dialect != Dialect::protocol_0 ? "ObjectDestroyedException"
                                                                    : "InvalidOperationException";
}

std::string write_failure(Fault kind, std::string_view cause, Dialect dialect) {
  using Field = schema::Failure;
  schema::Writer<Field> message;
  if (kind != Fault::not_served) {
    message.set(Field::service, "KRPC");
    message.set(Field::exception, exception_for(kind, dialect));
  }
  message.set(Field::cause, cause);
  return std::move(message.bytes);
}

std::string write_outcome(const Outcome& outcome, Dialect dialect) {
  using Field = schema::Outcome;
  schema::Writer<Field> message;
  if (outcome.fault) {
    message.add(Field::failure, write_failure(*outcome.fault, outcome.value, dialect));
  } else if (outcome.is_null && dialect == Dialect::protocol_1) {
    message.set(Field::is_null, true);
  } else {
    message.set(Field::value, outcome.value);
  }
  return std::move(message.bytes);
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

std::optional<Greeting> read_greeting(std::string_view frame) try {
  using Field = schema::Greeting;
  Greeting greeting;
  for (protozero::pbf_message<Field> message(frame); schema::next_field(message);) {
    switch (message.tag_and_type()) {
      case schema::varint(Field::socket_kind):
        greeting.socket_kind = message.get_uint32();
        break;
      case schema::delimited(Field::client_name):
        greeting.client_name = message.get_view();
        break;
      case schema::delimited(Field::client_identifier):
        greeting.client_identifier = message.get_view();
        break;
      case schema::varint(Field::protocol):
        greeting.protocol = message.get_uint32();
        break;
      default:
        message.skip();
    }
  }
  return greeting;
} catch (const protozero::exception&) {
  return std::nullopt;
}

std::optional<std::vector<CallRequest>> read_request(std::string_view frame) try {
  using Field = schema::Request;
  std::vector<CallRequest> calls;
  for (protozero::pbf_message<Field> message(frame); schema::next_field(message);) {
    switch (message.tag_and_type()) {
      case schema::delimited(Field::calls):
        if (calls.size() == call_limit) throw OverLimit();
        calls.push_back(parse_call(message.get_view()));
        break;
      default:
        message.skip();
    }
  }
  return calls;
} catch (const protozero::exception&) {
  return std::nullopt;
}

std::optional<CallRequest> read_call(std::string_view bytes) try {
  return parse_call(bytes);
} catch (const protozero::exception&) {
  return std::nullopt;
}

Invocation look_up(const Table& table, const CallRequest& call_request, Dialect dialect) {
  const auto name = [&] { return member_name(call_request.service, call_request.procedure); };
  const Procedure* procedure = table.find(call_request.service, call_request.procedure, dialect);
  if (procedure == nullptr) {
    refuse(Fault::not_served,
           fmt::format("Periapse does not serve {} ({}.{})", name(),
                       printable(call_request.service.substr(0, longest_name)),
                       printable(call_request.procedure.substr(0, longest_name))));
  }
  const std::vector<Parameter>& parameters = procedure->parameters;
  Invocation invocation{procedure, std::vector<std::string>(parameters.size())};
  std::vector<bool> is_given(parameters.size());
  for (const auto& [position, value] : call_request.arguments) {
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
  using Field = schema::Welcome;
  schema::Writer<Field> message;
  message.set(Field::status, static_cast<std::uint64_t>(admission));
  message.set(admission == Admission::granted ? Field::client_identifier : Field::reason, text);
  message.set(Field::protocol, static_cast<std::uint64_t>(dialect));
  return std::move(message.bytes);
}

std::string write_response(std::span<const Outcome> outcomes, Dialect dialect) {
  schema::Writer<schema::Response> message;
  for (const Outcome& outcome : outcomes)
    message.add(schema::Response::outcomes, write_outcome(outcome, dialect));
  return std::move(message.bytes);
}

std::string write_update(std::span<const StreamNews> news, Dialect dialect) {
  schema::Writer<schema::Update> message;
  for (const auto& [stream, outcome] : news) {
    schema::Writer<schema::StreamNews> entry;
    entry.set(schema::StreamNews::stream, stream);
    entry.add(schema::StreamNews::outcome, write_outcome(outcome, dialect));
    message.add(schema::Update::news, entry.bytes);
  }
  return std::move(message.bytes);
}

std::string write_status(const std::string& version, std::uint64_t calls_made,
                         std::size_t stream_count, Dialect dialect) {
  using Field = schema::Status;
  schema::Writer<Field> message;
  message.set(Field::version, version);
  message.set(Field::calls_made, calls_made);
  message.set(Field::stream_count, stream_count);
  message.set(Field::protocol, static_cast<std::uint64_t>(dialect));
  return std::move(message.bytes);
}

std::string write_stream(std::uint64_t number) {
  schema::Writer<schema::Stream> message;
  message.set(schema::Stream::number, number);
  return std::move(message.bytes);
}

std::string write_event(std::uint64_t stream) {
  schema::Writer<schema::Event> message;
  message.add(schema::Event::stream, write_stream(stream));
  return std::move(message.bytes);
}

std::string member_name(std::string_view service, std::string_view procedure) {
  procedure = procedure.substr(0, longest_name);
  const std::string_view head = procedure.substr(0, procedure.find('_'));
  const bool is_of_class = head != procedure && head != "get" && head != "set";
  return printable(fmt::format("{}.{}", is_of_class ? head : service.substr(0, longest_name),
                               snake_case(procedure.substr(procedure.rfind('_') + 1))));
}

}  // namespace periapse::krpc
