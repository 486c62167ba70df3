#include "entry.hpp"
#include "platform/process.hpp"

int main(int count, char** arguments) {
  arguments = periapse::platform::utf8_arguments(count, arguments);
  return periapse_command_main(count, arguments);
}
