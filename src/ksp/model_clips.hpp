// The records of a .mu file that hold animations.
#pragma once

#include <span>

#include "ksp/byte_reader.hpp"
#include "ksp/model.hpp"

namespace periapse::ksp {

/// A track names its object by a path, which may lead to one that is still to come in the file.
class ClipReader {
 public:
  /// Its paths start from the object `owner`. The file's bytes must outlive this reader.
  void read_animation(ByteReader& in, std::size_t owner);

  /// Once all the objects are read. A path that leads nowhere is common, and its track is dropped.
  std::vector<Clip> link(std::span<const ModelObject> objects) &&;

 private:
  struct Path {
    std::size_t start;
    std::string_view steps;  // names, with slashes between
  };

  void read_curve(ByteReader& in, std::size_t owner, Clip& clip);

  std::vector<Clip> clips_;  // until they are linked, a track's object is its place in `paths_`
  std::vector<Path> paths_;
};

}  // namespace periapse::ksp
