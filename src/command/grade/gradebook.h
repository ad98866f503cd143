/* A class's marks, written out. */
#ifndef ENTAIL_COMMAND_GRADE_GRADEBOOK_H
#define ENTAIL_COMMAND_GRADE_GRADEBOOK_H

#include "command/grade/class.h"

typedef struct {
    Call *call;
    const Exercise *exercise;
    Submissions submissions; /* Every mark has its feedback. */
} Gradebook;

void gradebook_data(const Gradebook *book);

/* Each adds the blocks of one format. Gradescope's is for a single submission. */
void gradebook_blocks(const Gradebook *book);
void gradebook_csv(const Gradebook *book);
void gradebook_gradescope(const Gradebook *book);

#endif
