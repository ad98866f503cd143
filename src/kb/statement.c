#include "kb/statement.h"

const Statement *example_as_background(Arena *arena, const Statement *example)
{
    const Statement told = {STATEMENT_SENTENCE, .span = example->span,
                            .sentence = example->sentence};
    return example->sentence ? arena_copy(arena, &told, sizeof told) : NULL;
}

const Statement *facts_part(Arena *arena, const Statement *statement, size_t first, size_t count)
{
    Facts *facts = arena_copy(arena, statement->facts, sizeof *facts);
    facts->args += first * facts->arity;
    facts->places += first;
    facts->skipped += first;
    facts->count = count;
    Statement *part = arena_copy(arena, statement, sizeof *part);
    part->facts = facts;
    return part;
}

const Formula *query_as_rule(Arena *arena, Bank *bank, const Query *query, const Term **answer)
{
    Formulas block = {0};
    Terms variables = {0};
    const Formula *rule = query->sentence;
    for (; block.count < query->asked; rule = rule->parts[0]) {
        vec_push(arena, &block, rule);
        vec_push(arena, &variables, rule->term);
    }
    *answer =
        term_make(bank, symbol_fresh(bank, KIND_PREDICATE, "Answer", query->asked), variables.at);
    rule = formula_binary(arena, FORMULA_IMPLIES, rule, formula_atom(arena, *answer));
    while (block.count > 0) {
        const Formula *outer = vec_pop(&block);
        rule = formula_quantify(arena, FORMULA_FORALL, outer->term, outer->name, rule);
    }
    return rule;
}
