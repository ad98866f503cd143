#include "command/evidence/closed_evidence.h"

#include "command/evidence/evidence.h"
#include "logic/number.h"
#include "logic/print.h"

#include <string.h>

enum { MOST_RULES_IN_A_LINE = 4 };

static const char *source_text(Arena *arena, const Premise *source, const char *otherwise)
{
    const char *kind = source->role == PREMISE_HYPOTHESIS    ? "hypothesis"
                       : source->role == PREMISE_DESCRIPTION ? "description"
                       : source->role == PREMISE_LEARNED     ? "learned rule"
                                                             : otherwise;
    Text text = {.arena = arena};
    text_add(&text, kind);
    if (source->name)
        text_printf(&text, " %s", source->name);
    if (source->span.source)
        text_printf(&text, " (%s)", span_place(arena, source->span));
    return text_string(&text);
}

/* Without the literals that only range over the objects. */
static const char *conjunction_text(Arena *arena, const ClosedProof *proof, const Literal *literals,
                                    size_t count, const char *const *names)
{
    Strings parts = {0};
    for (size_t i = 0; i < count; i++) {
        if (closed_is_object(proof, literals[i].atom))
            continue;
        const char *text = closed_literal_text(arena, proof, literals[i], names);
        const bool compound = count > 1 && map_find(&proof->parts, literals[i].atom->symbol);
        vec_push(arena, &parts, compound ? string_format(arena, "(%s)", text) : text);
    }
    return string_join(arena, &parts, " ∧ ", " ∧ ");
}

static const char *rule_text(Arena *arena, const ClosedProof *proof, const ProgramRule *rule)
{
    const char *body = conjunction_text(arena, proof, rule->body, rule->count, rule->names);
    if (rule->meaning)
        return body;
    const char *head = print_term(arena, proof->theory->bank, rule->head, rule->names);
    return *body ? string_format(arena, "%s ⇐ %s", head, body) : head;
}

static const char *blockage_text(Arena *arena, const ClosedProof *proof, const Blockage *blockage)
{
    const Literal failed = blockage->failed;
    const char *const *names = blockage->rule->names;
    if (!failed.atom)
        return string_format(arena, "it concludes only %s",
                             print_term(arena, proof->theory->bank, blockage->rule->head, names));
    const char *text = closed_literal_text(arena, proof, failed, names);
    const char *reached =
        conjunction_text(arena, proof, blockage->reached.at, blockage->reached.count, names);
    if (term_is_ground(failed.atom))
        return string_format(arena, "%s is false", text);
    if (!*reached)
        return string_format(arena, "%s never holds", text);
    return string_format(arena, "%s can hold, but not with %s", reached, text);
}

const char *closed_proof_summary(Arena *arena, const ClosedProof *proof)
{
    const ClosedStep *last = &vec_last(&proof->steps);
    Strings parts = {0};
    if (last->grounds == GROUNDS_FACT)
        return "it is a fact";
    if (last->grounds == GROUNDS_RULE) {
        Map listed = {0};
        vec_each (parent, &last->parents)
            if (map_add(arena, &listed, *parent))
                vec_push(arena, &parts,
                         closed_literal_text(arena, proof, proof->steps.at[*parent].literal, NULL));
        return parts.count ? string_join(arena, &parts, ", ", " and ") : "it states so";
    }
    size_t left_out = 0;
    vec_each (blockage, &proof->blockages) {
        if (blockage->failed.atom && parts.count < MOST_RULES_IN_A_LINE)
            vec_push(arena, &parts, blockage_text(arena, proof, blockage));
        else
            left_out += blockage->failed.atom != NULL;
    }
    if (left_out)
        vec_push(arena, &parts,
                 string_count(arena, left_out, "more rule fails", "more rules fail"));
    return parts.count ? string_join(arena, &parts, "; ", "; ") : "no fact or rule gives it";
}

static const char *grounds_text(Arena *arena, const ClosedStep *step, const Premise *source)
{
    switch (step->grounds) {
    case GROUNDS_FACT:
        return source_text(arena, source, "fact");
    case GROUNDS_RULE:
        return step->rule->meaning ? "follows" : source_text(arena, source, "rule");
    case GROUNDS_ABSENT:
        return "not in the least model";
    default:
        return "evaluates to true";
    }
}

static bool relies_on_unique_names(const ClosedProof *proof, const ClosedStep *step)
{
    const Term *atom = step->literal.atom;
    const Bank *bank = proof->theory->bank;
    return step->grounds == GROUNDS_ABSENT ||
           (atom->symbol == SYMBOL_EQUAL && !step->literal.positive &&
            number_decide(bank, atom) == TRUTH_UNKNOWN);
}

