/* P(x, n) ≻ Q(x, l) means P(x, n) ∧ P(x', n) ⇒ (Q(x, l) ⇔ Q(x', l)). Where the left side
 * reaches its value through relatives, as in M(x, m) ∧ P(m, n), each object has its own. */
#include "read/language/builder.h"

static bool build_side(Builder *builder, List chain, Literals *literals)
{
    const Formula *side = build_open(builder, chain);
    return side && ((!builder->now.has_quantifier &&
                     formula_literals(builder->arena, side, FORMULA_AND, literals)) ||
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

/* Whether the term has a variable that is neither the object's nor a relative. */
static bool has_value(const Term *term, const Term *const *copies)
{
    if (term_is_variable(term))
        return !copies[variable_index(term)];
    for (uint32_t i = 0; i < term->arity; i++)
        if (has_value(term->args[i], copies))
            return true;
    return false;
}

/* Whether the atom leads from one variable to a relative, so that it must hold of both objects. */
static bool is_path(const Determination *determination, const Term *atom)
{
    bool has_relative = false;
    size_t variables = 0;
    for (uint32_t i = 0; i < atom->arity; i++)
        variables += !term_is_ground(atom->args[i]);
    vec_each (relative, &determination->relatives)
        has_relative |= term_contains(atom, *relative);
    return has_relative && variables > 1;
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
                            (copy == literal->atom || has_value(literal->atom, copies) ||
                             is_path(determination, literal->atom));
        vec_push(scratch, &parts, shares ? one : formula_binary(arena, FORMULA_IFF, one, other));
        if (shares && copy != literal->atom)
            vec_push(scratch, &parts, other);
    }
    return formula_junction(arena, FORMULA_AND, parts.at, parts.count);
}

/* The only literal of the side that has the variable; NULL if there are more, or none. */
static const Term *only_atom_with(const Literals *side, const Term *variable)
{
    const Term *found = NULL;
    budget_spend(side->count);
    vec_each (literal, side) {
        if (found && term_contains(literal->atom, variable))
            return NULL;
        found = term_contains(literal->atom, variable) ? literal->atom : found;
    }
    return found;
}

static bool is_subject(const Literals *side, const Term *variable)
{
    budget_spend(side->count);
    vec_each (literal, side)
        if (literal->atom->arity && term_contains(literal->atom->args[0], variable))
            return true;
    return false;
}

/* Whether it stands on the left only, and there in several literals. */
static bool is_link(const Determination *sides, const Term *term)
{
    return term_is_variable(term) && !side_has(&sides->right, term) &&
           !only_atom_with(&sides->left, term);
}

/* The b of `Mother(x, m) ∧ Bald(m, b) ≻ Bald(x, b)` is a value on each side, not the object. */
static bool is_value_twice(const Determination *sides, const Term *variable)
{
    const Term *atom = only_atom_with(&sides->left, variable);
    return atom && atom->symbol >= SYMBOL_FIRST_NAMED && is_link(sides, atom->args[0]) &&
           !is_subject(&sides->right, variable);
}

/* Whether a literal without the object relates the link to another variable, or says of it what the
 * right side says of the object. In `Nation(x, n) ∧ Big(n)`, n is only a value. */
static bool is_relative(const Determination *sides, const Term *link)
{
    vec_each (literal, &sides->left) {
        const Term *atom = literal->atom;
        bool leads_on = false, has_object = false;
        budget_spend(sides->right.count + sides->objects.count);
        for (uint32_t i = 0; i < atom->arity; i++)
            leads_on |= atom->args[i] != link && !term_is_ground(atom->args[i]);
        vec_each (right, &sides->right)
            leads_on |= right->atom->symbol == atom->symbol;
        vec_each (object, &sides->objects)
            has_object |= term_contains(atom, *object);
        if (leads_on && !has_object && atom->symbol >= SYMBOL_FIRST_NAMED &&
            term_contains(atom, link))
            return true;
    }
    return false;
}

/* Finds the objects and relatives, and gives the right side's values variables of their own. */
static void settle_roles(Builder *builder, Determination *sides)
{
    Arena *arena = builder->arena;
    const uint32_t count = builder->now.free.count;
    Strings names = {builder_names(builder), count, count};
    const Term **renamed = NEW_ARRAY(builder->parser->scratch, const Term *, count);
    for (uint32_t i = 0; i < count; i++) {
        const Term *variable = term_variable(builder->bank, i);
        if (!side_has(&sides->left, variable) || !side_has(&sides->right, variable))
            continue;
        if (!is_value_twice(sides, variable)) {
            vec_push(arena, &sides->objects, variable);
            continue;
        }
        renamed[i] = term_variable(builder->bank, names.count);
        vec_push(arena, &names, string_format(arena, "%s2", names.at[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        const Term *variable = term_variable(builder->bank, i);
        if (is_link(sides, variable) && is_relative(sides, variable))
            vec_push(arena, &sides->relatives, variable);
    }
    vec_each (literal, &sides->right)
        literal->atom = term_substitute(builder->bank, literal->atom, renamed, count);
    sides->variables = names.count;
    sides->names = names.at;
}

bool build_determination(Builder *builder, Claim claim, Statement *statement)
{
    Arena *arena = builder->arena;
    Determination *sides = NEW(arena, Determination);
    if (!builder_start(builder, claim.chain, claim.determined, true) ||
        !build_side(builder, claim.chain, &sides->left) ||
        !build_side(builder, claim.determined, &sides->right))
        return false;
    settle_roles(builder, sides);
    const Term **copies = NEW_ARRAY(builder->parser->scratch, const Term *, sides->variables);
    uint32_t next = sides->variables;
    vec_each (object, &sides->objects)
        copies[variable_index(*object)] = term_variable(builder->bank, next++);
    vec_each (relative, &sides->relatives)
        copies[variable_index(*relative)] = term_variable(builder->bank, next++);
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
