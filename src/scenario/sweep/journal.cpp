#include "scenario/sweep/journal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <bit>
#include <filesystem>
#include <fstream>

#include "platform/last_error.hpp"
#include "platform/paths.hpp"

namespace periapse {
namespace {

constexpr std::string_view signature = "Periapse sweep journal 1\n";
constexpr std::size_t result_size_limit = 1U << 20U;  // bytes

struct Envelope {
  std::uint32_t size = 0;
  std::uint32_t checksum = 0;

  static Envelope of(std::string_view bytes) {
    return {static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(digest_of(bytes))};
  }
};

using EnvelopeBytes = std::array<char, sizeof(Envelope)>;

std::string words_of(const Trait& trait) {
  return fmt::format("{} {:016x} ", trait.name, trait.digest);
}

}  // namespace

bool is_journal_of_first_release(const std::string& path) {
  constexpr std::size_t header_limit = 512;  // bytes
  std::error_code error;
  if (!std::filesystem::is_regular_file(platform::to_path(path), error)) return false;
  std::string start(header_limit, '\0');
  std::ifstream(platform::to_path(path), std::ios::binary).read(start.data(), std::ssize(start));
  const std::size_t end = start.find('\n', signature.size());
  return start.starts_with(signature) && end != std::string::npos && start.find("equipment") > end;
}

Journal::Journal(std::string path, std::span<const Trait> traits) : path_(std::move(path)) {
  open_and_lock();
  std::string header(signature);
  std::string first_header;  // as release 1.0 wrote it
  for (const Trait& trait : traits) {
    if (trait.is_added && first_header.empty()) first_header = header + '\n';
    header += words_of(trait);
  }
  header += '\n';
  std::string found = read(first_header.size());
  if (found == first_header) return;
  found += read(header.size() - first_header.size());
  if (found == header) return;
  if (found.starts_with(signature) && !header.starts_with(found)) refuse_header(found, traits);
  check(platform::truncate(file_.get(), 0));
  try {
    write(header);
  } catch (const Refusal&) {
    std::error_code ignored;
    std::filesystem::remove(platform::to_path(path_), ignored);
    throw;
  }
}

void Journal::open_and_lock() {
  check(platform::open_log(platform::to_path(path_), file_));
  if (!platform::try_lock(file_.get()))
    refuse("this journal is in use by a sweep that is still running", path_);
  check(platform::error_unless(std::fseek(file_.get(), 0, SEEK_SET) == 0));
}

void Journal::refuse_header(std::string_view header, std::span<const Trait> traits) const {
  std::vector<std::string_view> changed;
  for (const Trait& trait : traits) {
    // The equipment's digest covers the craft, the system and the ground too.
    if (header.find(words_of(trait)) == std::string_view::npos &&
        !(trait.is_added && !changed.empty()))
      changed.push_back(trait.name);
  }
  refuse(fmt::format("this is the journal of a sweep that differs in its {}; go back to that "
                     "sweep, or remove the journal to start afresh",
                     changed.empty() ? "header" : fmt::to_string(fmt::join(changed, " and "))),
         path_);
}

void Journal::replay(const std::function<void(CaseResult)>& take) {
  std::int64_t whole = std::ftell(file_.get());
  while (const std::optional<std::string> bytes = read_entry()) {
    Result<CaseResult> result = CaseResult::restore(*bytes);
    if (!result) break;
    if (!is_unchecked_success(*result, *bytes)) take(*std::move(result));
    whole += static_cast<std::int64_t>(sizeof(Envelope) + bytes->size());
  }
  check(platform::truncate(file_.get(), whole));
}

void Journal::append(const CaseResult& result) {
  const std::string bytes = result.bytes();
  const auto envelope = std::bit_cast<EnvelopeBytes>(Envelope::of(bytes));
  write(std::string(envelope.begin(), envelope.end()) + bytes);
}

std::string Journal::read(std::size_t size) {
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file_.get()));
  check(platform::error_unless(std::ferror(file_.get()) == 0));
  return bytes;
}

std::optional<std::string> Journal::read_entry() {
  EnvelopeBytes start{};
  if (read(start.size()).copy(start.data(), start.size()) < start.size()) return std::nullopt;
  const auto envelope = std::bit_cast<Envelope>(start);
  if (envelope.size > result_size_limit) return std::nullopt;
  std::string bytes = read(envelope.size);
  if (Envelope::of(bytes).checksum != envelope.checksum) return std::nullopt;
  return bytes;
}

/// With no fsync: what a power cut tears fails its checksum, and is flown again.
void Journal::write(std::string_view bytes) { check(platform::append_whole(file_.get(), bytes)); }

void Journal::check(std::error_code error) const {
  if (error) refuse("cannot keep the journal: " + error.message(), path_);
}

}  // namespace periapse
