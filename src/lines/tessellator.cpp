// Deals curves out to jobs, and gathers their lines in order.
#include "core/parallel.hpp"
#include "lines/area.hpp"
#include "lines/exact.hpp"

namespace periapse {
namespace {

/// One job's output and scratch memory.
struct alignas(64) Worker {
  Pen pen;
  AreaRefiner refiner;
};

void draw_uniform(const ConicCurve& curve, bool is_whole, const Frustum& frustum, Pen& pen) {
  constexpr int points = 180;
  const int segments = is_whole ? points : points - 1;
  ClipPoint last = frustum.position(curve.point(0));
  bool last_is_inside = false;
  for (int i = 1; i <= segments; ++i) {
    const ClipPoint next = frustum.position(curve.point(i * (1.0 / segments)));
    const bool is_inside = frustum.contains(next);
    if (is_inside && last_is_inside) {
      pen.line_to(project(next));
    } else {
      pen.segment(frustum, last, next);
    }
    last = next;
    last_is_inside = is_inside;
  }
}

/// Returns whether the arc is a whole orbit.
bool draw_arc(const ConicArc& arc, const Frustum& frustum, const LineOptions& options,
              Worker& worker) {
  if (options.method == LineMethod::uniform) {
    ArcSpan span(arc);
    // A whole orbit's polygon is fixed in space, as in the game.
    if (span.is_whole) {
      span.first = {0, 1};
      span.last = {0, -1};
    }
    draw_uniform(ConicCurve(arc, span), span.is_whole, frustum, worker.pen);
    return span.is_whole;
  }
  const ClipPoint centre = frustum.position(arc.centre);
  if (frustum.excludes(centre, centre, arc.conic.apoapsis())) return false;
  const ArcSpan span(arc);
  if (options.method == LineMethod::exact) {
    draw_exact(arc, span, frustum, options, worker.pen);
  } else {
    worker.refiner.draw(ConicCurve(arc, span), frustum, options, worker.pen);
  }
  return span.is_whole;
}

std::optional<Error> check(const Camera& camera, const LineOptions& options) {
  if (!(options.tolerance >= 1e-3 && options.tolerance <= 1e4)) {
    return Error{"the tolerance must be from 0.001 to 10000 pixels"};
  }
  if (!(options.margin >= 0 && options.margin <= 1e4))
    return Error{"the margin must be from 0 to 10000 pixels"};
  if (!(options.depth_tolerance >= 1e-6)) return Error{"the depth tolerance must be at least 1e-6"};
  return Frustum::check(camera);
}

}  // namespace

struct Tessellator::Buffers {
  std::vector<Worker> workers;
  std::vector<LineVertex> vertices;
  std::vector<LineRun> runs;

  /// `draw_one(index, frustum, worker)` draws a curve and returns whether it is closed.
  template <class DrawOne>
  Result<Done> draw(const Camera& camera, const LineOptions& options, std::size_t count,
                    Executor* executor, const DrawOne& draw_one) {
    vertices.clear();
    runs.clear();
    if (auto error = check(camera, options)) return *error;
    const Frustum frustum(camera, options.margin);
    constexpr std::size_t most_jobs = 256;
    const std::size_t grain = std::max<std::size_t>(32, chunk_count(count, most_jobs));
    const std::size_t jobs = chunk_count(count, grain);
    if (workers.size() < jobs) workers.resize(jobs);
    for_each_chunk(executor, count, grain, [&](std::size_t first, std::size_t last) {
      Worker& worker = workers[first / grain];
      worker.pen.vertices.clear();
      worker.pen.runs.clear();
      for (std::size_t index = first; index < last; ++index) {
        worker.pen.begin_curve(static_cast<std::uint32_t>(index));
        worker.pen.end_curve(draw_one(index, frustum, worker));
      }
    });
    for (const Worker& worker : std::span(workers).first(jobs)) {
      const auto offset = static_cast<std::uint32_t>(vertices.size());
      for (const LineRun& run : worker.pen.runs)
        runs.push_back({run.curve, offset + run.first, run.count});
      vertices.insert(vertices.end(), worker.pen.vertices.begin(), worker.pen.vertices.end());
    }
    return Done{};
  }
};

Tessellator::Tessellator() : buffers_(std::make_unique<Buffers>()) {}
Tessellator::Tessellator(Tessellator&& other) noexcept = default;
Tessellator& Tessellator::operator=(Tessellator&& other) noexcept = default;
Tessellator::~Tessellator() = default;

Result<Done> Tessellator::draw(const Camera& camera, std::span<const ConicArc> arcs,
                               const LineOptions& options, Executor* executor) {
  return buffers_->draw(camera, options, arcs.size(), executor,
                        [&](std::size_t index, const Frustum& frustum, Worker& worker) {
                          return draw_arc(arcs[index], frustum, options, worker);
                        });
}

Result<Done> Tessellator::draw(const Camera& camera, std::span<const Curve* const> curves,
                               const LineOptions& options, Executor* executor) {
  return buffers_->draw(camera, options, curves.size(), executor,
                        [&](std::size_t index, const Frustum& frustum, Worker& worker) {
                          worker.refiner.draw(*curves[index], frustum, options, worker.pen);
                          return false;
                        });
}

std::span<const LineRun> Tessellator::runs() const { return buffers_->runs; }

std::span<const LineVertex> Tessellator::vertices() const { return buffers_->vertices; }

}  // namespace periapse
