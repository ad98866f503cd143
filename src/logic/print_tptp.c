#include "logic/print_tptp.h"

#include "logic/number.h"

#include <string.h>

static const char word_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

struct TptpPrinter {
    Arena *arena;
    const Bank *bank;
    bool verbatim;
    Sorts *typing;     /* NULL unless it writes TFF. */
    Map spellings;     /* Symbol to string. */
    Map taken;         /* By their hashes: the spellings of symbols and of variables in scope. */
    Strings variables; /* By index. */
};

TptpPrinter *tptp_printer_new(Arena *arena, const Bank *bank, bool verbatim)
{
    TptpPrinter *printer = NEW(arena, TptpPrinter);
    *printer = (TptpPrinter){.arena = arena, .bank = bank, .verbatim = verbatim};
    return printer;
}

const char *tptp_defined_word(Symbol symbol)
{
    static const char *const words[SYMBOL_FIRST_NAMED] = {
        [SYMBOL_LESS] = "$less",          [SYMBOL_LESS_EQUAL] = "$lesseq",
        [SYMBOL_GREATER] = "$greater",    [SYMBOL_GREATER_EQUAL] = "$greatereq",
        [SYMBOL_IS_NUMBER] = "$is_rat",   [SYMBOL_PLUS] = "$sum",
        [SYMBOL_MINUS] = "$difference",   [SYMBOL_TIMES] = "$product",
        [SYMBOL_MODULO] = "$remainder_f", [SYMBOL_DIVIDE] = "$quotient",
    };
    return symbol < SYMBOL_FIRST_NAMED ? words[symbol] : NULL;
}

static bool is_word(const char *name, char lowest, char highest)
{
    return name[0] >= lowest && name[0] <= highest && !name[strspn(name, word_characters)];
}

static void add_quoted(Text *text, const char *name, bool ascii)
{
    text_add(text, *name ? "'" : "'_");
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (ascii && (*at < ' ' || *at > '~'))
            text_printf(text, "%%%02X", *at);
        else
            text_add(text, *at == '\'' ? "\\'" : *at == '\\' ? "\\\\" : (char[]){(char)*at, '\0'});
    }
    text_add(text, "'");
}

static void add_name(Text *text, const char *name, bool ascii)
{
    if (is_word(name, 'a', 'z'))
        text_add(text, name);
    else
        add_quoted(text, name, ascii);
}

void tptp_print_path(Text *text, const char *path)
{
    add_quoted(text, path, true);
}

void tptp_print_label(Text *text, const char *label)
{
    if (*label && !label[strspn(label, "0123456789")] && (*label != '0' || !label[1]))
        text_add(text, label);
    else
        add_name(text, label, true);
}

static uint64_t *taken_mark(TptpPrinter *printer, const char *spelling)
{
    return map_at(printer->arena, &printer->taken, hash_bytes(spelling, strlen(spelling)));
}

static bool take(TptpPrinter *printer, const char *spelling)
{
    uint64_t *mark = taken_mark(printer, spelling);
    const bool vacant = !*mark;
    *mark = true;
    return vacant;
}

static const char *spell(TptpPrinter *printer, Symbol symbol)
{
    const SymbolInfo *info = symbol_info(printer->bank, symbol);
    if (tptp_defined_word(symbol))
        return tptp_defined_word(symbol);
    if (info->kind == KIND_NUMBER && printer->typing) {
        const char *digits = number_fraction(printer->arena, info->value);
        return strchr(digits, '/') ? digits : string_format(printer->arena, "%s/1", digits);
    }
    if (info->kind == KIND_NUMBER || (printer->verbatim && info->name[0] == '"'))
        return info->name;
    const char *name = info->name + (printer->verbatim && info->name[0] == '\'');
    for (size_t copy = 2;; copy++) {
        Text text = {.arena = printer->arena};
        add_name(&text, name, !printer->verbatim);
        if (printer->verbatim || take(printer, text_string(&text)))
            return text_string(&text);
        name = string_format(printer->arena, "%s_%zu", info->name, copy);
    }
}

void tptp_print_symbol(TptpPrinter *printer, Text *text, Symbol symbol)
{
    const char *spelling = map_pointer(&printer->spellings, symbol);
    if (!spelling) {
        spelling = spell(printer, symbol);
        *map_at(printer->arena, &printer->spellings, symbol) = (uintptr_t)spelling;
    }
    text_add(text, spelling);
}

static const char *type_name(Sort sort)
{
    return sort == SORT_NUMBER ? "$rat" : "$i";
}

static void declare(TptpPrinter *printer, Text *text, Symbol symbol)
{
    const SymbolInfo *info = symbol_info(printer->bank, symbol);
    const uint32_t arity = info->arity;
    text_printf(text, "tff(type%u, type, ", symbol);
    tptp_print_symbol(printer, text, symbol);
    text_add(text, arity > 1 ? ": (" : ": ");
    for (uint32_t i = 0; i < arity; i++)
        text_printf(text, "%s%s", i ? " * " : "",
                    type_name(sort_of_place(printer->typing, symbol, i)));
    text_printf(text, "%s%s).\n",
                arity > 1 ? ") > "
                : arity   ? " > "
                          : "",
                info->kind == KIND_PREDICATE
                    ? "$o"
                    : type_name(sort_of_place(printer->typing, symbol, arity)));
}

