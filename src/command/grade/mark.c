#include "command/grade/mark.h"

#include "command/evidence/evidence.h"
#include "command/hypotheses/reasons.h"
#include "command/hypotheses/trial.h"
#include "course/slip.h"
#include "course/written_proof.h"
#include "decide/premises/declaration.h"
#include "logic/number.h"
#include "logic/print.h"
#include "read/language/vector.h"

#include <string.h>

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

static void give(const Marking *marking, MarkKind kind, const char *feedback)
{
    marking->mark->feedback = string_copy(marking->kept, feedback, strlen(feedback));
    marking->mark->kind = kind;
}

PRINTF_LIKE(2, 3) static void remark(const Marking *marking, const char *format, ...)
{
    Text text = {.arena = marking->kept};
    text_printf(&text, "%s ", marking->mark->feedback);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    marking->mark->feedback = text_string(&text);
}

/* A theory of the task's own, since the engines add to its bank and keep notes with it. */
static const Theory *own_theory(Arena *arena, const Marking *marking, const Statements *statements)
{
    budget_spend(statements->count);
    return theory_new(arena, bank_fork(arena, marking->bank), statements->at, statements->count);
}

/* Points out the first name that only the answer has, if it looks like a slip for another. */
static void remark_on_names(Arena *arena, const Marking *marking)
{
    const Bank *exercise = marking->exercise->theory->bank;
    Map used = {0};
    formula_symbols(arena, marking->answer->sentence, &used);
    vec_each (entry, &used.entries) {
        const SymbolInfo *info = symbol_info(marking->bank, entry->key);
        if (entry->key < bank_symbol_count(exercise) || info->value)
            continue;
        Strings known = {0};
        budget_spend(20 * bank_symbol_count(exercise));
        for (Symbol symbol = SYMBOL_FIRST_NAMED; symbol < bank_symbol_count(exercise); symbol++)
            if (symbol_info(exercise, symbol)->kind == info->kind &&
                !symbol_info(exercise, symbol)->introduced)
                vec_push(arena, &known, symbol_name(exercise, symbol));
        const char *nearest = string_nearest(info->name, &known);
        remark(marking, "The exercise does not use the name %s%s",
               print_symbol(arena, marking->bank, entry->key),
               nearest ? string_format(arena, "; did you mean %s?", nearest) : ".");
        return;
    }
}

/* ---- Sentences */

typedef struct {
    Arena *arena;
    const Theory *theory;
    Comparison comparison;
} Comparing;

static void compare_both(Arena *scratch, void *context)
{
    (void)scratch;
    Comparing *comparing = context;
    const Formula *const *sentences = comparing->comparison.sentences;
    comparing->comparison =
        compare_sentences(comparing->arena, comparing->theory, sentences[0], sentences[1]);
}

/* In a smallest world all names may be one object, which puzzles more than it shows. */
static const Model *with_names_apart(Arena *arena, const Comparing *comparing, bool fails)
{
    const Comparison *comparison = &comparing->comparison;
    const Model *model = comparison->only[fails].model;
    Bank *bank = comparing->theory->bank;
    const Formula *parts[] = {comparison->sentences[fails],
                              formula_not(arena, comparison->sentences[!fails]), NULL};
    Map used = {0}, elements = {0};
    Terms names = {0};
    formula_symbols(arena, formula_junction(arena, FORMULA_AND, parts, 2), &used);
    vec_each (entry, &used.entries) {
        const SymbolInfo *info = symbol_info(bank, entry->key);
        if (info->kind != KIND_FUNCTION || info->arity)
            continue;
        vec_push(arena, &names, info->constant);
        map_add(arena, &elements, model_element(model, entry->key));
    }
    if (elements.entries.count == names.count || names.count > FEW_NAMES)
        return model;
    parts[2] = formula_all_different(arena, bank, names.at, names.count);
    Premise apart = {.formula = formula_junction(arena, FORMULA_AND, parts, 3),
                     .role = PREMISE_NEGATED_GOAL};
    const Solution solution =
        satisfy(arena, comparing->theory, &(Question){.further = {&apart, 1, 1}},
                (Effort){FIRST_TURN, true});
    return solution.model ? solution.model : model;
}

static void remark_on_difference(Arena *arena, const Marking *marking, const Comparing *comparing)
{
    const Comparison *comparison = &comparing->comparison;
    const Slip slip = slip_find(arena, comparing->theory, comparison);
    if (slip.kind != SLIP_NONE && !slip.in_second)
        remark(marking, "It %s.", slip_text(slip.kind));
    else
        remark_on_names(arena, marking);
    const bool fails = comparison->only[1].model != NULL;
    if (comparison->only[fails].model)
        remark(marking, "It is %s, but should be %s, in this world: %s.", fails ? "false" : "true",
               fails ? "true" : "false",
               model_in_a_line(arena, with_names_apart(arena, comparing, fails),
                               formula_junction(arena, FORMULA_AND, comparison->sentences, 2)));
}

/* One world that parts the two is enough, so a search that does not end in the other direction
 * must leave steps for the feedback. */
