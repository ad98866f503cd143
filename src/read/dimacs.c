/* DIMACS CNF: a header, and clauses as numbers that end in 0. Variable n is the proposition xn. */
#include "read/lines.h"
#include "read/problem.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { NUMBER_DIGITS = 9, UNUSED_LIMIT = 100000 };

typedef struct {
    Reader *reader;
    Arena *scratch;
    const Source *source;
    ProblemFile *file;
    Span header; /* Nowhere if there is none. */
    size_t declared_variables, declared_clauses;
    size_t greatest, clauses;
    Map literals; /* Twice a variable, plus 1 if negated, to its formula. */
    Formulas clause;
    Span span; /* Of the clause so far. */
} Dimacs;

static Span span_of(const Dimacs *dimacs, const char *start, const char *end)
{
    return (Span){dimacs->source, start - dimacs->source->text, end - dimacs->source->text};
}

/* Returns the end of the digits, or NULL if they are not a whole word of a sensible size. */
static const char *read_number(const char *at, size_t *value)
{
    const char *start = at;
    for (*value = 0; isdigit((uint8_t)*at) && at - start < NUMBER_DIGITS; at++)
        *value = 10 * *value + (size_t)(*at - '0');
    return at > start && (!*at || line_skip_space(at) > at) ? at : NULL;
}

static bool read_header(Dimacs *dimacs, Name line)
{
    Diagnostics *errors = dimacs->reader->errors;
    const Span span = span_of(dimacs, line.at, line.at + line.size);
    if (dimacs->header.source || dimacs->clauses || dimacs->clause.count)
        return diagnose(errors, span, "give each problem a file of its own",
                        "the header must come once, before the clauses");
    dimacs->header = span;
    const char *kind = line_skip_space(line.at + 1), *at = line_after_word(kind, "cnf");
    if (!at)
        return diagnose(errors, span, "write clauses without weights, under `p cnf`",
                        "of the DIMACS formats only cnf is read, and this is %.*s",
                        (int)MIN(strcspn(kind, " \t\r\n"), 20), kind);
    at = read_number(line_skip_space(at), &dimacs->declared_variables);
    at = at ? read_number(line_skip_space(at), &dimacs->declared_clauses) : NULL;
    const char *end = line.at + line.size;
    return (at && at <= end && (line_skip_space(at) >= end || !*line_skip_space(at))) ||
           diagnose(errors, span, "write it as in `p cnf 3 2`, for 3 variables and 2 clauses",
                    "the header needs two numbers of at most %d digits", NUMBER_DIGITS);
}

static const Formula *literal_of(Dimacs *dimacs, size_t variable, bool negated)
{
    const Formula *formula = map_pointer(&dimacs->literals, 2 * variable + negated);
    if (formula)
        return formula;
    Kb *kb = dimacs->reader->kb;
    if (negated) {
        formula = formula_not(kb->arena, literal_of(dimacs, variable, false));
    } else {
        char name[NUMBER_DIGITS + 16];
        const int size = snprintf(name, sizeof name, "x%zu", variable);
        const Symbol symbol = symbol_intern(kb->bank, KIND_PREDICATE, name, size, 0);
        formula = formula_atom(kb->arena, term_make(kb->bank, symbol, NULL));
    }
    *map_at(dimacs->scratch, &dimacs->literals, 2 * variable + negated) = (uintptr_t)formula;
    return formula;
}

static void end_clause(Dimacs *dimacs)
{
    const Formula *clause = formula_junction(dimacs->reader->kb->arena, FORMULA_OR,
                                             dimacs->clause.at, dimacs->clause.count);
    vec_push(dimacs->reader->scratch, &dimacs->file->formulas,
             (InputFormula){.role_name = "axiom", .formula = clause, .span = dimacs->span});
    dimacs->clause.count = 0;
    dimacs->clauses++;
}

static bool refuse_word(const Dimacs *dimacs, const char *word, Name line)
{
    const Span span = span_of(dimacs, word, word + strcspn(word, " \t\r\n"));
    if (word == line.at && line_after_word(word, "a e"))
        return diagnose(dimacs->reader->errors, span, "leave the quantifiers out",
                        "quantified formulas (QDIMACS) are not read");
    if (word == line.at && *word == 'x')
        return diagnose(dimacs->reader->errors, span, "write ordinary clauses instead",
                        "XOR clauses are not read");
    return diagnose(dimacs->reader->errors, span,
                    "write a clause as in `1 -2 0`, and start a comment with c",
                    "a literal is a whole number of at most %d digits", NUMBER_DIGITS);
}

