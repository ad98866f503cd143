/* Prolog files and tasks as statements: facts and examples here, rules in rule.c. */
#include "read/prolog/load.h"

#include "logic/number.h"

#include <ctype.h>
#include <dirent.h>
#include <sys/stat.h>

uint32_t prolog_predicate(PrologLoad *load, const PrologTerm *name, uint32_t arity)
{
    if (load->recent) { /* Facts of one predicate mostly stand together. */
        const SymbolInfo *info =
            symbol_info(load->bank, load->predicates.at[load->recent - 1].symbol);
        if (info->arity == arity && prolog_named(name, info->name))
            return load->recent - 1;
    }
    const Symbol symbol = symbol_intern(load->bank, KIND_PREDICATE, name->name, name->size, arity);
    uint64_t *known = map_at(load->scratch, &load->predicate_of, symbol);
    if (!*known) {
        vec_push(load->scratch, &load->predicates, (PrologPredicate){.symbol = symbol});
        *known = load->predicates.count;
    }
    load->recent = (uint32_t)*known;
    return load->recent - 1;
}

uint32_t prolog_use(PrologLoad *load, const PrologTerm *name, uint32_t arity)
{
    const uint32_t predicate = prolog_predicate(load, name, arity);
    if (!load->predicates.at[predicate].first_use.source)
        load->predicates.at[predicate].first_use = prolog_span(load, name);
    return predicate;
}

void prolog_obstruct(PrologLoad *load, uint32_t predicate, Obstacle obstacle)
{
    if (!load->predicates.at[predicate].obstacle.cause)
        load->predicates.at[predicate].obstacle = obstacle;
}

const char *prolog_indicator(PrologLoad *load, const PrologTerm *term)
{
    return string_format(load->kept, "%.*s/%u", (int)term->size, term->name, term->arity);
}

static const Term *ground_application(PrologLoad *load, Symbol symbol, const PrologTerm *term,
                                      Obstacle *obstacle)
{
    const size_t base = load->terms.count;
    for (uint32_t i = 0; i < term->arity && !obstacle->cause; i++)
        vec_push(load->scratch, &load->terms, prolog_ground(load, &term->args[i], obstacle));
    load->terms.count = base;
    return obstacle->cause
               ? NULL
               : term_make(load->bank, symbol, term->arity ? load->terms.at + base : NULL);
}

const Term *prolog_ground(PrologLoad *load, const PrologTerm *term, Obstacle *obstacle)
{
    if (term->kind == PROLOG_NAME && term->arity == 0)
        return term_constant(load->bank, term->name, term->size);
    if (term->kind == PROLOG_NAME)
        return ground_application(
            load, symbol_intern(load->bank, KIND_FUNCTION, term->name, term->size, term->arity),
            term, obstacle);
    const Term *number =
        term->kind == PROLOG_NUMBER ? number_parse(load->bank, term->name, term->size) : NULL;
    if (!number)
        *obstacle = (Obstacle){term->kind == PROLOG_LIST     ? "a list"
                               : term->kind == PROLOG_NUMBER ? "a number that is too large"
                                                             : "a variable inside a compound term",
                               prolog_span(load, term)};
    return number;
}

static Statement *statement_new(PrologLoad *load, StatementKind kind, Span span)
{
    Statement *statement = NEW(load->kept, Statement);
    statement->kind = kind;
    statement->span = span;
    return statement;
}

static bool has_variable(const PrologTerm *term)
{
    for (uint32_t i = 0; i < term->arity; i++)
        if (has_variable(&term->args[i]))
            return true;
    return term->kind == PROLOG_VARIABLE;
}

static void add_example(PrologLoad *load, const PrologTerm *atom, bool positive, Span span)
{
    Obstacle obstacle = {0};
    const Term *ground = NULL;
    if (atom->kind != PROLOG_NAME || prolog_is(atom, ":-", 2) || has_variable(atom)) {
        obstacle = (Obstacle){"something other than a ground atom", prolog_span(load, atom)};
    } else {
        const uint32_t goal = prolog_predicate(load, atom, atom->arity);
        load->predicates.at[goal].defined = true;
        ground = ground_application(load, load->predicates.at[goal].symbol, atom, &obstacle);
    }
    if (!ground) {
        diagnose(load->reader->errors, obstacle.span,
                 "name each object by a constant, and describe it by facts",
                 "this example holds %s, which is not supported", obstacle.cause);
        return;
    }
    Statement *statement = statement_new(load, STATEMENT_EXAMPLE, span);
    statement->classification = (Literal){ground, positive};
    vec_push(load->scratch, &load->examples, statement);
}

