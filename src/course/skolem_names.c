#include "course/skolem_names.h"

#include "course/literals.h"

/* The search recurses once for each name. */
enum { NAMES_LIMIT = 5000 };

typedef struct {
    Arena *arena;
    Bank *bank;
    const Givens *givens;
    const Clauses *lines;
    Aliases aliases, best;
    size_t fitted; /* With `best`. */
    bool *blamed;  /* The lines whose choice of names had a part in a later line's failure. */
} Namer;

/* A line that is being tried as one given clause. */
typedef struct {
    size_t line;
    const Given *given;
    Terms written, meant; /* The new names of each. */
    bool hopeless;        /* A later line fails whatever this one chooses. */
} Attempt;

static const Alias *find_alias(const Namer *namer, Symbol written)
{
    budget_spend(1 + namer->aliases.count / 4);
    vec_each (alias, &namer->aliases)
        if (alias->written == written)
            return alias;
    return NULL;
}

static bool is_placed(const uint32_t *places, uint32_t count, uint32_t place)
{
    for (uint32_t i = 0; i < count; i++)
        if (places[i] == place)
            return true;
    return false;
}

/* NULL if a further argument is not a variable. */
static const Term *translate(const Namer *namer, Arena *scratch, const Term *term)
{
    if (term_is_variable(term))
        return term;
    const Alias *alias = find_alias(namer, term->symbol);
    const Symbol symbol = alias ? alias->meant : term->symbol;
    const uint32_t arity = symbol_info(namer->bank, symbol)->arity;
    for (uint32_t i = 0; alias && i < term->arity; i++)
        if (!term_is_variable(term->args[i]) && !is_placed(alias->places, arity, i))
            return NULL;
    const Term **args = NEW_ARRAY(scratch, const Term *, arity);
    for (uint32_t i = 0; i < arity; i++) {
        args[i] = translate(namer, scratch, term->args[alias ? alias->places[i] : i]);
        if (!args[i])
            return NULL;
    }
    return term_make(namer->bank, symbol, args);
}

static bool line_is(const Namer *namer, const Clause *line, const Clause *given)
{
    if (line->count != given->count)
        return false;
    Arena *scratch = arena_new(namer->arena);
    Clause *meant = clause_new(scratch, line->literals, line->count);
    bool same = true;
    budget_spend(30);
    for (uint32_t i = 0; i < line->count && same; i++) {
        meant->literals[i].atom = translate(namer, scratch, line->literals[i].atom);
        same = meant->literals[i].atom != NULL;
    }
    same = same && literals_are_instance(scratch, given, meant) &&
           literals_are_instance(scratch, meant, given);
    arena_free(scratch);
    return same;
}

/* A function has one name, and a premise is Skolemised in one way. */
static bool may_name(const Namer *namer, const Given *given, const Term *written, const Term *meant)
{
    budget_spend(1 + namer->aliases.count);
    vec_each (alias, &namer->aliases)
        if (alias->meant == meant->symbol ||
            (alias->given->premise == given->premise && alias->given->compact != given->compact))
            return false;
    return written->arity >= meant->arity && symbol_info(namer->bank, written->symbol)->kind ==
                                                 symbol_info(namer->bank, meant->symbol)->kind;
}

static bool fit_from(Namer *namer, size_t line);
static bool name_from(Namer *namer, Attempt *attempt, size_t next);

/* Chooses the places of the last alias, which is for written name number `index`. */
static bool place_from(Namer *namer, Attempt *attempt, size_t index, uint32_t argument)
{
    const Alias alias = vec_last(&namer->aliases);
    if (argument == symbol_info(namer->bank, alias.meant)->arity)
        return name_from(namer, attempt, index + 1);
    for (uint32_t place = 0; place < attempt->written.at[index]->arity && !attempt->hopeless;
         place++) {
        budget_spend(1 + argument);
        alias.places[argument] = place;
        if (!is_placed(alias.places, argument, place) &&
            place_from(namer, attempt, index, argument + 1))
            return true;
    }
    return false;
}

