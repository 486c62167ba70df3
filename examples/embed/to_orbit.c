// Puts a rocket on the pad, has the pilot fly it to orbit, and tells what happens on the way.
#include <periapse/periapse.h>

#include <stdio.h>
#include <stdlib.h>

static void check(PeriapseResult result) {
  if (result == PERIAPSE_OK) return;
  puts(periapse_last_error().message);
  exit(EXIT_FAILURE);
}

static void print_events(const PeriapseFrame* frame) {
  for (size_t i = 0; i < frame->event_count; ++i) {
    const PeriapseEvent* const event = &frame->events[i];
    PeriapseVesselStatus vessel;
    check(periapse_vessel_status(event->vessel, &vessel));
    printf("%6.1f s  %s: %s\n", event->time, vessel.name, periapse_event_kind_name(event->kind));
  }
}

int main(void) {
  const PeriapseWorldDefinition empty = periapse_default_world_definition();
  PeriapseWorldId world;
  check(periapse_world_create(&empty, &world));

  PeriapseVesselDefinition on_the_pad = periapse_default_vessel_definition();
  on_the_pad.craft = "two-stage";
  PeriapseVesselId rocket;
  check(periapse_world_add_vessel(world, &on_the_pad, &rocket));

  const PeriapseItinerary trip = {.orbit = 90e3};
  check(periapse_vessel_fly(rocket, &trip));
  PeriapsePilot pilot;
  do {
    PeriapseFrame frame;
    check(periapse_world_advance(world, 10, &frame));
    print_events(&frame);
    check(periapse_vessel_pilot(rocket, &pilot));
  } while (pilot.status == PERIAPSE_PILOT_FLYING);

  PeriapseVesselStatus status;
  PeriapseBody planet;
  check(periapse_vessel_status(rocket, &status));
  check(periapse_body_properties(status.body, &planet));
  printf("%s %s: %.0f by %.0f km above %s\n", status.name, pilot.remark,
         (status.conic.periapsis - planet.radius) / 1000,
         (status.conic.apoapsis - planet.radius) / 1000, planet.name);

  check(periapse_world_destroy(world));
  return pilot.status == PERIAPSE_PILOT_SUCCEEDED ? EXIT_SUCCESS : EXIT_FAILURE;
}