const char *tptp_printer_declare(TptpPrinter *printer, Sorts *typing, const Map *symbols)
{
    assert(typing->unmixed && printer->spellings.entries.count == 0);
    printer->typing = typing;
    Text text = {.arena = printer->arena};
    vec_each (entry, &symbols->entries)
        if (entry->key >= SYMBOL_NIL && !symbol_info(printer->bank, entry->key)->value)
            declare(printer, &text, entry->key);
    return text_string(&text);
}

static const char *bind_variable(TptpPrinter *printer, uint32_t index, const char *name)
{
    if (name && is_word(name, 'a', 'z'))
        name = string_format(printer->arena, "%c%s", name[0] - 'a' + 'A', name + 1);
    if (!name || !is_word(name, 'A', 'Z'))
        name = string_format(printer->arena, "X%u", index);
    while (!take(printer, name))
        name = string_format(printer->arena, "%s_%u", name, index);
    while (printer->variables.count <= index)
        vec_push(printer->arena, &printer->variables, NULL);
    return printer->variables.at[index] = name;
}

static void release_variable(TptpPrinter *printer, uint32_t index)
{
    *taken_mark(printer, printer->variables.at[index]) = false;
}

static void print_term(TptpPrinter *printer, Text *text, const Term *term)
{
    budget_spend(5);
    if (term_is_variable(term)) {
        text_add(text, printer->variables.at[variable_index(term)]);
        return;
    }
    tptp_print_symbol(printer, text, term->symbol);
    for (uint32_t i = 0; i < term->arity; i++) {
        text_add(text, i ? "," : "(");
        print_term(printer, text, term->args[i]);
    }
    if (term->arity)
        text_add(text, ")");
}

static void print_literal(TptpPrinter *printer, Text *text, Literal literal)
{
    const Term *whole = printer->typing ? integer_subject(printer->bank, literal.atom) : NULL;
    if (whole) {
        text_add(text, literal.positive ? "$is_int(" : "~ $is_int(");
        print_term(printer, text, whole);
        text_add(text, ")");
        return;
    }
    if (literal.atom->symbol == SYMBOL_EQUAL) {
        print_term(printer, text, literal.atom->args[0]);
        text_add(text, literal.positive ? " = " : " != ");
        print_term(printer, text, literal.atom->args[1]);
        return;
    }
    if (!literal.positive)
        text_add(text, "~ ");
    print_term(printer, text, literal.atom);
}

static void print_quantified(TptpPrinter *printer, Text *text, const Formula *formula)
{
    const Formula *body = formula;
    text_add(text, formula->kind == FORMULA_FORALL ? "! [" : "? [");
    for (; body->kind == formula->kind; body = body->parts[0]) {
        text_printf(text, "%s%s", body == formula ? "" : ",",
                    bind_variable(printer, variable_index(body->term), body->name));
        if (printer->typing)
            text_printf(text, ": %s", type_name(sort_of_quantifier(printer->typing, body)));
    }
    text_add(text, "] : ");
    tptp_print_formula(printer, text, body);
    for (; formula != body; formula = formula->parts[0])
        release_variable(printer, variable_index(formula->term));
}

void tptp_print_formula(TptpPrinter *printer, Text *text, const Formula *formula)
{
    static const char *const connectives[] = {
        [FORMULA_TRUE] = "$true", [FORMULA_FALSE] = "$false", [FORMULA_AND] = " & ",
        [FORMULA_OR] = " | ",     [FORMULA_IMPLIES] = " => ", [FORMULA_IFF] = " <=> ",
        [FORMULA_XOR] = " <~> ",
    };
    if (formula->kind == FORMULA_ATOM) {
        print_literal(printer, text, (Literal){formula->term, true});
    } else if (formula->kind == FORMULA_NOT && formula->parts[0]->kind == FORMULA_ATOM) {
        print_literal(printer, text, (Literal){formula->parts[0]->term, false});
    } else if (formula->kind == FORMULA_NOT) {
        text_add(text, "~ ");
        tptp_print_formula(printer, text, formula->parts[0]);
    } else if (formula_is_quantified(formula)) {
        print_quantified(printer, text, formula);
    } else if (formula->count == 0) {
        text_add(text, connectives[formula->kind]);
    } else {
        for (uint32_t i = 0; i < formula->count; i++) {
            text_add(text, i ? connectives[formula->kind] : "(");
            tptp_print_formula(printer, text, formula->parts[i]);
        }
        text_add(text, ")");
    }
}

void tptp_print_clause(TptpPrinter *printer, Text *text, const Clause *clause)
{
    for (uint32_t i = 0; i < clause->variables; i++)
        bind_variable(printer, i, clause->names ? clause->names[i] : NULL);
    for (uint32_t i = 0; i < clause->count; i++) {
        text_add(text, i ? " | " : "");
        print_literal(printer, text, clause->literals[i]);
    }
    if (clause->count == 0)
        text_add(text, "$false");
    for (uint32_t i = 0; i < clause->variables; i++)
        release_variable(printer, i);
}
