/* Connectives and quantifiers, and what becomes of unbound variables. */
#include "read/language/builder.h"

#include <string.h>

/* ∃! states its body twice, so each level doubles the sentence. */
enum { UNIQUE_NESTING_LIMIT = 6 };

static const Formula *connected(Builder *builder, const Token **at, Connective level);

static const char *usage_name(Arena *arena, const Usage *usage)
{
    return string_copy(arena, usage->name.at, usage->name.size);
}

static const Formula *refuse_depth(Builder *builder, const Token *token)
{
    REFUSE(builder, token, "name some parts, and define them on their own",
           "this is nested more than %d deep", NESTING_LIMIT);
    return NULL;
}

/* Whether each letter of a name such as xy is an unbound variable of the sentence. */
static bool runs_variables_together(const Builder *builder, Name name)
{
    for (size_t i = 0; i < name.size; i++) {
        const Usage *usage = scopes_find(&builder->now.scopes, (Name){name.at + i, 1});
        if (!usage || !usage->variable)
            return false;
    }
    return name.size > 1;
}

static bool check_unused(Builder *builder, const Token *variable)
{
    const char *name = usage_name(builder->parser->scratch, variable->usage);
    if (variable->usage->is_called)
        return REFUSE(builder, variable, "quantifiers range over objects only",
                      "`%s` is quantified, but used only as a predicate or function", name);
    if (builder->parser->source->text[variable->end] == '.' &&
        variable[-1].kind == TOKEN_VARIABLE && !name_is_variable(variable->usage->name))
        return REFUSE(builder, variable, "if it is a sentence, leave out the dot after it",
                      "the dot makes `%s` a quantified variable, and it is never used", name);
    return !runs_variables_together(builder, variable->usage->name) ||
           REFUSE(builder, variable, "separate the variables with commas, as in `∀x, y`",
                  "`%s` is read as one variable, and it is never used", name);
}

/* ∃!x P(x) is ∃x (P(x) ∧ ∀x' (P(x') ⇒ x' = x)). The copies' indexes follow the variables'. */
static const Formula *with_uniqueness(Builder *builder, const Token *block, const Formula *body)
{
    Arena *arena = builder->arena;
    const uint32_t count = block->count, first = variable_index(block[1].variable);
    const Term **copies = NEW_ARRAY(builder->parser->scratch, const Term *, first + count);
    Formulas same = {0};
    for (uint32_t i = 0; i < count; i++) {
        copies[first + i] = term_variable(builder->bank, first + count + i);
        vec_push(builder->parser->scratch, &same,
                 formula_atom(arena, term_binary(builder->bank, SYMBOL_EQUAL, copies[first + i],
                                                 block[1 + i].variable)));
    }
    const Formula *only =
        formula_binary(arena, FORMULA_IMPLIES,
                       formula_substitute(arena, builder->bank, body, copies, first + count),
                       formula_junction(arena, FORMULA_AND, same.at, same.count));
    for (uint32_t i = count; i-- > 0;)
        only = formula_quantify(arena, FORMULA_FORALL, copies[first + i],
                                string_format(arena, "%s'", usage_name(arena, block[1 + i].usage)),
                                only);
    return formula_binary(arena, FORMULA_AND, body, only);
}

static const Formula *operand(Builder *builder, const Token **at);

static const Formula *quantified(Builder *builder, const Token *block, const Token **at)
{
    const bool unique = block->meaning == QUANTIFIER_UNIQUE;
    const uint32_t first = builder->now.bound;
    if (first + block->count > NESTING_LIMIT)
        return refuse_depth(builder, block);
    if (unique && builder->now.unique == UNIQUE_NESTING_LIMIT) {
        REFUSE(builder, block, "name the inner part, and define it on its own",
               "∃! may be nested %d deep at most", UNIQUE_NESTING_LIMIT);
        return NULL;
    }
    for (uint32_t i = 0; i < block->count; i++) {
        Token *variable = block->first + 1 + i;
        if (variable->count == 0 && !check_unused(builder, variable))
            return NULL;
        variable->variable = term_variable(builder->bank, first + i);
    }
    builder->now.bound += block->count << unique;
    builder->now.unique += unique;
    const Formula *body = block->wide ? connected(builder, at, SIGN_IFF) : operand(builder, at);
    builder->now.bound = first;
    builder->now.unique -= unique;
    if (body && unique)
        body = with_uniqueness(builder, block, body);
    for (uint32_t i = block->count; body && i > 0; i--)
        body = formula_quantify(
            builder->arena, block->meaning == QUANTIFIER_ALL ? FORMULA_FORALL : FORMULA_EXISTS,
            block[i].variable, usage_name(builder->arena, block[i].usage), body);
    return body;
}

