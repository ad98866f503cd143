#include "kb/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Term *table_object(Bank *bank, const Table *table, size_t row)
{
    char name[32];
    return term_constant(bank, name, snprintf(name, sizeof name, "Row%zu", table->first_row + row));
}

bool table_find_row(const Bank *bank, const Table *table, const Term *constant, size_t *row)
{
    const char *name = symbol_name(bank, constant->symbol);
    if (strncmp(name, "Row", 3) != 0 || name[3] < '1' || name[3] > '9')
        return false;
    char *end;
    *row = strtoull(name + 3, &end, 10) - table->first_row;
    return *end == '\0' && *row < table->rows;
}
