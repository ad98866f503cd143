/* Symbols and shared terms. A bank holds each term once, so equal terms are the same pointer.
 * An atom is a term whose symbol is a predicate. */
#ifndef ENTAIL_LOGIC_TERM_H
#define ENTAIL_LOGIC_TERM_H

#include "base/hash.h"

#include <gmp.h>

typedef uint32_t Symbol;
typedef uint32_t TermId;

/* Every bank starts with these. No name that a user writes, quoted or not, finds them. */
enum {
    SYMBOL_EQUAL,
    SYMBOL_LESS,
    SYMBOL_LESS_EQUAL,
    SYMBOL_GREATER,
    SYMBOL_GREATER_EQUAL,
    SYMBOL_IS_NUMBER, /* Unary; said only by `attribute A: number`. */
    SYMBOL_PLUS,
    SYMBOL_MINUS,
    SYMBOL_TIMES,
    SYMBOL_MODULO, /* x - y * ⌊x / y⌋ */
    SYMBOL_DIVIDE,
    SYMBOL_NIL,
    SYMBOL_CONS,
    SYMBOL_FIRST_NAMED,
    SYMBOL_VARIABLE = INT32_MAX - 1, /* The symbol of every variable; it has no SymbolInfo. */
    SYMBOL_NONE = INT32_MAX,
};

/* A constant is a function of no arguments; a number is neither. */
typedef enum { KIND_PREDICATE, KIND_FUNCTION, KIND_NUMBER } SymbolKind;

/* Making a deeper term unwinds with LIMIT_DEPTH, so recursion over terms is safe. */
enum { TERM_DEPTH_LIMIT = 5000 };

typedef struct Term {
    Symbol symbol;
    uint32_t arity;
    TermId id;          /* Dense from 0 within a bank and its ancestors. */
    uint32_t size;      /* Occurrences of symbols and variables, at most UINT32_MAX / 2. */
    uint32_t depth;     /* 1 for a constant or a variable. */
    uint32_t variables; /* One more than the greatest variable in it; 0 if it is ground. */
    const struct Term *args[];
} Term;

typedef VEC(const Term *) Terms;

typedef struct {
    const char *name;
    const Term *constant; /* The symbol's term, if it takes no arguments. */
    mpq_srcptr value;     /* Of a number. */
    uint32_t arity;
    uint8_t kind;
    bool introduced; /* A Skolem function or a defined predicate: not the user's name. */
} SymbolInfo;

typedef struct Bank {
    Arena *arena;
    const struct Bank *parent;
    Symbol first_symbol; /* Lower symbols and terms are the ancestors'. */
    TermId first_term;
    VEC(SymbolInfo) symbols;
    Terms terms, variables;
    HashTable symbol_table, term_table;
    uint32_t fresh;
    uint32_t margin; /* Bytes before each term. */
} Bank;

Bank *bank_new(Arena *arena);

/* A bank with `margin` zeroed bytes, a multiple of 8, just before each term, where its owner
 * keeps notes that are fetched from memory with the term. */
Bank *bank_with_margin(Arena *arena, uint32_t margin);

/* A bank that has all that `parent` has now and keeps its additions to itself, for a search or a
 * thread. The parent may grow later, though not while another thread uses the fork; what it
 * gains must not be given to the fork. */
Bank *bank_fork(Arena *arena, const Bank *parent);

/* A fork in which the symbols that are keys of `names` have those strings for names. */
Bank *bank_renamed(Arena *arena, const Bank *parent, const Map *names);

/* Whether a symbol of any kind and arity has the name. */
bool bank_has_name(const Bank *bank, const char *name);

static inline size_t bank_symbol_count(const Bank *bank)
{
    return bank->first_symbol + bank->symbols.count;
}

static inline size_t bank_term_count(const Bank *bank)
{
    return bank->first_term + bank->terms.count;
}

/* Valid until the bank gains a symbol. */
static inline const SymbolInfo *symbol_info(const Bank *bank, Symbol symbol)
{
    while (symbol < bank->first_symbol)
        bank = bank->parent;
    return &bank->symbols.at[symbol - bank->first_symbol];
}

static inline const char *symbol_name(const Bank *bank, Symbol symbol)
{
    return symbol_info(bank, symbol)->name;
}

/* Name, kind and arity together identify a symbol. symbol_find gives SYMBOL_NONE for a new one. */
Symbol symbol_intern(Bank *bank, SymbolKind kind, const char *name, size_t size, uint32_t arity);
Symbol symbol_find(const Bank *bank, SymbolKind kind, const char *name, size_t size,
                   uint32_t arity);

/* An introduced symbol, named by `prefix` and a number, whose name no other symbol has. */
Symbol symbol_fresh(Bank *bank, SymbolKind kind, const char *prefix, uint32_t arity);

static inline const Term *term_by_id(const Bank *bank, TermId id)
{
    while (id < bank->first_term)
        bank = bank->parent;
    return bank->terms.at[id - bank->first_term];
}

/* `args` has as many terms as the symbol's arity. */
const Term *term_make(Bank *bank, Symbol symbol, const Term *const *args);
const Term *term_unary(Bank *bank, Symbol symbol, const Term *arg);
const Term *term_binary(Bank *bank, Symbol symbol, const Term *left, const Term *right);
const Term *term_constant(Bank *bank, const char *name, size_t size);
const Term *term_variable(Bank *bank, uint32_t index);

/* Says that the term is about to be made, so that the waits for memory of several overlap. */
void term_prefetch(const Bank *bank, Symbol symbol, uint32_t arity, const Term *const *args);

static inline bool term_is_variable(const Term *term)
{
    return term->symbol == SYMBOL_VARIABLE;
}

static inline uint32_t variable_index(const Term *variable)
{
    return variable->variables - 1;
}

static inline bool term_is_ground(const Term *term)
{
    return term->variables == 0;
}

/* Room for the arguments of a term with the symbol of `like`: fill what term_draft returns, then
 * call term_finish. */
typedef struct {
    const Term **args;
    const Term *few[6];
} TermDraft;

static inline const Term **term_draft(Bank *bank, TermDraft *draft, const Term *like)
{
    draft->args = like->arity <= COUNT(draft->few)
                      ? draft->few
                      : arena_alloc(bank->arena, like->arity * sizeof *draft->args);
    return draft->args;
}

const Term *term_finish(Bank *bank, TermDraft *draft, const Term *like);

/* Replaces each variable i < count by values[i], all at once. A NULL value leaves it. */
const Term *term_substitute(Bank *bank, const Term *term, const Term *const *values, size_t count);
bool term_contains(const Term *term, const Term *part);

/* Whether a Skolem function or a defined predicate occurs in it. */
bool term_has_introduced(const Bank *bank, const Term *term);

#endif