static const Formula *operand(Builder *builder, const Token **at)
{
    const Token *token = *at, *inside = token->child;
    *at = token->next;
    if (token->kind == TOKEN_TRUTH)
        return formula_truth(token->meaning);
    if (token->kind == TOKEN_OPEN)
        return connected(builder, &inside, SIGN_IFF);
    if (token->kind != TOKEN_NOT && token->kind != TOKEN_QUANTIFIER) {
        const Term *atom = build_atom(builder, token);
        const bool unequal =
            token->kind == TOKEN_COMPARISON && token->meaning == COMPARISON_UNEQUAL;
        return atom ? formula_literal(builder->arena, (Literal){atom, !unequal}) : NULL;
    }
    if (++builder->now.prefixes > NESTING_LIMIT)
        return refuse_depth(builder, token);
    const Formula *formula =
        token->kind == TOKEN_NOT ? operand(builder, at) : quantified(builder, token, at);
    builder->now.prefixes--;
    return formula && token->kind == TOKEN_NOT ? formula_not(builder->arena, formula) : formula;
}

/* A variable that occurs only in tokens [from, to) would be universal over the whole ⇔. */
static bool check_side(Builder *builder, const Token *from, const Token *to)
{
    budget_spend(builder->now.free.count);
    vec_each (place, &builder->now.free) {
        const Usage *usage = *place;
        const Token *first = usage->first_free;
        if (first < from || usage->unbound.at[0] >= to || builder->now.is_query)
            continue;
        Arena *scratch = builder->parser->scratch;
        const char *name = token_shown(builder->parser, first);
        return REFUSE(builder, first,
                      string_format(scratch,
                                    "put `∃%s` before that side if some %s is enough, or `∀%s` "
                                    "before the sentence; a value needs quotes: '%s'",
                                    name, name, name, name),
                      "the variable `%s` is on only one side of ⇔, and nothing binds it", name);
    }
    return true;
}

/* Joins the formulas on the stack from `base` on. */
static const Formula *join_parts(Builder *builder, size_t base, Connective sign)
{
    static const FormulaKind kinds[] = {FORMULA_IFF, FORMULA_IMPLIES, FORMULA_XOR,
                                        FORMULA_OR,  FORMULA_AND,     FORMULA_IMPLIES};
    const Formula *const *parts = builder->formulas.at + base;
    const size_t count = builder->formulas.count - base;
    builder->formulas.count = base;
    builder->now.has_choice |= sign != SIGN_AND;
    if (sign == SIGN_AND || sign == SIGN_OR)
        return formula_junction(builder->arena, kinds[sign], parts, count);
    const Formula *whole = parts[sign == SIGN_IF ? 0 : count - 1];
    for (size_t i = 1; i < count; i++)
        whole = formula_binary(builder->arena, kinds[sign],
                               parts[sign == SIGN_IF ? i : count - 1 - i], whole);
    return whole;
}

static Connective level_of(const Token *connective)
{
    return connective->meaning == SIGN_IF ? SIGN_IMPLIES : connective->meaning;
}

/* The token after the part that starts at `from` and that `at` follows. */
static const Token *part_end(const Token *from, const Token *at)
{
    while (!at && from->next)
        from = from->next;
    return at ? at : from->last + 1;
}

