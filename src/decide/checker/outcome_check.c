#include "decide/checker/outcome_check.h"

#include "base/partition.h"
#include "decide/checker/agreement.h"
#include "decide/checker/case_split.h"

/* Whether an example's goal can be false, and true. */
typedef struct {
    uint8_t can_be[2];
} Freedom;

/* An object of no example: a named one, or the witness of an existential sentence. */
typedef struct {
    ObjectKey key;
    Sentence sentence;
} Other;

/* The rows of one table, by their cells in the columns that laws read. */
typedef struct {
    const Table *table;
    ColumnList columns;
    bool keyed; /* Those cells fit in a key. */
    Map found;  /* Key to 1 + 3 × can_be[true] + can_be[false]. */
} Kinds;

typedef struct {
    Arena *arena;
    const Theory *theory;
    const HypothesisCheck *check; /* NULL if no classification counts. */
    const Proposal *proposal;     /* NULL if all that is claimed is a model. */
    Assignment assignment;
    const ExampleRun *run; /* That of the latest example. */
    Kinds kinds;
    VEC(Other) others;

    Indexes groups;     /* If there are determinations. */
    Freedom *of_groups; /* By a group's first example. */

    size_t counts[OUTCOME_COUNT], next_failure;
} Checker;

/* ---- One example */

static const ExampleRun *run_of(Checker *checker, size_t example)
{
    if (!checker->run || example - checker->run->first >= checker->run->count)
        checker->run = theory_run(checker->theory, example);
    return checker->run;
}

/* SYMBOL_NONE if the example does not count. */
static Symbol goal_of(Checker *checker, size_t example, bool *positive)
{
    const ExampleRun *run = run_of(checker, example);
    const size_t row = example - run->first;
    const Symbol goal =
        run->table ? run->table->goal : run->statements[row]->classification.atom->symbol;
    *positive = run->table ? bitset_has(run->table->positive, row)
                           : run->statements[row]->classification.positive;
    const HypothesisCheck *check = checker->check;
    return check && (check->goal == SYMBOL_NONE || check->goal == goal) ? goal : SYMBOL_NONE;
}

static void add_column(Checker *checker, Map *seen, Symbol predicate, uint64_t *keys)
{
    const Attribute *group = map_pointer(&checker->assignment.told->groups, predicate);
    const Column *column = table_column(checker->kinds.table, group ? group->predicate : predicate);
    if (!column || !map_add(checker->arena, seen, column->attribute.predicate))
        return;
    vec_push(checker->arena, &checker->kinds.columns, column);
    checker->kinds.keyed &=
        !__builtin_mul_overflow(*keys, column->attribute.values.count + 1, keys);
}

/* Where the result for the rows of this one's kind is kept; NULL if it may be like no other. */
static uint64_t *kind_of(Checker *checker, size_t example)
{
    const ExampleRun *run = run_of(checker, example);
    const Objects *sources[] = {checker->assignment.told, checker->assignment.assumed};
    Kinds *kinds = &checker->kinds;
    for (size_t i = 0; i < COUNT(sources) && sources[i]; i++)
        if (!run->table ||
            (sources[i]->named.entries.count && map_find(&sources[i]->named, OBJECT_ROW + example)))
            return NULL;
    if (kinds->table != run->table) {
        Map seen = {0};
        uint64_t keys = 1;
        *kinds = (Kinds){run->table, .keyed = true};
        add_column(checker, &seen, run->table->goal, &keys);
        for (size_t i = 0; i < COUNT(sources) && sources[i]; i++)
            vec_each (entry, &sources[i]->in_laws.entries)
                add_column(checker, &seen, entry->key, &keys);
    }
    uint64_t key = 0;
    budget_spend(2 + kinds->columns.count / 4);
    vec_each (column, &kinds->columns)
        key = key * ((*column)->attribute.values.count + 1) +
              column_cell(*column, example - run->first);
    return kinds->keyed ? map_at(checker->arena, &kinds->found, key) : NULL;
}

