#include "entry.hpp"

int main(int count, char** arguments) { return periapse_command_main(count, arguments); }
