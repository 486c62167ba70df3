#include "vessel/fuel_system.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "vessel/part_tree.hpp"

namespace periapse {
namespace {

/// Whether both ends of a part's joint to its parent pass fuel. An engine plate's lower one does
/// not.
bool has_open_nodes(const Craft& craft, const Part& child) {
  const auto is_open = [](const Part& end, const std::string& name) {
    const auto node = std::ranges::find(end.type->nodes, name, &AttachNode::name);
    return node == end.type->nodes.end() || node->crossfeed;
  };
  return !child.parent ||
         (is_open(child, child.node) && is_open(craft.parts[*child.parent], child.parent_node));
}

}  // namespace

FuelSystem::FuelSystem(Craft& craft, std::span<const int> drop_stages, int stage)
    : craft_(craft), drop_stages_(drop_stages), stage_(stage) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    first_source_.push_back(sources_.size());
    Part& part = craft.parts[i];
    for (Tank& tank : part.tanks) {
      examples_.emplace(tank.resource, &tank);
      if (is_present(i))
        sources_.push_back({&tank, drop_stages[i], 10 * drop_stages[i] + part.flow_priority});
    }
  }
  first_source_.push_back(sources_.size());
  find_pools();
}

void FuelSystem::find_pools() {
  const std::vector<Part>& parts = craft_.parts;
  pool_of_.resize(parts.size());
  for (const auto [part, from] : walk(craft_, craft_.control)) {
    // A fuel line draws on its host, even if that passes nothing on by itself.
    const bool is_line = parts[part].type->has<Link>() || parts[from].type->has<Link>();
    const bool open = is_line ? parts[part].pipes_fuel || parts[from].pipes_fuel
                              : parts[part].crossfeed && parts[from].crossfeed &&
                                    has_open_nodes(craft_, parts[joint_of(craft_, {part, from})]);
    const bool joined = part != from && is_present(part) && open;
    pool_of_[part] = joined ? pool_of_[from] : part;
    if (first_source_[part + 1] > first_source_[part]) members_.emplace(pool_of_[part], part);
  }
  for (PartIndex i = 0; i < parts.size(); ++i) {
    const auto target = parts[i].linked_to;
    if (parts[i].pipes_fuel && target && is_present(i) && is_present(*target)) {
      piped_from_.emplace(pool_of_[*target], pool_of_[i]);
    }
  }
}

std::vector<PartIndex> FuelSystem::upstream_of(PartIndex pool) const {
  std::vector<PartIndex> pools = {pool};
  std::set<PartIndex> seen = {pool};
  for (std::size_t i = 0; i < pools.size(); ++i) {
    for (auto [pipe, end] = piped_from_.equal_range(pools[i]); pipe != end; ++pipe) {
      if (seen.insert(pipe->second).second) pools.push_back(pipe->second);
    }
  }
  return pools;
}

std::size_t FuelSystem::supply_for(PartIndex part, std::string_view resource, Flow flow) {
  const PartIndex place =
      flow == Flow::none ? part : (flow == Flow::crossfeed ? pool_of_[part] : 0);
  const auto [entry, is_new] =
      supply_numbers_.emplace(std::tuple(flow, place, resource), supplies_.size());
  if (!is_new) return entry->second;

  Supply& supply = supplies_.emplace_back(Supply{{}, flow != Flow::vessel});
  const auto add_sources = [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      if (sources_[i].tank->resource == resource) supply.sources.push_back(i);
    }
  };
  if (flow == Flow::none) add_sources(first_source_[part], first_source_[part + 1]);
  if (flow == Flow::staged || flow == Flow::vessel) add_sources(0, sources_.size());
  for (const PartIndex pool :
       flow == Flow::crossfeed ? upstream_of(place) : std::vector<PartIndex>()) {
    for (auto [member, end] = members_.equal_range(pool); member != end; ++member) {
      add_sources(first_source_[member->second], first_source_[member->second + 1]);
    }
  }
  return entry->second;
}

const Tank* FuelSystem::example_of(std::string_view resource) const {
  const auto found = std::ranges::find_if(
      examples_, [&](const auto& entry) { return equal_ignoring_case(entry.first, resource); });
  return found == examples_.end() ? nullptr : found->second;
}

double FuelSystem::mixture_mass(std::span<const Propellant> propellants) const {
  double mass = 0;
  for (const Propellant& propellant : propellants) {
    if (!propellant.counts_for_isp || propellant.ratio == 0) continue;
    const Tank* tank = example_of(propellant.resource);
    if (tank == nullptr) return 0;
    mass += propellant.ratio * tank->unit_mass;
  }
  return mass;
}

