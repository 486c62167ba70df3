// ModuleManager's patches, on whatever nodes the same text defines.
#include "harness.hpp"
#include "ksp/patching/patcher.hpp"

namespace periapse::fuzzing {
namespace {

constexpr const char* nodes = R"(S { name = spare
  count = 0
  TANK { name = Ore
    amount = #$../mass$ } }
PART { name = brick
  mass = 1
  node = 0, 1, 0
  MODULE { name = Engine
    curve { key = 0 300
      key = 1 200 } } }
)";

constexpr const char* values = R"(@PART[br?ck|x*]:NEEDS[Squad|!Other/Parts]:FOR[Mod] { @mass != 1.5
  mass,0 = #$MODULE:HAS[@curve]/curve/key,1[1, ]$
  @node[*] *= #$@S[spare]/count$
  *@S/count += 1
  %title:NEEDS[Mod] = #a$name$b
  !no* = x }
+PART:HAS[#mass[>0],~cost[],!TANK]:LAST[z] { @name ^= :(?<a>b)([a-z-[i]]+)$:$2$1$&: }
)";

constexpr const char* children = R"(@PART:HAS[#mass[<8]]:AFTER[Squad] { @mass *= 2
  #@S[spare]/TANK[Ore],0 {}
  +MODULE[E*],-1 { |_ = OTHER }
  %MODULE[New] { &k = 1 }
  MODULE,0 { k = #$/name$ }
  !TANK,* {} }
-S:FINAL {}
)";

}  // namespace

std::vector<std::string> seeds() {
  return {std::string(nodes) + values, std::string(nodes) + children};
}

void fuzz(std::string_view input) {
  // A loop only repeats a patch, and under the sanitizers an endless one is slow to be refused.
  if (input.find("MM_PATCH_LOOP") != std::string_view::npos) return;
  Warnings warnings;
  const auto file = ksp::ConfigFile::parse(std::string(input), "input", &warnings);
  std::vector<const ksp::ConfigNode*> roots;
  roots.reserve(file.root().children.size());
  for (const ksp::ConfigNode& node : file.root().children) roots.push_back(&node);
  constexpr std::string_view type = "PART";
  ksp::Patcher({}, warnings).run(roots, {&type, 1});
}

}  // namespace periapse::fuzzing
