// Writes .mu files by hand, record by record, in the game's axes.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "periapse/math.hpp"

namespace periapse::testing {

class ModelBytes {
 public:
  struct Curve {
    std::string path;
    std::string property;
    double start = 0;
    double end = 0;  // two seconds on, by a straight line
  };

  explicit ModelBytes(int version = 5) : version_(version) {
    integers({76543, version}).text("model").object("root", {}, {1, 1, 1});
  }

  ModelBytes& integers(std::initializer_list<int> values) {
    for (const int value : values) {
      for (unsigned shift = 0; shift < 32; shift += 8)
        bytes_ += static_cast<char>(static_cast<std::uint32_t>(value) >> shift);
    }
    return *this;
  }
  ModelBytes& numbers(std::initializer_list<double> values) {
    for (const double value : values) integers({std::bit_cast<int>(static_cast<float>(value))});
    return *this;
  }
  ModelBytes& vector(Vec3 v) { return numbers({v.x, v.y, v.z}); }
  ModelBytes& fill(std::size_t count, char byte = 0) {
    bytes_.append(count, byte);
    return *this;
  }
  ModelBytes& text(const std::string& value) {
    if (value.size() >= 128) bytes_ += static_cast<char>(128 + value.size() % 128);
    bytes_ += static_cast<char>(value.size() >= 128 ? value.size() / 128 : value.size());
    bytes_ += value;
    return *this;
  }

  ModelBytes& open(const std::string& name, Vec3 position = {}, Vec3 scale = {1, 1, 1}) {
    return integers({0}).object(name, position, scale);
  }
  ModelBytes& close() { return integers({1}); }
  ModelBytes& tag(const std::string& name, int layer) {
    return integers({24}).text(name).integers({layer});
  }

  /// A mesh block for a cube of side 1, still open for more arrays. Odd vertices are at +x.
  ModelBytes& cube_arrays() {
    integers({13, 8, 1, 14});
    for (const double z : {-0.5, 0.5})
      numbers({-0.5, -0.5, z, 0.5, -0.5, z, -0.5, 0.5, z, 0.5, 0.5, z});
    integers({15}).fill(64).integers({32}).fill(32).integers({19, 36});
    return integers({0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5});
  }
  ModelBytes& visible_cube() {
    return integers({7}).cube_arrays().integers({22, 8}).fill(2).integers({1, 0});
  }
  ModelBytes& box(const std::string& name, Vec3 position, Vec3 size) {
    return open(name, position, size).visible_cube().close();
  }

  /// A cube whose +x side follows the bone "tip" and whose other side follows "root".
  ModelBytes& skinned_cube(Vec3 stored_size) {
    integers({9, 1, 0}).vector({}).vector(stored_size).fill(5);
    integers({2}).text("root").text("tip").cube_arrays().integers({20});
    for (int vertex = 0; vertex < 8; ++vertex) integers({vertex % 2}).numbers({1}).fill(24);
    integers({21, 2});
    for (const double x : {0.0, -0.5}) numbers({1, 0, 0, x, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    return integers({22});
  }

  ModelBytes& clip(const std::string& name, const std::vector<Curve>& curves) {
    integers({2, 1}).text(name).fill(28).integers({static_cast<int>(curves.size())});
    for (const auto& [path, property, start, end] : curves) {
      const double slope = (end - start) / 2;
      text(path).text(property).integers({0, 8, 8, 2});
      numbers({0, start, slope, slope, 0, 2, end, slope, slope, 0});
    }
    return text(name).fill(1);
  }

  /// The whole file, ended by its one material.
  std::string finish() {
    integers({10, 1}).text("paint");
    if (version_ < 4) return integers({3}).fill(40).bytes_;
    text("KSP/Diffuse").integers({2}).text("_Color").integers({0}).fill(16);
    return text("_MainTex").integers({4}).fill(20).bytes_;
  }

 private:
  ModelBytes& object(const std::string& name, Vec3 position, Vec3 scale) {
    return text(name).vector(position).numbers({0, 0, 0, 1}).vector(scale);
  }

  int version_;
  std::string bytes_;
};

}  // namespace periapse::testing