/* Without a goal, both say whether the object can exist. */
static Freedom freedom_of_object(Checker *checker, size_t example, Symbol goal)
{
    Assignment *assignment = &checker->assignment;
    uint64_t *kept = kind_of(checker, example);
    if (kept && *kept)
        return (Freedom){{(*kept - 1) % 3, (*kept - 1) / 3}};
    assignment_start(assignment, object_of_example(checker->theory, example));
    const Truth no = goal == SYMBOL_NONE ? assignment_allows(assignment, (Sentence){0})
                                         : assignment_allows_literal(assignment, goal, false);
    const Truth yes = goal == SYMBOL_NONE ? no : assignment_allows_literal(assignment, goal, true);
    if (kept)
        *kept = 1 + 3 * yes + no;
    return (Freedom){{no, yes}};
}

static Freedom freedom_of(Checker *checker, size_t example, Symbol goal)
{
    return checker->of_groups ? checker->of_groups[partition_find(&checker->groups, example)]
                              : freedom_of_object(checker, example, goal);
}

static Outcome outcome_from(Freedom freedom, bool positive)
{
    if (freedom.can_be[false] == TRUTH_UNKNOWN || freedom.can_be[true] == TRUTH_UNKNOWN)
        return OUTCOME_UNKNOWN;
    return freedom.can_be[false] == freedom.can_be[true]
               ? OUTCOME_UNDETERMINED
               : outcome_of(positive, freedom.can_be[true] == TRUTH_TRUE);
}

static void add_classification(Checker *checker, size_t example, size_t last, Literals *literals)
{
    Bank *bank = checker->theory->bank;
    bool positive;
    const Symbol goal = example <= last ? goal_of(checker, example, &positive) : SYMBOL_NONE;
    budget_spend(2);
    if (goal != SYMBOL_NONE)
        vec_push(checker->arena, literals,
                 (Literal){term_unary(bank, goal, term_variable(bank, 0)), positive});
}

/* Whether the classification can hold with those before it, given that these can. */
static Truth can_agree(Checker *checker, size_t example, bool positive, Freedom freedom)
{
    if (freedom.can_be[positive] == TRUTH_FALSE || freedom.can_be[!positive] == TRUTH_FALSE)
        return freedom.can_be[positive];
    if (checker->of_groups) {
        bool first;
        goal_of(checker, partition_find(&checker->groups, example), &first);
        return first == positive ? freedom.can_be[positive] : TRUTH_FALSE;
    }
    const Map *named = &checker->assignment.told->named;
    const ObjectKey key = named->entries.count ? object_of_example(checker->theory, example) : 0;
    const Told *told = map_pointer(named, key);
    if (!told || (key < OBJECT_ROW && !told->next))
        return freedom.can_be[positive];
    Literals literals = {0};
    if (key >= OBJECT_ROW)
        add_classification(checker, key - OBJECT_ROW, example, &literals);
    for (; told; told = told->next)
        add_classification(checker, told->example, example, &literals);
    const Sentence together = {
        formula_of_literals(checker->arena, FORMULA_AND, literals.at, literals.count),
        term_variable(checker->theory->bank, 0)};
    vec_release(checker->arena, &literals);
    assignment_start(&checker->assignment, key);
    return assignment_allows(&checker->assignment, together);
}

static bool is_agreement_as_claimed(Checker *checker, size_t example, bool positive,
                                    Freedom freedom)
{
    const Judgement *judgement = checker->proposal ? &checker->proposal->judgement : NULL;
    const HypothesisStatus status = judgement ? judgement->status : HYPOTHESIS_CONSISTENT;
    if (status == HYPOTHESIS_UNKNOWN ||
        (status == HYPOTHESIS_ELIMINATED && example > judgement->eliminated_at))
        return true;
    const Truth agrees = can_agree(checker, example, positive, freedom);
    if (status != HYPOTHESIS_ELIMINATED)
        return agrees == TRUTH_TRUE;
    if (example == judgement->eliminated_at)
        return agrees == TRUTH_FALSE;
    /* One that is not settled may come first only if the judgement admits to such. */
    return agrees == TRUTH_TRUE || (agrees == TRUTH_UNKNOWN && judgement->counts[OUTCOME_UNKNOWN]);
}

