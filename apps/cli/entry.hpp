// All that the command's shared library exports. It is private: the program `periapse` calls the
// first function, and apps/krpc/launcher/world.py the rest, from within the script's Python.
#pragma once

#include <cstddef>

#define PERIAPSE_COMMAND_API extern "C" [[gnu::visibility("default")]]

/// Makes a Python `bytes`, which spares the launcher a second call to fetch each answer.
using MakeBytes = void* (*)(const char* data, std::ptrdiff_t size);

PERIAPSE_COMMAND_API int periapse_command_main(int count, char** arguments);

/// Opens the world that the command line names, and returns the length of a tick, in s. The two
/// pipes lead to the command's first process. A failure here, or below, ends this process.
PERIAPSE_COMMAND_API double periapse_command_open(int count, char** arguments, int orders,
                                                  int notices, MakeBytes make_bytes);

// Each is the function of `krpc::Lockstep`. A pointer that is returned is from `make_bytes`.
PERIAPSE_COMMAND_API int periapse_command_connect(int is_for_streams);
PERIAPSE_COMMAND_API void periapse_command_close(int connection);
PERIAPSE_COMMAND_API void periapse_command_send(int connection, const char* frame, int size);
PERIAPSE_COMMAND_API void* periapse_command_receive(int connection);
PERIAPSE_COMMAND_API void* periapse_command_call(int connection, const char* bytes, int size);
PERIAPSE_COMMAND_API void* periapse_command_advance(int most_ticks, int is_attentive);

/// Writes the files and the account, and ends the process. `status` is an `ExitStatus`.
PERIAPSE_COMMAND_API void periapse_command_end(int status, const char* reason);
