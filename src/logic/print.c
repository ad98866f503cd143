#include "logic/print.h"

#include "logic/name.h"
#include "logic/naming.h"
#include "logic/number.h"

typedef struct {
    Naming *naming;
    const Bank *bank;
    Text text;
    bool surveying; /* A first pass, which only gathers the names. */
} Printer;

static void add(Printer *printer, const char *string)
{
    if (*string && !printer->surveying)
        text_add(&printer->text, string);
}

static void add_symbol(Printer *printer, Symbol symbol)
{
    const char *name = symbol_name(printer->bank, symbol);
    if (printer->surveying)
        naming_count(printer->naming, symbol);
    else if (naming_needs_quotes(printer->naming, symbol))
        name_quote(&printer->text, name);
    else
        add(printer, name);
}

/* ---- Terms */

static void add_term(Printer *printer, const Term *term);

static int tightness(const Term *term)
{
    if (term->symbol < SYMBOL_IS_NUMBER)
        return 0;
    if (!symbol_is_operator(term->symbol))
        return 3;
    return term->symbol <= SYMBOL_MINUS ? 1 : 2;
}

static void add_infix(Printer *printer, const Term *term, const char *sign)
{
    for (int side = 0; side < 2; side++) {
        const bool bracket = tightness(term->args[side]) < tightness(term) + side;
        add(printer, bracket ? "(" : "");
        add_term(printer, term->args[side]);
        add(printer, bracket ? ")" : "");
        if (side == 0) {
            add(printer, " ");
            add(printer, sign);
            add(printer, " ");
        }
    }
}

static void add_list(Printer *printer, const Term *list)
{
    for (const char *before = "["; list->symbol == SYMBOL_CONS; list = list->args[1]) {
        add(printer, before);
        add_term(printer, list->args[0]);
        before = ", ";
    }
    if (list->symbol != SYMBOL_NIL) {
        add(printer, " | ");
        add_term(printer, list);
    }
    add(printer, "]");
}

static void add_term(Printer *printer, const Term *term)
{
    budget_spend(4);
    if (term_is_variable(term)) {
        add(printer, naming_of_variable(printer->naming, variable_index(term)));
    } else if (term->symbol == SYMBOL_CONS) {
        add_list(printer, term);
    } else if (tightness(term) < 3) {
        add_infix(printer, term, symbol_name(printer->bank, term->symbol));
    } else {
        add_symbol(printer, term->symbol);
        for (uint32_t i = 0; i < term->arity; i++) {
            add(printer, i ? ", " : "(");
            add_term(printer, term->args[i]);
        }
        add(printer, term->arity ? ")" : "");
    }
}

static void add_literal(Printer *printer, Literal literal)
{
    if (!literal.positive && literal.atom->symbol == SYMBOL_EQUAL) {
        add_infix(printer, literal.atom, "≠");
        return;
    }
    const bool bracket = !literal.positive && symbol_is_comparison(literal.atom->symbol);
    add(printer, literal.positive ? "" : bracket ? "¬(" : "¬");
    add_term(printer, literal.atom);
    add(printer, bracket ? ")" : "");
}

/* ---- Sentences */

typedef enum {
    PLACE_WHOLE, /* The sentence itself. */
    PLACE_LAST,  /* Nothing follows in its bracket. */
    PLACE_INNER,
} Place;

static void add_formula(Printer *printer, const Formula *formula, Place place);

static bool is_connected(const Formula *formula)
{
    return formula->count > 1;
}

static void add_part(Printer *printer, const Formula *part, bool bracket, Place place)
{
    add(printer, bracket ? "(" : "");
    add_formula(printer, part, bracket ? PLACE_LAST : place);
    add(printer, bracket ? ")" : "");
}

/* Only ∧ and ∨ under an arrow go without brackets: the rest is easier to read with them. */
static bool part_needs_brackets(const Formula *formula, const Formula *part)
{
    const bool arrow = formula->kind == FORMULA_IMPLIES || formula->kind == FORMULA_IFF;
    return is_connected(part) && !(arrow && part->kind <= FORMULA_OR);
}

static void add_connected(Printer *printer, const Formula *formula, Place place)
{
    static const char *const signs[] = {[FORMULA_AND] = " ∧ ",
                                        [FORMULA_OR] = " ∨ ",
                                        [FORMULA_IMPLIES] = " ⇒ ",
                                        [FORMULA_IFF] = " ⇔ ",
                                        [FORMULA_XOR] = " ⊕ "};
    printer->naming->has_choice |= formula->kind != FORMULA_AND;
    for (uint32_t i = 0; i < formula->count; i++) {
        add(printer, i ? signs[formula->kind] : "");
        add_part(printer, formula->parts[i], part_needs_brackets(formula, formula->parts[i]),
                 i + 1 == formula->count && place != PLACE_INNER ? PLACE_LAST : PLACE_INNER);
    }
}

