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

static void refine(const Labelling *labelling, Colours *colours)
{
    const Colours old = *colours;
    for (uint32_t i = 0; i < labelling->body->count; i++) {
        const BodyLiteral literal = labelling->body->literals[i];
        const Form *form = literal_form(labelling->language, literal);
        uint64_t hash = hash_mix(0, literal >> 4 * FORM_SLOTS);
        if (form->symmetric)
            hash += hash_mix(1, old.of[literal_variable(literal, 0)]) +
                    hash_mix(1, old.of[literal_variable(literal, 1)]);
        for (uint32_t slot = 0; slot < form->slots && !form->symmetric; slot++)
            hash = hash_mix(hash, old.of[literal_variable(literal, slot)]);
        for (uint32_t slot = 0; slot < form->slots; slot++)
            colours->of[literal_variable(literal, slot)] +=
                hash_mix(hash, form->symmetric ? 0 : slot);
    }
}

/* The local variables that share the least colour that any share. `ranks` counts for each how many
 * have a lower colour. */
static Mask first_tie(const Labelling *labelling, const Colours *colours, uint32_t *ranks)
{
    Mask tie = 0;
    uint32_t least = UINT32_MAX;
    mask_each (variable, labelling->locals) {
        Mask same = 0;
        uint32_t rank = labelling->language->head.arity;
        mask_each (other, labelling->locals) {
            rank += colours->of[other] < colours->of[variable];
            same |= (Mask)(colours->of[other] == colours->of[variable]) << other;
        }
        ranks[variable] = rank;
        if (same & (same - 1) && rank < least) {
            least = rank;
            tie = same;
        }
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
static bool are_twins(const Labelling *labelling, uint32_t one, uint32_t other)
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
    Mask tie = first_tie(labelling, &colours, names);
    for (uint32_t round = 0; tie && round < 3; round++) {
        refine(labelling, &colours);
        tie = first_tie(labelling, &colours, names);
    }
    budget_spend(labelling->body->count);
    mask_each (variable, tie) {
        const uint32_t first = (uint32_t)__builtin_ctz(tie);
        if (variable != first && are_twins(labelling, first, variable))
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
        colours.of[i] = i + 1;
    label(&labelling, colours);

    uint64_t hash = 0;
    body->variables = language->head.arity + (uint32_t)__builtin_popcount(labelling.locals);
    for (uint32_t i = 0; i < body->count; i++)
        hash = hash_mix(hash, body->literals[i] = labelling.best.literals[i]);
    return hash_mix(hash, 0);
}
