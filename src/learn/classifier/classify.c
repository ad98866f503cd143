#include "learn/classifier/classify.h"

#include "decide/hypotheses/prediction.h"
#include "decide/monadic/form.h"
#include "kb/usage.h"

#include <string.h>

static size_t row_count(const Classification *job)
{
    return job->classes->examples.count;
}

static Symbol new_concept(const Classes *classes)
{
    return symbol_fresh(classes->theory->bank, KIND_PREDICATE, "Class", 1);
}

Classification *classification_new(Arena *arena, const Classes *classes,
                                   const Hypothesis *hypothesis)
{
    const size_t rows = classes->examples.count;
    Classification *job = NEW(arena, Classification);
    *job = (Classification){arena,
                            classes,
                            hypothesis,
                            classifier_read(arena, classes, hypothesis->sentence),
                            NEW_ARRAY(arena, uint32_t, rows),
                            bitset_new(arena, rows),
                            bitset_new(arena, rows),
                            bitset_new(arena, rows),
                            .concept = new_concept(classes)};
    for (size_t row = 0; row < rows; row++)
        job->said[row] = CLASS_NONE;
    return job;
}

/* ---- By the engines */

/* Where a hypothesis entails a goal and where its negation. The theory's examples of the goal are
 * the kept rows, or all, and those in `positive` are positive. */
static Truths entailed(Classification *job, const Theory *theory, ClassView concept,
                       const Formula *sentence)
{
    const size_t rows = row_count(job);
    Truths truths = truths_new(job->arena, rows);
    Arena *scratch = arena_new(job->arena);
    const Hypothesis hypothesis = {job->hypothesis->name, sentence, job->hypothesis->span};
    HypothesisCheck check =
        hypothesis_check_new(scratch, theory, concept.goal, &hypothesis, 1, SIZE_MAX);
    check.unreported = check.descriptive = job->descriptive;
    const Core *core = check_hypotheses(&check);
    const Judgement *judgement = check.judgements;
    job->core = core ? core : job->core;
    job->contradictory |= judgement->status == HYPOTHESIS_CONTRADICTORY;
    if (core || judgement->status == HYPOTHESIS_CONTRADICTORY)
        return truths;
    /* A hypothesis that was never reached has its unknown outcomes counted, but not listed. */
    const bool unjudged = judgement->status == HYPOTHESIS_PENDING ||
                          (judgement->counts[OUTCOME_UNKNOWN] && judgement->failures.count == 0);
    if (judgement->status == HYPOTHESIS_UNKNOWN || judgement->counts[OUTCOME_UNKNOWN])
        job->limit = judgement->limit;
    job->evidence = job->evidence.kind == EVIDENCE_NONE
                        ? judgement->evidence
                        : evidence_weaker(job->evidence, judgement->evidence);
    const Indexes examples = check_examples(scratch, &check);
    budget_spend(rows / 2);
    for (size_t row = 0, i = 0, next = 0; row < rows; row++) {
        if (concept.kept && !bitset_has(concept.kept, row))
            continue;
        const bool positive = bitset_has(concept.positive, row);
        Outcome outcome = unjudged ? OUTCOME_UNKNOWN : outcome_of(positive, positive);
        if (next < judgement->failures.count &&
            judgement->failures.at[next].example == examples.at[i])
            outcome = judgement->failures.at[next++].outcome;
        i++;
        if (outcome == OUTCOME_UNKNOWN)
            bitset_add(job->unknown, row);
        else if (outcome != OUTCOME_UNDETERMINED)
            bitset_add(positive != outcome_is_false(outcome) ? truths.yes : truths.no, row);
    }
    memcpy(truths.guess, truths.yes, bitset_words(rows) * sizeof(Word));
    arena_free(scratch);
    return truths;
}

/* The same for ∀x concept(x) ⇔ condition, beside `assumed` unless that is NULL. */
static Truths entailed_condition(Classification *job, ClassView concept, const Term *object,
                                 const Formula *condition, const Formula *assumed)
{
    Arena *scratch = arena_new(job->arena);
    const Term *atom = term_unary(job->classes->theory->bank, concept.goal, object);
    const Formula *sentence = formula_quantify(
        scratch, FORMULA_FORALL, object, "x",
        formula_binary(scratch, FORMULA_IFF, formula_atom(scratch, atom), condition));
    const Truths truths =
        entailed(job, classes_as_concept(scratch, job->classes, concept), concept,
                 assumed ? formula_binary(scratch, FORMULA_AND, assumed, sentence) : sentence);
    if (!job->core)
        arena_free(scratch);
    return truths;
}

