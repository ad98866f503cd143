#include "command/grade/marking.h"

#include "course/written_proof.h"
#include "logic/print.h"

const char *diagnostic_in_words(Arena *arena, const Diagnostic *diagnostic)
{
    Text text = {.arena = arena};
    if (diagnostic->file)
        text_printf(&text, "Line %zu, column %zu: ", diagnostic->line, diagnostic->column);
    text_add(&text, diagnostic->message);
    if (diagnostic->fix)
        text_printf(&text, " (%s)", diagnostic->fix);
    text_add(&text, ".");
    return text_string(&text);
}

/* ---- Proofs */

typedef struct {
    Arena *arena;
    const Marking *marking;
    Mistake mistake;
} Proving;

static void check_proof(Arena *scratch, void *context)
{
    (void)scratch;
    Proving *proving = context;
    const Marking *marking = proving->marking;
    written_proof_check(proving->arena, bank_fork(proving->arena, marking->bank),
                        marking->key->givens, marking->answer, &proving->mistake);
}

static void mark_proof(Arena *arena, const Marking *marking)
{
    Proving proving = {arena, marking, {0}};
    const Mistake *mistake = &proving.mistake;
    marking->mark->limit = budget_try(arena, STEPS_UNLIMITED, check_proof, &proving);
    if (mistake->line) {
        marking->mark->line = span_line(mistake->line->span);
        marking->mark->step = string_format(marking->kept, "%s", mistake->line->label);
        marking_give(marking, MARK_WRONG,
                     string_format(arena, "Line %s %s.", mistake->line->label, mistake->why));
        if (mistake->corrected && marking->exercise->reveals)
            marking_remark(marking, "Those lines give %s.", mistake->corrected);
    } else if (mistake->wrong) {
        marking_give(marking, MARK_WRONG,
                     "Every line is right, but the proof does not reach ⊥, the empty clause.");
    } else if (marking->mark->limit == LIMIT_NONE) {
        marking_give(marking, MARK_RIGHT, "Every line is right, and the proof reaches ⊥.");
    }
}

/* ---- Any task */

static void reveal(Arena *arena, const Marking *marking)
{
    const Key *key = marking->key;
    const TaskKind kind = key->statement->task->kind;
    if (kind == TASK_EQUIVALENT)
        marking_remark(marking, "One answer is %s.",
                       print_formula(arena, marking->bank, key->statement->sentence));
    if (kind == TASK_BOUNDARIES && key->limit == LIMIT_NONE)
        marking_remark(marking, "The answer is S = {%s}, G = {%s}.",
                       string_join(arena, &key->boundaries[0].members, ", ", ", "),
                       string_join(arena, &key->boundaries[1].members, ", ", ", "));
}

void mark_answer(Arena *scratch, void *context)
{
    static const struct {
        void (*mark)(Arena *arena, const Marking *marking);
        AnswerKind takes;
        const char *wanted, *keyword, *sample;
    } kinds[TASK_KINDS] = {
        [TASK_EQUIVALENT] = {mark_sentence, ANSWER_SENTENCE, "a sentence", "", " …"},
        [TASK_EXPLAINS] = {mark_hypothesis, ANSWER_SENTENCE, "a hypothesis", "hypothesis ", " …"},
        [TASK_PROVES] = {mark_proof, ANSWER_PROOF, "a proof", "proof ", ""},
        [TASK_BOUNDARIES] = {mark_boundaries, ANSWER_BOUNDARIES, "two boundaries", "",
                             " S = {…}, G = {…}"},
    };
    const Marking *marking = context;
    const Answer *answer = marking->answer;
    const Statement *statement = marking->key->statement;
    const TaskKind kind = statement->task->kind;
    Mark *mark = marking->mark;
    mark->line = answer ? span_line(answer->span) : 0;
    if (!answer) {
        marking_give(marking, MARK_WRONG, "There is no answer.");
    } else if ((answer->kind == ANSWER_HYPOTHESIS ? ANSWER_SENTENCE : answer->kind) !=
                   kinds[kind].takes &&
               (!answer->errors.count || kind == TASK_PROVES)) {
        marking_give(marking, MARK_WRONG,
                     string_format(scratch, "This task wants %s: start with `%s%s:%s`.",
                                   kinds[kind].wanted, kinds[kind].keyword, statement->name,
                                   kinds[kind].sample));
    } else if (answer->errors.count) {
        mark->line = answer->errors.list.at[0].line;
        marking_give(marking, MARK_WRONG, diagnostic_in_words(scratch, &answer->errors.list.at[0]));
    } else if (answer->too_large) {
        marking_give(marking, MARK_UNDECIDED,
                     "The answer is too long or too deeply nested to be marked.");
    } else if (marking->key->limit) {
        mark->limit = marking->key->limit;
    } else {
        kinds[kind].mark(scratch, marking);
    }
    if (mark->kind == MARK_WRONG && marking->exercise->reveals)
        reveal(scratch, marking);
}
