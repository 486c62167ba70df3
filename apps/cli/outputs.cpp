#include "outputs.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>

#include "input.hpp"
#include "periapse/charts.hpp"
#include "platform/paths.hpp"

namespace periapse::cli {

void check_outputs(std::span<const OutputFile> outputs, const CommonOptions& common,
                   const std::vector<std::string>& inputs) {
  std::vector<std::filesystem::path> seen;
  for (const auto& [path, kind] : outputs) {
    if (kind == OutputKind::picture) must(Picture::check_path(path));
    must(check_output(path, kind, inputs, common.force));
    const std::filesystem::path file = platform::to_path(path);
    if (std::ranges::any_of(seen, std::bind_front(platform::is_same_place, file)))
      throw Refusal({"two outputs have this name", path});
    seen.push_back(file);
  }
}

void check_picture(const CommonOptions& common, const std::vector<std::string>& inputs) {
  if (common.output)
    check_outputs(std::array{OutputFile{*common.output, OutputKind::picture}}, common, inputs);
}

}  // namespace periapse::cli
