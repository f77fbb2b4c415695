#include "harness/input/formats/dimacs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "harness/input/formats/unpacking.hpp"
#include "harness/support/parsing/limits.hpp"
#include "harness/support/parsing/lines.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

/// A format's two kinds of line. Capitals stand for numbers.
struct Format {
  std::string_view header;
  std::string_view record;
  std::string_view record_noun;
  std::int64_t most_records;
};

/// Reads the numbers of one line, left to right.
class Numbers {
 public:
  Numbers(const Lines& lines, std::string_view line, std::string_view form)
      : lines_(lines), line_(line), rest_(line), form_(form) {}

  /// Skips the words that the form has before its numbers.
  void skip_keywords() {
    std::string_view form = form_;
    for (std::string_view word = take_word(form); word.front() > 'Z'; word = take_word(form)) {
      if (lower_case(take_word(rest_)) != word) fail_form();
    }
  }
  void skip_letter() { rest_.remove_prefix(1); }

  double real() {
    const std::int64_t whole = short_whole_number();
    return whole >= 0 ? static_cast<double>(whole) : any_number();
  }

  std::int64_t count(std::int64_t limit, std::string_view nouns) {
    const std::int64_t whole = short_whole_number();
    if (whole >= 0 && whole <= limit) return whole;
    return checked_count(whole >= 0 ? static_cast<double>(whole) : any_number(), limit, nouns);
  }

  /// As its index among `nodes`.
  NodeId node(DimacsNodes nodes) {
    const double value = real();
    const NodeId last = nodes.first + nodes.count - 1;
    if (value < nodes.first || value > last || value != static_cast<NodeId>(value)) {
      fail(fmt::format("there is no node {}; the graph's nodes are numbered from {} to {}", value,
                       nodes.first, last));
    }
    return static_cast<NodeId>(value) - nodes.first;
  }

  void expect_end() const {
    if (!rest_.empty()) fail_form();
  }
  std::uint32_t line() const { return lines_.where().line; }
  [[noreturn]] void fail(const std::string& message) const { lines_.fail(message); }
  [[noreturn]] void fail_form() const {
    fail(fmt::format("{} is not a DIMACS line of the form '{}'", excerpt(line_), form_));
  }

 private:
  /// Nearly every number in these files is one, and this loop is the fastest way to read it. For any other
  /// it takes nothing and returns -1.
  std::int64_t short_whole_number() {
    const char* const end = rest_.data() + rest_.size();
    const char* digit = rest_.data() + (rest_.starts_with(' ') ? 1 : 0);
    const char* const first = digit;
    std::uint64_t value = 0;
    for (; digit != end && is_digit(*digit); ++digit) value = value * 10 + (*digit - '0');
    if (digit == first || digit - first >= 16 || (digit != end && !is_blank(*digit))) return -1;
    rest_ = {digit, end};
    return static_cast<std::int64_t>(value);
  }

  [[gnu::noinline]] double any_number() {
    const std::optional<double> number = number_in<double>(take_word(rest_));
    if (!number) fail_form();
    return *number;
  }

  [[gnu::noinline]] std::int64_t checked_count(double value, std::int64_t limit,
                                               std::string_view nouns) const {
    if (value < 0 || value != std::floor(value)) fail_form();
    if (value > static_cast<double>(limit))
      fail(fmt::format("this is past the limit of {} {}", with_commas(limit), nouns));
    return static_cast<std::int64_t>(value);
  }

  const Lines& lines_;
  std::string_view line_;
  std::string_view rest_;
  std::string_view form_;
};

/// `read_header` returns how many records it promises.
template <class ReadHeader, class ReadRecord>
void parse(std::string_view bytes, const std::string& file, const Format& format, ReadHeader read_header,
           ReadRecord read_record) {
  Location header{file};
  std::int64_t promised = format.most_records;
  std::int64_t found = 0;
  std::size_t lines_before = 0;
  for_each_text_block(bytes, file, [&](std::string_view block) {
    Lines lines(block, {file, lines_before});
    while (const std::optional<std::string_view> line = lines.next()) {
      const char kind = static_cast<char>(line->front() | 0x20);  // In lower case.
      if (kind == 'c') continue;
      const bool is_header = header.line == 0 && found == 0 && kind != format.record.front();
      Numbers numbers(lines, *line, is_header ? format.header : format.record);
      if (is_header) {
        numbers.skip_keywords();
        promised = read_header(numbers);
        header = lines.where();
      } else {
        if (kind != format.record.front()) numbers.fail_form();
        if (++found > promised) {
          const std::string records = counted(promised, format.record_noun);
          lines.fail(header.line == 0
                         ? "this is past the limit of " + records
                         : fmt::format("this is one more than the {} that line {} promises; correct "
                                       "that line",
                                       records, header.line));
        }
        numbers.skip_letter();
        read_record(numbers);
      }
      numbers.expect_end();
    }
    lines_before = lines.lines_read();
  });
  if (header.line == 0 && found == 0)
    throw InputError(header,
                     fmt::format("there is no line '{}', so this is not a DIMACS file", format.record));
  if (header.line != 0 && found < promised) {
    throw InputError(header, fmt::format("this line promises {}, but the file has {}; it may be cut short",
                                         counted(promised, format.record_noun), with_commas(found)));
  }
}

}  // namespace

