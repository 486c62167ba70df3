#include "ksp/patching/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/format.h>
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <new>
#include <numeric>
#include <optional>
#include <vector>

#include "core/text.hpp"
#include "ksp/patching/scanning.hpp"

namespace periapse::ksp {
namespace {

PCRE2_SPTR bytes_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string describe_pcre_error(int code) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(code, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

/// Removes a character, with the backslash that escapes it, from the front of `pattern`.
std::string_view take_escaped(std::string_view& pattern) {
  const std::string_view taken = pattern.substr(0, pattern.starts_with('\\') ? 2 : 1);
  pattern.remove_prefix(taken.size());
  return taken;
}

/// Removes a class, less its opening bracket, from `pattern`, and spells it for PCRE2. In .NET a
/// class can have another taken from it, as `[a-z-[aeiou]]`, and a hyphen after `\w` is a hyphen.
std::string translate_class(std::string_view& pattern, int depth) {
  constexpr int depth_limit = 8;
  std::string members = pattern.starts_with('^') ? std::string(take_escaped(pattern)) : "";
  std::string excluded;
  std::string_view last;
  while (!pattern.empty() && (last.empty() || !pattern.starts_with(']'))) {
    if (!last.empty() && pattern.starts_with("-[") && depth < depth_limit) {
      pattern.remove_prefix(2);
      excluded = translate_class(pattern, depth + 1);
      continue;
    }
    const bool follows_set = last.size() == 2 && last.find_first_of("wWdDsS") == 1;
    last = take_escaped(pattern);
    if (last == "[" || (last == "-" && follows_set)) members += '\\';
    members += last;
  }
  members += take_escaped(pattern);
  return excluded.empty() ? "[" + members : fmt::format("(?:(?!{})[{})", excluded, members);
}

std::string translate_pattern(std::string_view pattern) {
  std::string result;
  while (!pattern.empty()) {
    const std::string_view item = take_escaped(pattern);
    result += item == "[" ? translate_class(pattern, 0) : std::string(item);
  }
  return result;
}

template <auto Free>
struct PcreDeleter {
  void operator()(auto* object) const { Free(object); }
};

}  // namespace

/// A compiled pattern and its latest match.
class Regex::Matcher {
 public:
  using Code = std::unique_ptr<pcre2_code, PcreDeleter<pcre2_code_free>>;

  explicit Matcher(Code code)
      : code_(std::move(code)),
        data_(pcre2_match_data_create_from_pattern(code_.get(), nullptr)),
        context_(pcre2_match_context_create(nullptr)) {
    if (!data_ || !context_) throw std::bad_alloc();
    constexpr std::uint32_t heap_limit = 64 << 10;  // KiB
    pcre2_set_heap_limit(context_.get(), heap_limit);
    pcre2_set_callout(context_.get(), count_steps, this);
    number_groups();
  }

  void begin(std::string_view text) {
    text_ = text;
    steps_ = text.size();
    position_ = 0;
  }

  /// Finds the next match at or after `start`. Only the first search checks the encoding.
  bool search(std::size_t start, const Origin& origin) {
    const int found = pcre2_match(code_.get(), bytes_of(text_), text_.size(), start,
                                  start > 0 ? PCRE2_NO_UTF_CHECK : 0, data_.get(), context_.get());
    if (found == PCRE2_ERROR_CALLOUT)
      origin.refuse(fmt::format("the regular expression takes more than {} steps", step_limit));
    if (found < PCRE2_ERROR_NOMATCH)
      origin.refuse("the regular expression fails: " + describe_pcre_error(found));
    return found > 0;
  }

