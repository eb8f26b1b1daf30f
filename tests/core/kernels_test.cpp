// Each kernel against a plain statement of what it does.
#include "core/kernels/packed_matrix.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

Bytes stream_of(const kernels::Streams& streams, std::size_t index, std::size_t size) {
  Bytes stream(size);
  kernels::kAesOpenSsl.fold({streams.keys + 32 * index, streams.counters + 16 * index, 1},
                            {size, stream.data()});
  return stream;
}

Bytes counter_blocks(Random& random, std::size_t count) {
  Bytes counters = random.bytes(16 * count);
  for (std::size_t i = 0; i < count; ++i) std::fill_n(&counters[16 * i + 13], 3, 0);
  return counters;
}

// Also those that AVX-512 displaces, and those of the browser. The last compile anywhere, but are
// chosen only where there are no instructions for AES and SHA-256.
std::vector<Kernels> every_kernel() {
  std::vector<Kernels> all = all_kernels();
  all.push_back(Kernels::without("avx512"));
  all.push_back({&kernels::kAesBitsliced, &kernels::kShaInLanes, &kernels::kSlicesPortable});
  return all;
}

TEST_CASE("core: masking a feature selects another kernel") {
  CHECK(Kernels::without("all").describe() ==
        "aes=openssl sha256=openssl slices=portable field=portable");
  CHECK(Kernels::without("aes,sha,avx2,pclmul,neon,pmull").describe() ==
        Kernels::without("all").describe());
  CHECK(Kernels::without("vaes").describe().find("vaes") == std::string::npos);
  CHECK(Kernels::without("vpclmul").describe().find("vpclmul") == std::string::npos);
  CHECK(Kernels::without("gfni").describe().find("gfni") == std::string::npos);
  CHECK(Kernels::without("avx512").describe().find("gfni") == std::string::npos);
  CHECK(Kernels::without("avx512").describe().find("avx512") == std::string::npos);
}

TEST_CASE("core: the AES kernels expand any number of seeds") {
  Random random(1);
  for (const Kernels& kernels : every_kernel()) {
    Bytes out(64);
    kernels.aes->expand({Bytes(32).data(), Bytes(16).data(), 1}, out.data());
    CHECK(to_hex(out).starts_with("dc95c078a2408989ad48a21492842087"));  // AES-256 of all zeros.
    for (std::size_t count = 1; count < 20; ++count) {
      const Bytes keys = random.bytes(32 * count);
      const Bytes counters = counter_blocks(random, count);
      const kernels::Streams streams{keys.data(), counters.data(), count};
      out = Bytes(64 * count);
      kernels.aes->expand(streams, out.data());
      for (std::size_t i = 0; i < count; ++i) {
        CHECK(std::ranges::equal(ByteView(out).subspan(64 * i, 64), stream_of(streams, i, 64)));
      }
    }
  }
}

TEST_CASE("core: the AES kernels fold streams by the bits of their index") {
  Random random(2);
  for (const std::size_t splits : {1U, 2U, 6U, 7U}) {
    for (const std::size_t vectors :
         {1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 12U, 13U, 15U, 18U, 19U, 22U, 23U, 131U}) {
      const std::size_t count = std::size_t{1} << splits;
      const std::size_t size = 32 * vectors;
      const Bytes keys = random.bytes(32 * count);
      const Bytes counters = counter_blocks(random, count);
      const kernels::Streams streams{keys.data(), counters.data(), count};
      Bytes expected((splits + 1) * size);  // The total comes last: no index has that bit set.
      for (std::size_t i = 0; i < count; ++i) {
        const Bytes stream = stream_of(streams, i, size);
        for (std::size_t d = 0; d <= splits; ++d) {
          const ByteSpan sum = ByteSpan(expected).subspan(d * size, size);
          if ((i >> d & 1) == 0) Kernels::best().add(sum, stream, sum);
        }
      }
      for (const Kernels& kernels : every_kernel()) {
        Bytes out = random.bytes(expected.size());
        kernels::Folds folds{size, &out[splits * size], splits};
        for (std::size_t d = 0; d < splits; ++d) folds.splits[d] = &out[d * size];
        kernels.aes->fold(streams, folds);
        CHECK(out == expected);
      }
    }
  }
}

TEST_CASE("core: the SHA-256 kernels hash every length and number of messages") {
  Random random(3);
  const Bytes prefix = random.bytes(64);
  const Bytes data = random.bytes(std::size_t{35} * 256);
  for (const Kernels& kernels : every_kernel()) {
    for (std::size_t size = 0; size < 200; ++size) {
      std::vector<Digest> digests(1 + size % 35);
      kernels.sha->hash(prefix.data(), {data.data(), size, 256, digests.size()},
                        writable_bytes_of(digests).data());
      for (std::size_t i = 0; i < digests.size(); ++i) {
        CHECK(digests[i] ==
              Sha256().update(prefix).update(ByteView(data).subspan(256 * i, size)).finish());
      }
    }
  }
}

