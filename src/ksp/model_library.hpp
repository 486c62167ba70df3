#pragma once

#include <filesystem>
#include <map>

#include "io/config_node.hpp"
#include "ksp/puppet.hpp"

namespace periapse::ksp {

/// Finds the models that one config file names, and reads each once.
class ModelLibrary {
 public:
  static constexpr std::size_t model_limit = 256;  // in one part

  /// Models are sought in `game`, if it is not empty, and then in each folder above the config.
  ModelLibrary(const std::string& config_path, const std::string& game);

  /// A PART's models, placed and scaled as the game does.
  Puppet assemble(const ConfigNode& part);

 private:
  [[nodiscard]] std::filesystem::path locate(const ConfigValue& url) const;
  std::shared_ptr<const Model> load(const std::filesystem::path& path);

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> roots_;
  std::map<std::filesystem::path, std::shared_ptr<const Model>> models_;
};

/// A model that no MODEL node places: its root keeps only its scale.
Puppet lone_model(std::shared_ptr<const Model> model, double scale);

}  // namespace periapse::ksp
