#include "client.hpp"

#include <fmt/format.h>

namespace periapse::krpc {

std::uint64_t Client::add_stream(Stream stream) {
  // Protocol 0 gives a call that is already streamed the same number again.
  for (auto& [number, other] : streams) {
    if (dialect != Dialect::protocol_0 || stream.condition || other.invocation != stream.invocation)
      continue;
    other.is_started = other.is_started || stream.is_started;
    return number;
  }
  std::size_t size = 0;
  for (const std::string& argument : stream.invocation.arguments) size += argument.size();
  if (streams.size() >= stream_limit || size > stream_size_limit) {
    refuse_operation(fmt::format("a client can have {} streams, each with {} bytes of arguments",
                                 stream_limit, stream_size_limit));
  }
  streams.emplace(++streams_made, std::move(stream));
  return streams_made;
}

Stream& Client::stream(std::uint64_t number) {
  const auto found = streams.find(number);
  if (found == streams.end()) refuse_operation(fmt::format("there is no stream {}", number));
  return found->second;
}

}  // namespace periapse::krpc
