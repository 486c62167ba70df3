// What the two processes of `periapse script` say to each other, through a pipe each way.
//
// The first process takes the signals and outlives a crash. The script's process holds the world,
// and writes the files when it is ordered to. It asks for that order even if the script has ended
// by itself, since only the first process knows for certain whether there was a Ctrl-C.
#pragma once

namespace periapse::cli {

/// The first process sends one. If its pipe closes instead, it has been killed.
enum class Order : char { finish = 'f', interrupt = 'i' };

/// From the script's process. Each of the last three is the last that it sends.
enum class Notice : char {
  opened = 'o',     // the world, so it now listens for the order
  ended = 'e',      // the script has, so it awaits the order
  writing = 'w',    // it has the order
  succeeded = 'S',  // what the command is to print on standard output follows
  failed = 'F',     // likewise
  refused = 'R',    // the cause follows
};

}  // namespace periapse::cli
