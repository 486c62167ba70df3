#include "formats/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "core/text.hpp"
#include "formats/refusal.hpp"

namespace periapse {
namespace {

bool is_ascii(std::string_view text) {
  unsigned char all = 0;
  for (const char c : text) all |= static_cast<unsigned char>(c);
  return all < 0x80;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!take_code_point(text)) return false;
  }
  return true;
}

void append_windows_1252(std::string& text, std::string_view line) {
  // Bytes 0x80 to 0x9f; the rest are their own code points.
  constexpr std::u16string_view upper = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  static_assert(upper.size() == 32);
  for (const char c : line) {
    const auto byte = static_cast<unsigned char>(c);
    append_code_point(text, byte >= 0x80 && byte < 0xa0 ? upper[byte - 0x80U] : char32_t{byte});
  }
}

/// Decides line by line, since files that were joined or edited can mix encodings.
void append_line(std::string& text, std::string_view line) {
  if (is_ascii(line)) {
    text += line;
  } else if (is_utf8(line)) {
    text += line.substr(line.starts_with("\xef\xbb\xbf") ? 3 : 0);
  } else {
    append_windows_1252(text, line);
  }
  text += '\n';
}

/// Returns the number of lines. Carriage returns before a line feed belong to it; others end lines.
int append_lines_of(std::string& text, std::string_view bytes) {
  int count = 0;
  while (!bytes.empty()) {
    std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    while (line.ends_with('\r')) line.remove_suffix(1);
    for (std::size_t end = 0; end != std::string_view::npos; ++count) {
      end = line.find('\r');
      append_line(text, line.substr(0, end));
      line.remove_prefix(std::min(end, line.size() - 1) + 1);
    }
  }
  return count;
}

/// Of the last whole line that ends at `from` or later, or else 0. A carriage return at the very
/// end may yet be followed by its line feed.
std::size_t end_of_lines(std::string_view text, std::size_t from) {
  const std::string_view fresh = text.substr(from);
  if (const std::size_t feed = fresh.rfind('\n'); feed != std::string_view::npos)
    return from + feed + 1;
  const std::size_t last = fresh.substr(0, fresh.find_last_not_of('\r') + 1).rfind('\r');
  return last == std::string_view::npos ? 0 : from + last + 1;
}

}  // namespace

TextFile::TextFile(std::string path, std::size_t size_limit, std::size_t line_limit)
    : path_(std::move(path)), size_limit_(size_limit), line_limit_(line_limit) {
  std::error_code error;
  if (std::filesystem::is_directory(path_, error)) refuse("this is a folder, not a file", path_);
  stream_.open(path_, std::ios::binary);
  if (!stream_) refuse("cannot open it: " + std::generic_category().message(errno), path_);
  const auto size = std::filesystem::file_size(path_, error);
  if (!error) check_file_size(size, size_limit_, path_);
}

void TextFile::detect_encoding(std::string& block) {
  if (block.starts_with("PK\3\4"))
    refuse("this is a zip archive or a workbook; unpack it, or save it as CSV", path_);
  const bool two_bytes = block.size() >= 2;
  encoding_ = Encoding::bytes;
  if (block.starts_with("\xff\xfe") || (two_bytes && block[0] != 0 && block[1] == 0)) {
    encoding_ = Encoding::utf16_little;
  } else if (block.starts_with("\xfe\xff") || (two_bytes && block[0] == 0 && block[1] != 0)) {
    encoding_ = Encoding::utf16_big;
  } else if (block.starts_with("\xef\xbb\xbf")) {
    block.erase(0, 3);
  }
}

void TextFile::append_utf16(const std::string& block) {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  for (std::size_t i = 0; i + 1 < block.size(); i += 2) {
    const char32_t unit = char32_t{static_cast<unsigned char>(block[i + high])} << 8U |
                          static_cast<unsigned char>(block[i + 1 - high]);
    if (unit >= 0xd800 && unit < 0xdc00) {
      high_surrogate_ = unit - 0xd800;
    } else if (unit >= 0xdc00 && unit < 0xe000) {
      append_code_point(pending_, 0x10000 + (high_surrogate_ << 10U) + (unit - 0xdc00));
    } else {
      append_code_point(pending_, unit);
    }
  }
}

bool TextFile::read_block() {
  // Small at first, because most files are.
  std::string block(size_read_ == 0 ? mebibyte / 16 : mebibyte, '\0');
  stream_.read(block.data(), static_cast<std::streamsize>(block.size()));
  if (stream_.bad()) refuse("cannot read it: " + std::generic_category().message(errno), path_);
  block.resize(static_cast<std::size_t>(stream_.gcount()));
  size_read_ += block.size();
  check_file_size(size_read_, size_limit_, path_);
  if (encoding_ == Encoding::unknown) detect_encoding(block);
  const std::size_t known = pending_.size();
  if (encoding_ == Encoding::bytes) {
    pending_ += block;
  } else {
    append_utf16(block);
  }
  if (const std::size_t zero = pending_.find('\0', known); zero != std::string::npos) {
    const auto lines = std::ranges::count(std::string_view(pending_).substr(0, zero), '\n');
    refuse("this is not a text file: it holds a zero byte", path_,
           lines_read_ + static_cast<int>(lines) + 1);
  }
  return !stream_.eof();
}

bool TextFile::append_lines(std::string& text) {
  std::size_t whole = 0;
  while (whole == 0 && !stream_.eof()) {
    if (pending_.size() > line_limit_) {
      refuse(fmt::format("a line is longer than the limit of {} MiB", line_limit_ / mebibyte),
             path_, lines_read_ + 1);
    }
    const std::size_t searched = pending_.size();
    whole = read_block() ? end_of_lines(pending_, searched) : pending_.size();
  }
  lines_read_ += append_lines_of(text, std::string_view(pending_).substr(0, whole));
  pending_.erase(0, whole);
  return whole > 0;
}

std::string read_text(const std::string& path, std::size_t size_limit) {
  TextFile file(path, size_limit);
  std::string text;
  while (file.append_lines(text)) continue;
  return text;
}

}  // namespace periapse
