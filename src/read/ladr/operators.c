#include "read/ladr/operators.h"

#include <stdlib.h>
#include <string.h>

Operator ladr_operator(const LadrParser *parser, Name name)
{
    const uint64_t *bits = map_find(&parser->dialect->operators, hash_bytes(name.at, name.size));
    return (Operator){.bits = bits ? *bits : 0};
}

static void operator_set(LadrParser *parser, Name name, Operator sign)
{
    LadrDialect *dialect = parser->dialect;
    *map_at(parser->reader->kb->arena, &dialect->operators, hash_bytes(name.at, name.size)) =
        sign.bits;
    dialect->longest_sign = MAX(dialect->longest_sign, name.size);
}

static void declare(LadrParser *parser, Name name, unsigned precedence, Fixity fixity)
{
    Operator sign = ladr_operator(parser, name);
    if (fixity <= INFIX_RIGHT || fixity == ORDINARY) {
        sign.binary_precedence = fixity == ORDINARY ? 0 : precedence;
        sign.binary_fixity = fixity;
    }
    if (fixity > INFIX_RIGHT) {
        sign.unary_precedence = fixity == ORDINARY ? 0 : precedence;
        sign.unary_fixity = fixity;
    }
    operator_set(parser, name, sign);
}

static void declare_each(LadrParser *parser, const char *names, unsigned precedence, Fixity fixity,
                         Meaning meaning)
{
    for (Name name = {names, 0}; *name.at; name.at += name.size + (name.at[name.size] == ' ')) {
        name.size = strcspn(name.at, " ");
        operator_set(parser, name, (Operator){.meaning = meaning});
        declare(parser, name, precedence, fixity);
    }
}

void ladr_declare_standard(LadrParser *parser)
{
    static const struct {
        const char *names;
        unsigned precedence;
        Fixity fixity;
        Meaning meaning;
    } standard[] = {
        {"#", 810, INFIX_RIGHT, MEANS_ATTRIBUTE},
        {"<->", 800, INFIX, MEANS_IFF},
        {"->", 800, INFIX, MEANS_IMPLIES},
        {"<-", 800, INFIX, MEANS_IF},
        {"| ||", 790, INFIX_RIGHT, MEANS_OR},
        {"& &&", 780, INFIX_RIGHT, MEANS_AND},
        {"=", 700, INFIX, MEANS_EQUAL},
        {"!=", 700, INFIX, MEANS_UNEQUAL},
        {"== !== < <= > >= @< @<= @> @>=", 700, INFIX, MEANS_NOTHING},
        {"+ * @ / \\ ^ v", 500, INFIX, MEANS_NOTHING},
        {"-", 350, PREFIX, MEANS_NOT},
        {"'", 300, POSTFIX, MEANS_NOTHING},
        {"all", 0, ORDINARY, MEANS_ALL},
        {"exists", 0, ORDINARY, MEANS_EXISTS},
        {"$T", 0, ORDINARY, MEANS_TRUE},
        {"$F", 0, ORDINARY, MEANS_FALSE},
    };
    for (size_t i = 0; i < COUNT(standard); i++)
        declare_each(parser, standard[i].names, standard[i].precedence, standard[i].fixity,
                     standard[i].meaning);
}

void ladr_declare_arithmetic(LadrParser *parser)
{
    declare(parser, name_of("+"), 490, INFIX_RIGHT);
    declare(parser, name_of("*"), 470, INFIX_RIGHT);
    declare(parser, name_of("/"), 460, INFIX);
    declare(parser, name_of("mod"), 460, INFIX);
}

/* ---- Commands */

Name ladr_unquoted(const Item *item)
{
    const Name text = ladr_text(item->span);
    return item->kind == ITEM_QUOTED ? (Name){text.at + 1, text.size - 2} : text;
}

Name ladr_symbol_of(const Item *run)
{
    const Item *item = run ? run->inside : NULL;
    return item && !item->next && item->kind <= ITEM_QUOTED ? ladr_unquoted(item) : name_of("");
}

static size_t place_among(Name name, const char *const *words, size_t count)
{
    size_t place = 0;
    while (place < count && !name_equal(name, name_of(words[place])))
        place++;
    return place;
}

bool ladr_declare(LadrParser *parser, Span command, const Item *arguments)
{
    static const char *const fixities[] = {"infix",         "infix_left",   "infix_right",
                                           "prefix",        "prefix_paren", "postfix",
                                           "postfix_paren", "ordinary"};
    const Name digits = ladr_symbol_of(arguments);
    const bool numbered = ladr_is_numeral(digits);
    const unsigned long precedence = numbered ? strtoul(digits.at, NULL, 10) : 0;
    const Item *type = numbered ? arguments->next : arguments, *symbols = type ? type->next : NULL;
    const size_t fixity = place_among(ladr_symbol_of(type), fixities, COUNT(fixities));
    bool sound = symbols && !symbols->next && fixity < COUNT(fixities) &&
                 (fixity == ORDINARY || (precedence > 0 && precedence <= TOP_PRECEDENCE));
    if (sound && symbols->inside->kind == ITEM_LIST && !symbols->inside->next)
        symbols = symbols->inside->inside;
    for (; sound && symbols; symbols = symbols->next) {
        sound = ladr_symbol_of(symbols).size > 0;
        declare(parser, ladr_symbol_of(symbols), precedence, fixity);
    }
    return sound || diagnose(parser->reader->errors, command,
                             "write it as in op(400, infix_left, [\"+\", \"*\"])",
                             "op takes a precedence from 1 to %d, a type such as infix, prefix or "
                             "postfix, and symbols",
                             TOP_PRECEDENCE);
}

/* The new symbol is written as the old one was. The old one stays an operator, without meaning. */
bool ladr_redeclare(LadrParser *parser, Span command, const Item *arguments)
{
    static const char *const meanings[] = {"true",
                                           "false",
                                           "negation",
                                           "disjunction",
                                           "conjunction",
                                           "implication",
                                           "backward_implication",
                                           "equivalence",
                                           "universal_quantification",
                                           "existential_quantification",
                                           "equality",
                                           "negated_equality",
                                           "attribute"};
    const Meaning meaning = 1 + place_among(ladr_symbol_of(arguments), meanings, COUNT(meanings));
    const Name name = ladr_symbol_of(arguments->next);
    if (meaning > MEANS_ATTRIBUTE || name.size == 0 || arguments->next->next)
        return diagnose(parser->reader->errors, command,
                        "write it as in redeclare(negation, \"~\")",
                        "redeclare takes an operation such as conjunction, and a symbol");
    Operator heir = {.meaning = meaning};
    bool found = false;
    vec_each (entry, &parser->dialect->operators.entries) {
        budget_spend(1);
        Operator old = {.bits = entry->value};
        if (old.meaning != meaning)
            continue;
        heir = found ? heir : old;
        found = true;
        old.meaning = MEANS_NOTHING;
        entry->value = old.bits;
    }
    operator_set(parser, name, heir);
    return true;
}
