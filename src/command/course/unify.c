/* `unify`: the most general unifier of two terms or literals, or why there is none. */
#include "command/command.h"

#include "course/unification.h"
#include "logic/name.h"
#include "logic/naming.h"

#include <string.h>

/* Written out, a unifier can be exponentially longer than the terms. */
enum { SYMBOLS_LIMIT = 100000 };

typedef struct {
    Call *call;
    Bank *bank;
    Strings variables;
    Naming naming;
    bool in_turn; /* Terms are shown as they were given, and bindings are applied to none. */
} Unifying;

/* Whether read_term made it of a negation ("¬") or of a list of arguments (""). */
static bool is_made_of(const Unifying *unifying, const Term *term, const char *name)
{
    const SymbolInfo *info =
        term_is_variable(term) ? NULL : symbol_info(unifying->bank, term->symbol);
    return info && info->kind == KIND_PREDICATE && strcmp(info->name, name) == 0;
}

static const char *show(Unifying *unifying, const Term *term)
{
    Arena *arena = unifying->call->arena;
    if (is_made_of(unifying, term, "")) {
        Strings parts = {0};
        for (uint32_t i = 0; i < term->arity; i++)
            vec_push(arena, &parts, show(unifying, term->args[i]));
        return string_format(arena, "(%s)", string_join(arena, &parts, ", ", ", "));
    }
    const bool negated = is_made_of(unifying, term, "¬");
    return print_named_literal(arena, &unifying->naming,
                               (Literal){negated ? term->args[0] : term, !negated});
}

static const char *show_side(Unifying *unifying, const Comparison *comparison, bool second)
{
    return show(unifying, unifying->in_turn ? comparison->given[second]
                          : second          ? comparison->right
                                            : comparison->left);
}

static const Term *resolve(const Unifying *unifying, Unification *unification, const Term *term)
{
    return unifier_resolve(&unification->unifier, unifying->bank, term, 0);
}

static bool is_too_long(const Unifying *unifying, Unification *unification, const Term *term)
{
    bool too_long =
        unification->unified && resolve(unifying, unification, term)->size > SYMBOLS_LIMIT;
    vec_each (comparison, &unification->comparisons)
        too_long |= MAX(comparison->left->size, comparison->right->size) > SYMBOLS_LIMIT;
    return too_long;
}

static bool declare_variables(Unifying *unifying, const char *list)
{
    Call *call = unifying->call;
    for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
        const char *name = string_copy(call->arena, list, strcspn(list, ", "));
        list += strlen(name);
        if (!name_is_plain(name)) {
            call_refuse(call, "write names with commas between, as in --variables a,b",
                        "%s cannot be a variable", name);
            return false;
        }
        const Name normal = name_normalise(call->arena, name_of(name));
        bool known = false;
        vec_each (variable, &unifying->variables)
            known |= name_equal(name_of(*variable), normal);
        if (!known)
            vec_push(call->reader->scratch, &unifying->variables,
                     string_copy(call->arena, normal.at, normal.size));
    }
    return true;
}

static const char *outcome(Unifying *unifying, const Comparison *comparison)
{
    Arena *arena = unifying->call->arena;
    const Term *left = comparison->left, *right = comparison->right;
    const char *first = show_side(unifying, comparison, false),
               *second = show_side(unifying, comparison, true);
    if (comparison->kind == COMPARISON_SAME)
        return "they are the same already";
    if (comparison->kind == COMPARISON_DECOMPOSED)
        return "the symbols agree, so compare the arguments";
    if (comparison->kind == COMPARISON_BOUND)
        return string_format(arena, "bind %s/%s", first, second);
    if (comparison->kind == COMPARISON_OCCURS)
        return string_format(arena, "the occur check fails, as %s occurs in %s", first, second);
    if (term_is_variable(left))
        return string_format(arena, "%s stands for a term, and %s is %s", first, second,
                             is_made_of(unifying, right, "") ? "several" : "a sentence");
    if (is_made_of(unifying, left, "¬") || is_made_of(unifying, right, "¬"))
        return string_format(arena, "of %s and %s, only one is negated", first, second);
    const bool one_name =
        left->arity != right->arity && strcmp(symbol_name(unifying->bank, left->symbol),
                                              symbol_name(unifying->bank, right->symbol)) == 0;
    return string_format(arena, "%s and %s %s", first, second,
                         one_name                      ? "have different numbers of arguments"
                         : left->arity || right->arity ? "have different symbols"
                                                       : "are different constants");
}

static void describe_steps(Unifying *unifying, const Unification *unification)
{
    Report *report = unifying->call->report;
    json_t *steps = data_array(report->data, "steps");
    Block *table =
        report_table(report, NULL, (const char *const[]){"Compare", "With", "Result", NULL});
    vec_each (comparison, &unification->comparisons) {
        static const char *const keys[] = {"left", "right", "result"};
        const char *cells[] = {show_side(unifying, comparison, false),
                               show_side(unifying, comparison, true),
                               outcome(unifying, comparison)};
        json_t *step = data_object(steps, NULL);
        for (size_t i = 0; i < COUNT(keys); i++) {
            data_string(step, keys[i], cells[i]);
            report_cell(report, table,
                        i == 2 && comparison->kind >= COMPARISON_CLASH ? TONE_BAD : TONE_PLAIN,
                        cells[i]);
        }
    }
}

