#include "command/hypotheses/checking.h"
#include "command/hypotheses/test_instances.h"
#include "command/learn/space_report.h"
#include "decide/hypotheses/prediction.h"

enum { NAMES_SHOWN = 8 };

/* The library that holds the data does not count its memory. */
enum { DATA_BYTES_PER_PREDICTION = 900 };

typedef struct {
    Call *call;
    TestInstances instances;
    mpz_ptr yes, no; /* The votes on the object in hand. */
    mpz_srcptr voters;
    json_t *list;
    Block *table;
    bool graded; /* The file gives some of the classes. */
    size_t given, right;
} Polling;

static void open_polling(Polling *polling, mpz_srcptr voters, const char *who)
{
    Call *call = polling->call;
    for (size_t i = 0; i < polling->instances.count && !polling->graded; i++)
        polling->graded = test_instance_class(&polling->instances, i) != TRUTH_UNKNOWN;
    polling->voters = voters;
    polling->yes = tally_new(call->arena);
    polling->no = tally_new(call->arena);
    data_string(call->report->data, "voters", tally_text(call->arena, voters));

    polling->table = report_table(call->report, string_format(call->arena, "The votes of %s", who),
                                  (const char *[]){"Object", "Class", "For", "Against",
                                                   polling->graded ? "Given" : NULL, NULL});
}

static void data_truth(json_t *parent, const char *key, Truth truth)
{
    if (truth == TRUTH_UNKNOWN)
        data_string(parent, key, NULL);
    else
        data_bool(parent, key, truth == TRUTH_TRUE);
}

/* `uncast` votes were kept unknown by a limit, and could go either way. */
static void announce(Polling *polling, size_t index, size_t uncast)
{
    static const char *const words[] = {"no", "yes", ""};
    Report *report = polling->call->report;
    const TestInstances *instances = &polling->instances;
    const char *name = example_name(report->arena, instances->theory, instances->first + index),
               *yes = tally_text(report->arena, polling->yes),
               *no = tally_text(report->arena, polling->no);
    const bool unanimous = !uncast && (mpz_cmp(polling->yes, polling->voters) == 0 ||
                                       mpz_cmp(polling->no, polling->voters) == 0);
    mpz_sub(polling->yes, polling->yes, polling->no);
    const Truth given = test_instance_class(instances, index),
                said = mpz_cmpabs_ui(polling->yes, uncast) <= 0 ? TRUTH_UNKNOWN
                       : mpz_sgn(polling->yes) > 0              ? TRUTH_TRUE
                                                                : TRUTH_FALSE;
    budget_spend(100);
    arena_charge(report->arena, DATA_BYTES_PER_PREDICTION);
    json_t *data = data_object(polling->list, NULL);
    data_string(data, "example", name);
    data_truth(data, "class", said);
    data_string(data, "for", yes);
    data_string(data, "against", no);
    data_bool(data, "unanimous", unanimous);
    report_cell(report, polling->table, TONE_PLAIN, name);
    report_cell(report, polling->table, unanimous ? TONE_GOOD : TONE_OPEN,
                said != TRUTH_UNKNOWN ? words[said]
                : uncast              ? "unknown"
                                      : "undecided");
    report_cell(report, polling->table, TONE_PLAIN, yes);
    report_cell(report, polling->table, TONE_PLAIN, no);
    if (!polling->graded)
        return;
    data_truth(data, "given", given);
    report_cell(report, polling->table, given == said ? TONE_PLAIN : TONE_BAD, words[given]);
    polling->given += given != TRUTH_UNKNOWN;
    polling->right += given != TRUTH_UNKNOWN && given == said;
}

static void close_polling(const Polling *polling)
{
    if (polling->graded)
        report_printf(polling->call->report, BLOCK_PARAGRAPH,
                      "The vote is right on %zu of the %zu whose class is given.", polling->right,
                      polling->given);
}

