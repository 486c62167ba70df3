// The C++ side of vector_environment.py: the same worlds, starts and actions, with no Python.
//
// Usage: periapse-bench-landing WORLDS THREADS STEPS FILE
// FILE holds doubles: for each step, a row of draws for each world, and then a row of actions.
// It prints the seconds of wall time and of CPU time, and the sum of the rewards.
#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <ctime>
#include <exception>
#include <fstream>
#include <numeric>
#include <valarray>

#include "learning/arena.hpp"

namespace {

using namespace periapse::learning;

std::span<bool> span_of(std::valarray<bool>& flags) { return {&flags[0], flags.size()}; }

double play(Arena& arena, std::span<const double> script) {
  const TaskShape& shape = arena.shape();
  const std::size_t worlds = arena.size();
  std::vector<float> observations(worlds * shape.observations);
  std::vector<double> rewards(worlds);
  std::valarray<bool> restarts(true, worlds);
  std::valarray<bool> terminated(worlds);
  std::valarray<bool> truncated(worlds);
  std::valarray<bool> won(worlds);
  double total = 0;
  for (; !script.empty(); script = script.subspan(worlds * (shape.draws + shape.actions))) {
    arena.step(script.subspan(worlds * shape.draws), span_of(restarts), script,
               {observations, rewards, span_of(terminated), span_of(truncated), span_of(won)});
    restarts = terminated || truncated;
    total = std::accumulate(rewards.begin(), rewards.end(), total);
  }
  return total;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 5) return 2;
  const auto task = make_landing(*periapse::load_terrain(**periapse::load_system(), "smooth"));
  const TaskShape shape = task->shape();
  const std::size_t worlds = std::stoul(arguments[1]);
  Arena arena(*task, worlds, periapse::make_executor(std::stoi(arguments[2])));
  std::vector<double> script(std::stoul(arguments[3]) * worlds * (shape.draws + shape.actions));
  std::ifstream file(arguments[4], std::ios::binary);
  if (!file.read(reinterpret_cast<char*>(script.data()),
                 std::ssize(std::as_bytes(std::span(script)))))
    return 2;

  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  const double total = play(arena, script);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  fmt::print("{} {} {}\n", wall.count(),
             static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC, total);
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 2;
}
