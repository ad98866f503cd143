/* What Prolog would do rather than say: directives, side effects and built-in predicates. */
#include "read/prolog/load.h"

#include <unistd.h>

const char *prolog_builtin(PrologLoad *load, Symbol predicate)
{
    static const char effects[] =
        "write/1 write/2 writeln/1 writeln/2 writeq/1 print/1 write_canonical/1 write_term/2 nl/0 "
        "nl/1 tab/1 format/1 format/2 format/3 put_char/1 get_char/1 read/1 read/2 read_term/2 "
        "open/3 open/4 close/1 see/1 seen/0 tell/1 told/0 halt/0 halt/1 shell/1 shell/2 consult/1 "
        "assert/1 asserta/1 assertz/1 retract/1 retractall/1 abolish/1 nb_setval/2 nb_getval/2 "
        "b_setval/2 b_getval/2 recorda/3 recordz/3 recorded/3 erase/1 flag/3 random/1 random/3 "
        "random_between/3 random_member/2 get_time/1 throw/1 print_message/2 portray_clause/1";
    static const char others[] =
        "var/1 nonvar/1 atom/1 number/1 integer/1 float/1 atomic/1 compound/1 callable/1 ground/1 "
        "is_list/1 string/1 rational/1 functor/3 arg/3 copy_term/2 compare/3 succ/2 plus/3 "
        "between/3 "
        "call/1 call/2 call/3 call/4 call/5 once/1 ignore/1 forall/2 catch/3 repeat/0 tnot/1 "
        "clause/2 "
        "findall/3 findall/4 bagof/3 setof/3 aggregate/3 aggregate_all/3 current_predicate/1 "
        "name/2 atom_codes/2 atom_chars/2 char_code/2 atom_length/2 atom_concat/3 atom_number/2 "
        "atom_string/2 sub_atom/5 number_codes/2 number_chars/2 term_to_atom/2 upcase_atom/2 "
        "downcase_atom/2 atomic_list_concat/2 atomic_list_concat/3 string_concat/3 string_chars/2 "
        "string_length/2 split_string/4 sub_string/5 char_type/2 term_variables/2 phrase/2 "
        "phrase/3 "
        "unify_with_occurs_check/2 length/2 member/2 memberchk/2 append/2 append/3 reverse/2 "
        "nth0/3 "
        "nth1/3 last/2 select/3 permutation/2 sort/2 sort/4 msort/2 keysort/2 predsort/3 flatten/2 "
        "sum_list/2 sumlist/2 max_list/2 min_list/2 max_member/2 min_member/2 numlist/3 delete/3 "
        "subtract/3 union/3 intersection/3 subset/2 list_to_set/2 nextto/3 exclude/3 include/3 "
        "partition/4 maplist/2 maplist/3 maplist/4 foldl/4 abs/2 truncate/2 freeze/2 when/2";
    const SymbolInfo *info = symbol_info(load->bank, predicate);
    const char *name = string_format(load->scratch, "%s/%u", info->name, info->arity);
    const PrologTerm indicator = {.name = name, .size = (uint32_t)strlen(name)};
    if (prolog_among(&indicator, effects))
        return string_format(load->kept, "the side effect %s", name);
    if (prolog_among(&indicator, others) || strchr("-+*/\\^<>=~:.?@#&{", name[0]))
        return string_format(load->kept, "the built-in %s", name);
    return NULL;
}

void prolog_side_effects(PrologLoad *load, const PrologTerm *goal)
{
    for (uint32_t i = 0; i < goal->arity; i++)
        prolog_side_effects(load, &goal->args[i]);
    if (goal->kind != PROLOG_NAME || goal->arity != 1 ||
        !prolog_among(goal, "assert asserta assertz retract retractall"))
        return;
    const PrologTerm *head = &goal->args[0];
    head = prolog_is(head, ":-", 2) ? &head->args[0] : head;
    const Obstacle effect = {
        string_format(load->kept, "the side effect %s", prolog_indicator(load, goal)),
        prolog_span(load, goal)};
    if (head->kind == PROLOG_NAME)
        prolog_obstruct(load, prolog_predicate(load, head, head->arity), effect);
    else if (!load->any_change.cause)
        load->any_change = effect;
}

