#include "platform/terminal.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <string>

#include "platform/windows/win32.hpp"

namespace periapse::platform {
namespace {

bool is_console(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != FALSE;
}

}  // namespace

// The console's code page is left alone, since fmt writes to a console in UTF-16.
void prepare_streams() {
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  static_cast<void>(std::setvbuf(stderr, nullptr, _IONBF, 0));
}

void print_error(const char* cause) {
  const std::string line = std::string("error: ") + cause + '\n';
  const std::wstring wide = win32::widen(line);
  HANDLE stream = GetStdHandle(STD_ERROR_HANDLE);
  if (is_console(STD_ERROR_HANDLE)) {
    WriteConsoleW(stream, wide.data(), static_cast<DWORD>(wide.size()), nullptr, nullptr);
  } else {
    win32::try_write(stream, line);
  }
}

bool is_stderr_a_terminal() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != FALSE &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

bool is_started_from_desktop() {
  DWORD first = 0;
  return is_console(STD_INPUT_HANDLE) && is_console(STD_ERROR_HANDLE) &&
         GetConsoleWindow() != nullptr && GetConsoleProcessList(&first, 1) == 1;
}

void hold_window(const char* advice) {
  static_cast<void>(std::fprintf(stderr, "\n%sPress Enter to close this window.", advice));
  static_cast<void>(std::getchar());
}

SavedStderr::SavedStderr() : descriptor_(_dup(_fileno(stderr))) {
  SetHandleInformation(win32::handle_of(descriptor_), HANDLE_FLAG_INHERIT, 0);
}

void SavedStderr::take_all_output() const {
  _dup2(descriptor_, _fileno(stdout));
  _dup2(descriptor_, _fileno(stderr));
}

}  // namespace periapse::platform
