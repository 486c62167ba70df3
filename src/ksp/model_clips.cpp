#include "ksp/model_clips.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace periapse::ksp {
namespace {

KeyCurve read_keys(ByteReader& in) {
  KeyCurve curve;
  curve.keys.resize(in.count("keys", 20));
  for (KeyCurve::Key& key : curve.keys) {
    key = {in.number(), in.number(), in.any_number(), in.any_number()};
    in.take(4);  // how the editor showed the slopes
  }
  std::ranges::stable_sort(curve.keys, {}, &KeyCurve::Key::x);
  return curve;
}

/// None unless `name` is a number of a transform, such as "m_LocalPosition.x".
std::optional<Track> track_for(std::string_view name) {
  using enum Track::Property;
  for (const auto& [prefix, property] :
       {std::pair<std::string_view, Track::Property>{"m_LocalPosition.", position},
        {"m_LocalRotation.", rotation},
        {"localEulerAnglesRaw.", euler_angles},
        {"m_LocalScale.", scale}}) {
    if (name.size() != prefix.size() + 1 || !name.starts_with(prefix)) continue;
    const std::size_t axis =
        std::string_view(property == rotation ? "xyzw" : "xyz").find(name.back());
    if (axis != std::string_view::npos) return Track{0, property, axis, {}};
  }
  return std::nullopt;
}

}  // namespace

void ClipReader::read_animation(ByteReader& in, std::size_t owner) {
  for (std::size_t clips = in.count("clips", 33); clips > 0; --clips) {
    clips_.push_back({std::string(in.text())});
    in.take(28);  // bounds and wrapping
    for (std::size_t curves = in.count("curves", 14); curves > 0; --curves)
      read_curve(in, owner, clips_.back());
  }
  in.text();   // the default clip
  in.take(1);  // whether it plays by itself
}

void ClipReader::read_curve(ByteReader& in, std::size_t owner, Clip& clip) {
  const std::string_view path = in.text();
  std::optional<Track> track = track_for(in.text());
  // One exporter leaves out the kind of curve, so that the first of two wrap modes comes here.
  in.take(in.integer() == 8 ? 4 : 8);
  KeyCurve curve = read_keys(in);
  if (curve.keys.empty()) return;
  clip.duration = std::max(clip.duration, curve.keys.back().x);
  if (!track) return;
  track->object = paths_.size();
  track->curve = std::move(curve);
  paths_.push_back({owner, path});
  clip.tracks.push_back(std::move(*track));
}

std::vector<Clip> ClipReader::link(std::span<const ModelObject> objects) && {
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> children;
  const std::size_t nowhere = objects.size();
  for (std::size_t i = 1; i < nowhere; ++i)
    children.try_emplace({objects[i].parent, objects[i].name}, i);
  const auto follow = [&](Path path) {
    while (!path.steps.empty()) {
      const std::string_view step = path.steps.substr(0, path.steps.find('/'));
      const auto child = children.find({path.start, step});
      if (child == children.end()) return nowhere;
      path = {child->second, path.steps.substr(std::min(step.size() + 1, path.steps.size()))};
    }
    return path.start;
  };
  for (Clip& clip : clips_) {
    for (Track& track : clip.tracks) track.object = follow(paths_[track.object]);
    std::erase_if(clip.tracks, [&](const Track& track) { return track.object == nowhere; });
  }
  return std::move(clips_);
}

}  // namespace periapse::ksp
