#include "ksp/patching/value_editing.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "ksp/patching/arithmetic.hpp"

namespace periapse::ksp {
namespace {

class ValueEditor {
 public:
  ValueEditor(const ValueEdit& edit, const Lineage& lineage, PatchWorkspace& workspace)
      : edit_(edit), lineage_(lineage), values_(lineage.back()->values), workspace_(workspace) {}

  void apply() {
    if (edit_.fault != nullptr) return skip(edit_.fault);
    const bool appends = edit_.command == PatchCommand::insert && !edit_.index;
    workspace_.budget().take_steps(appends ? 1 : values_.size());
    switch (edit_.command) {
      case PatchCommand::insert:
      case PatchCommand::replace:
      case PatchCommand::create:
        return add();
      case PatchCommand::edit:
      case PatchCommand::copy:
        return change();
      case PatchCommand::erase:
        return erase();
      case PatchCommand::rename:
        return rename();
      case PatchCommand::assign:
        return assign();
      case PatchCommand::paste:  // which means nothing for a value
        return;
    }
  }

 private:
  using Text = std::optional<std::string_view>;

  void skip(std::string_view cause) const {
    workspace_.warn(edit_.line.origin,
                    fmt::format("{} is skipped: {}", quote(edit_.line.key), cause));
  }

  [[nodiscard]] auto has_key() const {
    return [key = edit_.key](const ConfigValue& value) { return value.key == key; };
  }

  [[nodiscard]] Text operand() const {
    const auto text = expand_variables(edit_.line, lineage_, workspace_);
    if (text) return *text;
    skip(text.error().message);
    return std::nullopt;
  }

  /// Of the values that the key and the index pick.
  [[nodiscard]] std::vector<std::size_t> positions() const {
    const ValueEdit::Position index = edit_.index.value_or(ValueEdit::Position{});
    std::vector<std::size_t> found;
    for (std::size_t i = 0, count = 0; i < values_.size(); ++i) {
      if (values_[i].key == edit_.key && (count++ == index.first || index.takes_all))
        found.push_back(i);
    }
    return found;
  }

  void add() {
    const Text text = operand();
    if (!text) return;
    if (edit_.command == PatchCommand::create && std::ranges::any_of(values_, has_key())) return;
    if (edit_.command != PatchCommand::replace || std::erase_if(values_, has_key()) == 0)
      workspace_.budget().add_entries(1);
    const ConfigValue value{edit_.key, *text, edit_.line.origin};
    if (edit_.index) return insert_among(values_, value, edit_.index->first, has_key());
    values_.push_back(value);
  }

  void change() {
    for (const std::size_t i : positions()) {
      Text text = operand();
      if (text)
        text =
            edit_.element ? with_elements(values_[i].text, *text) : operate(values_[i].text, *text);
      if (!text) continue;
      const ConfigValue value{edit_.key, *text, edit_.line.origin};
      if (edit_.command == PatchCommand::edit) {
        values_[i] = value;
      } else {
        workspace_.budget().add_entries(1);
        values_.push_back(value);
      }
    }
  }

  /// With no index, all the values of that key go, and the key may have wildcards.
  void erase() {
    if (edit_.index && !edit_.index->takes_all) {
      for (const std::size_t i : positions())
        values_.erase(values_.begin() + static_cast<std::ptrdiff_t>(i));
    } else if (edit_.index || !has_wildcard(edit_.key)) {
      std::erase_if(values_, has_key());
    } else {
      std::erase_if(values_, [&](const ConfigValue& value) {
        return matches_wildcards(value.key, edit_.key, workspace_.budget());
      });
    }
  }

  void rename() const {
    if (lineage_.size() == 1) return skip("a top-level node cannot be renamed");
    lineage_.back()->type = edit_.line.text;
  }

  /// `*path = text` sets a value elsewhere, and reads no variables. Its path starts at the patch's
  /// own node, which is below the one being edited.
  void assign() const {
    PatchNode patch;
    Lineage start = lineage_;
    start.push_back(&patch);
    ConfigValue* value = PathWalk(std::move(start), edit_.line.origin, workspace_).reach(edit_.key);
    if (value == nullptr) return skip("there is no value there");
    if (edit_.operation == '^') return skip("it cannot take a regular expression");
    if (const Text text = operate(value->text, edit_.line.text))
      *value = {value->key, *text, edit_.line.origin};
  }

  [[nodiscard]] Text with_elements(std::string_view current, std::string_view operand) const {
    const ValueEdit::Position element = edit_.element.value_or(ValueEdit::Position{});
    const std::string_view separator(&edit_.separator, 1);
    std::vector<std::string_view> elements = split_exactly(current, separator);
    std::erase(elements, "");
    if (element.first >= elements.size()) {
      skip(fmt::format("{} has no element {}", quote(current), element.first));
      return std::nullopt;
    }
    std::string joined;
    for (std::size_t i = 0; i < elements.size(); ++i) {
      const Text text =
          element.takes_all || i == element.first ? operate(elements[i], operand) : elements[i];
      if (!text) return std::nullopt;
      workspace_.budget().check_value(joined.append(i > 0 ? separator : "").append(*text));
    }
    workspace_.budget().take_steps(current.size());
    return workspace_.keep(std::move(joined));
  }

  [[nodiscard]] Text operate(std::string_view current, std::string_view operand) const {
    if (edit_.operation == 0) return operand;
    workspace_.budget().take_steps(current.size() + operand.size());
    if (edit_.operation == '^') return substitute(current, operand);
    if (auto result = calculate(current, edit_.operation, operand))
      return workspace_.keep(*std::move(result));
    skip(fmt::format("{} and {} are not both numbers", quote(current), quote(operand)));
    return std::nullopt;
  }

  /// The first character of `command` separates the rest, as in `:pattern:replacement:`.
  [[nodiscard]] Text substitute(std::string_view current, std::string_view command) const {
    std::string_view rest = command;
    if (!rest.empty()) take_code_point(rest);
    const std::string_view separator = command.substr(0, command.size() - rest.size());
    const std::string_view pattern = rest.substr(0, rest.find(separator));
    if (pattern.size() == rest.size()) {
      skip(quote(command) + " is not of the form :pattern:replacement:");
      return std::nullopt;
    }
    rest.remove_prefix(pattern.size() + separator.size());
    const Result<Regex>& regex = workspace_.regex(pattern);
    if (!regex) {
      skip(fmt::format("in the regular expression {}, {}", quote(pattern), regex.error().message));
      return std::nullopt;
    }
    std::string result = regex->replace(current, rest.substr(0, rest.find(separator)),
                                        edit_.line.origin, workspace_.budget());
    return result == current ? current : workspace_.keep(std::move(result));
  }

  const ValueEdit& edit_;
  const Lineage& lineage_;
  std::vector<ConfigValue>& values_;
  PatchWorkspace& workspace_;
};

}  // namespace

void apply_value_edit(const ValueEdit& edit, const Lineage& lineage, PatchWorkspace& workspace) {
  workspace.budget().blame(edit.line.origin);
  ValueEditor(edit, lineage, workspace).apply();
}

}  // namespace periapse::ksp
