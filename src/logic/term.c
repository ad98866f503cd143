#include "logic/term.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const Term *term_add(Bank *bank, Term *term)
{
    if (bank_term_count(bank) >= INT32_MAX)
        budget_stop(LIMIT_MEMORY);
    term->id = bank_term_count(bank);
    vec_push(bank->arena, &bank->terms, term);
    return term;
}

static Term *term_allocate(Bank *bank, uint32_t arity)
{
    char *memory = arena_alloc(bank->arena, bank->margin + sizeof(Term) + arity * sizeof(Term *));
    memset(memory, 0, bank->margin);
    return (void *)(memory + bank->margin);
}

static const Term *leaf_new(Bank *bank, Symbol symbol, uint32_t variables)
{
    Term *term = term_allocate(bank, 0);
    *term = (Term){.symbol = symbol, .size = 1, .depth = 1, .variables = variables};
    return term_add(bank, term);
}

static SymbolInfo symbol_describe(Bank *bank, SymbolKind kind, const char *name, uint32_t arity)
{
    const Term *constant = arity ? NULL : leaf_new(bank, bank_symbol_count(bank), 0);
    return (SymbolInfo){.name = name, .constant = constant, .arity = arity, .kind = kind};
}

Bank *bank_new(Arena *arena)
{
    return bank_with_margin(arena, 0);
}

Bank *bank_with_margin(Arena *arena, uint32_t margin)
{
    static const struct {
        const char *name;
        SymbolKind kind;
        uint32_t arity;
    } builtin[SYMBOL_FIRST_NAMED] = {
        {"=", KIND_PREDICATE, 2},  {"<", KIND_PREDICATE, 2}, {"≤", KIND_PREDICATE, 2},
        {">", KIND_PREDICATE, 2},  {"≥", KIND_PREDICATE, 2}, {"$number", KIND_PREDICATE, 1},
        {"+", KIND_FUNCTION, 2},   {"-", KIND_FUNCTION, 2},  {"*", KIND_FUNCTION, 2},
        {"mod", KIND_FUNCTION, 2}, {"/", KIND_FUNCTION, 2},  {"[]", KIND_FUNCTION, 0},
        {"[|]", KIND_FUNCTION, 2},
    };
    Bank *bank = NEW(arena, Bank);
    bank->arena = arena;
    bank->margin = margin;
    for (size_t i = 0; i < COUNT(builtin); i++)
        vec_push(arena, &bank->symbols,
                 symbol_describe(bank, builtin[i].kind, builtin[i].name, builtin[i].arity));
    return bank;
}

Bank *bank_fork(Arena *arena, const Bank *parent)
{
    Bank *bank = NEW(arena, Bank);
    *bank = (Bank){.arena = arena,
                   .parent = parent,
                   .first_symbol = bank_symbol_count(parent),
                   .first_term = bank_term_count(parent),
                   .fresh = parent->fresh};
    vec_each (variable, &parent->variables)
        vec_push(arena, &bank->variables, *variable);
    return bank;
}

/* A NULL `like` accepts any kind and arity. */
static Symbol symbol_search(const Bank *bank, uint64_t hash, const char *name, size_t size,
                            const SymbolInfo *like)
{
    for (Symbol visible = SYMBOL_NONE; bank; visible = bank->first_symbol, bank = bank->parent) {
        for (HashProbe probe = hash_probe(hash); hash_next(&bank->symbol_table, &probe);) {
            const SymbolInfo *info = &bank->symbols.at[probe.index];
            if (bank->first_symbol + probe.index < visible &&
                (!like || (info->kind == like->kind && info->arity == like->arity)) &&
                strncmp(info->name, name, size) == 0 && info->name[size] == '\0')
                return bank->first_symbol + probe.index;
        }
    }
    return SYMBOL_NONE;
}

/* The fork holds its own copy of the symbols from the first renamed one on. */
Bank *bank_renamed(Arena *arena, const Bank *parent, const Map *names)
{
    Bank *bank = bank_fork(arena, parent);
    vec_each (entry, &names->entries)
        bank->first_symbol = MIN(bank->first_symbol, (Symbol)entry->key);
    for (Symbol symbol = bank->first_symbol; symbol < bank_symbol_count(parent); symbol++) {
        SymbolInfo info = *symbol_info(parent, symbol);
        const char *name = map_pointer(names, symbol);
        info.name = name ? name : info.name;
        vec_push(arena, &bank->symbols, info);
        hash_insert(arena, &bank->symbol_table, hash_bytes(info.name, strlen(info.name)),
                    symbol - bank->first_symbol);
    }
    return bank;
}

bool bank_has_name(const Bank *bank, const char *name)
{
    const size_t size = strlen(name);
    return symbol_search(bank, hash_bytes(name, size), name, size, NULL) != SYMBOL_NONE;
}

Symbol symbol_find(const Bank *bank, SymbolKind kind, const char *name, size_t size, uint32_t arity)
{
    const SymbolInfo like = {.kind = kind, .arity = arity};
    return symbol_search(bank, hash_bytes(name, size), name, size, &like);
}

Symbol symbol_intern(Bank *bank, SymbolKind kind, const char *name, size_t size, uint32_t arity)
{
    const uint64_t hash = hash_bytes(name, size);
    const SymbolInfo like = {.kind = kind, .arity = arity};
    const Symbol known = symbol_search(bank, hash, name, size, &like);
    if (known != SYMBOL_NONE)
        return known;

    /* Room is made first, so that running out of memory leaves the bank whole. */
    vec_reserve(bank->arena, &bank->symbols, bank->symbols.count + 1);
    hash_reserve(bank->arena, &bank->symbol_table, bank->symbols.count + 1);
    vec_push(bank->arena, &bank->symbols,
             symbol_describe(bank, kind, string_copy(bank->arena, name, size), arity));
    hash_insert(bank->arena, &bank->symbol_table, hash, bank->symbols.count - 1);
    return bank_symbol_count(bank) - 1;
}

