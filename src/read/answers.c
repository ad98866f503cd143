#include "read/answers.h"

#include "base/suggestion.h"
#include "read/formats.h"
#include "read/language/checks.h"
#include "read/language/latex.h"
#include "read/language/notations.h"
#include "read/language/vector.h"

#include <string.h>

enum { STRAYS_LIMIT = 100, PARTS_LIMIT = 500, NO_ANSWER = -1 };

typedef struct {
    Reader reader; /* Its errors are those of the answer that is being read. */
    Arena *arena;
    Parser *parser;
    Builder builder;
    Strings tasks;
    Map by_task;   /* The hash of a task's name to its statement. */
    Map by_answer; /* The hash of an answer's name to one more than its index. */
    Answers *answers;
    size_t strays; /* Answers that belong to no task. */
    long open;     /* The proof or the boundaries that the next statement may go on with. */
    Map lines;     /* Of the open proof: its label's symbol to one more than its index. */
    Map sets;      /* The boundaries that were given, by answer and letter. */
    Map sizes;     /* The bytes of each answer so far. */
    Map parts;     /* How many statements each hypothesis has had, by answer. */
} Sheet;

static uint64_t name_key(Name name)
{
    return hash_bytes(name.at, name.size);
}

/* NULL if the exercise has none of this name. */
static const Statement *find_task(const Sheet *sheet, const Token *token)
{
    const Name name = token_name(sheet->parser, token);
    const Statement *task = map_pointer(&sheet->by_task, name_key(name));
    return task && name_equal(name_of(task->name), name) ? task : NULL;
}

/* The token that names the answer, even in a statement that will not parse; or NULL. */
static const Token *find_name(const Sheet *sheet)
{
    const Parser *parser = sheet->parser;
    const Token *token = parser->tokens.at;
    token += token->kind == TOKEN_HYPOTHESIS || token->kind == TOKEN_PROOF;
    const bool lacks_colon = token->kind == TOKEN_NAME && find_task(sheet, token);
    return token->kind == TOKEN_LABEL || lacks_colon ? token : NULL;
}

static bool goes_on_with_open(const Sheet *sheet, const Token *name)
{
    const Parser *parser = sheet->parser;
    const Token *head = parser->tokens.at;
    if (sheet->open == NO_ANSWER)
        return false;
    if (sheet->answers->at[sheet->open].kind == ANSWER_BOUNDARIES)
        return head->kind == TOKEN_BOUNDARY;
    if (!name)
        return token_starts_operand(head->kind) || head->kind == TOKEN_BAD;
    return name == head && name->kind == TOKEN_LABEL &&
           (parser->source->text[name->end] == '.' || !find_task(sheet, name));
}

static long find_answer(const Sheet *sheet, const char *name)
{
    const uint64_t *place = name ? map_find(&sheet->by_answer, name_key(name_of(name))) : NULL;
    return place ? (long)*place - 1 : NO_ANSWER;
}

/* The name of a `proves` task, alone on its line, opens a proof as `proof name:` does. */
static void supply_keyword(Sheet *sheet, const Statement *task)
{
    Parser *parser = sheet->parser;
    const Token label = parser->tokens.at[0];
    if (!task || task->task->kind != TASK_PROVES || label.kind != TOKEN_LABEL ||
        parser->tokens.at[1].kind != TOKEN_END)
        return;
    parser->tokens.at[0].kind = TOKEN_PROOF;
    parser->tokens.at[1] = label;
    parser_close_tokens(parser);
}

static AnswerKind kind_of(const Parser *parser)
{
    const Token *head = parser->tokens.at;
    if (head->kind == TOKEN_PROOF)
        return ANSWER_PROOF;
    if (head->kind == TOKEN_HYPOTHESIS)
        return ANSWER_HYPOTHESIS;
    return head[1].kind == TOKEN_BOUNDARY ? ANSWER_BOUNDARIES : ANSWER_SENTENCE;
}

