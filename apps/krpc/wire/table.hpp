// The procedure table. A member is a name and a function, whose C++ signature gives its wire types.
#pragma once

#include <deque>
#include <unordered_map>
#include <variant>

#include "wire/values.hpp"

namespace periapse::krpc {

using Typing = Type (*)(Dialect);

/// A value in the game's own axes, before it is known as which type it will travel.
using Literal = std::variant<std::nullptr_t, double, std::vector<double>, std::string_view>;

struct Parameter {
  std::string_view name;
  std::optional<Literal> usual = {};  // its default
  Typing type = nullptr;

  Parameter(const char* parameter_name) : name(parameter_name) {}
  Parameter(std::string_view parameter_name, Literal value)
      : name(parameter_name), usual(std::move(value)) {}
};

std::string write_literal(const Type& type, const Literal& literal);

struct Procedure {
  const Declaration* owner = nullptr;  // its service or class
  std::string name;                    // as on the wire: "Vessel_get_Mass"
  std::vector<Parameter> parameters;
  Typing result = nullptr;
  std::function<std::string(Call&)> run;
  std::optional<Dialect> dialect = {};  // if only one has it
  std::string_view help = {};

  /// Tells users how it differs from the game's.
  Procedure& note(std::string_view text) {
    help = text;
    return *this;
  }
  Procedure& only(Dialect one) {
    dialect = one;
    return *this;
  }
  [[nodiscard]] bool is_in(Dialect one) const { return dialect.value_or(one) == one; }
};

class Table {
 public:
  Procedure& add(Procedure procedure);
  [[nodiscard]] const std::deque<Procedure>& procedures() const { return procedures_; }
  /// Null if it is not served.
  [[nodiscard]] const Procedure* find(std::string_view service, const std::string& name,
                                      Dialect dialect) const;

 private:
  std::deque<Procedure> procedures_;
  std::unordered_multimap<std::string, const Procedure*> by_name_;
};

/// Adds the members of one service or class.
///
/// A function may take `Call&` or `Game&` first, and one of a class then takes its object. `As` is
/// the type that the result travels as, if that is not the one returned.
class Members {
 public:
  Members(Table& table, const Declaration& owner) : table_(table), owner_(owner) {}

  template <class As = void>
  Procedure& get(std::string_view name, auto body) {
    return add(Form::getter, name, {}, bind<As>(callable(body)));
  }
  Procedure& set(std::string_view name, auto body) {
    return add(Form::setter, name, {"value"}, bind<void>(callable(body)));
  }
  template <class As = void>
  Procedure& method(std::string_view name, std::vector<Parameter> parameters, auto body) {
    return add(Form::method, name, std::move(parameters), bind<As>(callable(body)));
  }
  /// Of the class, rather than of one object.
  template <class As = void>
  Procedure& function(std::string_view name, std::vector<Parameter> parameters, auto body) {
    return add(Form::function, name, std::move(parameters), bind<As>(callable(body)));
  }
  /// A property that reads back as it was set, and has no other effect.
  template <class Value>
  void remembered(std::string_view name, const Literal& initial) {
    add_remembered(name, &Wire<Value>::type, initial);
  }

 private:
  enum class Form : std::uint8_t { getter, setter, method, function };

  struct Binding {
    std::vector<Typing> parameters;
    Typing result;
    std::function<std::string(Call&)> run;
  };

  template <class Argument>
  static constexpr bool is_given =
      std::is_same_v<Argument, Call&> || std::is_same_v<Argument, Game&>;

  template <class Argument>
  static decltype(auto) argument(Call& call, [[maybe_unused]] std::size_t& position) {
    if constexpr (std::is_same_v<Argument, Call&>) {
      return (call);
    } else if constexpr (std::is_same_v<Argument, Game&>) {
      return (call.game);
    } else {
      return Wire<std::remove_cvref_t<Argument>>::read(call, call.arguments[position++]);
    }
  }

  template <class Argument>
  static void declare([[maybe_unused]] std::vector<Typing>& types) {
    if constexpr (!is_given<Argument>) types.push_back(&Wire<std::remove_cvref_t<Argument>>::type);
  }

  template <class Result, class... Arguments>
  static std::string invoke(const auto& body, [[maybe_unused]] Call& call) {
    using Given = std::tuple<decltype(argument<Arguments>(call, std::declval<std::size_t&>()))...>;
    [[maybe_unused]] std::size_t position = 0;  // NOLINT(misc-const-correctness): arguments move it
    // Braces evaluate in order.
    if constexpr (std::is_void_v<Result>) {
      std::apply(body, Given{argument<Arguments>(call, position)...});
      return {};
    } else {
      return Wire<Result>::write(call,
                                 std::apply(body, Given{argument<Arguments>(call, position)...}));
    }
  }

  /// By signature and not by lambda, so that hundreds of members share their code.
  static auto callable(auto body) {
    if constexpr (requires { +body; }) {
      return +body;
    } else {
      return std::function(body);
    }
  }

  template <class As, class Returned, class... Arguments>
  static Binding bind_signature(auto body) {
    using Result = std::conditional_t<std::is_void_v<As>, Returned, As>;
    Binding binding{{}, &Wire<Result>::type, [body = std::move(body)](Call& call) {
                      return invoke<Result, Arguments...>(body, call);
                    }};
    (declare<Arguments>(binding.parameters), ...);
    return binding;
  }
  template <class As, class Returned, class... Arguments>
  static Binding bind(Returned (*body)(Arguments...)) {
    return bind_signature<As, Returned, Arguments...>(body);
  }
  template <class As, class Returned, class... Arguments>
  static Binding bind(std::function<Returned(Arguments...)> body) {
    return bind_signature<As, Returned, Arguments...>(std::move(body));
  }

  Procedure& add(Form form, std::string_view name, std::vector<Parameter> parameters,
                 Binding binding);
  void add_remembered(std::string_view name, Typing type, const Literal& initial);

  Table& table_;
  const Declaration& owner_;
};

}  // namespace periapse::krpc
