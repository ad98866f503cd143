/* Gathers the replays of the clauses that a result rests on into a proof in the caller's terms. */
#include "prover/replay.h"

#include <stdlib.h>

typedef struct {
    Arena *arena, *scratch;
    Search *search;
    Bank *bank;
    Proof *proof;
    Map exported;
    Map steps; /* Clause number to the step that shows it. */
    VEC(Replay) replays;
} Extractor;

static void require(Extractor *extractor, Derived *clause)
{
    if (clause && map_add(extractor->scratch, &extractor->steps, clause->id))
        vec_push(extractor->scratch, &extractor->replays, (Replay){.clause = clause});
}

static void replay_ancestors(Extractor *extractor)
{
    require(extractor, extractor->search->found);
    for (size_t i = 0; i < extractor->replays.count; i++) {
        const Replay replay =
            replay_clause(extractor->scratch, extractor->search, extractor->replays.at[i].clause);
        extractor->replays.at[i] = replay;
        require(extractor, replay.result.clause);
        vec_each (move, &replay.moves)
            vec_each (origin, &move->origins)
                require(extractor, origin->clause);
    }
}

static int older_first(const void *left, const void *right)
{
    const uint32_t a = ((const Replay *)left)->clause->id, b = ((const Replay *)right)->clause->id;
    return (a > b) - (a < b);
}

static const Term *export_term(Extractor *extractor, const Term *term)
{
    return signature_export(&extractor->search->signature, extractor->bank, extractor->scratch,
                            &extractor->exported, term);
}

/* `first` is the step of the replay's first move. */
static Parent export_origin(Extractor *extractor, const Origin *origin, uint32_t first)
{
    Parent parent = {.step = origin->clause ? *map_find(&extractor->steps, origin->clause->id)
                                            : first + origin->step};
    if (origin->variables) {
        const Term **values = NEW_ARRAY(extractor->arena, const Term *, origin->variables);
        for (uint32_t v = 0; v < origin->variables; v++)
            values[v] = export_term(extractor, origin->substitution[v]);
        parent.substitution = values;
    }
    return parent;
}

static Step export_move(Extractor *extractor, Move *move, uint32_t first)
{
    if (move->rule == RULE_INPUT)
        return (Step){.rule = RULE_INPUT,
                      .clause = extractor->search->inputs->clauses.at[move->input].clause,
                      .input = move->input};
    vec_each (literal, &move->literals)
        literal->atom = export_term(extractor, literal->atom);
    Parent *parents = NEW_ARRAY(extractor->arena, Parent, move->origins.count);
    for (size_t i = 0; i < move->origins.count; i++)
        parents[i] = export_origin(extractor, &move->origins.at[i], first);
    return (Step){.rule = move->rule,
                  .clause = clause_new(extractor->arena, move->literals.at, move->literals.count),
                  .parent_count = move->origins.count,
                  .parents = parents};
}

const Proof *prover_proof(Arena *arena, Prover *prover)
{
    Extractor extractor = {.arena = arena,
                           .scratch = arena_new(prover->arena),
                           .search = prover,
                           .bank = bank_fork(arena, prover->signature.outer),
                           .proof = NEW(arena, Proof)};
    Proof *proof = extractor.proof;
    *proof = (Proof){.bank = extractor.bank, .inputs = prover->inputs};
    replay_ancestors(&extractor);
    qsort(extractor.replays.at, extractor.replays.count, sizeof(Replay), older_first);
    vec_each (replay, &extractor.replays) {
        const uint32_t first = proof->steps.count;
        vec_each (move, &replay->moves)
            vec_push(arena, &proof->steps, export_move(&extractor, move, first));
        *map_find(&extractor.steps, replay->clause->id) =
            export_origin(&extractor, &replay->result, first).step;
    }
    arena_free(extractor.scratch);
    return proof;
}
