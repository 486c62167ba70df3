#include "platform/sockets.hpp"

#include "platform/windows/win32.hpp"
// It needs windows.h.
#include <timeapi.h>

namespace periapse::platform {

bool should_reuse_address() { return false; }

void sharpen_timeouts() { timeBeginPeriod(1); }

}  // namespace periapse::platform
