/* Clauses, written as a disjunction or as a rule. */
#include "read/language/builder.h"

/* Adds the literals of a disjunction or, for a rule's body, the negated ones of a conjunction. */
static bool gather(Arena *arena, const Formula *formula, bool positive, Literals *literals)
{
    Literal literal;
    if (formula_as_literal(formula, &literal)) {
        vec_push(arena, literals, positive ? literal : literal_negate(literal));
        return true;
    }
    if (positive && formula->kind == FORMULA_IMPLIES)
        return gather(arena, formula->parts[0], false, literals) &&
               gather(arena, formula->parts[1], true, literals);
    if (formula->kind != (positive ? FORMULA_OR : FORMULA_AND))
        return formula->kind == (positive ? FORMULA_FALSE : FORMULA_TRUE);
    for (uint32_t i = 0; i < formula->count; i++)
        if (!gather(arena, formula->parts[i], positive, literals))
            return false;
    return true;
}

const Clause *build_clause(Builder *builder, Claim claim)
{
    Arena *scratch = builder->parser->scratch;
    if (!builder_start(builder, claim.chain, (List){0}, false))
        return NULL;
    const Formula *formula = build_open(builder, claim.chain);
    if (!formula)
        return NULL;
    const size_t count = builder->now.free.count;
    Strings names = {builder_names(builder), count, count};
    for (; formula->kind == FORMULA_FORALL; formula = formula->parts[0])
        vec_push(builder->arena, &names, formula->name);
    Literals literals = {0};
    if (claim.determined.first || !gather(scratch, formula, true, &literals)) {
        diagnose(builder->parser->errors, list_span(builder->parser, claim.chain),
                 "write literals joined by ∨, or a rule such as `P(x) ∧ Q(x) ⇒ R(x)`; the empty "
                 "clause is ⊥",
                 "this is not a clause");
        return NULL;
    }
    Clause *clause = clause_new(builder->arena, literals.at, literals.count);
    clause->names = names.at;
    return clause;
}