static Draft *facts_block(PrologLoad *load, uint32_t predicate, Span span)
{
    uint32_t *block = &load->predicates.at[predicate].block;
    if (!*block || load->drafts.at[*block - 1].statement->span.source != span.source) {
        vec_push(load->scratch, &load->drafts,
                 (Draft){statement_new(load, STATEMENT_FACTS, span), predicate,
                         .args = NEW(load->scratch, TermIds)});
        *block = (uint32_t)load->drafts.count;
    }
    return &load->drafts.at[*block - 1];
}

static void add_fact(PrologLoad *load, uint32_t predicate, const PrologTerm *fact)
{
    Draft *block = facts_block(load, predicate, prolog_span(load, fact));
    vec_push(load->kept, &block->starts, fact->start);
    for (uint32_t i = 0; i < fact->arity; i++) {
        vec_push(load->kept, block->args, 0);
        if (constants_request(load->constants, &fact->args[i], block->args, block->args->count - 1))
            continue;
        Obstacle obstacle = {0};
        const Term *argument = prolog_ground(load, &fact->args[i], &obstacle);
        if (argument)
            vec_last(block->args) = argument->id;
        else
            prolog_obstruct(load, predicate, obstacle);
    }
}

static bool is_label(const PrologTerm *head)
{
    return prolog_is(head, "pos", 1) || prolog_is(head, "neg", 1);
}

static void add_definition(PrologLoad *load, const PrologTerm *clause, const PrologTerm *head,
                           const PrologTerm *body)
{
    const Span span = prolog_span(load, clause);
    if (head->kind != PROLOG_NAME || (head->arity == 2 && !isalpha((unsigned char)head->name[0]) &&
                                      prolog_among(head, ", ; : :- -> = < >"))) {
        diagnose(load->reader->errors, prolog_span(load, head), "end each clause with `.`",
                 "a clause must start with one predicate and its arguments");
        return;
    }
    const uint32_t predicate = prolog_predicate(load, head, head->arity);
    load->predicates.at[predicate].defined = true;
    if (!body && !has_variable(head)) {
        add_fact(load, predicate, head);
        return;
    }
    Statement *statement = statement_new(load, STATEMENT_SENTENCE, span);
    statement->sentence = prolog_rule(load, predicate, head, body);
    vec_push(load->scratch, &load->drafts, (Draft){statement, .predicate = predicate});
}

/* A grammar rule, or one with single-sided unification. */
static void add_foreign_rule(PrologLoad *load, const PrologTerm *clause)
{
    const bool grammar = prolog_named(clause, "-->");
    const PrologTerm *head = &clause->args[0];
    head = prolog_is(head, ",", 2) ? &head->args[0] : head;
    prolog_obstruct(
        load, prolog_predicate(load, head, head->arity + (grammar ? 2 : 0)),
        (Obstacle){grammar ? "a grammar rule" : "a rule with =>", prolog_span(load, clause)});
}

static bool keep_declaration(const PrologTerm *clause, void *context)
{
    PrologLoad *load = context;
    vec_push(load->scratch, &load->declarations, arena_copy(load->scratch, clause, sizeof *clause));
    return true;
}

static bool visit_clause(const PrologTerm *clause, void *context)
{
    PrologLoad *load = context;
    const Span span = prolog_span(load, clause);
    const bool is_rule = prolog_is(clause, ":-", 2);
    const PrologTerm *head = is_rule ? &clause->args[0] : clause;
    if (prolog_is(clause, ":-", 1) || prolog_is(clause, "?-", 1)) {
        prolog_directive(load, &clause->args[0]);
        return true;
    }
    if (load->conditions > 0)
        diagnose(load->reader->errors, span, "keep one branch, without the directives",
                 "this clause depends on the directive if/1, which is not supported");
    else if (load->role == FILE_POSITIVE || load->role == FILE_NEGATIVE)
        add_example(load, clause, load->role == FILE_POSITIVE, span);
    else if (is_label(head) && is_rule && load->role == FILE_MIXED)
        diagnose(load->reader->errors, span, "list the examples as facts",
                 "a rule for %s would compute examples, and Prolog is read but never run",
                 prolog_indicator(load, head));
    else if (is_label(head) && !is_rule && head->args[0].kind != PROLOG_NUMBER &&
             (head->args[0].arity > 0 || load->role == FILE_MIXED))
        add_example(load, &head->args[0], prolog_named(head, "pos"), span);
    else if (prolog_is(head, "head_pred", 2))
        diagnose(load->reader->errors, span, "move it to a file whose name ends in bias.pl",
                 "head_pred/2 belongs to a Popper bias");
    else if (prolog_is(clause, "-->", 2) || prolog_is(clause, "=>", 2))
        add_foreign_rule(load, clause);
    else
        add_definition(load, clause, head, is_rule ? &clause->args[1] : NULL);
    return false;
}

static bool ends_with(const char *text, const char *ending)
{
    const size_t size = strlen(text), wanted = strlen(ending);
    return size >= wanted && strcasecmp(text + size - wanted, ending) == 0;
}

