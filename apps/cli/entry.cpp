#include "entry.hpp"

#include <cstdio>
#include <exception>
#include <new>
#include <string_view>

#include "grammar.hpp"
#include "platform/signals.hpp"
#include "view.hpp"

namespace periapse::cli {
namespace {

ExitStatus fail(const char* cause) {
  static_cast<void>(std::fprintf(stderr, "error: %s\n", cause));
  return ExitStatus::bad_input;
}

ExitStatus execute(int count, char** arguments) {
  platform::survive_file_size_limit();
  try {
    if (count > 1 && arguments[1] == std::string_view("view")) run_viewer(arguments + 1);
    const ExitStatus status = obey(count, arguments);
    return std::fflush(stdout) == 0 ? status : fail("cannot write the output");
  } catch (const std::bad_alloc&) {
    return fail("there is not enough memory for this");
  } catch (const std::exception& error) {
    return fail(error.what());
  }
}

}  // namespace
}  // namespace periapse::cli

int periapse_command_main(int count, char** arguments) {
  return static_cast<int>(periapse::cli::execute(count, arguments));
}
