#include "platform/pipe.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "platform/files.hpp"
#include "platform/last_error.hpp"

namespace periapse::platform {

Pipe::Pipe(Direction direction) {
  std::array<int, 2> ends{};  // to read, and to write
  if (pipe(ends.data()) != 0) throw std::system_error(last_error(), "cannot make a pipe");
  if (direction == Direction::to_child) std::swap(ends[0], ends[1]);
  ours_ = ends[0];
  theirs_ = ends[1];
  close_on_exec(ours_);
}

Pipe::~Pipe() {
  close(ours_);
  close(theirs_);
}

void write_pipe(int end, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(end, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return;
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
}

std::string read_pipe(int end, std::optional<int> milliseconds) {
  pollfd awaited{end, POLLIN, 0};
  int ready = 0;
  do {
    ready = poll(&awaited, 1, milliseconds.value_or(-1));
  } while (ready < 0 && errno == EINTR);
  if (ready <= 0) return {};
  std::array<char, 16'384> chunk{};
  const ssize_t size = read(end, chunk.data(), chunk.size());
  return {chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

}  // namespace periapse::platform
