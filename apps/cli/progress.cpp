#include "progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace periapse::cli {

Progress::Progress()
    : start_(std::chrono::steady_clock::now()), on_terminal_(isatty(STDERR_FILENO) == 1) {}

Progress::~Progress() {
  if (drawn_) static_cast<void>(std::fputs("\r\x1b[K", stderr));
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::show(double fraction) {
  if (!on_terminal_ || fraction <= 0) return;
  const double elapsed = seconds();
  if (elapsed < next_drawing_) return;
  constexpr int width = 40;
  fmt::print(stderr, "\r[{:<{}}] {:3.0f}%, {:.0f} s left\x1b[K",
             std::string(static_cast<std::size_t>(fraction * width), '#'), width, 100 * fraction,
             elapsed * (1 - fraction) / fraction);
  next_drawing_ = elapsed + 0.1;
  drawn_ = true;
}

}  // namespace periapse::cli
