#include "decide/monadic/unfold.h"

#include "decide/monadic/form.h"
#include "eval/least/least.h"
#include "logic/number.h"

/* A part of the sentence that is a condition on one object. */
typedef struct {
    const Term *subject; /* NULL if it is not one. */
    Wire condition;
    Word *can_be[2][2]; /* For the examples and the others: who can make it false, and true. */
} Monad;

struct Unfolder {
    Arena *arena;
    MonadicForm *form;
    const Theory *theory;
    Map monads; /* By the part. */
    Map uses, extensions;
    const Term **values; /* Of the variables. The subject's is made only when it is needed. */
    uint32_t variables;
    const Term *subject;
    size_t example;
};

Unfolder *unfolder_new(Arena *arena, const Theory *theory, const Formula *sentence)
{
    MonadicForm *form = form_of(theory);
    if (!form->exact || !form->consistent || !form->independent)
        return NULL;
    const uint32_t variables = formula_variables(sentence);
    Unfolder *unfolder = NEW(arena, Unfolder);
    *unfolder = (Unfolder){arena, form, theory, .variables = variables,
                           .values = NEW_ARRAY(arena, const Term *, variables)};
    return unfolder;
}

/* With the values that the variables have, and computed. */
static const Term *instance_of(Unfolder *unfolder, const Term *term)
{
    Bank *bank = unfolder->theory->bank;
    const Term **own = &unfolder->values[variable_index(unfolder->subject)];
    if (!*own && term_contains(term, unfolder->subject))
        *own = theory_classification(unfolder->theory, unfolder->example).atom->args[0];
    if (term_is_variable(term))
        return unfolder->values[variable_index(term)] ? unfolder->values[variable_index(term)]
                                                      : term;
    return number_evaluate(bank,
                           term_substitute(bank, term, unfolder->values, unfolder->variables));
}

static bool is_constant(const Term *term)
{
    return term->arity == 0 && !term_is_variable(term);
}

static bool find_place(Unfolder *unfolder, const Term *term, Place *place)
{
    *place = (Place){&unfolder->form->examples, unfolder->example};
    if (term == unfolder->subject)
        return true;
    term = instance_of(unfolder, term);
    return is_constant(term) && form_find(unfolder->form, term, place);
}

/* ---- Parts about one object */

static Monad *monad_of(Unfolder *unfolder, const Formula *part)
{
    Monad *monad = map_pointer(&unfolder->monads, (uintptr_t)part);
    if (monad)
        return monad;
    monad = NEW(unfolder->arena, Monad);
    monad->subject = form_read_condition(unfolder->arena, unfolder->form, part, &unfolder->uses,
                                         &monad->condition);
    *map_at(unfolder->arena, &unfolder->monads, (uintptr_t)part) = (uintptr_t)monad;
    return monad;
}

static Truth monad_truth(const Unfolder *unfolder, Monad *monad, Place place)
{
    const bool other = place.individuals == &unfolder->form->others;
    Coverage *coverage = other ? unfolder->form->of_others : unfolder->form->of_examples;
    Word **can_be = monad->can_be[other];
    for (int truth = 0; truth < 2 && !can_be[true]; truth++) {
        Word *able = bitset_new(unfolder->arena, coverage->size);
        coverage_prepare(unfolder->arena, coverage, monad->condition);
        coverage_possible(unfolder->arena, coverage, wire_signed(monad->condition, truth),
                          coverage->everyone, able, &(Undecided){.arena = unfolder->arena});
        can_be[truth] = able;
    }
    const bool holds = bitset_has(can_be[true], place.member);
    return holds && bitset_has(can_be[false], place.member) ? TRUTH_UNKNOWN : (Truth)holds;
}

static bool is_not_relation(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    const Theory *theory = context;
    return atom->symbol != SYMBOL_EQUAL &&
           !(theory_attribute(theory, atom->symbol) && !is_constant(atom->args[1]) &&
             !theory_attribute(theory, atom->symbol)->numeric);
}

