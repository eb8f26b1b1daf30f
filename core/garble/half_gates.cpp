#include "core/garble/half_gates.hpp"

#include <bit>

#include "core/base/constant_time.hpp"
#include "core/circuit/interpreter.hpp"
#include "core/hash/transcript.hpp"

namespace oneof::garble {
namespace {

// What a slice holds here. Only the evaluator knows the value.
struct Wire {
  Label label{};
  std::uint64_t value = 0;
  std::uint64_t unused = 0;
};

Wire wire_in(const Slice& slice) { return std::bit_cast<Wire>(slice); }
Slice slice_of(const Wire& wire) { return std::bit_cast<Slice>(wire); }

// What garbling and evaluating share. They differ in their inputs, products and output labels.
class LabelInterpreter : private circuit::Interpreter {
 public:
  LabelInterpreter(const circuit::Circuit& circuit, const Domain& domain)
      : Interpreter(circuit, domain.kernels()), domain_(domain) {}

  Secret<Digest> output_key(const Wire& one) {
    run(slice_of(one));
    return Transcript("garbled output").add("labels", bytes_of(outputs_)).finish<Secret<Digest>>();
  }

 protected:
  virtual Wire input_wire(std::size_t index) = 0;
  virtual Wire product(std::size_t index, const Wire& left, const Wire& right) = 0;
  virtual Label output_label(std::size_t index, const Wire& wire) = 0;

  template <std::size_t kCount>
  std::array<Label, kCount> hash(std::size_t index, const std::array<Label, kCount>& labels) {
    for (std::size_t i = 0; i < kCount; ++i)
      put(put(messages_[i], bytes_of(labels[i])), big_endian<4>(index));
    std::array<Digest, kCount> digests;
    domain_.hash(HashUse::kHalfGate, messages_, digests);
    std::array<Label, kCount> hashes{};
    for (std::size_t i = 0; i < kCount; ++i)
      std::memcpy(hashes[i].data(), digests[i].data(), sizeof(Label));
    return hashes;
  }

 private:
  void input(std::span<Slice> out) override {
    for (Slice& slice : out) slice = slice_of(input_wire(inputs_++));
  }
  void gates(const kernels::Products& products, std::span<Slice> out) override {
    for (std::size_t k = 0; k < out.size(); ++k) {
      Wire sum;
      for (std::size_t t = 0; t < products.terms; ++t) {
        const Wire term = product(products_++, wire_in(products.left_factor(t, k)),
                                  wire_in(products.right_factor(t, k)));
        sum = {sum.label ^ term.label, sum.value ^ term.value};
      }
      out[k] = slice_of(sum);
    }
  }
  void output(std::span<const Slice> in) override {
    for (const Slice& slice : in) outputs_.push_back(output_label(outputs_.size(), wire_in(slice)));
  }

  const Domain& domain_;
  MessageBatch messages_{2, sizeof(Label) + 4};
  std::size_t inputs_ = 0;
  std::size_t products_ = 0;
  SecretVector<Label> outputs_;
};

// Its wires hold the labels for 0.
class Garbler final : public LabelInterpreter {
 public:
  Garbler(const circuit::Circuit& circuit, const Domain& domain, const Label& offset,
          std::span<const Label> zero_labels, ByteView output)
      : LabelInterpreter(circuit, domain),
        offset_(offset),
        zero_labels_(zero_labels),
        output_(output) {}

  std::vector<Label> ciphertexts;

 private:
  Wire input_wire(std::size_t index) override { return {zero_labels_[index]}; }
  Wire product(std::size_t index, const Wire& left, const Wire& right) override {
    const auto [for_zero, for_one] = hash<2>(index, {left.label, left.label ^ offset_});
    ciphertexts.push_back(for_zero ^ for_one ^ right.label);
    return {for_zero};
  }
  Label output_label(std::size_t index, const Wire& wire) override {
    return wire.label ^ label_if(bit_at(output_, index), offset_);
  }

  const Label& offset_;
  std::span<const Label> zero_labels_;
  ByteView output_;
};

class Evaluator final : public LabelInterpreter {
 public:
  Evaluator(const circuit::Circuit& circuit, const Domain& domain,
            std::span<const Label> ciphertexts, std::span<const Label> labels, ByteView witness)
      : LabelInterpreter(circuit, domain),
        ciphertexts_(ciphertexts),
        labels_(labels),
        witness_(witness) {}

 private:
  Wire input_wire(std::size_t index) override { return {labels_[index], bit_at(witness_, index)}; }
  Wire product(std::size_t index, const Wire& left, const Wire& right) override {
    const Label correction =
        label_if(static_cast<unsigned>(left.value), ciphertexts_[index] ^ right.label);
    return {hash<1>(index, {left.label})[0] ^ correction, left.value & right.value};
  }
  Label output_label(std::size_t /*index*/, const Wire& wire) override { return wire.label; }

  std::span<const Label> ciphertexts_;
  std::span<const Label> labels_;
  ByteView witness_;
};

}  // namespace

Label label_if(unsigned bit, const Label& label) {
  const ct::Mask mask = ~ct::is_zero(bit);
  return {label[0] & mask, label[1] & mask};
}

std::size_t count_products(const circuit::Circuit& circuit) {
  std::size_t products = 0;
  for (const circuit::Step& step : circuit.steps) {
    if (const auto* gates = std::get_if<circuit::Gates>(&step))
      products += std::size_t{gates->out.count} * gates->terms;
  }
  return products;
}

// The evaluator holds the label zero for both constants.
Garbling garble(const circuit::Circuit& circuit, const Domain& domain, const Label& offset,
                std::span<const Label> zero_labels, ByteView output) {
  Garbler garbler(circuit, domain, offset, zero_labels, output);
  const Secret<Digest> key = garbler.output_key({offset});
  return {std::move(garbler.ciphertexts), key};
}

Secret<Digest> evaluate(const circuit::Circuit& circuit, const Domain& domain,
                        std::span<const Label> ciphertexts, std::span<const Label> labels,
                        ByteView witness) {
  return Evaluator(circuit, domain, ciphertexts, labels, witness).output_key({{}, 1});
}

}  // namespace oneof::garble