TEST_CASE("core: the slice kernels transpose") {
  const Bytes in = Random(4).bytes(std::size_t{256} * 40);
  Bytes expected(std::size_t{256} * 33);
  for (std::size_t row = 0; row < 256; ++row) {
    for (std::size_t column = 0; column < 256; ++column) {
      xor_bit(expected, 8 * (33 * column) + row, bit_at(in, 8 * (40 * row) + column));
    }
  }
  for (const Kernels& kernels : every_kernel()) {
    Bytes out(expected.size());
    kernels.slices->transpose(in.data(), 40, out.data(), 33);
    CHECK(out == expected);

    Bytes sum(in.begin(), in.begin() + std::ssize(expected));
    kernels.slices->add_transposed(in.data(), 40, sum.data(), 33);
    kernels.add(sum, in, sum);
    CHECK(sum == expected);
  }
}

void check_matrix_product(Random& random, std::uint32_t rows, std::uint32_t columns) {
  CAPTURE(rows);
  CAPTURE(columns);
  // The last slice of each must be left alone.
  const auto in = random.values<Slice>(columns + 1);
  const auto start = random.values<Slice>(rows + 1);
  auto expected = start;
  PackedMatrix matrix(rows, columns);
  for (std::size_t column = 0; column < columns; ++column) {
    const Bytes bits = random.bytes(bytes_for(rows));
    matrix.set_column(column, 0, bits, rows);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t i = 0; i < kernels::kSliceWords; ++i)
        expected[row].words[i] ^= bit_at(bits, row) * in[column].words[i];
    }
  }
  for (const Kernels& kernels : every_kernel()) {
    auto out = start;
    kernels.slices->add_product(matrix.view(), in.data(), out.data());
    CHECK(std::ranges::equal(bytes_of(out), bytes_of(expected)));
  }
}

TEST_CASE("core: the slice kernels multiply by a matrix of any shape") {
  Random random(5);
  for (std::uint32_t columns = 1; columns < 130; ++columns)
    check_matrix_product(random, 1 + columns % 33, columns);
  // Around the most that a kernel takes at once.
  for (const std::uint32_t rows : {272U, 273U}) {
    for (const std::uint32_t columns : {300U, 301U, 613U})
      check_matrix_product(random, rows, columns);
  }
}

// One bit of one term of cross_multiply().
std::uint64_t cross_term(std::uint64_t a, std::uint64_t b, unsigned bit, unsigned width) {
  if (bit < width) return (a & b) >> bit & 1;
  const auto value = [&](std::uint64_t wire) { return wire >> bit % width ^ wire >> 63; };
  return ((value(a) & b >> bit) ^ (value(b) & a >> bit)) & 1;
}

TEST_CASE("core: the slice kernels multiply across lanes of every width") {
  Random random(6);
  const auto left = random.values<Slice>(6);
  const auto right = random.values<Slice>(6);
  for (const kernels::Products products :
       {kernels::Products{left.data(), right.data(), 1, 1, false},
        {left.data(), right.data(), 3, 2, false},
        {left.data(), right.data(), 2, 3, true}}) {
    for (unsigned lanes = 2; lanes <= 8; ++lanes) {
      const unsigned width = 63 / lanes;
      for (const Kernels& kernels : every_kernel()) {
        auto out = random.values<Slice>(products.count);
        kernels.slices->cross_multiply(products, width, out.data());
        for (std::size_t i = 0; i < products.count * kernels::kSliceWords; ++i) {
          const std::size_t k = i / kernels::kSliceWords;
          const std::size_t word = i % kernels::kSliceWords;
          std::uint64_t difference = out[k].words[word];
          for (std::size_t t = 0; t < products.terms; ++t) {
            for (unsigned bit = 0; bit < lanes * width; ++bit) {
              difference ^= cross_term(products.left_factor(t, k).words[word],
                                       products.right_factor(t, k).words[word], bit, width)
                            << bit;
            }
          }
          CHECK((difference << (64 - lanes * width)) == 0);
        }
      }
    }
  }
}

TEST_CASE("core: the slice kernels share a product among three parties") {
  Random random(7);
  const auto left = random.values<Slice>(2);
  const auto right = random.values<Slice>(2);
  const auto given = random.values<Slice>(1)[0];
  const auto coins = random.values<Slice>(1)[0];
  for (const Kernels& kernels : every_kernel()) {
    Slice gate = coins;
    kernels.slices->share_products({left.data(), right.data(), 1, 2, false}, given, &gate);
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t next = (i + 1) % 3;
      std::uint64_t share = coins.words[i] ^ coins.words[next];
      for (std::size_t t = 0; t < 2; ++t) {
        const auto& a = left[t].words;
        const auto& b = right[t].words;
        share ^= (a[i] & b[i]) ^ (a[next] & b[i]) ^ (a[i] & b[next]);
      }
      CHECK(gate.words[i] == ((share & ~given.words[i]) | (coins.words[3] & given.words[i])));
    }
  }
}

}  // namespace
}  // namespace oneof::testing
