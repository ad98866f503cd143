#include "logic/clausify/outline.h"

/* A part is named only where distribution would give more clauses or literals than these. */
enum { CLAUSES_TOLERATED = 24, LITERALS_TOLERATED = 4096 };

static uint32_t saturate(uint64_t count)
{
    return MIN(count, INT32_MAX);
}

static bool polarity_has(Polarity polarity, bool sign)
{
    return polarity & (sign ? POLARITY_POSITIVE : POLARITY_NEGATIVE);
}

static Levels term_levels(const Term *term, const Indexes *levels)
{
    if (term_is_variable(term))
        return level_bit(levels->at[variable_index(term)]);
    Levels found = 0;
    for (uint32_t i = 0; i < term->arity; i++)
        if (!term_is_ground(term->args[i]))
            found |= term_levels(term->args[i], levels);
    return found;
}

static void count_as_literal(Outline *outline)
{
    outline->clauses[0] = outline->clauses[1] = outline->width[0] = outline->width[1] = 1;
}

static void name(Outline *outline)
{
    for (; outline->formula->kind == FORMULA_NOT; outline = outline->parts[0])
        count_as_literal(outline);
    count_as_literal(outline);
    outline->named = true;
}

/* A constant that is false counts as one clause, however many ways there are to see that. */
static void settle_constant(Outline *outline)
{
    for (int sign = 0; sign < 2; sign++)
        if (outline_is(outline, sign))
            outline->clauses[!sign] = 1;
}

static void count_junction(Outline *outline)
{
    for (int sign = 0; sign < 2; sign++) {
        const bool conjunction = outline_is_conjunction(outline, sign);
        uint64_t clauses = !conjunction, width = 0;
        for (uint32_t i = 0; i < outline->formula->count; i++) {
            const Outline *part = outline->parts[i];
            const bool inner = outline_part_sign(outline, i, sign);
            clauses = saturate(conjunction ? clauses + part->clauses[inner]
                                           : clauses * part->clauses[inner]);
            width = conjunction ? MAX(width, part->width[inner]) : width + part->width[inner];
        }
        outline->clauses[sign] = clauses;
        outline->width[sign] = saturate(width);
    }
    settle_constant(outline);
}

/* Names the largest factors of a disjunction's product until it is small, or has just one. */
static void name_disjuncts(Outline *outline, bool sign)
{
    uint64_t product = 1, most = 1;
    Outline *largest = NULL;
    for (uint32_t i = 0; i < outline->formula->count; i++) {
        Outline *part = outline->parts[i];
        const uint64_t count = part->clauses[outline_part_sign(outline, i, sign)];
        if (count == 1)
            continue;
        const bool too_many = largest && product * count > CLAUSES_TOLERATED;
        if ((count - 1) * outline->width[sign] > LITERALS_TOLERATED ||
            (too_many && count >= most)) {
            name(part);
            continue;
        }
        if (too_many) {
            name(largest);
            product /= most;
        }
        product *= count;
        if (too_many || count > most) {
            largest = part;
            most = count;
        }
    }
}

static void outline_junction(Outline *outline, Polarity polarity)
{
    count_junction(outline);
    const bool sign = outline->formula->kind != FORMULA_AND;
    if (polarity_has(polarity, sign) && outline->clauses[sign] > 1) {
        name_disjuncts(outline, sign);
        count_junction(outline);
    }
}

/* The clauses of an equivalence whose sides have these counts. */
static uint64_t equivalence_clauses(const Outline *outline, const uint32_t *const sides[2],
                                    bool sign)
{
    uint64_t clauses = 0;
    for (int left = 0; left < 2; left++)
        clauses += (uint64_t)sides[0][left] * sides[1][outline_right_sign(outline, left, sign)];
    return saturate(clauses);
}

static uint64_t equivalence_cost(const Outline *outline, const uint32_t *const sides[2],
                                 Polarity polarity)
{
    uint64_t cost = 0;
    for (int sign = 0; sign < 2; sign++)
        cost += polarity_has(polarity, sign) ? equivalence_clauses(outline, sides, sign) : 0;
    return cost;
}

static uint64_t both_signs(const Outline *outline)
{
    return (uint64_t)outline->clauses[0] + outline->clauses[1];
}

static void outline_equivalence(Outline *outline, Polarity polarity)
{
    static const uint32_t literal[2] = {1, 1};
    Outline *const *parts = outline->parts;
    const uint32_t *const sides[2] = {parts[0]->clauses, parts[1]->clauses};
    const uint64_t tolerated = CLAUSES_TOLERATED * (polarity == POLARITY_BOTH ? 2 : 1);
    const bool larger = both_signs(parts[1]) > both_signs(parts[0]);
    for (int turn = 0; turn < 2; turn++) {
        const int side = larger ^ turn;
        const uint32_t *renamed[2] = {sides[0], sides[1]};
        renamed[side] = literal;
        const uint64_t cost = equivalence_cost(outline, sides, polarity);
        if (cost > tolerated &&
            equivalence_cost(outline, renamed, polarity) + both_signs(parts[side]) < cost)
            name(parts[side]);
    }
    for (int sign = 0; sign < 2; sign++) {
        outline->clauses[sign] = equivalence_clauses(outline, sides, sign);
        outline->width[sign] = saturate((uint64_t)MAX(parts[0]->width[0], parts[0]->width[1]) +
                                        MAX(parts[1]->width[0], parts[1]->width[1]));
    }
}

