/* From a tree to a sentence. */
#include "read/ladr/operators.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_WORD = 4 };

static Bank *bank_of(const LadrParser *parser)
{
    return parser->reader->kb->bank;
}

static Arena *arena_of(const LadrParser *parser)
{
    return parser->reader->kb->arena;
}

static uint64_t name_hash(Name name)
{
    return hash_bytes(name.at, name.size);
}

static bool is_quantifier(const Node *node)
{
    return node->meaning == MEANS_ALL || node->meaning == MEANS_EXISTS;
}

/* ---- Symbols */

typedef struct {
    const Node *node;
    SymbolKind kind;
    uint32_t arity;
} Use;

static const char *use_text(Arena *arena, const Use *use)
{
    const bool predicate = use->kind == KIND_PREDICATE;
    const char *quotes = use->node->quoted ? " in quotes" : "";
    if (use->arity == 0)
        return string_format(arena, "a %s%s", predicate ? "proposition" : "constant", quotes);
    return string_format(arena, "a %s of %s%s", predicate ? "predicate" : "function",
                         string_count(arena, use->arity, "argument", "arguments"), quotes);
}

/* As in Prover9, a symbol has one use, so that a slip is not another symbol. */
static bool check_use(LadrParser *parser, const Use *use)
{
    const Name name = use->node->name;
    uint64_t *place = map_at(parser->scratch, &parser->uses, name_hash(name));
    if (!*place)
        *place = (uintptr_t)arena_copy(parser->scratch, use, sizeof *use);
    const Use *first = map_pointer(&parser->uses, name_hash(name));
    if ((first->kind == use->kind && first->arity == use->arity &&
         first->node->quoted == use->node->quoted) ||
        use->node->meaning == MEANS_NOT)
        return true;
    return diagnose(parser->reader->errors, use->node->span,
                    first->kind == use->kind
                        ? "write both alike, or give them different names"
                        : "rename one of them; between formulas, write <-> for = and <- for <=",
                    "`%.*s` is %s here, but %s at %s", (int)name.size, name.at,
                    use_text(parser->scratch, use), use_text(parser->scratch, first),
                    span_place(parser->scratch, first->node->span));
}

/* SYMBOL_NONE after an error. */
static Symbol symbol_of(LadrParser *parser, const Node *node, SymbolKind kind, uint32_t arity)
{
    if (!check_use(parser, &(Use){node, kind, arity}))
        return SYMBOL_NONE;
    LadrDialect *dialect = parser->dialect;
    const Name name = name_normalise(parser->scratch, node->name);
    const bool numeral = kind == KIND_FUNCTION && arity == 0 && ladr_is_numeral(name);
    const bool sign = name.size <= 2 && arity > 0 && strchr("+*-/<>", name.at[0]);
    dialect->uses_signs |= numeral || sign;
    dialect->uses_primes |= name_equal(name, name_of("'"));
    if (numeral && name.size <= 4)
        parser->numerals = MAX(parser->numerals, strtoul(name.at, NULL, 10) + 1);
    if (parser->shares_signs && kind == KIND_FUNCTION && arity == 2 && name.size == 1 &&
        strchr("+*", name.at[0]))
        return name.at[0] == '+' ? SYMBOL_PLUS : SYMBOL_TIMES;
    return symbol_intern(bank_of(parser), kind, name.at, name.size, arity);
}

/* ---- Variables. The free ones come first, and then those that are bound, from the outside in. */

static size_t place_of(const Name *names, size_t count, Name name)
{
    budget_spend(count);
    while (count > 0 && !name_equal(names[count - 1], name))
        count--;
    return count;
}

#define PLACE_OF(vec, name) place_of((vec)->at, (vec)->count, name)

static bool looks_like_variable(const LadrParser *parser, const Node *node)
{
    const char first = node->name.at[0];
    if (node->quoted || node->args.count > 0 || node->meaning != MEANS_NOTHING)
        return false;
    return parser->dialect->prolog_variables ? (first >= 'A' && first <= 'Z') || first == '_'
                                             : first >= 'u' && first <= 'z';
}

