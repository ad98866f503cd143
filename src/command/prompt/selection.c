#include "command/prompt/selection.h"

#include "base/bitset.h"
#include "kb/notation.h"
#include "logic/print.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Bank *bank;
    const char *text;
    size_t first, last;      /* Numbers. */
    const Formula *sentence; /* What the text says, or NULL. */
    const Word *symbols;     /* Those that have the text as their name. */

    const Statement *statement; /* The one at hand, */
    size_t index, number;       /* and the number of its first entry. */
    Stretches chosen;
} Selector;

static void choose(Selector *selector, size_t first, size_t count)
{
    Stretch *last = selector->chosen.count ? &vec_last(&selector->chosen) : NULL;
    if (last && last->statement == selector->index && last->first + last->count == first)
        last->count += count;
    else if (count > 0)
        vec_push(selector->arena, &selector->chosen,
                 (Stretch){selector->index, first, count, selector->number + first});
}

static void choose_whole(Selector *selector)
{
    choose(selector, 0, statement_entries(selector->statement));
}

static Stretches select_by(Call *call, void (*pick)(Selector *), Selector selector)
{
    selector.arena = call->arena;
    selector.bank = call->kb->bank;
    selector.number = 1;
    for (; selector.index < call->kb->statements.count; selector.index++) {
        selector.statement = call->kb->statements.at[selector.index];
        pick(&selector);
        selector.number += statement_entries(selector.statement);
        budget_spend(3);
    }
    return selector.chosen;
}

/* ---- Numbers and names */

/* Reads "3" or "3-5". */
static bool read_range(Selector *selector)
{
    const char *text = selector->text;
    if (!*text || text[strspn(text, "0123456789-")])
        return false;
    const int read = sscanf(text, "%18zu-%18zu", &selector->first, &selector->last);
    selector->last = read == 2 ? selector->last : selector->first;
    return read > 0;
}

static void pick_by_number(Selector *selector)
{
    const size_t first = MAX(selector->first, selector->number);
    const size_t last =
        MIN(selector->last, selector->number + statement_entries(selector->statement) - 1);
    if (first <= last)
        choose(selector, first - selector->number, last - first + 1);
}

static bool is_text(const Selector *selector, const char *text)
{
    return text && strcmp(text, selector->text) == 0;
}

/* An example goes by its atom too, a declaration as `attribute A`, and any statement by its file.
 */
static bool has_name(const Selector *selector)
{
    const Statement *statement = selector->statement;
    if (is_text(selector, statement->name) ||
        (statement->span.source && is_text(selector, statement->span.source->name)))
        return true;
    if (statement->kind == STATEMENT_TABLE)
        return is_text(selector, statement->table->name);
    if (statement->kind != STATEMENT_ATTRIBUTE && statement->kind != STATEMENT_EXAMPLE)
        return false;
    Arena *scratch = arena_new(selector->arena);
    const Bank *bank = selector->bank;
    const bool named =
        is_text(selector, statement->kind == STATEMENT_EXAMPLE
                              ? print_term(scratch, bank, statement->classification.atom, NULL)
                              : string_format(scratch, "attribute %s",
                                              symbol_name(bank, statement->attribute->predicate)));
    arena_free(scratch);
    return named;
}

static void pick_by_name(Selector *selector)
{
    if (has_name(selector))
        choose_whole(selector);
}

/* ---- Mentions */

static bool term_mentions(const Selector *selector, const Term *term)
{
    bool found = !term_is_variable(term) && bitset_has(selector->symbols, term->symbol);
    for (uint32_t i = 0; i < term->arity && !found; i++)
        found = term_mentions(selector, term->args[i]);
    budget_spend(1);
    return found;
}

static bool lacks_mention(const Term *atom, Polarity polarity, void *selector)
{
    (void)polarity;
    return !term_mentions(selector, atom);
}

static bool statement_mentions(const Selector *selector)
{
    const Statement *statement = selector->statement;
    if (statement->kind == STATEMENT_EXAMPLE &&
        term_mentions(selector, statement->classification.atom))
        return true;
    if (statement->sentence)
        return !formula_each_atom(statement->sentence, POLARITY_BOTH, lacks_mention,
                                  (void *)selector);
    Arena *scratch = arena_new(selector->arena);
    Map symbols = {0};
    statement_symbols(scratch, statement, &symbols);
    bool found = false;
    vec_each (symbol, &symbols.entries)
        found |= symbol->key < SYMBOL_VARIABLE && bitset_has(selector->symbols, symbol->key);
    arena_free(scratch);
    return found;
}

