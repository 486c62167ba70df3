#pragma once

#include "rails/sieve.hpp"

namespace periapse {

/// Appends the tags of those of the first `count` members that pass both of the sieve's tests.
void sift(const Sieve::Member& member, std::span<const Sieve::PhaseColumns> balls,
          std::span<const Sieve::Block> blocks, std::size_t count,
          std::vector<std::uint32_t>& tags);

}  // namespace periapse