/* Parts are named for the sake of the signs in `polarity`, which may be none. */
static void summarise(const Outliner *outliner, Outline *outline, Polarity polarity)
{
    const Formula *formula = outline->formula;
    switch (formula->kind) {
    case FORMULA_TRUE:
    case FORMULA_FALSE:
        count_as_literal(outline);
        outline->clauses[formula->kind == FORMULA_TRUE] = 0;
        break;
    case FORMULA_ATOM:
        count_as_literal(outline);
        outline->free = term_levels(formula->term, &outliner->levels);
        break;
    case FORMULA_NOT:
    case FORMULA_FORALL:
    case FORMULA_EXISTS:
        for (int sign = 0; sign < 2; sign++) {
            outline->clauses[sign] =
                outline->parts[0]->clauses[outline_part_sign(outline, 0, sign)];
            outline->width[sign] = outline->parts[0]->width[outline_part_sign(outline, 0, sign)];
        }
        if (formula_is_quantified(formula) && outline->level <= LAST_LEVEL)
            outline->free &= ~level_bit(outline->level);
        break;
    case FORMULA_IFF:
    case FORMULA_XOR:
        outline_equivalence(outline, polarity);
        break;
    default:
        outline_junction(outline, polarity);
    }
}

static Outline *outline_part(Arena *arena, Outliner *outliner, const Formula *formula,
                             const Outline *binder, Polarity polarity)
{
    budget_spend(4);
    Outline *outline =
        arena_alloc(arena, sizeof *outline + formula->count * sizeof *outline->parts);
    *outline = (Outline){.formula = formula,
                         .binder = binder,
                         .level = binder ? binder->level + 1 : 0,
                         .two_sided = polarity == POLARITY_BOTH};
    if (formula_is_quantified(formula)) {
        while (outliner->levels.count < formula->term->variables)
            vec_push(outliner->scratch, &outliner->levels, 0);
        outliner->levels.at[variable_index(formula->term)] = outline->level;
        binder = outline;
    }
    for (uint32_t i = 0; i < formula->count; i++) {
        outline->parts[i] = outline_part(arena, outliner, formula->parts[i], binder,
                                         formula_part_polarity(formula, i, polarity));
        outline->free |= outline->parts[i]->free;
    }
    summarise(outliner, outline, outliner->never_names ? 0 : polarity);
    return outline;
}

Outline *outline_new(Arena *arena, Outliner *outliner, const Formula *sentence)
{
    return outline_part(arena, outliner, sentence, NULL, POLARITY_POSITIVE);
}

static bool is_junction(const Outline *outline)
{
    const FormulaKind kind = outline->formula->kind;
    return kind == FORMULA_AND || kind == FORMULA_OR || kind == FORMULA_IMPLIES;
}

/* The variables of those members of a flattened junction that have one of `tied`. */
static Levels member_variables(const Outline *outline, bool sign, bool conjunction, Levels tied)
{
    budget_spend(1);
    if (!(outline->free & tied))
        return 0;
    if (outline->formula->kind != FORMULA_NOT &&
        !(is_junction(outline) && outline_is_conjunction(outline, sign) == conjunction))
        return outline->free;
    Levels found = 0;
    for (uint32_t i = 0; i < outline->formula->count; i++)
        found |= member_variables(outline->parts[i], outline_part_sign(outline, i, sign),
                                  conjunction, tied);
    return found;
}

/* The variables of the smallest part that holds every occurrence of `tied`. */
static Levels core_variables(const Outline *outline, Levels tied)
{
    while (outline->formula->count && !outline_is_equivalence(outline)) {
        const Outline *only = NULL;
        budget_spend(outline->formula->count);
        for (uint32_t i = 0; i < outline->formula->count; i++) {
            if (!(outline->parts[i]->free & tied))
                continue;
            if (only)
                return member_variables(outline, true, outline_is_conjunction(outline, true), tied);
            only = outline->parts[i];
        }
        if (!only)
            break;
        outline = only;
    }
    return outline->free;
}

Levels outline_witness_needs(const Outline *quantifier, uint64_t *tied)
{
    const Levels outer = level_bit(quantifier->level) - 1;
    Levels inner = level_bit(quantifier->level);
    *tied = 1;
    while (quantifier->free) {
        const Levels core = core_variables(quantifier->parts[0], inner);
        if (core & level_bit(LAST_LEVEL))
            break;
        if (!(core & ~outer & ~inner)) {
            *tied = inner >> quantifier->level;
            return core & outer;
        }
        inner |= core & ~outer;
    }
    return quantifier->free;
}