void project_degrees(std::vector<Graph::Coordinates>& points, double units_per_degree) {
  const auto on_globe = [&](Graph::Coordinates p) {
    return std::abs(p.x) <= 180 * units_per_degree && std::abs(p.y) <= 85 * units_per_degree;
  };
  if (points.empty() || !std::ranges::all_of(points, on_globe)) return;
  const auto [south, north] = std::ranges::minmax(points, {}, &Graph::Coordinates::y);
  // Rounded, so that it is the same with every maths library.
  const double shrink =
      std::round(1000 * std::cos((south.y + north.y) / (360 * units_per_degree) * std::numbers::pi)) / 1000;
  for (Graph::Coordinates& point : points) point.x *= shrink;
}

DimacsGraph parse_dimacs_graph(std::string_view bytes, const std::string& file) {
  DimacsGraph graph;
  NodeId& count = graph.nodes.count;
  const auto read_header = [&](Numbers& numbers) {
    count = numbers.count(max_graph_nodes, "nodes");
    if (count == 0) numbers.fail("a graph needs at least one node");
    const std::int64_t arcs = numbers.count(max_graph_arcs, "arcs");
    graph.arcs.reserve(std::min(arcs, std::ssize(bytes)));
    return arcs;
  };
  // The numbers stay as written until it is known whether any is 0.
  Location zero{file};
  NodeId highest = 0;
  const auto read_node = [&](Numbers& numbers) {
    const NodeId node = numbers.count(max_graph_nodes, "nodes");
    if (count > 0 && node > count)
      numbers.fail(
          fmt::format("there is no node {}; the graph's nodes are numbered from 1 to {}", node, count));
    if (node == 0 && zero.line == 0) zero.line = numbers.line();
    highest = std::max(highest, node);
    return node;
  };
  const Format format{"p sp NODES ARCS", "a FROM TO WEIGHT", "arc", max_graph_arcs};
  parse(bytes, file, format, read_header, [&](Numbers& numbers) {
    const Graph::Edge arc{read_node(numbers), read_node(numbers), numbers.real()};
    if (arc.weight < 0)
      numbers.fail("this arc's weight is negative; these searches need weights of 0 or more");
    graph.arcs.push_back(arc);
  });

  if (zero.line == 0) {
    for (Graph::Edge& arc : graph.arcs) arc = {arc.from - 1, arc.to - 1, arc.weight};
  } else if (count > 0 && highest == count) {
    throw InputError(zero,
                     fmt::format("there is both a node 0 and a node {0}, but the graph's nodes are numbered "
                                 "from 1 to {0} or from 0 to {1}",
                                 count, count - 1));
  }
  graph.nodes.first = zero.line == 0 ? 1 : 0;
  if (count == 0) count = highest + 1 - graph.nodes.first;
  return graph;
}

std::vector<Graph::Coordinates> parse_dimacs_coordinates(std::string_view bytes, const std::string& file,
                                                         DimacsNodes nodes) {
  std::vector<Graph::Coordinates> points(nodes.count);
  std::vector<bool> placed(nodes.count);
  const auto read_header = [&](Numbers& numbers) {
    const std::int64_t count = numbers.count(max_graph_nodes, "nodes");
    if (count != nodes.count) {
      numbers.fail(fmt::format("these are the coordinates of {}, but the graph has {}; use its own .co file",
                               counted(count, "node"), with_commas(nodes.count)));
    }
    return count;
  };
  const Format format{"p aux sp co NODES", "v NODE X Y", "node", max_graph_nodes};
  parse(bytes, file, format, read_header, [&](Numbers& numbers) {
    const NodeId node = numbers.node(nodes);
    if (placed[node]) numbers.fail(fmt::format("node {} already has coordinates", node + nodes.first));
    placed[node] = true;
    points[node] = {numbers.real(), numbers.real()};
    if (std::max(std::abs(points[node].x), std::abs(points[node].y)) > max_coordinate)
      numbers.fail("a coordinate must be within 1e15 of 0");
  });
  if (const auto missing = std::find(placed.begin(), placed.end(), false); missing != placed.end())
    throw InputError({file},
                     fmt::format("node {} has no coordinates", missing - placed.begin() + nodes.first));
  project_degrees(points, 1e6);
  return points;
}

std::vector<DimacsQuery> parse_dimacs_queries(std::string_view bytes, const std::string& file,
                                              DimacsNodes nodes) {
  std::vector<DimacsQuery> queries;
  const auto read_header = [](Numbers& numbers) { return numbers.count(max_queries, "queries"); };
  const Format format{"p aux sp p2p QUERIES", "q START GOAL", "query line", max_queries};
  parse(bytes, file, format, read_header, [&](Numbers& numbers) {
    queries.push_back(
        {{Graph::point(numbers.node(nodes)), Graph::point(numbers.node(nodes))}, numbers.line()});
  });
  return queries;
}

}  // namespace starbench::input
