/* Writes trees in CoNLL-U, with GiNZA's marks for bunsetsu. */
#include "base/characters.h"
#include "base/cut.h"
#include "input/trees/reader.h"
#include "output/analysis/lattice.h"
#include "output/analysis/tokens.h"
#include "syntax/bunsetsu.h"
#include "text/normalize.h"

#define VISIBLE_SPACE "␣"

typedef struct {
    Text form;
    Text spaces;              /* what follows it; CoNLL-U has no tokens for white space */
    const Morpheme *morpheme; /* NULL for what the tagger was not shown */
    uint32_t bunsetsu;
} ConlluToken;

typedef struct {
    const Sentence *sentence;
    ConlluToken *tokens;
    uint32_t count;
    uint32_t *content; /* for each bunsetsu, the token that heads it */
    Arena arena;
} Layout;

static void add_token(Layout *layout, Text form, const Morpheme *morpheme, uint32_t bunsetsu)
{
    ConlluToken *next = &layout->tokens[layout->count];
    if (layout->count && next[-1].bunsetsu == bunsetsu && is_blank(form))
        next[-1].spaces.size += form.size;
    else if (form.size)
        layout->tokens[layout->count++] =
            (ConlluToken){form, {form.data + form.size}, morpheme, bunsetsu};
}

static void lay_out(Layout *layout)
{
    const Sentence *sentence = layout->sentence;
    layout->tokens = ARENA_NEW(&layout->arena, ConlluToken, 3 * (size_t)sentence->morpheme_count);
    layout->content = ARENA_NEW(&layout->arena, uint32_t, sentence->bunsetsu_count);
    for (uint32_t b = 0; b < sentence->bunsetsu_count; b++) {
        const Bunsetsu *bunsetsu = &sentence->bunsetsu[b];
        uint32_t content = bunsetsu->words.content;
        uint32_t first_token = layout->count;
        for (uint32_t i = bunsetsu->first; i < bunsetsu->first + bunsetsu->count; i++) {
            WrittenMorpheme written = written_morpheme(sentence, i);
            add_token(layout, written.before, NULL, b);
            add_token(layout, written.word, &sentence->morphemes[i], b);
            if (i == content)
                layout->content[b] = MAX(layout->count, first_token + 1) - 1;
            add_token(layout, written.after, NULL, b);
        }
    }
}

static const char *universal_pos(const Entry *entry)
{
    static const char *const BY_POS[POS_COUNT] = {
        [POS_SPECIAL] = "PUNCT",      [POS_VERB] = "VERB",     [POS_ADJECTIVE] = "ADJ",
        [POS_COPULA] = "AUX",         [POS_AUXILIARY] = "AUX", [POS_NOUN] = "NOUN",
        [POS_DEMONSTRATIVE] = "PRON", [POS_ADVERB] = "ADV",    [POS_PARTICLE] = "ADP",
        [POS_CONJUNCTION] = "CCONJ",  [POS_ADNOMINAL] = "DET", [POS_INTERJECTION] = "INTJ",
        [POS_PREFIX] = "NOUN",        [POS_SUFFIX] = "NOUN",
    };
    static const char *const BY_SUBPOS[SUBPOS_COUNT] = {
        [SUBPOS_SYMBOL] = "SYM",
        [SUBPOS_SPACE] = "SYM",
        [SUBPOS_PROPER_NOUN] = "PROPN",
        [SUBPOS_PLACE_NAME] = "PROPN",
        [SUBPOS_PERSON_NAME] = "PROPN",
        [SUBPOS_ORGANIZATION_NAME] = "PROPN",
        [SUBPOS_NUMERAL] = "NUM",
        [SUBPOS_ADNOMINAL_DEMONSTRATIVE] = "DET",
        [SUBPOS_ADVERB_DEMONSTRATIVE] = "ADV",
        [SUBPOS_FINAL_PARTICLE] = "PART",
        [SUBPOS_NOUN_ADJECTIVE_SUFFIX] = "PART",
        [SUBPOS_PREDICATE_ADJECTIVE_SUFFIX] = "AUX",
        [SUBPOS_VERB_SUFFIX] = "AUX",
    };
    if (entry->unknown && entry->pos == POS_NOUN && entry->subpos != SUBPOS_NUMERAL)
        return "NOUN";
    return BY_SUBPOS[entry->subpos] ? BY_SUBPOS[entry->subpos] : BY_POS[entry->pos];
}

/* The parser's arcs have no labels, so these go by the bunsetsu's own form. */
static const char *relation_between_bunsetsu(const Sentence *sentence, const Bunsetsu *bunsetsu)
{
    if (bunsetsu->head < 0)
        return "root";
    BunsetsuWords words = bunsetsu->words;
    const Morpheme *ending = &sentence->morphemes[words.ending];
    const Entry *content = sentence->morphemes[words.content].entry;
    Text inflection = ending->entry->inflection;
    if (ending->entry->subpos == SUBPOS_CASE_PARTICLE && text_equal(ending->lemma, TEXT("が")))
        return "nsubj";
    if (text_equal(ending->lemma, TEXT("を")))
        return "obj";
    if (text_equal(inflection, TEXT("基本形")) || text_equal(inflection, TEXT("タ形")) ||
        text_ends_with(inflection, TEXT("連体形")))
        return "acl";
    if (bunsetsu_is_inflected(sentence->morphemes, bunsetsu))
        return text_equal(ending->lemma, TEXT("の")) ? "acl" : "advcl";
    if (ending->entry->subpos == SUBPOS_CONJUNCTIVE_PARTICLE)
        return "nmod";
    const char *pos = universal_pos(content);
    return g_str_equal(pos, "DET")     ? "det"
           : g_str_equal(pos, "ADV")   ? "advmod"
           : g_str_equal(pos, "CCONJ") ? "cc"
           : g_str_equal(pos, "INTJ")  ? "discourse"
                                       : "obl";
}

