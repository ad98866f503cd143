#include "read/problem.h"

static bool read_formulas(Reader *reader, const Source *source, bool for_kb, ProblemFile *file)
{
    file->format = source->format;
    switch (file->format) {
    case FORMAT_LADR:
        return ladr_read(reader, source, for_kb, file);
    case FORMAT_DIMACS:
        return dimacs_read(reader, source, for_kb, file);
    default:
        return tptp_read(reader, source, file);
    }
}

bool problem_read(Reader *reader, const char *path, ProblemFile *file)
{
    Source *source = read_source(reader, reader->kb->arena, path, (Span){0});
    file->unsupported = read_format(path) == FORMAT_FOREIGN;
    if (!source)
        return false;
    const Format format = read_recognise(reader, source);
    file->unsupported = format == FORMAT_FOREIGN;
    if (file->unsupported)
        return false;
    source->format = format == FORMAT_LADR || format == FORMAT_DIMACS ? format : FORMAT_TPTP;
    const size_t before = reader->errors->list.count;
    if (read_formulas(reader, source, false, file))
        return true;
    if (format != source->format && before < reader->errors->list.count) {
        reader->errors->list.count = reader->errors->count = before + 1;
        reader->errors->list.at[before].fix =
            "`prove` reads TPTP, Prover9 and DIMACS; for other files use `ask` or `run`";
    }
    return false;
}

static Statement *add_statement(Kb *kb, StatementKind kind, const char *name, Span span)
{
    Statement *statement = NEW(kb->arena, Statement);
    *statement = (Statement){.kind = kind, .name = name, .span = span};
    kb_add(kb, statement);
    return statement;
}

const char tptp_distinct_objects[] = "distinct_objects";

/* Conjectures come last, as a query sees only what stands before it. */
bool problem_load(Reader *reader, const Source *source, const struct LadrDialect **dialect)
{
    Kb *kb = reader->kb;
    ProblemFile file = {.dialect = *dialect};
    if (!read_formulas(reader, source, true, &file))
        return false;
    *dialect = file.dialect;
    if (file.distinct.count) {
        Terms *objects = NEW(kb->arena, Terms);
        vec_each (object, &file.distinct)
            vec_push(kb->arena, objects, *object);
        add_statement(kb, STATEMENT_DISTINCT, tptp_distinct_objects, (Span){0})->distinct = objects;
    }
    vec_each (input, &file.formulas) {
        if (input->distinct)
            add_statement(kb, STATEMENT_DISTINCT, NULL, input->span)->distinct = input->distinct;
        else if (input->role != ROLE_CONJECTURE)
            add_statement(kb, STATEMENT_SENTENCE, input->name, input->span)->sentence =
                input->formula;
    }
    vec_each (input, &file.formulas)
        if (input->role == ROLE_CONJECTURE)
            add_statement(kb, STATEMENT_QUERY, input->name, input->span)->query =
                arena_copy(kb->arena, &(Query){.sentence = input->formula}, sizeof(Query));
    return true;
}

bool problem_seeks_model(const Theory *theory)
{
    vec_each (statement, &theory->statements) {
        const Source *source = (*statement)->span.source;
        if (source && (source->format == FORMAT_DIMACS || source->format == FORMAT_LADR))
            return true;
    }
    return false;
}
