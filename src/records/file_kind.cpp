#include "records/file_kind.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "core/refusal.hpp"
#include "io/config_node.hpp"
#include "io/toml_table.hpp"
#include "platform/paths.hpp"
#include "records/container.hpp"
#include "records/snapshot.hpp"

namespace periapse {
namespace {

constexpr std::size_t head_size = 1U << 16U;  // bytes

constexpr std::size_t png_header_size = 33;  // bytes: the signature and the IHDR chunk
/// A PNG text chunk: its length, its type, a keyword and a text, and their CRC-32.
constexpr std::string_view png_mark("\0\0\0\x11tEXtSoftware\0Periapse\x98\x79\xb2\xf1", 29);

/// How a text output begins, and what its head holds after that. When a writer changes either, add
/// a row and keep the old one, so that files of earlier releases can still be replaced.
struct TextSignature {
  OutputKind kind;
  std::string_view start;
  std::string_view later;
};

constexpr auto text_signatures = std::to_array<TextSignature>({
    {OutputKind::telemetry, "time,body,situation,altitude,height,latitude,longitude,x,y,z,",
     ",heat,charge,delta_v_spent,stages_left\n"},
    {OutputKind::sweep_table, "case,", ",inclination,peak_dynamic_pressure,peak_heat\n"},
    {OutputKind::pass_table, "vessel,other,vessel_name,", ",start,end,time,distance,speed\n"},
    {OutputKind::picture, "<svg ", "font-family=\"DejaVu Sans, Verdana, sans-serif\">\n<rect "},
    {OutputKind::report, R"({"time":)", R"(,"vessels":[{"id":)"},
});

std::string head_of(const std::string& path) {
  std::string head(head_size, '\0');
  std::ifstream file(platform::to_path(path), std::ios::binary);
  file.read(head.data(), std::ssize(head));
  head.resize(static_cast<std::size_t>(file.gcount()));
  return head;
}

/// A journal may be cut off at any byte, even within its first line.
bool starts_as_journal(std::string_view head) {
  constexpr std::string_view first_line = "Periapse sweep journal 1\n";
  return first_line.starts_with(head.substr(0, first_line.size()));
}

FileKind identify_record(const std::string& path) {
  constexpr FileKind unreadable{"a damaged or newer snapshot or recording"};
  const auto bytes = read_record_file(path);
  const auto document = bytes ? unseal(*bytes) : bytes.error();
  if (!document) return unreadable;
  try {
    return file_kind(holds_recording(*document) ? OutputKind::recording : OutputKind::snapshot);
  } catch (const Refusal&) {
    return unreadable;
  }
}

FileKind identify_png(std::string_view head) {
  const bool is_marked = head.substr(std::min(png_header_size, head.size())).starts_with(png_mark);
  return is_marked ? file_kind(OutputKind::picture)
                   : FileKind{"an image with no mark of Periapse's"};
}

std::optional<FileKind> identify_toml(const std::string& path) {
  const auto root = catch_refusal([&] { return TomlTable::read(path); });
  if (!root) return std::nullopt;
  if (root->has("part")) return FileKind{"a craft"};
  if (root->has("vessel") || root->has("swarm")) return FileKind{"a scenario"};
  if (root->has("body")) return FileKind{"a system"};
  if (root->source().starts_with("# A catalogue of parts, written by `periapse parts --export`."))
    return file_kind(OutputKind::catalogue);
  if (root->has("part_type")) return FileKind{"a hand-written catalogue"};
  return FileKind{"a TOML file"};
}

std::optional<FileKind> identify_config(const std::string& path) {
  Warnings repairs;
  const auto file = catch_refusal([&] { return ksp::ConfigFile::read(path, &repairs); });
  if (!file) return std::nullopt;
  const ksp::ConfigNode& root = file->root();
  if (root.child("GAME") != nullptr) return file_kind(OutputKind::game_save);
  if (root.find("ship") != nullptr) return FileKind{"a KSP craft"};
  if (root.child("PART") != nullptr) return FileKind{"a KSP part config"};
  if (root.children.empty()) return std::nullopt;
  if (root.values.empty() && root.children_named("DRAG_CUBE").size() == root.children.size())
    return file_kind(OutputKind::drag_cubes);
  const auto holds_values = [](const ksp::ConfigNode& node) { return !node.values.empty(); };
  if (std::ranges::none_of(root.children, holds_values)) return std::nullopt;
  return FileKind{"a KSP config"};
}

FileKind identify_other(std::string_view head) {
  if (head.find('\0') != std::string_view::npos) return {"a binary file"};
  if (head.find_first_of(",;") < head.find('\n')) return {"a table or other text"};
  return {"a text file"};
}

}  // namespace

FileKind file_kind(OutputKind output) {
  constexpr auto names = std::to_array<std::string_view>(
      {"a snapshot", "a recording", "telemetry", "a picture", "a sweep's table",
       "a sweep's journal", "an exported catalogue", "exported drag cubes", "a script's report",
       "a KSP save", "a table of passes"});
  return {names.at(static_cast<std::size_t>(output)), output};
}

std::string marked_png(std::string png) {
  png.insert(png_header_size, png_mark);
  return png;
}

FileKind identify_file(const std::string& path) {
  const std::string head = head_of(path);
  if (head.empty()) return {"a file that cannot be read"};
  if (is_record_file(path)) return identify_record(path);
  if (head.starts_with("\x89PNG")) return identify_png(head);
  if (starts_as_journal(head)) return file_kind(OutputKind::journal);
  for (const auto& [kind, start, later] : text_signatures) {
    if (head.starts_with(start) && head.find(later) != std::string::npos) return file_kind(kind);
  }
  if (const auto kind = identify_toml(path)) return *kind;
  return identify_config(path).value_or(identify_other(head));
}

}  // namespace periapse
