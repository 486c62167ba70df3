#include "interrupts.hpp"

#include <csignal>
#include <initializer_list>

namespace periapse::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    static_cast<void>(std::signal(signal, [](int) { interrupted = 1; }));
}

bool is_interrupted() { return interrupted != 0; }

}  // namespace periapse::cli
