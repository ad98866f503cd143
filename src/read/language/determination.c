/* P(x, n) ≻ Q(x, l) means P(x, n) ∧ P(x', n) ⇒ (Q(x, l) ⇔ Q(x', l)). */
#include "read/language/builder.h"

static bool build_side(Builder *builder, List chain, Literals *literals)
{
    const Formula *side = build_open(builder, chain);
    return side && (formula_literals(builder->arena, side, FORMULA_AND, literals) ||
                    diagnose(builder->parser->errors, list_span(builder->parser, chain),
                             "write, for instance, `Nationality(x, n) ≻ Language(x, l)`",
                             "each side of a determination is an atom, or a conjunction of them"));
}

static bool side_has(const Literals *side, const Term *variable)
{
    budget_spend(side->count);
    vec_each (literal, side)
        if (term_contains(literal->atom, variable))
            return true;
    return false;
}

/* Whether the term has a variable that is not one of the object's. */
static bool has_value(const Term *term, const Term *const *copies)
{
    if (term_is_variable(term))
        return !copies[variable_index(term)];
    for (uint32_t i = 0; i < term->arity; i++)
        if (has_value(term->args[i], copies))
            return true;
    return false;
}

/* That two objects agree on a side. On the left, it is enough that they share a value. */
static const Formula *agreement(Builder *builder, const Determination *determination,
                                const Literals *side, const Term *const *copies)
{
    Arena *arena = builder->arena, *scratch = builder->parser->scratch;
    Formulas parts = {0};
    vec_each (literal, side) {
        const Term *copy =
            term_substitute(builder->bank, literal->atom, copies, determination->variables);
        const Formula *one = formula_literal(arena, *literal);
        const Formula *other = formula_literal(arena, (Literal){copy, literal->positive});
        const bool shares = side == &determination->left &&
                            (copy == literal->atom || has_value(literal->atom, copies));
        vec_push(scratch, &parts, shares ? one : formula_binary(arena, FORMULA_IFF, one, other));
        if (shares && copy != literal->atom)
            vec_push(scratch, &parts, other);
    }
    return formula_junction(arena, FORMULA_AND, parts.at, parts.count);
}

bool build_determination(Builder *builder, Claim claim, Statement *statement)
{
    Arena *arena = builder->arena;
    Determination *sides = NEW(arena, Determination);
    if (!builder_start(builder, claim.chain, claim.determined, true) ||
        !build_side(builder, claim.chain, &sides->left) ||
        !build_side(builder, claim.determined, &sides->right))
        return false;
    sides->variables = builder->now.free.count;
    sides->names = builder_names(builder);

    const Term **copies = NEW_ARRAY(builder->parser->scratch, const Term *, sides->variables);
    for (uint32_t i = 0; i < sides->variables; i++) {
        const Term *variable = term_variable(builder->bank, i);
        if (side_has(&sides->left, variable) && side_has(&sides->right, variable)) {
            copies[i] = term_variable(builder->bank, sides->variables + sides->objects.count);
            vec_push(arena, &sides->objects, variable);
        }
    }
    if (sides->objects.count == 0)
        return diagnose(
            builder->parser->errors, builder->parser->span,
            "name the object on both sides, as x in `Nationality(x, n) ≻ Language(x, l)`",
            "the two sides of this determination share no variable");

    const Formula *sentence =
        formula_binary(arena, FORMULA_IMPLIES, agreement(builder, sides, &sides->left, copies),
                       agreement(builder, sides, &sides->right, copies));
    for (uint32_t i = sides->variables; i-- > 0;) {
        if (copies[i])
            sentence = formula_quantify(arena, FORMULA_FORALL, copies[i],
                                        string_format(arena, "%s'", sides->names[i]), sentence);
        sentence = formula_quantify(arena, FORMULA_FORALL, term_variable(builder->bank, i),
                                    sides->names[i], sentence);
    }
    statement->sentence = sentence;
    statement->determination = sides;
    return true;
}
