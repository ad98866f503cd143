/* The tokens of LADR, the language of Prover9 and Mace4. A run of signs is one token here: where it
 * is cut depends on the operators that have been declared by then. */
%option reentrant bison-bridge bison-locations 8bit nodefault never-interactive
%option noyywrap nounput noinput noyyalloc noyyrealloc noyyfree
%option prefix="ladr_yy" extra-type="LadrParser *"

%top{
#include "grammar/ladr.tab.h"
#define YYSTYPE LADR_YYSTYPE
#define YYLTYPE LADR_YYLTYPE
}

%{
#define YY_FATAL_ERROR(message) budget_fault(message)
#define YY_USER_ACTION                                                                             \
    yylloc->source = yyextra->source;                                                              \
    yylloc->start = yytext - YY_CURRENT_BUFFER_LVALUE->yy_ch_buf;                                  \
    yylloc->end = yylloc->start + yyleng;                                                          \
    budget_spend(4 + yyleng / 8);
%}

%x LINE BLOCK

%%

([ \t\r\n\f\v]|"\xc2\xa0")+    ;
"%"                            BEGIN(LINE);
"%BEGIN"                       BEGIN(BLOCK);
<LINE>[^\r\n]+|[\r\n]          BEGIN(INITIAL);
<BLOCK>"END%"                  BEGIN(INITIAL);
<BLOCK>[^E]+|E                 ;

end_of_list                    return LADR_END_OF_LIST;
[A-Za-z0-9_$]+                 return LADR_WORD;
[-+*/\\^<>=`~?@&|!#';]+        return LADR_SIGNS;
\"[^"\r\n]+\"                  return LADR_QUOTED;
[()\[\],:.]                    return *yytext;
[\xc0-\xff][\x80-\xbf]*|.      return LADR_OTHER;

<*><<EOF>>                     {
    *yylloc = (Span){yyextra->source, yyextra->source->size, yyextra->source->size};
    return 0;
}

%%

void *yyalloc(yy_size_t size, yyscan_t scanner)
{
    return arena_alloc(yyget_extra(scanner)->scratch, size);
}

/* Only a stack of several buffers is ever resized. */
void *yyrealloc(void *memory, yy_size_t size, yyscan_t scanner)
{
    budget_fault("the LADR scanner resized a buffer");
}

void yyfree(void *memory, yyscan_t scanner)
{
}

/* The scanner ends the current token with a NUL, in a copy of the text. */
void ladr_parse(LadrParser *parser)
{
    const Source *source = parser->source;
    char *copy = arena_copy(parser->scratch, source->text, source->size + 2);
    yyscan_t scanner;
    yylex_init_extra(parser, &scanner);
    yy_scan_buffer(copy, source->size + 2, scanner);
    ladr_yyparse(scanner, parser);
    arena_release(parser->scratch, copy, source->size + 2);
}
