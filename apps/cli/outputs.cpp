#include "outputs.hpp"

#include <filesystem>
#include <fstream>
#include <set>

#include "input.hpp"
#include "periapse/charts.hpp"
#include "platform/files.hpp"

namespace periapse::cli {

namespace fs = std::filesystem;

namespace {

/// A scenario names craft and systems that the command line does not, and they are inputs too.
bool is_design(const std::string& path) {
  constexpr int snapshot_mark = 0x89;
  const fs::path extension = fs::path(path).extension();
  if (extension != ".toml" && extension != ".craft") return false;
  const int first = std::ifstream(path, std::ios::binary).peek();
  return first != std::ifstream::traits_type::eof() && first != snapshot_mark;
}

}  // namespace

void check_not_input(const std::string& output, const std::string& input) {
  std::error_code missing;
  if (fs::equivalent(output, input, missing))
    throw BadInput({"this is the input, which is never changed", output});
}

void check_writable(const std::string& output, const CommonOptions& common) {
  if (output.empty()) throw BadInput({"an output file needs a name"});
  for (const std::string& input :
       {common.input, common.system.value_or(""), common.game.value_or("")})
    check_not_input(output, input);
  std::error_code missing;
  if (fs::exists(output, missing) && !fs::is_regular_file(output, missing))
    throw BadInput({"cannot write it: something other than a file has that name", output});
  if (is_design(output))
    throw BadInput({"this is a craft, a scenario or a system, which is never changed", output});
  if (const std::error_code error = platform::check_creatable(output))
    throw BadInput({"cannot write it: " + error.message(), output});
}

void check_distinct(std::span<const std::string> outputs) {
  std::set<fs::path> seen;
  for (const std::string& output : outputs) {
    if (!seen.insert(fs::weakly_canonical(fs::absolute(output))).second)
      throw BadInput({"two outputs have this name", output});
  }
}

void check_picture(const CommonOptions& common) {
  if (!common.output) return;
  must(Picture::check_path(*common.output));
  check_writable(*common.output, common);
}

}  // namespace periapse::cli
