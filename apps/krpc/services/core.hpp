// What the two files of the KRPC service share.
#pragma once

#include "exchange.hpp"
#include "services/services.hpp"

namespace periapse::krpc {

inline constexpr Declaration core_service{"KRPC", "", "Streams, events and the server itself."};

/// Finds a call that is to be made again and again. It must have a value.
Invocation repeatable(const Call& call, const Opaque<Type::Code::call>& given);

}  // namespace periapse::krpc