/* `claimed` is OUTCOME_UNKNOWN if nothing is. `found` receives the outcome, unless the example does
 * not count. */
static bool confirm_example(Checker *checker, size_t example, Outcome claimed, Outcome *found)
{
    bool positive;
    const Symbol goal = goal_of(checker, example, &positive);
    const Freedom freedom = freedom_of(checker, example, goal);
    if (freedom.can_be[false] != TRUTH_TRUE && freedom.can_be[true] != TRUTH_TRUE)
        return false;
    if (goal == SYMBOL_NONE)
        return true;
    *found = outcome_from(freedom, positive);
    return (claimed == OUTCOME_UNKNOWN || claimed == *found) &&
           is_agreement_as_claimed(checker, example, positive, freedom);
}

/* ---- All objects */

/* In order, the examples also show that the list of failures passes over none. */
static bool confirm_in_turn(size_t example, size_t place, void *context)
{
    Checker *checker = context;
    const Proposal *proposal = checker->proposal;
    Outcome found = OUTCOME_COUNT;
    if (!proposal || place != SIZE_MAX)
        return confirm_example(checker, example,
                               proposal ? proposal->sampled[place] : OUTCOME_UNKNOWN, &found);
    const Judgement *judgement = &proposal->judgement;
    const Failure *next = checker->next_failure < judgement->failures.count
                              ? &judgement->failures.at[checker->next_failure]
                              : NULL;
    const bool listed = next && next->example == example;
    checker->next_failure += listed;
    if (!confirm_example(checker, example, listed ? next->outcome : OUTCOME_UNKNOWN, &found))
        return false;
    if (found == OUTCOME_COUNT)
        return !listed;
    checker->counts[found]++;
    return listed || !next || found == OUTCOME_TRUE_POSITIVE || found == OUTCOME_TRUE_NEGATIVE;
}

static Truth can_exist(Checker *checker, const Other *other)
{
    assignment_start(&checker->assignment, other->key);
    return assignment_allows(&checker->assignment, other->sentence);
}

static bool confirm_other(size_t index, size_t place, void *context)
{
    (void)place;
    Checker *checker = context;
    return can_exist(checker, &checker->others.at[index]) == TRUTH_TRUE;
}

static void list_others(Checker *checker, const Objects *source)
{
    vec_each (sentence, &source->existentials)
        vec_push(checker->arena, &checker->others, (Other){OBJECT_FURTHER, *sentence});
    vec_each (entry, &source->named.entries) {
        const Told *told = map_pointer(&checker->assignment.told->named, entry->key);
        while (told && told->example == SIZE_MAX)
            told = told->next;
        if (!told && entry->key < OBJECT_ROW)
            vec_push(checker->arena, &checker->others, (Other){.key = entry->key});
    }
}

static bool group_examples(Checker *checker)
{
    if (!checker->check || checker->others.count ||
        !agreement_groups(&checker->assignment, &checker->groups))
        return false;
    Freedom *of_groups = NEW_ARRAY(checker->arena, Freedom, checker->groups.count);
    for (size_t example = 0; example < checker->groups.count; example++) {
        const Symbol goal = goal_of(checker, example, &(bool){false});
        const Freedom own = freedom_of_object(checker, example, goal);
        const size_t first = partition_find(&checker->groups, example);
        for (int truth = 0; truth < 2; truth++)
            if (first == example ||
                (own.can_be[truth] != TRUTH_TRUE && of_groups[first].can_be[truth] != TRUTH_FALSE))
                of_groups[first].can_be[truth] = own.can_be[truth];
    }
    checker->of_groups = of_groups;
    return true;
}

