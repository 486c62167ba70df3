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
std::atomic<void (*)(int)> termination_handler = nullptr;
std::atomic<pid_t> handling_process = 0;
void (*handler_before_notice)(int) = nullptr;

void handle(int signal, void (*handler)(int)) { static_cast<void>(std::signal(signal, handler)); }

void end_by(int signal) {
  handle(signal, SIG_DFL);
  static_cast<void>(std::raise(signal));
}

void handle_termination(int signal) {
  (getpid() == handling_process ? termination_handler.load() : end_by)(signal);
}

void print_notice_and_end(int signal) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, notice, std::strlen(notice));
  end_by(signal);
}

}  // namespace

void survive_file_size_limit() { handle(SIGXFSZ, SIG_IGN); }

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    handle(signal, [](int) { interrupted = true; });
}

bool is_interrupted() { return interrupted; }

void catch_terminations(void (*handler)(int)) {
  termination_handler = handler;
  handling_process = getpid();
  for (const int signal : {SIGTERM, SIGHUP}) {
    if (std::signal(signal, handle_termination) == SIG_IGN) handle(signal, SIG_IGN);
  }
}

InterruptNotice::InterruptNotice(const char* text) {
  notice = text;
  handler_before_notice = std::signal(SIGINT, print_notice_and_end);
  // A shell has its background jobs ignore the signal.
  if (handler_before_notice == SIG_IGN) handle(SIGINT, SIG_IGN);
}

InterruptNotice::~InterruptNotice() { handle(SIGINT, handler_before_notice); }

}  // namespace periapse::platform
