// Tells what kind of thing is to be baked, and bakes each of its poses.
#include "periapse/baking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/mesh/mesh_file.hpp"
#include "io/raw_file.hpp"
#include "ksp/cube_poses.hpp"
#include "ksp/model_file.hpp"
#include "ksp/model_library.hpp"
#include "ksp/patching/patcher.hpp"
#include "periapse/files.hpp"
#include "periapse/units.hpp"
#include "vessel/toml/catalogue_file.hpp"

namespace periapse {
namespace {

constexpr std::size_t pose_limit = 1000;           // in one file
constexpr std::size_t element_limit = 20'000'000;  // objects, vertices and triangles in those poses
constexpr double reach_limit = 1e6;                // m from the origin

/// A part that is named is wanted, whatever other mods its :NEEDS asks for.
std::vector<ksp::ConfigNode> top_level_nodes(const ksp::ConfigFile& file) {
  std::vector<ksp::ConfigNode> nodes = file.root().children;
  for (ksp::ConfigNode& node : nodes) {
    if (node.name.starts_with("PART:")) node.name = "PART";
  }
  return nodes;
}

class Baker {
 public:
  Baker(const std::string& path, const BakeFileOptions& options, Warnings& warnings)
      : path_(path), options_(options), warnings_(warnings) {}

  std::vector<BakedPart> run() {
    const std::string kind = extension_of(path_);
    if (kind == ".cfg") return bake_config();
    if (kind == ".toml") return bake_part_types();
    if (kind == ".mu") {
      const auto model = std::make_shared<const ksp::Model>(ksp::read_model(path_));
      return {{stem_of(path_), {bake_puppet("Default", ksp::lone_model(model, 1))}, true}};
    }
    if (kind != ".gltf" && kind != ".glb" && kind != ".obj" && kind != ".stl")
      refuse("only .cfg, .mu, .toml, .gltf, .glb, .obj and .stl files can be baked", path_);
    const Mesh mesh = std::make_shared<const TriangleMesh>(read_mesh_file(path_));
    return {{stem_of(path_), {bake_pose("Default", {{mesh}}, {})}}};
  }

 private:
  BakedPose bake_pose(const std::string& name, std::vector<Component> shapes, BakeOptions options) {
    if (++poses_ > pose_limit)
      refuse(fmt::format("a file has at most {} cubes", pose_limit), path_);
    const Bounds box = options.box ? *options.box : bounds_of(shapes, options.articulation);
    if (!(length(box.centre()) + length(box.size()) / 2 < reach_limit))
      refuse("it reaches more than " + format_length(reach_limit) + " from its origin", path_);
    if (shapes.empty()) warnings_.push_back({"nothing is visible in cube " + quote(name), path_});
    options.resolution = options_.resolution;
    DragCube cube = bake_cube(shapes, options);
    cube.name = name;
    cube.deployment = options.articulation.deployment;
    return {std::move(cube), std::move(shapes), options};
  }

  BakedPose bake_puppet(const std::string& name, const ksp::Puppet& puppet) {
    elements_ += puppet.size();
    if (elements_ > element_limit) {
      refuse(fmt::format("the poses of a file have at most {} vertices and triangles in all",
                         element_limit),
             path_);
    }
    ksp::Figure figure = puppet.figure();
    BakedPose pose = bake_pose(name, std::move(figure.shapes), {.box = figure.box});
    pose.colliders = std::move(figure.colliders);
    return pose;
  }

  BakedPart bake_part(const ksp::ConfigNode& node, ksp::ModelLibrary& library) {
    BakedPart part{.name = std::string(node.get("name").text), .has_game_axes = true};
    ksp::for_each_pose(node, library.assemble(node), warnings_,
                       [&](const std::string& name, const ksp::Puppet& puppet) {
                         part.poses.push_back(bake_puppet(name, puppet));
                         ksp::apply_drag_modifiers(node, part.poses.back().cube);
                       });
    if (const ksp::ConfigNode* given = node.child("DRAG_CUBE"))
      warnings_.push_back(
          given->origin.error("the game goes by this DRAG_CUBE, and does not bake"));
    return part;
  }

