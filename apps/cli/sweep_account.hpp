// What `sweep` prints.
#pragma once

#include "periapse/sweep.hpp"

namespace periapse::cli {

/// The summary, and every row.
void write_sweep_json(const SweepTable& table);
/// The rows of a small sweep, and the summary.
void print_sweep(const SweepTable& table);

}  // namespace periapse::cli
