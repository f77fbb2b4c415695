// yaml-cpp's own tree accepts repeated keys, cyclic aliases and unclosed quotes, so ours is built from its
// events.
#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "harness/support/json.hpp"
#include "harness/support/parsing/limits.hpp"
#include "harness/support/parsing/lines.hpp"
#include "harness/support/parsing/yaml.hpp"
#include "harness/support/text.hpp"

namespace starbench::inline support {
namespace {

std::string too_deep() { return fmt::format("this is nested past the limit of {} levels", max_yaml_depth); }

/// yaml-cpp scans a whole run of open brackets before its first event, which takes seconds for a long one.
void refuse_bracket_runs(std::string_view text, const std::string& file) {
  std::size_t open = 0;
  std::size_t line = 1;
  for (const char letter : text) {
    if (letter == '\n') ++line;
    if ((letter == ']' || letter == '}') && open > 0) --open;
    if ((letter == '[' || letter == '{') && ++open > 10'000) throw InputError({file, line}, too_deep());
  }
}

/// JSON escapes a letter past U+FFFF as two surrogates, which yaml-cpp refuses. This gives them as one
/// escape of YAML's. Only in JSON is every backslash sure to begin an escape, so other text stays as it is.
std::string with_surrogates_joined(std::string_view text) {
  const bool may_have_any =
      text.find("\\ud") != std::string_view::npos || text.find("\\uD") != std::string_view::npos;
  if (!may_have_any || !Json::accept(text)) return std::string(text);
  const auto unit_at = [text](std::size_t at) {
    return std::stoi(std::string(text.substr(at + 2, 4)), nullptr, 16);
  };
  std::string joined;
  for (std::size_t at = 0; at < text.size();) {
    // Valid JSON has a low surrogate after each high one.
    if (text.substr(at, 2) == "\\u" && (unit_at(at) & 0xfc00) == 0xd800) {
      joined += fmt::format("\\U{:08x}", 0x10000 + ((unit_at(at) & 0x3ff) << 10) + (unit_at(at + 6) & 0x3ff));
      at += 12;
    } else {
      const std::size_t length = text[at] == '\\' ? 2 : 1;
      joined += text.substr(at, length);
      at += length;
    }
  }
  return joined;
}

/// Where the content of the node at `mark` begins, past its anchor and tag.
std::size_t content_start(std::string_view source, const YAML::Mark& mark) {
  std::size_t at = mark.pos;
  while (at < source.size() && std::string_view("&!#").find(source[at]) != std::string_view::npos) {
    at = source.find_first_not_of(" \t\r\n", source.find_first_of(source[at] == '#' ? "\n" : " \t\r\n", at));
  }
  return std::min(at, source.size());
}

/// Whether the quote that starts `source` is closed before a line with less than `indent` spaces. YAML
/// demands that indent but yaml-cpp does not, so it lets a stray quote swallow the keys below it.
bool is_closed(std::string_view source, std::size_t indent) {
  const char quote = source.front();
  for (std::size_t i = 1; i < source.size(); ++i) {
    if (source[i] == '\n') {
      const std::size_t next = std::min(source.find_first_not_of(" \t\r", i + 1), source.size() - 1);
      if (source[next] != '\n' && next < i + 1 + indent) return false;
    } else if (quote == '"' ? source[i] == '\\' : source.substr(i, 2) == "''") {
      if (source.substr(i + 1, 1) != "\n") ++i;
    } else if (source[i] == quote) {
      return true;
    }
  }
  return false;
}

[[noreturn]] void fail_as_invalid(std::string_view text, const std::string& file,
                                  const YAML::Exception& error) {
  Lines lines(text, {file});
  std::string_view line;
  while (static_cast<int>(lines.where().line) <= error.mark.line && lines.bytes_left() > 0)
    line = lines.next().value_or(line);
  const std::size_t begin = line.empty() ? 0 : line.data() - text.data();
  std::string_view advice =
      "check the indentation, brackets and quotes here and above, and quote text that starts with @, * or #";
  if (begin > 0 && text[begin - 1] == '\t') advice = "indent with spaces, not tabs";
  if (text.substr(0, begin + line.size()).find("\u00a0") != std::string_view::npos) {
    advice = "there is a no-break space here or above, so replace it with a plain one";
  }
  lines.fail(fmt::format("{} is not valid YAML ({}); {}", excerpt(line), printable(error.msg), advice));
}

}  // namespace

class YamlBuilder final : public YAML::EventHandler {
 public:
  YamlBuilder(std::string_view source, const std::string& file)
      : source_(source), file_(std::make_shared<const std::string>(file)) {}

  Yaml result() const { return root_.value_or(make(Yaml::Kind::null, YAML::Mark())); }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({make(Yaml::Kind::null, mark)}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    Yaml value = make(Yaml::Kind::text, mark);
    const std::string_view content = source_.substr(content_start(source_, mark));
    value.quoted_ = content.starts_with('"') || content.starts_with('\'');
    if (value.quoted_ && !is_closed(content, indent())) {
      value.fail("a quote opens here and is not closed; close it, or indent the lines that continue it");
    }
    if (tag.size() > 1 && tag.starts_with('!')) {
      value.fail(fmt::format("{} is read as a YAML tag; put it in quotes", excerpt(tag)));
    }
    value.text_ = text;
    add({std::move(value), 1 + std::ssize(text) / (max_yaml_bytes / max_yaml_values + 1)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) make(Yaml::Kind::null, mark).fail("this alias stands inside its own anchor");
    add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Yaml::Kind::list, mark, anchor, style).items_ = std::make_shared<std::vector<Yaml>>();
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Yaml::Kind::map, mark, anchor, style).entries_ = std::make_shared<std::vector<Yaml::Entry>>();
  }
  void OnMapEnd() override {
    settle_keys(*open_.back().built.value.entries_);
    close();
  }

