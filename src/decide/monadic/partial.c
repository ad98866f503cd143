#include "decide/monadic/partial.h"

#include "eval/least/least.h"
#include "eval/object/guard.h"
#include "kb/differences.h"
#include "logic/number.h"

const Term *partial_instance(PartialEvaluator *evaluator, const Term *term)
{
    Bank *bank = evaluator->theory->bank;
    const Term *subject = evaluator->subject, **values = evaluator->values;
    if (subject && !values[variable_index(subject)] && term_contains(term, subject))
        values[variable_index(subject)] =
            theory_classification(evaluator->theory, evaluator->example).atom->args[0];
    if (term_is_variable(term))
        return values[variable_index(term)] ? values[variable_index(term)] : term;
    return number_evaluate(bank, term_substitute(bank, term, values, evaluator->variables));
}

static bool is_settled(const Formula *formula)
{
    return formula && (formula->kind == FORMULA_TRUE || formula->kind == FORMULA_FALSE);
}

static void rest_on_value(PartialEvaluator *evaluator, const Term *atom, const Term *value)
{
    if (!evaluator->strict)
        vec_push(evaluator->arena, &evaluator->grounds,
                 (Literal){term_binary(evaluator->theory->bank, atom->symbol,
                                       partial_instance(evaluator, atom->args[0]), value),
                           true});
}

/* ---- Atoms */

static bool is_closed(const PartialEvaluator *evaluator, const Term *atom)
{
    return evaluator->strict && theory_is_closed(evaluator->theory, atom->symbol) &&
           atom->arity < KEY_LIMIT;
}

static Relation *extension_of(PartialEvaluator *evaluator, Symbol predicate)
{
    Relation *relation = map_pointer(&evaluator->extensions, predicate);
    if (!relation) {
        relation = least_extension(evaluator->arena, evaluator->theory, predicate);
        *map_at(evaluator->arena, &evaluator->extensions, predicate) = (uintptr_t)relation;
    }
    return relation;
}

/* The columns at which a closed atom has constants, and those in `pattern`. False if it has
 * anything but constants and variables. */
static bool read_pattern(PartialEvaluator *evaluator, const Term *atom, TermId *pattern,
                         Columns *known)
{
    *known = 0;
    for (uint32_t i = 0; i < atom->arity; i++) {
        const Term *argument = partial_instance(evaluator, atom->args[i]);
        if (argument->arity > 0)
            return false;
        pattern[i] = argument->id;
        *known |= term_is_variable(argument) ? 0 : columns_one(i);
    }
    return true;
}

static Truth relate(const Theory *theory, Symbol relation, const Term *left, const Term *right)
{
    mpq_srcptr one = number_value(theory->bank, left), other = number_value(theory->bank, right);
    if (one && other)
        return (Truth)number_order_satisfies(relation, mpq_cmp(one, other));
    return relation == SYMBOL_EQUAL &&
                   (left == right || theory_tells_apart(theory, theory->bank, left, right))
               ? (Truth)(left == right)
               : TRUTH_UNKNOWN;
}

static Truth atom_truth(PartialEvaluator *evaluator, const Term *atom)
{
    const Theory *theory = evaluator->theory;
    if (atom->symbol == SYMBOL_EQUAL || symbol_is_comparison(atom->symbol))
        return relate(theory, atom->symbol, partial_instance(evaluator, atom->args[0]),
                      partial_instance(evaluator, atom->args[1]));
    const Term *value =
        theory_attribute(theory, atom->symbol) ? evaluator->value_of(evaluator, atom) : NULL;
    if (value) {
        const Term *asked = atom->args[1];
        /* Constants that are written as values of one attribute differ. */
        const Truth truth =
            asked->size == 1 && term_is_ground(asked) && value->arity == 0
                ? (Truth)(asked == value)
                : relate(theory, SYMBOL_EQUAL, value, partial_instance(evaluator, asked));
        if (truth != TRUTH_UNKNOWN)
            rest_on_value(evaluator, atom, value);
        return truth;
    }
    TermId tuple[KEY_LIMIT];
    Columns known;
    if (!is_closed(evaluator, atom) || !read_pattern(evaluator, atom, tuple, &known) ||
        known != columns_all(atom->arity))
        return TRUTH_UNKNOWN;
    return (Truth)(relation_find(extension_of(evaluator, atom->symbol), tuple) != ROW_NONE);
}

/* ---- Connectives */

/* A conjunction or disjunction that is being put together. */
typedef struct {
    bool decisive; /* The truth of a part that settles it. */
    bool settled, failed;
    size_t first_ground, next_ground; /* Its own, and those of its next part. */
    Formulas open;
} Junction;