/* Whether the file is new to the load, however its path is spelled. */
static bool first_visit(PrologLoad *load, const char *path)
{
    struct stat file, other;
    if (stat(path, &file) != 0)
        return true;
    vec_each (known, &load->paths)
        if (stat(*known, &other) == 0 && other.st_dev == file.st_dev && other.st_ino == file.st_ino)
            return false;
    vec_push(load->scratch, &load->paths, path);
    return true;
}

void prolog_read_file(PrologLoad *load, const char *path, FileRole role, Span from)
{
    Source *source =
        first_visit(load, path) ? read_source(load->reader, load->kept, path, from) : NULL;
    if (!source)
        return;
    const PrologLoad outer = *load;
    const bool is_bias = ends_with(path, "bias.pl");
    load->source = source;
    load->role = role;
    Arena *cache = arena_new(load->scratch);
    load->constants = constants_new(cache, load->bank, source->size);
    load->declarations = (PrologTerms){0};
    const size_t errors = load->reader->errors->count;
    prolog_parse(&(PrologParser){.arena = load->scratch,
                                 .source = source,
                                 .errors = load->reader->errors,
                                 .answer_sets = is_bias,
                                 .visit = is_bias ? keep_declaration : visit_clause,
                                 .context = load});
    constants_flush(load->constants);
    arena_free(cache);
    load->constants = outer.constants;
    if (is_bias && errors == load->reader->errors->count)
        popper_read_bias(load);
    else if (!is_bias && load->declarations.count)
        aleph_read_bias(load);
    load->source = outer.source;
    load->role = outer.role;
    load->declarations = outer.declarations;
}

Bias *prolog_bias(PrologLoad *load, Span span)
{
    if (!load->bias) {
        load->bias = NEW(load->kept, Bias);
        load->bias_span = span;
    }
    return load->bias;
}

uint32_t prolog_type(PrologLoad *load, const PrologTerm *name)
{
    Strings *types = &load->bias->types;
    for (uint32_t i = 0; i < types->count; i++)
        if (prolog_named(name, types->at[i]))
            return i + 1;
    vec_push(load->kept, types, string_copy(load->kept, name->name, name->size));
    return (uint32_t)types->count;
}

/* ---- The end of a load */

/* A predicate that nothing defines is empty, unless Prolog or a library would supply it. */
static void obstruct_undefined(PrologLoad *load)
{
    const Theory *earlier = kb_theory(load->reader->kb);
    vec_each (predicate, &load->predicates) {
        if (predicate->defined || predicate->obstacle.cause || !predicate->first_use.source ||
            theory_is_closed(earlier, predicate->symbol))
            continue;
        const char *cause = prolog_builtin(load, predicate->symbol);
        if (!cause && load->library.source)
            cause =
                string_format(load->kept, "%s, which only the library loaded at %s could define",
                              symbol_name(load->bank, predicate->symbol),
                              span_place(load->scratch, load->library));
        predicate->obstacle = (Obstacle){cause, predicate->first_use};
    }
}

static void spread_obstacles(PrologLoad *load)
{
    Indexes blocked = {0};
    for (uint32_t i = 0; i < load->predicates.count; i++)
        if (load->predicates.at[i].obstacle.cause)
            vec_push(load->scratch, &blocked, i);
    while (blocked.count) {
        const PrologPredicate *used = &load->predicates.at[vec_pop(&blocked)];
        vec_each (caller, &used->callers) {
            if (!load->predicates.at[*caller].obstacle.cause)
                vec_push(load->scratch, &blocked, *caller);
            prolog_obstruct(load, *caller, used->obstacle);
        }
    }
}

static void add_drafts(PrologLoad *load)
{
    vec_each (draft, &load->drafts) {
        const PrologPredicate *predicate = &load->predicates.at[draft->predicate];
        if (predicate->obstacle.cause)
            continue;
        if (draft->statement->kind == STATEMENT_FACTS) {
            Facts *facts = NEW(load->kept, Facts);
            *facts = (Facts){predicate->symbol, symbol_info(load->bank, predicate->symbol)->arity,
                             draft->starts.count, draft->args->at, draft->starts.at};
            draft->statement->facts = facts;
        }
        kb_add(load->reader->kb, draft->statement);
    }
}