static ClassView concept_of(const Classification *job, uint32_t class_id, GoalKnowledge knowledge)
{
    return (ClassView){job->concept, class_rows(job->arena, job->classes, class_id), NULL,
                       knowledge};
}

/* ---- By evaluating definitions */

static const Features *features_of(Classification *job)
{
    const Classes *classes = job->classes;
    if (!job->features && classes->attribute)
        job->features = features_new(
            job->arena, classes_as_concept(job->arena, classes, concept_of(job, 0, GOAL_HIDDEN)),
            job->concept, NULL, NULL);
    else if (!job->features)
        job->features = features_new(job->arena, classes->theory, classes->goal, NULL, NULL);
    return job->features;
}

typedef struct {
    Classification *job;
    bool checked;
    bool local;     /* No condition looks to another object. */
    Truths *truths; /* By class, for those that are defined. */
} Evaluation;

static Truths truths_of(Evaluation *evaluation, const ClassDefinition *definition,
                        const Formula *condition)
{
    Classification *job = evaluation->job;
    Truths truths;
    const bool read =
        truths_evaluate(job->arena, features_of(job), definition->object, condition, &truths);
    evaluation->local &= read;
    if (read && !evaluation->checked)
        return truths;
    truths_release(job->arena, truths, row_count(job));
    return entailed_condition(job, concept_of(job, definition->class_id, GOAL_HIDDEN),
                              definition->object, condition, NULL);
}

/* The parts that speak of no class are taken together, so that reasoning by cases can see them. */
static Truths evaluate(Evaluation *evaluation, const ClassDefinition *definition,
                       const Formula *formula)
{
    Classification *job = evaluation->job;
    const Classes *classes = job->classes;
    const size_t rows = row_count(job);
    if (!classes->attribute || !formula_mentions(formula, classes->attribute->predicate))
        return truths_of(evaluation, definition, formula);
    if (formula->kind == FORMULA_ATOM)
        return truths_copy(job->arena,
                           evaluation->truths[class_find(classes, formula->term->args[1])], rows);
    if (formula->kind == FORMULA_NOT) {
        Truths truths = evaluate(evaluation, definition, formula->parts[0]);
        truths_negate(&truths, rows);
        return truths;
    }
    Formulas parts[2] = {0};
    for (uint32_t i = 0; i < formula->count; i++) {
        const bool mentions = formula_mentions(formula->parts[i], classes->attribute->predicate);
        vec_push(job->arena, &parts[mentions], formula->parts[i]);
    }
    if (parts[false].count)
        vec_push(job->arena, &parts[true],
                 formula_junction(job->arena, formula->kind, parts[false].at, parts[false].count));
    Truths whole = evaluate(evaluation, definition, parts[true].at[0]);
    for (size_t i = 1; i < parts[true].count; i++) {
        const Truths part = evaluate(evaluation, definition, parts[true].at[i]);
        truths_join(&whole, formula->kind, part, rows);
        truths_release(job->arena, part, rows);
    }
    return whole;
}

static Evaluation evaluate_definitions(Classification *job, bool checked)
{
    Evaluation evaluation = {job, checked, true,
                             NEW_ARRAY(job->arena, Truths, job->classes->count)};
    vec_each (definition, &job->classifier.definitions)
        evaluation.truths[definition->class_id] =
            evaluate(&evaluation, definition, definition->condition);
    return evaluation;
}

/* Settles the rows at which one definition holds and the others fail. Returns the rest. */
static Word *settle(Classification *job, const Evaluation *evaluation)
{
    const size_t rows = row_count(job), words = bitset_words(rows);
    Word *open = bitset_new(job->arena, rows), *seen = bitset_new(job->arena, rows);
    vec_each (definition, &job->classifier.definitions) {
        const Truths *truths = &evaluation->truths[definition->class_id];
        for (size_t i = 0; i < words; i++) {
            open[i] |= ~(truths->yes[i] | truths->no[i]) | (seen[i] & truths->yes[i]);
            seen[i] |= truths->yes[i];
        }
        bitset_each (row, truths->yes, rows)
            job->said[row] = definition->class_id;
    }
    Word *left = bitset_new(job->arena, rows);
    budget_spend(rows / 4);
    for (size_t row = 0; row < rows; row++) {
        if (!bitset_has(seen, row) && !job->classes->attribute)
            job->said[row] = false;
        if (bitset_has(open, row) || job->said[row] == CLASS_NONE) {
            job->said[row] = CLASS_NONE;
            bitset_add(left, row);
        }
    }
    return left;
}