static bool name_from(Namer *namer, Attempt *attempt, size_t next)
{
    while (next < attempt->written.count && find_alias(namer, attempt->written.at[next]->symbol))
        next++;
    if (next == attempt->written.count) {
        if (!line_is(namer, namer->lines->at[attempt->line], attempt->given->clause))
            return false;
        namer->blamed[attempt->line] = false;
        const bool fits = fit_from(namer, attempt->line + 1);
        attempt->hopeless = !namer->blamed[attempt->line];
        return fits;
    }
    if (namer->aliases.count == NAMES_LIMIT)
        budget_stop(LIMIT_DEPTH);
    const Term *written = attempt->written.at[next];
    vec_each (meant, &attempt->meant) {
        if (attempt->hopeless || !may_name(namer, attempt->given, written, *meant))
            continue;
        vec_push(namer->arena, &namer->aliases,
                 (Alias){written->symbol, (*meant)->symbol,
                         NEW_ARRAY(namer->arena, uint32_t, (*meant)->arity), attempt->given,
                         attempt->line});
        if (place_from(namer, attempt, next, 0))
            return true;
        namer->aliases.count--;
    }
    return false;
}

static void note_progress(Namer *namer, size_t fitted)
{
    if (fitted <= namer->fitted)
        return;
    namer->fitted = fitted;
    namer->best.count = 0;
    budget_spend(namer->aliases.count / 4);
    vec_each (alias, &namer->aliases)
        vec_push(namer->arena, &namer->best, *alias);
}

/* A line depends on what its own names mean, and on the names that its clauses' premises have. */
static void blame(Namer *namer, const Attempt *attempt, const GivenList *alike)
{
    budget_spend(namer->aliases.count * (1 + alike->count + attempt->written.count) / 4);
    vec_each (alias, &namer->aliases) {
        vec_each (written, &attempt->written)
            namer->blamed[alias->line] |= alias->written == (*written)->symbol;
        vec_each (given, alike)
            namer->blamed[alias->line] |= alias->given->premise == (*given)->premise;
    }
}

/* Only a line that brings in a name is a choice. After a failure the search jumps back to the last
 * one that is to blame, or else each witness, which has two clauses to match, would double it. */
static bool fit_from(Namer *namer, size_t line)
{
    const Givens *givens = namer->givens;
    GivenList alike = {0};
    for (; note_progress(namer, line), line < namer->lines->count; line++) {
        const Clause *clause = namer->lines->at[line];
        Attempt attempt = {.line = line};
        givens_new_names(namer->arena, givens, namer->bank, clause, &attempt.written);
        bool settled = true, found = false;
        vec_each (written, &attempt.written)
            settled = settled && find_alias(namer, (*written)->symbol);
        alike.count = 0;
        givens_like(namer->arena, givens, namer->bank, clause, LIKE_IN_SHAPE, &alike);
        for (size_t i = 0; i < alike.count && !found && !attempt.hopeless; i++) {
            attempt.given = alike.at[i];
            attempt.meant.count = 0;
            givens_new_names(namer->arena, givens, namer->bank, attempt.given->clause,
                             &attempt.meant);
            found = attempt.meant.count == attempt.written.count &&
                    (settled ? line_is(namer, clause, attempt.given->clause)
                             : name_from(namer, &attempt, 0));
        }
        if (!found && !attempt.hopeless)
            blame(namer, &attempt, &alike);
        if (!settled || !found)
            return found;
    }
    return true;
}

size_t skolem_names_fit(Arena *arena, Bank *bank, const Givens *givens, const Clauses *lines,
                        Aliases *aliases)
{
    Namer namer = {.arena = arena,
                   .bank = bank,
                   .givens = givens,
                   .lines = lines,
                   .blamed = NEW_ARRAY(arena, bool, lines->count)};
    fit_from(&namer, 0);
    *aliases = namer.best;
    return namer.fitted;
}
