// The KRPC service: events, and the expressions over numbers, flags and text that set them off.
#include <fmt/format.h>

#include <cmath>

#include "services/core.hpp"

namespace periapse::krpc {
namespace {

using Code = Type::Code;

constexpr Declaration expression_class{
    "KRPC", "Expression",
    "Collections, other than an item of a tuple, and functions are not served."};
constexpr Declaration type_class{"KRPC", "Type", "What an expression can be cast to."};
constexpr int term_limit = 1000;  // terms of one expression

/// A flag, an enumerator or an object is a number too; anything else is its bytes.
struct Value {
  double number = 0;
  std::string bytes = {};

  friend bool operator==(const Value&, const Value&) = default;
};

struct Term {
  Type type;
  std::function<Value(Call&)> evaluate;
  int size = 1;
};

using Expression = Ref<expression_class, std::uint32_t>;
using TypeRef = Ref<type_class, Code>;
using Kept = std::shared_ptr<const Term>;

Kept term_of(Call& call, Expression expression) { return call.objects.kept<Kept>(expression.key); }

Expression keep(Call& call, Term term) {
  if (term.size > term_limit)
    refuse_argument(fmt::format("an expression can have at most {} terms", term_limit));
  return {call.objects.keep(std::make_shared<const Term>(std::move(term)), call.recipe())};
}

bool is_number(Code code) { return code >= Code::real && code <= Code::uint64; }

double narrowed(Code code, double number) {
  if (code == Code::single) return read_single(write_single(number));
  return is_number(code) && code != Code::real ? std::trunc(number) : number;
}

Value value_of(const Type& type, std::string_view bytes) {
  if (type.code == Code::real) return {read_real(bytes)};
  if (type.code == Code::single) return {read_single(bytes)};
  if (type.code == Code::int32 || type.code == Code::enumeration) return {1.0 * read_signed(bytes)};
  if (is_number(type.code) || type.code == Code::flag || type.code == Code::object)
    return {static_cast<double>(read_unsigned(bytes))};
  return {0, std::string(bytes)};
}

template <class Given>
Expression constant(Call& call, const Given& /*given*/) {
  Type type = Wire<Given>::type(call.dialect);
  Value value = value_of(type, call.arguments[0]);
  return keep(call, {std::move(type), [fixed = std::move(value)](Call&) { return fixed; }});
}

Expression call_term(Call& call, const Opaque<Code::call>& given) {
  const Invocation invocation = repeatable(call, given);
  const Type type = invocation.procedure->result(call.dialect);
  return keep(call, {type, [=](Call& outer) {
                       Call inner{outer.game,    outer.client,          outer.objects,
                                  outer.dialect, *invocation.procedure, invocation.arguments};
                       return value_of(type, invocation.procedure->run(inner));
                     }});
}

Expression item_term(Call& call, Expression whole, Expression place) {
  const Kept tuple = term_of(call, whole);
  const double index = term_of(call, place)->evaluate(call).number;
  const bool is_tuple = tuple->type.code == Code::tuple || tuple->type.code == Code::record;
  if (!is_tuple || !(index >= 0 && index < static_cast<double>(tuple->type.items.size())))
    refuse_argument("only a tuple's own items can be taken");
  const auto position = static_cast<std::size_t>(index);
  const Type type = tuple->type.items[position];
  return keep(call, {type,
                     [=](Call& now) {
                       const Value items = tuple->evaluate(now);
                       return value_of(type, read_items(items.bytes).at(position));
                     },
                     tuple->size + 1});
}

Expression unary(Call& call, const Kept& term, Code result,
                 const std::function<double(double)>& operation) {
  if (!is_number(term->type.code) && term->type.code != Code::flag)
    refuse_argument("it takes a number or a flag");
  return keep(call, {{result},
                     [=](Call& now) {
                       return Value{narrowed(result, operation(term->evaluate(now).number))};
                     },
                     term->size + 1});
}

enum class Operands : std::uint8_t { numbers, compared, flags };

/// Of two kinds of number, the result is the wider.
Expression binary(Call& call, Operands operands, double (*operation)(double, double)) {
  const Kept left = term_of(call, Wire<Expression>::read(call, call.arguments[0]));
  const Kept right = term_of(call, Wire<Expression>::read(call, call.arguments[1]));
  for (const Code code : {left->type.code, right->type.code}) {
    if (operands == Operands::flags ? code != Code::flag : !is_number(code))
      refuse_argument(operands == Operands::flags ? "it takes two flags" : "it takes two numbers");
  }
  const Code result =
      operands == Operands::numbers ? std::min(left->type.code, right->type.code) : Code::flag;
  return keep(call, {{result},
                     [=](Call& now) {
                       return Value{narrowed(result, operation(left->evaluate(now).number,
                                                               right->evaluate(now).number))};
                     },
                     left->size + right->size + 1});
}

template <Operands Kind, class Operation>
void serve_binary(Members& members, std::string_view name, Operation /*operation*/) {
  members.function(
      name, {"arg0", "arg1"}, [](Call& call, Expression /*left*/, Expression /*right*/) {
        return binary(call, Kind,
                      [](double a, double b) { return static_cast<double>(Operation()(a, b)); });
      });
}

template <bool Equal>
Expression equality(Call& call, Expression first, Expression second) {
  const Kept left = term_of(call, first);
  const Kept right = term_of(call, second);
  return keep(call,
              {{Code::flag},
               [=](Call& now) {
                 return Value{(left->evaluate(now) == right->evaluate(now)) == Equal ? 1.0 : 0.0};
               },
               left->size + right->size + 1});
}

void serve_operators(Members& members) {
  using enum Operands;
  members.function("Equal", {"arg0", "arg1"}, &equality<true>);
  members.function("NotEqual", {"arg0", "arg1"}, &equality<false>);
  serve_binary<compared>(members, "GreaterThan", std::greater());
  serve_binary<compared>(members, "GreaterThanOrEqual", std::greater_equal());
  serve_binary<compared>(members, "LessThan", std::less());
  serve_binary<compared>(members, "LessThanOrEqual", std::less_equal());
  for (const std::string prefix : {"", "Conditional"}) {
    serve_binary<flags>(members, prefix + "And", std::multiplies());
    serve_binary<flags>(members, prefix + "Or", [](double a, double b) { return std::max(a, b); });
  }
  serve_binary<flags>(members, "ExclusiveOr", std::not_equal_to());
  serve_binary<numbers>(members, "Add", std::plus());
  serve_binary<numbers>(members, "Subtract", std::minus());
  serve_binary<numbers>(members, "Multiply", std::multiplies());
  serve_binary<numbers>(members, "Divide", std::divides());
  serve_binary<numbers>(members, "Modulo", [](double a, double b) { return std::fmod(a, b); });
  serve_binary<numbers>(members, "Power", [](double a, double b) { return std::pow(a, b); });
  members.function("Not", {"arg"}, [](Call& call, Expression it) {
    return unary(call, term_of(call, it), Code::flag, [](double a) { return a == 0 ? 1 : 0; });
  });
  members.function("Negate", {"arg"}, [](Call& call, Expression it) {
    return unary(call, term_of(call, it), term_of(call, it)->type.code, std::negate());
  });
  members.function("Cast", {"arg", "type"}, [](Call& call, Expression it, TypeRef type) {
    if (!is_number(type.key)) refuse_argument("only numbers can be cast");
    return unary(call, term_of(call, it), type.key, std::identity());
  });
}

Opaque<Code::event> add_event(Call& call, Expression expression) {
  const Kept term = term_of(call, expression);
  if (term->type.code != Code::flag) refuse_argument("an event's expression must be true or false");
  const std::uint64_t number =
      call.client.add_stream({{&call.procedure, {}},
                              [term](Call& now) { return term->evaluate(now).number != 0; },
                              call.dialect == Dialect::protocol_1});
  return {write_event(number)};
}

}  // namespace

void serve_expressions(Table& table) {
  Members core(table, core_service);
  core.method("AddEvent", {"expression"}, &add_event).only(Dialect::protocol_0);
  core.method("AddEvent", {"function"}, &add_event).only(Dialect::protocol_1);
  Members expression(table, expression_class);
  expression.function("ConstantDouble", {"value"}, &constant<double>);
  expression.function("ConstantFloat", {"value"}, &constant<Float>);
  expression.function("ConstantInt", {"value"}, &constant<int>);
  expression.function("ConstantBool", {"value"}, &constant<bool>);
  expression.function("ConstantString", {"value"}, &constant<std::string>);
  expression.function(
      "ConstantEnum", {"service", "name", "value"},
      [](Call& call, const std::string& /*service*/, const std::string& /*name*/, int number) {
        return keep(call, {{Code::enumeration}, [=](Call&) { return Value{1.0 * number}; }});
      });
  expression.function("Call", {"call"}, &call_term);
  expression.function("Get", {"arg", "index"}, &item_term);
  serve_operators(expression);
  Members type(table, type_class);
  type.function("Double", {}, [] { return TypeRef{Code::real}; });
  type.function("Float", {}, [] { return TypeRef{Code::single}; });
  type.function("Int", {}, [] { return TypeRef{Code::int32}; });
  type.function("Bool", {}, [] { return TypeRef{Code::flag}; });
  type.function("String", {}, [] { return TypeRef{Code::text}; });
}

}  // namespace periapse::krpc
