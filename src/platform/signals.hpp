// For programs alone. Signals belong to whoever owns the process, so the library never calls these.
#pragma once

namespace periapse::platform {

/// Makes a write past the limit on file size fail with an error, and not end the process.
void survive_file_size_limit();

/// From now on Ctrl-C, a request to end and a closed terminal are only noted.
void catch_interrupts();
bool is_interrupted();

/// From now on a request to end and a closed terminal call `handler`, which must be safe in a
/// signal handler. One that is ignored stays so, and either still ends a forked copy of this
/// process.
void catch_terminations(void (*handler)(int signal));

/// While it lives, Ctrl-C prints `text`, a literal, on standard error before it ends the process.
/// Only one may live at a time.
class InterruptNotice {
 public:
  explicit InterruptNotice(const char* text);
  InterruptNotice(const InterruptNotice&) = delete;
  InterruptNotice& operator=(const InterruptNotice&) = delete;
  ~InterruptNotice();
};

}  // namespace periapse::platform
