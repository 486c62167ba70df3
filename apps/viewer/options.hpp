// From the command line to a viewer that is ready to draw.
#pragma once

#include "viewer.hpp"

namespace periapse::viewer {

struct Options {
  std::string input;
  std::optional<std::string> game;
  std::optional<std::string> system;
  std::string terrain;
  int threads = 0;
  std::optional<std::string> screenshot;
  int profile = 0;  // frames
  std::string size = "1280x720";
  std::optional<std::string> time;
  std::optional<std::string> view;
  std::optional<std::string> vessel;
  std::optional<std::string> focus;
  std::optional<std::string> target;
  std::optional<std::string> camera;
  std::vector<std::string> overlays;
  std::string method = "exact";
  bool is_bare = false;
  std::optional<std::string> quicksave;
  bool force = false;
  bool serves = false;
  int port = 50'000;
};

// Each throws a std::runtime_error that names what is wrong.

Size size_of(const Options& options);
Viewer open_viewer(const Options& options);

}  // namespace periapse::viewer
