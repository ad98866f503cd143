#include "decide/chain/lemma_proof.h"

#include "decide/checker/proof_check.h"
#include "logic/number.h"

typedef VEC(Parent) Parents;

typedef struct {
    Arena *arena;
    Rulebase *base;
    Proof *proof;
    Map of_input, of_test; /* To one more than the step. */
    Parents parents;
    Literals literals;
} Builder;

static uint32_t add_step(Builder *builder, Rule rule, const Literal *literals, size_t count,
                         const Parent *parents, size_t parent_count)
{
    Arena *arena = builder->arena;
    budget_spend(30);
    vec_push(arena, &builder->proof->steps,
             (Step){rule, clause_new(arena, literals, count), 0, parent_count,
                    arena_copy(arena, parents, parent_count * sizeof *parents)});
    return builder->proof->steps.count - 1;
}

static uint32_t input_step(Builder *builder, uint32_t input)
{
    uint64_t *known = map_at(builder->arena, &builder->of_input, input);
    if (!*known) {
        vec_push(
            builder->arena, &builder->proof->steps,
            (Step){RULE_INPUT, builder->base->inputs.clauses.at[input].clause, input, 0, NULL});
        *known = builder->proof->steps.count;
    }
    return *known - 1;
}

/* What the least model lacks becomes a premise. */
static uint32_t absence_step(Builder *builder, Literal literal)
{
    return input_step(builder,
                      rulebase_add_unit(builder->base, literal, PREMISE_CLOSED_WORLD, (Span){0}));
}

static uint32_t test_step(Builder *builder, Warrant warrant, Literal literal)
{
    uint64_t *known = map_at(builder->arena, &builder->of_test, literal_key(literal));
    const Rule rule = warrant == WARRANT_IDENTITY ? RULE_REFLEXIVITY : RULE_UNIQUE_NAMES;
    if (!*known)
        *known = 1 + (warrant == WARRANT_ABSENCE ? absence_step(builder, literal)
                                                 : add_step(builder, rule, &literal, 1, NULL, 0));
    return *known - 1;
}

static bool evaluates_true(const Bank *bank, Literal literal)
{
    return number_decide(bank, literal.atom) == (literal.positive ? TRUTH_TRUE : TRUTH_FALSE);
}

static bool may_compute(const Rulebase *base, const Clause *clause)
{
    for (uint32_t i = 0; i < clause->count; i++)
        if (atom_is_test(clause->literals[i].atom))
            return true;
    return base->computes;
}

/* The parent, or a step that evaluates it if there is anything to compute. */
static Parent evaluated(Builder *builder, Parent parent)
{
    Bank *bank = builder->base->bank;
    const Clause *clause = builder->proof->steps.at[parent.step].clause;
    if (!may_compute(builder->base, clause))
        return parent;
    Literals *kept = &builder->literals;
    bool changed = false;
    kept->count = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        const Literal written = clause->literals[i];
        const Literal literal =
            rulebase_instance(builder->base, written, parent.substitution, clause->variables);
        changed |= literal.atom !=
                   term_substitute(bank, written.atom, parent.substitution, clause->variables);
        if (!evaluates_true(bank, literal_negate(literal)))
            vec_push(builder->arena, kept, literal);
    }
    if (!changed && kept->count == clause->count)
        return parent;
    return (Parent){add_step(builder, RULE_EVALUATION, kept->at, kept->count, &parent, 1), NULL};
}

static Literal condition_of(const Rulebase *base, const Inference *lemma, uint32_t place)
{
    const Inference *support = lemma->supports[place].lemma;
    if (support && !base->computes && term_is_ground(support->literal.atom))
        return support->literal;
    return rulebase_instance(base, lemma->rule->body[place], lemma->values, lemma->rule->variables);
}

/* Clauses are sets, and an equation is its own mirror image. */
static bool is_repeated(Arena *scratch, Bank *bank, Map *seen, Literal literal)
{
    const Term *const *sides = literal.atom->args;
    if (literal.atom->symbol == SYMBOL_EQUAL && sides[0]->id > sides[1]->id)
        literal.atom = term_binary(bank, SYMBOL_EQUAL, sides[1], sides[0]);
    return !map_add(scratch, seen, literal_key(literal));
}

