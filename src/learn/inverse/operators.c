#include "learn/inverse/operators.h"

#include "kb/program.h"
#include "logic/subsume.h"

#include <string.h>

static bool is_among(Literal literal, const Literal *literals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (literals[i].atom == literal.atom && literals[i].positive == literal.positive)
            return true;
    return false;
}

const Clause *rule_new(TermStore store, Literal head, const Literal *body, size_t count)
{
    Arena *scratch = arena_new(store.arena);
    Unifier renamer = {.arena = scratch};
    Literals literals = {0};
    unifier_conclude(&renamer);
    for (size_t i = 0; i <= count; i++) {
        Literal literal = i ? body[i - 1] : head;
        literal.atom = unifier_apply(&renamer, store.bank, literal.atom, 0);
        if (!is_among(literal, literals.at, literals.count))
            vec_push(scratch, &literals, literal);
    }
    const Clause *rule = clause_new(store.arena, literals.at, literals.count);
    arena_free(scratch);
    return rule;
}

static bool has_variable(const Term *term, uint32_t variable)
{
    if (term->variables <= variable || term_is_variable(term))
        return term->variables == variable + 1;
    for (uint32_t i = 0; i < term->arity; i++)
        if (has_variable(term->args[i], variable))
            return true;
    return false;
}

bool rule_is_safe(const Clause *rule)
{
    for (uint32_t variable = 0; variable < rule->variables; variable++) {
        bool bound = false;
        for (const Literal *at = rule->literals + 1; at < rule->literals + rule->count; at++)
            bound |= !at->positive && !atom_is_test(at->atom) && has_variable(at->atom, variable);
        if (!bound)
            return false;
    }
    return true;
}

uint32_t rule_own_calls(const Clause *rule)
{
    uint32_t calls = 0;
    for (uint32_t i = 1; i < rule->count; i++)
        calls += rule->literals[i].atom->symbol == rule->literals[0].atom->symbol;
    return calls;
}

const Formula *rule_formula(TermStore store, const Clause *rule, bool quantified)
{
    Formulas body = {0};
    for (uint32_t i = 1; i < rule->count; i++)
        vec_push(store.arena, &body,
                 formula_literal(store.arena, literal_negate(rule->literals[i])));
    const Formula *formula = formula_literal(store.arena, rule->literals[0]);
    if (body.count)
        formula = formula_binary(store.arena, FORMULA_IMPLIES,
                                 formula_junction(store.arena, FORMULA_AND, body.at, body.count),
                                 formula);
    return formula_quantify_first(store.arena, store.bank, FORMULA_FORALL,
                                  quantified ? rule->variables : 0, NULL, formula);
}

/* ---- Absorption */

static Literal instance_of(TermStore store, const Matcher *matcher, Literal literal)
{
    return (Literal){matcher_apply(matcher, store.bank, literal.atom), literal.positive};
}

static const Clause *absorb(TermStore store, const Clause *rule, const Clause *known,
                            const Matcher *matcher)
{
    Literals absorbed = {0}, body = {0};
    for (uint32_t i = 1; i < known->count; i++)
        vec_push(store.arena, &absorbed, instance_of(store, matcher, known->literals[i]));
    for (uint32_t i = 1; i < rule->count; i++)
        if (!is_among(rule->literals[i], absorbed.at, absorbed.count))
            vec_push(store.arena, &body, rule->literals[i]);
    const Literal head = instance_of(store, matcher, known->literals[0]);
    vec_push(store.arena, &body, literal_negate(head));
    return is_among(head, rule->literals, 1)
               ? NULL
               : rule_new(store, rule->literals[0], body.at, body.count);
}

