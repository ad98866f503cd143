/* LADR's statements, down to their brackets and commas. A file declares its own operators, so what
 * stands between those is a flat run of items, which tree.c gives a shape. */
%define api.pure full
%define api.prefix {ladr_yy}
%define api.token.prefix {LADR_}
%define api.location.type {Span}
%define api.value.type union
%define parse.error custom
%locations
%expect 0
%param {void *scanner}
%parse-param {LadrParser *parser}

%code requires {
#include "read/ladr/syntax.h"
}

%code {
#include "grammar/ladr.lex.h"
#undef YYSTYPE
#undef YYLTYPE
#define YYSTYPE LADR_YYSTYPE
#define YYLTYPE LADR_YYLTYPE

#define YYMAXDEPTH (4 * NESTING_LIMIT + 100)
#define YYMALLOC(size) arena_alloc(ladr_yyget_extra(scanner)->scratch, size)
#define YYFREE(memory) (void)(memory)
#define YYLLOC_DEFAULT(place, parts, count)                                                        \
    ((place) = (Span){parser->source, count ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end,   \
                      YYRHSLOC(parts, count).end})

/* Called only when the stack is full. */
static void yyerror(Span *place, void *scanner, LadrParser *parser, const char *message)
{
    ladr_refuse_depth(parser, *place);
}

static Item *item(LadrParser *parser, ItemKind kind, Span span, Items inside)
{
    Item *made = NEW(parser->scratch, Item);
    *made = (Item){.kind = kind, .span = span, .inside = inside.first};
    return made;
}

static Items append(Items items, Item *last)
{
    if (items.first)
        items.last->next = last;
    return (Items){items.first ? items.first : last, last};
}

#define NONE ((Items){0})
}

%token WORD SIGNS QUOTED END_OF_LIST OTHER

%type <Item *> item run
%type <Items> items runs

%%

file:
  %empty
| file run '.'          { $2->span.end = @3.end; vec_push(parser->scratch, &parser->statements, $2); }
| file END_OF_LIST '.'  { vec_push(parser->scratch, &parser->statements, item(parser, ITEM_END, @2, NONE)); }
| file error '.'        { yyerrok; if (parser->reader->errors->count > DIAGNOSTIC_LIMIT) YYABORT; }

run: items { $$ = item(parser, ITEM_RUN, @1, $1); }

items:
  item       { $$ = append(NONE, $1); }
| items item { $$ = append($1, $2); }

runs:
  run          { $$ = append(NONE, $1); }
| runs ',' run { $$ = append($1, $3); }

item:
  WORD                 { $$ = item(parser, ITEM_WORD, @$, NONE); }
| SIGNS                { $$ = item(parser, ITEM_SIGNS, @$, NONE); }
| QUOTED               { $$ = item(parser, ITEM_QUOTED, @$, NONE); }
| '(' runs ')'         { $$ = item(parser, ITEM_GROUP, @$, $2); }
| '[' ']'              { $$ = item(parser, ITEM_LIST, @$, NONE); }
| '[' runs ']'         { $$ = item(parser, ITEM_LIST, @$, $2); }
| '[' runs ':' run ']' { $$ = item(parser, ITEM_OPEN_LIST, @$, append($2, $4)); }

%%

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, LadrParser *parser)
{
    ladr_refuse_token(parser, *yypcontext_location(context));
    return 0;
}