/* `numbers` has the line of each earlier step, or 0 for one that is not shown. */
static void describe_step(Report *report, json_t *list, Block *block, const ClosedProof *proof,
                          const ClosedStep *step, const uint32_t *numbers)
{
    static const char *const rule_names[] = {"fact", "rule", "not_in_least_model", "evaluation"};
    Arena *arena = report->arena;
    const Premise source = closed_step_source(arena, proof, step);
    Line line = {.statement = closed_literal_text(arena, proof, step->literal, NULL)};
    Text reason = {.arena = arena};
    text_add(&reason, grounds_text(arena, step, &source));
    json_t *data = data_object(list, NULL);
    data_integer(data, "id", json_array_size(list));
    data_string(data, "clause", line.statement);
    data_string(data, "rule", rule_names[step->grounds]);
    json_t *parents = data_array(data, "parents"), *unifier = data_object(data, "unifier");
    vec_each (parent, &step->parents) {
        if (!numbers[*parent])
            continue;
        text_printf(&reason, "%s%u", line.parents.count ? ", " : " from ", numbers[*parent]);
        vec_push(arena, &line.parents, numbers[*parent]);
        data_integer(parents, NULL, numbers[*parent]);
    }
    const ProgramRule *rule = step->rule;
    for (uint32_t i = 0; rule && i < rule->variables; i++) {
        if (!rule->names[i])
            continue;
        const char *value = print_term(arena, proof->theory->bank, step->values[i], NULL);
        text_printf(&reason, "%s%s/%s", json_object_size(unifier) ? ", " : " with {",
                    rule->names[i], value);
        data_string(unifier, rule->names[i], value);
    }
    text_add(&reason, json_object_size(unifier) ? "}" : "");
    data_string(data, "source", source.span.source ? span_place(arena, source.span) : NULL);
    if (source.name)
        data_string(data, "name", source.name);
    line.reason = text_string(&reason);
    vec_push(arena, &block->lines, line);
    budget_spend(300);
}

/* The line that a step for a part of a sentence would only repeat, or 0. */
static uint32_t restated_line(Arena *arena, const Block *block, const ClosedProof *proof,
                              const ClosedStep *step, const uint32_t *numbers)
{
    if (!step->rule || !step->rule->meaning)
        return 0;
    const char *text = closed_literal_text(arena, proof, step->literal, NULL);
    vec_each (parent, &step->parents)
        if (numbers[*parent] && strcmp(block->lines.at[numbers[*parent] - 1].statement, text) == 0)
            return numbers[*parent];
    return 0;
}

static const char *place_with_label(Arena *arena, const Premise *source)
{
    const char *place = span_place(arena, source->span);
    return source->name ? string_format(arena, "%s (%s)", source->name, place) : place;
}

static void describe_blockages(Report *report, json_t *data, const ClosedProof *proof)
{
    Arena *arena = report->arena;
    json_t *list = data_array(data, "failed_rules");
    if (proof->blockages.count == 0) {
        report_block(report, BLOCK_PARAGRAPH, "It is no fact, and there is no rule for it.");
        return;
    }
    const bool own = proof->blockages.at[0].rule->meaning != NULL;
    Block *table = report_table(
        report, own ? "Each way for it to hold fails" : "It is no fact, and each rule fails",
        own ? (const char *[]){"Way", "Why", NULL}
            : (const char *[]){"Rule", "Why", "Place", NULL});
    vec_each (blockage, &proof->blockages) {
        const ProgramRule *rule = blockage->rule;
        const char *text = rule_text(arena, proof, rule),
                   *why = blockage_text(arena, proof, blockage);
        report_cell(report, table, TONE_PLAIN, text);
        report_cell(report, table, TONE_PLAIN, why);
        if (!own)
            report_cell(report, table, TONE_PLAIN, place_with_label(arena, rule->source));
        json_t *entry = data_object(list, NULL);
        data_string(entry, "rule", text);
        data_string(entry, "source",
                    rule->source->span.source ? span_place(arena, rule->source->span) : NULL);
        data_string(entry, "fails_at",
                    blockage->failed.atom
                        ? closed_literal_text(arena, proof, blockage->failed, rule->names)
                        : NULL);
        data_string(entry, "reason", why);
        budget_spend(300);
    }
}

void describe_closed_proof(Report *report, json_t *data, const ClosedProof *proof)
{
    json_t *list = data_array(data, "proof");
    Block *block = report_block(report, BLOCK_DERIVATION, "Derivation");
    uint32_t *numbers = NEW_ARRAY(report->arena, uint32_t, proof->steps.count);
    bool absences = false, unique_names = false;
    vec_each (step, &proof->steps) {
        if (step->grounds == GROUNDS_OBJECT)
            continue;
        const uint32_t same = restated_line(report->arena, block, proof, step, numbers);
        numbers[step - proof->steps.at] = same;
        if (same)
            continue;
        describe_step(report, list, block, proof, step, numbers);
        numbers[step - proof->steps.at] = block->lines.count;
        absences |= step->grounds == GROUNDS_ABSENT;
        unique_names |= relies_on_unique_names(proof, step);
    }
    if (vec_last(&proof->steps).grounds == GROUNDS_ABSENT)
        describe_blockages(report, data, proof);
    describe_assumptions(report, absences, unique_names);
}
