#include "outputs.hpp"

#include <array>
#include <filesystem>
#include <set>

#include "input.hpp"
#include "periapse/charts.hpp"

namespace periapse::cli {

namespace fs = std::filesystem;

void check_outputs(std::span<const OutputFile> outputs, const CommonOptions& common,
                   const std::vector<std::string>& inputs) {
  std::set<fs::path> seen;
  for (const auto& [path, kind] : outputs) {
    if (kind == OutputKind::picture) must(Picture::check_path(path));
    must(check_output(path, kind, inputs, common.force));
    if (!seen.insert(fs::weakly_canonical(fs::absolute(path))).second)
      throw Refusal({"two outputs have this name", path});
  }
}

void check_picture(const CommonOptions& common, const std::vector<std::string>& inputs) {
  if (common.output)
    check_outputs(std::array{OutputFile{*common.output, OutputKind::picture}}, common, inputs);
}

}  // namespace periapse::cli