/* Takes operands from `at` for as long as connectives of this level or a tighter one join them. */
static const Formula *connected(Builder *builder, const Token **at, Connective level)
{
    const Token *from = *at;
    const Formula *part = operand(builder, at);
    while (part && *at && level_of(*at) >= level) {
        const Token *sign = *at, *start = from;
        const size_t base = builder->formulas.count;
        for (;;) {
            vec_push(builder->parser->arena, &builder->formulas, part);
            if (sign->meaning == SIGN_IFF &&
                !check_side(builder, start->first, part_end(start, *at)))
                return NULL;
            if (!*at || level_of(*at) != level_of(sign))
                break;
            if ((*at)->meaning != sign->meaning) {
                REFUSE(builder, *at, "add brackets: `(A ← B) → C` or `A ← (B → C)`",
                       "it is unclear how arrows of both directions group");
                return NULL;
            }
            start = *at = (*at)->next;
            part = sign->meaning == SIGN_AND ? operand(builder, at)
                                             : connected(builder, at, level_of(sign) + 1);
            if (!part)
                return NULL;
        }
        part = join_parts(builder, base, sign->meaning);
    }
    return part;
}

static bool fits_depth(const Formula *formula, size_t room)
{
    for (uint32_t i = 0; i < formula->count; i++)
        if (room == 0 || !fits_depth(formula->parts[i], room - 1))
            return false;
    return true;
}

const Formula *build_open(Builder *builder, List chain)
{
    const Token *at = chain.first;
    const Formula *formula = connected(builder, &at, SIGN_IFF);
    const bool is_long = chain.last->last - chain.first->first > NESTING_LIMIT / 4;
    if (formula && is_long && !fits_depth(formula, NESTING_LIMIT - builder->now.free.count))
        return refuse_depth(builder, chain.first);
    return formula;
}

static const Formula *close_over(Builder *builder, FormulaKind kind, const Formula *formula)
{
    for (size_t i = builder->now.free.count; i-- > 0;) {
        const Usage *usage = builder->now.free.at[i];
        formula = formula_quantify(builder->arena, kind, usage->variable,
                                   usage_name(builder->arena, usage), formula);
    }
    return formula;
}

static void gather_suspects(Builder *builder)
{
    Map counts = {0};
    vec_each (letter, &builder->now.letters) {
        const Symbol constant = build_symbol(builder, *letter, KIND_FUNCTION, 0);
        if (++*map_at(builder->parser->scratch, &counts, constant) ==
            (builder->now.free.count ? 1 : 2))
            vec_push(builder->lasting, builder->suspects,
                     (Suspect){constant, token_span(builder->parser, *letter)});
    }
}

bool build_claim(Builder *builder, Claim claim, Statement *statement)
{
    if (claim.determined.first)
        return build_determination(builder, claim, statement);
    if (!builder_start(builder, claim.chain, claim.determined, false))
        return false;
    const Formula *open = build_open(builder, claim.chain);
    if (!open)
        return false;
    if (builder->suspects && builder->now.has_choice)
        gather_suspects(builder);
    statement->sentence = close_over(builder, FORMULA_FORALL, open);
    return true;
}

static bool check_asked(Builder *builder, const Formula *open)
{
    Arena *scratch = builder->parser->scratch;
    if (formula_literals(scratch, open, FORMULA_AND, &(Literals){0}))
        return true;
    vec_each (usage, &builder->now.free) {
        const Token *first = (*usage)->first_free;
        const char *name = usage_name(scratch, *usage);
        if (first->meaning != SPELLED_ASKED)
            return REFUSE(builder, first,
                          string_format(scratch,
                                        "put `∀%s` or `∃%s` before it, or write `?%s` to ask for "
                                        "its values",
                                        name, name, name),
                          "nothing binds the variable `%s` in this query", name);
    }
    return true;
}

Query *build_query(Builder *builder, Claim claim)
{
    Query *query = NEW(builder->arena, Query);
    if (claim.determined.first) {
        Statement statement = {0};
        build_determination(builder, claim, &statement);
        query->sentence = statement.sentence;
        return query->sentence ? query : NULL;
    }
    if (!builder_start(builder, claim.chain, claim.determined, false))
        return NULL;
    builder->now.is_query = true;
    const Formula *open = build_open(builder, claim.chain);
    if (!open || !check_asked(builder, open))
        return NULL;
    query->sentence = close_over(builder, FORMULA_EXISTS, open);
    query->asked = builder->now.free.count;
    return query;
}
