#include "course/written_proof.h"

#include "course/reading.h"
#include "logic/naming.h"

/* Whether the reading takes a constant that the exercise does not have for a variable. */
static bool is_lifted(const Reading *reading, const Term *term)
{
    if (term->arity || !givens_is_new(reading->givens, reading->bank, term) ||
        symbol_info(reading->bank, term->symbol)->kind != KIND_FUNCTION)
        return false;
    const char *name = symbol_name(reading->bank, term->symbol);
    return (reading->lifts >= LIFTS_NAMESAKES && givens_has_variable(reading->givens, name)) ||
           (reading->lifts == LIFTS_CAPITALS && naming_is_capital_variable(reading->bank, term));
}

static const Term *lift_term(const Reading *reading, const Term *term, Strings *names)
{
    if (is_lifted(reading, term)) {
        const char *name = symbol_name(reading->bank, term->symbol);
        size_t index = 0;
        while (index < names->count && names->at[index] != name)
            index++;
        if (index == names->count)
            vec_push(reading->arena, names, name);
        return term_variable(reading->bank, index);
    }
    budget_spend(3);
    if (term->arity == 0)
        return term;
    TermDraft draft;
    const Term **args = term_draft(reading->bank, &draft, term);
    for (uint32_t i = 0; i < term->arity; i++)
        args[i] = lift_term(reading, term->args[i], names);
    return term_finish(reading->bank, &draft, term);
}

static const Clause *lift(const Reading *reading, const Clause *clause)
{
    Strings names = {0};
    Literals literals = {0};
    for (uint32_t i = 0; i < clause->variables; i++)
        vec_push(reading->arena, &names, clause->names[i]);
    for (uint32_t i = 0; i < clause->count; i++)
        vec_push(reading->arena, &literals,
                 (Literal){lift_term(reading, clause->literals[i].atom, &names),
                           clause->literals[i].positive});
    Clause *lifted = clause_new(reading->arena, literals.at, literals.count);
    lifted->names = names.at;
    return lifted;
}

static bool lifts_more(const Reading *reading, const Answer *proof)
{
    Reading before = *reading;
    before.lifts--;
    Terms names = {0};
    vec_each (line, &proof->lines) {
        names.count = 0;
        givens_new_names(reading->arena, reading->givens, reading->bank, line->clause, &names);
        vec_each (name, &names)
            if (is_lifted(reading, *name) && !is_lifted(&before, *name))
                return true;
    }
    return false;
}

static void read_through(Reading *reading, size_t count)
{
    Arena *arena = reading->arena;
    for (; reading->right < count; reading->right++) {
        const ProofLine *line = &reading->lines[reading->right];
        const Clause *clause =
            literals_tidy(arena, reading->lifts ? lift(reading, line->clause) : line->clause);
        vec_push(arena, &reading->clauses, clause);
        if (line->parents.count && !reading_follows(reading, &line->parents, clause))
            break;
        if (!line->parents.count && !givens_has_axiom(reading->givens, reading->bank, clause)) {
            vec_push(arena, &reading->starts, clause);
            vec_push(arena, &reading->places, reading->right);
        }
    }
    const size_t fitted = skolem_names_fit(arena, reading->bank, reading->givens, &reading->starts,
                                           &reading->aliases);
    if (fitted < reading->starts.count)
        reading->right = reading->places.at[fitted];
}

/* After `∀p …` in the exercise, the p of a proof is likely a variable, and in some textbooks so is
 * X, though either could be a Skolem constant. The reading that gets furthest counts. */
void written_proof_check(Arena *arena, Bank *bank, const Givens *givens, const Answer *proof,
                         Mistake *mistake)
{
    Reading reading = {.arena = arena, .bank = bank, .givens = givens, .lines = proof->lines.at};
    const Reading start = reading;
    const size_t count = proof->lines.count;
    read_through(&reading, count);
    for (Lifts lifts = LIFTS_NAMESAKES; lifts <= LIFTS_CAPITALS && reading.right < count; lifts++) {
        Reading lifted = start;
        lifted.lifts = lifts;
        if (!lifts_more(&lifted, proof))
            continue;
        read_through(&lifted, count);
        if (lifted.right >= reading.right + (lifts == LIFTS_CAPITALS))
            reading = lifted;
    }
    if (reading.right == count) {
        *mistake = (Mistake){.wrong = true};
        vec_each (line, &proof->lines)
            mistake->wrong = mistake->wrong && line->clause->count > 0;
        return;
    }
    const ProofLine *line = &proof->lines.at[reading.right];
    *mistake = (Mistake){true, line,
                         .why = line->parents.count
                                    ? "does not follow from the lines that it names"
                                    : "has no `from`, and is not a clause of the exercise or of "
                                      "the negated goal"};
    const char *why = line->parents.count
                          ? reading_why_not_derived(&reading, reading.right, mistake)
                          : reading_why_not_given(&reading, reading.clauses.at[reading.right]);
    mistake->why = why ? why : mistake->why;
}
