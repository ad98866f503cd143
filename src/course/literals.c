#include "course/literals.h"

#include "logic/subsume.h"

static bool equates(const Term *atom, const Term *one, const Term *other)
{
    return atom->symbol == SYMBOL_EQUAL && ((atom->args[0] == one && atom->args[1] == other) ||
                                            (atom->args[0] == other && atom->args[1] == one));
}

static bool same_literal(Literal one, Literal other)
{
    return one.positive == other.positive &&
           (one.atom == other.atom ||
            (other.atom->symbol == SYMBOL_EQUAL &&
             equates(one.atom, other.atom->args[0], other.atom->args[1])));
}

const Clause *literals_tidy(Arena *arena, const Clause *clause)
{
    Clause *tidy = clause_new(arena, clause->literals, clause->count);
    tidy->names = clause->names;
    tidy->count = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        uint32_t at = 0;
        budget_spend(1 + tidy->count / 4);
        while (at < tidy->count && !same_literal(tidy->literals[at], clause->literals[i]))
            at++;
        if (at == tidy->count)
            tidy->literals[tidy->count++] = clause->literals[i];
    }
    return tidy;
}

/* ---- Instances */

typedef struct {
    Matcher matcher;
    const Clause *general, *line;
    uint32_t *uses; /* Of each of the line's literals. */
} Covering;

static bool match_literal(Matcher *matcher, Literal pattern, Literal target, bool mirrored)
{
    const Term *from = pattern.atom, *to = target.atom;
    if (pattern.positive != target.positive || from->symbol != to->symbol)
        return false;
    if (!mirrored)
        return match(matcher, from, to);
    return to->symbol == SYMBOL_EQUAL && to->args[0] != to->args[1] &&
           match(matcher, from->args[0], to->args[1]) && match(matcher, from->args[1], to->args[0]);
}

static bool cover_from(Covering *covering, uint32_t index, uint32_t uncovered)
{
    if (uncovered > covering->general->count - index)
        return false;
    if (index == covering->general->count)
        return true;
    const size_t mark = matcher_mark(&covering->matcher);
    budget_spend(2 + covering->line->count);
    for (uint32_t choice = 0; choice < 2 * covering->line->count; choice++) {
        uint32_t *uses = &covering->uses[choice / 2];
        if (match_literal(&covering->matcher, covering->general->literals[index],
                          covering->line->literals[choice / 2], choice % 2)) {
            if (cover_from(covering, index + 1, uncovered - (++*uses == 1)))
                return true;
            --*uses;
        }
        matcher_undo(&covering->matcher, mark);
    }
    return false;
}

bool literals_are_instance(Arena *arena, const Clause *general, const Clause *line)
{
    if (line->count > general->count)
        return false;
    if (general->count > LITERALS_LIMIT)
        budget_stop(LIMIT_DEPTH);
    Covering covering = {{.arena = arena}, general, line, NEW_ARRAY(arena, uint32_t, line->count)};
    const bool holds = clause_subsumes(&covering.matcher, general, line);
    matcher_undo(&covering.matcher, 0);
    return holds && cover_from(&covering, 0, line->count);
}

/* ---- Axioms */

/* Whether the terms differ only where the line's literals s ≠ t let them. */
static bool alike_given(const Clause *line, const Term *one, const Term *other)
{
    budget_spend(1 + line->count);
    bool alike = one == other;
    for (uint32_t i = 0; i < line->count && !alike; i++)
        alike = !line->literals[i].positive && equates(line->literals[i].atom, one, other);
    if (alike || one->symbol != other->symbol || one->arity == 0)
        return alike;
    uint32_t same = 0;
    while (same < one->arity && alike_given(line, one->args[same], other->args[same]))
        same++;
    return same == one->arity ||
           (one->symbol == SYMBOL_EQUAL && alike_given(line, one->args[0], other->args[1]) &&
            alike_given(line, one->args[1], other->args[0]));
}

bool literals_are_equality_axiom(const Clause *line)
{
    const Term *concluded = NULL;
    uint32_t conditions = 0;
    for (uint32_t i = 0; i < line->count; i++) {
        if (line->literals[i].positive && concluded)
            return false;
        concluded = line->literals[i].positive ? line->literals[i].atom : concluded;
        conditions += literal_is_equation(line->literals[i], false);
    }
    if (!concluded || conditions + 2 < line->count)
        return false;
    bool holds = concluded->symbol == SYMBOL_EQUAL && conditions + 1 == line->count &&
                 alike_given(line, concluded->args[0], concluded->args[1]);
    for (uint32_t i = 0; i < line->count && conditions && !holds; i++)
        holds = !line->literals[i].positive && alike_given(line, line->literals[i].atom, concluded);
    return holds;
}