Symbol symbol_fresh(Bank *bank, SymbolKind kind, const char *prefix, uint32_t arity)
{
    char name[64];
    do
        snprintf(name, sizeof name, "%.40s%u", prefix, ++bank->fresh);
    while (bank_has_name(bank, name));
    const Symbol symbol = symbol_intern(bank, kind, name, strlen(name), arity);
    vec_last(&bank->symbols).introduced = true;
    return symbol;
}

const Term *term_constant(Bank *bank, const char *name, size_t size)
{
    const Symbol symbol = symbol_intern(bank, KIND_FUNCTION, name, size, 0);
    return symbol_info(bank, symbol)->constant;
}

const Term *term_variable(Bank *bank, uint32_t index)
{
    while (bank->variables.count <= index)
        vec_push(bank->arena, &bank->variables,
                 leaf_new(bank, SYMBOL_VARIABLE, bank->variables.count + 1));
    return bank->variables.at[index];
}

static bool term_has_parts(const Term *term, Symbol symbol, const Term *const *args)
{
    if (term->symbol != symbol)
        return false;
    for (uint32_t i = 0; i < term->arity; i++)
        if (term->args[i] != args[i])
            return false;
    return true;
}

static inline uint64_t compound_hash(Symbol symbol, uint32_t arity, const Term *const *args)
{
    uint64_t hash = hash_mix(0, symbol);
    for (uint32_t i = 0; i < arity; i++)
        hash = hash_mix(hash, args[i]->id);
    return hash;
}

void term_prefetch(const Bank *bank, Symbol symbol, uint32_t arity, const Term *const *args)
{
    const HashTable *table = &bank->term_table;
    if (table->slots)
        __builtin_prefetch(&table->slots[compound_hash(symbol, arity, args) & table->mask]);
}

static const Term *compound_make(Bank *bank, Symbol symbol, uint32_t arity, const Term *const *args)
{
    const uint64_t hash = compound_hash(symbol, arity, args);
    TermId newest = 0;
    for (uint32_t i = 0; i < arity; i++)
        newest = MAX(newest, args[i]->id);
    /* An ancestor can hold the term only if it holds all the arguments. */
    TermId visible = UINT32_MAX;
    for (const Bank *owner = bank; owner && newest < visible; owner = owner->parent) {
        for (HashProbe probe = hash_probe(hash); hash_next(&owner->term_table, &probe);) {
            const Term *term = owner->terms.at[probe.index];
            if (term->id < visible && term_has_parts(term, symbol, args))
                return term;
        }
        visible = owner->first_term;
    }

    Term *term = term_allocate(bank, arity);
    *term = (Term){.symbol = symbol, .arity = arity, .size = 1};
    for (uint32_t i = 0; i < arity; i++) {
        term->args[i] = args[i];
        term->size = MIN(term->size + args[i]->size, UINT32_MAX / 2);
        term->depth = MAX(term->depth, args[i]->depth + 1);
        term->variables = MAX(term->variables, args[i]->variables);
    }
    if (term->depth > TERM_DEPTH_LIMIT)
        budget_stop(LIMIT_DEPTH);
    term_add(bank, term);
    hash_insert(bank->arena, &bank->term_table, hash, bank->terms.count - 1);
    return term;
}

const Term *term_make(Bank *bank, Symbol symbol, const Term *const *args)
{
    const SymbolInfo *info = symbol_info(bank, symbol);
    return info->arity ? compound_make(bank, symbol, info->arity, args) : info->constant;
}

const Term *term_finish(Bank *bank, TermDraft *draft, const Term *like)
{
    const Term *term = term_has_parts(like, like->symbol, draft->args)
                           ? like
                           : compound_make(bank, like->symbol, like->arity, draft->args);
    if (draft->args != draft->few)
        arena_release(bank->arena, draft->args, like->arity * sizeof *draft->args);
    return term;
}

const Term *term_unary(Bank *bank, Symbol symbol, const Term *arg)
{
    return term_make(bank, symbol, &arg);
}

const Term *term_binary(Bank *bank, Symbol symbol, const Term *left, const Term *right)
{
    return term_make(bank, symbol, (const Term *[]){left, right});
}

const Term *term_substitute(Bank *bank, const Term *term, const Term *const *values, size_t count)
{
    if (term_is_ground(term))
        return term;
    if (term_is_variable(term)) {
        const uint32_t index = variable_index(term);
        return index < count && values[index] ? values[index] : term;
    }
    TermDraft draft;
    const Term **args = term_draft(bank, &draft, term);
    for (uint32_t i = 0; i < term->arity; i++)
        args[i] = term_substitute(bank, term->args[i], values, count);
    return term_finish(bank, &draft, term);
}

bool term_contains(const Term *term, const Term *part)
{
    if (term == part)
        return true;
    if (term->depth <= part->depth || term->variables < part->variables)
        return false;
    for (uint32_t i = 0; i < term->arity; i++)
        if (term_contains(term->args[i], part))
            return true;
    return false;
}

bool term_has_introduced(const Bank *bank, const Term *term)
{
    budget_spend(1);
    bool found = !term_is_variable(term) && symbol_info(bank, term->symbol)->introduced;
    for (uint32_t i = 0; i < term->arity && !found; i++)
        found = term_has_introduced(bank, term->args[i]);
    return found;
}
