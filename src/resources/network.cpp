// Building a network from a craft, and keeping the two in step. Its running is in pace.cpp.
#include "resources/network.hpp"

#include <algorithm>

#include "resources/cooling.hpp"
#include "vessel/crew.hpp"

namespace periapse {
namespace {

// Each is so far above the next that no number of the lesser outweighs it.
constexpr double need_worth = 1e6;
constexpr double load_worth = 1e4;
constexpr double source_worth = 1e2;
constexpr double module_worth = 1;

/// The mean, by the ore that is left.
double asteroid_abundance(const Craft& craft) {
  double ore = 0;
  double sum = 0;
  for (const Part& part : craft.parts) {
    const Asteroid::State own = part.state<Asteroid>();
    ore += own.ore;
    sum += own.ore * own.abundance;
  }
  return ore > 0 ? sum / ore : 0;
}

}  // namespace

PowerBudget power_budget(const Craft& craft, const std::vector<bool>& shielded,
                         const Rotation& axes) {
  PowerBudget budget{axes};
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    for (ModuleIndex place = 0; place < part.modules.size(); ++place) {
      if (const auto add = behaviour_of(part, place).add_power)
        add(part, place, budget, shielded[i]);
    }
  }
  return budget;
}

ResourceNetwork::ResourceNetwork(const Craft& craft, const std::vector<bool>& shielded,
                                 const std::optional<Footing>& footing) {
  const std::size_t charge = pool_of(craft, electric_charge);
  processes_ = {{{{charge, -1}}, load_worth}, {{{charge, 1}}, source_worth}};
  if (craft.life_support) add_needs(craft);
  add_modules(craft, shielded, footing);
}

std::size_t ResourceNetwork::pool_of(const Craft& craft, std::string_view resource) {
  const auto known = std::ranges::find(pools_, resource, &Pool::resource);
  if (known != pools_.end()) return static_cast<std::size_t>(known - pools_.begin());
  Pool& pool = pools_.emplace_back(Pool{std::string(resource)});
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const std::vector<Tank>& tanks = craft.parts[i].tanks;
    for (std::size_t j = 0; j < tanks.size(); ++j) {
      if (tanks[j].locked || tanks[j].resource != resource) continue;
      if (pool.tanks.empty()) pool.part = craft.parts[i].id;
      pool.tanks.push_back({i, j});
      pool.capacity += std::max(tanks[j].capacity, tanks[j].amount);
    }
  }
  return pools_.size() - 1;
}

/// It is counted in kilograms.
std::size_t ResourceNetwork::asteroid_pool(const Craft& craft) {
  const auto known = std::ranges::find(pools_, true, &Pool::is_in_asteroids);
  if (known != pools_.end()) return static_cast<std::size_t>(known - pools_.begin());
  Pool& pool = pools_.emplace_back(Pool{.resource = "asteroid ore", .is_in_asteroids = true});
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    for (const ModuleIndex place : craft.parts[i].type->places<Asteroid>()) {
      pool.part = craft.parts[i].id;
      pool.tanks.push_back({i, place});
    }
  }
  pool.capacity = amount_in(craft, pool);
  return pools_.size() - 1;
}

std::vector<ResourceNetwork::Term> ResourceNetwork::terms_of(const Craft& craft,
                                                             const Recipe& recipe) {
  std::vector<Term> terms;
  for (const ResourceRate& input : recipe.inputs) {
    if (input.rate > 0)
      terms.push_back({pool_of(craft, input.resource), -input.rate * recipe.pace});
  }
  double mined = 0;  // kg/s
  for (const ResourceRate& output : recipe.outputs) {
    if (output.rate == 0) continue;
    Term& term = terms.emplace_back(
        Term{pool_of(craft, output.resource), output.rate * recipe.pace * recipe.yield});
    Pool& pool = pools_[term.pool];
    if (!pool.tanks.empty())
      mined += term.rate * craft.parts[pool.tanks[0].part].tanks[pool.tanks[0].tank].unit_mass;
    if (output.overflows) continue;
    term.ceiling = recipe.fill * pool.capacity;
    if (std::ranges::count(pool.ceilings, term.ceiling) == 0) pool.ceilings.push_back(term.ceiling);
  }
  if (recipe.mines_asteroids) terms.push_back({asteroid_pool(craft), -mined});
  return terms;
}

