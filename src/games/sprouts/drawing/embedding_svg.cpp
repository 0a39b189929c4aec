// Draws an embedding's lines as quadratic Bézier curves, and its spots as circles.
#include "games/sprouts/drawing/embedding_svg.hpp"

#include <fmt/format.h>

#include "core/draw/svg.hpp"
#include "games/sprouts/drawing/spot_size.hpp"

namespace pencil::sprouts {

bool is_junction(const Embedding& embedding, int node) {
  return embedding.nodes[node].spot == 0 &&
         std::ranges::count(embedding.lines, node, &Embedding::Line::from) +
                 std::ranges::count(embedding.lines, node, &Embedding::Line::to) !=
             2;
}

std::string embedding_svg(const Embedding& embedding, const std::vector<int>& lives,
                          const std::string& title) {
  constexpr double kScale = 0.6;
  std::string body = fmt::format(R"svg(<g transform="scale({})" font-size="20">)svg", kScale);
  for (const Embedding::Line& line : embedding.lines) {
    // Each bend is rounded off between the middles of its two segments.
    const Path path = embedding.path(line);
    std::string steps = fmt::format("M{:.1f} {:.1f}", path[0].x, path[0].y);
    for (std::size_t at = 1; at + 1 < path.size(); ++at) {
      const Point end = at + 2 == path.size() ? path.back() : between(path[at], path[at + 1]);
      steps += fmt::format("Q{:.1f} {:.1f} {:.1f} {:.1f}", path[at].x, path[at].y, end.x, end.y);
    }
    body += fmt::format(
        "<path d=\"{}\" fill=\"none\" stroke=\"#2d3748\" stroke-width=\"4\" "
        "stroke-linecap=\"round\"/>\n",
        steps);
  }
  const std::vector<double> radii = spot_radii(embedding);
  for (int node = 0; node < std::ssize(embedding.nodes); ++node) {
    const auto [at, spot] = embedding.nodes[node];
    if (spot == 0 && !is_junction(embedding, node)) continue;
    const double radius = std::min(kRingScale * radii[node], 17.0);
    body +=
        fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.0f}\" fill=\"{}\"/>\n", at.x, at.y,
                    lives[spot] > 0 ? radius : 7.0, lives[spot] > 0 ? "#1f6fb2" : "#8792a2");
    if (lives[spot] > 0)
      body += svg_text(at.x, at.y + 0.4 * radius, std::to_string(spot),
                       fmt::format(R"(fill="#fff" font-size="{:.0f}")", 1.15 * radius));
  }
  return svg_document(kScale * kPaperSize, kScale * kPaperSize, title, body + "</g>\n");
}

}  // namespace pencil::sprouts