static bool is_connective(const Node *node)
{
    const size_t count = node->args.count;
    switch (node->meaning) {
    case MEANS_TRUE:
    case MEANS_FALSE:
        return count == 0;
    case MEANS_NOT:
        return count == 1;
    case MEANS_OR:
    case MEANS_AND:
        return count >= 2;
    case MEANS_IMPLIES:
    case MEANS_IF:
    case MEANS_IFF:
    case MEANS_ALL:
    case MEANS_EXISTS:
        return count == 2;
    default:
        return false;
    }
}

static bool add_variable(LadrParser *parser, const Node *node, bool bound)
{
    if (bound)
        vec_push(parser->scratch, &parser->bound, node->name);
    else
        vec_push(parser->scratch, &parser->free, node->name);
    return parser->free.count + parser->bound.count <= NESTING_LIMIT ||
           diagnose(parser->reader->errors, node->span, "split the formula",
                    "more than %d variables are in scope, which is the limit", NESTING_LIMIT);
}

static bool is_word(Name name)
{
    size_t letters = 0;
    while (letters < name.size && isalpha((uint8_t)name.at[letters]))
        letters++;
    return letters >= SHORTEST_WORD;
}

static bool find_free(LadrParser *parser, const Node *node, bool is_formula)
{
    budget_spend(3);
    if (!is_formula && looks_like_variable(parser, node) && !PLACE_OF(&parser->bound, node->name) &&
        !PLACE_OF(&parser->free, node->name)) {
        if (!parser->dialect->prolog_variables && is_word(node->name) &&
            map_add(parser->scratch, &parser->noted, name_hash(node->name)))
            ladr_note(parser, node->span,
                      "%.*s is a variable, as it starts with one of u to z; for a constant, start "
                      "it with a capital",
                      (int)node->name.size, node->name.at);
        return add_variable(parser, node, false);
    }
    if (is_quantifier(node)) {
        const bool sound = add_variable(parser, node->args.at[0], true) &&
                           find_free(parser, node->args.at[1], true);
        parser->bound.count--;
        return sound;
    }
    vec_each (argument, &node->args)
        if (!find_free(parser, *argument, is_formula && is_connective(node)))
            return false;
    return true;
}

/* ---- Terms */

static const Term *term_of(LadrParser *parser, const Node *node);

/* NULL after an error. */
static const Term **arguments_of(LadrParser *parser, const Node *node)
{
    const Term **terms = NEW_ARRAY(parser->scratch, const Term *, node->args.count + 1);
    for (size_t i = 0; i < node->args.count; i++)
        if (!(terms[i] = term_of(parser, node->args.at[i])))
            return NULL;
    return terms;
}

/* Joins the terms from the right. */
static const Term *fold(LadrParser *parser, const Node *node, Symbol symbol, const Term **terms,
                        size_t count)
{
    const Term *term = terms[--count];
    while (count > 0 && term->depth <= NESTING_LIMIT)
        term = term_binary(bank_of(parser), symbol, terms[--count], term);
    return term->depth <= NESTING_LIMIT || ladr_refuse_depth(parser, node->span) ? term : NULL;
}

static const Term *term_of(LadrParser *parser, const Node *node)
{
    Bank *bank = bank_of(parser);
    const size_t count = node->args.count;
    if (count == 0 && !node->quoted) {
        const size_t bound = PLACE_OF(&parser->bound, node->name);
        const size_t place =
            bound ? parser->free.count + bound : PLACE_OF(&parser->free, node->name);
        if (place)
            return term_variable(bank, place - 1);
    }
    if (is_quantifier(node) || node->meaning == MEANS_ATTRIBUTE) {
        diagnose(parser->reader->errors, node->span, "check the brackets around it",
                 "%s cannot stand in a term",
                 is_quantifier(node) ? "a quantifier" : "an attribute");
        return NULL;
    }
    const Term **terms = arguments_of(parser, node);
    if (!terms)
        return NULL;
    if (node->meaning == MEANS_LIST)
        terms[count] = term_make(bank, SYMBOL_NIL, NULL);
    if (node->meaning >= MEANS_LIST)
        return fold(parser, node, SYMBOL_CONS, terms, count + (node->meaning == MEANS_LIST));
    const bool chain = count > 2 && is_connective(node);
    const Symbol symbol = symbol_of(parser, node, KIND_FUNCTION, chain ? 2 : count);
    if (symbol == SYMBOL_NONE)
        return NULL;
    if (chain)
        return fold(parser, node, symbol, terms, count);
    terms[0] = term_make(bank, symbol, terms);
    return fold(parser, node, symbol, terms, 1);
}