/* False if there are determinations that it cannot handle. */
static bool checker_start(Checker *checker, const Objects *told, const Objects *assumed)
{
    checker->theory = told->theory;
    checker->assignment =
        (Assignment){.calculator = {checker->arena, .theory = told->theory}, told, assumed};
    list_others(checker, told);
    if (assumed)
        list_others(checker, assumed);
    if (told->theory->example_count == 0) /* There is always some object. */
        vec_push(checker->arena, &checker->others, (Other){.key = OBJECT_FURTHER});
    return told->determinations.count + (assumed ? assumed->determinations.count : 0) == 0 ||
           group_examples(checker);
}

static bool has_free_rows(const Checker *checker)
{
    const Objects *told = checker->assignment.told;
    bool free = !checker->proposal && !checker->of_groups &&
                told->laws.count + told->named.entries.count == 0;
    vec_each (table, &checker->theory->tables)
        free &= !checker->check || !map_find(&told->groups, (*table)->table->goal);
    return free;
}

static Checked confirm_objects(Checker *checker, size_t sharers)
{
    const size_t examples = has_free_rows(checker) ? 0 : checker->theory->example_count;
    Allowance allowance = confirm_allowance(checker->arena, examples + checker->others.count,
                                            checker->assignment.told->atoms, sharers);
    allowance.seed = checker->proposal ? checker->proposal->seed : 0;
    if (checker->of_groups) /* Every example has been evaluated by now. */
        allowance.for_all = STEPS_UNLIMITED;
    const Checked of_others =
        confirm_cases(checker->others.count, allowance, confirm_other, checker);
    const Checked of_examples =
        of_others ? confirm_cases(examples, allowance, confirm_in_turn, checker) : CHECKED_PENDING;
    return MIN(of_others, of_examples);
}

static Checked confirm_model(Arena *arena, const HypothesisCheck *check, const Objects *told,
                             bool independent)
{
    Checker checker = {arena_new(arena), .check = check};
    Checked checked =
        checker_start(&checker, told, NULL) ? confirm_objects(&checker, 1) : CHECKED_PENDING;
    checked = independent && checker.assignment.has_assumed ? CHECKED_PENDING : checked;
    arena_free(checker.arena);
    return checked;
}

Checked confirm_classifications(const HypothesisCheck *check, const Objects *told)
{
    return confirm_model(check->arena, check, told, false);
}

Checked confirm_independent(Arena *arena, const Objects *told)
{
    return confirm_model(arena, NULL, told, true);
}

Checked confirm_breaking(Arena *arena, const Objects *told, const Formula *sentence, bool possible)
{
    const Objects *read = objects_of_hypothesis(arena, told, sentence, NULL);
    if (!read || read->existentials.count || read->named.entries.count ||
        read->determinations.count)
        return CHECKED_PENDING;
    Assignment assignment = {.calculator = {arena, .theory = told->theory}, .told = told};
    assignment_start(&assignment, OBJECT_FURTHER);
    bool refuted = true;
    vec_each (law, &read->laws) {
        const Truth broken = assignment_allows(
            &assignment, (Sentence){formula_not(arena, law->formula), law->subject});
        if (broken == TRUTH_TRUE)
            return possible ? confirm_model(arena, NULL, told, false) : CHECKED_PENDING;
        refuted &= broken == TRUTH_FALSE;
    }
    return refuted && !possible ? CHECKED_ALL : CHECKED_PENDING;
}

/* ---- Judgements */

typedef struct {
    Assignment assignment;
    Map settled;
} Settler;

static bool note_if_settled(const Term *atom, Polarity polarity, void *context)
{
    (void)polarity;
    Settler *settler = context;
    Arena *arena = settler->assignment.calculator.arena;
    if (!term_is_ground(atom) || atom->symbol < SYMBOL_FIRST_NAMED)
        return true;
    assignment_start(&settler->assignment, OBJECT_FURTHER);
    for (int truth = 0; truth < 2; truth++) {
        const Sentence literal = {.formula = formula_literal(arena, (Literal){atom, truth})};
        if (assignment_allows(&settler->assignment, literal) == TRUTH_FALSE)
            map_add(arena, &settler->settled, atom->id);
    }
    return true;
}

