#include "harness/support/parsing/csv_reader.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/spirit/home/x3.hpp>
#include <cctype>
#include <map>

#include "harness/support/parsing/limits.hpp"
#include "harness/support/text.hpp"

namespace starbench::inline support {
namespace {

/// The likelier to stand inside a field, the later: `1,5;2,5` is split by its semicolon.
constexpr std::string_view separators = "\t;|, ";

/// Unlike `number_in`, it takes `inf` and `nan`.
bool read_with_point(std::string_view text, double& value) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size();
}

[[gnu::noinline]] std::shared_ptr<const std::string> without_doubled_quotes(std::string_view field) {
  return std::make_shared<const std::string>(boost::replace_all_copy(std::string(field), "\"\"", "\""));
}

/// Whether a number with its only comma at `comma` reads as `12,345` does.
bool may_be_thousands(std::string_view number, std::size_t comma) {
  const std::size_t sign = is_digit(number.front()) ? 0 : 1;
  return number.size() - comma == 4 && comma > sign && comma - sign <= 3 && number[sign] != '0';
}

}  // namespace

CsvReader::CsvReader(std::string_view bytes, std::string file)
    : rest_(text_with_any_line_ends(bytes, file)), where_{std::move(file)} {
  // Excel takes a first line such as this for the separator.
  if (const std::string_view first = trimmed(rest_.substr(0, rest_.substr(0, 8).find_first_of("\r\n")));
      first.starts_with("sep=") && first.size() == 5 && separators.find(first[4]) != std::string_view::npos) {
    separator_ = first[4];
    split_row();
    return;
  }
  std::size_t best = 0;
  for (const char separator : separators) {
    if (const std::size_t rows = support_for(separator); rows > best) {
      best = rows;
      separator_ = separator;
    }
  }
}

std::size_t CsvReader::support_for(char separator) const {
  constexpr std::size_t sampled_rows = 20;
  constexpr std::size_t sampled_bytes = 4'000'000;
  CsvReader sample = *this;
  sample.separator_ = separator;
  sample.rest_ = rest_.substr(0, sampled_bytes);
  std::map<std::size_t, std::size_t> rows_by_length;
  std::size_t most = 0;
  for (std::size_t rows = 0; rows < sampled_rows && !sample.rest_.empty() && sample.split_row();) {
    if (sample.filled() == 0 || sample.is_comment()) continue;
    ++rows;
    const std::span<const std::string_view> row = sample.fields();
    // Titles have spaces too, so only rows that end in a digit count for those.
    if (row.size() > 1 && (separator != ' ' || (!row.back().empty() && is_digit(row.back().back()))))
      most = std::max(most, ++rows_by_length[row.size()]);
  }
  return most;
}

[[gnu::flatten]] bool CsvReader::split_row() {
  namespace x3 = boost::spirit::x3;
  fields_.clear();
  unescaped_.clear();
  where_.line = ++lines_read_;

  const auto add = [this](auto& context, std::string_view field) {
    fields_.emplace_back(field.data(), field.size());
    x3::_pass(context) = std::ssize(fields_) <= max_table_columns;
  };
  const auto add_plain = [&](auto& context) {
    add(context, trimmed({x3::_attr(context).begin(), x3::_attr(context).end()}));
  };
  const auto add_quoted = [&](auto& context) {
    std::string_view field(x3::_attr(context).begin(), x3::_attr(context).end());
    lines_read_ += std::ranges::count(field, '\n');
    if (field.find('"') != std::string_view::npos)
      field = *unescaped_.emplace_back(without_doubled_quotes(field));
    add(context, field);
  };
  const auto separator = x3::lit(separator_);
  const auto spaces = *x3::lit(' ');
  const auto line_end = x3::eol | x3::eoi;
  const auto plain = !x3::lit('"') >> x3::raw[*(x3::char_ - separator - '\n' - '\r')][add_plain];
  const auto quoted =
      '"' >> x3::raw[*(~x3::char_('"') | "\"\"")][add_quoted] >> '"' >> -(spaces >> &(separator | line_end));

  const char* next = rest_.data();
  const char* const end = next + rest_.size();
  const bool is_whole = x3::parse(next, end, (spaces >> (plain | quoted)) % separator >> line_end);
  rest_ = {next, end};
  if (separator_ == ' ' && fields_.size() > 1 && fields_.back().empty()) fields_.pop_back();
  return is_whole;
}

bool CsvReader::next() {
  while (!rest_.empty()) {
    if (!split_row()) {
      if (std::ssize(fields_) > max_table_columns)
        fail(fmt::format("this row is past the limit of {} columns", with_commas(max_table_columns)));
      fail("a quote in this row does not close at the end of its field; write a quote inside one as \"\"");
    }
    if (fields_.size() > 1 || !fields_.front().empty()) return true;
  }
  return false;
}

std::size_t CsvReader::filled() const {
  return fields_.size() - std::ranges::count(fields_, std::string_view());
}

bool CsvReader::is_comment() const {
  return fields_.front().starts_with("# ") ||
         (fields_.front() == "#" && (separator_ == ' ' || filled() == 1));
}

bool CsvReader::read_any_number(std::string_view field, double& value) {
  if (read_with_point(field, value)) {
    if (first_point_.line == 0 && field.find('.') != std::string_view::npos)
      first_point_ = {std::string(field), where_.line};
    return true;
  }
  const std::size_t comma = field.find(',');
  if (comma == std::string_view::npos) return false;
  std::string with_point(field);
  with_point[comma] = '.';
  if (!read_with_point(with_point, value)) return false;
  if (first_comma_.line == 0) first_comma_ = {std::string(field), where_.line};
  if (separator_ == ';' || !may_be_thousands(field, comma)) comma_is_decimal_ = true;
  return true;
}

void CsvReader::check_decimal_marks() const {
  if (first_comma_.line == 0) return;
  const Location at{where_.file, first_comma_.line};
  constexpr std::string_view remedy = "save the numbers with decimal points, and no mark for thousands";
  if (first_point_.line > 0) {
    throw InputError(
        at, fmt::format("{} has a comma, but {} on line {} has a point; {}", excerpt(first_comma_.text),
                        excerpt(first_point_.text), first_point_.line, remedy));
  }
  if (!comma_is_decimal_) {
    throw InputError(at, fmt::format("is the comma in {} for decimals or for thousands? To settle it, {}",
                                     excerpt(first_comma_.text), remedy));
  }
}

std::string plain_column_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; });
  return plain;
}

void require_utf8(std::string_view text, const std::string& file) {
  if (simdjson::validate_utf8(text)) return;
  Lines lines(text, {file});
  while (const std::optional<std::string_view> line = lines.next()) {
    if (!simdjson::validate_utf8(*line)) lines.fail(excerpt(*line) + " is not UTF-8; save the file as UTF-8");
  }
}

}  // namespace starbench::inline support
