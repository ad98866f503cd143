/* A LADR file in three steps: the grammar cuts it into runs of items, tree.c makes a run a
 * tree, and formula.c makes a tree a sentence. A function that returns NULL or false has recorded
 * an error. */
#ifndef ENTAIL_READ_LADR_SYNTAX_H
#define ENTAIL_READ_LADR_SYNTAX_H

#include "read/ladr/dialect.h"

typedef enum {
    ITEM_WORD,
    ITEM_SIGNS,
    ITEM_QUOTED,
    ITEM_RUN,       /* Items side by side. */
    ITEM_GROUP,     /* Runs in round brackets. */
    ITEM_LIST,      /* Runs in square brackets, */
    ITEM_OPEN_LIST, /* of which the last is the tail. */
    ITEM_END,       /* end_of_list */
} ItemKind;

typedef struct Item {
    ItemKind kind;
    Span span;
    struct Item *inside, *next;
} Item;

typedef struct {
    Item *first, *last;
} Items;

/* In the order of the names that `redeclare` has for them. */
typedef enum {
    MEANS_NOTHING,
    MEANS_TRUE,
    MEANS_FALSE,
    MEANS_NOT,
    MEANS_OR,
    MEANS_AND,
    MEANS_IMPLIES,
    MEANS_IF,
    MEANS_IFF,
    MEANS_ALL,
    MEANS_EXISTS,
    MEANS_EQUAL,
    MEANS_UNEQUAL,
    MEANS_ATTRIBUTE,
    MEANS_LIST,
    MEANS_OPEN_LIST,
} Meaning;

/* A symbol with its arguments. A chain of & or | is one node, and a quantifier's arguments are its
 * variable and its body. */
typedef struct Node {
    Name name;
    bool quoted;
    Meaning meaning;
    uint32_t depth;
    Span span;
    VEC(const struct Node *) args;
} Node;

typedef struct {
    Reader *reader;
    Arena *scratch;
    const Source *source;
    LadrDialect *dialect;
    bool shares_signs; /* + and * are the symbols that .kb files write so. */
    VEC(Item *) statements;

    Map uses;        /* From the hash of a name to its first use. */
    size_t numerals; /* One more than the greatest that occurs. */
    Map noted;       /* The hashes of the variables that a note was about. */
    bool has_noted_scope;
    VEC(Name) free, bound; /* The variables of the formula in hand. */
} LadrParser;

/* In grammar/ladr.l. Fills `statements`. */
void ladr_parse(LadrParser *parser);

static inline Name ladr_text(Span span)
{
    return (Name){span.source->text + span.start, span.end - span.start};
}

const Node *ladr_tree(LadrParser *parser, Item *run);

/* The closed sentence, and its label or NULL. */
const Formula *ladr_formula(LadrParser *parser, const Node *tree, const char **label);

/* That the members of a list differ. Gives them too, if they are all constants. */
const Formula *ladr_distinct(LadrParser *parser, const Node *list, const Terms **constants);

void ladr_note(LadrParser *parser, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
bool ladr_refuse_depth(LadrParser *parser, Span span);
void ladr_refuse_token(LadrParser *parser, Span token);

/* A symbol stands where an operator or the end should, after `previous`. */
void ladr_refuse_symbol(LadrParser *parser, Span symbol, const Node *previous);

#endif
