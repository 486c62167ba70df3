// A file of results that only grows, and that may be cut off at any byte.
#pragma once

#include <functional>

#include "platform/files.hpp"
#include "scenario/sweep/storage.hpp"

namespace periapse {

/// Whether the file's header is whole, and has only the traits that release 1.0 wrote.
bool is_journal_of_first_release(const std::string& path);

/// A line of text, a line of the sweep's traits, and then each result's size, checksum and bytes.
/// It is locked while it is open. Whatever goes wrong is thrown as a `Refusal`.
class Journal {
 public:
  /// Checks that a journal is of this sweep. Any other file is begun afresh, so call
  /// `check_output` first.
  Journal(std::string path, std::span<const Trait> traits);

  /// Reads the whole results, and drops whatever follows them. Call it once, before `append`.
  void replay(const std::function<void(CaseResult)>& take);
  /// When it returns, the result outlives the process.
  void append(const CaseResult& result);

 private:
  void open_and_lock();
  [[noreturn]] void refuse_header(std::string_view header, std::span<const Trait> traits) const;
  /// Fewer at the end of the file.
  std::string read(std::size_t size);
  std::optional<std::string> read_entry();
  void write(std::string_view bytes);
  void check(std::error_code error) const;

  std::string path_;
  platform::File file_{nullptr, std::fclose};
};

}  // namespace periapse