/* {x/A, y/B}, which is also added to `data`. */
static const char *show_bindings(Unifying *unifying, Unification *unification, json_t *data)
{
    Call *call = unifying->call;
    Strings bindings = {0};
    vec_each (comparison, &unification->comparisons) {
        if (comparison->kind != COMPARISON_BOUND)
            continue;
        const char *variable = show(unifying, comparison->left);
        const char *value =
            show(unifying, unifying->in_turn ? comparison->given[1]
                                             : resolve(unifying, unification, comparison->left));
        data_string(data, variable, value);
        vec_push(call->arena, &bindings, string_format(call->arena, "%s/%s", variable, value));
    }
    return string_format(call->arena, "{%s}", string_join(call->arena, &bindings, ", ", ", "));
}

static void describe_unifier(Unifying *unifying, Unification *unification, const Term *term)
{
    Call *call = unifying->call;
    const char *bindings =
        show_bindings(unifying, unification, data_object(call->report->data, "unifier"));
    const char *instance =
        unifying->in_turn ? NULL : show(unifying, resolve(unifying, unification, term));
    data_string(call->report->data, "instance", instance);
    report_verdict(call->report, TONE_GOOD, "unified", bindings);
    if (instance)
        report_printf(call->report, BLOCK_PARAGRAPH, "Both become %s.", instance);
}

/* Who gives a literal and a negated one is likely about to resolve them. */
static void describe_complements(Unifying *unifying, const Term *const terms[2], json_t *clash)
{
    Call *call = unifying->call;
    const Term *atoms[2];
    for (size_t i = 0; i < COUNT(atoms); i++)
        atoms[i] = is_made_of(unifying, terms[i], "¬") ? terms[i]->args[0] : terms[i];
    if ((atoms[0] == terms[0]) == (atoms[1] == terms[1]) || term_is_variable(atoms[0]) ||
        term_is_variable(atoms[1]))
        return;
    Unification inner = unification_by_steps(call->arena, unifying->bank, atoms[0], atoms[1]);
    unifying->in_turn |= is_too_long(unifying, &inner, atoms[0]);
    if (inner.unified)
        report_printf(call->report, BLOCK_PARAGRAPH,
                      "Their atoms unify, so the two resolve with %s.",
                      show_bindings(unifying, &inner, data_object(clash, "resolving")));
    else
        report_printf(call->report, BLOCK_PARAGRAPH, "Nor do their atoms unify: %s.",
                      outcome(unifying, &vec_last(&inner.comparisons)));
}

static void describe_failure(Unifying *unifying, const Comparison *last, const Term *const terms[2])
{
    Call *call = unifying->call;
    const char *reason = outcome(unifying, last);
    data_string(call->report->data, "unifier", NULL);
    json_t *clash = data_object(call->report->data, "clash");
    data_string(clash, "kind", last->kind == COMPARISON_OCCURS ? "occurs" : "symbols");
    data_string(clash, "left", show_side(unifying, last, false));
    data_string(clash, "right", show_side(unifying, last, true));
    report_verdict(call->report, TONE_BAD, "no unifier", reason);
    describe_complements(unifying, terms, clash);
    if (naming_is_capital_variable(unifying->bank, last->left) ||
        naming_is_capital_variable(unifying->bank, last->right))
        report_block(call->report, BLOCK_PARAGRAPH,
                     "A capital is a constant, unless it is named as in --variables X,Y.");
    if ((last->kind == COMPARISON_OCCURS || !term_is_variable(last->left)) &&
        unify(&(Unifier){.arena = call->arena}, terms[0], 0, terms[1], unifying->variables.count))
        report_block(call->report, BLOCK_PARAGRAPH,
                     "The two share a variable. They would unify if they were standardized apart.");
}

static Exit run_unify(Call *call)
{
    Unifying unifying = {.call = call, .bank = call->kb->bank};
    const char *further = call_option(call, "variables");
    if (further && !declare_variables(&unifying, further))
        return EXIT_BAD_INPUT;
    Reader *reader = call->reader;
    if (!further && !reader->options.notation &&
        read_looks_like_prolog(reader, call->operands.at, 2)) {
        reader->options.notation = NOTATION_PROLOG;
        vec_push(reader->scratch, &reader->notes,
                 "read as Prolog, where capitals are variables; with --notation standard they are "
                 "constants");
    }
    const Term *terms[2];
    for (size_t i = 0; i < COUNT(terms); i++)
        terms[i] = read_term(call->reader, i ? "<second term>" : "<first term>",
                             call->operands.at[i], KIND_FUNCTION, &unifying.variables);
    if (!terms[0] || !terms[1])
        return EXIT_BAD_INPUT;

    Unification unification = unification_by_steps(call->arena, unifying.bank, terms[0], terms[1]);
    unifying.naming = (Naming){call->arena, .bank = unifying.bank};
    naming_claim_all(&unifying.naming, unifying.variables.at, unifying.variables.count);
    unifying.in_turn = is_too_long(&unifying, &unification, terms[0]);
    if (call_flag(call, "trace"))
        describe_steps(&unifying, &unification);
    if (unification.unified)
        describe_unifier(&unifying, &unification, terms[0]);
    else
        describe_failure(&unifying, &vec_last(&unification.comparisons), terms);
    if (unifying.in_turn) {
        data_bool(call->report->data, "triangular", true);
        report_printf(call->report, BLOCK_PARAGRAPH,
                      "Written out, a term would have more than %d symbols. So terms are shown as "
                      "given, and a bound variable in one stands for its own value.",
                      SYMBOLS_LIMIT);
    }
    return unification.unified ? EXIT_YES : EXIT_NO;
}

const Command unify_command = {
    .name = "unify",
    .usage = "A B",
    .summary = "Find the most general unifier of two terms or literals",
    .operands = 2,
    .options =
        (const Option[]){
            {"trace", OPTION_FLAG, NULL, "Show each comparison"},
            {"variables", OPTION_TEXT, "a,b", "Take these names as variables too, beside u to z"},
            {0},
        },
    .run = run_unify,
};