static void report_to(Sheet *sheet, Answer *answer)
{
    sheet->reader.errors = sheet->parser->errors = &answer->errors;
}

/* ---- Proofs */

static uint64_t *line_place(Sheet *sheet, const Token *label)
{
    return map_at(sheet->reader.scratch, &sheet->lines,
                  build_symbol(&sheet->builder, label, KIND_FUNCTION, 0));
}

static void add_line(Sheet *sheet, Answer *proof)
{
    Builder *builder = &sheet->builder;
    const Parser *parser = sheet->parser;
    const Syntax *syntax = &parser->syntax;
    if (!syntax->name || (syntax->form != FORM_SENTENCE && syntax->form != FORM_STEP)) {
        diagnose(&proof->errors, parser->span, "write, for instance, `4. Q(A) from 1, 2`",
                 "each line of a proof is a number and a clause");
        return;
    }
    ProofLine line = {.label = token_string(sheet->arena, parser, syntax->name),
                      .clause = build_clause(builder, syntax->claim),
                      .span = parser->span};
    for (const Token *parent = syntax->items.first; parent; parent = parent->next) {
        const bool is_label =
            parent->kind == TOKEN_NUMBER || (parent->kind == TOKEN_NAME && !parent->child);
        const uint64_t place = is_label ? *line_place(sheet, parent) : 0;
        if (place)
            vec_push(sheet->arena, &line.parents, place - 1);
        else if (proof->errors.count == 0)
            REFUSE(builder, parent, "a line follows from lines above it",
                   "there is no line %s before this one", token_shown(parser, parent));
    }
    if (*line_place(sheet, syntax->name))
        REFUSE(builder, syntax->name, "give each line its own number", "there are two lines %s",
               line.label);
    vec_push(sheet->arena, &proof->lines, line);
    *line_place(sheet, syntax->name) = proof->lines.count;
}

/* ---- Boundaries */

/* Checks a member against the attributes, as the hypothesis that it stands for. */
static const Formula *checked_concept(Sheet *sheet, const Token *vector, Concept *concept)
{
    Reader *reader = &sheet->reader;
    if (!build_concept(&sheet->builder, vector, concept))
        return NULL;
    const Statement statement = {
        .kind = STATEMENT_HYPOTHESIS,
        .span = concept->span,
        .sentence = concept_sentence(reader, sheet->arena, kb_theory(reader->kb), concept)};
    return statement.sentence && check_apart(reader, &statement, &(Suspects){0})
               ? statement.sentence
               : NULL;
}

static uint64_t set_key(const Sheet *sheet, const Answer *answer, bool general)
{
    return 2 * (uint64_t)(answer - sheet->answers->at) + general;
}

static void add_boundaries(Sheet *sheet, Answer *answer)
{
    const Parser *parser = sheet->parser;
    for (const Token *set = parser->syntax.items.first; set; set = set->next) {
        const bool general = token_is(parser, set, "G");
        if ((!general && !token_is(parser, set, "S")) ||
            !map_add(sheet->reader.scratch, &sheet->sets, set_key(sheet, answer, general))) {
            REFUSE(&sheet->builder, set, "write `S = {⟨?, red⟩}, G = {⟨?, ?⟩}`",
                   "the boundaries are S and G, once each");
            return;
        }
        for (const Token *member = set->child; member; member = member->next) {
            Concept concept;
            if (!checked_concept(sheet, member, &concept))
                return;
            vec_push(sheet->arena, general ? &answer->general : &answer->specific, concept);
        }
    }
}

/* ---- Sentences and hypotheses */

static const Formula *checked_claim(Sheet *sheet)
{
    const Parser *parser = sheet->parser;
    Statement statement = {.kind = STATEMENT_HYPOTHESIS, .span = parser->span};
    sheet->builder.suspects->count = 0;
    const bool sound = build_claim(&sheet->builder, parser->syntax.claim, &statement) &&
                       check_apart(&sheet->reader, &statement, sheet->builder.suspects);
    return sound ? statement.sentence : NULL;
}

