#include "progress.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <string>

#include "platform/terminal.hpp"

namespace periapse::cli {

Progress::Progress()
    : start_(std::chrono::steady_clock::now()), on_terminal_(platform::is_stderr_a_terminal()) {}

Progress::~Progress() {
  if (drawn_) static_cast<void>(std::fputs("\r\x1b[K", stderr));
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::show(double fraction) {
  if (fraction <= 0 || !is_due()) return;
  constexpr int width = 40;
  draw(fmt::format("[{:<{}}] {:3.0f}%, {:.0f} s left",
                   std::string(static_cast<std::size_t>(fraction * width), '#'), width,
                   100 * fraction, seconds() * (1 - fraction) / fraction));
}

void Progress::show(Time time, const Calendar& calendar) {
  if (is_due()) draw(format_date(time, calendar));
}

void Progress::draw(const std::string& line) {
  fmt::print(stderr, "\r{}\x1b[K", line);
  next_drawing_ = seconds() + 0.1;
  drawn_ = true;
}

}  // namespace periapse::cli
