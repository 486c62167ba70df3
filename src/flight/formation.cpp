#include "flight/formation.hpp"

#include <algorithm>
#include <array>

#include "flight/pack.hpp"

namespace periapse {
namespace {

constexpr std::size_t smallest_pack = 3;  // fewer are quicker one by one
constexpr std::size_t sorted_together = 32;

void step_alone(FlightJob& job) {
  int taken = 0;
  do {
    job.flight->step(*job.around, job.tick + taken);
  } while (++taken < job.steps && job.flight->outcome().is_only(Outcome::Next::flight));
  job.steps = taken;
}

bool are_alike(const PackMember& a, const PackMember& b) {
  return a.leg.steps == b.leg.steps &&
         a.job->around->grid.steps_per_second == b.job->around->grid.steps_per_second &&
         a.job->flight->is_like(*b.job->flight);
}

void form_packs(std::span<FlightJob> jobs) {
  std::array<PackMember, sorted_together> members;
  PackMember* end = members.data();
  for (FlightJob& job : jobs) {
    if (const auto leg = job.flight->clear_leg(*job.around, job.tick, job.steps))
      *end++ = {&job, *leg};
  }
  for (PackMember* first = members.data(); first != end;) {
    PackMember* const last = std::partition(
        first + 1, end, [&](const PackMember& member) { return are_alike(*first, member); });
    if (const std::span alike(first, last); alike.size() >= smallest_pack) step_in_packs(alike);
    first = last;
  }
}

}  // namespace

void step_flights(std::span<FlightJob> jobs) {
  while (!jobs.empty()) {
    const std::span some = jobs.first(std::min(jobs.size(), sorted_together));
    if (some.size() >= smallest_pack) form_packs(some);
    for (FlightJob& job : some) {
      if (!job.was_packed) step_alone(job);
    }
    jobs = jobs.subspan(some.size());
  }
}

}  // namespace periapse