void ResourceNetwork::add_needs(const Craft& craft) {
  double members = 0;
  double cabins = 0;
  for (const Part& part : craft.parts) {
    members += static_cast<double>(living_crew(part));
    cabins += living_crew(part) > 0 ? 1 : 0;
  }
  if (members == 0) return;
  for (const Need& need : craft.life_support->needs) {
    std::vector<ResourceRate> waste = need.outputs;
    for (ResourceRate& output : waste) output.overflows = true;
    processes_.push_back({.terms = terms_of(craft, {need.inputs, waste}),
                          .worth = need_worth,
                          .count = need.is_per_cabin ? cabins : members,
                          .need = need_count_++,
                          .endurance = need.endurance,
                          .is_for_the_dead = false});
  }
}

void ResourceNetwork::add_modules(const Craft& craft, const std::vector<bool>& shielded,
                                  const std::optional<Footing>& footing) {
  std::optional<Workplace> workplace;  // most craft have no use for it
  std::vector<double> cooling;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    for (ModuleIndex place = 0; place < part.modules.size(); ++place) {
      if (behaviour_of(part, place).recipe == nullptr) continue;
      if (!workplace) {
        workplace = {.engineer_stars = engineer_stars(craft),
                     .ore = footing ? footing->ore : 0,
                     .asteroid_ore = asteroid_abundance(craft)};
        cooling = cooling_shares(craft, shielded);
      }
      Workplace here = *workplace;
      here.cooling = cooling.empty() ? 0 : cooling[i];
      if (footing) here.height = dot(part.pose.position, footing->up) - footing->level;
      add_recipe(craft, i, place, here);
    }
  }
}

/// Where the crew could die, a module that an engineer speeds up is there twice: with and without.
void ResourceNetwork::add_recipe(const Craft& craft, PartIndex index, ModuleIndex place,
                                 Workplace here) {
  const Part& part = craft.parts[index];
  const auto recipe_of = behaviour_of(part, place).recipe;
  const std::optional<Recipe> manned = recipe_of(part, place, here);
  if (!manned || !(manned->pace > 0)) return;
  if (need_count_ > 0) here.engineer_stars = -1;
  const Recipe unmanned = recipe_of(part, place, here).value_or(*manned);
  const bool is_skilled = unmanned.pace != manned->pace;
  add_module({.terms = terms_of(craft, *manned),
              .modules = {{index, place}},
              .is_for_the_dead = !is_skilled,
              .output = manned->pace * manned->yield});
  if (is_skilled)
    add_module({.terms = terms_of(craft, unmanned),
                .modules = {{index, place}},
                .is_for_the_living = false,
                .output = unmanned.pace * unmanned.yield});
}

void ResourceNetwork::add_module(Process process) {
  const auto twin = std::ranges::find_if(processes_, [&](const Process& other) {
    return !other.modules.empty() && other.terms == process.terms &&
           other.is_for_the_living == process.is_for_the_living &&
           other.is_for_the_dead == process.is_for_the_dead;
  });
  if (twin == processes_.end()) {
    // No two are worth quite the same, so that there is one best way to share.
    process.worth = module_worth * (1 + 1 / static_cast<double>(100 + processes_.size()));
    processes_.push_back(std::move(process));
  } else {
    ++twin->count;
    twin->modules.push_back(process.modules[0]);
  }
}

bool ResourceNetwork::fits(const Stocks& stocks) const {
  const auto is_amount = [](double value) { return value >= 0 && value < infinity; };
  return stocks.amounts.size() == pools_.size() && stocks.is_reported.size() == pools_.size() &&
         stocks.deprivation.size() == need_count_ &&
         std::ranges::all_of(stocks.amounts, is_amount) &&
         std::ranges::all_of(stocks.deprivation, is_amount);
}

