/* A table of examples, kept as columns. Rows become terms and sentences only on demand. */
#ifndef ENTAIL_KB_TABLE_H
#define ENTAIL_KB_TABLE_H

#include "base/bitset.h"
#include "kb/statement.h"

enum { CELL_UNKNOWN = 0 };

typedef struct {
    Attribute attribute; /* Its `values` are those that the cells index. */
    unsigned width;      /* Bytes in a cell: 1, 2 or 4. */
    const void *cells;   /* CELL_UNKNOWN, or one more than the index of the value. */
    size_t unknown;      /* How many cells are. */
} Column;

struct Table {
    const char *name;
    size_t rows;
    size_t first_row;    /* The number in the first row's name. */
    VEC(Column) columns; /* Without the goal and the labels. */
    Symbol goal;         /* Unary. */
    const Word *positive;
};

static inline uint32_t column_cell(const Column *column, size_t row)
{
    if (column->width == 1)
        return ((const uint8_t *)column->cells)[row];
    if (column->width == 2)
        return ((const uint16_t *)column->cells)[row];
    return ((const uint32_t *)column->cells)[row];
}

/* The constant that names a row. No other row of any table has it. */
const Term *table_object(Bank *bank, const Table *table, size_t row);

/* The row that a constant names, if it is this table's. */
bool table_find_row(const Bank *bank, const Table *table, const Term *constant, size_t *row);

#endif
