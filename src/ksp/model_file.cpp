// Records carry no length, so even those that are of no use here must be understood to be passed.
#include "ksp/model_file.hpp"

#include <algorithm>
#include <map>

#include "io/raw_file.hpp"
#include "ksp/model_clips.hpp"
#include "ksp/model_meshes.hpp"

namespace periapse::ksp {
namespace {

constexpr std::int32_t signature = 76543;
constexpr std::int32_t newest_version = 5;

enum class Record : std::uint8_t {
  child = 0,
  end_of_child = 1,
  animation = 2,
  old_mesh_collider = 3,
  old_sphere_collider = 4,
  old_capsule_collider = 5,
  old_box_collider = 6,
  mesh = 7,
  renderer = 8,
  skinned_mesh = 9,
  materials = 10,
  textures = 12,
  light = 23,
  tag_and_layer = 24,
  mesh_collider = 25,
  sphere_collider = 26,
  capsule_collider = 27,
  box_collider = 28,
  wheel_collider = 29,
  camera = 30,
  particles = 31,
  unknown = 255,
};

void skip_material(ByteReader& in, int version) {
  in.text();
  if (version < 4) {
    constexpr std::array<std::size_t, 16> sizes = {0,  20, 40, 40, 60, 56, 76, 96,
                                                   24, 44, 20, 44, 36, 36, 40, 40};
    const auto shader = static_cast<std::size_t>(in.integer());
    if (shader >= sizes.size()) in.refuse("a material has an unknown shader");
    in.take(sizes.at(shader));
    return;
  }
  in.text();
  for (std::size_t left = in.count("properties", 9); left > 0; --left) {
    in.text();
    constexpr std::array<std::size_t, 5> sizes = {16, 16, 4, 4, 20};
    const auto kind = static_cast<std::size_t>(in.integer());
    if (kind >= sizes.size()) in.refuse("a material has a property of an unknown kind");
    in.take(sizes.at(kind));
  }
}

void skip_textures(ByteReader& in) {
  for (std::size_t left = in.count("textures", 5); left > 0; --left) {
    in.text();
    in.take(4);
  }
}

class ModelParser {
 public:
  ModelParser(std::string_view bytes, const std::string& name) : in_(bytes, name) {}

  Model parse() {
    if (in_.integer() != signature) in_.refuse("this is not a .mu model");
    version_ = in_.integer();
    if (version_ < 0 || version_ > newest_version)
      in_.refuse(fmt::format("version {} is not from 0 to {}", version_, newest_version));
    in_.text();
    open_object();
    while (!in_.at_end()) read_record();
    // Nothing marks the end of the file, but the materials come after all the objects.
    if (open_.size() > 1 || awaits_materials_) in_.refuse_end();
    link_bones();
    model_.clips = std::move(clips_).link(model_.objects);
    return std::move(model_);
  }

 private:
  ModelObject& object() { return model_.objects[open_.back()]; }

  void check_limit(std::size_t count, std::size_t limit, std::string_view items) const {
    if (count > limit) in_.refuse(fmt::format("a model has at most {} {}", limit, items));
  }

  void open_object() {
    check_limit(model_.objects.size() + 1, ModelLimits::objects, "objects");
    check_limit(open_.size() + 1, ModelLimits::depth, "levels of objects");
    model_.objects.push_back({std::string(in_.text()),
                              open_.empty() ? 0 : open_.back(),
                              {in_.vector(), {in_.vector(), in_.number()}, in_.vector()}});
    open_.push_back(model_.objects.size() - 1);
  }

  void close_object() {
    if (open_.size() > 1) {
      open_.pop_back();
    } else if (!in_.at_end()) {
      in_.refuse("an object ends that never began");
    }
  }

