#include "read/prolog/constants.h"

#include "logic/number.h"

enum { NAME_BYTES = 11, WAYS = 4, QUEUE = 16, MOST_BUCKETS = 1 << 20, TEXT_PER_BUCKET = 128 };

typedef struct {
    char name[NAME_BYTES]; /* Padded with NULs. */
    uint8_t kind;          /* One more than a PrologKind; 0 marks a free entry. */
    TermId id;
} Entry;

typedef struct {
    Entry wanted, *bucket;
    TermIds *ids;
    size_t place;
} Request;

struct Constants {
    Bank *bank;
    Entry *entries; /* WAYS to a bucket, which fills one line of the cache. */
    size_t buckets;
    Request queue[QUEUE];
    size_t asked, answered;
};

Constants *constants_new(Arena *arena, Bank *bank, size_t size)
{
    Constants *constants = NEW(arena, Constants);
    constants->bank = bank;
    for (constants->buckets = 1; constants->buckets < MIN(size / TEXT_PER_BUCKET, MOST_BUCKETS);)
        constants->buckets *= 2;
    char *memory = arena_array(arena, constants->buckets + 1, WAYS * sizeof(Entry));
    constants->entries = (Entry *)(memory + -(uintptr_t)memory % (WAYS * sizeof(Entry)));
    return constants;
}

static void answer(Constants *constants)
{
    const Request *request = &constants->queue[constants->answered++ % QUEUE];
    const Entry *wanted = &request->wanted;
    Entry *entry = request->bucket;
    while (entry < request->bucket + WAYS - 1 && entry->kind &&
           memcmp(entry, wanted, offsetof(Entry, id)) != 0)
        entry++;
    if (memcmp(entry, wanted, offsetof(Entry, id)) != 0) {
        const size_t size = strnlen(wanted->name, NAME_BYTES);
        *entry = *wanted;
        entry->id = (wanted->kind == PROLOG_NUMBER + 1 ? number_parse : term_constant)(
                        constants->bank, wanted->name, size)
                        ->id;
    }
    request->ids->at[request->place] = entry->id;
}

bool constants_request(Constants *constants, const PrologTerm *term, TermIds *ids, size_t place)
{
    if (term->size > NAME_BYTES || term->arity ||
        (term->kind != PROLOG_NAME && !prolog_count(term, UINT32_MAX, &(uint32_t){0})))
        return false;
    if (constants->asked == constants->answered + QUEUE)
        answer(constants);
    Request *request = &constants->queue[constants->asked++ % QUEUE];
    *request = (Request){{.kind = (uint8_t)(term->kind + 1)}, NULL, ids, place};
    uint64_t hash = 0;
    for (uint32_t i = 0; i < term->size; i++)
        hash = 257 * hash + (unsigned char)(request->wanted.name[i] = term->name[i]);
    request->bucket = constants->entries + (hash_mix(0, hash) & (constants->buckets - 1)) * WAYS;
    __builtin_prefetch(request->bucket);
    return true;
}

void constants_flush(Constants *constants)
{
    while (constants->answered < constants->asked)
        answer(constants);
}
