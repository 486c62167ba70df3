#include "platform/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <initializer_list>

namespace periapse::platform {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<const char*> notice = nullptr;

void handle(int signal, void (*handler)(int)) { static_cast<void>(std::signal(signal, handler)); }

void print_notice_and_end(int signal) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, notice, std::strlen(notice));
  handle(signal, SIG_DFL);
  static_cast<void>(std::raise(signal));
}

}  // namespace

void survive_file_size_limit() { handle(SIGXFSZ, SIG_IGN); }

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    handle(signal, [](int) { interrupted = true; });
}

bool is_interrupted() { return interrupted; }

InterruptNotice::InterruptNotice(const char* text) {
  notice = text;
  previous_ = std::signal(SIGINT, print_notice_and_end);
  // A shell has its background jobs ignore the signal.
  if (previous_ == SIG_IGN) handle(SIGINT, SIG_IGN);
}

InterruptNotice::~InterruptNotice() { handle(SIGINT, previous_); }

}  // namespace periapse::platform