/* ---- Classifying */

static void classify_concept(Classification *job)
{
    const Classes *classes = job->classes;
    const Prediction prediction =
        predict_examples(job->arena, classes->theory, classes->goal, 0, job->hypothesis, 1);
    job->core = prediction.core;
    job->limit = prediction.limit;
    for (size_t row = 0; !job->core && row < row_count(job); row++) {
        const Ballot *ballot = &prediction.ballots[classes->examples.at[row]];
        job->said[row] = ballot->yes ? true : ballot->no ? false : CLASS_NONE;
        if (ballot->unknown)
            bitset_add(job->unknown, row);
    }
}

/* Puts the class to the engines with the whole hypothesis, for the kept rows or for all. Those
 * that may have it leave `open`, since no other class can follow for them. */
static void classify_as(Classification *job, uint32_t class_id, const Word *kept, Word *open)
{
    const Classes *classes = job->classes;
    const size_t rows = row_count(job);
    if (job->contradictory || job->core || (kept && bitset_next(kept, rows, 0) == rows))
        return;
    ClassView concept = concept_of(job, class_id, GOAL_DECLARED);
    concept.kept = kept;
    const Truths truths =
        entailed_condition(job, concept, term_variable(classes->theory->bank, 0),
                           class_atom(job->arena, classes, class_id), job->hypothesis->sentence);
    bitset_each (row, truths.yes, rows)
        job->said[row] = class_id;
    bitset_each (row, truths.no, rows)
        if (classes->of[row] == class_id)
            bitset_add(job->denied, row);
    for (size_t i = 0; kept && i < bitset_words(rows); i++)
        open[i] &= ~kept[i] | truths.no[i];
    truths_release(job->arena, truths, rows);
}

/* `open` is NULL unless the rows are independent. A row's given class is then tried first, which
 * settles most. */
static void classify_values(Classification *job, Word *open)
{
    const Classes *classes = job->classes;
    const size_t rows = row_count(job);
    for (size_t row = 0; !open && row < rows; row++)
        job->said[row] = CLASS_NONE;
    for (uint32_t class_id = 0; open && class_id < classes->count; class_id++) {
        Word *given = class_rows(job->arena, classes, class_id);
        bitset_and(given, given, open, bitset_words(rows));
        classify_as(job, class_id, given, open);
    }
    for (uint32_t class_id = 0; class_id < classes->count; class_id++)
        classify_as(job, class_id, open, open);
}

static bool background_mentions_goal(const Classes *classes)
{
    const Theory *theory = classes->theory;
    const Symbol goal = classes->attribute ? classes->attribute->predicate : classes->goal;
    const Statements *lists[] = {&theory->sentences, &theory->described};
    for (size_t i = 0; i < COUNT(lists); i++)
        vec_each (statement, lists[i])
            if ((*statement)->sentence && formula_mentions((*statement)->sentence, goal))
                return true;
    vec_each (statement, &theory->facts)
        if ((*statement)->facts->predicate == goal)
            return true;
    return usage_of(theory, goal) & USE_COLUMN ||
           (classes->attribute &&
            (classes->attribute->categories.count || classes->attribute->domain != SYMBOL_NONE));
}

/* Whether the examples are all the objects that anything is told of, and none bears on another.
 * Then definitions that give each example one class have a model, in which all else is a copy. */
static bool are_independent(Classification *job)
{
    const Theory *theory = features_of(job)->theory;
    const MonadicForm *form = form_of(theory);
    return form->exact && form->consistent && !form->component && !form->mixed &&
           form->members[1].entries.count == 0 && theory->example_count == row_count(job);
}