static void mark_sentence(Arena *arena, const Marking *marking)
{
    Comparing comparing = {
        arena, own_theory(arena, marking, &marking->exercise->declarations),
        .comparison = {STRENGTH_UNKNOWN, .sentences = {marking->answer->sentence,
                                                       marking->key->statement->sentence}}};
    const Limit limit = budget_try(arena, budget_steps_left() / 2, compare_both, &comparing);
    const Comparison *comparison = &comparing.comparison;
    if (comparison->strength == STRENGTH_EQUIVALENT && comparison->inconsistent) {
        give(marking, MARK_UNDECIDED, "The exercise's declarations contradict each other.");
    } else if (comparison->strength == STRENGTH_EQUIVALENT) {
        give(marking, MARK_RIGHT, "The sentence says what was asked.");
    } else if (comparison->only[0].status == STATUS_SATISFIABLE ||
               comparison->only[1].status == STATUS_SATISFIABLE) {
        give(marking, MARK_WRONG,
             comparison->strength == STRENGTH_STRONGER ? "The sentence says too much."
             : comparison->strength == STRENGTH_WEAKER ? "The sentence says too little."
                                                       : "The sentence says something else.");
        remark_on_difference(arena, marking, &comparing);
    } else {
        marking->mark->limit = limit ? limit : comparison->limit;
    }
}

/* ---- Hypotheses */

typedef struct {
    const Marking *marking;
    const Term *found;
} ObjectSearch;

static bool names_object(ObjectSearch *search, const Term *term)
{
    const Exercise *exercise = search->marking->exercise;
    bool is_object = map_find(&exercise->objects, term->id) != NULL;
    budget_spend(2);
    vec_each (table, &exercise->theory->tables)
        is_object = is_object ||
                    (term->arity == 0 && term_is_ground(term) &&
                     table_find_row(search->marking->bank, (*table)->table, term, &(size_t){0}));
    if (is_object)
        search->found = term;
    for (uint32_t i = 0; i < term->arity && !search->found; i++)
        names_object(search, term->args[i]);
    return search->found != NULL;
}

/* A number in a comparison is a threshold, even if it is an example too. */
static bool names_no_object(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    ObjectSearch *search = context;
    for (uint32_t i = 0; i < atom->arity; i++)
        if (!(symbol_is_comparison(atom->symbol) &&
              number_value(search->marking->bank, atom->args[i])) &&
            names_object(search, atom->args[i]))
            return false;
    return true;
}

/* NULL if the examples contradict the rest of the exercise. */
static const Judgement *judge(Arena *arena, const Marking *marking, const Theory *theory,
                              const Formula *sentence)
{
    const Hypothesis hypothesis = {marking->answer->name, sentence, marking->answer->span};
    const Trial trial = trial_new(arena, theory, marking->exercise->goal,
                                  arena_copy(arena, &hypothesis, sizeof hypothesis), 1, SIZE_MAX);
    return check_hypotheses(&trial) ? NULL : trial.judgements;
}

/* The first example that is misclassified, or else the first that is left open; or NULL. */
static const Failure *telling_failure(const Judgement *judgement)
{
    const Failure *open = NULL;
    vec_each (failure, &judgement->failures) {
        if (outcome_is_false(failure->outcome))
            return failure;
        open = open || failure->outcome != OUTCOME_UNDETERMINED ? open : failure;
    }
    return open;
}

static void give_failure(Arena *arena, const Marking *marking, const Theory *theory,
                         const Judgement *judgement, Failure failure)
{
    const char *name = example_name(arena, theory, failure.example);
    const bool open = failure.outcome == OUTCOME_UNDETERMINED;
    give(marking, MARK_WRONG,
         open ? string_format(arena, "The hypothesis does not settle %s.", name)
              : string_format(arena, "The hypothesis gets %s wrong, a false %s.", name,
                              failure.outcome == OUTCOME_FALSE_POSITIVE ? "positive" : "negative"));
    remark(marking, "%s%s.", open ? "Why: " : "It ",
           reason_for_failure(&(Reasoner){.arena = arena, .theory = theory}, judgement->hypothesis,
                              failure));
}