void invert_absorption(TermStore store, const Clause *rule, const Clause *known, Inversions *found)
{
    if (known->count < 2 || !rule_is_safe(known))
        return;
    Matcher matcher = {.arena = store.arena};
    Subsumption question = {known->literals + 1, rule->literals + 1, known->count - 1,
                            .specific_count = rule->count - 1};
    for (uint32_t i = rule->count; i-- > 1; matcher_undo(&matcher, 0)) {
        if (!match(&matcher, known->literals[1].atom, rule->literals[i].atom) ||
            !subsumption_holds(&matcher, &question))
            continue;
        const Clause *upper = absorb(store, rule, known, &matcher);
        if (upper)
            vec_push(store.arena, found, (Inversion){OPERATOR_ABSORPTION, rule, upper, known});
    }
}

/* ---- Construction */

/* The search for the largest part of the first body that a renaming takes into the second. */
typedef struct {
    TermStore store;
    const Clause *const *rules;
    Matcher renaming;
    uint64_t shared[2]; /* The best so far, as sets of literals, */
    const Term **names; /* with its renaming. */
} Overlap;

static bool is_renaming(const Matcher *matcher)
{
    vec_each (variable, &matcher->trail) {
        const Term *value = matcher->values.at[*variable];
        for (const uint32_t *other = matcher->trail.at; other < variable; other++)
            if (matcher->values.at[*other] == value)
                return false;
        if (!term_is_variable(value))
            return false;
    }
    return true;
}

static bool rename_into(Matcher *renaming, Literal from, Literal to)
{
    return from.positive == to.positive && match(renaming, from.atom, to.atom) &&
           is_renaming(renaming);
}

static void widen(Overlap *overlap, uint32_t next, uint64_t left, uint64_t right)
{
    const Clause *const *rules = overlap->rules;
    Matcher *renaming = &overlap->renaming;
    budget_spend(rules[1]->count);
    if (__builtin_popcountll(left) + (int)(rules[0]->count - next) <=
        __builtin_popcountll(overlap->shared[0]))
        return;
    if (next == rules[0]->count) {
        overlap->shared[0] = left;
        overlap->shared[1] = right;
        for (uint32_t i = 0; i < rules[0]->variables; i++)
            overlap->names[i] = i < renaming->values.count ? renaming->values.at[i] : NULL;
        return;
    }
    const size_t mark = matcher_mark(renaming);
    for (uint32_t i = 1; i < rules[1]->count; i++, matcher_undo(renaming, mark))
        if (rename_into(renaming, rules[0]->literals[next], rules[1]->literals[i]))
            widen(overlap, next + 1, left | UINT64_C(1) << next, right | UINT64_C(1) << i);
    widen(overlap, next + 1, left, right);
}

static Overlap find_overlap(TermStore store, const Clause *const rules[2], bool with_heads)
{
    Overlap overlap = {store,
                       rules,
                       {.arena = store.arena},
                       .names = NEW_ARRAY(store.arena, const Term *, rules[0]->variables)};
    if (!with_heads || rename_into(&overlap.renaming, rules[0]->literals[0], rules[1]->literals[0]))
        widen(&overlap, 1, with_heads, with_heads);
    return overlap;
}

static bool is_outside(const Overlap *overlap, int side, const Term *variable)
{
    const Clause *rule = overlap->rules[side];
    for (uint32_t i = 0; i < rule->count; i++)
        if (!(overlap->shared[side] >> i & 1) && term_contains(rule->literals[i].atom, variable))
            return true;
    return false;
}

/* The new predicate's atom in each rule: over the variables that join the shared part to the rest.
 */
static bool make_links(const Overlap *overlap, const char *name, Literal links[2])
{
    TermStore store = overlap->store;
    Terms args[2] = {0};
    for (uint32_t i = 0; i < overlap->rules[0]->variables; i++) {
        const Term *pair[] = {term_variable(store.bank, i), overlap->names[i]};
        if (pair[1] && (is_outside(overlap, 0, pair[0]) || is_outside(overlap, 1, pair[1])))
            for (int side = 0; side < 2; side++)
                vec_push(store.arena, &args[side], pair[side]);
    }
    if (args[0].count == 0)
        return false;
    const Symbol predicate =
        symbol_intern(store.bank, KIND_PREDICATE, name, strlen(name), (uint32_t)args[0].count);
    for (int side = 0; side < 2; side++)
        links[side] = (Literal){term_make(store.bank, predicate, args[side].at), true};
    return true;
}