void classify(Classification *job, Means means)
{
    const bool checked = means == BY_ENGINES;
    const Classes *classes = job->classes;
    Word *left = NULL;
    if (job->classifier.definitions.count && (classes->attribute || !checked) &&
        !background_mentions_goal(classes)) {
        const Evaluation evaluation = evaluate_definitions(job, checked);
        left = settle(job, &evaluation);
        const bool settled = bitset_next(left, row_count(job), 0) == row_count(job);
        if (means == BY_EVALUATION || (settled && !checked))
            return;
        job->independent = evaluation.local && are_independent(job);
        if (job->core || (settled && (job->independent || job->classifier.is_list)))
            return;
        memset(job->unknown, 0, bitset_words(row_count(job)) * sizeof(Word));
    }
    if (classes->attribute)
        classify_values(job, job->independent ? left : NULL);
    else
        classify_concept(job);
    for (size_t row = 0; (job->contradictory || job->core) && row < row_count(job); row++)
        job->said[row] = CLASS_NONE;
}

void classify_by_guess(Classification *job)
{
    const Classifier *classifier = &job->classifier;
    const size_t rows = row_count(job);
    uint32_t last = job->classes->attribute ? CLASS_NONE : false;
    if (job->classes->attribute && classifier->definitions.count)
        last = vec_last(&classifier->definitions).class_id;
    for (size_t row = 0; row < rows && last != CLASS_NONE; row++) {
        if (job->said[row] == CLASS_NONE) {
            job->said[row] = last;
            bitset_add(job->guessed, row);
        }
    }
    if (bitset_next(job->guessed, rows, 0) == rows)
        return;
    const Evaluation evaluation = evaluate_definitions(job, false);
    for (size_t i = classifier->definitions.count; i-- > 0;) {
        const uint32_t class_id = classifier->definitions.at[i].class_id;
        bitset_each (row, job->guessed, rows)
            if (bitset_has(evaluation.truths[class_id].guess, row))
                job->said[row] = class_id;
    }
}

/* The classes as descriptions, and a concept of which nothing is said. */
static HypothesisCheck check_told(Arena *arena, const Classes *classes,
                                  const Hypothesis *hypothesis)
{
    const ClassView concept = {new_concept(classes), bitset_new(arena, classes->examples.count),
                               NULL, GOAL_TOLD};
    return hypothesis_check_new(arena, classes_as_concept(arena, classes, concept), concept.goal,
                                hypothesis, hypothesis != NULL, 0);
}

const Core *classes_find_clash(Arena *arena, const Classes *classes)
{
    const HypothesisCheck check =
        classes->attribute && classes->theory->tables.count && background_mentions_goal(classes)
            ? check_told(arena, classes, NULL)
            : hypothesis_check_new(arena, classes->theory, classes->goal, NULL, 0, 0);
    return check_hypotheses(&check);
}

/* Whether examples that are each undetermined contradict the hypothesis together. */
static HypothesisStatus judge_together(Classification *job)
{
    const HypothesisCheck check = check_told(job->arena, job->classes, job->hypothesis);
    if (check_hypotheses(&check) || check.judgements->status == HYPOTHESIS_CONTRADICTORY)
        return HYPOTHESIS_ELIMINATED;
    job->limit = check.judgements->limit;
    return judgement_survives(check.judgements) ? HYPOTHESIS_CONSISTENT : HYPOTHESIS_UNKNOWN;
}

Judgement classification_judge(Classification *job, size_t failures_kept)
{
    const Classes *classes = job->classes;
    assert(classes->attribute);
    Judgement judgement = {job->hypothesis, HYPOTHESIS_CONTRADICTORY, .evidence = job->evidence};
    if (job->contradictory || job->core)
        return judgement;
    size_t *counts = judgement.counts;
    for (size_t row = 0; row < row_count(job); row++) {
        const Outcome outcome = job->said[row] == classes->of[row] ? OUTCOME_TRUE_POSITIVE
                                : job->said[row] != CLASS_NONE || bitset_has(job->denied, row)
                                    ? OUTCOME_FALSE_NEGATIVE
                                : bitset_has(job->unknown, row) ? OUTCOME_UNKNOWN
                                                                : OUTCOME_UNDETERMINED;
        counts[outcome]++;
        if (outcome != OUTCOME_TRUE_POSITIVE && judgement.failures.count < failures_kept)
            vec_push(job->arena, &judgement.failures, (Failure){row, outcome});
    }
    judgement.status = counts[OUTCOME_FALSE_NEGATIVE]  ? HYPOTHESIS_ELIMINATED
                       : job->limit != LIMIT_NONE      ? HYPOTHESIS_UNKNOWN
                       : !counts[OUTCOME_UNDETERMINED] ? HYPOTHESIS_EXPLAINS
                       : job->independent              ? HYPOTHESIS_CONSISTENT
                                                       : judge_together(job);
    judgement.limit = job->limit;
    return judgement;
}

