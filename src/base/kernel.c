#include "base/kernel.h"

#include <string.h>

static void meet_portable(Word *out, Operand a, Operand b, size_t words)
{
    for (size_t i = 0; i < words; i++)
        out[i] = (a.words[i] ^ a.flip) & (b.words[i] ^ b.flip);
}

static size_t count_portable(Operand a, Operand b, size_t words)
{
    size_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += __builtin_popcountll((a.words[i] ^ a.flip) & (b.words[i] ^ b.flip));
    return count;
}

static inline Word select_word(const void *cells, unsigned width, size_t first, size_t count,
                               uint32_t low, uint32_t span)
{
    Word word = 0;
    for (size_t i = 0; i < count; i++)
        word |= (Word)(cells_get(cells, width, first + i) - low <= span) << i;
    return word;
}

static void select_portable(Word *out, const void *cells, unsigned width, size_t words,
                            uint32_t low, uint32_t span)
{
    for (size_t i = 0; i < words; i++)
        out[i] = select_word(cells, width, i * WORD_BITS, WORD_BITS, low, span);
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,popcnt")))
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512vpopcntdq")))

static Operand from_word(Operand set, size_t first)
{
    return (Operand){set.words + first, set.flip};
}

AVX2 static inline __m256i meet_256(Operand a, Operand b, size_t at)
{
    const __m256i left = _mm256_loadu_si256((const void *)(a.words + at));
    const __m256i right = _mm256_loadu_si256((const void *)(b.words + at));
    return _mm256_and_si256(_mm256_xor_si256(left, _mm256_set1_epi64x(a.flip)),
                            _mm256_xor_si256(right, _mm256_set1_epi64x(b.flip)));
}

AVX2 static void meet_avx2(Word *out, Operand a, Operand b, size_t words)
{
    size_t i = 0;
    for (; i + 4 <= words; i += 4)
        _mm256_storeu_si256((void *)(out + i), meet_256(a, b, i));
    meet_portable(out + i, from_word(a, i), from_word(b, i), words - i);
}

/* Looks up the bits of each half byte, and sums the bytes of each word. */
AVX2 static size_t count_avx2(Operand a, Operand b, size_t words)
{
    const __m256i bits =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i half = _mm256_set1_epi8(15), zero = _mm256_setzero_si256();
    __m256i sums = zero;
    size_t i = 0;
    for (; i + 4 <= words; i += 4) {
        const __m256i both = meet_256(a, b, i);
        const __m256i low = _mm256_shuffle_epi8(bits, _mm256_and_si256(both, half));
        const __m256i high =
            _mm256_shuffle_epi8(bits, _mm256_and_si256(_mm256_srli_epi16(both, 4), half));
        sums = _mm256_add_epi64(sums, _mm256_sad_epu8(_mm256_add_epi8(low, high), zero));
    }
    return sums[0] + sums[1] + sums[2] + sums[3] +
           count_portable(from_word(a, i), from_word(b, i), words - i);
}

/* One bit for each number in 32 bytes. An unsigned x is at most s where min(x, s) is x. */
AVX2 static inline uint32_t select_256(__m256i cells, unsigned width, uint32_t low, uint32_t span)
{
    if (width == 1) {
        const __m256i above = _mm256_sub_epi8(cells, _mm256_set1_epi8(low));
        return _mm256_movemask_epi8(
            _mm256_cmpeq_epi8(_mm256_min_epu8(above, _mm256_set1_epi8(span)), above));
    }
    if (width == 2) {
        const __m256i above = _mm256_sub_epi16(cells, _mm256_set1_epi16(low));
        const __m256i in =
            _mm256_cmpeq_epi16(_mm256_min_epu16(above, _mm256_set1_epi16(span)), above);
        return _mm_movemask_epi8(
            _mm_packs_epi16(_mm256_castsi256_si128(in), _mm256_extracti128_si256(in, 1)));
    }
    const __m256i above = _mm256_sub_epi32(cells, _mm256_set1_epi32(low));
    return _mm256_movemask_ps(_mm256_castsi256_ps(
        _mm256_cmpeq_epi32(_mm256_min_epu32(above, _mm256_set1_epi32(span)), above)));
}

AVX2 static void select_avx2(Word *out, const void *cells, unsigned width, size_t words,
                             uint32_t low, uint32_t span)
{
    const unsigned lanes = 32 / width;
    const char *next = cells;
    for (size_t i = 0; i < words; i++) {
        Word word = 0;
        for (unsigned bit = 0; bit < WORD_BITS; bit += lanes, next += 32)
            word |= (Word)select_256(_mm256_loadu_si256((const void *)next), width, low, span)
                    << bit;
        out[i] = word;
    }
}

AVX512 static inline __m512i meet_512(Operand a, Operand b, size_t at)
{
    return _mm512_and_si512(
        _mm512_xor_si512(_mm512_loadu_si512(a.words + at), _mm512_set1_epi64(a.flip)),
        _mm512_xor_si512(_mm512_loadu_si512(b.words + at), _mm512_set1_epi64(b.flip)));
}

AVX512 static void meet_avx512(Word *out, Operand a, Operand b, size_t words)
{
    size_t i = 0;
    for (; i + 8 <= words; i += 8)
        _mm512_storeu_si512(out + i, meet_512(a, b, i));
    meet_portable(out + i, from_word(a, i), from_word(b, i), words - i);
}

AVX512 static size_t count_avx512(Operand a, Operand b, size_t words)
{
    __m512i sums = _mm512_setzero_si512();
    size_t i = 0;
    for (; i + 8 <= words; i += 8)
        sums = _mm512_add_epi64(sums, _mm512_popcnt_epi64(meet_512(a, b, i)));
    return _mm512_reduce_add_epi64(sums) +
           count_portable(from_word(a, i), from_word(b, i), words - i);
}

AVX512 static inline Word select_512(__m512i cells, unsigned width, uint32_t low, uint32_t span)
{
    if (width == 1)
        return _mm512_cmple_epu8_mask(_mm512_sub_epi8(cells, _mm512_set1_epi8(low)),
                                      _mm512_set1_epi8(span));
    if (width == 2)
        return _mm512_cmple_epu16_mask(_mm512_sub_epi16(cells, _mm512_set1_epi16(low)),
                                       _mm512_set1_epi16(span));
    return _mm512_cmple_epu32_mask(_mm512_sub_epi32(cells, _mm512_set1_epi32(low)),
                                   _mm512_set1_epi32(span));
}

AVX512 static void select_avx512(Word *out, const void *cells, unsigned width, size_t words,
                                 uint32_t low, uint32_t span)
{
    const unsigned lanes = 64 / width;
    const char *next = cells;
    for (size_t i = 0; i < words; i++) {
        Word word = 0;
        for (unsigned bit = 0; bit < WORD_BITS; bit += lanes, next += 64)
            word |= select_512(_mm512_loadu_si512(next), width, low, span) << bit;
        out[i] = word;
    }
}
#endif

const Kernels *kernels_of(KernelKind kind)
{
    static const Kernels portable = {meet_portable, count_portable, select_portable};
#ifdef __x86_64__
    static const Kernels avx2 = {meet_avx2, count_avx2, select_avx2};
    static const Kernels avx512 = {meet_avx512, count_avx512, select_avx512};
    if (kind == KERNELS_AVX512 && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vpopcntdq"))
        return &avx512;
    if (kind == KERNELS_AVX2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt"))
        return &avx2;
#endif
    return kind == KERNELS_PORTABLE ? &portable : NULL;
}

const Kernels *kernels_best(void)
{
    const Kernels *best = NULL;
    for (KernelKind kind = KERNELS_AVX512; !best; kind++)
        best = kernels_of(kind);
    return best;
}

void bitset_and(Word *out, const Word *a, const Word *b, size_t words)
{
    kernels_best()->meet(out, operand(a), operand(b), words);
}

void bitset_and_not(Word *out, const Word *a, const Word *b, size_t words)
{
    kernels_best()->meet(out, operand(a), complement(operand(b)), words);
}

void bitset_or(Word *out, const Word *a, const Word *b, size_t words)
{
    const Operand neither = operand(out);
    kernels_best()->meet(out, complement(operand(a)), complement(operand(b)), words);
    kernels_best()->meet(out, complement(neither), complement(neither), words);
}

size_t bitset_count(const Word *set, size_t words)
{
    return bitset_count_and(set, set, words);
}

size_t bitset_count_and(const Word *a, const Word *b, size_t words)
{
    return kernels_best()->count(operand(a), operand(b), words);
}

void bitset_fill(Word *set, size_t bits)
{
    memset(set, 0xff, bits / WORD_BITS * sizeof *set);
    if (bits % WORD_BITS)
        set[bits / WORD_BITS] = ((Word)1 << bits % WORD_BITS) - 1;
}

void bitset_select(Word *out, const void *cells, unsigned width, size_t count, Range range)
{
    const uint32_t high = MIN(range.high, UINT32_MAX >> (32 - 8 * width));
    if (range.low > high) {
        memset(out, 0, bitset_words(count) * sizeof *out);
        return;
    }
    const size_t whole = count / WORD_BITS;
    kernels_best()->select(out, cells, width, whole, range.low, high - range.low);
    if (count % WORD_BITS)
        out[whole] = select_word(cells, width, whole * WORD_BITS, count % WORD_BITS, range.low,
                                 high - range.low);
}
