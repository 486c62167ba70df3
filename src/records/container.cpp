#include "records/container.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>

#include "platform/paths.hpp"

namespace periapse {
namespace {

/// The first byte is no text, and the line ending shows a transfer that has treated it as text.
constexpr std::string_view signature = "\x89Periapse\r\n\x1a";
constexpr int compression_level = 1;  // doubles gain next to nothing from the slower ones

struct Header {
  std::array<char, signature.size()> start{};
  std::uint32_t version = record_version;
  std::uint32_t frame_size = 0;
  std::uint32_t frame_checksum = 0;
};
static_assert(sizeof(Header) == 24);

std::uint32_t checksum_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// Four bytes are enough to tell, so that even a stump is refused for what it is.
bool has_signature(std::string_view bytes) {
  return bytes.size() >= 4 && signature.starts_with(bytes.substr(0, signature.size()));
}

Error too_large() {
  return {fmt::format("a snapshot holds at most {} GiB", record_size_limit >> 30U)};
}

Error damaged(std::string_view cause) {
  return {fmt::format("the snapshot is damaged: {}", cause)};
}

/// The document grows as it comes, so a false size in the frame takes no memory.
Result<std::string> decompress(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size == ZSTD_CONTENTSIZE_ERROR) return damaged("it holds no zstd frame");
  const bool is_stated = size != ZSTD_CONTENTSIZE_UNKNOWN;  // a frame from a pipe has no size
  if (is_stated && size > record_size_limit) return too_large();
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                     ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  std::string document;
  if (is_stated) document.reserve(static_cast<std::size_t>(size));
  std::string block(ZSTD_DStreamOutSize(), '\0');
  for (ZSTD_inBuffer input{frame.data(), frame.size(), 0};;) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(context.get(), &output, &input);
    if (ZSTD_isError(wanted) != 0) return damaged(ZSTD_getErrorName(wanted));
    if (document.size() + output.pos > record_size_limit) return too_large();
    document.append(block, 0, output.pos);
    if (wanted == 0) return document;
    if (document.size() > size || (output.pos == 0 && input.pos == input.size))
      return damaged("its zstd frame is not of the size that it states");
  }
}

}  // namespace

Result<std::string> seal(std::string_view document) {
  std::string bytes(sizeof(Header) + ZSTD_compressBound(document.size()), '\0');
  if (bytes.size() > record_size_limit) return too_large();
  const std::size_t size = ZSTD_compress(&bytes[sizeof(Header)], bytes.size() - sizeof(Header),
                                         document.data(), document.size(), compression_level);
  if (ZSTD_isError(size) != 0) return Error{ZSTD_getErrorName(size)};
  bytes.resize(sizeof(Header) + size);
  bytes.shrink_to_fit();
  Header header{.frame_size = static_cast<std::uint32_t>(size),
                .frame_checksum = checksum_of(std::string_view(bytes).substr(sizeof(Header)))};
  std::ranges::copy(signature, header.start.begin());
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

Result<std::string> unseal(std::string_view bytes) {
  if (!has_signature(bytes)) return Error{"it is not a Periapse snapshot"};
  if (bytes.size() < sizeof(Header)) return Error{"the snapshot is truncated, within its header"};
  Header header;
  std::memcpy(&header, bytes.data(), sizeof header);
  if (header.version == 0) return damaged("it has no version");
  if (header.version > record_version) {
    return Error{
        fmt::format("the snapshot is of format {}, from a newer release; this one reads "
                    "up to format {}",
                    header.version, record_version)};
  }
  const std::string_view frame = bytes.substr(sizeof header);
  if (frame.size() < header.frame_size) {
    return Error{fmt::format("the snapshot is truncated: it has {} of its {} bytes", bytes.size(),
                             sizeof header + header.frame_size)};
  }
  if (frame.size() > header.frame_size) return damaged("it is longer than its header says");
  if (checksum_of(frame) != header.frame_checksum) return damaged("its checksum does not match");
  return decompress(frame);
}

bool is_record_file(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(platform::to_path(path), error)) return false;
  std::array<char, 4> start{};
  std::ifstream(platform::to_path(path), std::ios::binary).read(start.data(), start.size());
  return has_signature({start.data(), start.size()});
}

Result<std::string> read_record_file(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(platform::to_path(path), error);
  if (error) return Error{"cannot read it: " + error.message()};
  if (size > record_size_limit) return too_large();
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!std::ifstream(platform::to_path(path), std::ios::binary)
           .read(bytes.data(), std::ssize(bytes)))
    return Error{"cannot read it"};
  return bytes;
}

}  // namespace periapse