/* ---- Rules */

static Truths rule_truths(Classification *job, const ClassRule *rule)
{
    const Classes *classes = job->classes;
    const size_t rows = row_count(job);
    Truths truths;
    if (rule->otherwise) {
        truths = truths_new(job->arena, rows);
        bitset_fill(truths.yes, rows);
        bitset_fill(truths.guess, rows);
        return truths;
    }
    if (rule->object &&
        truths_evaluate(job->arena, features_of(job), rule->object, rule->condition, &truths))
        return truths;
    /* What is found of one rule says nothing of the hypothesis. */
    Classification apart = *job;
    apart.descriptive = true;
    apart.unknown = bitset_new(job->arena, rows);
    if (!classes->attribute)
        return entailed(&apart, classes->theory,
                        (ClassView){.goal = classes->goal, class_rows(job->arena, classes, true)},
                        rule->alone);
    const ClassView concept = concept_of(job, rule->class_id, GOAL_DECLARED);
    if (rule->object && !formula_mentions(rule->condition, classes->attribute->predicate))
        return entailed_condition(&apart, concept_of(job, rule->class_id, GOAL_HIDDEN),
                                  rule->object, rule->condition, NULL);
    return entailed_condition(&apart, concept, term_variable(classes->theory->bank, 0),
                              class_atom(job->arena, classes, rule->class_id), rule->alone);
}

const Word *classification_covers(Classification *job, const Term *object, const Formula *condition)
{
    Evaluation evaluation = {.job = job};
    return truths_of(&evaluation, &(ClassDefinition){0, object, condition}, condition).yes;
}

uint32_t *classification_deciding_rules(Classification *job)
{
    const size_t rows = row_count(job);
    uint32_t *deciding = NEW_ARRAY(job->arena, uint32_t, rows);
    Word *open = bitset_new(job->arena, rows);
    for (size_t row = 0; row < rows; row++)
        deciding[row] = RULE_NONE;
    vec_each (rule, &job->classifier.rules) {
        const Truths truths = rule_truths(job, rule);
        bitset_and(open, truths.guess, job->guessed, bitset_words(rows));
        bitset_or(open, open, truths.yes, bitset_words(rows));
        bitset_each (row, open, rows)
            if (deciding[row] == RULE_NONE && job->said[row] == rule->class_id)
                deciding[row] = rule - job->classifier.rules.at;
        truths_release(job->arena, truths, rows);
    }
    return deciding;
}

RuleSupport *classification_supports(Classification *job, RuleSupport whole)
{
    const Classifier *classifier = &job->classifier;
    const Classes *classes = job->classes;
    const size_t rows = row_count(job), words = bitset_words(rows);
    RuleSupport *supports = NEW_ARRAY(job->arena, RuleSupport, classifier->rules.count);
    Word *covered = bitset_new(job->arena, rows), *taken = bitset_new(job->arena, rows);
    for (size_t i = 0; i < classifier->rules.count; i++) {
        const ClassRule *rule = &classifier->rules.at[i];
        const bool recursive = !classes->attribute && rule->alone != rule->sentence &&
                               formula_mentions(rule->condition, classes->goal);
        if (!classes->attribute && i + 1 == classifier->rules.count && (recursive || i == 0)) {
            supports[i] = whole; /* It covers what the others leave. */
            bitset_each (row, covered, rows) {
                supports[i].covered--;
                supports[i].wrong -= classes->of[row] != rule->class_id;
            }
            break;
        }
        const Truths truths = rule_truths(job, rule);
        if (recursive || rule->otherwise ||
            (classifier->is_list && i > 0 && rule->class_id != rule[-1].class_id))
            memcpy(taken, covered, words * sizeof *taken);
        else if (!classifier->is_list)
            memset(taken, 0, words * sizeof *taken);
        bitset_or(covered, covered, truths.yes, words);
        bitset_and_not(truths.yes, truths.yes, taken, words);
        bitset_each (row, truths.yes, rows) {
            supports[i].covered++;
            supports[i].wrong += classes->of[row] != rule->class_id;
        }
        truths_release(job->arena, truths, rows);
    }
    return supports;
}
