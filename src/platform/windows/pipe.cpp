// An end is a handle, of which only 32 bits count. It cannot be a descriptor, since each C runtime
// in a process has its own, and Python's is not ours.
#include "platform/pipe.hpp"

#include <array>
#include <utility>

#include "platform/files.hpp"
#include "platform/windows/win32.hpp"

namespace periapse::platform {
namespace {

/// Whether a read would return at once.
bool is_readable(HANDLE pipe) {
  DWORD waiting = 0;
  return PeekNamedPipe(pipe, nullptr, 0, nullptr, &waiting, nullptr) == FALSE || waiting > 0;
}

}  // namespace

Pipe::Pipe(Direction direction) {
  constexpr DWORD capacity = 1U << 20U;  // bytes; a reader that has emptied it may sleep
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  HANDLE ours = nullptr;
  HANDLE theirs = nullptr;
  if (CreatePipe(&ours, &theirs, &inherited, capacity) == FALSE)
    throw std::system_error(win32::error(), "cannot make a pipe");
  if (direction == Direction::to_child) std::swap(ours, theirs);
  ours_ = HandleToLong(ours);
  theirs_ = HandleToLong(theirs);
  close_on_exec(ours_);
}

Pipe::~Pipe() {
  CloseHandle(LongToHandle(ours_));
  CloseHandle(LongToHandle(theirs_));
}

void write_pipe(int end, std::string_view bytes) { win32::try_write(LongToHandle(end), bytes); }

std::string read_pipe(int end, std::optional<int> milliseconds) {
  HANDLE pipe = LongToHandle(end);
  // An anonymous pipe cannot be waited on.
  if (milliseconds && !is_readable(pipe)) {
    Sleep(static_cast<DWORD>(*milliseconds));
    if (!is_readable(pipe)) return {};
  }
  std::array<char, 16'384> chunk{};
  DWORD size = 0;
  ReadFile(pipe, chunk.data(), static_cast<DWORD>(chunk.size()), &size, nullptr);
  return {chunk.data(), size};
}

}  // namespace periapse::platform
