#include "base/kernel.h"
#include "support/fixture.h"

enum { WORDS = 27, BITS = WORDS * WORD_BITS };

static void fill(uint64_t *seed, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = random_below(seed, 256);
}

static void check_meet_and_count(const Kernels *kernels)
{
    uint64_t seed = 1;
    for (size_t round = 0; round < 4 * (size_t)WORDS; round++) {
        const size_t words = round / 4;
        const bool not_a = round & 1, not_b = round & 2;
        Word a[WORDS], b[WORDS], out[WORDS] = {0};
        fill(&seed, a, sizeof a);
        fill(&seed, b, sizeof b);
        const Operand left = {a, -(Word)not_a}, right = {b, -(Word)not_b};
        kernels->meet(out, left, right, words);
        size_t count = 0;
        for (size_t bit = 0; bit < BITS; bit++) {
            const bool both = bit < words * WORD_BITS && bitset_has(a, bit) != not_a &&
                              bitset_has(b, bit) != not_b;
            assert_int_equal(bitset_has(out, bit), both);
            count += both;
        }
        assert_int_equal(kernels->count(left, right, words), count);
    }
}

static void check_select(const Kernels *kernels, unsigned width)
{
    uint64_t seed = width;
    for (int round = 0; round < 30; round++) {
        uint32_t cells[BITS];
        fill(&seed, cells, sizeof cells);
        const uint32_t one = cells_get(cells, width, 5), other = cells_get(cells, width, round);
        const Range range = {MIN(one, other), MAX(one, other)};
        Word out[WORDS];
        kernels->select(out, cells, width, WORDS, range.low, range.high - range.low);
        for (size_t i = 0; i < BITS; i++)
            assert_int_equal(bitset_has(out, i), range_has(range, cells_get(cells, width, i)));
    }
}

static void check_kernels(KernelKind kind)
{
    const Kernels *kernels = kernels_of(kind);
    if (!kernels)
        skip();
    check_meet_and_count(kernels);
    for (unsigned width = 1; width <= 4; width *= 2)
        check_select(kernels, width);
}

static void avx512_agrees_bit_by_bit(void **state)
{
    (void)state;
    check_kernels(KERNELS_AVX512);
}

static void avx2_agrees_bit_by_bit(void **state)
{
    (void)state;
    check_kernels(KERNELS_AVX2);
}

static void portable_agrees_bit_by_bit(void **state)
{
    (void)state;
    check_kernels(KERNELS_PORTABLE);
}

static void sets_keep_the_bits_past_their_size_clear(void **state)
{
    (void)state;
    const uint8_t cells[70] = {[0] = 255, [69] = 3};
    Word some[2], all[2], out[2];
    bitset_select(some, cells, 1, COUNT(cells), (Range){1, 1000});
    assert_true(some[0] == 1 && some[1] == 32);
    bitset_fill(all, COUNT(cells));
    bitset_and_not(out, all, some, 2);
    assert_int_equal(bitset_count(out, 2), 68);
    bitset_or(out, out, some, 2);
    assert_memory_equal(out, all, sizeof all);
    bitset_and(out, out, some, 2);
    assert_int_equal(bitset_count_and(out, all, 2), 2);
    bitset_select(out, cells, 1, COUNT(cells), (Range){256, 300});
    assert_int_equal(bitset_count(out, 2), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(avx512_agrees_bit_by_bit),
        TEST(avx2_agrees_bit_by_bit),
        TEST(portable_agrees_bit_by_bit),
        TEST(sets_keep_the_bits_past_their_size_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