  [[nodiscard]] std::size_t start() const { return offsets()[0]; }
  [[nodiscard]] std::size_t end() const { return offsets()[1]; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  /// Removes what follows a `$` from `rest`, and returns the text that it stands for.
  std::string_view take_substitution(std::string_view& rest) const {
    std::string_view after = rest;
    const std::string_view digits = take_while(after, is_digit);
    const auto text = digits.empty() ? symbol(take_escaped(after)) : group(digits);
    if (text) rest = after;
    return text.value_or("$");
  }

 private:
  /// PCRE2's own limit starts afresh at each position of the text, and so bounds too little.
  static int count_steps(pcre2_callout_block* block, void* self) {
    auto& matcher = *static_cast<Matcher*>(self);
    const auto [behind, ahead] = std::minmax(matcher.position_, block->current_position);
    matcher.steps_ += 1 + ahead - behind;
    matcher.position_ = block->current_position;
    return matcher.steps_ > step_limit ? PCRE2_ERROR_CALLOUT : 0;
  }

  [[nodiscard]] std::uint32_t figure(std::uint32_t what) const {
    std::uint32_t value = 0;
    pcre2_pattern_info(code_.get(), what, &value);
    return value;
  }

  /// .NET numbers the named groups after all the others.
  void number_groups() {
    std::vector<bool> is_named(figure(PCRE2_INFO_CAPTURECOUNT) + 1);
    PCRE2_SPTR entry = nullptr;  // starts with its group's number, in two bytes
    pcre2_pattern_info(code_.get(), PCRE2_INFO_NAMETABLE, static_cast<void*>(&entry));
    for (std::uint32_t i = 0; i < figure(PCRE2_INFO_NAMECOUNT); ++i) {
      is_named[entry[0] * 256U + entry[1]] = true;
      entry += figure(PCRE2_INFO_NAMEENTRYSIZE);
    }
    groups_.resize(is_named.size());
    std::iota(groups_.begin(), groups_.end(), 0);
    std::ranges::stable_partition(groups_, [&](std::size_t group) { return !is_named[group]; });
  }

  [[nodiscard]] const PCRE2_SIZE* offsets() const { return pcre2_get_ovector_pointer(data_.get()); }

  [[nodiscard]] std::string_view capture(std::size_t number) const {
    const PCRE2_SIZE* span = offsets() + 2 * number;
    return span[0] == PCRE2_UNSET ? std::string_view() : text_.substr(span[0], span[1] - span[0]);
  }

  [[nodiscard]] std::optional<std::string_view> group(std::string_view digits) const {
    const auto number = parse_index(digits);
    if (!number || *number >= std::ssize(groups_)) return std::nullopt;
    return capture(groups_[static_cast<std::size_t>(*number)]);
  }

  [[nodiscard]] std::optional<std::string_view> symbol(std::string_view mark) const {
    if (mark == "$") return mark;
    if (mark == "&") return capture(0);
    if (mark == "`") return text_.substr(0, start());
    if (mark == "'") return text_.substr(end());
    if (mark == "+") return capture(groups_.back());
    if (mark == "_") return text_;
    return std::nullopt;
  }

  Code code_;
  std::unique_ptr<pcre2_match_data, PcreDeleter<pcre2_match_data_free>> data_;
  std::unique_ptr<pcre2_match_context, PcreDeleter<pcre2_match_context_free>> context_;
  std::vector<std::size_t> groups_;  // PCRE2's numbers, in .NET's order
  std::string_view text_;
  std::uint64_t steps_ = 0;
  std::size_t position_ = 0;
};

Result<Regex> Regex::compile(std::string_view pattern) {
  // ALT_BSUX reads \u0041, and AUTO_CALLOUT reports each step.
  constexpr std::uint32_t options =
      PCRE2_UTF | PCRE2_UCP | PCRE2_ALT_BSUX | PCRE2_AUTO_CALLOUT | PCRE2_NEVER_BACKSLASH_C;
  const std::string translated = translate_pattern(pattern);
  int error = 0;
  PCRE2_SIZE offset = 0;
  Matcher::Code code(
      pcre2_compile(bytes_of(translated), translated.size(), options, &error, &offset, nullptr));
  if (!code) return Error{describe_pcre_error(error)};
  Regex regex;
  regex.matcher_ = std::make_shared<Matcher>(std::move(code));
  return regex;
}

std::string Regex::replace(std::string_view text, std::string_view replacement,
                           const Origin& origin, PatchBudget& budget) const {
  Matcher& match = *matcher_;
  match.begin(text);
  std::string result;
  std::size_t copied = 0;
  for (std::size_t next = 0; match.search(next, origin);) {
    result += text.substr(copied, match.start() - copied);
    budget.take_steps(replacement.size());
    for (std::string_view rest = replacement; !rest.empty(); budget.check_value(result)) {
      result += take_while(rest, [](char c) { return c != '$'; });
      if (take_escaped(rest) == "$") result += match.take_substitution(rest);
    }
    copied = match.end();
    std::string_view ahead = text.substr(copied);
    // After an empty match the search moves on by a character.
    if (match.start() >= match.end()) {
      if (ahead.empty()) break;
      take_code_point(ahead);
    }
    next = text.size() - ahead.size();
  }
  constexpr std::uint64_t cost_of_step = 8;  // beside that of comparing two names
  budget.take_steps(cost_of_step * match.steps());
  return result.append(text.substr(copied));
}

}  // namespace periapse::ksp
