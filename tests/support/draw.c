#include "support/draw.h"

static const Term *draw_arguments(Draw *draw, Symbol symbol, uint32_t depth)
{
    const Term *args[2];
    for (uint32_t i = 0; i < symbol_info(draw->bank, symbol)->arity; i++)
        args[i] = draw_term(draw, depth);
    return term_make(draw->bank, symbol, args);
}

const Term *draw_term(Draw *draw, uint32_t depth)
{
    if (depth == 0 || random_below(&draw->seed, 3) == 0) {
        const uint32_t leaf = random_below(&draw->seed, 3 + draw->variables);
        return leaf < 3 ? term_constant(draw->bank, &"ABC"[leaf], 1)
                        : term_variable(draw->bank, leaf - 3);
    }
    const uint32_t which = random_below(&draw->seed, 3);
    const Symbol function =
        symbol_intern(draw->bank, KIND_FUNCTION, &"FGH"[which], 1, 1 + which / 2);
    return draw_arguments(draw, function, depth - 1);
}

Literal draw_literal(Draw *draw, uint32_t depth)
{
    const uint32_t which = random_below(&draw->seed, 3);
    const bool equation = random_below(&draw->seed, 4) < draw->equations;
    const bool positive = random_below(&draw->seed, equation ? 3 : 2) > 0;
    const Symbol predicate =
        equation ? SYMBOL_EQUAL
                 : symbol_intern(draw->bank, KIND_PREDICATE, &"PQR"[which], 1, 1 + which / 2);
    return (Literal){draw_arguments(draw, predicate, depth), positive};
}

const Clause *draw_clause(Draw *draw, uint32_t length, uint32_t depth)
{
    Literals literals = {0};
    while (literals.count < length)
        vec_push(draw->arena, &literals, draw_literal(draw, depth));
    return clause_new(draw->arena, literals.at, literals.count);
}
