// The one place where bytes become text.
#pragma once

#include <fstream>
#include <string>

#include "io/raw_file.hpp"

namespace periapse {

/// A file's text with its own line endings and byte order marks, to be written back as it was.
struct ExactText {
  std::string text;          // UTF-8
  std::size_t encoding = 0;  // RapidJSON's number for that of the file

  [[nodiscard]] std::string bytes() const;
};

/// Reads UTF-8 or UTF-16, with or without a byte order mark and with any line ending, as UTF-8
/// whose lines end in a line feed. Any other encoding is refused, since it could only be guessed.
class TextFile {
 public:
  static constexpr std::size_t usual_line_limit = 16 * mebibyte;

  /// Refuses a file of more than `size_limit` bytes, before reading it where the size is known.
  TextFile(std::string path, std::size_t size_limit, std::size_t line_limit = usual_line_limit);

  /// Appends a block of whole lines. Returns false once there is nothing left.
  bool append_lines(std::string& text);

  /// All that is read from now on is added to `copy`, too.
  void keep_copy(ExactText& copy) { copy_ = &copy; }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] int lines_read() const { return lines_read_; }

 private:
  /// Adds a block of the file to `pending_`. Returns false at the end.
  bool read_block();
  /// Blames the line in which `pending_` ends.
  [[noreturn]] void refuse_last_line(std::string cause) const;

  std::string path_;
  std::ifstream stream_;
  std::size_t size_limit_;
  std::size_t line_limit_;
  std::size_t size_read_ = 0;
  int lines_read_ = 0;
  std::size_t encoding_ = 0;  // RapidJSON's number for it
  std::string undecoded_;     // the last bytes of a block, which may be part of a character
  std::string pending_;       // the start of a line that has not ended yet
  ExactText* copy_ = nullptr;
};

std::string read_text(const std::string& path, std::size_t size_limit, ExactText* copy = nullptr);

}  // namespace periapse
