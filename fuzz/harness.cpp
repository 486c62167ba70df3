// libFuzzer's entry points, and what the targets share.
#include "harness.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <filesystem>
#include <fstream>

#include "core/refusal.hpp"
#include "scenario/tables/system_file.hpp"
#include "vessel/toml/catalogue_file.hpp"

namespace periapse::fuzzing {
namespace {

void write_file(const std::string& path, std::string_view bytes) {
  std::ofstream(path, std::ios::binary).write(bytes.data(), std::ssize(bytes));
}

void plant_seeds(const std::filesystem::path& corpus) {
  for (int index = 0; const std::string& seed : seeds())
    write_file(corpus / fmt::format("seed-{}", index++), seed);
}

}  // namespace

const LoadOptions& stock() {
  static const LoadOptions options{
      .system = value_or_refuse(System::create(stock_system()), {}),
      .catalogue = std::make_shared<const Catalogue>(built_in_catalogue())};
  return options;
}

std::string as_file(std::string_view bytes) {
  static const std::string path = fmt::format("/proc/self/fd/{}", memfd_create("input", 0));
  write_file(path, bytes);
  return path;
}

}  // namespace periapse::fuzzing

// NOLINTBEGIN(readability-identifier-naming)

/// If the first argument is an empty folder, it gets the seeds.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::filesystem::path corpus = *count > 1 ? (*arguments)[1] : "";
  if (is_directory(corpus) && is_empty(corpus)) periapse::fuzzing::plant_seeds(corpus);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static_cast<void>(periapse::catch_refusal([&] {
    periapse::fuzzing::fuzz({bytes, size});
    return periapse::Done{};
  }));
  return 0;
}

// NOLINTEND(readability-identifier-naming)
