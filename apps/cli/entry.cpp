#include "entry.hpp"

#include <array>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <new>
#include <string>
#include <string_view>

#include "grammar.hpp"
#include "platform/paths.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "view.hpp"

namespace periapse::cli {
namespace {

ExitStatus fail(const char* cause) {
  platform::print_error(cause);
  return ExitStatus::bad_input;
}

ExitStatus execute(int count, char** arguments) {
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

/// After a double click, or when a file is dropped on the program, which then describes the file.
ExitStatus execute_from_desktop(int count, char** arguments) {
  std::error_code missing;
  const bool is_dropped = count == 2 && is_regular_file(platform::to_path(arguments[1]), missing);
  std::string verb = "inspect";
  std::array<char*, 3> inspection = {arguments[0], verb.data(), arguments[1]};
  const ExitStatus status = is_dropped ? execute(3, inspection.data()) : execute(count, arguments);
  platform::hold_window(
      "This is a command: open a terminal in its folder, and try  .\\periapse fly mun-mission\n"
      "To fly in a window, open periapse-viewer, or drop a craft or a save on it.\n");
  return status;
}

}  // namespace
}  // namespace periapse::cli

int periapse_command_main(int count, char** arguments) {
  using namespace periapse;
  platform::prepare_streams();
  platform::survive_file_size_limit();
  const bool is_clicked = count <= 2 && platform::is_started_from_desktop();
  return static_cast<int>(
      (is_clicked ? cli::execute_from_desktop : cli::execute)(count, arguments));
}
