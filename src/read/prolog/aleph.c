/* Aleph's modes, determinations and settings. */
#include "read/prolog/load.h"

#include <stdlib.h>

enum { ARITY_LIMIT = 64, DEFAULT_CLAUSE_LENGTH = 4, DEFAULT_DEPTH = 2 };

bool aleph_is_declaration(const PrologTerm *goal)
{
    return goal->kind == PROLOG_NAME && goal->arity > 0 &&
           prolog_among(goal, "mode modeh modeb determination set aleph_set noset commutative "
                              "symmetric lazy_evaluate positive_only model abducible");
}

static void refuse(PrologLoad *load, const PrologTerm *where, const char *fix, const char *what)
{
    diagnose(load->reader->errors, prolog_span(load, where), fix, "%s is not supported", what);
}

static bool names_predicate(const PrologTerm *indicator, const PrologTerm *atom)
{
    uint32_t arity;
    return prolog_is(indicator, "/", 2) && prolog_same_name(&indicator->args[0], atom) &&
           prolog_count(&indicator->args[1], ARITY_LIMIT, &arity) && arity == atom->arity;
}

/* Whether a determination has the atom's predicate on that side. Without any, all modes count. */
static bool is_determined(const PrologLoad *load, const PrologTerm *atom, unsigned side)
{
    bool any = false;
    budget_spend(load->declarations.count);
    vec_each (goal, &load->declarations) {
        if (!prolog_is(*goal, "determination", 2))
            continue;
        if (names_predicate(&(*goal)->args[side], atom))
            return true;
        any = true;
    }
    return !any && side == 1;
}

static bool read_mode(PrologLoad *load, const PrologTerm *atom, bool head, Mode *mode)
{
    if (atom->kind != PROLOG_NAME || atom->arity > ARITY_LIMIT) {
        refuse(load, atom, "write it as in modeb(*, parent(+person, -person))", "this mode");
        return false;
    }
    const uint32_t predicate = prolog_predicate(load, atom, atom->arity);
    load->predicates.at[predicate].defined |= head;
    *mode = (Mode){load->predicates.at[predicate].symbol, atom->arity,
                   NEW_ARRAY(load->kept, Place, atom->arity), prolog_span(load, atom)};
    for (uint32_t i = 0; i < atom->arity; i++) {
        const PrologTerm *place = &atom->args[i];
        if (place->arity != 1 || !prolog_among(place, head ? "+ -" : "+ - #") ||
            place->args[0].kind != PROLOG_NAME || place->args[0].arity) {
            refuse(load, place,
                   head ? "a head's arguments are +type or -type"
                        : "a mode's arguments are +type, -type or #type",
                   string_format(load->scratch, "the mode argument %s",
                                 span_text(load->scratch, prolog_span(load, place))));
            return false;
        }
        mode->places[i] = (Place){.type = prolog_type(load, &place->args[0]),
                                  .flow = prolog_named(place, "+")   ? FLOW_INPUT
                                          : prolog_named(place, "-") ? FLOW_OUTPUT
                                                                     : FLOW_CONSTANT};
    }
    return true;
}

static void read_modes(PrologLoad *load, const PrologTerm *goal)
{
    const PrologTerm *atom = &goal->args[1];
    Mode mode;
    if ((prolog_named(goal, "modeh") ||
         (prolog_named(goal, "mode") && is_determined(load, atom, 0))) &&
        read_mode(load, atom, true, &mode))
        vec_push(load->kept, &load->bias->heads, mode);
    if (!prolog_named(goal, "modeh") && is_determined(load, atom, 1) &&
        read_mode(load, atom, false, &mode))
        vec_push(load->kept, &load->bias->bodies, mode);
}

/* Whether the setting lets Aleph accept false positives, or leave positives unexplained. */
static bool accepts_errors(const PrologTerm *name, const PrologTerm *value)
{
    const double number = value->kind == PROLOG_NUMBER ? strtod(value->name, NULL) : 0;
    return prolog_named(name, "minscore") ||
           (prolog_among(name, "noise minposfrac") && (number > 0 || prolog_named(value, "inf"))) ||
           (prolog_named(name, "minpos") && number > 1) ||
           (prolog_named(name, "minacc") && number < 1);
}

