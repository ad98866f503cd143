#include "support/samples.h"

#include "support/notation.h"

#include <string.h>

const Features *samples_load(Fixture *fixture, const char *text)
{
    const Theory *theory = notation_load(fixture, text);
    return features_new(fixture->arena, theory,
                        symbol_find(fixture->bank, KIND_PREDICATE, "G", 1, 1), NULL,
                        notation_reader(fixture)->errors);
}

const Features *samples_draw(Fixture *fixture, uint64_t *seed, size_t count, uint32_t unknown)
{
    static const char *const cells[][4] = {
        {"Shape(%s, Square)", "Shape(%s, Triangle)", "Shape(%s, Circle)", "Shape(%s, Oval)"},
        {"Color(%s, Red)", "Color(%s, Green)", "Color(%s, Blue)", "Color(%s, Red)"},
        {"Size(%s, -1)", "Size(%s, 1/3)", "Size(%s, 2.5)", "Size(%s, 40)"},
        {"Age(%s, 1)", "Age(%s, 2)", "Age(%s, 3)", "~Alive(%s)"},
        {"P(%s)", "~P(%s)", "P(%s)", "~P(%s)"},
        {"Q(%s)", "~Q(%s)", "Q(%s)", "~Q(%s)"},
    };
    Text text = {.arena = fixture->arena};
    text_add(&text, "attribute Shape: Polygon(Square, Triangle), Circle, Oval\nattribute Color\n"
                    "attribute Size: number\nattribute Age of Alive: number\n");
    for (size_t row = 0; row < count; row++) {
        text_printf(&text, "example %sG(E%zu): true", random_below(seed, 2) ? "" : "~", row);
        for (size_t i = 0; i < COUNT(cells); i++) {
            const char *cell = cells[i][random_below(seed, 4)], *place = strchr(cell, '%');
            if (random_below(seed, 100) >= unknown)
                text_printf(&text, " & %.*sE%zu%s", (int)(place - cell), cell, row, place + 2);
        }
        text_add(&text, "\n");
    }
    return samples_load(fixture, text_string(&text));
}

bool samples_separable(const Features *features, uint32_t mask)
{
    for (size_t a = 0; a < features->count; a++) {
        for (size_t b = 0; b < a; b++) {
            bool fine = bitset_has(features->positive, a) == bitset_has(features->positive, b);
            for (size_t i = 0; i < features->features.count; i++) {
                const Column *column = &features->features.at[i].column;
                const uint32_t one = column_cell(column, a), other = column_cell(column, b);
                fine |= (mask >> i & 1) && one && other && one != other;
            }
            if (!fine)
                return false;
        }
    }
    return true;
}

const Judgement *samples_judge(const Features *features, const Formula *sentence)
{
    Hypothesis *hypothesis = NEW(features->arena, Hypothesis);
    *hypothesis = (Hypothesis){.name = "h", .sentence = sentence};
    const HypothesisCheck check =
        hypothesis_check_new(features->arena, features->theory, features->goal, hypothesis, 1, 1);
    assert_null(check_hypotheses(&check));
    return check.judgements;
}
