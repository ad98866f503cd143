/* What the text in one column of a grid means: numbers, yes and no, names, or labels. */
#ifndef ENTAIL_READ_TABLE_COLUMN_H
#define ENTAIL_READ_TABLE_COLUMN_H

#include "logic/number.h"
#include "read/table/numeral.h"

typedef struct {
    const GridColumn *column;
    size_t known;       /* The spellings that are not empty. */
    size_t numbers;     /* Those of them that are numbers in some notation. */
    size_t gaps;        /* Those like NA, which among numbers mean "unknown". */
    Notations notation; /* In which all of those numbers can be read. */
    bool marked;        /* Some number has a point or a comma. */
    bool yes_no;
} Survey;

Survey column_survey(const GridColumn *column);

static inline bool survey_is_numbers(const Survey *survey)
{
    return survey->numbers > 0 && survey->numbers + survey->gaps == survey->known;
}

/* Whether a word such as "Yes", "n" or "TRUE" says yes or no. */
Truth word_truth(const char *text, size_t size);

/* The same for a class, which may also be +, -, positive or negative. */
Truth class_truth(const char *text, size_t size);

/* Leaves each survey one notation, by the evidence of all. False after an error. */
bool column_settle_notations(Reader *reader, const Grid *grid, Survey *surveys);

/* Whether it only counts the rows, or has a different text in nearly every one. */
bool column_is_label(const Grid *grid, const Survey *survey);

/* Fills `column`, whose predicate is set, in `arena`. `known` is the attribute of that name that
 * the knowledge base has already, or NULL. False after an error. */
bool column_convert(Reader *reader, Arena *arena, const Grid *grid, const Survey *survey,
                    const Attribute *known, Column *column);

#endif
