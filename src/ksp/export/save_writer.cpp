#include "ksp/export/save_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>
#include <variant>

#include "ksp/export/launches.hpp"
#include "ksp/export/targets.hpp"
#include "ksp/export/vessel_writer.hpp"

namespace periapse::ksp {
namespace {

class SaveWriter {
 public:
  SaveWriter(const Scenario& scenario, Warnings& warnings)
      : scenario_(scenario),
        input_(*scenario.provenance->input),
        warnings_(warnings),
        start_(input_.world),
        end_(scenario.world),
        file_(Draft::parse(input_.text.text)),
        game_(*file_.child("GAME")),
        ids_(game_) {
    // What the first instant puts right, such as a sphere of influence, is no change by itself.
    if (end_.time() == start_.time()) {
      start_.advance(0);
      end_.advance(0);
    }
  }

  std::string write() {
    take_originals();
    write_vessels();
    write_targets();
    list_vessels();
    if (end_.time() != start_.time()) flight().set({"UT", end_.time().seconds()});
    return ExactText{file_.str(), input_.text.encoding}.bytes();
  }

 private:
  Draft& flight() { return *game_.child("FLIGHTSTATE"); }

  void take_originals() {
    std::map<const GameFile*, Draft> files;
    for (const Launch& launch : scenario_.provenance->launches) {
      const auto [file, is_new] = files.try_emplace(launch.file.get());
      if (is_new) file->second = Draft::parse(launch.file->text.text);
      originals_.add(launch.vessel, launched_vessel(launch, file->second, game_, ids_),
                     launch.craft.get(), &launch);
    }
    const std::vector<Draft*> nodes = flight().children("VESSEL");
    for (std::size_t i = 0; i < start_.vessel_count(); ++i) {
      const VesselStatus vessel = start_.vessel(VesselId::at(i));
      if (vessel.is_gone()) continue;
      originals_.add(vessel.id, nodes[input_.places[i]]->take(), vessel.craft);
      taken_[input_.places[i]] = vessel.id;
    }
  }

  /// Whether the game's files describe it. One that they describe only in part is refused.
  bool can_write(const VesselStatus& vessel, Uids& survivors) const {
    if (vessel.craft == nullptr) return originals_.find(vessel.id) != nullptr;
    std::size_t count = 0;
    for (const Part& part : vessel.craft->parts) {
      const auto original = originals_.find(part.id);
      if (original) survivors.insert(original->node().text("uid"));
      count += original ? 1U : 0U;
    }
    if (count > 0 && count < vessel.craft->parts.size())
      refuse(fmt::format("vessel {} has docked with parts that no file of the game's describes",
                         quote(vessel.name)),
             {});
    return count > 0;
  }

  void write_vessels() {
    Uids survivors;
    std::vector<VesselId> known;
    std::vector<VesselId> unknown;
    for (std::size_t i = 0; i < end_.vessel_count(); ++i) {
      const VesselStatus vessel = end_.vessel(VesselId::at(i));
      if (!vessel.is_gone()) (can_write(vessel, survivors) ? known : unknown).push_back(vessel.id);
    }
    CrewBook crew(game_, start_);
    const VesselWriter writer{start_,     end_,      input_.active, end_.carrier(scenario_.active),
                              originals_, survivors, ids_,          crew};
    for (const VesselId id : known) written_.emplace(id, writer.write(id));
    crew.close(end_);

    if (!unknown.empty()) {
      warnings_.push_back(
          {fmt::format("the export leaves out vessel {}{}, since no save or craft file of the "
                       "game's describes it",
                       quote(end_.vessel(unknown[0]).name),
                       unknown.size() > 1 ? fmt::format(" and {} more", unknown.size() - 1) : "")});
    }
    if (crew.empty_seats() > 0) {
      warnings_.push_back({fmt::format(
          "the export leaves {} of the launched seats empty, since no more kerbals are available",
          crew.empty_seats())});
    }
  }

  /// Of the vessel that has its parts now; null if that is not in the export.
  Draft* node_of(VesselId id) {
    const auto found = written_.find(end_.carrier(id));
    return found == written_.end() ? nullptr : &found->second;
  }

  void write_targets() {
    Successors successors;
    for (const auto& [place, id] : taken_) {
      const std::string_view pid = originals_.find(id)->header.text("pid");
      const Draft* const carrier = node_of(id);
      if (!written_.contains(id) && !pid.empty())
        successors.emplace(pid, carrier != nullptr ? carrier->text("pid") : "");
    }
    for (auto& [id, node] : written_) follow_target(node, successors);

    Draft* const active = node_of(scenario_.active);
    const Target& target = scenario_.console.target;
    if (active == nullptr) return;
    if (const auto* body = std::get_if<BodyId>(&target)) target_body(*active, end_.system()[*body]);
    const auto* vessel = std::get_if<VesselId>(&target);
    const Draft* const other = vessel != nullptr ? node_of(*vessel) : nullptr;
    if (other != nullptr && other != active) target_vessel(*active, other->text("pid"));
  }

  /// The save's own keep their order, with those that we could not read. New ones follow.
  void list_vessels() {
    const double saved_active = flight().number("activeVessel", 0);
    const VesselId active = end_.carrier(scenario_.active);
    const bool has_same_active = active == input_.active;
    std::vector<Draft> nodes;
    std::optional<std::size_t> new_active;
    const auto list = [&](VesselId id) {
      auto written = written_.extract(id);
      if (written && id == active && !has_same_active) new_active = nodes.size();
      if (written) nodes.push_back(std::move(written.mapped()));
    };
    const std::vector<Draft*> saved = flight().children("VESSEL");
    for (std::size_t place = 0; place < saved.size(); ++place) {
      const std::size_t count = nodes.size();
      const auto own = taken_.find(place);
      own != taken_.end() ? list(own->second) : nodes.push_back(saved[place]->take());
      if (has_same_active && static_cast<double>(place) == saved_active && nodes.size() > count)
        new_active = count;
    }
    while (!written_.empty()) list(written_.begin()->first);

    const bool had_none = !(saved_active >= 0 && saved_active < static_cast<double>(saved.size()));
    const double place = new_active ? static_cast<double>(*new_active) : stand_in_among(nodes);
    if (place != saved_active && !(had_none && has_same_active))
      flight().set({"activeVessel", place});
    flight().replace_children("VESSEL", std::move(nodes));
  }

  /// For an active vessel that is lost: the newest that can be controlled, or else the first.
  static double stand_in_among(const std::vector<Draft>& nodes) {
    for (std::size_t place = nodes.size(); place-- > 0;) {
      if (nodes[place].text("ctrl") == "True") return static_cast<double>(place);
    }
    return nodes.empty() ? -1 : 0;
  }

  const Scenario& scenario_;
  const GameFile& input_;
  Warnings& warnings_;
  World start_;
  World end_;
  Draft file_;
  Draft& game_;
  FreshIds ids_;
  Originals originals_;
  std::map<std::size_t, VesselId> taken_;  // by the place of its VESSEL in the input
  std::map<VesselId, Draft> written_;
};

}  // namespace

std::string write_save(const Scenario& scenario, Warnings& warnings) {
  return SaveWriter(scenario, warnings).write();
}

}  // namespace periapse::ksp