static bool read_literals(Dimacs *dimacs, Name line)
{
    for (const char *word = line.at, *end; word < line.at + line.size;
         word = line_skip_space(end)) {
        if (dimacs->clause.count == 0 && line_after_word(word, "c # % //"))
            break;
        size_t variable;
        end = read_number(word + (*word == '-' || *word == '+'), &variable);
        if (!end || (variable == 0 && *word == '-'))
            return refuse_word(dimacs, word, line);
        budget_spend(8);
        const Span span = span_of(dimacs, word, end);
        dimacs->span =
            (Span){span.source, dimacs->clause.count ? dimacs->span.start : span.start, span.end};
        dimacs->greatest = MAX(dimacs->greatest, variable);
        if (variable == 0)
            end_clause(dimacs);
        else
            vec_push(dimacs->scratch, &dimacs->clause, literal_of(dimacs, variable, *word == '-'));
    }
    return true;
}

/* SATLIB's files end in a line with % and one with 0, which is not an empty clause. */
static bool is_trailer(const char *after_last, Name line)
{
    return *line_skip_space(after_last) == '%' && line.at[0] == '0' &&
           !*line_skip_space(line.at + 1);
}

static bool read_lines(Dimacs *dimacs)
{
    Name line;
    for (const char *at = dimacs->source->text, *before = at; line_next(&at, &line); before = at) {
        if (line.at[0] == 'c' || is_trailer(before, line))
            continue;
        /* So is a lone 0 after all the declared clauses. */
        if (line.at[0] == '0' && !*line_skip_space(line.at + 1) && dimacs->clause.count == 0 &&
            dimacs->header.source && dimacs->clauses == dimacs->declared_clauses)
            break;
        if (!(line.at[0] == 'p' ? read_header(dimacs, line) : read_literals(dimacs, line)))
            return false;
    }
    return true;
}

/* Too few clauses mean that the file was cut short, or that some lack their 0. */
static bool check_counts(Dimacs *dimacs)
{
    Reader *reader = dimacs->reader;
    const bool open = dimacs->clause.count > 0;
    if (open && (!dimacs->header.source || dimacs->clauses + 1 != dimacs->declared_clauses))
        return diagnose(reader->errors, dimacs->span, "end each clause with 0",
                        "this clause does not end");
    if (open)
        end_clause(dimacs);
    if (!dimacs->header.source)
        return dimacs->clauses > 0 || diagnose(reader->errors, (Span){dimacs->source, 0, 0}, NULL,
                                               "the file has neither a header nor a clause");
    const char *header =
        string_format(dimacs->scratch, "p cnf %zu %zu",
                      MAX(dimacs->greatest, dimacs->declared_variables), dimacs->clauses);
    if (dimacs->clauses < dimacs->declared_clauses)
        return diagnose(reader->errors, dimacs->header,
                        string_format(dimacs->scratch,
                                      "if none is missing and each ends in 0, write `%s`", header),
                        "the header promises %zu clauses, but the file has %zu",
                        dimacs->declared_clauses, dimacs->clauses);
    if (dimacs->clauses > dimacs->declared_clauses || dimacs->greatest > dimacs->declared_variables)
        vec_push(reader->scratch, &reader->notes,
                 string_format(reader->scratch,
                               "%s: the header counts too few, and is read as `%s`",
                               span_place(dimacs->scratch, dimacs->header), header));
    return true;
}

static bool add_unused(Dimacs *dimacs)
{
    size_t unused = 0;
    dimacs->span = dimacs->header;
    for (size_t variable = 1; variable <= dimacs->declared_variables; variable++) {
        budget_spend(3);
        if (map_find(&dimacs->literals, 2 * variable))
            continue;
        if (++unused > UNUSED_LIMIT)
            return diagnose(dimacs->reader->errors, dimacs->header,
                            "number the variables without gaps, or use `prove`",
                            "more than %d variables are in no clause, which is the limit",
                            UNUSED_LIMIT);
        vec_push(dimacs->scratch, &dimacs->clause, literal_of(dimacs, variable, false));
        vec_push(dimacs->scratch, &dimacs->clause, literal_of(dimacs, variable, true));
        end_clause(dimacs);
    }
    return true;
}

bool dimacs_read(Reader *reader, const Source *source, bool every_variable, ProblemFile *file)
{
    Dimacs dimacs = {reader, arena_new(reader->scratch), source, .file = file};
    const bool sound =
        read_lines(&dimacs) && check_counts(&dimacs) && (!every_variable || add_unused(&dimacs));
    arena_free(dimacs.scratch);
    return sound;
}
