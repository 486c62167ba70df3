#pragma once

#include <csignal>

namespace periapse {

/// While it lives, holds back the signals that would end the process in the middle of a write.
/// A limit on file size then shows as the write's error. Handlers that the host has set are kept.
class SignalPause {
 public:
  SignalPause();
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;
  ~SignalPause();

 private:
  sigset_t mask_before_{};
  sigset_t diverted_{};
};

}  // namespace periapse