/* Splits a rule in two: the literals in `moved` go to a rule for `link`, which takes their place.
 */
static Inversion split(TermStore store, Operator kind, const Clause *rule, uint64_t moved,
                       Literal link)
{
    Literals bodies[2] = {0};
    for (uint32_t i = 1; i < rule->count; i++)
        vec_push(store.arena, &bodies[moved >> i & 1], rule->literals[i]);
    vec_push(store.arena, &bodies[0], literal_negate(link));
    return (Inversion){kind, rule,
                       rule_new(store, rule->literals[0], bodies[0].at, bodies[0].count),
                       rule_new(store, link, bodies[1].at, bodies[1].count)};
}

bool invert_intra(TermStore store, const Clause *const rules[2], const char *name,
                  Inversion steps[2])
{
    const Overlap overlap = find_overlap(store, rules, true);
    const uint32_t shared = (uint32_t)__builtin_popcountll(overlap.shared[0]);
    Literal links[2];
    if (shared < 2 || shared >= MIN(rules[0]->count, rules[1]->count) ||
        !make_links(&overlap, name, links))
        return false;
    for (int side = 0; side < 2; side++)
        steps[side] = split(store, OPERATOR_INTRA, rules[side], ~overlap.shared[side], links[side]);
    steps[1].upper = steps[0].upper;
    return true;
}

bool invert_inter(TermStore store, const Clause *const rules[2], const char *name,
                  Inversion steps[2])
{
    const Overlap overlap = find_overlap(store, rules, false);
    Literal links[2];
    if (__builtin_popcountll(overlap.shared[0]) < 2 || !make_links(&overlap, name, links))
        return false;
    for (int side = 0; side < 2; side++)
        steps[side] = split(store, OPERATOR_INTER, rules[side], overlap.shared[side], links[side]);
    steps[1].lower = steps[0].lower;
    return true;
}

/* ---- Resolving forwards */

static const Term *const *resolve_on(TermStore store, const Inversion *inversion, uint32_t place)
{
    const Clause *upper = inversion->upper, *lower = inversion->lower;
    const uint32_t offset = upper->variables, variables = offset + lower->variables;
    Unifier unifier = {.arena = store.arena};
    if (upper->literals[place].positive == lower->literals[0].positive ||
        !unify(&unifier, upper->literals[place].atom, 0, lower->literals[0].atom, offset))
        return NULL;
    Literals literals = {0};
    for (uint32_t i = 0; i < upper->count + lower->count; i++) {
        const bool below = i >= upper->count;
        Literal literal = below ? lower->literals[i - upper->count] : upper->literals[i];
        literal.atom = unifier_resolve(&unifier, store.bank, literal.atom, below ? offset : 0);
        if (i != place && i != upper->count)
            vec_push(store.arena, &literals, literal);
    }
    Matcher matcher = {.arena = store.arena};
    if (!clause_subsumes(&matcher, clause_new(store.arena, literals.at, literals.count),
                         inversion->resolvent))
        return NULL;
    const Term **values = NEW_ARRAY(store.arena, const Term *, variables + 1);
    for (uint32_t i = 0; i < variables; i++)
        values[i] =
            matcher_apply(&matcher, store.bank,
                          unifier_resolve(&unifier, store.bank, term_variable(store.bank, i), 0));
    return values;
}

const Term *const *inversion_resolve(TermStore store, const Inversion *inversion)
{
    const Term *const *values = NULL;
    for (uint32_t place = inversion->upper->count; !values && place-- > 1;)
        values = resolve_on(store, inversion, place);
    return values;
}