double ResourceNetwork::amount_in(const Craft& craft, const Pool& pool) {
  double sum = 0;
  for (const auto [part, place] : pool.tanks) {
    const Part& own = craft.parts[part];
    sum += pool.is_in_asteroids ? own.state<Asteroid>(static_cast<ModuleIndex>(place)).ore
                                : own.tanks[place].amount;
  }
  return sum;
}

namespace {

/// Tanks drain in proportion to what they hold, and fill in proportion to their room. The other
/// three are of all the pool's together.
void refill(Tank& tank, double capacity, double before, double amount) {
  if (amount < before) {
    tank.amount *= amount / before;
  } else if (amount > before && tank.amount < tank.capacity) {
    const double room_left = amount < capacity ? (capacity - amount) / (capacity - before) : 0;
    tank.amount = tank.capacity - (tank.capacity - tank.amount) * room_left;
  }
}

}  // namespace

void ResourceNetwork::fill(Craft& craft, const Pool& pool, double before, double amount) {
  if (amount == before) return;
  for (const auto [part, place] : pool.tanks) {
    Part& own = craft.parts[part];
    if (pool.is_in_asteroids) {
      double& ore = own.state<Asteroid>(static_cast<ModuleIndex>(place)).ore;
      const double taken = amount < before ? ore * (1 - amount / before) : 0;
      ore -= taken;
      own.dry_mass = std::max(0.0, own.dry_mass - taken);
    } else {
      refill(own.tanks[place], pool.capacity, before, amount);
    }
  }
}

std::vector<Tank*> ResourceNetwork::batteries_of(Craft& craft) const {
  std::vector<Tank*> batteries;
  batteries.reserve(pools_[0].tanks.size());
  for (const auto [part, place] : pools_[0].tanks)
    batteries.push_back(&craft.parts[part].tanks[place]);
  return batteries;
}

bool ResourceNetwork::run_plainly(std::span<Tank* const> batteries, ChargeFlow charge,
                                  double duration) {
  double before = 0;
  double capacity = 0;
  for (const Tank* tank : batteries) {
    before += tank->amount;
    capacity += std::max(tank->capacity, tank->amount);
  }
  const double after = before + (charge.output - charge.load) * duration;
  if (after <= before / 2) return false;
  for (Tank* tank : batteries) refill(*tank, capacity, before, std::min(after, capacity));
  return true;
}

void ResourceNetwork::read(const Craft& craft, Stocks& stocks) const {
  stocks.amounts.resize(pools_.size());
  stocks.is_reported.resize(pools_.size());
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    stocks.amounts[i] = amount_in(craft, pools_[i]);
    stocks.is_reported[i] = std::ranges::count(craft.exhausted, pools_[i].resource) > 0 ? 1 : 0;
  }
  stocks.deprivation = craft.deprivation;
  stocks.deprivation.resize(need_count_);
  stocks.is_crew_dead = false;
}

void ResourceNetwork::write(const Stocks& stocks, const Pace& pace, Craft& craft) const {
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    const Pool& pool = pools_[i];
    fill(craft, pool, amount_in(craft, pool), stocks.amounts[i]);
    // What has come back to a tenth is worth reporting again.
    const bool is_reported = stocks.is_reported[i] != 0 && stocks.amounts[i] <= pool.capacity / 10;
    std::erase(craft.exhausted, pool.resource);
    if (is_reported) craft.exhausted.push_back(pool.resource);
  }
  craft.deprivation = stocks.deprivation;
  for (std::size_t i = 0; i < processes_.size(); ++i) {
    if (!processes_[i].is_at_work(stocks)) continue;
    for (const auto& [part, place] : processes_[i].modules)
      behaviour_of(craft.parts[part], place)
          .note_level(craft.parts[part], place, pace.levels[i],
                      pace.levels[i] * processes_[i].output);
  }
  if (!stocks.is_crew_dead) return;
  for (Part& part : craft.parts) {
    for (CrewMember& member : part.crew) member.is_alive = false;
  }
}

}  // namespace periapse
