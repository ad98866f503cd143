#include "read/prolog/builtins.h"

#include <stdio.h>
#include <string.h>

/* Each entry of `list` stands between spaces. */
static bool is_listed(const Bank *bank, Symbol predicate, const char *list)
{
    const SymbolInfo *info = symbol_info(bank, predicate);
    char entry[40];
    return snprintf(entry, sizeof entry, " %s/%u ", info->name, info->arity) < (int)sizeof entry &&
           strstr(list, entry);
}

bool prolog_is_reserved(const Bank *bank, Symbol predicate)
{
    return is_listed(
        bank, predicate,
        " abolish/1 arg/3 asserta/1 assertz/1 atom/1 atom_chars/2 atom_codes/2 atom_concat/3 "
        "atom_length/2 atomic/1 bagof/3 call/1 call/2 call/3 call/4 call/5 call/6 call/7 call/8 "
        "callable/1 catch/3 char_code/2 clause/2 close/1 close/2 compare/3 compound/1 copy_term/2 "
        "current_op/3 current_predicate/1 dynamic/1 findall/3 float/1 forall/2 functor/3 "
        "get_char/1 ground/1 halt/0 halt/1 integer/1 keysort/2 length/2 nl/0 nl/1 nonvar/1 "
        "number/1 number_chars/2 number_codes/2 once/1 op/3 open/3 open/4 phrase/2 phrase/3 "
        "put_char/1 read/1 read/2 read_term/2 repeat/0 retract/1 retractall/1 setof/3 sort/2 "
        "sub_atom/5 term_variables/2 throw/1 unify_with_occurs_check/2 var/1 write/1 write/2 "
        "write_canonical/1 write_term/2 writeq/1 writeq/2 ");
}

bool prolog_is_builtin(const Bank *bank, Symbol predicate)
{
    const char first = *symbol_name(bank, predicate);
    return (first && strchr("-+*/\\^<>=~:.?@#&{", first)) || prolog_is_reserved(bank, predicate) ||
           is_listed(
               bank, predicate,
               " writeln/1 print/1 tab/1 format/1 format/2 format/3 consult/1 assert/1 nb_setval/2 "
               "nb_getval/2 random/1 random/3 random_between/3 random_member/2 is_list/1 string/1 "
               "rational/1 succ/2 plus/3 between/3 ignore/1 tnot/1 findall/4 aggregate/3 "
               "aggregate_all/3 name/2 atom_number/2 atom_string/2 term_to_atom/2 upcase_atom/2 "
               "downcase_atom/2 atomic_list_concat/2 atomic_list_concat/3 string_concat/3 "
               "string_chars/2 string_length/2 char_type/2 member/2 memberchk/2 append/2 append/3 "
               "reverse/2 nth0/3 nth1/3 last/2 select/3 permutation/2 sort/4 msort/2 flatten/2 "
               "sum_list/2 sumlist/2 max_list/2 min_list/2 max_member/2 min_member/2 numlist/3 "
               "delete/3 subtract/3 union/3 intersection/3 subset/2 list_to_set/2 nextto/3 "
               "exclude/3 include/3 partition/4 maplist/2 maplist/3 maplist/4 foldl/4 abs/2 "
               "truncate/2 dif/2 fail/0 ");
}

const char *prolog_builtin_fix(const Bank *bank, Symbol predicate)
{
    /* dif, fail and forall are read in rules, so only a query can miss them. */
    static const struct {
        const char *predicates, *fix;
    } fixes[] = {
        {" write/1 write/2 writeln/1 writeq/1 print/1 nl/0 nl/1 tab/1 format/1 format/2 "
         "put_char/1 ",
         "remove the goal, which only prints; a query shows its answers"},
        {" succ/2 ", "for `succ(X, Y)`, write `Y is X + 1`, or `Y > 0, X is Y - 1` if Y is known"},
        {" plus/3 ", "for `plus(X, Y, Z)`, write `Z is X + Y`"},
        {" abs/2 ", "for `abs(X, Y)`, write `Y is abs(X)`"},
        {" between/3 ", "for `between(1, 3, X)`, write `(X = 1 ; X = 2 ; X = 3)`, or "
                        "`1 =< X, X =< 3` if X is known"},
        {" member/2 ", "for `member(X, [a, b])`, write `(X = a ; X = b)`"},
        {" @</2 @>/2 ", "if it only tells two values apart, write `X \\= Y`; each pair is then "
                        "found in both orders"},
        {" findall/3 bagof/3 setof/3 aggregate_all/3 ",
         "ask for the goal inside it, and all its answers are listed"},
        {" call/1 once/1 ", "write the goal itself; all its answers then count"},
        {" dif/2 ", "write `X \\= Y`, after the goals that give both a value"},
        {" fail/0 ", "write `false`"},
        {" forall/2 ", "for `forall(p(X), q(X))`, write `forall X (p(X) => q(X))`"},
    };
    for (size_t i = 0; i < COUNT(fixes); i++)
        if (is_listed(bank, predicate, fixes[i].predicates))
            return fixes[i].fix;
    return "no built-in is run: say what it would give with facts, under a name of your own";
}