static void add_conditions(Builder *builder, const Inference *lemma)
{
    Arena *arena = builder->arena;
    Bank *bank = builder->base->bank;
    Map seen = {0};
    for (uint32_t i = 0; i < lemma->rule->count; i++) {
        const Literal condition = condition_of(builder->base, lemma, i);
        const Support support = lemma->supports[i];
        if (evaluates_true(bank, condition) || is_repeated(arena, bank, &seen, condition))
            continue;
        Parent unit = {0, lemma->values + support.first};
        if (support.lemma)
            unit.step = support.lemma->step;
        vec_push(arena, &builder->parents,
                 support.lemma ? evaluated(builder, unit)
                               : (Parent){test_step(builder, support.warrant, condition), NULL});
    }
    hash_release(arena, &seen.table);
    vec_release(arena, &seen.entries);
}

/* The lemmas that it rests on have their steps. */
static uint32_t lemma_step(Builder *builder, const Inference *lemma)
{
    const Term *answer = builder->base->answer;
    const bool refutes = answer && lemma->literal.atom->symbol == answer->symbol;
    const Parent rule =
        evaluated(builder, (Parent){input_step(builder, lemma->rule->input), lemma->values});
    builder->parents.count = 0;
    vec_push(builder->arena, &builder->parents, rule);
    add_conditions(builder, lemma);

    const Clause *clause = builder->proof->steps.at[rule.step].clause;
    if (builder->parents.count == 1 && clause->count == !refutes &&
        (refutes || clause->literals[0].atom == lemma->literal.atom))
        return rule.step;
    return add_step(builder, builder->parents.count > 1 ? RULE_RESOLUTION : RULE_INSTANCE,
                    &lemma->literal, !refutes, builder->parents.at, builder->parents.count);
}

/* Works from a stack, since a chain may be longer than the C stack allows. */
static void add_lemma(Builder *builder, Lemmas *pending, const Inference *wanted)
{
    vec_push(builder->arena, pending, wanted);
    while (pending->count) {
        const Inference *lemma = vec_last(pending);
        const size_t before = pending->count;
        for (uint32_t i = lemma->rule->count; i-- > 0;) {
            const Inference *needed = lemma->supports[i].lemma;
            if (needed && needed->proof != builder->base->proofs)
                vec_push(builder->arena, pending, needed);
        }
        if (pending->count > before)
            continue;
        pending->count--;
        if (lemma->proof != builder->base->proofs) {
            Inference *noted = (Inference *)lemma;
            noted->step = lemma_step(builder, lemma);
            noted->proof = builder->base->proofs;
        }
    }
}

const Proof *lemmas_prove(Arena *arena, Rulebase *base, const Inference *const *lemmas,
                          size_t count)
{
    Builder builder = {.arena = arena, .base = base, .proof = NEW(arena, Proof)};
    *builder.proof = (Proof){.bank = base->bank, .inputs = &base->inputs};
    Lemmas pending = {0};
    base->proofs++;
    for (size_t i = 0; i < count; i++)
        add_lemma(&builder, &pending, lemmas[i]);
    proof_check_derivation(arena, builder.proof,
                           base->answer ? NULL : clause_new(arena, &lemmas[count - 1]->literal, 1));
    return builder.proof;
}

/* ---- Trees */

typedef struct {
    Arena *arena;
    const Rulebase *base;
    size_t room;
    ProofTree tree;
} Unfolding;

/* `outer` has the values that the lemma's own variables take where it is used. */
static void unfold(Unfolding *unfolding, const Inference *lemma, const Term *const *outer,
                   uint32_t depth)
{
    Arena *arena = unfolding->arena;
    const Rulebase *base = unfolding->base;
    const ChainRule *rule = lemma->rule;
    const uint32_t given = outer ? lemma->literal.atom->variables : 0;
    const bool cut = rule->count && unfolding->tree.count >= unfolding->room;
    vec_push(arena, &unfolding->tree,
             (TreeNode){rulebase_instance(base, lemma->literal, outer, given), WARRANT_LEMMA, rule,
                        depth, cut});
    const Term **values = NEW_ARRAY(arena, const Term *, lemma->value_count);
    for (uint32_t i = 0; i < lemma->value_count; i++)
        values[i] = term_substitute(base->bank, lemma->values[i], outer, given);
    for (uint32_t i = 0; i < rule->count && !cut; i++) {
        const Support support = lemma->supports[i];
        if (support.lemma)
            unfold(unfolding, support.lemma, values + support.first, depth + 1);
        else
            vec_push(arena, &unfolding->tree,
                     (TreeNode){rulebase_instance(base, rule->body[i], values, rule->variables),
                                support.warrant, NULL, depth + 1, false});
    }
}

ProofTree lemma_tree(Arena *arena, const Rulebase *base, const Inference *lemma, size_t room)
{
    Unfolding unfolding = {arena, base, room, {0}};
    unfold(&unfolding, lemma, NULL, 0);
    return unfolding.tree;
}