static Exit predict_nothing(Call *call, const char *label, const char *why)
{
    report_verdict(call->report, TONE_BAD, label,
                   string_format(call->arena, "%s, so nothing is predicted.", why));
    return EXIT_NO;
}

/* ---- By the hypotheses of the files */

typedef struct {
    VEC(Hypothesis) hypotheses;
    Strings names;
    size_t unjudged; /* Hypotheses that `limit` left unknown. */
    Limit limit;
} Survivors;

static Survivors list_survivors(Call *call, const HypothesisCheck *check)
{
    Survivors survivors = {0};
    json_t *list = data_array(call->report->data, "survivors");
    for (const Judgement *at = check->judgements; at < check->judgements + check->count; at++) {
        if (at->status == HYPOTHESIS_UNKNOWN) {
            survivors.unjudged++;
            survivors.limit = at->limit;
        }
        if (!judgement_survives(at))
            continue;
        vec_push(call->arena, &survivors.hypotheses, *at->hypothesis);
        vec_push(call->arena, &survivors.names, at->hypothesis->name);
        data_string(list, NULL, at->hypothesis->name);
    }
    return survivors;
}

static Exit poll_survivors(const Learning *learning, Polling *polling, const Survivors *survivors,
                           const Prediction *prediction)
{
    Call *call = polling->call;
    const Strings *names = &survivors->names;
    Limit limit = survivors->limit;
    mpz_ptr voters = tally_new(call->arena);
    mpz_set_ui(voters, names->count);
    open_polling(polling, voters,
                 names->count <= NAMES_SHOWN
                     ? string_join(call->arena, names, ", ", " and ")
                     : string_format(call->arena, "the %zu survivors", names->count));
    for (size_t i = 0; i < polling->instances.count; i++) {
        const Ballot *ballot = &prediction->ballots[i];
        mpz_set_ui(polling->yes, ballot->yes);
        mpz_set_ui(polling->no, ballot->no);
        announce(polling, i, survivors->unjudged + ballot->unknown);
        limit = ballot->unknown ? prediction->limit : limit;
    }
    close_polling(polling);
    return limit == LIMIT_NONE ? EXIT_YES
                               : learning_unknown(learning, limit, "some votes are missing", "");
}

static Exit predict_by_survivors(const Learning *learning, Polling *polling)
{
    Call *call = learning->call;
    const Theory *known = learning->theory;
    const TestInstances *instances = &polling->instances;
    if (known->hypotheses.count == 0)
        return call_refuse(call, "add `hypothesis` lines, or let --version-space supply them",
                           "there is no hypothesis to predict with");
    const HypothesisCheck check = hypothesis_check_new(
        call->arena, known, learning->goal, known->hypotheses.at, known->hypotheses.count, 0);
    const Core *core = check_hypotheses(&check);
    if (core)
        return describe_clash(call, core);
    const Survivors survivors = list_survivors(call, &check);
    if (survivors.hypotheses.count == 0 && survivors.unjudged)
        budget_stop(survivors.limit);
    if (survivors.hypotheses.count == 0)
        return predict_nothing(call, "no survivor", "the examples rule out every hypothesis");

    const Prediction prediction =
        predict_examples(call->arena, instances->theory, learning->goal, instances->first,
                         survivors.hypotheses.at, survivors.hypotheses.count);
    if (prediction.core)
        return describe_clash(call, prediction.core);
    budget_conclude();
    return poll_survivors(learning, polling, &survivors, &prediction);
}

/* ---- By the version space */

/* For each axis, the feature of the same predicate, or the yes/no column that gives it; or NULL. */
static const Feature **match_features(Arena *arena, const Axes *axes, const Features *features)
{
    const Feature **matched = NEW_ARRAY(arena, const Feature *, axes->axes.count);
    Map by_predicate = {0};
    vec_each (feature, &features->features) {
        *map_at(arena, &by_predicate, feature->column.attribute.predicate) = (uintptr_t)feature;
        *map_at(arena, &by_predicate, feature->column.attribute.flag) = (uintptr_t)feature;
    }
    for (size_t i = 0; i < axes->axes.count; i++)
        matched[i] =
            map_pointer(&by_predicate, axes->axes.at[i].feature->column.attribute.predicate);
    return matched;
}