static const char *relation_within_bunsetsu(const ConlluToken *token, bool before_content)
{
    const Entry *entry = token->morpheme ? token->morpheme->entry : NULL;
    if (!entry || entry->subpos == SUBPOS_SYMBOL || entry->subpos == SUBPOS_SPACE)
        return "dep";
    if (entry->pos == POS_SPECIAL)
        return "punct";
    if (before_content)
        return entry->subpos == SUBPOS_NUMERAL ? "nummod" : "compound";
    if (entry->pos == POS_PARTICLE && entry->subpos != SUBPOS_FINAL_PARTICLE)
        return "case";
    return entry->pos == POS_COPULA ? "cop" : entry->inflection.size ? "aux" : "mark";
}

static void write_tags(GString *out, const ConlluToken *token, Arena *arena)
{
    if (!token->morpheme) {
        text_append(out, TEXT("_\tX\t_"));
        return;
    }
    const Entry *entry = token->morpheme->entry;
    append_harmless(out, narrow_text(token->morpheme->lemma, arena), VISIBLE_SPACE);
    g_string_append_c(out, '\t');
    text_append(out, text_of(universal_pos(entry)));
    Text features = entry->features;
    for (int i = 0; i < 4; i++) {
        Text field = text_cut(&features, ',');
        if (i && text_equal(field, TEXT("*")))
            continue;
        g_string_append_c(out, i ? '-' : '\t');
        text_append(out, field);
    }
}

static void write_misc(GString *out, const Layout *layout, uint32_t index)
{
    const ConlluToken *token = &layout->tokens[index];
    bool first = !index || token[-1].bunsetsu != token->bunsetsu;
    text_append(out, first ? TEXT("BunsetuBILabel=B") : TEXT("BunsetuBILabel=I"));
    bool last = index + 1 == layout->count;
    if (!token->spaces.size || last)
        text_append(out, TEXT("|SpaceAfter=No"));
    bool plain_spaces = !token->spaces.size || (text_equal(token->spaces, TEXT(" ")) && !last);
    if (!plain_spaces || is_awkward(token->form)) {
        text_append(out, TEXT("|" CONLLU_WRITTEN_KEY));
        append_percent_encoded(out,
                               (Text){token->form.data, token->form.size + token->spaces.size});
    }
}

static void write_token(GString *out, Layout *layout, uint32_t index)
{
    const ConlluToken *token = &layout->tokens[index];
    const Bunsetsu *bunsetsu = &layout->sentence->bunsetsu[token->bunsetsu];
    uint32_t content = layout->content[token->bunsetsu];
    append_integer(out, index + 1);
    g_string_append_c(out, '\t');
    append_harmless(out, token->form, VISIBLE_SPACE);
    g_string_append_c(out, '\t');
    write_tags(out, token, &layout->arena);
    text_append(out, TEXT("\t_\t"));
    uint32_t outer = bunsetsu->head < 0 ? 0 : layout->content[bunsetsu->head] + 1;
    append_integer(out, index == content ? outer : content + 1);
    g_string_append_c(out, '\t');
    text_append(out,
                text_of(index == content ? relation_between_bunsetsu(layout->sentence, bunsetsu)
                                         : relation_within_bunsetsu(token, index < content)));
    text_append(out, TEXT("\t_\t"));
    write_misc(out, layout, index);
    g_string_append_c(out, '\n');
}

void write_conllu(GString *out, const Document *document, uint32_t sentence_index,
                  const Sentence *sentence)
{
    Layout layout = {sentence};
    lay_out(&layout);
    if (!sentence_index) {
        text_append(out, TEXT("# newdoc id = "));
        append_harmless(out, document->name, " ");
        g_string_append_c(out, '\n');
    }
    text_append(out, TEXT("# sent_id = "));
    size_t name = out->len;
    append_harmless(out, document->name, "_");
    g_strdelimit(out->str + name, "/", '_'); /* UD keeps the slash for parallel treebanks */
    g_string_append_c(out, '-');
    append_integer(out, sentence_index + 1);
    text_append(out, TEXT("\n# text = "));
    for (uint32_t i = 0; i < layout.count; i++) {
        append_harmless(out, layout.tokens[i].form, VISIBLE_SPACE);
        if (layout.tokens[i].spaces.size && i + 1 < layout.count)
            g_string_append_c(out, ' ');
    }
    g_string_append_c(out, '\n');
    for (uint32_t i = 0; i < layout.count; i++)
        write_token(out, &layout, i);
    g_string_append_c(out, '\n');
    arena_free(&layout.arena);
}
