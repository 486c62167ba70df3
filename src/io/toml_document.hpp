// The parsed file behind a `TomlTable`, which alone should include this.
#pragma once

#include <toml++/toml.h>

#include "io/toml_table.hpp"

namespace periapse {

struct TomlDocument {
  struct Edited {
    const toml::node* node;
    mutable TomlTable::Reading reading = TomlTable::Reading::unread;
  };

  std::string name;
  std::string source;  // without the edits
  toml::table root;
  std::vector<Edited> edited = {};  // one for each edit, in order
};

std::shared_ptr<const TomlDocument> parse_toml_document(std::string_view text,
                                                        const std::string& name,
                                                        std::span<const TomlTable::Edit> edits);

}  // namespace periapse
