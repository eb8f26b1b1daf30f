#include "core/circuit/bristol.hpp"

#include <charconv>
#include <numeric>

#include "core/base/cursor.hpp"
#include "core/circuit/netlist.hpp"
#include "oneof/error.hpp"

namespace oneof::circuit {
namespace {

// Cuts the text into lines of numbers, each perhaps with a name at its end.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  // Skips blank lines, and returns false at the end.
  bool next() {
    numbers.clear();
    name = {};
    while (numbers.empty() && name.empty() && !rest_.empty()) {
      ++number;
      const std::string_view line = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
      split(line);
    }
    return !numbers.empty() || !name.empty();
  }

  std::size_t number = 0;
  std::vector<std::uint32_t> numbers;
  std::string_view name;

 private:
  static bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r'; }

  void split(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      const std::size_t start = at;
      while (at < line.size() && !is_space(line[at])) ++at;
      if (at == start) continue;
      if (!name.empty()) throw_malformed("a number is expected, from 0 to 4,294,967,295");
      std::uint32_t value = 0;
      const auto [end, error] = std::from_chars(&line[start], line.data() + at, value);
      if (error == std::errc() && end == line.data() + at) {
        if (numbers.size() > kMaxValueBits)
          throw Error(ErrorCode::kOverLimit, "the line is too long");
        numbers.push_back(value);
      } else {
        name = line.substr(start, at - start);
      }
    }
  }

  std::string_view rest_;
};

