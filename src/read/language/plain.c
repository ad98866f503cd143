#include "read/language/plain.h"

#include "logic/number.h"

#include <string.h>

enum { SMALLEST_SOURCE = 1 << 14, LONGEST_NAME = 256, MOST_KNOWN = 1 << 19 };

/* A short name that was met lately, as a predicate of some arity or, with none, as an argument. */
typedef struct KnownName {
    uint64_t spelling[2];
    uint32_t arity;
    uint32_t number; /* The predicate, the constant's TermId, or SYMBOL_NONE. */
    const Term *constant;
} KnownName;

Plain *plain_new(Arena *arena, Bank *bank, const Source *source)
{
    if (source->size < SMALLEST_SOURCE)
        return NULL;
    size_t count = 256;
    while (count < MOST_KNOWN && count < source->size / 512)
        count *= 2;
    Plain *plain = NEW(arena, Plain);
    *plain = (Plain){arena, bank, source, .known = NEW_ARRAY(arena, KnownName, count),
                     .known_mask = count - 1};
    return plain;
}

/* ---- Cutting the line */

static inline bool skip(const char **at, const char *text)
{
    size_t size = 0;
    while (text[size] && (*at)[size] == text[size])
        size++;
    if (!text[size])
        *at += size;
    return !text[size];
}

static inline void skip_spaces(const char **at)
{
    while (**at == ' ' || **at == '\t')
        ++*at;
}

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static inline bool cut_name(const char **at, Name *name)
{
    *name = (Name){*at, name_length(*at)};
    *at += name->size;
    return name->size > 0;
}

static inline bool cut_argument(const char **at, Name *name)
{
    const char *start = *at;
    if (*start == '\'' || *start == '"') {
        const char *end = start + 1 + strcspn(start + 1, "'\"\\\r\n");
        *name = (Name){start, end + 1 - start};
        *at = end + 1;
        return *end == *start;
    }
    *at += *start == '-';
    const bool found = cut_name(at, name);
    *name = (Name){start, *at - start};
    return found;
}

static inline bool cut_literal(Plain *plain, const char **at)
{
    PlainLiteral literal = {.first = plain->names.count,
                            .positive = !skip(at, "¬") && !skip(at, "~")};
    if (!cut_name(at, &literal.name) || !skip(at, "("))
        return false;
    do {
        Name name;
        skip_spaces(at);
        if (!cut_argument(at, &name))
            return false;
        vec_push(plain->arena, &plain->names, name);
    } while (skip(at, ","));
    literal.arity = plain->names.count - literal.first;
    vec_push(plain->arena, &plain->literals, literal);
    budget_spend(10 + 5 * literal.arity);
    const bool closed = skip(at, ")");
    plain->span.end = *at - plain->source->text;
    skip_spaces(at);
    return closed;
}

/* Whether the statement certainly ends here: no connective can open the next line. */
static inline bool cut_ending(const char **at)
{
    if (skip(at, ".") || skip(at, ";"))
        return is_blank(**at);
    const char *next = *at;
    if (*next != '\n' && *next != '\r')
        return false;
    while (is_blank(*next))
        next++;
    Name name;
    return (*next >= 'A' && *next <= 'Z' && !strchr("ADIOVX", *next)) || skip(&next, "example ") ||
           skip(&next, "¬") || (cut_name(&next, &name) && *next == '(' && !name_is_word(name));
}

static bool cut_statement(Plain *plain, const char **at)
{
    plain->names.count = plain->literals.count = 0;
    plain->is_example = skip(at, "example ");
    if (!cut_literal(plain, at))
        return false;
    for (bool first = plain->is_example; first ? skip(at, ":") : skip(at, "∧") || skip(at, "&");
         first = false) {
        skip_spaces(at);
        if (!cut_literal(plain, at))
            return false;
    }
    return cut_ending(at);
}

/* ---- Names to symbols */

