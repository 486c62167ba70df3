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

fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }

fs::path own_library() {
  static const char anchor = 0;
  Dl_info place{};
  dladdr(&anchor, &place);
  return fs::absolute(place.dli_fname);
}

std::error_code become(char** arguments) {
  execv(arguments[0], arguments);
  return last_error();
}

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

ChildProcess::ChildProcess(std::vector<std::string> words, bool prints_to_stderr) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (prints_to_stderr) posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  const int error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
}

bool ChildProcess::has_ended() {
  if (id_ != 0 && waitpid(id_, &wait_status_, WNOHANG) != 0) id_ = 0;
  return id_ == 0;
}

ChildProcess::Exit ChildProcess::stop() {
  if (!has_ended()) {
    kill(id_, SIGKILL);
    waitpid(std::exchange(id_, 0), &wait_status_, 0);
  }
  if (WIFSIGNALED(wait_status_)) return {.signal = WTERMSIG(wait_status_)};
  return {.status = WEXITSTATUS(wait_status_)};
}

}  // namespace periapse::platform
