#include "logic/print_prolog.h"

#include "base/text.h"
#include "logic/number.h"
#include "logic/prolog_term.h"

#include <string.h>

typedef struct {
    Text text;
    const Bank *bank;
    uint32_t *uses; /* Of each variable. */
    const Map *unusual;
} Printer;

static void count_uses(uint32_t *uses, const Term *term)
{
    if (term_is_variable(term))
        uses[variable_index(term)]++;
    for (uint32_t i = 0; i < term->arity; i++)
        count_uses(uses, term->args[i]);
}

static bool count_in_atom(const Term *atom, Polarity polarity, void *uses)
{
    (void)polarity;
    count_uses(uses, atom);
    return true;
}

static void add_quoted(Text *text, const char *name, char quote)
{
    text_printf(text, "%c", quote);
    for (; *name; name++) {
        if ((unsigned char)*name < ' ')
            text_printf(text, "\\x%x\\", (unsigned)*name);
        else
            text_printf(text, "%s%c", *name == quote || *name == '\\' ? "\\" : "", *name);
    }
    text_printf(text, "%c", quote);
}

static void add_name(Printer *printer, const char *name)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    if (*name >= 'a' && *name <= 'z' && !name[strspn(name, letters)])
        text_add(&printer->text, name);
    else
        add_quoted(&printer->text, name, '\'');
}

/* The text 1/3 would be a term, and the number is 1r3. */
static void add_number(Text *text, const char *name, bool as_float)
{
    const size_t whole = strcspn(name, "/.");
    if (name[whole] == '/')
        text_printf(text, "%.*sr%s", (int)whole, name, name + whole + 1);
    else
        text_printf(text, "%s%s", name, as_float && !name[whole] ? ".0" : "");
}

const char *print_prolog_name(Arena *arena, const char *name)
{
    Printer printer = {.text = {.arena = arena}};
    add_name(&printer, name);
    return text_string(&printer.text);
}

static void add_term(Printer *printer, const Term *term);

static void add_list(Printer *printer, const Term *list)
{
    text_add(&printer->text, "[");
    for (const char *comma = ""; list->symbol == SYMBOL_CONS; list = list->args[1], comma = ",") {
        text_add(&printer->text, comma);
        add_term(printer, list->args[0]);
    }
    if (list->symbol != SYMBOL_NIL) {
        text_add(&printer->text, "|");
        add_term(printer, list);
    }
    text_add(&printer->text, "]");
}

/* False unless the term is a value inside a mark. */
static bool add_marked(Printer *printer, const Term *term)
{
    const Term *plain = term;
    const PrologType type = prolog_type_of(printer->bank, &plain);
    if (plain == term)
        return false;
    if (type == TYPE_FLOAT)
        text_add(&printer->text, prolog_float_text(prolog_float_value(printer->bank, plain)).at);
    else if (type == TYPE_STRING)
        add_quoted(&printer->text, symbol_name(printer->bank, plain->symbol), '"');
    else
        add_number(&printer->text,
                   number_fraction(printer->text.arena, number_value(printer->bank, plain)), false);
    return true;
}

static void add_term(Printer *printer, const Term *term)
{
    Text *text = &printer->text;
    if (term->symbol == SYMBOL_CONS || term->symbol == SYMBOL_NIL) {
        add_list(printer, term);
        return;
    }
    if (add_marked(printer, term))
        return;
    if (term_is_variable(term)) {
        const uint32_t index = variable_index(term);
        text_printf(text, "%c", printer->uses[index] == 1 ? '_' : (char)('A' + index % 26));
        if (index >= 26 && printer->uses[index] > 1)
            text_printf(text, "%u", index / 26);
        return;
    }
    const char *name = symbol_name(printer->bank, term->symbol);
    const bool infix = symbol_is_operator(term->symbol);
    const bool unusual = !term->arity && map_find(printer->unusual, term->id);
    if (number_value(printer->bank, term))
        add_number(text, name, unusual);
    else if (unusual)
        add_quoted(text, name, '"');
    else if (!infix)
        add_name(printer, name);
    for (uint32_t i = 0; i < term->arity; i++) {
        if (i > 0 && infix)
            text_printf(text, " %s ", name);
        else
            text_add(text, i ? "," : "(");
        add_term(printer, term->args[i]);
    }
    text_add(text, term->arity ? ")" : "");
}

static void add_relation(Printer *printer, const Term *atom, bool positive)
{
    static const char *const relations[] = {" = ", " < ", " =< ", " > ", " >= "};
    const Term *left = atom->args[0], *right = atom->args[1];
    const char *relation = relations[atom->symbol];
    if (atom->symbol == SYMBOL_EQUAL) {
        const bool computes = symbol_is_operator(left->symbol) || symbol_is_operator(right->symbol);
        relation = !computes   ? (positive ? " = " : " \\= ")
                   : !positive ? " =\\= "
                               : (term_is_variable(left) ? " is " : " =:= ");
    } else if (!positive) {
        text_add(&printer->text, "\\+ ");
    }
    add_term(printer, left);
    text_add(&printer->text, relation);
    add_term(printer, right);
}

static void add_goal(Printer *printer, const Formula *goal, bool bracketed)
{
    Literal literal;
    while (goal->kind == FORMULA_EXISTS)
        goal = goal->parts[0];
    if (formula_as_literal(goal, &literal) && literal.atom->symbol <= SYMBOL_GREATER_EQUAL) {
        add_relation(printer, literal.atom, literal.positive);
    } else if (goal->kind == FORMULA_ATOM) {
        add_term(printer, goal->term);
    } else if (goal->kind == FORMULA_NOT) {
        text_add(&printer->text, "\\+ ");
        add_goal(printer, goal->parts[0], true);
    } else if (goal->kind == FORMULA_TRUE || goal->kind == FORMULA_FALSE) {
        text_add(&printer->text, goal->kind == FORMULA_TRUE ? "true" : "fail");
    } else {
        bracketed |= goal->kind == FORMULA_OR;
        text_add(&printer->text, bracketed ? "(" : "");
        for (uint32_t i = 0; i < goal->count; i++) {
            text_add(&printer->text, i == 0 ? "" : goal->kind == FORMULA_OR ? " ; " : ", ");
            add_goal(printer, goal->parts[i], false);
        }
        text_add(&printer->text, bracketed ? ")" : "");
    }
}

const char *print_prolog(Arena *arena, const Bank *bank, const Formula *rule)
{
    return print_prolog_spelled(arena, bank, rule, &(Map){0});
}

const char *print_prolog_spelled(Arena *arena, const Bank *bank, const Formula *rule,
                                 const Map *unusual)
{
    Printer printer = {
        {.arena = arena}, bank, NEW_ARRAY(arena, uint32_t, formula_variables(rule)), unusual};
    formula_each_atom(rule, POLARITY_POSITIVE, count_in_atom, printer.uses);
    while (rule->kind == FORMULA_FORALL)
        rule = rule->parts[0];
    if (rule->kind == FORMULA_IMPLIES) {
        add_term(&printer, rule->parts[1]->term);
        text_add(&printer.text, " :- ");
        add_goal(&printer, rule->parts[0], false);
    } else {
        add_term(&printer, rule->term);
    }
    text_add(&printer.text, ".");
    return text_string(&printer.text);
}