 private:
  struct Built {
    Yaml value;
    /// How many values it would be with its aliases written out. Long text counts as several.
    std::int64_t weight = 1;
  };
  struct Open {
    Built built;
    YAML::anchor_t anchor;
    std::optional<Yaml> key;
    /// The spaces that must start a line which continues one of its values.
    std::size_t indent;
  };

  Yaml make(Yaml::Kind kind, const YAML::Mark& mark) const {
    Yaml value;
    value.kind_ = kind;
    value.file_ = file_;
    value.line_ = mark.line + 1;
    if (!open_.empty()) {
      const Open& parent = open_.back();
      value.label_ = parent.key ? printable(parent.key->text_.substr(0, 60)) : parent.built.value.label_;
    }
    return value;
  }

  std::size_t indent() const { return open_.empty() ? 0 : open_.back().indent; }

  Yaml& open(Yaml::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
             YAML::EmitterStyle::value style) {
    Yaml value = make(kind, mark);
    if (std::ssize(open_) == max_yaml_depth) value.fail(too_deep());
    std::size_t needed = indent();
    if (style == YAML::EmitterStyle::Block) {
      const std::size_t start = content_start(source_, mark);
      const std::size_t column = start - (source_.substr(0, start).rfind('\n') + 1);
      // The anchor may be that of a map's first key, which then starts at the mark.
      needed = std::min<std::size_t>(column, mark.column) + 1;
    }
    open_.push_back({{std::move(value)}, anchor, std::nullopt, needed});
    return open_.back().built.value;
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    add(std::move(closed.built), closed.anchor);
  }

  void add(Built built, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = built;
    Yaml& value = built.value;
    if (open_.empty()) {
      if (root_ && value.kind_ != Yaml::Kind::null)
        value.fail("a second YAML document starts here; keep one");
      if (!root_) root_ = std::move(value);
      return;
    }
    Open& parent = open_.back();
    if ((parent.built.weight += built.weight) > max_yaml_values) {
      parent.built.value.fail(fmt::format("with its aliases written out, this is past the limit of {} values",
                                          with_commas(max_yaml_values)));
    }
    if (parent.built.value.kind_ == Yaml::Kind::list) {
      parent.built.value.items_->push_back(std::move(value));
    } else if (parent.key) {
      // An empty value has the mark of whatever follows it.
      if (value.kind_ == Yaml::Kind::null) value.line_ = parent.key->line_;
      parent.built.value.entries_->push_back({std::move(*parent.key), std::move(value)});
      parent.key.reset();
    } else {
      if (value.kind_ != Yaml::Kind::text) value.fail("a key must be text; put it in quotes");
      parent.key = std::move(value);
    }
  }

  /// Refuses repeated keys, and replaces `<<` with the entries that it names.
  static void settle_keys(std::vector<Yaml::Entry>& entries) {
    std::map<std::string, std::uint32_t> lines;
    for (const Yaml::Entry& entry : entries) {
      const auto [first, is_new] = lines.emplace(entry.key.text_, entry.key.line_);
      if (!is_new) {
        entry.key.fail(
            fmt::format("{} repeats the key on line {}; keep one of them, or start a new item with '- '",
                        excerpt(entry.key.text_), first->second));
      }
    }
    const auto merge =
        std::ranges::find_if(entries, [](const auto& entry) { return entry.key.text_ == "<<"; });
    if (merge == entries.end()) return;
    const Yaml sources = merge->value;
    entries.erase(merge);
    for (const Yaml& source : sources.one_or_more()) {
      for (const Yaml::Entry& entry : source.entries()) {
        if (lines.emplace(entry.key.text_, 0).second) entries.push_back(entry);
      }
    }
  }

  std::string_view source_;
  std::shared_ptr<const std::string> file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Built> anchors_;
  std::optional<Yaml> root_;
};

Yaml parse_yaml(std::string_view text, const std::string& file) {
  if (std::ssize(text) > max_yaml_bytes) {
    throw InputError({file},
                     fmt::format("the limit for a YAML file is {}; keep large maps in files of their own",
                                 bytes_text(max_yaml_bytes)));
  }
  text = text_in(text, file);
  refuse_bracket_runs(text, file);
  const std::string joined = with_surrogates_joined(text);
  text = joined;
  // With a last newline yaml-cpp takes the end of the file for a closing quote, so the builder sees the
  // value.
  std::istringstream stream(std::string(text) + '\n');
  YamlBuilder builder(text, file);
  try {
    YAML::Parser parser(stream);
    for (int document = 0; parser.HandleNextDocument(builder); ++document) {
      // On some stray characters the parser reports empty documents for ever.
      if (document == 10) throw InputError({file}, "this is not valid YAML: look for a stray comma");
    }
  } catch (const YAML::Exception& error) {
    fail_as_invalid(text, file, error);
  }
  return builder.result();
}

}  // namespace starbench::inline support
