// Where the systems' sockets differ in ways that Asio lets through.
#pragma once

namespace periapse::platform {

/// Whether a listener should ask for SO_REUSEADDR. POSIX needs it to take a port that was closed a
/// moment ago. Windows allows that anyway, and with it would share a port that is still in use.
bool should_reuse_address();

/// From now on, a wait in this process overruns by about 1 ms at most. Windows' default is 15.6 ms,
/// which is most of a tick.
void sharpen_timeouts();

}  // namespace periapse::platform