static void close_predicates(PrologLoad *load, Span span)
{
    Reader *reader = load->reader;
    Symbols *closed = NEW(load->kept, Symbols);
    Strings omitted = {0};
    vec_each (predicate, &load->predicates) {
        if (!predicate->obstacle.cause) {
            vec_push(load->kept, closed, predicate->symbol);
            continue;
        }
        Statement *statement = statement_new(load, STATEMENT_LEFT_OUT, predicate->obstacle.span);
        const LeftOut left_out = {predicate->symbol, predicate->obstacle.cause};
        statement->left_out = arena_copy(load->kept, &left_out, sizeof left_out);
        kb_add(reader->kb, statement);
        if (predicate->defined)
            vec_push(load->scratch, &omitted,
                     string_format(load->scratch, "%s (%s)",
                                   symbol_name(load->bank, predicate->symbol), left_out.cause));
    }
    if (omitted.count)
        vec_push(reader->scratch, &reader->notes,
                 string_format(reader->scratch, "Left out, so that nothing may depend on it: %s.",
                               string_join(load->scratch, &omitted, ", ", " and ")));
    if (closed->count) {
        Statement *statement = statement_new(load, STATEMENT_CLOSED, span);
        statement->closed = closed;
        kb_add(reader->kb, statement);
    }
}

static void add_statements(PrologLoad *load, Span from)
{
    Kb *kb = load->reader->kb;
    obstruct_undefined(load);
    spread_obstacles(load);
    const size_t before = kb->statements.count;
    add_drafts(load);
    vec_each (example, &load->examples)
        kb_add(kb, *example);
    if (load->bias) {
        Statement *statement = statement_new(load, STATEMENT_BIAS, load->bias_span);
        statement->bias = load->bias;
        kb_add(kb, statement);
    }
    if (!from.source && kb->statements.count > before)
        from = (Span){vec_last(&kb->statements)->span.source, 0, 0};
    close_predicates(load, from);
}

/* ---- Tasks */

static bool exists(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0;
}

static void read_aleph_task(PrologLoad *load, const char *path, Span from)
{
    const int stem = (int)strlen(path) - 2;
    const char *negatives = string_format(load->scratch, "%.*s.n", stem, path);
    prolog_read_file(load, string_format(load->scratch, "%.*s.b", stem, path), FILE_BACKGROUND,
                     from);
    prolog_read_file(load, string_format(load->scratch, "%.*s.f", stem, path), FILE_POSITIVE, from);
    if (exists(negatives))
        prolog_read_file(load, negatives, FILE_NEGATIVE, from);
}

static void close_folder(void *folder)
{
    closedir(folder);
}

/* The path of the folder's .b file, if it has just one. */
static const char *only_aleph_task(PrologLoad *load, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return NULL;
    arena_defer(load->scratch, close_folder, folder);
    const char *task = NULL;
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (entry->d_name[0] != '.' && ends_with(entry->d_name, ".b") && ++count == 1)
            task = string_format(load->scratch, "%s%s", path, entry->d_name);
    return count == 1 ? task : NULL;
}

static void read_folder(PrologLoad *load, const char *path, Span from)
{
    const char *folder =
        string_format(load->scratch, "%s%s", path, ends_with(path, "/") ? "" : "/");
    const char *bias = string_format(load->scratch, "%sbias.pl", folder);
    const char *background = string_format(load->scratch, "%sbk.pl", folder);
    const char *aleph = exists(background) ? NULL : only_aleph_task(load, folder);
    if (aleph) {
        read_aleph_task(load, aleph, from);
    } else if (!exists(background) && !exists(bias)) {
        diagnose(load->reader->errors, from,
                 "a Popper task holds bk.pl, exs.pl and bias.pl, and an Aleph task one .b file",
                 "%s is a folder, but not a task", path);
    } else {
        prolog_read_file(load, background, FILE_BACKGROUND, from);
        prolog_read_file(load, string_format(load->scratch, "%sexs.pl", folder), FILE_MIXED, from);
        prolog_read_file(load, bias, FILE_MIXED, from);
    }
}

bool read_prolog(Reader *reader, const char *path, Span from)
{
    Arena *scratch = arena_new(reader->scratch);
    PrologLoad load = {
        .reader = reader, .bank = reader->kb->bank, .scratch = scratch, .kept = arena_new(scratch)};
    const size_t errors = reader->errors->count;
    struct stat file;
    if (stat(path, &file) == 0 && S_ISDIR(file.st_mode))
        read_folder(&load, path, from);
    else if (ends_with(path, ".b"))
        read_aleph_task(&load, path, from);
    else if (ends_with(path, ".f") || ends_with(path, ".n"))
        prolog_read_file(&load, path, ends_with(path, ".f") ? FILE_POSITIVE : FILE_NEGATIVE, from);
    else
        prolog_read_file(&load, path, FILE_MIXED, from);

    if (load.runs_goals && load.any_change.cause)
        diagnose(reader->errors, load.any_change.span, "list the facts that it would make",
                 "a directive may reach %s, and Prolog is read but never run",
                 load.any_change.cause);
    const bool read = errors == reader->errors->count;
    if (read) {
        arena_move(load.kept, reader->kb->arena);
        add_statements(&load, from);
    }
    arena_free(scratch);
    return read;
}