  /// The file's own patches are applied, since a part is often a rescaled copy of the one above.
  std::vector<BakedPart> bake_config() {
    const ksp::ConfigFile file = ksp::ConfigFile::read(path_, &warnings_);
    const std::vector<ksp::ConfigNode> nodes = top_level_nodes(file);
    std::vector<const ksp::ConfigNode*> pointers(nodes.size());
    std::ranges::transform(nodes, pointers.begin(), [](const auto& node) { return &node; });
    ksp::Patcher patcher({}, warnings_);
    constexpr std::string_view type = "PART";
    const std::vector<ksp::ConfigNode> sources = patcher.run(pointers, {&type, 1})[type];
    if (sources.empty()) refuse("it has no PART node", path_);

    ksp::ModelLibrary library(path_, options_.game);
    std::vector<BakedPart> parts;
    for (const ksp::ConfigNode& source : sources) {
      try {
        parts.push_back(bake_part(source, library));
      } catch (const Refusal& refusal) {
        const std::string subject = "part " + quote(source.text("name"));
        if (parts.empty() && &source == &sources.back()) throw refusal.about(subject);
        warnings_.push_back(refusal.about(subject + " is left out").error());
      }
    }
    return parts;
  }

  BakedPart bake_part_type(const PartType& type) {
    if (!has_joint(type.shapes, Channel::deployment))
      return {type.name, {bake_pose("Default", type.shapes, {})}};
    return {type.name,
            {bake_pose("RETRACTED", type.shapes, {}),
             bake_pose("DEPLOYED", type.shapes, {.articulation = {.deployment = 1}})}};
  }

  std::vector<BakedPart> bake_part_types() {
    const TomlTable root = TomlTable::read(path_);
    Catalogue catalogue = built_in_catalogue();
    read_catalogue_entries(root, catalogue, warnings_);
    const std::vector<TomlTable> tables = root.tables("part_type");
    if (tables.empty()) refuse("it has no [[part_type]] table", path_);
    std::vector<BakedPart> parts;
    parts.reserve(tables.size());
    for (const TomlTable& table : tables)
      parts.push_back(bake_part_type(*catalogue.find(table.text("name"))));
    return parts;
  }

  const std::string& path_;
  const BakeFileOptions& options_;
  Warnings& warnings_;
  std::size_t poses_ = 0;
  std::size_t elements_ = 0;
};

/// With seven digits, as in the game's older caches.
std::string cube_line(const DragCube& cube) {
  std::string line = "\tcube = " + cube.name;
  for (std::size_t face = 0; face < cube.area.size(); ++face) {
    line += fmt::format(", {:.7g},{:.7g},{:.7g}", cube.area.at(face), cube.coefficient.at(face),
                        cube.depth.at(face));
  }
  for (const auto [x, y, z] : {cube.centre, cube.size})
    line += fmt::format(", {:.7g},{:.7g},{:.7g}", x, y, z);
  return line + '\n';
}

}  // namespace

DragCube BakedPart::in_file_axes(const DragCube& cube) const {
  DragCube theirs = cube;
  if (!has_game_axes) return theirs;
  for (const auto faces :
       {&DragCube::area, &DragCube::coefficient, &DragCube::depth, &DragCube::outline}) {
    for (std::size_t face = 0; face < cube.area.size(); ++face)
      (theirs.*faces).at(face) = (cube.*faces).at(our_face(face));
  }
  std::swap(theirs.centre.y, theirs.centre.z);
  std::swap(theirs.size.y, theirs.size.z);
  return theirs;
}

Result<std::vector<BakedPart>> bake_file(const std::string& path, const BakeFileOptions& options,
                                         std::vector<Error>* warnings) {
  if (options.resolution < 1 || options.resolution > BakeOptions::resolution_limit)
    return Error{fmt::format("the resolution must be from 1 to {}", BakeOptions::resolution_limit)};
  return catch_refusal(warnings,
                       [&](Warnings& found) { return Baker(path, options, found).run(); });
}

Result<Done> save_drag_cubes(std::span<const BakedPart> parts, const std::string& path,
                             bool force) {
  if (extension_of(path) != ".cfg" && extension_of(path) != ".txt")
    return Error{"the name of a file of cubes must end in .cfg or .txt", path};
  std::string text;
  for (const BakedPart& part : parts) {
    text += "// " + printable(part.name) + "\nDRAG_CUBE\n{\n";
    for (const BakedPose& pose : part.poses) text += cube_line(part.in_file_axes(pose.cube));
    text += "}\n";
  }
  return save_file(path, text, OutputKind::drag_cubes, {}, force);
}

}  // namespace periapse
