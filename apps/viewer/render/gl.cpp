#include "render/gl.hpp"

#include <stdexcept>

#include "scene/scene.hpp"

namespace periapse::viewer::gl {
namespace {

void attach_stage(GLuint program, GLenum stage, const std::string& text) {
  const GLuint shader = glCreateShader(stage);
  const char* const start = text.c_str();
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  GLint is_compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glDeleteShader(shader);
  if (is_compiled == 0)
    throw std::runtime_error(std::string("the graphics driver refused a shader: ") + log.data());
}

}  // namespace

void describe(GLuint first_location, std::size_t stride,
              std::initializer_list<Attribute> attributes, bool is_per_instance) {
  for (GLuint location = first_location; const auto& [count, offset, type] : attributes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in a pointer's place.
    const void* const place = reinterpret_cast<const void*>(offset);
    glVertexAttribPointer(location, count, type, GL_TRUE, static_cast<GLsizei>(stride), place);
    glVertexAttribDivisor(location, is_per_instance ? 1 : 0);
    glEnableVertexAttribArray(location++);
  }
}

Program::Program(std::initializer_list<std::string_view> files) : name_(glCreateProgram()) {
  std::string text(shader_text("camera"));
  for (const std::string_view file : files) text += shader_text(file);
  const std::string version = shader_version;
  attach_stage(name_, GL_VERTEX_SHADER, version + "\n#define VERTEX\n#define VARYING out\n" + text);
  attach_stage(name_, GL_FRAGMENT_SHADER,
               version + "\n#define FRAGMENT\n#define VARYING in\n" + text);
  glLinkProgram(name_);
  GLint is_linked = 0;
  glGetProgramiv(name_, GL_LINK_STATUS, &is_linked);
  if (is_linked != 0) return;
  std::array<char, 2048> log{};
  glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
  throw std::runtime_error(std::string("the graphics driver refused a program: ") + log.data());
}

void Program::set(const char* uniform, double value) const {
  glUniform1f(glGetUniformLocation(name_, uniform), static_cast<float>(value));
}

void Program::set(const char* uniform, int value) const {
  glUniform1i(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, Size value) const {
  glUniform2f(glGetUniformLocation(name_, uniform), static_cast<float>(value.width),
              static_cast<float>(value.height));
}

void Program::set(const char* uniform, Vec3 value) const {
  glUniform3fv(glGetUniformLocation(name_, uniform), 1, to_floats(value).data());
}

void Program::set(const char* uniform, const Mat3& value) const {
  const std::array columns = {to_floats(value.x), to_floats(value.y), to_floats(value.z)};
  glUniformMatrix3fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, columns[0].data());
}

void Program::set_whole(const char* uniform, Vec3 value) const {
  glUniform3i(glGetUniformLocation(name_, uniform), static_cast<GLint>(value.x),
              static_cast<GLint>(value.y), static_cast<GLint>(value.z));
}

Target::Target(Size size, int samples) : size_(size), samples_(samples) {
  const auto attach = [&](const Renderbuffer& buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    // Asked for one sample, a driver may give several.
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, size.width,
                                     size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  if (samples > 0) attach(depth_, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw std::runtime_error("the graphics driver cannot draw a picture of this size");
}

void Target::copy_to(GLuint other, Size other_size) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, other);
  glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, other_size.width, other_size.height,
                    GL_COLOR_BUFFER_BIT, size_ == other_size ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, other);
}

}  // namespace periapse::viewer::gl
