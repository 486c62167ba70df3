// A host of periapse.dll, with the 1 MB stack of a program from Microsoft's linker. On threads that
// come and go it flies a world, and saves it under a name that no code page can spell.
#include <periapse/periapse.h>

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static const char* const snapshot = "Ракета 火箭 🚀.snap";

static void check(PeriapseResult result) {
  if (result == PERIAPSE_OK) return;
  puts(periapse_last_error().message);
  exit(EXIT_FAILURE);
}

static DWORD WINAPI fly(void* source) {
  PeriapseWorldDefinition definition = periapse_default_world_definition();
  definition.source = "missing.craft";
  definition.threads = 2;
  PeriapseWorldId world;
  if (periapse_world_create(&definition, &world) != PERIAPSE_BAD_FILE) exit(EXIT_FAILURE);
  definition.source = source;
  check(periapse_world_create(&definition, &world));
  PeriapseFrame frame;
  check(periapse_world_advance(world, 10, &frame));
  check(periapse_world_save_snapshot(world, snapshot));
  check(periapse_world_destroy(world));
  return 0;
}

int main(int count, char** arguments) {
  for (int leg = 0; leg < 10; ++leg) {
    const char* source = leg == 0 ? arguments[count - 1] : snapshot;
    HANDLE thread = CreateThread(NULL, 0, fly, (void*)source, 0, NULL);
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
  }
  return EXIT_SUCCESS;
}