Consumer FuelSystem::consumer(PartIndex part, std::span<const Propellant> propellants,
                              double mass_flow) {
  Consumer result;
  const double mixture = mixture_mass(propellants);
  if (mixture == 0 || !(mass_flow > 0)) return result;
  for (const Propellant& propellant : propellants) {
    if (!propellant.counts_for_isp || propellant.ratio == 0) continue;
    const Tank& tank = *example_of(propellant.resource);
    if (tank.unit_mass == 0) continue;
    result.draws.push_back({supply_for(part, tank.resource, propellant.flow.value_or(tank.flow)),
                            propellant.ratio * (mass_flow / mixture)});
  }
  return result;
}

ResourceTotal FuelSystem::reachable(PartIndex part, const Propellant& propellant) {
  ResourceTotal total{propellant.resource};
  const Tank* example = example_of(propellant.resource);
  if (example == nullptr) return total;
  const std::size_t supply =
      supply_for(part, example->resource, propellant.flow.value_or(example->flow));
  for (const std::size_t i : supplies_[supply].sources) {
    total.amount += sources_[i].available();
    total.capacity += sources_[i].tank->locked ? 0 : sources_[i].tank->capacity;
  }
  return total;
}

ResourceTotal reachable_total(Craft craft, PartIndex part, const Propellant& propellant) {
  const std::vector<int> stages = drop_stages(craft);
  return FuelSystem(craft, stages, Craft::stage_limit).reachable(part, propellant);
}

void FuelSystem::share_out(const Supply& supply) {
  if (supply.sources.size() == 1) {
    sources_[supply.sources[0]].rate += supply.demand;
    return;
  }
  const auto rank = [&](const Source& source) {
    return source.available() > 0 ? (supply.by_priority ? source.priority : 0)
                                  : std::numeric_limits<int>::min();
  };
  int highest = std::numeric_limits<int>::min();
  for (const std::size_t i : supply.sources) highest = std::max(highest, rank(sources_[i]));
  double held = 0;
  for (const std::size_t i : supply.sources)
    held += rank(sources_[i]) == highest ? sources_[i].available() : 0;
  for (const std::size_t i : supply.sources) {
    if (rank(sources_[i]) == highest)
      sources_[i].rate += supply.demand * (sources_[i].available() / held);
  }
}

void FuelSystem::take_stock(std::span<Consumer> consumers) {
  for (Supply& supply : supplies_) {
    supply.demand = supply.held = 0;
    for (const std::size_t i : supply.sources) supply.held += sources_[i].available();
  }
  for (Consumer& consumer : consumers) {
    consumer.is_running =
        !consumer.draws.empty() && std::ranges::all_of(consumer.draws, [&](const auto& draw) {
          return supplies_[draw.supply].held > 0;
        });
  }
}

double FuelSystem::plan(std::span<Consumer> consumers) {
  take_stock(consumers);
  return share_demand(consumers);
}

double FuelSystem::share_demand(std::span<const Consumer> consumers) {
  for (Source& source : sources_) source.rate = 0;
  for (const Consumer& consumer : consumers) {
    for (const Consumer::Draw& draw : consumer.draws)
      supplies_[draw.supply].demand += consumer.is_running ? draw.rate * consumer.level : 0;
  }
  for (const Supply& supply : supplies_) {
    if (supply.demand > 0) share_out(supply);
  }
  double duration = infinity;
  for (const Source& source : sources_) {
    if (source.rate > 0) duration = std::min(duration, source.tank->amount / source.rate);
  }
  return duration;
}

void FuelSystem::drain(double duration) {
  for (const Source& source : sources_) {
    if (source.rate == 0) continue;
    // What rounding would leave is nothing.
    const bool runs_dry = source.tank->amount / source.rate <= duration * (1 + 1e-9);
    source.tank->amount = runs_dry ? 0 : source.tank->amount - source.rate * duration;
  }
}

void FuelSystem::deliver(std::span<Consumer> consumers) {
  for (Consumer& consumer : consumers) consumer.delivered = 0;
  for (double left = 1; left > 0;) {
    const double duration = std::min(left, share_demand(consumers));
    drain(duration);
    left -= duration;
    for (Consumer& consumer : consumers) consumer.delivered += consumer.is_running ? duration : 0;
    take_stock(consumers);
  }
  for (Consumer& consumer : consumers) consumer.level = 0;
}

double FuelSystem::reserve(const Consumer& consumer) const {
  double least = infinity;
  for (const Consumer::Draw& draw : consumer.draws) {
    const Supply& supply = supplies_[draw.supply];
    least = std::min(least, supply.sources.empty()
                                ? 0
                                : supply.held * sources_[supply.sources[0]].tank->unit_mass);
  }
  return least;
}

bool FuelSystem::is_needed(int stage) const {
  return std::ranges::any_of(supplies_, [&](const Supply& supply) {
    return supply.demand > 0 && std::ranges::any_of(supply.sources, [&](std::size_t i) {
             return sources_[i].drop_stage == stage && sources_[i].available() > 0;
           });
  });
}

}  // namespace periapse
