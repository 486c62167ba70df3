// The ConfigNode parser: one pass, and no copy of any key or value.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "io/config_node.hpp"
#include "io/text_file.hpp"

namespace periapse::ksp {
namespace {

constexpr auto is_delimiter = [] {
  std::array<bool, 256> table{};
  for (const char c : {'\n', '{', '}', '/'}) table[static_cast<unsigned char>(c)] = true;
  return table;
}();

class Parser {
 public:
  Parser(const std::string& name, Warnings* repairs) : here_{&name, 1}, repairs_(repairs) {
    open_.push_back({"the file", here_});
  }

  /// `text` ends in a line feed, which is what stops every scan.
  ConfigNode parse(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::size_t start = at;
      while (!ends_statement(text, at)) ++at;
      statement(trim_pasted(text.substr(start, at - start)));
      if (text[at] == '/') at = text.find('\n', at);
      if (text[at] == '{') open();
      if (text[at] == '}') close();
      if (text[at] == '\n' && at + 1 < text.size()) ++here_.line;
    }
    if (open_.size() > 1) {
      complain(fmt::format("the file ends inside {}, which opens at line {}; is it cut short?",
                           quote(open_.back().name), open_.back().origin.line));
    }
    while (open_.size() > 1) close();
    return std::move(open_.front());
  }

 private:
  static bool ends_statement(std::string_view text, std::size_t at) {
    return is_delimiter[static_cast<unsigned char>(text[at])] &&
           (text[at] != '/' || text[at + 1] == '/');
  }

  /// A word with no '=' names the next node, or is dropped if no brace follows it.
  void statement(std::string_view text) {
    if (text.empty()) return;
    const std::size_t equals = text.find('=');
    word_ = equals == std::string_view::npos ? text : std::string_view();
    word_origin_ = here_;
    if (!word_.empty()) return;
    open_.back().values.push_back(
        {trim_pasted(text.substr(0, equals)), trim_pasted(text.substr(equals + 1)), here_});
  }

  void open() {
    if (open_.size() > ConfigFile::depth_limit) {
      here_.refuse(fmt::format("nodes nest more than {} deep", ConfigFile::depth_limit));
    }
    open_.push_back({word_, word_.empty() ? here_ : word_origin_});
    word_ = {};
  }

  void close() {
    word_ = {};
    if (open_.size() == 1) {
      complain("this } closes nothing; a { is missing above it");
      return;
    }
    open_[open_.size() - 2].children.push_back(std::move(open_.back()));
    open_.pop_back();
  }

  void complain(const std::string& cause) {
    constexpr int most_repairs = 20;
    if (repairs_ == nullptr || ++repair_count_ > most_repairs) here_.refuse(cause);
    repairs_->push_back(here_.error(cause));
  }

  std::vector<ConfigNode> open_;
  Origin here_;
  std::string_view word_;
  Origin word_origin_;
  Warnings* repairs_;
  int repair_count_ = 0;
};

/// By their marks alone, since building that many entries would take seconds.
void check_entry_count(std::string_view text, const std::string& name) {
  constexpr auto limit = static_cast<std::ptrdiff_t>(ConfigFile::entry_limit);
  const auto is_mark = [](char c) { return c == '=' || c == '{'; };
  if (std::ssize(text) > limit && std::ranges::count_if(text, is_mark) > limit)
    refuse(fmt::format("the file has more than {} entries", limit), name);
}

}  // namespace

ConfigFile ConfigFile::read(const std::string& path, Warnings* repairs) {
  return parse(read_text(path, size_limit), path, repairs);
}

ConfigFile ConfigFile::parse(std::string text, std::string name, Warnings* repairs) {
  check_entry_count(text, name);
  if (!text.ends_with('\n')) text += '\n';
  ConfigFile file;
  file.source_ = std::make_unique<const Source>(Source{std::move(name), std::move(text)});
  file.root_ = Parser(file.source_->name, repairs).parse(file.source_->text);
  return file;
}

}  // namespace periapse::ksp
