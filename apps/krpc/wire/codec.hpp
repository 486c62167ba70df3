// The protocol's messages as plain values. Nothing beyond this folder sees protozero.
#pragma once

#include "wire/table.hpp"

namespace periapse::krpc {

inline constexpr std::size_t longest_name = 200;  // bytes, of what an error repeats

enum class SocketKind : std::uint8_t { calls, streams };

struct Greeting {
  std::uint32_t socket_kind = 0;
  std::string client_name;
  std::string client_identifier;
  std::uint32_t protocol = 0;
};

enum class Admission : std::uint8_t { granted, malformed, timed_out, wrong_socket, wrong_protocol };

/// A call as it was asked for.
struct CallRequest {
  std::string service;
  std::string procedure;
  std::vector<std::pair<std::uint32_t, std::string>> arguments;  // by position
  std::uint32_t service_number = 0;  // each of these, if it is not 0, outranks its name
  std::uint32_t procedure_number = 0;

  [[nodiscard]] bool is_numbered() const { return service_number != 0 || procedure_number != 0; }
};

/// A call that has been found in the table, with all its arguments.
struct Invocation {
  const Procedure* procedure = nullptr;
  std::vector<std::string> arguments;

  friend bool operator==(const Invocation&, const Invocation&) = default;
};

struct Outcome {
  std::string value;  // or the cause of the fault
  bool is_null = false;
  std::optional<Fault> fault = {};

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

struct StreamNews {
  std::uint64_t stream = 0;
  Outcome outcome;
};

// None if the frame is malformed, or has too many calls or arguments.
std::optional<Greeting> read_greeting(std::string_view frame);
std::optional<std::vector<CallRequest>> read_request(std::string_view frame);
std::optional<CallRequest> read_call(std::string_view bytes);

/// Throws a `Refusal` that names the member, if it is not served or lacks an argument.
Invocation look_up(const Table& table, const CallRequest& call_request, Dialect dialect);

/// `text` is the client's identifier, or the reason for a refusal.
std::string write_welcome(Admission admission, Dialect dialect, const std::string& text);
std::string write_response(std::span<const Outcome> outcomes, Dialect dialect);
std::string write_update(std::span<const StreamNews> news, Dialect dialect);
std::string write_status(const std::string& version, std::uint64_t calls_made,
                         std::size_t stream_count, Dialect dialect);
std::string write_stream(std::uint64_t number);
/// An event is known by the stream that tells when it fires.
std::string write_event(std::uint64_t stream);
/// The reply to GetServices.
std::string describe_services(const Table& table, Dialect dialect);

/// As Python has it: "Vessel.crew_count" for "Vessel_get_CrewCount".
std::string member_name(std::string_view service, std::string_view procedure);

}  // namespace periapse::krpc
