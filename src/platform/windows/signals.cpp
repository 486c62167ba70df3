// Windows sends a console's events to each of its processes, on a new thread. The handler that was
// added last is asked first, and if none takes the event the process ends. After the console has
// closed it ends in any case: as soon as a handler returns, or else in five seconds.
#include "platform/signals.hpp"

#include <atomic>
#include <csignal>

#include "platform/windows/win32.hpp"

namespace periapse::platform {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<const char*> notice = nullptr;
std::atomic<void (*)(int)> termination_handler = nullptr;

bool is_key(DWORD event) { return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT; }

/// Takes an event, and leaves the other threads all the time that there is to write their files.
BOOL take(DWORD event) {
  if (!is_key(event)) Sleep(INFINITE);
  return TRUE;
}

BOOL WINAPI note_interrupt(DWORD event) {
  interrupted = true;
  return take(event);
}

BOOL WINAPI handle_termination(DWORD event) {
  if (event == CTRL_C_EVENT) return FALSE;
  termination_handler.load()(is_key(event) ? SIGBREAK : SIGTERM);
  return take(event);
}

BOOL WINAPI print_notice(DWORD event) {
  if (is_key(event)) win32::try_write(GetStdHandle(STD_ERROR_HANDLE), notice.load());
  // The usual end would run static destructors, after stopping threads that may hold their locks.
  TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
  return TRUE;
}

}  // namespace

void survive_file_size_limit() {}

void catch_interrupts() { SetConsoleCtrlHandler(note_interrupt, TRUE); }

bool is_interrupted() { return interrupted; }

void catch_terminations(void (*handler)(int)) {
  termination_handler = handler;
  SetConsoleCtrlHandler(handle_termination, TRUE);
}

InterruptNotice::InterruptNotice(const char* text) {
  notice = text;
  SetConsoleCtrlHandler(print_notice, TRUE);
}

InterruptNotice::~InterruptNotice() { SetConsoleCtrlHandler(print_notice, FALSE); }

}  // namespace periapse::platform
