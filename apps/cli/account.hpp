// How a voyage went, for a person and as JSON.
#pragma once

#include "voyage.hpp"

namespace periapse::cli {

/// Prints it, and returns false if its mission failed.
bool give_account(const World& world, const Account& voyage, bool as_json);
/// Says on standard error why it failed, if it did, as goes with its JSON.
void print_failure(const Account& voyage);
std::string account_as_json(const World& world, const Account& voyage);

}  // namespace periapse::cli