static void refuse(PrologLoad *load, const PrologTerm *goal, const char *fix, const char *why)
{
    diagnose(load->reader->errors, prolog_span(load, goal), fix,
             "the directive %s is not supported: %s", prolog_indicator(load, goal), why);
}

/* Closes the predicates of `p/1, q/2`. Tabling with modes would keep only some answers. */
static void declare(PrologLoad *load, const PrologTerm *term, bool defines)
{
    uint32_t arity;
    if (term->kind == PROLOG_LIST || prolog_is(term, ",", 2)) {
        for (uint32_t i = 0; i < term->arity; i++)
            declare(load, &term->args[i], defines);
    } else if (prolog_is(term, "as", 2)) {
        declare(load, &term->args[0], defines);
    } else if (prolog_is(term, "/", 2) && prolog_count(&term->args[1], UINT16_MAX, &arity)) {
        const uint32_t predicate = prolog_predicate(load, &term->args[0], arity);
        load->predicates.at[predicate].defined |= defines;
    } else if (term->kind == PROLOG_NAME && !defines && !prolog_is(term, "//", 2)) {
        prolog_obstruct(load, prolog_predicate(load, term, term->arity),
                        (Obstacle){"tabling with modes", prolog_span(load, term)});
    }
}

static void consult(PrologLoad *load, const PrologTerm *file)
{
    if (file->kind == PROLOG_LIST) {
        for (uint32_t i = 0; i < file->arity; i++)
            consult(load, &file->args[i]);
    } else if (prolog_is(file, "library", 1)) {
        /* The predicates of these are known, or are of no use in a rule. */
        if (!prolog_among(&file->args[0], "lists apply aggregate between aleph tabling clpfd"))
            load->library = prolog_span(load, file);
    } else if (file->kind == PROLOG_NAME && file->arity == 0) {
        const char *path = read_resolve(load->scratch, load->source->name,
                                        string_copy(load->scratch, file->name, file->size));
        const char *completed = string_format(load->scratch, "%s.pl", path);
        prolog_read_file(load, access(completed, F_OK) == 0 ? completed : path, load->role,
                         prolog_span(load, file));
    } else {
        diagnose(load->reader->errors, prolog_span(load, file), "write its path in quotes",
                 "this does not name a file");
    }
}

void prolog_directive(PrologLoad *load, const PrologTerm *goal)
{
    Reader *reader = load->reader;
    if (prolog_is(goal, ",", 2)) {
        prolog_directive(load, &goal->args[0]);
        prolog_directive(load, &goal->args[1]);
    } else if (goal->kind == PROLOG_LIST) {
        consult(load, goal);
    } else if (aleph_is_declaration(goal)) {
        vec_push(load->scratch, &load->declarations, goal);
    } else if (goal->arity && prolog_among(goal, "consult ensure_loaded include use_module")) {
        consult(load, &goal->args[0]);
    } else if (goal->arity && prolog_among(goal, "dynamic discontiguous multifile table")) {
        declare(load, &goal->args[0], !prolog_named(goal, "table"));
    } else if (prolog_among(goal, "begin_in_pos begin_in_neg")) {
        load->role = prolog_named(goal, "begin_in_pos") ? FILE_POSITIVE : FILE_NEGATIVE;
    } else if (prolog_among(goal, "begin_bg end_bg end_in_pos end_in_neg")) {
        load->role = FILE_BACKGROUND;
    } else if (prolog_named(goal, "op")) {
        refuse(load, goal, "write name(A, B) for A name B", "only the standard operators are read");
    } else if (prolog_among(goal, "if elif else endif")) {
        load->conditions += prolog_named(goal, "if") - prolog_named(goal, "endif");
    } else if (!prolog_among(goal, "style_check set_prolog_flag module encoding aleph "
                                   "aleph_read_all use_rendering meta_predicate")) {
        prolog_side_effects(load, goal);
        load->runs_goals = true;
        vec_push(reader->scratch, &reader->notes,
                 string_format(reader->scratch, "%s: the directive %s was not run.",
                               span_place(load->scratch, prolog_span(load, goal)),
                               prolog_indicator(load, goal)));
    }
}