static void add_sentence(Sheet *sheet, Answer *answer, const Formula *sentence)
{
    if (!sentence || !answer->sentence) {
        answer->sentence = sentence;
    } else if (++*map_at(sheet->reader.scratch, &sheet->parts, answer - sheet->answers->at) <
               PARTS_LIMIT) {
        answer->sentence = formula_binary(sheet->arena, FORMULA_AND, answer->sentence, sentence);
    } else {
        diagnose(&answer->errors, sheet->parser->span, NULL,
                 "an answer may have %d statements at most", PARTS_LIMIT);
    }
}

static void add_content(Sheet *sheet, Answer *answer)
{
    const Parser *parser = sheet->parser;
    const Form form = parser->syntax.form;
    if (form == FORM_BOUNDARIES)
        add_boundaries(sheet, answer);
    else if (form == FORM_VECTOR)
        add_sentence(sheet, answer,
                     checked_concept(sheet, parser->syntax.items.first, &(Concept){0}));
    else if (form == FORM_SENTENCE || form == FORM_HYPOTHESIS)
        add_sentence(sheet, answer, checked_claim(sheet));
    else if (form == FORM_QUERY)
        diagnose(&answer->errors, parser->span,
                 "join the premises with ∧, and write ⇒ for the sign",
                 "an answer is a sentence, not an argument");
    else if (form != FORM_PROOF)
        diagnose(&answer->errors, parser->span, "start with `proof name:`, and number the lines",
                 "`from` belongs in a proof");
}

/* ---- The file */

typedef struct {
    Sheet *sheet;
    Answer *answer;
    void (*add)(Sheet *sheet, Answer *answer);
} Adding;

static void parse_and_add(Arena *scratch, void *context)
{
    (void)scratch;
    const Adding *adding = context;
    Builder *builder = &adding->sheet->builder;
    builder->lines = adding->add == add_line ? &adding->sheet->lines : NULL;
    if (builder->lines)
        clause_respell(builder);
    if (parser_parse(builder->parser))
        adding->add(adding->sheet, adding->answer);
}

/* A statement that is too much to build costs only its own answer. */
static void add_statement(Adding adding)
{
    Sheet *sheet = adding.sheet;
    const Span span = sheet->parser->span;
    uint64_t *size =
        map_at(sheet->reader.scratch, &sheet->sizes, adding.answer - sheet->answers->at);
    *size += span.end - span.start;
    adding.answer->too_large |= *size > ANSWER_SIZE_LIMIT;
    if (!adding.answer->too_large)
        adding.answer->too_large =
            budget_try(sheet->arena, STEPS_UNLIMITED, parse_and_add, &adding) != LIMIT_NONE;
    budget_poll();
}

static void refuse_stray(Sheet *sheet, Answer *answer)
{
    if (answer->name)
        diagnose(&answer->errors, answer->span,
                 suggestion(sheet->parser->scratch, answer->name, &sheet->tasks, NULL),
                 "the exercise has no task `%s`", answer->name);
    else
        diagnose(&answer->errors, answer->span,
                 "start each answer with its task's name, as in `t1: …`, `hypothesis t2: …` or "
                 "`proof t3:`",
                 "an answer file holds only answers");
}