/* ---- Formulas */

static const Formula *formula_of(LadrParser *parser, const Node *node);

static bool check_atom(LadrParser *parser, const Node *node)
{
    Diagnostics *errors = parser->reader->errors;
    if (node->meaning >= MEANS_LIST)
        return diagnose(errors, node->span, "group formulas with round brackets",
                        "a list is not a formula");
    if (node->meaning == MEANS_ATTRIBUTE)
        return diagnose(errors, node->span, "move it to the end, outside all brackets",
                        "an attribute belongs to a whole formula");
    const bool is_sign =
        !node->quoted && !isalnum((uint8_t)node->name.at[0]) && !strchr("_$", node->name.at[0]);
    if (node->args.count == 0 &&
        (is_sign || ladr_is_numeral(node->name) || PLACE_OF(&parser->bound, node->name)))
        return diagnose(errors, node->span,
                        is_sign
                            ? "give it operands"
                            : "say something about it, and give each variable its own quantifier",
                        "`%.*s` is not a formula", (int)node->name.size, node->name.at);
    /* Prover9 would take these for predicates, which nobody means. */
    if (!node->quoted && node->args.count == 1 &&
        (name_equal(node->name, name_of("~")) || name_equal(node->name, name_of("!"))) &&
        !ladr_operator(parser, node->name).unary_precedence)
        return diagnose(errors, node->span, "write - for not", "`%c` is not a connective",
                        node->name.at[0]);
    return true;
}

static const Formula *atom_of(LadrParser *parser, const Node *node)
{
    const size_t count = node->args.count;
    const bool equates =
        count == 2 && (node->meaning == MEANS_EQUAL || node->meaning == MEANS_UNEQUAL);
    const Term **terms = check_atom(parser, node) ? arguments_of(parser, node) : NULL;
    const Symbol symbol = !terms    ? SYMBOL_NONE
                          : equates ? SYMBOL_EQUAL
                                    : symbol_of(parser, node, KIND_PREDICATE, count);
    if (symbol == SYMBOL_NONE)
        return NULL;
    return formula_literal(arena_of(parser), (Literal){term_make(bank_of(parser), symbol, terms),
                                                       !equates || node->meaning == MEANS_EQUAL});
}

static const Formula *quantify(const LadrParser *parser, FormulaKind kind, size_t index, Name name,
                               const Formula *body)
{
    return formula_quantify(arena_of(parser), kind, term_variable(bank_of(parser), index),
                            string_copy(arena_of(parser), name.at, name.size), body);
}

static const Formula *quantified_of(LadrParser *parser, const Node *node)
{
    const Name name = node->args.at[0]->name;
    if (PLACE_OF(&parser->free, name) && !parser->has_noted_scope)
        ladr_note(parser, node->span,
                  "`%.*s %.*s` covers only the next operand, and the other %.*s is universal; "
                  "brackets widen it",
                  (int)node->name.size, node->name.at, (int)name.size, name.at, (int)name.size,
                  name.at);
    parser->has_noted_scope |= PLACE_OF(&parser->free, name) > 0;
    const Formula *body =
        add_variable(parser, node->args.at[0], true) ? formula_of(parser, node->args.at[1]) : NULL;
    parser->bound.count--;
    return body ? quantify(parser, node->meaning == MEANS_ALL ? FORMULA_FORALL : FORMULA_EXISTS,
                           parser->free.count + parser->bound.count, name, body)
                : NULL;
}