static Junction junction_new(const PartialEvaluator *evaluator, bool decisive)
{
    return (Junction){decisive, .first_ground = evaluator->grounds.count,
                      .next_ground = evaluator->grounds.count};
}

static void join(PartialEvaluator *evaluator, Junction *junction, const Formula *part)
{
    Literals *grounds = &evaluator->grounds;
    junction->failed |= !part;
    if (part == formula_truth(junction->decisive)) { /* It is the whole reason. */
        const size_t dropped = junction->next_ground - junction->first_ground;
        for (size_t i = junction->next_ground; i < grounds->count; i++)
            grounds->at[i - dropped] = grounds->at[i];
        grounds->count -= dropped;
        junction->settled = true;
    }
    junction->next_ground = grounds->count;
    if (part && !is_settled(part))
        vec_push(evaluator->arena, &junction->open, part);
}

static const Formula *joined(const PartialEvaluator *evaluator, Junction *junction)
{
    const Formula *whole = junction->settled ? formula_truth(junction->decisive) : NULL;
    if (!junction->settled && !junction->failed)
        whole = formula_junction(evaluator->arena, junction->decisive ? FORMULA_OR : FORMULA_AND,
                                 junction->open.at, junction->open.count);
    vec_release(evaluator->arena, &junction->open);
    return whole;
}

static const Formula *signed_as(Arena *arena, const Formula *formula, bool positive)
{
    if (!formula || positive)
        return formula;
    if (is_settled(formula))
        return formula_truth(formula->kind == FORMULA_FALSE);
    return formula->kind == FORMULA_NOT ? formula->parts[0] : formula_not(arena, formula);
}

static const Formula *evaluate_equivalence(PartialEvaluator *evaluator, const Formula *formula)
{
    const Formula *left = partial_evaluate(evaluator, formula->parts[0]),
                  *right = left ? partial_evaluate(evaluator, formula->parts[1]) : NULL;
    if (!right || !(is_settled(left) || is_settled(right)))
        return right ? formula_binary(evaluator->arena, formula->kind, left, right) : NULL;
    const Formula *settled = is_settled(left) ? left : right;
    return signed_as(evaluator->arena, is_settled(left) ? right : left,
                     (settled->kind == FORMULA_TRUE) == (formula->kind == FORMULA_IFF));
}

/* ---- Quantifiers */

/* A run of one quantifier. Its body matters only where all its conjuncts, or for ∀ those of its
 * premise, are true, so one of these may list all the values that some variables need take. */
typedef struct {
    const Formula *first, *body;
    const Formula *conjuncts; /* Or NULL. */
} Block;

typedef struct {
    const Term *atom;
    uint32_t known;               /* How many of its arguments are. */
    const Term *variable, *value; /* If it gives just one value. */
} Generator;

static bool is_unbound(const PartialEvaluator *evaluator, const Term *term)
{
    return term_is_variable(term) && term != evaluator->subject &&
           !evaluator->values[variable_index(term)];
}

static bool binds(const Block *block, const Term *variable)
{
    const Formula *quantified = block->first;
    while (quantified != block->body && quantified->term != variable)
        quantified = quantified->parts[0];
    return quantified != block->body;
}

/* Keeps in `best` the conjunct that gives a variable values and has the most known arguments. */
static void choose_generator(PartialEvaluator *evaluator, const Block *block,
                             const Formula *conjuncts, Generator *best)
{
    for (uint32_t i = 0; conjuncts->kind == FORMULA_AND && i < conjuncts->count; i++)
        choose_generator(evaluator, block, conjuncts->parts[i], best);
    if (conjuncts->kind != FORMULA_ATOM || best->value)
        return;
    const Term *atom = conjuncts->term;
    Generator generator = {.atom = atom};
    for (uint32_t i = 0; i < atom->arity; i++) {
        if (!is_unbound(evaluator, atom->args[i]))
            generator.known++;
        else if (binds(block, atom->args[i]))
            generator.variable = atom->args[i];
        else
            return;
    }
    if (generator.known == 1 && atom->symbol == SYMBOL_EQUAL)
        generator.value = partial_instance(evaluator, guard_source(atom, generator.variable));
    else if (generator.known == 1 && theory_attribute(evaluator->theory, atom->symbol) &&
             generator.variable == atom->args[1])
        generator.value = evaluator->value_of(evaluator, atom);
    if (generator.value ? term_is_ground(generator.value)
                        : generator.variable && is_closed(evaluator, atom) &&
                              (!best->atom || generator.known > best->known))
        *best = generator;
}