static void mark_hypothesis(Arena *arena, const Marking *marking)
{
    const Formula *sentence = marking->answer->sentence;
    ObjectSearch search = {marking, NULL};
    if (!formula_each_atom(sentence, POLARITY_BOTH, names_no_object, &search)) {
        give(
            marking, MARK_WRONG,
            string_format(arena,
                          "The hypothesis names %s, one of the examples. It must hold by a general "
                          "rule.",
                          print_term(arena, marking->bank, search.found, NULL)));
        return;
    }
    const Theory *theory = own_theory(arena, marking, &marking->exercise->theory->statements);
    const Judgement *judgement = judge(arena, marking, theory, sentence);
    const Failure *failure = judgement ? telling_failure(judgement) : NULL;
    if (!judgement)
        give(marking, MARK_UNDECIDED, "The exercise contradicts itself: `entail check` shows how.");
    else if (judgement->standing == STANDING_EXPLAINS)
        give(marking, MARK_RIGHT, "The hypothesis explains every example.");
    else if (judgement->standing == STANDING_CONTRADICTORY)
        give(marking, MARK_WRONG,
             "The hypothesis contradicts the background and the descriptions.");
    else if (failure)
        give_failure(arena, marking, theory, judgement, *failure);
    else if (judgement->standing == STANDING_ELIMINATED)
        give(marking, MARK_WRONG,
             string_format(arena, "The hypothesis contradicts the examples up to %s.",
                           example_name(arena, theory, judgement->eliminated_at)));
    else
        marking->mark->limit = judgement->limit;
    if (marking->mark->kind == MARK_WRONG && judgement->counts[OUTCOME_UNDETERMINED])
        remark_on_names(arena, marking);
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
        give(marking, MARK_WRONG,
             string_format(arena, "Line %s %s.", mistake->line->label, mistake->why));
        if (mistake->mended && marking->exercise->reveals)
            remark(marking, "Those lines give %s.", mistake->mended);
    } else if (mistake->wrong) {
        give(marking, MARK_WRONG,
             "Every line is right, but the proof does not reach ⊥, the empty clause.");
    } else if (marking->mark->limit == LIMIT_NONE) {
        give(marking, MARK_RIGHT, "Every line is right, and the proof reaches ⊥.");
    }
}

/* ---- Boundaries */

static void remark_on_surplus(Arena *arena, const Marking *marking, const Concept *concept,
                              bool general)
{
    const Theory *theory = own_theory(arena, marking, &marking->exercise->theory->statements);
    Reader reader = {.kb = marking->exercise->call->kb,
                     .scratch = arena,
                     .options = marking->exercise->call->reader->options,
                     .errors = &(Diagnostics){.arena = arena}};
    const Judgement *judgement =
        judge(arena, marking, theory, concept_sentence(&reader, arena, theory, concept));
    const Failure *failure = judgement ? telling_failure(judgement) : NULL;
    if (failure && outcome_is_false(failure->outcome))
        remark(marking, "It gets %s wrong.", example_name(arena, theory, failure->example));
    else if (judgement && judgement->standing == STANDING_EXPLAINS)
        remark(marking, "It fits the examples, but so does a more %s hypothesis.",
               general ? "general" : "specific");
}

static void mark_boundaries(Arena *arena, const Marking *marking)
{
    const MemberList *wanted = marking->key->boundaries;
    MemberList given[2] = {0};
    for (int general = 0; general < 2; general++) {
        vec_each (concept, general ? &marking->answer->general : &marking->answer->specific) {
            const char *text = concept_text(arena, marking->bank, concept);
            member_list_add(arena, &given[general], text);
            if (member_list_has(&wanted[general], text))
                continue;
            give(marking, MARK_WRONG,
                 string_format(arena, "%s does not belong in %c.", text, "SG"[general]));
            remark_on_surplus(arena, marking, concept, general);
            return;
        }
    }
    for (int general = 0; general < 2; general++) {
        const size_t lacking = wanted[general].members.count - given[general].members.count;
        vec_each (member, &wanted[general].members) {
            if (member_list_has(&given[general], *member))
                continue;
            give(marking, MARK_WRONG,
                 string_format(arena, "%c lacks %s%s.", "SG"[general], *member,
                               lacking > 1 ? string_format(arena, " and %zu more", lacking - 1)
                                           : ""));
            return;
        }
    }
    give(marking, MARK_RIGHT, "Both boundaries are right.");
}

/* ---- Any task */

static void reveal(Arena *arena, const Marking *marking)
{
    const Key *key = marking->key;
    const TaskKind kind = key->statement->task->kind;
    if (kind == TASK_EQUIVALENT)
        remark(marking, "One answer is %s.",
               print_formula(arena, marking->bank, key->statement->sentence));
    if (kind == TASK_BOUNDARIES && key->limit == LIMIT_NONE)
        remark(marking, "The answer is S = {%s}, G = {%s}.",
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
        give(marking, MARK_WRONG, "There is no answer.");
    } else if ((answer->kind == ANSWER_HYPOTHESIS ? ANSWER_SENTENCE : answer->kind) !=
                   kinds[kind].takes &&
               (!answer->errors.count || kind == TASK_PROVES)) {
        give(marking, MARK_WRONG,
             string_format(scratch, "This task wants %s: start with `%s%s:%s`.", kinds[kind].wanted,
                           kinds[kind].keyword, statement->name, kinds[kind].sample));
    } else if (answer->errors.count) {
        mark->line = answer->errors.list.at[0].line;
        give(marking, MARK_WRONG, diagnostic_in_words(scratch, &answer->errors.list.at[0]));
    } else if (answer->too_large) {
        give(marking, MARK_UNDECIDED, "The answer is too long or too deeply nested to be marked.");
    } else if (marking->key->limit) {
        mark->limit = marking->key->limit;
    } else {
        kinds[kind].mark(scratch, marking);
    }
    if (mark->kind == MARK_WRONG && marking->exercise->reveals)
        reveal(scratch, marking);
}