  void read_record() {
    const std::int32_t code = in_.integer();
    switch (code < 0 || code > 255 ? Record::unknown : static_cast<Record>(code)) {
      using enum Record;
      case child:
        open_object();
        break;
      case end_of_child:
        close_object();
        break;
      case tag_and_layer:
        object().tag = in_.text();
        object().layer = in_.integer();
        break;
      case mesh:
        object().mesh = read_model_mesh(in_);
        bone_names_.erase(open_.back());
        break;
      case renderer:
        in_.take(version_ > 0 ? 2 : 0);  // shadows
        read_renderer();
        break;
      case skinned_mesh:
        read_skinned_mesh();
        break;
      case old_mesh_collider:
      case old_sphere_collider:
      case old_capsule_collider:
      case old_box_collider:
        read_collider(code - static_cast<int>(old_mesh_collider), false);
        break;
      case mesh_collider:
      case sphere_collider:
      case capsule_collider:
      case box_collider:
        read_collider(code - static_cast<int>(mesh_collider), in_.byte() != 0);
        break;
      case animation:
        clips_.read_animation(in_, open_.back());
        break;
      case materials:
        for (std::size_t left = in_.count("materials", 5); left > 0; --left)
          skip_material(in_, version_);
        awaits_materials_ = false;
        break;
      case textures:
        skip_textures(in_);
        break;
      case wheel_collider:
        in_.take(76);
        break;
      case light:
        in_.take(version_ >= 2 ? 36 : 32);
        break;
      case camera:
        in_.take(41);
        break;
      case particles:
        in_.take(290);
        break;
      default:
        in_.refuse(fmt::format("{} is not the code of any record", code));
    }
  }

  void read_renderer() {
    const std::size_t materials = in_.count("materials", 4);
    in_.take(4 * materials);
    awaits_materials_ = awaits_materials_ || materials > 0;
    object().is_rendered = true;
  }

  void read_skinned_mesh() {
    read_renderer();
    const Vec3 centre = in_.vector();
    const Vec3 size = in_.vector();
    in_.take(5);  // quality, and whether it moves while off the screen
    const std::size_t bones = in_.count("bones", 1);
    check_limit(bone_count_ += bones, ModelLimits::bones, "bones");
    std::vector<std::string_view>& names = bone_names_[open_.back()];
    names.resize(bones);
    for (std::string_view& name : names) name = in_.text();

    ModelMesh& mesh = object().mesh = read_model_mesh(in_);
    mesh.box = {};
    for (const double side : {-0.5, 0.5}) mesh.box.include(centre + size * side);
    names.resize(mesh.skin.influences.empty() ? 0 : std::min(bones, mesh.skin.bind_poses.size()));
    if (names.empty()) return;  // it is drawn as if rigid
    for (const auto& influences : mesh.skin.influences) {
      for (const auto [bone, weight] : influences) {
        if (weight != 0 && bone >= names.size())
          in_.refuse(
              fmt::format("a vertex of this mesh follows bone {} of {}", bone, names.size()));
      }
    }
  }

  void read_collider(int kind, bool is_trigger) {
    check_limit(++collider_count_, ModelLimits::colliders, "colliders");
    object().colliders.push_back(
        {read_collider_surface(in_, static_cast<ColliderKind>(kind)), is_trigger});
  }

  /// A bone is the first object of its name. For want of one, the skin's own object serves.
  void link_bones() {
    std::map<std::string_view, std::size_t> named;
    for (std::size_t i = 0; i < model_.objects.size(); ++i)
      named.emplace(model_.objects[i].name, i);
    for (const auto& [owner, names] : bone_names_) {
      std::vector<std::size_t>& bones = model_.objects[owner].mesh.skin.bones;
      bones.assign(names.size(), owner);
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (const auto found = named.find(names[i]); found != named.end()) bones[i] = found->second;
      }
    }
  }

  ByteReader in_;
  int version_ = 0;
  Model model_;
  std::vector<std::size_t> open_;  // the object being read, after its ancestors
  std::map<std::size_t, std::vector<std::string_view>> bone_names_;  // by object
  ClipReader clips_;
  std::size_t bone_count_ = 0;
  std::size_t collider_count_ = 0;
  bool awaits_materials_ = false;
};

}  // namespace

Model parse_model(std::string_view bytes, const std::string& name) {
  return ModelParser(bytes, name).parse();
}

Model read_model(const std::string& path) {
  return parse_model(read_bytes(path, ModelLimits::file_size), path);
}

}  // namespace periapse::ksp