static void pick_by_mention(Selector *selector)
{
    static const char *const kinds[STATEMENT_BIAS + 1] = {
        [STATEMENT_SENTENCE] = "background",   [STATEMENT_FACTS] = "background",
        [STATEMENT_EXAMPLE] = "examples",      [STATEMENT_TABLE] = "examples",
        [STATEMENT_HYPOTHESIS] = "hypotheses", [STATEMENT_ATTRIBUTE] = "attributes",
    };
    const Statement *statement = selector->statement;
    if (is_text(selector, kinds[statement->kind]) || statement_mentions(selector) ||
        has_name(selector)) {
        choose_whole(selector);
        return;
    }
    const Facts *facts = statement->kind == STATEMENT_FACTS ? statement->facts : NULL;
    for (size_t fact = 0; facts && fact < facts->count; fact++) {
        const TermId *args = facts->args + fact * facts->arity;
        bool found = false;
        for (uint32_t i = 0; i < facts->arity && !found; i++)
            found = term_mentions(selector, term_by_id(selector->bank, args[i]));
        if (found)
            choose(selector, fact, 1);
    }
}

Stretches select_listed(Call *call, const char *text)
{
    Selector selector = {.text = text, .first = 1, .last = SIZE_MAX};
    if (!*text || read_range(&selector))
        return select_by(call, pick_by_number, selector);
    const Bank *bank = call->kb->bank;
    Word *symbols = bitset_new(call->arena, bank_symbol_count(bank));
    for (Symbol symbol = 0; symbol < bank_symbol_count(bank); symbol++) {
        if (is_text(&selector, symbol_name(bank, symbol)))
            bitset_add(symbols, symbol);
        budget_spend(1);
    }
    selector.symbols = symbols;
    return select_by(call, pick_by_mention, selector);
}

/* ---- Texts */

/* Sentences that are printed alike start with the same atom, but for its variables. */
static bool start_alike(const Formula *one, const Formula *other)
{
    while (one->count)
        one = one->parts[0];
    while (other->count)
        other = other->parts[0];
    return one->term == other->term ||
           (one->term && other->term && one->term->symbol == other->term->symbol &&
            !term_is_ground(one->term) && !term_is_ground(other->term));
}

static void pick_facts(Selector *selector, const Facts *facts, const Term *atom)
{
    if (atom->symbol != facts->predicate)
        return;
    const uint32_t arity = facts->arity;
    const TermId *args = facts->args, first = arity ? atom->args[0]->id : 0;
    for (size_t fact = 0, count = facts->count; fact < count; fact++, args += arity) {
        if (arity && args[0] != first)
            continue;
        uint32_t same = 0;
        while (same < arity && args[same] == atom->args[same]->id)
            same++;
        if (same == arity)
            choose(selector, fact, 1);
    }
    budget_spend(facts->count / 8);
}

static void pick_by_text(Selector *selector)
{
    const Statement *statement = selector->statement;
    const Formula *sentence = selector->sentence;
    if (statement->kind == STATEMENT_FACTS) {
        if (sentence && sentence->kind == FORMULA_ATOM)
            pick_facts(selector, statement->facts, sentence->term);
        return;
    }
    if (sentence &&
        (statement->kind != STATEMENT_SENTENCE || !start_alike(statement->sentence, sentence)))
        return;
    Arena *scratch = arena_new(selector->arena);
    if (is_text(selector, sentence ? print_formula(scratch, selector->bank, statement->sentence)
                                   : statement_print(scratch, selector->bank, statement, 0)))
        choose_whole(selector);
    arena_free(scratch);
}

/* How the list would show the text, if it is one statement; else NULL. */
static const char *as_statement(Call *call, const char *text)
{
    Kb *kb = call->kb;
    Reader reader = {kb, call->arena, .errors = &(Diagnostics){.arena = call->arena}};
    const size_t before = kb->statements.count;
    const bool one =
        read_text(&reader, call->source, text) && statements_entries(&kb->statements, before) == 1;
    text = one ? statement_print(call->arena, kb->bank, vec_last(&kb->statements), 0) : NULL;
    kb_truncate(kb, before);
    return text;
}

Stretches select_named(Call *call, const char *text)
{
    Selector selector = {.text = text};
    if (read_range(&selector))
        return select_by(call, pick_by_number, selector);
    Reader reader = {call->kb, call->arena, .errors = &(Diagnostics){.arena = call->arena}};
    const Formula *sentence = read_sentence(&reader, call->source, text);
    const char *listed =
        sentence ? print_formula(call->arena, call->kb->bank, sentence) : as_statement(call, text);
    Stretches chosen = select_by(call, pick_by_text,
                                 (Selector){.text = listed ? listed : text, .sentence = sentence});
    if (!chosen.count)
        chosen = select_by(call, pick_by_name, selector);
    if (!chosen.count && listed)
        chosen = select_by(call, pick_by_name, (Selector){.text = listed});
    return chosen;
}
