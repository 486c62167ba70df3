// OpenGL's objects, with owners. They need a current context, and throw if the driver refuses.
#pragma once

#ifdef PERIAPSE_OPENGL_ES
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

#include <span>
#include <string_view>
#include <utility>

#include "periapse/rotation.hpp"
#include "scene/lens.hpp"

namespace periapse::viewer::gl {

/// The renderer keeps to what OpenGL 3.3 and OpenGL ES 3.0, which is WebGL 2, have in common.
#ifdef PERIAPSE_OPENGL_ES
inline constexpr const char* shader_version = "#version 300 es";
#else
inline constexpr const char* shader_version = "#version 330 core";
#endif

/// `Make` and `Drop` point to a pair such as glGenBuffers and glDeleteBuffers.
template <auto Make, auto Drop>
class Object {
 public:
  Object() { (*Make)(1, &name_); }
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object() { (*Drop)(1, &name_); }

  operator GLuint() const { return name_; }

 private:
  GLuint name_ = 0;
};

using Buffer = Object<&glGenBuffers, &glDeleteBuffers>;
using Framebuffer = Object<&glGenFramebuffers, &glDeleteFramebuffers>;
using Renderbuffer = Object<&glGenRenderbuffers, &glDeleteRenderbuffers>;
using Texture = Object<&glGenTextures, &glDeleteTextures>;
using VertexArray = Object<&glGenVertexArrays, &glDeleteVertexArrays>;

/// Leaves the buffer bound.
template <class Items>
void upload(GLenum target, const Buffer& buffer, const Items& items, GLenum usage) {
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(std::span(items).size_bytes()), items.data(), usage);
}

struct Attribute {
  GLint count = 0;
  std::size_t offset = 0;
  GLenum type = GL_FLOAT;  // bytes are read as shares of 255
};

/// Of the bound buffer, at consecutive locations of the bound vertex array.
void describe(GLuint first_location, std::size_t stride,
              std::initializer_list<Attribute> attributes, bool is_per_instance = false);

/// The text of a file of shaders/, which the build embeds.
std::string_view shader_text(std::string_view name);

class Program {
 public:
  /// The files are joined, and compiled once with VERTEX defined and once with FRAGMENT.
  explicit Program(std::initializer_list<std::string_view> files);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(name_); }

  void use() const { glUseProgram(name_); }

  /// It must be in use. A uniform that it lacks is passed over.
  void set(const char* uniform, double value) const;
  void set(const char* uniform, int value) const;
  void set(const char* uniform, bool value) const { set(uniform, value ? 1 : 0); }
  void set(const char* uniform, Size value) const;
  void set(const char* uniform, Vec3 value) const;
  void set(const char* uniform, const Mat3& value) const;
  void set_whole(const char* uniform, Vec3 value) const;

 private:
  GLuint name_;
};

/// Somewhere to draw that is not a window.
class Target {
 public:
  /// With no samples, it has no depth either: it is only for copying to and reading.
  Target(Size size, int samples);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] int samples() const { return samples_; }
  [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }
  /// Leaves the other bound. One with several samples cannot be stretched.
  void copy_to(GLuint other, Size other_size) const;

 private:
  Size size_;
  int samples_;
  Framebuffer framebuffer_;
  Renderbuffer colour_;
  Renderbuffer depth_;
};

}  // namespace periapse::viewer::gl
