// Moving time forward, and telling what happened.
#include "c/conversions.hpp"
#include "c/registry.hpp"

using namespace periapse;
using namespace periapse::c;

static_assert(is_twin(PERIAPSE_EVENT_CREW_DIED, EventKind::crew_died));
static_assert(is_twin(PERIAPSE_CHANGE_RESHAPED, ChangeKind::reshaped));

namespace {

/// The arrays keep their memory, so a steady frame allocates nothing.
void report(HostedWorld& host, const Frame& frame, PeriapseFrame* result) {
  host.follow(frame.events);
  if (result == nullptr) return;
  host.events.clear();
  for (const Event& event : frame.events) {
    host.events.push_back({event.time.seconds(), static_cast<PeriapseEventKind>(event.kind),
                           host.wrap(event.vessel), host.wrap(event.body), host.wrap(event.other),
                           host.wrap(event.part)});
  }
  host.changes.clear();
  for (const Change& change : host.world().changes())
    host.changes.push_back(
        {host.wrap(change.vessel), static_cast<PeriapseChangeKind>(change.kind)});
  *result = {frame.advanced,     frame.is_over_budget, host.events.data(),
             host.events.size(), host.changes.data(),  host.changes.size()};
}

void advance_to(HostedWorld& host, Time target, PeriapseFrame* result) {
  const Time start = host.world().time();
  host.steer();
  const std::span<const Event> events = host.world().advance_to(target);
  report(host, {.advanced = host.world().time() - start, .events = events}, result);
}

bool is_span(double value) { return value >= 0 && value < infinity; }

}  // namespace

PeriapseResult periapse_world_advance(PeriapseWorldId world, double duration,
                                      PeriapseFrame* frame) {
  return with_world(world, [&](HostedWorld& host) {
    require_argument(is_span(duration), "a duration must be finite, and not negative");
    advance_to(host, host.world().time() + duration, frame);
  });
}

PeriapseResult periapse_world_advance_to(PeriapseWorldId world, double time, PeriapseFrame* frame) {
  return with_world(world, [&](HostedWorld& host) {
    require_argument(std::isfinite(time), "a time must be finite");
    advance_to(host, Time(time), frame);
  });
}

PeriapseResult periapse_world_frame(PeriapseWorldId world, const PeriapseFrameRequest* request,
                                    PeriapseFrame* frame) {
  return with_world(world, [&](HostedWorld& host) {
    const auto [elapsed, warp, budget] = required(request, "request");
    require_argument(is_span(elapsed) && is_span(warp),
                     "the elapsed time and the warp must be finite, and not negative");
    require_argument(budget >= 0, "a budget must be at least 0");
    host.steer();
    report(host, host.world().frame({elapsed, warp, budget}), frame);
  });
}

PeriapseFrameRequest periapse_default_frame_request() {
  const FrameRequest request;
  return {request.elapsed, request.warp, request.budget};
}

const char* periapse_event_kind_name(PeriapseEventKind kind) {
  return name_of<EventKind>(kind, PERIAPSE_EVENT_CREW_DIED);
}