static const Formula *unfold_monad(Unfolder *unfolder, const Formula *part, Monad *monad)
{
    Place place;
    const Truth truth = find_place(unfolder, monad->subject, &place)
                            ? monad_truth(unfolder, monad, place)
                            : TRUTH_UNKNOWN;
    if (truth != TRUTH_UNKNOWN)
        return formula_truth(truth == TRUTH_TRUE);
    /* Whether two names are one object may be told only by rows that the result is not about. */
    if (!is_constant(instance_of(unfolder, monad->subject)) ||
        !(unfolder->theory->unique_names ||
          formula_each_atom(part, POLARITY_BOTH, is_not_relation, (void *)unfolder->theory)))
        return NULL;
    return formula_substitute(unfolder->arena, unfolder->theory->bank, part, unfolder->values,
                              unfolder->variables);
}

/* ---- Other atoms */

/* NULL if the cell is unknown. */
static const Term *value_of(Unfolder *unfolder, const Term *atom)
{
    Place place;
    const Column *column =
        find_place(unfolder, atom->args[0], &place)
            ? individuals_column(place.individuals, property_of(atom->symbol, NULL))
            : NULL;
    const uint32_t code = column ? column_cell(column, place.member) : CELL_UNKNOWN;
    return code == CELL_UNKNOWN ? NULL : column->attribute.values.at[code - 1];
}

static bool is_row(Unfolder *unfolder, const Term *constant)
{
    Place place;
    return find_place(unfolder, constant, &place) &&
           place.individuals == &unfolder->form->examples &&
           theory_run(unfolder->theory, place.member)->table;
}

static bool are_apart(Unfolder *unfolder, const Term *one, const Term *other)
{
    const Theory *theory = unfolder->theory;
    if (theory->unique_names ||
        (number_value(theory->bank, one) && number_value(theory->bank, other)))
        return true;
    vec_each (entry, &theory->attribute_of.entries) {
        const Attribute *attribute = theory_attribute(theory, entry->key);
        budget_spend(2);
        if (abstraction_lists(unfolder->form->abstraction, attribute, one) &&
            abstraction_lists(unfolder->form->abstraction, attribute, other))
            return true;
    }
    return is_row(unfolder, one) && is_row(unfolder, other);
}

static const Formula *unfold_relation(Unfolder *unfolder, Symbol relation, const Term *left,
                                      const Term *right)
{
    const Bank *bank = unfolder->theory->bank;
    if (!left || !is_constant(left) || !is_constant(right))
        return NULL;
    if (relation == SYMBOL_EQUAL)
        return left == right || are_apart(unfolder, left, right) ? formula_truth(left == right)
                                                                 : NULL;
    if (!number_value(bank, left) || !number_value(bank, right))
        return NULL;
    return formula_truth(number_order_satisfies(
        relation, mpq_cmp(number_value(bank, left), number_value(bank, right))));
}

/* The columns at which a closed atom has constants, and those in `pattern`. False if it has
 * anything but constants and variables. */
static bool read_pattern(Unfolder *unfolder, const Term *atom, TermId *pattern, Columns *known)
{
    *known = 0;
    for (uint32_t i = 0; i < atom->arity; i++) {
        const Term *argument = instance_of(unfolder, atom->args[i]);
        if (argument->arity > 0)
            return false;
        pattern[i] = argument->id;
        *known |= term_is_variable(argument) ? 0 : columns_one(i);
    }
    return true;
}

static bool is_closed(const Unfolder *unfolder, const Term *atom)
{
    return theory_is_closed(unfolder->theory, atom->symbol) && atom->arity < KEY_LIMIT;
}

static Relation *extension_of(Unfolder *unfolder, Symbol predicate)
{
    Relation *relation = map_pointer(&unfolder->extensions, predicate);
    if (!relation) {
        relation = least_extension(unfolder->arena, unfolder->theory, predicate);
        *map_at(unfolder->arena, &unfolder->extensions, predicate) = (uintptr_t)relation;
    }
    return relation;
}

