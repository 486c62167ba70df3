#pragma once

namespace periapse::cli {

/// From now on SIGINT, SIGTERM and SIGHUP are only noted, so that a flight's files can be written.
void catch_interrupts();
bool is_interrupted();

}  // namespace periapse::cli
