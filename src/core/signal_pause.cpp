#include "core/signal_pause.hpp"

#include <ucontext.h>
#include <unistd.h>

#include <array>

namespace periapse {
namespace {

constexpr std::array interruptions = {SIGINT, SIGTERM, SIGHUP};

/// A mask is one thread's, and the kernel gives a signal to any thread that will take it. So each
/// one that is given it masks it too and sends it on, until it waits for the end of the pause.
void pass_on(int signal, siginfo_t* /*details*/, void* context) {
  sigaddset(&static_cast<ucontext_t*>(context)->uc_sigmask, signal);
  kill(getpid(), signal);
}

bool divert_if_fatal(int signal) {
  struct sigaction action{};
  if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return false;
  action.sa_sigaction = pass_on;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  return sigaction(signal, &action, nullptr) == 0;
}

sigset_t only(int signal) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, signal);
  return set;
}

}  // namespace

SignalPause::SignalPause() {
  sigset_t held = only(SIGXFSZ);
  for (const int signal : interruptions) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &mask_before_);
  sigemptyset(&diverted_);
  for (const int signal : interruptions) {
    if (divert_if_fatal(signal)) sigaddset(&diverted_, signal);
  }
}

SignalPause::~SignalPause() {
  const sigset_t too_large = only(SIGXFSZ);
  const timespec at_once{};
  sigtimedwait(&too_large, nullptr, &at_once);
  for (const int signal : interruptions) {
    if (sigismember(&diverted_, signal) == 1) static_cast<void>(std::signal(signal, SIG_DFL));
  }
  pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr);
}

}  // namespace periapse