static const Formula *unfold_atom(Unfolder *unfolder, const Term *atom)
{
    if (atom->symbol == SYMBOL_EQUAL || symbol_is_comparison(atom->symbol))
        return unfold_relation(unfolder, atom->symbol, instance_of(unfolder, atom->args[0]),
                               instance_of(unfolder, atom->args[1]));
    if (theory_attribute(unfolder->theory, atom->symbol))
        return unfold_relation(unfolder, SYMBOL_EQUAL, value_of(unfolder, atom),
                               instance_of(unfolder, atom->args[1]));
    TermId tuple[KEY_LIMIT];
    Columns known;
    if (!is_closed(unfolder, atom) || !read_pattern(unfolder, atom, tuple, &known) ||
        known != columns_all(atom->arity))
        return NULL;
    return formula_truth(relation_find(extension_of(unfolder, atom->symbol), tuple) != ROW_NONE);
}

/* ---- Connectives and quantifiers */

/* A conjunction or disjunction that is being put together. */
typedef struct {
    bool decisive; /* The truth of a part that settles it. */
    bool settled, failed;
    Formulas open;
} Junction;

static void join(const Unfolder *unfolder, Junction *junction, const Formula *part)
{
    junction->failed |= !part;
    junction->settled |= part == formula_truth(junction->decisive);
    if (part && part->kind != FORMULA_TRUE && part->kind != FORMULA_FALSE)
        vec_push(unfolder->arena, &junction->open, part);
}

static const Formula *joined(const Unfolder *unfolder, Junction *junction)
{
    const Formula *whole = junction->settled ? formula_truth(junction->decisive) : NULL;
    if (!junction->settled && !junction->failed)
        whole = formula_junction(unfolder->arena, junction->decisive ? FORMULA_OR : FORMULA_AND,
                                 junction->open.at, junction->open.count);
    vec_release(unfolder->arena, &junction->open);
    return whole;
}

static const Formula *signed_as(const Unfolder *unfolder, const Formula *formula, bool positive)
{
    if (!formula || positive)
        return formula;
    return formula->count == 0 && formula->kind != FORMULA_ATOM
               ? formula_truth(formula->kind == FORMULA_FALSE)
               : formula_not(unfolder->arena, formula);
}

static const Formula *unfold_part(Unfolder *unfolder, const Formula *part);

/* A run of one quantifier. Its body matters only where all its conjuncts, or for ∀ those of its
 * premise, are true, so their tuples are all the values that its variables need take. */
typedef struct {
    const Formula *first, *body, *conjuncts;
    Junction junction;
} Block;

static bool is_unbound(const Unfolder *unfolder, const Term *term)
{
    return term_is_variable(term) && term != unfolder->subject &&
           !unfolder->values[variable_index(term)];
}

static bool binds(const Block *block, const Term *variable)
{
    const Formula *quantified = block->first;
    while (quantified != block->body && quantified->term != variable)
        quantified = quantified->parts[0];
    return quantified != block->body;
}

/* Keeps in `best` the conjunct that gives a variable values and has the most known arguments. */
static void choose_source(Unfolder *unfolder, const Block *block, const Formula *conjuncts,
                          const Term **best, uint32_t *most)
{
    for (uint32_t i = 0; conjuncts->kind == FORMULA_AND && i < conjuncts->count; i++)
        choose_source(unfolder, block, conjuncts->parts[i], best, most);
    const Term *atom = conjuncts->term;
    if (conjuncts->kind != FORMULA_ATOM || atom->depth != 2)
        return;
    uint32_t known = 0;
    for (uint32_t i = 0; i < atom->arity; i++) {
        if (is_unbound(unfolder, atom->args[i]) && !binds(block, atom->args[i]))
            return;
        known += !is_unbound(unfolder, atom->args[i]);
    }
    const bool valued = theory_attribute(unfolder->theory, atom->symbol) &&
                        !is_unbound(unfolder, atom->args[0]) && known == 1;
    if (valued && value_of(unfolder, atom))
        known = KEY_LIMIT;
    else if (!is_closed(unfolder, atom) || known == atom->arity)
        return;
    if (!*best || known > *most) {
        *best = atom;
        *most = known;
    }
}

static void expand(Unfolder *unfolder, Block *block);

