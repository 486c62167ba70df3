// Sweeps and their results as bytes.
#include "scenario/sweep/storage.hpp"

#include "records/container.hpp"
#include "records/craft_fields.hpp"
#include "records/snapshot.hpp"
#include "records/system_fields.hpp"
#include "scenario/sweep/trip.hpp"
#include "schema/reader.hpp"
#include "schema/writer.hpp"

namespace periapse {

constexpr std::array<std::string_view, 4> words_for(SweepParameter::Spread /*any*/) {
  return {"list", "range", "uniform", "normal"};
}

constexpr std::array<std::string_view, 8> words_for(TomlTable::Reading /*any*/) {
  return {"unread", "text", "flag", "integer", "number", "length", "duration", "angle"};
}

constexpr std::array<std::string_view, 3> words_for(CaseOutcome /*any*/) {
  return {"succeeded", "failed", "refused"};
}

/// Lies beside the fields of a result.
struct Provenance {
  bool has_checked_steps = false;
};

void persist(auto& field, Provenance& it) {
  field.added("has_checked_steps", it.has_checked_steps);
}

void persist(auto& field, CaseResult& it) {
  Provenance ours{true};
  persist(field, ours);
  field("index", it.index);
  field("outcome", it.outcome);
  field("reason", it.reason);
  field("body", it.body);
  field("situation", it.situation);
  field("time", it.time);
  field("delta_v_spent", it.delta_v_spent);
  field("delta_v_left", it.delta_v_left);
  field("mass", it.mass);
  field("altitude", it.altitude);
  field("latitude", it.latitude);
  field("longitude", it.longitude);
  field("periapsis", it.periapsis);
  field("apoapsis", it.apoapsis);
  field("inclination", it.inclination);
  field("peak_dynamic_pressure", it.peak_dynamic_pressure);
  field("peak_heat", it.peak_heat);
}

void persist(auto& field, Dimension& it) {
  field("path", it.path);
  field("spread", it.spread);
  field("reading", it.reading);
  field("numbers", it.numbers);
  field("texts", it.texts);
}

void persist(auto& field, Design& it) {
  field("craft", it.craft);
  field("is_aircraft", it.is_aircraft);
}

namespace {

using schema::Writer;

template <class Value>
struct Named {
  std::string name;
  Value value;
};

template <class Value>
void persist(auto& field, Named<Value>& it) {
  field("name", it.name);
  field("value", it.value);
}

struct StoredPlan {
  std::string file;
  std::string source;
  std::vector<Dimension> dimensions;
  std::size_t samples = 0;
  std::uint32_t seed = 0;
  std::vector<Named<SystemDefinition>> systems = {};
  std::vector<Named<Design>> designs = {};
};

void persist(auto& field, StoredPlan& it) {
  field("file", it.file);
  field("source", it.source);
  field("dimensions", it.dimensions);
  field("samples", it.samples);
  field("seed", it.seed);
  field("systems", it.systems);
  field("designs", it.designs);
}

StoredPlan store(const SweepPlan& plan) {
  StoredPlan stored{plan.file, plan.source, plan.dimensions, plan.samples, plan.seed};
  for (const auto& [name, system] : plan.systems)
    stored.systems.push_back({name, system->definition()});
  for (const auto& [name, design] : plan.designs) stored.designs.push_back({name, design});
  return stored;
}

std::vector<Landscape> landscapes_of(const StoredPlan& stored) {
  std::vector<Landscape> landscapes;
  for (const auto& [name, system] : stored.systems) {
    for (const BodyDefinition& body : system.bodies) {
      if (body.terrain.landscape) landscapes.push_back(*body.terrain.landscape);
    }
  }
  return landscapes;
}

SweepPlan revive(const StoredPlan& stored) {
  SweepPlan plan{.file = stored.file,
                 .source = stored.source,
                 .dimensions = stored.dimensions,
                 .samples = stored.samples,
                 .seed = stored.seed};
  for (const auto& [name, definition] : stored.systems) {
    const auto system = System::create(definition);
    if (!system) throw Refusal({system.error().message});
    plan.systems[name] = *system;
  }
  for (const auto& [name, design] : stored.designs) {
    if (const auto fault = find_fault(design.craft)) throw Refusal({fault->cause});
    plan.designs[name] = design;
  }
  for (const Dimension& dimension : plan.dimensions) {
    require(dimension.numbers.empty() != dimension.texts.empty() &&
                (!dimension.is_random() || dimension.numbers.size() == 2),
            "a parameter has the wrong values");
  }
  require(case_count(plan) > 0 && case_count(plan) <= Sweep::case_limit, "it has no such size");
  return plan;
}

}  // namespace

std::string_view to_string(CaseOutcome outcome) {
  return words_for(outcome).at(static_cast<std::size_t>(outcome));
}

std::string CaseResult::bytes() const { return Writer::document_of(*this); }

bool is_unchecked_success(const CaseResult& result, std::string_view bytes) {
  return result.outcome == CaseOutcome::succeeded && result.situation != Situation::orbiting &&
         !schema::Reader::content_of<Provenance>(bytes).has_checked_steps;
}

Result<CaseResult> CaseResult::restore(std::string_view bytes) {
  return attempt("this is no result of a case", [&]() -> Result<CaseResult> {
    return schema::Reader::content_of<CaseResult>(bytes);
  });
}

Result<std::string> Sweep::bytes() const {
  return attempt("the sweep cannot be stored",
                 [&] { return seal(Writer::document_of(store(*plan_))); });
}

Result<Sweep> Sweep::restore(std::string_view bytes) {
  return attempt("this is no stored sweep", [&]() -> Result<Sweep> {
    const auto document = unseal(bytes);
    if (!document) throw Refusal({document.error().message});
    return Sweep(std::make_shared<const SweepPlan>(
        revive(schema::Reader::content_of<StoredPlan>(*document))));
  });
}

std::optional<Sweep> as_in_first_release(const Sweep& sweep) {
  const auto old = attempt("the sweep cannot be stored", [&]() -> Result<Sweep> {
    auto stored = schema::Reader::content_of<StoredPlan>(must(unseal(must(sweep.bytes()))));
    const bool is_smooth = landscapes_of(stored).empty();
    for (auto& [name, system] : stored.systems) {
      for (BodyDefinition& body : system.bodies) body.terrain.landscape = nullptr;
    }
    std::string source = source_of_first_release(revive(stored));
    if (is_smooth && source == stored.source) return Error{"it is the same"};
    stored.source = std::move(source);
    return Sweep::restore(must(seal(Writer::document_of(stored))));
  });
  return old ? std::optional(*old) : std::nullopt;
}

Result<std::vector<Trait>> traits_of(const SweepPlan& plan) {
  return attempt("the sweep cannot be stored", [&]() -> Result<std::vector<Trait>> {
    const StoredPlan stored = store(plan);
    const auto digest = [](const auto& model) {
      return digest_of(Writer::document_of(model, schema::Keys::of_format_1));
    };
    return std::vector<Trait>{
        {"scenario", digest_of(plan.source)},
        {"system", digest(stored.systems)},
        {"craft", digest(stored.designs)},
        {"parameters", digest(plan.dimensions)},
        {"samples", plan.samples},
        {"seed", plan.seed},
        {"ground", digest_of(Writer::document_of(landscapes_of(stored))), true},
        {"equipment",
         digest_of(Writer::document_of(stored.designs) + Writer::document_of(stored.systems)),
         true}};
  });
}

}  // namespace periapse
