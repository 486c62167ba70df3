#include "io/text_file.hpp"

#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/memorybuffer.h>
#include <rapidjson/memorystream.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <system_error>

#include "core/refusal.hpp"
#include "platform/paths.hpp"

namespace periapse {
namespace {

constexpr std::size_t block_size = mebibyte / 16;
constexpr std::size_t longest_character = 4;  // bytes, in any of the encodings

/// The code units of one encoding, as a stream for RapidJSON.
template <class Encoding>
struct CodeUnits {
  using Ch = typename Encoding::Ch;

  Ch Take() { return Encoding::Take(bytes); }  // NOLINT(readability-identifier-naming)

  rapidjson::MemoryStream bytes;
};

/// Moves characters from `bytes` to `text` while more than `kept` bytes are left. Returns false at
/// one that is malformed.
template <class Encoding>
[[gnu::flatten]] bool transcode(std::string& bytes, std::size_t kept, std::string& text) {
  const std::size_t known = text.size();
  text.resize(known + bytes.size() * 3 / 2 + longest_character);
  CodeUnits<Encoding> source{{bytes.data(), bytes.size()}};
  rapidjson::InsituStringStream target(&text[known]);
  target.PutBegin();
  bool is_sound = true;
  const std::size_t end = bytes.size() - std::min(kept, bytes.size());
  for (unsigned code_point = 0; is_sound && source.bytes.Tell() < end;) {
    is_sound = Encoding::Decode(source, &code_point);
    if (is_sound) rapidjson::UTF8<>::Encode(target, code_point);
  }
  text.resize(known + target.PutEnd(&text[known]));
  bytes.erase(0, source.bytes.Tell());
  return is_sound;
}

/// In the order of `rapidjson::UTFType`. Reading through the stream that names the encoding would
/// cost two indirect calls a byte.
constexpr std::array transcoders = {
    transcode<rapidjson::UTF8<>>, transcode<rapidjson::UTF16LE<unsigned>>,
    transcode<rapidjson::UTF16BE<unsigned>>, transcode<rapidjson::UTF32LE<>>,
    transcode<rapidjson::UTF32BE<>>};

template <class Encoding>
std::string encode(const std::string& text) {
  rapidjson::MemoryBuffer bytes;
  rapidjson::EncodedOutputStream<Encoding, rapidjson::MemoryBuffer> target(bytes, false);
  rapidjson::MemoryStream source(text.data(), text.size());
  for (unsigned code_point = 0;
       source.Tell() < text.size() && rapidjson::UTF8<>::Decode(source, &code_point);)
    Encoding::Encode(target, code_point);
  return {bytes.GetBuffer(), bytes.GetSize()};
}

constexpr std::array encoders = {encode<rapidjson::UTF8<>>, encode<rapidjson::UTF16LE<unsigned>>,
                                 encode<rapidjson::UTF16BE<unsigned>>, encode<rapidjson::UTF32LE<>>,
                                 encode<rapidjson::UTF32BE<>>};

rapidjson::UTFType encoding_of(std::string_view start) {
  rapidjson::MemoryStream bytes(start.data(), start.size());
  return rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(bytes).GetType();
}

/// Files that were joined have a byte order mark at the start of each piece.
void append_line(std::string& text, std::string_view line) {
  constexpr std::string_view mark = "\ufeff";
  text += line.substr(line.starts_with(mark) ? mark.size() : 0);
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
  const std::filesystem::path file = platform::to_path(path_);
  if (std::filesystem::is_directory(file, error)) refuse("this is a folder, not a file", path_);
  stream_.open(file, std::ios::binary);
  if (!stream_) refuse("cannot open it: " + std::generic_category().message(errno), path_);
  const auto size = std::filesystem::file_size(file, error);
  if (!error) check_file_size(size, size_limit_, path_);
}

void TextFile::refuse_last_line(std::string cause) const {
  std::string lines;
  refuse(std::move(cause), path_, lines_read_ + append_lines_of(lines, pending_ + '?'));
}

bool TextFile::read_block() {
  const bool is_first = size_read_ == 0;
  const std::size_t held = undecoded_.size();
  undecoded_.resize(held + block_size);
  stream_.read(&undecoded_[held], block_size);
  if (stream_.bad()) refuse("cannot read it: " + std::generic_category().message(errno), path_);
  undecoded_.resize(held + static_cast<std::size_t>(stream_.gcount()));
  size_read_ += undecoded_.size() - held;
  check_file_size(size_read_, size_limit_, path_);
  if (is_first && undecoded_.starts_with("PK\3\4"))
    refuse("this is a zip archive or a workbook; unpack it, or save it as CSV", path_);
  if (is_first) encoding_ = encoding_of(undecoded_);

  const std::size_t known = pending_.size();
  const std::size_t kept = stream_.eof() ? 0 : longest_character - 1;
  const bool is_sound = transcoders.at(encoding_)(undecoded_, kept, pending_);
  if (const std::size_t zero = pending_.find('\0', known); zero != std::string::npos) {
    pending_.resize(zero);
    refuse_last_line("this is not a text file: it holds a zero byte");
  }
  if (!is_sound) refuse_last_line("this is not UTF-8 or UTF-16 text; save it as UTF-8");
  if (copy_ != nullptr) {
    copy_->text.append(pending_, known);
    copy_->encoding = encoding_;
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

std::string ExactText::bytes() const { return encoders.at(encoding)(text); }

std::string read_text(const std::string& path, std::size_t size_limit, ExactText* copy) {
  TextFile file(path, size_limit);
  if (copy != nullptr) file.keep_copy(*copy);
  std::string text;
  while (file.append_lines(text)) continue;
  return text;
}

}  // namespace periapse
