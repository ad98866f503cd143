#include "learn/relevance/blocks.h"

size_t contrasts_size(const Contrasts *contrasts)
{
    size_t size = 0;
    vec_each (contrast, contrasts)
        size += contrast->one.count + contrast->other.count;
    return size;
}

/* Makes a block for each code that both sides have, and leaves in its counts where its rows go,
 * from 1. The other codes' counts become 0. */
static void lay_out(Splitter *splitter, Blocks *blocks)
{
    vec_each (code, &splitter->met) {
        RowPair *counts = &splitter->counts.at[*code];
        const RowPair sizes = *counts;
        const uint32_t start = blocks->rows.count;
        *counts = (RowPair){0, 0};
        if (sizes.other == 0)
            continue;
        uint32_t *rows = blocks->rows.at + start;
        vec_push(splitter->arena, &blocks->contrasts,
                 (Contrast){{rows, sizes.one}, {rows + sizes.one, sizes.other}});
        *counts = (RowPair){start + 1, start + 1 + sizes.one};
        blocks->rows.count += sizes.one + sizes.other;
    }
}

static void split_contrast(Splitter *splitter, const Contrast *contrast, const Column *column,
                           Blocks *blocks)
{
    const Rows one = contrast->one, other = contrast->other;
    RowPair *counts = splitter->counts.at;
    Indexes *met = &splitter->met;
    met->count = 0;
    for (size_t i = 0; i < one.count; i++) {
        const uint32_t code = met->at[met->count] = column_cell(column, one.at[i]);
        met->count += counts[code].one++ == 0;
    }
    for (size_t i = 0; i < other.count; i++) {
        RowPair *count = &counts[column_cell(column, other.at[i])];
        count->other += count->one > 0;
    }
    const size_t before = blocks->rows.count;
    lay_out(splitter, blocks);
    if (blocks->rows.count == before)
        return;
    for (size_t i = 0; i < one.count; i++) {
        uint32_t *place = &counts[column_cell(column, one.at[i])].one;
        if (*place)
            blocks->rows.at[(*place)++ - 1] = one.at[i];
    }
    for (size_t i = 0; i < other.count; i++) {
        uint32_t *place = &counts[column_cell(column, other.at[i])].other;
        if (*place)
            blocks->rows.at[(*place)++ - 1] = other.at[i];
    }
    vec_each (code, met)
        counts[*code] = (RowPair){0, 0};
}

static Rows copy_rows(Blocks *blocks, Rows rows, const Column *column, bool known)
{
    Rows copy = {blocks->rows.at + blocks->rows.count, 0};
    for (size_t i = 0; i < rows.count; i++)
        if ((column_cell(column, rows.at[i]) != CELL_UNKNOWN) == known)
            copy.at[copy.count++] = rows.at[i];
    blocks->rows.count += copy.count;
    return copy;
}

/* Sets the rows of either side whose cell is unknown against the known ones of the other. */
static void pair_unknown(Splitter *splitter, const Contrast *contrast, const Column *column,
                         Blocks *blocks)
{
    const Rows sides[] = {contrast->one, contrast->other};
    for (int side = 0; side < 2; side++) {
        Rows paired[2] = {{0}, {0}};
        paired[side] = copy_rows(blocks, sides[side], column, false);
        if (paired[side].count)
            paired[!side] = copy_rows(blocks, sides[!side], column, true);
        if (paired[!side].count)
            vec_push(splitter->arena, &blocks->contrasts, (Contrast){paired[0], paired[1]});
    }
}

void blocks_split(Splitter *splitter, const Contrasts *contrasts, const Feature *feature,
                  Blocks *blocks)
{
    const Column *column = &feature->column;
    const size_t size = contrasts_size(contrasts) * (column->unknown ? 2 : 1);
    while (splitter->counts.count <= feature->codes)
        vec_push(splitter->arena, &splitter->counts, (RowPair){0, 0});
    /* Each code, the unknown one too, and the place that is written before it is counted. */
    vec_reserve(splitter->arena, &splitter->met, (size_t)feature->codes + 2);
    blocks->contrasts.count = blocks->rows.count = 0;
    vec_reserve(splitter->arena, &blocks->rows, size);
    budget_spend(1 + size);
    vec_each (contrast, contrasts) {
        split_contrast(splitter, contrast, column, blocks);
        if (column->unknown)
            pair_unknown(splitter, contrast, column, blocks);
    }
}
