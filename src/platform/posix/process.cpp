#include "platform/process.hpp"

#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <utility>

#include "platform/last_error.hpp"

namespace periapse::platform {

namespace fs = std::filesystem;

char** utf8_arguments(int& /*count*/, char** arguments) { return arguments; }

fs::path program_beside(std::string_view name) {
  return fs::read_symlink("/proc/self/exe").replace_filename(name);
}

fs::path own_library() {
  static const char anchor = 0;
  Dl_info place{};
  dladdr(&anchor, &place);
  return fs::absolute(place.dli_fname);
}

std::string usual_python() { return "python3"; }

std::error_code become(char** arguments) {
  execv(arguments[0], arguments);
  return last_error();
}

void exit_at_once(int status) { std::_Exit(status); }

void set_default_variable(const char* name, const char* value) { setenv(name, value, 0); }

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::temp_directory_path() / "periapse-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(last_error(), "cannot make a temporary folder");
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

struct ChildProcess::State {
  pid_t id = 0;  // 0 once it has ended
  int wait_status = 0;
};

ChildProcess::ChildProcess(std::vector<std::string> words, bool prints_to_stderr)
    : state_(std::make_unique<State>()) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (prints_to_stderr) posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  const int error =
      posix_spawnp(&state_->id, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
}

ChildProcess::~ChildProcess() { stop(); }

bool ChildProcess::has_ended() {
  auto& [id, wait_status] = *state_;
  if (id != 0 && waitpid(id, &wait_status, WNOHANG) != 0) id = 0;
  return id == 0;
}

ChildProcess::Exit ChildProcess::stop() {
  auto& [id, wait_status] = *state_;
  if (!has_ended()) {
    kill(id, SIGKILL);
    waitpid(std::exchange(id, 0), &wait_status, 0);
  }
  if (WIFSIGNALED(wait_status)) return {.signal = WTERMSIG(wait_status)};
  return {.status = WEXITSTATUS(wait_status)};
}

}  // namespace periapse::platform
