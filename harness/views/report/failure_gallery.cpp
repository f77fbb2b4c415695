#include "harness/views/report/failure_gallery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <tuple>

#include "harness/store/reproduction.hpp"
#include "harness/support/text.hpp"
#include "harness/views/report/failure_pictures.hpp"
#include "harness/views/report/html.hpp"

namespace starbench::views {
namespace {

constexpr std::size_t most_cards = 150;
constexpr std::size_t most_cards_of_a_kind = 30;

struct FailureCard {
  const FailureGallery::Kind* kind;
  const core::Row* row;
  /// 0 for the shortest query of its kind.
  std::ptrdiff_t rank;
  std::optional<std::size_t> picture;
};

bool is_shorter(const core::Row& a, const core::Row& b) {
  const auto key = [](const core::Row& row) {
    // Of a map that changes, the folder has kept the state at the first failure.
    return std::tuple(row.map_state.empty() ? row.optimal_cost.value_or(0) : 0, row.instance, row.query);
  };
  return key(a) < key(b);
}

/// What a row's reason says, less its places, names and costs.
std::string wording_of(const core::Row& row) {
  std::string_view reason = row.reason;
  // A graph's nodes are named in letters, after one of these.
  if (row.status == core::Status::invalid_path)
    reason = reason.substr(0, std::min(reason.find(':'), reason.find(" at ")));
  std::string letters;
  bool is_quoted = false;
  for (const char letter : reason) {
    is_quoted = is_quoted != (letter == '\'');
    if (!is_quoted && std::isalpha(static_cast<unsigned char>(letter)) != 0) letters += letter;
  }
  return letters;
}

/// A row keeps what a planner wrote to its standard error in one line, which this takes apart again.
std::string reason_html(std::string_view opening, std::string_view reason) {
  constexpr std::string_view errors_mark = "; standard error: ";
  const std::size_t end = reason.find(errors_mark);
  std::string html = fmt::format("<p>{}: {}.</p>", html_text(opening), html_text(reason.substr(0, end)));
  if (end == std::string_view::npos) return html;
  return fmt::format("{}<pre tabindex=0>{}</pre>", html,
                     lines_html(reason.substr(end + errors_mark.size()), " | "));
}

std::string card_html(const store::RunRecord& record, const FailureCard& card, std::uint64_t failures) {
  const core::Row& row = *card.row;
  const store::RunRecord::InstanceRecord& instance = record.instances[row.instance];
  std::string html = fmt::format(
      "<article class='failure card' data-group='{}' data-map='{}'><h4>{}, query {}<span class='badge "
      "broken'>{}</span></h4>",
      html_text(instance.group), html_text(instance.map_name), html_text(instance.map_name), row.query,
      name_of(row.status));
  if (card.picture)
    html += fmt::format("<div class=picture data-failure={}><canvas></canvas><canvas hidden></canvas></div>",
                        *card.picture);
  html += reason_html(fmt::format("From {} to {}", instance.geometry->place_text(row.ends.start),
                                  instance.geometry->place_text(row.ends.goal)),
                      row.reason);
  for (const core::Cause& cause : store::proved_causes(row)) {
    html += fmt::format("<p class=cause><b>Likely cause:</b> {}.", html_text(cause.text));
    if (card.rank == 0)
      html += fmt::format(" <span>{} {}</span>", html_text(cause.evidence), html_text(cause.fix));
    html += "</p>";
  }
  if (card.rank == 0 && failures > 1 && !card.kind->mark.empty()) {
    html +=
        fmt::format("<p class=soft>{} of its {} failures {} of this kind.</p>", with_commas(card.kind->count),
                    with_commas(failures), card.kind->count == 1 ? "is" : "are");
  }
  if (!card.picture) html += "<p class=soft>The results do not hold this map. The command draws it.</p>";
  return html +
         command_html(store::reproducing_command(record, row, store::RunFrom::anywhere) +
                      " --html replay.html") +
         "</article>\n";
}

/// The first of each kind is in view, with others to fill the row. The rest are folded away.
std::string cards_html(const store::RunRecord& record, std::span<const FailureCard> cards,
                       std::uint64_t failures) {
  constexpr std::size_t in_a_row = 3;
  std::string shown;
  std::string folded;
  for (std::size_t i = 0; i < cards.size(); ++i)
    (cards[i].rank == 0 || i < in_a_row ? shown : folded) += card_html(record, cards[i], failures);
  return fmt::format("<div class=failures>{}</div>", shown) +
         (folded.empty() ? ""
                         : "<details><summary>More examples</summary><div class=failures>" + folded +
                               "</div></details>");
}

}  // namespace

FailureGallery::Kind& FailureGallery::kind_of(const core::Row& row) {
  constexpr std::size_t most_kinds = 12;
  std::string mark;
  for (const core::Cause& cause : store::proved_causes(row)) mark += cause.text + '\n';
  const bool is_explained = !mark.empty();
  if (!is_explained) mark = '\n' + wording_of(row);
  std::vector<Kind>& kinds = kinds_[row.variant];
  const auto known = [&] {
    return std::ranges::find_if(
        kinds, [&](const Kind& kind) { return kind.status == row.status && kind.mark == mark; });
  };
  // Proved causes are few, but a planner may word each crash differently.
  if (!is_explained && kinds.size() >= most_kinds && known() == kinds.end()) mark.clear();
  const auto kind = known();
  return kind != kinds.end() ? *kind : kinds.emplace_back(Kind{.status = row.status, .mark = mark});
}

void FailureGallery::add_query(std::span<const core::Row> rows) {
  for (const core::Row& row : rows) {
    if (row.ok) continue;
    Kind& kind = kind_of(row);
    ++kind.count;
    std::vector<core::Row>& heap = kind.shortest;
    if (heap.size() == most_cards_of_a_kind) {
      if (!is_shorter(row, heap.front())) continue;
      std::ranges::pop_heap(heap, is_shorter);
      heap.pop_back();
    }
    heap.push_back(row);
    std::ranges::push_heap(heap, is_shorter);
  }
}

FailureGallery::Section FailureGallery::section(const store::Summary& summary) const {
  std::vector<FailureCard> cards;
  for (const auto& [variant, kinds] : kinds_) {
    for (const Kind& kind : kinds) {
      for (const core::Row& row : kind.shortest) {
        const auto comes_before = [&](const core::Row& other) { return is_shorter(other, row); };
        cards.push_back({&kind, &row, std::ranges::count_if(kind.shortest, comes_before)});
      }
    }
  }
  // Each kind takes its turn, with its next shortest.
  std::ranges::stable_sort(cards, {}, &FailureCard::rank);
  while (cards.size() > most_cards && cards.back().rank > 0) cards.pop_back();

  // The first of each kind has the first claim on the room for pictures.
  std::multimap<std::pair<bool, std::uint32_t>, FailureCard*> by_instance;
  for (FailureCard& card : cards) by_instance.emplace(std::pair(card.rank > 0, card.row->instance), &card);
  FailurePictures pictures(run_);
  for (const auto& [key, card] : by_instance) card->picture = pictures.add(*card->row);

  std::string html;
  for (const auto& entry : kinds_) {
    const std::uint32_t variant = entry.first;
    std::vector<FailureCard> own = cards;
    std::erase_if(own, [variant](const FailureCard& card) { return card.row->variant != variant; });
    const std::uint64_t count = summary.variants[variant].overall.tally.failed;
    html +=
        fmt::format("<div data-variant={0}><h3 id=failures-{0}>{1}: {2}{3}</h3>{4}</div>", variant,
                    variant_html(variant, run_.record().variants[variant].name), counted(count, "failure"),
                    own.size() < count ? fmt::format(", with {} of the shortest shown", own.size()) : "",
                    cards_html(run_.record(), own, count));
  }
  if (html.empty()) return {"", pictures.json()};
  return {
      fmt::format("<section id=failures><h2>Failures</h2><ul class=legend><li class=path>the returned path"
                  "<li class=optimal>{}<li class=fault>first fault</ul>{}"
                  "<p class='soft none' hidden>No card is of the chosen variants and maps. The table counts "
                  "every failure.</p></section>",
                  html_text(pictures.optimal_path_name()), html),
      pictures.json()};
}

}  // namespace starbench::views
