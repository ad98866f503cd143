#include "command/evidence/summary.h"

#include "base/hash.h"

#include <string.h>

enum { LONGEST_PROOF = 100, STARTS_SHOWN = 30, RESULTS_SHOWN = 12 };

typedef struct {
    const Line *first;
    size_t count;
} Start;

/* The lines without parents, by their reason: one row for all the clauses of a premise. */
static void list_starts(Report *report, const Block *proof)
{
    Arena *arena = report->arena;
    Map place_of = {0};
    VEC(Start) starts = {0};
    vec_each (line, &proof->lines) {
        if (line->parents.count)
            continue;
        uint64_t *place = map_at(arena, &place_of, hash_bytes(line->reason, strlen(line->reason)));
        if (!*place) {
            vec_push(arena, &starts, (Start){line, 0});
            *place = starts.count;
        }
        starts.at[*place - 1].count++;
    }
    Block *table = report_table(report, "It starts from", (const char *const[]){"", "", NULL});
    for (size_t i = 0; i < MIN(starts.count, STARTS_SHOWN); i++) {
        const Start *start = &starts.at[i];
        report_cell(report, table, TONE_PLAIN,
                    start->count == 1 ? start->first->statement
                                      : string_format(arena, "%s, and %zu more",
                                                      start->first->statement, start->count - 1));
        report_cell(report, table, TONE_PLAIN, start->first->reason);
    }
    if (starts.count > STARTS_SHOWN) {
        report_cell(
            report, table, TONE_PLAIN,
            string_count(arena, starts.count - STARTS_SHOWN, "more premise", "more premises"));
        report_cell(report, table, TONE_PLAIN, "");
    }
}

static bool is_result(const Line *line)
{
    return line->parents.count && !strstr(line->statement, " ∨ ");
}

static void list_results(Report *report, const Block *proof)
{
    size_t first = proof->lines.count;
    for (size_t found = 0; first > 0 && found < RESULTS_SHOWN;)
        found += is_result(&proof->lines.at[--first]);
    Block *table = report_table(report, "Its last results", (const char *const[]){"", "", NULL});
    for (size_t i = first; i < proof->lines.count; i++) {
        if (!is_result(&proof->lines.at[i]))
            continue;
        report_cell(report, table, TONE_PLAIN, string_format(report->arena, "%zu.", i + 1));
        report_cell(report, table, TONE_PLAIN, proof->lines.at[i].statement);
    }
}

void summarise_long_proofs(Report *report)
{
    const Report before = *report;
    report->blocks.at = NULL;
    report->blocks.count = report->blocks.capacity = 0;
    vec_each (place, &before.blocks) {
        const Block *block = *place;
        if (block->kind != BLOCK_DERIVATION || block->lines.count <= LONGEST_PROOF) {
            vec_push(report->arena, &report->blocks, *place);
            continue;
        }
        report_printf(report, BLOCK_PARAGRAPH, "%s: %zu lines, which --full-proof shows.",
                      block->text ? block->text : "Proof", block->lines.count);
        list_starts(report, block);
        list_results(report, block);
    }
}
