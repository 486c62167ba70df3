#pragma once

namespace periapse::cli {

/// Replaces this process with periapse-viewer, which lies beside it and reads `arguments` itself.
/// The first of them is the word "view", and a null pointer ends them.
[[noreturn]] void run_viewer(char** arguments);

}  // namespace periapse::cli