/* Appends the names of settings that only steer Aleph's greedy search to `steering`. */
static void read_setting(PrologLoad *load, const PrologTerm *goal, Strings *steering)
{
    const PrologTerm *name = &goal->args[0], *value = &goal->args[1];
    Bias *bias = load->bias;
    uint32_t number;
    if (prolog_among(name, "clauselength i")) {
        const bool length = prolog_named(name, "clauselength");
        if (!prolog_count(value, UINT16_MAX, &number) || number < 1U + length)
            refuse(load, value, "give a whole number that leaves room for a body", "this limit");
        else
            *(length ? &bias->max_body : &bias->max_depth) = number - length;
    } else if (prolog_among(name,
                            "nodes search evalfn m minscore minpos minposfrac minacc noise "
                            "openlist samplesize depth explore searchtime caching lazy_bottom "
                            "lazy_negs lazy_on_cost construct_bottom check_useless "
                            "check_redundant best")) {
        bias->noisy |= accepts_errors(name, value);
        vec_push(load->scratch, steering, string_copy(load->scratch, name->name, name->size));
    } else if (!prolog_among(name, "verbose verbosity interactive record recordfile rulefile print "
                                   "portray_examples portray_hypothesis portray_literals "
                                   "portray_search good goodfile test_pos test_neg")) {
        refuse(load, name, "remove it",
               string_format(load->scratch, "the Aleph setting %.*s", (int)name->size, name->name));
    }
}

/* Aleph calls these to prune or steer its search. */
static void refuse_hooks(PrologLoad *load)
{
    static const struct {
        const char *name;
        uint32_t arity;
    } hooks[] = {{"prune", 1}, {"false", 0}, {"aleph_false", 0}, {"refine", 2}, {"cost", 3}};
    vec_each (draft, &load->drafts) {
        const SymbolInfo *info =
            symbol_info(load->bank, load->predicates.at[draft->predicate].symbol);
        for (size_t i = 0; i < COUNT(hooks); i++)
            if (draft->statement->kind == STATEMENT_SENTENCE && info->arity == hooks[i].arity &&
                strcmp(info->name, hooks[i].name) == 0)
                diagnose(load->reader->errors, draft->statement->span, "remove its clauses",
                         "%s/%u changes Aleph's search, and is not supported", info->name,
                         info->arity);
    }
}

void aleph_read_bias(PrologLoad *load)
{
    Reader *reader = load->reader;
    if (!load->bias)
        *prolog_bias(load, prolog_span(load, load->declarations.at[0])) = (Bias){
            .max_body = DEFAULT_CLAUSE_LENGTH - 1, .max_depth = DEFAULT_DEPTH, .directed = true};
    Strings steering = {0};
    vec_each (place, &load->declarations) {
        const PrologTerm *goal = *place;
        if (goal->arity == 2 && prolog_among(goal, "mode modeh modeb"))
            read_modes(load, goal);
        else if (goal->arity == 2 && prolog_among(goal, "set aleph_set"))
            read_setting(load, goal, &steering);
        else if (!prolog_is(goal, "determination", 2) && !prolog_is(goal, "commutative", 1))
            refuse(load, goal, "remove it",
                   string_format(load->scratch, "the directive %s", prolog_indicator(load, goal)));
    }
    refuse_hooks(load);
    vec_each (head, &load->bias->heads)
        vec_each (body, &load->bias->bodies)
            load->bias->recursion |= body->predicate == head->predicate;
    if (steering.count)
        vec_push(reader->scratch, &reader->notes,
                 string_format(reader->scratch,
                               "Aleph's search is steered by %s. Learners here use their own%s.",
                               string_join(load->scratch, &steering, ", ", " and "),
                               load->bias->noisy ? ", and accept errors as with --noisy" : ""));
}
