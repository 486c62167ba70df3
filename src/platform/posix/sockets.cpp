#include "platform/sockets.hpp"

namespace periapse::platform {

bool should_reuse_address() { return true; }

void sharpen_timeouts() {}

}  // namespace periapse::platform