static const Formula *expand(PartialEvaluator *evaluator, const Block *block);

static const Formula *expand_tuples(PartialEvaluator *evaluator, const Block *block,
                                    const Term *generator)
{
    Relation *relation = extension_of(evaluator, generator->symbol);
    Junction junction = junction_new(evaluator, block->first->kind == FORMULA_EXISTS);
    TermId pattern[KEY_LIMIT];
    Columns known;
    junction.failed = !read_pattern(evaluator, generator, pattern, &known);
    for (int32_t row = ROW_NONE;
         !junction.settled && !junction.failed &&
         (row = relation_match(relation, known, pattern, row)) != ROW_NONE;) {
        for (uint32_t i = 0; i < generator->arity; i++)
            if (!(known & columns_one(i)))
                evaluator->values[variable_index(generator->args[i])] =
                    term_by_id(evaluator->theory->bank, relation_row(relation, row)[i]);
        if (!evaluator->spoiled || row > 0)
            join(evaluator, &junction, expand(evaluator, block));
        for (uint32_t i = 0; i < generator->arity; i++)
            if (!(known & columns_one(i)))
                evaluator->values[variable_index(generator->args[i])] = NULL;
    }
    return joined(evaluator, &junction);
}

/* The body, under those of the quantifiers from `quantified` on whose variables have no values. */
static const Formula *evaluate_body(PartialEvaluator *evaluator, const Block *block,
                                    const Formula *quantified)
{
    if (quantified == block->body)
        return partial_evaluate(evaluator, quantified);
    const Formula *body = evaluate_body(evaluator, block, quantified->parts[0]);
    return body && !is_settled(body) && is_unbound(evaluator, quantified->term)
               ? formula_quantify(evaluator->arena, quantified->kind, quantified->term,
                                  quantified->name, body)
               : body;
}

static const Formula *expand(PartialEvaluator *evaluator, const Block *block)
{
    Generator generator = {0};
    budget_spend(5);
    if (block->conjuncts)
        choose_generator(evaluator, block, block->conjuncts, &generator);
    if (!generator.value)
        return generator.atom ? expand_tuples(evaluator, block, generator.atom)
                              : evaluate_body(evaluator, block, block->first);
    evaluator->values[variable_index(generator.variable)] = generator.value;
    const Formula *body = expand(evaluator, block);
    evaluator->values[variable_index(generator.variable)] = NULL;
    /* A comparison that decides has no grounds of its own. */
    if (is_settled(body) && generator.atom->symbol != SYMBOL_EQUAL)
        rest_on_value(evaluator, generator.atom, generator.value);
    return body;
}

static const Formula *evaluate_block(PartialEvaluator *evaluator, const Formula *quantified)
{
    Block block = {quantified, quantified, NULL};
    while (block.body->kind == quantified->kind)
        block.body = block.body->parts[0];
    if (quantified->kind == FORMULA_EXISTS)
        block.conjuncts = block.body;
    else if (block.body->kind == FORMULA_IMPLIES)
        block.conjuncts = block.body->parts[0];
    return expand(evaluator, &block);
}

const Formula *partial_evaluate(PartialEvaluator *evaluator, const Formula *formula)
{
    Arena *arena = evaluator->arena;
    budget_spend(5);
    if (is_settled(formula))
        return formula_truth(formula->kind == FORMULA_TRUE);
    const Formula *left = evaluator->settle(evaluator, formula);
    if (left)
        return left;
    if (formula->kind == FORMULA_ATOM) {
        const Truth truth = atom_truth(evaluator, formula->term);
        if (truth != TRUTH_UNKNOWN)
            return formula_truth(truth == TRUTH_TRUE);
        return evaluator->strict ? NULL
                                 : formula_atom(arena, partial_instance(evaluator, formula->term));
    }
    if (formula_is_quantified(formula))
        return evaluate_block(evaluator, formula);
    if (formula->kind == FORMULA_IFF || formula->kind == FORMULA_XOR)
        return evaluate_equivalence(evaluator, formula);
    const bool denies = formula->kind == FORMULA_NOT || formula->kind == FORMULA_IMPLIES;
    Junction junction = junction_new(evaluator, formula->kind != FORMULA_AND);
    for (uint32_t i = 0; i < formula->count && !junction.settled; i++)
        join(evaluator, &junction,
             signed_as(arena, partial_evaluate(evaluator, formula->parts[i]), i > 0 || !denies));
    return joined(evaluator, &junction);
}
