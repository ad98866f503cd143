/* A word, digit or sign is dropped from, doubled in or put into a sentence of the examples. The
 * result must be refused, or print back with every token accounted for. */
#include "base/file.h"
#include "kb/notation.h"
#include "logic/shorthand.h"
#include "support/notation.h"

#include <string.h>

enum { ROUNDS = 30000 };

/* Besides those in kb/, in the notations that no example uses. */
static const char *const further[] = {
    "∀x ∈ Student ∃y ∈ Course Takes(x, y)",
    "forall x in Student : Smart(x) ∨ Lucky(x)",
    "∀m, n ∈ 1..3 ∃k > m (Less(n, k) ⇒ k ∉ {2, Two})",
    "∃≥2 x ∈ Dog Barks(x) ∧ Loud(x)",
    "exists unique x . King(x)",
    "∃≤3 x, y Edge(x, y)",
    "∀a, b a ∩ b ⊆ a ∪ b",
    "Rain ⇒ Wet, Rain ⊢ Wet",
    "Cup(x) ← Stable(x), Liftable(x)",
};

static const char *const inserted[] = {
    "in", "no", "unique", "not", "forall", "exists", "and", "Dog", "x", "k", "1", "2", "∈", "∀",
    "∃",  "¬",  "∧",      "∨",   "⇒",      "=",      "≥",   "!",   ":", ",", "(", ")", "⊢", "¹"};

static Strings tokens_of(Arena *arena, const char *text)
{
    Strings tokens = {0};
    for (size_t size; *(text += strspn(text, " \n")); text += size) {
        const char *close = *text == '\'' ? strchr(text + 1, '\'') : NULL;
        size = close ? (size_t)(close + 1 - text) : name_length(text);
        for (size_t more = !size; more; more = (text[size] & 0xc0) == 0x80)
            size++;
        vec_push(arena, &tokens, string_copy(arena, text, size));
    }
    return tokens;
}

static const char *mutated(Arena *arena, uint64_t *seed, const char *sentence)
{
    const Strings tokens = tokens_of(arena, sentence);
    const size_t place = random_below(seed, tokens.count);
    const uint32_t change = random_below(seed, 3);
    Text text = {.arena = arena};
    for (size_t i = 0; i < tokens.count; i++) {
        const char *token = tokens.at[i];
        if (i == place && change > 0)
            text_printf(&text, "%s ",
                        change == 1 ? token : inserted[random_below(seed, COUNT(inserted))]);
        const bool touches =
            i + 1 < tokens.count && strchr("(.", *tokens.at[i + 1]) &&
            strstr(sentence, string_format(arena, "%s%s", token, tokens.at[i + 1]));
        if (i != place || change > 0)
            text_printf(&text, "%s%s", token,
                        touches || (*token == '.' && strstr(sentence, "..")) ? "" : " ");
    }
    return text_string(&text);
}

static bool is_among(const char *token, const char *list)
{
    const size_t size = strlen(token);
    for (const char *at = list; (at = strstr(at, token)); at++)
        if (at[-1] == ' ' && at[size] == ' ')
            return true;
    return false;
}

/* How often each thing is said. Brackets, commas and stops only arrange the rest, and the printer
 * chooses its own. */
static Map meanings_of(Arena *arena, const char *text)
{
    static const char *const synonyms[][2] = {
        {"¬", " not ~ no ∄ "}, {"∧", " and & "},     {"⇒", " ← ⇐ → "},      {"⇔", " ↔ "},
        {"∈", " in "},         {"∀", " forall "},    {"∃", " exists "},     {"!", " unique ¹ "},
        {"⊢", " ask "},        {"⊤", " true True "}, {"⊥", " false False "}};
    Map counts = {0};
    const Strings tokens = tokens_of(arena, text);
    vec_each (place, &tokens) {
        const char *token = *place;
        if (is_among(token, " ( ) [ ] , . : ; ' "))
            continue;
        for (size_t i = 0; i < COUNT(synonyms); i++)
            token = is_among(token, synonyms[i][1]) ? synonyms[i][0] : token;
        if (is_among(token, " ≠ ∉ "))
            ++*map_at(arena, &counts, hash_bytes("¬", strlen("¬")));
        token = is_among(token, " ≠ ") ? "=" : is_among(token, " ∉ ") ? "∈" : token;
        const bool quoted = *token == '\'';
        ++*map_at(arena, &counts, hash_bytes(token + quoted, strlen(token) - (quoted ? 2 : 0)));
    }
    return counts;
}

