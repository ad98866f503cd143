#include "decide/reduce/definitions.h"

#include "kb/usage.h"

/* What the quantifiers of a formula come to once the negations are moved inwards. */
enum { SOME = 1, EVERY = 2 };

typedef struct {
    const Formula *sentence, *head, *condition;
    unsigned quantifiers; /* Of the condition. */
} Definition;

typedef struct {
    Arena *arena;
    const Theory *theory;
    Map mentions; /* How many atoms of the hypothesis each predicate has. */
    Premise assumed;
    Premises premises;
} Rewriter;

static unsigned quantifiers_in(const Formula *formula, Polarity polarity)
{
    unsigned found = 0;
    budget_spend(1);
    if (formula_is_quantified(formula) && polarity == POLARITY_BOTH)
        return SOME | EVERY;
    if (formula_is_quantified(formula))
        found = (formula->kind == FORMULA_EXISTS) == (polarity == POLARITY_POSITIVE) ? SOME : EVERY;
    for (uint32_t i = 0; i < formula->count; i++)
        found |= quantifiers_in(formula->parts[i], formula_part_polarity(formula, i, polarity));
    return found;
}

static bool count_mention(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Rewriter *rewriter = context;
    ++*map_at(rewriter->arena, &rewriter->mentions, atom->symbol);
    return true;
}

/* Whether the atom's arguments are the variables of the sentence's opening ∀s, each once. */
static bool is_general(const Term *atom, const Formula *sentence)
{
    uint32_t variables = 0;
    for (; sentence->kind == FORMULA_FORALL; sentence = sentence->parts[0], variables++) {
        bool found = false;
        for (uint32_t i = 0; i < atom->arity && !found; i++)
            found = atom->args[i] == sentence->term;
        if (!found)
            return false;
    }
    return variables == atom->arity;
}

typedef struct {
    const Theory *theory;
    const Term *head;
} Subjects;

/* An example's name in an attribute's value place would count as one more distinct value. */
static bool has_no_subject_as_value(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    const Subjects *subjects = context;
    return !theory_attribute(subjects->theory, atom->symbol) ||
           !term_contains(subjects->head, atom->args[1]);
}

static bool read_definition(const Rewriter *rewriter, const Formula *sentence,
                            Definition *definition)
{
    const Formula *body = sentence;
    while (body->kind == FORMULA_FORALL)
        body = body->parts[0];
    for (uint32_t side = 0; side < 2 && body->kind == FORMULA_IFF; side++) {
        const Formula *head = body->parts[side], *condition = body->parts[!side];
        if (head->kind != FORMULA_ATOM || !is_general(head->term, sentence) ||
            usage_of(rewriter->theory, head->term->symbol) != USE_GOAL ||
            *map_find(&rewriter->mentions, head->term->symbol) > 1 ||
            !formula_each_atom(condition, POLARITY_BOTH, has_no_subject_as_value,
                               &(Subjects){rewriter->theory, head->term}))
            continue;
        const unsigned quantifiers = quantifiers_in(condition, POLARITY_POSITIVE);
        *definition = (Definition){sentence, head, condition, quantifiers};
        return quantifiers != 0;
    }
    return false;
}

/* The direction that says what follows if the head has this value. */
static const Formula *direction(Arena *arena, const Definition *definition, bool value)
{
    return value ? formula_binary(arena, FORMULA_IMPLIES, definition->head, definition->condition)
                 : formula_binary(arena, FORMULA_IMPLIES, definition->condition, definition->head);
}

static const Formula *under_prefix(Arena *arena, const Formula *sentence, const Formula *body)
{
    if (sentence->kind != FORMULA_FORALL)
        return body;
    return formula_quantify(arena, FORMULA_FORALL, sentence->term, sentence->name,
                            under_prefix(arena, sentence->parts[0], body));
}

static void assume(Rewriter *rewriter, const Formula *sentence)
{
    rewriter->assumed.formula = sentence;
    vec_push(rewriter->arena, &rewriter->premises, rewriter->assumed);
}

/* Assumes what stays general, and returns what must be said of each atom that is asked about. */
static const Formula *confine(Rewriter *rewriter, const Definition *definition)
{
    Arena *arena = rewriter->arena;
    Bank *bank = rewriter->theory->bank;
    const Term *head = definition->head->term;
    const Symbol asked = symbol_fresh(bank, KIND_PREDICATE, "Asked", head->arity);
    const Formula *guard = formula_atom(arena, term_make(bank, asked, head->args)), *each = guard;
    const Formula *general =
        formula_binary(arena, FORMULA_IFF, definition->head, definition->condition);
    if (definition->quantifiers != (SOME | EVERY)) {
        const bool witnessed = definition->quantifiers == SOME;
        each = formula_binary(arena, FORMULA_AND, guard, direction(arena, definition, witnessed));
        general = direction(arena, definition, !witnessed);
    }
    assume(rewriter, under_prefix(arena, definition->sentence,
                                  formula_binary(arena, FORMULA_IMPLIES, guard, general)));
    return each;
}

static void assume_definition(Rewriter *rewriter, const Definition *definition,
                              const Literals *asked)
{
    Arena *arena = rewriter->arena;
    const Term *head = definition->head->term;
    const Formula *each = confine(rewriter, definition);
    const uint32_t count = formula_variables(definition->sentence);
    const Term **values = NEW_ARRAY(arena, const Term *, count);
    Map met = {0};
    vec_each (literal, asked) {
        budget_spend(1);
        if (literal->atom->symbol != head->symbol ||
            !map_add(arena, &met, (uintptr_t)literal->atom))
            continue;
        budget_spend(50);
        for (uint32_t i = 0; i < head->arity; i++)
            values[variable_index(head->args[i])] = literal->atom->args[i];
        assume(rewriter, formula_substitute(arena, rewriter->theory->bank, each, values, count));
    }
}

/* A hypothesis may add rules for a closed goal, and must then be taken whole. */
static bool has_closed_goal(const Theory *theory)
{
    vec_each (goal, usage_goals(theory))
        if (theory_is_closed(theory, *goal))
            return true;
    return false;
}

Premises witnessed_premises(Arena *arena, const Theory *theory, const Hypothesis *hypothesis,
                            const Literals *asked)
{
    Rewriter rewriter = {arena, theory, .assumed = premise_of_hypothesis(hypothesis)};
    Formulas sentences = {0}, others = {0};
    if (!has_closed_goal(theory))
        formula_flatten(arena, hypothesis->sentence, FORMULA_AND, &sentences);
    formula_each_atom(hypothesis->sentence, POLARITY_BOTH, count_mention, &rewriter);
    vec_each (sentence, &sentences) {
        Definition definition;
        if (read_definition(&rewriter, *sentence, &definition))
            assume_definition(&rewriter, &definition, asked);
        else
            vec_push(arena, &others, *sentence);
    }
    if (rewriter.premises.count == 0)
        assume(&rewriter, hypothesis->sentence);
    else if (others.count > 0)
        assume(&rewriter, formula_junction(arena, FORMULA_AND, others.at, others.count));
    return rewriter.premises;
}