static const Objects *read_hypothesis(Arena *arena, const Objects *told, const Formula *sentence)
{
    const Objects *assumed = objects_of_hypothesis(arena, told, sentence, NULL);
    if (assumed)
        return assumed;
    Settler settler = {.assignment = {.calculator = {arena, .theory = told->theory}, .told = told}};
    formula_each_atom(sentence, POLARITY_BOTH, note_if_settled, &settler);
    return objects_of_hypothesis(arena, told, sentence, &settler.settled);
}

static bool is_contradictory(Checker *checker)
{
    vec_each (other, &checker->others)
        if (can_exist(checker, other) == TRUTH_FALSE)
            return true;
    for (size_t example = 0; example < checker->theory->example_count; example++) {
        const Freedom freedom =
            freedom_of(checker, example, goal_of(checker, example, &(bool){false}));
        if (freedom.can_be[false] == TRUTH_FALSE && freedom.can_be[true] == TRUTH_FALSE)
            return true;
    }
    return false;
}

/* The checker may settle what the judgement leaves unknown. */
static bool has_counts(const Checker *checker, const Judgement *judgement)
{
    size_t found = 0, claimed = 0;
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        if (outcome != OUTCOME_UNKNOWN && checker->counts[outcome] < judgement->counts[outcome])
            return false;
        found += checker->counts[outcome];
        claimed += judgement->counts[outcome];
    }
    return found == claimed && checker->next_failure == judgement->failures.count;
}

/* The failures that a reader will see, and the example that eliminates. */
static bool confirm_listed(Checker *checker, const Judgement *judgement)
{
    const size_t count = judgement->failures.count;
    Outcome found;
    if (judgement->status == HYPOTHESIS_ELIMINATED &&
        !confirm_example(checker, judgement->eliminated_at, OUTCOME_UNKNOWN, &found))
        return false;
    for (size_t i = 0; i < (checker->check->unreported ? MIN(count, SAMPLE_SIZE) : count); i++)
        if (!confirm_example(checker, judgement->failures.at[i].example,
                             judgement->failures.at[i].outcome, &found))
            return false;
    return true;
}

static Checked confirm_proposal(Checker *checker, const Objects *told, size_t sharers)
{
    const Judgement *judgement = &checker->proposal->judgement;
    const Objects *assumed = read_hypothesis(checker->arena, told, judgement->hypothesis->sentence);
    if (!assumed || !checker_start(checker, told, assumed))
        return CHECKED_PENDING;
    const HypothesisStatus status = judgement->status;
    if (status == HYPOTHESIS_CONTRADICTORY)
        return is_contradictory(checker) ? CHECKED_ALL : CHECKED_PENDING;
    if ((status == HYPOTHESIS_EXPLAINS && judgement_failed(judgement)) ||
        (status == HYPOTHESIS_CONSISTENT && !judgement->counts[OUTCOME_UNDETERMINED]) ||
        (status == HYPOTHESIS_ELIMINATED &&
         (judgement->eliminated_at >= checker->theory->example_count ||
          goal_of(checker, judgement->eliminated_at, &(bool){false}) == SYMBOL_NONE)))
        return CHECKED_PENDING;
    const Checked checked = confirm_objects(checker, sharers);
    return checked != CHECKED_PENDING &&
                   (checked == CHECKED_ALL ? has_counts(checker, judgement)
                                           : confirm_listed(checker, judgement))
               ? checked
               : CHECKED_PENDING;
}

Checked confirm_judgement(const HypothesisCheck *check, const Objects *told,
                          const Proposal *proposal, size_t sharers)
{
    Checker checker = {arena_new(check->arena), .check = check, .proposal = proposal};
    const Checked checked = confirm_proposal(&checker, told, sharers);
    arena_free(checker.arena);
    return checked;
}
