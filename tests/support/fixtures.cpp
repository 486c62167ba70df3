#include "support/fixtures.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "platform/process.hpp"

namespace periapse::testing {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> fields_of(const std::string& line, char separator) {
  std::vector<std::string> fields;
  std::istringstream stream(line);
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
  return fields;
}

}  // namespace

const std::shared_ptr<const System>& kerbol() {
  static const auto system = must(load_terrain(*rugged_kerbol(), "smooth"));
  return system;
}

const std::shared_ptr<const System>& rugged_kerbol() {
  static const auto system = must(load_system());
  return system;
}

const Body& body_named(std::string_view name) { return (*kerbol())[must(kerbol()->find(name))]; }

std::string write_file(const std::string& name, std::string_view content) {
  static const platform::TemporaryFolder folder;
  const fs::path path = folder.path() / name;
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
  return path;
}

std::string corpus_path(const std::string& relative) {
  const char* const root = std::getenv("PERIAPSE_CORPUS");
  return root == nullptr || *root == 0 ? "" : root + ("/" + relative);
}

std::vector<std::string> corpus_files(const std::string& folder, const std::string& extension) {
  std::vector<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(corpus_path(folder))) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::vector<Row> read_rows(const std::string& path, char separator) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  const std::vector<std::string> header = fields_of(line, separator);
  std::vector<Row> rows;
  while (std::getline(file, line)) {
    std::vector<std::string> fields = fields_of(line, separator);
    fields.resize(header.size());
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < header.size(); ++i) row[header[i]] = fields[i];
  }
  return rows;
}

double number(const Row& row, const std::string& column) { return std::stod(row.at(column)); }

std::vector<Event> run_until(World& world, double end, double step) {
  std::vector<Event> events;
  while (world.time() < Time(end)) {
    const auto found =
        world.advance_to(step < Time(end) - world.time() ? world.time() + step : Time(end));
    events.insert(events.end(), found.begin(), found.end());
  }
  return events;
}

}  // namespace periapse::testing