/* SYMBOL_NONE if the name is not simply a predicate, or with no arity a constant or a number. */
static Symbol intern(Bank *bank, Name name, uint32_t arity)
{
    const bool quoted = name.at[0] == '\'' || name.at[0] == '"';
    if (name.size > LONGEST_NAME)
        return SYMBOL_NONE;
    for (size_t i = 0; i < name.size; i++)
        if (name.at[i] & 0x80 || (name.at[i] == ' ' && !quoted))
            return SYMBOL_NONE;
    if (quoted)
        return symbol_intern(bank, KIND_FUNCTION, name.at + 1, name.size - 2, 0);
    const bool negative = name.at[0] == '-';
    if (name_is_number((Name){name.at + negative, name.size - negative})) {
        const Term *number = arity ? NULL : number_parse(bank, name.at, name.size);
        return number ? number->symbol : SYMBOL_NONE;
    }
    for (Name rest = name, part; !arity && name_next_part(&rest, &part);)
        if (name_is_variable(part))
            return SYMBOL_NONE;
    const bool may_quantify =
        arity && name.size == 2 && strchr("AE", *name.at) && name.at[1] >= 'u';
    if (negative || may_quantify || name_is_word(name))
        return SYMBOL_NONE;
    return symbol_intern(bank, arity ? KIND_PREDICATE : KIND_FUNCTION, name.at, name.size, arity);
}

static inline uint64_t first_bytes(const char *text, size_t size)
{
    static const char ones[2 * sizeof(uint64_t)] = "\xff\xff\xff\xff\xff\xff\xff\xff";
    uint64_t word, mask;
    memcpy(&word, text, sizeof word);
    memcpy(&mask, ones + sizeof mask - MIN(size, sizeof mask), sizeof mask);
    return word & mask;
}

static KnownName meet(Bank *bank, Name name, KnownName known)
{
    known.number = intern(bank, name, known.arity);
    if (known.number != SYMBOL_NONE && known.arity == 0) {
        known.constant = symbol_info(bank, known.number)->constant;
        known.number = known.constant->id;
    }
    return known;
}

/* A name may stand in either of two neighbouring places, and the newer one comes first. */
static inline KnownName look_up(Plain *plain, Name name, uint32_t arity)
{
    KnownName wanted = {.arity = arity};
    const size_t room = sizeof wanted.spelling, half = room / 2;
    if (name.size > room || name.at - plain->source->text + room > plain->source->size)
        return meet(plain->bank, name, wanted);
    wanted.spelling[0] = first_bytes(name.at, name.size);
    wanted.spelling[1] = name.size > half ? first_bytes(name.at + half, name.size - half) : 0;
    const uint64_t hash = hash_mix(hash_mix(arity, wanted.spelling[0]), wanted.spelling[1]);
    KnownName *pair = &plain->known[2 * hash & plain->known_mask];
    for (const KnownName *known = pair; known < pair + 2; known++)
        if (known->spelling[0] == wanted.spelling[0] && known->spelling[1] == wanted.spelling[1] &&
            known->arity == arity)
            return *known;
    pair[1] = pair[0];
    return pair[0] = meet(plain->bank, name, wanted);
}

static bool resolve(Plain *plain)
{
    vec_reserve(plain->arena, &plain->arguments, plain->names.count);
    vec_reserve(plain->arena, &plain->ids, plain->names.count);
    plain->arguments.count = plain->ids.count = plain->names.count;
    vec_each (literal, &plain->literals) {
        for (uint32_t i = literal->first; i < literal->first + literal->arity; i++) {
            const KnownName known = look_up(plain, plain->names.at[i], 0);
            if (!known.constant)
                return false;
            plain->arguments.at[i] = known.constant;
            plain->ids.at[i] = known.number;
        }
        literal->predicate = look_up(plain, literal->name, literal->arity).number;
        if (literal->predicate == SYMBOL_NONE)
            return false;
        if (plain->literals.count > 1)
            term_prefetch(plain->bank, literal->predicate, literal->arity,
                          plain->arguments.at + literal->first);
    }
    return true;
}

bool plain_next(Plain *plain, uint32_t *at)
{
    const char *text = plain->source->text, *next = text + *at;
    while (is_blank(*next))
        next++;
    plain->span = (Span){plain->source, next - text, 0};
    if (!cut_statement(plain, &next) || !resolve(plain))
        return false;
    *at = next - text;
    return true;
}

Literal plain_literal(const Plain *plain, size_t index)
{
    const PlainLiteral *literal = &plain->literals.at[index];
    return (Literal){
        term_make(plain->bank, literal->predicate, plain->arguments.at + literal->first),
        literal->positive};
}

const Formula *plain_conjunction(Plain *plain, Arena *arena, size_t first)
{
    Formulas *parts = &plain->parts;
    parts->count = 0;
    for (size_t i = first; i < plain->literals.count; i++)
        vec_push(plain->arena, parts, formula_literal(arena, plain_literal(plain, i)));
    return parts->count ? formula_junction(arena, FORMULA_AND, parts->at, parts->count) : NULL;
}