/* Whether a ∀ that opens the sentence reaches over `body` without brackets, as in the textbook:
 * the body starts with a literal, and uses one of the variables after it. */
static bool reaches_over(const Formula *block, const Formula *body)
{
    const Formula *first = body->parts[0];
    if (is_connected(first) && !part_needs_brackets(body, first))
        first = first->parts[0];
    if (block->kind != FORMULA_FORALL || !formula_as_literal(first, &(Literal){0}))
        return false;
    for (; block != body; block = block->parts[0])
        if (formula_contains(body->parts[body->count - 1], block->term))
            return true;
    return false;
}

static void add_quantified(Printer *printer, const Formula *block, Place place)
{
    const Formula *body = block;
    for (; body->kind == block->kind; body = body->parts[0]) {
        add(printer, body != block ? ", " : block->kind == FORMULA_FORALL ? "∀" : "∃");
        add(printer, naming_bind(printer->naming, body));
    }
    add(printer, " ");
    add_part(printer, body,
             is_connected(body) && !(place == PLACE_WHOLE && reaches_over(block, body)),
             PLACE_LAST);
    for (; block != body; block = block->parts[0])
        naming_release(printer->naming, block);
}

/* Whether the operand after the prefixes is in brackets, which then end a quantifier's scope. */
static bool ends_in_brackets(const Formula *formula)
{
    while (formula->count == 1)
        formula = formula->parts[0];
    return is_connected(formula);
}

static void add_formula(Printer *printer, const Formula *formula, Place place)
{
    if (formula->kind == FORMULA_ATOM) {
        add_term(printer, formula->term);
    } else if (formula->count == 0) {
        add(printer, formula->kind == FORMULA_TRUE ? "⊤" : "⊥");
    } else if (is_connected(formula)) {
        add_connected(printer, formula, place);
    } else if (formula_is_quantified(formula)) {
        if (place == PLACE_INNER && !ends_in_brackets(formula))
            add_part(printer, formula, true, place);
        else
            add_quantified(printer, formula, place);
    } else if (formula->parts[0]->kind == FORMULA_ATOM) {
        add_literal(printer, (Literal){formula->parts[0]->term, false});
    } else {
        add(printer, "¬");
        add_part(printer, formula->parts[0], is_connected(formula->parts[0]),
                 MAX(place, PLACE_LAST));
    }
}

/* ---- Entry points */

static Printer printer_new(Arena *arena, const Bank *bank)
{
    Arena *scratch = arena_new(arena);
    Naming *naming = NEW(scratch, Naming);
    *naming = (Naming){scratch, .bank = bank};
    return (Printer){naming, bank, .text = {.arena = scratch}};
}

static const char *printer_finish(Arena *arena, Printer *printer)
{
    const char *text = string_copy(arena, printer->text.at, printer->text.count);
    arena_free(printer->text.arena);
    return text;
}

const char *print_symbol(Arena *arena, const Bank *bank, Symbol symbol)
{
    Printer printer = printer_new(arena, bank);
    add_symbol(&printer, symbol);
    return printer_finish(arena, &printer);
}

const char *print_literal(Arena *arena, const Bank *bank, Literal literal, const char *const *names)
{
    Printer printer = printer_new(arena, bank);
    naming_claim_all(printer.naming, names, literal.atom->variables);
    add_literal(&printer, literal);
    return printer_finish(arena, &printer);
}

const char *print_named_literal(Arena *arena, Naming *naming, Literal literal)
{
    Printer printer = {naming, naming->bank, .text = {.arena = arena}};
    add_literal(&printer, literal);
    return text_string(&printer.text);
}

const char *print_term(Arena *arena, const Bank *bank, const Term *term, const char *const *names)
{
    return print_literal(arena, bank, (Literal){term, true}, names);
}

const char *print_clause(Arena *arena, const Bank *bank, const Clause *clause)
{
    Printer printer = printer_new(arena, bank);
    naming_claim_all(printer.naming, clause->names, clause->variables);
    for (uint32_t i = 0; i < clause->count; i++) {
        add(&printer, i ? " ∨ " : "");
        add_literal(&printer, clause->literals[i]);
    }
    add(&printer, clause->count ? "" : "⊥");
    return printer_finish(arena, &printer);
}

const char *print_formula(Arena *arena, const Bank *bank, const Formula *formula)
{
    return print_open_formula(arena, bank, formula, NULL, 0);
}

const char *print_open_formula(Arena *arena, const Bank *bank, const Formula *formula,
                               const char *const *names, uint32_t count)
{
    Printer printer = printer_new(arena, bank);
    for (uint32_t i = 0; i < count; i++)
        if (names[i])
            naming_claim(printer.naming, i, names[i]);
    printer.surveying = true;
    add_formula(&printer, formula, PLACE_WHOLE);
    printer.surveying = false;
    add_formula(&printer, formula, PLACE_WHOLE);
    return printer_finish(arena, &printer);
}
