// A table with an edge in each row.
#include <fmt/format.h>

#include <algorithm>

#include "harness/input/formats/dimacs.hpp"
#include "harness/input/maps/formats.hpp"
#include "harness/input/maps/graph_columns.hpp"
#include "harness/input/maps/named_graph.hpp"
#include "harness/support/text.hpp"

namespace starbench::input {
namespace {

/// Throws Refusal for a row that is no edge.
Graph::Edge edge_in_row(CsvReader& table, const EdgeColumns& columns, NodeNames& names, NodeId last_from) {
  const std::span<const std::string_view> row = table.fields();
  std::size_t length = row.size();
  while (length > columns.count && row[length - 1].empty()) --length;
  if (length > columns.count || length <= std::max({columns.from, columns.to, columns.weight.value_or(0)})) {
    throw Refusal(
        fmt::format("this row has {}, but the first has {}{}", counted(length, "column"), columns.count,
                    length > columns.count ? "; put quotes round a value with a separator in it" : ""));
  }
  if (row[columns.from].empty() || row[columns.to].empty()) throw Refusal("an end of this edge has no name");
  // A node's edges mostly come together.
  const bool same_from = last_from < names.size() && names.all()[last_from] == row[columns.from];
  return {same_from ? last_from : names.number(row[columns.from]), names.number(row[columns.to]),
          columns.weight ? checked_weight(table.number(row[*columns.weight]), row[*columns.weight]) : 1};
}

std::vector<Graph::Edge> read_edges(const MapFile& file, NodeNames& names, std::string& note) {
  const std::string bytes = file.bytes();
  CsvReader table(bytes, file.name());
  require_utf8(bytes, file.name());
  const EdgeColumns columns = find_edge_columns(table, file.find("columns"), file.flag("header"));
  note = columns.note;
  std::vector<Graph::Edge> edges;
  edges.reserve(std::min<std::int64_t>(std::ranges::count(bytes, '\n') + 1, max_graph_arcs));
  try {
    while (table.next()) {
      if (table.where().line < columns.first_line || (table.fields().front().empty() && table.filled() == 0))
        continue;
      if (table.is_comment() && table.filled() == 1) continue;
      add_edge(edges, edge_in_row(table, columns, names, edges.empty() ? 0 : edges.back().from));
    }
  } catch (const Refusal& refusal) {
    table.fail(refusal.what());
  }
  if (edges.empty()) throw InputError({file.name()}, "this has no edge below its header");
  table.check_decimal_marks();
  return edges;
}

/// Reads a table of nodes. Those that are on no edge join the graph.
std::vector<Graph::Coordinates> read_node_table(const std::string& bytes, const std::string& file,
                                                NodeNames& names) {
  using Names = std::vector<std::string_view>;
  CsvReader table(bytes, file);
  require_utf8(bytes, file);
  std::optional<std::size_t> name, x, y;  // NOLINT(readability-isolate-declaration)
  for (int row = 0; !name || !x || !y; ++row) {
    if (row == most_title_rows || !table.next())
      throw InputError({file},
                       "a table of nodes needs a header with the columns id, x and y, or id, lon and lat");
    name = find_column(table, Names{"id", "node", "nodeid", "osmid", "name"});
    x = find_column(table, Names{"x", "lon", "lng", "longitude"});
    y = find_column(table, Names{"y", "lat", "latitude"});
  }
  const bool in_degrees = plain_column_name(table.fields()[*y]) != "y";
  const std::size_t columns = table.fields().size();

  std::vector<Graph::Coordinates> points(names.size());
  std::vector<bool> placed(names.size());
  try {
    while (table.next()) {
      const std::span<const std::string_view> row = table.fields();
      if (table.filled() == 0) continue;
      if (row.size() != columns)
        throw Refusal(
            fmt::format("this row has {}, but the header has {}", counted(row.size(), "column"), columns));
      if (row[*name].empty()) throw Refusal("this node has no name");
      const NodeId node = names.number(row[*name]);
      points.resize(names.size());
      placed.resize(names.size());
      if (placed[node])
        throw Refusal(fmt::format("the node {} already has coordinates", excerpt(row[*name])));
      placed[node] = true;
      points[node] = {checked_coordinate(table.number(row[*x]), row[*x]),
                      checked_coordinate(table.number(row[*y]), row[*y])};
    }
  } catch (const Refusal& refusal) {
    table.fail(refusal.what());
  }
  table.check_decimal_marks();
  if (const auto missing = std::find(placed.begin(), placed.end(), false); missing != placed.end()) {
    throw InputError({file}, fmt::format("the node {} has no coordinates",
                                         excerpt(names.all()[missing - placed.begin()])));
  }
  if (in_degrees) project_degrees(points, 1);
  return points;
}

/// With both ways listed, it makes no difference whether they were meant as arcs.
void require_reverse_arcs(const Graph& graph, const std::vector<std::string>& names,
                          const std::string& file) {
  const Graph reversed = graph.reversed();
  std::vector<NodeId> last_entered(graph.size(), graph.size());
  for (NodeId from = 0; from < graph.size(); ++from) {
    for (const Graph::Arc& arc : reversed.arcs(from)) last_entered[arc.to] = from;
    for (const Graph::Arc& arc : graph.arcs(from)) {
      if (last_entered[arc.to] == from) continue;
      throw InputError({file},
                       fmt::format("are these edges one-way? The one from {} to {} has no reverse. Add "
                                   "'directed: true' if so, and otherwise 'directed: false' (as a flag, "
                                   "--directed true)",
                                   excerpt(names[from]), excerpt(names[arc.to])));
    }
  }
}

/// In a table that was typed, `Bern` and `bern` are likely to be one place.
std::optional<std::string> note_on_twin_names(const std::vector<std::string>& names) {
  NodeNames spellings;
  std::vector<const std::string*> first_spelled;
  for (const std::string& name : names) {
    if (is_digit(name.front())) continue;
    const NodeId spelling = spellings.number(lower_case(name.substr(0, name.find_last_not_of('.') + 1)));
    if (spelling < first_spelled.size())
      return fmt::format("{} and {} are different nodes", excerpt(*first_spelled[spelling]), excerpt(name));
    first_spelled.push_back(&name);
  }
  return std::nullopt;
}

SourcedMap read_edge_list(const MapFile& file) {
  const std::optional<bool> directed = file.flag("directed");
  NodeNames numbering;
  std::string note;
  std::vector<Graph::Edge> edges = read_edges(file, numbering, note);
  std::vector<Graph::Coordinates> points;
  if (const Yaml* given = file.find("coordinates")) {
    const std::filesystem::path nodes = file.files->find_one(*given);
    points = read_node_table(file.files->read(nodes), nodes.string(), numbering);
  }
  std::vector<std::string> names = numbering.release();
  std::optional<std::string> twins = note_on_twin_names(names);
  Graph graph(names.size(), edges, directed.value_or(true), {}, std::move(points));
  edges = std::vector<Graph::Edge>();
  if (!directed) require_reverse_arcs(graph, names, file.name());
  SourcedMap map = map_of_graph(std::move(graph), std::move(names));
  map.notes.push_back(std::move(note));
  if (twins) map.notes.push_back(std::move(*twins));
  return map;
}

/// A grid of numbers has the same endings, so the keys decide, and then the header.
bool is_edge_list(const MapFile& file) {
  if (has_ending(file.path, ".edgelist") || file.find("directed") != nullptr ||
      file.find("columns") != nullptr)
    return true;
  const NumberMeanings& numbers = file.options.numbers;
  return !numbers.cells && !numbers.other && numbers.listed.empty() &&
         has_edge_header(CsvReader(file.bytes(), file.name()));
}

}  // namespace

MapFormat edge_list_format() {
  return {.name = "an edge list",
          .endings = {".csv", ".tsv", ".edgelist"},
          .is_graph = true,
          .keys = {"directed", "columns", "header", "coordinates"},
          .read = read_edge_list,
          .claims = is_edge_list};
}

}  // namespace starbench::input