static void expand_tuples(Unfolder *unfolder, Block *block, const Term *source)
{
    Relation *relation = extension_of(unfolder, source->symbol);
    TermId pattern[KEY_LIMIT];
    Columns known;
    block->junction.failed |= !read_pattern(unfolder, source, pattern, &known);
    for (int32_t row = ROW_NONE;
         !block->junction.settled && !block->junction.failed &&
         (row = relation_match(relation, known, pattern, row)) != ROW_NONE;) {
        for (uint32_t i = 0; i < source->arity; i++)
            if (!(known & columns_one(i)))
                unfolder->values[variable_index(source->args[i])] =
                    term_by_id(unfolder->theory->bank, relation_row(relation, row)[i]);
        expand(unfolder, block);
        for (uint32_t i = 0; i < source->arity; i++)
            if (!(known & columns_one(i)))
                unfolder->values[variable_index(source->args[i])] = NULL;
    }
}

static void expand(Unfolder *unfolder, Block *block)
{
    const Term *source = NULL;
    budget_spend(5);
    choose_source(unfolder, block, block->conjuncts, &source, &(uint32_t){0});
    if (!source) {
        join(unfolder, &block->junction, unfold_part(unfolder, block->body));
    } else if (is_closed(unfolder, source)) {
        expand_tuples(unfolder, block, source);
    } else {
        const Term **value = &unfolder->values[variable_index(source->args[1])];
        *value = value_of(unfolder, source);
        expand(unfolder, block);
        *value = NULL;
    }
}

static const Formula *unfold_block(Unfolder *unfolder, const Formula *quantified)
{
    Block block = {quantified, quantified, .junction.decisive = quantified->kind == FORMULA_EXISTS};
    while (block.body->kind == quantified->kind)
        block.body = block.body->parts[0];
    if (quantified->kind == FORMULA_FORALL && block.body->kind != FORMULA_IMPLIES)
        return NULL;
    block.conjuncts = block.junction.decisive ? block.body : block.body->parts[0];
    expand(unfolder, &block);
    return joined(unfolder, &block.junction);
}

static const Formula *unfold_equivalence(Unfolder *unfolder, const Formula *part)
{
    const Formula *left = unfold_part(unfolder, part->parts[0]),
                  *right = left ? unfold_part(unfolder, part->parts[1]) : NULL;
    for (int turn = 0; right && turn < 2; turn++) {
        const Formula *one = turn ? right : left;
        if (one->kind == FORMULA_TRUE || one->kind == FORMULA_FALSE)
            return signed_as(unfolder, turn ? left : right,
                             (one->kind == FORMULA_TRUE) == (part->kind == FORMULA_IFF));
    }
    return right ? formula_binary(unfolder->arena, part->kind, left, right) : NULL;
}

static const Formula *unfold_part(Unfolder *unfolder, const Formula *part)
{
    budget_spend(5);
    if (part->kind == FORMULA_TRUE || part->kind == FORMULA_FALSE)
        return formula_truth(part->kind == FORMULA_TRUE);
    Monad *monad = monad_of(unfolder, part);
    if (monad->subject)
        return unfold_monad(unfolder, part, monad);
    if (part->kind == FORMULA_ATOM)
        return unfold_atom(unfolder, part->term);
    if (formula_is_quantified(part))
        return unfold_block(unfolder, part);
    if (part->kind == FORMULA_IFF || part->kind == FORMULA_XOR)
        return unfold_equivalence(unfolder, part);
    const bool denies = part->kind == FORMULA_NOT || part->kind == FORMULA_IMPLIES;
    Junction junction = {.decisive = part->kind != FORMULA_AND};
    for (uint32_t i = 0; i < part->count && !junction.settled; i++)
        join(unfolder, &junction,
             signed_as(unfolder, unfold_part(unfolder, part->parts[i]), i > 0 || !denies));
    return joined(unfolder, &junction);
}

const Formula *unfold(Unfolder *unfolder, const Formula *condition, const Term *variable,
                      size_t example)
{
    unfolder->subject = variable;
    unfolder->example = example;
    const Formula *unfolded = unfold_part(unfolder, condition);
    unfolder->values[variable_index(variable)] = NULL;
    return unfolded;
}