static uint64_t count_of(const Map *counts, const char *token)
{
    const uint64_t *count = map_find(counts, hash_bytes(token, strlen(token)));
    return count ? *count : 0;
}

/* A token that the printed text has lost, or NULL. One quantifier may stand for a run of them, and
 * ¬ is also spelled !. */
static const char *token_lost(Arena *arena, const char *typed, const char *printed)
{
    const Map before = meanings_of(arena, typed), after = meanings_of(arena, printed);
    if (count_of(&after, "¬") + count_of(&after, "!") <
        count_of(&before, "¬") + count_of(&before, "!"))
        return "¬";
    const Strings tokens = tokens_of(arena, typed);
    vec_each (token, &tokens) {
        const Map own = meanings_of(arena, *token);
        if (own.entries.count == 0 || count_of(&own, "¬") || count_of(&own, "!"))
            continue;
        const uint64_t key = own.entries.at[0].key, *kept = map_find(&after, key);
        const bool merges = count_of(&own, "∀") || count_of(&own, "∃");
        if (!kept || *kept < (merges ? 1 : *map_find(&before, key)))
            return *token;
    }
    return NULL;
}

/* The printer may rename a variable that is never used or hides another, so this appends those as
 * often as they were typed. An unused one may not be a word or a number. */
static void add_renamed(Text *names, const char *typed, const Formula *formula, Strings *outer)
{
    const Shorthand *shorthand = formula_shorthand(formula);
    const Bounded own = {formula->term, .name = formula->name};
    const Formula *body = shorthand ? shorthand->body : formula;
    const size_t count = !body ? 0 : shorthand ? shorthand->count : formula_is_quantified(formula);
    for (size_t i = 0; i < count; i++) {
        const Bounded *variable = shorthand ? &shorthand->bounded[i] : &own;
        const bool unused = !variable->range && !formula_contains(body, variable->term);
        if (unused && is_among(variable->name, " in no unique not and 1 2 ¹ "))
            fail_msg("%s quantifies `%s`", typed, variable->name);
        const Strings tokens = unused || strings_have(outer, variable->name)
                                   ? tokens_of(names->arena, typed)
                                   : (Strings){0};
        vec_each (token, &tokens)
            text_printf(names, "%s ", strcmp(*token, variable->name) == 0 ? *token : "");
        vec_push(names->arena, outer, variable->name);
    }
    if (shorthand && body)
        add_renamed(names, typed, body, outer);
    for (uint32_t i = 0; !shorthand && i < formula->count; i++)
        add_renamed(names, typed, formula->parts[i], outer);
    outer->count -= count;
}

static Strings example_sentences(Arena *arena)
{
    Strings sentences = {0};
    const Strings paths = file_glob(arena, "kb/*.kb");
    vec_each (path, &paths) {
        Diagnostics errors = {.arena = arena};
        Reader reader = {kb_new(arena), arena, .errors = &errors};
        assert_true(read_files(&reader, path, 1));
        vec_each (place, &reader.kb->statements) {
            const Statement *statement = *place;
            if (statement->sentence && statement->sentence->count)
                vec_push(arena, &sentences,
                         print_formula(arena, reader.kb->bank, statement->sentence));
        }
    }
    return sentences;
}

static void mutations_are_refused_or_accounted_for(void **state)
{
    Arena *arena = ((Fixture *)*state)->arena;
    const Strings sentences = example_sentences(arena);
    assert_true(sentences.count > 50);
    uint64_t seed = 1;
    size_t read = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Arena *scratch = arena_new(arena);
        const char *typed = mutated(scratch, &seed,
                                    round % 2 ? further[random_below(&seed, COUNT(further))]
                                              : sentences.at[random_below(&seed, sentences.count)]);
        Diagnostics errors = {.arena = scratch};
        Reader reader = {kb_new(scratch), scratch, .errors = &errors};
        Text printed = {.arena = scratch};
        const bool sound = read_text(&reader, "typed", typed);
        vec_each (statement, &reader.kb->statements) {
            if ((*statement)->sentence)
                add_renamed(&printed, typed, (*statement)->sentence, &(Strings){0});
            for (size_t i = 0; i < statement_entries(*statement); i++)
                text_printf(&printed, "%s\n",
                            statement_print(scratch, reader.kb->bank, *statement, i));
        }
        const char *lost = sound ? token_lost(scratch, typed, text_string(&printed)) : NULL;
        if (lost)
            fail_msg("%s is read without `%s`, as %s", typed, lost, text_string(&printed));
        read += sound;
        arena_free(scratch);
    }
    assert_in_range(read, ROUNDS / 20, ROUNDS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(mutations_are_refused_or_accounted_for)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