std::size_t total_bits(const std::vector<std::uint32_t>& sizes) {
  const std::size_t bits = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
  check_value_bits(bits);
  return bits;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : lines_(text), size_(text.size()) {}

  [[nodiscard]] std::size_t line() const {
    return std::max<std::size_t>(blamed_line_.value_or(lines_.number), 1);
  }

  Program parse() {
    const std::vector<std::uint32_t> counts = header_line();
    if (counts.size() != 2) throw_malformed("a circuit starts with its numbers of gates and wires");
    const std::size_t counts_line = lines_.number;
    check_gate_count(counts[0]);
    read_value_sizes();
    const std::size_t input_bits = total_bits(inputs_);
    const std::size_t output_bits = total_bits(outputs_);

    // A gate takes at least ten characters, and setting a wire at least six.
    blamed_line_ = counts_line;
    if (counts[0] > size_ / 10 || counts[1] > input_bits + size_ / 6) {
      throw_malformed("the header claims more gates or wires than the file holds");
    }
    if (counts[1] < std::max(input_bits, output_bits))
      throw_malformed("there are too few wires for the values");
    if (counts[1] > input_bits) check_gate_count(counts[1] - input_bits);
    blamed_line_.reset();

    for (const std::uint32_t bits : inputs_) {
      for (const Net net : netlist_.add_input(bits)) nets_.push_back(net);
    }
    nets_.resize(counts[1], kUnset);
    read_gates(counts[0]);
    std::uint32_t wire = counts[1] - static_cast<std::uint32_t>(output_bits);
    for (const std::uint32_t bits : outputs_) {
      Nets value(bits);
      for (Net& net : value) net = read_wire(wire++);
      netlist_.add_output(value);
    }
    const Digest id = netlist_.digest();
    return std::move(netlist_).into_program(id);
  }

 private:
  static constexpr Net kUnset = UINT32_MAX;

  std::vector<std::uint32_t> header_line() {
    if (!lines_.next() || !lines_.name.empty())
      throw_malformed("this is not the header of a Bristol circuit");
    return lines_.numbers;
  }

  // The older format has one line of three sizes where Bristol Fashion has two counted lists.
  void read_value_sizes() {
    const std::vector<std::uint32_t> first = header_line();
    const std::size_t first_line = lines_.number;
    has_gate_ = lines_.next();
    if (has_gate_ && lines_.name.empty()) {
      outputs_ = counted_sizes(lines_.numbers);
      blamed_line_ = first_line;
      inputs_ = counted_sizes(first);
      blamed_line_.reset();
      has_gate_ = lines_.next();
      return;
    }
    blamed_line_ = first_line;
    if (first.size() != 3) throw_malformed("the sizes of the outputs are missing");
    std::copy_if(first.begin(), first.begin() + 2, std::back_inserter(inputs_),
                 [](auto bits) { return bits != 0; });
    outputs_ = counted_sizes({1, first[2]});
  }

  static std::vector<std::uint32_t> counted_sizes(const std::vector<std::uint32_t>& line) {
    if (line.size() < 2 || line[0] != line.size() - 1 || std::ranges::count(line, 0U) != 0) {
      throw_malformed("a count and that many sizes are expected, none of them 0");
    }
    std::vector<std::uint32_t> sizes(line.begin() + 1, line.end());
    total_bits(sizes);
    return sizes;
  }

  void read_gates(std::size_t expected) {
    std::size_t count = 0;
    for (; has_gate_; has_gate_ = lines_.next()) {
      if (++count > expected) throw_malformed("there are more gates than the header says");
      read_gate(lines_.name, lines_.numbers);
    }
    if (count < expected) throw_malformed("the file ends with fewer gates than the header says");
  }

  void read_gate(std::string_view name, std::span<const std::uint32_t> numbers) {
    const bool is_binary = name == "XOR" || name == "AND" || name == "MAND";
    if (!is_binary && name != "INV" && name != "NOT" && name != "EQ" && name != "EQW") {
      throw_malformed("a gate must end in XOR, AND, INV, EQ, EQW or MAND");
    }
    const std::size_t outs = name == "MAND" && numbers.size() > 4 ? (numbers.size() - 2) / 3 : 1;
    const std::size_t ins = is_binary ? 2 * outs : 1;
    if (numbers.size() != 2 + ins + outs || numbers[0] != ins || numbers[1] != outs) {
      throw_malformed("the gate has the wrong number of wires");
    }
    const auto in = numbers.subspan(2, ins);
    for (std::size_t i = 0; i < outs; ++i) {
      set_wire(numbers[2 + ins + i], gate_output(name, in[i], in[ins - outs + i]));
    }
  }

  Net gate_output(std::string_view name, std::uint32_t left, std::uint32_t right) {
    if (name == "EQ") {
      if (left > 1) throw_malformed("EQ sets a wire to 0 or 1");
      return left == 0 ? kZero : kOne;
    }
    const Net a = read_wire(left);
    const Net b = read_wire(right);
    if (name == "XOR") return netlist_.exclusive_or(a, b);
    if (name == "AND" || name == "MAND") return netlist_.both(a, b);
    return name == "EQW" ? a : netlist_.exclusive_or(a, kOne);
  }

  Net& net_of(std::uint32_t wire) {
    if (wire >= nets_.size())
      throw_malformed("wire " + std::to_string(wire) + " is beyond the header's count");
    return nets_[wire];
  }
  Net read_wire(std::uint32_t wire) {
    if (net_of(wire) == kUnset)
      throw_malformed("wire " + std::to_string(wire) + " is used before it is set");
    return nets_[wire];
  }
  void set_wire(std::uint32_t wire, Net net) {
    if (net_of(wire) != kUnset) throw_malformed("wire " + std::to_string(wire) + " is set twice");
    nets_[wire] = net;
  }

  Lines lines_;
  std::size_t size_;
  std::optional<std::size_t> blamed_line_;  // If an error would not be the current line's.
  bool has_gate_ = false;
  std::vector<std::uint32_t> inputs_;
  std::vector<std::uint32_t> outputs_;
  Netlist netlist_;
  Nets nets_;  // By wire.
};

}  // namespace

Program parse_bristol(std::string_view text) {
  Parser parser(text);
  try {
    return parser.parse();
  } catch (const Error& error) {
    throw_at("line " + std::to_string(parser.line()), error);
  }
}

}  // namespace oneof::circuit
