// One of a part's modules, with its menu.
#pragma once

#include "services/classes.hpp"
#include "services/menus.hpp"

namespace periapse::krpc {

inline constexpr auto module_class =
    in_space_center("Module",
                    "A field, an event or an action answers to its title in the game's English "
                    "menu, to its id, and "
                    "to our name for it. Under our name, a field has our scale. What is not "
                    "modelled is left out, or "
                    "refuses to be pressed.");

struct ModuleView : PartView {
  using Key = ModuleKey;
  ModuleView(Call& call, ModuleKey module_key);

  /// Among the part's modules of its kind.
  [[nodiscard]] std::size_t instance() const { return place - type.places_of(kind->name).front(); }

  ModuleKey key;
  Menu menu;
  const ModuleKind* kind = nullptr;  // of our module behind it, if there is one
  ModuleIndex place = 0;
};

using RemoteModule = Remote<module_class, ModuleView>;

}  // namespace periapse::krpc
