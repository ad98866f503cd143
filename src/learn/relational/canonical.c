/* The canonical form of a body. Variables are coloured by their surroundings until all differ, and
 * numbered in the order of their colours. Where colours stay tied, each way to break the tie is
 * tried, and the least body is taken. */
#include "learn/relational/body.h"

#include <string.h>

typedef struct {
    const Language *language;
    const Body *body;
    Mask locals;
    Body best;
} Labelling;

typedef struct {
    uint64_t of[RULE_VARIABLES];
} Colours;

static inline uint64_t slot_weight(const Form *form, uint32_t slot)
{
    return UINT64_C(0x9e3779b97f4a7c15) * (form->symmetric ? 1 : 2 * slot + 1);
}

static void refine(const Labelling *labelling, Colours *colours)
{
    const Body *body = labelling->body;
    uint64_t hashes[RULE_LITERALS];
    for (uint32_t i = 0; i < body->count; i++) {
        const BodyLiteral literal = body->literals[i];
        const Form *form = literal_form(labelling->language, literal);
        uint64_t sum = literal >> 4 * FORM_SLOTS;
        for (uint32_t slot = 0; slot < form->slots; slot++)
            sum += colours->of[literal_variable(literal, slot)] * slot_weight(form, slot);
        hashes[i] = hash_mix(0, sum);
    }
    for (uint32_t i = 0; i < body->count; i++) {
        const Form *form = literal_form(labelling->language, body->literals[i]);
        for (uint32_t slot = 0; slot < form->slots; slot++)
            colours->of[literal_variable(body->literals[i], slot)] +=
                hashes[i] * slot_weight(form, slot);
    }
}

/* Names the local variables in the order of their colours. Returns those that share the least
 * colour that any share. */
static Mask name_by_colour(const Labelling *labelling, const Colours *colours, uint32_t *names)
{
    uint32_t order[RULE_VARIABLES], count = 0;
    mask_each (variable, labelling->locals) {
        uint32_t place = count++;
        for (; place > 0 && colours->of[order[place - 1]] > colours->of[variable]; place--)
            order[place] = order[place - 1];
        order[place] = variable;
    }
    Mask tie = 0;
    for (uint32_t i = 0; i < count; i++) {
        names[order[i]] = labelling->language->head.arity + i;
        if (i > 0 && colours->of[order[i]] == colours->of[order[i - 1]] &&
            (!tie || tie >> order[i - 1] & 1))
            tie |= 1U << order[i] | 1U << order[i - 1];
    }
    return tie;
}

static void rename_and_sort(const Labelling *labelling, const uint32_t *names, Body *renamed)
{
    renamed->count = labelling->body->count;
    for (uint32_t i = 0; i < renamed->count; i++) {
        const BodyLiteral old = labelling->body->literals[i];
        const Form *form = literal_form(labelling->language, old);
        const uint32_t flip =
            form->symmetric && names[literal_variable(old, 0)] > names[literal_variable(old, 1)];
        BodyLiteral literal = old >> 4 * FORM_SLOTS << 4 * FORM_SLOTS;
        for (uint32_t slot = 0; slot < form->slots; slot++)
            literal |= literal_slot(slot ^ flip, names[literal_variable(old, slot)]);
        uint32_t place = i;
        for (; place > 0 && renamed->literals[place - 1] > literal; place--)
            renamed->literals[place] = renamed->literals[place - 1];
        renamed->literals[place] = literal;
    }
}

static int compare(const Body *one, const Body *other)
{
    return memcmp(one->literals, other->literals, one->count * sizeof(BodyLiteral));
}

/* Whether exchanging two variables leaves the body as it is. */
static bool are_indiscernible(const Labelling *labelling, uint32_t one, uint32_t other)
{
    uint32_t names[RULE_VARIABLES];
    Body same, swapped;
    for (uint32_t i = 0; i < RULE_VARIABLES; i++)
        names[i] = i;
    rename_and_sort(labelling, names, &same);
    names[one] = other;
    names[other] = one;
    rename_and_sort(labelling, names, &swapped);
    return compare(&same, &swapped) == 0;
}

static void label(Labelling *labelling, Colours colours)
{
    uint32_t names[RULE_VARIABLES];
    for (uint32_t i = 0; i < RULE_VARIABLES; i++)
        names[i] = i;
    Mask tie = labelling->locals;
    for (uint32_t round = 0; tie && round < 3; round++) {
        if (tie & (tie - 1))
            refine(labelling, &colours);
        tie = name_by_colour(labelling, &colours, names);
    }
    budget_spend(labelling->body->count);
    mask_each (variable, tie) {
        const uint32_t first = (uint32_t)__builtin_ctz(tie);
        if (variable != first && are_indiscernible(labelling, first, variable))
            continue;
        Colours marked = colours;
        marked.of[variable] = hash_mix(marked.of[variable], 1);
        label(labelling, marked);
    }
    if (tie)
        return;
    Body renamed;
    rename_and_sort(labelling, names, &renamed);
    if (labelling->best.count == 0 || compare(&renamed, &labelling->best) < 0)
        body_copy(&labelling->best, &renamed);
}

uint64_t body_canonicalise(const Language *language, Body *body)
{
    Labelling labelling;
    labelling.language = language;
    labelling.body = body;
    labelling.locals = body_variables(language, body) & ~language_head(language);
    labelling.best.count = 0;
    Colours colours = {{0}};
    for (uint32_t i = 0; i < language->head.arity; i++)
        colours.of[i] = hash_mix(0, i);
    label(&labelling, colours);

    uint64_t hash = 0;
    body->variables = language->head.arity + (uint32_t)__builtin_popcount(labelling.locals);
    for (uint32_t i = 0; i < body->count; i++)
        hash = hash_mix(hash, body->literals[i] = labelling.best.literals[i]);
    return hash_mix(hash, 0);
}
