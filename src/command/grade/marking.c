#include "command/grade/marking.h"

#include "base/suggestion.h"
#include "logic/print.h"

#include <string.h>

/* Besides those of the task itself. */
enum { NAMES_COMPARED = 1000 };

void marking_give(const Marking *marking, MarkKind kind, const char *feedback)
{
    marking->mark->feedback = string_copy(marking->kept, feedback, strlen(feedback));
    marking->mark->kind = kind;
}

void marking_remark(const Marking *marking, const char *format, ...)
{
    Text text = {.arena = marking->kept};
    text_printf(&text, "%s ", marking->mark->feedback);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    marking->mark->feedback = text_string(&text);
}

const Theory *marking_theory(Arena *arena, const Marking *marking, const Statements *statements)
{
    budget_spend(statements->count);
    return theory_new(arena, bank_fork(arena, marking->bank), statements->at, statements->count);
}

/* Those of the task's own sentence come first, and so win a tie. */
static Strings names_of_kind(Arena *arena, const Marking *marking, SymbolKind kind)
{
    const Bank *bank = marking->exercise->theory->bank;
    Map symbols = {0};
    if (marking->key->statement->sentence)
        formula_symbols(arena, marking->key->statement->sentence, &symbols);
    for (Symbol symbol = 0; symbol < MIN(bank_symbol_count(bank), NAMES_COMPARED); symbol++)
        map_add(arena, &symbols, symbol);
    budget_spend(20 * symbols.entries.count);
    Strings names = {0};
    vec_each (entry, &symbols.entries) {
        const SymbolInfo *info = symbol_info(bank, entry->key);
        if (entry->key >= SYMBOL_FIRST_NAMED && info->kind == kind && !info->introduced)
            vec_push(arena, &names, info->name);
    }
    return names;
}

void marking_remark_on_names(Arena *arena, const Marking *marking)
{
    const Bank *exercise = marking->exercise->theory->bank;
    Map used = {0};
    formula_symbols(arena, marking->answer->sentence, &used);
    vec_each (entry, &used.entries) {
        const SymbolInfo *info = symbol_info(marking->bank, entry->key);
        if (entry->key < bank_symbol_count(exercise) || info->value)
            continue;
        const Strings known = names_of_kind(arena, marking, info->kind);
        const char *fix = suggestion(arena, info->name, &known, NULL);
        marking_remark(marking, "The exercise does not use the name %s%s%s",
                       print_symbol(arena, marking->bank, entry->key), fix ? "; " : ".",
                       fix ? fix : "");
        return;
    }
}
