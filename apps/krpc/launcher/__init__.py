"""Runs an unedited kRPC script in lockstep with a Periapse server, in the script's own process.

It needs only the `krpc` package, and Python 3.9 or later. Waits never reach a server, so they are
caught here: `scheduler` keeps a virtual clock and lets one thread run at a time, `clocks` and
`threads` put the standard library on it, with `windows` there, and `client` does the same for
`krpc`. `world` loads the server, and `connection` stands in for a socket to it. `calls`, `streams`
and `values` are a short way through the client for what scripts do most.
"""