static void start_answer(Sheet *sheet, const Token *label)
{
    Parser *parser = sheet->parser;
    const char *name = label ? token_string(sheet->arena, parser, label) : NULL;
    const Statement *task = label ? find_task(sheet, label) : NULL;
    supply_keyword(sheet, task);
    const AnswerKind kind = kind_of(parser);
    const bool stray = !task;
    const long earlier = find_answer(sheet, name);
    sheet->open = NO_ANSWER;
    if (earlier == NO_ANSWER && stray && sheet->strays++ >= STRAYS_LIMIT)
        return;
    if (earlier == NO_ANSWER && name)
        *map_at(sheet->reader.scratch, &sheet->by_answer, name_key(name_of(name))) =
            sheet->answers->count + 1;
    if (earlier == NO_ANSWER)
        vec_push(sheet->arena, sheet->answers,
                 (Answer){.name = name,
                          .task = task,
                          .kind = kind,
                          .span = parser->span,
                          .errors.arena = sheet->arena});
    Answer *answer =
        earlier == NO_ANSWER ? &vec_last(sheet->answers) : &sheet->answers->at[earlier];
    report_to(sheet, answer);
    if (kind == answer->kind && (kind == ANSWER_PROOF || kind == ANSWER_BOUNDARIES)) {
        sheet->open = answer - sheet->answers->at;
        sheet->lines = (Map){0};
    }
    if (stray)
        refuse_stray(sheet, answer);
    else if (earlier != NO_ANSWER &&
             (kind != answer->kind || kind == ANSWER_SENTENCE || kind == ANSWER_PROOF))
        diagnose(&answer->errors, parser->span, "keep one of them",
                 "`%s` is answered on line %zu already", name, span_line(answer->span));
    else
        add_statement((Adding){sheet, answer, add_content});
}

static void continue_answer(Sheet *sheet, Answer *answer)
{
    report_to(sheet, answer);
    answer->span.end = sheet->parser->span.end;
    add_statement(
        (Adding){sheet, answer, answer->kind == ANSWER_PROOF ? add_line : add_boundaries});
}

static void check_complete(const Sheet *sheet, Answer *answer)
{
    if (answer->errors.count || answer->too_large)
        return;
    if (answer->kind == ANSWER_PROOF && answer->lines.count == 0)
        diagnose(&answer->errors, answer->span, "write one numbered clause a line",
                 "this proof has no lines");
    for (int general = 0; answer->kind == ANSWER_BOUNDARIES && general < 2; general++)
        if (!map_find(&sheet->sets, set_key(sheet, answer, general)))
            diagnose(&answer->errors, answer->span, "an empty boundary is written {}",
                     "the boundary %s is missing", general ? "G" : "S");
}

void read_answers_text(Reader *reader, Arena *arena, const Source *source, Answers *answers)
{
    Arena *scratch = arena_new(arena);
    Parser *parser = parser_new(scratch, latex_strip(arena, source, NULL), NULL);
    parser->kb = reader->kb;
    parser->notation = notation_for_statements(notation_of_sentences(reader));
    parser->is_answer = true;
    Suspects suspects = {0};
    Sheet sheet = {.reader = {.kb = reader->kb, .scratch = scratch, .options = reader->options},
                   .arena = arena,
                   .parser = parser,
                   .builder = builder_new(parser, reader->kb, arena),
                   .answers = answers,
                   .open = NO_ANSWER};
    parser->most_tokens = ANSWER_SIZE_LIMIT;
    sheet.builder.suspects = &suspects;
    sheet.builder.lasting = scratch;
    *answers = (Answers){0};
    vec_each (statement, &reader->kb->statements) {
        if ((*statement)->kind != STATEMENT_TASK)
            continue;
        vec_push(scratch, &sheet.tasks, (*statement)->name);
        *map_at(scratch, &sheet.by_task, name_key(name_of((*statement)->name))) =
            (uintptr_t)*statement;
    }
    while (parser_next(parser)) {
        const Token *name = find_name(&sheet);
        if (goes_on_with_open(&sheet, name))
            continue_answer(&sheet, &answers->at[sheet.open]);
        else
            start_answer(&sheet, name);
    }
    vec_each (answer, answers)
        check_complete(&sheet, answer);
    arena_free(scratch);
}

bool read_answers(Reader *reader, Arena *arena, const char *path, Answers *answers)
{
    const Source *source = read_source(reader, arena, path, (Span){0});
    if (source)
        read_answers_text(reader, arena, source, answers);
    return source != NULL;
}