static const Formula *formula_of(LadrParser *parser, const Node *node)
{
    if (!is_connective(node))
        return atom_of(parser, node);
    if (is_quantifier(node))
        return quantified_of(parser, node);
    Arena *arena = arena_of(parser);
    const Formula **parts = NEW_ARRAY(parser->scratch, const Formula *, node->args.count);
    for (size_t i = 0; i < node->args.count; i++)
        if (!(parts[i] = formula_of(parser, node->args.at[i])))
            return NULL;
    switch (node->meaning) {
    case MEANS_NOT:
        return formula_not(arena, parts[0]);
    case MEANS_OR:
    case MEANS_AND:
        return formula_junction(arena, node->meaning == MEANS_OR ? FORMULA_OR : FORMULA_AND, parts,
                                node->args.count);
    case MEANS_IMPLIES:
        return formula_binary(arena, FORMULA_IMPLIES, parts[0], parts[1]);
    case MEANS_IF:
        return formula_binary(arena, FORMULA_IMPLIES, parts[1], parts[0]);
    case MEANS_IFF:
        return formula_binary(arena, FORMULA_IFF, parts[0], parts[1]);
    default:
        return formula_truth(node->meaning == MEANS_TRUE);
    }
}

static const Formula *close_over_free(const LadrParser *parser, const Formula *formula)
{
    for (size_t i = parser->free.count; formula && i-- > 0;)
        formula = quantify(parser, FORMULA_FORALL, i, parser->free.at[i], formula);
    return formula;
}

static bool is_attributed(const Node *node)
{
    return node->meaning == MEANS_ATTRIBUTE && node->args.count == 2;
}

/* Finds the first label. Other attributes only steer or annotate a search. */
static bool read_attributes(LadrParser *parser, const Node *node, const char **label)
{
    if (is_attributed(node))
        return read_attributes(parser, node->args.at[0], label) &&
               read_attributes(parser, node->args.at[1], label);
    if (node->args.count != 1 || node->meaning != MEANS_NOTHING)
        return diagnose(parser->reader->errors, node->span,
                        "write it as in # label(name); a comment starts with %",
                        "this is not an attribute");
    const Node *value = node->args.at[0];
    if (!*label && name_equal(node->name, name_of("label")) && value->args.count == 0)
        *label = string_copy(arena_of(parser), value->name.at, value->name.size);
    return true;
}

const Formula *ladr_formula(LadrParser *parser, const Node *tree, const char **label)
{
    *label = NULL;
    for (; is_attributed(tree); tree = tree->args.at[0])
        if (!read_attributes(parser, tree->args.at[1], label))
            return NULL;
    parser->free.count = parser->bound.count = 0;
    return find_free(parser, tree, true) ? close_over_free(parser, formula_of(parser, tree)) : NULL;
}

const Formula *ladr_distinct(LadrParser *parser, const Node *list, const Terms **constants)
{
    const size_t count = list->args.count;
    if (list->meaning != MEANS_LIST || count > DOMAIN_SIZE_LIMIT) {
        diagnose(parser->reader->errors, list->span, "write it as in [a, b, c].",
                 "list(distinct) holds lists of at most %d terms", DOMAIN_SIZE_LIMIT);
        return NULL;
    }
    parser->free.count = parser->bound.count = 0;
    const Term **terms = find_free(parser, list, false) ? arguments_of(parser, list) : NULL;
    if (!terms)
        return NULL;
    Terms *names = NEW(arena_of(parser), Terms);
    Map seen = {0};
    for (size_t i = 0; i < count; i++)
        if (terms[i]->arity == 0 && term_is_ground(terms[i]) &&
            map_add(parser->scratch, &seen, terms[i]->id))
            vec_push(arena_of(parser), names, terms[i]);
    *constants = names->count == count && count > 1 ? names : NULL;
    return close_over_free(parser,
                           formula_all_different(arena_of(parser), bank_of(parser), terms, count));
}
