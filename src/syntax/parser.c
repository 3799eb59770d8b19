/* From a sentence's text to its tree. */
#include "syntax/parser.h"

#include "syntax/chunker.h"
#include "syntax/dependency.h"
#include "syntax/tagger.h"

struct SyntaxModel {
    Dictionary *dictionary;
    Network network;
};

struct Parser {
    Tagger *tagger;
    Profiles profiles;
    Span *span;
    Arena scratch; /* reused for each sentence, so that it stays in the cache */
};

SyntaxModel *syntax_model_open(const JitaiAnalyzerOptions *options, JitaiError **error)
{
    SyntaxModel *model = g_new0(SyntaxModel, 1);
    model->dictionary = dictionary_open(options->dictionary, options->words, error);
    if (!model->dictionary || !network_open(&model->network, options->parser, error))
        g_clear_pointer(&model, syntax_model_close);
    return model;
}

void syntax_model_close(SyntaxModel *model)
{
    network_close(&model->network);
    dictionary_close(model->dictionary);
    g_free(model);
}

struct mecab_model_t *syntax_model_mecab(const SyntaxModel *model)
{
    return model->dictionary->mecab;
}

void syntax_model_scout(const SyntaxModel *model, Text text)
{
    scout_ahead(&model->dictionary->scout, text);
}

uint64_t syntax_model_parser_checksum(const SyntaxModel *model)
{
    return model->network.file.checksum;
}

uint64_t syntax_model_words_checksum(const SyntaxModel *model)
{
    return model->dictionary->words_checksum;
}

Parser *parser_create(const SyntaxModel *model)
{
    Parser *parser = g_new0(Parser, 1);
    parser->tagger = tagger_create(model->dictionary);
    parser->profiles = PROFILES_OF(&model->network);
    parser->span = span_create(&model->network);
    return parser;
}

void parser_destroy(Parser *parser)
{
    arena_free(&parser->scratch);
    span_destroy(parser->span);
    profiles_free(&parser->profiles);
    tagger_destroy(parser->tagger);
    g_free(parser);
}

uint32_t parser_entry_count(const Parser *parser)
{
    return tagger_entry_count(parser->tagger);
}

static Bunsetsu *copy_bunsetsu(Sentence *sentence, Arena *arena)
{
    Bunsetsu *copy = ARENA_NEW(arena, Bunsetsu, sentence->bunsetsu_count);
    sentence->bunsetsu = memcpy(copy, sentence->bunsetsu, sentence->bunsetsu_count * sizeof *copy);
    return copy;
}

void parser_attach(Parser *parser, Arena *arena, Sentence *sentence)
{
    Bunsetsu *bunsetsu = copy_bunsetsu(sentence, arena);
    bunsetsu[sentence->bunsetsu_count - 1].head = -1;
    attach_bunsetsu(parser->span, &parser->profiles, sentence->morphemes, bunsetsu,
                    sentence->bunsetsu_count);
}

bool parser_tag(Parser *parser, Text written, Arena *arena, Sentence *sentence, JitaiError **error)
{
    return tagger_tag(parser->tagger, written, arena, sentence, error);
}

void parser_chunk(Parser *parser, Arena *arena, Sentence *sentence)
{
    arena_reset(&parser->scratch);
    chunk_sentence(&parser->profiles, &parser->scratch, sentence);
    copy_bunsetsu(sentence, arena);
}

bool parser_adopt(Parser *parser, const GivenTree *tree, Arena *arena, Sentence *sentence,
                  JitaiError **error)
{
    return tagger_tag_tree(parser->tagger, tree, arena, sentence, error);
}