static Range read_places(const Axes *axes, const Axis *axis, const Feature *feature, size_t row)
{
    const uint32_t code = feature ? column_cell(&feature->column, row) : CELL_UNKNOWN;
    if (code == CELL_UNKNOWN || feature->unary)
        return axis_places(axis, code);
    if (code == feature->absent)
        return axis_places(axis, axis->feature->absent);
    const Attribute *attribute = &feature->column.attribute;
    const Term *value = attribute->values.at[code - 1];
    if (axis->feature->unary)
        return axis_places(axis, value == attribute->flag_value ? CODE_TRUE : CODE_FALSE);
    return axis_locate(axes, axis, value);
}

static Exit predict_by_space(const Learning *learning, Polling *polling)
{
    Call *call = learning->call;
    Arena *arena = call->arena;
    const TestInstances *instances = &polling->instances;
    SpaceRules rules;
    const Axes *axes = learning_axes(learning, &rules);
    if (!axes)
        return EXIT_BAD_INPUT;
    const Core *core = predict_examples(arena, instances->theory, learning->goal, instances->first,
                                        &(Hypothesis){0}, 0)
                           .core;
    if (core)
        return describe_clash(call, core);
    Space *space = space_new(arena, axes, rules, NULL);
    space_verify(space);
    if (space_is_empty(space))
        return predict_nothing(call, "collapsed", "the examples leave the version space empty");
    if (!space_is_complete(space))
        return describe_overflow(call, space);

    const Features *features =
        features_new(arena, instances->theory, learning->goal, NULL, call->errors);
    const Feature **columns = match_features(arena, axes, features);
    Range *box = NEW_ARRAY(arena, Range, axes->axes.count);
    mpz_srcptr size = space_size(arena, space);
    open_polling(polling, size,
                 string_format(arena, "a version space of %s", tally_text(arena, size)));
    for (size_t i = 0; i < instances->count; i++) {
        for (size_t j = 0; j < axes->axes.count; j++)
            box[j] = read_places(axes, &axes->axes.at[j], columns[j],
                                 features->count - instances->count + i);
        space_vote(space, box, size, polling->yes, polling->no);
        announce(polling, i, 0);
    }
    close_polling(polling);
    return EXIT_YES;
}

static Exit run_predict(Call *call)
{
    static const char *const of_space[] = {"use", "missing", "tolerate", "max-disjuncts"};
    const char *path = call_option(call, "on");
    const bool by_space = call_flag(call, "version-space");
    if (!path)
        return call_refuse(call, "add --on FILE", "predict needs a file of objects to classify");
    for (size_t i = 0; i < COUNT(of_space) && !by_space; i++)
        if (call_flag(call, of_space[i]))
            return call_refuse(call, "add --version-space", "--%s is for the version space",
                               of_space[i]);
    Learning learning;
    Polling polling = {.call = call};
    const Exit begun = learning_begin(call, &learning);
    if (begun != EXIT_YES)
        return begun;
    if (!test_instances_read(call, path, learning.goal, &polling.instances))
        return EXIT_BAD_INPUT;
    learning.theory = polling.instances.known;
    polling.list = data_array(call->report->data, "predictions");
    return (by_space ? predict_by_space : predict_by_survivors)(&learning, &polling);
}

const Command predict_command = {
    .name = "predict",
    .usage = "FILE… --on FILE",
    .summary = "Classify new objects by the vote of the surviving hypotheses",
    .learns = true,
    .options =
        (const Option[]){{"on", OPTION_TEXT, "FILE", "The rows or described objects to classify"},
                         {"version-space", OPTION_FLAG, NULL, "Let the whole version space vote"},
                         {"use", OPTION_TEXT, "P,Q", "Use only these predicates or columns"},
                         SPACE_OPTIONS,
                         {0}},
    .run = run_predict,
};
