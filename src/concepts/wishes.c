/* Takes the supplying verb off a request's gist, and puts ほしい or とよい on its wording. */
#include "concepts/wishes.h"

#include "base/characters.h"
#include "vectors/cut.h"

typedef struct {
    const char *plain;
    const char *wished;
} WishEnding;

/* The first that fits is taken. What is left after these is a verb in る, or a noun. */
static const WishEnding WISH_ENDINGS[] = {
    {"ほしい", "ほしい"},       {"欲しい", "ほしい"},       {"たい", "たい"},
    {"願う", "願う"},           {"望む", "望む"},           {"希望する", "希望する"},
    {"である", "であるとよい"}, {"てある", "てあるとよい"}, {"ある", "ほしい"},
    {"できる", "できるとよい"}, {"出来る", "出来るとよい"}, {"れる", "れるとよい"},
    {"する", "してほしい"},     {"くる", "きてほしい"},     {"行く", "行ってほしい"},
    {"い", "いとよい"},         {"だ", "だとよい"},         {"う", "ってほしい"},
    {"つ", "ってほしい"},       {"く", "いてほしい"},       {"ぐ", "いでほしい"},
    {"す", "してほしい"},       {"ぬ", "んでほしい"},       {"ぶ", "んでほしい"},
    {"む", "んでほしい"},
};

Gist wish_gist(Gist gist)
{
    GistWord head = gist_head(&gist);
    if (head.denied || gist_is_empty(&gist))
        return gist;
    bool supplies =
        head.family == FAMILY_AMOUNT || head.term == thesaurus_builtin().landmarks->rise;
    if (supplies && gist.count > 1)
        gist.count--;
    gist.words[gist.count - 1].tie = TIE_NONE;
    gist.wished = true;
    return gist;
}

static Text with_ending(Text wording, WishEnding ending, Arena *arena)
{
    return arena_join(arena, text_without_end(wording, text_of(ending.plain)),
                      text_of(ending.wished));
}

/* Whether a verb in る goes like 作る and not like 食べる. The vocabulary has the stem 作っ. */
static bool is_godan(const Piece *verb, Arena *arena)
{
    Text stem = text_without_end(verb->text, TEXT("る"));
    gunichar before = char_before(stem, stem.size);
    if (char_is_hiragana(before) && !char_in(before, U"いきぎしじちにひびみり"))
        return !char_in(before, U"えけげせぜてでねへべめれ");
    return verb->word && word_find(arena_join(arena, stem, TEXT("っ"))) == verb->word;
}

/* 店がもう少しある would come to ask for a few shops. */
static Text without_degree(Text wording, Arena *arena)
{
    Text rest = text_without_end(wording, TEXT("ある"));
    rest = text_without_end(text_without_end(rest, TEXT("ほしい")), TEXT("欲しい"));
    Text thing = text_without_end(text_without_end(rest, TEXT("少し")), TEXT("もう"));
    return rest.size < wording.size && thing.size < rest.size
               ? arena_join(arena, thing, TEXT("ほしい"))
               : wording;
}

Text wish_name(Text wording, Arena *arena)
{
    wording = without_degree(wording, arena);
    Piece pieces[PIECE_LIMIT];
    uint32_t count = cut_words(wording, pieces);
    if (!count)
        return wording;
    const Piece *last = &pieces[count - 1];
    if (last->potential)
        return arena_join(arena, wording, TEXT("とよい"));
    for (size_t i = 0; i < G_N_ELEMENTS(WISH_ENDINGS); i++) {
        if (text_ends_with(wording, text_of(WISH_ENDINGS[i].plain)))
            return with_ending(wording, WISH_ENDINGS[i], arena);
    }
    if (!text_ends_with(wording, TEXT("る")))
        return wording;
    return with_ending(
        wording, (WishEnding){"る", is_godan(last, arena) ? "ってほしい" : "てほしい"}, arena);
}
