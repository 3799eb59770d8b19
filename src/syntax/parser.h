/* From a sentence's text to its tree: MeCab, then the chunker and the dependency parser. */
#pragma once

#include "base/error.h"
#include "input/document.h"
#include "syntax/sentence.h"

/* The dictionary, the user's words and the trained weights; any number of threads may share it. */
typedef struct SyntaxModel SyntaxModel;

/* Reads `dictionary`, `parser` and `words` of the options. */
SyntaxModel *syntax_model_open(const JitaiAnalyzerOptions *options, JitaiError **error);
void syntax_model_close(SyntaxModel *model);

/* For looking words up. */
struct mecab_model_t *syntax_model_mecab(const SyntaxModel *model);

/* Readies the dictionary for text that is about to be tagged; see syntax/scout.h. */
void syntax_model_scout(const SyntaxModel *model, Text text);

/* Equal for models that give equal trees; knowledge bases keep them. */
uint64_t syntax_model_parser_checksum(const SyntaxModel *model);
uint64_t syntax_model_words_checksum(const SyntaxModel *model);

/* One thread's lattice and caches. */
typedef struct Parser Parser;

Parser *parser_create(const SyntaxModel *model);
void parser_destroy(Parser *parser);

/* The dictionary entries that it has met, and keeps. */
uint32_t parser_entry_count(const Parser *parser);

/* Finds the morphemes. The sentence lives in `arena` and borrows the text. */
bool parser_tag(Parser *parser, Text written, Arena *arena, Sentence *sentence, JitaiError **error);

/* Cuts a tagged sentence into bunsetsu, which have no heads yet. */
void parser_chunk(Parser *parser, Arena *arena, Sentence *sentence);

/* Tags another tool's sentence again, keeping its bunsetsu and heads. */
bool parser_adopt(Parser *parser, const GivenTree *tree, Arena *arena, Sentence *sentence,
                  JitaiError **error);

/* Gives the sentence's bunsetsu the heads that the parser finds, in place of those they have. */
void parser_attach(Parser *parser, Arena *arena, Sentence *sentence);
