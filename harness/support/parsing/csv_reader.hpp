#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/support/parsing/lines.hpp"

namespace starbench::inline support {

/// The rows of a CSV file (RFC 4180), or of one split by tabs, semicolons, bars or spaces. The text must
/// outlive it. A copy reads on from the same place, which is how to look ahead.
class CsvReader {
 public:
  /// Finds the separator from the first rows. Throws InputError, as `next` does.
  CsvReader(std::string_view bytes, std::string file);

  /// Moves to the next row that is not a blank line. False at the end.
  bool next();
  /// Unquoted and trimmed. They last until `next`.
  std::span<const std::string_view> fields() const { return fields_; }
  /// How many of them are not empty.
  std::size_t filled() const;
  /// Whether the row starts as NumPy's comments do, with `#` and a space.
  bool is_comment() const;
  const Location& where() const { return where_; }
  [[noreturn]] void fail(const std::string& message) const { throw InputError(where_, message); }

  /// A field's number, which may be infinite or NaN, and may have a decimal comma.
  std::optional<double> number(std::string_view field) {
    double value = 0;
    return read_short_number(field, value) || read_any_number(field, value) ? std::optional(value)
                                                                            : std::nullopt;
  }
  /// Call it after the last `number`. Throws InputError if a comma or point among them may have stood for
  /// thousands.
  void check_decimal_marks() const;

 private:
  struct Example {
    std::string text;
    std::size_t line = 0;
  };

  /// False for a row with a stray quote.
  bool split_row();
  /// How many of the first rows `separator` splits into the same number of fields.
  std::size_t support_for(char separator) const;
  bool read_any_number(std::string_view field, double& value);

  /// The usual case, and much quicker. Up to 15 digits and their power of ten are both exact as doubles, so
  /// their quotient is rightly rounded (Clinger, "How to read floating point numbers accurately", 1990).
  bool read_short_number(std::string_view field, double& value) const {
    if (field.empty() || field.size() > 15 || !is_digit(field.front())) return false;
    std::int64_t digits = 0;
    std::int64_t scale = 1;
    std::size_t i = 0;
    for (; i < field.size() && is_digit(field[i]); ++i) digits = digits * 10 + (field[i] - '0');
    value = static_cast<double>(digits);
    if (i == field.size()) return true;
    // The first point is left for `read_any_number` to record.
    if (field[i] != '.' || first_point_.line == 0) return false;
    for (++i; i < field.size() && is_digit(field[i]); ++i, scale *= 10)
      digits = digits * 10 + (field[i] - '0');
    value = static_cast<double>(digits) / static_cast<double>(scale);
    return i == field.size();
  }

  std::string_view rest_;
  char separator_ = ',';
  Location where_;
  std::size_t lines_read_ = 0;
  std::vector<std::string_view> fields_;
  /// Holds those fields that are not in the text as they stand. Shared, since a copy has the same `fields_`.
  std::vector<std::shared_ptr<const std::string>> unescaped_;
  Example first_point_;
  Example first_comma_;
  /// Some number, such as 1,5, has a comma that cannot stand for thousands.
  bool comma_is_decimal_ = false;
};

/// A column's name in lower case, without spaces or punctuation: `startx` for `Start X`.
std::string plain_column_name(std::string_view name);

/// Throws InputError, at its line, for the first text that is not UTF-8.
void require_utf8(std::string_view text, const std::string& file);

}  // namespace starbench::inline support
