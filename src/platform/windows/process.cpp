#include "platform/process.hpp"

#include <cstdlib>
#include <span>
#include <utility>

#include "platform/paths.hpp"
#include "platform/windows/win32.hpp"
// It needs windows.h.
#include <shellapi.h>

namespace periapse::platform {
namespace {

namespace fs = std::filesystem;

fs::path file_of(HMODULE module) {
  return win32::text_from(
      [&](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); });
}

/// Empty if there is none. Left to itself, Windows would look in the working folder first.
fs::path find_program(const fs::path& name) {
  const fs::path wanted = name.has_parent_path() ? platform::absolute(name) : name;
  const std::wstring folders = win32::variable(L"PATH");
  const auto search = [&](const std::wstring& file) {
    return win32::text_from([&](wchar_t* text, DWORD size) {
      return SearchPathW(folders.c_str(), file.c_str(), nullptr, size, text, nullptr);
    });
  };
  // Windows would add no ".exe" to a name such as python3.12. The shims of pyenv are batch files.
  for (const wchar_t* extension : {L".exe", L".bat"}) {
    if (fs::path program = search(wanted.native() + extension); !program.empty()) return program;
  }
  return wanted.has_extension() ? search(wanted.native()) : L"";
}

/// One word of a command line, as `CommandLineToArgvW` and the C runtime read it: backslashes are
/// doubled only where a quotation mark follows them.
std::wstring in_quotes(std::wstring_view word) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t c : word) {
    if (c == L'"') text.append(backslashes + 1, L'\\');
    backslashes = c == L'\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, L'\\') + L'"';
}

HANDLE inheritable(DWORD stream) {
  HANDLE handle = GetStdHandle(stream);
  SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return handle;
}

/// Its processes, and all that they start, end when its last handle closes: with us at the latest.
win32::Handle make_job() {
  win32::Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

/// It begins suspended, so that it is in the job before it can start another.
win32::Handle start_in(HANDLE job, std::span<const std::string> words, bool prints_to_stderr) {
  const auto fail = [&](std::error_code error) {
    throw std::system_error(error, "cannot start " + words[0]);
  };
  const fs::path program = find_program(to_path(words[0]));
  if (program.empty()) fail(win32::error(ERROR_FILE_NOT_FOUND));
  std::wstring line = in_quotes(program.native());
  for (const std::string& word : words.subspan(1)) line += L' ' + in_quotes(win32::widen(word));

  STARTUPINFOW setup{};
  setup.cb = sizeof setup;
  setup.dwFlags = STARTF_USESTDHANDLES;
  setup.hStdInput = inheritable(STD_INPUT_HANDLE);
  setup.hStdOutput = inheritable(prints_to_stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  setup.hStdError = inheritable(STD_ERROR_HANDLE);
  PROCESS_INFORMATION child{};
  if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED,
                     nullptr, nullptr, &setup, &child) == FALSE)
    fail(win32::error());
  win32::Handle process(child.hProcess);
  const win32::Handle thread(child.hThread);
  if (const auto error = win32::error_unless(AssignProcessToJobObject(job, process.get()))) {
    TerminateProcess(process.get(), EXIT_FAILURE);
    fail(error);
  }
  ResumeThread(thread.get());
  return process;
}

int await_status(HANDLE process) {
  WaitForSingleObject(process, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process, &status);
  return static_cast<int>(status);
}

}  // namespace

char** utf8_arguments(int& count, char** /*arguments*/) {
  static std::vector<std::string> words;
  static std::vector<char*> pointers;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  for (const wchar_t* word : std::span(wide, static_cast<std::size_t>(count)))
    words.push_back(win32::narrow(word));
  LocalFree(static_cast<void*>(wide));
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers.data();
}

fs::path program_beside(std::string_view name) {
  return file_of(nullptr).replace_filename(to_path(name)) += L".exe";
}

fs::path own_library() {
  static const wchar_t anchor = 0;
  HMODULE module = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      &anchor, &module);
  return file_of(module);
}

// A virtual environment has only "python". But with no other on the PATH, that name leads to a stub
// in WindowsApps, which may only advertise the Store; python.org's installer leaves "py" there.
std::string usual_python() {
  const fs::path python = find_program(L"python");
  const bool is_real = !python.empty() && python.parent_path().filename() != L"WindowsApps";
  return is_real || find_program(L"py").empty() ? "python" : "py";
}

// No process can become another here, so this one waits, and leaves Ctrl-C to the other.
std::error_code become(char** arguments) try {
  std::vector<std::string> words;
  while (*arguments != nullptr) words.emplace_back(*arguments++);
  const win32::Handle job = make_job();
  const win32::Handle process = start_in(job.get(), words, false);
  SetConsoleCtrlHandler(nullptr, TRUE);
  exit_at_once(await_status(process.get()));
} catch (const std::system_error& error) {
  return error.code();
}

// `_Exit` would still run every library's clean-up, after stopping threads that may hold its locks.
void exit_at_once(int status) {
  TerminateProcess(GetCurrentProcess(), static_cast<UINT>(status));
  std::abort();
}

void set_default_variable(const char* name, const char* value) {
  const std::wstring key = win32::widen(name);
  if (win32::variable(key.c_str()).empty())
    SetEnvironmentVariableW(key.c_str(), win32::widen(value).c_str());
}

// Each user has a temporary folder that no other can read.
TemporaryFolder::TemporaryFolder() {
  const std::wstring stem =
      win32::text_from([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); }) +
      L"periapse-" + std::to_wstring(GetCurrentProcessId()) + L'-';
  for (int attempt = 0;; ++attempt) {
    path_ = stem + std::to_wstring(attempt);
    if (CreateDirectoryW(path_.c_str(), nullptr) != FALSE) return;
    if (GetLastError() != ERROR_ALREADY_EXISTS)
      throw std::system_error(win32::error(), "cannot make a temporary folder");
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

struct ChildProcess::State {
  win32::Handle job = make_job();
  win32::Handle process;
};

ChildProcess::ChildProcess(std::vector<std::string> words, bool prints_to_stderr)
    : state_(std::make_unique<State>()) {
  state_->process = start_in(state_->job.get(), words, prints_to_stderr);
}

ChildProcess::~ChildProcess() { stop(); }

bool ChildProcess::has_ended() {
  return WaitForSingleObject(state_->process.get(), 0) != WAIT_TIMEOUT;
}

// The whole job, since "py" and a virtual environment's "python" only start the real one.
ChildProcess::Exit ChildProcess::stop() {
  TerminateJobObject(state_->job.get(), EXIT_FAILURE);
  return {.status = await_status(state_->process.get())};
}

}  // namespace periapse::platform
